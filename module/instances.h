/* SPDX-License-Identifier: GPL-2.0 */
/* A snapshot of the PMUs' sysfs files, so that user requests never take the bus lock. */
#ifndef PMUCAT_INSTANCES_H
#define PMUCAT_INSTANCES_H

#include "core/host/host.h"

/* Requires pmucat_bus_lock. Free the result with kvfree(). Returns NULL on failure. */
struct pmucat_pmu_list *pmucat_instances_snapshot(void);

#endif
