/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Color and line wrapping. Lines break only at spaces, so an event string can be copied whole. */
#ifndef PMUCAT_CLI_UTIL_TERMINAL_H
#define PMUCAT_CLI_UTIL_TERMINAL_H

#include "cli/util/format.h"

/* The escape sequence for an SGR @code such as "1", or "" if color is disabled. */
#define CLI_STYLE(stream, code)	(cli_is_color_enabled(stream) ? "\033[" code "m" : "")

bool cli_is_terminal(FILE *stream);
bool cli_is_color_enabled(FILE *stream);
/* Returns INT32_MAX if @stream is not a terminal. */
size_t cli_get_terminal_width(FILE *stream);
size_t cli_find_line_break(const char *text, size_t width);
/* Prints @text from the cursor, which is at column @indent, with a hanging indent. */
void cli_print_wrapped(FILE *stream, const char *text, size_t indent);
/* These three replace control characters in @text with '?', print it wrapped, and free it. */
void cli_print_wrapped_and_free(FILE *stream, char *text, size_t indent);
void cli_print_labeled_text(FILE *stream, const char *label, char *text);
void cli_print_field_and_free(const char *label, char *text);
/* Prints "label: text". */
#define cli_print_paragraph(stream, label, ...) \
	cli_print_labeled_text(stream, label, cli_asprintf(__VA_ARGS__))
/* Prints @label in a fixed-width column and then the text, on standard output. */
#define cli_print_field(label, ...)	cli_print_field_and_free(label, cli_asprintf(__VA_ARGS__))

#endif
