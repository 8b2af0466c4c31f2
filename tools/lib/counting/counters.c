// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Builds perf groups from a list of events, and opens and enables them. */
#include <unistd.h>

#include "core/event/format.h"
#include "lib/counting/attach.h"
#include "lib/counting/counter.h"
#include "lib/counting/counters.h"
#include "lib/counting/cpus.h"
#include "lib/counting/open.h"
#include "lib/host/probe.h"

/* Attaching to a process that keeps starting tasks is retried until both limits are exceeded. */
constexpr u64 ATTACH_TIMEOUT = NS_PER_SECOND;
constexpr unsigned int MIN_ATTACH_ATTEMPTS = 3;

static void free_groups(struct pmucat_counters *counters)
{
	while (counters->groups) {
		struct pmucat_perf_group *group = counters->groups;

		counters->groups = group->next;
		pmucat_group_close(group);
		free(group);
	}
	counters->fd_count = 0;
	counters->denied_reason = nullptr;
}

void pmucat_counters_free(struct pmucat_counters *counters)
{
	if (!counters)
		return;
	free_groups(counters);
	pmucat_detach_monitor_close(&counters->monitor);
	if (counters->uevent_fd >= 0)
		close(counters->uevent_fd);
	for (size_t i = 0; i < counters->threads.count; i++)
		if (counters->threads.list[i].fork_detector_fd >= 0)
			close(counters->threads.list[i].fork_detector_fd);
	free(counters->threads.list);
	free(counters);
}

static const struct pmucat_pmu *find_core_pmu(const struct pmucat_pmu_list *pmus,
					      struct pmucat_span name)
{
	for (u32 i = 0; i < pmus->nr_cores; i++)
		if (pmucat_span_equals(name, pmus->pmus[i].name))
			return &pmus->pmus[i];
	return nullptr;
}

/*
 * While a task is on another type of core, its group is enabled and not running, just as when it is
 * multiplexed out. Scaling for that time would invent counts, so a clock measures the time on @pmu.
 */
static struct pmucat_perf_group *find_or_add_clock_group(struct pmucat_counters *counters,
							 const struct pmucat_pmu *pmu)
{
	struct pmucat_perf_group *clock;

	for (clock = counters->groups; clock && clock->is_clock; clock = clock->next)
		if (clock->core_pmu == pmu)
			return clock;
	clock = malloc(sizeof(*clock));
	if (!clock)
		return nullptr;
	*clock = (struct pmucat_perf_group){
		.next = counters->groups,
		.scope = PMUCAT_SCOPE_TASK_PER_CPU,
		.core_pmu = pmu,
		.allowed_cpus = counters->requested_cpus,
		.is_clock = true,
		.count = 1,
		.members = { &counters->clock_event },
	};
	counters->groups = clock;
	return clock;
}

static enum pmucat_group_scope get_group_scope(const struct pmucat_counters *counters,
					       const struct pmucat_counted_event *leader)
{
	if (leader->encoding->event_type == PMUCAT_EVENT_TYPE_TOOL)
		return PMUCAT_SCOPE_TOOL;
	if (leader->encoding->config.flags & PMUCAT_SYSTEM_WIDE)
		return PMUCAT_SCOPE_UNCORE;
	if (!counters->pid)
		return PMUCAT_SCOPE_CPU;
	return leader->cpu_filter.length ? PMUCAT_SCOPE_TASK_PER_CPU : PMUCAT_SCOPE_TASK;
}

static struct pmucat_perf_group *add_group(struct pmucat_counters *counters,
					   const struct pmucat_counted_event *leader)
{
	struct pmucat_perf_group **link = &counters->groups, *group = calloc(1, sizeof(*group));
	struct pmucat_span pmu = leader->cpu_filter;

	if (!group)
		return nullptr;
	while (*link)
		link = &(*link)->next;
	*link = group;
	if (!pmu.length)
		pmu = pmucat_encoding_get_pmu_name(leader->encoding);
	group->scope = get_group_scope(counters, leader);
	group->core_pmu = find_core_pmu(counters->options.pmus, pmu);
	if (group->core_pmu || !leader->cpu_filter.length)
		group->allowed_cpus = counters->requested_cpus;
	if (group->scope != PMUCAT_SCOPE_TASK || !group->core_pmu ||
	    counters->options.pmus->nr_cores < 2)
		return group;
	group->clock = find_or_add_clock_group(counters, group->core_pmu);
	return group->clock ? group : nullptr;
}

static bool have_same_instances(const struct pmucat_encoding *a, const struct pmucat_encoding *b)
{
	if (!((a->config.flags | b->config.flags) & (PMUCAT_SYSTEM_WIDE | PMUCAT_MANY_PMUS)))
		return true;
	return a->event_type == b->event_type &&
	       a->uncore.first_instance == b->uncore.first_instance &&
	       pmucat_spans_are_equal(a->pmu, b->pmu);
}

static void skip_event_without_pmu(struct pmucat_counted_event *event)
{
	const struct pmucat_encoding *encoding = event->encoding;

	if (encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE && encoding->uncore.desc)
		snprintf(event->skip_reason, sizeof(event->skip_reason),
			 PMUCAT_NOT_SUPPORTED ": this host has no PMU %s",
			 encoding->uncore.desc->pmu);
	else
		strscpy(event->skip_reason, PMUCAT_NO_PMU_REASON, sizeof(event->skip_reason));
}

/* A software event in a group of its own is never multiplexed. */
static bool needs_own_group(const struct pmucat_counted_event *event)
{
	return event->encoding->event_type == PMUCAT_EVENT_TYPE_SOFTWARE ||
	       event->encoding->event_type == PMUCAT_EVENT_TYPE_TOOL || event->cpu_filter.length;
}

static int build_groups(struct pmucat_counters *counters)
{
	struct pmucat_perf_group *current = nullptr;

	free_groups(counters);
	for (size_t i = 0; i < counters->options.event_count; i++) {
		struct pmucat_counted_event *event = &counters->options.events[i];
		struct pmucat_perf_group *group;

		*event->skip_reason = '\0';
		if (event->config.flags & PMUCAT_NEW_GROUP)
			current = nullptr;
		if (!(event->config.flags & PMUCAT_ON_HOST)) {
			skip_event_without_pmu(event);
			continue;
		}
		group = needs_own_group(event) ? nullptr : current;
		if (!group || !have_same_instances(group->members[0]->encoding, event->encoding))
			group = add_group(counters, event);
		if (!group)
			return pmucat_fail(counters->error, -ENOMEM, "out of memory for a group");
		group->members[group->count++] = event;
		if (!needs_own_group(event))
			current = group;
	}
	return 0;
}

static int open_task_groups(struct pmucat_counters *counters)
{
	int err = 0;

	for (auto group = counters->groups; group && !err; group = group->next)
		if (pmucat_is_task_group(group))
			err = pmucat_group_open(counters, group);
	return err;
}

/* A fork can make the kernel reject a member, so each attempt rebuilds the groups. */
static int attach_process(struct pmucat_counters *counters)
{
	u64 deadline = pmucat_get_monotonic_ns() + ATTACH_TIMEOUT;

	for (unsigned int attempt = 1;; attempt++) {
		int err = pmucat_attach_start_fork_detection(counters);

		if (err)
			return err;
		err = open_task_groups(counters);
		if (err)
			return err;
		err = pmucat_attach_count_missed_tasks(counters);
		if (err || !counters->unattached_count ||
		    (attempt >= MIN_ATTACH_ATTEMPTS && pmucat_get_monotonic_ns() > deadline))
			return err;
		err = build_groups(counters);
		if (err)
			return err;
	}
}

static int open_task_groups_and_monitor(struct pmucat_counters *counters)
{
	int err;

	pmucat_detach_monitor_open(&counters->monitor, counters->pid, counters->from_exec);
	if (!counters->from_exec)
		return attach_process(counters);
	err = pmucat_scan_threads(counters, &counters->threads);
	if (err)
		return err;
	return open_task_groups(counters);
}

static int open_cpu_groups(struct pmucat_counters *counters)
{
	int err = 0;

	for (auto group = counters->groups; group && !err; group = group->next) {
		if (!pmucat_is_cpu_group(group))
			continue;
		if (counters->uevent_fd < 0)
			pmucat_hotplug_subscribe(counters);
		if (group->scope == PMUCAT_SCOPE_UNCORE && counters->has_cpu_list)
			pmucat_restrict_uncore_cpus(counters, group);
		err = pmucat_group_open(counters, group);
	}
	return err;
}

static int open_counters(struct pmucat_counters *counters, const char *cpu_list)
{
	int err = pmucat_parse_target_cpus(cpu_list, &counters->requested_cpus,
					   &counters->online_cpus, counters->error);

	if (err)
		return err;
	counters->has_cpu_list = cpu_list;
	err = build_groups(counters);
	if (err)
		return err;
	err = counters->pid ? open_task_groups_and_monitor(counters) : 0;
	if (err)
		return err;
	err = open_cpu_groups(counters);
	if (err)
		return err;
	if (counters->denied_reason && !counters->fd_count && !counters->options.allow_all_denied)
		return pmucat_fail(counters->error, -EACCES, "%s", counters->denied_reason);
	return 0;
}

int pmucat_counters_start(const struct pmucat_counting_options *options,
			  const struct pmucat_target *target, struct pmucat_counters **result,
			  struct pmucat_error *error)
{
	struct pmucat_counters *counters = malloc(sizeof(*counters));
	int err;

	if (!counters)
		return pmucat_fail(error, -ENOMEM, "out of memory for the counters");
	*counters = (struct pmucat_counters){
		.options = *options,
		.error = error,
		.pid = target->pid,
		.from_exec = target->pid && target->from_exec,
		.clock_event.config = pmucat_make_user_mode_code(PERF_TYPE_SOFTWARE,
								 PERF_COUNT_SW_TASK_CLOCK, 0),
		.uevent_fd = -1,
		.monitor = { .event_fd = -1, .stat_fd = -1 },
	};
	err = open_counters(counters, target->pid ? nullptr : target->cpus);
	if (err) {
		pmucat_counters_free(counters);
		return err;
	}
	counters->error = nullptr;
	getrusage(RUSAGE_CHILDREN, &counters->first_usage);
	for (auto group = counters->groups; group; group = group->next)
		for (auto counter = group->counters; counter; counter = counter->next)
			if (!counter->target.from_exec)
				pmucat_counter_enable(counter);
	counters->process_clock.start_time = pmucat_get_process_cpu_time(counters);
	counters->interval_start = pmucat_get_monotonic_ns();
	*result = counters;
	return 0;
}
