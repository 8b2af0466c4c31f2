# SPDX-License-Identifier: GPL-2.0
# Reads libpfm4.differences, then lines of "string, libpfm4's configs and excludes, pmucat's" for "pmu".

function matches_fully(text, pattern) {
	return text ~ "^(" pattern ")$"
}

function report_check(passed, description) {
	print (passed ? "ok - " : "not ok - ") pmu ": " description
}

FNR == NR {
	if ($1 == pmu) {
		expected[++listed] = $2
		strings[listed] = $3
		pfm_results[listed] = $4
		pmucat_results[listed] = $5
	}
	next
}

{
	total++
	if ($2 == $4 && $3 == $5) {
		if ($2 == "error")
			rejected++
		else
			equal++
		next
	}
	string = substr($1, length(pmu "::") + 1)
	column = $2 == $4 ? 3 : 2
	for (i = 1; i <= listed; i++)
		if (matches_fully(string, strings[i]) && matches_fully($column, pfm_results[i]) && matches_fully($(column + 2), pmucat_results[i]))
			break
	if (i > listed && unlisted++ < 200)
		print "# not listed:", string, $column, $(column + 2)
	found[i]++
}

END {
	for (i = 1; i <= listed; i++)
		if (found[i] != expected[i] && ++stale)
			print "# listed", expected[i], "times, and found", found[i] + 0 ":", strings[i]
	report_check(equal && !unlisted, sprintf("of %d strings %d are equal, %d rejected by both, and %d %s",
		total, equal, rejected, total - equal - rejected - unlisted, "differ as listed"))
	if (listed)
		report_check(!stale, "each of the " listed " listed differences still occurs")
}
