// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Encodes a group of strings for the scheduler, which also needs the base of each overlay. */
#include "core/event/encode.h"
#include "core/host/precedence.h"

int pmucat_find_overlay_base(struct pmucat_set *set, const char *cpu,
			     const struct pmucat_set_entry *entry,
			     const struct pmucat_pmu_desc **base_desc, struct pmucat_error *error)
{
	const char *cpus = entry->catalog->cpus, *rest = cpus;
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;
	char first_pattern[PMUCAT_ID_SIZE];
	int err;

	*base_desc = NULL;
	if (!pmucat_is_overlay(entry->catalog) ||
	    !pmucat_cpuid_copy_next_pattern(&rest, first_pattern))
		return 0;
	/* If the overlay is not for @cpu, its base must cover all of the overlay's CPUs. */
	if (cpu ? !pmucat_cpuid_matches(cpus, cpu) : !entry->binding)
		cpu = first_pattern;
	err = pmucat_selection_get(set, cpu, &selection, error);
	if (err)
		return err;

	candidate = pmucat_selection_find_candidate(selection, entry->catalog);
	candidate = candidate ? pmucat_selection_find_base(selection, candidate) : NULL;
	if (candidate && (cpu != first_pattern ||
			  pmucat_cpuid_patterns_cover(candidate->entry->catalog->cpus, cpus)))
		*base_desc = pmucat_candidate_get_desc(candidate);
	pmucat_selection_put(set, selection);
	return 0;
}

/* Finding a base may read files, so reuse the base of an earlier event of the same catalog. */
static int set_overlay_base(struct pmucat_set *set, const char *cpu,
			    struct pmucat_encoding *encodings, size_t index,
			    struct pmucat_error *error)
{
	struct pmucat_encoding *encoding = &encodings[index];
	const struct pmucat_catalog *catalog = encoding->desc->catalog;

	if (!pmucat_is_overlay(catalog))
		return 0;
	while (index--) {
		if (encodings[index].desc == encoding->desc) {
			encoding->base_desc = encodings[index].base_desc;
			return 0;
		}
	}
	return pmucat_find_overlay_base(set, cpu, pmucat_set_find_name(set, catalog->name),
					&encoding->base_desc, error);
}

/* In a group with another CPU's events, an unqualified "cycles" is for that CPU too. */
static void retarget_generic_events(struct pmucat_encoding *encodings, size_t count)
{
	struct pmucat_encoding *end = encodings + count, *other = encodings;

	while (other < end && (!pmucat_is_core_event(other) || pmucat_is_generic_event(other)))
		other++;
	if (other == end || other->config.type != PMUCAT_TYPE_NONE || other->binding)
		return;
	for (struct pmucat_encoding *encoding = encodings; encoding < end; encoding++) {
		if (!pmucat_is_generic_event(encoding) || !encoding->is_unqualified)
			continue;
		encoding->desc = other->desc;
		encoding->base_desc = other->base_desc;
		encoding->binding = NULL;
		encoding->config.type = PMUCAT_TYPE_NONE;
		encoding->config.flags &= ~PMUCAT_ON_HOST;
	}
}

int pmucat_encode_strings(struct pmucat_set *set, const char *cpu, const char *const *events,
			  size_t count, struct pmucat_encoding *encodings,
			  struct pmucat_error *error)
{
	for (size_t i = 0; i < count; i++) {
		int err = pmucat_encode_string(set, cpu, events[i],
					       pmucat_get_capped_strlen(events[i]), &encodings[i],
					       error);

		if (!err)
			err = set_overlay_base(set, cpu, encodings, i, error);
		if (err) {
			if (error)
				error->index = i;
			return err;
		}
	}
	retarget_generic_events(encodings, count);
	return 0;
}
