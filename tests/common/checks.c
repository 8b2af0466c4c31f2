// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "checks.h"

/* Prints the line with one write(), as several processes share stdout. */
static __attribute__((format(printf, 2, 0))) void print_prefixed_line(const char *prefix,
								      const char *format,
								      va_list args)
{
	char line[1024];

	vsnprintf(line, sizeof(line), format, args);
	fflush(stdout);
	dprintf(STDOUT_FILENO, "%s%s\n", prefix, line);
}

bool check(bool passed, const char *description, ...)
{
	va_list args;

	va_start(args, description);
	print_prefixed_line(passed ? "ok - " : "not ok - ", description, args);
	va_end(args);
	return passed;
}

bool check_eq(long long expected, long long actual, const char *description, ...)
{
	va_list args;

	va_start(args, description);
	print_prefixed_line(expected == actual ? "ok - " : "not ok - ", description, args);
	va_end(args);
	if (expected != actual)
		diag("expected %lld, got %lld", expected, actual);
	return expected == actual;
}

void diag(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_prefixed_line("# ", format, args);
	va_end(args);
}

void begin_checks(void)
{
	diag("a program begins");
}

int end_checks(void)
{
	diag("a program ends");
	return 0;
}
