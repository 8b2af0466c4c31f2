/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Reading catalog images of any version, whose formats docs/image-format.md specifies. */
#ifndef PMUCAT_IMAGE_H
#define PMUCAT_IMAGE_H

#include "core/image/extension.h"
#include "core/image/version2.h"

#define PMUCAT_IMAGE_SUFFIX	".pmucat"
/* In a directory of images: their index, and the subdirectory that has the installation's. */
#define PMUCAT_INDEX		"index"
#define PMUCAT_SHIPPED_DIRECTORY	"linux"
#define PMUCAT_SHIPPED		PMUCAT_SHIPPED_DIRECTORY "/"

/* An optional first line of the index: this, and ",NAME" for each image that is the user's. */
#define PMUCAT_INDEX_USERS	"#users"

/* This much of an image's start always holds its directory, CPU patterns and provenance. */
#define PMUCAT_IMAGE_PEEK_SIZE	8192

/* How much of an image is validated. Each level includes those before it. */
enum pmucat_image_depth {
	/* The sections before the events. No later byte is accessed, unless it is of version 1. */
	PMUCAT_READ_HEADER,
	/* The structure of all sections. An entry must be validated before it is used. */
	PMUCAT_READ_UNCHECKED,
	PMUCAT_READ_EXTENSION, /* the extension's entries */
	PMUCAT_READ_ENTRIES,   /* the core's entries */
	PMUCAT_READ_ALL,       /* the name index and the lookup table */
};

struct pmucat_image_options {
	const void *image;
	size_t size; /* of the whole image, or its core size */
	size_t whole_size;
	const char *name; /* a valid one; or NULL for the image's own */
	enum pmucat_image_depth depth;
	bool borrows;           /* the catalog points into @image, and has no copy of it */
	bool skip_length_check; /* as in struct pmucat_reader */
};

/*
 * Makes a catalog of an image. If *@result is not NULL, it is an earlier result for the same
 * borrowed bytes at PMUCAT_READ_HEADER, which is read further in place, and kept on error.
 */
int pmucat_image_load(const struct pmucat_image_options *options, struct pmucat_catalog **result,
		      struct pmucat_error *error);

/* Makes a new catalog of a copy of @image, and validates all of it. */
int pmucat_image_load_copy(const void *image, size_t size, const char *name,
			   struct pmucat_catalog **catalog, struct pmucat_error *error);

/* Checks only the image's sizes and checksums. */
int pmucat_image_verify(const void *image, size_t size, struct pmucat_error *error);

/* Sets only the CPUs and the provenance of @identity, which may then point into @start. */
int pmucat_image_read_identity(const void *start, size_t size, struct pmucat_catalog *identity,
			       struct pmucat_error *error);

/* From an image's first @size bytes. It has no sections if the image is corrupt or of version 1. */
void pmucat_image_get_directory(const void *start, size_t size, size_t whole_size,
				struct pmucat_directory *directory);

/* The offset of the extension, or else @whole_size. */
size_t pmucat_image_get_core_size(const void *start, size_t size, size_t whole_size);

/* Checks that the names of @count entries from @first on encode to those entries' values. */
int pmucat_image_validate_names(const struct pmucat_pmu_desc *desc, u32 first, u32 count,
				struct pmucat_error *error);

#endif
