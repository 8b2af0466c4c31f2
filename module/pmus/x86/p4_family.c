// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Intel's Pentium 4: the family and its one catalog. */
/* checkpatch: SPLIT_STRING: the included table is a list of string literals. */
/* checkpatch: MACRO_ARG_REUSE: the entries are constants. */
/* checkpatch: COMPLEX_MACRO: TAG() stands for four entries. */
#include "pmus/common/families.h"
#include "pmus/x86/p4.h"

#define VIEW(name, bits)		{ name, NULL, bits, 0, PMUCAT_FIELD_VIEW, true }
#define MODIFIER(name, alias, bits)	{ name, alias, bits, 0, PMUCAT_FIELD_MODIFIER }

static const struct pmucat_field fields[] = {
	VIEW("escr", P4_ESCR),
	VIEW("cccr", P4_CCCR),
	VIEW("ht", P4_HT),
	{ .name = "event", .bits = P4_INDEX, .role = PMUCAT_FIELD_CODE },
	{ .name = "mask", .bits = P4_MASK, .role = PMUCAT_FIELD_UMASK },
	{ .name = "metric", .bits = P4_METRIC, .role = PMUCAT_FIELD_UMASK },
	MODIFIER("tag", NULL, P4_TAG),
	MODIFIER("tag_enable", NULL, P4_TAG_ENABLE),
	MODIFIER("edge", "e", P4_EDGE),
	MODIFIER("threshold", "thr", P4_THRESHOLD),
	MODIFIER("complement", "cmpl", P4_COMPLEMENT),
	MODIFIER("compare", NULL, P4_COMPARE),
	MODIFIER("aliasable", NULL, P4_ALIASABLE),
};

#define NEEDS_COMPARE	(P4_EDGE | P4_THRESHOLD | P4_COMPLEMENT)

/* FIELD_PREP() is not a constant expression in the kernel. */
#define LOWEST_BIT(field)	((field) & -(field))
#define INDEX(event)		(P4_##event * LOWEST_BIT(P4_INDEX))

/* A umask has the topic of its event, which inherit_topics_and_errata() fills in. */
#define EVENT_ERRATUM(event, topic, description, erratum) \
	ENTRY(#event, topic, description, erratum, .config = INDEX(event), \
	      .role = PMUCAT_BASE_EVENT)
#define MASK_ERRATUM(event, mask, bit, description, erratum)	\
	ENTRY(#event "." #mask, "", description, erratum,	\
	      .config = INDEX(event) | LOWEST_BIT(P4_MASK) << (bit))
#define EVENT(...)	EVENT_ERRATUM(__VA_ARGS__, "")
#define MASK(...)	MASK_ERRATUM(__VA_ARGS__, "")

#define PARTIAL(event, name, bits, description)						\
	ENTRY(#event "." name, "", description, "", .config = INDEX(event) | (bits),	\
	      .role = PMUCAT_PARTIAL_EVENT)
#define METRIC(name, number, description) PARTIAL(REPLAY_EVENT, #name, number, description)
#define TAG_BIT(event, n)							\
	PARTIAL(event, "TAG" #n, P4_TAG_ENABLE | LOWEST_BIT(P4_TAG) << (n),	\
		"Marks these micro-ops for the masks NBOGUS" #n " and BOGUS" #n	\
		" of EXECUTION_EVENT")
#define TAG(event)	TAG_BIT(event, 0) TAG_BIT(event, 1) TAG_BIT(event, 2) TAG_BIT(event, 3)

#define ENTRY PMUCAT_ENTRY_STRINGS
static const char strings[] =
#include "pmus/x86/p4_events.h"
	"";

#undef ENTRY
#define ENTRY PMUCAT_ENTRY_RECORD
static const struct pmucat_builtin_record records[] = {
#include "pmus/x86/p4_events.h"
};

/* libpfm4's names, then the default for each event that has only one umask. */
static const struct pmucat_synonym synonyms[] = {
	{ "ITLB_REFERENCE.HIT_UC", "ITLB_REFERENCE.HIT_UK" },
	{ "IOQ_ALLOCATION.TYPE_BIT0", "IOQ_ALLOCATION.DEFAULT" },
	{ "IOQ_ACTIVE_ENTRIES.TYPE_BIT0", "IOQ_ACTIVE_ENTRIES.DEFAULT" },
	{ "WC_BUFFER.WCB_FULL_EVICT", "WC_BUFFER.WCB_FULL_EVICTS" },
	{ "UOPS_TYPE", "UOP_TYPE" },
	/* libpfm4 misnames this bit: its own description says that the branch is not bogus. */
	{ "MISPRED_BRANCH_RETIRED.BOGUS", "MISPRED_BRANCH_RETIRED.NBOGUS" },
	{ "BPU_FETCH_REQUEST", "BPU_FETCH_REQUEST.TCMISS" },
	{ "LOAD_PORT_REPLAY", "LOAD_PORT_REPLAY.SPLIT_LD" },
	{ "STORE_PORT_REPLAY", "STORE_PORT_REPLAY.SPLIT_ST" },
	{ "SSE_INPUT_ASSIST", "SSE_INPUT_ASSIST.ALL" },
	{ "PACKED_SP_UOP", "PACKED_SP_UOP.ALL" },
	{ "PACKED_DP_UOP", "PACKED_DP_UOP.ALL" },
	{ "SCALAR_SP_UOP", "SCALAR_SP_UOP.ALL" },
	{ "SCALAR_DP_UOP", "SCALAR_DP_UOP.ALL" },
	{ "64BIT_MMX_UOP", "64BIT_MMX_UOP.ALL" },
	{ "128BIT_MMX_UOP", "128BIT_MMX_UOP.ALL" },
	{ "X87_FP_UOP", "X87_FP_UOP.ALL" },
	{ "TC_MISC", "TC_MISC.FLUSH" },
	{ "GLOBAL_POWER_EVENTS", "GLOBAL_POWER_EVENTS.RUNNING" },
	{ "TC_MS_XFER", "TC_MS_XFER.CISC" },
	{ "RESOURCE_STALL", "RESOURCE_STALL.SBFULL" },
	{ "MISPRED_BRANCH_RETIRED", "MISPRED_BRANCH_RETIRED.NBOGUS" },
};

static struct pmucat_catalog *inherit_topics_and_errata(struct pmucat_catalog *catalog)
{
	const struct pmucat_event *base_events[P4_NR_EVENTS];
	struct pmucat_event *entry = (void *)catalog->storage;

	for (; entry < catalog->core.events + catalog->core.nr_events; entry++) {
		const struct pmucat_event **base = &base_events[FIELD_GET(P4_INDEX, entry->config)];

		if (entry->role == PMUCAT_BASE_EVENT)
			*base = entry;
		if (!*entry->topic)
			entry->topic = (*base)->topic;
		entry->errata = entry->errata ?: (*base)->errata;
	}
	return catalog;
}

static int p4_combine_umask(struct pmucat_resolved_event *resolved,
			    const struct pmucat_event *umask, struct pmucat_error *error)
{
	u64 metric = resolved->config.config & P4_METRIC, added_metric = umask->config & P4_METRIC;

	if (metric && added_metric && metric != added_metric)
		return pmucat_fail(error, -EINVAL,
				   "replay metrics %llu and %llu cannot be combined", metric,
				   added_metric);
	resolved->config.config |= umask->config;
	return 0;
}

/* Sets the enable bit that a given modifier depends on, unless the string gave that bit too. */
static int p4_apply_defaults(struct pmucat_resolved_event *resolved, struct pmucat_error *error)
{
	u64 given = resolved->config.config & resolved->modifier_bits[0];

	if (given & NEEDS_COMPARE)
		resolved->config.config |= P4_COMPARE & ~resolved->modifier_bits[0];
	if (given & P4_TAG)
		resolved->config.config |= P4_TAG_ENABLE & ~resolved->modifier_bits[0];
	return 0;
}

static u64 get_allowed_umasks(const struct pmucat_pmu_desc *desc, u64 config)
{
	const struct pmucat_event *entry;
	u64 umasks = 0;

	pmucat_for_each_with_code(entry, desc, config) {
		umasks |= entry->config & P4_MASK;
		if (!(config & P4_MASK & ~umasks))
			break;
	}
	return umasks;
}

static void report_missing_umask(const struct pmucat_pmu_desc *desc, u64 config, u64 index,
				 struct pmucat_error *error)
{
	const struct pmucat_event *entry;
	const char *separator = ": ";
	struct pmucat_text text;

	pmucat_error_set(error, -EINVAL,
			 "event %llu can only count zero without one of these masks", index);
	text = pmucat_error_begin_append(error);
	pmucat_for_each_with_code(entry, desc, config) {
		if (entry->role != PMUCAT_LISTED)
			continue;
		pmucat_text_printf(&text, "%s%s", separator, strchrnul(entry->name, '.') + 1);
		separator = ", ";
	}
}

static const char *find_modifier_error(u64 config)
{
	if (config & NEEDS_COMPARE && !(config & P4_COMPARE))
		return "the hardware ignores edge, threshold and complement without compare";
	if ((config & (P4_THRESHOLD | P4_COMPLEMENT)) == P4_THRESHOLD)
		return "threshold=15 can only count zero, as no count per cycle exceeds 15";
	if (config & P4_TAG && !(config & P4_TAG_ENABLE))
		return "the hardware ignores tag without tag_enable";
	if (FIELD_GET(P4_METRIC, config) > P4_NR_METRICS)
		return "the kernel knows replay metrics 1 to 9 only";
	if (config & P4_METRIC && FIELD_GET(P4_INDEX, config) != P4_REPLAY_EVENT)
		return "only REPLAY_EVENT takes a replay metric";
	return NULL;
}

/* p4_validate_raw_event() */
static int p4_validate_config(const struct pmucat_pmu_desc *desc,
			      const struct pmucat_code *event_config, const char *cpu,
			      struct pmucat_error *error)
{
	u64 config = event_config->config, index = FIELD_GET(P4_INDEX, config), invalid_bits;
	const char *reason = find_modifier_error(config);

	if (index >= P4_NR_EVENTS)
		return pmucat_fail(error, -EINVAL, "the kernel knows events 0 to %u only, not %llu",
				   P4_NR_EVENTS - 1, index);
	if (reason)
		return pmucat_fail(error, -EINVAL, "%s", reason);
	if (index == P4_INSTR_COMPLETED && cpu && pmucat_cpuid_matches(desc->catalog->cpus, cpu) &&
	    !pmucat_cpuid_matches("*-15-3-* *-15-4-* *-15-6-* *-15-_", cpu))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "INSTR_COMPLETED needs model 3, 4 or 6, not %s", cpu);

	/* Fast path: an entry with exactly this umask shows that it is valid. */
	if (pmucat_values_find_exact(desc, config & (P4_INDEX | P4_MASK), 0))
		return 0;
	invalid_bits = config & P4_MASK & ~get_allowed_umasks(desc, config);
	if (invalid_bits)
		return pmucat_fail(error, -EINVAL, "the kernel refuses mask 0x%llx for event %llu",
				   (u64)FIELD_GET(P4_MASK, invalid_bits), index);
	if (config & P4_MASK)
		return 0;
	if (!get_allowed_umasks(desc, config | P4_MASK))
		return pmucat_fail(error, -EINVAL,
				   "event %llu can only count zero: the kernel allows it no mask",
				   index);
	if (error)
		report_missing_umask(desc, config, index, error);
	return -EINVAL;
}

/* Clears the ESCR's privilege levels and the CCCR's control bits, which the kernel sets itself. */
static void p4_register_to_config(struct pmucat_code *config)
{
	config->config &= ~(P4_HT | GENMASK_ULL(35, 25) | GENMASK_ULL(17, 12));
}

const struct pmucat_family pmucat_p4_family = {
	.name = "p4",
	.built_in_only = true,
	.combine_umask = p4_combine_umask,
	.apply_defaults = p4_apply_defaults,
	.validate_config = p4_validate_config,
	.convert_register = p4_register_to_config,
	.rules = &pmucat_p4_rules,
};

static const struct pmucat_catalog table = {
	.name = "p4",
	.alias = "netburst netburst_p",
	.title = "Intel Pentium 4 and Xeon (NetBurst)",
	.cpus = "GenuineIntel-15-*",
	.provenance = BUILT_IN_FROM("Linux"),
	.core = {
		.pmu = "cpu",
		.family = &pmucat_p4_family,
		.counters = 18,
		.fields = fields,
		.nr_fields = ARRAY_SIZE(fields),
		.synonyms = synonyms,
		.nr_synonyms = ARRAY_SIZE(synonyms),
	},
};

const struct pmucat_builtin pmucat_p4 = {
	.table = &table,
	.records = records,
	.nr_records = ARRAY_SIZE(records),
	.strings = strings,
	.expand = inherit_topics_and_errata,
};
