# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For uncore.bench. Under --icount, an instruction is a nanosecond.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images
set -e

# measure_instructions COMMAND...: millions of instructions, the kernel's included, the least of three runs.
measure_instructions() {
	"$@" >command_output 2>&1 || { echo "$* failed: $(cat command_output)" >&2 && return 1; }
	for _ in 1 2 3; do
		perf stat -o cost -x, -e duration_time -- "$@" >command_output 2>&1
		awk -F, '/duration_time/ { printf "%.1f\n", $1 / 1e6 }' cost
	done | sort -n | head -1
}

add_pmu spr
for unit in spr_cha:cha:60 spr_imc:imc:8 spr_iio:iio:12 spr_box:irp:12 spr_box:m2pcie:12 spr_link:m2m:4 \
	spr_link:upi:4 spr_link:m3upi:4 spr_box:mdf:18 spr_box:pcu:1 spr_box:cxlcm:8 spr_box:cxldp:5 \
	free_running:imc_free_running:4 free_running:iio_free_running:12; do
	name=${unit#*:}
	add_instances "${unit%%:*}" "uncore_${name%:*}_" "${unit##*:}"
done
echo "Linux $(uname -r), perf $version, $(find $devices/ -name 'uncore_*' -o -name cpu | wc -l) simulated PMUs"

plain=$(measure_instructions perf stat true)
read_sunreclaim >/dev/null
before=$(($(read_sunreclaim) + $(read_vmalloc_used)))
modprobe pmucat
pmucat load --host >/dev/null
echo "  memory: $(($(read_sunreclaim) + $(read_vmalloc_used) - before)) KiB of slab and vmalloc, with the module's text (target: 4096)"
echo "  uncore aliases: $(find $devices/uncore_*/ -name 'unc_*' | wc -l)"
all=$(measure_instructions perf stat true)
PMUCAT_PATH=/host/plain pmucat load --host >/dev/null
echo "  perf stat true, in millions of instructions: $plain without the module," \
	"$(measure_instructions perf stat true) with the cores' names, $all with the uncore's too"

# What perf itself spends on so many names: the shortest files, in memory, without the module.
mkdir names
for file in "$devices"/cpu/events/*; do
	echo event=0 >"names/${file##*/}"
done
pmucat unload sapphirerapids
rmmod pmucat
cp "$devices"/cpu/events/* names
mount --bind names "$devices/cpu/events"
echo "  with plain files instead of the cores' names: $(measure_instructions perf stat true)"
