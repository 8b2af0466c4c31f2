/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A catalog's extension: its uncore events and its metrics. Core events need neither, so the
 * library reads them at first use.
 */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_CATALOG_EXTENSION_H
#define PMUCAT_CATALOG_EXTENSION_H

#include "core/base/text.h"

#define PMUCAT_MAX_UNCORE_DESCS	128
#define PMUCAT_MAX_METRICS	4096
#define PMUCAT_MAX_UNCORE_COUNTERS	16
#define PMUCAT_MAX_TERMS_TEXT	200

/* These bits are stored in images. */
#define PMUCAT_UNCORE_DESC_FREE_RUNNING	BIT(0)	/* each event has a counter of its own */
#define PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS	BIT(1)	/* firmware sets the number of counters */
#define PMUCAT_UNCORE_DESC_PER_TASK	BIT(2)
#define PMUCAT_UNCORE_DESC_FLAGS	GENMASK(2, 0)

#define PMUCAT_UNCORE_ENTRY_DEPRECATED		BIT(0)
#define PMUCAT_UNCORE_ENTRY_EXPERIMENTAL		BIT(1)
#define PMUCAT_UNCORE_ENTRY_FLAGS		GENMASK(1, 0)

/* One type of PMU outside the cores, which may have several instances. */
struct pmucat_uncore_desc {
	const struct pmucat_extension *extension;
	const char *pmu;    /* an instance's name without its number; a comma is another number */
	const char *compat; /* patterns for an instance's identifier, or NULL for any */
	u32 nr_entries;
	u8 counters; /* 0 if unknown */
	u8 flags;
};

/* An uncore event has terms instead of config bits, which differ between kernels. */
struct pmucat_uncore_entry {
	const char *name;
	const char *terms;
	const char *description;
	const char *scale;   /* a factor and its unit, as "64Bytes"; or NULL */
	u16 counters;        /* those that count it correctly; 0 for any */
	u16 driver_counters; /* those that the driver may give it; 0 for any */
	u8 desc_index;
	u8 flags;
};

struct pmucat_metric_entry {
	const char *name;
	const char *formula;
	const char *threshold; /* or NULL */
	const char *scale;     /* as above */
	const char *groups;    /* separated by semicolons */
	const char *description;
};

/* The vendor's typical retirement latency of a core event: the default for EVENT:R in formulas. */
struct pmucat_latency {
	const char *event;
	u32 millicycles;
};

struct pmucat_extension {
	const struct pmucat_catalog *catalog;
	struct pmucat_uncore_desc *descs;
	const struct pmucat_uncore_entry *entries; /* by name in any case, and then by PMU */
	const struct pmucat_metric_entry *metrics; /* by name in any case */
	const struct pmucat_latency *latencies;    /* by event in any case */
	u16 *slots; /* by hash, 1 + the index of the first entry of most names; may be NULL */
	u32 nr_descs;
	u32 nr_entries;
	u32 nr_metrics;
	u32 nr_latencies;
};

#define pmucat_for_each_uncore_desc(desc, extension) \
	for (desc = (extension)->descs; desc < (extension)->descs + (extension)->nr_descs; desc++)

#define pmucat_for_each_uncore_entry(entry, extension)	\
	for (entry = (extension)->entries;		\
	     entry < (extension)->entries + (extension)->nr_entries; entry++)

#define PMUCAT_EXTENSION_PROBES	4

/* The slots that a name can hash to. PMUCAT_EXTENSION_PROBES more slots follow them. */
static inline u32 pmucat_extension_count_slots(u32 nr_entries)
{
	return nr_entries * 2 + 1;
}

/* Fills in the slots, which start zeroed. A name that gets none is found by binary search. */
void pmucat_extension_build_index(struct pmucat_extension *extension);

/* The first entry whose name is not less than @name, or else the array's end. */
const struct pmucat_uncore_entry *pmucat_extension_find_lower_bound(const struct pmucat_extension
									    *extension,
								    struct pmucat_span name);
/* The entry @name of @desc or, if that is NULL, of any PMU. NULL if there is none. */
const struct pmucat_uncore_entry *pmucat_extension_find_entry(const struct pmucat_extension
								      *extension,
							      const struct pmucat_uncore_desc *desc,
							      struct pmucat_span name);
const struct pmucat_metric_entry *pmucat_extension_find_metric(const struct pmucat_extension
								       *extension,
							       struct pmucat_span name);
const struct pmucat_latency *pmucat_extension_find_latency(const struct pmucat_extension *extension,
							   struct pmucat_span event);

#endif
