# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The real Arm driver, on a CPU that has the id of the catalog in $catalog.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
catalog=${catalog:?}
pmu=$(cd $devices && echo armv8*)

# Linux 6.1 takes more: there a file's name costs 128 bytes however short it is.
if [ "$version" = 6.12 ]; then
	measure_memory
	check "the module takes at most 1536 KiB: $memory" test "$memory" -le 1536

	check "the demo runs" sh /host/demo.sh
	expect_match "it says that the PMU is emulated" 'PMU is emulated' "$output"
	expect_match "it shows perf refusing the name" 'event syntax error' "$output"
	expect_match "it shows PM_CYC" '^event=0x1e$' "$output"
	expect_match "it shows perf taking the name" '^ +[0-9]+ +br_indirect_spec' "$output"
	expect_match "it shows a real count" '^ +[1-9][0-9]{3,} +inst_retired' "$output"
	unload_module
fi

save_pmu_files "$pmu"
save_perf_attributes
pmus=$(ls $devices)
load_module
expect_eq "one line is logged" \
	"pmucat: catalog $catalog is attached to $pmu with $(list_aliases "$pmu" | wc -l) names" "$log"
expect_hosts "no foreign catalog attaches" "$catalog=$pmu"
expect_eq "there is no second PMU" "$pmus" "$(ls $devices)"
expect_perf_unchanged "$catalog"
# The driver declares the common events, and shows those that the CPU has.
grep -Ev ' 0x([0-3]?|40[0-3])[0-9a-f] ' "/host/tables/$catalog" >uncommon
expect_codes "$catalog" "$pmu" uncommon
expect_formats "every term of every catalog has a format" $catalogs/*

printf '%s\n' cycles cycles:u r8 page-faults task-clock cpu_cycles "$pmu/event=0x8/" >words
dump_attributes words >before
add_pmu dsu events/shared=event=0x1
load_overlay mine <<-EOF
	My_Cycles 0x11
	cycles 0x100
	r8 0x100
	page-faults 0x100
	duration_time 0x100
	event 0x100
	software 0x100
	my_cycles.scale 0x100
	CPU_Cycles 0x100
	l1d_cache 0x100
	my_l1d_cache 0x4
	shared 0x100
	shared_later 0x100
	old 0x100 "Deprecated": "1"
	br_indirect_spec 0x101
EOF
expect_counts "an overlay gives perf a name with a real count" my_cycles
dump_attributes words >after
compare_tables "an overlay's cycles, r8 and the like change nothing" none before after
add_pmu blank events/shared_later=event=0x1
expect_eq "of the overlay's new names, perf is given the one that is safe" my_cycles \
	"$(list_aliases "$pmu" | exclude_names requested)"
read_skipped_aliases
expect_skipped_aliases "perf's own words are skipped" mine reserved \
	cycles r8 page-faults duration_time event software my_cycles.scale
expect_skipped_aliases "so are the driver's names, hidden or in another case" mine 'already has' \
	CPU_Cycles l1d_cache
expect_skipped_aliases "so is a hidden code under another name" mine hidden my_l1d_cache
expect_skipped_aliases "so are the names of other PMUs, old or new" \
	mine 'another PMU' shared shared_later
expect_skipped_aliases "so is a deprecated event" mine deprecated old
expect_eq "the overlay corrects a built-in name, in perf and as an unqualified name" \
	"event=0x101 0x101" \
	"$(cat "$devices/$pmu/events/br_indirect_spec") $(pmucat encode br_indirect_spec | cut -f2)"
expect_match "status says so" "^$catalog BR_INDIRECT_SPEC: an overlay has" "$skipped_aliases"
rmmod pmucat_sim
pmucat unload mine
expect_eq "unloading removes only the overlay's names" "$(cat requested)" "$(list_aliases "$pmu")"
echo only_one 0x11 | load_overlay one
expect_match "the log has a single name in the singular" \
	"one is attached to $pmu with 1 name\$" "$(dmesg)"
expect_match "and so has status" "one is attached to $pmu, and gives perf 1 name\$" "$(pmucat status)"
pmucat unload one
unload_module
expect_sysfs_restored "rmmod restores every PMU's directory"
expect_status "rmmod removes the module's directories" \
	1 test -e $catalogs -o -e /sys/kernel/config/pmucat

load_module attach=0
expect_eq "attach=0 is given as the reason" \
	"pmucat: catalog $catalog is not attached: the module was loaded with attach=0" "$log"
pmucat load site/mine.pmucat >/dev/null
expect_sysfs_restored "attach=0 leaves the PMU alone"
expect_eq "with attach=0 catalogs are readable" event=0x11 "$(cat $catalogs/mine/events/My_Cycles)"
