/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Formats encodings in perf's syntax. */
#ifndef PMUCAT_FORMAT_H
#define PMUCAT_FORMAT_H

#include "core/event/encoding.h"
#include "core/syntax/modifiers.h"

/* Appends terms such as "event=0xf1,umask=0x1f". */
void pmucat_format_terms(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			 struct pmucat_text *text);
/* Appends the name and terms, without perf's modifiers, of an event that sysfs describes. */
void pmucat_format_sysfs_terms(const struct pmucat_encoding *encoding, struct pmucat_text *text);
/* Appends a string such as "cpu/event=0xc0/u"; nothing if perf cannot count @encoding. */
void pmucat_format_perf_string(const struct pmucat_encoding *encoding, struct pmucat_text *text);
/* perf's name for the PMU of @encoding. Empty for a software event. */
struct pmucat_span pmucat_encoding_get_pmu_name(const struct pmucat_encoding *encoding);

/* The file in events/ of entry @index, or in format/ of field @index. Both return its length. */
size_t pmucat_format_event_file(const struct pmucat_pmu_desc *desc, u32 index, char *page,
				size_t size);
size_t pmucat_format_field_file(const struct pmucat_pmu_desc *desc, u32 index, char *page,
				size_t size);

#endif
