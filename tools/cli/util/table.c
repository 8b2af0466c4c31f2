// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <libsmartcols/libsmartcols.h>
#include <locale.h>

#include "cli/util/table.h"
#include "cli/util/terminal.h"

#define INDENT		4
#define MIN_TEXT_WIDTH	36	/* a narrower column of prose is hard to read */
#define GAP		"  "

struct cli_table {
	struct libscols_table *aligned; /* nullptr unless stdout is a terminal */
	const struct cli_column *columns;
	size_t column_count;
};

struct libscols_table *cli_create_scols_table(FILE *stream)
{
	struct libscols_table *table;

	setlocale(LC_CTYPE, "");
	table = cli_check_alloc(scols_new_table());
	scols_table_set_stream(table, stream);
	scols_table_enable_colors(table, cli_is_color_enabled(stream));
	scols_table_set_column_separator(table, GAP);
	/* The caller handles the terminal's width; libsmartcols would truncate cells. */
	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	scols_table_enable_noencoding(table, true);
	return table;
}

struct libscols_column *cli_add_scols_column(struct libscols_table *table, const char *title,
					     int flags)
{
	struct libscols_column *column =
		cli_check_alloc(scols_table_new_column(table, title, 0, flags));

	scols_cell_set_color(scols_column_get_header(column), "\033[4m");
	return column;
}

struct cli_table *cli_table_new(const struct cli_column *columns, size_t column_count)
{
	struct cli_table *table = cli_check_alloc(calloc(1, sizeof(*table)));

	table->columns = columns;
	table->column_count = column_count;
	if (!cli_is_terminal(stdout))
		return table;

	table->aligned = cli_create_scols_table(stdout);
	for (size_t i = 0; i < column_count; i++) {
		int flags = columns[i].is_right_aligned ? SCOLS_FL_RIGHT : 0;
		struct libscols_column *column;

		column = cli_add_scols_column(table->aligned, columns[i].title, flags);
		if (columns[i].is_bold)
			scols_column_set_color(column, "\033[1m");
	}
	return table;
}

void cli_table_add_row_array(struct cli_table *table, const char *const *cells)
{
	struct libscols_line *line = nullptr;

	if (table->aligned)
		line = cli_check_alloc(scols_table_new_line(table->aligned, nullptr));
	for (size_t i = 0; i < table->column_count; i++) {
		if (line) {
			cli_check_alloc(scols_line_set_data(line, i, cells[i]) ? nullptr : line);
		} else {
			fputs_unlocked(cells[i], stdout);
			putchar_unlocked(i + 1 < table->column_count ? '\t' : '\n');
		}
	}
}

static const char *get_cell_text(struct libscols_line *line, size_t column)
{
	return scols_cell_get_data(scols_line_get_cell(line, column));
}

static size_t get_longest_word_length(const char *text)
{
	size_t longest = 0, length;

	for (; *text; text += length + !!text[length]) {
		length = strcspn(text, " ");
		longest = MAX(longest, length);
	}
	return longest;
}

static size_t get_min_column_width(const struct cli_table *table, struct libscols_iter *lines,
				   size_t i)
{
	size_t column_width = strlen(table->columns[i].title);
	struct libscols_line *line;

	scols_reset_iter(lines, SCOLS_ITER_FORWARD);
	while (!scols_table_next_line(table->aligned, lines, &line)) {
		const char *text = get_cell_text(line, i);
		size_t width = strlen(text);

		if (table->columns[i].wraps && width > MIN_TEXT_WIDTH)
			width = MAX(get_longest_word_length(text), MIN_TEXT_WIDTH);
		column_width = MAX(column_width, width);
	}
	return column_width;
}

/* Inserts newlines at spaces, because libsmartcols would wrap in the middle of a word. */
static void wrap_last_column(const struct cli_table *table, struct libscols_iter *lines,
			     size_t width)
{
	size_t last = table->column_count - 1;
	struct libscols_column *column = scols_table_get_column(table->aligned, last);
	struct libscols_line *line;

	while (!scols_table_next_line(table->aligned, lines, &line)) {
		char *text = cli_strdup(get_cell_text(line, last)), *end;

		for (end = text + cli_find_line_break(text, width); *end;
		     end += cli_find_line_break(end, width))
			*end++ = '\n';
		scols_line_refer_data(line, last, text);
	}
	scols_column_set_flags(column, SCOLS_FL_WRAP);
	scols_column_set_wrapfunc(column, scols_wrapnl_chunksize, scols_wrapnl_nextchunk, nullptr);
	scols_column_set_safechars(column, "\n");
}

static size_t get_titled_cell_length(const struct cli_table *table, struct libscols_line *line,
				     size_t i)
{
	return strlen(table->columns[i].title) + strlen(": ") + strlen(get_cell_text(line, i));
}

/* Prints the first cell, then the short cells with their titles, and the wrapping cell below. */
static void print_row_as_paragraph(const struct cli_table *table, struct libscols_line *line,
				   size_t width)
{
	size_t end = table->column_count - table->columns[table->column_count - 1].wraps;
	size_t used_width = strlen(get_cell_text(line, 0)), total_width = used_width;

	printf("%s%s%s", CLI_STYLE(stdout, "1"), get_cell_text(line, 0), CLI_STYLE(stdout, "0"));
	for (size_t i = 1; i < end; i++)
		total_width += strlen(GAP) + get_titled_cell_length(table, line, i);
	/* If the short cells do not all fit on the first line, they all start on the next. */
	used_width = total_width > width ? width : used_width;
	for (size_t i = 1; i < end; i++) {
		size_t length = get_titled_cell_length(table, line, i);
		bool fits = used_width + strlen(GAP) + length <= width;
		const char *title = table->columns[i].title;

		if (!*get_cell_text(line, i))
			continue;
		printf("%s%*s%s", fits ? GAP : "\n", fits ? 0 : INDENT, "", CLI_STYLE(stdout, "2"));
		while (*title)
			putchar(tolower(*title++));
		printf(":%s %s", CLI_STYLE(stdout, "0"), get_cell_text(line, i));
		used_width = (fits ? used_width + strlen(GAP) : INDENT) + length;
	}
	putchar('\n');
	if (end < table->column_count && *get_cell_text(line, end)) {
		printf("%*s", INDENT, "");
		cli_print_wrapped(stdout, get_cell_text(line, end), INDENT);
	}
}

static void print_for_terminal(const struct cli_table *table)
{
	struct libscols_iter *lines = cli_check_alloc(scols_new_iter(SCOLS_ITER_FORWARD));
	size_t width = cli_get_terminal_width(stdout), last = table->column_count - 1,
	       used_width = 0, min_width;
	struct libscols_line *line;

	for (size_t i = 0; i < last; i++)
		used_width += get_min_column_width(table, lines, i) + strlen(GAP);
	min_width = used_width + get_min_column_width(table, lines, last);

	scols_reset_iter(lines, SCOLS_ITER_FORWARD);
	if (min_width > width) {
		while (!scols_table_next_line(table->aligned, lines, &line))
			print_row_as_paragraph(table, line, width);
	} else {
		if (table->columns[last].wraps)
			wrap_last_column(table, lines, width - used_width);
		scols_print_table(table->aligned);
	}
	scols_free_iter(lines);
}

void cli_table_finish(struct cli_table *table)
{
	if (table->aligned && scols_table_get_nlines(table->aligned))
		print_for_terminal(table);
	scols_unref_table(table->aligned);
	free(table);
}
