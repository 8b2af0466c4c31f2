/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The terms of Linux's uncore drivers, for a PMU whose format/ directory cannot be read here. */
#ifndef PMUCAT_UNCORE_TERMS_H
#define PMUCAT_UNCORE_TERMS_H

#include "core/event/encoding.h"
#include "core/syntax/terms.h"

/*
 * The driver's name for the counter threshold of @uncore->desc: "thresh", "threshold" or "cmask".
 * The format/ directory of the first instance decides or, without an instance, the catalog's CPU.
 */
const char *pmucat_uncore_get_threshold_term(const struct pmucat_uncore *uncore);

bool pmucat_uncore_is_threshold_term(struct pmucat_span name);

/* -EINVAL for the first of @terms that the driver of @uncore->desc is not known to have. */
int pmucat_uncore_check_known_terms(const struct pmucat_uncore *uncore,
				    const struct pmucat_terms *terms, struct pmucat_error *error);

#endif
