// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Builds the metrics of a catalog. A metric that can never be evaluated is skipped. */
#include <math.h>

#include "core/event/generic.h"
#include "core/image/image.h"
#include "import/build/builder.h"
#include "lib/catalog/extension.h"
#include "lib/formula/formula.h"

enum visit_state { UNVISITED, VISITING, VISITED };

struct metric {
	struct pmucat_metric_entry output;
	const struct import_entry *entry;
	const char *reason;
	enum visit_state state;
	u32 height; /* the longest chain of references from this metric */
};

struct metric_builder {
	struct import_builder *builder;
	struct metric *list; /* sorted by name */
	u32 count;
	struct pmucat *base; /* for an overlay: a handle on its base catalog */
	struct pmucat_extension_list base_extensions; /* of that base */
	bool skip_name_check;                         /* no base catalog is available */
	u32 depth;
};

static int compare_metrics(const void *a, const void *b)
{
	return strcasecmp(((const struct metric *)a)->output.name,
			  ((const struct metric *)b)->output.name);
}

static int compare_name_to_event(const void *name, const void *event)
{
	return strcasecmp(name, ((const struct import_event *)event)->event.name);
}

static bool driver_event_has_name(const struct pmucat_driver_event *event, void *name)
{
	return !strcasecmp(event->name, name);
}

/* Copies the unqualified event name in @text. It is empty if only the driver can validate it. */
static void get_unqualified_name(const struct pmucat_pmu_desc *core, const char *text, char *name)
{
	size_t length = strcspn(text, ":/");
	struct pmucat_span head = { .text = text, .length = length };

	if (text[length] == '/' &&
	    (pmucat_span_equals(head, core->pmu) || pmucat_span_equals(head, "cpu"))) {
		text += length + 1;
		length = strcspn(text, ",/=");
		length *= text[length] != '=';
	} else if (text[length] == '/' && !memchr(text, '.', length)) {
		length = 0;
	}
	snprintf(name, PMUCAT_NAME_SIZE, "%.*s", (int)length, text);
}

static bool is_defined_in_base(const struct metric_builder *metrics, const char *name)
{
	struct pmucat_encoding encoding;
	struct pmucat_set *set = &metrics->base->set;
	int err = pmucat_encode_string(set, set->cpu, name, strlen(name), &encoding, nullptr);

	for (u32 i = 0; i < metrics->base_extensions.count; i++)
		if (pmucat_extension_find_metric(metrics->base_extensions.list[i],
						 pmucat_span_from_string(name)))
			return true;
	return err != -ENOENT;
}

static bool is_known_event(const struct metric_builder *metrics, const char *text)
{
	const struct import_builder *builder = metrics->builder;
	const struct pmucat_pmu_desc *core = builder->desc;
	char name[PMUCAT_NAME_SIZE], cpu[PMUCAT_ID_SIZE];
	struct pmucat_encoding encoding = { };

	get_unqualified_name(core, text, name);
	/* Only drivers define names with a dash, and some do so only on certain hosts. */
	if (!*name || strchr(name, '-') || !strcasecmp(name, "TSC") ||
	    (builder->nr_events && bsearch(name, builder->events, builder->nr_events,
					   sizeof(*builder->events), compare_name_to_event)) ||
	    (builder->uncore->nr_entries &&
	     pmucat_extension_find_entry(builder->uncore, nullptr,
					 pmucat_span_from_string(name))) ||
	    pmucat_find_generic_event(pmucat_span_from_string(name), &encoding))
		return true;
	pmucat_cpuid_make_matching_id(cpu, builder->catalog->cpus);
	if (core->family->for_each_driver_event &&
	    core->family->for_each_driver_event(core, cpu, driver_event_has_name, name))
		return true;
	/* Arm's driver names the architected events itself. */
	if (builder->arch == IMPORT_ARCH_ARM &&
	    import_find_arm_event(name, &(struct import_entry){ }))
		return true;
	return metrics->base && is_defined_in_base(metrics, name);
}

static bool is_guarded_by_has_event(const struct pmucat_formula *formula, const char *name)
{
	pmucat_for_each_operation(operation, formula)
		if (operation->opcode == PMUCAT_OP_HAS_EVENT && !strcasecmp(operation->name, name))
			return true;
	return false;
}

static void validate_metric(struct metric_builder *metrics, struct metric *metric);

/* These return nullptr or an error. A threshold has no @owner, and may name any metric. */

static const char *validate_reference(struct metric_builder *metrics, struct metric *owner,
				      const char *name)
{
	struct metric key = { .output.name = name };
	struct metric *other = bsearch(&key, metrics->list, metrics->count, sizeof(key),
				       compare_metrics);
	struct import *import = metrics->builder->import;

	if ((!other && metrics->skip_name_check) ||
	    ((!other || other == owner) && is_known_event(metrics, name)))
		return nullptr;
	if (!other)
		return import_printf(import,
				     "the formula names %.127s, which is no event or metric", name);
	if (owner && other->state == VISITING)
		return "the formula refers to itself";
	if (metrics->depth < PMUCAT_MAX_REFERENCE_DEPTH)
		validate_metric(metrics, other);
	if (other->reason)
		return import_printf(import, "the formula needs %s, which is left out",
				     other->output.name);
	if (other->state != VISITED || other->height + 1 >= PMUCAT_MAX_REFERENCE_DEPTH)
		return "the formula's references to other metrics are more than 32 deep";
	if (owner)
		owner->height = max(owner->height, other->height + 1);
	return nullptr;
}

static const char *validate_formula(struct metric_builder *metrics, struct metric *owner,
				    const char *text)
{
	struct import *import = metrics->builder->import;
	struct pmucat_formula *formula;
	const char *reason = nullptr;
	struct pmucat_error error;

	if (pmucat_formula_parse(text, !owner, &formula, &error)) {
		if (error.code == -ENOMEM)
			import_fail_alloc(import);
		return import_printf(import, "the formula is invalid: %s", error.message);
	}
	pmucat_for_each_operation(operation, formula) {
		if (reason || (operation->opcode != PMUCAT_OP_NAME &&
			       operation->opcode != PMUCAT_OP_SOURCE_COUNT &&
			       operation->opcode != PMUCAT_OP_AGGR_NR))
			continue;
		reason = validate_reference(metrics, owner, operation->name);
		if (reason && is_guarded_by_has_event(formula, operation->name))
			reason = nullptr;
	}
	free(formula);
	return reason;
}

static void validate_metric(struct metric_builder *metrics, struct metric *metric)
{
	if (metric->state != UNVISITED)
		return;
	metric->state = VISITING;
	metrics->depth++;
	if (!metric->reason)
		metric->reason = validate_formula(metrics, metric, metric->output.formula);
	metrics->depth--;
	metric->state = VISITED;
}

static const char *validate_scale(const char *scale)
{
	const char *unit;
	double factor = pmucat_parse_decimal(scale, &unit);

	if (unit != scale && (!isfinite(factor) || factor == 0 || *unit == ','))
		return "the factor of ScaleUnit is not a number such as 100 or 1e-6";
	return nullptr;
}

static void add_metric(struct metric_builder *metrics, const struct import_entry *entry)
{
	struct import_builder *builder = metrics->builder;
	struct metric *metric = &metrics->list[metrics->count];

	if (!entry->name || !entry->formula) {
		import_builder_note(builder, IMPORT_NOTE_SKIPPED, entry, "the metric has no %s",
				    entry->name ? "formula" : "name");
		return;
	}
	metric->entry = entry;
	metric->output = (struct pmucat_metric_entry){
		.name = entry->name,
		.formula = import_correct_formula(builder, entry),
		.threshold = entry->threshold,
		.scale = entry->scale,
		.groups = entry->groups ?: "",
		.description = import_merge_descriptions(builder->import, entry),
	};
	metric->reason = entry->skip_reason;
	if (!metric->reason)
		metric->reason = pmucat_metric_entry_find_error(&metric->output);
	if (!metric->reason)
		metric->reason = validate_scale(entry->scale ?: "");
	metrics->count++;
}

static void remove_duplicate_metrics(struct metric_builder *metrics)
{
	struct metric *list = metrics->list;
	u32 kept = 0;

	for (u32 i = 0; i < metrics->count; i++) {
		if (!kept || compare_metrics(&list[kept - 1], &list[i]))
			list[kept++] = list[i];
		else if (strcmp(list[kept - 1].output.formula, list[i].output.formula))
			list[kept - 1].reason =
				"the name is defined twice, with different formulas";
	}
	metrics->count = kept;
}

static void open_base_catalog(struct metric_builder *metrics)
{
	struct import_builder *builder = metrics->builder;
	char cpu[PMUCAT_ID_SIZE];

	if (!pmucat_is_overlay(builder->catalog) || builder->table_set->is_extension_only ||
	    builder->catalog->provenance.flags & PMUCAT_FOR_SOC)
		return;
	pmucat_cpuid_make_matching_id(cpu, builder->catalog->cpus);
	metrics->base = *cpu ? pmucat_open_cpu(PMUCAT_LOCAL, cpu) : nullptr;
	if (metrics->base && pmucat_main_catalog(metrics->base) &&
	    !pmucat_get_catalog_extensions(metrics->base, nullptr, &metrics->base_extensions,
					   nullptr))
		return;
	pmucat_close(metrics->base);
	metrics->base = nullptr;
	metrics->skip_name_check = true;
	import_warn_catalog(builder->import, builder->catalog->name,
			    "no base catalog is installed for the CPU, so the names in the metrics are not checked");
}

static void add_valid_metrics(struct metric_builder *metrics, struct pmucat_metric_entry *outputs)
{
	struct import_builder *builder = metrics->builder;
	struct pmucat_extension *extension = builder->catalog->extension;

	extension->metrics = outputs;
	for (auto metric = metrics->list; metric < metrics->list + metrics->count; metric++) {
		const char *reason = nullptr;

		validate_metric(metrics, metric);
		if (metric->reason) {
			import_note_skipped(builder, metric->entry, metric->reason);
			continue;
		}
		if (metric->output.threshold)
			reason = validate_formula(metrics, nullptr, metric->output.threshold);
		if (reason) {
			import_note_correction(builder, metric->entry,
					       "the threshold is dropped: %s", reason);
			metric->output.threshold = nullptr;
		}
		outputs[extension->nr_metrics++] = metric->output;
	}
}

void import_build_metrics(struct import_builder *builder)
{
	struct metric_builder metrics = { .builder = builder };
	struct pmucat_metric_entry *outputs;
	size_t count = 0;

	import_for_each(entry, builder->metric_entries)
		count++;
	if (count > PMUCAT_MAX_METRICS)
		import_builder_fail(builder, "%zu metrics exceed the limit of %u", count,
				    PMUCAT_MAX_METRICS);
	if (!count || builder->import->err)
		return;
	metrics.list = import_alloc(builder->import, count * sizeof(*metrics.list));
	outputs = import_alloc(builder->import, count * sizeof(*outputs));
	if (!metrics.list || !outputs)
		return;
	import_for_each(entry, builder->metric_entries)
		add_metric(&metrics, entry);
	qsort(metrics.list, metrics.count, sizeof(*metrics.list), compare_metrics);
	remove_duplicate_metrics(&metrics);
	open_base_catalog(&metrics);
	add_valid_metrics(&metrics, outputs);
	pmucat_close(metrics.base);
}
