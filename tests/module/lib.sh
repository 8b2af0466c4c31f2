# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What the module's suites share outside the guests.
# shellcheck source=tests/lib.sh
. tests/lib.sh
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
mkdir -p "$tmp"/{images,tables}
export PMUCAT_PATH=$tmp/images LC_ALL=C
linux=$(scripts/linux-source) || exit
events=$linux/tools/perf/pmu-events/arch

pmucat() {
	"$BUILD/pmucat" --local "$@"
}

# dump_table CATALOG: "name config config1" for each event that is not deprecated.
dump_table() {
	pmucat list "$1" --json | jq -r '.[] | select(.deprecated | not) |
		"\(.name | ascii_downcase) \(.config) \(.config1)"'
}

# import_tables DIRECTORY...: of Linux's pmu-events, into the guests' /host/images.
import_tables() {
	local directory

	for directory; do
		pmucat import "$events/$directory" -o "$PMUCAT_PATH" >"$tmp/log" 2>&1 ||
			fail "$directory imports" "$(cat "$tmp/log")"
	done
}

# run_guest NAME KERNEL [OPTION...]: runs guest/NAME.sh. It finds the catalogs' codes in
# /host/tables, which are made here so that they do not pass through the module.
# KERNEL in the environment names a debug kernel to use instead.
run_guest() {
	local catalog kernel=${KERNEL:-$2}

	for catalog in $(pmucat list --json | jq -r '.[].name'); do
		[ -e "$tmp/tables/$catalog" ] || dump_table "$catalog" >"$tmp/tables/$catalog"
	done
	tests/vm/run --kernel "$kernel" --add tests/module/guest --add "$tmp/images" \
		--add "$tmp/tables" ${KERNEL:+--timeout 3600} "${@:3}" "tests/module/guest/$1.sh" |
		sed -E "s/^(not )?ok - /&$1 on ${kernel##*/}: /"
	expect_eq "$1 on ${kernel##*/}: the guest runs to its end" 0 "${PIPESTATUS[0]}"
}
