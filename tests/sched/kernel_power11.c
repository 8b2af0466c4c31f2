// SPDX-License-Identifier: GPL-2.0
/* Linux's Power11 driver, which QEMU cannot run. */
#include "book3s.h"

#define __init
#define SPRN_PVR			0
#define PVR_VER(pvr)			((pvr) >> 16)
#define PERF_PMU_CAP_EXTENDED_REGS	0
#define PERF_REG_PMU_MASK_31		0
#define PPC_FEATURE2_EBB		0
#define cpu_has_feature(...)		true
#define mfspr(...)			0x00820200
#define register_power_pmu(driver)	(ppmu = (driver), 0)
#define cur_cpu_spec			(&cpu_spec)
#define power10_config_bhrb		nullptr
#define power10_bhrb_filter_map		nullptr
#define power10_pmu_attr_groups		nullptr
#define isa207_get_mem_data_src		nullptr
#define isa207_get_mem_weight		nullptr
#define isa207_disable_pmc		nullptr
#define pr_devel(...)

static struct power_pmu *ppmu;
static u64 PERF_REG_EXTENDED_MASK;
static struct {
	u32 cpu_user_features2;
} cpu_spec;

#include "oracle/power11.inc"
#include "book3s_schedule.h"

enum outcome schedule_on_power11(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE])
{
	if (!ppmu && init_power11_pmu())
		abort();
	return schedule_book3s(group, names);
}

bool check_power11_mappings(const struct pmucat_generic_mapping *mappings)
{
	return check_cache_mappings(mappings, power10_cache_events) &&
	       check_hardware_mappings(mappings, power10_generic_events,
				       ARRAY_SIZE(power10_generic_events));
}
