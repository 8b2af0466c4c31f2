/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The events that perf has on every CPU: generic, software and tool events. */
#ifndef PMUCAT_GENERIC_H
#define PMUCAT_GENERIC_H

#include "core/event/encoding.h"
#include "core/syntax/scan.h"

#define PMUCAT_CACHE_CONFIG(cache, operation, result) \
	((cache) | (operation) << 8 | (result) << 16)

/* If @name, in any case, is such an event, sets the event type and config of @encoding. */
bool pmucat_find_generic_event(struct pmucat_span name, struct pmucat_encoding *encoding);

/* Appends the name that "perf list" shows for @encoding. */
void pmucat_format_generic_name(const struct pmucat_encoding *encoding, struct pmucat_text *text);

/* One sentence. Not in the module. */
const char *pmucat_get_generic_description(const struct pmucat_encoding *encoding);

/* A quick filter: most vendors' names have a '_', and of perf's only those that end in _time. */
static inline bool pmucat_may_be_generic(struct pmucat_span name)
{
	while (name.length && *name.text != '_' && pmucat_is_name_char(*name.text)) {
		name.text++;
		name.length--;
	}
	return !name.length || *name.text != '_' ||
	       (name.length > 1 && (name.text[1] | 0x20) == 't');
}

#endif
