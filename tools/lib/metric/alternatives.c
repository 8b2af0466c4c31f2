// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Alternatives: equivalent formulas for an event or a metric. Counts that were recorded elsewhere
 * may have other events than a plan would choose. An alternative is evaluated only if its target
 * has no value, and its events are added to the measurement only when a count names them.
 */
/* checkpatch: COMPLEX_MACRO: these macros stand for several initializers. */
/* checkpatch: MACRO_ARG_REUSE: their arguments are strings. */
#include "lib/metric/core_types.h"
#include "lib/metric/events.h"

struct equivalence {
	const char *family;         /* as pmucat_get_core_family() returns it */
	const char *event;          /* the target, matched by encoding; or nullptr */
	const char *metrics[2];     /* the targets, if @event is nullptr */
	const char *formula;        /* may name events only */
	const char *required_event; /* a CPU must have this event; or nullptr */
	const char *excluded_event; /* a CPU must lack this event; or nullptr */
	bool is_preferred;          /* @formula is one event that more counters can count */
};

#define EQUIVALENT(family_, event_, formula_, ...) \
	{ .family = family_, .event = event_, .formula = formula_, __VA_ARGS__ }
#define SUM(prefix, a, b) EQUIVALENT("intel", prefix a "." b, prefix a " + " prefix b)
#define FP_ARITH_SUMS(prefix)                                            \
	SUM(prefix, "SCALAR_DOUBLE", "SCALAR_SINGLE"),                   \
		SUM(prefix, "128B_PACKED_SINGLE", "256B_PACKED_DOUBLE"), \
		SUM(prefix, "256B_PACKED_SINGLE", "512B_PACKED_DOUBLE")

#define ZEN4_BFLOAT_OPS "fp_ret_sse_avx_ops.bfloat_mac_flops"
#define ZEN_OPS(type)                                                                    \
	"fp_ret_sse_avx_ops." type "add_sub_flops + fp_ret_sse_avx_ops." type "mult_flops" \
	" + fp_ret_sse_avx_ops." type "div_flops + fp_ret_sse_avx_ops." type

#define TOTAL_SLOTS   "topdown\\-total\\-slots"
#define FETCH_BUBBLES "topdown\\-fetch\\-bubbles"
#define RETIRED_SLOTS "topdown\\-slots\\-retired"
#define USED_SLOTS    "topdown\\-slots\\-issued + topdown\\-recovery\\-bubbles"
#define SLOT_RATIO(preset, metric, slots) \
	{ .family = "intel", .metrics = { preset, metric }, \
	  .formula = "(" slots ") / " TOTAL_SLOTS }

static const struct equivalence equivalences[] = {
	FP_ARITH_SUMS("FP_ARITH_INST_RETIRED."),
	FP_ARITH_SUMS("FP_ARITH_OPS_RETIRED."),
	EQUIVALENT("intel", "FP_FLOPS_RETIRED.ALL",
		   "FP_FLOPS_RETIRED.FP32 + FP_FLOPS_RETIRED.FP64"),
	EQUIVALENT("zen", "fp_ret_sse_avx_ops.all",
		   ZEN_OPS("sp_") "mult_add_flops + " ZEN_OPS("dp_") "mult_add_flops"),
	EQUIVALENT("zen", "fp_ret_sse_avx_ops.all", ZEN_OPS("") "mac_flops",
		   .excluded_event = ZEN4_BFLOAT_OPS),
	EQUIVALENT("zen", "fp_ret_sse_avx_ops.all", ZEN_OPS("") "mac_flops + " ZEN4_BFLOAT_OPS),

	EQUIVALENT("intel", "UNC_M_CAS_COUNT_SCH0.ALL",
		   "UNC_M_CAS_COUNT_SCH0.RD + UNC_M_CAS_COUNT_SCH0.WR"),
	EQUIVALENT("intel", "UNC_M_CAS_COUNT_SCH1.ALL",
		   "UNC_M_CAS_COUNT_SCH1.RD + UNC_M_CAS_COUNT_SCH1.WR"),
	EQUIVALENT("zen", "umc_cas_cmd.all", "umc_cas_cmd.rd + umc_cas_cmd.wr"),

	SLOT_RATIO("frontend-bound", "tma_frontend_bound", FETCH_BUBBLES),
	SLOT_RATIO("bad-speculation", "tma_bad_speculation", USED_SLOTS " - " RETIRED_SLOTS),
	SLOT_RATIO("retiring", "tma_retiring", RETIRED_SLOTS),
	SLOT_RATIO("backend-bound", "tma_backend_bound",
		   TOTAL_SLOTS " - " FETCH_BUBBLES " - (" USED_SLOTS ")"),

	/* IBM's tables give PM_CYC and PM_INST_CMPL configs that both require PMC1. */
	EQUIVALENT("power", "r1001e", "r1e", .is_preferred = true),
	EQUIVALENT("power", "r100f0", "r1e", .is_preferred = true),
	EQUIVALENT("power", "r10002", "r2", .is_preferred = true),
	EQUIVALENT("power", "r100fe", "r2", .is_preferred = true),
	/* perf's "cycles" and "instructions" on POWER10, where the run latch does not gate them. */
	EQUIVALENT("power", "r100f0", "r600f4", .required_event = "PM_DPP_FLOP_CMPL"),
	EQUIVALENT("power", "r100fe", "r500fa", .required_event = "PM_DPP_FLOP_CMPL"),
};

/*
 * The events of "perf stat --topdown" before Ice Lake. The driver scales them to slots, and chooses
 * their configs and scales by whether SMT is on. So they are matched by name and not by encoding.
 */
static const char *const slot_events[] = {
	"topdown-total-slots",   "topdown-slots-issued",     "topdown-slots-retired",
	"topdown-fetch-bubbles", "topdown-recovery-bubbles",
};

/* Returns the entry of slot_events[] that @text names, and in @modifiers the rest of @text. */
static const char *parse_topdown_event(const char *text, const char **modifiers)
{
	if (!strncmp(text, "cpu/", strlen("cpu/")))
		text += strlen("cpu/");

	struct pmucat_span name = { .text = text, .length = strcspn(text, "/:") };

	*modifiers = text + name.length + strspn(text + name.length, "/:");
	for (size_t i = 0; i < ARRAY_SIZE(slot_events); i++)
		if (pmucat_span_equals(name, slot_events[i]))
			return slot_events[i];
	return nullptr;
}

static struct pmucat_input_event *bind_topdown_event(struct pmucat_measurement *m,
						     struct pmucat_core_type *core,
						     const char *name)
{
	struct pmucat_input_event *event = pmucat_map_find(&m->event_map, name);
	const char *reason;

	if (event)
		return event;

	/* The cycles event provides the PMU and the privilege levels. */
	const struct pmucat_input_event *cycles = pmucat_bind_event(m, core, "r3c", &reason);

	event = cycles ? pmucat_arena_alloc(m, sizeof(*event)) : nullptr;
	if (!event)
		return nullptr;
	event->encoding = cycles->encoding;
	event->encoding.config.flags |= PMUCAT_LABELLED;
	event->public.input = name;
	if (m->flags & PMUCAT_MEASURE_USER)
		event->public.input = pmucat_arena_printf(m, "%s:u", name);
	event->public.label = event->public.input;
	event->encoding.label = pmucat_span_from_string(event->public.label);
	event->public.code = event->encoding.config;
	return pmucat_map_add(m, &m->event_map, name, event) ? event : nullptr;
}

static struct pmucat_input_event *bind_input_event(struct pmucat_measurement *m,
						   struct pmucat_core_type *core, const char *name)
{
	const char *modifiers, *reason, *slot_event = parse_topdown_event(name, &modifiers);

	if (slot_event)
		return bind_topdown_event(m, core, slot_event);
	return pmucat_bind_event(m, core, name, &reason);
}

static void bind_alternative(struct pmucat_measurement *m, struct pmucat_core_type *core,
			     const char *text, struct pmucat_alternative **list)
{
	struct pmucat_formula *formula = nullptr;
	struct pmucat_alternative *alternative;

	pmucat_formula_parse(text, false, &formula, nullptr);
	if (!pmucat_arena_adopt(m, formula))
		return;
	pmucat_for_each_operation(operation, formula) {
		if (operation->opcode != PMUCAT_OP_NAME)
			continue;
		operation->opcode = PMUCAT_OP_EVENT;
		operation->event = bind_input_event(m, core, operation->name);
		if (!operation->event)
			return;
	}
	alternative = pmucat_arena_alloc(m, sizeof(*alternative));
	if (!alternative)
		return;
	*alternative = (struct pmucat_alternative){ .formula = formula, .next = *list };
	*list = alternative;
	pmucat_for_each_operation(operation, formula)
		if (operation->opcode == PMUCAT_OP_EVENT)
			operation->event->is_alternative_input = true;
}

static bool equivalence_applies(struct pmucat_measurement *m, struct pmucat_core_type *core,
				const struct equivalence *equivalence)
{
	if (strcmp(equivalence->family, pmucat_get_core_family(core)))
		return false;
	if (equivalence->excluded_event && bind_input_event(m, core, equivalence->excluded_event))
		return false;
	return !equivalence->required_event ||
	       bind_input_event(m, core, equivalence->required_event);
}

static struct pmucat_bound_metric *find_bound_metric(const struct pmucat_core_type *core,
						     const char *name)
{
	const struct pmucat_preset *preset = pmucat_find_preset(name);
	auto entry = pmucat_find_metric_entry(&core->extensions, pmucat_span_from_string(name),
					      nullptr);

	if (preset)
		return core->presets[preset - pmucat_presets];
	return entry ? pmucat_map_find(&core->metric_map, entry->name) : nullptr;
}

static void bind_equivalence(struct pmucat_measurement *m, struct pmucat_core_type *core,
			     const struct equivalence *equivalence)
{
	if (equivalence->event) {
		struct pmucat_input_event *event = bind_input_event(m, core, equivalence->event);

		if (event && event->is_needed)
			bind_alternative(m, core, equivalence->formula, &event->alternatives);
		return;
	}
	for (size_t i = 0; i < ARRAY_SIZE(equivalence->metrics); i++) {
		auto metric = find_bound_metric(core, equivalence->metrics[i]);

		if (metric)
			bind_alternative(m, core, equivalence->formula, &metric->alternatives);
	}
}

struct pmucat_input_event *pmucat_resolve_recorded_event(struct pmucat_measurement *m,
							 const char *text,
							 struct pmucat_encoding *encoding)
{
	const char *modifiers, *slot_event = parse_topdown_event(text, &modifiers);
	struct pmucat_input_event *event = nullptr;

	for (auto core = m->cores; !m->has_alternatives && core < m->cores + m->nr_cores; core++)
		for (size_t i = 0; i < ARRAY_SIZE(equivalences); i++)
			if (equivalence_applies(m, core, &equivalences[i]))
				bind_equivalence(m, core, &equivalences[i]);
	m->has_alternatives = true;
	if (!slot_event)
		event = pmucat_find_input_event(m, text, encoding);
	else if (!strcmp(modifiers, m->flags & PMUCAT_MEASURE_USER ? "u" : ""))
		event = pmucat_map_find(&m->event_map, slot_event);
	if (!event)
		return nullptr;
	if (slot_event)
		*encoding = event->encoding;
	if (event->is_alternative_input)
		pmucat_mark_event_needed(m, event);
	return event->is_needed ? event : nullptr;
}

static void use_less_constrained_config(struct pmucat_measurement *m, struct pmucat_core_type *core,
					const struct equivalence *equivalence)
{
	if (!equivalence->is_preferred || !equivalence_applies(m, core, equivalence))
		return;

	auto event = bind_input_event(m, core, equivalence->event);
	auto preferred = bind_input_event(m, core, equivalence->formula);

	if (!event || !preferred || event->public.is_listed)
		return;
	event->encoding.config.config = preferred->encoding.config.config;
	event->public.code.config = preferred->encoding.config.config;
}

void pmucat_use_less_constrained_configs(struct pmucat_measurement *m)
{
	for (auto core = m->cores; core < m->cores + m->nr_cores; core++)
		for (size_t i = 0; i < ARRAY_SIZE(equivalences); i++)
			use_less_constrained_config(m, core, &equivalences[i]);
}
