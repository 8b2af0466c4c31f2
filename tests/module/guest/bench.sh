# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For module.bench: the module's memory, and what commands cost. Under --icount, an instruction
# is a nanosecond.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
set -e

# measure_instructions COMMAND...: millions of instructions on the guest's one CPU, the kernel's included.
measure_instructions() {
	rm -f failed
	perf stat -o cost -x, -a -e instructions -- sh -c '"$@" >command_output 2>&1 || : >failed' - "$@"
	[ ! -e failed ] || { echo "$* failed: $(cat command_output)" >&2 && return 1; }
	awk -F, '/instructions/ { printf "%.2f\n", $1 / 1e6 }' cost
}

# print_row WHAT FIRST SECOND
print_row() {
	awk -v what="$1" -v a="$2" -v b="$3" \
		'BEGIN { printf "  %-48s %8.1f %8.1f %7.2fx\n", what, a, b, b / a }'
}

echo "Linux $(uname -r), perf $version, with the id of an AmpereOneX"
measure_memory
echo "  memory: $memory KiB, of which $slab is SUnreclaim (target: 1536)"

shell=$(measure_instructions true)
measure_net() {
	gross=$(measure_instructions "$@") || return
	awk -v gross="$gross" -v shell="$shell" 'BEGIN { print gross - shell }'
}

# perf 6.12's default metrics for this CPU need events that QEMU lacks, so its table is hidden.
plain=$(hide_perf_tables measure_net perf stat true)
named=$(measure_net perf stat -e inst_retired true)
load=$(measure_net modprobe pmucat)
echo "  modprobe: $load million instructions"
printf '  %-48s %8s %8s %8s\n' 'millions of instructions' first second ratio
first=$(measure_net pmucat list ampereonex)
second=$(measure_net perf list pmu)
print_row 'pmucat list ampereonex; perf list pmu' "$first" "$second"
second=$(hide_perf_tables measure_net perf stat true)
print_row 'perf stat true: without the module; with it' "$plain" "$second"
second=$(measure_net perf stat -e inst_retired true)
print_row 'perf stat -e inst_retired true: the same' "$named" "$second"
