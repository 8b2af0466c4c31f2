// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Splits a measurement into event sets, each of which must be in one group. */
#include "lib/metric/events.h"
#include "lib/metric/packer.h"

struct pmucat_plan *pmucat_packer_plan_one_run(struct pmucat_packer *packer,
					       const struct pmucat_index_set *set)
{
	struct pmucat_plan *plan = nullptr;
	struct pmucat_error error;

	for (u32 i = 0; i < set->count; i++) {
		packer->encodings[i] = packer->m->events[set->events[i]]->encoding;
		packer->event_set_ids[i] = 1;
	}
	if (pmucat_plan_create(&packer->context, packer->encodings, packer->event_set_ids,
			       set->count, &plan, &error) &&
	    error.code != -E2BIG && !packer->m->error.code)
		packer->m->error = error;
	for (u32 i = 0; plan && i < plan->nr_conflict; i++)
		plan->conflict[i] = set->events[plan->conflict[i]];
	return plan;
}

bool pmucat_packer_is_schedulable(struct pmucat_packer *packer, const struct pmucat_index_set *set)
{
	struct pmucat_plan *plan = pmucat_packer_plan_one_run(packer, set);
	bool is_one_group = plan && pmucat_plan_groups(plan) == 1;

	pmucat_plan_free(plan);
	return is_one_group;
}

static int compare_indexes(const void *a, const void *b)
{
	return *(const u16 *)a - *(const u16 *)b;
}

/*
 * Adds the events below @operation as one set. Returns false if they cannot share a group.
 * It is not inlined, so that the recursive caller's frame stays small.
 */
static noinline bool try_add_event_set(struct pmucat_packer *packer,
				       const struct pmucat_operation *operation)
{
	struct pmucat_measurement *m = packer->m;
	struct pmucat_index_set set = { };

	if (!pmucat_collect_events(m, operation, PMUCAT_MAX_GROUP))
		return false;
	for (u32 i = 0; i < m->collected_count; i++)
		if (!m->collected[i]->skip_reason)
			set.events[set.count++] = m->collected[i]->index;
	qsort(set.events, set.count, sizeof(*set.events), compare_indexes);
	if (set.count > 1 && !pmucat_packer_is_schedulable(packer, &set))
		return false;
	if (set.count)
		pmucat_append(m, packer->event_sets, packer->event_set_count, set);
	return true;
}

static void add_metric_sets(struct pmucat_packer *packer, struct pmucat_bound_metric *metric);

static void add_operand_sets(struct pmucat_packer *packer, const struct pmucat_operation *operation)
{
	if (operation->opcode == PMUCAT_OP_METRIC)
		add_metric_sets(packer, operation->metric);
	else if (operation->opcode == PMUCAT_OP_EVENT)
		try_add_event_set(packer, operation);
	for (u32 i = 0; i < pmucat_get_operand_count(operation); i++)
		add_operand_sets(packer, operation->operands[i]);
}

static void add_metric_sets(struct pmucat_packer *packer, struct pmucat_bound_metric *metric)
{
	if (metric->has_event_sets)
		return;
	metric->has_event_sets = true;
	if (!try_add_event_set(packer, metric->formula->root))
		add_operand_sets(packer, metric->formula->root);
}

/* An event that cannot be scheduled alone fails the plan if it is listed, and else is skipped. */
static void check_event_schedulable(struct pmucat_packer *packer, struct pmucat_input_event *event)
{
	struct pmucat_index_set set = { .count = 1, .events = { event->index } };
	struct pmucat_plan *plan = pmucat_packer_plan_one_run(packer, &set);
	struct pmucat_measurement *m = packer->m;
	bool is_unsupported;

	if (!plan || pmucat_plan_answer(plan) == PMUCAT_FITS) {
		pmucat_plan_free(plan);
		return;
	}
	event->is_unassigned = pmucat_plan_answer(plan) == PMUCAT_CANNOT_TELL;
	is_unsupported = m->flags & PMUCAT_MEASURE_SKIP_UNSUPPORTED && !event->is_unassigned &&
			 pmucat_is_generic_event(&event->encoding);
	event->skip_reason = pmucat_arena_printf(m, "%s%s",
						 is_unsupported ? PMUCAT_NOT_SUPPORTED ": " : "",
						 pmucat_plan_message(plan));
	if (!is_unsupported && event->public.is_listed && !event->is_unassigned)
		m->plan = plan;
	else if (!is_unsupported && !packer->failed_plan)
		packer->failed_plan = plan;
	else
		pmucat_plan_free(plan);
}

/* Adds the listed event @first, with the later ones that have its event set id, as one set. */
static void add_listed_set(struct pmucat_packer *packer, const struct pmucat_input_event *first)
{
	struct pmucat_measurement *m = packer->m;
	struct pmucat_index_set set = { };
	struct pmucat_plan *plan;

	for (size_t i = first->index; i < m->event_count && set.count < PMUCAT_MAX_BIN_EVENTS;
	     i++) {
		struct pmucat_input_event *event = m->events[i];

		if (event != first &&
		    (!first->event_set_id || event->event_set_id != first->event_set_id))
			continue;
		event->walk_id = m->walk_id;
		if (!event->skip_reason)
			set.events[set.count++] = i;
	}
	if (!set.count)
		return;
	plan = pmucat_packer_plan_one_run(packer, &set);
	if (!plan && !m->error.code) {
		pmucat_error_set(&m->error, -E2BIG, "the group of %.200s has more than %u events",
				 first->public.label, PMUCAT_MAX_GROUP);
	} else if (plan && pmucat_plan_answer(plan) != PMUCAT_FITS) {
		m->plan = plan;
	} else {
		pmucat_plan_free(plan);
		pmucat_append(m, packer->event_sets, packer->event_set_count, set);
	}
}

void pmucat_build_event_sets(struct pmucat_packer *packer)
{
	struct pmucat_measurement *m = packer->m;

	for (size_t i = 0; i < m->event_count && !pmucat_has_plan_or_error(m); i++)
		check_event_schedulable(packer, m->events[i]);
	m->walk_id++;
	for (size_t i = 0; i < m->event_count && !pmucat_has_plan_or_error(m); i++)
		if (m->events[i]->public.is_listed && m->events[i]->walk_id != m->walk_id)
			add_listed_set(packer, m->events[i]);
	for (size_t i = 0; i < m->selected_count && !pmucat_has_plan_or_error(m); i++) {
		struct pmucat_bound_metric *metric = m->selected[i]->metric;

		if (!m->selected[i]->skip_reason)
			add_metric_sets(packer, metric);
		/* The metrics that a threshold compares need not share a group. */
		if (metric->threshold)
			add_operand_sets(packer, metric->threshold->root);
	}
}
