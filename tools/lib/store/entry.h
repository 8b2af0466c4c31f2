/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_STORE_ENTRY_H
#define PMUCAT_LIB_STORE_ENTRY_H

#include "lib/store/source.h"

/* A catalog in one of a handle's sets. */
struct pmucat_store_entry {
	struct pmucat_set_entry entry;
	struct pmucat_binding binding;
	struct pmucat *cat;
	struct pmucat_source source;
	struct pmucat_error error;       /* if the catalog could not be completed */
	struct pmucat_catalog *extended; /* the catalog again, with its extension; or nullptr */
	u32 probed_registers;            /* bit n: the binding has the result for register n */

	/* The module's alias status for each event, once it has been queried. */
	u8 *skips;
	int skips_error;
};

static inline struct pmucat_store_entry *pmucat_to_store_entry(const struct pmucat_set_entry *entry)
{
	return container_of(entry, struct pmucat_store_entry, entry);
}

#endif
