/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Encodes the strings that name no core event of a catalog: generic, driver and uncore events. */
#ifndef PMUCAT_FALLBACK_H
#define PMUCAT_FALLBACK_H

#include "core/catalog/set.h"
#include "core/event/encoding.h"

/* Like pmucat_encode_string(). Returns 1 if @string is not such an event either. */
int pmucat_encode_fallback(struct pmucat_set *set, const char *cpu, struct pmucat_span string,
			   struct pmucat_encoding *encoding, struct pmucat_error *error);

/* Once the host's PMUs are known, such a prefix is not looked up among the image files. */
static inline bool pmucat_is_uncore_prefix(const struct pmucat_set *set, struct pmucat_span prefix)
{
	return READ_ONCE(set->instances) && pmucat_span_starts_with(prefix, "uncore_");
}

#endif
