/* SPDX-License-Identifier: GPL-2.0 */
/* Selects the uncore aliases. Either all instances of a PMU get an alias, or none does. */
#ifndef PMUCAT_ATTACH_UNCORE_H
#define PMUCAT_ATTACH_UNCORE_H

#include <linux/list.h>

#include "core/host/precedence.h"

/* System-wide, excluding requested aliases. perf 6.1 reads every alias at startup. */
#define PMUCAT_MAX_UNCORE_ALIASES	4096

/* An uncore alias requested through configfs. */
struct pmucat_alias_request {
	struct list_head list;
	const char *name;
	bool is_staged; /* set by pmucat_attach_uncore() */
};

/* Protected by pmucat_change_lock. */
extern struct list_head pmucat_alias_requests;

/* Stages the uncore aliases. Continues after an error, and returns the last one. */
int pmucat_attach_uncore(const struct pmucat_selection *selection);

#endif
