/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the family directories define, and the format of their built-in tables. */
/* checkpatch: MACRO_ARG_UNUSED: each pass over a table takes other columns. */
#ifndef PMUCAT_PMUS_COMMON_FAMILIES_H
#define PMUCAT_PMUS_COMMON_FAMILIES_H

#include "core/catalog/family.h"

extern const struct pmucat_family pmucat_armv8_family, pmucat_p4_family, pmucat_power6_family,
	pmucat_power_family, pmucat_riscv_family, pmucat_s390_family, pmucat_x86_family;

/* The validate_entry of a family whose stored images may have entries that it cannot encode. */
static inline int pmucat_accept_any_entry(const struct pmucat_pmu_desc *desc,
					  const struct pmucat_code *config, const char *cpu,
					  struct pmucat_error *error)
{
	return 0;
}

#define BUILT_IN_FROM(origin) \
	{ .source = "built in; names and codes as in " origin, .release = "", .revision = "1" }

/*
 * An entry of a built-in table. It has no pointers, because every process that loads libpmucat
 * would have to relocate them. The members are those of struct pmucat_event.
 */
struct pmucat_builtin_record {
	u64 config;
	u64 config1;
	u16 flags;
	u8 role;
	u8 offcore;
	u32 shared_offset; /* of its topic and description in the shared strings; 0 for none */
};

/* A table is included twice, with ENTRY() defined as each of these. Absent text is "". */
#ifdef __CHECKER__
#define PMUCAT_ENTRY_STRINGS(...) /* sparse limits a string to 8 KiB */
#else
#define PMUCAT_ENTRY_STRINGS(name, topic, description, errata, ...) \
	name "\0" errata "\0" topic "\0" description "\0"
#endif
#define PMUCAT_ENTRY_RECORD(name, topic, description, errata, ...) { __VA_ARGS__ },

struct pmucat_builtin {
	const struct pmucat_catalog *table; /* all but the event entries */
	const struct pmucat_builtin_record *records;
	u32 nr_records;
	const char *strings;
	const char *shared_strings;
	/* Optional: adds derived data. Returns @catalog, or frees it and returns a copy or NULL. */
	struct pmucat_catalog *(*expand)(struct pmucat_catalog *catalog);
};

extern const struct pmucat_builtin pmucat_ampereonex, pmucat_knl, pmucat_kunpeng920, pmucat_p4,
	pmucat_power6;

#endif
