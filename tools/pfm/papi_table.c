// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Writes a table of PAPI's presets for a catalog. Each preset counts what PAPI's own table counts
 * on the closest CPU that it has, which is often not what pmucat's preset of that name counts.
 * The notes are model-written.
 */
#include "pfm/layer.h"

struct definition {
	const char *papi_name;
	/* Sums of events, each with an optional "FACTOR*". The first that can count is taken. */
	const char *sums[5];
	const char *note;
	/* The preset of pmucat's that is used if no sum applies; or nullptr. */
	const char *fallback;
};

/* clang-format off */
static const struct definition definitions[] = {
	{ .papi_name = "PAPI_TOT_INS", .fallback = "instruction-count" },
	{ .papi_name = "PAPI_TOT_CYC", .fallback = "cycle-count" },
	{ .papi_name = "PAPI_BR_INS", .fallback = "branch-count" },
	{ .papi_name = "PAPI_BR_MSP",
	  .sums = { "BR_MISP_RETIRED.COND", "BR_MISP_RETIRED.CONDITIONAL" },
	  .note = "Mispredicted conditional branches that retired.",
	  .fallback = "branch-miss-count" },
	{ .papi_name = "PAPI_L1_DCM",
	  .sums = { "L1D.L1_REPLACEMENT", "L1D.REPLACEMENT",
		    "PM_DATA_FROM_L1MISS + PM_ST_MISS_L1", "PM_LD_MISS_L1 + PM_ST_MISS_L1" },
	  .note = "L1 data cache misses of loads and stores.",
	  .fallback = "l1d-miss-count" },
	{ .papi_name = "PAPI_L1_ICM", .fallback = "l1i-miss-count" },
	{ .papi_name = "PAPI_L2_DCM",
	  .sums = { "OFFCORE_REQUESTS.DATA_RD", "OFFCORE_REQUESTS.ALL_DATA_RD",
		    "l2_cache_req_stat.ls_rd_blk_c", "L2D_CACHE_REFILL",
		    "PM_DATA_FROM_L2MISS + 2*PM_L2_ST_MISS" },
	  .note = "L2 cache misses of data requests." },
	{ .papi_name = "PAPI_L3_TCM",
	  .sums = { "LONGEST_LAT_CACHE.MISS", "L3D_CACHE_REFILL" },
	  .note = "L3 cache misses of all of the core's requests." },
	{ .papi_name = "PAPI_TLB_DM",
	  .sums = { "DTLB_LOAD_MISSES.MISS_CAUSES_A_WALK + DTLB_STORE_MISSES.MISS_CAUSES_A_WALK",
		    "ls_l1_d_tlb_miss.all", "L2D_TLB_REFILL" },
	  .note = "Data TLB misses: of the first level on Zen, and else of the last.",
	  .fallback = "dtlb-miss-count" },
	{ .papi_name = "PAPI_TLB_IM",
	  .sums = { "ITLB_MISSES.MISS_CAUSES_A_WALK",
		    "bp_l1_tlb_miss_l2_tlb_hit + bp_l1_tlb_miss_l2_tlb_miss.all",
		    "L2I_TLB_REFILL", "L1I_TLB_REFILL" },
	  .note = "Instruction TLB misses; the events show of which level.",
	  .fallback = "itlb-miss-count" },
};

/* clang-format on */

struct table_writer {
	FILE *table;
	struct pmucat *cat;
	const struct pmucat_catalog *catalog;
	const char *pmu_name;
	bool is_written[ARRAY_SIZE(definitions)];
};

/* Copies *@sum's first event to @name without backslashes, advances *@sum, returns the factor. */
static long parse_next_event(const char **sum, char name[PMUCAT_NAME_SIZE])
{
	char *end;
	long factor = strtol(*sum, &end, 10);
	size_t length = 0;

	if (*end == '*')
		*sum = end + 1;
	else
		factor = 1;
	for (; **sum && **sum != ' ' && length < PMUCAT_NAME_SIZE - 1; ++*sum)
		if (**sum != '\\')
			name[length++] = **sum;
	name[length] = '\0';
	*sum += strspn(*sum, " +");
	return factor;
}

/* Writes PAPI's derived type for @sum, and for a weighted sum its formula in postfix notation. */
static void write_derived_type(FILE *table, const char *sum)
{
	char name[PMUCAT_NAME_SIZE];

	if (!strchr(sum, '*')) {
		fputs(strchr(sum, '+') ? "DERIVED_ADD" : "NOT_DERIVED", table);
		return;
	}
	fputs("DERIVED_POSTFIX,", table);
	for (int index = 0; *sum; index++)
		fprintf(table, "N%d|%ld|*|%s", index, parse_next_event(&sum, name),
			index ? "+|" : "");
}

/* Returns libpfm4's PMU for the event @name, or nullptr if the host cannot count it. */
static const char *find_event_pmu(const struct table_writer *writer, const char *name)
{
	char string[PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE];
	struct pmucat_code config;

	snprintf(string, sizeof(string), "%s::%s", pmucat_catalog_name(writer->catalog), name);
	if (pmucat_describe(writer->cat, string, &config, nullptr, nullptr))
		return nullptr;
	return config.type == PERF_TYPE_HARDWARE ? "perf" : writer->pmu_name;
}

static bool write_preset(const struct table_writer *writer, const char *papi_name, const char *sum,
			 const char *note)
{
	char name[PMUCAT_NAME_SIZE];

	for (const char *rest = sum; *rest;) {
		parse_next_event(&rest, name);
		if (!find_event_pmu(writer, name))
			return false;
	}
	fprintf(writer->table, "PRESET,%s,", papi_name);
	write_derived_type(writer->table, sum);
	for (const char *rest = sum; *rest;) {
		parse_next_event(&rest, name);
		fprintf(writer->table, ",%s::%s", find_event_pmu(writer, name), name);
	}
	fprintf(writer->table, ",NOTE,\"%s\"\n", note);
	return true;
}

static bool write_first_usable_preset(const struct table_writer *writer,
				      const struct definition *definition)
{
	for (size_t i = 0; i < ARRAY_SIZE(definition->sums) && definition->sums[i]; i++)
		if (write_preset(writer, definition->papi_name, definition->sums[i],
				 definition->note))
			return true;
	return false;
}

static void write_fallback_preset(const struct pmucat_metric *metric, void *context)
{
	const struct table_writer *writer = context;

	if (!metric->is_preset || !metric->formula || metric->catalog != writer->catalog)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(definitions); i++)
		if (!writer->is_written[i] && definitions[i].fallback &&
		    !strcmp(metric->name, definitions[i].fallback))
			write_preset(writer, definitions[i].papi_name, metric->formula,
				     metric->description);
}

void layer_write_papi_table(FILE *table, struct pmucat *cat, const struct pmucat_catalog *catalog,
			    const char *pmu_name)
{
	struct table_writer writer = {
		.table = table,
		.cat = cat,
		.catalog = catalog,
		.pmu_name = pmu_name,
	};

	fprintf(table, "CPU,%s\n", pmu_name);
	for (size_t i = 0; i < ARRAY_SIZE(definitions); i++)
		writer.is_written[i] = write_first_usable_preset(&writer, &definitions[i]);
	pmucat_list_metrics(cat, nullptr, write_fallback_preset, &writer, nullptr);
}
