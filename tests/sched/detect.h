/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUCAT_SCHED_DETECT_H
#define PMUCAT_SCHED_DETECT_H

#include <pmucat.h>

/* Opens the library and detects the schedule options of the catalog @name's PMU, or exits. */
struct pmucat *open_handle_and_detect_counters(const char *name, struct pmucat_conditions *options);

#endif
