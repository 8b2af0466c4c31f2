// SPDX-License-Identifier: GPL-2.0
/*
 * Gives the top-down presets the counts of pipeline_model.c, and expects the model's fractions:
 * on every catalog in PMUCAT_PATH, under each of its names and CPU ids. The argument is the minimum
 * number of catalogs that must have a top-down level 1.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../common/checks.h"
#include "core/base/cpuid.h"
#include "pipeline_model.h"
#include "pmucat.h"

static constexpr double tolerance = 0.000001; /* in percentage points */

#define CORE(type_, width_, catalogs_) { .type = type_, .width = width_, .catalogs = catalogs_ }
#define ARM_CORE(type_, width_, ids_) { .type = type_, .width = width_, .ids = ids_ }
#define NAME(name_, catalog_, id_) { .name = name_, .catalog = catalog_, .id = id_ }

/* The first entry that matches applies. @ids and @catalogs are lists of patterns. */
static const struct core {
	enum pipeline_type type;
	unsigned int width;
	const char *catalogs;
	const char *ids;
	/* clang-format off */
} cores[] = {
	CORE(PIPELINE_INTEL_CLASSIC, 4,
	     "sandybridge jaketown ivybridge ivytown haswell* broadwell* skylake* cascadelakex"),
	CORE(PIPELINE_INTEL_SUNNY_COVE, 5, "icelake* rocketlake tigerlake"),
	CORE(PIPELINE_INTEL_GOLDEN_COVE, 6,
	     "alderlake-core meteorlake-core sapphirerapids emeraldrapids graniterapids"),
	CORE(PIPELINE_INTEL_LION_COVE, 8,
	     "lunarlake-core arrowlake-core pantherlake-core novalake-core diamondrapids"),
	CORE(PIPELINE_INTEL_SILVERMONT, 2, "silvermont knl knightslanding"),
	CORE(PIPELINE_INTEL_GOLDMONT, 3, "goldmont"),
	CORE(PIPELINE_INTEL_GOLDMONT, 4, "goldmontplus"),
	CORE(PIPELINE_INTEL_ATOM, 4, "elkhartlake snowridgex"),
	CORE(PIPELINE_INTEL_ATOM, 5, "alderlake-atom alderlake-gracemont alderlaken"),
	CORE(PIPELINE_INTEL_ATOM, 6, "meteorlake-atom arrowlake-lowpower grandridge sierraforest"),
	CORE(PIPELINE_INTEL_ATOM, 8,
	     "lunarlake-atom arrowlake-atom pantherlake-atom novalake-atom clearwaterforest"),
	CORE(PIPELINE_ZEN, 6, "amdzen4"),
	CORE(PIPELINE_ZEN, 8, "amdzen5 amdzen6"),
	ARM_CORE(PIPELINE_ARM_V1, 8, "*41?fd40?"),
	ARM_CORE(PIPELINE_ARM_N2_ERRATUM, 5, "*410fd490 *410fd491 *410fd492"),
	ARM_CORE(PIPELINE_ARM_N2, 5, "*41?fd49?"),
	ARM_CORE(PIPELINE_ARM_N2, 8, "*41?fd4f?"),
	ARM_CORE(PIPELINE_ARM_FLUSH, 3, "*41?fd8a?"),
	ARM_CORE(PIPELINE_ARM_FLUSH, 5, "*41?fd87? *41?fd8e?"),
	ARM_CORE(PIPELINE_ARM_FLUSH, 10, "*41?fd83? *41?fd84? *41?fd85? *41?fd96? *4e?f010?"),
	ARM_CORE(PIPELINE_KUNPENG, 4, "*48?fd01?"),
	/* The formulas of the others take the width from the constant "slots". */
	ARM_CORE(PIPELINE_ARM, 4, "0x00000000*"),
};

/* Aliases of catalogs. A name without an id must be rejected as ambiguous. */
static const struct cpu_name {
	const char *name;
	const char *catalog; /* a pattern */
	const char *id;
} names[] = {
	NAME("snb", "sandybridge", ""), NAME("snb_ep", "jaketown", ""),
	NAME("ivb", "ivybridge", ""), NAME("ivb_ep", "ivytown", ""), NAME("hsw", "haswell", ""),
	NAME("hsw_ep", "haswellx", ""), NAME("bdw", "broadwell", ""),
	NAME("bdw_ep", "broadwellx", ""), NAME("skl", "skylake", ""), NAME("skx", "skylakex", ""),
	NAME("clx", "cascadelakex", ""), NAME("icl", "icelake", ""), NAME("icx", "icelakex", ""),
	NAME("spr", "sapphirerapids", ""), NAME("emr", "emeraldrapids", ""),
	NAME("gnr", "graniterapids", ""), NAME("adl_glc", "alderlake-core", ""),
	NAME("adl_grt", "alderlake-atom", ""),
	NAME("alderlake", "alderlake-core alderlake-atom", ""),
	NAME("meteorlake", "meteorlake-*", ""), NAME("slm", "silvermont", ""),
	NAME("glm", "goldmont", ""), NAME("tmt", "snowridgex", ""), NAME("knm", "knl", ""),
	NAME("knightslanding", "knl", ""), NAME("amd64_fam19h_zen4", "amdzen4", ""),
	NAME("amd64_fam1ah_zen5", "amdzen5", ""),
	NAME("arm_v1", "neoverse-v1", "0x00000000411fd401"),
	NAME("arm_n3", "neoverse-n3", "0x00000000410fd8e0"),
	NAME("arm_v3", "neoverse-v3", "0x00000000410fd840"),
	NAME("arm_v2", "neoverse-n2-v2 *_v2_*", "0x00000000410fd4f0"),
	NAME("neoverse-v2", "neoverse-n2-v2 *_v2_*", "0x00000000410fd4f0"),
	NAME("arm_kunpeng", "kunpeng920", "0x00000000481fd010"),
	NAME("hip08", "kunpeng920", "0x00000000481fd010"),
	NAME("arm_n2", "neoverse-n2-v2 *_n2_r0p2*", nullptr),
	NAME("neoverse-n2", "neoverse-n2-v2 *_n2_r0p2*", nullptr),
	NAME("neoverse-n2-v2", "neoverse-n2-v2", nullptr),
};

/* clang-format on */

struct scenario {
	const char *catalog;
	const char *cpu; /* as for --cpu */
	bool is_ambiguous;
	bool is_core_wide;
	struct pipeline pipeline;
};

static unsigned short seed[3] = { 23 };
static unsigned int scenario_count;

static const struct core *find_core_model(const char *catalog, const char *id)
{
	for (const struct core *core = cores; core < cores + ARRAY_SIZE(cores); core++)
		if (core->catalogs ? pmucat_cpuid_matches(core->catalogs, catalog) :
				     pmucat_cpuid_matches(core->ids, id))
			return core;
	return nullptr;
}

static void generate_topdown_fractions(struct pipeline *pipeline)
{
	pipeline->frontend_bound = 0.05 + 0.2 * erand48(seed);
	pipeline->bad_speculation = 0.05 + 0.1 * erand48(seed);
	pipeline->retiring = 0.1 + 0.3 * erand48(seed);
	pipeline->smt_contention = pipeline->type == PIPELINE_ZEN && pipeline->has_smt ?
					   0.1 * erand48(seed) :
					   0;
	pipeline->backend_bound = 1 - pipeline->frontend_bound - pipeline->bad_speculation -
				  pipeline->retiring - pipeline->smt_contention;
}

static double get_expected_fraction(const struct pipeline *pipeline, const char *preset)
{
	if (!strcmp(preset, "frontend-bound"))
		return pipeline->frontend_bound;
	if (!strcmp(preset, "bad-speculation"))
		return pipeline->bad_speculation;
	if (!strcmp(preset, "retiring"))
		return pipeline->retiring;
	if (!strcmp(preset, "backend-bound"))
		return pipeline->backend_bound;
	return strcmp(preset, "smt-contention") ? NAN : pipeline->smt_contention;
}

/* An event that the model lacks gets no count, which the metric's reason then names. */
static void record_model_counts(struct pmucat_measurement *measurement,
				const struct pipeline *pipeline)
{
	const struct pmucat_measured_event *event;

	for (size_t i = 0; (event = pmucat_measurement_event(measurement, i)); i++) {
		/* The name may follow "PMU/" or "CATALOG::". */
		const char *prefix_end = strpbrk(event->input, "/:");
		const char *start = prefix_end ? prefix_end + strspn(prefix_end, "/:") :
						 event->input;
		struct pmucat_count count = { .share = 1 };
		char name[PMUCAT_EVENT_SIZE];

		snprintf(name, sizeof(name), "%.*s", (int)strcspn(start, "/"), start);
		count.value = pipeline_get_count(pipeline, name);
		if (!isnan(count.value))
			pmucat_measurement_record(measurement, event->input, &count, "", nullptr);
	}
}

static bool check_metric_values(struct pmucat_measurement *measurement,
				const struct scenario *scenario)
{
	const struct pmucat_figure *result;
	size_t count, rejected_count = 0;
	bool passed = true;

	for (count = 0; (result = pmucat_measurement_figure(measurement, count)); count++) {
		double expected = 100 *
				  get_expected_fraction(&scenario->pipeline, result->metric->name);

		if (scenario->is_ambiguous) {
			rejected_count += result->why && strstr(result->why, "ambiguous");
		} else if (!(fabs(result->value - expected) < tolerance)) {
			diag("%s as %s: %s: expected %.3f, got %.3f %s", scenario->catalog,
			     scenario->cpu, result->metric->name, expected, result->value,
			     result->why ?: "");
			passed = false;
		}
	}
	/* Only backend-bound is the same on every revision of the Neoverse N2. */
	if (count >= 4 && (!scenario->is_ambiguous || rejected_count >= 3))
		return passed;
	diag("%s as %s: %zu metrics, %zu rejected", scenario->catalog, scenario->cpu, count,
	     rejected_count);
	return false;
}

static bool check_topdown_scenario(struct pmucat *cat, const struct scenario *scenario)
{
	const struct pmucat_constant constants[] = {
		{ .name = "slots", .value = scenario->pipeline.width },
		{ .name = "smt_on", .value = scenario->pipeline.has_smt },
		{ .name = "core_wide", .value = scenario->is_core_wide },
	};
	char group[PMUCAT_ID_SIZE + sizeof("::topdown")];
	const struct pmucat_request request = {
		.metrics = (const char *[]){ group },
		.nr_metrics = 1,
		.constants = constants,
		.nr_constants = ARRAY_SIZE(constants),
	};
	struct pmucat_measurement *measurement;
	struct pmucat_error error;
	bool passed;

	scenario_count++;
	snprintf(group, sizeof(group), "%s::topdown", scenario->catalog);
	if (pmucat_measurement_new(cat, &request, &measurement, &error)) {
		diag("%s as %s: %s", scenario->catalog, scenario->cpu, error.message);
		return false;
	}
	record_model_counts(measurement, &scenario->pipeline);
	passed = check_metric_values(measurement, scenario);
	pmucat_measurement_free(measurement);
	return passed;
}

/* @cpu stands for the CPU @id, which is nullptr if it stands for several. */
static bool test_topdown_on_cpu(const char *catalog, const char *cpu, const char *id)
{
	const struct core *core = find_core_model(catalog, id ?: "0x00000000410fd490");
	struct pmucat *cat = core ? pmucat_open_cpu(PMUCAT_LOCAL, cpu) : nullptr;
	bool passed = cat;

	if (!core)
		diag("%s as %s: the test has no model of this core", catalog, cpu);
	for (unsigned int options = 0; passed && options < 4; options++) {
		struct scenario scenario = {
			.catalog = catalog,
			.cpu = cpu,
			.is_ambiguous = !id,
			.is_core_wide = options & 1,
			.pipeline = { .type = core->type,
				      .width = core->width,
				      .has_smt = options & 2 },
		};

		generate_topdown_fractions(&scenario.pipeline);
		passed = check_topdown_scenario(cat, &scenario);
	}
	pmucat_close(cat);
	return passed;
}

/* Each pattern, with its wildcards set to digits that give an Arm core's r0p0 to r1p3. */
static bool test_topdown_by_cpu_ids(const struct pmucat_catalog *catalog)
{
	const char *name = pmucat_catalog_name(catalog), *patterns = pmucat_catalog_cpus(catalog);
	char pattern[PMUCAT_ID_SIZE], id[PMUCAT_ID_SIZE];
	bool passed = true;

	while (pmucat_cpuid_copy_next_pattern(&patterns, pattern)) {
		unsigned int id_count = *pattern == '0' && strchr(pattern, '?') ? 8 : 1;

		for (unsigned int i = 0; i < id_count; i++) {
			strscpy(id, pattern, sizeof(id));
			for (char *wildcard; (wildcard = strpbrk(id, "?*"));)
				*wildcard = (char)('0' + (wildcard[1] ? i / 4 : i % 4));
			passed &= test_topdown_on_cpu(name, id, id);
		}
	}
	return passed;
}

static bool test_topdown_by_cpu_names(const struct pmucat_catalog *catalog)
{
	const char *name = pmucat_catalog_name(catalog);
	bool passed = true, is_own_name_listed = false;
	char id[PMUCAT_ID_SIZE];

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!pmucat_cpuid_matches(names[i].catalog, name))
			continue;
		passed &= test_topdown_on_cpu(name, names[i].name, names[i].id);
		is_own_name_listed |= !strcmp(names[i].name, name);
	}
	pmucat_cpuid_make_matching_id(id, pmucat_catalog_cpus(catalog));
	return (is_own_name_listed || test_topdown_on_cpu(name, name, id)) && passed;
}

static void set_flag_if_topdown_preset(const struct pmucat_metric *metric, void *has_topdown)
{
	if (metric->is_preset && metric->formula && strstr(metric->groups, "topdown"))
		*(bool *)has_topdown = true;
}

int main(int argc, char **argv)
{
	struct pmucat *cat = pmucat_open(PMUCAT_LOCAL);
	const struct pmucat_catalog *catalogs[256];
	int count = cat ? pmucat_catalogs(cat, catalogs, ARRAY_SIZE(catalogs), nullptr) : -1;
	long tested_count = 0;

	if (argc != 2 || count < 0 || count > (int)ARRAY_SIZE(catalogs))
		return 2;
	begin_checks();
	for (int i = 0; i < count; i++) {
		bool has_topdown = false, passed;

		pmucat_list_metrics(cat, catalogs[i], set_flag_if_topdown_preset, &has_topdown,
				    nullptr);
		if (!has_topdown)
			continue;
		tested_count++;
		passed = test_topdown_by_cpu_ids(catalogs[i]);
		passed &= test_topdown_by_cpu_names(catalogs[i]);
		check(passed, "%s computes the model's fractions",
		      pmucat_catalog_name(catalogs[i]));
	}
	check(tested_count >= strtol(argv[1], nullptr, 10),
	      "%ld catalogs have a top-down level 1, tested in %u scenarios", tested_count,
	      scenario_count);
	pmucat_close(cat);
	return end_checks();
}
