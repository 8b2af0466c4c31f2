// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/describe.h"
#include "lib/plan/probe_group.h"
#include "pmucat.h"

struct group {
	const struct pmucat_encoding *events;
	u8 order[PMUCAT_MAX_GROUP];
	u32 count;
	struct pmucat_trial probe;
};

static enum pmucat_outcome probe_members(struct group *group, const u8 *members, u32 count)
{
	struct pmucat_code configs[PMUCAT_MAX_GROUP];

	for (u32 i = 0; i < count; i++) {
		configs[i] = group->events[members[i]].config;
		/* All instances of an uncore PMU are alike, so probe the first. */
		if (group->events->event_type == PMUCAT_EVENT_TYPE_UNCORE) {
			configs[i].type = group->events->uncore.first_instance->type;
			configs[i].flags &= ~(PMUCAT_NO_ATTR | PMUCAT_MANY_PMUS);
		}
	}
	return pmucat_try(configs, count, &group->probe);
}

static bool is_conflict_outcome(enum pmucat_outcome outcome)
{
	return outcome == PMUCAT_REFUSED || outcome == PMUCAT_STARVES;
}

/* An event that does not open alone may open after another. Returns true if the order changed. */
static bool move_dependents_last(struct group *group)
{
	u32 nr_independent = 0, nr_dependent = 0;
	u8 dependents[PMUCAT_MAX_GROUP];
	bool has_changed = false;

	for (u32 i = 0; i < group->count; i++) {
		if (probe_members(group, &group->order[i], 1) == PMUCAT_REFUSED) {
			dependents[nr_dependent++] = group->order[i];
		} else {
			has_changed |= nr_dependent;
			group->order[nr_independent++] = group->order[i];
		}
	}
	memcpy(group->order + nr_independent, dependents, nr_dependent);
	return has_changed;
}

/* Drops events from the end, so that the user's first events remain. */
static void minimize_conflict(struct group *group)
{
	u8 others[PMUCAT_MAX_GROUP];

	for (u32 i = group->count; i-- && group->count > 1;) {
		memcpy(others, group->order, i);
		memcpy(others + i, group->order + i + 1, group->count - i - 1);
		if (is_conflict_outcome(probe_members(group, others, group->count - 1)))
			memcpy(group->order, others, --group->count);
	}
}

static void report_conflict(struct group *group, struct pmucat_verdict *result)
{
	struct pmucat_text message;
	bool is_refused;
	u64 members = 0;

	minimize_conflict(group);
	is_refused = probe_members(group, group->order, group->count) == PMUCAT_REFUSED;
	for (u32 i = 0; i < group->count; i++)
		members |= BIT_ULL(group->order[i]);
	message = pmucat_schedule_result_set_conflict(result, members, PMUCAT_TRIAL_RESOURCE);
	pmucat_text_printf(&message, "by trial, the kernel %s ",
			   is_refused ? "refuses" : "opens, but never runs,");
	pmucat_describe_events(&message, group->events, members);
	pmucat_text_add(&message, group->count > 1 ? " together" : "");
	if (is_refused)
		pmucat_text_printf(&message, " (%s)", strerrorname_np(group->probe.error));
}

void pmucat_probe_group(const struct pmucat_schedule_request *request,
			struct pmucat_verdict *result)
{
	bool is_cpu_wide = request->options->flags & PMUCAT_FIT_CPU_WIDE;
	struct group group = { .events = request->events, .count = request->count };
	enum pmucat_outcome outcome;
	struct pmucat_text message;

	if (request->options->flags & PMUCAT_FIT_NO_TRIAL || request->options->sibling)
		return;
	for (u32 i = 0; i < group.count; i++) {
		const struct pmucat_code *config = &group.events[i].config;

		if (!(config->flags & PMUCAT_ON_HOST) ||
		    (config->type == PMUCAT_TYPE_NONE && !(config->flags & PMUCAT_MANY_PMUS)))
			return;
		group.order[i] = i;
	}

	group.probe.flags = is_cpu_wide ? PMUCAT_TRY_CPU_WIDE : 0;
	outcome = probe_members(&group, group.order, group.count);
	if (outcome == PMUCAT_REFUSED && group.probe.opened + 1 < group.count &&
	    move_dependents_last(&group))
		outcome = probe_members(&group, group.order, group.count);
	if (outcome == PMUCAT_RUNS) {
		pmucat_schedule_result_set_all_fit(result, request, "by trial");
		for (u32 i = 0; i < group.count; i++) {
			result->events[i].code = group.events[group.order[i]].config;
			result->events[i].code.flags |= PMUCAT_BY_TRIAL;
			result->events[i].input = group.order[i];
		}
	} else if (is_conflict_outcome(outcome) && request->skip_explanation) {
		result->answer = PMUCAT_CONFLICT;
	} else if (is_conflict_outcome(outcome)) {
		report_conflict(&group, result);
	} else if (outcome == PMUCAT_FORBIDDEN) {
		message = pmucat_schedule_result_add_clause(result);
		pmucat_text_printf(&message,
				   "probing the group needs root, or kernel.perf_event_paranoid at %d or less",
				   is_cpu_wide ? 0 : 2);
	}
}
