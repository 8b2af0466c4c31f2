/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that plans, counts and computes metrics. Include that header. */
#ifndef PMUCAT_PUBLIC_MEASUREMENT_H
#define PMUCAT_PUBLIC_MEASUREMENT_H

/* A set of metrics and events, with their counts. Not thread-safe. */
struct pmucat_measurement;

/**
 * struct pmucat_constant - A constant for formulas, which overrides the host's value.
 * @name: such as "slots", case-insensitive
 * @value: the value
 */
struct pmucat_constant {
	const char *name;
	double value;
};

#define PMUCAT_MEASURE_USER	(1U << 0)	/* core events count only in user mode */
/* The target is a task or a subset of the CPUs, so no metric can mix core and uncore events. */
#define PMUCAT_MEASURE_PART	(1U << 1)
/* Plan without a requested generic event that the CPU lacks; that event gets no count. */
#define PMUCAT_MEASURE_SKIP_UNSUPPORTED (1U << 2)

/**
 * struct pmucat_request - Measurement options. Zero the members that you do not set.
 * @metrics: names of metrics, metric groups or presets, case-insensitive
 * @nr_metrics: the number of @metrics
 * @events: additional event strings to count
 * @bundles: an event set number for each of @events, as for pmucat_plan(); or NULL
 * @nr_events: the number of @events
 * @constants: if several have one name, the last one applies
 * @nr_constants: the number of @constants
 * @flags: PMUCAT_MEASURE_* bits
 */
struct pmucat_request {
	const char *const *metrics;
	size_t nr_metrics;
	const char *const *events;
	const unsigned int *bundles;
	size_t nr_events;
	const struct pmucat_constant *constants;
	size_t nr_constants;
	unsigned int flags;
};

/**
 * pmucat_measurement_new() - Create a measurement: resolve its metrics and their events.
 * @cat: the handle, which must outlive the measurement
 * @options: what to measure; copied
 * @measurement: receives the measurement; free it with pmucat_measurement_free()
 * @error: receives the error details; may be NULL
 *
 * An unsupported metric is not an error: its struct pmucat_figure has the reason. On a hybrid CPU,
 * a metric has one value for each core type.
 *
 * Return: 0, or -ENOENT for an unknown metric or constant, or an errno of pmucat_encode().
 */
int pmucat_measurement_new(struct pmucat *cat, const struct pmucat_request *options,
			   struct pmucat_measurement **measurement, struct pmucat_error *error);

/**
 * pmucat_measurement_free() - Free a measurement, with its plan and its counters.
 * @measurement: the measurement, or NULL
 */
void pmucat_measurement_free(struct pmucat_measurement *measurement);

/* The prefix of a count's reason if the host does not support its event. */
#define PMUCAT_NOT_SUPPORTED "not supported"

/**
 * struct pmucat_count - The count of an event in one group.
 * @value: scaled to the whole time, if the group was multiplexed
 * @share: the running ratio, time_running / time_enabled, from 0 to 1. Also below 1 if a CPU went
 *	offline or came online, or a thread may have been missed; @value is not scaled for those
 * @run: counts of one run that have a @share of 1 cover the same time
 * @group: counts of one group of a run cover the same time
 * @why: the reason that there is no @value, or NULL
 */
struct pmucat_count {
	double value;
	double share;
	unsigned int run;
	unsigned int group;
	const char *why;
};

/**
 * struct pmucat_measured_event - An event of a measurement.
 * @input: the event string
 * @label: the value of name=, or else @input
 * @code: the event config
 * @is_listed: the event is among the @events of the measurement options
 * @counts: one count for each group that has the event
 * @nr_counts: the number of @counts
 * @best: the count with the largest running ratio, or else one with the reason that there is none
 */
struct pmucat_measured_event {
	const char *input;
	const char *label;
	struct pmucat_code code;
	bool is_listed;
	const struct pmucat_count *counts;
	size_t nr_counts;
	struct pmucat_count best;
};

/**
 * pmucat_measurement_event() - Get an event of a measurement. The listed events come first.
 * @measurement: the measurement
 * @index: from 0
 *
 * Return: the event, which is valid until the counts change; or NULL past the last.
 */
const struct pmucat_measured_event *pmucat_measurement_event(struct pmucat_measurement *measurement,
							     size_t index);

/**
 * pmucat_measurement_scale() - Get the scale and the unit with which perf prints an event's count.
 * @measurement: the measurement
 * @index: as for pmucat_measurement_event()
 * @unit: a buffer of PMUCAT_ID_SIZE bytes; receives a unit such as "Joules", or an empty string
 *
 * Return: the factor to multiply the count by.
 */
double pmucat_measurement_scale(struct pmucat_measurement *measurement, size_t index, char *unit);

/**
 * pmucat_measurement_plan() - Partition a measurement's events into groups. Call it once.
 * @measurement: the measurement
 * @options: as for pmucat_plan(); may be NULL
 * @plan: receives the plan, which the measurement owns
 * @error: receives the error details; may be NULL
 *
 * A metric's events share a group if they can be scheduled together, so an event may be in several
 * groups. The input member of a counter assignment is an index for pmucat_measurement_event().
 *
 * Return: 0 for any schedule status of the plan, or a negative errno.
 */
int pmucat_measurement_plan(struct pmucat_measurement *measurement,
			    const struct pmucat_conditions *options,
			    const struct pmucat_plan **plan, struct pmucat_error *error);

#define PMUCAT_ALL_GROUPS	((size_t)-1)

/**
 * struct pmucat_target - The tasks or CPUs to count.
 * @pid: a process, with its threads and future children; 0 to count CPUs. The id of a thread
 *	other than the main thread selects that thread and the tasks that it starts
 * @from_exec: @pid is a child of the caller, and counting starts at its next exec()
 * @cpus: a list such as "0-3,8"; NULL for all, including those that come online later
 *
 * Uncore events count the whole system or, with @cpus, the packages or other domains of those CPUs.
 */
struct pmucat_target {
	int pid;
	bool from_exec;
	const char *cpus;
};

/**
 * pmucat_target_is_core_wide() - Compute the constant "core_wide".
 * @target: the target
 *
 * Return: true if @target is a set of CPUs that includes every SMT sibling of each.
 */
bool pmucat_target_is_core_wide(const struct pmucat_target *target);

/**
 * pmucat_measurement_start() - Open a planned measurement's events, and start counting.
 * @measurement: the measurement
 * @target: the tasks or CPUs to count
 * @group: the index of the group to count, or PMUCAT_ALL_GROUPS to multiplex all groups
 * @error: receives the error details; may be NULL
 *
 * An event that the kernel rejects is not an error: its count has the reason. Nor is an event that
 * needs more privilege than @target does, unless all events do. An event that is in no group of the
 * plan is opened alone, at the same time as the first group.
 *
 * Return: 0 or a negative errno: -EACCES for insufficient privilege, -EMFILE for too few file
 * descriptors, -ESRCH if the process does not exist, and -EINVAL for an invalid CPU list.
 */
int pmucat_measurement_start(struct pmucat_measurement *measurement,
			     const struct pmucat_target *target, size_t group,
			     struct pmucat_error *error);

/**
 * pmucat_measurement_get_poll_fd() - Get a descriptor that is readable after CPU hotplug.
 * @measurement: a started measurement
 *
 * Return: the descriptor, which the measurement owns; or -1 if there is none to wait for.
 */
int pmucat_measurement_get_poll_fd(const struct pmucat_measurement *measurement);

/**
 * pmucat_measurement_poll() - Handle changes of the target, without updating the counts.
 * @measurement: a started measurement
 *
 * Call it when the descriptor is readable, so that a CPU that comes online is counted at once and
 * not from the next read. Call it also before reaping a child that is the target, so that the CPU
 * time of its descendants can be checked against the counters.
 */
void pmucat_measurement_poll(struct pmucat_measurement *measurement);

/**
 * pmucat_measurement_read() - Set the counts to the deltas since the start or the last read.
 * @measurement: a started measurement
 */
void pmucat_measurement_read(struct pmucat_measurement *measurement);

/**
 * pmucat_measurement_stop() - Read a measurement once more, and close its events.
 * @measurement: a started measurement
 */
void pmucat_measurement_stop(struct pmucat_measurement *measurement);

/**
 * pmucat_measurement_cancel() - Close a measurement's events, and discard their counts.
 * @measurement: a started measurement
 * @reason: the reason that the discarded counts report; copied
 *
 * The counts of groups that were stopped earlier are kept.
 */
void pmucat_measurement_cancel(struct pmucat_measurement *measurement, const char *reason);

#define PMUCAT_MAX_COUNTS	1024	/* for each event */

/**
 * pmucat_measurement_record() - Add a count from an external source to a measurement.
 * @measurement: the measurement
 * @event: any string for the event
 * @count: the count
 * @unit: the unit of the count's value if perf has scaled it, or else an empty string
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno: -ENOENT if the measurement has no such event, and -E2BIG past
 * PMUCAT_MAX_COUNTS.
 */
int pmucat_measurement_record(struct pmucat_measurement *measurement, const char *event,
			      const struct pmucat_count *count, const char *unit,
			      struct pmucat_error *error);

/**
 * struct pmucat_figure - A metric's value.
 * @metric: the metric
 * @pmu: the core type on a hybrid CPU, or else NULL
 * @value: multiplied by the metric's factor
 * @why: the reason that there is no value, or NULL
 * @is_pending: the only reason is that the metric's events are planned but not yet counted
 * @share: the lowest running ratio among the metric's counts
 * @is_split: the counts cover different times
 * @is_judged: the metric has a threshold, which could be evaluated
 * @is_over_threshold: the threshold condition is true
 * @is_topdown: @value is a percentage in a top-down analysis
 * @parent: the nearest ancestor in the top-down tree that is in the measurement, or NULL
 * @next: the metric group of its children, as a name for struct pmucat_request; or NULL
 * @groups: the indexes of the plan's groups that the counts are from
 * @nr_groups: the number of @groups
 * @is_out_of_range: @value is a percentage of slots or cycles, and is more than 5 points outside
 *	0 to 100. Such a value is not compared with the threshold
 * @errata: with @is_out_of_range, the name and the errata of an event of the metric; or NULL
 * @is_estimate: @value uses the vendor's default for a latency, which was not measured here
 */
struct pmucat_figure {
	const struct pmucat_metric *metric;
	const char *pmu;
	double value;
	const char *why;
	bool is_pending;
	double share;
	bool is_split;
	bool is_judged;
	bool is_over_threshold;
	bool is_topdown;
	const struct pmucat_figure *parent;
	const char *next;
	const unsigned int *groups;
	size_t nr_groups;
	bool is_out_of_range;
	const char *errata;
	bool is_estimate;
};

/**
 * pmucat_measurement_figure() - Compute one of a measurement's metrics from its counts.
 * @measurement: the measurement
 * @index: from 0, in the order of the requested metrics
 *
 * Return: the metric value, which the next call updates in place; or NULL past the last.
 */
const struct pmucat_figure *pmucat_measurement_figure(struct pmucat_measurement *measurement,
						      size_t index);

/**
 * pmucat_measurement_get_busiest_pmu() - Find the core type that did most of the counted work.
 * @measurement: the measurement
 *
 * Return: the PMU's name, as in struct pmucat_figure; NULL without metrics, counts or a hybrid CPU.
 */
const char *pmucat_measurement_get_busiest_pmu(struct pmucat_measurement *measurement);

#endif
