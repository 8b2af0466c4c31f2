// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The system calls for one group on one CPU, thread or uncore instance. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/event/attr.h"
#include "core/event/uncore_encoding.h"
#include "lib/counting/counter.h"
#include "lib/host/probe.h"

constexpr unsigned int RETRY_DELAY_US = 50;

struct group_values {
	u64 count;
	u64 enabled;
	u64 running;
	u64 values[PMUCAT_MAX_GROUP];
};

int pmucat_open_dummy_event(struct perf_event_attr attr, int thread, int cpu, int leader_fd)
{
	attr.size = sizeof(attr);
	attr.type = PERF_TYPE_SOFTWARE;
	attr.config = PERF_COUNT_SW_DUMMY;
	return pmucat_perf_event_open(&attr, thread, cpu, leader_fd);
}

static void fill_attr(const struct pmucat_counted_event *member, const struct pmucat_pmu *instance,
		      struct perf_event_attr *attr)
{
	struct pmucat_code config = member->config;
	struct pmucat_parsed_event parsed;

	/* The encoder has checked the terms against every instance. */
	if (instance) {
		pmucat_uncore_get_terms(member->encoding, &parsed);
		pmucat_uncore_encode_instance(member->encoding, &parsed.terms, instance, &config,
					      nullptr);
		config.flags &= ~(PMUCAT_NO_ATTR | PMUCAT_MANY_PMUS);
	}
	/* Sampling modifiers do not change a count. */
	config.flags &= ~(PMUCAT_PRECISE | PMUCAT_MOST_PRECISE | PMUCAT_PERIOD | PMUCAT_FREQUENCY |
			  PMUCAT_SAMPLE_READ);
	pmucat_attr_fill_or_invalidate(&config, attr);
}

static int open_member(const struct pmucat_counted_event *member,
		       const struct pmucat_open_target *target, int leader_fd)
{
	/* The kernel may have more config words than the headers of the build. */
	union {
		u64 words[18];
		struct perf_event_attr attr;
	} buffer = { };
	struct perf_event_attr *attr = &buffer.attr;
	int fd;

	attr->size = sizeof(buffer);
	attr->read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			    PERF_FORMAT_TOTAL_TIME_RUNNING;
	attr->disabled = leader_fd < 0;
	attr->inherit = target->thread >= 0;
	attr->enable_on_exec = leader_fd < 0 && target->from_exec;
	fill_attr(member, target->instance, attr);
	fd = pmucat_perf_event_open(attr, target->thread, target->cpu, leader_fd);
	if (fd >= 0)
		return fd;
	if (errno != EOPNOTSUPP || member->config.flags & PMUCAT_GUEST)
		return -errno;
	/* Apple's driver requires exclude_guest. */
	attr->exclude_guest = 1;
	fd = pmucat_perf_event_open(attr, target->thread, target->cpu, leader_fd);
	return fd >= 0 ? fd : -EOPNOTSUPP;
}

struct pmucat_counter *pmucat_group_add_counter(struct pmucat_perf_group *group,
						const struct pmucat_open_target *target)
{
	struct pmucat_counter *counter =
		calloc(1, sizeof(*counter) + group->count * sizeof(*counter->events));

	if (!counter)
		return nullptr;
	counter->target = *target;
	counter->next = group->counters;
	group->counters = counter;
	return counter;
}

void pmucat_counter_close(struct pmucat_counter *counter)
{
	while (counter->fd_count)
		close(counter->events[--counter->fd_count].fd);
}

int pmucat_counter_open(const struct pmucat_perf_group *group, struct pmucat_counter *counter,
			u32 *failed_index)
{
	counter->enabled.previous = 0;
	counter->running.previous = 0;
	for (u32 i = 0; i < group->count; i++) {
		int fd = open_member(group->members[i], &counter->target,
				     i ? counter->events[0].fd : -1);

		if (fd < 0) {
			pmucat_counter_close(counter);
			*failed_index = i;
			return fd;
		}
		counter->events[i].fd = fd;
		counter->events[i].value.previous = 0;
		counter->fd_count++;
	}
	return 0;
}

void pmucat_counter_enable(struct pmucat_counter *counter)
{
	if (counter->fd_count)
		ioctl(counter->events[0].fd, PERF_EVENT_IOC_ENABLE, 0);
	counter->read_time = pmucat_get_monotonic_ns();
}

/* Returns 0, -ENODATA for the end of file, or another negative errno. */
static int read_group_values(int fd, struct group_values *values)
{
	ssize_t size = read(fd, values, sizeof(*values));

	if (size < 0)
		return -errno;
	return size ? 0 : -ENODATA;
}

static bool has_decreased_value(const struct pmucat_perf_group *group,
				const struct pmucat_counter *counter,
				const struct group_values *values)
{
	for (u32 i = 1; i < group->count; i++)
		if (!group->members[i]->is_snapshot &&
		    values->values[i] < counter->events[i].value.previous)
			return true;
	return false;
}

/*
 * A child's copy of a group is built and torn down one event at a time. Meanwhile the read fails
 * with ECHILD or, if the leader has gone first, lacks the child's part of the other members.
 */
static int read_inherited_group(const struct pmucat_perf_group *group,
				const struct pmucat_counter *counter, struct group_values *values,
				u64 deadline)
{
	for (;;) {
		int err = read_group_values(counter->events[0].fd, values);

		if (!err && has_decreased_value(group, counter, values))
			err = -ECHILD;
		if (err != -ECHILD || pmucat_get_monotonic_ns() > deadline)
			return err;
		usleep(RETRY_DELAY_US);
	}
}

/* Taking a CPU offline stops its events permanently, and splits each group into single events. */
static int read_cpu_group(const struct pmucat_perf_group *group,
			  const struct pmucat_counter *counter, struct group_values *values,
			  bool *has_stopped)
{
	u64 min_elapsed = pmucat_get_monotonic_ns() - counter->read_time;
	struct group_values other;
	int err = read_group_values(counter->events[0].fd, values);

	if (err)
		return err;
	if (values->count != group->count) {
		*has_stopped = true;
		for (u32 i = 1; i < group->count; i++) {
			err = read_group_values(counter->events[i].fd, &other);
			if (err)
				return err;
			values->values[i] = other.values[0];
		}
	} else if (values->enabled - counter->enabled.previous < min_elapsed) {
		/* The lag may be only the drift between two clocks. */
		*has_stopped = !read_group_values(counter->events[0].fd, &other) &&
			       other.enabled == values->enabled;
	}
	return 0;
}

static void accumulate_delta(struct pmucat_accumulator *accumulator, u64 value)
{
	accumulator->delta += value - accumulator->previous;
	accumulator->previous = value;
}

void pmucat_counter_read(const struct pmucat_perf_group *group, struct pmucat_counter *counter,
			 u64 deadline)
{
	struct group_values values;
	bool has_stopped = false;
	int err;

	if (!counter->fd_count)
		return;
	if (counter->target.thread >= 0)
		err = read_inherited_group(group, counter, &values, deadline);
	else
		err = read_cpu_group(group, counter, &values, &has_stopped);
	counter->has_failed_read = err;
	if (err == -ENODATA)
		counter->reason =
			"the pinned group was not scheduled, as other events hold the counters";
	else if (err == -ECHILD)
		counter->reason = "a child task has an incomplete copy of the group (ECHILD)";
	else if (err)
		counter->reason = "read() of the group failed";
	if (err)
		return;
	counter->read_time = pmucat_get_monotonic_ns();
	accumulate_delta(&counter->enabled, values.enabled);
	accumulate_delta(&counter->running, values.running);
	for (u32 i = 0; i < group->count; i++) {
		if (group->members[i]->is_snapshot)
			counter->events[i].value.delta = values.values[i];
		else
			accumulate_delta(&counter->events[i].value, values.values[i]);
	}
	if (has_stopped) {
		counter->was_interrupted = true;
		pmucat_counter_close(counter);
	}
}
