# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A Pentium 4.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh

add_pmu p4
save_pmu_files cpu
save_perf_attributes
load_module
expect_eq "one line is logged" "pmucat: catalog p4 is attached to cpu with 146 names" "$log"
expect_hosts "no foreign catalog attaches" p4=cpu
expect_perf_unchanged p4
expect_codes p4 cpu
unload_module
expect_sysfs_restored "rmmod restores every PMU's directory"
