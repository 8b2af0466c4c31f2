/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_CLI_PERF_STAT_SINK_H
#define PMUCAT_CLI_PERF_STAT_SINK_H

#include "cli/cli.h"

struct cli_count_sink {
	struct pmucat *cat;
	struct pmucat_measurement *measurement;
	struct pmucat_results *results;
	bool is_cpu_wide; /* the counts are of CPUs, and not of a task */
	/* Whether perf has a wrong code for a name in @event; or nullptr to check no name. */
	bool (*has_corrected_name)(struct pmucat *cat, const char *event);

	bool has_unused_user_counts; /* set if a user-mode count matches no event */
};

#endif
