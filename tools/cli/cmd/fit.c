// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/cmd/commands.h"
#include "cli/output/schedule.h"
#include "cli/util/table.h"
#include "cli/util/terminal.h"

static struct cli_schedule_request request;
static struct cli_event_list sibling_values;

static int read_group_and_sibling(int argc, char **argv)
{
	struct cli_event_list *events = &request.events;
	int status = cli_read_event_args(argc, argv, PMUCAT_MAX_GROUP, events);
	size_t first_sibling = events->count;

	if (!status && events->nr_groups > 1)
		return cli_report_usage_error("fit checks one group; 'pmucat plan' takes several");
	if (!status && sibling_values.count)
		status = cli_read_event_args(sibling_values.count, sibling_values.strings,
					     PMUCAT_MAX_GROUP, events);
	while (first_sibling < events->count)
		request.options.sibling |= 1ULL << first_sibling++;
	return status;
}

static void print_schedule_json(const struct pmucat_verdict *schedule,
				const struct cli_schedule_result *result)
{
	struct json_object *document = cli_create_schedule_document(&request, schedule->answer);
	struct json_object *events = cli_json_add_array(document, "events");

	for (unsigned int i = 0; i < request.events.count; i++) {
		struct pmucat_placement unassigned = { .code = request.configs[i], .input = i };

		cli_json_add_assignment(&request, events,
					schedule->count ? &schedule->events[i] : &unassigned);
	}
	cli_json_add_schedule_result(&request, document, result);
	cli_json_print_document(document, stdout);
}

static void print_assignments(const struct pmucat_verdict *schedule, bool is_probed)
{
	static const struct cli_column columns[] = {
		{ .title = "EVENT", .is_bold = true },
		{ .title = "CONFIG" },
		{ .title = "COUNTER" },
		{ .title = "GROUP" },
	};
	__u64 sibling_mask = request.options.sibling;
	struct cli_table *table = cli_table_new(columns, ARRAY_SIZE(columns) - !sibling_mask);
	char config[CLI_HEX_SIZE];

	printf("%sFits%s%s, in this order:\n", CLI_STYLE(stdout, "1"), CLI_STYLE(stdout, "0"),
	       is_probed ? " by probing" : "");
	for (size_t i = 0; i < schedule->count; i++) {
		const struct pmucat_placement *assignment = &schedule->events[i];

		cli_table_add_row(table, request.events.strings[assignment->input],
				  cli_format_hex(config, assignment->code.config),
				  assignment->counter,
				  sibling_mask >> assignment->input & 1 ? "sibling" : "own");
	}
	cli_table_finish(table);
	if (*schedule->message)
		cli_print_paragraph(stdout, "Note", "%s.", schedule->message);
	cli_print_schedule_options(&request, stdout);
}

static int schedule_and_print(struct cli *cli)
{
	unsigned int conflicts[PMUCAT_MAX_GROUP];
	struct pmucat_verdict schedule;
	struct pmucat_error error;
	struct cli_schedule_result result = {
		.message = schedule.message,
		.resource = schedule.resource,
		.conflicts = conflicts,
	};

	if (pmucat_fit(cli->cat, (const char *const *)request.events.strings, request.events.count,
		       &request.options, &schedule, &error))
		return cli_report_error("%s", error.message);

	result.status = schedule.answer;
	result.is_probed = cli_has_assignment_flag(schedule.events, schedule.count,
						   PMUCAT_BY_TRIAL);
	for (unsigned int i = 0; i < request.events.count; i++)
		if (schedule.conflict >> i & 1)
			conflicts[result.conflict_count++] = i;
	if (cli->json)
		print_schedule_json(&schedule, &result);
	else if (schedule.answer == PMUCAT_FITS)
		print_assignments(&schedule, result.is_probed);
	else
		cli_print_schedule_failure(&request, &result, stdout);
	return cli_schedule_to_exit_status(schedule.answer);
}

static int run_fit(struct cli *cli, int argc, char **argv)
{
	int status = read_group_and_sibling(argc, argv);

	if (!status)
		status = cli_request_encode_events(cli, &request);
	if (!status)
		status = cli_request_resolve_options(cli, &request);
	if (!status)
		status = schedule_and_print(cli);
	cli_free_events(&sibling_values);
	cli_request_free(&request);
	return status;
}

const struct cli_command cli_cmd_fit = {
	.name = "fit",
	.arguments = "EVENT...",
	.summary = "assign events to counters as one group, or explain the conflict",
	/* clang-format off */
	.option_help =
		"  --sibling EVENTS   Pentium 4: the group that the core's other thread runs\n"
		SCHEDULE_HELP,
	/* clang-format on */
	.examples =
		"  pmucat fit p4::INSTR_RETIRED:NBOGUSNTAG p4::UOPS_RETIRED:NBOGUS\n"
		"  pmucat fit --scope cpu power6::PM_CYC power6::PM_BRU_FIN power6::PM_L2_MISS\n"
		"  pmucat fit --thread 0 p4::IOQ_ALLOCATION:ALL_READ --sibling p4::cycles\n",
	.options = CLI_OPTION_LIST(SCHEDULE_OPTIONS(&request),
				   CLI_CALLBACK(0, "sibling", cli_append_optarg, &sibling_values)),
	.run = run_fit,
};
