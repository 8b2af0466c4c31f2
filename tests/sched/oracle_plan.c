// SPDX-License-Identifier: GPL-2.0
/* Compares plans for short lists with the best partition into sets that the kernel counts. */
#include "oracle.h"
#include "lib/plan/plan.h"

#define MAX_LIST	12
#define NO_PLAN		U8_MAX
#define MAX_PERMUTED	6

struct list {
	struct test_group group;
	unsigned int set_ids[MAX_LIST];
	u32 common_events;
	bool counts[BIT(MAX_LIST)]; /* by subset */
};

static void generate_event_list(const struct test_family *family, struct list *list)
{
	u32 i;

	memset(list, 0, sizeof(*list));
	list->group.count = MAX_LIST - (get_random_below(2) ? get_random_below(MAX_LIST) : 0);
	family->generate(&list->group);
	list->group.options.sibling = 0;
	if (get_random_below(2))
		return;
	for (i = get_random_below(3); i--;) {
		list->set_ids[get_random_below(list->group.count)] = i + 1;
		list->set_ids[get_random_below(list->group.count)] = i + 1;
	}
	if (get_random_below(2)) {
		i = get_random_below(list->group.count);
		list->set_ids[i] = PMUCAT_PLAN_EVERYWHERE;
		list->common_events = BIT(i);
	}
}

/* check_planned_groups() tests the returned order, so long sets that conflict need no permuting. */
static bool is_counted_by_kernel(const struct test_family *family, const struct test_group *group,
				 const struct pmucat_verdict *result)
{
	if (group->count <= MAX_PERMUTED || result->answer == PMUCAT_FITS)
		return is_counted_in_some_order(family, group);
	return family->kernel(group, nullptr) == COUNTS;
}

/* Fills in @list->counts, and checks the scheduler on each subset whose own subsets all count. */
static void schedule_and_check_all_subsets(const struct test_family *family, struct list *list)
{
	struct pmucat_verdict result;
	u32 set, remaining;

	list->counts[0] = true;
	for (set = 1; set < BIT(list->group.count); set++) {
		struct test_group subset = get_group_subset(&list->group, set);

		for (remaining = set; remaining && list->counts[set & ~BIT(__ffs(remaining))];)
			remaining &= remaining - 1;
		if (remaining)
			continue;
		if (schedule_test_group(&subset, &result, nullptr))
			abort();
		list->counts[set] = is_counted_by_kernel(family, &subset, &result);
		if (result.answer != (list->counts[set] ? PMUCAT_FITS : PMUCAT_CONFLICT) ||
		    result.conflict != (list->counts[set] ? 0 : BIT(subset.count) - 1))
			record_group_error(&subset, "brute force disagrees", result.message);
	}
}

static bool is_valid_group(const struct list *list, u32 set)
{
	u32 i, j;

	if (!list->counts[set | list->common_events])
		return false;
	for (i = 0; i < list->group.count; i++)
		for (j = 0; list->set_ids[i] && j < i; j++)
			if (list->set_ids[i] == list->set_ids[j] && (set >> i ^ set >> j) & 1)
				return false;
	return true;
}

static u32 count_min_groups(const struct list *list)
{
	u32 all = (BIT(list->group.count) - 1) & ~list->common_events, set, subset;
	bool possible[BIT(MAX_LIST)];
	u8 min_groups[BIT(MAX_LIST)] = { 0 };

	if (!all)
		return is_valid_group(list, 0) ? 1 : NO_PLAN;
	for (set = 1; set <= all; set++) {
		possible[set] = is_valid_group(list, set);
		min_groups[set] = NO_PLAN;
		for (subset = set; subset && !(set & ~all); subset = (subset - 1) & set)
			if (possible[subset] && min_groups[set ^ subset] + 1 < min_groups[set])
				min_groups[set] = min_groups[set ^ subset] + 1;
	}
	return min_groups[all];
}

static void check_planned_groups(const struct test_family *family, const struct list *list,
				 const struct pmucat_plan *plan)
{
	u32 seen = 0, index, i;

	for (index = 0; index < pmucat_plan_groups(plan); index++) {
		struct test_group group = { .options = list->group.options };
		size_t count;
		const struct pmucat_placement *assignments = pmucat_plan_group(plan, index, &count);
		u32 set = 0;

		for (i = 0; i < count; i++) {
			set |= BIT(assignments[i].input);
			group.events[i] = list->group.events[assignments[i].input];
			group.events[group.count++].config = assignments[i].code;
		}
		if (family->kernel(&group, nullptr) != COUNTS || hweight32(set) != count ||
		    ~set & list->common_events || set & seen & ~list->common_events ||
		    !is_valid_group(list, set))
			record_group_error(&group, "a planned group is wrong", "");
		seen |= set;
	}
	if (seen != BIT(list->group.count) - 1)
		record_group_error(&list->group, "an event is missing from the plan", "");
}

void test_plans_against_brute_force(const struct test_family *family, u32 lists)
{
	static struct list list;
	u32 planned = 0, i;

	for (i = 0; i < lists; i++) {
		struct pmucat_plan_context context = { };
		struct pmucat_plan *plan;
		u32 min_groups;

		generate_event_list(family, &list);
		schedule_and_check_all_subsets(family, &list);
		min_groups = count_min_groups(&list);
		context.options = list.group.options;
		if (pmucat_plan_create(&context, list.group.events, list.set_ids, list.group.count,
				       &plan, nullptr))
			abort();
		if (min_groups == NO_PLAN ? pmucat_plan_answer(plan) != PMUCAT_CONFLICT :
					    pmucat_plan_groups(plan) != min_groups ||
						    pmucat_plan_lower_bound(plan) != min_groups)
			record_group_error(&list.group,
					   "the plan does not have the minimum group count",
					   pmucat_plan_message(plan));
		else if (min_groups != NO_PLAN)
			check_planned_groups(family, &list, plan);
		planned += min_groups != NO_PLAN;
		pmucat_plan_free(plan);
	}
	report_and_reset_group_errors(planned > lists / 10,
				      "%s: brute force agrees with fit, its conflicts and plan on %u lists of up to %u (%u have a plan)",
				      family->name, lists, MAX_LIST, planned);
}
