// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Gives the measurement the counts of one view, from which it then computes the metrics. */
#include "lib/result/results.h"

static const struct pmucat_view_entry *find_view(const struct pmucat_results *results, size_t index)
{
	size_t first = results->view_count > 1 && !results->has_unkeyed_counts;

	if (index >= results->view_count - first)
		return nullptr;
	return results->views[first + index];
}

const struct pmucat_view *pmucat_results_get_view(const struct pmucat_results *results,
						  size_t index)
{
	const struct pmucat_view_entry *view = find_view(results, index);

	return view ? &view->public : nullptr;
}

static void store_mean_count(const struct pmucat_results *results, const struct pmucat_mean *mean)
{
	struct pmucat_count_detail detail = mean->detail;
	struct pmucat_count count = mean->count;

	count.value = count.why ? 0 : count.value / detail.run_count;
	count.share /= detail.run_count;
	detail.time_running /= detail.run_count;
	pmucat_add_count(results->m, results->m->events[mean->key.event_index], &count, &detail);
}

static void store_total_count(const struct pmucat_results *results,
			      const struct pmucat_total *total, enum pmucat_period period)
{
	struct pmucat_count_detail detail;
	struct pmucat_count count = pmucat_get_total_count(total, period, &detail);

	pmucat_add_count(results->m, results->m->events[total->key.event_index], &count, &detail);
}

static void copy_counts_to_measurement(const struct pmucat_results *results,
				       const struct pmucat_view_entry *view,
				       enum pmucat_period period, bool only_times)
{
	bool uses_means = period == PMUCAT_PERIOD_ENDED_RUNS;

	for (auto mean = view->means; uses_means && mean; mean = mean->next)
		if (!only_times || pmucat_is_time_event(results, mean->key.event_index))
			store_mean_count(results, mean);
	for (auto total = view->totals; !uses_means && total; total = total->next)
		if (!only_times || pmucat_is_time_event(results, total->key.event_index))
			store_total_count(results, total, period);
}

static bool has_value_in_run(const struct pmucat_input_event *event, unsigned int run)
{
	for (size_t i = 0; i < event->public.nr_counts; i++)
		if (event->counts[i].run == run && !event->counts[i].why)
			return true;
	return false;
}

/* A metric would otherwise be computed silently from only the other passes. */
static void propagate_pass_failure(struct pmucat_input_event *event, size_t first_index)
{
	const char *reason = nullptr;

	for (size_t i = first_index; i < event->public.nr_counts && !reason; i++)
		if (event->counts[i].why && !has_value_in_run(event, event->counts[i].run))
			reason = event->counts[i].why;
	for (size_t i = first_index; i < event->public.nr_counts && reason; i++) {
		event->counts[i].why = reason;
		event->counts[i].value = 0;
		event->counts[i].share = 0;
	}
}

int pmucat_results_select_view(struct pmucat_results *results, size_t index,
			       enum pmucat_period period, struct pmucat_error *error)
{
	const struct pmucat_view_entry *view = find_view(results, index);
	const struct pmucat_event_state *states = results->event_states;

	if (!view)
		return pmucat_fail(error, -EINVAL, "view index %zu is past the last view", index);
	for (size_t i = 0; i < results->event_state_count; i++) {
		struct pmucat_input_event *event = results->m->events[i];

		if (states[i].has_series && event->public.nr_counts > states[i].foreign_count)
			event->public.nr_counts = states[i].foreign_count;
	}
	copy_counts_to_measurement(results, view, period, false);
	if (view->index)
		copy_counts_to_measurement(results, results->views[0], period, true);
	for (size_t i = 0; i < results->event_state_count; i++)
		if (period == PMUCAT_PERIOD_ENDED_RUNS && states[i].has_series)
			propagate_pass_failure(results->m->events[i], states[i].foreign_count);
	return pmucat_measurement_get_error(results->m, error);
}
