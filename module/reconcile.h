/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reconciliation updates the aliases and the published registry to match the current
 * catalogs, CPUs and PMUs. It is idempotent.
 */
#ifndef PMUCAT_RECONCILE_H
#define PMUCAT_RECONCILE_H

#include "cpus.h"
#include "registry.h"

/* Starts tracking the CPUs and PMUs. If @attach is false, no PMU is modified. */
int pmucat_reconcile_init(pmucat_read_cpu_id_t *read_cpu_id, bool attach);
/* Removes every alias. Registry entries can then be freed without reconciling. */
void pmucat_reconcile_exit(void);

/*
 * Requires pmucat_change_lock. With @new_entry, which must already be listed, it either
 * succeeds completely or changes nothing. With NULL, it applies what it can, schedules a
 * retry for the rest and returns 0.
 */
int pmucat_reconcile(struct pmucat_registry_entry *new_entry);

/* Renames each catalog directory that still has a temporary name. */
void pmucat_rename_catalog_dirs(void);

/* Requires pmucat_change_lock. The result is from the last run; its PMUs may be gone. */
const struct pmucat_host *pmucat_reconcile_get_host(void);

/* Waits until all CPU and PMU changes reported so far have been reconciled. */
void pmucat_reconcile_flush(void);

#endif
