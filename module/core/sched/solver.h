/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The backtracking search: takes constraints, and gives each an alternative and a counter. */
#ifndef PMUCAT_SCHED_SOLVER_H
#define PMUCAT_SCHED_SOLVER_H

#include "core/sched/rules.h"

#define PMUCAT_MAX_RESOURCES	64
#define PMUCAT_MAX_WATCHDOGS	2	/* one for each thread */
#define PMUCAT_MAX_CONSTRAINTS	(PMUCAT_MAX_GROUP + PMUCAT_MAX_WATCHDOGS)
/* For one request, including the explanation of a conflict. Takes some milliseconds. */
#define PMUCAT_SOLVER_MAX_STEPS	1000000

struct pmucat_solver {
	const struct pmucat_rules *rules;
	const struct pmucat_constraint *constraints[PMUCAT_MAX_CONSTRAINTS];
	u32 count;
	u64 enforced_resources;
	bool enforce_counters;
	int steps_left; /* shared by any number of runs */

	u8 choice[PMUCAT_MAX_CONSTRAINTS];
	u8 counter[PMUCAT_MAX_CONSTRAINTS];
	u16 driver_order[PMUCAT_MAX_CONSTRAINTS]; /* in which the driver assigns counters */

	u8 search_order[PMUCAT_MAX_CONSTRAINTS];
	u32 max_depth;
	u64 used_resources[PMUCAT_MAX_CONSTRAINTS + 1]; /* by depth */
	u64 pinned_counters[PMUCAT_MAX_CONSTRAINTS + 1];
	u64 values[PMUCAT_MAX_RESOURCES];
};

static inline const struct pmucat_sched_alternative *
pmucat_solver_get_chosen_alt(const struct pmucat_solver *solver, u32 index)
{
	return &solver->constraints[index]->alternatives[solver->choice[index]];
}

/* One step of a stable insertion sort: adds @index to @order, which holds the lower indexes. */
static inline void pmucat_insert_index_sorted(u16 *order, u16 *keys, u32 index, u16 key)
{
	u32 i;

	for (i = index; i && keys[i - 1] > key; i--) {
		keys[i] = keys[i - 1];
		order[i] = order[i - 1];
	}
	keys[i] = key;
	order[i] = index;
}

/* Returns PMUCAT_CANNOT_TELL if @solver->steps_left runs out. */
enum pmucat_answer pmucat_solver_run(struct pmucat_solver *solver);

#endif
