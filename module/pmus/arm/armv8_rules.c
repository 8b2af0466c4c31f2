// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Arm's PMUv3: any event on any general counter, a cycle counter, and chained pairs. */
#include "core/sched/rules.h"
#include "pmus/arm/armv8.h"

#define CYCLE_COUNTER	PMUCAT_DEDICATED(0)

#define PC_WRITE_RETIRED	0x0c
#define BR_RETIRED		0x21

static bool is_long_chained(struct pmucat_pmu_context *context)
{
	if (context->flags & (PMUCAT_FIT_LONG_CHAINS | PMUCAT_FIT_LONG_NATIVE))
		return context->flags & PMUCAT_FIT_LONG_CHAINS;
	if (context->desc->flags & (PMUCAT_DESC_LONG_CHAINS | PMUCAT_DESC_LONG_NATIVE))
		return context->desc->flags & PMUCAT_DESC_LONG_CHAINS;
	return !pmucat_context_should_assume_best(context,
						  "whether 'long' takes two counters on this CPU is not known");
}

static void armv8_prepare_context(struct pmucat_pmu_context *context,
				  const struct pmucat_encoding *events, u32 count)
{
	const struct pmucat_armv8_traits *traits = context->desc->driver;

	if (context->cpu && !*context->desc->catalog->cpus)
		traits = pmucat_armv8_get_traits(context->cpu);
	if (traits->is_apple)
		context->unknown_reason = "pmucat has no counter rules for Apple's cores";
	context->has_smt = traits->has_smt;
	if (pmucat_is_bound(events->binding))
		context->has_smt = events->binding->has_smt;
}

/* With SMT the cycle counter also counts the other thread's time, so newer kernels avoid it. */
static bool is_cycle_counter_unusable(struct pmucat_pmu_context *context)
{
	if (!context->has_smt)
		return context->rules_present & PMUCAT_RULE_NO_CYCLE_COUNTER;
	return pmucat_context_assume_rule(context, PMUCAT_RULE_NO_CYCLE_COUNTER, true,
					  "newer kernels do not use the cycle counter of a core with SMT");
}

static void armv8_get_constraint(struct pmucat_pmu_context *context,
				 const struct pmucat_encoding *event,
				 struct pmucat_constraint *constraint)
{
	u64 config = event->config.config, config1 = event->config.config1;
	u64 counters = context->general;

	if (config1 & ARMV8_RDPMC && context->flags & PMUCAT_FIT_CPU_WIDE) {
		constraint->reject_reason = "has 'rdpmc', which only a per-task event may have";
		return;
	}
	if (FIELD_GET(ARMV8_EVENT, config) == ARMV8_CPU_CYCLES && !(config1 & ARMV8_THRESHOLD) &&
	    !is_cycle_counter_unusable(context))
		counters |= CYCLE_COUNTER;
	if (config1 & ARMV8_LONG && is_long_chained(context)) {
		/* Userspace cannot read a pair. */
		if (config1 & ARMV8_RDPMC)
			counters &= CYCLE_COUNTER;
		else
			constraint->paired = true;
		/* The first event gets the cycle counter: open the most constrained first. */
		if (counters & CYCLE_COUNTER)
			constraint->priority = PMUCAT_PRIORITY_EARLY + constraint->paired;
		/* Open pairs first, or single events would leave only the odd last counter free. */
		else if (context->nr_general % 2)
			constraint->priority = PMUCAT_PRIORITY_EARLY + 2;
	}
	if (counters)
		pmucat_add_alternative(constraint, config, counters);
	else
		constraint->reject_reason =
			"needs the cycle counter for 'long' with 'rdpmc' before PMUv3.5";
}

/* clang-format off */
/* A few cores' drivers map further cache events, where the CPU lacks these. */
static const struct pmucat_generic_mapping generic_mappings[] = {
	PMUCAT_MAP(CPU_CYCLES, ARMV8_CPU_CYCLES),	PMUCAT_MAP(INSTRUCTIONS, 0x08),
	PMUCAT_MAP(CACHE_REFERENCES, 0x04),		PMUCAT_MAP(CACHE_MISSES, 0x03),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, BR_RETIRED),	PMUCAT_MAP(BRANCH_MISSES, 0x10),
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x23),	PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x24),
	PMUCAT_MAP(BUS_CYCLES, 0x1d),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x04),	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x03),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x14),	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x01),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x25),	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x05),
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x26),	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x02),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, 0x36),	PMUCAT_MAP_CACHE(LL, READ, MISS, 0x37),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0x12),	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x10),
	{ }
};

/* clang-format on */

/* Asks the host's driver; for another CPU, the catalog. */
static bool is_event_implemented(const struct pmucat_encoding *event, u64 config)
{
	if (pmucat_is_bound(event->binding))
		return !pmucat_armv8_is_hidden_event(event->binding, config);
	return config == ARMV8_CPU_CYCLES ||
	       pmucat_values_find_code(pmucat_encoding_get_base_desc(event), config);
}

static int armv8_map_generic(struct pmucat_pmu_context *context,
			     const struct pmucat_encoding *event, struct pmucat_code *config)
{
	bool is_mapped = pmucat_map_generic_to_native(generic_mappings, event, config);

	if (is_mapped && config->config == BR_RETIRED && !is_event_implemented(event, BR_RETIRED))
		config->config = PC_WRITE_RETIRED;
	if (is_mapped && is_event_implemented(event, config->config))
		return 0;
	if (event->event_type == PMUCAT_EVENT_TYPE_CACHE)
		return -ENODATA;
	return !is_mapped || pmucat_is_bound(event->binding) ? -ENOENT : -ENODATA;
}

static const char *const armv8_dedicated[] = { "cycle counter" };

const struct pmucat_rules pmucat_armv8_rules = {
	.watchdog_config = ARMV8_CPU_CYCLES,
	.dedicated_names = armv8_dedicated,
	.prepare = armv8_prepare_context,
	.get_constraint = armv8_get_constraint,
	.map_generic = armv8_map_generic,
};
