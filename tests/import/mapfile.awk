# SPDX-License-Identifier: GPL-2.0
# Reads Linux's x86 mapfile and then an index, and tries both on every id of six families.
# A Zen gets the table of its generation instead, by the models of Linux 7.2's amd.c.

FILENAME == ARGV[1] && FNR > 1 {
	split($0, column, ",")
	gsub(/\[\[:xdigit:\]\]/, "[0-9A-F]", column[1])
	rows[++nr_rows] = "^" column[1] "(-[0-9A-F])?$"
	directories[nr_rows] = column[3]
}

FILENAME == ARGV[2] && $2 ~ /^[GA]/ && $1 !~ /-(atom|lowpower)$/ {
	sub(/-core$/, "", $1)
	names[++nr_names] = $1
	is_imported[$1]
	$1 = ""
	gsub(/\?/, ".")
	gsub(/\*/, ".*")
	gsub(/ /, "|")
	patterns[nr_names] = "^(" substr($0, 2) ")$"
}

END {
	split("GenuineIntel-6 GenuineIntel-15 AuthenticAMD-21 AuthenticAMD-23 AuthenticAMD-25 " \
	      "AuthenticAMD-26", families, " ")
	for (n = 0; n < 6 * 4096; n++)
		ids[n] = sprintf("%s-%X-%X", families[int(n / 4096) + 1], int(n / 16) % 256, n % 16)
	for (i = nr_rows; i; i--)
		for (n in ids)
			if (ids[n] ~ rows[i])
				expected[n] = directories[i]
	split("23-[125]?.- 23-([3467A].|9[01])- 25-[2-5]?.- 25-[16-9A].- 26-([12467]?.|D[0-7])- " \
	      "26-([589ACE].|D[89A-F])-", zens, " ")
	for (n in ids) {
		if (expected[n] !~ /^amdzen/)
			continue
		expected[n] = ""
		for (i in zens)
			if (ids[n] ~ "^AuthenticAMD-" zens[i] && ("amdzen" i) in is_imported)
				expected[n] = "amdzen" i
	}
	for (i = 1; i <= nr_names; i++)
		for (n in ids)
			if (ids[n] ~ patterns[i])
				actual[n] = actual[n] names[i]
	for (n in ids) {
		if (expected[n] != actual[n] && !mismatches++)
			print ids[n], "should be", expected[n], "and is", actual[n]
		matched += expected[n] != ""
	}
	print matched, "match,", mismatches + 0, "differ"
}
