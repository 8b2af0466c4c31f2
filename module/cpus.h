/* SPDX-License-Identifier: GPL-2.0 */
/* Tracks the type of each CPU. The id is read on that CPU when it comes online. */
#ifndef PMUCAT_CPUS_H
#define PMUCAT_CPUS_H

#include <linux/cpumask.h>

#include "core/host/host.h"

/* Writes the current CPU's id to @id, which holds PMUCAT_ID_SIZE bytes. */
typedef void pmucat_read_cpu_id_t(char *id);
pmucat_read_cpu_id_t pmucat_cpus_read_id;

/* @notify_change is called whenever a CPU has come online. */
int pmucat_cpus_init(pmucat_read_cpu_id_t *read_id, void (*notify_change)(void));
void pmucat_cpus_exit(void);

/* Copies the CPU types to @host. */
void pmucat_cpus_copy_to_host(struct pmucat_host *host);
/* Returns the mask of the CPU types in @cpus. The bit of a type never changes. */
u32 pmucat_cpus_get_type_mask(const struct cpumask *cpus);
/* Whether the id of any CPU matches one of @patterns. */
bool pmucat_any_cpu_matches(const char *patterns);

#endif
