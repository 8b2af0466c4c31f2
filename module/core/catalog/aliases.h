/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Other names of catalogs and their CPUs. A catalog of the same name takes precedence. */
#ifndef PMUCAT_CATALOG_ALIASES_H
#define PMUCAT_CATALOG_ALIASES_H

#include "core/base/compat.h"

struct pmucat_catalog_alias {
	const char *name;
	const char *catalog;
	const char *cpus; /* the pattern of the one CPU that it names; NULL for all the catalog's */
};

/* The alias that equals the @length bytes at @name, in any case, or NULL. */
const struct pmucat_catalog_alias *pmucat_find_catalog_alias(const char *name, size_t length);

#endif
