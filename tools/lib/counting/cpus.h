/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_COUNTING_CPUS_H
#define PMUCAT_LIB_COUNTING_CPUS_H

#include "lib/counting/state.h"

/* Sets @cpus to the CPUs of @list, which must be online, or to every possible CPU for nullptr. */
int pmucat_parse_target_cpus(const char *list, struct pmucat_cpus *cpus, struct pmucat_cpus *online,
			     struct pmucat_error *error);
/* Iterates over the uncore instances of @group, from nullptr. A core group has none. */
const struct pmucat_pmu *pmucat_get_next_instance(const struct pmucat_perf_group *group,
						  const struct pmucat_pmu *previous);
/* Sets @cpus to the online CPUs on which to open @group, on @instance or else on its core PMU. */
void pmucat_get_group_cpus(const struct pmucat_counters *counters,
			   const struct pmucat_perf_group *group, const struct pmucat_pmu *instance,
			   struct pmucat_cpus *cpus);
void pmucat_restrict_uncore_cpus(const struct pmucat_counters *counters,
				 struct pmucat_perf_group *group);

#endif
