/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The data structures of a measurement, and its memory. */
/* checkpatch: MACRO_ARG_REUSE: pmucat_append() takes plain lvalues. */
#ifndef PMUCAT_LIB_METRIC_MEASUREMENT_H
#define PMUCAT_LIB_METRIC_MEASUREMENT_H

#include "lib/catalog/extension.h"
#include "lib/formula/formula.h"
#include "lib/metric/preset_table.h"
#include "lib/util/array.h"

/* Metrics are looked up and bound separately for each core type of the CPU. */
struct pmucat_core_type {
	const struct pmucat_set_entry *base; /* or nullptr */
	const char *pmu;
	struct pmucat_extension_list extensions;
	void *metric_map;            /* the bound metrics, by name */
	void *event_map;             /* the event names that have been looked up */
	void *group_tree;            /* the metric groups, by name */
	u32 indexed_extension_count; /* the extensions that are in @group_tree */
	struct pmucat_bound_metric *presets[PMUCAT_NR_PRESETS];
};

/* An equivalent formula for an event or a metric; see alternatives.c. */
struct pmucat_alternative {
	struct pmucat_formula *formula;
	struct pmucat_alternative *next;
};

struct pmucat_count_detail {
	double time_running;    /* summed over the count's CPUs, threads and PMU instances */
	unsigned int run_count; /* the repeated runs of which the count is the mean */
};

/* One event, shared by all the strings that encode it. */
struct pmucat_input_event {
	struct pmucat_measured_event public;
	struct pmucat_encoding encoding;
	struct pmucat_span cpu_filter; /* count only on the CPUs of this core PMU; or empty */
	struct pmucat_count *counts;
	struct pmucat_count_detail *details; /* one for each count */
	const char *skip_reason;             /* why the planner rejected the event, or nullptr */
	struct pmucat_alternative *alternatives;
	bool is_alternative_input; /* it becomes needed when a recorded count names it */
	bool is_needed;
	bool is_unassigned; /* no rule says whether it can be scheduled */
	u16 index;          /* in the measurement's events, if it is needed */
	u32 event_set_id;
	u32 walk_id;
};

/* The value of a subexpression. */
struct pmucat_value {
	double number;
	double running_ratio;
	const char *reason;                     /* why there is no number, or nullptr */
	const struct pmucat_input_event *event; /* that @reason is about, or nullptr */
	const struct pmucat_count *count;       /* identifies the time slice, or nullptr */
	bool is_split;
	bool is_estimate;
};

struct pmucat_bound_metric {
	const struct pmucat_preset *preset; /* or nullptr */
	const char *variant_description;    /* of a preset that has a formula */
	struct pmucat_metric public;
	struct pmucat_core_type *core;
	struct pmucat_formula *formula;   /* nullptr while it is being bound */
	struct pmucat_formula *threshold; /* bound only if the metric is selected */
	u32 height;                       /* the longest chain of references from it */
	u32 walk_id;
	bool has_event_sets;                     /* the planner has created them */
	struct pmucat_selected_metric *selected; /* or nullptr */
	struct pmucat_alternative *alternatives;
	/* With and without slices. References can reach a metric on exponentially many paths. */
	struct pmucat_cached_value {
		u32 evaluation_id;
		u32 slice_id;
		struct pmucat_value value;
	} cache[2];
};

/* A metric that the caller asked for. */
struct pmucat_selected_metric {
	struct pmucat_figure result;
	struct pmucat_bound_metric *metric;
	const char *skip_reason; /* why it can have no value, or nullptr */
	bool has_range;          /* it is a percentage of slots or cycles */
	char message[PMUCAT_MESSAGE_SIZE];
	unsigned int groups[PMUCAT_MAX_GROUP];
};

struct pmucat_measurement {
	struct pmucat *cat;
	unsigned int flags;
	struct pmucat_error error; /* the first error; its code is 0 until then */
	void **allocations;
	size_t allocation_count;

	struct pmucat_core_type cores[PMUCAT_MAX_CORE_PMUS];
	u32 nr_cores;
	struct pmucat_constant_entry *constants; /* the caller's, and then the host's */
	size_t constant_count;
	struct pmucat_input_event **events; /* the needed ones */
	size_t event_count;
	struct pmucat_selected_metric **selected;
	size_t selected_count;
	struct pmucat_input_event **collected; /* the result of pmucat_collect_events() */
	u32 collected_count;

	void *event_map; /* all events, by canonical encoding */
	void *label_map; /* the first @labelled_count needed events, by label */
	size_t labelled_count;
	void *string_map;
	u32 reference_depth;   /* of the metric that is being bound */
	u32 walk_id;           /* marks the events and metrics that the current walk has visited */
	u32 evaluation_id;     /* marks the cached values of the current evaluation */
	u32 slice_count;       /* the last slice id */
	bool has_alternatives; /* they are bound at the first recorded count */

	struct pmucat_plan *plan;
	struct pmucat_stat *stat; /* while it counts; else nullptr */
	void (*free_stat)(struct pmucat_measurement *m);
};

/* Sets the first error of @m to ENOMEM unless @is_allocated, which it returns. */
static inline bool pmucat_check_allocation(struct pmucat_measurement *m, bool is_allocated)
{
	if (!is_allocated && !m->error.code)
		pmucat_error_set(&m->error, -ENOMEM, "out of memory for the measurement");
	return is_allocated;
}

/* Copies the first error of @m to @error, which may be nullptr, and returns its code or 0. */
int pmucat_measurement_get_error(const struct pmucat_measurement *m, struct pmucat_error *error);

/* Returns the item of @tree that equals @item, or else adds a copy. Returns nullptr on ENOMEM. */
void *pmucat_tree_intern(void **tree, const void *item, size_t size, __compar_fn_t compare,
			 bool *is_new);

/* On ENOMEM, the following set the error of @m, and return false, nullptr or "". */

#define pmucat_append(m, array, count, item) \
	pmucat_check_allocation(m, pmucat_array_grow(&(array), count, 1) && \
				   ((array)[(count)++] = (item), true))

/* Memory that is freed with @m: zeroed, taken over from malloc(), or formatted. */
void *pmucat_arena_alloc(struct pmucat_measurement *m, size_t size);
void *pmucat_arena_adopt(struct pmucat_measurement *m, void *allocated);
const char *pmucat_arena_printf(struct pmucat_measurement *m, const char *format, ...)
	__printf(2, 3);
/* Returns a copy of @text that is freed with @m. Equal strings share one copy. */
const char *pmucat_intern_string(struct pmucat_measurement *m, const char *text);

/* Maps from strings. @key is not copied, and keeps the first @value that it is added with. */
bool pmucat_map_add(struct pmucat_measurement *m, void **map, const char *key, void *value);
void *pmucat_map_find(void *const *map, const char *key);

#endif
