/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The scheduler: assigns counters to the events of a group, or explains their conflict. */
#ifndef PMUCAT_SCHED_SCHEDULE_H
#define PMUCAT_SCHED_SCHEDULE_H

#include "core/event/encode.h"
#include "core/sched/group.h"

/*
 * Returns 0 for any answer, and an errno for an invalid @request or no memory. Its options may
 * be NULL for the defaults. Writes every byte of the assignments that it returns. May sleep.
 */
int pmucat_schedule_group(const struct pmucat_schedule_request *request,
			  struct pmucat_verdict *result, struct pmucat_error *error);

int pmucat_schedule_strings(struct pmucat_set *set, const char *cpu, const char *const *events,
			    size_t count, const struct pmucat_conditions *options,
			    pmucat_probe_group_t *probe, struct pmucat_verdict *result,
			    struct pmucat_error *error);

#endif
