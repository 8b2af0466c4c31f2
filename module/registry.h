/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The registry of loaded catalogs.
 *
 * A writer holds pmucat_change_lock and prepares a change in fields that readers do not
 * use. pmucat_registry_publish_staged() then applies it atomically under pmucat_registry_sem,
 * which is never held across a sysfs operation or an access to user memory.
 */
#ifndef PMUCAT_REGISTRY_H
#define PMUCAT_REGISTRY_H

#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>

#include "core/host/binding.h"
#include "core/host/precedence.h"
#include "pmus/pmus.h"
#include "probe.h"

#define PMUCAT_MAX_REGISTRY_ENTRIES	(PMUCAT_NR_BUILT_IN + PMUCAT_MAX_CATALOGS)
#define PMUCAT_MAX_LOADED_EVENTS	262144

struct pmucat_attach_status {
	struct pmucat_binding binding;
	struct pmucat_state state;
	u8 skips[]; /* enum pmucat_skip of each event, for the first attached PMU */
};

struct pmucat_registry_entry {
	struct kref ref;
	struct pmucat_catalog *catalog; /* owned */
	struct pmucat_set_entry set_entry;
	u32 origin;                          /* PMUCAT_STATE_BUILT_IN, PMUCAT_STATE_FIRMWARE or 0 */
	struct pmucat_attach_status *status; /* readable under either lock */

	/* Protected by pmucat_change_lock. */
	struct list_head list;
	struct pmucat_attach_status *next_status;
	struct pmucat_msr_probe probe;
	int probe_generation;     /* host generation of @probe; 0 if never probed */
	struct kobject *dir;      /* in /sys/kernel/pmucat */
	struct kobject *pmu;      /* target of the "host" link in @dir; holds a reference */
	struct kobject *next_pmu; /* next target; valid until the bus lock is dropped */
};

extern struct mutex pmucat_change_lock;
extern struct list_head pmucat_registry_entries;
extern struct rw_semaphore pmucat_registry_sem;
extern struct pmucat_set pmucat_registry_set;

static inline struct pmucat_set *pmucat_registry_read_lock(void)
{
	down_read(&pmucat_registry_sem);
	return &pmucat_registry_set;
}

static inline void pmucat_registry_read_unlock(void)
{
	up_read(&pmucat_registry_sem);
}

/* Takes ownership of @catalog, even on failure. */
struct pmucat_registry_entry *pmucat_registry_entry_create(struct pmucat_catalog *catalog,
							   u32 origin);
void pmucat_registry_entry_put(struct pmucat_registry_entry *entry);

#define pmucat_to_registry_entry(pointer) \
	container_of(pointer, struct pmucat_registry_entry, set_entry)

/* Requires either lock. Finds a published entry by @name or, if that is empty, by @index. */
struct pmucat_registry_entry *pmucat_registry_find(const char *name, u32 index);

/*
 * Publishes @selection and the listed entries, each with its next_status. Takes ownership
 * of @instances; NULL keeps the previous snapshot.
 */
void pmucat_registry_publish_staged(const struct pmucat_selection *selection,
				    const struct pmucat_pmu_list *instances);

/* Call only when no reader remains. */
void pmucat_registry_clear(void);

#endif
