// SPDX-License-Identifier: GPL-2.0
#include <linux/bitmap.h>

#include "alias_filter.h"
#include "aliases.h"
#include "attach_uncore.h"
#include "core/event/sysfs.h"
#include "core/host/extensions.h"
#include "core/host/pmu_name.h"

LIST_HEAD(pmucat_alias_requests);

/* State for one extension at a time. Too large for the stack; protected by the bus lock. */
static struct {
	const struct pmucat_selection *selection;
	struct pmucat_extension_list extensions;
	const struct pmucat_extension *extension;
	u32 capacity; /* aliases that can still be staged without a request */
	u32 nr_instances[PMUCAT_MAX_UNCORE_DESCS]; /* 0 unless all instances are ready */
	u32 nr_aliases[PMUCAT_MAX_UNCORE_DESCS];   /* still to be staged, over all instances */
	DECLARE_BITMAP(excluded, PMUCAT_MAX_EVENTS);
	struct pmucat_terms terms;
	int err;
} work;

static const struct pmucat_uncore_entry *find_entry_lower_bound(const char *name)
{
	return pmucat_extension_find_lower_bound(work.extension, pmucat_span_from_string(name));
}

static bool entry_has_name(const struct pmucat_uncore_entry *entry, const char *name)
{
	return entry < work.extension->entries + work.extension->nr_entries &&
	       !strcasecmp(entry->name, name);
}

static void exclude_name(const char *name)
{
	for (const struct pmucat_uncore_entry *entry = find_entry_lower_bound(name);
	     entry_has_name(entry, name); entry++)
		__set_bit(entry - work.extension->entries, work.excluded);
}

static void exclude_driver_file(const struct pmucat_driver_file *file, void *unused)
{
	exclude_name(file->attr->name);
}

/* perf sums the events of that name on all PMUs, so a name must be unique. */
static bool has_name_conflict(const struct pmucat_uncore_entry *entry)
{
	struct pmucat_span name = pmucat_span_from_string(entry->name);
	const struct pmucat_candidate *candidate;

	for (const struct pmucat_uncore_entry *duplicate = entry + 1;
	     entry_has_name(duplicate, entry->name); duplicate++)
		if (work.nr_instances[duplicate->desc_index])
			return true;
	pmucat_for_each_candidate(candidate, work.selection)
		if (candidate->active_types &&
		    pmucat_desc_find_entry(pmucat_candidate_get_desc(candidate), entry->name))
			return true;
	for (u32 i = 0; work.extensions.list[i] != work.extension; i++)
		if (pmucat_extension_find_entry(work.extensions.list[i], NULL, name))
			return true;
	return pmucat_is_reserved_by_perf(entry->name);
}

static bool is_entry_excluded(const struct pmucat_uncore_entry *entry)
{
	return !work.nr_instances[entry->desc_index] ||
	       test_bit(entry - work.extension->entries, work.excluded);
}

static u32 count_instances_if_all_ready(const struct pmucat_uncore_desc *desc)
{
	const struct pmucat_device *device;
	u32 count = 0;

	list_for_each_entry(device, &pmucat_devices, list) {
		if (!pmucat_uncore_desc_has_instance(desc, &device->pmu))
			continue;
		if (!device->is_ready)
			return 0;
		count++;
	}
	return count;
}

static void filter_and_count_aliases(void)
{
	const struct pmucat_uncore_entry *entry;
	const struct pmucat_device *device;

	bitmap_zero(work.excluded, work.extension->nr_entries);
	memset(work.nr_aliases, 0, sizeof(work.nr_aliases));
	list_for_each_entry(device, &pmucat_devices, list) {
		exclude_name(device->pmu.name);
		pmucat_bus_visit_files(device, "events", exclude_driver_file, NULL);
		pmucat_bus_visit_files(device, "format", exclude_driver_file, NULL);
		cond_resched();
	}
	pmucat_for_each_uncore_entry(entry, work.extension) {
		if (!is_entry_excluded(entry) && has_name_conflict(entry))
			exclude_name(entry->name);
		if (!is_entry_excluded(entry) && !entry->flags)
			work.nr_aliases[entry->desc_index] += work.nr_instances[entry->desc_index];
		cond_resched();
	}
}

/* Stages @entry on all instances, or on none if one lacks a term or would truncate it. */
static bool stage_entry_aliases(const struct pmucat_uncore_entry *entry)
{
	const struct pmucat_uncore_desc *desc = &work.extension->descs[entry->desc_index];
	struct pmucat_code config = { };
	struct pmucat_device *device;
	int err = 0;

	__set_bit(entry - work.extension->entries, work.excluded);
	pmucat_terms_parse(&work.terms, entry->terms);
	list_for_each_entry(device, &pmucat_devices, list)
		if (pmucat_uncore_desc_has_instance(desc, &device->pmu) &&
		    pmucat_encode_terms(&device->pmu, NULL, &work.terms, &config, NULL))
			return false;
	list_for_each_entry(device, &pmucat_devices, list)
		if (!err && pmucat_uncore_desc_has_instance(desc, &device->pmu))
			err = pmucat_alias_stage_uncore(device, entry);
	cond_resched();
	if (!err)
		return true;
	list_for_each_entry(device, &pmucat_devices, list)
		pmucat_alias_unstage_uncore(device, entry);
	/* -ENOENT: an instance is unregistering, which triggers another reconciliation. */
	if (err != -EEXIST && err != -ENOENT)
		work.err = err;
	return false;
}

static void stage_requested_aliases(void)
{
	struct pmucat_alias_request *request;

	list_for_each_entry(request, &pmucat_alias_requests, list)
		for (const struct pmucat_uncore_entry *entry =
			     find_entry_lower_bound(request->name);
		     entry_has_name(entry, request->name); entry++)
			if (!is_entry_excluded(entry))
				request->is_staged = stage_entry_aliases(entry);
}

/* Takes the PMUs in order of alias count, so that a large one cannot crowd out the rest. */
static void stage_default_aliases(void)
{
	const struct pmucat_uncore_entry *entry;
	u32 smallest, i;

	for (;;) {
		/* Subtracting 1 makes a count of 0 compare as the largest. */
		for (smallest = 0, i = 1; i < work.extension->nr_descs; i++)
			if (work.nr_aliases[i] - 1 < work.nr_aliases[smallest] - 1)
				smallest = i;
		if (!work.nr_aliases[smallest] || work.nr_aliases[smallest] > work.capacity)
			return;
		work.capacity -= work.nr_aliases[smallest];
		work.nr_aliases[smallest] = 0;
		pmucat_for_each_uncore_entry(entry, work.extension)
			if (entry->desc_index == smallest && !entry->flags &&
			    !is_entry_excluded(entry))
				stage_entry_aliases(entry);
	}
}

static void stage_extension_aliases(const struct pmucat_extension *extension)
{
	u32 total = 0, i;

	for (i = 0; i < extension->nr_descs; i++) {
		work.nr_instances[i] = count_instances_if_all_ready(&extension->descs[i]);
		total += work.nr_instances[i];
	}
	if (!total)
		return;
	work.extension = extension;
	filter_and_count_aliases();
	stage_requested_aliases();
	stage_default_aliases();
}

int pmucat_attach_uncore(const struct pmucat_selection *selection)
{
	struct pmucat_alias_request *request;

	lockdep_assert_held(&pmucat_bus_lock);
	list_for_each_entry(request, &pmucat_alias_requests, list)
		request->is_staged = false;
	work.selection = selection;
	work.capacity = PMUCAT_MAX_UNCORE_ALIASES;
	work.err = 0;
	work.extensions.count = 0;
	/* With too many extensions the encoder rejects every uncore name, so stage none. */
	if (pmucat_add_selected_extensions(&work.extensions, NULL, selection, NULL))
		return 0;
	for (u32 i = 0; i < work.extensions.count; i++)
		stage_extension_aliases(work.extensions.list[i]);
	return work.err;
}
