/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_METRIC_CONSTANTS_H
#define PMUCAT_LIB_METRIC_CONSTANTS_H

#include "lib/metric/measurement.h"

/* The first value that is set for a name takes precedence. */
void pmucat_define_constant(struct pmucat_measurement *m, const char *name, double value);
bool pmucat_resolve_constant(struct pmucat_measurement *m, const struct pmucat_core_type *core,
			     const char *name, double *value);
/* Sets the error of @m if one of its first @count constants is neither built in nor used. */
void pmucat_validate_constants(struct pmucat_measurement *m, size_t count);

#endif
