/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Probes: events that are opened briefly, to test what the driver accepts and schedules. */
#ifndef PMUCAT_LIB_HOST_PROBE_H
#define PMUCAT_LIB_HOST_PROBE_H

#include "core/host/binding.h"
#include "pmucat.h"

/* Counting only in user mode needs the least privilege. */
struct pmucat_code pmucat_make_user_mode_code(u32 type, u64 config, u64 config1);

/* Opens and closes such an event. Returns 0 or a negative errno. */
pmucat_probe_event_t pmucat_probe_user_mode;

/* perf_event_open(2) with PERF_FLAG_FD_CLOEXEC. Returns a descriptor, or -1 with errno set. */
int pmucat_perf_event_open(struct perf_event_attr *attr, int pid, int cpu, int group_fd);

#endif
