/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The extensions in which an uncore event or a metric is looked up. */
#ifndef PMUCAT_HOST_EXTENSIONS_H
#define PMUCAT_HOST_EXTENSIONS_H

#include "core/host/precedence.h"

#define PMUCAT_MAX_EXTENSIONS	32

/* In lookup order: the user's overlays, the active bases, then the installed overlays. */
struct pmucat_extension_list {
	u32 count;
	const struct pmucat_extension *list[PMUCAT_MAX_EXTENSIONS];
};

/* Appends the extensions of @selection. @set may be NULL if all of them are already loaded. */
int pmucat_add_selected_extensions(struct pmucat_extension_list *extensions, struct pmucat_set *set,
				   const struct pmucat_selection *selection,
				   struct pmucat_error *error);

/*
 * Finds the extensions for a name qualified by @named_catalog or, if that is NULL, for an
 * unqualified name on @cpu. A built-in catalog has no extension, and gets those of its CPU.
 */
int pmucat_find_extensions(struct pmucat_extension_list *extensions, struct pmucat_set *set,
			   const char *cpu, const struct pmucat_set_entry *named_catalog,
			   struct pmucat_error *error);

#endif
