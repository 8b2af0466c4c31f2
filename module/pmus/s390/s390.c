// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The counter facility of s390. Each event is a counter of its own, in one of five sets.
 * The source is arch/s390/kernel/perf_cpum_cf.c.
 */
#include "core/sched/rules.h"
#include "pmus/common/families.h"

#define INSTRUCTIONS	1	/* counter 0 is cycles */
#define PROBLEM_STATE	32	/* the offset of the user-mode versions of those two */

/* The facility's versions and authorization mask, from a CPU id. All 0 if the id lacks them. */
struct facility {
	u64 first_version;
	u64 second_version;
	u64 authorised;
};

static const struct counter_set {
	const char *name;
	u16 first;
	u16 last;
	u8 authorisation;
} sets[] = {
	{ .name = "basic", .first = 0, .last = 31, .authorisation = 0x02 },
	{ .name = "problem-state", .first = 32, .last = 63, .authorisation = 0x04 },
	{ .name = "crypto", .first = 64, .last = 127, .authorisation = 0x08 },
	{ .name = "extended", .first = 128, .last = 287, .authorisation = 0x01 },
	{ .name = "MT-diagnostic", .first = 448, .last = 495, .authorisation = 0x20 },
};

/* The end of @cpu has the form "3.7,002f". */
static struct facility parse_facility_info(const char *cpu)
{
	const char *dot = cpu ? strchr(cpu, '.') : NULL, *comma = dot ? strchr(dot, ',') : NULL;
	const char *start = dot;
	struct facility facility;

	while (comma && start > cpu && isdigit(start[-1]))
		start--;
	if (!comma || pmucat_text_parse_digits(start, dot - start, 10, &facility.first_version) ||
	    pmucat_text_parse_digits(dot + 1, comma - dot - 1, 10, &facility.second_version) ||
	    pmucat_text_parse_digits(comma + 1, strlen(comma + 1), 16, &facility.authorised))
		return (struct facility){ };
	return facility;
}

/* validate_ctr_version() */
static bool has_counter(const struct facility *facility, u64 counter)
{
	static const u16 last_extended[] = { 0, 159, 175, 255, 255, 255, 287 };
	u64 version = facility->second_version;

	if (counter < 64)
		return facility->first_version;
	if (counter < 128)
		return !version || counter <= (version < 6 ? 79 : 83);
	if (counter < 448)
		return counter <= last_extended[min_t(u64, version, 6)];
	return version > 3;
}

/* Only cycles and instructions have a counter for user mode. None has one for the kernel. */
static bool supports_priv_levels(u64 counter, u32 flags)
{
	return !(flags & PMUCAT_EXCLUDE_ALL) ||
	       ((counter & ~PROBLEM_STATE) <= INSTRUCTIONS && !(flags & PMUCAT_EXCLUDE_USER));
}

static int s390_validate_config(const struct pmucat_pmu_desc *desc,
				const struct pmucat_code *config, const char *cpu,
				struct pmucat_error *error)
{
	u64 counter = config->config | (config->flags & PMUCAT_EXCLUDE_KERNEL ? PROBLEM_STATE : 0);
	const struct counter_set *set = sets;
	struct facility facility = parse_facility_info(cpu);

	if (!supports_priv_levels(config->config, config->flags))
		return pmucat_fail(error, -EINVAL,
				   "the kernel takes no privilege level here but :u, and that only on cycles and instructions");
	while (counter < set->first || counter > set->last)
		if (++set == sets + ARRAY_SIZE(sets))
			return pmucat_fail(error, -EINVAL, "no counter set has counter %llu",
					   counter);
	if ((facility.first_version || facility.second_version) && !has_counter(&facility, counter))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "version %llu.%llu of the counter facility has no counter %llu",
				   facility.first_version, facility.second_version, counter);
	if (facility.authorised && !(facility.authorised & set->authorisation))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "this partition is not authorised for the %s counter set",
				   set->name);
	return 0;
}

/* The driver rejects exclude flags with PERF_TYPE_RAW, and only the host knows its own type. */
static int s390_set_default_type(struct pmucat_resolved_event *resolved, struct pmucat_error *error)
{
	if (resolved->config.flags & PMUCAT_EXCLUDE_ALL)
		resolved->config.type = PERF_TYPE_HARDWARE;
	return 0;
}

/* The config of a generic hardware event, cycles or instructions, is its counter number. */
static int s390_map_generic(struct pmucat_pmu_context *context, const struct pmucat_encoding *event,
			    struct pmucat_code *config)
{
	if (event->event_type != PMUCAT_EVENT_TYPE_HARDWARE || config->config > INSTRUCTIONS ||
	    s390_validate_config(event->desc, config, pmucat_encoding_get_host_cpu(event), NULL))
		return -ENOENT;
	return 0;
}

static const struct pmucat_rules s390_rules = { .map_generic = s390_map_generic };

const struct pmucat_family pmucat_s390_family = {
	.name = "s390",
	.apply_defaults = s390_set_default_type,
	.validate_config = s390_validate_config,
	.validate_entry = pmucat_accept_any_entry,
	.rules = &s390_rules,
};
