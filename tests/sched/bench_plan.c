// SPDX-License-Identifier: GPL-2.0
/*
 * Plans each whole built-in catalog, and compares the plan with first fit in catalog order and
 * with a lower bound that uses only the scheduler's answers, not the planner.
 */
#include <time.h>

#include "core/sched/schedule.h"
#include "lib/plan/plan.h"
#include "pmus/pmus.h"

#define MAX_EVENTS	1024

struct list {
	struct pmucat_encoding events[MAX_EVENTS];
	u32 count;
	struct pmucat_conditions options;
};

struct group {
	struct pmucat_encoding events[PMUCAT_MAX_GROUP];
	u32 count;
};

static double get_time_ms(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static bool try_add_event(const struct list *list, struct group *group, u32 event)
{
	struct pmucat_schedule_request request = { .events = group->events,
						   .count = group->count + 1,
						   .options = &list->options };
	struct pmucat_verdict result;

	group->events[group->count] = list->events[event];
	if (pmucat_schedule_group(&request, &result, nullptr))
		abort();
	group->count += result.answer == PMUCAT_FITS;
	return result.answer == PMUCAT_FITS;
}

static struct group make_single_event_group(const struct list *list, u32 event)
{
	return (struct group){ .events = { list->events[event] }, .count = 1 };
}

static u32 count_first_fit_groups(const struct list *list)
{
	static struct group groups[MAX_EVENTS];
	u32 count = 0, event, group;

	for (event = 0; event < list->count; event++) {
		for (group = 0; group < count && !try_add_event(list, &groups[group], event);)
			group++;
		if (group == count)
			groups[count++] = make_single_event_group(list, event);
	}
	return count;
}

/* Events that conflict pairwise need one group each. */
static u32 find_conflict_clique_size(const struct list *list)
{
	static bool conflicts[MAX_EVENTS][MAX_EVENTS];
	u32 clique[MAX_EVENTS], largest = 0, size, first, a, b;

	for (a = 0; a < list->count; a++) {
		for (b = 0; b < list->count; b++) {
			struct group group = make_single_event_group(list, a);

			conflicts[a][b] = !try_add_event(list, &group, b);
		}
	}
	for (first = 0; first < list->count; first++) {
		for (size = 0, a = 0; a < list->count; a++) {
			clique[size] = (first + a) % list->count;
			for (b = 0; b < size && conflicts[clique[size]][clique[b]];)
				b++;
			size += b == size;
		}
		largest = max(largest, size);
	}
	return largest;
}

/*
 * An event that cannot join @general copies of @filler needs one of the programmable counters.
 * N such events need N / @general groups.
 */
static u32 compute_group_lower_bound(const struct list *list, u32 general, const char *filler)
{
	const struct pmucat_encoding *event = list->events;
	struct group full = { .count = general };
	u32 confined = 0, i;

	while (strcmp(event->event->name, filler))
		if (++event == list->events + list->count)
			abort();
	for (i = 0; i < general; i++)
		full.events[i] = *event;
	for (i = 0; i < list->count; i++) {
		confined += !try_add_event(list, &full, i);
		full.count = general;
	}
	return DIV_ROUND_UP(confined, general);
}

static void benchmark_catalog_plan(const struct pmucat_builtin *builtin, u32 flags, u32 general,
				   const char *filler)
{
	struct pmucat_plan_context context = { .options.flags = flags };
	static struct list list;
	struct pmucat_catalog *catalog;
	const struct pmucat_event *entry;
	struct pmucat_plan *plan;
	double time;

	if (pmucat_builtin_load(builtin, &catalog, nullptr) || catalog->core.nr_listed > MAX_EVENTS)
		abort();
	list.count = 0;
	list.options.flags = flags;
	pmucat_for_each_event(entry, &catalog->core)
		if (entry->role == PMUCAT_LISTED)
			list.events[list.count++] =
				(struct pmucat_encoding){ .desc = &catalog->core,
							  .event = entry,
							  .config = pmucat_event_to_config(entry) };
	time = get_time_ms();
	if (pmucat_plan_create(&context, list.events, nullptr, list.count, &plan, nullptr))
		abort();
	time = get_time_ms() - time;
	printf("%-11s %-5s %6u %9u %6zu %6u %8.1f\n", catalog->name, flags ? "cpu" : "task",
	       list.count, count_first_fit_groups(&list), pmucat_plan_groups(plan),
	       filler ? compute_group_lower_bound(&list, general, filler) :
			find_conflict_clique_size(&list),
	       time);
	pmucat_plan_free(plan);
	pmucat_catalog_free(catalog);
}

int main(void)
{
	puts("catalog     scope events first fit   plan  bound  plan ms");
	benchmark_catalog_plan(&pmucat_power6, 0, 4, "PM_SUSPENDED");
	benchmark_catalog_plan(&pmucat_power6, PMUCAT_FIT_CPU_WIDE, 4, "PM_SUSPENDED");
	benchmark_catalog_plan(&pmucat_kunpeng920, 0, 12, "INST_RETIRED");
	benchmark_catalog_plan(&pmucat_ampereonex, 0, 6, "INST_RETIRED");
	benchmark_catalog_plan(&pmucat_knl, 0, 2, "ICACHE.MISSES");
	benchmark_catalog_plan(&pmucat_p4, 0, 0, nullptr);
	return 0;
}
