/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_COUNTING_OPEN_H
#define PMUCAT_LIB_COUNTING_OPEN_H

#include "lib/counting/state.h"

/* Opens @group on each of its targets, and removes the members that the kernel rejects. */
int pmucat_group_open(struct pmucat_counters *counters, struct pmucat_perf_group *group);
void pmucat_group_close(struct pmucat_perf_group *group);

void pmucat_hotplug_subscribe(struct pmucat_counters *counters);
/* Moves the counters of CPU and uncore groups to the CPUs that are online now. */
void pmucat_hotplug_reopen_counters(struct pmucat_counters *counters);

#endif
