// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <search.h>

#include "cli/util/log.h"
#include "cli/util/terminal.h"

#define MIN_LINE_WIDTH	20
#define MAX_LINE_WIDTH	200

const char *cli_command_name = "";

void cli_print_warning(char *message)
{
	/* Keeps the order of the lines if stdout and stderr are the same file. */
	fflush(stdout);
	fprintf(stderr, "%spmucat:%s ", CLI_STYLE(stderr, "1;31"), CLI_STYLE(stderr, "0"));
	cli_print_wrapped_and_free(stderr, message, strlen("pmucat: "));
}

int cli_print_usage_hint(void)
{
	fprintf(stderr, "Try 'pmucat %s%s--help'.\n", cli_command_name,
		*cli_command_name ? " " : "");
	return CLI_ERROR;
}

int cli_report_exec_error(const char *program, int err)
{
	cli_warn("cannot run %s: %s", program, strerror(err));
	return err == ENOENT ? 127 : 126;
}

void cli_warn_if_event_hidden(struct cli *cli, const char *event)
{
	const struct pmucat_event *hidden = pmucat_hidden_event(cli->cat, event);

	if (hidden)
		cli_warn("note: %s is %s", pmucat_event_name(hidden),
			 pmucat_skip_reason(PMUCAT_SKIP_DRIVER_HIDES));
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(a, b);
}

void cli_report_bad_image(const char *message, void *context)
{
	static void *reported;

	if (tfind(message, &reported, compare_strings))
		return;
	cli_check_alloc(tsearch(cli_strdup(message), &reported, compare_strings));
	cli_warn("skipping %s", message);
}

/* Truncates @input to one line around @offset, because a caret cannot mark a wrapped line. */
static void print_input_with_caret(const char *input, size_t offset, size_t length)
{
	size_t max_width =
		MIN(MAX(cli_get_terminal_width(stderr), MIN_LINE_WIDTH), MAX_LINE_WIDTH) - 3;
	size_t input_length = strlen(input), start = 0;
	char *window;

	offset = MIN(offset, input_length);
	if (input_length > max_width && offset > max_width / 2)
		start = MIN(offset - max_width / 2, input_length - max_width);
	window = cli_check_alloc(strndup(input + start, max_width));
	if (start)
		memset(window, '.', 3);
	if (input_length - start > max_width)
		memset(window + max_width - 3, '.', 3);
	length = MIN(length, start + max_width - offset);
	pmucat_sanitize(window);

	/* The text before an error is ASCII, so the byte offset is the column. */
	fprintf(stderr, "  %s\n  %*s%s^", window, (int)(offset - start), "",
		CLI_STYLE(stderr, "1;32"));
	while (length-- > 1)
		fputc('~', stderr);
	fprintf(stderr, "%s\n", CLI_STYLE(stderr, "0"));
	free(window);
}

int cli_report_library_error(const struct pmucat_error *error, const char *input)
{
	cli_warn("%s", error->message);
	switch (error->code) {
	case -ENODEV:
	case -ENOENT:
	case -ENOTUNIQ:
	case -ERANGE:
	case -E2BIG:
	case -EOPNOTSUPP:
	case -EINVAL:
		if (input)
			print_input_with_caret(input, error->offset, error->length);
		return CLI_NEGATIVE;
	default:
		return CLI_ERROR;
	}
}
