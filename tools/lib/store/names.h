/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The names of the catalogs that a handle could load. */
#ifndef PMUCAT_LIB_STORE_NAMES_H
#define PMUCAT_LIB_STORE_NAMES_H

#include "lib/store/handle.h"

struct pmucat_name_list {
	char (*names)[PMUCAT_ID_SIZE]; /* sorted and unique; for free() */
	size_t count;
};

/* Without @error, it skips bad images and does not report them. */
int pmucat_store_get_names(struct pmucat *cat, struct pmucat_name_list *list,
			   struct pmucat_error *error);

/* For struct pmucat_set_loader. */
void pmucat_store_list_names(struct pmucat_set *set, pmucat_name_callback_t *callback,
			     void *context);

/* Whether @name is of a catalog that is built in or in the module, and so hides any file. */
bool pmucat_store_hides_file(const struct pmucat *cat, const char *name);

#endif
