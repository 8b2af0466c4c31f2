/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_METRIC_COUNTS_H
#define PMUCAT_LIB_METRIC_COUNTS_H

#include "lib/metric/measurement.h"

/* The reason of a planned count that has not been read yet. It is compared by address. */
extern const char pmucat_not_started_reason[];

/* @detail may be nullptr. Sets the error of @m on ENOMEM. */
void pmucat_add_count(struct pmucat_measurement *m, struct pmucat_input_event *event,
		      const struct pmucat_count *count, const struct pmucat_count_detail *detail);

/* Returns the factor that perf applies to a printed count, which an empty @unit may have too. */
double pmucat_get_event_scale(const struct pmucat_encoding *encoding, char unit[PMUCAT_ID_SIZE]);
/* Whether a read gives a level, from which the previous read must not be subtracted. */
bool pmucat_is_snapshot_event(const struct pmucat_encoding *encoding);

#endif
