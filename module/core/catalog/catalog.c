// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/catalog.h"

struct pmucat_catalog *pmucat_catalog_alloc(const struct pmucat_catalog *template, size_t storage)
{
	struct pmucat_catalog *catalog = pmucat_zalloc_exact(sizeof(*catalog) + storage);

	if (!catalog)
		return NULL;
	if (template)
		*catalog = *template;
	catalog->core.catalog = catalog;
	return catalog;
}

void pmucat_catalog_free(struct pmucat_catalog *catalog)
{
	if (!catalog)
		return;
	pmucat_names_free(&catalog->core.names);
	pmucat_values_free(&catalog->core.values);
	kvfree(catalog->extension);
	kvfree(catalog);
}
