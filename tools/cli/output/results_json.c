// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <float.h>
#include <math.h>

#include "cli/output/results.h"
#include "cli/util/json.h"

/* json-c's integers end at 2^64, which a sum or an extrapolated count can exceed. */
static void add_large_integer(struct json_object *object, const char *key, double value)
{
	char digits[DBL_MAX_10_EXP + 3];

	snprintf(digits, sizeof(digits), "%.0f", value);
	cli_json_add_value(object, key, cli_check_alloc(json_object_new_double_s(value, digits)));
}

static void add_count(struct json_object *object, const struct pmucat_count *count, double scale)
{
	if (count->why || !isfinite(count->value)) {
		cli_json_add_string(object, "count", nullptr);
		cli_json_add_string(object, "scaled_count", nullptr);
	} else {
		add_large_integer(object, "count", count->value);
		if (scale == 1)
			add_large_integer(object, "scaled_count", count->value);
		else
			cli_json_add_double(object, "scaled_count", count->value * scale);
	}
	cli_json_add_double(object, "share", count->share);
	cli_json_add_integer(object, "run", count->run);
	cli_json_add_integer(object, "group", count->group);
	cli_json_add_string(object, "why", count->why);
}

static void add_event(struct json_object *object, struct pmucat_measurement *measurement,
		      size_t index)
{
	const struct pmucat_measured_event *event = pmucat_measurement_event(measurement, index);
	char unit[PMUCAT_ID_SIZE];
	double scale = pmucat_measurement_scale(measurement, index, unit);
	struct json_object *counts;

	cli_json_add_string(object, "input", event->input);
	cli_json_add_string(object, "label", event->label == event->input ? nullptr : event->label);
	cli_json_add_string(object, "unit", unit);
	add_count(object, &event->best, scale);
	if (event->nr_counts < 2)
		return;
	counts = cli_json_add_array(object, "counts");
	for (size_t i = 0; i < event->nr_counts; i++)
		add_count(cli_json_add_object(counts, nullptr), &event->counts[i], scale);
}

static void add_metric_value(struct json_object *object, const struct pmucat_figure *value)
{
	cli_json_add_string(object, "name", value->metric->name);
	cli_json_add_string(object, "pmu", value->pmu);
	cli_json_add_double(object, "value", value->value);
	cli_json_add_string(object, "unit", value->metric->unit);
	if (value->is_judged)
		cli_json_add_bool(object, "over_threshold", value->is_over_threshold);
	else
		cli_json_add_string(object, "over_threshold", nullptr);
	cli_json_add_string(object, "why", value->why);
	cli_json_add_double(object, "share", value->why ? NAN : value->share);
	cli_json_add_bool(object, "split", value->is_split);
	if (value->is_estimate)
		cli_json_add_bool(object, "is_estimate", true);
	if (value->is_out_of_range) {
		cli_json_add_bool(object, "out_of_range", true);
		cli_json_add_string(object, "errata", value->errata);
	}
}

void cli_print_result_json(const struct cli_results_output *output)
{
	struct json_object *document = cli_json_add_object(nullptr, nullptr), *array;
	const struct pmucat_figure *value;

	if (output->time)
		cli_json_add_double(document, "time", output->time);
	array = cli_json_add_array(document, "events");
	for (size_t i = 0; pmucat_measurement_event(output->measurement, i); i++)
		add_event(cli_json_add_object(array, nullptr), output->measurement, i);
	array = cli_json_add_array(document, "metrics");
	for (size_t i = 0; (value = pmucat_measurement_figure(output->measurement, i)); i++)
		add_metric_value(cli_json_add_object(array, nullptr), value);
	cli_json_print_document(document, output->stream);
}
