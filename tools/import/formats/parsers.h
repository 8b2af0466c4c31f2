/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The parser of each vendor format. Those that take an object append entries to its table. */
/* checkpatch: MACRO_ARG_REUSE: the argument is always a plain pointer */
#ifndef PMUCAT_IMPORT_FORMATS_PARSERS_H
#define PMUCAT_IMPORT_FORMATS_PARSERS_H

#include "import/formats/entry.h"
#include "import/text/file.h"

/* json_member.c: typed access to members. An invalid value sets the import's error. */
struct import_object {
	struct import_file *file;
	struct import_table *table;
	struct json_object *json;
};

#define import_member_fail(object, key, ...) \
	import_file_fail((object)->file, import_json_find_key((object)->json, key), __VA_ARGS__)

/* Matches @key in any case. Returns nullptr for an absent member, or one such as "" or "n/a". */
struct json_object *import_get_member(const struct import_object *object, const char *key);
const char *import_get_string(const struct import_object *object, const char *key);
struct import_number import_get_number(const struct import_object *object, const char *key);
/* Returns the first number of the member, or 0. Fails, and returns 0, above @maximum. */
u64 import_get_bounded_number(const struct import_object *object, const char *key, u64 maximum);
/* Converts a list of bit numbers, each below @limit, to a bitmask. */
u64 import_get_bit_list(const struct import_object *object, const char *key, u32 limit);
u64 import_get_number_or_zero(const struct import_object *object, const char *key);
bool import_is_zero_value(struct json_object *value);

struct import_entry *import_append_entry(const struct import_object *object);

/* table.c: detects the format of the file. Returns nullptr if the import has failed. */
struct import_table *import_table_read(struct import *import, const char *path);

#define IMPORT_MAPFILE	"mapfile.csv"

/* The merged rows of a mapfile for one Linux directory, or for one Intel file and core type. */
struct import_mapping {
	struct import_mapping *next;
	struct import_location location;
	const char *relative_path;
	const char *path;
	const char *version;
	const char *id;                       /* the CPU id column of the first row */
	const char *cpus;                     /* excludes the CPUs of earlier mappings */
	struct import_path_list *extra_files; /* Intel's matrix, uncore and metric files */
	enum pmucat_x86_pmu pmu;
	bool is_file;
	bool matches_whole_family; /* a Zen whose row matches every model of a family */
};

/* mapfile.c: returns the mappings of the mapfile in @directory, in file order. */
struct import_mapping *import_mapfile_read(struct import *import, const char *directory);

/* event.c */
void import_parse_entry(const struct import_object *object);

/* uncore_event.c */
void import_parse_uncore_event(const struct import_object *object, struct import_entry *entry);
bool import_is_uncore_key(const char *key);
void import_format_uncore_terms(const struct import_uncore_event *uncore, struct pmucat_text *text);

/* offcore_matrix.c */
void import_parse_matrix_entry(const struct import_object *object);
void import_normalize_matrix(struct import *import, struct import_table *table);

/* arm_data.c */
void import_parse_arm_header(const struct import_object *document);
void import_parse_arm_event(const struct import_object *object);
/* Returns the PMUCAT_DESC_LONG_* flag for an @architecture such as "armv9.2". */
u32 import_get_arm_counter_flags(const char *architecture);
void import_parse_arm_timestamp(const struct import_object *object);

/* arm_telemetry.c */
void import_parse_telemetry(const struct import_object *document);
/* Restricts the CPUs of each telemetry file in @tables to the revisions that it describes. */
void import_assign_arm_revisions(struct import *import, struct import_table *tables);

#endif
