/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The validation that lets all other code trust a catalog. */
#ifndef PMUCAT_VALIDATE_H
#define PMUCAT_VALIDATE_H

#include "core/catalog/family.h"

/* Validates all but the pointers and counts, which it trusts, and builds the indexes. */
int pmucat_catalog_validate(struct pmucat_catalog *catalog, struct pmucat_error *error);
/* The same without the name index, for a catalog that will only be listed. */
int pmucat_catalog_validate_entries(struct pmucat_catalog *catalog, struct pmucat_error *error);

/*
 * The steps of that, for the importer, which omits an invalid entry, and for lazy loading:
 * all but the entries, and then any one entry.
 */
int pmucat_catalog_validate_header(struct pmucat_catalog *catalog, struct pmucat_error *error);
int pmucat_desc_validate_event(const struct pmucat_pmu_desc *desc, const struct pmucat_event *event,
			       struct pmucat_error *error);
/* The reason why @event is not safe to print or use, or NULL. Its value is not checked. */
const char *pmucat_event_find_error(const struct pmucat_pmu_desc *desc,
				    const struct pmucat_event *event);

bool pmucat_catalog_name_is_valid(const char *name);
/* Such a name is safe as a file name, in a perf event and in a shell. */
bool pmucat_event_name_is_valid(const char *name);

#endif
