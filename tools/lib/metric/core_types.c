// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The core types of a measurement, and the lookup of their metrics and metric groups. */
#include <search.h>

#include "lib/metric/core_types.h"
#include "lib/store/store.h"

struct metric_group {
	struct pmucat_span name;
	struct pmucat_group_member *first;
	struct pmucat_group_member **end;
};

static bool is_active_base_catalog(const struct pmucat_candidate *candidate)
{
	return candidate->active_types && !pmucat_is_overlay(candidate->entry->catalog);
}

/* An extension whose catalog shares a PMU with no base catalog applies to all of them. */
static bool extension_applies_to_base(const struct pmucat_selection *selection,
				      const struct pmucat_candidate *base,
				      const struct pmucat_extension *extension)
{
	const struct pmucat_candidate *owner, *other;

	pmucat_for_each_candidate(owner, selection) {
		if (strcmp(owner->entry->catalog->name, extension->catalog->name) ||
		    (base && pmucat_candidates_share_pmu(owner, base)))
			continue;
		pmucat_for_each_candidate(other, selection)
			if (is_active_base_catalog(other) &&
			    pmucat_candidates_share_pmu(owner, other))
				return false;
	}
	return true;
}

static void add_core_type(struct pmucat_measurement *m, const struct pmucat_selection *selection,
			  const struct pmucat_candidate *base, const char *pmu,
			  const struct pmucat_extension_list *extensions)
{
	struct pmucat_core_type *core;

	for (core = m->cores; core < m->cores + m->nr_cores; core++)
		if (!strcmp(core->pmu, pmu))
			return;
	if (m->nr_cores == PMUCAT_MAX_CORE_PMUS)
		return;
	m->nr_cores++;
	core->base = base ? base->entry : nullptr;
	core->pmu = pmu;
	for (u32 i = 0; i < extensions->count; i++)
		if (extension_applies_to_base(selection, base, extensions->list[i]))
			core->extensions.list[core->extensions.count++] = extensions->list[i];
}

static int add_core_types(struct pmucat_measurement *m, struct pmucat_error *error)
{
	const struct pmucat_host *host = m->cat->set.cpu ? nullptr : pmucat_store_get_host(m->cat);
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *base;
	struct pmucat_set *set = &m->cat->set;
	struct pmucat_extension_list extensions;
	int err = pmucat_get_usable_extensions(m->cat, nullptr, &extensions, error);

	if (err)
		return err;
	err = pmucat_selection_get(set, set->cpu, &selection, error);
	if (err)
		return err;
	/* The performance cores of a hybrid CPU come first. */
	for (u32 pass = 0; pass < 2; pass++)
		pmucat_for_each_candidate(base, selection) {
			const char *pmu = pmucat_catalog_pmu(m->cat, base->entry->catalog);

			if (is_active_base_catalog(base) && (pass || !strcmp(pmu, "cpu_core")))
				add_core_type(m, selection, base, pmu, &extensions);
		}
	for (u32 i = 0; host && i < host->nr_pmus; i++)
		add_core_type(m, selection, nullptr, host->pmus[i].name, &extensions);
	if (!m->nr_cores)
		add_core_type(m, selection, nullptr, "", &extensions);
	pmucat_selection_put(set, selection);
	return 0;
}

int pmucat_measurement_create(struct pmucat *cat, bool with_core_types,
			      struct pmucat_measurement **result, struct pmucat_error *error)
{
	struct pmucat_measurement *m = calloc(1, sizeof(*m));
	int err;

	if (!m)
		return pmucat_fail(error, -ENOMEM, "out of memory for a measurement");
	m->cat = cat;
	err = with_core_types ? add_core_types(m, error) : 0;
	if (err)
		free(m);
	else
		*result = m;
	return err;
}

const char *pmucat_get_core_family(const struct pmucat_core_type *core)
{
	const struct pmucat_catalog *catalog = core->base ? core->base->catalog : nullptr;

	if (!catalog)
		return "none";
	if (strcmp(catalog->core.family->name, "x86"))
		return catalog->core.family->name;
	return strcasestr(catalog->cpus, "GenuineIntel") ? "intel" : "zen";
}

const struct pmucat_metric_entry *pmucat_find_metric_entry(const struct pmucat_extension_list *list,
							   struct pmucat_span name,
							   const struct pmucat_extension **owner)
{
	const struct pmucat_metric_entry *entry = nullptr;

	for (u32 i = 0; i < list->count && !entry; i++) {
		entry = pmucat_extension_find_metric(list->list[i], name);
		if (owner)
			*owner = list->list[i];
	}
	return entry;
}

bool pmucat_is_metric_visible(const struct pmucat_extension_list *extensions,
			      const struct pmucat_metric_entry *entry)
{
	struct pmucat_span name = pmucat_span_from_string(entry->name);

	return pmucat_find_metric_entry(extensions, name, nullptr) == entry;
}

struct pmucat_span pmucat_parse_next_group_name(const char **groups)
{
	struct pmucat_span group = { .text = *groups, .length = strcspn(*groups, ";") };

	*groups += group.length + !!group.text[group.length];
	return group;
}

bool pmucat_has_metric_group(const char *groups, struct pmucat_span name, bool ignore_case)
{
	while (*groups) {
		struct pmucat_span group = pmucat_parse_next_group_name(&groups);

		if (group.length && pmucat_spans_are_equal(group, name) &&
		    (ignore_case || !memcmp(group.text, name.text, name.length)))
			return true;
	}
	return false;
}

static int compare_group_names(const void *left, const void *right)
{
	const struct pmucat_span *a = left, *b = right;

	return (int)a->length - (int)b->length ?: strncasecmp(a->text, b->text, a->length);
}

static void add_group_member(struct pmucat_measurement *m, struct pmucat_core_type *core,
			     struct pmucat_span name, const struct pmucat_metric_entry *entry)
{
	bool is_new;
	struct metric_group *group =
		pmucat_tree_intern(&core->group_tree, &(struct metric_group){ .name = name },
				   sizeof(*group), compare_group_names, &is_new);
	struct pmucat_group_member *member = pmucat_arena_alloc(m, sizeof(*member));

	if (!pmucat_check_allocation(m, group) || !member)
		return;
	member->entry = entry;
	*(group->end ?: &group->first) = member;
	group->end = &member->next;
}

static void index_groups(struct pmucat_measurement *m, struct pmucat_core_type *core,
			 const struct pmucat_extension *extension)
{
	for (u32 i = 0; i < extension->nr_metrics; i++) {
		for (const char *groups = extension->metrics[i].groups; *groups;) {
			struct pmucat_span name = pmucat_parse_next_group_name(&groups);

			if (name.length)
				add_group_member(m, core, name, &extension->metrics[i]);
		}
	}
}

/* Groups are indexed at the first lookup, as a measurement may look up thousands of names. */
const struct pmucat_group_member *pmucat_find_metric_group(struct pmucat_measurement *m,
							   struct pmucat_core_type *core,
							   struct pmucat_span name)
{
	struct metric_group **node;

	while (core->indexed_extension_count < core->extensions.count)
		index_groups(m, core, core->extensions.list[core->indexed_extension_count++]);
	node = tfind(&name, &core->group_tree, compare_group_names);
	return node ? (*node)->first : nullptr;
}
