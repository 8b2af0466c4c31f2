/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Parses an event string against one catalog. */
#ifndef PMUCAT_PARSE_H
#define PMUCAT_PARSE_H

#include "core/event/encoding.h"
#include "core/host/precedence.h"

struct pmucat_input {
	struct pmucat_span string;
	u32 start;       /* the offset of the event, after any catalog or PMU prefix */
	bool in_slashes; /* perf's syntax: the event ends at a slash */

	/* Set if an unqualified string is parsed in a base, which an overlay may override. */
	const struct pmucat_candidate *base;
	const struct pmucat_selection *selection;
};

bool pmucat_has_base_event(const struct pmucat_pmu_desc *desc, struct pmucat_span string,
			   u32 offset);

/* Even on error, sets @encoding->is_raw: false if the first token is an event of @desc. */
int pmucat_parse_event(const struct pmucat_pmu_desc *desc, const char *cpu,
		       const struct pmucat_input *input, struct pmucat_encoding *encoding,
		       struct pmucat_error *error);

#endif
