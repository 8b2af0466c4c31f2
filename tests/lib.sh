# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Checks for test suites, in POSIX sh. Guests have this file as /lib/tests.sh.
# Each check prints one "ok" or "not ok" line and returns 0, so that the suite continues.

# diag TEXT...: print each TEXT as diagnostic lines.
diag() {
	printf '%s\n' "$@" | sed 's/^/# /'
}

# pass DESCRIPTION
pass() {
	printf 'ok - %s\n' "$1"
}

# fail DESCRIPTION [DETAIL...]
fail() {
	printf 'not ok - %s\n' "$1"
	shift
	[ $# -eq 0 ] || diag "$@"
}

# expect_status DESCRIPTION STATUS COMMAND...: COMMAND, run in a subshell, exits with STATUS.
# Stores its stdout and stderr in $output.
expect_status() {
	output=$(shift 2 && "$@" 2>&1) && _status=0 || _status=$?
	if [ "$_status" -eq "$2" ]; then
		pass "$1"
	else
		fail "$1" "expected status $2, got $_status from: $(shift 2 && echo "$*")" "$output"
	fi
}

# check DESCRIPTION COMMAND...: COMMAND succeeds. Sets $output too.
check() {
	_description=$1
	shift
	expect_status "$_description" 0 "$@"
}

# expect_eq DESCRIPTION EXPECTED ACTUAL
expect_eq() {
	if [ "$2" = "$3" ]; then
		pass "$1"
	else
		fail "$1" "expected: $2" "got:      $3"
	fi
}

_has_match() {
	grep -Eq -e "$1" <<-EOF
		$2
	EOF
}

# expect_match DESCRIPTION REGEX TEXT: a line of TEXT matches the extended regular expression.
expect_match() {
	if _has_match "$2" "$3"; then
		pass "$1"
	else
		fail "$1" "expected a match for: $2" "got: $3"
	fi
}

# expect_no_match DESCRIPTION REGEX TEXT: no line does. A malformed REGEX fails.
expect_no_match() {
	_has_match "$2" "$3" && _status=0 || _status=$?
	if [ "$_status" -eq 1 ]; then
		pass "$1"
	else
		fail "$1" "expected no match for: $2" "got: $3"
	fi
}

# The last command of a suite. It keeps the status of the one before it.
end_suite() {
	_status=$?
	diag "the suite ends"
	return $_status
}
