// SPDX-License-Identifier: GPL-2.0
/* Compares pmucat's codes for perf's generic events with the tables of Linux's drivers. */
/* checkpatch: INIT_ATTRIBUTE: it is only defined away. */
#include "kernel.h"
#include "pmus/x86/x86.h"

#define __initconst
#define C(name)		PERF_COUNT_HW_CACHE_##name
#include "oracle/generic.inc"

static bool is_offcore(u64 config)
{
	return config == 0x01b7 || config == 0x012a;
}

bool check_cache_mappings(const struct pmucat_generic_mapping *mappings,
			  const cache_table_t kernel_table)
{
	struct pmucat_encoding event = { .event_type = PMUCAT_EVENT_TYPE_CACHE };
	u32 found = 0, i;

	for (i = 0; i < C(MAX) * C(OP_MAX) * C(RESULT_MAX); i++) {
		u32 cache = i / 6, operation = i / 2 % 3, result = i % 2;
		u64 config = kernel_table[cache][operation][result];
		struct pmucat_code mapped;

		event.config.config = PMUCAT_CACHE_CONFIG(cache, operation, result);
		if (!pmucat_map_generic_to_native(mappings, &event, &mapped))
			continue;
		if (mapped.config == X86_ANY_OFFCORE ? !is_offcore(config) :
						       mapped.config != config) {
			diag("cache event %#llx is %#llx, not %#llx", event.config.config, config,
			     mapped.config);
			return false;
		}
		found++;
	}
	return found;
}

bool check_hardware_mappings(const struct pmucat_generic_mapping *mappings, const int *kernel_table,
			     u32 count)
{
	struct pmucat_encoding event = { .event_type = PMUCAT_EVENT_TYPE_HARDWARE };
	struct pmucat_code mapped;

	for (; event.config.config < count; event.config.config++)
		if (pmucat_map_generic_to_native(mappings, &event, &mapped) &&
		    mapped.config != (u64)kernel_table[event.config.config])
			return false;
	return true;
}

void test_x86_generic_mappings(void)
{
	static const struct {
		const char *name;
		const struct pmucat_generic_mapping *mappings;
		const u64 (*kernel_table)[C(OP_MAX)][C(RESULT_MAX)];
	} cores[] = {
		{ "Core 2", pmucat_core2_generic, core2_hw_cache_event_ids },
		{ "Nehalem", pmucat_nehalem_generic, nehalem_hw_cache_event_ids },
		{ "Westmere", pmucat_westmere_generic, westmere_hw_cache_event_ids },
		{ "Sandy Bridge", pmucat_sandy_bridge_generic, snb_hw_cache_event_ids },
		{ "Haswell", pmucat_haswell_generic, hsw_hw_cache_event_ids },
		{ "Skylake", pmucat_skylake_generic, skl_hw_cache_event_ids },
		{ "Golden Cove", pmucat_golden_cove_generic, glc_hw_cache_event_ids },
		{ "Bonnell", pmucat_atom_generic, atom_hw_cache_event_ids },
		{ "Silvermont", pmucat_atom_generic, slm_hw_cache_event_ids },
		{ "Goldmont", pmucat_atom_generic, glm_hw_cache_event_ids },
		{ "Gracemont", pmucat_gracemont_generic, glp_hw_cache_event_ids },
		{ "Zen", pmucat_zen_generic, amd_hw_cache_event_ids_f17h },
	};
	int zen[PERF_COUNT_HW_MAX];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(cores); i++)
		report_and_reset_group_errors(check_cache_mappings(cores[i].mappings,
								   cores[i].kernel_table),
					      "%s: generic cache events have the kernel's codes",
					      cores[i].name);
	for (i = 0; i < ARRAY_SIZE(zen); i++)
		zen[i] = amd_zen2_perfmon_event_map[i];
	report_and_reset_group_errors(check_hardware_mappings(pmucat_zen_generic, zen,
							      ARRAY_SIZE(zen)),
				      "Zen: generic hardware events have the kernel's codes");
}
