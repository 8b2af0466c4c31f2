# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Helpers of the importer's suites, which run in a temporary directory.
here=$(cd "${BASH_SOURCE[0]%/*}" && pwd)
# shellcheck source=tests/lib.sh
. "$here/../lib.sh"
# shellcheck disable=SC2034 # for the suites
fixtures=$here/fixtures
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp" || exit
export PMUCAT_PATH=$tmp/out LC_ALL=C

pmucat() {
	"$BUILD/pmucat" --local "$@"
}

# import SOURCE [OPTION...]: into an empty out/, with the JSON summary in summary.json.
import() {
	rm -rf out
	pmucat import "$@" -o out --json >summary.json
}

# query_summary FILTER
query_summary() {
	jq -r "$1" summary.json | paste -sd' '
}

# get_skip_reason EVENT: prints why the last import skipped EVENT.
get_skip_reason() {
	query_summary ".left_out[] | select(.event == \"$1\") | .reason"
}

# dump_catalog CATALOG TYPE COLUMNS: prints COLUMNS of each line of that TYPE; see dump.c.
dump_catalog() {
	local catalog=$1

	[ ! -e "out/$1.pmucat" ] || catalog=out/$1.pmucat
	"$BUILD/tests/import-dump" "$catalog" | grep "^$2"$'\t' | cut -f"$3" | tr '\t' ' '
}

# encode_events ARGUMENT...: "CONFIG CONFIG1" for each event.
encode_events() {
	pmucat encode --json "$@" | jq -r '.[] | .error // "\(.config) \(.config1)"' | paste -sd' '
}

# expect_uncore_matches_jevents MINIMUM: compares the file pmucat.dump with jevents.py's oracle.c.
expect_uncore_matches_jevents() {
	awk -v uncore=1 -f "$here/jevents.awk" pmucat.dump oracle.c | sort >uncore
	diag "uncore: $(grep '^compared' uncore)"
	check "at least $1 uncore events are compared" test "$(awk '/^compared/ { print $2 }' uncore)" -ge "$1"
	expect_eq "the uncore terms are those of jevents.py, or the summary has the reason" "" \
		"$(comm -23 <(grep -v ^compared uncore | cut -d' ' -f1,2 | sort -u) <(jq -r \
			'.left_out + .corrected | .[] | "\(.catalog) \(.event | ascii_downcase)"' summary.json | sort -u))"
}

# expect_import_error DESCRIPTION REGEX SOURCE [OPTION...]: the import fails and writes nothing.
expect_import_error() {
	local message status=0

	message=$(import "${@:3}" 2>&1) || status=$?
	[ ! -e out ] || status="$status, with output"
	expect_match "$1" "^2: pmucat: .*$2" "$status: $message"
}
