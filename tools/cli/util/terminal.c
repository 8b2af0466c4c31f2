// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/util/terminal.h"

#define LABEL_WIDTH	13

bool cli_is_terminal(FILE *stream)
{
	return isatty(fileno(stream));
}

bool cli_is_color_enabled(FILE *stream)
{
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return !(no_color && *no_color) && !(terminal && !strcmp(terminal, "dumb")) &&
	       cli_is_terminal(stream);
}

size_t cli_get_terminal_width(FILE *stream)
{
	struct winsize size;

	if (!cli_is_terminal(stream))
		return INT32_MAX;
	return !ioctl(fileno(stream), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : 80;
}

size_t cli_find_line_break(const char *text, size_t width)
{
	const char *space;

	if (strnlen(text, width + 1) <= width)
		return strlen(text);
	space = memrchr(text, ' ', width + 1);
	return space && space > text ? (size_t)(space - text) : strcspn(text + 1, " ") + 1;
}

void cli_print_wrapped(FILE *stream, const char *text, size_t indent)
{
	size_t width = MAX(cli_get_terminal_width(stream), indent + 1) - indent;

	for (;;) {
		size_t length = cli_find_line_break(text, width);

		fprintf(stream, "%.*s\n", (int)length, text);
		text += length + strspn(text + length, " ");
		if (!*text)
			return;
		fprintf(stream, "%*s", (int)indent, "");
	}
}

void cli_print_wrapped_and_free(FILE *stream, char *text, size_t indent)
{
	pmucat_sanitize(text);
	cli_print_wrapped(stream, text, indent);
	free(text);
}

void cli_print_labeled_text(FILE *stream, const char *label, char *text)
{
	[[CLI_AUTO_FREE]] char *copy = cli_strdup(label);

	pmucat_sanitize(copy);
	fprintf(stream, "%s%s%s: ", CLI_STYLE(stream, "1"), copy, CLI_STYLE(stream, "0"));
	cli_print_wrapped_and_free(stream, text, strlen(copy) + strlen(": "));
}

void cli_print_field_and_free(const char *label, char *text)
{
	printf("%s%-*s%s", CLI_STYLE(stdout, "1"), LABEL_WIDTH, label, CLI_STYLE(stdout, "0"));
	cli_print_wrapped_and_free(stdout, text, LABEL_WIDTH);
}
