// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/output/plan.h"
#include "cli/util/format.h"

/* Excludes '=', which would make the first word an assignment. */
#define SHELL_SAFE_CHARS \
	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-+./,:@%"

/* Avoids "sh -c" where possible, so that the counts exclude the startup of a shell. */
static void print_workload_args(const char *workload, FILE *stream)
{
	if (!workload[strspn(workload, SHELL_SAFE_CHARS)]) {
		fprintf(stream, " -- %s", workload);
		return;
	}
	fputs(" -- sh -c '", stream);
	cli_print_shell_escaped(workload, stream);
	fputc('\'', stream);
}

/* In a group, perf 6.12 warns about these events, and crashes on duration_time. */
static bool must_be_ungrouped(const struct pmucat_code *config)
{
	return config->flags & PMUCAT_NO_COUNTER && config->type != PERF_TYPE_SOFTWARE;
}

struct writer {
	FILE *stream;
	bool has_events;
	bool in_group;
	bool is_weak;
};

static void close_group_brace(struct writer *writer)
{
	if (writer->in_group)
		fputs(writer->is_weak ? "}:W" : "}", writer->stream);
	writer->in_group = false;
	writer->is_weak = false;
}

static void print_event(struct writer *writer, const struct pmucat_code *config, const char *event)
{
	/* Uncore instances without a common name are listed, and a group cannot span them. */
	bool is_ungrouped = must_be_ungrouped(config) || strstr(event, "/,");

	if (is_ungrouped)
		close_group_brace(writer);
	if (writer->has_events)
		fputc(',', writer->stream);
	if (!writer->in_group && !is_ungrouped)
		fputc('{', writer->stream);
	writer->has_events = true;
	writer->in_group = !is_ungrouped;
	writer->is_weak |= writer->in_group && config->flags & PMUCAT_WEAK;
	cli_print_shell_escaped(event, writer->stream);
}

static int print_events(struct writer *writer, struct cli *cli, char *const *strings,
			const struct pmucat_placement *assignment, size_t count, bool ungrouped,
			struct pmucat_error *error)
{
	char event[PMUCAT_PERF_SIZE];
	int err;

	for (; count--; assignment++) {
		if (assignment->code.flags & PMUCAT_NEW_GROUP)
			close_group_brace(writer);
		if (must_be_ungrouped(&assignment->code) != ungrouped)
			continue;
		err = pmucat_placement_perf(cli->cat, strings[assignment->input], assignment, event,
					    sizeof(event), error);
		/* Pass on a metric's event for a PMU that only the target host has. */
		if (err &&
		    (assignment->code.nr_configs || !strchr(strings[assignment->input], '/')))
			return err;
		print_event(writer, &assignment->code, err ? strings[assignment->input] : event);
	}
	close_group_brace(writer);
	return 0;
}

char *cli_format_perf_command(struct cli *cli, const struct cli_schedule_request *request,
			      const struct pmucat_plan *plan, size_t group, const char *workload,
			      struct pmucat_error *error)
{
	char *const *strings = request->events.strings, *command;
	size_t length, count;
	const struct pmucat_placement *assignments = pmucat_plan_group(plan, group, &count);
	struct writer writer = { .stream = cli_check_alloc(open_memstream(&command, &length)) };
	int err;

	/* The kernel accepts a precise event only for sampling. */
	if (cli_has_assignment_flag(assignments, count, PMUCAT_PRECISE))
		fprintf(writer.stream, "perf record -o perf-%zu.data ", group + 1);
	else
		fputs("perf stat ", writer.stream);
	fprintf(writer.stream, "%s-e '", request->options.flags & PMUCAT_FIT_CPU_WIDE ? "-a " : "");
	err = print_events(&writer, cli, strings, assignments, count, false, error);
	if (!err)
		err = print_events(&writer, cli, strings, assignments, count, true, error);
	fputc('\'', writer.stream);
	if (workload)
		print_workload_args(workload, writer.stream);
	cli_close_memstream(writer.stream);
	if (!err)
		return command;
	free(command);
	return nullptr;
}
