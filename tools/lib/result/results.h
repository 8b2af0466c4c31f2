/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A view has a total for each event, group and open run, and a total has a series for each cgroup.
 * When a run ends, its totals are added to the means of its pass.
 */
#ifndef PMUCAT_RESULTS_H
#define PMUCAT_RESULTS_H

#include "lib/metric/counts.h"

/* The key of a total, with the number of a run, and of a mean, with the number of a pass. */
struct pmucat_count_key {
	u32 view_index;
	u32 run;
	u32 event_index;
	u32 group;
};

/* A sum of readings. */
struct pmucat_sum {
	double value;
	double time_enabled;
	double time_running;
	double time_missed;
	double time_unscheduled; /* the part of @time_enabled whose readings never ran */
	const char *reason;
	const char *idle_reason;
	unsigned int schedule_id;
	bool has_reading;
	bool has_active_reading;
};

struct pmucat_series {
	struct pmucat_total *total;
	const char *cgroup; /* without outer slashes; empty for all tasks */
	struct pmucat_results *results;
	struct pmucat_series *next; /* of the total */
	struct pmucat_sum interval;
	struct pmucat_sum earlier_intervals;
};

struct pmucat_total {
	struct pmucat_count_key key;
	struct pmucat_series *series;
	struct pmucat_total *next; /* of the view */
};

struct pmucat_mean {
	struct pmucat_count_key key;
	struct pmucat_count count;         /* its value and running ratio are sums over the runs */
	struct pmucat_count_detail detail; /* and so is its running time */
	struct pmucat_mean *next;          /* of the view */
};

struct pmucat_view_entry {
	struct pmucat_view public;
	u32 index;
	struct pmucat_total *totals, **totals_end;
	struct pmucat_mean *means, **means_end;
};

/* The counts of an event that the results replace are those from @foreign_count on. */
struct pmucat_event_state {
	bool has_series;
	size_t foreign_count;
	size_t mean_count; /* over all passes */
};

struct pmucat_results {
	struct pmucat_measurement *m;
	unsigned int kept_keys;

	/* Entry 0 has the series without kept keys. It is hidden if those are only times. */
	struct pmucat_view_entry **views;
	size_t view_count;
	bool has_unkeyed_counts;
	struct pmucat_total **open_totals;
	size_t open_total_count;
	struct pmucat_event_state *event_states;
	size_t event_state_count;
	u32 pass_count;

	void *view_tree;
	void *total_tree;
	void *series_tree;
	void *mean_tree;
	void *pass_tree;
};

static inline bool pmucat_is_time_event(const struct pmucat_results *results, size_t event_index)
{
	return results->m->events[event_index]->encoding.event_type == PMUCAT_EVENT_TYPE_TOOL;
}

int pmucat_compare_count_keys(const void *a, const void *b);
/* Sums the series of @total, without the cgroups that are inside another of them. */
struct pmucat_count pmucat_get_total_count(const struct pmucat_total *total,
					   enum pmucat_period period,
					   struct pmucat_count_detail *detail);
void pmucat_free_current_totals(struct pmucat_results *results);

#endif
