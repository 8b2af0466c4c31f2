/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* An encoding: a PMU description, the config words and the modifiers. */
#ifndef PMUCAT_ENCODING_H
#define PMUCAT_ENCODING_H

#include "core/host/binding.h"

enum pmucat_event_type {
	PMUCAT_EVENT_TYPE_CATALOG,  /* a catalog's event, or values for its fields */
	PMUCAT_EVENT_TYPE_DRIVER,   /* the driver's name for such values */
	PMUCAT_EVENT_TYPE_HARDWARE, /* these two are perf's generic events, which the driver maps */
	PMUCAT_EVENT_TYPE_CACHE,
	PMUCAT_EVENT_TYPE_SYSFS,  /* an event of a core PMU that only sysfs describes */
	PMUCAT_EVENT_TYPE_UNCORE, /* an event of any other PMU */
	PMUCAT_EVENT_TYPE_SOFTWARE,
	PMUCAT_EVENT_TYPE_TOOL, /* measured by the perf tool, not by the kernel */
};

/* An empty placeholder, for the events that are in no catalog. */
extern const struct pmucat_catalog pmucat_perf_catalog;

struct pmucat_uncore {
	const struct pmucat_uncore_desc *desc;   /* NULL if no catalog describes the PMU */
	const struct pmucat_uncore_entry *entry; /* the first that the string names, or NULL */
	const struct pmucat_pmu_list *pmu_list;
	const struct pmucat_pmu *first_instance; /* NULL if the host has none */
	u8 added_umask;                          /* the umask bits of further entries */
	u16 added_ch_mask;                       /* their channel mask bits */
	u16 umask_terms; /* bit n: term n of the string is a umask, not a modifier */
};

/* The spans may point into the string that was encoded. */
struct pmucat_encoding {
	const struct pmucat_pmu_desc *desc;
	const struct pmucat_event *event; /* set if the string names exactly one entry */
	struct pmucat_code config;
	bool is_raw; /* the string had no name, only values */
	u8 event_type;

	/* pmucat_parse_event() sets these to NULL; its callers fill them in. */
	const struct pmucat_binding *binding;    /* NULL for another CPU's event */
	const struct pmucat_pmu_desc *base_desc; /* the base of an overlay */

	struct pmucat_span label; /* only with PMUCAT_LABELLED */

	/* The rest is not set for PMUCAT_EVENT_TYPE_CATALOG. */
	struct pmucat_span string;
	struct pmucat_span name;     /* as in @string; or empty */
	struct pmucat_span pmu;      /* empty if perf needs none before the name */
	bool is_unqualified;         /* the string names no catalog and no PMU */
	struct pmucat_uncore uncore; /* zero except for PMUCAT_EVENT_TYPE_UNCORE */
};

static inline bool pmucat_is_generic_event(const struct pmucat_encoding *encoding)
{
	return encoding->event_type == PMUCAT_EVENT_TYPE_HARDWARE ||
	       encoding->event_type == PMUCAT_EVENT_TYPE_CACHE;
}

static inline bool pmucat_is_core_event(const struct pmucat_encoding *encoding)
{
	return encoding->event_type < PMUCAT_EVENT_TYPE_UNCORE;
}

static inline bool pmucat_encoding_has_catalog(const struct pmucat_encoding *encoding)
{
	return encoding->desc != &pmucat_perf_catalog.core;
}

static inline bool pmucat_has_uncore_desc(const struct pmucat_encoding *encoding)
{
	return encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE && encoding->uncore.desc;
}

/* The description whose counters and constraints apply to @encoding. */
static inline const struct pmucat_pmu_desc *
pmucat_encoding_get_base_desc(const struct pmucat_encoding *encoding)
{
	return encoding->base_desc ?: encoding->desc;
}

/* The host's CPU id, or NULL if @encoding is for another CPU. */
static inline const char *pmucat_encoding_get_host_cpu(const struct pmucat_encoding *encoding)
{
	return encoding->binding ? encoding->binding->cpu : NULL;
}

#endif
