/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * In a formula, a term replaces the value that the event has for that field, as the vendors mean
 * it: EXE_ACTIVITY.3_PORTS_UTIL/umask=0x80/ has the unit mask 0x80. perf would OR the two values,
 * so the encoder rejects such a string, and it is rewritten as raw terms.
 */
#ifndef PMUCAT_OVERRIDES_H
#define PMUCAT_OVERRIDES_H

#include "core/event/encoding.h"
#include "core/syntax/terms.h"

/*
 * Moves the NAME=VALUE terms of the event @string to @overrides, which point into @string, and
 * adds the rest to @base_event. False if there is no such term.
 */
bool pmucat_split_override_terms(const char *string, struct pmucat_text *base_event,
				 struct pmucat_terms *overrides);

/* Adds the event string for @base with @overrides. False if a term does not apply to @base. */
bool pmucat_format_with_overrides(const struct pmucat_encoding *base,
				  const struct pmucat_terms *overrides, struct pmucat_text *text);

#endif
