// SPDX-License-Identifier: GPL-2.0 OR MIT
/* An uncore driver assigns the most constrained events first, each to its lowest free counter. */
#include "core/event/uncore_encoding.h"
#include "core/host/pmu_name.h"
#include "core/sched/describe.h"
#include "core/sched/group.h"

#define FIXED_CODE	0xff
#define FIXED_COUNTER	PMUCAT_MAX_UNCORE_COUNTERS

struct uncore_constraint {
	u32 driver_counters; /* those that the driver allows */
	u32 valid_counters;  /* of those, the ones that the vendor lists */
	u64 filter_hash;     /* of the event's filter register values; 0 if it has none */
	u8 counter;          /* the assigned one */
};

struct uncore_problem {
	const struct pmucat_schedule_request *request;
	const struct pmucat_uncore_desc *desc;
	u32 all_counters;
	struct uncore_constraint constraints[PMUCAT_MAX_GROUP];
	u16 order[PMUCAT_MAX_GROUP];
	struct pmucat_parsed_event parsed; /* scratch */
};

/* The driver's constraints depend on the event code alone, so any entry with @code gives them. */
static u32 find_driver_counters(const struct pmucat_uncore_desc *desc, u64 code)
{
	const struct pmucat_uncore_entry *entry;
	char prefix[sizeof("event=0x") + 16];
	size_t length = snprintf(prefix, sizeof(prefix), "event=0x%llx", code);

	pmucat_for_each_uncore_entry(entry, desc->extension)
		if (pmucat_uncore_desc_has_entry(desc, entry) && entry->driver_counters &&
		    !strncmp(entry->terms, prefix, length) && !isxdigit(entry->terms[length]))
			return entry->driver_counters;
	return 0;
}

static void get_constraint(struct uncore_problem *problem, const struct pmucat_encoding *event,
			   struct uncore_constraint *constraint)
{
	const struct pmucat_uncore_entry *entry = event->uncore.entry;
	u64 code = event->config.config & U8_MAX, hash = 0;
	const struct pmucat_term *term;
	u32 counters;

	if (!entry)
		entry = pmucat_uncore_find_equivalent_entry(event);
	pmucat_uncore_get_terms(event, &problem->parsed);
	pmucat_for_each_term(term, &problem->parsed.terms) {
		if (pmucat_span_equals(term->name, "event"))
			code = term->value;
		if (pmucat_span_starts_with(term->name, "filter_") ||
		    pmucat_span_equals(term->name, "config1"))
			hash = hash * 31 + term->value * term->name.length;
	}
	counters = entry ? entry->driver_counters : find_driver_counters(problem->desc, code);
	counters = problem->all_counters & (counters ?: U32_MAX);
	if (code == FIXED_CODE && !strncmp(problem->desc->pmu, "uncore_", strlen("uncore_")))
		counters = BIT(FIXED_COUNTER);
	constraint->driver_counters = counters;
	constraint->valid_counters = counters & (entry ? entry->counters : 0) ?: counters;
	constraint->filter_hash = hash;
}

/* Free the result with kvfree(). */
static struct uncore_problem *build_uncore_problem(const struct pmucat_schedule_request *request)
{
	struct uncore_problem *problem = kvmalloc(sizeof(*problem), GFP_KERNEL);
	u16 keys[PMUCAT_MAX_GROUP];

	if (!problem)
		return NULL;
	problem->request = request;
	problem->desc = request->events->uncore.desc;
	problem->all_counters = BIT(problem->desc->counters ?: 1) - 1;
	for (u32 i = 0; i < request->count; i++) {
		struct uncore_constraint *constraint = &problem->constraints[i];

		get_constraint(problem, &request->events[i], constraint);
		/* On a tie, events that the vendor restricts get the lowest counters. */
		pmucat_insert_index_sorted(problem->order, keys, i,
					   hweight32(constraint->driver_counters) * 32 +
						   hweight32(constraint->valid_counters));
	}
	return problem;
}

static bool vendor_allows_lowest_counter(const struct uncore_constraint *constraint, u32 counters)
{
	return counters & -counters & constraint->valid_counters;
}

/* An event that gets an unlisted counter even when alone is accepted on any counter. */
static bool assign_counters(struct uncore_problem *problem, u64 members)
{
	bool driver_only = problem->request->options->flags & PMUCAT_FIT_DRIVER_ONLY;
	u32 used = 0;

	for (u32 i = 0; i < problem->request->count; i++) {
		struct uncore_constraint *constraint = &problem->constraints[problem->order[i]];
		u32 free = constraint->driver_counters & ~used;

		if (!(members & BIT_ULL(problem->order[i])))
			continue;
		if (!free ||
		    (!driver_only && !vendor_allows_lowest_counter(constraint, free) &&
		     vendor_allows_lowest_counter(constraint, constraint->driver_counters)))
			return false;
		constraint->counter = __ffs(free);
		used |= BIT(constraint->counter);
	}
	return true;
}

static void describe_counters(struct pmucat_text *text, u32 counters)
{
	u32 count = hweight32(counters);

	if (counters == BIT(FIXED_COUNTER)) {
		pmucat_text_add(text, "the fixed counter");
		return;
	}
	pmucat_text_add(text, count > 1 ? "counters " : "counter ");
	if (count > 2 && !((counters + (counters & -counters)) & counters)) {
		pmucat_text_printf(text, "%u-%u", (u32)__ffs(counters), (u32)fls64(counters) - 1);
		return;
	}
	for (u32 i = 0; counters; counters &= counters - 1, i++) {
		pmucat_add_list_separator(text, i, count, " and ");
		pmucat_add_small_decimal(text, __ffs(counters));
	}
}

/* Reports a minimal conflict among @members. Returns the counters that its events compete for. */
static u32 report_min_conflict(struct uncore_problem *problem, u64 members,
			       struct pmucat_verdict *result)
{
	u32 i = problem->request->count, counters = 0;
	struct pmucat_text message, resource;

	while (i--) {
		if (assign_counters(problem, members & ~BIT_ULL(i)))
			counters |= problem->constraints[i].valid_counters;
		else
			members &= ~BIT_ULL(i);
	}
	message = pmucat_schedule_result_set_conflict(result, members, "");
	resource = pmucat_text_init(result->resource, sizeof(result->resource));
	describe_counters(&resource, counters);
	pmucat_text_printf(&resource, " of %s", problem->desc->pmu);
	pmucat_describe_events(&message, problem->request->events, members);
	pmucat_text_printf(&message, " compete for %s", result->resource);
	return counters;
}

static void store_assignments(const struct uncore_problem *problem, struct pmucat_verdict *result)
{
	struct pmucat_text message = pmucat_schedule_result_init(result), name;
	struct pmucat_placement *assignment = result->events;

	result->answer = PMUCAT_FITS;
	result->count = problem->request->count;
	for (u32 i = 0; i < result->count; i++, assignment++) {
		const struct pmucat_encoding *event = &problem->request->events[problem->order[i]];
		const struct uncore_constraint *constraint =
			&problem->constraints[problem->order[i]];

		*assignment = (struct pmucat_placement){ .code = event->config,
							 .input = problem->order[i] };
		name = pmucat_text_init(assignment->counter, sizeof(assignment->counter));
		if (constraint->counter == FIXED_COUNTER)
			pmucat_text_add(&name, "fixed counter");
		else
			describe_counters(&name, BIT(constraint->counter));
		if (vendor_allows_lowest_counter(constraint, constraint->driver_counters) ||
		    message.length)
			continue;
		pmucat_describe_event(&message, event);
		pmucat_text_add(&message, " gets a counter that the vendor does not list for it");
	}
}

/* Returns the bitmask of two events whose filter values differ, or 0. */
static u64 find_filter_conflict(const struct uncore_problem *problem)
{
	const struct uncore_constraint *constraints = problem->constraints;

	for (u32 i = 0; i < problem->request->count; i++)
		for (u32 j = 0; j < i && constraints[i].filter_hash; j++)
			if (constraints[j].filter_hash &&
			    constraints[j].filter_hash != constraints[i].filter_hash)
				return BIT_ULL(i) | BIT_ULL(j);
	return 0;
}

/* Events that name different instances do not compete, but assign_counters() assumes they do. */
static bool spans_instances(const struct pmucat_encoding *events, u64 members)
{
	const struct pmucat_encoding *previous = NULL;

	for (; members; members &= members - 1) {
		const struct pmucat_encoding *event = &events[__ffs64(members)];

		if (pmucat_span_equals(event->pmu, event->uncore.desc->pmu))
			continue;
		if (previous && !pmucat_spans_are_equal(previous->pmu, event->pmu))
			return true;
		previous = event;
	}
	return false;
}

static void solve_and_explain(struct uncore_problem *problem, bool trust_table,
			      struct pmucat_verdict *result)
{
	const struct pmucat_encoding *events = problem->request->events;
	const struct pmucat_uncore_desc *desc = problem->desc;
	bool is_uncertain = !desc->counters || desc->flags & PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS;
	u64 members = U64_MAX >> (64 - problem->request->count);
	u64 filter_conflict = find_filter_conflict(problem);
	struct pmucat_text message;

	if (!assign_counters(problem, members)) {
		is_uncertain &= report_min_conflict(problem, members, result) ==
				problem->all_counters;
		if (trust_table || !(is_uncertain || spans_instances(events, result->conflict)))
			return;
	} else if (!filter_conflict) {
		store_assignments(problem, result);
		if (!is_uncertain || result->count == 1)
			return;
		if (trust_table) {
			message = pmucat_schedule_result_add_clause(result);
			pmucat_text_printf(&message,
					   "assuming %u counters for %s, as its catalog does",
					   desc->counters, desc->pmu);
			return;
		}
	}

	message = pmucat_schedule_result_init(result);
	if (filter_conflict) {
		if (trust_table)
			pmucat_schedule_result_set_conflict(result, filter_conflict, "filter");
		pmucat_describe_events(&message, events, filter_conflict);
		pmucat_text_printf(&message, " may need different values in the filter of %s",
				   desc->pmu);
	} else if (!is_uncertain) {
		pmucat_text_printf(&message, "the events name different instances of %s",
				   desc->pmu);
	} else if (desc->counters) {
		pmucat_text_printf(&message,
				   "firmware sets the number of counters of %s; its catalog has %u",
				   desc->pmu, desc->counters);
	} else {
		pmucat_text_printf(&message, "the number of counters of %s is not known",
				   desc->pmu);
	}
}

int pmucat_schedule_uncore_events(const struct pmucat_schedule_request *request, bool trust_table,
				  struct pmucat_verdict *result, struct pmucat_error *error)
{
	struct uncore_problem *problem = build_uncore_problem(request);

	if (!problem)
		return pmucat_fail(error, -ENOMEM, "out of memory to schedule uncore events");
	solve_and_explain(problem, trust_table, result);
	kvfree(problem);
	return 0;
}

#ifndef __KERNEL__
void pmucat_describe_uncore_constraint(const struct pmucat_encoding *event,
				       struct pmucat_text *text)
{
	struct pmucat_schedule_request request = { .events = event, .count = 1 };
	struct uncore_problem *problem = build_uncore_problem(&request);

	if (!problem)
		return;
	if (problem->desc->counters || problem->constraints->valid_counters == BIT(FIXED_COUNTER))
		describe_counters(text, problem->constraints->valid_counters);
	else
		pmucat_text_add(text, "any counter");
	pmucat_text_printf(text, " of %s", problem->desc->pmu);
	kvfree(problem);
}
#endif
