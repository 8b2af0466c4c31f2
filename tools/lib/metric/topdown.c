// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The top-down tree. Linux's tables put the children of the metric NAME in the group NAME_group. */
#include "lib/metric/bind.h"
#include "lib/metric/core_types.h"

#define SUFFIX	"_group"

static const struct pmucat_metric_entry *find_parent_entry(const struct pmucat_core_type *core,
							   const char *groups)
{
	const struct pmucat_metric_entry *parent = nullptr;

	while (*groups && !parent) {
		struct pmucat_span name = pmucat_parse_next_group_name(&groups);

		if (name.length <= strlen(SUFFIX))
			continue;
		name.length -= strlen(SUFFIX);
		if (!strncmp(name.text + name.length, SUFFIX, strlen(SUFFIX)))
			parent = pmucat_find_metric_entry(&core->extensions, name, nullptr);
	}
	return parent;
}

/* Returns the entry of @metric or, for a preset, of the metric that its formula starts with. */
static const struct pmucat_metric_entry *get_metric_entry(const struct pmucat_bound_metric *metric)
{
	const char *text = metric->preset ? metric->public.formula : metric->public.name;
	struct pmucat_span name = { .text = text, .length = text ? strcspn(text, " ") : 0 };

	return text ? pmucat_find_metric_entry(&metric->core->extensions, name, nullptr) : nullptr;
}

static bool is_topdown_metric(const struct pmucat_metric *metric)
{
	return pmucat_is_percentage(metric) &&
	       (strcasestr(metric->groups, "topdown") || strstr(metric->groups, "PipelineL"));
}

static bool is_pipeline_percentage(const struct pmucat_metric *metric)
{
	return pmucat_is_percentage(metric) &&
	       (is_topdown_metric(metric) || strcasestr(metric->unit, "slots") ||
		strcasestr(metric->unit, "cycles"));
}

static const struct pmucat_figure *find_selected_result(const struct pmucat_core_type *core,
							const struct pmucat_metric_entry *entry)
{
	const struct pmucat_bound_metric *metric = pmucat_map_find(&core->metric_map, entry->name);

	for (u32 i = 0; i < PMUCAT_NR_PRESETS && !(metric && metric->selected); i++)
		if (core->presets[i] && get_metric_entry(core->presets[i]) == entry)
			metric = core->presets[i];
	if (!metric || !metric->selected || !is_topdown_metric(&metric->public))
		return nullptr;
	return &metric->selected->result;
}

/* A user's groups may form a cycle, and then no metric in it has a parent. */
static const struct pmucat_figure *find_selected_ancestor(const struct pmucat_bound_metric *metric)
{
	auto entry = find_parent_entry(metric->core, metric->public.groups);
	const struct pmucat_figure *nearest = nullptr;

	for (u32 depth = 0; entry && depth < PMUCAT_MAX_REFERENCE_DEPTH; depth++) {
		nearest = nearest ?: find_selected_result(metric->core, entry);
		entry = find_parent_entry(metric->core, entry->groups);
	}
	return entry ? nullptr : nearest;
}

static const char *find_child_group(struct pmucat_measurement *m,
				    const struct pmucat_bound_metric *metric)
{
	const struct pmucat_metric_entry *entry = get_metric_entry(metric);

	if (entry) {
		auto group =
			pmucat_span_from_string(pmucat_arena_printf(m, "%s" SUFFIX, entry->name));
		auto member = pmucat_find_metric_group(m, metric->core, group);

		for (; member; member = member->next)
			if (pmucat_has_metric_group(member->entry->groups, group, false))
				return group.text;
	}
	return metric->preset ? metric->preset->next_group : nullptr;
}

void pmucat_build_topdown_tree(struct pmucat_measurement *m)
{
	for (size_t i = 0; i < m->selected_count; i++) {
		struct pmucat_selected_metric *selected = m->selected[i];

		selected->result.is_topdown = is_topdown_metric(&selected->metric->public);
		selected->has_range = is_pipeline_percentage(&selected->metric->public);
		if (!selected->result.is_topdown)
			continue;
		selected->result.parent = find_selected_ancestor(selected->metric);
		selected->result.next = find_child_group(m, selected->metric);
	}
}
