# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What the safety suites share outside the guests.
# shellcheck source=tests/lib.sh
. tests/lib.sh

# run_guest ARCH KERNEL COMMANDS [OPTION...]: runs COMMANDS, which may use guest.sh, in a guest
# whose CPU has a built-in catalog.
run_guest() {
	local cpu=neoverse-n1,midr=0x481fd010 name="$1 ${2##*/}"

	[ "$1" = arm64 ] || cpu=qemu64,vendor=GenuineIntel,family=6,model=87
	tests/vm/run --arch "$1" --kernel "$2" --cpu "$cpu" --add tests/safety/guest.sh \
		--timeout 7200 "${@:4}" - <<<". ./guest.sh; $3" |
		sed -uE "s/^(not )?ok - /&$name: /"
	expect_eq "$name: the guest runs to its end, and its kernel reports nothing" 0 "${PIPESTATUS[0]}"
}

# run_debug_guest ARCH KERNEL COMMANDS: the same, and then a search for leaks.
run_debug_guest() {
	run_guest "$1" "$2" "$3; expect_no_leak" "${@:4}"
}

# run_short_tests ARCH KERNEL
run_short_tests() {
	run_debug_guest "$1" "$2" 'run_checks safety stress 2 10
		run_checks safety module-faults all 2000 4000 4
		run_checks safety module-faults configfs 1 1 0
		modprobe pmucat
		run_checks safety references
		run_checks safety stalls
		run_checks safety faults
		run_checks safety late-faults
		expect_no_privilege 500; rmmod pmucat'
}
