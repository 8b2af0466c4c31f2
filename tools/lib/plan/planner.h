/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Bin packing: each item is a set of events that must share a group, and each bin is a group. */
#ifndef PMUCAT_LIB_PLAN_PLANNER_H
#define PMUCAT_LIB_PLAN_PLANNER_H

#include "core/sched/problem.h"
#include "pmucat.h"

struct pmucat_event_set {
	const u16 *events;
	u32 count;
	u32 aux_classes;  /* the class ids of its events' auxiliary events, ORed */
	u32 min_counters; /* the fewest counters that any of its events can use */
	u64 shape_hash;   /* equal for sets that differ only in their register values */
	u64 full_hash;    /* equal for interchangeable sets */
};

struct pmucat_bin {
	u16 count;
	u16 sets[PMUCAT_MAX_GROUP];
};

/* Links an event to its auxiliary event. Those follow the listed events in the problem. */
struct pmucat_aux_link {
	u32 class_id;  /* as in struct pmucat_aux_event, or 0 */
	u16 aux_index; /* the event to add; 0 if the event is auxiliary itself, or needs none */
};

struct pmucat_planner {
	struct pmucat_problem *problem;
	struct pmucat_aux_link *aux_links;   /* by event; nullptr if none needs an auxiliary */
	u16 common_events[PMUCAT_MAX_GROUP]; /* the events that are in every group */
	u32 nr_common_events;
	u16 *events; /* all the others, ordered by set */
	u32 nr_events;
	struct pmucat_event_set *sets;
	u32 nr_sets;
	struct pmucat_bin *bins; /* has capacity for one per set, and at least one */
	u32 nr_bins;
	u32 lower_bound;
	u64 nr_attempts; /* limits count attempts, not time, so that plans are reproducible */
};

static inline struct pmucat_bin pmucat_make_bin(u16 set)
{
	return (struct pmucat_bin){ .count = 1, .sets = { set } };
}

static inline int pmucat_compare_u64(u64 a, u64 b)
{
	return (a > b) - (a < b);
}

/* Builds the sets of a zeroed @planner, in the caller's order. */
int pmucat_planner_init(struct pmucat_planner *planner, const unsigned int *set_ids, u32 count,
			struct pmucat_error *error);
void pmucat_planner_free(struct pmucat_planner *planner);

/* Puts the most constrained sets first, and equal ones side by side. Needs @planner->problem. */
void pmucat_planner_sort_sets(struct pmucat_planner *planner);

/* Lists a group's events in the caller's order, then auxiliary ones. Returns 0 if too many. */
u32 pmucat_planner_get_members(const struct pmucat_planner *planner, const u16 *sets, u32 nr_sets,
			       u16 *members);
bool pmucat_planner_can_schedule(struct pmucat_planner *planner, const u16 *sets, u32 nr_sets);

bool pmucat_planner_try_add_set(struct pmucat_planner *planner, struct pmucat_bin *bin, u32 set);

/* The steps of packing, in order. Each set must fit alone. The first two return 0 or -ENOMEM. */
int pmucat_planner_compute_lower_bound(struct pmucat_planner *planner);
int pmucat_planner_pack_sets(struct pmucat_planner *planner);
void pmucat_planner_branch_and_bound(struct pmucat_planner *planner);

#endif
