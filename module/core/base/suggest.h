/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* "Did you mean": the names with the smallest edit distance from the input. */
#ifndef PMUCAT_SUGGEST_H
#define PMUCAT_SUGGEST_H

#include "core/base/text.h"

#define PMUCAT_MAX_SUGGESTIONS	3

struct pmucat_suggestions {
	struct pmucat_span input;
	struct pmucat_span best[PMUCAT_MAX_SUGGESTIONS];
	u32 count;
	u32 distance; /* of the names in @best; initially the largest that is accepted */
	u32 budget;   /* remaining matrix cells; bounds the kernel time on a large catalog */
};

void pmucat_suggestions_init(struct pmucat_suggestions *suggestions, const char *input, u32 length);
void pmucat_suggestions_add_candidate(struct pmucat_suggestions *suggestions, const char *name,
				      u32 length);
void pmucat_suggestions_add_with_distance(struct pmucat_suggestions *suggestions, const char *name,
					  u32 length, u32 distance);

/* Appends "; did you mean A or B?" to the message. False if there are no suggestions. */
bool pmucat_suggestions_append_to_error(const struct pmucat_suggestions *suggestions,
					struct pmucat_error *error);

#endif
