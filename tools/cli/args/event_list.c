// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/event_list.h"
#include "cli/util/log.h"

#define MAX_LIST_SIZE	(16 << 20)

struct parser {
	struct cli_event_list *events;
	size_t max_count;
	unsigned int initial_group_count;
	size_t nul_line; /* the line of the first NUL byte, or 0 */
};

void cli_add_event(struct cli_event_list *events, const char *event, unsigned int group)
{
	cli_grow_array(&events->strings, events->count, 1);
	cli_grow_array(&events->groups, events->count, 1);
	events->strings[events->count] = cli_strdup(event);
	events->groups[events->count++] = group;
}

int cli_append_optarg(const char *value, void *data)
{
	cli_add_event(data, value, 0);
	return CLI_OK;
}

static int add_parsed_event(const char *event, unsigned int group, void *context)
{
	const struct parser *parser = context;
	struct cli_event_list *events = parser->events;

	/* Checked here so that pmucat_split() can first report UTF-16, which also has NUL bytes. */
	if (parser->nul_line)
		return cli_report_error("line %zu has a NUL byte; save the event list as UTF-8",
					parser->nul_line);
	if (events->count == parser->max_count)
		return cli_report_error("%s takes at most %zu events", cli_command_name,
					parser->max_count);
	if (group) {
		group += parser->initial_group_count;
		events->nr_groups = group;
	}
	cli_add_event(events, event, group);
	return CLI_OK;
}

static size_t get_line_number(const char *text, size_t offset)
{
	size_t line = 1;

	for (size_t i = 0; i < offset; i++)
		line += text[i] == '\n';
	return line;
}

static int parse_event_list(struct parser *parser, const char *list, size_t length)
{
	const char *nul = memchr(list, '\0', length), *end;
	struct pmucat_error error;
	int result;

	parser->initial_group_count = parser->events->nr_groups;
	parser->nul_line = nul ? get_line_number(list, nul - list) : 0;
	result = pmucat_split(list, length, add_parsed_event, parser, &error);
	if (result >= 0)
		return result;
	if (memchr(list, '\n', length))
		return cli_report_error("line %zu: %s", get_line_number(list, error.offset),
					error.message);
	/* Quote the argument that has the error. */
	while (error.offset && list[error.offset - 1] != '\r')
		error.offset--;
	list += error.offset;
	length = MIN(length - error.offset, 200);
	end = memchr(list, '\r', length) ?: list + length;
	return cli_report_error("%s, in '%.*s'", error.message, (int)(end - list), list);
}

static int parse_stdin_events(struct parser *parser)
{
	/* Pages beyond the input are never touched, so they use no memory. */
	[[CLI_AUTO_FREE]] char *text = cli_check_alloc(malloc(MAX_LIST_SIZE + 1));
	size_t length = fread(text, 1, MAX_LIST_SIZE + 1, stdin);

	if (ferror(stdin))
		return cli_report_error("cannot read standard input: %m");
	if (length > MAX_LIST_SIZE)
		return cli_report_error("standard input may have at most 16 MiB of events");
	return parse_event_list(parser, text, length);
}

/* Joins the arguments into one list, because the shell splits an unquoted "{a, b}" in two. */
static int parse_event_arguments(struct parser *parser, size_t argc, char **argv)
{
	[[CLI_AUTO_FREE]] char *text = nullptr;
	size_t length;
	FILE *stream = cli_check_alloc(open_memstream(&text, &length));

	for (size_t i = 0; i < argc; i++)
		fprintf(stream, "%s\r", argv[i]);
	cli_close_memstream(stream);
	return parse_event_list(parser, text, length);
}

int cli_read_event_args(size_t argc, char **argv, size_t max_count, struct cli_event_list *events)
{
	struct parser parser = { .events = events, .max_count = max_count };
	size_t initial_count = events->count, count;
	int status = CLI_OK;

	for (; argc && !status; argc -= count, argv += count) {
		for (count = 0; count < argc && strcmp(argv[count], "-");)
			count++;
		status = count ? parse_event_arguments(&parser, count, argv) :
				 parse_stdin_events(&parser);
		count = count ?: 1;
	}
	if (!status && events->count == initial_count)
		return cli_report_usage_error("expected at least one event");
	return status;
}

struct expansion {
	struct cli_event_list events;
	unsigned int group;
};

static int add_expanded_event(const char *event, void *context)
{
	struct expansion *expansion = context;

	cli_add_event(&expansion->events, event, expansion->group);
	return 0;
}

void cli_expand_hybrid_events(const struct cli *cli, struct cli_event_list *events)
{
	struct expansion expansion = { .events.nr_groups = events->nr_groups };

	for (size_t i = 0; i < events->count; i++) {
		expansion.group = events->groups[i];
		/* Keep an invalid string: encoding reports it later. */
		if (pmucat_expand(cli->cat, events->strings[i], add_expanded_event, &expansion,
				  nullptr))
			add_expanded_event(events->strings[i], &expansion);
	}
	cli_free_events(events);
	*events = expansion.events;
}

void cli_free_events(struct cli_event_list *events)
{
	while (events->count)
		free(events->strings[--events->count]);
	free(events->strings);
	free(events->groups);
	*events = (struct cli_event_list){ };
}
