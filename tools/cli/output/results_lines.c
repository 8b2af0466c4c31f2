// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * With -x, the lines start with perf's columns. Otherwise they are tab-separated:
 *
 *	[TIME] VALUE UNIT EVENT RUNTIME PERCENT METRIC-VALUE METRIC-UNIT GROUP METRIC NOTE
 *	[TIME] VALUE UNIT NAME GROUP PERCENT NOTE
 */
#include <csv.h>

#include "cli/output/results.h"

constexpr int MAX_DECIMALS = 20;

static const char *get_separator(const struct cli_results_output *output)
{
	return output->separator ?: "\t";
}

static void print_time_prefix(const struct cli_results_output *output)
{
	if (output->time)
		fprintf(output->stream, "%.9f%s", output->time, get_separator(output));
}

static void print_separators(const struct cli_results_output *output, int count)
{
	while (count--)
		fputs(get_separator(output), output->stream);
}

/* A leading apostrophe keeps a spreadsheet from evaluating the text as a formula. */
static void print_text_field(const struct cli_results_output *output, const char *text)
{
	bool is_formula = strspn(text + strspn(text, " "), "=+-@");
	[[CLI_AUTO_FREE]] char *cell = cli_asprintf("%s%s", is_formula ? "'" : "", text);

	pmucat_sanitize(cell);
	print_separators(output, 1);
	if (strstr(cell, get_separator(output)) || strchr(cell, '"'))
		csv_fwrite(output->stream, cell, strlen(cell));
	else
		fputs(cell, output->stream);
}

static void print_number_field(const struct cli_results_output *output, int decimals, double number)
{
	fprintf(output->stream, "%s%.*f", get_separator(output), decimals, number);
}

static void print_percent_field(const struct cli_results_output *output, double running_ratio)
{
	print_number_field(output, 2, running_ratio < 1 ? MIN(running_ratio * 100, 99.99) : 100);
}

/* Enough decimals to resolve one raw count; perf's two would round a short run's energy to 0. */
static int get_scale_decimals(double scale)
{
	double step = 0.01;
	int decimals = 2;

	if (scale >= 1e18 || scale == (double)(long long)scale)
		return 0;
	for (; decimals < MAX_DECIMALS && step > scale * 1.001; decimals++)
		step /= 10;
	return decimals;
}

static void print_count_line(const struct cli_results_output *output, size_t event_index,
			     size_t count_index)
{
	const struct pmucat_measured_event *event = pmucat_measurement_event(output->measurement,
									     event_index);
	const struct pmucat_count *count = event->nr_counts ? &event->counts[count_index] :
							      &event->best;
	char unit[PMUCAT_ID_SIZE], run[sizeof("run 4294967295")] = "";
	double scale = pmucat_measurement_scale(output->measurement, event_index, unit);

	print_time_prefix(output);
	if (count->why)
		fprintf(output->stream, "<%s>", cli_get_missing_count_label(count));
	else
		fprintf(output->stream, "%.*f", get_scale_decimals(scale), count->value * scale);
	print_text_field(output, unit);
	print_text_field(output, event->label);
	if (output->separator) {
		print_number_field(output, 0,
				   pmucat_measurement_get_running_time(output->measurement,
								       event_index, count_index));
		print_percent_field(output, count->share);
		print_separators(output, 2);
		print_number_field(output, 0, count->group + 1.0);
		print_separators(output, 1);
	} else {
		print_number_field(output, 0, count->group + 1.0);
		print_percent_field(output, count->share);
	}
	if (count->run)
		snprintf(run, sizeof(run), "run %u", count->run + 1);
	print_text_field(output, count->why ?: run);
	fputc('\n', output->stream);
}

static void print_metric_notes(const struct cli_results_output *output,
			       const struct pmucat_figure *value)
{
	const char *mark = value->is_over_threshold ? "; over threshold" : "";
	char notes[2 * PMUCAT_MESSAGE_SIZE];

	snprintf(notes, sizeof(notes), "%s%s%s%s%s",
		 value->is_out_of_range ? "; out of range" : mark,
		 value->is_estimate ? "; estimate" : "", value->is_split ? "; split" : "",
		 value->errata ? "; errata of " : "", value->errata ?: "");
	print_text_field(output, value->why ?: notes + strspn(notes, "; "));
}

/* Follows perf's line for an additional metric: no event, and the name after the unit. */
static void print_perf_metric_fields(const struct cli_results_output *output,
				     const struct pmucat_figure *value, const char *name)
{
	const char *unit = value->metric->unit;
	[[CLI_AUTO_FREE]] char *label = cli_asprintf("%s%s%s", unit, *unit ? "  " : "", name);

	print_separators(output, 3);
	print_percent_field(output, value->why ? 0 : value->share);
	print_separators(output, 1);
	if (!value->why)
		fprintf(output->stream, "%.10g", value->value);
	print_text_field(output, label);
	print_separators(output, 1);
	print_text_field(output, name);
}

static void print_tab_metric_fields(const struct cli_results_output *output,
				    const struct pmucat_figure *value, const char *name)
{
	if (value->why)
		fputs("<not counted>", output->stream);
	else
		fprintf(output->stream, "%.10g", value->value);
	print_text_field(output, value->metric->unit);
	print_text_field(output, name);
	print_text_field(output, "metric");
	print_percent_field(output, value->why ? 0 : value->share);
}

static void print_metric(const struct cli_results_output *output, const struct pmucat_figure *value)
{
	[[CLI_AUTO_FREE]] char *name = cli_format_metric_name(value);

	print_time_prefix(output);
	if (output->separator)
		print_perf_metric_fields(output, value, name);
	else
		print_tab_metric_fields(output, value, name);
	print_metric_notes(output, value);
	fputc('\n', output->stream);
}

void cli_print_result_lines(const struct cli_results_output *output)
{
	const struct pmucat_measured_event *event;
	const struct pmucat_figure *value;

	for (size_t i = 0; (event = pmucat_measurement_event(output->measurement, i)); i++)
		for (size_t count_index = 0; count_index < MAX(event->nr_counts, 1); count_index++)
			print_count_line(output, i, count_index);
	for (size_t i = 0; (value = pmucat_measurement_figure(output->measurement, i)); i++)
		print_metric(output, value);
}
