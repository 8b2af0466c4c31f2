/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Core events whose configs are wrong in the published tables, and so in perf. */
#ifndef PMUCAT_LIB_EVENT_CORRECTIONS_H
#define PMUCAT_LIB_EVENT_CORRECTIONS_H

#include "lib/store/handle.h"

struct pmucat_correction {
	const char *name;
	const char *cpu_id; /* nullptr unless another CPU's table has @name with @config */
	u64 wrong_config;
	u64 config;
	const char *reason;
};

/* Returns the correction for a table's entry that has both @name and @wrong_config, or nullptr. */
const struct pmucat_correction *pmucat_find_correction(const char *name, u64 wrong_config);

/* Whether the event string @text has a name for which perf uses the wrong config on this CPU. */
bool pmucat_has_corrected_name(struct pmucat *cat, const char *text);

#endif
