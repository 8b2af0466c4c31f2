# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A POWER10 in POWER9 mode, whose driver takes the codes of POWER10's table for other things.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
ln -s /host/images /lib/firmware/pmucat

expect_eq "the driver is POWER10's" POWER10 "$(cat $devices/cpu/caps/pmu_name)"
expect_eq "the library finds only the architected events" '["0x00ffffff","compat"]' \
	"$(pmucat status --json | jq -c '[.cpus[], .catalogs[].name]')"
expect_eq "an event of power10 has no type" '[2147483647,false]' \
	"$(pmucat encode --json power10::PM_INST_CMPL | jq -c '.[0] | [.type, .on_host]')"
load_module
expect_hosts "the module attaches only those too" compat=cpu
pmucat list compat --json | jq -r '.[].name' | pmucat encode - | cut -f4 >perf_strings
expect_eq "the driver opens each of them" "$(wc -l </host/tables/compat) 0" \
	"$(perf stat -x, -e "$(paste -sd, perf_strings)" true 2>&1 |
		awk '{ refused += /not supported/ } END { print NR, refused }')"
hide_perf_tables expect_counts "and one counts" pm_run_inst_cmpl
