/* SPDX-License-Identifier: GPL-2.0 */
/* Selects the events of an active catalog that become aliases of a core PMU. */
#ifndef PMUCAT_ATTACH_H
#define PMUCAT_ATTACH_H

#include "bus.h"
#include "core/host/binding.h"
#include "core/host/precedence.h"

#define PMUCAT_MAX_ALIASES	4096

/*
 * Stages the aliases of @candidate on @device, and sets each entry's enum pmucat_skip in
 * @skips. On error, the remaining entries are PMUCAT_SKIP_PENDING.
 */
int pmucat_stage_core_aliases(const struct pmucat_selection *selection,
			      const struct pmucat_candidate *candidate,
			      struct pmucat_device *device, const struct pmucat_binding *binding,
			      u8 *skips);

#endif
