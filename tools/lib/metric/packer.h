/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Planning by metric. An event set is all events of a metric if they can share a group, and else
 * one of them. Event sets are packed into bins, in which they share their common events.
 */
#ifndef PMUCAT_LIB_METRIC_PACKER_H
#define PMUCAT_LIB_METRIC_PACKER_H

#include "lib/metric/measurement.h"
#include "lib/plan/plan.h"

/* A bin is a run, which may have several PMUs' events. */
#define PMUCAT_MAX_BIN_EVENTS	(2 * PMUCAT_MAX_GROUP)

struct pmucat_index_set {
	u32 count;
	u16 events[PMUCAT_MAX_BIN_EVENTS]; /* sorted indexes into the measurement's events */
};

struct pmucat_packer {
	struct pmucat_measurement *m;
	struct pmucat_plan_context context;
	struct pmucat_index_set *event_sets;
	size_t event_set_count;
	struct pmucat_index_set *bins; /* some may be empty */
	u32 nr_bins;
	u32 lower_bound;
	/* The planner's input, with capacity for all events. */
	struct pmucat_encoding *encodings;
	unsigned int *event_set_ids;
	struct pmucat_plan *failed_plan; /* the first; the result if no event can be counted */
};

/* Returns nullptr if it has too many events for a group. */
struct pmucat_plan *pmucat_packer_plan_one_run(struct pmucat_packer *packer,
					       const struct pmucat_index_set *set);
bool pmucat_packer_is_schedulable(struct pmucat_packer *packer, const struct pmucat_index_set *set);
/* If listed events cannot be scheduled, their failed plan becomes that of the measurement. */
void pmucat_build_event_sets(struct pmucat_packer *packer);

static inline bool pmucat_has_plan_or_error(const struct pmucat_measurement *m)
{
	return m->plan || m->error.code;
}

void pmucat_pack_event_sets(struct pmucat_packer *packer);

#endif
