/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Tables: aligned on a terminal, one paragraph per row on a narrow one, else tab-separated. */
#ifndef PMUCAT_CLI_UTIL_TABLE_H
#define PMUCAT_CLI_UTIL_TABLE_H

#include "cli/cli.h"

struct cli_column {
	const char *title;
	bool wraps; /* valid only for the last column */
	bool is_right_aligned;
	bool is_bold;
};

struct cli_table *cli_table_new(const struct cli_column *columns, size_t column_count);
/* @cells holds one printable string for each column. */
void cli_table_add_row_array(struct cli_table *table, const char *const *cells);
#define cli_table_add_row(table, ...) \
	cli_table_add_row_array(table, (const char *[]){ __VA_ARGS__ })
/* Prints and frees @table. */
void cli_table_finish(struct cli_table *table);

/* A libsmartcols table and column in the style of the command, for layouts such as trees. */
struct libscols_table *cli_create_scols_table(FILE *stream);
struct libscols_column *cli_add_scols_column(struct libscols_table *table, const char *title,
					     int flags);

#endif
