// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/schedule.h"
#include "lib/plan/planner.h"
#include "lib/plan/pmu_plan.h"
#include "lib/plan/probe_group.h"

/* Limits of pack_by_querying_scheduler(), where each attempt may be a probe. */
#define MAX_LOOK_BACK	24
#define MAX_ATTEMPTS	20000

/* The input index of @members[@index]. An auxiliary event gets that of an event that needs it. */
static u32 get_input_index(const struct pmucat_pmu_events *pmu, const u16 *members, u32 count,
			   u32 index)
{
	struct pmucat_aux_event aux, needed;
	u32 i;

	if (members[index] < pmu->count)
		return pmu->inputs[members[index]];
	pmucat_find_aux_event(&pmu->events[members[index]], pmu->cpu, &aux);
	for (i = 0; i + 1 < count; i++)
		if (pmucat_find_aux_event(&pmu->events[members[i]], pmu->cpu, &needed) &&
		    needed.class_id == aux.class_id)
			break;
	return pmu->inputs[members[i] < pmu->count ? members[i] : 0];
}

int pmucat_pmu_events_schedule(const struct pmucat_pmu_events *pmu, const u16 *members, u32 count)
{
	struct pmucat_encoding events[PMUCAT_MAX_GROUP];
	struct pmucat_schedule_request request = {
		.events = events,
		.count = count,
		.cpu = pmu->cpu,
		.options = &pmu->options,
		.probe = pmucat_probe_group,
		.skip_explanation = pmu->skip_explanation,
	};
	struct pmucat_plan *plan = pmu->plan;
	struct pmucat_verdict *result = &plan->result;
	int err;

	for (u32 i = 0; i < count; i++)
		events[i] = pmu->events[members[i]];
	err = pmucat_schedule_group(&request, result, pmu->error);
	if (err)
		return err;
	for (u32 i = 0; i < result->count; i++)
		result->events[i].input = get_input_index(pmu, members, count,
							  result->events[i].input);
	plan->nr_conflict = 0;
	for (u32 i = 0; i < count; i++)
		if (result->conflict & BIT_ULL(i) && members[i] < pmu->count)
			plan->conflict[plan->nr_conflict++] = pmu->inputs[members[i]];
	return result->answer == PMUCAT_FITS ? 0 : PMUCAT_NO_PLAN;
}

static int schedule_sets(struct pmucat_pmu_events *pmu, const struct pmucat_planner *planner,
			 const u16 *sets, u32 nr_sets)
{
	u16 members[PMUCAT_MAX_GROUP];
	u32 count = pmucat_planner_get_members(planner, sets, nr_sets, members);

	if (!count)
		return pmucat_fail(pmu->error, -E2BIG,
				   "PMU %.*s: a group has at most %u events, auxiliary ones included",
				   PMUCAT_SPAN_ARGS(pmu->name), PMUCAT_MAX_GROUP);
	return pmucat_pmu_events_schedule(pmu, members, count);
}

/* A plan exists if each set fits alone. */
static int check_each_set_fits(struct pmucat_pmu_events *pmu, const struct pmucat_planner *planner)
{
	int err = 0;

	if (planner->nr_common_events && !planner->nr_sets)
		return schedule_sets(pmu, planner, nullptr, 0);
	for (u16 i = 0; i < planner->nr_sets && !err; i++)
		err = schedule_sets(pmu, planner, &i, 1);
	return err;
}

/* With an unknown fact, the bound assumes the best case and the groups assume the worst. */
static int pack_by_constraints(struct pmucat_planner *planner, bool bound_only)
{
	bool has_unknown_fact = planner->problem->context.unknown_fact;
	u32 best_case_bound;
	int err;

	if (!planner->nr_sets) {
		planner->nr_bins = 1;
		planner->lower_bound = 1;
		return 0;
	}
	if (has_unknown_fact)
		pmucat_problem_build_constraints(planner->problem, true);
	pmucat_planner_sort_sets(planner);
	err = pmucat_planner_compute_lower_bound(planner);
	if (err || bound_only)
		return err;
	best_case_bound = planner->lower_bound;
	if (has_unknown_fact) {
		pmucat_problem_build_constraints(planner->problem, false);
		pmucat_planner_sort_sets(planner);
	}
	err = pmucat_planner_pack_sets(planner);
	if (err)
		return err;
	pmucat_planner_branch_and_bound(planner);
	if (has_unknown_fact)
		planner->lower_bound = best_case_bound;
	return 0;
}

/* Adds @set to @bin if the scheduler accepts it. An unknown answer gives PMUCAT_NO_PLAN. */
static int try_add_set(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner,
		       struct pmucat_bin *bin, u32 set, bool *is_added)
{
	u16 members[PMUCAT_MAX_GROUP];
	u32 count;
	int err;

	planner->nr_attempts++;
	if (bin->count == PMUCAT_MAX_GROUP)
		return 0;
	bin->sets[bin->count] = set;
	count = pmucat_planner_get_members(planner, bin->sets, bin->count + 1, members);
	if (!count)
		return 0;
	err = pmucat_pmu_events_schedule(pmu, members, count);
	*is_added = !err;
	bin->count += *is_added;
	return err > 0 && pmu->plan->result.answer == PMUCAT_CONFLICT ? 0 : err;
}

/* First fit over the last few bins, for events whose rules do not give the size of a group. */
static int pack_by_querying_scheduler(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner)
{
	const struct pmucat_uncore_desc *desc = pmu->events->uncore.desc;
	int err = 0;

	pmu->skip_explanation = true;
	for (u32 set = 0; set < planner->nr_sets && !err; set++) {
		u32 look_back = planner->nr_attempts < MAX_ATTEMPTS ? MAX_LOOK_BACK : 1;
		bool is_added = false;

		for (u32 bin = planner->nr_bins - min(planner->nr_bins, look_back);
		     bin < planner->nr_bins && !is_added && !err; bin++)
			err = try_add_set(pmu, planner, &planner->bins[bin], set, &is_added);
		if (!is_added)
			planner->bins[planner->nr_bins++] = pmucat_make_bin(set);
	}
	pmu->skip_explanation = false;
	planner->nr_bins = max(planner->nr_bins, 1U);
	planner->lower_bound = 1;
	/* An uncore PMU may have a fixed counter besides its general ones. */
	if (pmucat_has_uncore_desc(pmu->events) && desc->counters &&
	    !(desc->flags & PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS))
		planner->lower_bound = DIV_ROUND_UP(pmu->count, desc->counters + 1U);
	return err;
}

static void prefix_counter_name(struct pmucat_placement *assignment, struct pmucat_span prefix)
{
	char name[sizeof(assignment->counter)];
	struct pmucat_text text = pmucat_text_init(name, sizeof(name));

	pmucat_text_printf(&text, "%.*s %s", (int)prefix.length, prefix.text, assignment->counter);
	strscpy(assignment->counter, name, sizeof(assignment->counter));
}

static int append_group_to_run(struct pmucat_pmu_events *pmu)
{
	struct pmucat_run *run = &pmu->plan->runs[pmu->nr_runs++];
	struct pmucat_verdict *result = &pmu->plan->result;
	const char *previous = run->warning ?: "", *separator = *previous ? "; " : "";
	char *warning;

	pmu->plan->nr_runs = max(pmu->plan->nr_runs, pmu->nr_runs);
	for (u32 i = 0; pmu->show_name && i < result->count; i++)
		prefix_counter_name(&result->events[i], pmu->name);
	if (*result->message && !strstr(previous, result->message)) {
		if (asprintf(&warning, "%s%s%s", previous, separator, result->message) < 0)
			return -ENOMEM;
		free(run->warning);
		run->warning = warning;
	}
	return pmucat_run_add_events(run, result->events, result->count, true);
}

static int get_first_event(const struct pmucat_planner *planner, const struct pmucat_bin *bin)
{
	u16 first = U16_MAX;

	for (u16 i = 0; i < bin->count; i++)
		first = min(first, *planner->sets[bin->sets[i]].events);
	return first;
}

static int compare_first_events(const void *a, const void *b, void *planner)
{
	return get_first_event(planner, a) - get_first_event(planner, b);
}

static int append_bins_as_runs(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner)
{
	const struct pmucat_bin *bin;
	int err = 0;

	qsort_r(planner->bins, planner->nr_bins, sizeof(*bin), compare_first_events, planner);
	for (bin = planner->bins; bin < planner->bins + planner->nr_bins && !err; bin++) {
		err = schedule_sets(pmu, planner, bin->sets, bin->count);
		if (!err)
			err = append_group_to_run(pmu);
	}
	pmu->plan->lower_bound = max_t(size_t, pmu->plan->lower_bound, planner->lower_bound);
	return err;
}

/* Events that do not compete for counters all go into one run, as one perf group or more. */
static int plan_all_in_one_run(struct pmucat_pmu_events *pmu)
{
	size_t run = pmu->nr_runs;
	u16 members[PMUCAT_MAX_GROUP];
	u32 count;
	int err = 0;

	pmu->plan->lower_bound = max_t(size_t, pmu->plan->lower_bound, 1);
	for (u32 first = 0; first < pmu->count && !err; first += count) {
		for (count = 0; count < PMUCAT_MAX_GROUP && first + count < pmu->count; count++)
			members[count] = first + count;
		pmu->nr_runs = run;
		err = pmucat_pmu_events_schedule(pmu, members, count);
		if (!err)
			err = append_group_to_run(pmu);
	}
	return err;
}

/* Appends one auxiliary event of each needed class. Returns the total count, or -ENOMEM. */
static int append_aux_events(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner)
{
	struct pmucat_aux_link *links = calloc(2 * pmu->count, sizeof(*links));
	u32 total = pmu->count, index;
	struct pmucat_aux_event aux;

	if (!links)
		return -ENOMEM;
	for (u32 event = 0; event < pmu->count; event++) {
		if (!pmucat_find_aux_event(&pmu->events[event], pmu->cpu, &aux))
			continue;
		links[event].class_id = aux.class_id;
		if (aux.is_self)
			continue;
		for (index = pmu->count; index < total && links[index].class_id != aux.class_id;)
			index++;
		links[event].aux_index = index;
		if (index == total) {
			links[total].class_id = aux.class_id;
			pmu->events[total++] = pmucat_encode_aux_event(&pmu->events[event], &aux);
		}
	}
	if (total > pmu->count)
		planner->aux_links = links;
	else
		free(links);
	return total;
}

/* Leaves the planner without a problem unless every event's family has rules. */
static int create_problem(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner, u32 count)
{
	struct pmucat_schedule_request request = {
		.events = pmu->events, .count = count, .cpu = pmu->cpu, .options = &pmu->options
	};

	for (u32 i = 0; i < pmu->count; i++)
		if (!pmu->events[i].desc->family->rules)
			return 0;
	return pmucat_problem_create(&request, &planner->problem, pmu->error);
}

static int plan_sets(struct pmucat_pmu_events *pmu, struct pmucat_planner *planner)
{
	const struct pmucat_rules *rules = pmu->events->desc->family->rules;
	int total, err;

	if (pmu->events->config.flags & PMUCAT_NO_COUNTER || (rules && !rules->get_constraint))
		return plan_all_in_one_run(pmu);
	total = append_aux_events(pmu, planner);
	if (total < 0)
		return total;
	err = check_each_set_fits(pmu, planner);
	if (err)
		return err;
	err = create_problem(pmu, planner, total);
	if (err)
		return err;
	if (planner->problem && !planner->problem->context.unknown_reason &&
	    planner->problem->context.nr_general)
		err = pack_by_constraints(planner, pmu->bound_only);
	else if (!pmu->bound_only)
		err = pack_by_querying_scheduler(pmu, planner);
	if (err)
		return err;
	return append_bins_as_runs(pmu, planner);
}

int pmucat_plan_pmu_events(struct pmucat_pmu_events *pmu)
{
	struct pmucat_planner planner = { };
	int err = pmucat_planner_init(&planner, pmu->set_ids, pmu->count, pmu->error);

	if (!err)
		err = plan_sets(pmu, &planner);
	pmucat_planner_free(&planner);
	return err;
}
