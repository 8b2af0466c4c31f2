// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Imports files that no mapfile lists. Their names and CPUs come from their content and options. */
#include "import/source/source.h"

/* Grouping the files by CPU takes quadratic time. */
#define MAX_FILES	4096

/* One CPU has all Linux files of a directory, all Intel files of a basename, or one Arm file. */
static bool are_for_same_cpu(const struct import_table *a, const struct import_table *b)
{
	if (a->format != b->format || a->format == IMPORT_FORMAT_ARM)
		return false;
	return a->format == IMPORT_FORMAT_LINUX || !strcmp(a->intel_basename, b->intel_basename);
}

static struct import_table *split_off_other_cpus(struct import_table *first)
{
	struct import_table *others = nullptr, **tails[2] = { &others, &first->next };

	for (struct import_table *table = first->next, *next; table; table = next) {
		bool belongs = are_for_same_cpu(first, table);

		next = table->next;
		*tails[belongs] = table;
		tails[belongs] = &table->next;
	}
	*tails[0] = nullptr;
	*tails[1] = nullptr;
	return others;
}

/* Intel names the files of a hybrid CPU after its cores: big *cove, small *mont or *wolf. */
static enum pmucat_x86_pmu infer_pmu_from_name(const char *name, const char *cpus)
{
	if (!pmucat_x86_find_core(cpus, "cpu_core"))
		return X86_PMU_DEFAULT;
	if (import_has_suffix(name, "cove"))
		return X86_PMU_CORE;
	if (import_has_suffix(name, "crestmont") && pmucat_x86_find_core(cpus, "cpu_lowpower"))
		return X86_PMU_LOWPOWER;
	if (import_has_suffix(name, "mont") || import_has_suffix(name, "wolf"))
		return X86_PMU_ATOM;
	return X86_PMU_DEFAULT;
}

static void set_catalog_name_and_pmu(struct import_source *source, struct import_table_set *set)
{
	const struct import_table *table = set->tables;
	struct import *import = source->import;
	const char *name = import_get_file_stem(import, table->path);

	if (table->format == IMPORT_FORMAT_LINUX && source->is_directory) {
		name = basename(source->path);
		set->path = source->path;
	} else if (table->format == IMPORT_FORMAT_INTEL) {
		name = table->intel_basename;
		set->pmu = set->pmu ?: infer_pmu_from_name(name, set->cpus);
		if (set->pmu)
			name = import_to_lowercase(import, name, strcspn(name, "_"));
	}
	set->name = import_to_catalog_name(import, name);
}

static bool have_same_vendor(const char *cpus)
{
	const char *rest = cpus;
	char pattern[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&rest, pattern))
		if (import_cpus_to_arch(pattern) != import_cpus_to_arch(cpus) ||
		    (import_cpus_to_arch(cpus) == IMPORT_ARCH_X86 &&
		     strncasecmp(pattern, cpus, strcspn(cpus, "-"))))
			return false;
	return true;
}

/* Returns nullptr, a skip reason, or "" if --cpu excludes the tables. */
static const char *choose_catalog_cpus(struct import_source *source, struct import_table_set *set,
				       bool is_top_level)
{
	const struct import_table *table = set->tables;
	bool uses_cpu_option = is_top_level && (!source->is_directory || !table->cpus);

	if (table->cpus && import_matches_cpu_option(source, table->cpus, uses_cpu_option)) {
		set->cpus = table->cpus;
	} else if (uses_cpu_option &&
		   !(source->is_directory && table->format == IMPORT_FORMAT_ARM)) {
		set->cpus = source->cpus;
		set->provenance.flags |= PMUCAT_CPUS_GIVEN;
	} else if (*source->cpus) {
		return "";
	} else if (table->format != IMPORT_FORMAT_INTEL) {
		return "neither a mapfile nor the file identifies the CPU";
	}
	return table->skip_reason;
}

/* A vendor's complete table has a revision or CPU id. An offcore matrix alone is not complete. */
static bool is_complete_table(const struct import_table *tables)
{
	import_for_each(table, tables) {
		if (table->format == IMPORT_FORMAT_ARM)
			return table->cpus || table->revision;
		if (table->format != IMPORT_FORMAT_INTEL || !table->revision)
			continue;
		import_for_each(entry, table->entries)
			if (import_is_core_event(entry) && !(entry->flags & PMUCAT_EVENT_OFFCORE))
				return true;
	}
	return false;
}

static void import_tables_of_one_cpu(struct import_source *source, struct import_table *tables,
				     bool is_top_level)
{
	struct import_table_set set = {
		.path = tables->path,
		.cpus = "",
		.arch_std_directory = source->arch_std_directory,
		.pmu = source->pmu,
		.tables = tables,
		.provenance.flags = is_complete_table(tables) ? 0 : PMUCAT_OVERLAY,
	};
	const char *skip_reason;
	bool is_empty = true;

	if (is_top_level && source->directory_provenance.source &&
	    tables->format == IMPORT_FORMAT_LINUX)
		set.provenance = source->directory_provenance;
	skip_reason = choose_catalog_cpus(source, &set, is_top_level);
	if (skip_reason && !*skip_reason)
		return;
	import_for_each(table, tables)
		is_empty &= !table->entries;
	if (skip_reason || is_empty) {
		import_note_skipped_tables(source->import, tables, skip_reason);
		return;
	}
	set_catalog_name_and_pmu(source, &set);
	if (!have_same_vendor(set.cpus) ||
	    (*set.cpus && tables->format != IMPORT_FORMAT_LINUX &&
	     import_cpus_to_arch(set.cpus) !=
		     (tables->format == IMPORT_FORMAT_ARM ? IMPORT_ARCH_ARM : IMPORT_ARCH_X86)))
		import_fail_path(source->import, set.path, -EINVAL,
				 "one catalog cannot be for the CPUs %s: the architectures or vendors differ",
				 set.cpus);
	import_skip_core_if_built_in(source, &set);
	import_name_and_build_catalogs(source, &set);
}

void import_build_unlisted_tables(struct import_source *source, struct import_table *tables,
				  bool is_top_level)
{
	struct import_table *others;
	u32 count = 0;

	import_for_each(table, tables) {
		table->intel_basename = import_get_intel_basename(source->import, table->path);
		if (++count > MAX_FILES)
			import_fail_path(source->import, table->path, -E2BIG,
					 "the directory exceeds the limit of %u files", MAX_FILES);
	}
	if (!source->import->err)
		import_assign_arm_revisions(source->import, tables);
	for (; tables && !source->import->err; tables = others) {
		others = split_off_other_cpus(tables);
		if (tables->format)
			import_tables_of_one_cpu(source, tables, is_top_level);
		else
			import_note_skipped_tables(source->import, tables, nullptr);
	}
}
