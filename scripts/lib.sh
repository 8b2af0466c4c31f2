# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the scripts that source this file use its variables
# Shared by scripts/ and tests/vm/: errors, the cache and the names of an architecture.

set -euo pipefail
shopt -s inherit_errexit nullglob
export LC_ALL=C
# Under scripts/with-packages, PATH has all the declared programs and must get no others.
[ -n "${PMUCAT_PACKAGES-}" ] || PATH+=:/usr/sbin:/sbin
# The options and variables of a calling make must not reach the builds that these scripts start.
unset MAKEFLAGS MFLAGS MAKELEVEL

top=$(realpath "${BASH_SOURCE[0]%/*}/..")
cache=${PMUCAT_CACHE:-$HOME/.cache/pmucat}
build=$(realpath -m "${BUILD:-$top/build}")

die() {
	echo "${0##*/}: $*" >&2
	exit 2
}

# print_digest: print a short hash of standard input.
print_digest() {
	md5sum | cut -c1-12
}

# acquire_lock FILE: wait for FILE's lock, and hold it until this shell or subshell exits.
acquire_lock() {
	local fd

	mkdir -p "${1%/*}"
	exec {fd}>>"$1"
	flock "$fd"
}

# logged LOG COMMAND...: run COMMAND, and show its output only if it fails.
logged() {
	"${@:2}" >"$1" 2>&1 && return
	tail -n 40 "$1" >&2
	die "$2 failed; the output is in $1"
}

# get_cached NAME RECIPE [ARG...]: print a cache directory, after running "RECIPE ARG..." in it if
# that has never succeeded. The directory's name is a hash of the recipe's text and arguments, so
# any edit of a recipe, such as renaming a function that it calls, causes a download or a build.
get_cached() (
	dir=$cache/$1-$({ declare -f "$2" && echo "${@:3}"; } | print_digest)

	[ -e "$dir.done" ] || acquire_lock "$dir.lock"
	if [ ! -e "$dir.done" ]; then
		echo "# preparing $dir" >&2
		rm -rf "$dir"
		mkdir "$dir"
		cd "$dir"
		"${@:2}" >&2
		touch "$dir.done"
	fi
	echo "$dir"
)

# set_arch ARCH: set the names of ARCH in the VM harness, Debian, Linux and the compiler.
set_arch() {
	case $1 in
	arm64) arch=arm64 deb_arch=arm64 linux_arch=arm64 triple=aarch64-linux-gnu ;;
	x86_64 | amd64) arch=x86_64 deb_arch=amd64 linux_arch=x86 triple=x86_64-linux-gnu ;;
	ppc64le | ppc64el)
		arch=ppc64le deb_arch=ppc64el linux_arch=powerpc triple=powerpc64le-linux-gnu
		;;
	# The rest have no guest: code is only built for them, or run under qemu-user.
	i386) arch=i386 deb_arch=i386 linux_arch=x86 triple=i686-linux-gnu ;;
	ppc64) arch=ppc64 deb_arch=ppc64 linux_arch=powerpc triple=powerpc64-linux-gnu ;;
	armhf) arch=armhf deb_arch=armhf linux_arch=arm triple=arm-linux-gnueabihf ;;
	riscv64) arch=riscv64 deb_arch=riscv64 linux_arch=riscv triple=riscv64-linux-gnu ;;
	s390x) arch=s390x deb_arch=s390x linux_arch=s390 triple=s390x-linux-gnu ;;
	*) die "unknown architecture '$1': choose arm64, x86_64 or ppc64le" ;;
	esac
}

# Prints the make variables that choose a C23 compiler for the architecture of set_arch.
# Debian 12's cross compilers are GCC 12, so Clang compiles, and uses their linker and libgcc.
print_compiler_variables() {
	[ "$deb_arch" != "$(dpkg --print-architecture)" ] || return 0
	echo "CC=clang-22 --target=$triple"
	echo "AR=$triple-ar"
}

is_kernel_code() {
	case $1 in
	module/* | tests/kmod/* | tests/kunit/* | examples/module/*) true ;;
	*) false ;;
	esac
}

# archive DIR: print DIR as an initramfs that root owns.
archive() {
	(cd "$1" && find . | cpio --quiet -o -H newc -R 0:0)
}
