/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Tables of command-line options, and their parser. */
#ifndef PMUCAT_CLI_ARGS_OPTION_H
#define PMUCAT_CLI_ARGS_OPTION_H

#include <getopt.h>

#include "cli/cli.h"

#define CLI_MAX_OPTIONS	32

/* Returns 0, or a status that stops the parser. */
typedef int cli_option_fn(const char *value, void *data);

struct cli_option {
	int letter;       /* or 0 */
	const char *name; /* or nullptr */
	bool has_value;
	/* One of these four receives the option. */
	bool *flag;
	const char **string;
	unsigned int *number; /* from 1 to @max */
	cli_option_fn *callback;
	unsigned int max;
	void *data;
};

/* Each takes the letter, the name, and what receives the option. */
#define CLI_OPTION(l, n, ...)	 { .letter = (l), .name = (n), __VA_ARGS__ }
#define CLI_FLAG(l, n, p)	 CLI_OPTION(l, n, .flag = (p))
#define CLI_STRING(l, n, p)	 CLI_OPTION(l, n, .has_value = true, .string = (p))
#define CLI_NUMBER(l, n, p, m)	 CLI_OPTION(l, n, .has_value = true, .number = (p), .max = (m))
#define CLI_CALLBACK(l, n, f, p) CLI_OPTION(l, n, .has_value = true, .callback = (f), .data = (p))
#define CLI_OPTION_LIST(...)	 ((const struct cli_option[]){ __VA_ARGS__, { } })

/* Leaves optind at the first operand. Unless @stops_at_operand, moves all operands to the end. */
int cli_parse_options(const struct cli_option *options, size_t count, int argc, char **argv,
		      bool stops_at_operand);
/* The callback for -x, whose data is a const char **. */
cli_option_fn cli_parse_separator;

#endif
