# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What the safety suites run inside the guests.
# shellcheck source=tests/lib.sh
. /lib/tests.sh

config=/sys/kernel/config/pmucat

# QEMU's x86 has no PMU.
if [ "$(uname -m)" = x86_64 ]; then
	modprobe pmucat_sim add=knl
else
	modprobe pmucat_sim
fi

# run_checks COMMAND...: a program that prints checks of its own.
run_checks() {
	"$@" || fail "$* ends with status $?"
}

expect_no_leak() {
	leaks=/sys/kernel/debug/kmemleak

	expect_eq "the module is gone before the search for leaks" "" "$(grep '^pmucat ' /proc/modules)"
	sleep 6
	# This fails if kmemleak has disabled itself.
	check "kmemleak scans" sh -c "echo scan >$leaks && echo scan >$leaks"
	expect_eq "and finds no leak" "" "$(head -n 200 $leaks)"
}

# Prints the module's externally visible state.
dump_module_state() {
	pmucat status --json
	ls /sys/kernel/pmucat /sys/bus/event_source/devices/*/events $config/*
	cat $config/groups/g/events $config/groups/g/assignment $config/catalogs/c/live
}

# expect_denied WHAT COMMAND
expect_denied() {
	expect_match "a user cannot $1" 'not permitted|Permission denied' "$(su user -c "$2" 2>&1)"
}

# expect_no_privilege REQUESTS
expect_no_privilege() {
	mkdir $config/groups/g $config/catalogs/c
	echo power6::PM_CYC >$config/groups/g/events
	before=$(dump_module_state)

	expect_eq "only root may write to any file or directory of the module's" "" \
		"$(find /sys/kernel/pmucat/kunpeng920 /sys/module/pmucat $config \
			/sys/bus/event_source/devices/*/events ! -type l \( -perm +022 -o ! -user root \))"
	expect_denied "make a catalog" "mkdir $config/catalogs/mine"
	expect_denied "remove one" "rmdir $config/catalogs/c"
	expect_denied "write an image" "echo x >$config/catalogs/c/image"
	expect_denied "change a group" "echo 1 >$config/groups/g/clear"
	# For each open file, configfs would keep up to 128 KiB of unaccounted memory.
	expect_denied "open a group's encoding" "cat $config/groups/g/encoding"
	expect_denied "open its assignment" "cat $config/groups/g/assignment"
	expect_denied "remove the module" "rmmod pmucat"
	expect_status "the device takes no write" 1 su user -c 'echo x >/dev/pmucat'
	run_checks safety-ioctl 1 "$1"

	expect_eq "none of that changed anything" "$before" "$(dump_module_state)"
	rmdir $config/groups/g $config/catalogs/c
}

# expect_same_for_32_bits REQUESTS
expect_same_for_32_bits() {
	safety-ioctl 2 "$1" >/tmp/64
	./safety-ioctl-32 2 "$1" >/tmp/32
	cat /tmp/64 /tmp/32
	expect_match "the 32-bit caller runs" '^ok - 32 bits' "$(cat /tmp/32)"
	expect_eq "and gets the same answers" "$(grep digest /tmp/64)" "$(grep digest /tmp/32)"
}

# Under --icount, a microsecond is 1,000 instructions.
expect_short_calls() {
	safety-ioctl 3 "$1" >/tmp/calls
	cat /tmp/calls
	check "no call takes 100 million instructions" \
		test "$(sed -n 's/.*slowest call: \([0-9]*\).*/\1/p' /tmp/calls)" -lt 100000
}

run_perf_tests() {
	perf test "$@" 2>&1 | grep -E ': (Ok|FAILED|Skip)'
}

# expect_same_perf_tests [NAME...]: the parser's and sysfs suites, and the subtests named.
expect_same_perf_tests() {
	mount -t tracefs trace /sys/kernel/tracing
	# A suite's name would select none of its subtests.
	# shellcheck disable=SC2046 # one word a suite
	set -- "$@" $(perf test list 2>&1 |
		sed -En 's/^ *([0-9]+): (Parse event definition|Parse perf pmu|Sysfs PMU).*/\1/p')
	before=$(run_perf_tests "$@")
	modprobe pmucat
	check "a catalog is attached" ls -d /sys/kernel/pmucat/*/host
	after=$(run_perf_tests "$@")
	diag "$after"
	expect_match "perf test parses events" 'all PMU events from sysfs *: Ok' "$after"
	expect_eq "$(perf --version): its results are the same after attachment" "$before" "$after"
}
