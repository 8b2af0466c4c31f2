/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Selects the active catalogs of a CPU: one base for each core PMU, and every overlay. The result
 * does not depend on the load order, so the module and the library select the same catalogs.
 */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_PRECEDENCE_H
#define PMUCAT_PRECEDENCE_H

#include "core/catalog/set.h"
#include "core/host/host.h"

/* A catalog that matches the CPU. The bitmaps have a bit for each CPU type of the host. */
struct pmucat_candidate {
	const struct pmucat_set_entry *entry;
	const struct pmucat_set_entry *overridden_by; /* on some CPU type; or NULL */
	u16 cpu_types;                                /* that the catalog matches */
	u16 active_types;     /* on which it provides unqualified names and aliases */
	u16 overridden_types; /* on which another base does */
};

struct pmucat_selection {
	/* Overlays, bases, then extension-only overlays; each class is sorted by name. */
	struct pmucat_candidate *candidates;
	u32 count;
	u32 nr_overlays;
};

#define pmucat_for_each_candidate(candidate, selection)					\
	for (candidate = (selection)->candidates;					\
	     candidate < (selection)->candidates + (selection)->count; candidate++)

static inline const struct pmucat_pmu_desc *pmucat_candidate_get_desc(const struct pmucat_candidate
									      *candidate)
{
	return &candidate->entry->catalog->core;
}

/* Inserts @entry unless @cpu_types is 0. The caller must have allocated the capacity. */
void pmucat_selection_insert_sorted(struct pmucat_selection *selection,
				    const struct pmucat_set_entry *entry, u32 cpu_types);
/* Call this after the last pmucat_selection_insert_sorted(). */
void pmucat_selection_choose_bases(struct pmucat_selection *selection);

/* The selection among @set for @cpu, or for @host if @cpu is NULL. Free it with kvfree(). */
struct pmucat_selection *pmucat_selection_create(const struct pmucat_set *set, const char *cpu,
						 const struct pmucat_host *host);

/* Loads the catalogs for @cpu (NULL for the host) and returns their selection. */
int pmucat_selection_get(struct pmucat_set *set, const char *cpu,
			 const struct pmucat_selection **selection, struct pmucat_error *error);
void pmucat_selection_put(const struct pmucat_set *set, const struct pmucat_selection *selection);

const struct pmucat_candidate *
pmucat_selection_find_candidate(const struct pmucat_selection *selection,
				const struct pmucat_catalog *catalog);

/* Whether @name is perf's name for the core PMU of @entry, on this host or another. */
bool pmucat_entry_has_pmu(const struct pmucat_set_entry *entry, struct pmucat_span name);

bool pmucat_candidates_share_pmu(const struct pmucat_candidate *a,
				 const struct pmucat_candidate *b);

/* The base that is active on all CPU types of @overlay, or NULL. */
const struct pmucat_candidate *pmucat_selection_find_base(const struct pmucat_selection *selection,
							  const struct pmucat_candidate *overlay);

/*
 * An overlay other than @candidate that defines the name of @entry for the same PMU, or NULL.
 * With @only_if_different, the overlay must give the name other config words.
 */
const struct pmucat_candidate *
pmucat_find_redefining_overlay(const struct pmucat_selection *selection,
			       const struct pmucat_candidate *candidate,
			       const struct pmucat_event *entry, bool only_if_different);

void pmucat_format_override_reason(const struct pmucat_candidate *candidate,
				   struct pmucat_text *text);

#endif
