// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Lower bounds on the number of groups. N events that are confined to K counters or registers
 * need N / K groups, and event sets that conflict pairwise need one group each.
 */
#include "lib/plan/planner.h"

#define MAX_MASKS		256
#define MAX_CLIQUE_ATTEMPTS	200000

/* Distinct bitmasks of counters or of resources. */
struct mask_list {
	u64 masks[MAX_MASKS];
	u32 count;
};

/* The constraints of one scenario. The first @nr_common are in every group. */
struct constraint_list {
	const struct pmucat_problem *problem;
	u32 scenario;
	const struct pmucat_constraint **items;
	u32 nr_common;
	u32 count;
	u64 *values; /* scratch, one for each item */
};

static void add_unique_mask(struct mask_list *list, u64 mask)
{
	for (u32 i = 0; i < list->count; i++)
		if (list->masks[i] == mask)
			return;
	if (mask && list->count < MAX_MASKS)
		list->masks[list->count++] = mask;
}

/* A union of disjoint masks never gives a better bound than one of the masks does. */
static void add_overlapping_unions(struct mask_list *list)
{
	u32 initial_count = list->count;

	for (u32 i = 0; i < list->count; i++)
		for (u32 j = 0; j < initial_count; j++)
			if (list->masks[i] & list->masks[j])
				add_unique_mask(list, list->masks[i] | list->masks[j]);
}

static u32 count_needed_groups(u32 needed, u32 capacity, u32 reserved)
{
	return capacity > reserved ? DIV_ROUND_UP(needed, capacity - reserved) : 0;
}

/* The bound from the constraints that are confined to the counters in @mask. */
static u32 compute_counter_bound(const struct constraint_list *list, u64 mask)
{
	/* Element 0 is for the common constraints, and element 1 for the others. */
	u32 nr_counters[2] = { }, nr_pairs[2] = { };
	/* The constraints that limit their group's general counters, and their highest limit. */
	u32 nr_limited = 0, limit = 0;
	u32 capacity = hweight64(mask), limited_groups = 0;

	for (u32 i = 0; i < list->count; i++) {
		const struct pmucat_constraint *constraint = list->items[i];
		bool paired = constraint->paired && !(constraint->counters & ~PMUCAT_GENERAL);
		bool is_packed = i >= list->nr_common;

		if (constraint->counters & ~mask)
			continue;
		nr_counters[is_packed] += 1 + paired;
		nr_pairs[is_packed] += paired;
		if (is_packed && constraint->general_limit < capacity) {
			nr_limited++;
			limit = max_t(u32, limit, constraint->general_limit);
		}
	}
	/* The limited events fill groups of @limit counters, and the rest fill whole groups. */
	if (limit > nr_counters[0] && !(mask & ~PMUCAT_GENERAL) && !nr_pairs[1]) {
		limited_groups = count_needed_groups(nr_limited, limit, nr_counters[0]);
		nr_counters[1] -= min(nr_counters[1], limited_groups * (limit - nr_counters[0]));
	}
	return max(limited_groups + count_needed_groups(nr_counters[1], capacity, nr_counters[0]),
		   count_needed_groups(nr_pairs[1], capacity / 2, nr_pairs[0]));
}

/* The resources that the alternatives use in @slot; 0 unless all put the same value there. */
static u64 get_resource_mask(const struct pmucat_constraint *constraint, u32 slot)
{
	const struct pmucat_sched_alternative *alt;
	u64 mask = 0;

	pmucat_for_each_alternative(alt, constraint) {
		if (slot >= alt->nr_uses ||
		    alt->values[slot] != constraint->alternatives->values[slot])
			return 0;
		mask |= BIT_ULL(alt->resources[slot]);
	}
	return mask;
}

static int compare_values(const void *a, const void *b)
{
	return pmucat_compare_u64(*(const u64 *)a, *(const u64 *)b);
}

static u32 count_occupied_resources(const struct constraint_list *list, u32 count, u64 mask)
{
	u32 nr_values = 0, nr_distinct = 0;

	for (u32 i = 0; i < count; i++) {
		for (u32 slot = 0; slot < PMUCAT_MAX_RESOURCE_USES; slot++) {
			u64 resources = get_resource_mask(list->items[i], slot);

			if (resources && !(resources & ~mask)) {
				list->values[nr_values++] =
					list->items[i]->alternatives->values[slot];
				break;
			}
		}
	}
	if (!(mask & ~list->problem->context.rules->exclusive))
		return nr_values;
	qsort(list->values, nr_values, sizeof(*list->values), compare_values);
	for (u32 i = 0; i < nr_values; i++)
		nr_distinct += !i || list->values[i] != list->values[i - 1];
	return nr_distinct;
}

static u32 compute_resource_bound(const struct constraint_list *list, u64 mask)
{
	u32 reserved = count_occupied_resources(list, list->nr_common, mask);
	u32 total = count_occupied_resources(list, list->count, mask);

	return count_needed_groups(total - reserved, hweight64(mask), reserved);
}

static u32 compute_capacity_bound(const struct constraint_list *list)
{
	u32 bound = 1;
	struct mask_list counters = { }, resources = { };

	for (u32 i = 0; i < list->count; i++) {
		add_unique_mask(&counters, list->items[i]->counters);
		for (u32 slot = 0; slot < PMUCAT_MAX_RESOURCE_USES; slot++)
			add_unique_mask(&resources, get_resource_mask(list->items[i], slot));
	}
	add_overlapping_unions(&counters);
	add_overlapping_unions(&resources);
	for (u32 i = 0; i < counters.count; i++)
		bound = max(bound, compute_counter_bound(list, counters.masks[i]));
	for (u32 i = 0; i < resources.count; i++)
		bound = max(bound, compute_resource_bound(list, resources.masks[i]));
	return bound;
}

static void add_event_constraint(struct constraint_list *list, u32 event)
{
	list->items[list->count++] = pmucat_get_constraint(list->problem, list->scenario, event);
}

/* Adds auxiliary event @aux once per group that its class needs, less the listed ones. */
static void add_aux_event_constraints(const struct pmucat_planner *planner,
				      struct constraint_list *list, u16 aux)
{
	u32 class_id = planner->aux_links[aux].class_id, nr_listed = 0;
	struct constraint_list scratch = *list;

	for (u32 i = 0; i < planner->nr_common_events; i++)
		if (planner->aux_links[planner->common_events[i]].class_id == class_id)
			return;
	scratch.items += list->count;
	scratch.nr_common = 0;
	scratch.count = 0;
	for (u32 i = 0; i < planner->nr_events; i++) {
		const struct pmucat_aux_link *link = &planner->aux_links[planner->events[i]];

		if (link->class_id != class_id)
			continue;
		nr_listed += !link->aux_index;
		add_event_constraint(&scratch, planner->events[i]);
	}
	for (u32 i = compute_capacity_bound(&scratch); i > nr_listed; i--)
		add_event_constraint(list, aux);
}

static void collect_constraints(const struct pmucat_planner *planner, struct constraint_list *list)
{
	const struct pmucat_problem *problem = planner->problem;

	list->count = 0;
	for (u32 i = 0; i < PMUCAT_MAX_WATCHDOGS; i++)
		if (problem->active_watchdogs & BIT(i))
			list->items[list->count++] = &problem->watchdogs[i];
	for (u32 i = 0; i < planner->nr_common_events; i++)
		add_event_constraint(list, planner->common_events[i]);
	list->nr_common = list->count;
	for (u32 i = 0; i < planner->nr_events; i++)
		add_event_constraint(list, planner->events[i]);
	for (u32 i = planner->nr_common_events + planner->nr_events; i < problem->count; i++)
		add_aux_event_constraints(planner, list, i);
}

/* Greedily collects sets that conflict pairwise, starting from set @first. Returns their number. */
static u32 grow_clique(struct pmucat_planner *planner, u32 first, u16 *clique, u64 attempt_limit)
{
	const struct pmucat_event_set *sets = planner->sets;
	u32 size = 0, j;

	for (u32 i = 0; i < planner->nr_sets && planner->nr_attempts < attempt_limit; i++) {
		u16 pair[2] = { (first + i) % planner->nr_sets };

		for (j = size; j; j--) {
			pair[1] = clique[j - 1];
			if (j < size && sets[pair[1]].full_hash == sets[clique[j]].full_hash)
				continue;
			if (pmucat_planner_can_schedule(planner, pair, 2))
				break;
		}
		if (!j)
			clique[size++] = pair[0];
	}
	return size;
}

static u32 compute_clique_bound(struct pmucat_planner *planner, u16 *clique)
{
	u64 attempt_limit = planner->nr_attempts + MAX_CLIQUE_ATTEMPTS;
	u32 bound = 1;

	for (u32 first = 0; first < planner->nr_sets; first++)
		if (!first ||
		    planner->sets[first].shape_hash != planner->sets[first - 1].shape_hash)
			bound = max(bound, grow_clique(planner, first, clique, attempt_limit));
	return bound;
}

int pmucat_planner_compute_lower_bound(struct pmucat_planner *planner)
{
	const struct pmucat_problem *problem = planner->problem;
	u32 capacity = 2 * problem->count + PMUCAT_MAX_WATCHDOGS;
	struct constraint_list list = {
		.problem = problem,
		.items = calloc(capacity, sizeof(const struct pmucat_constraint *)),
		.values = calloc(capacity, sizeof(*list.values)),
	};
	u16 *clique = calloc(capacity, sizeof(*clique));
	int err = list.items && list.values && clique ? 0 : -ENOMEM;

	if (!err)
		planner->lower_bound = compute_clique_bound(planner, clique);
	for (; !err && list.scenario < problem->nr_scenarios; list.scenario++) {
		collect_constraints(planner, &list);
		planner->lower_bound = max(planner->lower_bound, compute_capacity_bound(&list));
	}
	free(list.items);
	free(list.values);
	free(clique);
	return err;
}
