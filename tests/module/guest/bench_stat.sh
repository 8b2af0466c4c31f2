# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154 # the kernel's command line sets $catalog
# pmucat stat -M against perf stat -M. With --icount, a nanosecond is an instruction.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
# shellcheck source=tests/module/guest/hosts.sh
. /host/guest/hosts.sh
export PMUCAT_PATH=/host/images

# measure_instructions COMMAND...
measure_instructions() {
	"$@" >/dev/null 2>&1 || exit
	pmucat stat --json -o cost -e duration_time "$@" >/dev/null 2>&1
	jq '.events[0].count / 1e6' cost
}

case $catalog in
amdzen4) counters=6 groups='PipelineL1 PipelineL2' ;;
skylake) counters=4 groups='TopdownL1 TopdownL3' ;;
*) counters=8 groups='TopdownL1 TopdownL3' ;;
esac
"add_${catalog}_pmus" count=hashed
for group in $groups; do
	pmucat_cost=$(measure_instructions pmucat stat --counters $counters -M "$group" true) || exit
	perf_cost=$(measure_instructions perf stat -M "$group" true) || exit
	echo "$catalog $group $pmucat_cost $perf_cost" |
		awk -v version="$version" '{ printf "%s -M %s: pmucat %.0f, perf %s %.0f, %.1fx\n", $1, $2, $3, version, $4, $4 / $3 }'
done
