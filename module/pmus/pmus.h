/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The list of built-in catalogs. */
#ifndef PMUCAT_PMUS_H
#define PMUCAT_PMUS_H

#include "pmus/common/families.h"

#define PMUCAT_NR_BUILT_IN	5

/* Sorted by name. */
extern const struct pmucat_builtin *const pmucat_builtins[PMUCAT_NR_BUILT_IN];

/* Finds a catalog by name or alias, or returns NULL. Not built into the module. */
const struct pmucat_builtin *pmucat_builtin_find(const char *name);

/*
 * For lazy encoding: gives @desc the table's own entries, in the zeroed array @entries, and their
 * name index. It derives no offcore entries, and validates none.
 */
int pmucat_builtin_index_entries(const struct pmucat_builtin *builtin, struct pmucat_pmu_desc *desc,
				 struct pmucat_event *entries);

/* Makes a validated catalog, for pmucat_catalog_free(). */
int pmucat_builtin_load(const struct pmucat_builtin *builtin, struct pmucat_catalog **catalog,
			struct pmucat_error *error);

#endif
