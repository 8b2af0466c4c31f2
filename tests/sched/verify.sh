# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# pmucat verify and probes, on real drivers. verify.test adds a line that calls one of the functions.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images

# run_verify [OPTION...]: writes the file "report", and stores the exit status in $status.
run_verify() {
	status=0
	"${command:-pmucat}" verify --json "$@" >report || status=$?
}

# get_check_result CHECK: prints "TRIED WRONG WHY" from the report.
get_check_result() {
	jq -r --arg name "$1" '.checks[] | select(.name == $name) | "\(.tried) \(.wrong[:5]) \(.why)"' report
}

# test_power CATALOG: QEMU emulates few POWER events, so the counts are not checked.
test_power() {
	events=$(pmucat list "$1" | wc -l)
	run_verify --groups 3000
	expect_eq "each of its $events events opens" "$events [] null" "$(get_check_result opens)"
	expect_eq "each alone and 3,000 groups, in both scopes, get no false fit and no false rejection" \
		"$((2 * (events + 3000))) [] null" "$(get_check_result groups)"
}

test_power9() {
	test_power "$1"
	expect_match "status says which events need an auxiliary event" 'auxiliary +117 ' "$(pmucat status)"
	expect_eq "perf counts such an event by its plan" 2 \
		"$(eval "$(pmucat plan --perf PM_L2_LD) -x, true" 2>&1 | grep -c '^[0-9]*,.*,100.00')"
}

test_probes() {
	# This CPU has no catalog.
	seq 64 76 | xargs printf 'r%x\n' >events
	expect_match "without rules, a group fits by probing" 'r41.*by trial' "$(pmucat fit r40 r41 cycles)"
	expect_status "too many events conflict by probing" 1 pmucat fit - <events
	expect_match "the conflict is minimal" 'by trial, the kernel refuses .*r46 together' "$(echo "$output" | xargs)"
	expect_eq "13 events are planned by probing on six counters" '[3,true]' \
		"$(pmucat plan --json - <events | jq -c '[(.groups | length), .by_trial]')"
	pmucat plan --run true - <events 2>/dev/null | sed 's/^perf stat/& -x,/' >lines
	expect_eq "each group counts all of the time" 13 "$(sh lines 2>&1 | grep -c '^[0-9]*,.*,100.00')"
	echo 3 >/proc/sys/kernel/perf_event_paranoid
	expect_status "without the privilege, the answer is unknown" 3 su user -c 'pmucat fit r40 r41'
	expect_match "the message names the setting" perf_event_paranoid "$output"
	run_verify
	expect_match "verify has no result without a catalog" '^3 0 .. no catalog' "$status $(get_check_result opens)"
}

test_arm() {
	modprobe pmucat
	run_verify
	expect_eq "verify agrees" "0 true" "$status $(jq .agrees report)"
	for name in opens groups counts perf; do
		expect_match "verify runs the check $name" '^[1-9][0-9]* \[\] null$' "$(get_check_result $name)"
	done
	hostname secret
	expect_no_match "the report has no host or user name" 'secret|root' "$(pmucat verify --groups 1)"

	command=pmucat-mutant run_verify
	expect_match "verify detects a wrong rule" '^1 .*should fit, but the kernel rejects it' "$status $(get_check_result groups)"
	expect_status "verify has no result while other events hold the counters" 3 \
		sched-probe --pin 0x40 --pin 0x41 --pin 0x42 --pin 0x43 --pin 0x44 --pin 0x45 kunpeng920 \
		pmucat verify --groups 1
	expect_match "verify reports the busy counters" 'held by other perf events' "$output"
	echo 3 >/proc/sys/kernel/perf_event_paranoid
	expect_status "verify has no result without the privilege" 3 su user -c 'pmucat verify'
	expect_match "verify reports the missing privilege" 'no privilege' "$output"

	echo '[{"EventName": "INST_RETIRED", "EventCode": "0x23"}]' >wrong.json
	pmucat import wrong.json --cpu host -o site >/dev/null
	PMUCAT_PATH=site run_verify --groups 1
	expect_match "verify detects a wrong code" '^1 .*INST_RETIRED .0x23. counts' "$status $(get_check_result counts)"
	expect_match "verify reports that perf has another code" 'is 0x8 0x0 to perf, and 0x23' "$(get_check_result perf)"
}
