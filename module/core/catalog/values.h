/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The value index: from an encoding, or from its event code alone, to entries. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_VALUES_H
#define PMUCAT_VALUES_H

#include "core/catalog/types.h"

int pmucat_values_build(struct pmucat_pmu_desc *desc, struct pmucat_error *error);
void pmucat_values_free(struct pmucat_values *values);

/* The countable entries with exactly this encoding: listed, then deprecated, then unlisted. */
const struct pmucat_event *pmucat_values_find_exact(const struct pmucat_pmu_desc *desc, u64 config,
						    u64 config1);
const struct pmucat_event *pmucat_values_find_next_exact(const struct pmucat_pmu_desc *desc,
							 const struct pmucat_event *event);

/*
 * The entries of any role that have @config's code field, in the same order. The offcore
 * combinations are omitted, as their requests and responses represent them.
 */
const struct pmucat_event *pmucat_values_find_code(const struct pmucat_pmu_desc *desc, u64 config);
const struct pmucat_event *pmucat_values_find_next_code(const struct pmucat_pmu_desc *desc,
							const struct pmucat_event *event);

#define pmucat_for_each_with_code(event, desc, config)		\
	for (event = pmucat_values_find_code(desc, config); event;	\
	     event = pmucat_values_find_next_code(desc, event))

#endif
