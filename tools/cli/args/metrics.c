// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <math.h>

#include "cli/args/metrics.h"
#include "cli/util/log.h"

/* Accepts the separators of a pasted list. */
int cli_parse_metric_names(const char *list, void *data)
{
	struct cli_metrics *metrics = data;
	[[CLI_AUTO_FREE]] char *copy = cli_strdup(list);
	size_t initial_count = metrics->names.count;

	for (char *rest = copy, *name; (name = strtok_r(rest, ",; \t\r\n", &rest));)
		cli_add_event(&metrics->names, name, 0);
	if (metrics->names.count == initial_count)
		return cli_report_usage_error("-M needs a metric or group name");
	return CLI_OK;
}

/* Takes ownership of @name. A later constant overrides an earlier one, so a default goes first. */
static void add_constant(struct cli_metrics *metrics, char *name, double value, bool is_default)
{
	struct pmucat_constant constant = { .name = name, .value = value };
	size_t count = metrics->nr_constants++;

	cli_grow_array(&metrics->constants, count, 1);
	if (is_default)
		memmove(metrics->constants + 1, metrics->constants, count * sizeof(constant));
	metrics->constants[is_default ? 0 : count] = constant;
}

void cli_metrics_add_default_constant(struct cli_metrics *metrics, const char *name, double value)
{
	add_constant(metrics, cli_strdup(name), value, true);
}

int cli_parse_constant(const char *definition, void *data)
{
	const char *equals = strrchr(definition, '=');
	char *end = nullptr;
	double value = equals ? strtod(equals + 1, &end) : 0;

	if (!equals || equals == definition || end == equals + 1 || *end || !isfinite(value))
		return cli_report_usage_error("--set takes a name and a number, as in slots=8, not '%s'",
					      definition);
	add_constant(data, cli_asprintf("%.*s", (int)(equals - definition), definition), value,
		     false);
	return CLI_OK;
}

static void copy_measured_events(struct cli_metrics *metrics)
{
	struct cli_schedule_request *request = &metrics->request;
	const struct pmucat_measured_event *event;
	size_t i;

	cli_request_free(request);
	for (i = 0; (event = pmucat_measurement_event(metrics->measurement, i)); i++)
		cli_add_event(&request->events, event->input, 0);
	request->configs = cli_check_alloc(calloc(i + 1, sizeof(*request->configs)));
	while (i--)
		request->configs[i] = pmucat_measurement_event(metrics->measurement, i)->code;
}

int cli_metrics_create_measurement(struct cli *cli, struct cli_metrics *metrics, bool is_core_wide)
{
	struct cli_schedule_request *request = &metrics->request;
	unsigned int flags = request->options.flags;
	struct pmucat_error error;
	int status = cli_request_encode_events(cli, request);

	if (status)
		return status;
	cli_metrics_add_default_constant(metrics, "core_wide", is_core_wide);
	cli_metrics_add_default_constant(metrics, "target_cpu", !!(flags & PMUCAT_FIT_CPU_WIDE));
	if (request->overridden & PMUCAT_DETECTED_SMT)
		cli_metrics_add_default_constant(metrics, "smt_on", !(flags & PMUCAT_FIT_SMT_OFF));

	struct pmucat_request options = {
		.metrics = (const char *const *)metrics->names.strings,
		.nr_metrics = metrics->names.count,
		.events = (const char *const *)request->events.strings,
		.bundles = request->events.groups,
		.nr_events = request->events.count,
		.constants = metrics->constants,
		.nr_constants = metrics->nr_constants,
		.flags = metrics->measure_flags | (metrics->is_user_only ? PMUCAT_MEASURE_USER : 0),
	};

	if (pmucat_measurement_new(cli->cat, &options, &metrics->measurement, &error))
		return cli_report_library_error(&error, nullptr);
	copy_measured_events(metrics);
	return CLI_OK;
}

int cli_metrics_create_plan(struct cli *cli, struct cli_metrics *metrics,
			    const struct pmucat_plan **plan)
{
	int status = cli_request_resolve_options(cli, &metrics->request);
	struct pmucat_error error;

	if (!status &&
	    pmucat_measurement_plan(metrics->measurement, &metrics->request.options, plan, &error))
		return cli_report_error("%s", error.message);
	return status;
}

void cli_metrics_free(struct cli_metrics *metrics)
{
	pmucat_measurement_free(metrics->measurement);
	cli_request_free(&metrics->request);
	cli_free_events(&metrics->names);
	while (metrics->nr_constants)
		free((char *)metrics->constants[--metrics->nr_constants].name);
	free(metrics->constants);
}
