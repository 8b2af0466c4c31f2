/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Decodes config words to event names. */
#ifndef PMUCAT_DECODE_H
#define PMUCAT_DECODE_H

#include "core/catalog/set.h"
#include "core/event/encoding.h"

/* Fills up to @capacity matches for @value, the best first, and returns their number. */
int pmucat_decode_value(const struct pmucat_pmu_desc *desc, const struct pmucat_code *value,
			struct pmucat_match *matches, u32 capacity, struct pmucat_error *error);

/* Like pmucat_decode_value(). If @name is not an uncore PMU, returns -ENODEV and keeps @error. */
int pmucat_decode_uncore_value(struct pmucat_set *set, struct pmucat_span name,
			       const struct pmucat_code *value, struct pmucat_match *matches,
			       u32 capacity, struct pmucat_error *error);

/* Like pmucat_decode_value(), for the catalog @name or else the uncore PMU @name. */
static __always_inline int pmucat_decode_in_catalog(struct pmucat_set *set, struct pmucat_span name,
						    const struct pmucat_code *value,
						    struct pmucat_match *matches, u32 capacity,
						    struct pmucat_error *error)
{
	const struct pmucat_set_entry *entry = NULL;
	struct pmucat_token token __uninitialized;
	int err = 0;

	pmucat_token_read(&token, name.text, name.length, 0);
	if (likely(token.length == name.length))
		entry = pmucat_set_find(set, &token);
	if (unlikely(!entry))
		err = pmucat_set_find_or_load(set, name.text, name.length, &entry, error);
	if (likely(!err))
		return pmucat_decode_value(&entry->catalog->core, value, matches, capacity, error);
	return err == -ENODEV ?
		       pmucat_decode_uncore_value(set, name, value, matches, capacity, error) :
		       err;
}

/* Appends the best name of a valid @encoding, or its terms if it has no name. */
void pmucat_format_event_name(const struct pmucat_encoding *encoding, struct pmucat_text *text);

/* The catalog in which @name, from pmucat_format_event_name(), means @encoding. */
const struct pmucat_catalog *pmucat_get_catalog_for_name(const struct pmucat_encoding *encoding,
							 const char *name);

void pmucat_format_spellings(const struct pmucat_encoding *encoding, struct pmucat_spelling *names);

#endif
