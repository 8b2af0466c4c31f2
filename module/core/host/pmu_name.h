/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Matches the names of uncore PMU instances, as perf does. */
#ifndef PMUCAT_PMU_NAME_H
#define PMUCAT_PMU_NAME_H

#include "core/catalog/extension.h"
#include "core/host/host.h"

/* @instance without its numeric suffix, if any: "uncore_imc" for "uncore_imc_3". */
struct pmucat_span pmucat_get_pmu_basename(struct pmucat_span instance);

/* Whether @input equals @instance, ignoring case and an omitted "uncore_". */
bool pmucat_pmu_name_equals(struct pmucat_span input, const char *instance);
/* Like pmucat_pmu_name_equals(), but @input may also omit the numeric suffix. */
bool pmucat_pmu_name_matches(struct pmucat_span input, const char *instance);

/* Whether @name is the name of an instance of @desc, or the basename of such names. */
bool pmucat_uncore_desc_matches_name(const struct pmucat_uncore_desc *desc,
				     struct pmucat_span name);
bool pmucat_uncore_desc_has_instance(const struct pmucat_uncore_desc *desc,
				     const struct pmucat_pmu *pmu);

static inline bool pmucat_uncore_desc_has_entry(const struct pmucat_uncore_desc *desc,
						const struct pmucat_uncore_entry *entry)
{
	return &desc->extension->descs[entry->desc_index] == desc;
}

#endif
