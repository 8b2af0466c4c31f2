# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Runs the manual's blocks in a guest. examples.test appends a call of one of the test functions.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
# shellcheck source=tests/module/guest/hosts.sh
. /host/guest/hosts.sh
export HOME=/tmp/home NO_COLOR=1 PATH="$PATH:/host/clients/bin" LD_LIBRARY_PATH=/host/clients/lib
printf '#!/bin/sh\nexec "$@"\n' >/bin/sudo
chmod +x /bin/sudo

# Each page starts on a new installation, with the files that the examples name.
reset_system() {
	cd / || exit
	[ ! -e /dev/pmucat ] || { pmucat unload --all >/dev/null && unload_module; }
	rm -rf "$HOME" /lib/firmware/pmucat
	mkdir -p /lib/firmware/pmucat
	tar -xf /host/images.tar -C /lib/firmware/pmucat
	cp -r /host/home "$HOME"
	cd "$HOME" || exit
	load_module
}

# Measured values differ between runs, and the column widths with them.
normalize_output() {
	tr -d '\r' | sed -E '/^$/d; s/[0-9]+[,.][0-9][0-9,.]*/N/g; s/([^ ]) +/\1 /g; s/ $//'
}

# print_transcript FILE: each command of a console block, followed by its output.
print_transcript() {
	grep '^[$#] ' "$1" | while read -r prompt command; do
		echo "$prompt $command"
		# The README shows the table that stat prints on a terminal.
		[ "${command#pmucat stat}" = "$command" ] || command="on-terminal $command"
		eval "$command" </dev/null 2>&1
	done
}

# run_block FILE MACHINE
run_block() {
	name=$(echo "${1#/host/blocks/}" | sed -E 's|/0*([0-9]+).*|:\1|')
	case $1 in
	*.sh."$2")
		# The command after "||" reports an error, so reaching it fails the block.
		check "$name runs: $(head -n 1 "$1")" sh -ec "$(sed 's/ || \(.*\)/ || { \1; false; }/' "$1")" ;;
	*.console."$2")
		expect_eq "$name prints the documented output" "$(normalize_output <"$1")" \
			"$(print_transcript "$1" | normalize_output)" ;;
	*.c.*) check "$name runs" doc-examples "${1##*.}" ;;
	*.json.*) cp "$1" "${1#*.json.}" ;;
	esac
}

# run_pages MACHINE
run_pages() {
	for page in /host/blocks/*; do
		find "$page" -name "*.$1" -o -name '*.c.*' | grep -q . || continue
		reset_system
		for block in "$page"/*; do
			run_block "$block" "$1"
		done
	done
}

test_skylake() {
	add_skylake_pmus count=hashed
	run_pages skylake
}

test_kunpeng920() {
	run_pages kunpeng920
}
