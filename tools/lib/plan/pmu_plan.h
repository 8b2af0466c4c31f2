/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Plans the events of one PMU. Every group of the plan is a result of the scheduler. */
#ifndef PMUCAT_LIB_PLAN_PMU_PLAN_H
#define PMUCAT_LIB_PLAN_PMU_PLAN_H

#include "core/sched/group.h"
#include "lib/plan/runs.h"

struct pmucat_pmu_events {
	struct pmucat_encoding *events; /* has capacity for as many auxiliary events again */
	unsigned int *set_ids;
	u16 *inputs; /* the indexes of @events in the whole list */
	u32 count;
	const char *cpu;
	struct pmucat_conditions options;
	struct pmucat_span name;
	bool show_name; /* before each counter name */
	bool bound_only;
	bool skip_explanation;
	size_t nr_runs; /* that have a group of this PMU so far */
	struct pmucat_plan *plan;
	struct pmucat_error *error;
};

/* Returned in place of 0 or an errno if there is no plan. The plan's result has the reason. */
#define PMUCAT_NO_PLAN	1

/* Schedules the events @members as one group, into the plan's result. */
int pmucat_pmu_events_schedule(const struct pmucat_pmu_events *pmu, const u16 *members, u32 count);

int pmucat_plan_pmu_events(struct pmucat_pmu_events *pmu);

#endif
