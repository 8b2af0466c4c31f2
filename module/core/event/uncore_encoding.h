/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The terms, name and instances of an uncore encoding, which are computed on demand. */
#ifndef PMUCAT_EVENT_UNCORE_ENCODING_H
#define PMUCAT_EVENT_UNCORE_ENCODING_H

#include "core/event/encoding.h"
#include "core/syntax/terms.h"

/* Iterates over the instances that count @encoding. @previous is NULL at the start. */
const struct pmucat_pmu *pmucat_uncore_get_next_instance(const struct pmucat_encoding *encoding,
							 const struct pmucat_pmu *previous);

/* Removes the umasks of @uncore from @terms, and expands libpfm4's one-letter modifiers. */
void pmucat_uncore_remove_umask_terms(const struct pmucat_uncore *uncore,
				      struct pmucat_terms *terms);
/* Prepends the terms of the named entries to @terms. -EINVAL if @terms contradict those. */
int pmucat_uncore_merge_entry_terms(const struct pmucat_uncore *uncore, struct pmucat_terms *terms,
				    struct pmucat_error *error);
/*
 * Sets @parsed->terms to all terms of @encoding, except those in a driver's event file. It parses
 * the string again, as the terms would more than triple each encoding on the kernel's stack.
 */
void pmucat_uncore_get_terms(const struct pmucat_encoding *encoding,
			     struct pmucat_parsed_event *parsed);

/* Sets @config to the type of @instance, and to the config words that @terms have on it. */
int pmucat_uncore_encode_instance(const struct pmucat_encoding *encoding,
				  const struct pmucat_terms *terms,
				  const struct pmucat_pmu *instance, struct pmucat_code *config,
				  struct pmucat_error *error);

/* The entry that equals @encoding except for modifiers, or NULL. */
const struct pmucat_uncore_entry *pmucat_uncore_find_equivalent_entry(const struct pmucat_encoding
									      *encoding);

#endif
