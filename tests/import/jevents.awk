# SPDX-License-Identifier: GPL-2.0
# Reads import-dump's output and then jevents.py's. Prints "CATALOG EVENT JEVENTS PMUCAT" for each
# core event whose terms differ, with "-" for none, and a last line with the counts.
# With "-v uncore=1" it does the same for uncore events, where one name may be of several PMUs.

function normalize_hex(value) {
	if (value !~ /^0[xX]/)
		return sprintf("%x", value)
	value = tolower(substr(value, 3))
	sub(/^0+/, "", value)
	return value == "" ? "0" : value
}

# In order, without the period, and without the terms that are zero.
function normalize_terms(terms,    count, list, pair, i, j, swap, result) {
	count = split(terms, list, ",")
	for (i = 2; i <= count; i++)
		for (j = i; j > 1 && list[j] < list[j - 1]; j--) {
			swap = list[j]; list[j] = list[j - 1]; list[j - 1] = swap
		}
	for (i = 1; i <= count; i++) {
		split(list[i], pair, "=")
		if (pair[1] != "period" && normalize_hex(pair[2]) != "0")
			result = result (result == "" ? "" : ",") pair[1] "=0x" normalize_hex(pair[2])
	}
	return result == "" ? "event=0" : result
}

# The catalog of a table such as pmu_events__arm_cortex_a53_default_core.
function get_core_catalog(table) {
	sub(/\[\]$/, "", table)
	if (table ~ /__(n13|test_soc_cpu|common)_/ || table !~ /_(default_core|cpum_cf|cpu_core|cpu_atom|cpu_lowpower)$/)
		return ""
	sub(/_(default_core|cpum_cf)$/, "", table)
	# jevents.py does not know cpu_lowpower, and takes it for an uncore PMU.
	sub(/(_uncore)?_cpu_/, "_", table)
	while (!(table in catalogs))
		if (!sub(/^[^_]*_/, "", table))
			return "missing"
	return catalogs[table]
}

# The catalog of a table such as pmu_events__hisilicon_hip08_hisi_sccl_ddrc.
function get_uncore_catalog(table,    prefix) {
	if (table ~ /__(n13|test_soc_(cpu|sys)|common)_/ ||
	    table ~ /_(default_core|cpum_cf|cpu_core|cpu_atom|cpu_lowpower)\[\]$/)
		return ""
	for (prefix in owners)
		if (index(table, "_" prefix "_"))
			return owners[prefix]
	return "missing"
}

FILENAME == ARGV[1] {
	split($0, column, "\t")
	if (column[1] == "catalog") {
		catalog = table = column[2]
		gsub(/-/, "_", table)
		catalogs[table] = catalog
	} else if (uncore && column[1] == "uncore") {
		sub(/_(core|soc)$/, "", table)
		owners[table] = catalog
		imported[catalog " " tolower(column[2]) " " normalize_terms(column[4])] = column[4]
	} else if (!uncore && column[1] == "event" && column[2] !~ /^OFFCORE_RESPONSE_[01]$/) {
		imported[catalog " " tolower(column[2])] = column[9]
		configs[catalog " " tolower(column[2])] = column[4]
	}
	next
}

# The strings come first, each after a line with its offset. One may be the end of another.
function get_string(offset,    start) {
	for (start = offset; !(start in strings); start--)
		;
	return substr(strings[start], offset - start + 1)
}

start != "" { strings[start] = substr($0, 2); start = "" }
/^\/\* offset=[0-9]+ \*\/$/ { start = substr($2, length("offset=") + 1) }

FNR == 1 || /^};/ { catalog = "" }
/^static const struct compact_pmu_event pmu_events__/ { catalog = uncore ? get_uncore_catalog($5) : get_core_catalog($5) }

catalog != "" && /^\t?{ [0-9]+ },/ {
	# Linux 6.12 repeats the string in a comment.
	split(sub(/^[^*]*\* /, "") ? $0 : get_string($2 + 0), column, /\\000/)
	key = catalog " " column[1]
	expected = normalize_terms(column[4])
	if (uncore)
		key = key " " expected
	actual = uncore ? (key in imported ? expected : "-") : key in imported ? normalize_terms(expected ~ /^config=/ ? "config=" configs[key] : imported[key]) : "-"
	if (actual != expected)
		print key, expected, actual
	seen[key]
	compared++
	equal += actual == expected
}

END {
	for (key in imported)
		if (!(key in seen))
			print key, "-", normalize_terms(imported[key])
	print "compared", compared, "events;", equal, "are equal"
}
