// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses an event or a metric in the JSON keys that Linux's and Intel's files share. */
#include "import/formats/parsers.h"
#include "lib/formula/formula.h"

#define MAX_LATENCY		65535	/* a PEBS record has 16 bits for it */
#define MAX_FIXED_COUNTERS	16
#define FIRST_FIXED_COUNTER	32	/* Intel's number for fixed counter 0 */

static const char *const value_keys[IMPORT_NR_VALUES] = {
	[IMPORT_CODE] = "EventCode",       [IMPORT_CONFIG] = "ConfigCode",
	[IMPORT_CODE_HIGH] = "ExtSel",     [IMPORT_UMASK] = "UMask",
	[IMPORT_UMASK_HIGH] = "UMaskExt",  [IMPORT_MSR] = "MSRIndex",
	[IMPORT_MSR_VALUE] = "MSRValue",   [IMPORT_CMASK] = "CounterMask",
	[IMPORT_EDGE] = "EdgeDetect",      [IMPORT_INVERT] = "Invert",
	[IMPORT_ANY_THREAD] = "AnyThread", [IMPORT_EQUAL] = "Equal",
};

/* clang-format off */
/* Keys that do not affect the encoding. An unknown key might, so its event is skipped. */
static const char *const non_encoding_keys[] = {
	"EventName", "Counter", "SampleAfterValue", "ArchStdEvent", "Unit", "CounterHTOff",
	"Deprecated", "Errata", "Topic", "CollectPEBSRecord", "Comment", "CounterType", "Data_LA",
	"ELLC", "EVENT_STATUS", "Experimental", "L1_Hit_Indication", "MetricExpr", "MetricGroup",
	"MetricName", "MetricThreshold", "Offcore", "Offmodule", "PDISTCounter", "PEBS",
	"PEBScounters", "PerPkg", "Precise", "PRECISE_STORE", "ProgrammingRestriction",
	"RetirementLatencyMax", "RetirementLatencyMean", "RetirementLatencyMin", "ScaleUnit",
	"Speculative", "TakenAlone",
};

/* clang-format on */

/* Returns no counters for a fixed-counter event: the kernel decides where its code may run. */
static u32 parse_counter_mask(const struct import_object *object, const char *key,
			      struct import_entry *entry)
{
	const char *text = json_object_get_string(import_get_member(object, key));
	u64 bits;

	if (text && strcasestr(text, "fixed"))
		bits = BIT_ULL(FIRST_FIXED_COUNTER);
	else
		bits = import_get_bit_list(object, key, 64);
	entry->on_fixed_counter |= bits >> FIRST_FIXED_COUNTER;
	return bits & U32_MAX;
}

static bool is_known_key(const struct import_entry *entry, const char *key)
{
	return (entry->uncore ? import_is_uncore_key(key) :
				import_find_string(value_keys, IMPORT_NR_VALUES, key) >= 0) ||
	       import_find_string(non_encoding_keys, ARRAY_SIZE(non_encoding_keys), key) >= 0;
}

/* Parses the descriptions, whose keys are often misspelled, and detects unknown keys. */
static void parse_remaining_keys(const struct import_object *object, struct import_entry *entry)
{
	const char *unknown = nullptr, *brief = nullptr, *detail = nullptr;
	struct import *import = object->file->import;
	struct json_object_iter member;

	json_object_object_foreachC(object->json, member) {
		const char **first = &unknown;

		if (strcasestr(member.key, "descri"))
			first = tolower((u8)*member.key) == 'b' ? &brief : &detail;
		else if (entry->is_metric || is_known_key(entry, member.key))
			continue;
		/* Pick the smallest key, so that the order in the file does not matter. */
		if (!import_is_zero_value(member.val) &&
		    (!*first || strcmp(member.key, *first) < 0))
			*first = member.key;
	}
	if (brief)
		entry->brief = import_get_string(object, brief);
	if (detail)
		entry->detail = import_get_string(object, detail);
	if (unknown)
		entry->skip_reason =
			import_printf(import,
				      "the key %.40s is unknown and may affect the encoding",
				      unknown);
}

/* Older files have PEBS, where 2 means precise only. Newer ones have Precise, or only Data_LA. */
static void parse_sampling_hints(const struct import_object *object, struct import_entry *entry)
{
	u64 period = import_get_number_or_zero(object, "SampleAfterValue");
	u64 pebs = import_get_number_or_zero(object, "PEBS");

	entry->period = period <= U32_MAX ? period : 0;
	if (import_get_number_or_zero(object, "Data_LA"))
		entry->flags |= PMUCAT_EVENT_HAS_ADDRESS | PMUCAT_EVENT_PRECISE;
	if (pebs || import_get_number_or_zero(object, "Precise"))
		entry->flags |= PMUCAT_EVENT_PRECISE;
	if (pebs > 1)
		entry->flags |= PMUCAT_EVENT_ONLY_PRECISE;
	if (import_get_number_or_zero(object, "TakenAlone"))
		entry->flags |= PMUCAT_EVENT_TAKEN_ALONE;
}

static u32 parse_latency_millicycles(const struct import_object *object)
{
	const char *key = "RetirementLatencyMean", *text = import_get_string(object, key), *end;
	double cycles;

	if (!text)
		return 0;
	cycles = pmucat_parse_decimal(text, &end);
	if (!*end && cycles >= 0 && cycles <= MAX_LATENCY)
		return (u32)((cycles * 2000 + 1) / 2);
	import_member_fail(object, key, "%s is '%.40s'; expected a number of cycles from 0 to %u",
			   key, text, MAX_LATENCY);
	return 0;
}

static void parse_event(const struct import_object *object, struct import_entry *entry)
{
	for (int i = 0; i < IMPORT_NR_VALUES && !entry->uncore; i++) {
		entry->values[i] = import_get_number(object, value_keys[i]);
		if (entry->values[i].count > 1 && i != IMPORT_CODE && i != IMPORT_UMASK &&
		    i != IMPORT_MSR)
			import_member_fail(object, value_keys[i], "%s must be one number",
					   value_keys[i]);
	}
	entry->counters = parse_counter_mask(object, "Counter", entry);
	if (import_get_number(object, "Deprecated").first)
		entry->flags |= PMUCAT_EVENT_DEPRECATED;
	parse_remaining_keys(object, entry);
	if (entry->uncore)
		return;
	entry->topic = import_get_string(object, "Topic");
	entry->errata = import_get_string(object, "Errata");
	entry->counters_no_smt = parse_counter_mask(object, "CounterHTOff", entry);
	parse_sampling_hints(object, entry);
	entry->latency_millicycles = parse_latency_millicycles(object);
}

/* A truncated formula could still parse and give a wrong value, so skip its metric. */
static const char *get_formula_string(const struct import_object *object, const char *key,
				      struct import_entry *entry)
{
	if (json_object_get_string_len(import_get_member(object, key)) > PMUCAT_MAX_TEXT)
		entry->skip_reason = import_printf(object->file->import,
						   "%s has more than 4000 bytes", key);
	return import_get_string(object, key);
}

static void parse_metric(const struct import_object *object, struct import_entry *entry)
{
	entry->formula = get_formula_string(object, "MetricExpr", entry);
	entry->threshold = get_formula_string(object, "MetricThreshold", entry);
	entry->groups = import_get_string(object, "MetricGroup");
	entry->scale = import_get_string(object, "ScaleUnit");
}

static void add_metric(const struct import_object *object, int pmu)
{
	struct import_entry *entry;

	if (!import_get_member(object, "MetricExpr") && import_get_member(object, "Formula")) {
		object->table->nr_intel_metrics++;
		return;
	}
	entry = import_append_entry(object);
	if (!entry)
		return;
	entry->is_metric = true;
	entry->pmu = pmu < 0 ? X86_PMU_DEFAULT : pmu;
	entry->name = import_get_string(object, "MetricName");
	entry->arch_std_name = import_get_string(object, "ArchStdEvent");
	parse_metric(object, entry);
	parse_remaining_keys(object, entry);
}

static void add_event(const struct import_object *object, const char *unit, int pmu)
{
	struct import_entry *entry = import_append_entry(object);

	if (!entry)
		return;
	entry->name = import_get_string(object, "EventName");
	if (pmu < 0 || import_get_member(object, "Compat")) {
		import_parse_uncore_event(object, entry);
	} else {
		entry->pmu = pmu;
		entry->is_s390 = unit && import_has_suffix(unit, "cf");
		entry->arch_std_name = import_get_string(object, "ArchStdEvent");
	}
	/* Only the ArchStdEvent definition shows whether the entry is a metric. */
	if (entry->arch_std_name)
		parse_metric(object, entry);
	parse_event(object, entry);
}

/* One object may be both an event and a metric. */
void import_parse_entry(const struct import_object *object)
{
	const char *unit = import_get_string(object, "Unit");
	bool has_name = import_get_member(object, "EventName");
	int pmu = unit ? import_unit_to_core_pmu(unit) : X86_PMU_DEFAULT;
	bool is_metric = import_get_member(object, "MetricName") ||
			 (!has_name && import_get_member(object, "MetricExpr"));

	/* An object of Linux's counter.json. */
	if (!has_name && import_get_member(object, "CountersNumGeneric")) {
		if (pmu < 0)
			return;
		object->table->nr_counters[pmu] = import_get_bounded_number(object,
									    "CountersNumGeneric",
									    PMUCAT_MAX_COUNTERS);
		object->table->nr_fixed_counters[pmu] =
			import_get_bounded_number(object, "CountersNumFixed", MAX_FIXED_COUNTERS);
		return;
	}
	if (has_name || !is_metric)
		add_event(object, unit, pmu);
	if (is_metric)
		add_metric(object, pmu);
}
