# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154 # the kernel's command line sets $catalog
# Every metric has perf's value. A simulated PMU's count of an event depends only on its code.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
# shellcheck source=tests/module/guest/hosts.sh
. /host/guest/hosts.sh
export PMUCAT_PATH=/host/images

extract_metric_values() {
	jq -r '.metrics[] | select(.value) | "\(.name) \(.value)"'
}

# perf prints a metric's name after its unit, and rejects a whole list if one metric fails. The
# duration that it computes with differs slightly from the printed one, so the run is long.
run_perf_metrics() {
	if perf stat -a -j --metric-no-threshold -o "perf-$1" -M "$(echo "$*" | tr ' ' ,)" sleep 30 >/dev/null 2>&1; then
		sed -n 's/.*"metric-value" : "\([-0-9.]*\)", "metric-unit" : "\(.* \)\{0,1\}\([^ ]*\)".*/\3 \1/p' \
			"perf-$1" >>perf_values
		pmucat eval --json --scope cpu -M "$*" "perf-$1" | extract_metric_values >>evaluated
	elif [ $# -gt 1 ]; then
		half=$(($# / 2))
		# shellcheck disable=SC2046 # one word a metric
		(run_perf_metrics $(echo "$*" | cut -d' ' -f-$half)) && shift $half && run_perf_metrics "$@"
	fi
}

# compare_with_perf FILE TOLERANCE: "N equal" and then each difference. On a hybrid a name has two values, and
# perf may print one twice.
compare_with_perf() {
	awk -v tolerance="$2" 'function abs(x) { return x < 0 ? -x : x }
		FILENAME != "perf_values" { values[$1] = values[$1] " " $2; next }
		!($1 in values) || seen[$0]++ { next }
		{
			for (i = split(values[$1], own, " "); i; i--)
				if (abs(own[i] - $2) <= 1e-6 + tolerance * abs($2))
					break
			if (i)
				equal++
			else
				wrong = wrong "; " $0 " against" values[$1]
		}
		END { print equal + 0, "equal" wrong }' "$1" perf_values
}

"add_${catalog}_pmus" count=hashed
all=$(pmucat list --metrics --json | jq -r '.[] | select(.preset | not) | .name' | sort -u | xargs)
check "$catalog: stat counts all its metrics at once" pmucat stat -a --json -o all.json -M "$all" sleep 3
extract_metric_values <all.json | cut -d' ' -f1 | sort -u >computed
total=$(echo "$all" | wc -w) computed=$(wc -l <computed)

# Where two metrics share an uncore event, perf 6.12 adds some of its instances twice.
pmucat list --metrics --json | jq -r '.[] | select(.formula // "" |
	test("(^|[^a-z_])(unc_|umc_|l3_(xi|look)|uncore_|cha@)|socket_clks"; "i")) | .name' | sort -u >uncore
grep -xFf computed uncore | while read -r name; do
	run_perf_metrics "$name"
done
# shellcheck disable=SC2046 # one word a metric
set -- $(exclude_names uncore <computed)
while [ $# -gt 0 ]; do
	# shellcheck disable=SC2046 # one word a metric
	run_perf_metrics $(echo "$*" | cut -d' ' -f-40)
	shift $(($# < 40 ? $# : 40))
done

# These use RS.EMPTY,umask=1. perf ORs that into the event's umask 0x7, and so counts another event.
case $catalog in
sapphirerapids | alderlake)
	sed -i -E '/^tma_(ports_utilized_0|ports_utilization|info_botlnk_l0_core_bound_likely) /d
		/^tma_info_bottleneck_(compute_bound_est|irregular_overhead|other_bottlenecks) /d' perf_values
	;;
esac

result=$(compare_with_perf evaluated 5e-4)
expect_match "$catalog: eval gives perf's values from perf's counts: ${result%%;*}" \
	'^[0-9]+ equal$' "$result"
check "$catalog: that is most of its $total metrics, of which $computed have a value here" \
	test $((${result%% *} * 10)) -ge $((total * 8))
expect_eq "$catalog: eval can compute each that perf and stat both can" "" \
	"$(cut -d' ' -f1 evaluated >names && extract_metric_values <all.json | exclude_names names | cut -d' ' -f1 >lacking
	awk 'FILENAME == "lacking" { lacks[$0]; next } $1 in lacks { print $1 }' lacking perf_values | xargs)"

# Times, and the real msr PMU's counts, differ from run to run.
pmucat stat -a --json -o again.json -M "$all" sleep 1
extract_metric_values <again.json >again
extract_metric_values <all.json | grep -xFf again >counted
result=$(compare_with_perf counted 1e-6)
expect_match "$catalog: stat's own counts give them too: ${result%%;*}" '^[1-9][0-9]+ equal$' "$result"
