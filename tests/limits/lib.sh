# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The importer's scratch directory and helpers, with limits on CPU time and memory.
# shellcheck source=tests/import/lib.sh
. "${BASH_SOURCE[0]%/*}/../import/lib.sh"

# run_limited COMMAND...: limits CPU time, which the host's load does not affect.
run_limited() (
	ulimit -t "${seconds:-10}" -v $((${mebibytes:-256} << 10))
	exec timeout 300 "$@"
)

pmucat() {
	run_limited "$BUILD/pmucat" --local "$@"
}

# make_image SHAPE COUNT [MEMBER TEXT]: replaces all images with one named "crafted".
make_image() {
	rm -rf out
	mkdir out
	"$BUILD/tests/limits-make-image" "$@" >out/crafted.pmucat || exit
}

# expect_output DESCRIPTION STATUS REGEX ARGUMENT...: pmucat exits with STATUS, and a line matches.
expect_output() {
	local status=0

	pmucat "${@:4}" >output.txt 2>&1 || status=$?
	if [ $status = "$2" ] && grep -Eq -e "$3" output.txt; then
		pass "$1"
	else
		fail "$1" "expected status $2 and: $3" "got status $status and: $(head -c 600 output.txt)"
	fi
}
