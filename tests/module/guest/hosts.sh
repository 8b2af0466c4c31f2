# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Simulated hosts with all the PMUs that their metrics name. The arguments go to each PMU.

# add_pmu_with_events NAME WORDS EVENT...: a PMU whose events have the codes 0, 1 and so on.
add_pmu_with_events() {
	words="blank name=$1 format/event=config:0-63 $2" code=0
	shift 2
	for name; do
		words="$words events/$name=event=$code" code=$((code + 1))
	done
	add_pmu "$words"
}

add_cstate_pmus() {
	add_pmu_with_events cstate_core "cpumask=0 $*" c1-residency c3-residency c6-residency c7-residency
	add_pmu_with_events cstate_pkg "cpumask=0 $*" c2-residency c3-residency c6-residency c7-residency \
		c8-residency c9-residency c10-residency
}

add_skylake_pmus() {
	add_pmu skylake "$@"
	add_cstate_pmus "$@"
	add_pmu spr_box name=uncore_arb format/cmask=config:24-28 "$@"
}

add_sapphirerapids_pmus() {
	add_pmu spr "$@"
	add_cstate_pmus "$@"
	add_instances "spr_imc $*" uncore_imc_ 3
	add_instances "spr_cha $*" uncore_cha_ 2
	add_instances "spr_iio $*" uncore_iio_ 2
	add_instances "spr_link $*" uncore_upi_ 2
}

add_alderlake_pmus() {
	add_pmu core +events/topdown-bad-spec=event=0x00,umask=0x81 \
		+events/topdown-fe-bound=event=0x00,umask=0x82 \
		+events/topdown-be-bound=event=0x00,umask=0x83 \
		+events/topdown-heavy-ops=event=0x00,umask=0x84 \
		+events/topdown-br-mispredict=event=0x00,umask=0x85 \
		+events/topdown-fetch-lat=event=0x00,umask=0x86 \
		+events/topdown-mem-bound=event=0x00,umask=0x87 "$@"
	add_pmu atom "$@"
	add_cstate_pmus "$@"
}

add_amdzen4_pmus() {
	add_pmu zen5 "$@"
	add_pmu amd_l3 "$@"
	add_pmu amd_df "$@"
	add_instances "amd_umc $*" amd_umc_ 2
}

add_neoverse_pmus() {
	add_pmu armv8 events/cpu_cycles= "$@"
}
