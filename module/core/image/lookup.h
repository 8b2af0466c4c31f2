/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * An image's lookup table. It maps the first token of a name to the ranges of events that start
 * with it, each with a checksum, so that the library can read and validate only those. The table
 * derives from the events and synonyms: the writer generates it, and validation does so again.
 */
#ifndef PMUCAT_IMAGE_LOOKUP_H
#define PMUCAT_IMAGE_LOOKUP_H

#include "core/image/version2.h"

/* The caller sets the first three members, and zeroes the rest. */
struct pmucat_lookup_iterator {
	const struct pmucat_pmu_desc *desc;
	const u8 *events; /* the section; NULL leaves the checksums 0 */
	u32 record_size;  /* of an event */
	u32 next_event;
	u32 next_synonym_name; /* two for each synonym */
	u32 names_size;        /* of the events so far */
};

/* Of the first token of @name, in any case. */
u32 pmucat_lookup_hash_name(const char *name);

bool pmucat_lookup_generate_next_record(struct pmucat_lookup_iterator *iterator,
					struct pmucat_image_lookup *record);

/* @catalog has all its events. An image without a table is valid. */
int pmucat_lookup_validate(const struct pmucat_catalog *catalog,
			   const struct pmucat_directory *directory, struct pmucat_error *error);

#endif
