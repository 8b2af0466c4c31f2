// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/schedule.h"
#include "cli/util/json.h"
#include "cli/util/log.h"

const char *const cli_thread_names[] = {
	[PMUCAT_THREAD_BOTH] = "both",
	[PMUCAT_THREAD_0] = "0",
	[PMUCAT_THREAD_1] = "1",
};

/* Sets @flag if @value is @set_value, and clears it if @value is @clear_value. */
static int parse_flag_option(struct cli_schedule_request *request, const char *option,
			     const char *value, const char *set_value, const char *clear_value,
			     unsigned int flag)
{
	request->options.flags &= ~flag;
	if (!strcasecmp(value, set_value))
		request->options.flags |= flag;
	else if (strcasecmp(value, clear_value))
		return cli_report_usage_error("%s takes %s or %s, not '%s'", option, clear_value,
					      set_value, value);
	return CLI_OK;
}

int cli_parse_scope(const char *value, void *data)
{
	return parse_flag_option(data, "--scope", value, "cpu", "task", PMUCAT_FIT_CPU_WIDE);
}

int cli_parse_smt(const char *value, void *data)
{
	struct cli_schedule_request *request = data;

	request->overridden |= PMUCAT_DETECTED_SMT;
	return parse_flag_option(request, "--smt", value, "off", "on", PMUCAT_FIT_SMT_OFF);
}

int cli_parse_watchdog(const char *value, void *data)
{
	struct cli_schedule_request *request = data;

	request->overridden |= PMUCAT_DETECTED_WATCHDOG;
	return parse_flag_option(request, "--watchdog", value, "on", "off", PMUCAT_FIT_WATCHDOG);
}

int cli_parse_smt_thread(const char *value, void *data)
{
	struct cli_schedule_request *request = data;

	for (unsigned int thread = 0; thread < ARRAY_SIZE(cli_thread_names); thread++) {
		if (!strcasecmp(value, cli_thread_names[thread])) {
			request->options.thread = thread;
			return CLI_OK;
		}
	}
	return cli_report_usage_error("--thread takes 0, 1 or both, not '%s'", value);
}

static bool is_counter_count_smt_dependent(const struct pmucat_catalog *catalog)
{
	struct pmucat_conditions on = { }, off = { .flags = PMUCAT_FIT_SMT_OFF };

	return pmucat_catalog_counters(catalog, &on) != pmucat_catalog_counters(catalog, &off);
}

static void detect_host_options(struct cli_schedule_request *request)
{
	struct pmucat_conditions *options = &request->options, host = { };
	int detected = pmucat_detect(request->catalog, &host);

	if (detected < 0)
		return;
	if (request->overridden & PMUCAT_DETECTED_SMT) {
		/* The detected number of counters is not valid for the other SMT mode. */
		if ((host.flags ^ options->flags) & PMUCAT_FIT_SMT_OFF &&
		    is_counter_count_smt_dependent(request->catalog)) {
			host.counters = 0;
			detected &= ~PMUCAT_DETECTED_COUNTERS;
		}
		host.flags &= ~PMUCAT_FIT_SMT_OFF;
	}
	if (request->overridden & PMUCAT_DETECTED_WATCHDOG)
		host.flags &= ~PMUCAT_FIT_WATCHDOG;
	options->flags |= host.flags;
	options->counters = options->counters ?: host.counters;
	options->absent_fixed = host.absent_fixed;
	options->rules_present = host.rules_present;
	options->rules_absent = host.rules_absent;
	request->detected = detected & ~request->overridden;
	request->has_host_options = true;
}

static void print_json_error(const char *input, const struct pmucat_error *error)
{
	struct json_object *document = cli_json_add_object(nullptr, nullptr);

	cli_json_add_bool(document, "fits", false);
	cli_json_add_string(document, "input", input);
	cli_json_add_string(document, "error", error->message);
	cli_json_print_document(document, stdout);
}

/* Uses the catalog of the first core event. A generic event yields to a later catalog event. */
static int select_schedule_catalog(struct cli *cli, struct cli_schedule_request *request)
{
	const struct pmucat_catalog *catalog = nullptr;
	struct pmucat_spelling names;
	struct pmucat_error error;
	struct pmucat_code config;
	bool on_host = false;

	for (size_t i = 0; i < request->events.count; i++) {
		unsigned int type = request->configs[i].type;
		bool is_generic = type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE;

		if (request->configs[i].flags & (PMUCAT_NO_COUNTER | PMUCAT_SYSTEM_WIDE) ||
		    (catalog && type != PMUCAT_TYPE_NONE) ||
		    pmucat_describe(cli->cat, request->events.strings[i], &config, &names,
				    nullptr) ||
		    pmucat_catalog(cli->cat, names.catalog, &catalog, nullptr))
			continue;
		on_host = config.flags & PMUCAT_ON_HOST;
		if (!is_generic)
			break;
	}
	if (!catalog)
		return CLI_OK;
	if (pmucat_catalog_base(cli->cat, catalog, &request->catalog, &error))
		return cli_report_error("%s", error.message);
	request->catalog_flags = pmucat_catalog_flags(cli->cat, request->catalog);
	if (on_host && request->catalog_flags & PMUCAT_CATALOG_HAS_RULES)
		detect_host_options(request);
	return CLI_OK;
}

int cli_request_encode_events(struct cli *cli, struct cli_schedule_request *request)
{
	const struct cli_event_list *events = &request->events;
	struct pmucat_error error;
	int status = CLI_OK;

	request->configs = cli_check_alloc(calloc(events->count, sizeof(*request->configs)));
	for (size_t i = 0; i < events->count; i++) {
		if (!pmucat_describe(cli->cat, events->strings[i], &request->configs[i], nullptr,
				     &error))
			continue;
		if (cli->json && !status)
			print_json_error(events->strings[i], &error);
		status = cli_merge_status(status,
					  cli_report_library_error(&error, events->strings[i]));
	}
	return status;
}

int cli_request_resolve_options(struct cli *cli, struct cli_schedule_request *request)
{
	const struct cli_event_list *events = &request->events;

	if (request->options.counters)
		request->overridden |= PMUCAT_DETECTED_COUNTERS;
	/* A probe would run with the host's settings, not with the overridden ones. */
	if (request->overridden)
		request->options.flags |= PMUCAT_FIT_NO_TRIAL;
	request->is_for_host = true;
	for (size_t i = 0; i < events->count; i++) {
		if (request->configs[i].flags & PMUCAT_ON_HOST)
			cli_warn_if_event_hidden(cli, events->strings[i]);
		else
			request->is_for_host = false;
		if (request->configs[i].flags & PMUCAT_SYSTEM_WIDE)
			request->options.flags |= PMUCAT_FIT_CPU_WIDE;
	}
	return select_schedule_catalog(cli, request);
}

bool cli_request_assumes_counter_count(const struct cli_schedule_request *request)
{
	return request->has_host_options &&
	       !((request->detected | request->overridden) & PMUCAT_DETECTED_COUNTERS);
}

void cli_request_free(struct cli_schedule_request *request)
{
	cli_free_events(&request->events);
	free(request->configs);
}
