// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses mapfile.csv, in Linux's or Intel's format, which maps CPU ids to event files. */
#include "import/formats/parsers.h"
#include "pmus/x86/x86_cpus.h"

#define MAX_ROWS	4096
#define MAX_PATTERNS	4096
#define MAX_FAMILIES	64
#define NR_MODELS	256
#define ALL_STEPPINGS	0xffff
#define NEOVERSE_V3	0x410fd840

enum column { ID, VERSION, FILE_NAME, TYPE, CORE_TYPE, NATIVE_MODEL, ROLE };

/* The models and steppings of one x86 family that earlier rows have been assigned. */
struct x86_family {
	struct x86_family *next;
	const char *prefix; /* "GenuineIntel-6-" */
	u16 steppings[X86_NR_PMUS][NR_MODELS];
	u16 new_steppings[NR_MODELS]; /* the steppings that the current row added */
};

struct mapfile {
	struct import *import;
	const char *directory;
	const struct import_location *location; /* of the current row */
	struct import_mapping *mappings;
	struct x86_family *families;
	u32 nr_rows;
	u32 nr_patterns;
	u32 nr_families;
};

static struct x86_family *intern_x86_family(struct mapfile *map, const char *pattern, int length)
{
	struct x86_family *family;

	import_for_each(existing, map->families)
		if (!strncasecmp(existing->prefix, pattern, length))
			return existing;
	if (++map->nr_families > MAX_FAMILIES) {
		import_fail_path(map->import, map->directory, -E2BIG,
				 "the mapfile exceeds the limit of %u x86 families", MAX_FAMILIES);
		return nullptr;
	}
	family = import_alloc(map->import, sizeof(*family));
	if (family) {
		family->prefix = import_printf(map->import, "%.*s", length, pattern);
		family->next = map->families;
		map->families = family;
	}
	return family;
}

/* Sets bit n % 16 of @bitmap[n / 16] for each n below @limit whose hex form matches @pattern. */
static void hex_pattern_to_bitmap(const char *pattern, u32 limit, u16 *bitmap)
{
	char digits[sizeof("ffffffff")];

	for (u32 number = 0; number < limit; number++) {
		snprintf(digits, sizeof(digits), "%X", number);
		if (pmucat_cpuid_matches(pattern, digits))
			bitmap[number / 16] |= BIT(number % 16);
	}
}

static bool are_all_bits_set(const u16 *words, u32 count)
{
	while (count && words[count - 1] == 0xffff)
		count--;
	return !count;
}

static void format_x86_patterns(struct pmucat_text *cpus, const char *prefix, const u16 *steppings)
{
	for (u32 model = 0; model < NR_MODELS; model++) {
		if (model % 16 == 0 && are_all_bits_set(steppings + model, 16)) {
			import_append_pattern(cpus, "%s%.0X?-*", prefix, model / 16);
			model += 15;
		} else if (steppings[model] == ALL_STEPPINGS) {
			import_append_pattern(cpus, "%s%X-*", prefix, model);
		} else {
			for (u32 stepping = 0; steppings[model] >> stepping; stepping++)
				if (steppings[model] & BIT(stepping))
					import_append_pattern(cpus, "%s%X-%X", prefix, model,
							      stepping);
		}
	}
}

/* x86 ids can be enumerated, so a later row gets exactly the ids that earlier rows lack. */
static void assign_x86_cpus(struct mapfile *map, struct import_mapping *mapping, char *pattern)
{
	char *model_pattern = strchr(strchr(pattern, '-') + 1, '-') + 1;
	struct x86_family *family = intern_x86_family(map, pattern, model_pattern - pattern);
	u16 models[NR_MODELS / 16] = { }, steppings = 0;
	char *stepping_pattern = model_pattern;
	bool is_zen = !strncmp(basename(mapping->relative_path), "amdzen", strlen("amdzen"));

	if (!family)
		return;
	strsep(&stepping_pattern, "-");
	hex_pattern_to_bitmap(model_pattern, NR_MODELS, models);
	hex_pattern_to_bitmap(stepping_pattern ?: "*", 16, &steppings);
	/* A row for a whole family would also match generations that are newer than the tree. */
	if (is_zen && are_all_bits_set(models, ARRAY_SIZE(models))) {
		mapping->matches_whole_family = true;
		return;
	}
	for (u32 model = 0; model < NR_MODELS; model++) {
		if (!(models[model / 16] & BIT(model % 16)))
			continue;
		family->new_steppings[model] |= steppings & ~family->steppings[mapping->pmu][model];
		family->steppings[mapping->pmu][model] |= steppings;
	}
}

/* Other patterns cannot be subtracted. Dropping an overlapping one never maps a CPU wrongly. */
static void assign_non_x86_cpus(struct mapfile *map, const struct import_mapping *mapping,
				const char *pattern, struct pmucat_text *cpus)
{
	import_for_each(earlier, map->mappings) {
		if (earlier != mapping && pmucat_cpuid_patterns_overlap(earlier->cpus, pattern)) {
			import_warn(map->import, map->location,
				    "CPU %s is not mapped to %s, because the mapfile row of %s comes first",
				    pattern, mapping->relative_path, earlier->relative_path);
			return;
		}
	}
	import_append_pattern(cpus, "%s", pattern);
}

/* Assigns the unassigned CPUs of @patterns to @mapping. Returns nullptr or an error message. */
static const char *assign_cpus(struct mapfile *map, struct import_mapping *mapping,
			       const char *patterns)
{
	struct pmucat_text cpus = import_make_text(IMPORT_PATTERNS_SIZE);
	char pattern[PMUCAT_ID_SIZE];
	u64 midr;

	pmucat_text_add(&cpus, mapping->cpus);
	while (pmucat_cpuid_copy_next_pattern(&patterns, pattern)) {
		enum import_arch arch = import_cpus_to_arch(pattern);

		if (++map->nr_patterns > MAX_PATTERNS)
			return "the mapfile expands to more than 4096 patterns";
		if (arch == IMPORT_ARCH_ARM &&
		    !pmucat_text_parse_number(pattern, strlen(pattern), &midr))
			strscpy(pattern, import_midr_to_pattern(map->import, midr),
				sizeof(pattern));
		if (arch == IMPORT_ARCH_X86)
			assign_x86_cpus(map, mapping, pattern);
		else
			assign_non_x86_cpus(map, mapping, pattern, &cpus);
	}
	import_for_each(family, map->families) {
		format_x86_patterns(&cpus, family->prefix, family->new_steppings);
		memset(family->new_steppings, 0, sizeof(family->new_steppings));
	}
	mapping->cpus = import_printf(map->import, "%s", cpus.buffer);
	return cpus.overflow ? "the catalog's CPU patterns exceed 4000 bytes" : nullptr;
}

/* Assigns to each Zen mapping the models of its generation that no row matches. */
static void assign_zen_generations(struct mapfile *map)
{
	import_for_each(mapping, map->mappings) {
		const char *cpus = pmucat_zen_get_cpu_patterns(basename(mapping->relative_path));
		const char *error;

		map->location = &mapping->location;
		error = cpus ? assign_cpus(map, mapping, cpus) : nullptr;
		if (error)
			import_fail(map->import, map->location, -EINVAL, "%s", error);
	}
}

/* Linux's mapfile maps the Neoverse V3 table only to the automotive variant, the V3AE. */
static void add_missing_neoverse_v3_midr(struct mapfile *map)
{
	const char *pattern = import_midr_to_pattern(map->import, NEOVERSE_V3);
	struct import_mapping *v3 = nullptr;

	import_for_each(mapping, map->mappings) {
		if (pmucat_cpuid_patterns_overlap(mapping->cpus, pattern))
			return;
		if (!strcmp(mapping->relative_path, "arm/neoverse-v3"))
			v3 = mapping;
	}
	if (v3)
		v3->cpus = import_printf(map->import, "%s%s%s", v3->cpus, *v3->cpus ? " " : "",
					 pattern);
}

static const char *const core_roles[X86_NR_PMUS] = { "", "Core", "Atom", "LowPower_Atom" };

static void add_mapping(struct mapfile *map, const struct import_csv_row *row,
			const char *relative_path)
{
	struct import_mapping **mapping = &map->mappings;
	int pmu = import_find_string(core_roles, X86_NR_PMUS, row->cells[ROLE]);
	struct pmucat_text patterns = import_make_text(IMPORT_PATTERNS_SIZE);
	const char *error;

	if (pmu < 0 || (!pmu && strcasecmp(row->cells[TYPE], "core"))) {
		import_warn(map->import, map->location,
			    "no known PMU corresponds to the core role '%s'", row->cells[ROLE]);
		return;
	}
	while (*mapping &&
	       ((int)(*mapping)->pmu != pmu || strcmp((*mapping)->relative_path, relative_path)))
		mapping = &(*mapping)->next;
	if (!*mapping) {
		*mapping = import_alloc(map->import, sizeof(**mapping));
		if (!*mapping)
			return;
		**mapping = (struct import_mapping){
			.location = *map->location,
			.relative_path = relative_path,
			.path = import_printf(map->import, "%s/%s", map->directory, relative_path),
			.version = row->cells[VERSION],
			.id = row->cells[ID],
			.cpus = "",
			.pmu = pmu,
			.is_file = import_has_suffix(relative_path, ".json"),
		};
	}
	error = import_expand_regex(row->cells[ID], &patterns);
	if (!error)
		error = assign_cpus(map, *mapping, patterns.buffer);
	if (error)
		import_row_fail(row, "cannot use the CPU id '%.80s': %s", row->cells[ID], error);
}

/* Files of these types belong to the catalog of their CPU's core events. */
static bool is_extra_file_type(const char *type)
{
	return import_is_one_of(type, "offcore", "metrics") ||
	       !strncasecmp(type, "uncore", strlen("uncore"));
}

static void parse_core_row(const struct import_csv_row *row, void *context)
{
	const char *path = row->cells[FILE_NAME] + strspn(row->cells[FILE_NAME], "/");
	const char *type = row->cells[TYPE];
	bool is_for_other_tools = import_is_one_of(type, "fp_arith_inst", "retire latency");
	struct mapfile *map = context;

	if (row->is_comment || !strcasecmp(row->cells[FILE_NAME], "Filename"))
		return;
	map->location = import_file_get_location(row->file, row->position);
	if (++map->nr_rows > MAX_ROWS)
		import_fail(map->import, map->location, -E2BIG,
			    "the mapfile exceeds the limit of %u rows", MAX_ROWS);
	else if (row->nr_cells <= TYPE || !*row->cells[ID] || !*path)
		import_row_fail(row,
				"expected a CPU id, version, file name and type, separated by commas");
	else if (strstr(path, ".."))
		import_row_fail(row, "the path %.200s points out of the tree", path);
	else if (import_is_one_of(type, "core", "hybridcore"))
		add_mapping(map, row, path);
	else if (!is_extra_file_type(type) && !is_for_other_tools)
		import_warn(map->import, map->location,
			    "the type '%.40s' is not known, so %.200s is skipped", type, path);
}

/* Beside metrics/NAME.json, Intel publishes metrics/perf/NAME_perf.json. */
static const char *get_perf_metrics_path(struct import *import, const char *path)
{
	const char *name = basename(path);

	return import_printf(import, "%.*sperf/%.*s_perf.json", (int)(name - path), path,
			     (int)(strlen(name) - strlen(".json")), name);
}

/* Runs as a second pass, because the row may precede the core row of its CPU. */
static void parse_extra_file_row(const struct import_csv_row *row, void *context)
{
	const char *path = row->cells[FILE_NAME] + strspn(row->cells[FILE_NAME], "/");
	struct mapfile *map = context;
	struct import_mapping *mapping = map->mappings;

	if (!is_extra_file_type(row->cells[TYPE]))
		return;
	while (mapping && (!mapping->is_file || mapping->pmu > X86_PMU_CORE ||
			   strcmp(mapping->id, row->cells[ID])))
		mapping = mapping->next;
	if (!mapping)
		return;
	path = import_printf(map->import, "%s/%s", map->directory, path);
	if (!strcasecmp(row->cells[TYPE], "metrics") && import_has_suffix(path, ".json"))
		path = get_perf_metrics_path(map->import, path);
	import_insert_path(map->import, &mapping->extra_files, path);
}

struct import_mapping *import_mapfile_read(struct import *import, const char *directory)
{
	const char *path = import_printf(import, "%s/" IMPORT_MAPFILE, directory);
	struct import_file file = { .import = import, .path = path };
	struct mapfile map = { .import = import, .directory = directory };

	if (!import_file_read(&file) && !import_csv_parse(&file, ',', parse_core_row, &map))
		import_csv_parse(&file, ',', parse_extra_file_row, &map);
	free(file.buffer);
	assign_zen_generations(&map);
	add_missing_neoverse_v3_midr(&map);
	return import->err ? nullptr : map.mappings;
}
