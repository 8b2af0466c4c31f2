/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_IMAGE_VERSION2_H
#define PMUCAT_IMAGE_VERSION2_H

#include "core/image/reader.h"

struct pmucat_section {
	u32 offset; /* 0 if the image has no such section */
	u32 size;
	u32 count;
	u32 record_size;
};

struct pmucat_directory {
	struct pmucat_section sections[PMUCAT_SECTION_TYPES];
	u32 count; /* with the sections that this release skips */
	u32 size;  /* with the header and the checksum */
	u32 image_size;
};

extern const struct pmucat_record_type pmucat_event_records;

/* In these two, @size may cover only the start of the image. */
int pmucat_v2_read_directory(const u8 *image, size_t size, struct pmucat_directory *directory,
			     struct pmucat_error *error);
int pmucat_v2_read_identity(const u8 *image, size_t size, struct pmucat_catalog *catalog,
			    struct pmucat_error *error);

/* Verifies the checksum of each section that lies before the offset @end. */
int pmucat_v2_check_crcs(const u8 *image, size_t end, const struct pmucat_directory *directory,
			 struct pmucat_error *error);

/* Fills in @catalog from its image's sections up to @last_type, which are verified. */
int pmucat_v2_read(struct pmucat_catalog *catalog, const struct pmucat_directory *directory,
		   u32 last_type, bool skip_length_check, struct pmucat_error *error);

#endif
