// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/perf_stat/input.h"
#include "cli/perf_stat/runs.h"

/* Scaled counts are rounded in each interval. */
constexpr double SUMMARY_TOLERANCE = 0.01;

static void reset_table(struct cli_runs *runs)
{
	cli_free_count_table(&runs->table);
	cli_init_count_table(&runs->table, &runs->events, runs->table.error);
	runs->is_tentative = false;
	runs->has_footer = false;
}

/* For a table whose last interval has been flushed. */
static int end_timed_run(struct cli_runs *runs)
{
	runs->has_counts = true;
	reset_table(runs);
	return pmucat_results_end_runs(runs->events.sink->results, runs->table.error);
}

int cli_end_run(struct cli_runs *runs)
{
	int err = 0;

	runs->is_in_summary = false;
	if (!runs->table.slot_count)
		return 0;
	if (runs->table.has_time) {
		err = cli_flush_interval(&runs->table);
		return err ?: end_timed_run(runs);
	}
	if (!runs->is_tentative) {
		runs->has_counts = true;
		err = cli_flush_repeated_runs(&runs->table);
	}
	reset_table(runs);
	return err;
}

bool cli_continues_run(const struct cli_runs *runs, const struct cli_count_line *line)
{
	const struct cli_count_table *table = &runs->table;

	return table->slot_count && !runs->has_footer && line->format == table->format &&
	       line->has_time == table->has_time && line->time >= table->time;
}

static bool is_sum_of_intervals(const struct cli_slot *slot, const struct cli_count_values *values)
{
	double difference = values->value - slot->run_value;

	if (values->time_running)
		return values->time_running == slot->run_time_running;
	/* perf extrapolates a summary as a whole, so its value may differ by any amount. */
	return slot->is_extrapolated ||
	       MAX(difference, -difference) <= SUMMARY_TOLERANCE * (values->value + 1);
}

/* In CSV, a timestamp cannot be distinguished from the start of a thread's name. */
static int reject_mixed_timestamps(const struct cli_runs *runs, const struct cli_count_line *line)
{
	if (line->format != CLI_FORMAT_CSV || line->target_type != CLI_TARGET_THREAD)
		return 0;
	return cli_set_error(runs->table.error, -EINVAL,
			     "only some per-thread lines have a timestamp; give each run its own file");
}

/* @line is the first without a timestamp. It starts a summary, or a run with other events. */
static int end_intervals_at_summary(struct cli_runs *runs, const struct cli_count_event *event,
				    const struct cli_count_line *line)
{
	struct cli_count_table *table = &runs->table;
	int err = cli_flush_interval(table);
	const struct cli_slot *slot;

	if (err)
		return err;
	runs->summary_lines_left = table->known_count;
	runs->first_summary_line = *line;
	runs->is_in_summary = true;
	/* Intervals that lack a line do not add up to their summary. */
	if (line->is_summary || table->has_missing_line)
		return end_timed_run(runs);
	slot = cli_intern_first_occurrence(table, event, line);
	if (!slot || !slot->interval_number) {
		runs->is_in_summary = false;
		err = reject_mixed_timestamps(runs, line);
	} else if (!is_sum_of_intervals(slot, &line->values)) {
		err = cli_set_error(runs->table.error, -EINVAL,
				    "the count follows intervals, but is not their sum; give each run its own file, or remove the summary");
	}
	return err ?: end_timed_run(runs);
}

static int flush_before_line(struct cli_runs *runs, const struct cli_count_event *event,
			     const struct cli_count_line *line)
{
	struct cli_count_table *table = &runs->table;
	int err = 0;

	if (cli_continues_run(runs, line))
		return line->time > table->time ? cli_flush_interval(table) : 0;
	if (table->slot_count && line->format == table->format) {
		if (table->has_time && !line->has_time)
			return end_intervals_at_summary(runs, event, line);
		if (line->has_time && !table->has_time)
			err = reject_mixed_timestamps(runs, line);
	}
	if (!err && (table->slot_count || line->has_time))
		err = cli_end_run(runs);
	return err;
}

/* After all lines of the summary, another value for its first line starts another run. */
static bool skip_summary_line(struct cli_runs *runs, const struct cli_count_event *event,
			      const struct cli_count_line *line)
{
	const struct cli_count_line *first = &runs->first_summary_line;

	if (runs->summary_lines_left)
		runs->summary_lines_left -= event->is_known;
	else if (!strcmp(line->event, first->event) && !strcmp(line->target, first->target) &&
		 !strcmp(line->cgroup, first->cgroup) && line->values.value != first->values.value)
		runs->is_in_summary = false;
	return runs->is_in_summary;
}

int cli_add_run_line(struct cli_runs *runs, const struct cli_count_event *event,
		     const struct cli_count_line *line, struct cli_slot **slot)
{
	struct cli_count_table *table = &runs->table;
	int err = flush_before_line(runs, event, line);

	*slot = nullptr;
	if (err || (runs->is_in_summary && skip_summary_line(runs, event, line)))
		return err;
	if (!table->slot_count) {
		table->format = line->format;
		table->has_time = line->has_time;
		table->is_from_pmucat = line->is_from_pmucat;
		table->is_cpu_wide = runs->is_cpu_wide || runs->events.sink->is_cpu_wide;
		table->prints_idle_threads = runs->prints_idle_threads;
		runs->is_tentative = line->format == CLI_FORMAT_TEXT;
		runs->is_cpu_wide = false;
		runs->prints_idle_threads = false;
	}
	runs->is_tentative &= !line->has_perf_syntax;
	table->time = line->time;
	*slot = cli_insert_line(table, event, line);
	if (!*slot)
		return cli_set_error(runs->table.error, -E2BIG,
				     "an interval or a run has more than %zu lines", CLI_MAX_SLOTS);
	return 0;
}
