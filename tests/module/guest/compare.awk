# SPDX-License-Identifier: GPL-2.0
# Usage: awk -v topic=TOPIC -v what=WHAT -f compare.awk DIFFERENCES FIRST SECOND
# One check: the tables FIRST and SECOND, of lines "NAME VALUE...", are equal but for the lines
# of DIFFERENCES that begin with TOPIC. Those go on with the exact number of names that they
# cover, and regular expressions for the name and for its values in each table. The values are
# joined by commas, and are "-" where the table lacks the name.

function match_difference(name, first, second,    i) {
	for (i = 1; i <= rules; i++)
		if ((name " " first " " second) ~ pattern[i])
			return ++used[i]
	if (++errors <= 20)
		notes = notes "# " name " " first " " second "\n"
}

FILENAME == ARGV[1] {
	if ($1 == topic) {
		expected[++rules] = $2
		pattern[rules] = "^(" $3 ") (" $4 ") (" $5 ")$"
	}
	next
}

{
	value = $2
	for (i = 3; i <= NF; i++)
		value = value "," $i
	side = FILENAME == ARGV[2] ? 1 : 2
	# A repeated name keeps both values, and so differs.
	if ((side, $1) in values)
		value = values[side, $1] "+" value
	values[side, $1] = value
	names[$1]
}

END {
	for (name in names) {
		first = (1, name) in values ? values[1, name] : "-"
		second = (2, name) in values ? values[2, name] : "-"
		if (first "" == second "")
			equal++
		else if (match_difference(name, first, second))
			listed++
	}
	for (i = 1; i <= rules; i++)
		if (used[i] + 0 != expected[i]) {
			notes = notes "# " used[i] + 0 ", not " expected[i] ", match " pattern[i] "\n"
			errors++
		}
	result = errors || !equal ? "not ok" : "ok"
	printf "%s - %s: %d equal, %d listed as different\n%s", result, what, equal, listed, notes
}
