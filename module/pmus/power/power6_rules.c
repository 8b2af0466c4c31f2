// SPDX-License-Identifier: GPL-2.0 OR MIT
/* POWER6: four PMCs fed by a four-byte event bus, and two that count one event each. */
#include "pmus/power/power.h"

#define NR_PMCS			6
#define PROGRAMMABLE_PMCS	GENMASK_ULL(3, 0)
#define USES_BUS		(POWER6_UNIT | POWER6_BYTE | POWER6_SUBUNIT)
#define NEST_UNIT		5
#define EDGE			1

#define CYC			0x1e
#define INST_CMPL		0x2
#define RUN_CYC			0x10000a
#define PURR			0x10000e
#define RUN_PURR		0x4000f4

enum { BYTE_0, NEST_SELECT = BYTE_0 + 4, EXCLUDES, BYTE_3_QUIRK };

#define BUS_BYTE(n) \
	{ "event bus byte " #n, "need different units on byte " #n " of the event bus" }

/* clang-format off */
static const struct pmucat_resource power6_resources[] = {
	[BYTE_0] = BUS_BYTE(0), BUS_BYTE(1), BUS_BYTE(2), BUS_BYTE(3),
	[NEST_SELECT] = { "nest subunit selector", "need different subunits of the nest" },
	[EXCLUDES] = { "exclude bits",
		       "count different privilege levels, but PMC1-4 share their exclude bits" },
	[BYTE_3_QUIRK] = { "kernel quirk on event bus byte 3",
		"are refused by a kernel quirk, which ties event bus byte 3 to nest subunit 0" },
};

/* Each entry lists codes that count the same event on different PMCs. */
static const u32 equivalents[][PMUCAT_MAX_ALTERNATIVES] = {
	{ 0x0130e8, 0x2000f6, 0x3000fc },
	{ 0x080080, 0x10000d, 0x30000c, 0x4000f0 },
	{ 0x080088, 0x200054, 0x3000f0 },
	{ RUN_CYC, 0x2000f4, POWER6_PMC6_EVENT },
	{ 0x10000b, 0x2000f5 }, { PURR, 0x400010 },	{ 0x100010, 0x4000f8 },
	{ 0x10001a, 0x200010 }, { 0x100026, 0x3000f8 }, { 0x100054, 0x2000f0 },
	{ 0x100056, 0x2000fc }, { 0x1000f0, 0x40000a }, { 0x1000f8, 0x200008 },
	{ 0x1000fc, 0x400006 }, { 0x20000e, 0x400007 }, { 0x200012, 0x300012 },
	{ 0x2000f2, 0x3000f2 }, { 0x2000f8, 0x300010 }, { 0x2000fe, 0x300056 },
	{ 0x2d0030, 0x30001a }, { 0x30000a, 0x400018 }, { 0x3000f6, 0x40000e },
	{ 0x3000fe, 0x400056 },
};

/* A running task is never idle, so for a task the second code can replace the first. */
static const u32 per_task_equivalents[][2] = {
	{ CYC, POWER6_PMC6_EVENT },		{ RUN_CYC, CYC },
	{ INST_CMPL, POWER6_PMC5_EVENT },	{ POWER6_PMC5_EVENT, INST_CMPL },
	{ PURR, RUN_PURR },			{ RUN_PURR, PURR },
};

static const struct pmucat_generic_mapping generic_mappings[] = {
	PMUCAT_MAP(CPU_CYCLES, CYC),			PMUCAT_MAP(INSTRUCTIONS, INST_CMPL),
	PMUCAT_MAP(CACHE_REFERENCES, 0x280030),		PMUCAT_MAP(CACHE_MISSES, 0x30000c),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0x410a0),	PMUCAT_MAP(BRANCH_MISSES, 0x400052),
	PMUCAT_MAP_ACCESS_MISS(L1D, READ, 0x280030, 0x80080),
	PMUCAT_MAP_ACCESS_MISS(L1D, WRITE, 0x180032, 0x80088),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x810a4),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x100056),
	PMUCAT_MAP_CACHE(L1I, PREFETCH, ACCESS, 0x4008c),
	PMUCAT_MAP_ACCESS_MISS(LL, READ, 0x150730, 0x250532),
	PMUCAT_MAP_ACCESS_MISS(LL, WRITE, 0x250432, 0x150432),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, 0x810a6),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x20000e),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x420ce),
	PMUCAT_MAP_ACCESS_MISS(BPU, READ, 0x430e6, 0x400052),
	{ }
};

/* clang-format on */

static const u32 *find_equivalent_codes(u64 code)
{
	for (u32 entry = 0; entry < ARRAY_SIZE(equivalents); entry++)
		for (u32 i = 0; i < PMUCAT_MAX_ALTERNATIVES && equivalents[entry][i]; i++)
			if (equivalents[entry][i] == code)
				return equivalents[entry];
	return NULL;
}

/* Selectors 0x32 to 0x3a sum bus lines, and each sum is wired to two PMCs. Returns 0 if none. */
static u64 find_alternate_bus_sum_code(u64 code)
{
	u32 pmc = FIELD_GET(POWER6_PMC, code), selector = code & POWER6_SELECTOR & ~EDGE;

	if (pmc < 1 || pmc > 4)
		return 0;
	code &= ~POWER6_PMC;
	if (selector == 0x32 || selector == 0x34)
		return (code ^ 0x32 ^ 0x34) | FIELD_PREP(POWER6_PMC, 5 - pmc);
	if (selector == 0x38 || selector == 0x3a)
		return (code ^ 0x38 ^ 0x3a) | FIELD_PREP(POWER6_PMC, pmc > 2 ? pmc - 2 : pmc + 2);
	return 0;
}

static u32 collect_equivalent_codes(u64 *codes, u64 code, bool is_per_task)
{
	const u32 *entry = find_equivalent_codes(code);
	u32 count = 1;

	codes[0] = code;
	for (u32 i = 0; entry && i < PMUCAT_MAX_ALTERNATIVES && entry[i]; i++)
		if (entry[i] != code)
			codes[count++] = entry[i];
	if (!entry) {
		codes[1] = find_alternate_bus_sum_code(code);
		count += !!codes[1];
	}
	for (u32 i = 0, nr_exact = count; is_per_task && i < nr_exact; i++)
		for (u32 j = 0; j < ARRAY_SIZE(per_task_equivalents); j++)
			if (codes[i] == per_task_equivalents[j][0])
				codes[count++] = per_task_equivalents[j][1];
	return count;
}

static void require_event_bus_resources(struct pmucat_sched_alternative *alt, u64 code)
{
	u32 byte = FIELD_GET(POWER6_BYTE, code), unit = FIELD_GET(POWER6_UNIT, code);
	u32 subunit = FIELD_GET(POWER6_SUBUNIT, code);

	pmucat_alt_add_resource(alt, BYTE_0 + byte, unit);
	if (unit == NEST_UNIT)
		pmucat_alt_add_resource(alt, NEST_SELECT, subunit);
	/* The driver's mask for byte 3 is sign-extended over the nest's field. */
	if (unit == NEST_UNIT ? subunit : byte == 3)
		pmucat_alt_add_resource(alt, BYTE_3_QUIRK, unit == NEST_UNIT);
}

static void add_alternative(struct pmucat_constraint *constraint, u64 code, u32 excludes)
{
	u32 pmc = FIELD_GET(POWER6_PMC, code);
	u64 counters = pmc ? BIT_ULL(pmc - 1) : PROGRAMMABLE_PMCS;
	struct pmucat_sched_alternative *alt;

	if (pmc > 4) {
		if (!excludes && (code == POWER6_PMC5_EVENT || code == POWER6_PMC6_EVENT))
			pmucat_add_alternative(constraint, code, counters);
		return;
	}
	alt = pmucat_add_alternative(constraint, code, counters);
	alt->rank = !pmc;
	pmucat_alt_add_resource(alt, EXCLUDES, excludes);
	if (code & USES_BUS)
		require_event_bus_resources(alt, code);
}

static void power6_get_constraint(struct pmucat_pmu_context *context,
				  const struct pmucat_encoding *event,
				  struct pmucat_constraint *constraint)
{
	bool is_per_task = !(context->flags & PMUCAT_FIT_CPU_WIDE);
	u64 codes[PMUCAT_MAX_ALTERNATIVES];
	u32 count = collect_equivalent_codes(codes, event->config.config, is_per_task);

	for (u32 i = 0; i < count; i++)
		add_alternative(constraint, codes[i], event->config.flags & PMUCAT_EXCLUDE_ALL);
	constraint->reject_reason =
		"needs PMC5 or PMC6, which count one event each, at all privilege levels";
}

static int power6_map_generic(struct pmucat_pmu_context *context,
			      const struct pmucat_encoding *event, struct pmucat_code *config)
{
	return pmucat_map_generic_to_native(generic_mappings, event, config) ? 0 : -ENOENT;
}

const struct pmucat_rules pmucat_power6_rules = {
	.resources = power6_resources,
	.watchdog_config = CYC,
	.nr_general = NR_PMCS,
	.uses_pmc_names = true,
	.get_constraint = power6_get_constraint,
	.map_generic = power6_map_generic,
};
