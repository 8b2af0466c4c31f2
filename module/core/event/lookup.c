// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/lookup.h"
#include "core/host/precedence.h"

static int load_pmu_list(struct pmucat_lookup *lookup)
{
	static const struct pmucat_pmu_list empty_list;
	struct pmucat_set *set = lookup->set;
	int err;

	lookup->pmu_list = &empty_list;
	if (lookup->cpu || (lookup->named_catalog && !lookup->named_catalog->binding))
		return 0;
	/* Pairs with the release in the set's loader. */
	if (!smp_load_acquire(&set->instances) && set->loader) {
		err = set->loader->find_instances(set, lookup->error);
		if (err)
			return err;
	}
	lookup->pmu_list = set->instances ?: &empty_list;
	return 0;
}

static bool is_bound_to_pmu(const struct pmucat_set_entry *entry, const struct pmucat_pmu *pmu)
{
	return pmucat_is_bound(entry->binding) && entry->binding->type == pmu->type;
}

static void add_core_type(struct pmucat_lookup *lookup, const struct pmucat_set_entry *entry,
			  const struct pmucat_pmu *pmu)
{
	if (lookup->nr_cores < ARRAY_SIZE(lookup->cores))
		lookup->cores[lookup->nr_cores++] = (struct pmucat_core){ .entry = entry,
									  .pmu = pmu };
}

/* An active base describes its core. Without a base, the first overlay does. */
static bool catalog_defines_core_type(const struct pmucat_selection *selection,
				      const struct pmucat_candidate *candidate)
{
	const struct pmucat_candidate *other;

	if (!candidate->active_types || !pmucat_is_overlay(candidate->entry->catalog))
		return candidate->active_types;
	pmucat_for_each_candidate(other, selection)
		if (other->active_types && pmucat_candidates_share_pmu(other, candidate) &&
		    (other < candidate || !pmucat_is_overlay(other->entry->catalog)))
			return false;
	return true;
}

int pmucat_lookup_find_pmus(struct pmucat_lookup *lookup)
{
	int err = load_pmu_list(lookup);
	const struct pmucat_pmu_list *pmu_list = lookup->pmu_list;
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;

	if (err)
		return err;
	/* One core for each core PMU of the host or, if there is none, for each active catalog. */
	for (u32 i = 0; i < pmu_list->nr_cores; i++)
		if (!lookup->named_catalog ||
		    is_bound_to_pmu(lookup->named_catalog, &pmu_list->pmus[i]))
			add_core_type(lookup, lookup->named_catalog, &pmu_list->pmus[i]);
	if (lookup->named_catalog) {
		if (!lookup->nr_cores)
			add_core_type(lookup, lookup->named_catalog, NULL);
		return 0;
	}

	err = pmucat_selection_get(lookup->set, lookup->cpu, &selection, lookup->error);
	if (err)
		return err;
	pmucat_for_each_candidate(candidate, selection) {
		if (!catalog_defines_core_type(selection, candidate))
			continue;
		if (!pmu_list->nr_cores)
			add_core_type(lookup, candidate->entry, NULL);
		for (u32 i = 0; pmu_list->nr_cores && i < lookup->nr_cores; i++)
			if (is_bound_to_pmu(candidate->entry, lookup->cores[i].pmu))
				lookup->cores[i].entry = candidate->entry;
	}
	pmucat_selection_put(lookup->set, selection);
	return 0;
}

int pmucat_lookup_init_encoding(struct pmucat_lookup *lookup, enum pmucat_event_type event_type)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	struct pmucat_parsed_event *parsed = &lookup->parsed;
	int err = lookup->syntax_err;

	if (err)
		return err;
	err = pmucat_extract_modifier_words(parsed, lookup->error);
	if (err)
		return err;
	encoding->event_type = event_type;
	encoding->name = lookup->name;
	encoding->is_unqualified = !lookup->named_catalog && !lookup->pmu.length;
	if (parsed->modifiers.flags & PMUCAT_LABELLED)
		encoding->label = parsed->modifiers.label;
	err = pmucat_modifiers_apply(&parsed->modifiers, encoding->desc, &encoding->config,
				     lookup->error);
	return pmucat_lookup_set_error_span(lookup, err);
}
