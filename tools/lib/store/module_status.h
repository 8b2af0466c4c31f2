/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_STORE_MODULE_STATUS_H
#define PMUCAT_LIB_STORE_MODULE_STATUS_H

#include "lib/store/entry.h"

/* For the binding of a struct pmucat_store_entry. */
void pmucat_store_probe_register(const struct pmucat_binding *binding, u32 index);

#endif
