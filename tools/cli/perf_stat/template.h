/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The fast path. Each interval repeats the lines of the previous one with other numbers, so a
 * parsed line becomes a template: the literal text between its numbers.
 */
#ifndef PMUCAT_CLI_PERF_STAT_TEMPLATE_H
#define PMUCAT_CLI_PERF_STAT_TEMPLATE_H

#include "cli/perf_stat/line.h"

struct cli_line_template {
	enum cli_count_format format;
	char decimal_mark;
	char terminator; /* follows the percentage */
	unsigned short before_value;
	unsigned short after_value;
	unsigned short before_percent;
	char literals[]; /* those three, of those lengths */
};

/* Returns a template for free(), or nullptr if it would not read @text as the parser did. */
struct cli_line_template *cli_create_line_template(const char *text, size_t length,
						   const struct cli_count_line *line);
/* @text is what follows a line's timestamp. Returns false if only a parser can read it. */
bool cli_match_line_template(const struct cli_line_template *template, const char *text,
			     size_t length, struct cli_count_values *values);

#endif
