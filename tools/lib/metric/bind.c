// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Binds a formula's names to events, metrics, presets and constants, in place. Constant
 * subexpressions are folded, so that a branch that is not taken needs no counter. Binding is
 * recursive, so functions with large frames are not inlined.
 */
#include <math.h>

#include "core/event/uncore_encoding.h"
#include "lib/host/pmu_list.h"
#include "lib/metric/bind.h"
#include "lib/metric/constants.h"
#include "lib/metric/core_types.h"
#include "lib/metric/events.h"

/* An Arm CPU's variant and revision. */
#define MIDR_VERSION	0xf0000fULL
#define TOO_DEEP_REASON	"the formula's references to other metrics are more than 32 deep"
static_assert(PMUCAT_MAX_REFERENCE_DEPTH == 32);

struct binder {
	struct pmucat_measurement *m;
	struct pmucat_bound_metric *owner; /* the metric whose formula or threshold is bound */
};

static void fold_to_number(struct pmucat_operation *operation, double number)
{
	*operation = (struct pmucat_operation){ .opcode = PMUCAT_OP_NUMBER, .number = number };
}

static void fold_to_error(struct pmucat_operation *operation, const char *reason)
{
	*operation = (struct pmucat_operation){ .opcode = PMUCAT_OP_ERROR, .reason = reason };
}

static void bind_constant(const struct binder *binder, struct pmucat_operation *operation,
			  const char *name)
{
	operation->opcode = PMUCAT_OP_NUMBER;
	if (pmucat_resolve_constant(binder->m, binder->owner->core, name, &operation->number))
		return;
	operation->opcode = PMUCAT_OP_UNKNOWN;
	operation->reason = pmucat_arena_printf(binder->m,
						"the constant %s is not known, and must be set",
						name);
}

/* POWER's metrics have '?' for the number of a chip or core, as in "chip=?". */
static noinline struct pmucat_input_event *bind_event_name(const struct binder *binder,
							   const char *name, const char **reason)
{
	const char *placeholder = strstr(name, "=?"), *term = placeholder;
	struct pmucat_measurement *m = binder->m;
	double value;

	if (!placeholder)
		return pmucat_bind_event(m, binder->owner->core, name, reason);
	while (term > name && isalpha(term[-1]))
		term--;
	term = pmucat_arena_printf(m, "%.*s", (int)(placeholder - term), term);
	if (!pmucat_resolve_constant(m, binder->owner->core, term, &value)) {
		*reason =
			pmucat_arena_printf(m,
					    "the metric is for one %s, so the constant %s must be set",
					    term, term);
		return nullptr;
	}
	name = pmucat_arena_printf(m, "%.*s=%.0f%s", (int)(placeholder - name), name, value,
				   placeholder + strlen("=?"));
	return pmucat_bind_event(m, binder->owner->core, name, reason);
}

static bool is_retire_latency_name(const char *name)
{
	size_t length = strlen(name);

	return length > 2 && name[length - 1] == 'R' && strchr(":/", name[length - 2]);
}

/* perf samples a latency, so no count gives it. It is a constant, or else the table's default. */
static void bind_retire_latency(const struct binder *binder, struct pmucat_operation *operation)
{
	const struct pmucat_extension_list *extensions = &binder->owner->core->extensions;
	const char *name = operation->name, *slash = strchr(name, '/');
	struct pmucat_span event = { .text = name, .length = strlen(name) - strlen(":R") };

	/* The name is EVENT:R, EVENT//R or PMU/EVENT/R. */
	if (slash && slash[1] == '/') {
		event.length = slash - name;
	} else if (slash && slash < name + event.length) {
		event.text = slash + 1;
		event.length -= event.text - name;
	}
	bind_constant(binder, operation, name);
	for (u32 i = 0; i < extensions->count && operation->opcode == PMUCAT_OP_UNKNOWN; i++) {
		auto latency = pmucat_extension_find_latency(extensions->list[i], event);

		if (!latency)
			continue;
		operation->opcode = PMUCAT_OP_ESTIMATE;
		operation->number = latency->millicycles / 1e3;
	}
}

static void bind_metric_reference(const struct binder *binder, struct pmucat_operation *operation,
				  struct pmucat_bound_metric *metric)
{
	const struct pmucat_operation *root = metric->formula->root;

	if (metric->height >= PMUCAT_MAX_REFERENCE_DEPTH) {
		fold_to_error(operation, TOO_DEEP_REASON);
	} else if (root->opcode == PMUCAT_OP_NUMBER || root->opcode == PMUCAT_OP_ERROR) {
		*operation = *root;
	} else {
		*operation = (struct pmucat_operation){ .opcode = PMUCAT_OP_METRIC,
							.metric = metric };
		if (!binder->owner->formula)
			binder->owner->height = max(binder->owner->height, metric->height + 1);
	}
}

/* In its own formula, the name of a metric means the event of that name. */
static void bind_name(const struct binder *binder, struct pmucat_operation *operation)
{
	struct pmucat_measurement *m = binder->m;
	struct pmucat_bound_metric *metric;
	struct pmucat_input_event *event;
	const char *reason = nullptr;

	if (is_retire_latency_name(operation->name)) {
		bind_retire_latency(binder, operation);
		return;
	}
	if (m->reference_depth > PMUCAT_MAX_REFERENCE_DEPTH) {
		fold_to_error(operation, TOO_DEEP_REASON);
		return;
	}
	m->reference_depth++;
	metric = pmucat_bind_metric(m, binder->owner->core, operation->name);
	m->reference_depth--;
	if (metric && metric->formula) {
		bind_metric_reference(binder, operation, metric);
		return;
	}
	event = bind_event_name(binder, operation->name, &reason);
	if (event)
		*operation = (struct pmucat_operation){ .opcode = PMUCAT_OP_EVENT, .event = event };
	else
		fold_to_error(operation, reason);
}

static u32 count_instance_cpus(const struct pmucat_pmu *instance)
{
	struct pmucat_cpus cpus;

	return pmucat_sysfs_read_pmu_cpus(instance, &cpus) ? CPU_COUNT_S(sizeof(cpus), cpus.sets) :
							     0;
}

static noinline void bind_source_count(const struct binder *binder,
				       struct pmucat_operation *operation)
{
	bool by_cpu = operation->opcode == PMUCAT_OP_AGGR_NR;
	const struct pmucat_pmu *instance = nullptr;
	const char *reason = nullptr;
	const char *name = pmucat_arena_printf(binder->m, "%s(%s)",
					       by_cpu ? "aggr_nr" : "source_count",
					       operation->name);
	auto event = bind_event_name(binder, operation->name, &reason);
	double count = 0;

	if (!event) {
		fold_to_error(operation, reason);
		return;
	}
	if (event->encoding.event_type != PMUCAT_EVENT_TYPE_UNCORE)
		count = !by_cpu;
	else if (event->encoding.uncore.first_instance)
		while ((instance = pmucat_uncore_get_next_instance(&event->encoding, instance)))
			count += by_cpu ? count_instance_cpus(instance) : 1;
	bind_constant(binder, operation, name);
	if (operation->opcode == PMUCAT_OP_UNKNOWN && count)
		fold_to_number(operation, count);
}

/* As in perf, an Arm CPU also matches the ids of its earlier versions. */
static bool cpu_id_matches(bool is_arm, const char *tested_id, const char *id)
{
	u64 midr = strtoull(id, nullptr, 16), tested_midr = strtoull(tested_id, nullptr, 16);

	if (is_arm)
		return !((midr ^ tested_midr) & ~MIDR_VERSION) && midr >= tested_midr;
	return pmucat_cpuid_matches(tested_id, id);
}

/* Whether cpu_id_matches() is @expected for every CPU of @pattern, which is modified. */
static bool all_cpus_have_expected_match(bool is_arm, const char *tested_id, char *pattern,
					 bool expected)
{
	char oldest[PMUCAT_ID_SIZE];

	if (!is_arm)
		return expected ? pmucat_cpuid_patterns_cover(tested_id, pattern) :
				  !pmucat_cpuid_patterns_overlap(tested_id, pattern);
	/* The match is monotonic in the version, so the oldest and the newest decide. */
	pmucat_cpuid_make_matching_id(oldest, pattern);
	for (char *wildcard; (wildcard = strchr(pattern, '?'));)
		*wildcard = 'f';
	return cpu_id_matches(true, tested_id, oldest) == expected &&
	       cpu_id_matches(true, tested_id, pattern) == expected;
}

/* This is not PMUCAT_OP_ERROR, after which a preset would use a formula for other CPUs. */
static void fail_ambiguous_cpu(struct pmucat_measurement *m, struct pmucat_operation *operation,
			       const char *detail, const char *name)
{
	operation->opcode = PMUCAT_OP_UNKNOWN;
	operation->reason =
		pmucat_arena_printf(m,
				    "the CPU's name is ambiguous, as %s %s; give the CPU's id, such as %s",
				    detail, name, m->cat->set.cpu);
}

static noinline void bind_cpu_id_test(const struct binder *binder,
				      struct pmucat_operation *operation)
{
	const struct pmucat_core_type *core = binder->owner->core;
	const char *named_cpus = binder->m->cat->named_cpus;
	const char *id = binder->m->cat->set.cpu;
	bool is_arm = !strcmp(pmucat_get_core_family(core), "armv8"), is_match;
	char pattern[PMUCAT_ID_SIZE];

	if (!id && core->base && core->base->binding)
		id = core->base->binding->cpu;
	if (!id || !*id) {
		fold_to_error(operation, "the formula depends on the CPU's id, which is not known");
		return;
	}
	is_match = cpu_id_matches(is_arm, operation->name, id);
	while (named_cpus && pmucat_cpuid_copy_next_pattern(&named_cpus, pattern)) {
		if (!all_cpus_have_expected_match(is_arm, operation->name, pattern, is_match)) {
			fail_ambiguous_cpu(binder->m, operation, "the formula differs for",
					   operation->name);
			return;
		}
	}
	fold_to_number(operation, is_match);
}

static const struct pmucat_operation *bind_operation(const struct binder *binder,
						     struct pmucat_operation *operation);

static void bind_conditional(const struct binder *binder, struct pmucat_operation *operation)
{
	const struct pmucat_operation *condition = bind_operation(binder, operation->operands[2]);

	if (condition->opcode == PMUCAT_OP_ERROR) {
		*operation = *condition;
	} else if (condition->opcode == PMUCAT_OP_NUMBER) {
		*operation = *bind_operation(binder, operation->operands[!condition->number]);
	} else {
		bind_operation(binder, operation->operands[0]);
		bind_operation(binder, operation->operands[1]);
	}
}

static void bind_binary_operation(const struct binder *binder, struct pmucat_operation *operation)
{
	const struct pmucat_operation *a = bind_operation(binder, operation->operands[0]);
	const struct pmucat_operation *b = bind_operation(binder, operation->operands[1]);

	if (a->opcode == PMUCAT_OP_NUMBER && b->opcode == PMUCAT_OP_NUMBER) {
		double result = pmucat_apply_operator(operation->opcode, a->number, b->number);

		if (isfinite(result))
			fold_to_number(operation, result);
		else
			fold_to_error(operation, b->number ?
							 "a constant in the formula is too large" :
							 "the formula divides by zero");
	} else if (operation->opcode != PMUCAT_OP_AND && operation->opcode != PMUCAT_OP_OR &&
		   (a->opcode == PMUCAT_OP_ERROR || b->opcode == PMUCAT_OP_ERROR)) {
		/* One operand can determine AND and OR, so an error in the other is not final. */
		*operation = a->opcode == PMUCAT_OP_ERROR ? *a : *b;
	}
}

static const struct pmucat_operation *bind_operation(const struct binder *binder,
						     struct pmucat_operation *operation)
{
	const char *reason;

	switch (operation->opcode) {
	case PMUCAT_OP_NUMBER:
	case PMUCAT_OP_ERROR:
		break;
	case PMUCAT_OP_NAME:
		bind_name(binder, operation);
		break;
	case PMUCAT_OP_CONSTANT:
		bind_constant(binder, operation, operation->name);
		break;
	case PMUCAT_OP_SOURCE_COUNT:
	case PMUCAT_OP_AGGR_NR:
		bind_source_count(binder, operation);
		break;
	case PMUCAT_OP_HAS_EVENT:
		fold_to_number(operation, !!bind_event_name(binder, operation->name, &reason));
		break;
	case PMUCAT_OP_IS_CPU:
		bind_cpu_id_test(binder, operation);
		break;
	case PMUCAT_OP_IF:
		bind_conditional(binder, operation);
		break;
	default:
		bind_binary_operation(binder, operation);
	}
	return operation;
}

static struct pmucat_formula *create_error_formula(struct pmucat_measurement *m, const char *reason)
{
	struct pmucat_formula *formula =
		pmucat_arena_alloc(m, sizeof(*formula) + sizeof(*formula->root));

	if (!formula)
		return nullptr;
	formula->root = &formula->operations[formula->count++];
	fold_to_error(formula->root, reason);
	return formula;
}

static noinline struct pmucat_formula *parse_formula(struct pmucat_measurement *m, const char *text,
						     bool is_threshold)
{
	struct pmucat_formula *formula = nullptr;
	struct pmucat_error error;
	int err = pmucat_formula_parse(text, is_threshold, &formula, &error);

	if (err && err != -ENOMEM)
		return create_error_formula(m, pmucat_arena_printf(m, "invalid formula: %s",
								   error.message));
	return pmucat_arena_adopt(m, formula);
}

struct pmucat_formula *pmucat_bind_formula(struct pmucat_measurement *m,
					   struct pmucat_bound_metric *owner, const char *text,
					   bool is_threshold)
{
	struct pmucat_formula *formula = parse_formula(m, text, is_threshold);

	if (formula)
		bind_operation(&(struct binder){ .m = m, .owner = owner }, formula->root);
	return formula;
}

struct pmucat_metric pmucat_entry_to_metric(struct pmucat *cat,
					    const struct pmucat_extension *extension,
					    const struct pmucat_metric_entry *entry)
{
	struct pmucat_metric metric = {
		.catalog = pmucat_get_extension_owner(cat, extension),
		.name = entry->name,
		.formula = entry->formula,
		.threshold = entry->threshold,
		.groups = entry->groups,
		.description = entry->description,
	};

	metric.factor = pmucat_parse_decimal(entry->scale ?: "", &metric.unit) ?: 1;
	return metric;
}

bool pmucat_is_percentage(const struct pmucat_metric *metric)
{
	return *metric->unit == '%' || !strncmp(metric->unit, "percent", strlen("percent"));
}

/* Whether the handle's CPU was chosen by a name, and @catalog is for only some of its revisions. */
static bool covers_only_some_revisions(const struct pmucat_measurement *m,
				       const struct pmucat_catalog *catalog)
{
	const char *named_cpus = m->cat->named_cpus;
	char pattern[PMUCAT_ID_SIZE];

	/* The handle's id is from the first pattern. */
	return named_cpus && !pmucat_is_overlay(catalog) &&
	       !strcmp(catalog->core.family->name, "armv8") &&
	       pmucat_cpuid_copy_next_pattern(&named_cpus, pattern) &&
	       !pmucat_cpuid_patterns_cover(catalog->cpus, pattern);
}

struct pmucat_bound_metric *pmucat_bind_metric(struct pmucat_measurement *m,
					       struct pmucat_core_type *core, const char *name)
{
	const struct pmucat_extension *extension;
	auto entry = pmucat_find_metric_entry(&core->extensions, pmucat_span_from_string(name),
					      &extension);
	const struct pmucat_preset *preset = entry ? nullptr : pmucat_find_preset(name);
	struct pmucat_bound_metric *metric;

	if (!entry)
		return preset ? pmucat_bind_preset(m, core, preset) : nullptr;
	metric = pmucat_map_find(&core->metric_map, entry->name);
	if (metric)
		return metric;
	metric = pmucat_arena_alloc(m, sizeof(*metric));
	if (!metric)
		return nullptr;
	metric->public = pmucat_entry_to_metric(m->cat, extension, entry);
	metric->core = core;
	if (pmucat_map_add(m, &core->metric_map, entry->name, metric))
		metric->formula = pmucat_bind_formula(m, metric, entry->formula, false);
	if (metric->formula && covers_only_some_revisions(m, extension->catalog))
		fail_ambiguous_cpu(m, metric->formula->root, "only some revisions use the catalog",
				   extension->catalog->name);
	return m->error.code ? nullptr : metric;
}

/*
 * Gives the preset @metric the formula @text if the CPU has its events. Until then @metric has no
 * formula, so it cannot refer to itself.
 */
static bool try_preset_formula(struct pmucat_measurement *m, struct pmucat_bound_metric *metric,
			       const char *text, const char **reason)
{
	auto formula = pmucat_bind_formula(m, metric, text, false);
	const struct pmucat_operation *root = formula ? formula->root : nullptr;

	if (!root)
		return false;
	if (root->opcode == PMUCAT_OP_ERROR) {
		/* An event that exists but is unusable is a more specific reason. */
		if (!*reason && strstr(root->reason, "cannot be counted"))
			*reason = root->reason;
		return false;
	}
	/* Some tables give a percentage where others give a fraction. */
	if (root->opcode == PMUCAT_OP_METRIC && root->metric->public.factor == 1 &&
	    pmucat_is_percentage(&root->metric->public))
		return try_preset_formula(m, metric, pmucat_arena_printf(m, "%s / 100", text),
					  reason);
	metric->formula = formula;
	metric->public.formula = text;
	return true;
}

/* Returns why no variant of the preset applies, or nullptr. */
static const char *bind_preset_variant(struct pmucat_measurement *m,
				       struct pmucat_bound_metric *metric)
{
	const char *family = pmucat_get_core_family(metric->core), *reason = nullptr, *ignored;
	const struct pmucat_preset_variant *variant;

	for (variant = metric->preset->variants;; variant++) {
		if (variant->family && strcmp(variant->family, family))
			continue;
		if (!*variant->formulas)
			break;
		if (variant->required_event &&
		    !pmucat_bind_event(m, metric->core, variant->required_event, &ignored))
			continue;
		metric->variant_description = variant->description;
		for (size_t i = 0; i < ARRAY_SIZE(variant->formulas) && variant->formulas[i]; i++)
			if (try_preset_formula(m, metric, variant->formulas[i], &reason))
				return nullptr;
	}
	if (!reason && !metric->core->base)
		return "there is no catalog for this CPU; 'pmucat update' fetches one";
	return reason ?: variant->description;
}

static const char *parenthesize_formula(struct pmucat_measurement *m, const char *formula)
{
	return strchr(formula, ' ') ? pmucat_arena_printf(m, "(%s)", formula) : formula;
}

/* Returns why the numerator or the denominator of the preset is unavailable, or nullptr. */
static const char *bind_preset_ratio(struct pmucat_measurement *m,
				     struct pmucat_bound_metric *metric)
{
	const struct pmucat_preset *preset = metric->preset;
	auto numerator = pmucat_bind_preset(m, metric->core, pmucat_find_preset(preset->numerator));
	auto denominator = pmucat_bind_preset(m, metric->core,
					      pmucat_find_preset(preset->denominator));
	const char *reason, *text;

	if (!numerator || !denominator)
		return nullptr;
	reason = numerator->public.why ?: denominator->public.why;
	if (reason || !numerator->formula || !denominator->formula)
		return reason;
	metric->variant_description = numerator->variant_description;
	text = pmucat_arena_printf(m, "%s / %s", parenthesize_formula(m, numerator->public.formula),
				   parenthesize_formula(m, denominator->public.formula));
	try_preset_formula(m, metric, text, &reason);
	return reason;
}

/* The threshold refers to the preset by name, so that it also applies to an alternative's value. */
static const char *format_threshold(struct pmucat_measurement *m,
				    const struct pmucat_preset *preset)
{
	char buffer[PMUCAT_NAME_SIZE];
	struct pmucat_text name = pmucat_text_init(buffer, sizeof(buffer));

	for (const char *c = preset->name; *c; c++)
		pmucat_text_printf(&name, "%s%c", *c == '-' ? "\\" : "", *c);
	return pmucat_arena_printf(m, "%s %s", buffer, preset->threshold);
}

struct pmucat_bound_metric *pmucat_bind_preset(struct pmucat_measurement *m,
					       struct pmucat_core_type *core,
					       const struct pmucat_preset *preset)
{
	struct pmucat_bound_metric *metric = core->presets[preset - pmucat_presets];
	const char *reason;

	if (metric)
		return m->error.code ? nullptr : metric;
	metric = pmucat_arena_alloc(m, sizeof(*metric));
	if (!metric)
		return nullptr;
	core->presets[preset - pmucat_presets] = metric;
	metric->preset = preset;
	metric->core = core;
	metric->public = (struct pmucat_metric){
		.catalog = core->base ? core->base->catalog : &pmucat_perf_catalog,
		.name = preset->name,
		.groups = preset->groups,
		.description = preset->description,
		.is_preset = true,
	};
	metric->public.factor = pmucat_parse_decimal(preset->scale, &metric->public.unit);
	reason = preset->variants ? bind_preset_variant(m, metric) : bind_preset_ratio(m, metric);
	if (metric->formula) {
		metric->public.description = pmucat_arena_printf(m, "%s %s", preset->description,
								 metric->variant_description);
		if (preset->threshold)
			metric->public.threshold = format_threshold(m, preset);
	} else {
		metric->public.why = reason ?: "the preset's formula refers to itself";
		metric->formula = create_error_formula(m, metric->public.why);
	}
	return m->error.code ? nullptr : metric;
}
