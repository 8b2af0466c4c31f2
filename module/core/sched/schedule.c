// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/schedule.h"

#define LONG_FLAGS	(PMUCAT_FIT_LONG_CHAINS | PMUCAT_FIT_LONG_NATIVE)

static int validate_options(const struct pmucat_conditions *options, u32 count,
			    struct pmucat_error *error)
{
	u32 invalid_rules = ((options->rules_present | options->rules_absent) & ~PMUCAT_RULES) |
			    (options->rules_present & options->rules_absent);

	if (options->flags & ~PMUCAT_FIT_FLAGS)
		return pmucat_fail(error, -EINVAL, "unknown condition flags 0x%x",
				   options->flags & ~PMUCAT_FIT_FLAGS);
	if ((options->flags & LONG_FLAGS) == LONG_FLAGS)
		return pmucat_fail(error, -EINVAL, "'long' cannot be both chained and native");
	if (options->reserved)
		return pmucat_fail(error, -EINVAL, "the conditions' reserved field must be zero");
	if (invalid_rules)
		return pmucat_fail(error, -EINVAL,
				   "scheduling rules 0x%x are unknown, or both present and absent",
				   invalid_rules);
	if (options->counters > PMUCAT_MAX_COUNTERS)
		return pmucat_fail(error, -EINVAL, "a PMU has at most %u general counters, not %u",
				   PMUCAT_MAX_COUNTERS, options->counters);
	if (options->absent_fixed > U16_MAX)
		return pmucat_fail(error, -EINVAL, "absent_fixed 0x%x exceeds 16 fixed counters",
				   options->absent_fixed);
	if (options->thread > PMUCAT_THREAD_1)
		return pmucat_fail(error, -EINVAL, "thread %u is no PMUCAT_THREAD_* value",
				   options->thread);
	if (options->sibling >> (count - 1) >> 1)
		return pmucat_fail(error, -EINVAL, "sibling mask 0x%llx exceeds the %u events",
				   options->sibling, count);
	return 0;
}

static void move_flags_to_leaders(struct pmucat_verdict *result)
{
	struct pmucat_code *leader = &result->events->code;

	for (u32 i = 1; i < result->count; i++) {
		struct pmucat_code *member = &result->events[i].code;

		if (member->flags & PMUCAT_NEW_GROUP) {
			leader = member;
			continue;
		}
		leader->flags |= member->flags & PMUCAT_LEADER_FLAGS;
		member->flags &= ~PMUCAT_LEADER_FLAGS;
	}
}

int pmucat_schedule_group(const struct pmucat_schedule_request *request,
			  struct pmucat_verdict *result, struct pmucat_error *error)
{
	static const struct pmucat_conditions default_options;
	struct pmucat_schedule_request group = *request;
	bool is_core_only = true;
	u32 flags = 0;
	int err = pmucat_group_check_size(group.count, error);

	if (err)
		return err;
	group.options = group.options ?: &default_options;
	err = validate_options(group.options, group.count, error);
	if (err)
		return err;
	for (u32 i = 0; i < group.count; i++) {
		is_core_only &= pmucat_is_core_event(&group.events[i]);
		flags |= group.events[i].config.flags;
	}
	if (is_core_only)
		err = pmucat_schedule_core_events(&group, result, error);
	else
		err = pmucat_schedule_multi_pmu(&group, result, error);
	if (err)
		return err;
	if (is_core_only && result->answer == PMUCAT_CANNOT_TELL && group.probe)
		group.probe(&group, result);
	if (flags & PMUCAT_LEADER_FLAGS)
		move_flags_to_leaders(result);
	return 0;
}

int pmucat_schedule_strings(struct pmucat_set *set, const char *cpu, const char *const *events,
			    size_t count, const struct pmucat_conditions *options,
			    pmucat_probe_group_t *probe, struct pmucat_verdict *result,
			    struct pmucat_error *error)
{
	struct pmucat_schedule_request request = {
		.count = count, .cpu = cpu, .options = options, .probe = probe
	};
	struct pmucat_encoding *encodings;
	int err = pmucat_group_check_size(count, error);

	if (err)
		return err;
	encodings = kvmalloc_array(count, sizeof(*encodings), GFP_KERNEL);
	if (!encodings)
		return pmucat_fail(error, -ENOMEM, "out of memory for %zu event encodings", count);
	request.events = encodings;
	err = pmucat_encode_strings(set, cpu, events, count, encodings, error);
	if (!err)
		err = pmucat_schedule_group(&request, result, error);
	kvfree(encodings);
	return err;
}
