# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Runs in a guest with the id of a Sapphire Rapids: stock perf against the encoder, on grammar.corpus.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
set -f
export PMUCAT_PATH=/host/images

# record_attrs EVENT...: prints the attrs that perf opens, in the format of encode-attr.
record_attrs() {
	# shellcheck disable=SC2046 # no event has a space
	perf record -q -N -B --no-bpf-event --synth=no -a -m 1 -o perf.data $(printf ' -e %s' "$@") \
		true >&2 || return
	perf evlist -v -i perf.data | sed -E '/^#|^dummy/d; s/^[^ ]* //; s/ \([^)]*\)//g
		s/[{] bp_addr, (config1) [}]/\1/; s/[{] sample_(period), sample_freq [}]/\1/
		s/sample_type: [A-Z_|]*READ/read: 1, &/; s/: /=/g; s/,//g'
}

# compare_attrs ACTUAL EXPECTED: prints the members of the first file's attrs that differ in the second.
compare_attrs() {
	paste -d'\n' "$1" "$2" | awk 'NR % 2 { count = split($0, actual); next }
		{
			delete expected
			for (i = 1; i <= NF; i++) {
				split($i, pair, "=")
				expected[pair[1]] = pair[2]
			}
			for (i = 1; i <= count; i++) {
				split(actual[i], pair, "=")
				if (!NF || (pair[1] in expected ? expected[pair[1]] : "0") != pair[2])
					print "event", NR / 2, "has", actual[i], "and to perf", $0
			}
		}'
}

add_pmu spr
add_pmu rapl
: >accepted
grep '^[^#!]' /host/grammar.corpus >lines
while read -r line; do
	# shellcheck disable=SC2086 # a list of events
	set -- $line
	encode-attr "$@" >actual
	record_attrs "$@" >expected
	expect_eq "$# strings from $1 on give perf's attrs" "" "$(compare_attrs actual expected)"
	printf '%s\n' "$@" >>accepted
done <lines

# shellcheck disable=SC2046 # a list of events
set -- $(grep -v 'slots\|topdown' accepted)
encode-attr "$@" >actual
# shellcheck disable=SC2046 # a list of events
record_attrs $(pmucat encode "$@" | cut -f4) >expected
expect_eq "the $# strings that encode prints give perf's attrs" "" "$(compare_attrs actual expected)"

sed -n 's/^! //p' /host/grammar.corpus >rejected
while read -r event reason; do
	expect_match "$event is rejected: $reason" ": .*$reason" "$(encode-attr "$event")"
done <rejected

pmucat plan --perf slots,topdown-retiring,cycles,task-clock,duration_time,msr/tsc/,power/energy-pkg/ >planned
expect_eq "perf runs a plan with every type of event" 7 \
	"$(eval "$(cat planned) -x, true" 2>&1 | grep -cE '^[0-9.]+,')"
record=$(pmucat show --json MEM_TRANS_RETIRED.LOAD_LATENCY_GT_32 | jq -r '.[0].record')
check "perf record accepts the options that show prints" eval "perf record -q -N -B --synth=no -m 1 -o perf.data $record true"

pmucat encode --json --local - <accepted >results-local
modprobe pmucat
pmucat load --host >/dev/null
pmucat encode --json --kernel - <accepted >results-kernel
check "the module gives the library's results" cmp results-local results-kernel
