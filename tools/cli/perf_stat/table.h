/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The lines of the current interval of a run. Each line has a slot, which the same line of the
 * next interval reuses.
 */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its arguments more than once */
/* checkpatch: COMPLEX_MACRO: an iterator cannot be in parentheses */
#ifndef PMUCAT_CLI_PERF_STAT_TABLE_H
#define PMUCAT_CLI_PERF_STAT_TABLE_H

#include "cli/perf_stat/events.h"
#include "cli/perf_stat/template.h"

constexpr size_t CLI_MAX_SLOTS = 1 << 20;
constexpr int CLI_MAX_CORE_TYPES = 4;
/*
 * If several of its metrics share an uncore event, perf 6.1 and 6.12 print it once for each, and
 * add the later ones' instances to the earlier ones. Of n instances, that makes at least 2n - 1.
 */
constexpr double CLI_DOUBLE_COUNT_RATIO = 1.4;

enum cli_tree_index {
	CLI_STRINGS,
	CLI_TARGETS,
	CLI_SLOTS,
	CLI_PMUS,
	CLI_INSTANCES,
	CLI_SCOPES,
	CLI_NAMES,
	CLI_COUNTS,
	CLI_RUN_EVENTS,
	CLI_NR_TREES
};

/* Each object of a table starts with its key. Strings in a key are interned. */
struct cli_key {
	const void *first;
	const void *second;
	uintptr_t number;
};

/* The longest that any event of one type of core ran on a target. */
struct cli_core_time {
	double percent;
	double time_running;
};

struct cli_target {
	struct cli_key key;
	enum cli_target_type type;
	const char *id;     /* or nullptr */
	const char *cgroup; /* nullptr if the line has no such column */

	/* For hybrid.c. */
	size_t interval_number;
	double task_time;
	struct cli_core_time core_times[CLI_MAX_CORE_TYPES];
};

struct cli_contribution {
	struct cli_column_count *count; /* nullptr if it is unused */
	struct cli_pmu_scope *scope;
	struct cli_slot *slot;
	struct cli_contribution *next; /* of @count */
	struct pmucat_series *series;  /* nullptr until the first reading */
};

/* An event that is in several groups has a slot for each, on each target. */
struct cli_slot {
	struct cli_key key;
	const struct cli_count_event *event;
	struct cli_target *target;
	unsigned int run;
	unsigned int group;
	unsigned int occurrence;
	int core_type; /* an index into the table's, or -1 */
	struct cli_slot *first_occurrence;
	struct cli_slot *previous_occurrence;
	struct cli_slot *next_occurrence;
	struct cli_slot *last_filled; /* of a first occurrence, in its interval */

	struct cli_slot *successor; /* the slot of the line that followed this one */
	struct cli_line_template *template;

	size_t interval_number; /* in which @values were set */
	struct cli_count_values values;
	double run_value; /* summed over the intervals */
	double run_time_running;
	bool is_extrapolated;                     /* in any of them */
	struct cli_contribution contributions[2]; /* to its own event, and to a sum of instances */
};

struct cli_core_type {
	const char *pmu;
	const char *events[PMUCAT_MAX_GROUP];
	size_t event_count;
	bool is_checked;
	bool is_multiplexed;
};

struct cli_count_table {
	struct cli_count_events *events;
	struct pmucat_error *error;
	void *trees[CLI_NR_TREES]; /* for tsearch() */

	struct cli_slot **slots; /* in the order of their first lines */
	size_t slot_count;
	size_t bound_count; /* the slots that have their contributions */
	size_t known_count; /* the slots whose event is known */
	struct cli_slot *last_slot;
	struct cli_column_count *counts;
	struct cli_core_type core_types[CLI_MAX_CORE_TYPES];
	int core_type_count;

	/* From the run's first line. */
	enum cli_count_format format;
	bool has_time;
	bool is_from_pmucat;
	bool is_cpu_wide;
	bool prints_idle_threads; /* perf stat -a --per-thread leaves out zero counts */

	bool has_missing_line;
	size_t interval_number; /* from 1 */
	double time;            /* the end of the interval, in seconds */
	double previous_time;
	double assumed_first_duration; /* if it was taken from the first timestamp; else 0 */
	double previous_duration;
};

void cli_init_count_table(struct cli_count_table *table, struct cli_count_events *events,
			  struct pmucat_error *error);
/* The table must be initialized again before any other use. */
void cli_free_count_table(struct cli_count_table *table);

/* Returns the object for @key in @tree. A new one is zeroed except for its key; see *@is_new. */
void *cli_intern_object(struct cli_count_table *table, enum cli_tree_index tree, struct cli_key key,
			size_t size, bool *is_new);
const char *cli_intern_string(struct cli_count_table *table, const char *text);

/* These return nullptr past CLI_MAX_SLOTS. The second fills the next empty slot of @line. */
struct cli_slot *cli_intern_first_occurrence(struct cli_count_table *table,
					     const struct cli_count_event *event,
					     const struct cli_count_line *line);
struct cli_slot *cli_insert_line(struct cli_count_table *table, const struct cli_count_event *event,
				 const struct cli_count_line *line);

static inline bool cli_is_slot_filled(const struct cli_count_table *table,
				      const struct cli_slot *slot)
{
	return slot->interval_number == table->interval_number;
}

#define cli_for_each_filled_slot(slot, table)						\
	for (struct cli_slot **next__ = (table)->slots, *(slot);				\
	     next__ < (table)->slots + (table)->slot_count && ((slot) = *next__); next__++)	\
		if (cli_is_slot_filled(table, slot))

static inline void cli_fill_slot(struct cli_count_table *table, struct cli_slot *slot,
				 const struct cli_count_values *values)
{
	slot->values = *values;
	slot->interval_number = table->interval_number;
	slot->first_occurrence->last_filled = slot;
	table->last_slot = slot;
}

/* Returns the slot that followed the last one in the previous interval, if it is next to fill. */
static inline struct cli_slot *cli_predict_next_slot(const struct cli_count_table *table)
{
	struct cli_slot *slot = table->last_slot ? table->last_slot->successor : nullptr;

	if (!slot || cli_is_slot_filled(table, slot) ||
	    (slot->previous_occurrence && !cli_is_slot_filled(table, slot->previous_occurrence)))
		return nullptr;
	return slot;
}

/* hybrid.c: sets the core type of a new slot of a task, if its event is a hybrid CPU's. */
void cli_assign_core_type(struct cli_count_table *table, struct cli_slot *slot, bool is_new_count);
/* Makes the values of this interval's slots cover only the task's time on their type of core. */
void cli_undo_hybrid_scaling(struct cli_count_table *table);
/* interval.c: adds the table's interval to the results as readings, and empties its slots. */
[[nodiscard]] int cli_flush_interval(struct cli_count_table *table);
/* repeats.c: adds a table without timestamps to the results, as the runs that it holds. */
[[nodiscard]] int cli_flush_repeated_runs(struct cli_count_table *table);

#endif
