/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The constraints of a list of events, computed once so that any subset is cheap to solve. */
#ifndef PMUCAT_SCHED_PROBLEM_H
#define PMUCAT_SCHED_PROBLEM_H

#include "core/sched/group.h"
#include "core/sched/solver.h"

struct pmucat_problem {
	struct pmucat_pmu_context context;
	const struct pmucat_encoding *events;
	u32 count;
	u64 sibling;
	bool has_warnings;

	/* A scenario has the group on one hardware thread. The group must fit in every scenario. */
	u32 nr_scenarios;
	u32 first_thread;
	u32 scenario; /* the one that was solved last */

	u32 active_watchdogs; /* a bitmask of @watchdogs */
	struct pmucat_constraint watchdogs[PMUCAT_MAX_WATCHDOGS];

	struct pmucat_solver solver;
	struct pmucat_constraint constraints[];
};

/* For any number of events of one PMU whose family has rules. Free *@result with kvfree(). */
int pmucat_problem_create(const struct pmucat_schedule_request *request,
			  struct pmucat_problem **result, struct pmucat_error *error);

/* Recomputes the constraints. A new problem assumes the worst case for unknown facts. */
void pmucat_problem_build_constraints(struct pmucat_problem *problem, bool best_case);

static inline const struct pmucat_constraint *pmucat_get_constraint(const struct pmucat_problem
									    *problem,
								    u32 scenario, u32 event)
{
	return &problem->constraints[scenario * problem->count + event];
}

/* Solve for up to PMUCAT_MAX_GROUP @members. In the solver, the watchdogs follow the members. */
enum pmucat_answer pmucat_problem_solve_scenario(struct pmucat_problem *problem, u32 scenario,
						 const u16 *members, u32 count);
enum pmucat_answer pmucat_problem_solve(struct pmucat_problem *problem, const u16 *members,
					u32 count);

/* The events of @problem must conflict. The answer is unknown if the solver runs out of steps. */
void pmucat_explain_conflict(struct pmucat_problem *problem, struct pmucat_verdict *result,
			     struct pmucat_text *message);

#endif
