// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Encodes an x86 event, and sets its counters. */
#include "import/build/builder.h"
#include "pmus/x86/x86.h"

/* The files give these events no code or a placeholder. perf hard-codes them by name too. */
static const struct fixed_event {
	const char *name;
	u64 config;
} fixed_events[] = {
	{ .name = "INST_RETIRED.ANY", .config = X86_INSTRUCTIONS },
	{ .name = "INST_RETIRED.ANY_P", .config = X86_INSTRUCTIONS },
	{ .name = "CPU_CLK_UNHALTED.REF", .config = X86_REF_CYCLES },
	{ .name = "CPU_CLK_UNHALTED.THREAD", .config = X86_CYCLES },
	{ .name = "CPU_CLK_UNHALTED.CORE", .config = X86_CYCLES },
	{ .name = "CPU_CLK_UNHALTED.THREAD_ANY", .config = X86_CYCLES | X86_ANY_THREAD },
};

static const char *const modifier_terms[IMPORT_NR_VALUES] = {
	[IMPORT_CMASK] = "cmask",    [IMPORT_EDGE] = "edge", [IMPORT_INVERT] = "inv",
	[IMPORT_ANY_THREAD] = "any", [IMPORT_EQUAL] = "eq",
};

static const char *encode_term(const struct import_builder *builder, const char *term, u64 value,
			       u64 *config)
{
	const struct pmucat_field *field;
	u64 encoded;

	if (!value)
		return nullptr;
	field = import_find_field(builder, term);
	if (!field)
		return import_printf(builder->import, "Linux has no '%s' term for this CPU", term);
	if (!pmucat_field_encode(field, value, &encoded))
		return import_printf(builder->import, "%s=%#llx is too large for its field", term,
				     value);
	*config |= encoded;
	return nullptr;
}

/* The clamp keeps an oversized value oversized. */
static u64 combine_byte_pair(const struct import_number *low, const struct import_number *high,
			     u32 index)
{
	return low->list[index < low->count ? index : 0] | min_t(u64, high->first, U32_MAX) << 8;
}

const char *import_encode_x86_selector(const struct import_builder *builder,
				       const struct import_entry *entry, u32 index, u64 *config)
{
	const struct import_number *values = entry->values;
	u64 code = combine_byte_pair(&values[IMPORT_CODE], &values[IMPORT_CODE_HIGH], index);
	u64 umask = combine_byte_pair(&values[IMPORT_UMASK], &values[IMPORT_UMASK_HIGH], index);
	const char *skip_reason;

	*config = values[IMPORT_CONFIG].first;
	skip_reason = encode_term(builder, "event", code, config);
	return skip_reason ?: encode_term(builder, "umask", umask, config);
}

static bool is_known_intel(const struct import_builder *builder)
{
	return builder->x86 && !builder->is_amd;
}

/* Event code 0 selects a fixed counter, but only for the pseudo-codes that the driver knows. */
static const char *resolve_fixed_code(struct import_builder *builder,
				      const struct import_entry *entry, u64 *config)
{
	u64 resolved = pmucat_x86_resolve_pseudo_code(builder->x86->driver, *config);

	if (!resolved)
		return "the event code selects a fixed counter that Linux lacks on this CPU";
	if (resolved == *config)
		return nullptr;
	*config = resolved;
	import_note_correction(builder, entry,
			       "the event code is changed to the one that every kernel maps to the fixed counter");
	return nullptr;
}

/* Linux's files omit a code of 0, and some releases omit Counter too, so only the name remains. */
static bool has_implicit_zero_code(const struct import_builder *builder,
				   const struct import_entry *entry)
{
	return is_known_intel(builder) && entry->values[IMPORT_UMASK].first &&
	       (!strncasecmp(entry->name, "TOPDOWN", strlen("TOPDOWN")) ||
		import_is_one_of(entry->name, "CPU_CLK_UNHALTED.REF_TSC",
				 "INST_RETIRED.PREC_DIST"));
}

static const char *encode_code_and_umask(struct import_builder *builder,
					 const struct import_entry *entry, u64 *config)
{
	const char *skip_reason;

	for (auto fixed = fixed_events; fixed < fixed_events + ARRAY_SIZE(fixed_events); fixed++) {
		if (!builder->is_amd && !strcasecmp(fixed->name, entry->name)) {
			*config = fixed->config & ~X86_ANY_THREAD;
			return encode_term(builder, "any", !!(fixed->config & X86_ANY_THREAD),
					   config);
		}
	}
	if (!entry->values[IMPORT_CODE].count && !entry->values[IMPORT_CONFIG].count &&
	    !entry->on_fixed_counter && !has_implicit_zero_code(builder, entry))
		return "the event has no code";
	skip_reason = import_encode_x86_selector(builder, entry, 0, config);
	if (!skip_reason && is_known_intel(builder) && !(*config & X86_EVENT))
		return resolve_fixed_code(builder, entry, config);
	return skip_reason;
}

/* The kernel ignores config1 for an event that has no extra register. */
static const char *encode_extra_register(struct import_builder *builder,
					 const struct import_entry *entry,
					 struct pmucat_event *event)
{
	const struct pmucat_register *reg = pmucat_desc_find_register(builder->desc, event->config);
	u64 msr = entry->values[IMPORT_MSR].first;

	event->config1 = entry->values[IMPORT_MSR_VALUE].first;
	if (!msr && event->config1)
		return import_printf(builder->import, "MSRValue %#llx requires an MSRIndex",
				     event->config1);
	if (reg && pmucat_msr_to_offcore_bit(reg->msr))
		return import_encode_offcore_event(builder, entry, event);
	if (msr && (!reg || reg->msr != msr))
		return import_printf(builder->import,
				     "Linux does not program MSR %#llx for this event code", msr);
	if (!reg && (entry->values[IMPORT_CODE].count > 1 || entry->values[IMPORT_UMASK].count > 1))
		return "EventCode or UMask has several values, but the event has no MSR";
	if (reg && event->config1 & ~reg->valid)
		return import_printf(builder->import, "Linux rejects bits %#llx of MSRValue",
				     event->config1 & ~reg->valid);
	return nullptr;
}

/* The scheduler further restricts the counters to those that the driver allows. */
static void set_counter_masks(const struct import_builder *builder,
			      const struct import_entry *entry, struct pmucat_event *event)
{
	const struct pmucat_pmu_desc *desc = builder->desc;
	u32 all = BIT_ULL(desc->counters) - 1;
	u32 all_no_smt = BIT_ULL(desc->counters_no_smt ?: desc->counters) - 1;

	/* An overlay infers its counter count from its own events; its base may have more. */
	if (pmucat_is_overlay(builder->catalog) && desc->flags & PMUCAT_DESC_COUNTERS_ASSUMED)
		all = 0;
	event->counters = entry->counters == all ? 0 : entry->counters;
	event->counters_no_smt = entry->counters_no_smt;
	if (event->counters_no_smt == (event->counters ?: all_no_smt))
		event->counters_no_smt = 0;
	if ((event->config & (X86_EVENT | X86_AMD_EVENT_HIGH)) == X86_AMD_FLOPS &&
	    builder->is_amd && builder->x86)
		event->flags |= PMUCAT_EVENT_PAIRED;
}

const char *import_encode_x86_event(struct import_builder *builder,
				    const struct import_entry *entry, struct pmucat_event *event)
{
	const char *skip_reason;

	if (entry->flags & PMUCAT_EVENT_OFFCORE)
		return import_encode_offcore_event(builder, entry, event);
	skip_reason = encode_code_and_umask(builder, entry, &event->config);
	for (int i = 0; i < IMPORT_NR_VALUES && !skip_reason; i++)
		if (modifier_terms[i])
			skip_reason = encode_term(builder, modifier_terms[i],
						  entry->values[i].first, &event->config);
	set_counter_masks(builder, entry, event);
	return skip_reason ?: encode_extra_register(builder, entry, event);
}
