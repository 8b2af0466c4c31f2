# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# An Alder Lake: with one PMU for both core types, and with one for each.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh

load_module
expect_match "without a PMU or a catalog, one line is logged" \
	'^pmucat: nothing is attached: no catalog matches this CPU \(GenuineIntel-6-BA-.\), and the host has no core PMU $' \
	"$(echo "$log" | tr '\n' ' ')"
unload_module

ln -s /host/images /lib/firmware/pmucat
add_pmu core name=cpu +cpus=
save_pmu_files
load_module
expect_match "a single PMU gets neither catalog" \
	'alderlake-atom is not attached: the catalog is for the PMU cpu_atom.*alderlake-core is not attached' "$log"
expect_sysfs_restored "its directory is left alone"
event=alderlake-core::UOPS_ISSUED.ANY
expect_match "show gives no string for a PMU that is not there" '^No host PMU counts this event' \
	"$(pmucat show $event)"
expect_eq "nor does encode" '[null,2147483647,false]' \
	"$(pmucat encode --json $event | jq -c '.[0] | [.perf, .type, .on_host]')"
expect_status "plan --perf refuses" 1 pmucat plan --perf $event
expect_match "and says why" 'is for the PMU cpu_core, which this kernel lacks' "$output"
expect_match "for another Alder Lake it gives the string" '^perf stat .*cpu_core/' \
	"$(pmucat plan --cpu alderlake --perf $event)"
unload_module
remove_pmu cpu

add_pmu core
add_pmu atom
save_pmu_files cpu_core cpu_atom
load_module
expect_hosts "each catalog attaches to its own PMU" alderlake-atom=cpu_atom alderlake-core=cpu_core
expect_codes alderlake-atom cpu_atom
expect_codes alderlake-core cpu_core
echo >$opened
hide_perf_tables count_event uops_issued.any >/dev/null
expect_eq "an unqualified name opens on both, each with its own code" "cpu_atom 0xe cpu_core 0x1ae" \
	"$(awk '$2 { print $1, $3 }' $opened | sort -u | xargs)"

# The module reads "cpus", which lacks offline CPUs, again whenever a PMU appears.
echo 0 >/sys/devices/system/cpu/cpu1/online
add_pmu dsu
echo 1 >/sys/devices/system/cpu/cpu1/online
wait_for_reconcile
expect_hosts "both stay while the small cores are offline" \
	alderlake-atom=cpu_atom alderlake-core=cpu_core
remove_pmu arm_dsu_0
unload_module
expect_sysfs_restored "rmmod restores every PMU's directory"

load_module
remove_pmu cpu_atom
expect_hosts "one stays when the other's PMU leaves" alderlake-core=cpu_core
