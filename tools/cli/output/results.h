/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Prints counts and metric values in the format that the options and the stream select. */
#ifndef PMUCAT_CLI_OUTPUT_RESULTS_H
#define PMUCAT_CLI_OUTPUT_RESULTS_H

#include "cli/util/terminal.h"

struct cli_results_output {
	struct pmucat_measurement *measurement;
	FILE *stream;
	bool json;
	const char *separator; /* or nullptr */
	double time;           /* the end of the interval in seconds, or 0 */
};

/* In results_json.c, results_lines.c and results_table.c. */
void cli_print_result_json(const struct cli_results_output *output);
void cli_print_result_lines(const struct cli_results_output *output);
void cli_print_result_tables(const struct cli_results_output *output);

/* In results_format.c. */
void cli_print_results(const struct cli_results_output *output);

static inline const char *cli_get_missing_count_label(const struct pmucat_count *count)
{
	if (!strncmp(count->why, PMUCAT_NOT_SUPPORTED, strlen(PMUCAT_NOT_SUPPORTED)))
		return PMUCAT_NOT_SUPPORTED;
	return "not counted";
}

static inline bool cli_has_metric_value(struct pmucat_measurement *measurement)
{
	const struct pmucat_figure *value;

	for (size_t i = 0; (value = pmucat_measurement_figure(measurement, i)); i++)
		if (!value->why)
			return true;
	return false;
}

/* Returns the metric's name, with its core PMU on a hybrid CPU, for free(). */
static inline char *cli_format_metric_name(const struct pmucat_figure *value)
{
	if (value->pmu)
		return cli_asprintf("%s [%s]", value->metric->name, value->pmu);
	return cli_strdup(value->metric->name);
}

#endif
