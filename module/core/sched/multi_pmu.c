// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A perf group cannot span two PMUs, so each PMU's events are scheduled as a subgroup. The
 * list fits if every subgroup does.
 */
#include "core/sched/group.h"

struct multi_pmu {
	const struct pmucat_schedule_request *request;
	struct pmucat_verdict *result;
	u64 unscheduled; /* bit i: event i of @request */

	/* The current subgroup. */
	struct pmucat_schedule_request subgroup;
	struct pmucat_conditions options;
	struct pmucat_encoding events[PMUCAT_MAX_GROUP];
	u8 inputs[PMUCAT_MAX_GROUP]; /* the indexes of @events in @request */
	struct pmucat_verdict subgroup_result;
};

static bool is_same_subgroup(const struct pmucat_encoding *a, const struct pmucat_encoding *b)
{
	if (pmucat_is_core_event(a) || pmucat_is_core_event(b))
		return pmucat_is_core_event(a) == pmucat_is_core_event(b);
	if (pmucat_can_join_any_group(a) || pmucat_can_join_any_group(b))
		return pmucat_can_join_any_group(a) == pmucat_can_join_any_group(b);
	return pmucat_is_same_uncore_pmu(a, b);
}

static void select_subgroup(struct multi_pmu *multi, u64 members)
{
	u32 count = 0;

	multi->options.sibling = 0;
	do {
		u32 i = __ffs64(members);

		multi->options.sibling |= (multi->request->options->sibling >> i & 1) << count;
		multi->events[count] = multi->request->events[i];
		multi->inputs[count++] = i;
		members &= members - 1;
	} while (members);
	multi->subgroup.count = count;
}

static int schedule_by_pmu_kind(const struct pmucat_schedule_request *subgroup,
				struct pmucat_verdict *result, struct pmucat_error *error)
{
	const struct pmucat_encoding *first = subgroup->events;
	struct pmucat_text message = pmucat_schedule_result_init(result);
	u32 flags = first->config.flags;

	if (pmucat_is_core_event(first))
		return pmucat_schedule_core_events(subgroup, result, error);
	if (flags & PMUCAT_NO_COUNTER)
		pmucat_schedule_result_set_all_fit(result, subgroup, PMUCAT_NO_COUNTER_NAME);
	else if (first->uncore.desc)
		return pmucat_schedule_uncore_events(subgroup, false, result, error);
	/* An unknown PMU of another host has at least one counter. */
	else if (subgroup->count == 1 && flags & PMUCAT_NO_ATTR && !(flags & PMUCAT_ON_HOST))
		pmucat_schedule_result_set_all_fit(result, subgroup, "any counter");
	else
		pmucat_text_printf(&message, "pmucat has no counter rules for %.*s",
				   (int)first->pmu.length, first->pmu.text);
	return 0;
}

static void merge_assignments(struct multi_pmu *multi, bool is_new_group)
{
	const struct pmucat_verdict *source = &multi->subgroup_result;
	const struct pmucat_encoding *events = multi->events;
	struct pmucat_verdict *result = multi->result;
	struct pmucat_placement *merged = &result->events[result->count];
	struct pmucat_text message;

	for (u32 i = 0; i < source->count; i++) {
		merged[i] = source->events[i];
		merged[i].input = multi->inputs[source->events[i].input];
		/* Events of one instance cannot share a group with events of all instances. */
		if (i && events->event_type == PMUCAT_EVENT_TYPE_UNCORE &&
		    !pmucat_can_join_any_group(events) &&
		    !pmucat_spans_are_equal(events[source->events[i].input].pmu,
					    events[source->events[i - 1].input].pmu))
			merged[i].code.flags |= PMUCAT_NEW_GROUP;
	}
	if (result->count && is_new_group)
		merged->code.flags |= PMUCAT_NEW_GROUP;
	result->count += source->count;
	if (*source->message) {
		message = pmucat_schedule_result_add_clause(result);
		pmucat_text_add(&message, source->message);
	}
}

/* A conflict in one subgroup overrides an unknown answer for another. */
static void merge_subgroup_failure(struct multi_pmu *multi)
{
	struct pmucat_verdict *result = multi->result;

	if (result->answer != PMUCAT_FITS && multi->subgroup_result.answer != PMUCAT_CONFLICT)
		return;
	memcpy(result, &multi->subgroup_result, offsetof(struct pmucat_verdict, events));
	result->conflict = 0;
	for (u64 members = multi->subgroup_result.conflict; members; members &= members - 1)
		result->conflict |= BIT_ULL(multi->inputs[__ffs64(members)]);
}

static int schedule_subgroup(struct multi_pmu *multi, u32 first, bool is_new_group,
			     struct pmucat_error *error)
{
	const struct pmucat_schedule_request *request = multi->request;
	struct pmucat_verdict *result = &multi->subgroup_result;
	u64 members = BIT_ULL(first);
	int err;

	for (u32 i = first + 1; i < request->count; i++)
		members |= (u64)is_same_subgroup(&request->events[first], &request->events[i]) << i;
	multi->unscheduled &= ~members;
	select_subgroup(multi, members);
	err = schedule_by_pmu_kind(&multi->subgroup, result, error);
	if (err)
		return err;
	if (result->answer == PMUCAT_CANNOT_TELL && request->probe && !request->options->sibling)
		request->probe(&multi->subgroup, result);
	if (result->answer == PMUCAT_CANNOT_TELL &&
	    multi->options.flags & PMUCAT_FIT_TRUST_TABLES && pmucat_has_uncore_desc(multi->events))
		err = pmucat_schedule_uncore_events(&multi->subgroup, true, result, error);
	if (err)
		return err;
	if (result->answer != PMUCAT_FITS)
		merge_subgroup_failure(multi);
	else if (multi->result->answer == PMUCAT_FITS)
		merge_assignments(multi, is_new_group);
	return 0;
}

/* Adds event @index to a conflict of core events that exists only in the CPU scope it forces. */
static int add_cpu_wide_to_conflict(struct multi_pmu *multi, u32 index, struct pmucat_error *error)
{
	struct pmucat_span pmu = multi->request->events[index].pmu;
	struct pmucat_text message;
	int err;

	multi->options.flags &= ~PMUCAT_FIT_CPU_WIDE;
	select_subgroup(multi, multi->result->conflict);
	err = schedule_by_pmu_kind(&multi->subgroup, &multi->subgroup_result, error);
	if (err || multi->subgroup_result.answer == PMUCAT_CONFLICT)
		return err;
	multi->result->conflict |= BIT_ULL(index);
	message = pmucat_schedule_result_add_clause(multi->result);
	pmucat_text_printf(&message, "%.*s counts only by CPU, and so do the events beside it",
			   (int)pmu.length, pmu.text);
	return 0;
}

/* The order is: core events, the software events that can join their group, all others. */
static int schedule_subgroups(struct multi_pmu *multi, struct pmucat_error *error)
{
	const struct pmucat_encoding *events = multi->request->events;
	u64 core = 0, software = 0, system_wide = 0;
	bool can_join = false;
	int err = 0;

	for (u32 i = 0; i < multi->request->count; i++) {
		core |= (u64)pmucat_is_core_event(&events[i]) << i;
		software |= (u64)pmucat_can_join_any_group(&events[i]) << i;
		if (events[i].config.flags & PMUCAT_SYSTEM_WIDE &&
		    !(multi->options.flags & PMUCAT_FIT_CPU_WIDE)) {
			multi->options.flags |= PMUCAT_FIT_CPU_WIDE;
			system_wide = BIT_ULL(i);
		}
	}
	if (core) {
		can_join = !pmucat_is_hybrid_event(&events[__ffs64(core)]) &&
			   !multi->options.sibling;
		err = schedule_subgroup(multi, __ffs64(core), false, error);
	}
	if (system_wide && !err && multi->result->answer == PMUCAT_CONFLICT)
		return add_cpu_wide_to_conflict(multi, __ffs64(system_wide), error);
	if (software && !err)
		err = schedule_subgroup(multi, __ffs64(software), !can_join, error);
	while (multi->unscheduled && !err && multi->result->answer != PMUCAT_CONFLICT)
		err = schedule_subgroup(multi, __ffs64(multi->unscheduled), true, error);
	return err;
}

int pmucat_schedule_multi_pmu(const struct pmucat_schedule_request *request,
			      struct pmucat_verdict *result, struct pmucat_error *error)
{
	struct multi_pmu *multi = kvmalloc(sizeof(*multi), GFP_KERNEL);
	int err;

	if (!multi)
		return pmucat_fail(error, -ENOMEM, "out of memory for the per-PMU subgroups");
	multi->request = request;
	multi->result = result;
	multi->unscheduled = U64_MAX >> (64 - request->count);
	multi->options = *request->options;
	multi->subgroup = *request;
	multi->subgroup.events = multi->events;
	multi->subgroup.options = &multi->options;
	pmucat_schedule_result_init(result);
	result->answer = PMUCAT_FITS;
	err = schedule_subgroups(multi, error);
	kvfree(multi);
	return err;
}
