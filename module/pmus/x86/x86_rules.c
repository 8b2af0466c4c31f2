// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Intel's and AMD's cores: general counters by mask, fixed counters, and MSRs that take
 * config1. The kernel assigns the events with the fewest allowed counters first.
 */
/* checkpatch: MACRO_ARG_REUSE: the table macros take only constants. */
/* checkpatch: COMPLEX_MACRO: the table macros stand for several initialisers. */
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"

#define SELECTOR		(X86_EVENT | X86_UMASK)

#define PRECISE_INSTRUCTIONS	0x01c0
#define PRECISE_STORES		0x02cd

#define SLOTS_COUNTER		3
#define NR_METRICS		8
#define NR_FIXED		16
#define NR_MSRS			ARRAY_SIZE(msrs)
#define ARCHITECTURAL_FIXED	0x7

#define MSR(name) { name, "need different values in the one shared MSR " name }

/* clang-format off */
static const u32 msrs[] = {
	PMUCAT_MSR_OFFCORE_0, PMUCAT_MSR_OFFCORE_1, X86_MSR_LOAD_LATENCY, X86_MSR_FRONTEND,
	X86_MSR_SNOOP_0, X86_MSR_SNOOP_1, PMUCAT_MSR_OFFMODULE_0, PMUCAT_MSR_OFFMODULE_0 + 1,
	PMUCAT_MSR_OFFMODULE_0 + 2, PMUCAT_MSR_OFFMODULE_0 + 3,
};

/* clang-format on */

static const struct pmucat_resource x86_resources[NR_MSRS] = {
	MSR("OFFCORE_RSP_0"), MSR("OFFCORE_RSP_1"), MSR("PEBS_LD_LAT"), MSR("PEBS_FRONTEND"),
	MSR("SNOOP_RSP_0"),   MSR("SNOOP_RSP_1"),   MSR("OMR_0"),       MSR("OMR_1"),
	MSR("OMR_2"),         MSR("OMR_3"),
};

#define FOUR_NAMES(name, a, b, c, d)	name #a, name #b, name #c, name #d

static const char *const x86_dedicated[NR_FIXED + NR_METRICS] = {
	FOUR_NAMES("fixed counter ", 0, 1, 2, 3),   FOUR_NAMES("fixed counter ", 4, 5, 6, 7),
	FOUR_NAMES("fixed counter ", 8, 9, 10, 11), FOUR_NAMES("fixed counter ", 12, 13, 14, 15),
	FOUR_NAMES("metric ", 0, 1, 2, 3),          FOUR_NAMES("metric ", 4, 5, 6, 7),
};

/* A top-down metric needs slots at the same privilege levels, so each set of levels is a class. */
static u32 get_priv_levels_class_bit(const struct pmucat_encoding *event)
{
	return BIT(event->config.flags & (PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_KERNEL));
}

static void x86_prepare_context(struct pmucat_pmu_context *context,
				const struct pmucat_encoding *events, u32 count)
{
	const struct pmucat_x86_driver *driver = pmucat_x86_get_driver(context->desc, context->cpu);

	context->driver = driver;
	context->unknown_reason = driver->unknown_reason;
	if (driver->is_amd)
		context->watchdog_config = X86_AMD_CYCLES;
	while (count--) {
		const struct pmucat_encoding *event = &events[count];

		if (event->binding && event->binding->has_generic_driver)
			context->unknown_reason =
				"this kernel has only a generic driver for the CPU";
		if (event->config.config2)
			context->unknown_reason = "the counters that acr_mask allows are not known";
		if (event->config.config == X86_SLOTS)
			context->aux_present |= get_priv_levels_class_bit(event);
	}
}

static bool has_fixed_counter(const struct pmucat_pmu_context *context, u32 counter)
{
	const struct pmucat_x86_driver *driver = context->driver;
	u32 fixed = context->desc->fixed_counters;

	if (!fixed && !driver->is_amd && !driver->is_unknown_cpu)
		fixed = ARCHITECTURAL_FIXED | (driver->nr_metrics ? BIT(SLOTS_COUNTER) : 0);
	return fixed & ~context->absent_fixed & BIT(counter);
}

/* The driver's entry for @config, or NULL. @fact is reported if only some kernels have it. */
static const struct pmucat_x86_fixed *find_fixed_entry(struct pmucat_pmu_context *context,
						       u64 config, const char *fact)
{
	const struct pmucat_x86_driver *driver = context->driver;

	for (const struct pmucat_x86_fixed *fixed = driver->fixed; fixed && fixed->config; fixed++)
		if (fixed->config == config &&
		    (!fixed->rule || pmucat_context_assume_rule(context, fixed->rule, false, fact)))
			return fixed;
	return NULL;
}

/* The counter bit of the fixed counter that can count @config, or 0. */
static u64 find_fixed_counter(struct pmucat_pmu_context *context, u64 config)
{
	static const char fact[] = "only newer kernels put event 0x013c on fixed counter 2";
	const struct pmucat_x86_driver *driver = context->driver;
	const struct pmucat_x86_fixed *fixed;
	u32 counter;

	config &= SELECTOR | X86_FILTERS;
	if (driver->fixed && (config == X86_INSTRUCTIONS || config == X86_CYCLES)) {
		counter = config == X86_CYCLES;
	} else {
		fixed = find_fixed_entry(context, config, fact);
		if (!fixed)
			return 0;
		counter = fixed->counter;
	}
	return has_fixed_counter(context, counter) ? PMUCAT_DEDICATED(counter) : 0;
}

/* Whether @subset is the lowest counters of @all, which the kernel assigns first. */
static bool are_lowest_counters(u64 subset, u64 all)
{
	return subset && subset == (all & (BIT_ULL(fls64(subset)) - 1));
}

static bool assume_driver_has_constraint(struct pmucat_pmu_context *context,
					 const struct pmucat_x86_constraint *entry, u64 listed)
{
	/* If the vendor lists the same lowest counters, the open order enforces the constraint. */
	if (!entry->rule || (!(entry->rule & context->rules_absent) && listed == entry->counters &&
			     are_lowest_counters(listed, context->general)))
		return true;
	return pmucat_context_assume_rule(context, entry->rule, true,
					  "kernels differ in the counters that they allow an event");
}

/* Sets *@is_uncertain if the kernel may lack the constraint. */
static u64 get_driver_counters(struct pmucat_pmu_context *context, u64 config, u64 listed,
			       bool *is_uncertain)
{
	const struct pmucat_x86_driver *driver = context->driver;
	const struct pmucat_x86_constraint *entry = pmucat_find_constraint(driver->constraints,
									   config);
	u64 counters = context->general;

	if (entry && assume_driver_has_constraint(context, entry, listed)) {
		counters &= entry->counters;
		*is_uncertain = entry->rule & ~context->rules_present;
	}
	if (!driver->is_amd && config & X86_IN_TX_CHECKPOINTED)
		counters &= BIT(2);
	return counters;
}

static u64 get_entry_counters(const struct pmucat_pmu_context *context,
			      const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry)
{
	const struct pmucat_x86_driver *driver = context->driver;
	bool smt_off = context->flags & PMUCAT_FIT_SMT_OFF;
	u32 counters = smt_off && entry->counters_no_smt ? entry->counters_no_smt : entry->counters;
	u32 total = smt_off && desc->counters_no_smt ? desc->counters_no_smt : desc->counters;

	/* An entry that lists all the counters of its table does not exclude further ones. */
	if (!counters || (!driver->is_unknown_cpu && counters == BIT_ULL(total) - 1))
		return PMUCAT_GENERAL;
	return counters;
}

/*
 * The counters that the vendor lists for @event. For a raw event, or an overlay's event that
 * lists none, they are derived from the entries with the same event code.
 */
static u64 get_vendor_counters(struct pmucat_pmu_context *context,
			       const struct pmucat_encoding *event,
			       struct pmucat_constraint *constraint)
{
	const struct pmucat_x86_driver *driver = context->driver;
	const struct pmucat_pmu_desc *desc = pmucat_encoding_get_base_desc(event);
	u64 selector = pmucat_desc_get_selector_bits(desc), config = event->config.config;
	u64 exact = U64_MAX, same_code = U64_MAX, components = U64_MAX, covered = 0;
	const struct pmucat_event *entry = event->event;

	if (entry) {
		constraint->paired |= !!(entry->flags & PMUCAT_EVENT_PAIRED);
		if (entry->counters || !event->base_desc)
			return get_entry_counters(context, event->desc, entry);
	}
	pmucat_for_each_with_code(entry, desc, config) {
		u64 counters = get_entry_counters(context, desc, entry);

		constraint->paired |= !!(entry->flags & PMUCAT_EVENT_PAIRED);
		same_code &= counters;
		if (!((entry->config ^ config) & selector))
			exact &= counters;
		if (hweight64(entry->config & X86_UMASK) == 1 &&
		    !(entry->config & ~config & selector)) {
			components &= counters;
			covered |= entry->config & selector;
		}
	}
	if (exact != U64_MAX && exact)
		return exact;
	/* Combined umasks are valid only on their common counters, which may be none. */
	if (covered == (config & selector) && hweight64(config & X86_UMASK) > 1 &&
	    components != PMUCAT_GENERAL)
		return components;
	if (!driver->is_unknown_cpu || same_code == PMUCAT_GENERAL || config == X86_CYCLES ||
	    config == X86_INSTRUCTIONS ||
	    pmucat_context_should_assume_best(context, "the counters of a raw event are not known"))
		return PMUCAT_GENERAL;
	if (same_code != U64_MAX && same_code)
		return same_code;
	/* Any counter that the event needs is free if no other event uses a general one. */
	constraint->general_limit = 1;
	return PMUCAT_GENERAL;
}

static const char unlisted_warning[] = "may get a counter that the vendor does not list for it";

/* Older tables list only the PEBS counters, or one per MSR; Linux deliberately allows the rest. */
static bool has_overstrict_vendor_counters(const struct pmucat_pmu_desc *desc, u64 config)
{
	return pmucat_desc_find_register(desc, config) ||
	       (config & SELECTOR) == PRECISE_INSTRUCTIONS || (config & SELECTOR) == PRECISE_STORES;
}

static const char *get_missing_precise_rules_reason(const struct pmucat_x86_driver *driver,
						    const struct pmucat_code *config)
{
	/* Before Ice Lake, the table ends in a default, and only its events can be precise. */
	bool has_default = pmucat_find_constraint(driver->precise, 0);

	if (driver->is_amd)
		return "AMD's driver forwards precise events to IBS, which shares no counters";
	if (PMUCAT_PRECISE_IP(config->flags) > 2)
		return "pmucat has counter rules for the precisions p and pp only";
	if (!driver->precise)
		return "pmucat has no counter rules for precise events on this CPU";
	if (has_default ? config->config & ~SELECTOR || !(config->config & X86_EVENT) :
			  driver == &pmucat_ice_lake && config->config == PRECISE_INSTRUCTIONS)
		return has_default ?
			       "pmucat has no counter rules for precise filtered or fixed events" :
			       "pmucat has no counter rules for precise event 0x100 on Ice Lake";
	return NULL;
}

struct builder {
	struct pmucat_pmu_context *context;
	const struct pmucat_encoding *event;
	struct pmucat_constraint *constraint;
	u64 listed; /* the general counters that the vendor lists */
};

/* Adds the alternative of opening the event as @config, on a listed counter or a fixed one. */
static struct pmucat_sched_alternative *add_alternative(const struct builder *builder, u64 config)
{
	struct pmucat_constraint *constraint = builder->constraint;
	struct pmucat_pmu_context *context = builder->context;
	const struct pmucat_x86_driver *driver = context->driver;
	const struct pmucat_x86_constraint *precise = NULL;
	u64 listed = builder->listed, fixed = 0, allowed, counters;
	struct pmucat_sched_alternative *alt;
	bool is_uncertain = false;

	if (unlikely(builder->event->config.flags & PMUCAT_PRECISE) && !(config & ~SELECTOR))
		precise = pmucat_find_constraint(driver->precise, config);
	if (precise) {
		allowed = context->general & precise->counters;
	} else {
		fixed = find_fixed_counter(context, config);
		allowed = get_driver_counters(context, config, listed, &is_uncertain);
	}
	if (driver->is_unknown_cpu)
		allowed &= listed;
	counters = listed & allowed;
	/* A kernel without the constraint chooses among all the counters. */
	if (is_uncertain && listed != PMUCAT_GENERAL &&
	    !are_lowest_counters(listed, context->general))
		constraint->warning = unlisted_warning;
	if (counters != allowed && !are_lowest_counters(counters, allowed)) {
		constraint->warning = unlisted_warning;
		if (!has_overstrict_vendor_counters(context->desc, config))
			constraint->valid_counters = counters | fixed;
		counters = allowed;
	}
	/* Among events of equal rank, open first those whose highest listed counter is lowest. */
	if (counters != allowed || (driver->is_unknown_cpu && counters != context->general) ||
	    (is_uncertain && listed != PMUCAT_GENERAL))
		constraint->priority = PMUCAT_PRIORITY_EARLY + fls64(counters);
	if (!(counters | fixed))
		return NULL;
	alt = pmucat_add_alternative(constraint, config, counters | fixed);
	alt->rank = hweight64(allowed | fixed) >> constraint->paired;
	return alt;
}

static u32 get_allowed_offcore_mask(const struct pmucat_encoding *event)
{
	const struct pmucat_register *first = pmucat_desc_find_offcore_msr(event->desc, 0);
	u32 allowed = GENMASK(PMUCAT_MAX_OFFCORE - 1, 0);
	const struct pmucat_event *entry;

	if (event->event || !first || pmucat_is_generic_event(event))
		return event->event && event->event->offcore ? event->event->offcore : allowed;
	pmucat_for_each_with_code(entry, event->desc, first->config)
		if (entry->offcore && entry->config1 && !(entry->config1 & ~event->config.config1))
			allowed &= entry->offcore;
	return allowed;
}

/* Linux's tables name only the first offcore register, but only Nehalem has no second one. */
static bool may_have_second_register(struct pmucat_pmu_context *context,
				     const struct pmucat_register *reg)
{
	return pmucat_msr_to_offcore_bit(reg->msr) && context->driver != &pmucat_nehalem &&
	       !pmucat_desc_find_offcore_msr(context->desc, 1) &&
	       pmucat_context_should_assume_best(context,
						 "the catalog knows only one offcore register");
}

static void add_register_alternative(const struct builder *builder,
				     const struct pmucat_register *reg, u64 config)
{
	static const char fact[] = "a generic cache event may share its offcore register";
	struct pmucat_sched_alternative *alt = add_alternative(builder, config);
	struct pmucat_pmu_context *context = builder->context;
	u32 index = 0;

	while (index < NR_MSRS && msrs[index] != reg->msr)
		index++;
	if (index == NR_MSRS)
		context->unknown_reason = "pmucat has no sharing rules for an event's MSR";
	else if (alt && !may_have_second_register(context, reg) &&
		 !(pmucat_is_generic_event(builder->event) &&
		   pmucat_context_should_assume_best(context, fact)))
		pmucat_alt_add_resource(alt, index, builder->event->config.config1);
}

static bool is_valid_config(const struct pmucat_encoding *event, const struct pmucat_code *config)
{
	return !pmucat_config_validate(event->desc, config, NULL, NULL) &&
	       !(pmucat_is_bound(event->binding) &&
		 pmucat_binding_check_event(event->binding, event->desc, NULL, config, NULL));
}

/* An offcore event may move from the register @own_bit to any other that accepts its value. */
static void add_offcore_alternatives(const struct builder *builder, u32 own_bit)
{
	const struct pmucat_encoding *event = builder->event;
	const struct pmucat_pmu_desc *desc = event->desc;
	u64 selector = pmucat_desc_get_selector_bits(desc);
	u32 others = GENMASK(PMUCAT_MAX_OFFCORE - 1, 0);
	struct pmucat_code moved = event->config;

	if (!(builder->context->flags & PMUCAT_FIT_DRIVER_ONLY))
		others = get_allowed_offcore_mask(event);
	for (others &= ~own_bit; others; others &= others - 1) {
		const struct pmucat_register *reg = pmucat_desc_find_offcore_msr(desc,
										 __ffs(others));

		if (!reg)
			continue;
		moved.config = (moved.config & ~selector) | reg->config;
		reg = pmucat_desc_find_register(desc, moved.config);
		if (pmucat_is_generic_event(event) || is_valid_config(event, &moved))
			add_register_alternative(builder, reg, moved.config);
	}
}

static bool has_topdown_metric(struct pmucat_pmu_context *context, u32 metric)
{
	const struct pmucat_x86_driver *driver = context->driver;

	if (!has_fixed_counter(context, SLOTS_COUNTER) || metric >= NR_METRICS)
		return false;
	if (driver->is_unknown_cpu)
		return pmucat_context_should_assume_best(context, "top-down support is not known");
	return metric < driver->nr_metrics;
}

/* Intel has no event 0. The kernel's pseudo-codes for fixed counters and metrics use it. */
static void get_pseudo_code_constraint(struct pmucat_pmu_context *context,
				       const struct pmucat_encoding *event,
				       struct pmucat_constraint *constraint)
{
	u64 config = event->config.config, counter = find_fixed_counter(context, config);
	u32 metric = FIELD_GET(X86_UMASK, config - X86_FIRST_METRIC);

	constraint->reject_reason =
		"needs a fixed counter that is missing, or that lacks its modifiers";
	if ((config & SELECTOR) >= X86_FIRST_METRIC) {
		if (config & ~SELECTOR || !has_topdown_metric(context, metric))
			return;
		counter = PMUCAT_DEDICATED(NR_FIXED + metric);
		constraint->reject_reason =
			context->aux_present ?
				"would count at the privilege levels of TOPDOWN.SLOTS instead" :
				"is a top-down metric, which needs TOPDOWN.SLOTS in its group";
		if (!(context->aux_present & get_priv_levels_class_bit(event)))
			return;
	}
	if (counter)
		pmucat_add_alternative(constraint, config, counter);
	if (config == X86_SLOTS)
		constraint->priority = PMUCAT_PRIORITY_LEADER;
}

static void x86_get_constraint(struct pmucat_pmu_context *context,
			       const struct pmucat_encoding *event,
			       struct pmucat_constraint *constraint)
{
	const struct pmucat_x86_driver *driver = context->driver;
	struct builder builder = { .context = context, .event = event, .constraint = constraint };
	u64 config = event->config.config, code = config & X86_EVENT;
	const struct pmucat_register *reg;

	constraint->reject_reason = "can use none of the counters that this PMU has";
	if (unlikely(event->config.flags & (PMUCAT_PRECISE | PMUCAT_MOST_PRECISE)) &&
	    !context->unknown_reason)
		context->unknown_reason = get_missing_precise_rules_reason(driver, &event->config);
	if (driver->unknown_reason)
		return;
	if (!code && !driver->is_amd &&
	    (!driver->is_unknown_cpu || context->desc->fixed_counters)) {
		get_pseudo_code_constraint(context, event, constraint);
		return;
	}
	constraint->paired = driver->is_amd &&
			     (config & (X86_EVENT | X86_AMD_EVENT_HIGH)) == X86_AMD_FLOPS;
	if (driver->has_ht_erratum && !(context->flags & PMUCAT_FIT_SMT_OFF) && code >= 0xd0 &&
	    code <= 0xd3)
		constraint->general_limit = hweight64(context->general) / 2;

	builder.listed = get_vendor_counters(context, event, constraint);
	if (context->flags & PMUCAT_FIT_DRIVER_ONLY) {
		builder.listed = PMUCAT_GENERAL;
		if (driver->is_unknown_cpu)
			context->unknown_reason = "pmucat does not know this CPU's driver";
	}
	reg = pmucat_desc_find_register(event->desc, config);
	if (!reg) {
		add_alternative(&builder, config);
		return;
	}
	add_register_alternative(&builder, reg, config);
	if (pmucat_msr_to_offcore_bit(reg->msr))
		add_offcore_alternatives(&builder, pmucat_msr_to_offcore_bit(reg->msr));
}

static bool x86_get_aux_event(const struct pmucat_encoding *event, const char *cpu,
			      struct pmucat_aux_event *aux)
{
	u64 config = event->config.config;

	aux->config = X86_SLOTS;
	aux->class_id = get_priv_levels_class_bit(event);
	aux->is_self = config == X86_SLOTS;
	return !(config & ~X86_UMASK) && (config == X86_SLOTS || config >= X86_FIRST_METRIC) &&
	       pmucat_encoding_get_base_desc(event)->fixed_counters & BIT(SLOTS_COUNTER);
}

static int x86_map_generic(struct pmucat_pmu_context *context, const struct pmucat_encoding *event,
			   struct pmucat_code *config)
{
	static const char fact[] = "only newer kernels count ref-cycles on a general counter too";
	const struct pmucat_register *reg = pmucat_desc_find_offcore_msr(context->desc, 0);
	const struct pmucat_x86_driver *driver = context->driver;
	bool is_incomplete = event->event_type == PMUCAT_EVENT_TYPE_CACHE || driver->is_amd ||
			     driver->is_unknown_cpu;

	if (!pmucat_map_generic_to_native(driver->generic, event, config) &&
	    (driver->is_amd || !pmucat_map_generic_to_native(pmucat_intel_generic, event, config)))
		return is_incomplete ? -ENODATA : -ENOENT;
	/* A kernel that allows 0x013c on fixed counter 2 uses that code for reference cycles. */
	if (config->config == X86_REF_CYCLES && find_fixed_entry(context, X86_BUS_CYCLES, fact))
		config->config = X86_BUS_CYCLES;
	if (config->config != X86_ANY_OFFCORE)
		return 0;
	if (!reg)
		return -ENODATA;
	/* The real MSR value depends on the model and the kernel. Use one that is unique. */
	config->config = reg->config;
	config->config1 = ~event->config.config;
	return 0;
}

const struct pmucat_rules pmucat_x86_rules = {
	.resources = x86_resources,
	.displayed = GENMASK_ULL(NR_MSRS - 1, 0),
	.watchdog_config = X86_CYCLES,
	.depends_on_smt = true,
	.dedicated_names = x86_dedicated,
	.prepare = x86_prepare_context,
	.get_constraint = x86_get_constraint,
	.get_aux_event = x86_get_aux_event,
	.map_generic = x86_map_generic,
};
