# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Helpers for the suites of the fit and plan commands.
# shellcheck source=tests/lib.sh
. tests/lib.sh
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
export PMUCAT_PATH=$tmp/catalogs LC_ALL=C

pmucat() {
	"$BUILD/pmucat" --local "$@"
}

# query_json FILTER ARGUMENT...
query_json() {
	pmucat "${@:2}" --json 2>/dev/null | jq -c "$1"
}

# expect_pmucat DESCRIPTION STATUS REGEX ARGUMENT...: pmucat exits with STATUS, and its output matches.
expect_pmucat() {
	local text status=0

	text=$(pmucat "${@:4}" 2>&1) || status=$?
	expect_match "$1" "^$2: .*$3" "$status: ${text//$'\n'/ }"
}

# compare_with_scheduler TREE ORACLE: runs ORACLE on the x86, Power11 and s390 catalogs of a Linux tree.
compare_with_scheduler() {
	local directory

	for directory in x86 powerpc/power10 s390/cf_z16; do
		pmucat import "$1/tools/perf/pmu-events/arch/$directory" -o "$tmp/images" >/dev/null ||
			fail "$directory imports"
	done
	"$2" "$tmp"/images/*.pmucat >"$tmp/log"
	grep -v '^difference: ' "$tmp/log"
	expect_eq "each difference between a table and the driver has its reason" "" \
		"$(sed -n 's/^difference: //p' "$tmp/log" | sort -u |
			grep -vxEf <(grep '^[^#]' tests/sched/x86.differences) | head -n 20)"
}

# Plans all the events of each catalog in PMUCAT_PATH, except RISC-V, which has no rules.
plan_every_catalog() {
	local catalog unplanned=()

	for catalog in $(query_json '.[] | select(.family != "riscv" and .events > 0).name' list | jq -r .); do
		[ "$(list_event_names "$catalog" | query_json '.fits and (.groups | length) <= .lower_bound + 1' plan -)" = true ] ||
			unplanned+=("$catalog")
	done
	expect_eq "every catalog is planned within one group of its bound" '' "${unplanned[*]}"
}

# list_event_names CATALOG: prints the qualified name of each listed event.
list_event_names() {
	pmucat list "$1" --json | jq -r '.[] | "\(.catalog)::\(.name)"'
}
