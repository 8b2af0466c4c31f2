// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/host/extensions.h"

enum priority { USER_OVERLAY, ACTIVE_BASE, INSTALLED_OVERLAY, NOT_SEARCHED };

static enum priority get_extension_priority(const struct pmucat_candidate *candidate)
{
	const struct pmucat_catalog *catalog = candidate->entry->catalog;

	if (!pmucat_is_overlay(catalog))
		return candidate->active_types ? ACTIVE_BASE : NOT_SEARCHED;
	/* A vendor's overlay, for a built-in CPU or an SoC, has a release; a user's has none. */
	return *catalog->provenance.release || catalog->provenance.flags & PMUCAT_INSTALLED ?
		       INSTALLED_OVERLAY :
		       USER_OVERLAY;
}

static int add_extension(struct pmucat_extension_list *extensions, struct pmucat_set *set,
			 const struct pmucat_set_entry *entry, struct pmucat_error *error)
{
	const struct pmucat_extension *extension;
	int err = pmucat_set_get_extension(set, entry, &extension, error);

	if (err || !extension)
		return err;
	if (extensions->count == PMUCAT_MAX_EXTENSIONS)
		return pmucat_fail(error, -E2BIG,
				   "more than %u catalogs have uncore events or metrics for this CPU",
				   PMUCAT_MAX_EXTENSIONS);
	extensions->list[extensions->count++] = extension;
	return 0;
}

int pmucat_add_selected_extensions(struct pmucat_extension_list *extensions, struct pmucat_set *set,
				   const struct pmucat_selection *selection,
				   struct pmucat_error *error)
{
	const struct pmucat_candidate *candidate;
	int err = 0;

	if (selection->count == 1 && get_extension_priority(selection->candidates) < NOT_SEARCHED)
		return add_extension(extensions, set, selection->candidates->entry, error);
	for (enum priority priority = USER_OVERLAY; priority < NOT_SEARCHED; priority++)
		pmucat_for_each_candidate(candidate, selection)
			if (!err && get_extension_priority(candidate) == priority)
				err = add_extension(extensions, set, candidate->entry, error);
	return err;
}

/* For a built-in catalog of another CPU: the extensions for that CPU, overlays first. */
static int add_same_cpu_extensions(struct pmucat_extension_list *extensions, struct pmucat_set *set,
				   const struct pmucat_set_entry *named_catalog,
				   struct pmucat_error *error)
{
	const struct pmucat_set_entry *entry;
	int err = pmucat_set_load_cpu_catalogs(set, named_catalog, error);

	for (int pass = 0; pass < 2; pass++)
		pmucat_for_each_set_entry(entry, set)
			if (!err && entry->catalog->has_extension &&
			    pmucat_is_overlay(entry->catalog) == !pass &&
			    pmucat_cpuid_patterns_overlap(entry->catalog->cpus,
							  named_catalog->catalog->cpus))
				err = add_extension(extensions, set, entry, error);
	return err;
}

int pmucat_find_extensions(struct pmucat_extension_list *extensions, struct pmucat_set *set,
			   const char *cpu, const struct pmucat_set_entry *named_catalog,
			   struct pmucat_error *error)
{
	const struct pmucat_selection *selection;
	int err;

	extensions->count = 0;
	if (named_catalog && named_catalog->catalog->image)
		return add_extension(extensions, set, named_catalog, error);
	if (named_catalog && (cpu ? !pmucat_cpuid_matches(named_catalog->catalog->cpus, cpu) :
				    !named_catalog->binding))
		return add_same_cpu_extensions(extensions, set, named_catalog, error);
	err = pmucat_selection_get(set, cpu, &selection, error);
	if (err)
		return err;
	err = pmucat_add_selected_extensions(extensions, set, selection, error);
	pmucat_selection_put(set, selection);
	return err;
}
