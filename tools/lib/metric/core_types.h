/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_METRIC_CORE_TYPES_H
#define PMUCAT_LIB_METRIC_CORE_TYPES_H

#include "lib/metric/measurement.h"

struct pmucat_group_member {
	const struct pmucat_metric_entry *entry;
	struct pmucat_group_member *next;
};

/* Creates an empty measurement. Its core types are needed only for metrics. */
int pmucat_measurement_create(struct pmucat *cat, bool with_core_types,
			      struct pmucat_measurement **result, struct pmucat_error *error);
/* Returns "intel" or "zen" for x86, else the name of the catalog's family, or "none". */
const char *pmucat_get_core_family(const struct pmucat_core_type *core);
/* Searches @list in order, and sets the optional @owner. Returns nullptr if absent. */
const struct pmucat_metric_entry *pmucat_find_metric_entry(const struct pmucat_extension_list *list,
							   struct pmucat_span name,
							   const struct pmucat_extension **owner);
/* Whether no earlier extension has a metric with the name of @entry. */
bool pmucat_is_metric_visible(const struct pmucat_extension_list *extensions,
			      const struct pmucat_metric_entry *entry);

struct pmucat_span pmucat_parse_next_group_name(const char **groups);
bool pmucat_has_metric_group(const char *groups, struct pmucat_span name, bool ignore_case);
/* Returns the metrics of the group @name, ignoring case, in extension order; or nullptr. */
const struct pmucat_group_member *pmucat_find_metric_group(struct pmucat_measurement *m,
							   struct pmucat_core_type *core,
							   struct pmucat_span name);

#endif
