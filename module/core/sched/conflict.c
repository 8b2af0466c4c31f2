// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * message names what remains.
 */
#include "core/sched/describe.h"
#include "core/sched/problem.h"

struct conflict {
	struct pmucat_problem *problem;
	u16 members[PMUCAT_MAX_GROUP];
	u32 count;
};

static bool solver_finds_conflict(struct conflict *conflict)
{
	return pmucat_problem_solve_scenario(conflict->problem, conflict->problem->scenario,
					     conflict->members, conflict->count) == PMUCAT_CONFLICT;
}

static bool have_same_constraint(const struct pmucat_problem *problem, u32 first, u32 second)
{
	const struct pmucat_constraint *a = &problem->constraints[first];
	const struct pmucat_constraint *b = &problem->constraints[second];

	return problem->nr_scenarios == 1 && a->nr_alternatives == 1 && b->nr_alternatives == 1 &&
	       !a->alternatives->nr_uses && !b->alternatives->nr_uses &&
	       a->counters == b->counters && a->paired == b->paired &&
	       a->general_limit == b->general_limit;
}

/* Starts at the end, so that the user's first events remain. Returns true if it dropped any. */
static bool drop_unneeded_events(struct conflict *conflict)
{
	u32 initial_count = conflict->count, i = initial_count;
	u16 *members = conflict->members;

	/* One event remains, even if the rules give the watchdog no counter at all. */
	while (i-- && conflict->count > 1) {
		size_t tail_size = (conflict->count - 1 - i) * sizeof(*members);
		u16 dropped = members[i];

		/* The next member is known to be necessary, so an equivalent one is too. */
		if (tail_size && have_same_constraint(conflict->problem, dropped, members[i + 1]))
			continue;
		memmove(members + i, members + i + 1, tail_size);
		if (pmucat_problem_solve(conflict->problem, members, conflict->count - 1) ==
		    PMUCAT_CONFLICT) {
			conflict->count--;
		} else {
			memmove(members + i + 1, members + i, tail_size);
			members[i] = dropped;
		}
	}
	return conflict->count < initial_count;
}

static void drop_unneeded_watchdogs(struct conflict *conflict)
{
	struct pmucat_problem *problem = conflict->problem;

	for (u32 i = PMUCAT_MAX_WATCHDOGS; i--;) {
		if (!(problem->active_watchdogs & BIT(i)))
			continue;
		problem->active_watchdogs &= ~BIT(i);
		if (!solver_finds_conflict(conflict))
			problem->active_watchdogs |= BIT(i);
	}
}

/* Drops the counters first, as a register is a more specific cause; then the highest resources. */
static void drop_unneeded_resources(struct conflict *conflict)
{
	struct pmucat_solver *solver = &conflict->problem->solver;
	const struct pmucat_sched_alternative *alt;
	u64 untested = 0;

	for (u32 i = 0; i < solver->count; i++)
		pmucat_for_each_alternative(alt, solver->constraints[i])
			for (u32 use = 0; use < alt->nr_uses; use++)
				untested |= BIT_ULL(alt->resources[use]);
	solver->enforced_resources = untested;
	if (!untested)
		return;
	solver->enforce_counters = false;
	solver->enforce_counters = !solver_finds_conflict(conflict);
	while (untested) {
		u64 bit = BIT_ULL(fls64(untested) - 1);

		untested &= ~bit;
		solver->enforced_resources &= ~bit;
		if (!solver_finds_conflict(conflict))
			solver->enforced_resources |= bit;
	}
}

static bool spans_smt_threads(const struct pmucat_solver *solver)
{
	for (u32 i = 1; i < solver->count; i++)
		if (solver->constraints[i]->thread != solver->constraints[0]->thread)
			return true;
	return false;
}

static void describe_events_and_watchdogs(struct pmucat_text *text, const struct conflict *conflict)
{
	const struct pmucat_solver *solver = &conflict->problem->solver;
	bool show_threads = spans_smt_threads(solver);

	for (u32 i = 0; i < solver->count; i++) {
		if (text->length > PMUCAT_MAX_NAMES_LENGTH && i + 1 < conflict->count) {
			pmucat_text_printf(text, "%s%u more events",
					   solver->count > conflict->count ? ", " : " and ",
					   conflict->count - i);
			i = conflict->count - 1;
			continue;
		}
		pmucat_add_list_separator(text, i, solver->count, " and ");
		if (i < conflict->count)
			pmucat_describe_event(text,
					      &conflict->problem->events[conflict->members[i]]);
		else
			pmucat_text_add(text, "the NMI watchdog");
		if (show_threads)
			pmucat_text_printf(text, " on thread %u", solver->constraints[i]->thread);
	}
}

/* The union of the counter sets that more constraints can use than they have counters. */
static u64 find_oversubscribed_counters(const struct pmucat_solver *solver)
{
	const struct pmucat_sched_alternative *alt;
	u64 oversubscribed = 0;

	for (u32 i = 0; i < solver->count; i++) {
		pmucat_for_each_alternative(alt, solver->constraints[i]) {
			u32 nr_users = 0;

			for (u32 j = 0; j < solver->count; j++)
				nr_users += !!(solver->constraints[j]->counters & alt->counters);
			if (nr_users > hweight64(alt->counters))
				oversubscribed |= alt->counters;
		}
	}
	return oversubscribed;
}

static void describe_resources(struct pmucat_text *text, const struct pmucat_solver *solver,
			       u64 counters)
{
	u32 count = hweight64(solver->enforced_resources) + solver->enforce_counters, i = 0;

	for (u64 resources = solver->enforced_resources; resources; resources &= resources - 1) {
		pmucat_add_list_separator(text, i++, count, " and ");
		pmucat_text_add(text, solver->rules->resources[__ffs64(resources)].name);
	}
	if (solver->enforce_counters) {
		pmucat_add_list_separator(text, i, count, " and ");
		pmucat_describe_counters(text, solver->rules, counters, " and ");
	}
}

static void describe_counter_shortage(struct pmucat_text *text, const struct pmucat_solver *solver,
				      u64 counters)
{
	u32 limit = PMUCAT_MAX_COUNTERS;
	const char *suffix = "";
	bool has_pair = false;

	for (u32 i = 0; i < solver->count; i++) {
		limit = min_t(u32, limit, solver->constraints[i]->general_limit);
		has_pair |= solver->constraints[i]->paired;
	}
	if (has_pair && solver->count == 1) {
		pmucat_text_add(text, " needs a pair of counters, but has only ");
	} else if (has_pair) {
		pmucat_text_add(text, " do not fit, with their counter pairs, on ");
	} else if (hweight64(counters) == 1) {
		pmucat_text_add(text, " both need ");
	} else if (solver->count > hweight64(counters)) {
		pmucat_text_add(text, " need ");
		pmucat_add_small_decimal(text, solver->count);
		pmucat_text_add(text, " counters, but can use only ");
	} else if (limit < hweight64(counters & PMUCAT_GENERAL)) {
		pmucat_text_printf(text, " may use only %u of ", limit);
		suffix = ": with SMT on, the kernel halves them to work around an erratum";
	} else {
		pmucat_text_add(text, " conflict on ");
		suffix = ", which the kernel assigns lowest first and never reassigns";
	}
	pmucat_describe_counters(text, solver->rules, counters, " and ");
	pmucat_text_add(text, suffix);
}

static void describe_conflict_cause(struct pmucat_text *text, struct pmucat_text *resource,
				    const struct pmucat_solver *solver)
{
	u64 resources = solver->enforced_resources, counters = 0;

	for (u32 i = 0; i < solver->count; i++)
		counters |= solver->constraints[i]->counters;
	if (resources)
		counters = find_oversubscribed_counters(solver) ?: counters;
	describe_resources(resource, solver, counters);
	if (!resources) {
		describe_counter_shortage(text, solver, counters);
	} else if (solver->enforce_counters || hweight64(resources) > 1) {
		pmucat_text_add(text, " cannot all be served by ");
		describe_resources(text, solver, counters);
	} else if (resources & solver->rules->exclusive) {
		pmucat_text_add(text, solver->count == 2 ? " both need " : " compete for ");
		describe_resources(text, solver, counters);
	} else {
		pmucat_text_add(text, " ");
		pmucat_text_add(text, solver->rules->resources[__ffs64(resources)].conflict_text);
	}
}

static void describe_conflict(struct conflict *conflict, struct pmucat_verdict *result,
			      struct pmucat_text *message)
{
	struct pmucat_text resource = pmucat_text_init(result->resource, sizeof(result->resource));
	const struct pmucat_pmu_context *context = &conflict->problem->context;
	const struct pmucat_solver *solver = &conflict->problem->solver;

	for (u32 i = 0; i < conflict->count; i++)
		result->conflict |= BIT_ULL(conflict->members[i]);
	describe_events_and_watchdogs(message, conflict);
	if (!solver->constraints[0]->nr_alternatives) {
		pmucat_text_add(&resource, "counter");
		pmucat_text_printf(message, " %s", solver->constraints[0]->reject_reason);
		if (!context->aux_present)
			pmucat_describe_aux_event(message, "; put first, for example, ",
						  &conflict->problem->events[*conflict->members],
						  context->cpu);
		return;
	}
	describe_conflict_cause(message, &resource, solver);
	if (context->rules->has_threads && !(context->flags & PMUCAT_FIT_SMT_OFF) &&
	    !spans_smt_threads(solver))
		pmucat_text_printf(message, " on thread %u", solver->constraints[0]->thread);
}

void pmucat_explain_conflict(struct pmucat_problem *problem, struct pmucat_verdict *result,
			     struct pmucat_text *message)
{
	struct conflict conflict = { .problem = problem, .count = problem->count };

	for (u32 i = 0; i < conflict.count; i++)
		conflict.members[i] = i;
	/* If the driver chooses the alternatives, dropping one event can make another droppable. */
	while (drop_unneeded_events(&conflict) && problem->context.rules->is_driver_choice)
		cond_resched();
	/* Select the scenario in which the remaining events conflict. */
	if (problem->nr_scenarios > 1)
		pmucat_problem_solve(problem, conflict.members, conflict.count);
	drop_unneeded_watchdogs(&conflict);
	drop_unneeded_resources(&conflict);
	if (!solver_finds_conflict(&conflict) || problem->solver.steps_left <= 0) {
		result->answer = PMUCAT_CANNOT_TELL;
		return;
	}
	result->answer = PMUCAT_CONFLICT;
	describe_conflict(&conflict, result, message);
}
