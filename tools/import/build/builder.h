/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The state and the stages that convert tables to a catalog. */
/* checkpatch: MACRO_ARG_REUSE: the arguments are always plain pointers */
#ifndef PMUCAT_IMPORT_BUILD_BUILDER_H
#define PMUCAT_IMPORT_BUILD_BUILDER_H

#include "import/formats/parsers.h"

/* The tables of one CPU. Each of its core types gets a catalog. */
struct import_table_set {
	const char *name;
	const char *path;                    /* for messages */
	const char *cpus;                    /* may be empty */
	struct pmucat_provenance provenance; /* a nullptr string is taken from the tables */
	const char *arch_std_directory;      /* defines the ArchStdEvent names; or nullptr */
	enum pmucat_x86_pmu pmu;             /* for events without a Unit */
	struct import_table *tables;
	bool is_extension_only; /* use the core events only to validate the metrics */
};

struct import_event {
	struct pmucat_event event;
	const struct import_entry *entry; /* nullptr for a derived event */
	u32 sequence;                     /* keeps the sort stable */
};

struct import_builder {
	struct import *import;
	const struct import_table_set *table_set;
	enum pmucat_x86_pmu pmu;
	enum import_arch arch;
	struct import_entry *core_entries;
	struct import_entry *metric_entries;
	struct import_entry *uncore_entries;
	struct pmucat_extension *uncore; /* the table set's uncore events, once they are built */
	struct pmucat_catalog *catalog;
	struct pmucat_pmu_desc *desc; /* the catalog's core PMU */
	struct pmucat_field fields[PMUCAT_MAX_FIELDS];
	struct pmucat_register registers[PMUCAT_MAX_REGISTERS];
	const struct pmucat_x86_core *x86; /* nullptr if the CPU's driver is unknown */
	bool is_amd;
	struct import_event *events;
	u32 nr_events;
	size_t capacity;
};

#define import_builder_fail(builder, ...) \
	import_fail_path((builder)->import, (builder)->table_set->path, -EINVAL, __VA_ARGS__)

#define import_builder_note(builder, type, entry, ...) \
	import_add_note((builder)->import, type, (builder)->catalog->name, (entry)->name, \
			&(entry)->location, __VA_ARGS__)

#define import_note_skipped(builder, entry, reason) \
	import_builder_note(builder, IMPORT_NOTE_SKIPPED, entry, "%s", reason)
#define import_note_correction(builder, ...) \
	import_builder_note(builder, IMPORT_NOTE_CORRECTED, __VA_ARGS__)

/* A field of the config word @index that the driver has in format/. */
#define IMPORT_TERM(term, index, mask, type) \
	{ .name = (term), .word = (index), .bits = (mask), .role = (type), .is_term = true }

/* Takes a struct pmucat_field, or its initializer. */
#define import_add_field(builder, ...) \
	((builder)->fields[(builder)->desc->nr_fields++] = (struct pmucat_field)__VA_ARGS__)

static inline const struct pmucat_field *import_find_field(const struct import_builder *builder,
							   const char *name)
{
	const struct pmucat_field *field;

	pmucat_for_each_field(field, builder->desc)
		if (!strcmp(field->name, name))
			return field;
	return nullptr;
}

/* catalog.c */
int import_build_catalogs(struct import *import, const struct import_table_set *table_set);
void import_note_skipped_tables(struct import *import, const struct import_table *tables,
				const char *reason);

/* family.c: sets the catalog's family, PMU name, fields, registers and counters. */
int import_init_pmu_desc(struct import_builder *builder);
void import_encode_and_add_entry(struct import_builder *builder, const struct import_entry *entry);

/* x86_pmu.c, x86_event.c and offcore.c. The encoders return nullptr or a skip reason. */
int import_init_x86_pmu_desc(struct import_builder *builder);
const char *import_encode_x86_event(struct import_builder *builder,
				    const struct import_entry *entry, struct pmucat_event *event);
/* Encodes the code and umask at @index in the lists of @entry, without modifiers. */
const char *import_encode_x86_selector(const struct import_builder *builder,
				       const struct import_entry *entry, u32 index, u64 *config);
const char *import_encode_offcore_event(struct import_builder *builder,
					const struct import_entry *entry,
					struct pmucat_event *event);
void import_add_derived_offcore_events(struct import_builder *builder);

/* arch_std.c: completes @entry from its ArchStdEvent definition. @directory may be nullptr. */
int import_resolve_arch_std_event(struct import *import, const char *directory,
				  struct import_entry *entry, bool may_be_arm);
void import_add_missing_arm_events(struct import_builder *builder);
/* Fills in and returns @entry, or returns nullptr if @name is no architected event of Arm. */
const struct import_entry *import_find_arm_event(const char *name, struct import_entry *entry);

/* corrections.c: these correct known defects of the vendor tables, and report each correction. */
void import_correct_event(struct import_builder *builder, const struct import_entry *entry,
			  struct pmucat_event *event);
const char *import_correct_formula(struct import_builder *builder,
				   const struct import_entry *entry);

/* events.c: returns the brief description, followed by the long one unless that repeats it. */
const char *import_merge_descriptions(struct import *import, const struct import_entry *entry);
/* Adds @event, or reports it as skipped if it fails the core's validation. */
void import_add_event(struct import_builder *builder, const struct pmucat_event *event,
		      const struct import_entry *entry);
/* Sorts the events by name, merges equal duplicates and skips conflicting ones. */
void import_sort_unique_events(struct import_builder *builder);

/* metrics.c: fills in the metrics of the catalog's extension. The events must be sorted. */
void import_build_metrics(struct import_builder *builder);

/* uncore.c: fills in @builder->uncore. */
void import_build_uncore(const struct import_builder *builder);
/* Skylake-SP's tables have the filter of these events 32 bits too low. */
#define IMPORT_SKYLAKE_X	"55"
#define IMPORT_TOR_EVENTS	"UNC_CHA_TOR_"
#define IMPORT_TOR_CORRECTION \
	"the filter is moved to the second filter register, the upper half of config1"

/* uncore_drivers.c */
struct import_uncore_driver {
	const char *pmu;
	const char *models; /* of Intel's family 6; nullptr for any CPU */
	const char *constraints;
	u8 nr_counters; /* 0 to use the count from the table */
	u8 flags;       /* as in struct pmucat_uncore_desc */
};

/* Returns the PMU name for the Unit @unit. Sets *@is_corrected if Linux's tables have it wrong. */
const char *import_get_uncore_pmu_name(struct import *import, const char *cpus, const char *unit,
				       bool *is_corrected);
struct import_uncore_driver import_get_uncore_driver(const char *cpus, const char *pmu);
/* Returns the bitmask of counters on which the driver allows event @code; 0 for any. */
u16 import_get_allowed_counters(const struct import_uncore_driver *driver, u8 code);

#endif
