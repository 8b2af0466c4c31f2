/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The records of an image's extension, and the validation that lets all other code trust them. */
#ifndef PMUCAT_IMAGE_EXTENSION_H
#define PMUCAT_IMAGE_EXTENSION_H

#include "core/image/reader.h"

extern const struct pmucat_record_type pmucat_uncore_desc_records, pmucat_uncore_event_records,
	pmucat_metric_records, pmucat_latency_records;

/* With zeroed arrays of these lengths. For kvfree(). */
struct pmucat_extension *pmucat_extension_alloc(u32 nr_descs, u32 nr_entries, u32 nr_metrics,
						u32 nr_latencies);
/* Validates the PMU descriptions and, if @with_entries, validates and indexes the rest. */
int pmucat_extension_validate(struct pmucat_extension *extension, bool with_entries,
			      struct pmucat_error *error);

/* The reason why a part of an extension would make its image invalid, or NULL. */
const char *pmucat_uncore_desc_find_error(const struct pmucat_uncore_desc *desc);
const char *pmucat_uncore_entry_find_error(const struct pmucat_uncore_entry *entry);
const char *pmucat_metric_entry_find_error(const struct pmucat_metric_entry *entry);

#endif
