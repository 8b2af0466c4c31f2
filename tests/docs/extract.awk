# SPDX-License-Identifier: GPL-2.0
# Usage: awk -v directory=DIRECTORY -f extract.awk PAGE...
# Writes each fenced block to DIRECTORY/PAGE/LINE.LANGUAGE.ARGUMENT, from its "```LANGUAGE ARGUMENT".

/^```/ && file {
	close(file)
	file = ""
	next
}

/^```/ {
	page = FILENAME
	sub(/.*\//, "", page)
	system("mkdir -p '" directory "/" page "'")
	file = sprintf("%s/%s/%04d.%s.%s", directory, page, FNR, substr($1, 4), $2 ? $2 : "skylake")
	next
}

file { print >file }
