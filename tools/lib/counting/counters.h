/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_COUNTING_COUNTERS_H
#define PMUCAT_LIB_COUNTING_COUNTERS_H

#include "lib/counting/state.h"

/* Opens and enables the events on @target. Fails as pmucat_measurement_start() does. */
int pmucat_counters_start(const struct pmucat_counting_options *options,
			  const struct pmucat_target *target, struct pmucat_counters **result,
			  struct pmucat_error *error);
void pmucat_counters_free(struct pmucat_counters *counters);

void pmucat_counters_poll_hotplug_and_detach(struct pmucat_counters *counters);
/* Ends the interval and reports its readings, or @cancel_reason for them unless that is nullptr. */
void pmucat_counters_end_interval(struct pmucat_counters *counters, bool is_last,
				  const char *cancel_reason);

#endif
