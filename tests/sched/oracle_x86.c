// SPDX-License-Identifier: GPL-2.0
/* The x86 cores one by one: every code, every MSR, and the events of their real catalogs. */
#include "oracle.h"
#include "pmus/x86/x86_cpus.h"

#define GROUPS_PER_CPU	4000

/* Fills a group with copies of one event: as many as the kernel accepts fit, and one more not. */
static void check_x86_max_event_copies(u32 core, u64 config, struct stats *stats)
{
	struct test_group group = { .count = 1 };

	x86_detect_optional_constraints(&x86_cores[core], &group.options);
	group.events[0] = encode_x86_event(core, config);
	/* The encoder refuses the codes of fixed counters that only some kernels know. */
	if (!(config & 0xff) && config < 0x8000 &&
	    pmucat_config_validate(group.events->desc, &group.events->config, nullptr, nullptr))
		return;
	/* Event 0 has the pseudo-codes of fixed counters, and of metrics, which slots must lead. */
	if (!(config & 0xff) && x86_cores[core].fixed_counters & BIT(3)) {
		group.events[group.count++] = encode_x86_event(core, 0x0400);
		compare_schedule_with_kernel(&x86_test_family, &group, false, stats);
		group.count--;
	}
	while (schedule_on_x86(&group, nullptr) == COUNTS)
		group.events[group.count++] = group.events[0];
	compare_schedule_with_kernel(&x86_test_family, &group, false, stats);
	if (--group.count)
		compare_schedule_with_kernel(&x86_test_family, &group, false, stats);
}

static void test_x86_constraint_tables(void)
{
	static const u8 umasks[] = { 0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x08, 0x0c,
				     0x10, 0x14, 0x21, 0x22, 0x80, 0x83, 0x84, 0x87, 0x88 };
	struct stats stats = { };
	u32 core, code, umask;

	for (core = 0; x86_cores[core].prefix; core++)
		for (code = 0; code <= U8_MAX; code++)
			for (umask = 0; umask < ARRAY_SIZE(umasks); umask++)
				check_x86_max_event_copies(core, umasks[umask] << 8 | code, &stats);
	report_and_reset_group_errors(stats.fit,
				      "x86: every event code has the kernel's counters on %u cores (%u groups)",
				      core, stats.groups);
}

/* pmucat may accept more bits, as a later kernel does. */
static bool has_same_msrs_as_kernel(const struct x86_core *core, const char *cpu)
{
	const struct pmucat_register *actual = pmucat_x86_find_core(cpu, core->pmu)->registers;
	const struct pmucat_register *expected;
	u32 count = 0, i;

	for (; (expected = x86_get_kernel_extra_reg(core, count)); count++) {
		for (i = 0; actual[i].msr && actual[i].config != expected->config;)
			i++;
		if (actual[i].msr != expected->msr || expected->valid & ~actual[i].valid)
			return false;
		if (actual[i].valid != expected->valid)
			diag("%s: more bits of MSR %#x than this kernel accepts", cpu,
			     actual[i].msr);
	}
	return !actual[count].msr;
}

static void test_x86_extra_msrs(void)
{
	char model[PMUCAT_ID_SIZE], cpu[2 * PMUCAT_ID_SIZE];
	const struct x86_core *core;
	u32 cpus = 0, nr_errors = 0;

	for (core = x86_cores; core->constraints; core++) {
		const char *models = core->models;

		for (; pmucat_cpuid_copy_next_pattern(&models, model); cpus++) {
			snprintf(cpu, sizeof(cpu), "%s%s-0", core->prefix, model);
			if (!pmucat_x86_find_core(cpu, core->pmu) ||
			    !has_same_msrs_as_kernel(core, cpu)) {
				diag("%s differs on %s", cpu, core->pmu);
				nr_errors++;
			}
		}
	}
	report_and_reset_group_errors(cpus && !nr_errors,
				      "x86: %u PMUs of Intel's models have the kernel's MSRs",
				      cpus);
}

void test_x86_constraints_and_msrs(void)
{
	test_x86_constraint_tables();
	test_x86_extra_msrs();
}

/* Half of the events have an MSR or a list of counters, if the catalog has any such. */
static struct pmucat_encoding pick_random_event(const struct pmucat_pmu_desc *desc)
{
	u32 retries = get_random_below(2) ? 30 : 0;
	const struct pmucat_event *entry;

	do
		entry = &desc->events[get_random_below(desc->nr_events)];
	while (!pmucat_event_is_countable(entry) ||
	       (retries && retries-- && !entry->counters && !entry->config1));
	return entry_to_encoding(desc, entry);
}

static void compare_catalog_groups_on_cpu(const struct pmucat_pmu_desc *desc, const char *cpu,
					  struct stats *stats)
{
	const struct x86_core *core = x86_find_core(cpu, desc->pmu);
	struct test_group group = { .count = 1, .cpu = cpu };
	const struct pmucat_event *entry;
	u32 round, i;

	if (!core) {
		printf("difference: %s %s no-driver\n", desc->catalog->name, cpu);
		return;
	}
	x86_detect_optional_constraints(core, &group.options);
	pmucat_for_each_event(entry, desc) {
		if (!pmucat_event_is_countable(entry))
			continue;
		*group.events = entry_to_encoding(desc, entry);
		compare_schedule_with_kernel(&x86_test_family, &group, false, stats);
		if (x86_schedules_outside_catalog_mask(cpu, group.events))
			printf("difference: %s %s unlisted-counter\n", desc->catalog->name,
			       entry->name);
	}
	for (round = 0; round < GROUPS_PER_CPU; round++) {
		group = (struct test_group){ .count = 2 + get_random_below(desc->counters + 2),
					     .cpu = cpu };
		group.options.flags = get_random_below(3) ? 0 : PMUCAT_FIT_WATCHDOG;
		if (round % 2)
			x86_detect_optional_constraints(core, &group.options);
		for (i = 0; i < group.count; i++)
			group.events[i] = pick_random_event(desc);
		compare_schedule_with_kernel(&x86_test_family, &group, round % 16 == 1, stats);
	}
}

void test_x86_catalog_scheduling(const struct pmucat_catalog *catalog)
{
	struct stats stats = { };
	char cpu[PMUCAT_ID_SIZE];
	const char *patterns;

	for (patterns = catalog->cpus; *patterns; patterns += strspn(patterns, " ")) {
		pmucat_cpuid_make_matching_id(cpu, patterns);
		compare_catalog_groups_on_cpu(&catalog->core, cpu, &stats);
		patterns += strcspn(patterns, " ");
	}
	report_and_reset_group_errors(stats.fit && stats.fit < stats.groups,
				      "%s: %u groups agree with the kernel (%u fit, %u would miscount, %u depend on its version)",
				      catalog->name, stats.groups, stats.fit, stats.miscounted,
				      stats.undecided);
}
