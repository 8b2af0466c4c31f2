# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# shellcheck source=tests/lib.sh
. tests/lib.sh

# build_module ARCH KERNEL ELF_HEADER
build_module() {
	local link_tree

	link_tree=$(tests/vm/module "$1" "$2" print | sed -n 's/^M=//p')
	[ -n "$link_tree" ] || exit
	# Force modpost, which finds unresolved symbols, to run every time.
	rm -f "$link_tree"/{Module.symvers,pmucat.ko}
	check "$1: the module builds, with every symbol resolved" tests/vm/module "$1" "$2" make -s \
		PMUCAT_TESTS=0 KCFLAGS='-Werror -g0' modules
	expect_no_match "$1: and without a warning" "[Ww]arning: [^t]|WARNING" "$output"
	expect_match "$1: the module has the ELF header of that architecture" "$3" "$(readelf -h "$link_tree/pmucat.ko" | paste -s)"
}
