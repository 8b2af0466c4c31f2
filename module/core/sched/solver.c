// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Tries every combination of alternatives whose resource uses are compatible. For each, it assigns
 * counters greedily, as the drivers do: Linux would not find a better assignment.
 */
#include "core/sched/solver.h"

#define STEPS_PER_RESCHED	4096
#define EVEN_COUNTERS		0x55555555

static bool assign_counters(struct pmucat_solver *solver)
{
	u32 count = solver->count, nr_general = 0, limit = PMUCAT_MAX_COUNTERS;
	u16 keys[PMUCAT_MAX_CONSTRAINTS];
	u64 used = 0;

	for (u32 i = 0; i < count; i++)
		pmucat_insert_index_sorted(solver->driver_order, keys, i,
					   pmucat_solver_get_chosen_alt(solver, i)->rank << 8 |
						   solver->constraints[i]->priority);
	for (u32 i = 0; i < count; i++) {
		u32 index = solver->driver_order[i];
		const struct pmucat_constraint *constraint = solver->constraints[index];
		u64 free = pmucat_solver_get_chosen_alt(solver, index)->counters & ~used;
		u64 mask = 1;

		if (free & ~PMUCAT_GENERAL) {
			free &= ~PMUCAT_GENERAL;
		} else {
			nr_general++;
			if (constraint->paired) {
				free &= free >> 1 & EVEN_COUNTERS;
				mask = 3;
			}
		}
		if (!free) {
			if (solver->enforce_counters)
				return false;
			free = pmucat_solver_get_chosen_alt(solver, index)->counters;
		}
		solver->counter[index] = __ffs64(free);
		used |= mask << solver->counter[index];
		limit = min_t(u32, limit, constraint->general_limit);
	}
	return nr_general <= limit || !solver->enforce_counters;
}

/* Computes the state at @depth + 1 by adding @alt to that at @depth. False on a conflict. */
static bool apply_alternative(struct pmucat_solver *solver, u32 depth,
			      const struct pmucat_sched_alternative *alt)
{
	u64 used = solver->used_resources[depth], pinned = solver->pinned_counters[depth];

	if (solver->enforce_counters && !(alt->counters & (alt->counters - 1))) {
		if (pinned & alt->counters)
			return false;
		pinned |= alt->counters;
	}
	for (u32 i = 0; i < alt->nr_uses; i++) {
		u32 resource = alt->resources[i];
		u64 bit = BIT_ULL(resource) & solver->enforced_resources;

		if (!(used & bit))
			solver->values[resource] = alt->values[i];
		else if (solver->rules->exclusive & bit ||
			 solver->values[resource] != alt->values[i])
			return false;
		used |= bit;
	}
	solver->used_resources[depth + 1] = used;
	solver->pinned_counters[depth + 1] = pinned;
	return true;
}

/* If the failed alternative used no new resource, others with the same counters would fail too. */
static void select_next_alternative(struct pmucat_solver *solver, u32 depth)
{
	u32 index = solver->search_order[depth];
	bool can_prune = solver->used_resources[depth] == solver->used_resources[depth + 1];
	u64 counters = pmucat_solver_get_chosen_alt(solver, index)->counters;

	do {
		solver->choice[index]++;
	} while (can_prune && solver->choice[index] < solver->constraints[index]->nr_alternatives &&
		 pmucat_solver_get_chosen_alt(solver, index)->counters == counters);
}

/*
 * Constraints with one alternative come first in the search order, so that their conflicts are
 * found once. Returns false if the constraints are trivially unsatisfiable.
 */
static bool init_search(struct pmucat_solver *solver)
{
	u32 count = solver->count, depth = 0;
	bool has_choices = false;
	u64 counters = 0;

	for (u32 i = 0; i < count; i++) {
		const struct pmucat_constraint *constraint = solver->constraints[i];

		if (!constraint->nr_alternatives)
			return false;
		counters |= constraint->counters;
		solver->choice[i] = 0;
		if (constraint->nr_alternatives > 1)
			has_choices = true;
		else if (constraint->alternatives->nr_uses)
			solver->search_order[depth++] = i;
	}
	if (solver->enforce_counters && count > hweight64(counters))
		return false;
	for (u32 i = 0; has_choices && i < count; i++)
		if (solver->constraints[i]->nr_alternatives > 1)
			solver->search_order[depth++] = i;
	solver->max_depth = depth;
	solver->used_resources[0] = 0;
	solver->pinned_counters[0] = 0;
	return true;
}

enum pmucat_answer pmucat_solver_run(struct pmucat_solver *solver)
{
	const struct pmucat_rules *rules = solver->rules;
	u32 depth = 0, index;

	if (!init_search(solver))
		return PMUCAT_CONFLICT;
	while (solver->steps_left > 0) {
		if (!(--solver->steps_left % STEPS_PER_RESCHED))
			cond_resched();
		if (depth == solver->max_depth) {
			if (assign_counters(solver) &&
			    (!rules->is_driver_choice || rules->is_driver_choice(solver)))
				return PMUCAT_FITS;
			solver->steps_left -= solver->count;
		} else {
			index = solver->search_order[depth];
			if (solver->choice[index] < solver->constraints[index]->nr_alternatives) {
				if (apply_alternative(solver, depth,
						      pmucat_solver_get_chosen_alt(solver, index)))
					depth++;
				else
					solver->choice[index]++;
				continue;
			}
			solver->choice[index] = 0;
		}
		if (!depth-- ||
		    solver->constraints[solver->search_order[depth]]->nr_alternatives == 1)
			return PMUCAT_CONFLICT;
		select_next_alternative(solver, depth);
	}
	return PMUCAT_CANNOT_TELL;
}
