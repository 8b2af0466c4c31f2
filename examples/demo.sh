#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What "make demo" runs in a guest that emulates a Kunpeng 920.

event=br_indirect_spec

run_and_print() {
	printf '\n$ %s\n' "$*"
	"$@" 2>&1
}

cat <<EOT
This guest is QEMU with the CPU id of a Kunpeng 920. Its PMU is emulated: it counts
instructions and cycles, and opens the vendor's events but reads 0 for them.
EOT

if run_and_print perf stat -e $event true; then
	echo "perf already knew $event, so there is nothing to show." >&2
	exit 1
fi

set -e
run_and_print modprobe pmucat
run_and_print cat /sys/kernel/pmucat/power6/events/PM_CYC
run_and_print perf stat -e $event,inst_retired true
run_and_print pmucat status

# On a terminal the report is a table, and the guest's output is a pipe.
echo 'BEGIN { for (i = 0; i < 20000; i++) sum += i }' >sum.awk
printf '\n$ %s\n' 'pmucat stat -e instructions,task-clock -M ipc -- awk -f sum.awk'
NO_COLOR=1 on-terminal pmucat stat -e instructions,task-clock -M ipc -- awk -f sum.awk | tr -d '\r'
