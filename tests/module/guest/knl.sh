# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A Knights Landing: first without a PMU, then with its driver.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh

save_pmu_files
load_module
expect_eq "without a PMU, one line is logged" \
	"pmucat: catalog knl is not attached: this host has no core PMU" "$log"
expect_sysfs_restored "without a PMU, no directory changes"
add_pmu knl
expect_hosts "a PMU that appears later is attached" knl=cpu
expect_match "status says so" 'knl is attached to cpu, and gives perf 532 names' "$(pmucat status)"
add_pmu blank name=other events/icache.hit=event=0x1
expect_status "an alias goes when another PMU brings its name" 1 test -e $devices/cpu/events/icache.hit
remove_pmu other
expect_eq "and returns when that leaves" event=0x80,umask=0x1 "$(cat $devices/cpu/events/icache.hit)"
unload_module

save_pmu_files cpu
save_perf_attributes
load_module
expect_eq "one line is logged" "pmucat: catalog knl is attached to cpu with 532 names" "$log"
expect_perf_unchanged knl
expect_codes knl cpu

pmucat load /host/images/amdzen5.pmucat >/dev/null
expect_eq "an AMD catalog is readable" event=0x1c7 \
	"$(cat $catalogs/amdzen5/events/ex_ret_msprd_brnch_instr_dir_msmtch)"
expect_hosts "no foreign catalog attaches" knl=cpu
expect_eq "it gives perf no name" "$(cat requested)" "$(list_aliases cpu)"
expect_match "status says why" \
	'amdzen5 is readable but not attached: the catalog is for another CPU than this GenuineIntel-6-57' \
	"$(pmucat status)"
pmucat unload amdzen5
unload_module
expect_sysfs_restored "rmmod restores every PMU's directory"

load_module
remove_pmu cpu
expect_hosts "the catalog detaches from a PMU that leaves"
unload_module

# reload_on_driver MODEL [WORD...]: loads the module on another driver.
reload_on_driver() {
	[ ! -d $catalogs ] || { pmucat unload --all && unload_module && remove_pmu cpu; }
	add_pmu "$@"
	save_pmu_files cpu
	load_module
}

# expect_aliases WHAT REGEX: all but the table's lines that match.
expect_aliases() {
	expect_eq "$1" "$(grep -Ev "$2" /host/tables/knl | cut -d' ' -f1 | sort)" "$(list_aliases cpu)"
}

reload_on_driver generic format/offcore_rsp=config1:0-63
expect_aliases "a generic driver gets nothing that needs config1 or a fixed counter" \
	'^offcore_response| 0x300 '
load_overlay mine <<-EOF
	anywhere 0x11 "Counter": "0,1"
	first_only 0x12 "Counter": "0"
EOF
read_skipped_aliases
expect_skipped_aliases "nor an event for particular counters" mine generic first_only
expect_eq "it gets an event for any counter" 1 "$(count_event anywhere)"
expect_match "under a generic driver, fit probes the kernel" \
	'^Fits by probing' "$(pmucat fit knl::ICACHE.HIT)"

reload_on_driver moved
expect_aliases "no alias needs a term that is elsewhere, or bits that it lacks" \
	'^[^ ]* 0x[0-9a-f]{4,} '
expect_formats "every term of the aliases is the driver's" $devices/cpu/
reload_on_driver knl +format/offcore_rsp= -+format/cmask=config:24-31
expect_aliases "no alias needs a term that is missing" '^offcore_response'
load_overlay mine <<-EOF
	plain 0x11
	filtered 0x11 "CounterMask": "1"
EOF
read_skipped_aliases
expect_skipped_aliases "nor one that attr_update takes away" mine 'lacks a term' filtered

reload_on_driver knl events/ICACHE.HIT=event=0x1 -events/icache.misses=event=0x1 \
	+events/icache.accesses=event=0x1 -+events/baclears.all=event=0x1
expect_aliases "no alias has a name in attr_groups or attr_update, hidden or not" \
	'^(icache\.|baclears\.all)'
unload_module
expect_sysfs_restored "rmmod leaves the driver's files of those names"
