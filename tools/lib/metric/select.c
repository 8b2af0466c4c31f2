// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Creates a measurement: selects the requested metrics, and adds the events that they need. */
#include "core/base/suggest.h"
#include "lib/metric/bind.h"
#include "lib/metric/constants.h"
#include "lib/metric/core_types.h"
#include "lib/metric/events.h"

constexpr u32 SCOPE_CORE_TYPE = BIT(0);
constexpr u32 SCOPE_TARGET = BIT(1);
constexpr u32 SCOPE_SYSTEM = BIT(2);

static void select_metric(struct pmucat_measurement *m, struct pmucat_bound_metric *metric)
{
	if (!metric || metric->selected)
		return;
	metric->selected = pmucat_arena_alloc(m, sizeof(*metric->selected));
	if (!metric->selected)
		return;
	metric->selected->metric = metric;
	metric->selected->result.metric = &metric->public;
	pmucat_append(m, m->selected, m->selected_count, metric->selected);
}

static bool select_presets(struct pmucat_measurement *m, struct pmucat_core_type *core,
			   struct pmucat_span name)
{
	struct pmucat_bound_metric *metric;
	bool found = false;

	pmucat_for_each_preset(preset) {
		bool is_named = pmucat_span_equals(name, preset->name);

		if (!is_named && !pmucat_has_metric_group(preset->groups, name, true))
			continue;
		found = true;
		metric = pmucat_bind_preset(m, core, preset);
		if (metric && (is_named || !preset->is_optional || !metric->public.why))
			select_metric(m, metric);
	}
	return found;
}

/*
 * A catalog's metric, or its group with exactly this case, takes precedence over a preset: "Flops"
 * is Intel's group, and "flops" is the preset. Returns false if nothing has @name.
 */
static bool select_core_type_metrics(struct pmucat_measurement *m, struct pmucat_core_type *core,
				     struct pmucat_span name)
{
	const struct pmucat_group_member *first = pmucat_find_metric_group(m, core, name);
	auto named = pmucat_find_metric_entry(&core->extensions, name, nullptr);
	bool found = named;

	for (auto member = first; member && !found; member = member->next)
		found = pmucat_has_metric_group(member->entry->groups, name, false) &&
			pmucat_is_metric_visible(&core->extensions, member->entry);
	if (!found && select_presets(m, core, name))
		return true;
	if (named)
		select_metric(m, pmucat_bind_metric(m, core, named->name));
	for (auto member = first; member; member = member->next) {
		if (!pmucat_is_metric_visible(&core->extensions, member->entry))
			continue;
		found = true;
		select_metric(m, pmucat_bind_metric(m, core, member->entry->name));
	}
	return found;
}

static void add_suggestions(struct pmucat_suggestions *suggestions, const char *name,
			    const char *groups)
{
	pmucat_suggestions_add_candidate(suggestions, name, strlen(name));
	while (*groups) {
		struct pmucat_span group = pmucat_parse_next_group_name(&groups);
		bool is_suggested = false;

		for (u32 i = 0; i < suggestions->count && i < ARRAY_SIZE(suggestions->best); i++)
			is_suggested |= pmucat_spans_are_equal(suggestions->best[i], group);
		if (group.length && !is_suggested)
			pmucat_suggestions_add_candidate(suggestions, group.text, group.length);
	}
}

static int report_unknown_metric(struct pmucat_measurement *m, const char *name)
{
	const struct pmucat_extension_list *extensions = &m->cores->extensions;
	struct pmucat_suggestions suggestions;

	pmucat_error_set(&m->error, -ENOENT, "%s%s has no metric or group '%.100s'",
			 m->cores->base ? "catalog " : "",
			 m->cores->base ? m->cores->base->catalog->name :
					  "a CPU without a catalog has only the presets, and so",
			 name);
	pmucat_suggestions_init(&suggestions, name, strnlen(name, PMUCAT_NAME_SIZE));
	pmucat_for_each_preset(preset)
		add_suggestions(&suggestions, preset->name, preset->groups);
	for (u32 i = 0; i < extensions->count; i++)
		for (u32 j = 0; j < extensions->list[i]->nr_metrics; j++)
			add_suggestions(&suggestions, extensions->list[i]->metrics[j].name,
					extensions->list[i]->metrics[j].groups);
	pmucat_suggestions_append_to_error(&suggestions, &m->error);
	return -ENOENT;
}

/*
 * Returns whether the catalog @entry applies to @core. An SoC's catalog that is named explicitly is
 * added to @core, even if the host's PMUs do not identify that SoC.
 */
static bool try_enable_catalog(struct pmucat_measurement *m, struct pmucat_core_type *core,
			       const struct pmucat_set_entry *entry)
{
	const struct pmucat_extension *extension = nullptr;
	struct pmucat_extension_list *extensions = &core->extensions;

	if (core->base == entry)
		return true;
	if (pmucat_set_get_extension(&m->cat->set, entry, &extension, &m->error) || !extension)
		return false;
	for (u32 i = 0; i < extensions->count; i++)
		if (extensions->list[i] == extension)
			return true;
	if (!(entry->catalog->provenance.flags & PMUCAT_FOR_SOC) || !entry->is_for_cpu ||
	    extensions->count == PMUCAT_MAX_EXTENSIONS)
		return false;
	extensions->list[extensions->count++] = extension;
	return true;
}

/* @name is a metric, a group or a preset, with an optional "CATALOG::". */
static int select_metrics(struct pmucat_measurement *m, const char *name)
{
	const char *separator = strstr(name, "::");
	const struct pmucat_set_entry *entry = nullptr;
	bool found = false, has_core = false;

	if (separator) {
		if (pmucat_set_find_or_load(&m->cat->set, name, separator - name, &entry,
					    &m->error))
			return m->error.code;
		name = separator + strlen("::");
	}
	for (auto core = m->cores; core < m->cores + m->nr_cores; core++) {
		if (entry && !try_enable_catalog(m, core, entry))
			continue;
		has_core = true;
		found |= select_core_type_metrics(m, core, pmucat_span_from_string(name));
	}
	if (m->error.code || found)
		return m->error.code;
	if (has_core || !entry)
		return report_unknown_metric(m, name);
	return pmucat_fail(&m->error, -ENODEV,
			   "catalog %s is for another CPU; select that CPU with --cpu",
			   entry->catalog->name);
}

static u32 get_event_scopes(struct pmucat_measurement *m, struct pmucat_formula *formula)
{
	u32 scopes = 0;

	pmucat_collect_events(m, formula->root, PMUCAT_MAX_PLAN);
	for (u32 i = 0; i < m->collected_count; i++) {
		const struct pmucat_encoding *encoding = &m->collected[i]->encoding;

		if (encoding->config.flags & PMUCAT_SYSTEM_WIDE)
			scopes |= SCOPE_SYSTEM;
		else if (pmucat_is_core_event(encoding) || m->collected[i]->cpu_filter.length)
			scopes |= SCOPE_TARGET | SCOPE_CORE_TYPE;
		else if (encoding->event_type != PMUCAT_EVENT_TYPE_TOOL)
			scopes |= SCOPE_TARGET;
	}
	return scopes;
}

static bool is_duplicate_metric(const struct pmucat_measurement *m, size_t count, const char *name)
{
	for (size_t i = 0; i < count; i++)
		if (!m->selected[i]->result.pmu &&
		    !strcmp(m->selected[i]->metric->public.name, name))
			return true;
	return false;
}

static void require_formula_events(struct pmucat_measurement *m, struct pmucat_formula *formula,
				   const char *name)
{
	if (!pmucat_collect_events(m, formula->root, PMUCAT_MAX_PLAN) && !m->error.code)
		pmucat_error_set(&m->error, -E2BIG, "metric %.200s needs more than %u events", name,
				 PMUCAT_MAX_PLAN);
	for (u32 i = 0; i < m->collected_count; i++)
		pmucat_mark_event_needed(m, m->collected[i]);
}

static bool resolve_unless_duplicate(struct pmucat_measurement *m,
				     struct pmucat_selected_metric *selected, size_t kept_count)
{
	struct pmucat_bound_metric *metric = selected->metric;
	const struct pmucat_operation *root = metric->formula->root;
	u32 scopes = get_event_scopes(m, metric->formula);

	selected->skip_reason = root->opcode == PMUCAT_OP_ERROR ? root->reason : nullptr;
	if (m->nr_cores > 1 && !(scopes & SCOPE_CORE_TYPE) &&
	    is_duplicate_metric(m, kept_count, metric->public.name))
		return false;
	if (m->nr_cores > 1 && (scopes & SCOPE_CORE_TYPE || selected->skip_reason))
		selected->result.pmu = metric->core->pmu;
	if (m->flags & PMUCAT_MEASURE_PART && scopes & SCOPE_TARGET && scopes & SCOPE_SYSTEM)
		selected->skip_reason =
			"the metric has system-wide events, so all CPUs must be counted";
	if (selected->skip_reason)
		return true;
	if (metric->public.threshold)
		metric->threshold = pmucat_bind_formula(m, metric, metric->public.threshold, true);
	require_formula_events(m, metric->formula, metric->public.name);
	if (metric->threshold)
		require_formula_events(m, metric->threshold, metric->public.name);
	return true;
}

void pmucat_resolve_selected_metrics(struct pmucat_measurement *m)
{
	size_t kept_count = 0;

	for (size_t i = 0; i < m->selected_count && !m->error.code; i++) {
		if (resolve_unless_duplicate(m, m->selected[i], kept_count))
			m->selected[kept_count++] = m->selected[i];
		else
			m->selected[i]->metric->selected = nullptr;
	}
	m->selected_count = kept_count;
}

int pmucat_measurement_new(struct pmucat *cat, const struct pmucat_request *options,
			   struct pmucat_measurement **measurement, struct pmucat_error *error)
{
	struct pmucat_measurement *m;
	int err = pmucat_measurement_create(cat, options->nr_metrics, &m, error);

	if (err)
		return err;
	m->flags = options->flags;
	for (size_t i = options->nr_constants; i--;)
		pmucat_define_constant(m, options->constants[i].name, options->constants[i].value);
	for (size_t i = 0; i < options->nr_events && !m->error.code; i++)
		if (pmucat_add_listed_event(m, options->events[i],
					    options->bundles ? options->bundles[i] :
							       PMUCAT_PLAN_ALONE))
			m->error.index = i;
	for (size_t i = 0; i < options->nr_metrics && !m->error.code; i++)
		if (select_metrics(m, options->metrics[i]))
			m->error.index = i;
	pmucat_resolve_selected_metrics(m);
	pmucat_build_topdown_tree(m);
	if (!m->error.code)
		pmucat_validate_constants(m, options->nr_constants);
	err = pmucat_measurement_get_error(m, error);
	if (err)
		pmucat_measurement_free(m);
	else
		*measurement = m;
	return err;
}
