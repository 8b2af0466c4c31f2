/* SPDX-License-Identifier: GPL-2.0 */
/* /sys/kernel/pmucat */
#ifndef PMUCAT_TREE_H
#define PMUCAT_TREE_H

#include <linux/kobject.h>

#include "core/catalog/catalog.h"

int pmucat_tree_init(void);
void pmucat_tree_exit(void);

/* Creates the directory @name completely or not at all. @catalog must outlive it. */
int pmucat_tree_add_catalog(const struct pmucat_catalog *catalog, const char *name,
			    struct kobject **dir);
/* Waits for readers of the directory's files. */
void pmucat_tree_remove_catalog(struct kobject *dir);

#endif
