// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Groups a list of events into sets, and tests whether some sets can be scheduled together. */
#include "lib/plan/planner.h"

static int compare_set_ids(const void *left, const void *right, void *context)
{
	const unsigned int *set_ids = context;
	u16 a = *(const u16 *)left, b = *(const u16 *)right;

	return pmucat_compare_u64(set_ids[a], set_ids[b]) ?: a - b;
}

static int split_into_sets(struct pmucat_planner *planner, const unsigned int *set_ids,
			   struct pmucat_error *error)
{
	const u16 *event = planner->events, *end = event + planner->nr_events;

	while (event < end) {
		struct pmucat_event_set *set = &planner->sets[planner->nr_sets++];

		set->events = event++;
		while (event < end && set_ids[*event] != PMUCAT_PLAN_ALONE &&
		       set_ids[*event] == set_ids[*set->events])
			event++;
		set->count = event - set->events;
		if (set->count + planner->nr_common_events > PMUCAT_MAX_GROUP)
			return pmucat_fail(error, -E2BIG, "a group has at most %u events, not %u",
					   PMUCAT_MAX_GROUP,
					   set->count + planner->nr_common_events);
	}
	return 0;
}

int pmucat_planner_init(struct pmucat_planner *planner, const unsigned int *set_ids, u32 count,
			struct pmucat_error *error)
{
	planner->events = calloc(count, sizeof(*planner->events));
	planner->sets = calloc(count, sizeof(*planner->sets));
	planner->bins = calloc(count, sizeof(*planner->bins));
	if (!planner->events || !planner->sets || !planner->bins)
		return pmucat_fail(error, -ENOMEM, "out of memory for the plan");

	for (u32 i = 0; i < count; i++) {
		if (set_ids[i] != PMUCAT_PLAN_EVERYWHERE)
			planner->events[planner->nr_events++] = i;
		else if (planner->nr_common_events < PMUCAT_MAX_GROUP)
			planner->common_events[planner->nr_common_events++] = i;
		else
			return pmucat_fail(error, -E2BIG,
					   "more than %u events must be in every group",
					   PMUCAT_MAX_GROUP);
	}
	qsort_r(planner->events, planner->nr_events, sizeof(*planner->events), compare_set_ids,
		(void *)set_ids);
	return split_into_sets(planner, set_ids, error);
}

void pmucat_planner_free(struct pmucat_planner *planner)
{
	kvfree(planner->problem);
	free(planner->aux_links);
	free(planner->events);
	free(planner->sets);
	free(planner->bins);
}

static void mix_hash(u64 *hash, u64 value)
{
	*hash = (*hash ^ value) * 0x9e3779b97f4a7c15ULL + 1;
	*hash ^= *hash >> 29;
}

static void hash_constraint(struct pmucat_event_set *set,
			    const struct pmucat_constraint *constraint)
{
	const struct pmucat_sched_alternative *alt;

	set->min_counters = min(set->min_counters, hweight64(constraint->counters));
	mix_hash(&set->shape_hash,
		 constraint->priority << 16 | constraint->general_limit << 8 | constraint->paired);
	pmucat_for_each_alternative(alt, constraint) {
		mix_hash(&set->shape_hash, alt->counters);
		mix_hash(&set->shape_hash, alt->rank);
		for (u32 i = 0; i < alt->nr_uses; i++) {
			mix_hash(&set->shape_hash, alt->resources[i]);
			mix_hash(&set->full_hash, alt->values[i]);
		}
	}
}

static int compare_hardest_first(const void *left, const void *right)
{
	const struct pmucat_event_set *a = left, *b = right;

	if (a->count != b->count)
		return pmucat_compare_u64(b->count, a->count);
	/* Sets that can share an auxiliary event stay adjacent. */
	if (a->aux_classes != b->aux_classes)
		return pmucat_compare_u64(b->aux_classes, a->aux_classes);
	if (a->min_counters != b->min_counters)
		return pmucat_compare_u64(a->min_counters, b->min_counters);
	if (a->shape_hash != b->shape_hash)
		return pmucat_compare_u64(a->shape_hash, b->shape_hash);
	if (a->full_hash != b->full_hash)
		return pmucat_compare_u64(a->full_hash, b->full_hash);
	return pmucat_compare_u64(*a->events, *b->events);
}

void pmucat_planner_sort_sets(struct pmucat_planner *planner)
{
	const struct pmucat_problem *problem = planner->problem;
	struct pmucat_event_set *set;

	for (set = planner->sets; set < planner->sets + planner->nr_sets; set++) {
		set->min_counters = U32_MAX;
		for (u32 scenario = 0; scenario < problem->nr_scenarios; scenario++)
			for (u32 i = 0; i < set->count; i++)
				hash_constraint(set, pmucat_get_constraint(problem, scenario,
									   set->events[i]));
		for (u32 i = 0; planner->aux_links && i < set->count; i++)
			set->aux_classes |= planner->aux_links[set->events[i]].class_id;
		mix_hash(&set->shape_hash, set->aux_classes);
		mix_hash(&set->full_hash, set->shape_hash);
	}
	qsort(planner->sets, planner->nr_sets, sizeof(*set), compare_hardest_first);
}

static bool has_aux_event(const struct pmucat_planner *planner, const u16 *members, u32 count,
			  u32 class_id)
{
	while (count--)
		if (planner->aux_links[members[count]].class_id == class_id &&
		    !planner->aux_links[members[count]].aux_index)
			return true;
	return false;
}

static u32 add_aux_events(const struct pmucat_planner *planner, u16 *members, u32 count)
{
	u32 nr_listed = count;

	for (u32 i = 0; i < nr_listed; i++) {
		const struct pmucat_aux_link *link = &planner->aux_links[members[i]];

		if (!link->aux_index || has_aux_event(planner, members, count, link->class_id))
			continue;
		if (count == PMUCAT_MAX_GROUP)
			return 0;
		members[count++] = link->aux_index;
	}
	return count;
}

u32 pmucat_planner_get_members(const struct pmucat_planner *planner, const u16 *sets, u32 nr_sets,
			       u16 *members)
{
	u32 total = planner->nr_common_events, index;

	memcpy(members, planner->common_events, total * sizeof(*members));
	for (u32 i = 0; i < nr_sets; i++) {
		const struct pmucat_event_set *set = &planner->sets[sets[i]];

		if (total + set->count > PMUCAT_MAX_GROUP)
			return 0;
		for (u32 j = 0; j < set->count; j++) {
			for (index = total++; index && members[index - 1] > set->events[j]; index--)
				members[index] = members[index - 1];
			members[index] = set->events[j];
		}
	}
	return planner->aux_links ? add_aux_events(planner, members, total) : total;
}

bool pmucat_planner_can_schedule(struct pmucat_planner *planner, const u16 *sets, u32 nr_sets)
{
	u16 members[PMUCAT_MAX_GROUP];
	u32 count = pmucat_planner_get_members(planner, sets, nr_sets, members);

	planner->nr_attempts++;
	planner->problem->solver.steps_left = PMUCAT_SOLVER_MAX_STEPS;
	return count && pmucat_problem_solve(planner->problem, members, count) == PMUCAT_FITS;
}

bool pmucat_planner_try_add_set(struct pmucat_planner *planner, struct pmucat_bin *bin, u32 set)
{
	if (bin->count == PMUCAT_MAX_GROUP)
		return false;
	bin->sets[bin->count] = set;
	if (!pmucat_planner_can_schedule(planner, bin->sets, bin->count + 1))
		return false;
	bin->count++;
	return true;
}
