# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154 # the kernel's command line sets $catalog
# Uncore events on simulated instances. Each counts 1 whenever it is opened.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images

# report_opens EVENT: "SUM: INSTANCES CONFIG", by perf's output and by what the instances saw.
report_opens() {
	echo >$opened
	sum=$(perf stat -a -x, -e "$1" true 2>&1 | awk -F, '{ sum += $1 } END { print sum }')
	echo "$sum: $(cut -d' ' -f1,3 $opened | sort -u | cut -d' ' -f2 | uniq -c | xargs)"
}

# expect_opens NAME SUM INSTANCES CONFIG
expect_opens() {
	expect_eq "perf $version opens $1 by the module's alias" \
		"$2: $3 $4" "$(hide_perf_tables report_opens "$1")"
	expect_eq "and by the string from encode" \
		"$2: $3 $4" "$(report_opens "$(pmucat encode --json "$1" | jq -r '.[].perf')")"
	expect_eq "the module and the library agree on it" "$(pmucat encode --json --local "$1")" \
		"$(pmucat encode --json --kernel "$1")"
}

# count_alias_pmus NAME: how many PMUs have the alias.
count_alias_pmus() {
	wait_for_reconcile
	find $devices/*/events/ -name "$1" | wc -l
}

# expect_pmucat_output WHAT STATUS REGEX ARGUMENT...
expect_pmucat_output() {
	output=$(shift 3 && pmucat "$@" 2>&1) && status=0 || status=$?
	expect_match "$1" "^$2: .*$3" "$status: $(echo "$output" | tr '\n' '|')"
}

add_sapphirerapids_pmus() {
	add_pmu spr
	add_instances spr_imc uncore_imc_ 3
	add_instances spr_cha uncore_cha_ 2
	add_instances spr_iio uncore_iio_ 2
	add_instances free_running uncore_imc_free_running_ 1
	add_instances free_running uncore_iio_free_running_ 2
}

check_sapphirerapids() {
	expect_opens UNC_M_CAS_COUNT.RD 3 3 0xcf05
	expect_opens UNC_CHA_TOR_INSERTS.IA_MISS 2 2 0xc001fe00000135
	expect_opens UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0 2 2 0x7001000000483
	expect_opens UNC_IIO_CLOCKTICKS_FREERUN 2 2 0x10ff
	expect_eq "perf's own table does not mix with the aliases" \
		"3: 3 0xcf05" "$(report_opens unc_m_cas_count.rd)"
	expect_eq "a name with a modifier reaches one instance" "1: 1 0x200cf05" \
		"$(report_opens "$(pmucat encode --json uncore_imc_1/UNC_M_CAS_COUNT.RD,thresh=2/ | jq -r '.[].perf')")"
	expect_eq "libpfm4's c is the driver's thresh" "3: 3 0x100cf05" \
		"$(report_opens "$(pmucat encode --json UNC_M_CAS_COUNT.RD:c=1 | jq -r '.[].perf')")"
	expect_eq "encode names the instances" "uncore_imc_0 0 uncore_imc_1 0 uncore_imc_2 0" \
		"$(pmucat encode --json UNC_M_CAS_COUNT.RD | jq -r '.[].instances[] | .name, .cpus' | xargs)"
	expect_pmucat_output "terms get their name" \
		0 UNC_M_CAS_COUNT.RD encode --json uncore_imc/event=0x5,umask=0xcf/
	expect_pmucat_output "a raw value decodes" 0 UNC_M_CAS_COUNT.RD decode uncore_imc 0xcf05
	expect_pmucat_output "also in the module" 0 UNC_M_CAS_COUNT.RD decode --kernel uncore_imc 0xcf05
	expect_pmucat_output "a value that the driver would mask is refused" \
		1 umask encode uncore_imc/event=5,umask=0x1cf/
	expect_pmucat_output "so is a privilege level" 1 privilege encode UNC_M_CAS_COUNT.RD:u
	expect_pmucat_output "counter limits hold" 1 'counter 0 of uncore_cha' \
		fit --kernel UNC_CHA_TOR_OCCUPANCY.IA UNC_CHA_TOR_OCCUPANCY.IA_MISS
	expect_pmucat_output "status lists the uncore PMUs" \
		0 'uncore_imc has 3 instances.*uncore_upi is absent.*intel_uncore' status
	expect_eq "the tree has the terms" event=0x5,umask=0xcf \
		"$(cat $catalogs/sapphirerapids/units/uncore_imc/events/UNC_M_CAS_COUNT.RD)"
	expect_match "and the formulas" INST_RETIRED.ANY "$(cat $catalogs/sapphirerapids/metrics/cpi)"
	check "a plan's command runs" sh -c \
		"$(pmucat plan --run true UNC_M_CAS_COUNT.RD UNC_M_CAS_COUNT.WR UNC_CHA_CLOCKTICKS 2>/dev/null)"

	experimental=$(pmucat list --uncore --json | jq -r 'map(select(.experimental and .pmu == "uncore_imc"))[0].name')
	alias=$(echo "$experimental" | tr '[:upper:]' '[:lower:]')
	expect_eq "an experimental event has no alias" 0 "$(count_alias_pmus "$alias")"
	expect_status "a user cannot request it" 2 su user -c "pmucat attach $experimental"
	check "root can" pmucat attach "$experimental"
	expect_eq "every instance then has it" 3 "$(count_alias_pmus "$alias")"
	check "the request can be removed" pmucat attach --remove "$experimental"
	expect_status "a bad name stops the others" 1 pmucat attach "$experimental" UNC_M_NONE
	expect_eq "so none has it" 0 "$(count_alias_pmus "$alias")"

	add_pmu spr_imc name=uncore_imc_3
	expect_eq "a late instance gets the names" 4 "$(count_alias_pmus unc_m_cas_count.rd)"
	add_pmu spr_imc name=uncore_imc_4 format/umask=config:8-11
	expect_eq "an instance that would truncate the value removes the alias from all" \
		0 "$(count_alias_pmus unc_m_cas_count.rd)"
	expect_pmucat_output "and the name is refused" 1 uncore_imc_4 encode UNC_M_CAS_COUNT.RD
	remove_pmu uncore_imc_4
	remove_pmu uncore_imc_3
	expect_eq "without it, the name returns" 3 "$(count_alias_pmus unc_m_cas_count.rd)"
}

add_amdzen4_pmus() {
	add_pmu zen5
	add_pmu amd_l3
	add_pmu amd_df
	add_instances amd_umc amd_umc_ 3
}

check_amdzen4() {
	expect_opens l3_lookup_state.l3_miss 2 1 0x104
	expect_opens l3_xi_sampled_latency.all 2 1 0x303c00000003fac
	expect_opens local_processor_read_data_beats_cs4 1 1 0x10700fe1f
	expect_opens umc_cas_cmd.rd 3 3 0x10a
}

add_hip08_pmus() {
	add_instances hisi_ddrc hisi_sccl1_ddrc 2
	add_instances hisi_ddrc hisi_sccl3_ddrc 2
	add_instances hisi_box hisi_sccl1_hha 2
	add_instances hisi_box hisi_sccl1_l3c 3
}

check_hip08() {
	expect_opens flux_rcmd 4 4 0x3
	expect_opens rd_ddr_64b 2 2 0x1c
	expect_opens rd_hit_cpipe 3 3 0x2
	expect_eq "the driver's own names stay" \
		config=0x1 "$(cat $devices/hisi_sccl1_ddrc0/events/flux_rd)"
}

"add_${catalog}_pmus"
save_pmu_files
load_module
check "the catalog loads" pmucat load --host
"check_$catalog"
check "the catalog and the module unload" sh -c 'pmucat unload --all && rmmod pmucat'
expect_sysfs_restored "that leaves each directory as it was"
