/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The contents of a plan. A "group" of the public API is a run: one perf group for each PMU. */
#ifndef PMUCAT_LIB_PLAN_RUNS_H
#define PMUCAT_LIB_PLAN_RUNS_H

#include "pmucat.h"

struct pmucat_run {
	size_t count;
	struct pmucat_placement *assignments;
	char *warning; /* nullptr if empty */
};

struct pmucat_plan {
	struct pmucat_verdict result; /* of the group that was scheduled last */
	__u32 conflict[PMUCAT_MAX_GROUP];
	size_t nr_conflict;
	struct pmucat_run *runs; /* has capacity for one run per event */
	size_t nr_runs;
	size_t lower_bound;
};

/* Returns 0 or -ENOMEM. With @is_new_group, the first of @assignments leads a perf group. */
int pmucat_run_add_events(struct pmucat_run *run, const struct pmucat_placement *assignments,
			  size_t count, bool is_new_group);

#endif
