/* SPDX-License-Identifier: GPL-2.0 */
/* The result lines of every C test, in the form that tests/run counts. Needs only the C library. */
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

/* checkpatch: MACRO_ARG_REUSE: the argument is a constant. */
#define PRINTF(index)	__attribute__((format(printf, (index), (index) + 1)))

/* A suite fails if a program begins its checks and does not end them. end_checks() returns 0. */
void begin_checks(void);
int end_checks(void);

/* These return whether the check passed. */
PRINTF(2) bool check(bool passed, const char *description, ...);
PRINTF(3) bool check_eq(long long expected, long long actual, const char *description, ...);
PRINTF(1) void diag(const char *format, ...);

#endif
