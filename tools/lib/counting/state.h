/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The data structures of counting. All times are in nanoseconds. */
#ifndef PMUCAT_LIB_COUNTING_STATE_H
#define PMUCAT_LIB_COUNTING_STATE_H

#include <sys/resource.h>
#include <time.h>

#include "core/event/encoding.h"
#include "lib/host/cpu_pmu.h"
#include "pmucat.h"

constexpr u64 NS_PER_MS = 1000000;
constexpr u64 NS_PER_SECOND = 1000 * NS_PER_MS;

#define PMUCAT_NO_PMU_REASON PMUCAT_NOT_SUPPORTED ": no PMU of this host can count the event"

/* An event to count. It joins the group of the previous event unless it has PMUCAT_NEW_GROUP. */
struct pmucat_counted_event {
	const struct pmucat_encoding *encoding; /* nullptr in a clock group */
	struct pmucat_code config;
	const char *label;
	struct pmucat_span cpu_filter; /* count only on the CPUs of this core PMU; or empty */
	bool is_snapshot;
	void *context; /* the caller's */

	/* Set by pmucat_counters_start(). */
	bool excludes_domains;                 /* the CPU list omits some of its uncore domains */
	char skip_reason[PMUCAT_MESSAGE_SIZE]; /* empty if the event was opened */
};

struct pmucat_counting_options {
	const struct pmucat_pmu_list *pmus;  /* the host's */
	struct pmucat_counted_event *events; /* must outlast the counters */
	size_t event_count;
	bool is_multiplexed;   /* the groups are expected to compete for counters */
	bool is_user_only;     /* the user asked to count user mode only */
	bool allow_all_denied; /* it is not an error if no event has enough privilege */
	/* Receives a reading for each target of @event, or one reason that applies to all. */
	void (*add_reading)(const struct pmucat_counted_event *event,
			    const struct pmucat_series_reading *reading);
};

/* Where a group is opened. */
struct pmucat_open_target {
	const struct pmucat_pmu *instance; /* of an uncore PMU, or nullptr */
	int thread;                        /* or -1 */
	int cpu;                           /* or -1 */
	bool from_exec;                    /* @thread is counted from its next exec */
};

/* A value that the kernel accumulates. */
struct pmucat_accumulator {
	u64 previous; /* at the last read() */
	u64 delta;    /* in the current interval; for a snapshot event, the last value */
};

/* One group on one target, with its raw reading for the current interval. */
struct pmucat_counter {
	struct pmucat_counter *next;
	struct pmucat_open_target target;
	u32 fd_count;         /* 0 while its CPU is offline */
	u64 read_time;        /* just after the last read(), or after enabling */
	bool was_interrupted; /* by CPU hotplug, in the current interval */
	bool has_failed_read; /* the last read() failed */
	const char *reason;   /* why the current interval has no reading, or nullptr */
	struct pmucat_accumulator enabled;
	struct pmucat_accumulator running;
	struct {
		int fd;
		struct pmucat_accumulator value;
	} events[];
};

enum pmucat_group_scope : u8 {
	PMUCAT_SCOPE_TOOL, /* no perf event: duration_time, user_time or system_time */
	PMUCAT_SCOPE_TASK,
	PMUCAT_SCOPE_TASK_PER_CPU, /* the task, only while it runs on the CPUs of one core PMU */
	PMUCAT_SCOPE_CPU,
	PMUCAT_SCOPE_UNCORE,
};

/* Events that the kernel schedules together. */
struct pmucat_perf_group {
	struct pmucat_perf_group *next;
	struct pmucat_counter *counters;
	enum pmucat_group_scope scope;
	const struct pmucat_pmu *core_pmu; /* or nullptr */
	struct pmucat_cpus allowed_cpus;   /* online or not */
	/* For a task on a hybrid CPU: the group that measures its time on @core_pmu's CPUs. */
	struct pmucat_perf_group *clock;
	bool is_clock;
	bool is_out_of_memory;  /* a CPU that came online has no counter */
	u64 running_time;       /* summed over the counters, in the last interval */
	u64 total_enabled_time; /* summed over the counters, since the start */
	u32 count;
	struct pmucat_counted_event *members[PMUCAT_MAX_GROUP];
};

struct pmucat_threads {
	struct pmucat_target_thread {
		int id;
		int fork_detector_fd; /* only during an attach; else -1 */
	} *list;                      /* sorted by id */
	size_t count;
	bool is_whole_process; /* the list was read from /proc/PID/task */
};

struct pmucat_detach_monitor {
	int event_fd;                      /* or -1 */
	struct perf_event_mmap_page *ring; /* or nullptr */
	int stat_fd;                       /* /proc/PID/stat of a command, or -1 */
	u64 descendant_user_time;
	const char *reason; /* why the task's counts are incomplete, or nullptr */
};

/* The scheduler's CPU time of a process, which includes the threads that have no counter. */
struct pmucat_process_clock {
	bool is_in_use; /* the process started a thread during some attempt to attach */
	u64 start_time; /* just after enabling */
	u64 elapsed;    /* since then, just before the last read() */
};

struct pmucat_counters {
	struct pmucat_counting_options options;
	struct pmucat_error *error; /* only during pmucat_counters_start() */
	int pid;                    /* 0 for CPUs */
	bool from_exec;
	struct pmucat_perf_group *groups;        /* the clock groups come first */
	struct pmucat_counted_event clock_event; /* the only member of each clock group */
	u32 fd_count;
	const char *denied_reason; /* of the first event that needs more privilege */

	bool has_cpu_list;
	struct pmucat_cpus requested_cpus; /* every possible CPU, without a list */
	struct pmucat_cpus online_cpus;
	int uevent_fd; /* or -1 */

	struct pmucat_threads threads;
	size_t unattached_count; /* tasks that started during the attach, and may not be counted */
	struct pmucat_process_clock process_clock;
	struct pmucat_detach_monitor monitor;

	bool was_read;
	u64 interval_start;
	struct rusage first_usage;
};

static inline u64 pmucat_get_monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static inline bool pmucat_is_task_group(const struct pmucat_perf_group *group)
{
	return group->scope == PMUCAT_SCOPE_TASK || group->scope == PMUCAT_SCOPE_TASK_PER_CPU;
}

static inline bool pmucat_is_cpu_group(const struct pmucat_perf_group *group)
{
	return group->scope == PMUCAT_SCOPE_CPU || group->scope == PMUCAT_SCOPE_UNCORE;
}

#endif
