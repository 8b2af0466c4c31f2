# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Runs the KUnit suites and prints a line for each case. A skipped case is a failure.
# shellcheck source=tests/lib.sh
. /lib/tests.sh

check "pmucat_kunit loads" modprobe pmucat_kunit
for suite in /sys/kernel/debug/kunit/*; do
	# A case's result is indented once, and follows its messages and its parameters' results.
	awk -v suite="${suite##*/}" '
		/^    1\.\.[0-9]+$/ { planned = substr($1, 4); notes = ""; next }
		/^    (not )?ok [0-9]+ / {
			failed = $1 == "not" || /# SKIP/
			sub(/^ *(not )?ok [0-9]+ /, "")
			printf "%s - %s: %s\n%s", failed ? "not ok" : "ok", suite, $0, failed ? notes : ""
			notes = ""
			ran++
			next
		}
		{ notes = notes "# " $0 "\n" }
		END {
			if (!ran || ran != planned)
				printf "not ok - %s ran %d of %d cases\n%s", suite, ran, planned, notes
		}' "$suite/results" || fail "${suite##*/} has results"
done
check "pmucat_kunit unloads" rmmod pmucat_kunit

sleep 5
check "kmemleak scans" sh -c 'echo scan >/sys/kernel/debug/kmemleak &&
	echo scan >/sys/kernel/debug/kmemleak'
expect_eq "the KUnit suites leak nothing" "" "$(cat /sys/kernel/debug/kmemleak)"
