// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Ends an interval: yields one reading for each event on each CPU, thread or instance. */
#include "lib/counting/attach.h"
#include "lib/counting/counter.h"
#include "lib/counting/counters.h"
#include "lib/counting/open.h"

/* For all the retries of one interval. */
constexpr u64 READ_TIMEOUT = 2 * NS_PER_SECOND;
/* A group and its clock are switched in one after the other, which is not multiplexing. */
constexpr double CLOCK_TOLERANCE = 0.99;
/* The CPU time of a running thread is updated only at each scheduler tick. */
constexpr u64 PROCESS_TIME_TOLERANCE = 10 * NS_PER_MS;
constexpr u64 DESCENDANT_TIME_TOLERANCE = 50 * NS_PER_MS;

static void read_group_counters(struct pmucat_perf_group *group, u64 deadline)
{
	group->running_time = 0;
	for (auto counter = group->counters; counter; counter = counter->next) {
		pmucat_counter_read(group, counter, deadline);
		group->running_time += counter->running.delta;
		group->total_enabled_time += counter->enabled.delta;
	}
}

static const char *get_unscheduled_reason(const struct pmucat_counters *counters)
{
	if (!counters->options.is_multiplexed)
		return "the event's group was never scheduled, as other events hold the counters";
	return "the multiplexed group was never scheduled; count longer, or one group at a time";
}

static const char *diagnose_task_group(const struct pmucat_counters *counters,
				       const struct pmucat_perf_group *group)
{
	/* The factor allows for exits, of which the scheduler accounts more than perf does. */
	u64 max_cpu_time = 2 * group->total_enabled_time;
	u64 enabled_time = 0;

	if (counters->monitor.reason)
		return counters->monitor.reason;
	if (!group->counters && group->scope == PMUCAT_SCOPE_TASK)
		return "the process has ended";
	if (!group->counters)
		return "the event's PMU has no online CPU";
	if (group->scope == PMUCAT_SCOPE_TASK_PER_CPU)
		return nullptr;
	if (counters->from_exec && !group->total_enabled_time)
		return "the command has not been executed";
	if (counters->monitor.descendant_user_time > max_cpu_time + DESCENDANT_TIME_TOLERANCE)
		return "a child ran without the counters, as a setuid or unreadable program does";
	/* One missed thread and its successors may do all the work. */
	if (counters->process_clock.elapsed > max_cpu_time + PROCESS_TIME_TOLERANCE)
		return "threads that were missed during the attach used most of the CPU time";
	for (auto counter = group->counters; counter; counter = counter->next)
		enabled_time += counter->enabled.delta;
	if (group->clock)
		enabled_time = group->clock->running_time;
	return enabled_time && !group->running_time ? get_unscheduled_reason(counters) : nullptr;
}

static const char *diagnose_cpu_group(const struct pmucat_counters *counters,
				      const struct pmucat_perf_group *group)
{
	if (group->is_out_of_memory)
		return "out of memory for a CPU that came online";
	/* CPUs differ in their load, so the others give no estimate for one that is missing. */
	for (auto counter = group->counters; counter; counter = counter->next)
		if (counter->enabled.delta && !counter->running.delta && !counter->was_interrupted)
			return get_unscheduled_reason(counters);
	return group->running_time ? nullptr :
				     "none of the counted CPUs is online and has the event's PMU";
}

static const char *get_no_count_reason(const struct pmucat_counters *counters,
				       const struct pmucat_perf_group *group)
{
	for (auto counter = group->counters; counter; counter = counter->next)
		if (counter->reason)
			return counter->reason;
	if (pmucat_is_task_group(group))
		return diagnose_task_group(counters, group);
	return pmucat_is_cpu_group(group) ? diagnose_cpu_group(counters, group) : nullptr;
}

static struct pmucat_series_reading get_reading_times(const struct pmucat_counters *counters,
						      const struct pmucat_perf_group *group,
						      const struct pmucat_counter *counter,
						      u64 elapsed)
{
	struct pmucat_series_reading reading = {
		.time_enabled = (double)counter->enabled.delta,
		.time_running = (double)counter->running.delta,
	};

	if (group->scope == PMUCAT_SCOPE_TASK_PER_CPU || group->clock ||
	    (counter->was_interrupted && !counter->running.delta))
		reading.time_enabled = reading.time_running;
	if (group->clock && group->running_time &&
	    (double)group->running_time < CLOCK_TOLERANCE * (double)group->clock->running_time)
		reading.time_enabled *= (double)group->clock->running_time /
					(double)group->running_time;

	/* Nothing runs on an offline CPU, so that time is not extrapolated. */
	if (counter->was_interrupted)
		reading.time_missed = max((double)elapsed - reading.time_enabled, 1.0);
	else if (pmucat_is_task_group(group) && counters->unattached_count)
		reading.time_missed = max(reading.time_enabled, 1.0) *
				      (double)counters->unattached_count /
				      (double)counters->threads.count;
	return reading;
}

static void report_group_readings(const struct pmucat_counters *counters,
				  const struct pmucat_perf_group *group, u64 elapsed)
{
	for (auto counter = group->counters; counter; counter = counter->next) {
		auto reading = get_reading_times(counters, group, counter, elapsed);
		double running = reading.time_running;
		double factor = running ? reading.time_enabled / running : 0;

		for (u32 i = 0; i < group->count; i++) {
			reading.value = (double)counter->events[i].value.delta;
			if (!group->members[i]->is_snapshot)
				reading.value *= factor;
			counters->options.add_reading(group->members[i], &reading);
		}
	}
}

static double subtract_timevals(const struct timeval *end, const struct timeval *start)
{
	return (double)(end->tv_sec - start->tv_sec) * 1e9 +
	       (double)(end->tv_usec - start->tv_usec) * 1e3;
}

static void report_tool_event(const struct pmucat_counters *counters,
			      const struct pmucat_counted_event *event, u64 elapsed, bool is_last)
{
	struct pmucat_series_reading reading = {
		.time_enabled = (double)elapsed,
		.time_running = (double)elapsed,
	};
	struct rusage usage;

	getrusage(RUSAGE_CHILDREN, &usage);
	if (event->config.config == PMUCAT_TOOL_DURATION)
		reading.value = (double)elapsed;
	else if (!is_last || counters->was_read || !counters->from_exec)
		reading.reason =
			"CPU time is known only at the end of a command, without -I, -a, -C or -p";
	else if (event->config.config == PMUCAT_TOOL_USER)
		reading.value = subtract_timevals(&usage.ru_utime, &counters->first_usage.ru_utime);
	else
		reading.value = subtract_timevals(&usage.ru_stime, &counters->first_usage.ru_stime);
	counters->options.add_reading(event, &reading);
}

/* Clears the readings, and frees the counters of CPUs that are offline. */
static void reset_readings(const struct pmucat_counters *counters, struct pmucat_perf_group *group)
{
	for (struct pmucat_counter **link = &group->counters; *link;) {
		struct pmucat_counter *counter = *link;

		if (!counter->fd_count &&
		    !pmucat_cpus_has_cpu(&counters->online_cpus, counter->target.cpu)) {
			*link = counter->next;
			free(counter);
			continue;
		}
		counter->was_interrupted = !counter->fd_count;
		counter->reason = nullptr;
		if (counter->has_failed_read)
			counter->reason = "the read at the start of the interval failed";
		counter->enabled.delta = 0;
		counter->running.delta = 0;
		for (u32 i = 0; i < group->count; i++)
			counter->events[i].value.delta = 0;
		link = &counter->next;
	}
}

void pmucat_counters_poll_hotplug_and_detach(struct pmucat_counters *counters)
{
	pmucat_hotplug_reopen_counters(counters);
	pmucat_detach_monitor_update(&counters->monitor);
}

void pmucat_counters_end_interval(struct pmucat_counters *counters, bool is_last,
				  const char *cancel_reason)
{
	u64 now = pmucat_get_monotonic_ns(), elapsed = now - counters->interval_start;
	u64 process_time = pmucat_get_process_cpu_time(counters);
	const struct pmucat_counting_options *options = &counters->options;
	struct pmucat_series_reading missing = { };

	if (process_time > counters->process_clock.start_time)
		counters->process_clock.elapsed = process_time - counters->process_clock.start_time;
	for (auto group = counters->groups; group; group = group->next)
		read_group_counters(group, now + READ_TIMEOUT);
	pmucat_counters_poll_hotplug_and_detach(counters);

	for (auto group = counters->groups; group; group = group->next) {
		missing.reason = cancel_reason ?: get_no_count_reason(counters, group);
		if (missing.reason && !group->is_clock)
			for (u32 i = 0; i < group->count; i++)
				options->add_reading(group->members[i], &missing);
		else if (group->scope == PMUCAT_SCOPE_TOOL)
			report_tool_event(counters, group->members[0], elapsed, is_last);
		else if (!group->is_clock)
			report_group_readings(counters, group, elapsed);
		reset_readings(counters, group);
	}
	for (size_t i = 0; i < options->event_count; i++) {
		missing.reason = options->events[i].skip_reason;
		if (*missing.reason)
			options->add_reading(&options->events[i], &missing);
	}
	counters->interval_start = now;
	counters->was_read = true;
}
