# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the scripts that source this file use its variables
# Shared by install and uninstall. The manifest has a "KIND VALUE" line for each thing to undo.
# shellcheck source=scripts/lib.sh
. "${BASH_SOURCE[0]%/*}/../scripts/lib.sh"

: "${DESTDIR=}" "${DATADIR:?run this through make}"
manifest=$DESTDIR$DATADIR/pmucat/installed
cd "$top" || exit
umask 022

# Whether the files go where the host's linker and modprobe look.
is_live_install() {
	[ -z "$DESTDIR" ] && [ -n "$SYSTEM_WIDE" ] && [ "$EUID" = 0 ]
}
