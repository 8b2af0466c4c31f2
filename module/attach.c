// SPDX-License-Identifier: GPL-2.0
#include "alias_filter.h"
#include "aliases.h"
#include "attach.h"

static int stage_format_files(struct pmucat_device *device, const struct pmucat_pmu_desc *desc)
{
	for (u32 i = 0; i < desc->nr_fields; i++) {
		int err;

		if (!desc->fields[i].is_term)
			continue;
		err = pmucat_alias_stage_core_file(device, PMUCAT_PMU_FORMAT, desc, i);
		if (err && err != -EEXIST)
			return err;
	}
	return 0;
}

/* Returns a skip reason that depends on the other catalogs, or PMUCAT_SKIP_NONE. */
static enum pmucat_skip find_alias_conflict(const struct pmucat_selection *selection,
					    const struct pmucat_candidate *candidate,
					    const struct pmucat_device *device,
					    const struct pmucat_event *entry)
{
	bool is_overlay = pmucat_is_overlay(candidate->entry->catalog);

	if (pmucat_alias_is_staged(device, entry->name))
		return PMUCAT_SKIP_TAKEN;
	/* An overlay marks the base's definition as wrong, even if its own gets no alias. */
	if (!is_overlay && pmucat_find_redefining_overlay(selection, candidate, entry, false))
		return PMUCAT_SKIP_TAKEN;
	if (device->added[PMUCAT_PMU_EVENTS].nr_staged == PMUCAT_MAX_ALIASES)
		return PMUCAT_SKIP_FULL;
	if (is_overlay && pmucat_find_redefining_overlay(selection, candidate, entry, true))
		return PMUCAT_SKIP_AMBIGUOUS;
	return PMUCAT_SKIP_NONE;
}

int pmucat_stage_core_aliases(const struct pmucat_selection *selection,
			      const struct pmucat_candidate *candidate,
			      struct pmucat_device *device, const struct pmucat_binding *binding,
			      u8 *skips)
{
	const struct pmucat_pmu_desc *desc = pmucat_candidate_get_desc(candidate);
	int err = 0;

	pmucat_filter_aliases(desc, device, binding, skips);
	if (desc->family->has_no_format)
		err = stage_format_files(device, desc);

	for (u32 i = 0; i < desc->nr_events; i++) {
		cond_resched();
		if (!skips[i])
			skips[i] = find_alias_conflict(selection, candidate, device,
						       &desc->events[i]);
		if (skips[i])
			continue;
		if (!err)
			err = pmucat_alias_stage_core_file(device, PMUCAT_PMU_EVENTS, desc, i);
		if (err == -EEXIST) {
			skips[i] = PMUCAT_SKIP_DRIVER_NAME;
			err = 0;
		} else if (err) {
			skips[i] = PMUCAT_SKIP_PENDING;
		}
	}
	/* -ENOENT: the PMU was already unregistering during the initial scan. */
	return err == -ENOENT ? 0 : err;
}
