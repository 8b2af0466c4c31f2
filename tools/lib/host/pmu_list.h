/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* All PMU instances of the host. The format files of each are read once, at first use. */
#ifndef PMUCAT_LIB_HOST_PMU_LIST_H
#define PMUCAT_LIB_HOST_PMU_LIST_H

#include "lib/host/cpu_pmu.h"

struct pmucat_pmu_list *pmucat_sysfs_scan_all_pmus(void);
void pmucat_sysfs_free_instances(struct pmucat_pmu_list *instances);

/* Reads the list of CPUs on which to open the events of @pmu. Returns false for any CPU. */
bool pmucat_sysfs_read_pmu_cpu_list(const struct pmucat_pmu *pmu, char *list, size_t size);
/* The same as a set, for @pmu or for the PMU whose attr.type is @type. */
bool pmucat_sysfs_read_pmu_cpus(const struct pmucat_pmu *pmu, struct pmucat_cpus *cpus);
bool pmucat_sysfs_read_cpus_by_pmu_type(u32 type, struct pmucat_cpus *cpus);

#endif
