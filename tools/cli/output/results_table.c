// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Prints counts and metric values on a terminal: tables, the top-down tree and a hint. */
#include <langinfo.h>
#include <libsmartcols/libsmartcols.h>
#include <math.h>

#include "cli/output/results.h"
#include "cli/util/table.h"

#define NUMBER_SIZE	32
#define MAX_BAR_WIDTH	25
/* The width of the tree's columns, without the name and the bar. */
#define TREE_MARGIN	40

enum column { NAME, VALUE, UNIT, RUNNING, NOTE };

struct report {
	FILE *stream;
	struct pmucat_measurement *measurement;
	const struct pmucat_figure **values;
	size_t metric_count;
	struct libscols_table *table;
	size_t bar_width;
};

static void start_table(struct report *report, const char *name, const char *value, int name_flags)
{
	report->table = cli_create_scols_table(report->stream);
	cli_add_scols_column(report->table, name, name_flags);
	cli_add_scols_column(report->table, value, SCOLS_FL_RIGHT);
	cli_add_scols_column(report->table, "", 0);
	cli_add_scols_column(report->table, "TIME", SCOLS_FL_RIGHT);
	cli_add_scols_column(report->table, "", 0);
}

static void print_and_free_table(struct report *report)
{
	if (scols_table_get_nlines(report->table)) {
		scols_print_table(report->table);
		fputc('\n', report->stream);
	}
	scols_unref_table(report->table);
}

static void set_cell_text(struct libscols_line *line, enum column column, char *text)
{
	pmucat_sanitize(text);
	scols_line_refer_data(line, column, text);
}

#define set_cell(line, column, ...)	set_cell_text(line, column, cli_asprintf(__VA_ARGS__))

/* Ignores the locale, which often has no digit grouping, or an ambiguous decimal comma. */
static void set_value_cell(struct libscols_line *line, double value, bool is_count)
{
	char digits[NUMBER_SIZE], grouped[2 * NUMBER_SIZE], *end = grouped;
	int length;

	if (fabs(value) >= 1e18 || (!is_count && value && fabs(value) < 0.01)) {
		set_cell(line, VALUE, "%.2g", value);
	} else if (!is_count && value < 1000) {
		set_cell(line, VALUE, "%.2f", value);
	} else {
		length = snprintf(digits, sizeof(digits), "%.0f", value);
		for (int i = 0; i <= length; i++) {
			if (i && i < length && (length - i) % 3 == 0)
				*end++ = ',';
			*end++ = digits[i];
		}
		set_cell(line, VALUE, "%s", grouped);
	}
}

static void set_running_percent(struct libscols_line *line, double running_ratio)
{
	set_cell(line, RUNNING, "%.0f%%",
		 running_ratio < 1 ? MIN(MAX(running_ratio * 100, 1), 99) : 100);
}

static void add_event_row(struct report *report, const struct pmucat_measured_event *event,
			  size_t index)
{
	struct libscols_line *line = cli_check_alloc(scols_table_new_line(report->table, nullptr));
	char unit[PMUCAT_ID_SIZE];
	double scale = pmucat_measurement_scale(report->measurement, index, unit);

	set_cell(line, NAME, "%s", event->label);
	if (event->best.why) {
		set_cell(line, VALUE, "%s", cli_get_missing_count_label(&event->best));
		return;
	}
	set_value_cell(line, event->best.value * scale, scale >= 1);
	set_cell(line, UNIT, "%s", unit);
	set_running_percent(line, event->best.share);
}

static void set_bar_cells(const struct report *report, struct libscols_line *line, double percent)
{
	const char *block = strcmp(nl_langinfo(CODESET), "UTF-8") ? "#" : "\u2588";
	size_t length = MIN(MAX(percent, 0), 100) / 100 * report->bar_width + 0.5;
	char bar[MAX_BAR_WIDTH * sizeof("\u2588")] = "", *end = bar;

	while (length--)
		end = stpcpy(end, block);
	set_cell(line, VALUE, "%.1f%%", percent);
	set_cell(line, UNIT, "%s", bar);
}

static struct libscols_line *add_metric_row(struct report *report,
					    const struct pmucat_figure *value,
					    struct libscols_line *parent)
{
	struct libscols_line *line = cli_check_alloc(scols_table_new_line(report->table, parent));

	scols_line_refer_data(line, NAME, cli_format_metric_name(value));
	if (value->why) {
		set_cell(line, VALUE, "no value");
		return line;
	}
	if (value->is_topdown && value->is_out_of_range) {
		set_cell(line, VALUE, "%.1f%%", value->value);
	} else if (value->is_topdown) {
		set_bar_cells(report, line, value->value);
	} else {
		set_value_cell(line, value->value, false);
		set_cell(line, UNIT, "%s", value->metric->unit);
	}
	set_running_percent(line, value->share);

	const char *mark = value->is_over_threshold ? "<- high" : "";
	char notes[sizeof("out of range, estimate, split")];

	if (value->is_out_of_range)
		mark = "out of range";
	snprintf(notes, sizeof(notes), "%s%s%s", mark, value->is_estimate ? ", estimate" : "",
		 value->is_split ? ", split" : "");
	set_cell(line, NOTE, "%s", notes + strspn(notes, ", "));
	if (value->is_over_threshold)
		scols_line_set_color(line, "\033[1;31m");
	return line;
}

static void add_child_rows(struct report *report, const struct pmucat_figure *parent,
			   struct libscols_line *line)
{
	for (size_t i = 0; i < report->metric_count; i++) {
		const struct pmucat_figure *value = report->values[i];

		if (value->is_topdown && value->parent == parent)
			add_child_rows(report, value, add_metric_row(report, value, line));
	}
}

static void print_topdown_tree(struct report *report)
{
	size_t width = cli_get_terminal_width(report->stream), used_width = 0;

	for (size_t i = 0; i < report->metric_count; i++)
		used_width = MAX(used_width, TREE_MARGIN + strlen(report->values[i]->metric->name) +
						     strlen(report->values[i]->pmu ?: ""));
	report->bar_width = MIN(MAX_BAR_WIDTH, MAX(width, used_width) - used_width);
	start_table(report, "TOP-DOWN", "PERCENT", SCOLS_FL_TREE);
	add_child_rows(report, nullptr, nullptr);
	print_and_free_table(report);
}

/* Consecutive events or metrics with the same reason, which are printed as one message. */
struct pending_reason {
	FILE *stream;
	const char *name;
	const char *reason;
	size_t repeat_count;
};

/* Prints the pending reason once @reason differs from it. A nullptr @reason flushes. */
static void print_or_merge_reason(struct pending_reason *pending, const char *name,
				  const char *reason)
{
	if (pending->reason && reason && !strcmp(pending->reason, reason)) {
		pending->repeat_count++;
		return;
	}
	if (pending->reason && pending->repeat_count)
		cli_print_paragraph(pending->stream, pending->name,
				    "%s. The same goes for the next %zu listed.", pending->reason,
				    pending->repeat_count);
	else if (pending->reason)
		cli_print_paragraph(pending->stream, pending->name, "%s.", pending->reason);
	*pending = (struct pending_reason){ .stream = pending->stream,
					    .name = name,
					    .reason = reason };
}

static void print_no_value_reasons(const struct report *report)
{
	const struct pmucat_measured_event *event;
	struct pending_reason pending = { .stream = report->stream };
	bool has_split = false;

	for (size_t i = 0; (event = pmucat_measurement_event(report->measurement, i)); i++)
		print_or_merge_reason(&pending, event->label,
				      event->is_listed ? event->best.why : nullptr);
	print_or_merge_reason(&pending, nullptr, nullptr);
	for (size_t i = 0; i < report->metric_count; i++) {
		print_or_merge_reason(&pending, report->values[i]->metric->name,
				      report->values[i]->why);
		has_split |= report->values[i]->is_split && !report->values[i]->why;
	}
	if (has_split)
		print_or_merge_reason(&pending, "split",
				      "the metric's events need several groups, so they were counted at different times");
	print_or_merge_reason(&pending, nullptr, nullptr);
}

static void print_out_of_range_errata(const struct report *report)
{
	for (size_t i = 0; i < report->metric_count; i++)
		if (report->values[i]->errata)
			cli_print_paragraph(report->stream, report->values[i]->metric->name,
					    "out of range; see the errata of %s",
					    report->values[i]->errata);
}

static bool has_children(const struct report *report, const struct pmucat_figure *parent)
{
	for (size_t i = 0; i < report->metric_count; i++)
		if (report->values[i]->parent == parent)
			return true;
	return false;
}

/*
 * Suggests the largest leaf that is over its threshold. A leaf without a threshold qualifies
 * unless it is retiring, which is useful work. A hybrid CPU uses only its busiest core type.
 */
static void print_drilldown_hint(const struct report *report)
{
	const char *pmu = pmucat_measurement_get_busiest_pmu(report->measurement);
	const struct pmucat_figure *best = nullptr, *value;
	[[CLI_AUTO_FREE]] char *name = nullptr;

	for (size_t i = 0; i < report->metric_count; i++) {
		value = report->values[i];
		if (pmu && value->pmu && strcmp(pmu, value->pmu))
			continue;
		if (value->why || value->is_out_of_range || !value->next ||
		    has_children(report, value) ||
		    (value->is_judged ? !value->is_over_threshold :
					!!strstr(value->metric->name, "retiring")))
			continue;
		if (!best || value->value > best->value)
			best = value;
	}
	if (!best)
		return;
	name = cli_format_metric_name(best);
	cli_print_paragraph(report->stream, "Next", "to break down %s, use -M %s", name,
			    best->next);
}

void cli_print_result_tables(const struct cli_results_output *output)
{
	struct report report = { .stream = output->stream, .measurement = output->measurement };
	const struct pmucat_measured_event *event;
	const struct pmucat_figure *value;

	while ((value = pmucat_measurement_figure(output->measurement, report.metric_count))) {
		cli_grow_array(&report.values, report.metric_count, 1);
		report.values[report.metric_count++] = value;
	}
	if (output->time)
		cli_print_paragraph(output->stream, "Time", "%.3f s", output->time);
	start_table(&report, "EVENT", "COUNT", 0);
	for (size_t i = 0;
	     (event = pmucat_measurement_event(output->measurement, i)) && event->is_listed; i++)
		add_event_row(&report, event, i);
	print_and_free_table(&report);
	start_table(&report, "METRIC", "VALUE", 0);
	for (size_t i = 0; i < report.metric_count; i++)
		if (!report.values[i]->is_topdown)
			add_metric_row(&report, report.values[i], nullptr);
	print_and_free_table(&report);
	print_topdown_tree(&report);
	print_no_value_reasons(&report);
	print_out_of_range_errata(&report);
	print_drilldown_hint(&report);
	free(report.values);
}
