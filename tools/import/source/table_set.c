// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Names a table set, and applies the import's options to it. */
#include "import/source/source.h"

bool import_mark_visited(struct import_source *source, const char *path)
{
	if (json_object_object_get_ex(source->visited_paths, path, nullptr))
		return false;
	if (!source->visited_paths || json_object_object_add(source->visited_paths, path, nullptr))
		import_fail_alloc(source->import);
	return true;
}

bool import_matches_cpu_option(const struct import_source *source, const char *cpus,
			       bool require_all)
{
	const char *rest = source->cpus;
	char pattern[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&rest, pattern))
		if (pmucat_cpuid_patterns_overlap(pattern, cpus) != require_all)
			return !require_all;
	return require_all || !*source->cpus;
}

void import_skip_core_if_built_in(struct import_source *source, struct import_table_set *set)
{
	const struct pmucat_catalog *builtin = import_find_builtin(set->cpus);

	if (!builtin || !source->import->options.skip_built_in)
		return;
	import_warn_catalog(source->import, set->name,
			    "the core events are skipped, because the CPU has the built-in catalog %s",
			    builtin->name);
	source->nr_skipped_builtins++;
	set->is_extension_only = true;
}

int import_name_and_build_catalogs(struct import_source *source, struct import_table_set *set)
{
	const char *name = source->import->options.name;

	if (name && source->renamed_catalog && strcmp(source->renamed_catalog, set->name))
		return import_fail(source->import, nullptr, -EINVAL,
				   "--name needs a source with one CPU, but the source has %s and %s; choose with --cpu",
				   source->renamed_catalog, set->name);
	if (name) {
		source->renamed_catalog = set->name;
		set->name = name;
	}
	return import_build_catalogs(source->import, set);
}

const char *import_get_intel_basename(struct import *import, const char *path)
{
	const char *name = import_get_file_stem(import, path);
	const char *end = strstr(name, "_core") ?: strstr(name, "_matrix");

	return end ? import_to_lowercase(import, name, end - name) : name;
}

const char *import_to_catalog_name(struct import *import, const char *text)
{
	char *name = (char *)import_to_lowercase(import, text, strlen(text)), *c;

	for (c = name; *c; c++)
		if (!isascii(*c) || (!isalnum(*c) && *c != '_'))
			*c = '-';
	return name;
}
