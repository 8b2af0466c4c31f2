/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Groups the slots of a table into counts, and detects counts with missing or extra lines. */
#ifndef PMUCAT_CLI_PERF_STAT_COVERAGE_H
#define PMUCAT_CLI_PERF_STAT_COVERAGE_H

#include "cli/perf_stat/table.h"

/* perf prints all events of a PMU for the same scopes. */
struct cli_pmu {
	struct cli_key key;
	struct cli_pmu_scope *scopes;
	size_t scope_count;
	unsigned int instance_count;
	const struct cli_pmu_scope *late_scope; /* one that the first interval lacks; or nullptr */
};

/* A target and cgroup of a PMU, or of one of its instances. */
struct cli_pmu_scope {
	struct cli_key key;
	const struct cli_target *target;
	const char *instance; /* or nullptr */
	struct cli_pmu_scope *next;
	const struct cli_column_count *seen_by;

	/* For an uncore PMU. */
	size_t interval_number;
	double min_time_enabled;
};

struct cli_run_event {
	struct cli_key key;
	size_t event_index;
	unsigned int run;
	unsigned int group_count;
	bool has_merged_count;

	/* For a time event, such as duration_time. */
	size_t interval_number;
	struct pmucat_series *series;
};

/* An event as the file names it. */
struct cli_name {
	struct cli_key key;
	const struct cli_count_event *event;
	struct cli_pmu *pmu;
	struct cli_run_event *run_event; /* nullptr if no metric needs it */
	struct cli_column_count *first_count;
	enum cli_target_type target_type;
	bool is_instance_sum;
	const char *reason; /* if set, none of its counts has a value */
};

/* The lines of one name and group: one line for each scope of its PMU. */
struct cli_column_count {
	struct cli_key key;
	struct cli_name *name;
	unsigned int group;
	size_t first_interval_number;
	size_t line_count; /* in this interval */
	struct cli_contribution *contributions;
	struct cli_column_count *next; /* of the table */
	const char *missing_line;      /* describes the first; or nullptr */
	const char *reason;            /* if set, the count has no value */
	bool is_dropped;
};

struct cli_run_event *cli_intern_run_event(struct cli_count_table *table, size_t event_index,
					   unsigned int run);
[[nodiscard]] int cli_bind_slots_to_counts(struct cli_count_table *table);
void cli_invalidate_incomplete_counts(struct cli_count_table *table);

#endif
