/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The destination of one or more reports. A regular file only ever holds complete reports. */
#ifndef PMUCAT_CLI_OUTPUT_FILE_H
#define PMUCAT_CLI_OUTPUT_FILE_H

#include "cli/cli.h"

struct cli_output_file {
	const char *name; /* for messages */
	FILE *stream;     /* receives the next report */

	/* The other members are for a regular file, whose @stream writes to @buffer. */
	char *path; /* with symbolic links resolved; else nullptr */
	char *buffer;
	size_t buffer_size;
	int fd; /* -1 until the first report has replaced the old contents */
};

/* Checks that @path can be written, and does not change it. nullptr means standard error. */
[[nodiscard]] int cli_output_file_open(struct cli_output_file *file, const char *path);
/* Writes out the report in the stream. The first replaces a regular file; later ones append. */
[[nodiscard]] int cli_output_file_commit(struct cli_output_file *file);
[[nodiscard]] int cli_output_file_close(struct cli_output_file *file);

#endif
