/* SPDX-License-Identifier: GPL-2.0 */
/* Opens disabled events to find out what a driver accepts. */
#ifndef PMUCAT_PROBE_H
#define PMUCAT_PROBE_H

#include <linux/perf_event.h>

#include "core/host/binding.h"

/* The bits of each shared register that the driver of PMU @type rejects. */
struct pmucat_msr_probe {
	u32 type;
	u64 rejected_bits[PMUCAT_MAX_REGISTERS]; /* as in struct pmucat_binding */
};

/*
 * Do not call these two with pmucat_bus_lock held: opening an event takes locks that
 * perf holds while it registers a PMU. pmucat_probe_msrs() fails only with -ENOMEM.
 */
struct perf_event *pmucat_probe_open_event(u32 type, u64 config, u64 config1);
int pmucat_probe_msrs(struct pmucat_msr_probe *probe, const struct pmucat_pmu_desc *desc, u32 type);

void pmucat_msr_probe_apply(const struct pmucat_msr_probe *probe, struct pmucat_binding *binding);

#endif
