// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The importer's entry point, and the recursive scan of a source's directories. */
#include <unistd.h>

#include "import/source/source.h"

/* From arch/arm64/arm/neoverse-n1/bus.json up to arch/arm64. */
#define MAPFILE_LEVELS	3
#define LINUX_EVENTS	"tools/perf/pmu-events/arch"

static const char *get_parent_path(struct import *import, const char *path)
{
	return import_printf(import, "%.*s", (int)(strrchr(path, '/') - path), path);
}

static bool has_mapfile(struct import *import, const char *directory)
{
	return !access(import_printf(import, "%s/" IMPORT_MAPFILE, directory), F_OK);
}

static struct import_table *read_unvisited_tables(struct import_source *source,
						  struct import_path_list *files)
{
	struct import_table *first = nullptr, **tail = &first;

	import_for_each(file, files) {
		if (!import_mark_visited(source, file->path))
			continue;
		*tail = import_table_read(source->import, file->path);
		if (*tail)
			tail = &(*tail)->next;
	}
	return first;
}

static bool is_test_or_tool_directory(const char *directory)
{
	static const char *const suffixes[] = {
		"/arch/common", "/arch/test", "/schemas", "/scripts", "/test_inputs", "/tests",
	};

	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++)
		if (import_has_suffix(directory, suffixes[i]))
			return true;
	return false;
}

/* Files that no mapfile lists are reported as skipped, unless --cpu restricts the import. */
static void scan_directory(struct import_source *source, const char *directory, bool in_tree,
			   u32 depth)
{
	struct import *import = source->import;
	struct import_table *tables;

	if (depth > IMPORT_MAX_DEPTH)
		import_fail_path(import, directory, -ELOOP,
				 "directory nesting exceeds the limit of %u", IMPORT_MAX_DEPTH);
	if (!import->err && has_mapfile(import, directory))
		in_tree |= import_scan_mapfile(source, directory);
	if (import->err || (in_tree && *source->cpus))
		return;

	tables = read_unvisited_tables(source, import_list_directory(import, directory, false));
	if (tables && import_has_suffix(directory, "/sys") && !*source->cpus)
		import_build_soc_catalog(source, get_parent_path(import, directory), tables);
	else if (in_tree)
		import_note_skipped_tables(import, tables, "the mapfile does not list the file");
	else
		import_build_unlisted_tables(source, tables, !depth);
	import_for_each(subdirectory, import_list_directory(import, directory, true))
		if (!is_test_or_tool_directory(subdirectory->path))
			scan_directory(source, subdirectory->path, in_tree, depth + 1);
}

static bool scan_ancestor_mapfile(struct import_source *source)
{
	const char *directory = source->path;

	for (int level = 0; level < MAPFILE_LEVELS && strrchr(directory, '/'); level++) {
		directory = get_parent_path(source->import, directory);
		if (has_mapfile(source->import, directory)) {
			source->arch_std_directory = directory;
			return import_scan_mapfile(source, directory);
		}
	}
	return false;
}

static int parse_cpu_and_pmu_options(struct import_source *source)
{
	struct import *import = source->import;
	const struct import_options *options = &import->options;
	struct pmucat_text cpus = import_make_text(IMPORT_PATTERNS_SIZE);
	int pmu = options->pmu ? import_unit_to_core_pmu(options->pmu) : X86_PMU_DEFAULT;

	if (pmu < 0)
		return import_fail(import, nullptr, -EINVAL,
				   "--pmu '%.40s' is not cpu, cpu_core, cpu_atom or cpu_lowpower",
				   options->pmu);
	for (size_t i = 0; i < options->nr_cpus; i++) {
		const char *pattern = import_cpu_id_to_pattern(import, options->cpus[i]);

		if (!pattern)
			return import_fail(import, nullptr, -EINVAL,
					   "'%.80s' is not a CPU id such as GenuineIntel-6-BA-2, 0x00000000410fd0c0 or 0x004e1202",
					   options->cpus[i]);
		if (!pmucat_cpuid_matches(cpus.buffer, pattern))
			import_append_pattern(&cpus, "%s", pattern);
	}
	if (cpus.overflow)
		return import_fail(import, nullptr, -E2BIG,
				   "the --cpu patterns exceed the limit of %u bytes",
				   PMUCAT_MAX_TEXT);
	source->pmu = pmu;
	source->cpus = import_printf(import, "%s", cpus.buffer);
	return import->err;
}

static bool has_image_for_cpu(const struct import *import, const char *pattern)
{
	import_for_each(image, import->images)
		if (pmucat_cpuid_patterns_overlap(image->cpus, pattern))
			return true;
	return false;
}

static int finish_and_check_scan(struct import_source *source)
{
	struct import *import = source->import;
	struct import_location location = { .file = source->path };
	char pattern[PMUCAT_ID_SIZE];
	const char *rest = source->cpus;

	json_object_put(source->visited_paths);
	if (import->err || source->nr_skipped_builtins)
		return import->err;
	if (!import->images && import->nr_notes[IMPORT_NOTE_SKIPPED])
		return import_fail(import, &location, -ENODATA,
				   "every event and metric was left out");
	while (pmucat_cpuid_copy_next_pattern(&rest, pattern))
		if (!has_image_for_cpu(import, pattern))
			return import_fail(import, &location, -ENODATA,
					   "the source has no events for %s; get a newer source, or import the directory or file of a CPU that has the same events",
					   pattern);
	if (!import->images)
		return import_fail(import, &location, -ENODATA, "the source has no events");
	return 0;
}

static void import_single_file(struct import_source *source, const char *path)
{
	struct import_table *table = import_table_read(source->import, path);

	if (table && !table->format)
		import_fail(source->import, &(struct import_location){ .file = path, .line = 1 },
			    -EINVAL,
			    "not a list of events: expected Linux's, Intel's or Arm's JSON, or Intel's tab-separated table with its headings");
	else if (table)
		import_build_unlisted_tables(source, table, true);
}

int import_from_path(struct import *import, const char *path)
{
	struct import_source source = { .import = import, .path = path };
	const char *events = import_printf(import, "%s/" LINUX_EVENTS, path);
	char resolved[PATH_MAX];
	bool is_listed;

	import->source_path = import_printf(import, "%s", path);
	if (parse_cpu_and_pmu_options(&source))
		return import->err;
	if (access(path, R_OK))
		return import_fail_errno(import, path);
	/* realpath() fails for a pipe, which is in no tree. */
	if (realpath(import_is_directory(events) ? events : path, resolved))
		source.path = import_printf(import, "%s", resolved);
	if (!strcmp(basename(source.path), IMPORT_MAPFILE) && strrchr(source.path, '/'))
		source.path = get_parent_path(import, source.path);

	source.visited_paths = json_object_new_object();
	source.is_directory = import_is_directory(source.path);
	is_listed = !has_mapfile(import, source.path) && scan_ancestor_mapfile(&source);
	if (source.is_directory)
		scan_directory(&source, source.path, is_listed, 0);
	else if (!is_listed)
		import_single_file(&source, import_printf(import, "%s", path));
	return finish_and_check_scan(&source);
}
