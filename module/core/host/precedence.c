// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/cpuid.h"
#include "core/host/binding.h"
#include "core/host/precedence.h"

enum origin { BUILT_IN, INSTALLED, USER };

static const struct pmucat_catalog *get_catalog(const struct pmucat_candidate *candidate)
{
	return candidate->entry->catalog;
}

static enum origin get_origin(const struct pmucat_catalog *catalog)
{
	if (!catalog->image)
		return BUILT_IN;
	return catalog->provenance.flags & PMUCAT_INSTALLED ? INSTALLED : USER;
}

/* By origin. Within an origin, a base whose CPUs the user gave outranks one from a mapfile. */
static u32 get_precedence(const struct pmucat_catalog *catalog)
{
	return get_origin(catalog) * 2 + !!(catalog->provenance.flags & PMUCAT_CPUS_GIVEN);
}

/* 0 for an overlay, 1 for a base, 2 for an overlay that has only an extension. */
static int get_sort_class(const struct pmucat_catalog *catalog)
{
	return pmucat_is_extension_only(catalog) ? 2 : !pmucat_is_overlay(catalog);
}

static bool catalog_sorts_before(const struct pmucat_catalog *a, const struct pmucat_catalog *b)
{
	return (get_sort_class(a) - get_sort_class(b) ?: strcmp(a->name, b->name)) < 0;
}

void pmucat_selection_insert_sorted(struct pmucat_selection *selection,
				    const struct pmucat_set_entry *entry, u32 cpu_types)
{
	struct pmucat_candidate *slot = selection->candidates + selection->count;

	if (!cpu_types)
		return;
	while (slot > selection->candidates &&
	       catalog_sorts_before(entry->catalog, get_catalog(slot - 1))) {
		*slot = slot[-1];
		slot--;
	}
	*slot = (struct pmucat_candidate){ .entry = entry, .cpu_types = cpu_types };
	selection->count++;
	if (!get_sort_class(entry->catalog)) {
		slot->active_types = cpu_types;
		selection->nr_overlays++;
	}
}

bool pmucat_candidates_share_pmu(const struct pmucat_candidate *a, const struct pmucat_candidate *b)
{
	const struct pmucat_pmu_desc *desc_a = pmucat_candidate_get_desc(a);
	const struct pmucat_pmu_desc *desc_b = pmucat_candidate_get_desc(b);

	return a->cpu_types & b->cpu_types &&
	       (desc_a->family->any_pmu_name || desc_b->family->any_pmu_name ||
		!strcmp(desc_a->pmu, desc_b->pmu));
}

/* The undecided bases in [@first, @end) that are for the PMU of @first on @cpu_type. */
struct conflict {
	struct pmucat_candidate *first, *end;
	u32 cpu_type;
};

static bool is_precedence_unresolved(const struct pmucat_candidate *candidate, u32 cpu_type)
{
	u32 decided = candidate->active_types | candidate->overridden_types;

	return candidate->cpu_types & ~decided & cpu_type &&
	       !pmucat_is_extension_only(get_catalog(candidate));
}

static bool competes_for_pmu(const struct conflict *conflict,
			     const struct pmucat_candidate *candidate)
{
	return is_precedence_unresolved(candidate, conflict->cpu_type) &&
	       pmucat_candidates_share_pmu(conflict->first, candidate);
}

static bool is_newer_base(const struct pmucat_candidate *a, const struct pmucat_candidate *b)
{
	return pmucat_is_newer_base(&get_catalog(a)->provenance, &get_catalog(b)->provenance);
}

static const struct pmucat_candidate *find_newer_base(const struct conflict *conflict,
						      const struct pmucat_candidate *candidate)
{
	for (const struct pmucat_candidate *other = conflict->first; other < conflict->end; other++)
		if (competes_for_pmu(conflict, other) && is_newer_base(other, candidate))
			return other;
	return NULL;
}

/* The highest-ranked base for which no newer base exists. The first by name breaks a tie. */
static struct pmucat_candidate *choose_winning_base(const struct conflict *conflict)
{
	struct pmucat_candidate *winner = NULL;

	for (struct pmucat_candidate *candidate = conflict->first; candidate < conflict->end;
	     candidate++) {
		if (!competes_for_pmu(conflict, candidate) ||
		    (winner &&
		     get_precedence(get_catalog(candidate)) <= get_precedence(get_catalog(winner))))
			continue;
		if (!find_newer_base(conflict, candidate))
			winner = candidate;
		cond_resched();
	}
	/* Contradictory releases and revisions can form a cycle, in which no base is the newest. */
	return winner ?: conflict->first;
}

static void resolve_base_conflict(const struct conflict *conflict)
{
	struct pmucat_candidate *winner = choose_winning_base(conflict);

	for (struct pmucat_candidate *loser = conflict->first; loser < conflict->end; loser++) {
		const struct pmucat_candidate *newer = NULL;

		if (loser == winner || !competes_for_pmu(conflict, loser))
			continue;
		/* If @loser lost only because a newer base exists, report that base. */
		if (get_precedence(get_catalog(loser)) >= get_precedence(get_catalog(winner)) &&
		    !is_newer_base(winner, loser))
			newer = find_newer_base(conflict, loser);
		loser->overridden_by = (newer ?: winner)->entry;
	}
	for (struct pmucat_candidate *loser = conflict->first; loser < conflict->end; loser++)
		if (loser != winner && competes_for_pmu(conflict, loser))
			loser->overridden_types |= conflict->cpu_type;
	winner->active_types |= conflict->cpu_type;
}

void pmucat_selection_choose_bases(struct pmucat_selection *selection)
{
	struct conflict conflict = { .end = selection->candidates + selection->count };

	pmucat_for_each_candidate(conflict.first, selection)
		for (conflict.cpu_type = 1; conflict.cpu_type <= conflict.first->cpu_types;
		     conflict.cpu_type <<= 1)
			if (is_precedence_unresolved(conflict.first, conflict.cpu_type))
				resolve_base_conflict(&conflict);
}

struct pmucat_selection *pmucat_selection_create(const struct pmucat_set *set, const char *cpu,
						 const struct pmucat_host *host)
{
	struct pmucat_selection *selection;
	const struct pmucat_set_entry *entry;
	size_t capacity = 0;

	pmucat_for_each_set_entry(entry, set)
		capacity++;
	selection = kvmalloc(sizeof(*selection) + capacity * sizeof(*selection->candidates),
			     GFP_KERNEL);
	if (!selection)
		return NULL;
	*selection = (struct pmucat_selection){ .candidates = (void *)(selection + 1) };

	pmucat_for_each_set_entry(entry, set) {
		const char *cpus = entry->catalog->cpus;

		/* Another thread may have added entries since they were counted. */
		if (!capacity--)
			break;
		pmucat_selection_insert_sorted(selection, entry,
					       cpu ? pmucat_cpuid_matches(cpus, cpu) :
						     pmucat_host_match_cpu_types(host, cpus));
		cond_resched();
	}
	pmucat_selection_choose_bases(selection);
	return selection;
}

static const struct pmucat_selection *get_cached_selection(const struct pmucat_set *set,
							   const char *cpu)
{
	/* Pairs with the release in the set's loader. */
	return cpu == set->cpu ? smp_load_acquire(&set->selection) : NULL;
}

int pmucat_selection_get(struct pmucat_set *set, const char *cpu,
			 const struct pmucat_selection **selection, struct pmucat_error *error)
{
	static const struct pmucat_host no_host;
	int err;

	*selection = get_cached_selection(set, cpu);
	if (likely(*selection))
		return 0;
	if (set->loader) {
		err = set->loader->load_for_cpu(set, cpu, error);
		if (err)
			return err;
	}
	*selection = get_cached_selection(set, cpu) ?: pmucat_selection_create(set, cpu, &no_host);
	return *selection ? 0 : pmucat_fail(error, -ENOMEM, "out of memory for catalog selection");
}

void pmucat_selection_put(const struct pmucat_set *set, const struct pmucat_selection *selection)
{
	if (selection != get_cached_selection(set, set->cpu))
		kvfree((void *)selection);
}

const struct pmucat_candidate *pmucat_selection_find_candidate(const struct pmucat_selection
								       *selection,
							       const struct pmucat_catalog *catalog)
{
	const struct pmucat_candidate *candidate;

	pmucat_for_each_candidate(candidate, selection)
		if (get_catalog(candidate) == catalog)
			return candidate;
	return NULL;
}

bool pmucat_entry_has_pmu(const struct pmucat_set_entry *entry, struct pmucat_span name)
{
	const struct pmucat_pmu_desc *desc = &entry->catalog->core;

	if (pmucat_span_equals(name, desc->pmu))
		return true;
	if (pmucat_is_bound(entry->binding))
		return pmucat_span_equals(name, entry->binding->pmu);
	/* For another host, accept any name that Arm's driver can give a PMU. */
	return desc->family->any_pmu_name && name.length > strlen("armv8_") &&
	       pmucat_span_starts_with(name, "armv");
}

const struct pmucat_candidate *pmucat_selection_find_base(const struct pmucat_selection *selection,
							  const struct pmucat_candidate *overlay)
{
	const struct pmucat_candidate *base;

	pmucat_for_each_candidate(base, selection)
		if (!pmucat_is_overlay(get_catalog(base)) &&
		    pmucat_candidates_share_pmu(base, overlay) &&
		    !(overlay->cpu_types & ~base->active_types) &&
		    pmucat_candidate_get_desc(base)->family ==
			    pmucat_candidate_get_desc(overlay)->family)
			return base;
	return NULL;
}

const struct pmucat_candidate *
pmucat_find_redefining_overlay(const struct pmucat_selection *selection,
			       const struct pmucat_candidate *candidate,
			       const struct pmucat_event *entry, bool only_if_different)
{
	const struct pmucat_candidate *overlay = selection->candidates;

	for (; overlay < selection->candidates + selection->nr_overlays; overlay++) {
		const struct pmucat_event *other;

		if (overlay == candidate || !pmucat_candidates_share_pmu(overlay, candidate))
			continue;
		other = pmucat_desc_find_entry(pmucat_candidate_get_desc(overlay), entry->name);
		if (other && other->role != PMUCAT_BASE_EVENT &&
		    (!only_if_different || other->config != entry->config ||
		     other->config1 != entry->config1))
			return overlay;
	}
	return NULL;
}

void pmucat_format_override_reason(const struct pmucat_candidate *candidate,
				   struct pmucat_text *text)
{
	static const char *const origins[] = {
		[BUILT_IN] = "built in",
		[INSTALLED] = "the installation's",
		[USER] = "yours",
	};
	const struct pmucat_catalog *winner = candidate->overridden_by->catalog;
	const struct pmucat_catalog *loser = get_catalog(candidate);
	const struct pmucat_provenance *new = &winner->provenance, *old = &loser->provenance;

	pmucat_text_printf(text, "%s has precedence, as ", winner->name);
	if (pmucat_is_newer_base(new, old) && *old->release && strcmp(new->release, old->release))
		pmucat_text_printf(text, "it is newer (%s, against %s)",
				   pmucat_provenance_get_version(new), old->release);
	else if (pmucat_is_newer_base(new, old))
		pmucat_text_printf(text, "it is newer (%s, against %s)", new->revision,
				   old->revision);
	else if (get_origin(winner) != get_origin(loser))
		pmucat_text_printf(text, "it is %s and %s is %s", origins[get_origin(winner)],
				   loser->name, origins[get_origin(loser)]);
	else if (get_precedence(winner) != get_precedence(loser))
		pmucat_text_add(text, "it was imported explicitly for this CPU");
	else
		pmucat_text_add(text, "neither is known to be newer and its name comes first");
}
