/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Loads one catalog, in steps. Opening reads and validates its header. A lookup of a name then
 * reads and validates the entries that start with that name's first token, and completing reads
 * the rest. The caller serializes all use of a catalog until it is complete.
 */
#ifndef PMUCAT_LIB_STORE_SOURCE_H
#define PMUCAT_LIB_STORE_SOURCE_H

#include <sys/types.h>

#include "lib/store/ioctl.h"
#include "pmus/pmus.h"
#include "core/image/image.h"

/* The caller zeroes it, and sets loader.needs_all. */
struct pmucat_source {
	struct pmucat_entry_loader loader;
	struct pmucat_catalog *catalog; /* nullptr unless it was opened */
	const struct pmucat_builtin *builtin;
	struct pmucat_event *builtin_entries; /* of the incomplete catalog, once it has them */
	struct pmucat_image_options options;
	struct pmucat_directory directory;
	size_t prefix_size; /* the bytes at the image's start that are in memory */

	/* Only an image file has these, until its catalog is complete. */
	char *path;
	int fd;
	dev_t device;
	ino_t inode;
};

int pmucat_source_open_builtin(struct pmucat_source *source, const struct pmucat_builtin *builtin,
			       struct pmucat_error *error);
/* Takes over the image of @snapshot, even if it fails. */
int pmucat_source_open_snapshot(struct pmucat_source *source,
				const struct pmucat_snapshot *snapshot, struct pmucat_error *error);
int pmucat_source_open_file(struct pmucat_source *source, const char *path, const char *name,
			    struct pmucat_error *error);

/* It may change @source->catalog. After an error, only the catalog's header may be used. */
int pmucat_source_finish_loading(struct pmucat_source *source, struct pmucat_error *error);

/* Frees the catalog too. Call it whether or not opening succeeded. */
void pmucat_source_close(struct pmucat_source *source);

#endif
