/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A directory's index, which saves opening the images of other CPUs. */
#ifndef PMUCAT_LIB_STORE_INDEX_H
#define PMUCAT_LIB_STORE_INDEX_H

#include <time.h>

#include "core/base/compat.h"

/* A zeroed one lists no image. */
struct pmucat_index {
	int directory_fd;
	struct timespec change_time;
	char *text;
	struct pmucat_index_slot *slots; /* by name; nullptr if no index can be trusted */
	u32 last_slot;
	bool is_complete; /* it lists every image in the directory */
};

void pmucat_index_open(struct pmucat_index *index, int directory_fd,
		       bool (*matches_cpus)(const char *cpus, void *context), void *context);
void pmucat_index_close(struct pmucat_index *index);

/* The name in the first used slot from *@slot on, or nullptr. It advances *@slot. */
const char *pmucat_index_next_name(const struct pmucat_index *index, u32 *slot);

/*
 * Whether the index lists the image @name, and its file @file_name is not known to have changed.
 * Sets *@cpus to the image's patterns if that is so and they match, and otherwise to nullptr.
 */
bool pmucat_index_find(const struct pmucat_index *index, const char *file_name, const char *name,
		       const char **cpus);

#endif
