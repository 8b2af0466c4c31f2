// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Imports the catalogs that a mapfile lists, restricted to the files inside the source. */
#include <unistd.h>

#include "import/source/source.h"

/* The path from a mapfile's directory to the top of the Linux tree. */
#define LINUX_TOP	"/../../../../.."
#define ANY_ARM_CPU	"0x00000000???f????"

static bool is_path_within(const char *path, const char *directory)
{
	size_t length = strlen(directory);

	return !strncmp(path, directory, length) && (!path[length] || path[length] == '/');
}

static struct import_path_list *list_mapping_files(struct import_source *source,
						   const struct import_mapping *mapping)
{
	struct import_path_list core_file = { .next = mapping->extra_files, .path = mapping->path };
	struct import_path_list *files = &core_file, *first = nullptr, **tail = &first;
	struct import *import = source->import;

	if (!mapping->is_file) {
		if ((!is_path_within(mapping->path, source->path) &&
		     !is_path_within(source->path, mapping->path)) ||
		    !import_is_directory(mapping->path))
			return nullptr;
		files = import_list_directory(import, mapping->path, false);
	}
	import_for_each(file, files)
		if (is_path_within(file->path, source->path) &&
		    !(mapping->is_file && access(file->path, F_OK)))
			tail = import_insert_path(import, tail, file->path);
	return first;
}

static const char *get_catalog_name(struct import_source *source,
				    const struct import_mapping *mapping)
{
	const char *name = basename(mapping->path), *suffix = "matrix";
	struct import *import = source->import;
	char *core;

	if (mapping->is_file) {
		name = import_get_intel_basename(import, mapping->path);
		core = (char *)strchr(name, '_');
		if (core)
			*core = mapping->pmu ? '\0' : '-';
	} else {
		suffix = import_get_file_stem(import, source->path);
	}
	/* A part of a CPU's table gets its own name, so that it cannot replace the catalog. */
	if (!is_path_within(mapping->path, source->path))
		name = import_printf(import, "%s-%s", name, suffix);
	return import_to_catalog_name(import, name);
}

/* Returns a release such as "6.12.122" from the tree's Makefile, or nullptr. */
static const char *read_linux_release(struct import *import, const char *directory)
{
	FILE *makefile = fopen(import_printf(import, "%s" LINUX_TOP "/Makefile", directory), "re");
	char version[8], patchlevel[8], sublevel[8];
	int found;

	if (!makefile)
		return nullptr;
	found = fscanf(makefile,
		       "#%*[^\n] VERSION = %7[0-9] PATCHLEVEL = %7[0-9] SUBLEVEL = %7[0-9]",
		       version, patchlevel, sublevel);
	fclose(makefile);
	return found == 3 ? import_printf(import, "%s.%s.%s", version, patchlevel, sublevel) :
			    nullptr;
}

static struct pmucat_provenance get_mapping_provenance(struct import_source *source,
						       const char *directory,
						       const struct import_mapping *mapping)
{
	struct pmucat_provenance provenance = { .revision = mapping->version };

	if (!mapping->is_file) {
		provenance.source = import_printf(source->import, PMUCAT_SOURCE_LINUX "%s",
						  mapping->relative_path);
		provenance.release = read_linux_release(source->import, directory);
	}
	/* A single file is only part of the CPU's table. */
	if (!is_path_within(mapping->path, source->path))
		provenance.flags = PMUCAT_OVERLAY;
	return provenance;
}

static const char *get_skip_reason(struct import *import, const struct import_mapping *mapping)
{
	const char *path = mapping->relative_path;

	if (*mapping->cpus)
		return import_printf(import, "CPU %.80s has an unknown architecture",
				     mapping->cpus);
	if (mapping->matches_whole_family)
		return import_printf(import, "the CPU models of %s are unknown; give --cpu", path);
	return import_printf(import, "earlier mapfile rows match every CPU listed for %s", path);
}

static void import_mapping_files(struct import_source *source, const char *directory,
				 const struct import_mapping *mapping,
				 const struct import_path_list *files)
{
	struct import *import = source->import;
	struct import_table_set set = {
		.name = get_catalog_name(source, mapping),
		.path = files->next ? mapping->path : files->path,
		.cpus = mapping->cpus,
		.provenance = get_mapping_provenance(source, directory, mapping),
		.arch_std_directory = directory,
		.pmu = mapping->pmu ?: source->pmu,
	};
	struct import_table **tail = &set.tables;

	import_skip_core_if_built_in(source, &set);
	import_for_each(file, files) {
		struct import_table *table = import_table_read(import, file->path);

		import_mark_visited(source, file->path);
		if (table && table->format) {
			*tail = table;
			tail = &table->next;
		} else {
			import_note_skipped_tables(import, table, nullptr);
		}
	}
	if (!import_cpus_to_arch(mapping->cpus))
		import_note_skipped_tables(import, set.tables, get_skip_reason(import, mapping));
	else if (set.tables)
		import_name_and_build_catalogs(source, &set);
}

void import_build_soc_catalog(struct import_source *source, const char *directory,
			      struct import_table *tables)
{
	struct import *import = source->import;
	const char *arch = strstr(directory, "/arm64/");
	struct import_table_set set = {
		.name = import_to_catalog_name(import, import_printf(import, "%s-soc",
								     basename(directory))),
		.path = directory,
		.cpus = ANY_ARM_CPU,
		.provenance.flags = PMUCAT_OVERLAY | PMUCAT_FOR_SOC,
		.tables = tables,
	};

	if (arch) {
		const char *top = import_printf(import, "%.*s/arm64", (int)(arch - directory),
						directory);

		set.provenance.source = import_printf(import, PMUCAT_SOURCE_LINUX "%s/sys",
						      arch + strlen("/arm64/"));
		set.provenance.release = read_linux_release(import, top);
	}
	import_name_and_build_catalogs(source, &set);
}

bool import_scan_mapfile(struct import_source *source, const char *directory)
{
	struct import_mapping *mappings = import_mapfile_read(source->import, directory);
	bool is_root = is_path_within(directory, source->path), found = false;
	const char *mapfile = import_printf(source->import, "%s/" IMPORT_MAPFILE, directory);
	u32 nr_missing = 0;

	import_for_each(mapping, mappings) {
		/* --cpu filters a tree, but may assign one CPU's files to other CPUs. */
		bool is_one_cpu = !source->is_directory ||
				  is_path_within(source->path, mapping->path);
		const struct import_path_list *files;

		if (!strcmp(source->path, mapping->path))
			source->directory_provenance = get_mapping_provenance(source, directory,
									      mapping);
		if (source->import->err ||
		    !import_matches_cpu_option(source, mapping->cpus, is_one_cpu))
			continue;
		files = list_mapping_files(source, mapping);
		if (files)
			import_mapping_files(source, directory, mapping, files);
		found |= !!files;
		nr_missing += !files && is_root;
	}
	if (nr_missing)
		import_warn(source->import, &(struct import_location){ .file = mapfile },
			    "the files of %u of the catalogs in the mapfile are missing",
			    nr_missing);

	/* The files beside Linux's mapfile define the architected events, and belong to no CPU. */
	if (is_root && mappings && !mappings->is_file)
		import_for_each(file, import_list_directory(source->import, directory, false))
			import_mark_visited(source, file->path);
	return found || is_root;
}
