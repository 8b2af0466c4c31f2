# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2016,SC3045 # jq has its own variables, and busybox has ulimit -S
# pmucat stat in guests. stat.test adds a line that calls one of the functions.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
# shellcheck source=tests/module/guest/hosts.sh
. /host/guest/hosts.sh
export PMUCAT_PATH=/host/images

# query_stat FILTER ARGUMENT...: applies the jq FILTER to the report of pmucat stat.
query_stat() {
	filter=$1
	shift
	rm -f report
	# Status 3 is a report without any value.
	{ pmucat stat --json -o report "$@" >/dev/null || [ $? = 3 ]; } && jq -c "$filter" report
}

# expect_near DESCRIPTION EXPECTED ACTUAL PERCENT
expect_near() {
	check "$1: $3 against $2" jq -en "$2 > 0 and $3 != null and (($3 - $2) | fabs) <= $2 * $4 / 100"
}

# test_real_driver ITERATION_COUNT EVENT...: the first of the 40 events counts instructions.
test_real_driver() {
	loop="BEGIN { for (i = 0; i < $1; i++) x += i }"
	shift
	events=$(echo "$*" | tr ' ' ,)
	perf_count=$(hide_perf_tables perf stat -x, -e instructions:u env -i awk "$loop" 2>&1 | cut -d, -f1)
	expect_near "stat counts as many instructions as perf" "$perf_count" \
		"$(query_stat '.events[0].count' -e instructions:u env -i awk "$loop")" 1
	expect_near "a child's instructions are counted" "$perf_count" \
		"$(query_stat '.events[0].count' -e instructions:u sh -c "env -i awk '$loop'; true")" 2
	expect_eq "IPC is the instructions over the cycles" true \
		"$(query_stat '.metrics[0].value as $ipc | $ipc > 0 and
			($ipc - .events[0].count / .events[1].count | fabs) < 1e-9' -M ipc env -i awk "$loop")"

	summary='[(.events | length), ([.events[] | select(.count)] | length), ([.events[].share] | min < 1)]'
	expect_eq "40 events are multiplexed, and are in one report" '[40,40,true]' \
		"$(query_stat "$summary" --user -e "$events" env -i awk "$loop")"
	expect_near "multiplexed counts are scaled" "$perf_count" "$(jq '.events[0].count' report)" 10
	expect_eq "--exact counts each event for the whole time" '[40,40,false]' \
		"$(query_stat "$summary" --exact --user -e "$events" sh -c "echo >>runs; exec env -i awk '$loop'")"
	expect_near "--exact gives perf's count" "$perf_count" "$(jq '.events[0].count' report)" 1
	expect_eq "--exact runs the command once for each group" \
		"$(pmucat plan --json "$events" | jq '.groups | length')" "$(wc -l <runs)"
}

test_arm() {
	# shellcheck disable=SC2046 # one word for each event
	test_real_driver 100000 inst_retired $(seq 256 294 | xargs printf 'r%x ')
	expect_eq "a group that was never scheduled has no count, and a reason" '[null,true]' \
		"$(query_stat '.events[-1] | [.count, (.why | test("multiplexed group was never scheduled"))]' -e "$events" true)"
	expect_eq "a metric whose event would read 0 has no value, and a reason" '[null,true]' \
		"$(query_stat '.metrics[0] | [.value, (.why | test("L1D_CACHE_REFILL cannot be counted"))]' -M l1d-mpki true)"

	six_events=r100,r101,r102,r103,r104,r105
	hide_perf_tables perf stat -a -e "{$six_events}:D" sleep 2 2>/dev/null &
	sleep 1
	expect_match "an event whose counters are held by pinned events has a reason" 'other events hold' \
		"$(query_stat '.events[0].why' --counters 6 -e r106 true)"
	wait
}

test_power() {
	# shellcheck disable=SC2046 # one word for each event
	test_real_driver 100000 PM_INST_CMPL $(pmucat list power9 | cut -f1 | grep '^PM_CMPLU_STALL_' | head -n 39)
}

run_as_user() {
	su user -c "PMUCAT_PATH=$PMUCAT_PATH $*"
}

test_processes() {
	expect_status "stat exits with the command's status" 7 pmucat stat -e cycles sh -c 'exit 7'
	expect_status "stat exits with the status of the command's signal" 137 pmucat stat -e cycles sh -c 'kill -9 $$'
	expect_status "a missing command is status 127" 127 pmucat stat -e cycles no-such-command
	expect_eq "a missing command has no report" "pmucat: cannot run no-such-command: No such file or directory" "$output"
	expect_eq "the command keeps standard output, its options and its file descriptor limit" "-n 20" \
		"$(ulimit -Sn 20 && pmucat stat -e cycles sh -c 'echo -n "-n "; ulimit -Sn' 2>/dev/null)"
	expect_status "another CPU's event is rejected" 1 pmucat stat -e knl::INST_RETIRED.ANY_P true
	expect_status "an unschedulable group in braces is rejected" 1 \
		pmucat stat -e '{r100,r101,r102,r103,r104,r105,r106}' touch ran
	check "the command is not run after a rejection" test ! -e ran

	for signal in INT TERM; do
		pmucat stat -x, -o $signal -e cycles sh -c 'touch started; exec sleep 100' &
		until rm started 2>/dev/null; do sleep 0.1; done
		kill -$signal $! && wait $!
		expect_match "SIG$signal still gets a report" '^[1-9][0-9]*,,cycles,' "$(cat $signal)"
	done

	sh -c 'while :; do :; done' &
	expect_eq "-p counts another process" true "$(query_stat '.events[0].count > 1e8' -e task-clock -p $! sleep 1)"
	kill $!
	sleep 1 &
	check "-p ends when the process does" pmucat stat -e cycles -p $!
	expect_status "a nonexistent process is an error" 2 pmucat stat -e cycles -p 99999
	cpus='.events[0].count / .events[1].count | round'
	expect_eq "-a counts every CPU, and -C some" "2 1" \
		"$(query_stat "$cpus" -a -e cpu-clock,duration_time sleep 1) $(query_stat "$cpus" -C 1 -e cpu-clock,duration_time sleep 1)"
	echo old >kept
	expect_status "a nonexistent CPU is an error" 2 pmucat stat -C 0,5 -o kept true
	expect_eq "that error leaves the file of -o unchanged" old "$(cat kept)"
	query_stat '.' -a -I 300 -e cpu-clock,duration_time sleep 1 >/dev/null
	expect_eq "-I reports each interval separately" true \
		"$(jq -s 'length >= 3 and (map(.events[1].count) | add / 1e9) / .[-1].time < 1.1' report)"
	expect_eq "user_time is the command's" true \
		"$(query_stat '.events[0].count > 1e7' -e user_time awk 'BEGIN { while (i++ < 30000); }')"

	events=$(seq 256 355 | xargs printf 'r%x,')cycles
	expect_eq "stat raises its own file descriptor limit" 101 \
		"$(ulimit -Sn 30 && query_stat '.events | length' -e "$events" true)"
	expect_status "a hard limit that is too low is an error" 2 sh -c "ulimit -n 30; pmucat stat -e $events true"
	expect_match "the error suggests ulimit -n" 'ulimit -n' "$output"

	echo 2 >/proc/sys/kernel/perf_event_paranoid
	expect_status "without privilege stat does not fall back on user mode" 2 run_as_user pmucat stat -M ipc true
	expect_match "the error names the sysctl, and --user" 'perf_event_paranoid=1.*--user' "$output"
	check "--user works without privilege" run_as_user pmucat stat -x, --user -M cycle-count true
	expect_match "--user shows in the event names" ',CPU_CYCLES:u,' "$output"
	expect_status "whole CPUs need more privilege" 2 run_as_user pmucat stat -a --user -e cycles true
	expect_match "the error names the sysctl for whole CPUs" 'perf_event_paranoid=0' "$output"

	pmucat stat -x, -o labelled -e r11/name=mine/,cycles/period=1000,name=yours/,r8/long=1,period=1000/ true
	expect_eq "labels are shown, and a string with the separator is quoted" \
		'mine yours "r8/long=1,period=1000/"' "$(sed -E 's/^[0-9]+,,(.*),[0-9]+,100.00,,,1,,$/\1/' labelled | paste -sd' ')"
	for form in --json '-x,' '-x;' --user; do
		# shellcheck disable=SC2086 # a single option
		pmucat stat $form -o own -M cycle-count true
		expect_match "eval reads what stat $form wrote" '^[1-9][0-9]+	+cycle-count' \
			"$(pmucat eval "$([ "$form" = --user ] && echo --user || echo --local)" -M cycle-count own)"
	done
}

test_sapphirerapids() {
	# Of 1,000 slots: retiring, bad speculation, frontend and backend; then their parts for
	# heavy operations, mispredictions, fetch latency and memory.
	add_pmu spr count=0x400:1000 count=0x8000:250 count=0x8100:50 count=0x8200:100 count=0x8300:600 \
		count=0x8400:50 count=0x8500:40 count=0x8600:70 count=0x8700:450 count=0x10ad:0
	add_instances 'spr_imc count=0xcf05:3000000 count=0xf005:1000000' uncore_imc_ 3
	expect_eq "the top level is what the PMU counted" \
		'[["frontend-bound",10,false],["backend-bound",60,true],["bad-speculation",5,false],["retiring",25,false]]' \
		"$(query_stat '[.metrics[] | [.name, (.value | round), .over_threshold]]' -M topdown true)"
	expect_eq "slots leads the metrics' group" 0x400 \
		"$(echo >$opened && query_stat . -M tma_backend_bound true >/dev/null && grep -B1 -m1 ' 0x8.00 ' $opened | awk 'NR == 1 { print $3 }')"

	TERM=dumb on-terminal pmucat stat -M TopdownL1,TopdownL2 true | tr -d '\r' | sed 's/  */ /g; s/ $//' >tree
	expect_eq "on a terminal the report is a tree, and names the next group" "$(cat <<-'EOF'
		TOP-DOWN PERCENT TIME
		tma_backend_bound 60.0% ########### 100% <- high
		|-tma_core_bound 15.0% ### 100% <- high
		`-tma_memory_bound 45.0% ######## 100% <- high
		tma_bad_speculation 5.0% # 100%
		|-tma_branch_mispredicts 4.0% # 100%
		`-tma_machine_clears 1.0% 100%
		tma_frontend_bound 10.0% ## 100%
		|-tma_fetch_bandwidth 3.0% # 100%
		`-tma_fetch_latency 7.0% # 100%
		tma_retiring 25.0% ##### 100%
		|-tma_heavy_operations 5.0% # 100%
		`-tma_light_operations 20.0% #### 100%

		Next: to break down tma_memory_bound, use -M tma_memory_bound_group
	EOF
	)" "$(cat tree)"

	expect_eq "memory bandwidth sums three instances: 768 MB" 768 \
		"$(query_stat '.metrics[0].value * .events[2].count / 1e9 | round' -M memory-bandwidth true)"
	add_instances spr_cha uncore_cha_ 2
	expect_match "a metric does not divide a system-wide count by a task's" 'all CPUs must be counted' \
		"$(query_stat '.metrics[0].why' -M llc_data_read_mpi_demand_plus_prefetch true)"
	expect_match "a PMU that the host lacks is named" 'has no PMU uncore_upi' \
		"$(query_stat '.metrics[0].why' -M upi_data_transmit_bw true)"
}

test_hybrid() {
	add_pmu core count=0xc0:3000 count=0x3c:1000
	add_pmu atom count=0xc0:500 count=0x3c:1000
	expect_eq "each core type has its own metric value" '[["cpu_core",3.0],["cpu_atom",0.5]]' \
		"$(query_stat '[.metrics[] | [.pmu, .value]]' -a -M ipc true)"
	expect_eq "each core type counts on its own CPUs" '[500,3000]' "$(query_stat '[.events[].count]' -a -e INST_RETIRED.ANY true)"
	expect_eq "-C excludes the other core type" '[500,null]' "$(query_stat '[.events[].count]' -C 1 -e INST_RETIRED.ANY true)"
	expect_eq "a task's count is not scaled for its time on the other type" '[3000,1.0]' \
		"$(query_stat '.events[0] | [.count, .share]' -e cpu_core/INST_RETIRED.ANY/ taskset 1 true)"

	printf %s '[{"MetricName": "core_ratio", "MetricExpr": "msr@tsc\\,cpu\\=cpu_core@ / msr@tsc@"}]' >own.json
	pmucat import own.json --cpu host -o own >/dev/null
	export PMUCAT_PATH="$PMUCAT_PATH:own"
	expect_eq "cpu= restricts an event to one core type" '50 0' \
		"$(query_stat '.metrics[0].value * 10 | round * 10' -a -M core_ratio sleep 1) $(taskset 2 pmucat stat --json -M core_ratio true 2>&1 | jq '.metrics[0].value | round')"
}
