// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The catalog of Knights Landing and Knights Mill. */
/* checkpatch: SPLIT_STRING: the included table is a list of string literals. */
/* checkpatch: MACRO_ARG_REUSE: the entries are constants. */
#include "pmus/common/families.h"
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_drivers.h"

enum { FIELD_OFFCORE = 6 };

static const struct pmucat_field fields[] = {
	X86_FIELD_EVENT(X86_EVENT),
	X86_FIELD_UMASK(X86_UMASK),
	X86_FIELD_EDGE,
	X86_FIELD_ANY,
	X86_FIELD_INV,
	X86_FIELD_CMASK,
	[FIELD_OFFCORE] = X86_FIELD_OFFCORE,
};

#define OFFCORE_0	0x01b7
#define OFFCORE_1	0x02b7

#define REGISTER(n) \
	{ OFFCORE_##n, X86_XEON_PHI_VALID_##n, PMUCAT_MSR_OFFCORE_##n, FIELD_OFFCORE }

static const struct pmucat_register registers[] = { REGISTER(0), REGISTER(1) };

#define REG0	BIT(0)
#define REG1	BIT(1)
#define BOTH	(REG0 | REG1)
#define EDGE	X86_EDGE

/* ANY_RESPONSE and OUTSTANDING. */
#define EXCLUSIVE_RESPONSES	(BIT_ULL(16) | BIT_ULL(38))

#define COUNTABLE(entry_role, name, event, umask, extra, topic, description) \
	ENTRY(name, topic, description, "", .config = (event) | (umask) << 8 | (extra), \
	      .role = entry_role)
#define EVENT(...)	COUNTABLE(PMUCAT_LISTED, __VA_ARGS__)
#define EXTRA(...)	COUNTABLE(PMUCAT_UNLISTED, __VA_ARGS__)

#define OFFCORE_BASE(name, code, usable, description)						\
	ENTRY(name, "offcore", description, "", .config = (code), .role = PMUCAT_BASE_EVENT,	\
	      .offcore = (usable))
#define OFFCORE_UMASK(supplies, name, bits, usable, description)				\
	ENTRY("OFFCORE_RESPONSE." name, "offcore", description, "", .config = OFFCORE_0,	\
	      .config1 = (bits), .role = PMUCAT_PARTIAL_EVENT, .offcore = (usable),		\
	      .flags = (supplies) |								\
		       ((bits) & EXCLUSIVE_RESPONSES ? PMUCAT_EVENT_EXCLUSIVE_RESPONSE : 0))
#define REQUEST(...)	OFFCORE_UMASK(PMUCAT_EVENT_REQUEST, __VA_ARGS__)
#define RESPONSE(...)	OFFCORE_UMASK(PMUCAT_EVENT_RESPONSE, __VA_ARGS__)
#define SUPPLIER(...)	OFFCORE_UMASK(PMUCAT_EVENT_SUPPLIER, __VA_ARGS__)
#define SNOOP(...)	OFFCORE_UMASK(PMUCAT_EVENT_SNOOP, __VA_ARGS__)

#define ENTRY PMUCAT_ENTRY_STRINGS
static const char strings[] =
#include "pmus/x86/knl_events.h"
	"";

#undef ENTRY
#define ENTRY PMUCAT_ENTRY_RECORD
static const struct pmucat_builtin_record records[] = {
#include "pmus/x86/knl_events.h"
};

/* libpfm4's names for events. */
static const struct pmucat_synonym synonyms[] = {
	{ "UNHALTED_CORE_CYCLES", "CPU_CLK_UNHALTED.THREAD_P" },
	{ "UNHALTED_REFERENCE_CYCLES", "CPU_CLK_UNHALTED.REF_TSC" },
	{ "INSTRUCTION_RETIRED", "INST_RETIRED.ANY_P" },
	{ "INSTRUCTIONS_RETIRED", "INST_RETIRED.ANY_P" },
	{ "LLC_REFERENCES", "L2_REQUESTS.REFERENCE" },
	{ "LAST_LEVEL_CACHE_REFERENCES", "L2_REQUESTS.REFERENCE" },
	{ "LLC_MISSES", "L2_REQUESTS.MISS" },
	{ "LAST_LEVEL_CACHE_MISSES", "L2_REQUESTS.MISS" },
	{ "BRANCH_INSTRUCTIONS_RETIRED", "BR_INST_RETIRED.ALL_BRANCHES" },
	{ "MISPREDICTED_BRANCH_RETIRED", "BR_MISP_RETIRED.ALL_BRANCHES" },
	{ "RS_FULL_STALL.ANY", "RS_FULL_STALL.ALL" },
	{ "MACHINE_CLEARS.ANY", "MACHINE_CLEARS.ALL" },
	{ "BR_INST_RETIRED.ANY", "BR_INST_RETIRED.ALL_BRANCHES" },
	{ "BR_INST_RETIRED.FAR", "BR_INST_RETIRED.FAR_BRANCH" },
	{ "BR_MISP_RETIRED.ANY", "BR_MISP_RETIRED.ALL_BRANCHES" },
	{ "MS_DECODED.ENTRY", "MS_DECODED.MS_ENTRY" },
	{ "BACLEARS.ANY", "BACLEARS.ALL" },
	{ "NO_ALLOC_CYCLES.ANY", "NO_ALLOC_CYCLES.ALL" },
	{ "MEM_UOPS_RETIRED.LD_DCU_MISS", "MEM_UOPS_RETIRED.L1_MISS_LOADS" },
	{ "MEM_UOPS_RETIRED.LD_L2_MISS", "MEM_UOPS_RETIRED.L2_MISS_LOADS" },
	{ "MEM_UOPS_RETIRED.LD_UTLB_MISS", "MEM_UOPS_RETIRED.UTLB_MISS_LOADS" },
	{ "MEM_UOPS_RETIRED.ANY_LD", "MEM_UOPS_RETIRED.ALL_LOADS" },
	{ "MEM_UOPS_RETIRED.ANY_ST", "MEM_UOPS_RETIRED.ALL_STORES" },
	{ "OFFCORE_RESPONSE.DMND_DATA_RD", "OFFCORE_RESPONSE.DEMAND_DATA_RD" },
	{ "OFFCORE_RESPONSE.DMND_RFO", "OFFCORE_RESPONSE.DEMAND_RFO" },
	{ "OFFCORE_RESPONSE.DMND_CODE_RD", "OFFCORE_RESPONSE.DEMAND_CODE_RD" },

	/* libpfm4's default umasks. */
	{ "ICACHE", "ICACHE.ACCESSES" },
	{ "UOPS_RETIRED", "UOPS_RETIRED.ALL" },
	{ "INST_RETIRED", "INST_RETIRED.ANY_P" },
	{ "CYCLES_DIV_BUSY", "CYCLES_DIV_BUSY.ALL" },
	{ "RS_FULL_STALL", "RS_FULL_STALL.ALL" },
	{ "L2_REQUESTS", "L2_REQUESTS.REFERENCE" },
	{ "MACHINE_CLEARS", "MACHINE_CLEARS.SMC" },
	{ "BR_INST_RETIRED", "BR_INST_RETIRED.ALL_BRANCHES" },
	{ "BR_MISP_RETIRED", "BR_MISP_RETIRED.ALL_BRANCHES" },
	{ "MS_DECODED", "MS_DECODED.MS_ENTRY" },
	{ "FETCH_STALL", "FETCH_STALL.ICACHE_FILL_PENDING_CYCLES" },
	{ "BACLEARS", "BACLEARS.ALL" },
	{ "NO_ALLOC_CYCLES", "NO_ALLOC_CYCLES.ALL" },
	{ "CPU_CLK_UNHALTED", "CPU_CLK_UNHALTED.THREAD_P" },
	{ "MEM_UOPS_RETIRED", "MEM_UOPS_RETIRED.ALL_LOADS" },
	{ "PAGE_WALKS", "PAGE_WALKS.CYCLES" },
	{ "L2_REQUESTS_REJECT", "L2_REQUESTS_REJECT.ALL" },
	{ "CORE_REJECT_L2Q", "CORE_REJECT_L2Q.ALL" },
	{ "RECYCLEQ", "RECYCLEQ.ANY_LD" },
};

static struct pmucat_catalog *add_offcore_combinations(struct pmucat_catalog *table)
{
	const struct pmucat_pmu_desc *desc = &table->core;
	struct pmucat_text text = { .length = 1 };
	u32 count = desc->nr_events + pmucat_offcore_expand_matrix(desc, NULL, &text);
	struct pmucat_catalog *catalog;
	struct pmucat_event *entries;

	catalog = pmucat_catalog_alloc(table, count * sizeof(*entries) + text.length);
	if (catalog) {
		entries = memcpy(catalog->storage, desc->events,
				 desc->nr_events * sizeof(*entries));
		text = pmucat_text_init((char *)(entries + count), text.length);
		pmucat_offcore_expand_matrix(desc, entries + desc->nr_events, &text);
		catalog->core.events = entries;
		catalog->core.nr_events = count;
	}
	pmucat_catalog_free(table);
	return catalog;
}

static const struct pmucat_catalog table = {
	.name = "knl",
	.alias = "knm",
	.title = "Intel Knights Landing and Knights Mill",
	.cpus = "GenuineIntel-6-57-* GenuineIntel-6-85-*",
	.provenance = BUILT_IN_FROM("Linux and Intel's offcore matrix"),
	.core = {
		.pmu = "cpu",
		.family = &pmucat_x86_family,
		.flags = PMUCAT_DESC_ANY_ARCH_ONLY,
		.counters = 2,
		.fixed_counters = GENMASK(2, 0),
		.fields = fields,
		.nr_fields = ARRAY_SIZE(fields),
		.registers = registers,
		.nr_registers = ARRAY_SIZE(registers),
		.synonyms = synonyms,
		.nr_synonyms = ARRAY_SIZE(synonyms),
	},
};

const struct pmucat_builtin pmucat_knl = {
	.table = &table,
	.records = records,
	.nr_records = ARRAY_SIZE(records),
	.strings = strings,
	.expand = add_offcore_combinations,
};
