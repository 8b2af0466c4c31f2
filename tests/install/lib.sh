# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the suites use these variables
# shellcheck source=tests/lib.sh
. tests/lib.sh

export LC_ALL=C
unset MAKEFLAGS MFLAGS MAKELEVEL PMUCAT_PATH PMU_EVENTS PREFIX DESTDIR
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
tables=tests/import/fixtures/linux
tree=$tmp/build

# Another PREFIX changes the programs, and other suites are running those in $BUILD.
copy_build() {
	mkdir -p "$tree/obj"
	cp -a "$BUILD"/obj/{module,tools,settings.h} "$tree/obj"
	find "$tree" -name '*.d' -exec sed -i "s|^[^ ]*/obj/|$tree/obj/|; s| [^ ]*/obj/| $tree/obj/|g" {} +
}

# copy_path DIRECTORY: fills it with a link to each program that PATH finds.
copy_path() {
	local directories

	mkdir -p "$1"
	IFS=: read -ra directories <<<"$PATH"
	find "${directories[@]/%//}" -mindepth 1 -maxdepth 1 -exec ln -s -t "$1" {} + 2>/dev/null
}

make_in_tree() {
	make -s O="$tree" KDIR=/none "$@"
}

list_public_functions() {
	cc -E -P -Imodule/include tools/include/pmucat.h | grep -oE '\bpmucat_\w+\(' | tr -d '(' |
		grep -v '_t$' | sort
}

list_commands() {
	"$BUILD/pmucat" --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }'
}
