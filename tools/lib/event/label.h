/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_EVENT_LABEL_H
#define PMUCAT_LIB_EVENT_LABEL_H

#include "lib/store/handle.h"

/* Appends the label that pmucat_placement_perf() would give @event, if any. */
void pmucat_format_label(struct pmucat *cat, const struct pmucat_encoding *event,
			 struct pmucat_text *label);

#endif
