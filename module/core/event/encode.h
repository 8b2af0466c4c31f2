/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Converts event strings to encodings. */
#ifndef PMUCAT_ENCODE_H
#define PMUCAT_ENCODE_H

#include "core/catalog/set.h"
#include "core/event/encoding.h"

/*
 * Finds the catalog of a string, parses the string, and resolves it to a PMU of the host.
 * An unqualified name is looked up in the catalogs of @cpu, or of the host if @cpu is NULL.
 *
 * -ENODEV	no such catalog, or none for the CPU
 * -ENOENT	no such event or umask
 * -ENOTUNIQ	the string is ambiguous
 * -ERANGE	a value is too large for its field
 * -E2BIG	the string is too long
 * -EOPNOTSUPP	the host's driver, or the CPU model, cannot count the event
 * -EINVAL	any other error in the string
 */
int pmucat_encode_string(struct pmucat_set *set, const char *cpu, const char *text, size_t length,
			 struct pmucat_encoding *encoding, struct pmucat_error *error);

/* The base whose counter constraints the overlay @entry uses on @cpu; NULL if there is none. */
int pmucat_find_overlay_base(struct pmucat_set *set, const char *cpu,
			     const struct pmucat_set_entry *entry,
			     const struct pmucat_pmu_desc **base_desc, struct pmucat_error *error);

/* Encodes @events and finds their bases, for the scheduler. Sets @error->index on error. */
int pmucat_encode_strings(struct pmucat_set *set, const char *cpu, const char *const *events,
			  size_t count, struct pmucat_encoding *encodings,
			  struct pmucat_error *error);

/* Stops one byte past the limit, so that a huge string is rejected in constant time. */
static inline size_t pmucat_get_capped_strlen(const char *string)
{
	return strnlen(string, PMUCAT_MAX_STRING + 1);
}

#endif
