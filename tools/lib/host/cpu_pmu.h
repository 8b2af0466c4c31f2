/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The host's CPUs and core PMUs, from sysfs. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_LIB_HOST_CPU_PMU_H
#define PMUCAT_LIB_HOST_CPU_PMU_H

#include <sched.h>

#include "core/host/host.h"

/* Each adds to @host. Scanning the PMUs needs the CPUs, and takes much longer. */
void pmucat_scan_host_cpus(struct pmucat_host *host);
void pmucat_scan_core_pmus(struct pmucat_host *host);

/* Reads the first line of a small file, without its newline. */
__printf(3, 4) bool pmucat_read_first_line(char *text, size_t size, const char *path_format, ...);

#define PMU_DIRECTORY	"/sys/bus/event_source/devices"
#define CPU_DIRECTORY	"/sys/devices/system/cpu"
#define CPU_LIST_SIZE	4096

/* Initializes @pmu for the directory @name of the bus. Returns false for an invalid name. */
bool pmucat_sysfs_init_pmu(struct pmucat_pmu *pmu, const char *name);
bool pmucat_sysfs_read_pmu_type(struct pmucat_pmu *pmu);
bool pmucat_sysfs_read_pmu_file(const struct pmucat_pmu *pmu, const char *directory,
				const char *file, char *text, size_t size);

/* Linux's limit. A single cpu_set_t holds only 1,024 CPUs. */
#define PMUCAT_MAX_CPUS	8192

struct pmucat_cpus {
	cpu_set_t sets[PMUCAT_MAX_CPUS / CPU_SETSIZE];
};

static inline bool pmucat_cpus_has_cpu(const struct pmucat_cpus *cpus, u32 cpu)
{
	return CPU_ISSET_S(cpu, sizeof(cpus->sets), cpus->sets);
}

u32 pmucat_cpus_find_first_from(const struct pmucat_cpus *cpus, u32 cpu);

#define pmucat_for_each_cpu(cpu, cpus)						\
	for (u32 cpu = pmucat_cpus_find_first_from(cpus, 0); cpu < PMUCAT_MAX_CPUS;	\
	     cpu = pmucat_cpus_find_first_from(cpus, cpu + 1))

/* Parses a list like "0-3,8". Returns false if @list is malformed. */
bool pmucat_cpus_parse_list(struct pmucat_cpus *cpus, const char *list);
/* Reads such a list from @file, which is relative to CPU_DIRECTORY, such as "online". */
bool pmucat_sysfs_read_cpus(const char *file, struct pmucat_cpus *cpus);

#endif
