// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Selects the PMU family of a catalog, and encodes its entries. */
#include "import/build/builder.h"
#include "pmus/arm/armv8.h"
#include "pmus/pmus.h"

#define RISCV_FIRMWARE	GENMASK_ULL(63, 62)
#define CODE_FIELD(msb)	IMPORT_TERM("event", 0, GENMASK_ULL(msb, 0), PMUCAT_FIELD_CODE)
#define FIRMWARE_FIELD	IMPORT_TERM("firmware", 0, RISCV_FIRMWARE, PMUCAT_FIELD_UMASK)

static bool has_x86_keys(const struct import_entry *entry)
{
	for (int i = IMPORT_CODE_HIGH; i < IMPORT_NR_VALUES; i++)
		if (entry->values[i].first)
			return true;
	return entry->pmu != X86_PMU_DEFAULT;
}

/* Without a CPU id, infers the architecture from keys that only its files use. */
static enum import_arch infer_arch(const struct import_builder *builder)
{
	const struct import_table *table = builder->table_set->tables;
	bool has_arch_std_event = false;

	if (table->format != IMPORT_FORMAT_LINUX)
		return table->format == IMPORT_FORMAT_ARM ? IMPORT_ARCH_ARM : IMPORT_ARCH_X86;
	import_for_each(entry, builder->core_entries) {
		if (has_x86_keys(entry))
			return IMPORT_ARCH_X86;
		if (entry->is_s390)
			return IMPORT_ARCH_S390;
		if (entry->values[IMPORT_CONFIG].first & RISCV_FIRMWARE)
			return IMPORT_ARCH_RISCV;
		has_arch_std_event |= !!entry->arch_std_name;
	}
	/* RISC-V's architected events are all firmware events. */
	return has_arch_std_event ? IMPORT_ARCH_ARM : IMPORT_ARCH_UNKNOWN;
}

static void init_arm_pmu_desc(struct import_builder *builder, const struct pmucat_catalog *builtin)
{
	struct pmucat_pmu_desc *desc = builder->desc;

	desc->family = &pmucat_armv8_family;
	desc->pmu = ARMV8_PMU_NAME;
	desc->fields = pmucat_armv8_fields;
	desc->nr_fields = ARMV8_NR_FIELDS;
	desc->counters = desc->counters ?: pmucat_armv8_get_counter_count(builder->catalog->cpus);
	if (builtin && !desc->counters) {
		desc->counters = builtin->core.counters;
		desc->flags = builtin->core.flags;
	} else if (!desc->counters) {
		desc->counters = ARMV8_DEFAULT_COUNTERS;
		desc->flags |= PMUCAT_DESC_COUNTERS_ASSUMED;
	}
}

/* Returns the highest bit of the "event" term in the driver for @cpus. */
static u32 get_power_code_msb(const char *cpus)
{
	if (pmucat_cpuid_patterns_overlap("0x003f* 0x004a*", cpus))
		return 19;
	if (pmucat_cpuid_patterns_overlap("0x004b* 0x004c* 0x004d* 0x0066*", cpus))
		return 49;
	return pmucat_cpuid_patterns_overlap("0x004e*", cpus) ? 51 : 59;
}

int import_init_pmu_desc(struct import_builder *builder)
{
	struct pmucat_catalog *catalog = builder->catalog;
	const struct pmucat_catalog *builtin = import_find_builtin(catalog->cpus);

	builder->arch = *catalog->cpus ? import_cpus_to_arch(catalog->cpus) : infer_arch(builder);
	if (builtin && builtin->core.family->built_in_only)
		return import_builder_fail(builder,
					   "the CPU of these events supports only its built-in catalog, %s",
					   builtin->name);
	if (builder->pmu && builder->arch != IMPORT_ARCH_X86)
		return import_builder_fail(builder, "only x86 CPUs have a PMU named %s",
					   pmucat_x86_pmu_names[builder->pmu]);
	if (builder->arch != IMPORT_ARCH_X86)
		catalog->core.fixed_counters = 0;
	catalog->core.pmu = pmucat_x86_pmu_names[builder->pmu];
	catalog->core.fields = builder->fields;
	catalog->core.registers = builder->registers;

	switch (builder->arch) {
	case IMPORT_ARCH_X86:
		return import_init_x86_pmu_desc(builder);
	case IMPORT_ARCH_ARM:
		init_arm_pmu_desc(builder, builtin);
		return 0;
	case IMPORT_ARCH_POWER:
		catalog->core.family = &pmucat_power_family;
		import_add_field(builder, CODE_FIELD(get_power_code_msb(catalog->cpus)));
		return 0;
	case IMPORT_ARCH_RISCV:
		catalog->core.family = &pmucat_riscv_family;
		import_add_field(builder, CODE_FIELD(47));
		import_add_field(builder, FIRMWARE_FIELD);
		return 0;
	case IMPORT_ARCH_S390:
		catalog->core.family = &pmucat_s390_family;
		catalog->core.pmu = "cpum_cf";
		import_add_field(builder, CODE_FIELD(63));
		return 0;
	default:
		return import_builder_fail(builder,
					   "the CPU of these events is unknown; give --cpu ID, or --cpu host");
	}
}

/* Sets the config words and counters of @event. Returns nullptr or a skip reason. */
static const char *encode_event(struct import_builder *builder, const struct import_entry *entry,
				struct pmucat_event *event)
{
	const struct import_number *code = &entry->values[IMPORT_CODE];
	const struct import_number *config = &entry->values[IMPORT_CONFIG];

	if (config->count && code->count)
		return "EventCode and ConfigCode are both set";
	if (builder->arch == IMPORT_ARCH_X86)
		return import_encode_x86_event(builder, entry, event);
	if (has_x86_keys(entry))
		return "the event has an x86-only key, such as UMask or MSRIndex";
	if (!code->count && !config->count)
		return "the event has no code";
	if (code->count > 1)
		return "EventCode has more than one value";
	if (builder->arch == IMPORT_ARCH_ARM)
		event->counters = entry->counters;
	event->config = config->first;
	if (code->count &&
	    !pmucat_field_encode(import_find_field(builder, "event"), code->first, &event->config))
		return import_printf(builder->import,
				     "EventCode %#llx is too large for the event field",
				     code->first);
	return nullptr;
}

/* Converts Intel's EVENT:request=A:response=B to EVENT.A.B. */
static const char *normalize_offcore_name(struct import *import, const char *name)
{
	const char *request = strcasestr(name, ":request=");
	const char *response = request ? strcasestr(request, ":response=") : nullptr;
	const char *first;

	if (!response)
		return name;
	first = request + strlen(":request=");
	return import_printf(import, "%.*s.%.*s.%s", (int)(request - name), name,
			     (int)(response - first), first, response + strlen(":response="));
}

void import_encode_and_add_entry(struct import_builder *builder, const struct import_entry *entry)
{
	struct pmucat_event event = {
		.errata = entry->errata,
		.flags = entry->flags,
		.period = entry->period,
	};
	const char *skip_reason = entry->name ? entry->skip_reason : "the event has no name";

	if (!skip_reason) {
		event.name = normalize_offcore_name(builder->import, entry->name);
		event.topic = import_sanitize_label(builder->import, entry->topic);
		event.description = import_merge_descriptions(builder->import, entry);
		skip_reason = encode_event(builder, entry, &event);
	}
	if (skip_reason) {
		import_note_skipped(builder, entry, skip_reason);
		return;
	}
	import_correct_event(builder, entry, &event);
	import_add_event(builder, &event, entry);
}
