# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Runs in a guest with the id of a Kunpeng 920, but 6 counters where the catalog has 12.
# shellcheck source=tests/lib.sh
. /lib/tests.sh

# print_detected [PREFIX...]: the options that fit detects when PREFIX runs it.
print_detected() {
	"$@" pmucat fit --json cpu_cycles |
		jq -r '.conditions | "\(.counters) \(.watchdog) \(.origin.counters)"'
}

run_as_user() {
	su user -c "$*"
}

# run_plan FILE: runs each line of FILE, and prints the label and running ratio of each count.
run_plan() {
	while read -r line; do
		eval "$line -x, true" 2>&1 </dev/null
	done <"$1" | awk -F, '{ print $3, ($1 ~ /^[0-9]+$/ ? $5 : $1) }' | sort
}

expect_eq "the guest's real counters are detected" "6 false detected" "$(print_detected)"
expect_eq "a pinned cycles event is a watchdog" "6 true detected" \
	"$(print_detected sched-probe --pin 0x11 kunpeng920)"
expect_eq "other pinned events take counters away" "4 false detected" \
	"$(print_detected sched-probe --pin 0x10 --pin 0x12 kunpeng920)"
echo 2 >/proc/sys/kernel/perf_event_paranoid
expect_eq "detection needs no privilege" "6 false detected" "$(print_detected run_as_user)"
echo 3 >/proc/sys/kernel/perf_event_paranoid
expect_match "where perf is forbidden, the count is reported as assumed" "^12 .* assumed" \
	"$(print_detected run_as_user)"

check "fit agrees with perf_event_open on random groups" sched-probe kunpeng920
diag "$output"
check "fit agrees with perf_event_open beside a watchdog" sched-probe --pin 0x11 kunpeng920
diag "$output"

# The driver hides most of the common events, whose codes start at 0 and at 0x4000.
pmucat list kunpeng920 --json | jq -r '.[] | select(.config | test("^0x([4-9a-f].|...|[^4]...)$")) | .name' | head -20 >events
pmucat plan --perf - <events >lines
expect_eq "20 events are 4 runs" "20 4" "$(wc -l <events) $(wc -l <lines)"
expect_eq "perf counts each under its name, all of the time" \
	"$(sed 's/$/ 100.00/' events | sort)" "$(run_plan lines)"

pmucat plan --perf --scope cpu --with cpu_cycles:u stall_frontend:long r1234 >lines
expect_eq "perf counts a plan CPU-wide, with modifiers, and for an event without a name" \
	"$(printf '%s 100.00\n' CPU_CYCLES:u STALL_FRONTEND:long event_0x1234)" "$(run_plan lines)"

mkdir catalogs
jq -n '["period", "r8", "9lives"] | map({EventName: ., EventCode: "0x50", BriefDescription: "A test"})' \
	>site.json
export PMUCAT_PATH=catalogs
check "a site catalog imports" pmucat import site.json --name site --cpu 0x00000000481fd010 -o catalogs
pmucat plan --perf site::period site::r8 site::9lives kunpeng920::stall_backend >lines
expect_eq "names that perf would read as something else are labels too" \
	"$(printf '%s 100.00\n' STALL_BACKEND _9lives period r8)" "$(run_plan lines)"

# expect_hidden LABEL [OPTION...]
expect_hidden() {
	label=$1
	shift
	for event in L1D_CACHE SW_INCR armv8_pmuv3/br_pred,long/u; do
		expect_status "$label, $event is refused" 1 pmucat "$@" encode $event
	done
	expect_match "$label, the cause is given" 'would read 0 here.* write r12' "$output"
	expect_status "$label, a hidden event does not fit" 1 pmucat "$@" fit cpu_cycles L1D_CACHE
	check "$label, the raw code and the events that are shown encode" \
		pmucat "$@" encode r4 r0 STALL_FRONTEND
}

expect_hidden "without the module"
echo "echo \$WORD | tr a-z A-Z >piped && echo 'and on' >>piped" >job
pmucat plan --run "WORD=one; $(cat job)" stall_frontend | sed 's/^perf stat/& -o counts/' | sh
expect_eq "--run passes perf the whole command" "ONE and on 1" \
	"$(xargs <piped) $(grep -c STALL_FRONTEND counts)"

modprobe pmucat
expect_hidden "with the module"
expect_hidden "in the module" --kernel
expect_eq "the module takes a catalog's name for a CPU, and only then gives a type" \
	"2147483647 4" "$(for cpu in '' --cpu=knl; do
		pmucat --kernel $cpu encode --json knl::ICACHE.HIT | jq '.[0].type'
	done | xargs)"
set -- fit --json cpu_cycles r1234:long r1235:long r1236:long r1237
expect_match "the module finds a conflict" '"fits":false.*counter pairs' "$(pmucat --kernel "$@")"
expect_eq "the module and the library give the same result" "$(pmucat --local "$@")" "$(pmucat --kernel "$@")"
