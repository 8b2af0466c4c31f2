// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * POWER8 and later: four programmable PMCs, two that count one event each, and a few
 * settings that the whole PMU shares.
 */
#include "pmus/power/power.h"

#define NR_PMCS			6
#define PROGRAMMABLE_PMCS	GENMASK_ULL(3, 0)
#define THRESHOLD_CONTROL	(POWER_THRESHOLD_START | POWER_THRESHOLD_STOP)
/* With these bits alone, a code means the same to every driver in every mode. */
#define ARCHITECTED_BITS	(POWER_PMC | POWER_MARKED | POWER_SELECTOR)
/* An event of the first cache unit on PMC4, with a selector of 0. */
#define FIRST_BANK_ON_PMC4	0x46000

enum { L1_QUALIFIER, BANK, RADIX_SCOPE, SAMPLE_MODE, THRESHOLD, FABRIC_MATCH };

static const struct pmucat_resource power_resources[] = {
	[L1_QUALIFIER] = { "L1 qualifier",
			   "need different values in the L1 qualifier, which all PMCs share" },
	[BANK] = { "L2/L3 event bank",
		   "are in different banks of L2 and L3 events, and only one bank counts" },
	[RADIX_SCOPE] = { "radix scope", "need different radix scopes, which all PMCs share" },
	[SAMPLE_MODE] = { "sample mode", "mark instructions in different sample modes" },
	[THRESHOLD] = { "threshold", "need different settings of the one threshold counter" },
	[FABRIC_MATCH] = { "fabric match", "need different values in the one fabric match" },
};

static const char compat_mode_fact[] =
	"in a compatibility mode, the answer depends on the driver: POWER9's or POWER10's";

struct codes {
	u64 code[PMUCAT_MAX_ALTERNATIVES];
	u32 count;
};

static void add_unique_code(struct codes *codes, u64 code)
{
	for (u32 i = 0; i < codes->count; i++)
		if (codes->code[i] == code)
			return;
	if (codes->count < PMUCAT_MAX_ALTERNATIVES)
		codes->code[codes->count++] = code;
}

static void add_equivalent_codes(struct codes *codes, const u32 (*pairs)[2], u64 code)
{
	for (; **pairs; pairs++)
		if ((*pairs)[0] == code || (*pairs)[1] == code)
			add_unique_code(codes, (*pairs)[(*pairs)[0] == code]);
}

/* In a compatibility mode, only the equivalents that the architecture defines are certain. */
static void add_architected_equivalents(struct pmucat_pmu_context *context, u64 code,
					struct codes *codes)
{
	static const u32 always[][2] = { { 0x200f2, 0x300f2 }, { } };
	static const u32 per_task[][2] = { { 0x200f4, 0x600f4 }, { 0x400fa, 0x500fa }, { } };
	const struct pmucat_power_driver *driver = context->driver;
	u32 nr_certain;

	add_equivalent_codes(codes, always, code);
	if (!(context->flags & PMUCAT_FIT_CPU_WIDE))
		add_equivalent_codes(codes, per_task, code);
	nr_certain = codes->count;
	add_equivalent_codes(codes, driver->alternatives, code);
	if (codes->count > nr_certain &&
	    !pmucat_context_should_assume_best(context, compat_mode_fact))
		codes->count = nr_certain;
}

/* isa207_get_alternatives() */
static void collect_equivalent_codes(struct pmucat_pmu_context *context, u64 code,
				     struct codes *codes)
{
	/* A running task is never idle, so for a task these are equivalent. */
	static const u32 per_task[][2] = { { POWER_CYCLES, POWER_PMC6_EVENT },
					   { POWER_INSTRUCTIONS, POWER_PMC5_EVENT },
					   { } };
	const struct pmucat_power_driver *driver = context->driver;

	*codes = (struct codes){ .code = { code }, .count = 1 };
	if (driver->generation)
		add_equivalent_codes(codes, driver->alternatives, code);
	else
		add_architected_equivalents(context, code, codes);
	for (u32 i = 0, count = codes->count; !(context->flags & PMUCAT_FIT_CPU_WIDE) && i < count;
	     i++)
		add_equivalent_codes(codes, per_task, codes->code[i]);
}

/* isa207_get_constraint() */
static void require_mmcr_fields(struct pmucat_sched_alternative *alt, u32 generation, u64 code)
{
	u64 threshold = code & (POWER_THRESHOLD_SELECT | THRESHOLD_CONTROL);

	if (generation < 10)
		threshold |= code & POWER_THRESHOLD_COMPARE;
	if (!pmucat_power_is_cache_unit(code)) {
		if (generation > 8 || code & POWER_IS_L1)
			pmucat_alt_add_resource(alt, L1_QUALIFIER, code & POWER_L1_QUALIFIER);
	} else if (generation == 9) {
		pmucat_alt_add_resource(alt, BANK, code & POWER_SELECTOR);
	} else if (generation == 10 && FIELD_GET(POWER_UNIT, code) == 6) {
		pmucat_alt_add_resource(alt, BANK, code & POWER_L2_L3_SELECT);
	}
	if (generation == 10)
		pmucat_alt_add_resource(alt, RADIX_SCOPE, code & POWER_RADIX_SCOPE);
	if (code & POWER_MARKED)
		pmucat_alt_add_resource(alt, SAMPLE_MODE, code & POWER_SAMPLE_MODE);
	if (generation == 8 && pmucat_power_is_fabric_match(code))
		pmucat_alt_add_resource(alt, FABRIC_MATCH, code & THRESHOLD_CONTROL);
	else if (generation == 8 || code & POWER_THRESHOLD_SELECT)
		pmucat_alt_add_resource(alt, THRESHOLD, threshold);
}

static void add_alternative_if_valid(const struct pmucat_pmu_context *context,
				     struct pmucat_constraint *constraint, u64 code)
{
	const struct pmucat_power_driver *driver = context->driver;
	u32 pmc = FIELD_GET(POWER_PMC, code);
	struct pmucat_sched_alternative *alt;

	if (pmucat_power_validate_code(driver, context->cpu, code))
		return;
	alt = pmucat_add_alternative(constraint, code, pmc ? BIT_ULL(pmc - 1) : PROGRAMMABLE_PMCS);
	alt->rank = !pmc;
	if (pmc <= 4 && driver->generation)
		require_mmcr_fields(alt, driver->generation, code);
}

/* On POWER9, PMC4's event selects the L2/L3 event bank for all four PMCs. */
static bool needs_l2_l3_bank(const struct pmucat_power_driver *driver, u64 code)
{
	return driver && driver->generation == 9 && pmucat_power_is_cache_unit(code);
}

static bool selects_l2_l3_bank(const struct pmucat_power_driver *driver, u64 code)
{
	return needs_l2_l3_bank(driver, code) && FIELD_GET(POWER_PMC, code) == 4;
}

static void power_prepare_context(struct pmucat_pmu_context *context,
				  const struct pmucat_encoding *events, u32 count)
{
	const struct pmucat_power_driver *driver;

	driver = pmucat_power_get_driver(context->desc, context->cpu);
	context->driver = driver;
	if (!driver) {
		context->unknown_reason = "pmucat has no counter rules for this model of POWER";
		return;
	}
	if (driver->generation == 10 ||
	    (!driver->generation && context->flags & PMUCAT_FIT_WATCHDOG &&
	     pmucat_context_should_assume_best(context, compat_mode_fact)))
		context->watchdog_config = POWER_PMC6_EVENT;
	else
		context->watchdog_config = POWER_CYCLES;
	while (count--)
		context->aux_present |= !pmucat_is_generic_event(&events[count]) &&
					selects_l2_l3_bank(driver, events[count].config.config);
}

static void power_get_constraint(struct pmucat_pmu_context *context,
				 const struct pmucat_encoding *event,
				 struct pmucat_constraint *constraint)
{
	const struct pmucat_power_driver *driver = context->driver;
	u64 code = event->config.config;
	struct codes codes;

	constraint->reject_reason = "has a code that the driver refuses";
	if (!driver || pmucat_power_validate_code(driver, context->cpu, code))
		return;
	if (!driver->generation && code & ~ARCHITECTED_BITS)
		context->unknown_reason =
			"in a compatibility mode, only architected events have rules";
	if (selects_l2_l3_bank(driver, code)) {
		constraint->priority = PMUCAT_PRIORITY_LEADER;
	} else if (needs_l2_l3_bank(driver, code) && !context->aux_present) {
		constraint->reject_reason =
			"opens only after a PMC4 event has selected its L2/L3 bank";
		return;
	}
	collect_equivalent_codes(context, code, &codes);
	for (u32 i = 0; i < codes.count; i++)
		add_alternative_if_valid(context, constraint, codes.code[i]);
}

static int power_map_generic(struct pmucat_pmu_context *context,
			     const struct pmucat_encoding *event, struct pmucat_code *config)
{
	const struct pmucat_power_driver *driver = context->driver;

	/* POWER10's first revision has different tables. */
	if (!driver || !driver->generic ||
	    (context->cpu && pmucat_cpuid_matches("0x0080?1??", context->cpu)))
		return -ENODATA;
	return pmucat_map_generic_to_native(driver->generic, event, config) ? 0 : -ENOENT;
}

/* Prefers a named event of the same cache unit, then any named event, then a raw code. */
static u64 choose_bank_selecting_event(const struct pmucat_power_driver *driver,
				       const struct pmucat_pmu_desc *desc, u64 code)
{
	u64 on_pmc4 = (code & ~POWER_PMC) | FIELD_PREP(POWER_PMC, 4);
	const struct pmucat_event *entry;

	if (pmucat_values_find_exact(desc, on_pmc4, 0))
		return on_pmc4;
	pmucat_for_each_event(entry, desc)
		if (!((entry->config ^ code) & POWER_SELECTOR) &&
		    selects_l2_l3_bank(driver, entry->config) && !(entry->config >> 20) &&
		    !(entry->config & POWER_MARKED))
			return entry->config;
	return FIRST_BANK_ON_PMC4 | (code & POWER_SELECTOR);
}

static bool power_get_aux_event(const struct pmucat_encoding *event, const char *cpu,
				struct pmucat_aux_event *aux)
{
	const struct pmucat_pmu_desc *desc = pmucat_encoding_get_base_desc(event);
	const struct pmucat_power_driver *driver = pmucat_power_get_driver(desc, cpu);
	u64 code = event->config.config;

	if (!needs_l2_l3_bank(driver, code))
		return false;
	aux->is_self = selects_l2_l3_bank(driver, code);
	aux->class_id = (code & POWER_SELECTOR) + 1;
	aux->config = aux->is_self ? code : choose_bank_selecting_event(driver, desc, code);
	return true;
}

const struct pmucat_rules pmucat_power_rules = {
	.resources = power_resources,
	.nr_general = NR_PMCS,
	.uses_pmc_names = true,
	.replaces_generic = true,
	.prepare = power_prepare_context,
	.get_constraint = power_get_constraint,
	.map_generic = power_map_generic,
	.get_aux_event = power_get_aux_event,
};
