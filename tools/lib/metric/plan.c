// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Plans the groups of a measurement. */
#include "lib/metric/counts.h"
#include "lib/metric/events.h"
#include "lib/metric/packer.h"

/* Returns a lower bound on the number of groups: that of the events without their sets. */
static size_t get_group_lower_bound(struct pmucat_packer *packer)
{
	struct pmucat_plan *plan = nullptr;
	size_t count = 0, bound;

	for (size_t i = 0; i < packer->m->event_count; i++)
		if (!packer->m->events[i]->skip_reason)
			packer->encodings[count++] = packer->m->events[i]->encoding;
	packer->context.bound_only = true;
	pmucat_plan_create(&packer->context, packer->encodings, nullptr, count, &plan, nullptr);
	packer->context.bound_only = false;
	bound = plan ? plan->lower_bound : 1;
	pmucat_plan_free(plan);
	return bound;
}

static void add_bin_as_run(struct pmucat_packer *packer, const struct pmucat_index_set *bin,
			   struct pmucat_plan *plan)
{
	struct pmucat_plan *bin_plan = pmucat_packer_plan_one_run(packer, bin);
	struct pmucat_run *run = &plan->runs[plan->nr_runs];

	/* A probe of the kernel may give another result the second time. */
	if (bin_plan && pmucat_plan_groups(bin_plan) != 1) {
		plan->result = bin_plan->result;
	} else if (bin_plan) {
		plan->nr_runs++;
		*run = *bin_plan->runs;
		bin_plan->nr_runs = 0;
		for (size_t i = 0; i < run->count; i++)
			run->assignments[i].input = bin->events[run->assignments[i].input];
	}
	pmucat_plan_free(bin_plan);
}

static void create_plan_from_bins(struct pmucat_packer *packer)
{
	struct pmucat_plan *plan = calloc(1, sizeof(*plan));

	packer->m->plan = plan;
	if (plan)
		plan->runs = calloc(packer->nr_bins + 1, sizeof(*plan->runs));
	if (!pmucat_check_allocation(packer->m, plan && plan->runs))
		return;
	for (u32 bin = 0; bin < packer->nr_bins; bin++)
		if (packer->bins[bin].count)
			add_bin_as_run(packer, &packer->bins[bin], plan);
	plan->lower_bound = min_t(size_t, packer->lower_bound, plan->nr_runs);
}

static void plan_metrics(struct pmucat_packer *packer)
{
	struct pmucat_measurement *m = packer->m;

	pmucat_use_less_constrained_configs(m);
	pmucat_build_event_sets(packer);
	if (!pmucat_has_plan_or_error(m) && !packer->event_set_count) {
		m->plan = packer->failed_plan;
		packer->failed_plan = nullptr;
	}
	if (!pmucat_has_plan_or_error(m)) {
		packer->lower_bound = get_group_lower_bound(packer);
		pmucat_pack_event_sets(packer);
	}
	if (!pmucat_has_plan_or_error(m))
		create_plan_from_bins(packer);
	pmucat_plan_free(packer->failed_plan);
	free(packer->event_sets);
}

/* Without metrics no event is shared between sets, and the list planner needs fewer groups. */
static void plan_listed_events(struct pmucat_packer *packer)
{
	struct pmucat_measurement *m = packer->m;

	for (size_t i = 0; i < m->event_count; i++) {
		packer->encodings[i] = m->events[i]->encoding;
		packer->event_set_ids[i] = m->events[i]->event_set_id;
	}
	pmucat_plan_create(&packer->context, packer->encodings, packer->event_set_ids,
			   m->event_count, &m->plan, &m->error);
	/* Only the packer can skip an unsupported event. It reports any other conflict again. */
	if (m->flags & PMUCAT_MEASURE_SKIP_UNSUPPORTED && m->plan && m->plan->nr_conflict &&
	    pmucat_is_generic_event(&m->events[m->plan->conflict[0]]->encoding)) {
		pmucat_plan_free(m->plan);
		m->plan = nullptr;
		plan_metrics(packer);
	}
}

static void add_pending_counts(struct pmucat_measurement *m)
{
	struct pmucat_count pending = { .why = pmucat_not_started_reason };
	const struct pmucat_placement *assignments;
	size_t count;

	for (size_t group = 0; (assignments = pmucat_plan_group(m->plan, group, &count)); group++) {
		pending.run = group;
		pending.group = group;
		for (size_t i = 0; i < count; i++)
			if (!(assignments[i].code.flags & PMUCAT_COMPANION))
				pmucat_add_count(m, m->events[assignments[i].input], &pending,
						 nullptr);
	}
}

int pmucat_measurement_plan(struct pmucat_measurement *measurement,
			    const struct pmucat_conditions *options,
			    const struct pmucat_plan **plan, struct pmucat_error *error)
{
	struct pmucat_measurement *m = measurement;
	struct pmucat_packer packer = { .m = m, .context.cpu = m->cat->set.cpu };

	if (m->plan)
		return pmucat_fail(error, -EALREADY, "the measurement already has a plan");
	for (size_t i = 0; i < m->event_count && m->selected_count; i++)
		if (m->events[i]->event_set_id == PMUCAT_PLAN_EVERYWHERE)
			return pmucat_fail(error, -EINVAL,
					   "%.200s cannot be in every group of a plan that has metrics",
					   m->events[i]->public.input);
	if (options)
		packer.context.options = *options;
	packer.encodings = pmucat_arena_alloc(m, m->event_count * sizeof(*packer.encodings));
	packer.event_set_ids = pmucat_arena_alloc(m, m->event_count * sizeof(unsigned int));
	if (!m->error.code && (m->selected_count || !m->event_count))
		plan_metrics(&packer);
	else if (!m->error.code)
		plan_listed_events(&packer);
	if (!m->error.code)
		add_pending_counts(m);
	*plan = m->plan;
	return pmucat_measurement_get_error(m, error);
}
