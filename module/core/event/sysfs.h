/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Encodes events and terms as a PMU's sysfs directory defines them. */
#ifndef PMUCAT_EVENT_SYSFS_H
#define PMUCAT_EVENT_SYSFS_H

#include "core/host/host.h"
#include "core/syntax/terms.h"

#define PMUCAT_EVENT_FILE_SIZE	256

/* Reads events/@name@suffix. Like perf, tries @name as given, in lower case and in upper case. */
bool pmucat_read_event_file(const struct pmucat_pmu *pmu, struct pmucat_span name,
			    const char *suffix, char text[PMUCAT_EVENT_FILE_SIZE]);

/* Finds the field for the term @name in @pmu or, if @pmu is NULL, in @desc. */
bool pmucat_find_term_field(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
			    struct pmucat_span name, struct pmucat_field *field);

/* ORs @terms into @config, as perf does. The caller sets the location of an error. */
int pmucat_encode_terms(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
			const struct pmucat_terms *terms, struct pmucat_code *config,
			struct pmucat_error *error);

/* ORs the event @name of @pmu, and then @terms, into @config. Returns 1 for an unknown event. */
int pmucat_encode_sysfs_event(const struct pmucat_pmu *pmu, struct pmucat_span name,
			      const struct pmucat_terms *terms, struct pmucat_code *config,
			      struct pmucat_error *error);

#endif
