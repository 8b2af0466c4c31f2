# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Helpers for the suites of the command. They run in a temporary directory; PMUCAT_PATH is images/.
# shellcheck source=tests/lib.sh
. tests/lib.sh
top=$PWD
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp" || exit
export PMUCAT_PATH=$tmp/images PATH=$BUILD:$PATH LC_ALL=C.UTF-8 TERM=xterm
unset NO_COLOR COLUMNS

# import_x86 DIRECTORY...: imports those tables of Linux into PMUCAT_PATH.
import_x86() {
	local tree directory

	tree=$("$top/scripts/linux-source") || exit
	for directory; do
		pmucat import "$tree/tools/perf/pmu-events/arch/x86/$directory" -o images &>/dev/null || exit
	done
}

# query_json FILTER ARGUMENT...
query_json() {
	pmucat --json "${@:2}" 2>/dev/null | jq -c "$1"
}

# expect_pmucat DESCRIPTION STATUS REGEX ARGUMENT...
# REGEX is matched against stdout and stderr, with "|" for each newline.
expect_pmucat() {
	local text status=0

	text=$(pmucat "${@:4}" 2>&1) || status=$?
	expect_match "$1" "^$2: .*($3)" "$status: ${text//$'\n'/|}"
}
