/* SPDX-License-Identifier: GPL-2.0 */
/* Loading, replacing and unloading catalogs. */
#ifndef PMUCAT_LOADER_H
#define PMUCAT_LOADER_H

#include "attach_uncore.h"
#include "core/base/text.h"
#include "cpus.h"

/* Scans the CPUs and PMUs and loads the built-in catalogs. Adds aliases only if @attach. */
int pmucat_loader_init(pmucat_read_cpu_id_t *read_cpu_id, bool attach);
void pmucat_loader_exit(void);

/*
 * Loads @image as @name, replacing any loaded catalog of that name. On error, nothing
 * changes. @origin is PMUCAT_STATE_FIRMWARE or 0.
 */
int pmucat_loader_load(const char *name, const void *image, size_t size, u32 origin,
		       struct pmucat_error *error);
/* @name must be loaded. */
void pmucat_loader_unload(const char *name);
/* @name must be loaded. Free the copy with kvfree(). Returns NULL if out of memory. */
void *pmucat_loader_copy_image(const char *name);
bool pmucat_loader_has_catalog(const char *name);

/* Format or log the attach status of catalog @name or, if NULL, of the host's catalogs. */
void pmucat_loader_format_status(const char *name, struct pmucat_text *text);
void pmucat_loader_log_status(const char *name);

/* Keeps an uncore alias attached. Returns -ENOENT if it cannot be attached now. */
int pmucat_loader_add_alias_request(struct pmucat_alias_request *request);
void pmucat_loader_remove_alias_request(struct pmucat_alias_request *request);

#endif
