# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The real POWER9 driver, and catalogs from the firmware directory.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
directory=/lib/firmware/pmucat

# Both kernels' guests have the same perf, so one of them is enough to try every name.
should_test_all_names() {
	uname -r | grep -q '^6\.1\.'
}

save_pmu_files cpu
if should_test_all_names; then
	# Some events are on the driver's blacklist, and L2 and L3 events need a group.
	codes=$(awk '{ print "r" substr($2, 3) }' /host/tables/power9 | paste -sd,)
	perf stat -x, -e "$codes" true 2>&1 | paste -d' ' /host/tables/power9 - |
		awk '/not supported/ { print $1 }' >rejected
	diag "the driver refuses $(wc -l <rejected) events by themselves"
	save_perf_attributes
fi
load_module
expect_match "with nothing installed, one line is logged" \
	'^pmucat: nothing is attached: no catalog matches this CPU \(0x004e....\) $' \
	"$(echo "$log" | tr '\n' ' ')"
expect_eq "perf without its own table does not know a name" \
	"" "$(hide_perf_tables count_event pm_run_inst_cmpl)"
unload_module

cp -r /host/images $directory
load_module
expect_eq "modprobe alone attaches the installed catalog" \
	"pmucat: catalog power9 is attached to cpu with $(list_aliases cpu | wc -l) names" \
	"$(echo "$log" | grep -v 'firmware: direct-loading')"
expect_eq "it loads no other image" "ampereonex knl kunpeng920 p4 power6 power9" \
	"$(cd $catalogs && echo *)"
expect_hosts "no foreign catalog attaches" power9=cpu
hide_perf_tables expect_counts "the name then counts" pm_run_inst_cmpl
if should_test_all_names; then
	expect_perf_unchanged power9
	tr '[:upper:]' '[:lower:]' <driver-cpu >taken
	exclude_names taken </host/tables/power9 | exclude_names rejected >others
	expect_codes power9 cpu others
fi
check "firmware does not pin the module" rmmod pmucat
expect_sysfs_restored "rmmod restores every PMU's directory"

head -c 1000 /host/images/power9.pmucat >$directory/power9.pmucat
cp /host/images/power9.pmucat $directory/spare.pmucat
printf '%s\r\n' '# Mine' '../power9 0x004e????' 'power9 0x004e????' 'spare 0x004e????' >$directory/index
load_module
expect_match "a bad line of the index is reported" '^pmucat: pmucat/index: skipping .\.\./power9.: expected NAME CPU' "$log"
expect_match "a broken image is reported" '^pmucat: cannot load pmucat/power9.pmucat: .' "$log"
expect_hosts "the other images still load" spare=cpu
