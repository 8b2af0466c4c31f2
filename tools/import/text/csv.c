// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses mapfiles and Intel's TSV files with libcsv. Each row is one line. */
#include <csv.h>

#include "import/text/file.h"

#define MAX_LINES	(2 * PMUCAT_MAX_EVENTS)

static void add_cell(void *text, size_t length, void *context)
{
	struct import_csv_row *row = context;
	u32 column = row->next_column++;
	const char *cell = "";

	if (length && column < IMPORT_MAX_COLUMNS)
		cell = import_sanitize_text(row->file->import, text, length, PMUCAT_MAX_TEXT);
	if (*cell)
		row->cells[column] = cell;
	if (*cell || (length && column >= IMPORT_MAX_COLUMNS))
		row->nr_cells = column + 1;
}

static int split_cells(struct csv_parser *parser, struct import_csv_row *row, size_t length)
{
	for (int i = 0; i < IMPORT_MAX_COLUMNS; i++)
		row->cells[i] = "";
	csv_set_blk_size(parser, length + 1);
	if (csv_parse(parser, row->position, length, add_cell, nullptr, row) != length ||
	    csv_fini(parser, add_cell, nullptr, row))
		return import_row_fail(row, "%s", csv_strerror(csv_error(parser)));
	row->is_comment = *row->cells[0] == '#';
	if (row->nr_cells > IMPORT_MAX_COLUMNS)
		return import_row_fail(row, "the row exceeds the limit of %u columns",
				       IMPORT_MAX_COLUMNS);
	return 0;
}

int import_csv_parse(struct import_file *file, char delimiter,
		     void (*callback)(const struct import_csv_row *row, void *context),
		     void *context)
{
	const char *line = file->text;
	struct csv_parser parser;
	u32 nr_lines = 0;

	csv_init(&parser, 0);
	csv_set_delim(&parser, delimiter);
	while (*(line += strspn(line, "\r\n")) && !file->import->err) {
		struct import_csv_row row = { .file = file, .position = line };
		size_t length = strcspn(line, "\r\n");

		if (++nr_lines > MAX_LINES)
			import_row_fail(&row, "the file exceeds the limit of %u rows", MAX_LINES);
		else if (!split_cells(&parser, &row, length) && row.nr_cells)
			callback(&row, context);
		line += length;
	}
	csv_free(&parser);
	return file->import->err;
}
