# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A Lunar Lake under the drivers of several kernels and a hypervisor, which only probing distinguishes.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
ln -s /host/images /lib/firmware/pmucat
offcore=OCR.DEMAND_DATA_RD.DRAM

# replace_core_pmu [WORD...]: the big cores', with all the terms that a Lunar Lake has.
replace_core_pmu() {
	[ ! -e $devices/cpu_core ] || remove_pmu cpu_core
	add_pmu core format/umask=config:8-15,40-47 format/eq=config:36 +cpus=0-1 "$@"
}

# expect_no_msrs WHAT COMMAND: COMMAND is followed by the arguments for pmucat.
expect_no_msrs() {
	for event in $offcore MEM_TRANS_RETIRED.LOAD_LATENCY_GT_4; do
		expect_status "$1, $event is refused" 1 sh -c "$2 encode lunarlake-core::$event'"
	done
	expect_match "$1, the cause is given" 'MSR 0x3f6, which this kernel cannot reach' "$output"
	check "$1, an event without an MSR encodes" sh -c "$2 encode lunarlake-core::INST_RETIRED.ANY_P'"
}

replace_core_pmu msrs=none
expect_no_msrs "without the module" "sh -c 'pmucat"
load_module
expect_no_msrs "in the module" "sh -c 'pmucat --kernel"
expect_status "so is a front-end event" 1 pmucat encode cpu_core/event=0xc6,umask=3,frontend=0x12/
expect_match "for the same cause" 'MSR 0x3f7' "$output"
echo 3 >/proc/sys/kernel/perf_event_paranoid
expect_no_msrs "for a user who may open no event" "su user -c 'pmucat"
expect_status "such an event does not fit" 1 pmucat fit lunarlake-core::$offcore
read_skipped_aliases
expect_match "it has no alias, and status says why" \
	"$offcore: .*cannot access the event's MSR" "$skipped_aliases"
check "the other events have aliases" test -e $devices/cpu_core/events/inst_retired.any_p

replace_core_pmu valid=0xffffffff
expect_status "a value that only a newer kernel accepts is refused" 1 \
	pmucat encode lunarlake-core::$offcore
expect_match "with its bits" 'refuses bits 0x[0-9a-f]+00000000 ' "$output"
expect_eq "it has no alias, unlike one that this kernel accepts" ocr.demand_data_rd.any_response \
	"$(cd $devices/cpu_core/events && ls ocr.demand_data_rd.[ad]*)"

# check_offcore_group [OPTION...]: for an offcore event beside four that need counters 0 to 3.
check_offcore_group() {
	pmucat "$@" fit --json --watchdog off cpu_core/event=0x2a,umask=1,offcore_rsp=0x10001/ \
		cpu_core/event=0xd1,umask=1/ cpu_core/event=0xd1,umask=2/ \
		cpu_core/event=0xd1,umask=4/ cpu_core/event=0xd1,umask=8/ | jq .fits
}

echo '[{"EventName": "A", "EventCode": "0xd1", "UMask": "1", "Unit": "cpu_core"}]' >plain.json
mkdir plain && pmucat import plain.json --cpu host -o plain >/dev/null
replace_core_pmu counters=10 limit=0x12a
expect_eq "fit follows a kernel that limits offcore events" \
	false "$(PMUCAT_PATH=plain check_offcore_group --local)"
replace_core_pmu counters=10
expect_eq "and one that does not" true "$(PMUCAT_PATH=plain check_offcore_group --local)"

# perf would move the events that have "slots" or "topdown" in their labels to the front.
replace_core_pmu
set -- BR_INST_RETIRED.ALL_BRANCHES LONGEST_LAT_CACHE.MISS TOPDOWN.BACKEND_BOUND_SLOTS TOPDOWN.SLOTS_P
set -- plan --json --counters 10 --watchdog off cpu_core/INST_RETIRED.ANY_P/ "$(printf 'cpu_core/%s/ ' "$@")"
pmucat "$@" >plan.json
echo >$opened
eval "$(jq -r '.perf[0]' plan.json) true" >/dev/null 2>&1
expect_eq "perf $version opens a plan's events in the plan's order" \
	"$(jq -r '.groups[0][].config' plan.json | xargs)" "$(awk '{ print $3 }' $opened | xargs)"
expect_eq "of which there are five" 5 "$(wc -l <$opened)"
