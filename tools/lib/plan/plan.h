/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Splits a list of events into the fewest runs. */
#ifndef PMUCAT_LIB_PLAN_PLAN_H
#define PMUCAT_LIB_PLAN_PLAN_H

#include "core/sched/schedule.h"
#include "lib/plan/runs.h"

/* Shared by several plans for one host. The caller sets the first three, and zeroes the rest. */
struct pmucat_plan_context {
	const char *cpu;
	struct pmucat_conditions options;
	bool bound_only; /* compute only the lower bound; the plan may have no runs */
	/* The host's core PMU types, in order of appearance. @options applies to the first. */
	u32 nr_types;
	u32 types[PMUCAT_MAX_CORE_PMUS];
	struct pmucat_conditions detected[PMUCAT_MAX_CORE_PMUS];
};

/* pmucat_plan() for events that are already encoded. */
int pmucat_plan_create(struct pmucat_plan_context *context, const struct pmucat_encoding *events,
		       const unsigned int *set_ids, size_t count, struct pmucat_plan **result,
		       struct pmucat_error *error);

#endif
