/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A handle's catalog extensions, and their entries as public structures. */
#ifndef PMUCAT_LIB_CATALOG_EXTENSION_H
#define PMUCAT_LIB_CATALOG_EXTENSION_H

#include "core/host/extensions.h"
#include "lib/store/handle.h"

/* Returns the handle's catalog for @extension, or the extension's own if the handle has none. */
const struct pmucat_catalog *pmucat_get_extension_owner(struct pmucat *cat,
							const struct pmucat_extension *extension);
/* Gets the extensions of @catalog, or of the handle's CPU if @catalog is nullptr. */
int pmucat_get_catalog_extensions(struct pmucat *cat, const struct pmucat_catalog *catalog,
				  struct pmucat_extension_list *extensions,
				  struct pmucat_error *error);
/* The same without the tables of SoCs other than the host's, unless @catalog has an image. */
int pmucat_get_usable_extensions(struct pmucat *cat, const struct pmucat_catalog *catalog,
				 struct pmucat_extension_list *extensions,
				 struct pmucat_error *error);

struct pmucat_uncore_event pmucat_entry_to_uncore_event(struct pmucat *cat,
							const struct pmucat_extension *extension,
							const struct pmucat_uncore_entry *entry);

/* Scans the host's PMU instances into the handle, at the first call. */
int pmucat_load_host_instances(struct pmucat *cat, struct pmucat_error *error);

#endif
