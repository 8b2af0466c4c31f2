/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The parsed content of one file, independent of its format. */
#ifndef PMUCAT_IMPORT_FORMATS_ENTRY_H
#define PMUCAT_IMPORT_FORMATS_ENTRY_H

#include "import/base/cpu_patterns.h"

enum import_value {
	IMPORT_CODE,
	IMPORT_CONFIG, /* the whole config word, instead of the code */
	/* The remaining values are x86-only. */
	IMPORT_CODE_HIGH,
	IMPORT_UMASK,
	IMPORT_UMASK_HIGH,
	IMPORT_MSR,
	IMPORT_MSR_VALUE,
	IMPORT_CMASK,
	IMPORT_EDGE,
	IMPORT_INVERT,
	IMPORT_ANY_THREAD,
	IMPORT_EQUAL,
	IMPORT_NR_VALUES
};

/* An event that can use several MSRs has one code, umask or MSR index for each. */
struct import_number {
	union {
		u64 first;
		u64 list[PMUCAT_MAX_OFFCORE];
	};
	u32 count; /* 0 if the key is absent */
};

enum import_uncore_value {
	IMPORT_UNCORE_CODE,
	IMPORT_UNCORE_CONFIG,
	IMPORT_UNCORE_EVENT_ID,
	IMPORT_UNCORE_UMASK,
	IMPORT_UNCORE_PORT_MASK,
	IMPORT_UNCORE_FC_MASK,
	IMPORT_UNCORE_CMASK,
	IMPORT_UNCORE_EDGE,
	IMPORT_UNCORE_INVERT,
	IMPORT_UNCORE_NODE_TYPE,
	IMPORT_UNCORE_RDWR_MASK,
	IMPORT_UNCORE_SLICE_ID,
	IMPORT_UNCORE_THREAD_MASK,
	IMPORT_UNCORE_ALL_CORES,
	IMPORT_UNCORE_ALL_SLICES,
	IMPORT_UNCORE_NR_TERMS,
	/* These are merged into another term. */
	IMPORT_UNCORE_CODE_HIGH = IMPORT_UNCORE_NR_TERMS,
	IMPORT_UNCORE_UMASK_HIGH,
	IMPORT_UNCORE_FILTER_VALUE,
	IMPORT_UNCORE_NR_VALUES
};

/* An uncore event has these values instead of those in struct import_entry. */
struct import_uncore_event {
	const char *unit;
	const char *compat;
	const char *filter;
	u64 values[IMPORT_UNCORE_NR_VALUES];
	enum import_uncore_value selector; /* the value that selects the event */
	bool is_free_running;
	bool is_experimental;
};

/* One event or metric. Strings are printable, and nullptr if the key is absent. */
struct import_entry {
	struct import_entry *next;
	struct import_location location;
	const char *name;
	const char *arch_std_name; /* the value of ArchStdEvent */
	const char *topic;
	const char *brief;
	const char *detail;
	const char *errata;
	const char *skip_reason; /* set if the entry cannot be imported */
	const char *scale;
	const char *formula; /* this and the next two are for metrics */
	const char *threshold;
	const char *groups;
	struct import_uncore_event *uncore; /* nullptr except for an uncore event */
	struct import_number values[IMPORT_NR_VALUES];
	u32 counters; /* as in struct pmucat_event */
	u32 counters_no_smt;
	u32 period;
	u32 latency_millicycles; /* the default for EVENT:R; 0 if there is none */
	u16 flags;               /* PMUCAT_EVENT_OFFCORE marks a matrix entry */
	u8 offcore_registers;    /* bitmask; only for a matrix entry */
	u8 pmu;
	bool on_fixed_counter;
	bool is_metric;
	bool is_s390;
};

static inline bool import_is_core_event(const struct import_entry *entry)
{
	return !entry->is_metric && !entry->uncore;
}

enum import_format {
	IMPORT_FORMAT_NONE,
	IMPORT_FORMAT_LINUX,
	IMPORT_FORMAT_INTEL,
	IMPORT_FORMAT_ARM,
};

struct import_table {
	struct import_table *next;
	const char *path;
	const char *intel_basename; /* set if no mapfile lists @path */
	enum import_format format;
	struct import_entry *entries;
	struct import_entry **tail;
	u32 nr_intel_metrics; /* in Intel's native format, which is unsupported */

	/* Metadata from the file; nullptr or 0 if absent. */
	const char *title;
	const char *source;
	const char *release;
	const char *revision;
	const char *cpus;
	const char *skip_reason; /* set if no catalog can be built from it */
	u32 flags;
	u8 nr_counters[X86_NR_PMUS];
	u8 nr_fixed_counters[X86_NR_PMUS];
	u32 midr;                     /* only for Arm telemetry with a revision */
	bool may_need_response_shift; /* response values may omit the request bits */
};

#endif
