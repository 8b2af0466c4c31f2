// SPDX-License-Identifier: GPL-2.0
/* Linux's x86 scheduler, with the constraints and MSRs of each core that it knows. */
/* checkpatch: MACRO_ARG_UNUSED: hybrid() stands in for the kernel's. */
#include "kernel.h"

#define PMU_FL_HAS_RSP_1	1
#define PMU_FL_HAS_OMR		2
#define hybrid(pmu, field)	(x86_pmu.field)
#define pr_warn(...)		abort()

struct cpu_hw_events;

static struct {
	u32 flags;
	void *extra_regs;
} x86_pmu;

#ifndef X86_SCHEDULER
#define X86_SCHEDULER "oracle/x86.inc"
#endif
#include X86_SCHEDULER

#define intel_no_extra_regs	nullptr
#define FAMILY(family, models, pmu, counters, fixed, core, msrs)			\
	{ "GenuineIntel-" family "-", models, pmu, counters, fixed,			\
	  intel_##core##_event_constraints, intel_##msrs##_extra_regs }
#define INTEL(...)	FAMILY("6", __VA_ARGS__)

/* The selection of intel_pmu_init(). Where SMT halves the counters, one entry has them all. */
const struct x86_core x86_cores[] = {
	INTEL("57 85", "cpu", 2, 0x7, slm, knl),
	INTEL("17", "cpu", 2, 0x7, core2, no),
	INTEL("1A 1E 2E", "cpu", 4, 0x7, nehalem, nehalem),
	INTEL("2C 25 2F", "cpu", 4, 0x7, westmere, westmere),
	INTEL("2A", "cpu", 4, 0x7, snb, snb),
	INTEL("2D", "cpu", 8, 0x7, snb, snbep),
	INTEL("3A", "cpu", 4, 0x7, ivb, snb),
	INTEL("3E", "cpu", 8, 0x7, ivb, snbep),
	INTEL("3C 45 46", "cpu", 4, 0x7, hsw, snbep),
	INTEL("3F", "cpu", 8, 0x7, hsw, snbep),
	INTEL("4F 3D 47 56", "cpu", 8, 0x7, bdw, snbep),
	INTEL("55 4E 5E 8E 9E A5 A6", "cpu", 8, 0x7, skl, skl),
	INTEL("7E 7D 6A 6C 8C 8D A7", "cpu", 8, 0xf, icl, icl),
	INTEL("8F CF", "cpu", 8, 0xf, glc, glc),
	INTEL("AD AE", "cpu", 8, 0xf, glc, rwc),
	INTEL("97 9A B7 BA BF", "cpu_core", 8, 0xf, glc, glc),
	INTEL("9A 97 B7 BA BF", "cpu_atom", 6, 0x7, grt, grt),
	INTEL("AA AC B5", "cpu_core", 8, 0xf, glc, rwc),
	INTEL("AA AC B5", "cpu_atom", 8, 0x7, grt, cmt),
	INTEL("BD C6", "cpu_core", 10, 0xf, lnc, lnc),
	INTEL("C6 BD", "cpu_atom", 8, 0x77, skt, cmt),
	INTEL("1C 26 27 35 36", "cpu", 2, 0x7, gen, no),
	INTEL("37 4A 4C 4D 5A", "cpu", 2, 0x7, slm, slm),
	INTEL("5C 5F 7A", "cpu", 4, 0x7, slm, glm),
	INTEL("86 96 9C", "cpu", 4, 0x7, slm, tnt),
	INTEL("BE", "cpu", 6, 0x7, grt, grt),
	INTEL("AF B6", "cpu", 8, 0x7, grt, cmt),
#ifdef MSR_OMR_0
	INTEL("C5 CC D5", "cpu_core", 10, 0xf, lnc, lnc),
	INTEL("C5 CC D5", "cpu_atom", 8, 0x77, skt, cmt),
	INTEL("C5", "cpu_lowpower", 8, 0x7, grt, cmt),
	INTEL("DD", "cpu", 8, 0x77, skt, cmt),
	FAMILY("18", "1 3", "cpu_core", 8, 0xf, pnc, pnc),
	FAMILY("18", "1 3", "cpu_atom", 8, 0x77, arw, arw),
	FAMILY("19", "1", "cpu", 8, 0xf, pnc, pnc),
#endif
	{ .prefix = "AuthenticAMD-", .models = "25-1 *", .pmu = "cpu", .counters = 6 },
	{ }
};

#define AMD_CYCLES	0x76
#define AMD_FLOPS	0x03
#define AMD_EVENT	0xf000000ffULL
#define METRICS		GENMASK_ULL(INTEL_PMC_IDX_METRIC_END, INTEL_PMC_IDX_METRIC_BASE)

struct cpu {
	const struct x86_core *core;
	u32 nr_general;
	/* The constraints at open time, and at run time, when an event may have changed MSRs. */
	struct event_constraint opened[MAX_TEST_EVENTS + 1], moved[MAX_TEST_EVENTS + 1];
	int counters[MAX_TEST_EVENTS + 1];
	const struct extra_reg *registers[MAX_TEST_EVENTS + 1];
	bool is_allocated[EXTRA_REG_MAX];
	u64 values[EXTRA_REG_MAX];
	int count;
};

const struct x86_core *x86_find_core(const char *cpu, const char *pmu)
{
	static const struct x86_core *last = x86_cores;
	static char last_cpu[PMUCAT_ID_SIZE];
	char model[PMUCAT_ID_SIZE];

	if (!strcmp(cpu, last_cpu) && last->prefix && !strcmp(last->pmu, pmu))
		return last;
	strscpy(last_cpu, cpu, sizeof(last_cpu));
	for (last = x86_cores; last->prefix; last++) {
		const char *rest = cpu + strlen(last->prefix);

		if (strncmp(cpu, last->prefix, strlen(last->prefix)) || strcmp(last->pmu, pmu))
			continue;
		snprintf(model, sizeof(model), "%.*s", (int)strcspn(rest, "-"), rest);
		if (pmucat_cpuid_matches(last->models, model))
			return last;
	}
	return nullptr;
}

const struct pmucat_register *x86_get_kernel_extra_reg(const struct x86_core *core, u32 index)
{
	const struct extra_reg *reg = core->registers;
	static struct pmucat_register converted;

	if (!reg || !reg[index].msr)
		return nullptr;
	converted = (struct pmucat_register){ .config = reg[index].event,
					      .valid = reg[index].valid_mask,
					      .msr = reg[index].msr };
	return &converted;
}

static void find_constraint(const struct x86_core *core, u32 nr_general, u64 config,
			    struct event_constraint *found)
{
	u64 general = BIT_ULL(nr_general) - 1, fixed = core->fixed_counters;
	struct event_constraint *entry, table[2] = { { }, EVENT_CONSTRAINT_END };

	*found = (struct event_constraint)EVENT_CONSTRAINT(0, general, 0);
	if (!core->constraints && (config & AMD_EVENT) == AMD_FLOPS) {
		found->idxmsk64 &= 0x55555555;
		found->weight /= 2;
		found->flags = PERF_X86_EVENT_PAIR;
	}
	for (entry = core->constraints; entry && entry->weight != -1; entry++) {
		if (constraint_match(entry, config)) {
			*table = *entry;
			intel_pmu_check_event_constraints(table, general, fixed,
							  general | fixed << INTEL_PMC_IDX_FIXED);
			*found = *table;
			return;
		}
	}
}

void x86_detect_optional_constraints(const struct x86_core *core, struct pmucat_conditions *options)
{
	static const u16 configs[] = { 0x013c, 0x05a3, 0x01cd, 0x012a, 0x00e0 };
	struct event_constraint constraint;
	u32 rule;

	options->rules_present = 0;
	for (rule = 0; rule < ARRAY_SIZE(configs); rule++) {
		find_constraint(core, core->counters, configs[rule], &constraint);
		if (constraint.weight != core->counters)
			options->rules_present |= BIT(rule);
	}
	options->rules_absent = PMUCAT_RULES & ~options->rules_present;
}

/* x86_pmu_extra_regs() and __intel_shared_reg_get_constraints(). False if they refuse the event. */
static bool allocate_extra_register(struct cpu *cpu, const struct pmucat_code *event_config)
{
	const struct extra_reg *reg = cpu->core->registers;
	int index;

	cpu->registers[cpu->count] = nullptr;
	while (reg && reg->msr && reg->event != (event_config->config & reg->config_mask))
		reg++;
	if (!reg || !reg->msr)
		return !event_config->config1;
	if (event_config->config1 & ~reg->valid_mask)
		return false;

	x86_pmu.extra_regs = cpu->core->registers;
	x86_pmu.flags = x86_pmu.extra_regs == intel_nehalem_extra_regs ?
				0 :
				PMU_FL_HAS_RSP_1 | PMU_FL_HAS_OMR;
	for (index = reg->idx;
	     cpu->is_allocated[index] && cpu->values[index] != event_config->config1;) {
		int next = intel_alt_er(nullptr, index, event_config->config1);

		if (next == reg->idx || next == index)
			return false;
		index = next;
	}
	cpu->is_allocated[index] = true;
	cpu->values[index] = event_config->config1;
	if (index != reg->idx)
		for (reg = cpu->core->registers; reg->idx != index;)
			reg++;
	cpu->registers[cpu->count] = reg;
	return true;
}

static bool assign_counters(struct cpu *cpu, struct event_constraint *constraints, bool smt)
{
	int min_weight = X86_PMC_IDX_MAX, max_weight = 0, general = cpu->nr_general, i;
	struct event_constraint *list[MAX_TEST_EVENTS + 1];
	bool exclusive = false;

	for (i = 0; i < cpu->count; i++) {
		list[i] = &constraints[i];
		min_weight = min(min_weight, list[i]->weight);
		max_weight = max(max_weight, list[i]->weight);
		exclusive |= list[i]->flags & PERF_X86_EVENT_EXCL;
		general -= !!(list[i]->flags & PERF_X86_EVENT_PAIR);
	}
	return !perf_assign_events(list, cpu->count, min_weight, max_weight,
				   exclusive && smt ? general / 2 : general, cpu->counters);
}

static enum outcome add_and_validate_event(struct cpu *cpu, const struct pmucat_code *event_config,
					   u64 leader)
{
	struct event_constraint *constraint = &cpu->opened[cpu->count];
	const struct extra_reg *reg;
	u64 config = event_config->config;

	find_constraint(cpu->core, cpu->nr_general, config, constraint);
	if (!allocate_extra_register(cpu, event_config) ||
	    (constraint->idxmsk64 & METRICS && leader != INTEL_TD_SLOTS))
		return REFUSED;
	reg = cpu->registers[cpu->count];
	find_constraint(cpu->core, cpu->nr_general,
			reg ? (config & ~reg->config_mask) | reg->event : config,
			&cpu->moved[cpu->count]);
	cpu->count++;
	if (!assign_counters(cpu, cpu->opened, false))
		return REFUSED;
	/* Intel's event 0 counts nothing on a general counter. */
	return cpu->core->constraints && !(config & 0xff) && (u32)constraint->idxmsk64 ? MISCOUNTS :
											 COUNTS;
}

/* Whether the event got a counter that the vendor does not list for it. */
static bool is_on_counter_outside_catalog_mask(const struct cpu *cpu, int index,
					       const struct pmucat_event *entry)
{
	int counter = cpu->counters[index];

	return entry && entry->counters && counter < INTEL_PMC_IDX_FIXED &&
	       !(entry->counters & BIT(counter));
}

bool x86_schedules_outside_catalog_mask(const char *id, const struct pmucat_encoding *event)
{
	struct cpu cpu = { .core = x86_find_core(id, event->desc->pmu),
			   .nr_general = event->desc->counters };

	return add_and_validate_event(&cpu, &event->config, 0) != REFUSED &&
	       is_on_counter_outside_catalog_mask(&cpu, 0, event->event);
}

static void format_counter_name(const struct cpu *cpu, int index, char *name)
{
	const struct extra_reg *reg = cpu->registers[index];
	int counter = cpu->counters[index];

	if (counter >= INTEL_PMC_IDX_METRIC_BASE)
		name += sprintf(name, "metric %d", counter - INTEL_PMC_IDX_METRIC_BASE);
	else if (counter >= INTEL_PMC_IDX_FIXED)
		name += sprintf(name, "fixed counter %d", counter - INTEL_PMC_IDX_FIXED);
	else if (cpu->moved[index].flags & PERF_X86_EVENT_PAIR)
		name += sprintf(name, "counters %d-%d", counter, counter + 1);
	else
		name += sprintf(name, "counter %d", counter);

	if (!reg)
		return;
	if (reg->idx == EXTRA_REG_LDLAT || reg->idx == EXTRA_REG_FE)
		sprintf(name, ", PEBS_%s", reg->idx == EXTRA_REG_FE ? "FRONTEND" : "LD_LAT");
	else if (reg->idx == EXTRA_REG_SNOOP_0 || reg->idx == EXTRA_REG_SNOOP_1)
		sprintf(name, ", SNOOP_RSP_%d", reg->idx - EXTRA_REG_SNOOP_0);
	else if (reg->idx == EXTRA_REG_RSP_0 || reg->idx == EXTRA_REG_RSP_1)
		sprintf(name, ", OFFCORE_RSP_%d", reg->idx - EXTRA_REG_RSP_0);
	else
		sprintf(name, ", OMR_%u", reg->msr % 4);
}

enum outcome schedule_on_x86(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE])
{
	u32 watchdog = !!(group->options.flags & PMUCAT_FIT_WATCHDOG), i;
	const struct pmucat_pmu_desc *desc = group->events->desc;
	const char *id = group->cpu ?: desc->catalog->cpus;
	enum outcome outcome = COUNTS;
	struct cpu cpu;

	cpu.core = x86_find_core(id, desc->pmu);
	cpu.nr_general = desc->counters;
	cpu.count = 0;
	memset(cpu.is_allocated, 0, sizeof(cpu.is_allocated));
	if (watchdog)
		add_and_validate_event(&cpu,
				       &(struct pmucat_code){ .config = cpu.core->constraints ?
										0x3c :
										AMD_CYCLES },
				       0);
	for (i = 0; i < group->count && outcome != REFUSED; i++)
		outcome = min(outcome, add_and_validate_event(&cpu, &group->events[i].config,
							      group->events->config.config));
	if (outcome == REFUSED ||
	    !assign_counters(&cpu, cpu.moved, !(group->options.flags & PMUCAT_FIT_SMT_OFF)))
		return REFUSED;
	for (i = 0; i < group->count; i++) {
		const struct pmucat_event *entry = group->events[i].event;

		if (is_on_counter_outside_catalog_mask(&cpu, watchdog + i, entry) &&
		    !x86_schedules_outside_catalog_mask(id, &group->events[i]))
			outcome = MISCOUNTS;
		/* The kernel moves an offcore event to a register that the vendor may not list. */
		if (entry && entry->offcore &&
		    !(entry->offcore & pmucat_msr_to_offcore_bit(cpu.registers[watchdog + i]->msr)))
			outcome = MISCOUNTS;
		if (names)
			format_counter_name(&cpu, watchdog + i, names[i]);
	}
	return outcome;
}
