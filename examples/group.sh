#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Queries the module, through configfs, for the encodings and the counter assignment of a group.
# As root: group.sh power6::PM_CYC power6::PM_LD_MISS_L1
# Exit status: 0 if the group can be scheduled, 1 if it cannot or that is unknown, 2 for an error.

if [ $# = 0 ]; then
	echo "usage: group.sh EVENT..." >&2
	exit 2
fi

group=/sys/kernel/config/pmucat/groups/example-$$
mkdir "$group" || exit 2
# A group keeps the module loaded, so it must not outlive this script.
trap 'rmdir "$group"' EXIT
trap 'exit 2' HUP INT PIPE TERM

for event; do
	if ! printf '%s\n' "$event" >"$group/events" 2>/dev/null; then
		cat "$group/error" >&2
		exit 2
	fi
done

cat "$group/encoding" "$group/assignment"
grep -qE '^fits(:|$)' "$group/assignment"
