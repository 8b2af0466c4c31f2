# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The encoder's checks in a guest. guest.test adds a line that calls one of the test_* functions.
# shellcheck source=tests/lib.sh
. /lib/tests.sh
cd /tmp || exit
group=/sys/kernel/config/pmucat/groups/test

# Prints the attrs that "perf stat -vv" opened successfully, with the values of the command's JSON.
parse_opened_attrs() {
	awk '/^perf_event_attr:/ { type = 0; config = config1 = "0x0"; u = k = h = "false" }
	     $1 == "type" { type = $2 }
	     $1 == "config" && $2 != "0" { config = $2 }
	     /config1 }/ { config1 = $NF }
	     $1 == "exclude_user" { u = "true" }
	     $1 == "exclude_kernel" { k = "true" }
	     $1 == "exclude_hv" { h = "true" }
	     /^sys_perf_event_open: .* = [0-9]+$/ { print type, config, config1, u, k, h }'
}

# check_perf_opens WHEN EVENT...
check_perf_opens() {
	when=$1
	shift
	pmucat encode ${other_cpu:+--cpu "$other_cpu"} --json "$@" 2>/dev/null |
		jq -r '.[] | "\(.perf) \(.type) \(.config) \(.config1)" +
		" \(.exclude_user) \(.exclude_kernel) \(.exclude_hv)"' >expected
	perf stat -vv -e "$(cut -d' ' -f1 expected | tr '\n' , | sed 's/,$//')" true >log 2>&1
	expect_eq "$(perf --version) opens $# events from $1 on as they were encoded, $when" \
		"$# $(cut -d' ' -f2- expected)" "$(parse_opened_attrs <log | wc -l) $(parse_opened_attrs <log)"
}

# check_with_and_without_module EVENT...: leaves the module loaded.
check_with_and_without_module() {
	check_perf_opens "without the module" "$@"
	check "the module loads" modprobe pmucat
	check_perf_opens "with the module" "$@"
}

# encode_cases BACKEND: the command's results, in the format of "encode-check strings".
encode_cases() {
	cut -f1 cases | pmucat encode "$1" - 2>&1 | awk -F'\t' '
		/^(  |pmucat: note: )/ { next }
		{ print sub(/^pmucat: /, "") ? $0 : $2 " " $3 " " $4 }'
}

check_interfaces_agree() {
	su user -c 'encode-check kernel' >checks || fail "encode-check runs"
	sed 's/ok - /&without privileges, /' checks
	mkdir $group
	encode-check configfs $group || fail "encode-check runs on configfs"
	encode-check strings >cases
	cut -f2 cases >library
	check "there are thousands of strings for the command" test "$(wc -l <library)" -gt 5000
	for backend in --kernel --local; do
		encode_cases $backend >actual
		check "encode $backend gives the library's $(wc -l <library) results" diff library actual
		{
			head -n 300 cases | cut -f1 | pmucat encode --json $backend -
			pmucat decode --json $backend knl 0x5102b7 0x101000001
			pmucat decode $backend knl 0xff
			pmucat list --json $backend
			pmucat search $backend tlb
		} 2>&1 | grep -v "^pmucat: note: " >"all$backend"
	done
	# Only the module knows which events the driver hides, so only it gives those notes.
	check "both backends give identical JSON, decodings, lists and messages" cmp all--kernel all--local
}

# append_events TEXT: in one write.
append_events() {
	printf '%b' "$1" >text
	dd if=text of=$group/events bs=8k 2>&1
}

check_configfs_groups() {
	echo 1 >$group/clear
	check "a group accepts a pasted list" append_events "-e '{power6::PM_CYC, power6::PM_INST_CMPL}:u' # two\r\n"
	expect_eq "the group lists those events" "power6::PM_CYC:u power6::PM_INST_CMPL:u" "$(xargs <$group/events)"
	expect_match "the assignment file names counters" 'config=0x2.*counter=PMC' "$(cat $group/assignment)"
	expect_status "a write with one bad event fails" 1 append_events 'power6::PM_BR_PRED\npower6::PM_CYCC\n'
	expect_match "the error file has the reason" 'did you mean PM_CYC' "$(cat $group/error)"
	expect_eq "the failed write adds no event" 2 "$(wc -l <$group/events)"
	check "a group accepts 64 events" append_events "$(yes power6::PM_CYC:u | head -n 62)"
	expect_match "the 64 events cannot be scheduled" '^does not fit: ' "$(cat $group/assignment)"
	expect_match "a 65th event is rejected" 'Argument list too long' "$(append_events power6::PM_CYC)"
	echo 1 >$group/clear
	expect_eq "clear empties every report" "" "$(cd $group && cat events encoding assignment error)"
	check "a write may have 4,094 bytes" append_events "$(printf %4094s power6::PM_CYC)"
	expect_match "a write of 4,095 bytes is rejected" 'Argument list too long' "$(append_events "$(printf %4095s power6::PM_CYC)")"

	echo 1 >$group/clear
	echo GenuineIntel-6-57 >$group/cpu
	append_events 'ICACHE.HIT ICACHE.MISSES' >/dev/null
	expect_eq "cpu chooses the catalog of unqualified names" fits "$(head -n 1 $group/assignment)"
	echo 1 >$group/counters
	expect_match "counters changes the schedule result" '^does not fit' "$(cat $group/assignment)"
	for file in scope smt watchdog thread counters sibling cpu; do
		expect_status "$file rejects an invalid value" 1 sh -c "echo 'no way' >$group/$file"
	done
	rmdir $group
}

check_status() {
	expect_eq "status has the CPU, the PMU and the attached catalog" \
		'["0x00000000481fd010",true,"kunpeng920",true,true,true,null]' \
		"$(pmucat status --json | jq -c '.catalogs[0] as $c | [.cpus[0], .module, $c.name,
			$c.attached, $c.pmu == .pmus[0].name,
			$c.names + ([$c.skipped[].events[]] | length) == 123, .advice]')"
	expect_match "status --all lists the skipped events" 'L1D_CACHE, ' "$(pmucat status --all)"
	expect_eq "show gives perf's name" l1d_cache_rd \
		"$(pmucat show --json L1D_CACHE_RD | jq -r '.[0].perf_name')"
	expect_match "encode warns of a raw event that would read 0" 'note: L1D_CACHE .*read 0' \
		"$(pmucat encode r4 2>&1)"
}

# run_example PARAMETER...: prints what the example module logs.
run_example() {
	dmesg -c >/dev/null
	modprobe pmucat_example "$@" 2>/dev/null && rmmod pmucat_example
	dmesg | sed -n 's/.*pmucat_example: //p'
}

count_instructions() {
	run_example events=CPU_CYCLES:k,INST_RETIRED:k loops="$1" | sed -n 's/^INST_RETIRED:k counted //p'
}

check_example_module() {
	expect_match "the example module encodes" '^inst_retired is type [0-9]+, config 0x8$' \
		"$(run_example events=inst_retired)"
	one=$(count_instructions 1000000) ten=$(count_instructions 10000000)
	check "the example module counts $one instructions in a loop, and $ten in one ten times as long" \
		test "$one" -ge 2000000 -a $((ten / one)) -ge 9 -a $((ten / one)) -le 10
	expect_match "the example module gets a suggestion for a wrong name" 'did you mean INST_RETIRED' "$(run_example events=INST_RETIRD)"
	expect_match "the example module gets an error for a group that cannot be scheduled" 'counters' \
		"$(run_example events=knl::ICACHE.HIT,knl::ICACHE.MISSES,knl::BACLEARS.ALL)"
	expect_match "the example module does not count another CPU's event" 'not an event of this machine' \
		"$(run_example events=power6::PM_CYC)"
}

check_arm() {
	expect_match "status says to load the module" 'modprobe pmucat' "$(pmucat status)"
	check_with_and_without_module kunpeng920::STALL_FRONTEND CPU_CYCLES:u cpu_cycles:k:long L1D_CACHE_RD:h \
		EXE_STALL_CYCLE:u:k MEM_STALL_L1MISS:k:h kunpeng920/STALL_BACKEND,long/uh \
		CPU_CYCLES:long:rdpmc:u:k:h r0 kunpeng920::r4004
	check_status
}

test_arm_interfaces() {
	check_arm
	check_interfaces_agree
	check_configfs_groups
}

test_arm_counting() {
	check_arm
	check_example_module
}

# QEMU has no POWER6. The guest is a POWER9, whose driver accepts these codes too.
test_power() {
	other_cpu=power6
	check_with_and_without_module power6::PM_CYC power6::PM_CYC:u power6/PM_INST_CMPL/k power6::PM_CYC:h \
		power6::PM_INST_CMPL:uk power6::PM_RUN_CYC:kh power6::PM_SUSPENDED
}

test_knl() {
	log=/sys/kernel/debug/pmucat_sim/opened
	check "a Knights Landing PMU is simulated" modprobe pmucat_sim add=knl
	check_with_and_without_module knl::INST_RETIRED.ANY INST_RETIRED.ANY_P:u:c=255:i UOPS_RETIRED:MS:ALL:k \
		PAGE_WALKS.WALKS:uk CPU_CLK_UNHALTED.REF_TSC CPU_CLK_UNHALTED.THREAD:t \
		OFFCORE_RESPONSE_0:DEMAND_DATA_RD:DDR_FAR:u OFFCORE_RESPONSE.DEMAND_RFO.OUTSTANDING \
		OFFCORE_RESPONSE.FULL_STREAMING_STORES.ANY_RESPONSE knl/event=0xc0,cmask=2,edge/k
	expect_match "the driver received perf's events" '^cpu 4 0x2b7 0x10800$' "$(cat $log)"
	echo >$log
	for arguments in list 'list knl' 'search tlb' 'show ICACHE.HIT' status 'encode ICACHE.HIT'; do
		# shellcheck disable=SC2086 # a command and its argument
		pmucat $arguments >/dev/null || fail "pmucat $arguments"
	done
	expect_eq "list, search, show, status and encode open no event" "" "$(cat $log)"
}

test_p4() {
	check "a Pentium 4 PMU is simulated" modprobe pmucat_sim add=p4
	check_with_and_without_module p4::instr_retired:nbogusntag instr_retired:nbogusntag:bogustag:u \
		replay_event:NBOGUS:L1_LD_MISS:k packed_SP_uop:ALL:TAG3 TC_deliver_mode:DD:uk \
		128bit_MMX_uop uops_retired:nbogus:thr=15:cmpl:e instr_completed:bogus p4::cycles:u
}
