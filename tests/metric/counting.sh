# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016,SC2154 # jq has its own variables, and the checks set $output
# pmucat stat's counts are right, or say what is missing. stat.test appends this file to stat.sh.
# fault-workload prints the page faults that getrusage() saw, which are the expected count.

wait_until_ready() {
	until rm ready 2>/dev/null; do sleep 0.1; done
}

# start_waiting MODE NUMBER: starts fault-workload as $workload. It runs when $release does.
start_waiting() {
	rm -f start finished
	mkfifo start finished
	fault-workload "$1" "$2" start >finished &
	workload=$!
	cat finished >expected &
	wait_until_ready
	release="echo >start; until [ -s expected ]; do sleep 0.2; done"
}

# expect_faults DESCRIPTION FILTER: FILTER sees {count, share, expected} for the first event of all reports.
# The process's start and exit are outside the workload's own count, and cause under 300 faults.
expect_faults() {
	summary=$(jq -sc --argjson expected "$(cat expected)" 'map(.events[0]) |
		{count: map(.count) | add, share: map(.share) | min, $expected, intervals: length}' report)
	check "$1: $summary" jq -en "def matches: .count >= .expected and .count < .expected + 300;
		def is_complete: matches and .share == 1; $summary | $2"
}

test_signals() {
	for signal in INT TERM HUP QUIT; do
		mkdir $signal
		(cd $signal && exec pmucat stat --json -o report -e faults fault-workload trap 2000 >expected) &
		(cd $signal && wait_until_ready)
		kill -$signal $!
	done
	wait
	for signal in INT TERM HUP QUIT; do
		(cd $signal && expect_faults "a command that survives SIG$signal is counted to its end" is_complete)
	done

	pmucat stat --json -o report -e faults sh -c 'echo $$ >pid; touch ready; kill -STOP $$' &
	wait_until_ready
	until grep -q '^State:.T' "/proc/$(cat pid)/status"; do sleep 0.1; done
	kill $! && wait $!
	expect_eq "SIGTERM ends a stopped command" "143 true" "$? $(jq '.events[0].count > 0' report)"

	(trap '' HUP && exec pmucat stat --json -o intervals -I 100 -a -e cpu-clock) &
	until [ -s intervals ]; do sleep 0.1; done
	kill -HUP $!
	sleep 1
	check "under nohup, SIGHUP does not end the count" grep -q '^State:.[RSD]' /proc/$!/status
	kill $! && wait $!
}

test_setuid() {
	cp /bin/fault-workload setuid
	chown user setuid
	chmod 4755 setuid
	reason='.events[0] | [.count, (.why // "" | test("setuid"))]'
	expect_status "a setuid command has no value" 3 pmucat stat --json -o report -e faults ./setuid touch 100
	expect_eq "the reason names setuid" '[null,true]' "$(jq -c "$reason" report)"
	expect_eq "a command that executes a setuid program later has no value" '[null,true]' \
		"$(query_stat "$reason" -e faults,duration_time env ./setuid touch 100)"
	cp /bin/jq setuid
	chmod 4755 setuid
	expect_eq "a command whose setuid child does most of the work has no value" '[null,true]' \
		"$(query_stat "$reason" -e faults,duration_time sh -c "./setuid -n 'now as \$t | until(now > \$t + 2; [range(999)])'; true")"
	chown root setuid
	chmod 4755 setuid
	expect_eq "a setuid file that changes no id is counted" true "$(query_stat '.events[0].count > 0' -e faults ./setuid -n 1)"
}

test_forks() {
	query_stat . -I 10 -e '{cycles,cycles:u}' fault-workload fork 400 >/dev/null
	expect_eq "none of $(wc -l <report) intervals is lost or wraps around while children exit" '[]' \
		"$(jq -sc 'map(.events[] | select(.why or .count > 1e12)) | .[:1]' report)"
	fault-workload fork 1000000 &
	expect_eq "none of 10 attaches loses a count while children exit" "" "$(for _ in $(seq 10); do
		query_stat '.events[] | select(.why)' -e '{cycles,cycles:u,cycles:k}' -p $! sleep 0.1 || echo "status $?"
	done)"
	kill $!

	start_waiting relay 2000
	thread=$(find "/proc/$workload/task" -maxdepth 1 | cut -d/ -f5 | sed -n 3p)
	expect_match "-p rejects the id of a secondary thread" 'secondary thread' "$(pmucat stat -p "$thread" true 2>&1)"
	query_stat . -e faults -p $workload sh -c "$release" >/dev/null
	expect_faults "a thread that starts during the attach is counted, or lowers the running ratio" 'matches or .share < 1'
	expect_eq "the library counts one thread for its id, and all for the process's" "1 4" \
		"$(thread-target | awk '{ printf "%s%.0f", (NR > 1 ? " " : ""), $1 / 1000 }')"
}

# Each seed is a different sequence of forks, threads, signals and hotplug operations.
test_stress() {
	events='faults,{cycles,cycles:u}'
	lost='map(.events[1:][] | select(.why or .count > 1e12)) | .[:1]'
	for seed in $(echo "${STRESS_SEEDS:?}" | tr , " "); do
		pmucat stat --json -o report -I 20 -e "$events" fault-workload hotplug "$seed" >expected
		expect_faults "seed $seed: a command's intervals add up" 'is_complete and .intervals > 5'
		expect_eq "seed $seed: the group has a count in each" '[]' "$(jq -sc "$lost" report)"

		start_waiting hotplug "$seed"
		query_stat . -I 20 -e "$events" -p $workload sh -c "$release" >/dev/null
		expect_faults "seed $seed: a process's intervals add up" is_complete
		expect_eq "seed $seed: the group has a count in each" '[]' "$(jq -sc "$lost" report)"

		pmucat stat --json -o report -a -I 50 -e "$events" fault-workload stress "$seed" >expected
		expect_faults "seed $seed: the CPUs' intervals add up" is_complete
		pmucat stat --json -o report -a -I 50 -e "$events" fault-workload hotplug "$seed" >expected
		expect_faults "seed $seed: with hotplug, the intervals lack only the time until a CPU is reopened" \
			'.share < 1 and .count > .expected / 2 and .count < .expected + 300'
	done
}

test_hotplug() {
	online=/sys/devices/system/cpu/cpu1/online
	cycle="echo 0 >$online; sleep 0.3; echo 1 >$online; sleep 1"
	touch_pages='taskset 2 fault-workload touch 5000 >expected'
	counted='.count >= .expected and .count < .expected * 1.3 and .share < 1'
	query_stat . -a -e faults sh -c "$cycle; $touch_pages" >/dev/null
	expect_faults "a CPU that comes back is counted again, and nothing is extrapolated" "$counted"
	echo 0 >$online
	query_stat . -a -e faults sh -c "echo 1 >$online; sleep 1; $touch_pages" >/dev/null
	expect_faults "a CPU that was offline at the start is counted" "$counted"
	expect_eq "a group keeps what it counted before its CPU went offline" '[true,true]' \
		"$(query_stat '[.events[] | .count > 1e6 and .share < 1]' -C 1 -e '{cycles,cycles:u}' \
			sh -c "$touch_pages; echo 0 >$online; sleep 0.3")"
	expect_eq "a CPU that is offline all the time does not lower the running ratio" 1 \
		"$(query_stat '.events[0].share | floor' -a -e faults true)"
	echo 1 >$online
	query_stat . -C 1 -I 100 -e cpu-clock sh -c "echo 0 >$online; sleep 1; echo 1 >$online; sleep 1" >/dev/null
	expect_eq "-C has no value while its CPU is offline, and then a complete one" '[true,true]' \
		"$(jq -sc 'map(.events[0]) | [any(.why // "" | test("online")), (.[-1] | .count > 0 and .share == 1)]' report)"
}

test_exact() {
	exact="--exact --counters 1 -e r1c4,r2c4,r8c4"
	counted='[.events[] | .count != null]'
	printf 'skipped\ninput\n' >input
	# shellcheck disable=SC2086 # $exact is several words
	{
		{ read -r _ && query_stat . $exact sh -c 'cat >>seen' >/dev/null; } <input
		expect_eq "--exact rewinds a file on standard input to its first offset" "input input input" "$(xargs <seen)"
		echo input | pmucat stat --json -o report $exact cat >/dev/null 2>errors
		expect_eq "--exact stops after a run that read from a pipe, and reports that run" '2 [true,false,false]' \
			"$? $(jq -c "$counted" report)"
		expect_match "the error names the pipe" 'pipe on standard input' "$(cat errors)"
		expect_eq "a pipe that is not read does not stop --exact" '[true,true,true]' "$(echo input | query_stat "$counted" $exact true)"

		printf '#!/bin/sh\nrm once\n' >once
		chmod +x once
		rm report
		expect_status "a later run that cannot start is status 127" 127 pmucat stat --json -o report $exact ./once
		expect_eq "the earlier counts are reported" '[true,false,false]' "$(jq -c "$counted" report)"
		expect_status "a later run that fails gives its status" 1 \
			pmucat stat --json -o report $exact sh -c 'echo >>runs; [ $(wc -l <runs) != 2 ]'
		expect_eq "only the failed run's counts have no value" '[true,false,true]' "$(jq -c "$counted" report)"
	}
}

test_full_disk() {
	mkdir small
	mount -t tmpfs -o size=16k tmpfs small
	echo old >small/report
	cat /dev/zero >small/filler 2>/dev/null
	expect_status "a full disk is status 2" 2 pmucat stat -o small/report -e faults true
	expect_eq "a full disk leaves the old file unchanged" "old filler report" "$(cat small/report) $(cd small && echo .pm* * | cut -d' ' -f2-)"
	mkdir read-only
	echo old >read-only/report
	chmod 666 read-only/report
	run_as_user pmucat stat -o read-only/report -e duration_time true
	expect_match "a writable file in a read-only directory gets the report" duration_time "$(cat read-only/report)"
}

test_completeness() {
	test_signals
	test_setuid
	test_forks
	test_hotplug
	test_exact
	test_full_disk
}

# Two packages of two CPUs each. No PMU is registered at first.
test_skylake() {
	expect_status "without a PMU, stat without options succeeds" 0 pmucat stat true
	expect_eq "without a PMU, stat warns once and shows the software events" "pmucat: task-clock page-faults duration_time" \
		"$(echo "$output" | awk -F'\t' '{ print /no hardware PMU/ ? "pmucat:" : $3 }' | xargs)"
	expect_status "without a PMU, -M ipc is status 3" 3 pmucat stat -M ipc true

	add_pmu skylake privileged=0x200000 count=0xc0:3000 count=0x3c:1000 count=0x77:0xc000000000000000 \
		events/topdown-total-slots=event=0x3c events/topdown-total-slots.scale=4
	add_pmu rapl count=2:0x280000000
	add_pmu blank name=thermal format/event=config:0-7 cpumask=0 count=1:45 events/margin=event=1 \
		events/margin.snapshot=1 events/margin.unit=C
	add_instances 'spr_imc cpumask=0,2 count=0xcf05:3000000' uncore_imc_ 3

	reads=uncore_imc/cas_count_read/
	expect_eq "-C counts an uncore event on one of two packages, as perf does" \
		"$(perf stat -x, -C 0 -e $reads true 2>&1 | cut -d, -f1)" "$(query_stat '.events[0].count' -C 0 -e $reads true)"
	expect_eq "each package is counted once, whichever of its CPUs are listed" "9000000 9000000 18000000 18000000" \
		"$(for cpus in 3 2-3 1,3 0-3; do query_stat '.events[0].count' -C $cpus -e $reads true; done | xargs)"
	printf %s '[{"MetricName": "per_package", "MetricExpr": "uncore_imc@cas_count_read@ / #num_packages"}]' >own.json
	pmucat import own.json --cpu host -o own >/dev/null
	expect_eq "a mean over all packages has no value for one" "9000000 null" "$(for cpus in 0-3 0-1; do
		PMUCAT_PATH=$PMUCAT_PATH:own query_stat '.metrics[0].value | if . then round else . end' \
			-C $cpus -e duration_time -M per_package true
	done | xargs)"

	events=power/energy-pkg/,cpu/topdown-total-slots/,cpu/event=0xc0/
	columns='/^[0-9]/ { print $1 + 0, $2, $3, ($4 > 0), $5 }'
	expect_eq "-x has perf's values, units and columns" \
		"$(perf stat -x, -C 0 -e $events true 2>&1 | awk -F, "$columns")" \
		"$(pmucat stat -x, -C 0 -e $events true 2>&1 | awk -F, "$columns")"
	expect_eq "JSON has the raw and the scaled count" '[[10737418240,2.5,"Joules"],[1000,4000,""],[3000,3000,""]]' \
		"$(query_stat '[.events[] | [.count, .scaled_count + 0, .unit]]' -C 0 -e $events true)"
	expect_match "a pipe gets task-clock in msec" '^[0-9]+\.[0-9]{6}	msec	task-clock' "$(pmucat stat -e task-clock true 2>&1)"
	expect_match "JSON has counts above 2^63" '"count":13835058055282163712,' "$(pmucat stat --json -C 0 -e r77 true 2>&1)"
	expect_match "JSON has sums above 2^64" '"count":27670116110564327424,' "$(pmucat stat --json -C 0,2 -e r77 true 2>&1)"
	expect_eq "a .snapshot event has its level in every interval" 45 \
		"$(query_stat '.events[0].count' -a -I 100 -e thermal/margin/ sleep 1 | sort -u)"

	for metric in '' -Mipc; do
		# shellcheck disable=SC2086 # a single option or none
		expect_eq "an unsupported generic event leaves the others${metric:+, also with -M}" '<not supported> 3000' \
			"$(pmucat stat -x, -e stalled-cycles-frontend,rc0 $metric true 2>&1 | head -n 2 | cut -d, -f1 | paste -sd' ')"
	done
	expect_status "an unsupported generic event alone is status 3" 3 pmucat stat -e stalled-cycles-frontend true

	echo 1 >/proc/sys/kernel/perf_event_paranoid
	check "stat without options works for a user, though AnyThread is denied" run_as_user pmucat stat --json true
	expect_eq "the report has IPC, and the sysctl that the other metrics need" '[true,true]' \
		"$(echo "$output" | jq -c '.metrics | [.[0].value > 0, any(.why // "" | test("paranoid=0"))]')"
	echo 2 >/proc/sys/kernel/perf_event_paranoid
	check "--user works with msr/tsc/" run_as_user pmucat stat --json --user -e msr/tsc/,rc0 true
	expect_eq "the reason of msr/tsc/ names the sysctl" '[true,3000]' \
		"$(echo "$output" | jq -c '[(.events[0].why | test("paranoid=1")), .events[1].count]')"
	expect_status "if every event is denied, that is an error" 2 run_as_user pmucat stat --user -e $reads true

	online=/sys/devices/system/cpu/cpu2/online
	expect_eq "an uncore count says that a package's CPU went offline" '[18000000,true]' \
		"$(query_stat '.events[0] | [.count, .share < 1]' -a -e $reads sh -c "echo 0 >$online; sleep 0.3")"
}

# The performance core is backend bound, and the efficient core is 40% frontend bound.
test_hybrid_hint() {
	add_alderlake_pmus count=0x400:1000 count=0x8000:50 count=0x8100:0 count=0x8200:50 count=0x8300:900 \
		count=0x10ad:0 count=0x3c:1000 count=0x71:2000 count=0x74:0 count=0xc2:3000
	# The command runs briefly on CPU 0, the performance core, and a second on CPU 1.
	busy="jq -n 'now as \$t | until(now > \$t + 1; [range(99)])' >/dev/null"
	hint=$(TERM=dumb on-terminal taskset 1 pmucat stat -M TopdownL1 taskset 2 sh -c "$busy" | tr -d '\r' | xargs)
	expect_match "the next step is for the core type that ran longer" 'Next: to break down tma_[a-z_]* \[cpu_atom\]' "$hint"
}
