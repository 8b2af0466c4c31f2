/* SPDX-License-Identifier: GPL-2.0 */
/* Rejects aliases that would count incorrectly or change how perf parses a command line. */
#ifndef PMUCAT_ALIAS_FILTER_H
#define PMUCAT_ALIAS_FILTER_H

#include "bus.h"
#include "core/host/binding.h"

/* Sets @skips[i] to the enum pmucat_skip of entry i of @desc, for aliases on @device. */
void pmucat_filter_aliases(const struct pmucat_pmu_desc *desc, const struct pmucat_device *device,
			   const struct pmucat_binding *binding, u8 *skips);

/* Whether perf parses @name as something other than an event name, on any PMU. */
bool pmucat_is_reserved_by_perf(const char *name);

#endif
