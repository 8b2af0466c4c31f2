// SPDX-License-Identifier: GPL-2.0
/* Generates random groups for each family, so that many fit and many do not. */
/* checkpatch: MACRO_ARG_REUSE: PICK() takes only the name of an array. */
#include "oracle.h"
#include "pmus/arm/armv8.h"
#include "pmus/x86/p4.h"
#include "pmus/pmus.h"
#include "pmus/x86/x86.h"

#define MAX_CORES	48
#define PICK(array)	((array)[get_random_below(ARRAY_SIZE(array))])

const struct pmucat_pmu_desc *p4_desc, *power6_desc;
static const struct pmucat_pmu_desc *armv8_desc, *knl_desc, *x86_descs[MAX_CORES];
static u32 nr_cores;

static const struct pmucat_pmu_desc *load_builtin_core_desc(const struct pmucat_builtin *builtin)
{
	struct pmucat_catalog *catalog;
	struct pmucat_error error;

	if (!pmucat_builtin_load(builtin, &catalog, &error))
		return &catalog->core;
	check(false, "%s loads: %s", builtin->table->name, error.message);
	exit(1);
}

/* Builds a catalog for @core from Knights Landing's layout, with the core's MSRs and one entry. */
static const struct pmucat_pmu_desc *build_x86_core_desc(const struct x86_core *core)
{
	static struct pmucat_register registers[MAX_CORES][PMUCAT_MAX_REGISTERS];
	static char cpus[MAX_CORES][PMUCAT_ID_SIZE];
	struct pmucat_catalog table = *pmucat_knl.table;
	const struct pmucat_register *reg;
	u32 count;

	for (count = 0; (reg = x86_get_kernel_extra_reg(core, count)); count++) {
		registers[nr_cores][count] = *reg;
		registers[nr_cores][count].field = table.core.registers->field;
	}
	snprintf(cpus[nr_cores], PMUCAT_ID_SIZE, "%s%.*s-*", core->prefix,
		 (int)strcspn(core->models, " "), core->models);
	table.cpus = cpus[nr_cores];
	table.core.pmu = core->pmu;
	table.core.counters = core->counters;
	table.core.fixed_counters = core->fixed_counters;
	table.core.nr_synonyms = 0;
	table.core.registers = registers[nr_cores];
	table.core.nr_registers = count;
	table.core.nr_fields -= !count;
	return load_builtin_core_desc(&(struct pmucat_builtin){
		.table = &table,
		.records = pmucat_knl.records,
		.nr_records = 1,
		.strings = pmucat_knl.strings,
	});
}

void load_family_catalogs(void)
{
	armv8_desc = load_builtin_core_desc(&pmucat_kunpeng920);
	knl_desc = load_builtin_core_desc(&pmucat_knl);
	p4_desc = load_builtin_core_desc(&pmucat_p4);
	power6_desc = load_builtin_core_desc(&pmucat_power6);
	for (; x86_cores[nr_cores].prefix; nr_cores++)
		x86_descs[nr_cores] = build_x86_core_desc(&x86_cores[nr_cores]);
}

u32 get_random_below(u32 limit)
{
	static unsigned short state[3] = { 4, 0, 0 };

	return (nrand48(state) >> 4) % limit;
}

/* Returns @value with a probability of 1 / @odds, and else 0. */
static u32 pick_value_or_zero(u32 odds, u32 value)
{
	return get_random_below(odds) ? 0 : value;
}

static struct pmucat_encoding pick_countable_entry(const struct pmucat_pmu_desc *desc, u32 limit)
{
	const struct pmucat_event *entry;

	do
		entry = &desc->events[get_random_below(limit)];
	while (!pmucat_event_is_countable(entry));
	return entry_to_encoding(desc, entry);
}

static void generate_power6_group(struct test_group *group)
{
	/* Codes that can move to PMC5 or PMC6, and others with many equivalents. */
	static const u32 movable[] = { 0x1e,     0x2,      0x10000a, 0x2000f4, 0x500009,
				       0x600005, 0x10000e, 0x400010, 0x4000f4, 0x80080,
				       0x80088,  0x130e8,  0x30001a };
	static const u32 levels[] = { PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV, PMUCAT_EXCLUDE_HV,
				      PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_HV };
	u32 common = pick_value_or_zero(4, PICK(levels)), i;

	group->options.flags = pick_value_or_zero(2, PMUCAT_FIT_CPU_WIDE) |
			       pick_value_or_zero(8, PMUCAT_FIT_WATCHDOG);
	for (i = 0; i < group->count; i++) {
		struct pmucat_encoding *event = &group->events[i];

		*event = pick_countable_entry(power6_desc, power6_desc->nr_events);
		event->config.flags = common;
		if (!get_random_below(3))
			*event = (struct pmucat_encoding){
				.desc = power6_desc,
				.config = { .config = PICK(movable),
					    .flags = pick_value_or_zero(2, common) }
			};
		if (!get_random_below(40))
			event->config.flags = PICK(levels);
	}
}

/* An @index past the kernel's events gives cycles. */
struct pmucat_encoding encode_p4_event(u32 index)
{
	const struct pmucat_event *entry = pmucat_values_find_code(p4_desc,
								   FIELD_PREP(P4_INDEX, index));

	if (index >= P4_NR_EVENTS)
		entry = pmucat_values_find_exact(p4_desc, P4_CYCLES, 0);
	return entry_to_encoding(p4_desc, entry);
}

static void generate_p4_group(struct test_group *group)
{
	struct pmucat_conditions *options = &group->options;
	u32 i;

	options->flags = pick_value_or_zero(8, PMUCAT_FIT_SMT_OFF) |
			 pick_value_or_zero(8, PMUCAT_FIT_WATCHDOG);
	if (!(options->flags & PMUCAT_FIT_SMT_OFF)) {
		options->thread = get_random_below(PMUCAT_THREAD_1 + 1);
		options->sibling = pick_value_or_zero(3, get_random_below(BIT(group->count)));
	}
	for (i = 0; i < group->count; i++) {
		group->events[i] = encode_p4_event(get_random_below(P4_NR_EVENTS + 5));
		if (get_random_below(12))
			continue;
		group->events[i] = encode_p4_event(P4_REPLAY_EVENT);
		group->events[i].config.config |= 1 + get_random_below(P4_NR_METRICS);
	}
}

static void generate_armv8_group(struct test_group *group)
{
	u32 i;

	group->options.counters = 1 + get_random_below(5);
	group->options.flags = pick_value_or_zero(4, PMUCAT_FIT_WATCHDOG) |
			       (pick_value_or_zero(4, PMUCAT_FIT_LONG_NATIVE) ?:
					PMUCAT_FIT_LONG_CHAINS);
	for (i = 0; i < group->count; i++)
		group->events[i] = (struct pmucat_encoding){
			.desc = armv8_desc,
			.config.config = pick_value_or_zero(3, ARMV8_CPU_CYCLES) ?:
						 1 + get_random_below(8),
			.config.config1 = pick_value_or_zero(3, ARMV8_LONG) |
					  pick_value_or_zero(16, ARMV8_RDPMC) |
					  pick_value_or_zero(16, BIT(5)),
		};
}

static void generate_knl_group(struct test_group *group)
{
	u32 i;

	group->options.flags = pick_value_or_zero(3, PMUCAT_FIT_WATCHDOG);
	for (i = 0; i < group->count; i++) {
		/* The table starts with the events of the fixed counters. */
		group->events[i] = pick_countable_entry(knl_desc, pick_value_or_zero(2, 7) ?:
									  knl_desc->nr_events);
		if (i && !get_random_below(8))
			group->events[i] = group->events[get_random_below(i)];
		group->events[i].config.config |= pick_value_or_zero(16, BIT(24));
	}
}

struct pmucat_encoding encode_x86_event(u32 core, u64 config)
{
	return (struct pmucat_encoding){ .desc = x86_descs[core], .config.config = config };
}

static void generate_x86_group(struct test_group *group)
{
	static const u16 configs[] = {
		0x00c0, 0x003c, 0x0300, 0x0400, 0x01c0, 0x0148, 0x02a3, 0x04a3, 0x08a3,
		0x01cd, 0x02cd, 0x81d0, 0x01d1, 0x04a4, 0x01b1, 0x0151, 0x0160, 0x0103,
		0xff03, 0x0073, 0x019c, 0x00c4, 0x00c5, 0x412e, 0x0112, 0x0120,
	};
	u32 core = get_random_below(nr_cores), i;

	group->options.flags = pick_value_or_zero(3, PMUCAT_FIT_WATCHDOG) |
			       pick_value_or_zero(2, PMUCAT_FIT_SMT_OFF);
	x86_detect_optional_constraints(&x86_cores[core], &group->options);
	for (i = 0; i < group->count; i++)
		group->events[i] = encode_x86_event(core, PICK(configs) |
								  pick_value_or_zero(32, BIT(24)));
}

#define FAMILY(name, kernel, backtracks, generate) { name, kernel, backtracks, generate }

const struct test_family armv8_test_family = FAMILY("Armv8", schedule_on_armv8, false,
						    generate_armv8_group);
const struct test_family knl_test_family = FAMILY("Knights Landing", schedule_on_x86, false,
						  generate_knl_group);
const struct test_family p4_test_family = FAMILY("Pentium 4", schedule_on_p4, false,
						 generate_p4_group);
const struct test_family power6_test_family = FAMILY("POWER6", schedule_on_power6, true,
						     generate_power6_group);
const struct test_family x86_test_family = FAMILY("other x86 cores", schedule_on_x86, false,
						  generate_x86_group);
