// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Sets the fields, registers and counters of an x86 catalog: from the driver's data for a known
 * CPU, and by inference from the events for a newer one.
 */
#include "import/build/builder.h"
#include "pmus/pmus.h"
#include "pmus/x86/x86.h"

#define AMD_CPUS		"AuthenticAMD-* HygonGenuine-*"
#define ARCHITECTURAL_FIXED	GENMASK(2, 0)

#define MODIFIER(term, mask) IMPORT_TERM(term, 0, mask, PMUCAT_FIELD_MODIFIER)
#define REGISTER(term, high) IMPORT_TERM(term, 1, GENMASK_ULL(high, 0), PMUCAT_FIELD_REGISTER)

static const struct msr_term {
	u32 msr;
	struct pmucat_field field;
} msr_terms[] = {
	{ .msr = PMUCAT_MSR_OFFCORE_0, .field = X86_FIELD_OFFCORE },
	{ .msr = X86_MSR_LOAD_LATENCY, .field = REGISTER("ldlat", 15) },
	{ .msr = X86_MSR_FRONTEND, .field = REGISTER("frontend", 23) },
	{ .msr = X86_MSR_SNOOP_0, .field = REGISTER("snoop_rsp", 63) },
	{ .msr = X86_MSR_SNOOP_1, .field = REGISTER("snoop_rsp", 63) },
};

static void add_x86_fields(struct import_builder *builder, u64 event, u32 features)
{
	u64 umask = X86_UMASK | (features & X86_HAS_VERSION_6 ? X86_UMASK_HIGH : 0);

	import_add_field(builder, X86_FIELD_EVENT(event));
	import_add_field(builder, X86_FIELD_UMASK(umask));
	import_add_field(builder, X86_FIELD_EDGE);
	if (features & X86_HAS_ANY_THREAD)
		import_add_field(builder, X86_FIELD_ANY);
	import_add_field(builder, X86_FIELD_INV);
	import_add_field(builder, X86_FIELD_CMASK);
	if (features & X86_HAS_TSX) {
		import_add_field(builder, MODIFIER("in_tx", X86_IN_TX));
		import_add_field(builder, MODIFIER("in_tx_cp", X86_IN_TX_CHECKPOINTED));
	}
	if (features & X86_HAS_VERSION_6)
		import_add_field(builder, MODIFIER("eq", X86_EQUAL));
	if (features & X86_HAS_AUTO_RELOAD)
		import_add_field(builder, X86_FIELD_RELOAD);
	/* Register lookups need these bits before header validation computes them. */
	builder->desc->role_bits[PMUCAT_FIELD_CODE][0] = event;
	builder->desc->role_bits[PMUCAT_FIELD_UMASK][0] = umask;
}

/* Does nothing if Linux has no term for @msr, or @config already has a register. */
static void add_extra_register(struct import_builder *builder, u64 config, u64 valid, u64 msr)
{
	struct pmucat_pmu_desc *desc = builder->desc;
	const struct msr_term *term = msr_terms;

	while (term->msr != (pmucat_msr_to_offcore_bit(msr) ? PMUCAT_MSR_OFFCORE_0 : msr))
		if (++term == msr_terms + ARRAY_SIZE(msr_terms))
			return;
	if (pmucat_desc_find_register(desc, config) || desc->nr_registers == PMUCAT_MAX_REGISTERS)
		return;
	if (!import_find_field(builder, term->field.name))
		import_add_field(builder, term->field);
	builder->registers[desc->nr_registers++] = (struct pmucat_register){
		.config = config,
		.valid = valid & term->field.bits,
		.msr = msr,
		.field = import_find_field(builder, term->field.name) - builder->fields
	};
}

static void init_known_intel_desc(struct import_builder *builder)
{
	const struct pmucat_x86_core *intel = builder->x86;
	struct pmucat_pmu_desc *desc = builder->desc;

	add_x86_fields(builder, X86_EVENT, intel->features);
	for (auto reg = intel->registers; reg->msr; reg++)
		add_extra_register(builder, reg->config, reg->valid, reg->msr);
	/* Ignore counter.json, which wrongly gives several older CPUs a fourth fixed counter. */
	desc->fixed_counters = intel->fixed_counters;
	desc->counters = desc->counters ?: intel->counters;
	if (desc->counters == intel->counters)
		desc->counters_no_smt = intel->counters_no_smt;
	if (intel->features & X86_IS_XEON_PHI)
		desc->flags |= PMUCAT_DESC_ANY_ARCH_ONLY;
}

/* The nth code or umask belongs to the nth MSR. A single one belongs to the first MSR. */
static void infer_extra_registers(struct import_builder *builder, const struct import_entry *entry)
{
	const struct import_number *msrs = &entry->values[IMPORT_MSR];
	const struct pmucat_pmu_desc *desc = builder->desc;
	u32 count = max(entry->values[IMPORT_CODE].count, entry->values[IMPORT_UMASK].count);
	u64 config;

	for (u32 index = 0; index < count && index < PMUCAT_MAX_OFFCORE; index++) {
		const struct pmucat_register *first = pmucat_desc_find_offcore_msr(desc, 0);
		u8 bit = pmucat_msr_to_offcore_bit(msrs->list[index]);

		/* Older tables list an event under the first code, whichever register it needs. */
		if (bit && (bit != BIT(index) || pmucat_desc_find_offcore_msr(desc, index)))
			continue;
		/* A CPU has offcore registers or off-module ones, but not both. */
		if (bit && index && (!first || first->msr + index != msrs->list[index]))
			continue;
		if (!import_encode_x86_selector(builder, entry, index, &config))
			add_extra_register(builder, config, U64_MAX, msrs->list[index]);
	}
}

static void infer_intel_desc(struct import_builder *builder)
{
	struct pmucat_pmu_desc *desc = builder->desc;
	u32 features = 0, counters = 0, counters_no_smt = 0, fixed = 0;

	import_for_each(entry, builder->core_entries) {
		const struct import_number *values = entry->values;

		if (values[IMPORT_ANY_THREAD].first)
			features |= X86_HAS_ANY_THREAD;
		if (values[IMPORT_UMASK].first > U8_MAX || values[IMPORT_UMASK_HIGH].first ||
		    values[IMPORT_EQUAL].first)
			features |= X86_HAS_VERSION_6;
		counters |= entry->counters;
		counters_no_smt |= entry->counters_no_smt;
		/* Code 0 with umask n selects fixed counter n - 1. */
		if (entry->on_fixed_counter && !values[IMPORT_CODE].first &&
		    values[IMPORT_UMASK].first - 1 < 16)
			fixed |= BIT(values[IMPORT_UMASK].first - 1);
	}
	add_x86_fields(builder, X86_EVENT, features);
	import_for_each(entry, builder->core_entries)
		infer_extra_registers(builder, entry);

	if (fixed || desc->fixed_counters ||
	    pmucat_cpuid_patterns_overlap("GenuineIntel-*", builder->catalog->cpus))
		desc->fixed_counters = ARCHITECTURAL_FIXED | (fixed ?: desc->fixed_counters);
	if (!desc->counters && counters) {
		desc->counters = fls64(counters);
		desc->flags |= PMUCAT_DESC_COUNTERS_ASSUMED;
	}
	if (fls64(counters_no_smt) > desc->counters)
		desc->counters_no_smt = fls64(counters_no_smt);
}

static void init_amd_desc(struct import_builder *builder)
{
	struct pmucat_pmu_desc *desc = builder->desc;

	add_x86_fields(builder, X86_EVENT | X86_AMD_EVENT_HIGH, 0);
	desc->fixed_counters = 0;
	if (builder->x86)
		desc->counters = desc->counters ?: builder->x86->counters;
}

/* Without a CPU id, only a code wider than 8 bits distinguishes AMD's events from Intel's. */
static bool is_amd_catalog(const struct import_builder *builder)
{
	if (*builder->catalog->cpus)
		return pmucat_cpuid_patterns_overlap(AMD_CPUS, builder->catalog->cpus);
	import_for_each(entry, builder->core_entries)
		if (entry->values[IMPORT_MSR].first || entry->counters || entry->on_fixed_counter)
			return false;
	import_for_each(entry, builder->core_entries)
		if (entry->values[IMPORT_CODE].first > U8_MAX)
			return true;
	return false;
}

/* The hybrid CPUs of a directory may differ in core types. Keep those with the catalog's PMU. */
static int select_x86_core_and_filter_cpus(struct import_builder *builder)
{
	struct pmucat_text cpus = import_make_text(IMPORT_PATTERNS_SIZE);
	char pattern[PMUCAT_ID_SIZE];
	struct pmucat_catalog *catalog = builder->catalog;
	const char *rest = catalog->cpus;

	while (pmucat_cpuid_copy_next_pattern(&rest, pattern)) {
		const struct pmucat_x86_core *core = pmucat_x86_find_core(pattern,
									  catalog->core.pmu);
		bool lacks_pmu = !core && pmucat_x86_is_known_cpu(pattern);

		if (lacks_pmu && !builder->pmu)
			return import_builder_fail(builder,
						   "CPU %s has two core types; give --pmu cpu_core or --pmu cpu_atom, or each event a Unit",
						   pattern);
		if (lacks_pmu)
			continue;
		if (core && builder->x86 && core != builder->x86)
			return import_builder_fail(builder,
						   "CPU %s has another PMU than the catalog's other CPUs; import it as a separate catalog",
						   pattern);
		builder->x86 = builder->x86 ?: core;
		import_append_pattern(&cpus, "%s", pattern);
	}
	if (*catalog->cpus && !cpus.length)
		return import_builder_fail(builder, "CPU %s has no PMU named %s", catalog->cpus,
					   catalog->core.pmu);
	catalog->cpus = import_printf(builder->import, "%s", cpus.buffer);
	return 0;
}

int import_init_x86_pmu_desc(struct import_builder *builder)
{
	builder->desc->family = &pmucat_x86_family;
	if (select_x86_core_and_filter_cpus(builder))
		return builder->import->err;
	builder->is_amd = is_amd_catalog(builder);
	if (builder->is_amd)
		init_amd_desc(builder);
	else if (builder->x86)
		init_known_intel_desc(builder);
	else
		infer_intel_desc(builder);

	import_for_each(entry, builder->core_entries)
		if (entry->offcore_registers && !pmucat_desc_find_offcore_msr(builder->desc, 0))
			return import_builder_fail(builder,
						   "an offcore matrix needs its CPU's core events, or the --cpu of one that Linux gives offcore registers");
	return 0;
}
