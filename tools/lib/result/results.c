// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The views, totals and series of the open runs, and the readings that are added to them. */
#include <limits.h>
#include <search.h>

#include "lib/result/results.h"

int pmucat_compare_count_keys(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct pmucat_count_key));
}

/* The strings of views and series are interned, so equal strings have equal addresses. */
static int compare_views(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct pmucat_view));
}

static int compare_series(const void *a, const void *b)
{
	return memcmp(a, b, offsetof(struct pmucat_series, results));
}

static const char *intern_cgroup_path(struct pmucat_results *results, const char *cgroup)
{
	char *path = strdup(cgroup + strspn(cgroup, "/"));

	if (!path)
		return nullptr;
	for (size_t length = strlen(path); length && path[length - 1] == '/';)
		path[--length] = '\0';
	cgroup = pmucat_intern_string(results->m, path);
	free(path);
	return cgroup;
}

static struct pmucat_view_entry *intern_view(struct pmucat_results *results,
					     const struct pmucat_series_key *key)
{
	struct pmucat_view_entry prototype = { .index = results->view_count }, *view;
	bool is_new;

	if (results->kept_keys & PMUCAT_BY_AGGREGATION_ID && key->aggregation_id)
		prototype.public.aggregation_id = pmucat_intern_string(results->m,
								       key->aggregation_id);
	if (results->kept_keys & PMUCAT_BY_CGROUP && key->cgroup)
		prototype.public.cgroup = pmucat_intern_string(results->m, key->cgroup);
	view = pmucat_tree_intern(&results->view_tree, &prototype, sizeof(prototype), compare_views,
				  &is_new);
	if (!view || !is_new)
		return view;
	view->totals_end = &view->totals;
	view->means_end = &view->means;
	if (!pmucat_append(results->m, results->views, results->view_count, view))
		return nullptr;
	return view;
}

static struct pmucat_total *intern_total(struct pmucat_results *results,
					 struct pmucat_view_entry *view,
					 const struct pmucat_series_key *key)
{
	struct pmucat_total prototype = {
		.key.view_index = view->index,
		.key.run = key->run,
		.key.event_index = key->event_index,
		.key.group = key->group,
	};
	bool is_new;
	struct pmucat_total *total = pmucat_tree_intern(&results->total_tree, &prototype,
							sizeof(prototype),
							pmucat_compare_count_keys, &is_new);

	if (!total || !is_new)
		return total;
	*view->totals_end = total;
	view->totals_end = &total->next;
	if (!pmucat_append(results->m, results->open_totals, results->open_total_count, total))
		return nullptr;
	return total;
}

static struct pmucat_series *intern_series(struct pmucat_results *results,
					   struct pmucat_total *total, const char *cgroup)
{
	struct pmucat_series prototype = {
		.total = total,
		.cgroup = intern_cgroup_path(results, cgroup ?: ""),
		.results = results,
		.next = total->series,
	};
	struct pmucat_series *series;
	bool is_new;

	if (!prototype.cgroup)
		return nullptr;
	series = pmucat_tree_intern(&results->series_tree, &prototype, sizeof(prototype),
				    compare_series, &is_new);
	if (series && is_new)
		total->series = series;
	return series;
}

/* Removes the count of @key's group that the plan or earlier results gave the event. */
static bool remove_superseded_count(struct pmucat_results *results,
				    const struct pmucat_series_key *key)
{
	struct pmucat_input_event *event = results->m->events[key->event_index];
	struct pmucat_event_state *state, empty = { };

	while (results->event_state_count <= key->event_index)
		if (!pmucat_append(results->m, results->event_states, results->event_state_count,
				   empty))
			return false;
	state = &results->event_states[key->event_index];
	if (!state->has_series)
		state->foreign_count = event->public.nr_counts;
	state->has_series = true;
	for (size_t i = state->foreign_count; i--;) {
		if (event->counts[i].group != key->group)
			continue;
		event->public.nr_counts--;
		for (size_t j = i; j < event->public.nr_counts; j++) {
			event->counts[j] = event->counts[j + 1];
			event->details[j] = event->details[j + 1];
		}
		state->foreign_count--;
	}
	return true;
}

int pmucat_results_get_series(struct pmucat_results *results, const struct pmucat_series_key *key,
			      struct pmucat_series **series, struct pmucat_error *error)
{
	struct pmucat_view_entry *view;
	struct pmucat_total *total;

	if (key->event_index >= results->m->event_count)
		return pmucat_fail(error, -EINVAL, "event index %zu is past the last of %zu events",
				   key->event_index, results->m->event_count);
	view = remove_superseded_count(results, key) ? intern_view(results, key) : nullptr;
	total = view ? intern_total(results, view, key) : nullptr;
	*series = total ? intern_series(results, total, key->cgroup) : nullptr;
	if (!*series || results->m->error.code == -ENOMEM)
		return pmucat_fail(error, -ENOMEM, "out of memory for a series of counts");
	if (!view->index && !pmucat_is_time_event(results, key->event_index))
		results->has_unkeyed_counts = true;
	return 0;
}

static void accumulate_sum(struct pmucat_sum *sum, const struct pmucat_sum *addend)
{
	sum->value += addend->value;
	sum->time_enabled += addend->time_enabled;
	sum->time_running += addend->time_running;
	sum->time_missed += addend->time_missed;
	sum->time_unscheduled += addend->time_unscheduled;
	sum->reason = sum->reason ?: addend->reason;
	sum->idle_reason = sum->idle_reason ?: addend->idle_reason;
	sum->schedule_id = sum->schedule_id ?: addend->schedule_id;
	sum->has_reading |= addend->has_reading;
	sum->has_active_reading |= addend->has_active_reading;
}

/* Returns a count whose run and group are not set. */
static struct pmucat_count sum_to_count(const struct pmucat_sum *sum)
{
	double time_expected = sum->time_enabled + sum->time_missed;
	struct pmucat_count count = { .value = sum->value, .share = 1 };

	if (!sum->has_reading)
		return (struct pmucat_count){ .why = "the event was not read in this period" };
	if (sum->reason)
		return (struct pmucat_count){ .why = sum->reason };
	if (!sum->has_active_reading && sum->idle_reason)
		return (struct pmucat_count){ .share = 1, .why = sum->idle_reason };
	if (time_expected && !sum->time_running)
		return (struct pmucat_count){ .why = "the event was never on a counter" };
	if (sum->time_enabled > sum->time_unscheduled)
		count.value *= sum->time_enabled / (sum->time_enabled - sum->time_unscheduled);
	if (sum->time_running < time_expected)
		count.share = sum->time_running / time_expected;
	return count;
}

void pmucat_series_add_reading(struct pmucat_series *series,
			       const struct pmucat_series_reading *reading)
{
	struct pmucat_sum *sum = &series->interval;
	const char **reason = reading->is_idle ? &sum->idle_reason : &sum->reason;

	sum->has_reading = true;
	if (reading->reason && !*reason)
		*reason = pmucat_intern_string(series->results->m, reading->reason);
	if (reading->is_idle)
		return;
	sum->has_active_reading = true;
	sum->value += reading->value;
	sum->time_enabled += reading->time_enabled;
	sum->time_running += reading->time_running;
	sum->time_missed += reading->time_missed;
	if (!reading->time_running)
		sum->time_unscheduled += reading->time_enabled;
	sum->schedule_id = sum->schedule_id ?: reading->schedule_id;
}

void pmucat_results_end_interval(struct pmucat_results *results)
{
	for (size_t i = 0; i < results->open_total_count; i++) {
		for (auto series = results->open_totals[i]->series; series; series = series->next) {
			accumulate_sum(&series->earlier_intervals, &series->interval);
			series->interval = (struct pmucat_sum){ };
		}
	}
}

static bool has_series_for_cgroup(const struct pmucat_series *sibling, const char *cgroup)
{
	struct pmucat_series key = {
		.total = sibling->total,
		.cgroup = pmucat_map_find(&sibling->results->m->string_map, cgroup),
	};

	return key.cgroup && tfind(&key, &sibling->results->series_tree, compare_series);
}

static bool has_ancestor_cgroup(const struct pmucat_series *series)
{
	char path[PATH_MAX];

	if (!*series->cgroup)
		return false;
	strscpy(path, series->cgroup, sizeof(path));
	for (char *slash; (slash = strrchr(path, '/'));) {
		*slash = '\0';
		if (has_series_for_cgroup(series, path))
			return true;
	}
	return has_series_for_cgroup(series, "");
}

struct pmucat_count pmucat_get_total_count(const struct pmucat_total *total,
					   enum pmucat_period period,
					   struct pmucat_count_detail *detail)
{
	struct pmucat_sum sum = { };
	struct pmucat_count count;

	for (const struct pmucat_series *series = total->series; series; series = series->next) {
		if (total->series->next && has_ancestor_cgroup(series))
			continue;
		if (period != PMUCAT_PERIOD_INTERVAL)
			accumulate_sum(&sum, &series->earlier_intervals);
		accumulate_sum(&sum, &series->interval);
	}
	count = sum_to_count(&sum);
	count.run = total->key.run;
	count.group = sum.schedule_id ?: total->key.group;
	*detail = (struct pmucat_count_detail){ .time_running = sum.time_running, .run_count = 1 };
	return count;
}

void pmucat_free_current_totals(struct pmucat_results *results)
{
	for (size_t i = 0; i < results->view_count; i++) {
		results->views[i]->totals = nullptr;
		results->views[i]->totals_end = &results->views[i]->totals;
	}
	tdestroy(results->series_tree, free);
	tdestroy(results->total_tree, free);
	results->series_tree = nullptr;
	results->total_tree = nullptr;
	results->open_total_count = 0;
}

int pmucat_results_new(struct pmucat_measurement *measurement, unsigned int kept_keys,
		       struct pmucat_results **results, struct pmucat_error *error)
{
	struct pmucat_results *created;

	if (kept_keys & ~(PMUCAT_BY_AGGREGATION_ID | PMUCAT_BY_CGROUP))
		return pmucat_fail(error, -EINVAL, "kept_keys %#x has an unknown bit", kept_keys);
	created = malloc(sizeof(*created));
	if (created)
		*created = (struct pmucat_results){ .m = measurement, .kept_keys = kept_keys };
	if (!created || !intern_view(created, &(struct pmucat_series_key){ })) {
		pmucat_results_free(created);
		return pmucat_fail(error, -ENOMEM, "out of memory for the results");
	}
	*results = created;
	return 0;
}

void pmucat_results_free(struct pmucat_results *results)
{
	if (!results)
		return;
	pmucat_free_current_totals(results);
	tdestroy(results->mean_tree, free);
	tdestroy(results->pass_tree, free);
	tdestroy(results->view_tree, free);
	free(results->event_states);
	free(results->open_totals);
	free(results->views);
	free(results);
}
