// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Counts a planned measurement: its groups go to counting/, and the readings go to its results. */
#include "lib/counting/counters.h"
#include "lib/metric/counts.h"
#include "lib/metric/events.h"

struct pmucat_stat {
	struct pmucat_counting_options options;
	struct pmucat_counters *counters;
	struct pmucat_results *results;
};

static void free_stat(struct pmucat_measurement *m)
{
	pmucat_counters_free(m->stat->counters);
	pmucat_results_free(m->stat->results);
	free(m->stat->options.events);
	free(m->stat);
	m->stat = nullptr;
}

static int add_counted_event(struct pmucat_measurement *m, const struct pmucat_series_key *key,
			     struct pmucat_code config, bool starts_group,
			     struct pmucat_error *error)
{
	const struct pmucat_input_event *event = m->events[key->event_index];
	struct pmucat_counting_options *options = &m->stat->options;
	struct pmucat_series *series = nullptr;

	if (!(config.flags & PMUCAT_COMPANION)) {
		int err = pmucat_results_get_series(m->stat->results, key, &series, error);

		if (err)
			return err;
	}
	if (!pmucat_array_grow(&options->events, options->event_count, 1))
		return pmucat_fail(error, -ENOMEM, "out of memory for the counted events");
	config.flags |= starts_group ? PMUCAT_NEW_GROUP : 0;
	options->events[options->event_count++] = (struct pmucat_counted_event){
		.encoding = &event->encoding,
		.config = config,
		.label = event->public.label,
		.cpu_filter = event->cpu_filter,
		.is_snapshot = series && pmucat_is_snapshot_event(&event->encoding),
		.context = series,
	};
	return 0;
}

static int add_plan_events(struct pmucat_measurement *m, size_t group, struct pmucat_error *error)
{
	size_t group_count = pmucat_plan_groups(m->plan), count;
	const struct pmucat_placement *assignments;
	int err = 0;

	for (size_t i = 0; i < group_count && !err; i++) {
		struct pmucat_series_key key = { .group = i, .run = group == i ? i : 0 };

		if (group != PMUCAT_ALL_GROUPS && group != i)
			continue;
		assignments = pmucat_plan_group(m->plan, i, &count);
		for (size_t j = 0; j < count && !err; j++) {
			key.event_index = assignments[j].input;
			err = add_counted_event(m, &key, assignments[j].code, !j, error);
		}
	}
	if (group && group != PMUCAT_ALL_GROUPS)
		return err;
	/* An event that the plan could not assign is opened alone, with the first group. */
	for (size_t i = 0; i < m->event_count && !err; i++) {
		struct pmucat_series_key key = { .event_index = i, .group = group_count + i };
		const struct pmucat_input_event *event = m->events[i];

		if (event->is_unassigned || (!group_count && !event->skip_reason))
			err = add_counted_event(m, &key, event->encoding.config, true, error);
	}
	return err;
}

static bool uses_topology_constant(struct pmucat_measurement *m, struct pmucat_bound_metric *metric)
{
	static const char *const names[] = { "#num_packages", "#num_dies", "#num_cores",
					     "aggr_nr(" };

	if (metric->walk_id == m->walk_id)
		return false;
	metric->walk_id = m->walk_id;
	/* Binding has folded the constants, so only the text still has them. */
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (strcasestr(metric->public.formula ?: "", names[i]))
			return true;
	pmucat_for_each_operation(operation, metric->formula)
		if (operation->opcode == PMUCAT_OP_METRIC &&
		    uses_topology_constant(m, operation->metric))
			return true;
	return false;
}

/* A formula that divides by the number of packages is wrong for the counts of only some. */
static void invalidate_per_package_metric(struct pmucat_measurement *m,
					  struct pmucat_selected_metric *selected)
{
	const struct pmucat_counting_options *options = &m->stat->options;

	m->walk_id++;
	if (selected->skip_reason || !uses_topology_constant(m, selected->metric))
		return;
	pmucat_collect_events(m, selected->metric->formula->root, PMUCAT_MAX_PLAN);
	for (size_t i = 0; i < options->event_count; i++) {
		bool is_input = false;

		for (u32 j = 0; j < m->collected_count && options->events[i].excludes_domains; j++)
			is_input |= options->events[i].encoding == &m->collected[j]->encoding;
		if (is_input)
			selected->skip_reason =
				"the formula needs all packages, and the CPU list excludes some";
	}
}

/* An auxiliary event has no series. */
static void add_reading_to_series(const struct pmucat_counted_event *event,
				  const struct pmucat_series_reading *reading)
{
	if (event->context)
		pmucat_series_add_reading(event->context, reading);
}

static int start_counting(struct pmucat_measurement *m, const struct pmucat_target *target,
			  size_t group, struct pmucat_error *error)
{
	int err = pmucat_load_host_instances(m->cat, error);

	if (err)
		return err;
	m->stat->options = (struct pmucat_counting_options){
		.pmus = m->cat->set.instances,
		.is_multiplexed = group == PMUCAT_ALL_GROUPS && pmucat_plan_groups(m->plan) > 1,
		.is_user_only = m->flags & PMUCAT_MEASURE_USER,
		/* A single group that is denied must not end a series of runs. */
		.allow_all_denied = group != PMUCAT_ALL_GROUPS,
		.add_reading = add_reading_to_series,
	};
	err = pmucat_results_new(m, 0, &m->stat->results, error);
	if (err)
		return err;
	err = add_plan_events(m, group, error);
	if (err)
		return err;
	err = pmucat_counters_start(&m->stat->options, target, &m->stat->counters, error);
	for (size_t i = 0; !err && target->cpus && i < m->selected_count; i++)
		invalidate_per_package_metric(m, m->selected[i]);
	return err;
}

int pmucat_measurement_start(struct pmucat_measurement *measurement,
			     const struct pmucat_target *target, size_t group,
			     struct pmucat_error *error)
{
	int err;

	if (measurement->cat->set.cpu)
		return pmucat_fail(error, -EINVAL, "counting needs this host's CPU, not %s",
				   measurement->cat->set.cpu);
	if (!measurement->plan || measurement->stat)
		return pmucat_fail(error, -EINVAL, "the measurement %s",
				   measurement->plan ? "is already counting" : "has no plan");
	measurement->stat = calloc(1, sizeof(*measurement->stat));
	if (!measurement->stat)
		return pmucat_fail(error, -ENOMEM, "out of memory for the counting state");
	measurement->free_stat = free_stat;
	err = start_counting(measurement, target, group, error);
	if (err)
		free_stat(measurement);
	return err;
}

int pmucat_measurement_get_poll_fd(const struct pmucat_measurement *measurement)
{
	return measurement->stat->counters->uevent_fd;
}

void pmucat_measurement_poll(struct pmucat_measurement *measurement)
{
	pmucat_counters_poll_hotplug_and_detach(measurement->stat->counters);
}

static void finish_interval(struct pmucat_measurement *m, bool is_last, const char *cancel_reason)
{
	pmucat_counters_end_interval(m->stat->counters, is_last, cancel_reason);
	/* On ENOMEM an event is left without a count. */
	pmucat_results_select_view(m->stat->results, 0, PMUCAT_PERIOD_INTERVAL, nullptr);
	pmucat_results_end_interval(m->stat->results);
	if (is_last)
		free_stat(m);
}

void pmucat_measurement_read(struct pmucat_measurement *measurement)
{
	finish_interval(measurement, false, nullptr);
}

void pmucat_measurement_stop(struct pmucat_measurement *measurement)
{
	finish_interval(measurement, true, nullptr);
}

void pmucat_measurement_cancel(struct pmucat_measurement *measurement, const char *reason)
{
	finish_interval(measurement, true, reason);
}
