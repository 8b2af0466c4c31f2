/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that plans runs. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_PLAN_H
#define PMUCAT_PUBLIC_PLAN_H

#define PMUCAT_MAX_PLAN		10000	/* events, besides those in every group */
#define PMUCAT_PERF_SIZE	(2 * PMUCAT_NAME_SIZE + 16)

/* Special event set numbers. Events that share any other number stay in one group. */
#define PMUCAT_PLAN_ALONE	0U
#define PMUCAT_PLAN_EVERYWHERE	0xffffffffU

struct pmucat_plan;

/**
 * pmucat_plan() - Partition events into as few schedulable groups as possible.
 * @cat: the handle
 * @events: the event strings
 * @event_sets: an event set number for each event, or NULL
 * @count: the number of events
 * @options: as for pmucat_fit(); may be NULL
 * @plan: receives the plan; free it with pmucat_plan_free()
 * @error: receives the error details; may be NULL
 *
 * Each group is one run. If it has events of several PMUs, PMUCAT_NEW_GROUP marks where each
 * PMU's own perf group starts, and an event set applies within each PMU. @options describes the
 * first core type in the list; if it has a counter count, the options of the host's other core
 * types are detected.
 *
 * The plan is deterministic: the same arguments always give the same plan.
 *
 * Return: 0 for any schedule status, or a negative errno.
 */
int pmucat_plan(struct pmucat *cat, const char *const *events, const unsigned int *event_sets,
		size_t count, const struct pmucat_conditions *options, struct pmucat_plan **plan,
		struct pmucat_error *error);

/**
 * pmucat_plan_free() - Free a plan.
 * @plan: the plan, or NULL
 */
void pmucat_plan_free(struct pmucat_plan *plan);

/**
 * pmucat_plan_answer() - Get a plan's schedule status.
 * @plan: the plan
 *
 * Return: PMUCAT_FITS if the plan has groups. A conflict is among events that must share a group.
 */
enum pmucat_answer pmucat_plan_answer(const struct pmucat_plan *plan);

/**
 * pmucat_plan_groups() - Count a plan's groups.
 * @plan: the plan
 *
 * Return: the number of groups, which is 0 unless the status is PMUCAT_FITS.
 */
size_t pmucat_plan_groups(const struct pmucat_plan *plan);

/**
 * pmucat_plan_lower_bound() - Get a lower bound on the number of groups of any plan.
 * @plan: the plan
 *
 * Return: the bound. A plan that has this many groups is proven optimal.
 */
size_t pmucat_plan_lower_bound(const struct pmucat_plan *plan);

/**
 * pmucat_plan_group() - Get the counter assignments of a group, in the order to open them.
 * @plan: the plan
 * @group: from 0
 * @count: receives the number of assignments
 *
 * Return: the assignments, or NULL past the last group. The input member of each is an index into
 * the plan's events.
 */
const struct pmucat_placement *pmucat_plan_group(const struct pmucat_plan *plan, size_t group,
						 size_t *count);

/**
 * pmucat_plan_remark() - Get the warning that pmucat_fit() gives for a group.
 * @plan: the plan
 * @group: from 0
 *
 * Return: the text, which is often empty.
 */
const char *pmucat_plan_remark(const struct pmucat_plan *plan, size_t group);

/**
 * pmucat_plan_message() - Get the reason that a plan has no groups.
 * @plan: the plan
 *
 * Return: the reason, or an empty string if the plan has groups.
 */
const char *pmucat_plan_message(const struct pmucat_plan *plan);

/**
 * pmucat_plan_resource() - Get the resource that the events of a conflict compete for.
 * @plan: the plan
 *
 * Return: the resource, or an empty string.
 */
const char *pmucat_plan_resource(const struct pmucat_plan *plan);

/**
 * pmucat_plan_conflict() - Get the events of a conflict.
 * @plan: the plan
 * @count: receives the number of events
 *
 * Return: the indexes of the events.
 */
const __u32 *pmucat_plan_conflict(const struct pmucat_plan *plan, size_t *count);

/**
 * pmucat_placement_perf() - Format a counter assignment for perf -e, labelled with the event name.
 * @cat: the handle
 * @event: the event string that was scheduled
 * @assignment: from a schedule result or a plan
 * @buffer: receives the string, which is not quoted for a shell
 * @size: of @buffer; PMUCAT_PERF_SIZE is always enough
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_encode(); -ENODEV or -EINVAL if the assignment's type is PMUCAT_TYPE_NONE; or
 * -ENOSPC if @size is too small.
 */
int pmucat_placement_perf(struct pmucat *cat, const char *event,
			  const struct pmucat_placement *assignment, char *buffer, size_t size,
			  struct pmucat_error *error);

/* The resource of a conflict that a probe found. */
#define PMUCAT_TRIAL_RESOURCE	"counters, by trial"

/* The result of a probe. */
enum pmucat_outcome {
	PMUCAT_RUNS,      /* opened and scheduled */
	PMUCAT_OPENS,     /* opened, and not enabled */
	PMUCAT_STARVES,   /* opened, but not scheduled */
	PMUCAT_REFUSED,   /* rejected by perf_event_open() */
	PMUCAT_FORBIDDEN, /* insufficient privilege */
	PMUCAT_UNSEEN,    /* inconclusive: the probe failed for a reason unrelated to the group */
};

#define PMUCAT_TRY_CPU_WIDE	(1U << 0)	/* else the group follows the calling thread */
#define PMUCAT_TRY_OPEN_ONLY	(1U << 1)

/**
 * struct pmucat_trial - The options and results of a probe. Zero the members that you do not set.
 * @flags: PMUCAT_TRY_* bits
 * @work: called while the group counts; may be NULL
 * @context: passed to @work
 * @counts: receives the count of each event; may be NULL
 * @opened: receives the number of events that opened
 * @error: receives the positive errno of the first event that did not open, or 0
 */
struct pmucat_trial {
	unsigned int flags;
	void (*work)(void *context);
	void *context;
	__u64 *counts;
	unsigned int opened;
	int error;
};

/**
 * pmucat_try() - Probe a group on the host: open it, check that it is scheduled, and close it.
 * @configs: the group's events, all of one PMU, in the order to open them
 * @count: 1 to PMUCAT_MAX_GROUP
 * @probe: the options; receives the results
 *
 * The group is pinned, so only other pinned events can keep it from being scheduled. If @probe has
 * no work function and the caller may not count the kernel, the group is probed in user mode. On a
 * hybrid CPU, the calling thread may be migrated to a core of the group's type during the call.
 *
 * Return: the probe's result.
 */
enum pmucat_outcome pmucat_try(const struct pmucat_code *configs, size_t count,
			       struct pmucat_trial *probe);

/* The schedule options that pmucat_detect() could determine. */
#define PMUCAT_DETECTED_COUNTERS	(1U << 0)
#define PMUCAT_DETECTED_SMT		(1U << 1)
#define PMUCAT_DETECTED_WATCHDOG	(1U << 2)
#define PMUCAT_DETECTED_LONG		(1U << 3)

/**
 * pmucat_detect() - Detect the host's schedule options: counter count, SMT and watchdog.
 * @catalog: selects the PMU to probe
 * @options: receives the detected values; the other members are unchanged
 *
 * This briefly opens a few events on the calling thread, which needs no privilege unless
 * kernel.perf_event_paranoid is above 2.
 *
 * Return: PMUCAT_DETECTED_* bits, or -ENODEV if no PMU of the host counts the catalog's events.
 */
int pmucat_detect(const struct pmucat_catalog *catalog, struct pmucat_conditions *options);

#endif
