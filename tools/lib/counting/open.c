// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Opens a group on each of its targets, and handles the errors of perf_event_open(). */
/* checkpatch: ENOSYS: a kernel without perf events returns it. */
#include <unistd.h>

#include "lib/counting/counter.h"
#include "lib/counting/cpus.h"
#include "lib/counting/open.h"

/* A result besides 0 and a negative errno: a member was removed, so the group must be reopened. */
constexpr int MEMBER_REMOVED = 1;

/* Each value is the highest kernel.perf_event_paranoid that permits such counting. */
enum privilege_level { PRIVILEGE_CPU, PRIVILEGE_KERNEL, PRIVILEGE_USER };

void pmucat_group_close(struct pmucat_perf_group *group)
{
	while (group->counters) {
		struct pmucat_counter *counter = group->counters;

		group->counters = counter->next;
		pmucat_counter_close(counter);
		free(counter);
	}
}

static int remove_member(struct pmucat_perf_group *group, u32 index)
{
	for (group->count--; index < group->count; index++)
		group->members[index] = group->members[index + 1];
	return MEMBER_REMOVED;
}

static void format_access_error(char reason[PMUCAT_MESSAGE_SIZE], const char *subject,
				enum privilege_level level)
{
	char paranoid[16] = "";

	pmucat_read_first_line(paranoid, sizeof(paranoid), "/proc/sys/kernel/perf_event_paranoid");
	if (strtol(paranoid, nullptr, 10) > (long)level)
		snprintf(reason, PMUCAT_MESSAGE_SIZE,
			 "counting %.200s needs root, or 'sysctl kernel.perf_event_paranoid=%d'; the current value is %s",
			 subject, level, paranoid);
	else
		snprintf(reason, PMUCAT_MESSAGE_SIZE,
			 "the kernel forbids counting %.200s: that needs CAP_PERFMON, as does another user's process, and a container must allow perf_event_open()",
			 subject);
}

/* Returns 0 or a negative errno, which is then about @target and not about an event. */
static int probe_target_access(const struct pmucat_open_target *target, enum privilege_level level)
{
	struct perf_event_attr attr = { .disabled = 1,
					.exclude_kernel = level != PRIVILEGE_KERNEL };
	int fd = pmucat_open_dummy_event(attr, target->thread, target->cpu, -1);

	if (fd < 0)
		return -errno;
	close(fd);
	return 0;
}

/*
 * A target that is denied as a whole is an error. An event that needs more privilege than its
 * target, such as an uncore, msr or AnyThread event of a task, only has no count.
 */
static int handle_access_error(struct pmucat_counters *counters, struct pmucat_perf_group *group,
			       u32 index, const struct pmucat_open_target *target)
{
	static const char *const subjects[] = {
		[PRIVILEGE_CPU] = "whole CPUs",
		[PRIVILEGE_KERNEL] = "in the kernel too",
		[PRIVILEGE_USER] = "a task",
	};
	struct pmucat_counted_event *member = group->members[index];
	bool excludes_kernel = member->config.flags & PMUCAT_EXCLUDE_KERNEL;
	enum privilege_level level = PRIVILEGE_KERNEL;

	if (target->thread < 0)
		level = PRIVILEGE_CPU;
	else if (excludes_kernel || counters->options.is_user_only)
		level = PRIVILEGE_USER;
	if (group->is_clock ||
	    ((target->thread >= 0 || !counters->pid) && probe_target_access(target, level))) {
		format_access_error(member->skip_reason, subjects[level], level);
		return pmucat_fail(counters->error, -EACCES, "%s", member->skip_reason);
	}
	level = level == PRIVILEGE_USER && !excludes_kernel ? PRIVILEGE_KERNEL : PRIVILEGE_CPU;
	format_access_error(member->skip_reason, member->label, level);
	counters->denied_reason = counters->denied_reason ?: member->skip_reason;
	return remove_member(group, index);
}

static int drop_rejected_member(struct pmucat_perf_group *group, u32 index, int err)
{
	char *reason = group->members[index]->skip_reason;

	if (err == -ENOENT || err == -ENODEV || err == -ENOSYS)
		strscpy(reason, PMUCAT_NO_PMU_REASON, PMUCAT_MESSAGE_SIZE);
	else if (err == -EBUSY)
		strscpy(reason, "another perf user has exclusive access to the PMU (EBUSY)",
			PMUCAT_MESSAGE_SIZE);
	else
		snprintf(reason, PMUCAT_MESSAGE_SIZE,
			 PMUCAT_NOT_SUPPORTED ": the kernel rejects the event%s (%s)",
			 index ? " in its group" : "", strerrorname_np(-err));
	return remove_member(group, index);
}

static int open_on_target(struct pmucat_counters *counters, struct pmucat_perf_group *group,
			  const struct pmucat_open_target *target)
{
	struct pmucat_counter *counter = pmucat_group_add_counter(group, target);
	u32 index = 0;
	int err = counter ? pmucat_counter_open(group, counter, &index) : -ENOMEM;

	switch (err) {
	case 0:
		counters->fd_count += group->count;
		return 0;
	case -ESRCH:
		/* The thread has exited since it was listed. */
		group->counters = counter->next;
		free(counter);
		return 0;
	case -EACCES:
	case -EPERM:
		return handle_access_error(counters, group, index, target);
	case -EMFILE:
	case -ENFILE:
		return pmucat_fail(counters->error, -EMFILE,
				   "the events need more than the %u file descriptors that are free; raise the limit with 'ulimit -n', or count fewer events at once",
				   counters->fd_count + index);
	case -ENOMEM:
		return pmucat_fail(counters->error, -ENOMEM, "out of memory for a counter");
	default:
		/* The CPU has gone offline since it was listed. */
		if (err == -ENODEV && probe_target_access(target, PRIVILEGE_CPU) == -ENODEV) {
			counter->was_interrupted = true;
			return 0;
		}
		return drop_rejected_member(group, index, err);
	}
}

/* Opens @group on the CPU of @target: once, or for each thread if @group counts a task. */
static int open_cpu_targets(struct pmucat_counters *counters, struct pmucat_perf_group *group,
			    struct pmucat_open_target target)
{
	int err = 0;

	if (!pmucat_is_task_group(group))
		return open_on_target(counters, group, &target);
	target.from_exec = counters->from_exec;
	for (size_t i = 0; i < counters->threads.count && !err; i++) {
		target.thread = counters->threads.list[i].id;
		err = open_on_target(counters, group, &target);
	}
	return err;
}

static int open_on_instance(struct pmucat_counters *counters, struct pmucat_perf_group *group,
			    const struct pmucat_pmu *instance)
{
	struct pmucat_open_target target = { .instance = instance, .thread = -1, .cpu = -1 };
	struct pmucat_cpus cpus;
	int err;

	if (group->scope == PMUCAT_SCOPE_TASK)
		return open_cpu_targets(counters, group, target);
	pmucat_get_group_cpus(counters, group, instance, &cpus);
	pmucat_for_each_cpu(cpu, &cpus) {
		target.cpu = cpu;
		err = open_cpu_targets(counters, group, target);
		if (err)
			return err;
	}
	return 0;
}

static int open_on_all_targets(struct pmucat_counters *counters, struct pmucat_perf_group *group)
{
	const struct pmucat_pmu *instance = pmucat_get_next_instance(group, nullptr);
	int err = open_on_instance(counters, group, instance);

	while (!err && instance && (instance = pmucat_get_next_instance(group, instance)))
		err = open_on_instance(counters, group, instance);
	return err;
}

int pmucat_group_open(struct pmucat_counters *counters, struct pmucat_perf_group *group)
{
	u32 fd_count = counters->fd_count;
	int err = MEMBER_REMOVED;

	while (err == MEMBER_REMOVED) {
		pmucat_group_close(group);
		counters->fd_count = fd_count;
		err = group->count ? open_on_all_targets(counters, group) : 0;
	}
	if (!err && group->is_clock && !group->count)
		return pmucat_fail(counters->error, -EIO,
				   "cannot open task-clock on the CPUs of %s",
				   group->core_pmu->name);
	return err;
}
