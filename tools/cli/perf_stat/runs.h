/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Finds where the intervals, summaries and runs of a file begin and end. */
#ifndef PMUCAT_CLI_PERF_STAT_RUNS_H
#define PMUCAT_CLI_PERF_STAT_RUNS_H

#include "cli/perf_stat/table.h"

struct cli_runs {
	struct cli_count_events events;
	struct cli_count_table table;
	bool has_counts; /* a run has been added to the results */

	/* The table has only text-format lines that could also be program output. */
	bool is_tentative;
	bool has_footer;
	bool is_cpu_wide;         /* according to the header of the next run */
	bool prints_idle_threads; /* likewise */

	/* A summary repeats the intervals before it, so it is skipped. */
	bool is_in_summary;
	size_t summary_lines_left;
	struct cli_count_line first_summary_line;
};

bool cli_continues_run(const struct cli_runs *runs, const struct cli_count_line *line);
/* *@slot gets the line's slot, or nullptr if the line was skipped. */
[[nodiscard]] int cli_add_run_line(struct cli_runs *runs, const struct cli_count_event *event,
				   const struct cli_count_line *line, struct cli_slot **slot);
[[nodiscard]] int cli_end_run(struct cli_runs *runs);

#endif
