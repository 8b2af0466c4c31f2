/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Splits a stream into lines that end in LF, CRLF or CR. */
#ifndef PMUCAT_CLI_PERF_STAT_INPUT_H
#define PMUCAT_CLI_PERF_STAT_INPUT_H

#include "cli/util/format.h"

struct cli_input {
	FILE *file;
	char *buffer;
	size_t capacity;
	char *next; /* the first unconsumed byte */
	char *end;
	bool has_carriage_return;
	bool is_at_end;

	/* The current line, which ends in a NUL and is valid until the next one. */
	char *line;
	size_t length;
	size_t line_number;
	bool lacks_newline;
};

/* Returns 1 for a line, 0 at the end of the file, or a negative errno. */
[[nodiscard]] int cli_read_line(struct cli_input *input, struct pmucat_error *error);
__printf(3, 4) int cli_set_error(struct pmucat_error *error, int code, const char *format, ...);

#endif
