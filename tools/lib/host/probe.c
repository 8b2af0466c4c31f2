// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: ENOSYS: a kernel without perf events returns it. */
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/event/attr.h"
#include "lib/host/pmu_list.h"
#include "lib/host/probe.h"

/* A precise event must have a sample period. This one is too long to give a sample. */
#define LONG_PERIOD	(1ULL << 30)

struct group {
	struct pmucat_trial *probe;
	const struct pmucat_code *configs;
	u32 count;
	int cpu;           /* or -1 for the calling thread */
	bool is_user_only; /* for lack of privilege */
	bool excludes_guest;
	int fds[PMUCAT_MAX_GROUP];
};

int pmucat_perf_event_open(struct perf_event_attr *attr, int pid, int cpu, int group_fd)
{
	return syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, PERF_FLAG_FD_CLOEXEC);
}

static int open_event(const struct group *group, u32 index)
{
	const struct pmucat_code *config = &group->configs[index];
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.read_format = PERF_FORMAT_TOTAL_TIME_RUNNING,
		.exclude_guest = group->excludes_guest,
	};

	pmucat_attr_fill_or_invalidate(config, &attr);
	if (group->is_user_only && !attr.exclude_user) {
		attr.exclude_kernel = 1;
		attr.exclude_hv = 1;
	}
	attr.freq = 0;
	attr.sample_period = attr.precise_ip ? LONG_PERIOD : 0;
	attr.sample_type = 0;
	attr.pinned = !index;
	attr.disabled = !index;
	/* Otherwise Arm's driver omits the disabled leader when it validates the group. */
	attr.enable_on_exec = !index;
	return pmucat_perf_event_open(&attr, group->cpu < 0 ? 0 : -1, group->cpu,
				      index ? group->fds[0] : -1);
}

static void close_group(const struct group *group)
{
	for (u32 i = group->probe->opened; i--;)
		close(group->fds[i]);
}

static void open_group(struct group *group)
{
	struct pmucat_trial *probe = group->probe;

	probe->error = 0;
	for (probe->opened = 0; probe->opened < group->count; probe->opened++) {
		group->fds[probe->opened] = open_event(group, probe->opened);
		if (group->fds[probe->opened] < 0) {
			probe->error = errno;
			return;
		}
	}
}

static bool is_permission_error(int error)
{
	return error == EACCES || error == EPERM;
}

/* Counter assignment does not depend on privilege levels, so a probe may exclude some. */
static void open_group_with_fallback(struct group *group)
{
	struct pmucat_trial *probe = group->probe;
	int first_error;

	group->is_user_only = false;
	group->excludes_guest = false;
	open_group(group);
	first_error = probe->error;
	group->is_user_only = is_permission_error(first_error) && group->cpu < 0 && !probe->work;
	/* Apple's driver requires exclude_guest. */
	group->excludes_guest = first_error == EOPNOTSUPP && !probe->opened;
	if (!group->is_user_only && !group->excludes_guest)
		return;
	close_group(group);
	open_group(group);
	if (!probe->opened)
		probe->error = first_error;
}

static enum pmucat_outcome enable_and_read_group(const struct group *group)
{
	struct pmucat_trial *probe = group->probe;
	u64 count_and_time[2];

	if (ioctl(group->fds[0], PERF_EVENT_IOC_ENABLE, 0))
		return PMUCAT_UNSEEN;
	if (probe->work) {
		probe->work(probe->context);
		ioctl(group->fds[0], PERF_EVENT_IOC_DISABLE, 0);
	}
	for (u32 i = 0; i < (probe->counts ? group->count : 1); i++) {
		ssize_t length = read(group->fds[i], count_and_time, sizeof(count_and_time));

		/* A pinned group that cannot be scheduled reads as end of file. */
		if (!length)
			return PMUCAT_STARVES;
		/* The running time is 0 while the thread is on a core of another type. */
		if (length != sizeof(count_and_time) || !count_and_time[1])
			return PMUCAT_UNSEEN;
		if (probe->counts)
			probe->counts[i] = count_and_time[0];
	}
	return PMUCAT_RUNS;
}

static enum pmucat_outcome probe_group(struct group *group)
{
	struct pmucat_trial *probe = group->probe;
	enum pmucat_outcome outcome = PMUCAT_REFUSED;

	open_group_with_fallback(group);
	if (is_permission_error(probe->error))
		outcome = PMUCAT_FORBIDDEN;
	else if (probe->error == EMFILE || probe->error == ENFILE || probe->error == ENOMEM ||
		 probe->error == EBUSY || probe->error == ENOSYS)
		outcome = PMUCAT_UNSEEN;
	else if (!probe->error)
		outcome = probe->flags & PMUCAT_TRY_OPEN_ONLY ? PMUCAT_OPENS :
								enable_and_read_group(group);
	close_group(group);
	return outcome;
}

/* A generic event has its PMU's type in the upper half of its config, or 0 for the default. */
static u32 get_pmu_type(const struct pmucat_code *config)
{
	if (config->type == PERF_TYPE_HARDWARE || config->type == PERF_TYPE_HW_CACHE)
		return config->config >> PERF_PMU_TYPE_SHIFT ?: PERF_TYPE_RAW;
	return config->type;
}

/* Probes on a CPU of the group's PMU, and for a task's group migrates the thread there. */
static enum pmucat_outcome probe_on_pmu_cpu(struct group *group)
{
	struct pmucat_cpus saved_affinity, pmu_cpus;
	enum pmucat_outcome outcome;

	if (!pmucat_sysfs_read_cpus_by_pmu_type(get_pmu_type(group->configs), &pmu_cpus) ||
	    pmucat_cpus_find_first_from(&pmu_cpus, 0) == PMUCAT_MAX_CPUS)
		return probe_group(group);
	if (group->cpu >= 0) {
		group->cpu = pmucat_cpus_find_first_from(&pmu_cpus, 0);
		return probe_group(group);
	}
	if (sched_getaffinity(0, sizeof(saved_affinity), saved_affinity.sets) ||
	    sched_setaffinity(0, sizeof(pmu_cpus), pmu_cpus.sets))
		return probe_group(group);
	outcome = probe_group(group);
	sched_setaffinity(0, sizeof(saved_affinity), saved_affinity.sets);
	return outcome;
}

enum pmucat_outcome pmucat_try(const struct pmucat_code *configs, size_t count,
			       struct pmucat_trial *probe)
{
	struct group group = { .probe = probe, .configs = configs, .count = count, .cpu = -1 };
	enum pmucat_outcome outcome;

	probe->opened = 0;
	probe->error = EINVAL;
	if (!count || count > PMUCAT_MAX_GROUP)
		return PMUCAT_REFUSED;
	if (probe->flags & PMUCAT_TRY_CPU_WIDE || configs->flags & PMUCAT_SYSTEM_WIDE)
		group.cpu = max(sched_getcpu(), 0);
	/* Finding a PMU's CPUs takes longer than a probe, and most hosts have one core type. */
	if (!(configs->flags & PMUCAT_SYSTEM_WIDE)) {
		outcome = probe_group(&group);
		if (outcome != PMUCAT_UNSEEN && (group.cpu < 0 || probe->opened))
			return outcome;
	}
	return probe_on_pmu_cpu(&group);
}

struct pmucat_code pmucat_make_user_mode_code(u32 type, u64 config, u64 config1)
{
	return (struct pmucat_code){
		.config = config,
		.config1 = config1,
		.type = type,
		.flags = PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV,
		.nr_configs = 2,
	};
}

int pmucat_probe_user_mode(u32 type, u64 config, u64 config1)
{
	struct pmucat_code event = pmucat_make_user_mode_code(type, config, config1);
	struct pmucat_trial probe = { .flags = PMUCAT_TRY_OPEN_ONLY };

	pmucat_try(&event, 1, &probe);
	return -probe.error;
}
