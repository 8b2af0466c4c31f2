// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/metrics.h"
#include "cli/cmd/commands.h"
#include "cli/output/plan.h"
#include "cli/output/results.h"

static struct cli_metrics metrics;
static struct cli_schedule_request *const request = &metrics.request;
static struct cli_event_list with_values;
static bool prints_commands;
static const char *workload;

static int parse_workload_option(const char *value, void *data)
{
	if (strchr(value, '\n'))
		return cli_report_usage_error("--run takes a command of one line");
	workload = value;
	prints_commands = true;
	return CLI_OK;
}

/* Marks the first @nr_with events as members of every group, and removes their duplicates. */
static void mark_common_events(struct cli_event_list *events, size_t nr_with)
{
	size_t new_count = 0;

	for (size_t i = 0; i < events->count; i++) {
		if (cli_contains_name((const char *const *)events->strings, MIN(new_count, nr_with),
				      events->strings[i])) {
			free(events->strings[i]);
			nr_with -= new_count < nr_with;
			continue;
		}
		events->strings[new_count] = events->strings[i];
		events->groups[new_count] = new_count < nr_with ? PMUCAT_PLAN_EVERYWHERE :
								  events->groups[i];
		new_count++;
	}
	events->count = new_count;
}

static int read_plan_events(struct cli *cli, int argc, char **argv)
{
	struct cli_event_list *events = &request->events;
	int status = CLI_OK;
	size_t nr_with;

	if (with_values.count)
		status = cli_read_event_args(with_values.count, with_values.strings,
					     PMUCAT_MAX_GROUP, events);
	nr_with = events->count;
	if (!status && (argc || !metrics.names.count))
		status = cli_read_event_args(argc, argv, PMUCAT_MAX_PLAN + nr_with, events);
	mark_common_events(events, nr_with);
	if (!status)
		cli_expand_hybrid_events(cli, events);
	return status;
}

static bool is_plan_optimal(const struct pmucat_plan *plan)
{
	return pmucat_plan_groups(plan) &&
	       pmucat_plan_groups(plan) == pmucat_plan_lower_bound(plan);
}

static void print_plan_json(struct cli *cli, const struct pmucat_plan *plan,
			    const struct cli_schedule_result *result)
{
	struct json_object *document = cli_create_schedule_document(request, result->status);
	struct json_object *groups = cli_json_add_array(document, "groups");
	struct json_object *warnings = cli_json_add_array(document, "remarks");
	struct json_object *commands = cli_json_add_array(document, "perf");
	size_t count;

	for (size_t group = 0; group < pmucat_plan_groups(plan); group++) {
		const struct pmucat_placement *assignments = pmucat_plan_group(plan, group, &count);
		char *command = cli_format_perf_command(cli, request, plan, group, workload,
							nullptr);
		struct json_object *array = cli_json_add_array(groups, nullptr);

		for (size_t i = 0; i < count; i++)
			cli_json_add_assignment(request, array, &assignments[i]);
		cli_json_add_string(warnings, nullptr, pmucat_plan_remark(plan, group));
		cli_json_add_string(commands, nullptr, command);
		free(command);
	}
	cli_json_add_bool(document, "optimal", is_plan_optimal(plan));
	cli_json_add_integer(document, "lower_bound", pmucat_plan_lower_bound(plan));
	cli_json_add_schedule_result(request, document, result);
	if (metrics.measurement)
		cli_json_add_plan_metrics(metrics.measurement, document);
	cli_json_print_document(document, stdout);
}

static void print_group_warnings(const struct pmucat_plan *plan, FILE *stream)
{
	for (size_t first = 0, last; first < pmucat_plan_groups(plan); first = last + 1) {
		const char *warning = pmucat_plan_remark(plan, first);

		last = first;
		while (*warning && !strcmp(warning, pmucat_plan_remark(plan, last + 1)))
			last++;
		if (last > first)
			fprintf(stream, "Groups %zu-%zu: %s.\n", first + 1, last + 1, warning);
		else if (*warning)
			fprintf(stream, "Group %zu: %s.\n", first + 1, warning);
	}
}

static void print_plan_summary(const struct pmucat_plan *plan, bool is_probed)
{
	size_t groups = pmucat_plan_groups(plan);

	printf("%zu group%s", groups, groups == 1 ? "" : "s");
	if (is_probed)
		puts(", by probing.");
	else if (is_plan_optimal(plan))
		puts(", proven optimal.");
	else
		printf("; the lower bound is %zu.\n", pmucat_plan_lower_bound(plan));
	print_group_warnings(plan, stdout);
	cli_print_schedule_options(request, stdout);
}

static int report_perf_command_error(const struct cli *cli, const struct pmucat_plan *plan,
				     size_t group, const struct pmucat_error *error)
{
	if (error->code == -EINVAL)
		return cli_report_negative("cannot print perf commands, as a count would be wrong: %s",
					   pmucat_plan_remark(plan, group));
	if (cli->cpu)
		return cli_report_negative("%s", error->message);
	return cli_report_negative("%s; to plan for another host, name its CPU with --cpu",
				   error->message);
}

/* Prints the commands of all groups, or none on error. With --json, only checks them. */
static int print_perf_commands(struct cli *cli, const struct pmucat_plan *plan)
{
	[[gnu::cleanup(cli_free_events)]] struct cli_event_list commands = { };
	struct pmucat_error error;

	for (size_t i = 0; i < pmucat_plan_groups(plan); i++) {
		char *command = cli_format_perf_command(cli, request, plan, i, workload, &error);

		if (!command)
			return report_perf_command_error(cli, plan, i, &error);
		cli_add_event(&commands, command, 0);
		free(command);
	}
	if (cli->json)
		return CLI_OK;
	for (size_t i = 0; i < commands.count; i++)
		puts(commands.strings[i]);
	fflush(stdout);
	print_group_warnings(plan, stderr);
	if (cli_request_assumes_counter_count(request))
		cli_print_schedule_options(request, stderr);
	return CLI_OK;
}

static int print_plan(struct cli *cli, const struct pmucat_plan *plan)
{
	struct cli_schedule_result result = cli_plan_to_schedule_result(plan);
	int status;

	/* Nothing has been counted yet, so only a metric that needs no count has a value. */
	if (result.status == PMUCAT_FITS && !pmucat_plan_groups(plan) &&
	    !cli_has_metric_value(metrics.measurement)) {
		result.status = PMUCAT_CONFLICT;
		result.message = "no metric of -M has its events on the host";
	}
	if (cli->json) {
		print_plan_json(cli, plan, &result);
	} else if (result.status != PMUCAT_FITS) {
		cli_print_schedule_failure(request, &result, prints_commands ? stderr : stdout);
	} else if (!prints_commands) {
		cli_print_plan_table(request, plan);
		print_plan_summary(plan, result.is_probed);
	}
	if (metrics.measurement && !cli->json)
		cli_print_plan_metrics(metrics.measurement, prints_commands ? stderr : stdout);
	status = cli_schedule_to_exit_status(result.status);
	return prints_commands && !status ? print_perf_commands(cli, plan) : status;
}

static int plan_and_print_events(struct cli *cli)
{
	const struct cli_event_list *events = &request->events;
	int status = cli_request_encode_events(cli, request);
	struct pmucat_error error;
	struct pmucat_plan *plan;

	if (!status)
		status = cli_request_resolve_options(cli, request);
	if (status)
		return status;
	if (pmucat_plan(cli->cat, (const char *const *)events->strings, events->groups,
			events->count, &request->options, &plan, &error))
		return cli_report_error("%s", error.message);
	status = print_plan(cli, plan);
	pmucat_plan_free(plan);
	return status;
}

static int plan_and_print_metrics(struct cli *cli)
{
	bool is_cpu_wide = request->options.flags & PMUCAT_FIT_CPU_WIDE;
	const struct pmucat_plan *plan;
	int status;

	/* Few hosts have persistent memory, and counting for both cases would need more groups. */
	if (cli->cpu)
		cli_metrics_add_default_constant(&metrics, "has_pmem", 0);
	status = cli_metrics_create_measurement(cli, &metrics, is_cpu_wide);
	if (!status)
		status = cli_metrics_create_plan(cli, &metrics, &plan);
	return status ? status : print_plan(cli, plan);
}

static int run_plan(struct cli *cli, int argc, char **argv)
{
	int status = read_plan_events(cli, argc, argv);

	if (!status && (metrics.names.count || metrics.nr_constants || metrics.is_user_only))
		status = plan_and_print_metrics(cli);
	else if (!status)
		status = plan_and_print_events(cli);
	cli_free_events(&with_values);
	cli_metrics_free(&metrics);
	return status;
}

const struct cli_command cli_cmd_plan = {
	.name = "plan",
	.arguments = "[-M NAMES] [EVENT]...",
	.summary = "split events into the fewest groups that count without multiplexing",
	.description =
		"Events in braces, as in '{a,b}', stay in one group; quote them for the shell.\n",
	/* clang-format off */
	.option_help =
		METRIC_HELP
		"  --with EVENTS      put these events in every group\n"
		"  --perf             print a 'perf stat' line for each group; add your command\n"
		"  --run COMMAND      the same, with the shell command COMMAND added\n"
		SCHEDULE_HELP,
	/* clang-format on */
	.examples = "  pmucat plan --cpu skylake -M TopdownL2\n"
		    "  pmucat plan --with cpu_cycles --run ./a.out - <events.txt\n"
		    "  pmucat plan '{knl::ICACHE.HIT,knl::ICACHE.MISSES}' knl::L2_REQUESTS.MISS\n",
	.options = CLI_OPTION_LIST(SCHEDULE_OPTIONS(&metrics.request), METRIC_OPTIONS(&metrics),
				   CLI_CALLBACK(0, "with", cli_append_optarg, &with_values),
				   CLI_FLAG(0, "perf", &prints_commands),
				   CLI_CALLBACK(0, "run", parse_workload_option, nullptr)),
	.run = run_plan,
};
