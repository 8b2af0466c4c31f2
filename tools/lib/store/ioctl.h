/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The ioctls of /dev/pmucat. */
#ifndef PMUCAT_LIB_STORE_IOCTL_H
#define PMUCAT_LIB_STORE_IOCTL_H

#include "lib/store/handle.h"

#define PMUCAT_DEVICE	"/dev/pmucat"

/*
 * The module's catalog named @name or, if that is nullptr, numbered @index. -ENODEV if there is
 * none, or if @device is -1.
 */
int pmucat_device_get_state(int device, const char *name, u32 index, struct pmucat_state *state);

/* A catalog as the module held it at one moment. */
struct pmucat_snapshot {
	struct pmucat_state state;
	void *image; /* @size bytes; its allocation holds @skips too, and is for free() */
	size_t size;
	u8 *skips; /* an enum pmucat_skip for each entry */
};

int pmucat_device_get_snapshot(int device, const char *name, u32 flags,
			       struct pmucat_snapshot *snapshot, struct pmucat_error *error);

/* The same, but it succeeds with a null image if the module has no image of that name. */
int pmucat_device_get_image(int device, const char *name, u32 flags,
			    struct pmucat_snapshot *snapshot, struct pmucat_error *error);

/* Whether the module held exactly this image. A built-in catalog has none, of size 0. */
bool pmucat_snapshot_has_image(const struct pmucat_snapshot *snapshot, const void *image,
			       size_t size);

/* These behave as the public functions with similar names. */
int pmucat_device_encode(const struct pmucat *cat, const char *event, struct pmucat_code *config,
			 struct pmucat_spelling *names, struct pmucat_error *error);
int pmucat_device_encode_batch(const struct pmucat *cat, const char *const *events, size_t count,
			       struct pmucat_result *results);
int pmucat_device_decode(const struct pmucat *cat, const char *catalog,
			 const struct pmucat_code *config, struct pmucat_match *matches,
			 size_t capacity, struct pmucat_error *error);
int pmucat_device_schedule(const struct pmucat *cat, const char *const *events, size_t count,
			   const struct pmucat_conditions *options, struct pmucat_verdict *result,
			   struct pmucat_error *error);

#endif
