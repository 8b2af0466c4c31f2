// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/verify/check.h"

/* A random group has at most this many more events than the PMU has general counters. */
#define EXTRA_EVENTS	2
#define MAX_GROUP_SIZE	(PMUCAT_MAX_COUNTERS + EXTRA_EVENTS)

static enum pmucat_outcome probe_assignments(const struct pmucat_placement *assignments,
					     size_t count, struct pmucat_trial *probe)
{
	struct pmucat_code configs[PMUCAT_MAX_GROUP];

	for (size_t i = 0; i < count; i++)
		configs[i] = assignments[i].code;
	return pmucat_try(configs, count, probe);
}

/* An assignment that would miscount has no type, so that it cannot be opened. */
static bool has_unopenable_assignment(const struct pmucat_placement *assignments, size_t count)
{
	while (count--)
		if (assignments[count].code.type == PMUCAT_TYPE_NONE)
			return true;
	return false;
}

static void report_schedule_error(struct verify_check *check, const char *event,
				  const struct pmucat_error *error)
{
	verify_set_reason(check, "cannot schedule %s: %s", event, error->message);
	check->is_skipped = true;
}

/* Uses a plan, which adds any auxiliary event. Returns false if @event was not probed. */
static bool probe_event(const struct verify *verify, const struct verify_core *core,
			struct verify_check *check, const struct verify_event *event,
			struct pmucat_trial *probe, enum pmucat_outcome *outcome)
{
	const struct pmucat_placement *assignments;
	const char *string = event->string;
	struct pmucat_error error;
	struct pmucat_plan *plan;
	bool is_schedulable;
	size_t count;

	if (pmucat_plan(verify->cli->cat, &string, nullptr, 1, &core->options, &plan, &error)) {
		report_schedule_error(check, string, &error);
		return false;
	}
	assignments = pmucat_plan_group(plan, 0, &count);
	is_schedulable = pmucat_plan_answer(plan) != PMUCAT_CONFLICT;
	if (assignments && !has_unopenable_assignment(assignments, count))
		*outcome = probe_assignments(assignments, count, probe);
	else if (is_schedulable)
		*outcome = pmucat_try(&event->config, 1, probe);
	pmucat_plan_free(plan);
	return is_schedulable;
}

void verify_check_opens(const struct verify *verify, const struct verify_core *core,
			struct verify_check *check)
{
	struct pmucat_trial probe = { .flags = PMUCAT_TRY_OPEN_ONLY };
	const struct verify_event *event;
	enum pmucat_outcome outcome;
	size_t forbidden_count = 0, tested_count = 0;

	for (event = core->events; event < core->events + core->event_count; event++) {
		if (!probe_event(verify, core, check, event, &probe, &outcome))
			continue;
		/* Events that count the core's other thread need more privilege. */
		if (outcome == PMUCAT_FORBIDDEN) {
			forbidden_count++;
			continue;
		}
		if (verify_skip_if_inconclusive(check, outcome, &probe))
			return;
		tested_count++;
		verify_increment_tested(check);
		if (outcome == PMUCAT_REFUSED)
			verify_add_mismatch(check, "%s (0x%llx) does not open: %s", event->string,
					    event->config.config, strerror(probe.error));
	}
	if (forbidden_count && !tested_count)
		verify_skip_if_inconclusive(check, PMUCAT_FORBIDDEN, &probe);
	else if (forbidden_count)
		verify_set_reason(check, "%zu more events need root", forbidden_count);
}

struct group {
	const struct verify *verify;
	struct verify_check *check;
	struct pmucat_conditions options;
	struct pmucat_trial probe;
	const struct verify_event *events[MAX_GROUP_SIZE];
	size_t count;
	struct pmucat_verdict schedule;
};

static enum pmucat_answer schedule_group(struct group *group, unsigned int extra_flags)
{
	struct pmucat_conditions options = group->options;
	const char *strings[MAX_GROUP_SIZE];
	struct pmucat_error error;

	options.flags |= extra_flags;
	for (size_t i = 0; i < group->count; i++)
		strings[i] = group->events[i]->string;
	if (pmucat_fit(group->verify->cli->cat, strings, group->count, &options, &group->schedule,
		       &error)) {
		report_schedule_error(group->check,
				      strings[error.index < group->count ? error.index : 0],
				      &error);
		return PMUCAT_CANNOT_TELL;
	}
	return group->schedule.answer;
}

static void report_mismatch(const struct group *group, const char *summary, const char *detail)
{
	[[CLI_AUTO_FREE]] char *names = nullptr;
	size_t length;
	FILE *stream = cli_check_alloc(open_memstream(&names, &length));

	for (size_t i = 0; i < group->count; i++)
		fprintf(stream, "%s%s", i ? "," : "", group->events[i]->string);
	cli_close_memstream(stream);
	verify_add_mismatch(group->check, "{%s}%s %s: %s", names,
			    group->probe.flags & PMUCAT_TRY_CPU_WIDE ? " on a CPU" : "", summary,
			    detail);
}

static enum pmucat_outcome probe_unassigned_group(struct group *group)
{
	struct pmucat_code configs[MAX_GROUP_SIZE];

	for (size_t i = 0; i < group->count; i++)
		configs[i] = group->events[i]->config;
	return pmucat_try(configs, group->count, &group->probe);
}

/* Returns false if further probes would be inconclusive too. */
static bool compare_group_with_kernel(struct group *group)
{
	const struct pmucat_verdict *schedule = &group->schedule;
	enum pmucat_answer status = schedule_group(group, 0);
	enum pmucat_outcome outcome;

	if (status == PMUCAT_CANNOT_TELL ||
	    has_unopenable_assignment(schedule->events, schedule->count))
		return true;
	if (status == PMUCAT_FITS) {
		outcome = probe_assignments(schedule->events, schedule->count, &group->probe);
	} else {
		outcome = probe_unassigned_group(group);
		if (outcome == PMUCAT_STARVES)
			outcome = PMUCAT_REFUSED;
	}
	if (outcome == PMUCAT_FORBIDDEN)
		return true;
	if (verify_skip_if_inconclusive(group->check, outcome, &group->probe))
		return outcome == PMUCAT_STARVES;

	verify_increment_tested(group->check);
	if (status == PMUCAT_FITS && outcome == PMUCAT_REFUSED)
		report_mismatch(group, "should fit, but the kernel rejects it",
				strerror(group->probe.error));
	/* The rules also reject groups that the kernel would run and miscount. */
	else if (status == PMUCAT_CONFLICT && outcome == PMUCAT_RUNS &&
		 schedule_group(group, PMUCAT_FIT_DRIVER_ONLY) == PMUCAT_CONFLICT)
		report_mismatch(group, "runs, though pmucat predicts a conflict",
				schedule->message);
	return true;
}

/* Often picks adjacent catalog entries, which tend to compete for a counter or a register. */
static void generate_random_group(struct group *group, const struct verify_core *core,
				  size_t max_size, unsigned short seed[3])
{
	size_t index = 0;

	group->count = 2 + nrand48(seed) / 16 % (max_size - 1);
	for (size_t i = 0; i < group->count; i++) {
		if (i && nrand48(seed) & 64)
			index += 1 + nrand48(seed) / 16 % 4;
		else
			index = nrand48(seed) / 16;
		index %= core->event_count;
		group->events[i] = &core->events[index];
	}
}

static void check_groups_in_scope(struct group *group, const struct verify_core *core)
{
	size_t counter_count = pmucat_catalog_counters(core->catalog, &core->options);
	unsigned short seed[3] = { 1 };
	bool can_continue = core->event_count;

	group->count = 1;
	for (size_t i = 0; i < core->event_count && can_continue; i++) {
		*group->events = &core->events[i];
		can_continue = compare_group_with_kernel(group);
	}
	for (size_t i = 0; i < group->verify->random_group_count && can_continue; i++) {
		generate_random_group(group, core, (counter_count ?: 4) + EXTRA_EVENTS, seed);
		can_continue = compare_group_with_kernel(group);
	}
}

void verify_check_groups(const struct verify *verify, const struct verify_core *core,
			 struct verify_check *check)
{
	struct group group = { .verify = verify, .check = check, .options = core->options };
	unsigned int initial_count = check->tested_count;

	if (pmucat_try(&core->events->config, 1, &group.probe) == PMUCAT_FORBIDDEN) {
		verify_skip_if_inconclusive(check, PMUCAT_FORBIDDEN, &group.probe);
		return;
	}
	check_groups_in_scope(&group, core);
	if (check->tested_count == initial_count && !check->is_skipped) {
		verify_set_reason(check, "there are no counter rules to check: %s",
				  group.schedule.message);
		return;
	}
	group.options.flags |= PMUCAT_FIT_CPU_WIDE;
	group.probe.flags = PMUCAT_TRY_CPU_WIDE;
	if (pmucat_try(&core->events->config, 1, &group.probe) == PMUCAT_FORBIDDEN)
		verify_set_reason(check, "probing groups on a CPU requires root");
	else
		check_groups_in_scope(&group, core);
}
