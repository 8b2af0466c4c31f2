// SPDX-License-Identifier: GPL-2.0
/* Power11 and s390, whose drivers no guest can run. */
#include "core/event/parse.h"
#include "oracle.h"
#include "pmus/power/power.h"

#define POWER11		"0x00820200"
#define POWER11_GROUPS	100000

static const struct pmucat_pmu_desc *power_desc;

/* Some events get a random bit, which may be part of a shared setting or be reserved. */
static struct pmucat_encoding generate_power_event(void)
{
	static const u32 movable[] = { 0x1e, 0x2, POWER_PMC5_EVENT, POWER_PMC6_EVENT };
	const struct pmucat_event *entry =
		&power_desc->events[get_random_below(power_desc->nr_events)];
	struct pmucat_encoding event = { .desc = power_desc,
					 .config = pmucat_event_to_config(entry) };

	if (!get_random_below(4))
		event.config.config = movable[get_random_below(ARRAY_SIZE(movable))];
	while (!get_random_below(6))
		event.config.config ^= BIT_ULL(get_random_below(45));
	return event;
}

static void generate_power11_group(struct test_group *group)
{
	u32 i;

	group->cpu = POWER11;
	group->options.flags = (get_random_below(2) ? 0 : PMUCAT_FIT_CPU_WIDE) |
			       (get_random_below(8) ? 0 : PMUCAT_FIT_WATCHDOG);
	/* Power11 has no rule that differs between kernels, so the counter names must agree too. */
	group->options.rules_absent = PMUCAT_RULES;
	for (i = 0; i < group->count; i++)
		group->events[i] = generate_power_event();
}

void test_power11_scheduling(const struct pmucat_pmu_desc *desc)
{
	static const struct test_family family = { .name = "Power11",
						   .kernel = schedule_on_power11,
						   .backtracks = true,
						   .generate = generate_power11_group };
	const struct pmucat_event *entry;
	struct stats stats = { };

	power_desc = desc;
	pmucat_for_each_event(entry, desc) {
		struct test_group group = { .count = 1, .cpu = POWER11 };

		*group.events = entry_to_encoding(desc, entry);
		compare_schedule_with_kernel(&family, &group, false, &stats);
	}
	report_and_reset_group_errors(stats.fit == desc->nr_events &&
					      pmucat_catalog_matches_cpu(desc->catalog, POWER11),
				      "Power11: each of its %u events opens alone", stats.fit);
	for (stats = (struct stats){ }; stats.groups < POWER11_GROUPS;) {
		struct test_group group = { .count = 1 + get_random_below(7) };

		generate_power11_group(&group);
		compare_schedule_with_kernel(&family, &group, stats.groups % 16 == 0, &stats);
	}
	report_and_reset_group_errors(stats.fit > stats.groups / 10 && stats.fit < stats.groups,
				      "Power11: %u random groups of 1 to 7 agree with the kernel (%u fit)",
				      stats.groups, stats.fit);
	report_and_reset_group_errors(check_power11_mappings(pmucat_power_get_driver(desc, POWER11)
								     ->generic),
				      "Power11: generic events have the kernel's codes");
}

/* Whether pmucat accepts what the driver does, both as a raw event and with the PMU's own type. */
static bool s390_event_matches_driver(const struct pmucat_pmu_desc *desc,
				      const struct s390_facility *facility, u32 counter, u32 levels,
				      u32 *accepted)
{
	static const char *const modifiers[] = { "", ":k", ":u" };
	struct pmucat_code own = { .config = counter, .type = PMUCAT_TYPE_NONE };
	char cpu[PMUCAT_ID_SIZE], text[PMUCAT_ID_SIZE];
	struct pmucat_input input = { .string.text = text };
	struct pmucat_encoding encoding;

	snprintf(cpu, sizeof(cpu), "IBM,3931,703,A01,%u.%u,%04x", facility->first_version,
		 facility->second_version, facility->authorised);
	input.string.length = snprintf(text, sizeof(text), "r%x%s", counter, modifiers[levels]);
	own.flags = levels ? levels | PMUCAT_EXCLUDE_HV : 0;
	if (pmucat_parse_event(desc, cpu, &input, &encoding, nullptr))
		return !s390_can_open(facility, &own);
	++*accepted;
	return s390_can_open(facility, &own) && s390_can_open(facility, &encoding.config);
}

void test_s390_event_validation(const struct pmucat_pmu_desc *desc)
{
	static const u16 authorised[] = { 0x2f, 0x0f, 0x02, 0x04, 0x06, 0x0a, 0x21 };
	u32 nr_tested = 0, accepted = 0, nr_errors = 0, variant, i;

	for (variant = 0; variant < 3 * 8 * ARRAY_SIZE(authorised); variant++) {
		struct s390_facility facility = {
			.first_version = 1 + variant % 3,
			.second_version = 1 + variant / 3 % 8,
			.authorised = authorised[variant / 24],
		};

		for (i = 0; i < 3 * 512; i++, nr_tested++)
			if (!s390_event_matches_driver(desc, &facility, i / 3, i % 3, &accepted) &&
			    nr_errors++ < 5)
				diag("counter %u, levels %u, on version %u.%u with %#x", i / 3,
				     i % 3, facility.first_version, facility.second_version,
				     facility.authorised);
	}
	report_and_reset_group_errors(!nr_errors && accepted && accepted < nr_tested,
				      "s390: %u counters, levels and machines agree with the kernel (%u open)",
				      nr_tested, accepted);
}
