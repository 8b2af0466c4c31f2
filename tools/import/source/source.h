/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Finds the tables of each CPU in a source: a tree, a directory or a file. */
#ifndef PMUCAT_IMPORT_SOURCE_SOURCE_H
#define PMUCAT_IMPORT_SOURCE_SOURCE_H

#include "import/build/builder.h"

struct import_source {
	struct import *import;
	const char *path;               /* absolute, without symbolic links */
	const char *cpus;               /* the patterns of --cpu; may be empty */
	enum pmucat_x86_pmu pmu;        /* of --pmu */
	const char *arch_std_directory; /* the nearest ancestor with a mapfile, or nullptr */
	struct pmucat_provenance directory_provenance; /* set for a CPU's directory in a tree */
	const char *renamed_catalog; /* the original name of the catalog that --name renamed */
	struct json_object *visited_paths; /* a set: only the keys are used */
	bool is_directory;
	u32 nr_skipped_builtins;
};

/* table_set.c */

/* Returns false if @path was already marked. */
bool import_mark_visited(struct import_source *source, const char *path);
/* Whether any --cpu pattern matches @cpus; with @require_all, whether every pattern does. */
bool import_matches_cpu_option(const struct import_source *source, const char *cpus,
			       bool require_all);
void import_skip_core_if_built_in(struct import_source *source, struct import_table_set *set);
int import_name_and_build_catalogs(struct import_source *source, struct import_table_set *set);
/* Returns "alderlake_gracemont" for Intel's alderlake_gracemont_core.json. */
const char *import_get_intel_basename(struct import *import, const char *path);
/* Lowercases @text, and replaces each character that is invalid in a catalog name with '-'. */
const char *import_to_catalog_name(struct import *import, const char *text);

/* tree.c: imports the source's files that a mapfile lists. False if the mapfile does not apply. */
bool import_scan_mapfile(struct import_source *source, const char *directory);
/* @tables are from @directory/sys, which Linux matches by PMU and not by CPU. */
void import_build_soc_catalog(struct import_source *source, const char *directory,
			      struct import_table *tables);

/* standalone.c: @tables are from one directory. @is_top_level is false in a subdirectory. */
void import_build_unlisted_tables(struct import_source *source, struct import_table *tables,
				  bool is_top_level);

#endif
