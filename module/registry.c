// SPDX-License-Identifier: GPL-2.0
#include <linux/kobject.h>

#include "registry.h"

/* See registry.h for the locking rules. */
DEFINE_MUTEX(pmucat_change_lock);
DECLARE_RWSEM(pmucat_registry_sem);

LIST_HEAD(pmucat_registry_entries);

/* Static, so that unloading a catalog never allocates. */
static struct pmucat_candidate host_candidates[PMUCAT_MAX_REGISTRY_ENTRIES];
static struct pmucat_selection host_selection = { .candidates = host_candidates };

struct pmucat_set pmucat_registry_set = { .selection = &host_selection };

static void release_entry(struct kref *ref)
{
	struct pmucat_registry_entry *entry = container_of(ref, struct pmucat_registry_entry, ref);

	kobject_put(entry->pmu);
	pmucat_catalog_free(entry->catalog);
	kvfree(entry->status);
	kvfree(entry->next_status);
	kfree(entry);
}

void pmucat_registry_entry_put(struct pmucat_registry_entry *entry)
{
	kref_put(&entry->ref, release_entry);
}

struct pmucat_registry_entry *pmucat_registry_entry_create(struct pmucat_catalog *catalog,
							   u32 origin)
{
	struct pmucat_registry_entry *entry = kzalloc(sizeof(*entry), GFP_KERNEL);
	size_t size = struct_size(entry->status, skips, catalog->core.nr_events);

	if (!entry) {
		pmucat_catalog_free(catalog);
		return NULL;
	}
	kref_init(&entry->ref);
	entry->catalog = catalog;
	entry->set_entry.catalog = catalog;
	entry->origin = origin;
	entry->status = kvzalloc(size, GFP_KERNEL);
	entry->next_status = kvzalloc(size, GFP_KERNEL);
	if (entry->status && entry->next_status)
		return entry;
	pmucat_registry_entry_put(entry);
	return NULL;
}

struct pmucat_registry_entry *pmucat_registry_find(const char *name, u32 index)
{
	const struct pmucat_set_entry *set_entry;

	lockdep_assert(lockdep_is_held(&pmucat_registry_sem) ||
		       lockdep_is_held(&pmucat_change_lock));
	if (*name) {
		set_entry = pmucat_set_find_name(&pmucat_registry_set, name);
		return set_entry ? pmucat_to_registry_entry(set_entry) : NULL;
	}
	pmucat_for_each_set_entry(set_entry, &pmucat_registry_set)
		if (!index--)
			return pmucat_to_registry_entry(set_entry);
	return NULL;
}

void pmucat_registry_publish_staged(const struct pmucat_selection *selection,
				    const struct pmucat_pmu_list *instances)
{
	struct pmucat_registry_entry *entry;

	lockdep_assert_held(&pmucat_change_lock);
	down_write(&pmucat_registry_sem);
	pmucat_set_clear(&pmucat_registry_set);
	list_for_each_entry(entry, &pmucat_registry_entries, list) {
		swap(entry->status, entry->next_status);
		entry->set_entry.binding = NULL;
		if (entry->status->state.flags & PMUCAT_STATE_HOST_CPU)
			entry->set_entry.binding = &entry->status->binding;
		pmucat_set_add(&pmucat_registry_set, &entry->set_entry);
	}
	memcpy(host_candidates, selection->candidates, selection->count * sizeof(*host_candidates));
	host_selection.count = selection->count;
	host_selection.nr_overlays = selection->nr_overlays;
	if (instances)
		swap(pmucat_registry_set.instances, instances);
	up_write(&pmucat_registry_sem);
	kvfree(instances);
}

void pmucat_registry_clear(void)
{
	pmucat_set_clear(&pmucat_registry_set);
	kvfree(pmucat_registry_set.instances);
	pmucat_registry_set.instances = NULL;
}
