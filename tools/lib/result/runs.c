// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Ends runs: adds the totals of each to the means of its pass, which its repeats share. */
#include "lib/result/results.h"

struct pass_member {
	u32 event_index;
	u32 group;
};

/* The runs that have one set of events and groups. */
struct pass {
	u32 number;
	u32 member_count;
	struct pass_member members[];
};

static int compare_passes(const void *a, const void *b)
{
	const struct pass *first = a, *second = b;

	if (first->member_count != second->member_count)
		return first->member_count < second->member_count ? -1 : 1;
	return memcmp(first->members, second->members,
		      first->member_count * sizeof(*first->members));
}

static int compare_totals(const void *a, const void *b)
{
	const struct pmucat_count_key *first = &(*(struct pmucat_total *const *)a)->key;
	const struct pmucat_count_key *second = &(*(struct pmucat_total *const *)b)->key;

	if (first->run != second->run)
		return first->run < second->run ? -1 : 1;
	if (first->event_index != second->event_index)
		return first->event_index < second->event_index ? -1 : 1;
	return (first->group > second->group) - (first->group < second->group);
}

/* @totals are the sorted totals of one run. Returns nullptr on ENOMEM. */
static const struct pass *intern_pass(struct pmucat_results *results,
				      struct pmucat_total *const *totals, size_t count)
{
	struct pass *prototype = malloc(sizeof(*prototype) + count * sizeof(struct pass_member));
	const struct pass *pass;
	u32 member_count = 0;
	bool is_new;

	if (!prototype)
		return nullptr;
	for (size_t i = 0; i < count; i++)
		if (!i || compare_totals(&totals[i - 1], &totals[i]))
			prototype->members[member_count++] = (struct pass_member){
				.event_index = totals[i]->key.event_index,
				.group = totals[i]->key.group,
			};
	prototype->number = results->pass_count;
	prototype->member_count = member_count;
	pass = pmucat_tree_intern(&results->pass_tree, prototype,
				  sizeof(*prototype) + member_count * sizeof(struct pass_member),
				  compare_passes, &is_new);
	free(prototype);
	if (!pass || !is_new)
		return pass;
	results->pass_count++;
	for (u32 i = 0; i < member_count; i++)
		results->event_states[pass->members[i].event_index].mean_count++;
	return pass;
}

static bool add_to_mean(struct pmucat_results *results, const struct pmucat_total *total,
			const struct pass *pass)
{
	struct pmucat_view_entry *view = results->views[total->key.view_index];
	struct pmucat_mean prototype = { .key = total->key }, *mean;
	bool is_new;

	prototype.key.run = pass->number;
	prototype.count = pmucat_get_total_count(total, PMUCAT_PERIOD_OPEN_RUNS, &prototype.detail);
	prototype.count.run = pass->number;
	mean = pmucat_tree_intern(&results->mean_tree, &prototype, sizeof(prototype),
				  pmucat_compare_count_keys, &is_new);
	if (!mean)
		return false;
	if (is_new) {
		*view->means_end = mean;
		view->means_end = &mean->next;
		return true;
	}
	mean->count.value += prototype.count.value;
	mean->count.share += prototype.count.share;
	mean->count.why = mean->count.why ?: prototype.count.why;
	mean->detail.time_running += prototype.detail.time_running;
	mean->detail.run_count++;
	return true;
}

static int add_run_to_means(struct pmucat_results *results, struct pmucat_total *const *totals,
			    size_t count, struct pmucat_error *error)
{
	const struct pass *pass = intern_pass(results, totals, count);

	for (size_t i = 0; i < count; i++) {
		u32 event_index = totals[i]->key.event_index;

		if (results->event_states[event_index].mean_count > PMUCAT_MAX_COUNTS)
			return pmucat_fail(error, -E2BIG, "event %.200s has more than %u counts",
					   results->m->events[event_index]->public.label,
					   PMUCAT_MAX_COUNTS);
		if (!pass || !add_to_mean(results, totals[i], pass))
			return pmucat_fail(error, -ENOMEM, "out of memory for the mean counts");
	}
	return 0;
}

int pmucat_results_end_runs(struct pmucat_results *results, struct pmucat_error *error)
{
	size_t count = results->open_total_count, end;
	struct pmucat_total **totals = results->open_totals;
	int err = 0;

	if (count)
		qsort(totals, count, sizeof(*totals), compare_totals);
	for (size_t start = 0; start < count && !err; start = end) {
		for (end = start; end < count && totals[end]->key.run == totals[start]->key.run;)
			end++;
		err = add_run_to_means(results, totals + start, end - start, error);
	}
	pmucat_free_current_totals(results);
	return err;
}
