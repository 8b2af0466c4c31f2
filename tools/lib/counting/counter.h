/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_COUNTING_COUNTER_H
#define PMUCAT_LIB_COUNTING_COUNTER_H

#include "lib/counting/state.h"

/* Opens a software dummy event with the other fields of @attr. Returns -1 and errno on error. */
int pmucat_open_dummy_event(struct perf_event_attr attr, int thread, int cpu, int leader_fd);
/* Adds a closed counter to @group. Returns nullptr on ENOMEM. */
struct pmucat_counter *pmucat_group_add_counter(struct pmucat_perf_group *group,
						const struct pmucat_open_target *target);
/* Opens @counter disabled. On error it is closed, and *@failed_index is the member that failed. */
int pmucat_counter_open(const struct pmucat_perf_group *group, struct pmucat_counter *counter,
			u32 *failed_index);
void pmucat_counter_enable(struct pmucat_counter *counter);
/* Adds to the reading, and closes @counter if its CPU went offline. Retries until @deadline. */
void pmucat_counter_read(const struct pmucat_perf_group *group, struct pmucat_counter *counter,
			 u64 deadline);
void pmucat_counter_close(struct pmucat_counter *counter);

#endif
