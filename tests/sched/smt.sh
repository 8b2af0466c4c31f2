# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Runs in a guest with two threads to a core and 6 counters. Newer kernels then do not use the
# cycle counter; $cycle_counter says whether this one uses it.
# shellcheck source=tests/lib.sh
. /lib/tests.sh

set -- cpu_cycles stall_frontend r50 r51 r52 r53 r54

expect_eq "fit detects whether cycles have a counter of their own" "${cycle_counter:?}" \
	"$(pmucat fit --json "$@" | jq .fits)"
expect_eq "perf counts every event of the plan, all of the time" "7 100.00" \
	"$(pmucat plan --run true "$@" | sed 's/^perf stat/& -x,/' | sh 2>&1 | cut -d, -f5 |
		uniq -c | xargs)"
modprobe pmucat
mkdir /sys/kernel/config/pmucat/groups/g && cd /sys/kernel/config/pmucat/groups/g || exit
echo 6 >counters && echo "$@" >events
expect_match "the module, which does not probe, gives an unknown answer" 'cycle counter of a core with SMT' \
	"$(cat assignment)"
