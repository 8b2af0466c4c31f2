// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/output/schedule.h"
#include "cli/util/terminal.h"

struct cli_schedule_result cli_plan_to_schedule_result(const struct pmucat_plan *plan)
{
	struct cli_schedule_result result = {
		.status = pmucat_plan_answer(plan),
		.message = pmucat_plan_message(plan),
		.resource = pmucat_plan_resource(plan),
	};
	const struct pmucat_placement *assignments;
	size_t count;

	result.conflicts = pmucat_plan_conflict(plan, &result.conflict_count);
	for (size_t group = 0; (assignments = pmucat_plan_group(plan, group, &count)); group++)
		result.is_probed |= cli_has_assignment_flag(assignments, count, PMUCAT_BY_TRIAL);
	return result;
}

/* Returns 0 if the number is unknown, or if the family has no counter rules. */
static unsigned int get_counter_count(const struct cli_schedule_request *request)
{
	if (!(request->catalog_flags & PMUCAT_CATALOG_HAS_RULES))
		return 0;
	return pmucat_catalog_counters(request->catalog, &request->options);
}

static const char *get_option_origin(const struct cli_schedule_request *request,
				     unsigned int option_bit)
{
	if (request->detected & option_bit)
		return "detected";
	if (request->overridden & option_bit)
		return "given";
	return request->has_host_options ? "assumed" : "default";
}

void cli_print_schedule_options(const struct cli_schedule_request *request, FILE *stream)
{
	unsigned int flags = request->options.flags;
	unsigned int counter_count = get_counter_count(request);

	if (!(request->catalog_flags & PMUCAT_CATALOG_HAS_RULES))
		return;
	fprintf(stream, "Options: scope %s", flags & PMUCAT_FIT_CPU_WIDE ? "cpu" : "task");
	if (counter_count && request->catalog_flags & PMUCAT_CATALOG_COUNTERS_VARY)
		fprintf(stream, ", counters %u (%s)", counter_count,
			get_option_origin(request, PMUCAT_DETECTED_COUNTERS));
	if (request->catalog_flags & PMUCAT_CATALOG_SMT_MATTERS)
		fprintf(stream, ", smt %s (%s)", flags & PMUCAT_FIT_SMT_OFF ? "off" : "on",
			get_option_origin(request, PMUCAT_DETECTED_SMT));
	fprintf(stream, ", watchdog %s (%s)", flags & PMUCAT_FIT_WATCHDOG ? "on" : "off",
		get_option_origin(request, PMUCAT_DETECTED_WATCHDOG));
	if (request->catalog_flags & PMUCAT_CATALOG_THREAD_MATTERS && !(flags & PMUCAT_FIT_SMT_OFF))
		fprintf(stream, ", thread %s", cli_thread_names[request->options.thread]);
	fputs(".\n", stream);
	if (cli_request_assumes_counter_count(request))
		fputs("The host may have fewer free counters: the probe could not run.\n", stream);
}

struct json_object *cli_create_schedule_document(const struct cli_schedule_request *request,
						 enum pmucat_answer status)
{
	struct json_object *document = cli_json_add_object(nullptr, nullptr), *object, *origins;
	unsigned int flags = request->options.flags;

	if (status == PMUCAT_CANNOT_TELL)
		cli_json_add_string(document, "fits", nullptr);
	else
		cli_json_add_bool(document, "fits", status == PMUCAT_FITS);

	cli_json_add_bool(document, "on_host", request->is_for_host);
	object = cli_json_add_object(document, "conditions");
	cli_json_add_string(object, "scope", flags & PMUCAT_FIT_CPU_WIDE ? "cpu" : "task");
	if (get_counter_count(request))
		cli_json_add_integer(object, "counters", get_counter_count(request));
	else
		cli_json_add_string(object, "counters", nullptr);
	cli_json_add_bool(object, "smt", !(flags & PMUCAT_FIT_SMT_OFF));
	cli_json_add_bool(object, "watchdog", flags & PMUCAT_FIT_WATCHDOG);
	cli_json_add_string(object, "thread", cli_thread_names[request->options.thread]);
	origins = cli_json_add_object(object, "origin");
	cli_json_add_string(origins, "counters",
			    get_option_origin(request, PMUCAT_DETECTED_COUNTERS));
	cli_json_add_string(origins, "smt", get_option_origin(request, PMUCAT_DETECTED_SMT));
	cli_json_add_string(origins, "watchdog",
			    get_option_origin(request, PMUCAT_DETECTED_WATCHDOG));
	return document;
}

void cli_json_add_assignment(const struct cli_schedule_request *request, struct json_object *array,
			     const struct pmucat_placement *assignment)
{
	struct json_object *object = cli_json_add_object(array, nullptr);
	const char *input = request->events.strings[assignment->input];
	bool is_aux_event = assignment->code.flags & PMUCAT_COMPANION;

	cli_json_add_string(object, "input", is_aux_event ? nullptr : input);
	if (is_aux_event) {
		cli_json_add_bool(object, "companion", true);
		cli_json_add_string(object, "companion_of", input);
	}
	cli_json_add_event_config(object, &assignment->code);
	cli_json_add_string(object, "counter",
			    *assignment->counter ? assignment->counter : nullptr);
	if (request->options.sibling)
		cli_json_add_bool(object, "sibling",
				  request->options.sibling >> assignment->input & 1);
}

void cli_json_add_schedule_result(const struct cli_schedule_request *request,
				  struct json_object *document,
				  const struct cli_schedule_result *result)
{
	struct json_object *conflict, *events;

	cli_json_add_bool(document, "by_trial",
			  result->is_probed || !strcmp(result->resource, PMUCAT_TRIAL_RESOURCE));
	cli_json_add_string(document, "message", result->message);
	if (result->status != PMUCAT_CONFLICT) {
		cli_json_add_string(document, "conflict", nullptr);
		return;
	}
	conflict = cli_json_add_object(document, "conflict");
	events = cli_json_add_array(conflict, "events");
	for (size_t i = 0; i < result->conflict_count; i++)
		cli_json_add_string(events, nullptr, request->events.strings[result->conflicts[i]]);
	cli_json_add_string(conflict, "resource", result->resource);
	cli_json_add_string(conflict, "message", result->message);
}

void cli_print_schedule_failure(const struct cli_schedule_request *request,
				const struct cli_schedule_result *result, FILE *stream)
{
	cli_print_paragraph(stream, result->status == PMUCAT_CONFLICT ? "Does not fit" : "Unknown",
			    "%s.", result->message);
	for (size_t i = 0; i < result->conflict_count; i++)
		fprintf(stream, "  %s\n", request->events.strings[result->conflicts[i]]);
	cli_print_schedule_options(request, stream);
}

bool cli_has_assignment_flag(const struct pmucat_placement *assignments, size_t count, __u32 flag)
{
	while (count--)
		if (assignments[count].code.flags & flag)
			return true;
	return false;
}

int cli_schedule_to_exit_status(enum pmucat_answer status)
{
	if (status == PMUCAT_FITS)
		return CLI_OK;
	return status == PMUCAT_CONFLICT ? CLI_NEGATIVE : CLI_UNKNOWN;
}
