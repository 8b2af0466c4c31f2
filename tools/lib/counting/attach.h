/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Detects the tasks that are not counted: missed during an attach, or detached at an exec. */
#ifndef PMUCAT_LIB_COUNTING_ATTACH_H
#define PMUCAT_LIB_COUNTING_ATTACH_H

#include "lib/counting/state.h"

/* Replaces @threads by the threads of the target. */
int pmucat_scan_threads(const struct pmucat_counters *counters, struct pmucat_threads *threads);
/* These bracket the opening of a running process's groups. The second sets unattached_count. */
int pmucat_attach_start_fork_detection(struct pmucat_counters *counters);
int pmucat_attach_count_missed_tasks(struct pmucat_counters *counters);
/* Returns the CPU time of the process; 0 if its clock is not in use, or if it has been reaped. */
u64 pmucat_get_process_cpu_time(const struct pmucat_counters *counters);

void pmucat_detach_monitor_open(struct pmucat_detach_monitor *monitor, int pid, bool from_exec);
/* Sets the reason of @monitor if the kernel has detached the events from the task. */
void pmucat_detach_monitor_update(struct pmucat_detach_monitor *monitor);
void pmucat_detach_monitor_close(struct pmucat_detach_monitor *monitor);

#endif
