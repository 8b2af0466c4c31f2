// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The source is arch/powerpc/perf/power{8,9,10}-pmu.c, with their event lists. */
/* checkpatch: COMPLEX_MACRO: some macros stand for several entries. */
#include "pmus/power/power.h"

/* clang-format off */
/* A name with two codes encodes to the first. */
static const struct pmucat_power_event power8_names[] = {
	{ "PM_CYC", 0x1e }, { "PM_GCT_NOSLOT_CYC", 0x100f8 }, { "PM_CMPLU_STALL", 0x4000a },
	{ "PM_INST_CMPL", 0x2 }, { "PM_BRU_FIN", 0x10068 }, { "PM_BR_MPRED_CMPL", 0x400f6 },
	{ "PM_LD_REF_L1", 0x100ee }, { "PM_LD_MISS_L1", 0x3e054 }, { "PM_ST_MISS_L1", 0x300f0 },
	{ "PM_L1_PREF", 0xd8b8 }, { "PM_INST_FROM_L1", 0x4080 }, { "PM_L1_ICACHE_MISS", 0x200fd },
	{ "PM_L1_DEMAND_WRITE", 0x408c }, { "PM_IC_PREF_WRITE", 0x408e },
	{ "PM_DATA_FROM_L3", 0x4c042 }, { "PM_DATA_FROM_L3MISS", 0x300fe },
	{ "PM_L2_ST", 0x17080 }, { "PM_L2_ST_MISS", 0x17082 }, { "PM_L3_PREF_ALL", 0x4e052 },
	{ "PM_DTLB_MISS", 0x300fc }, { "PM_ITLB_MISS", 0x400fc }, { "PM_RUN_INST_CMPL", 0x500fa },
	{ "PM_RUN_INST_CMPL", 0x400fa }, { "PM_RUN_CYC", 0x600f4 }, { "PM_RUN_CYC", 0x200f4 },
	{ "PM_MRK_ST_CMPL", 0x10134 }, { "PM_MRK_ST_CMPL", 0x301e2 },
	{ "PM_BR_MRK_2PATH", 0x10138 }, { "PM_BR_MRK_2PATH", 0x40138 },
	{ "PM_L3_CO_MEPF", 0x18082 }, { "PM_L3_CO_MEPF", 0x3e05e },
	{ "PM_MRK_DATA_FROM_L2MISS", 0x1d14e }, { "PM_MRK_DATA_FROM_L2MISS", 0x401e8 },
	{ "PM_CMPLU_STALL", 0x1e054 }, { "PM_BR_2PATH", 0x20036 }, { "PM_BR_2PATH", 0x40036 },
	{ "PM_INST_DISP", 0x200f2 }, { "PM_INST_DISP", 0x300f2 }, { "PM_MRK_FILT_MATCH", 0x2013c },
	{ "PM_MRK_FILT_MATCH", 0x3012e }, { "PM_LD_MISS_L1", 0x400f0 },
	{ "mem_access", 0x10401e0 },
	{ }
};

static const struct pmucat_power_event power9_names[] = {
	{ "PM_CYC", 0x1e }, { "PM_ICT_NOSLOT_CYC", 0x100f8 }, { "PM_CMPLU_STALL", 0x1e054 },
	{ "PM_INST_CMPL", 0x2 }, { "PM_BR_CMPL", 0x4d05e }, { "PM_BR_MPRED_CMPL", 0x400f6 },
	{ "PM_LD_REF_L1", 0x100fc }, { "PM_LD_MISS_L1_FIN", 0x2c04e },
	{ "PM_LD_MISS_L1", 0x3e054 }, { "PM_LD_MISS_L1", 0x400f0 }, { "PM_ST_MISS_L1", 0x300f0 },
	{ "PM_L1_PREF", 0x20054 }, { "PM_INST_FROM_L1", 0x4080 }, { "PM_L1_ICACHE_MISS", 0x200fd },
	{ "PM_L1_DEMAND_WRITE", 0x408c }, { "PM_IC_PREF_WRITE", 0x488c },
	{ "PM_DATA_FROM_L3", 0x4c042 }, { "PM_DATA_FROM_L3MISS", 0x300fe },
	{ "PM_L2_ST", 0x16880 }, { "PM_L2_ST_MISS", 0x26880 }, { "PM_L3_PREF_ALL", 0x4e052 },
	{ "PM_DTLB_MISS", 0x300fc }, { "PM_ITLB_MISS", 0x400fc }, { "PM_RUN_INST_CMPL", 0x500fa },
	{ "PM_RUN_INST_CMPL", 0x400fa }, { "PM_RUN_CYC", 0x600f4 }, { "PM_RUN_CYC", 0x200f4 },
	{ "PM_INST_DISP", 0x200f2 }, { "PM_INST_DISP", 0x300f2 }, { "PM_BR_2PATH", 0x20036 },
	{ "PM_BR_2PATH", 0x40036 }, { "PM_MRK_ST_DONE_L2", 0x10134 },
	{ "PM_RADIX_PWC_L1_HIT", 0x1f056 }, { "PM_FLOP_CMPL", 0x100f4 },
	{ "PM_MRK_NTF_FIN", 0x20112 }, { "PM_RADIX_PWC_L2_HIT", 0x2d024 },
	{ "PM_IFETCH_THROTTLE", 0x3405e }, { "PM_MRK_L2_TM_ST_ABORT_SISTER", 0x3e15c },
	{ "PM_RADIX_PWC_L3_HIT", 0x3f056 }, { "PM_RUN_CYC_SMT2_MODE", 0x3006c },
	{ "PM_TM_TX_PASS_RUN_INST", 0x4e014 }, { "PM_DISP_HELD_SYNC_HOLD", 0x4003c },
	{ "PM_DTLB_MISS_16G", 0x1c058 }, { "PM_DERAT_MISS_2M", 0x1c05a },
	{ "PM_DTLB_MISS_2M", 0x1c05c }, { "PM_MRK_DTLB_MISS_1G", 0x1d15c },
	{ "PM_DTLB_MISS_4K", 0x2c056 }, { "PM_DERAT_MISS_1G", 0x2c05a },
	{ "PM_MRK_DERAT_MISS_2M", 0x2d152 }, { "PM_MRK_DTLB_MISS_4K", 0x2d156 },
	{ "PM_MRK_DTLB_MISS_16G", 0x2d15e }, { "PM_DTLB_MISS_64K", 0x3c056 },
	{ "PM_MRK_DERAT_MISS_1G", 0x3d152 }, { "PM_MRK_DTLB_MISS_64K", 0x3d156 },
	{ "PM_DTLB_MISS_16M", 0x4c056 }, { "PM_DTLB_MISS_1G", 0x4c05a },
	{ "PM_MRK_DTLB_MISS_16M", 0x4c15e }, { "mem-loads", 0x34340401e0 },
	{ "mem-stores", 0x343c0401e0 },
	{ }
};

static const struct pmucat_power_event power10_names[] = {
	{ "PM_CYC", 0x600f4 }, { "PM_DISP_STALL_CYC", 0x100f8 }, { "PM_EXEC_STALL", 0x30008 },
	{ "PM_INST_CMPL", 0x500fa }, { "PM_BR_CMPL", 0x4d05e }, { "PM_BR_MPRED_CMPL", 0x400f6 },
	{ "PM_BR_FIN", 0x2f04a }, { "PM_MPRED_BR_FIN", 0x3e098 },
	{ "PM_LD_DEMAND_MISS_L1_FIN", 0x400f0 }, { "PM_LD_REF_L1", 0x100fc },
	{ "PM_LD_MISS_L1", 0x3e054 }, { "PM_ST_MISS_L1", 0x300f0 },
	{ "PM_LD_PREFETCH_CACHE_LINE_MISS", 0x1002c }, { "PM_L1_ICACHE_MISS", 0x200fc },
	{ "PM_INST_FROM_L1", 0x4080 }, { "PM_INST_FROM_L1MISS", 0x3f00000001c040 },
	{ "PM_IC_PREF_REQ", 0x40a0 }, { "PM_DATA_FROM_L3", 0x1340000001c040 },
	{ "PM_DATA_FROM_L3MISS", 0x300fe }, { "PM_L2_ST", 0x10000046080 },
	{ "PM_L2_ST_MISS", 0x26880 }, { "PM_L3_PF_MISS_L3", 0x100000016080 },
	{ "PM_DTLB_MISS", 0x300fc }, { "PM_ITLB_MISS", 0x400fc }, { "PM_CYC", 0x1e },
	{ "PM_INST_CMPL", 0x2 }, { "mem-loads", 0x35340401e0 }, { "mem-stores", 0x353c0401e0 },
	{ }
};

static const struct pmucat_generic_mapping power8_generic[] = {
	PMUCAT_MAP(CPU_CYCLES, 0x1e), PMUCAT_MAP(INSTRUCTIONS, 0x2),
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x100f8), PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x4000a),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0x10068), PMUCAT_MAP(BRANCH_MISSES, 0x400f6),
	PMUCAT_MAP(CACHE_REFERENCES, 0x100ee), PMUCAT_MAP(CACHE_MISSES, 0x3e054),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x100ee), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x3e054),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x300f0),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0xd8b8),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x4080), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x200fd),
	PMUCAT_MAP_CACHE(L1I, PREFETCH, ACCESS, 0x408e),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, 0x4c042), PMUCAT_MAP_CACHE(LL, READ, MISS, 0x300fe),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, 0x17080), PMUCAT_MAP_CACHE(LL, WRITE, MISS, 0x17082),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, 0x4e052),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x300fc), PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x400fc),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0x10068), PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x400f6),
	{ }
};

static const struct pmucat_generic_mapping power9_generic[] = {
	PMUCAT_MAP(CPU_CYCLES, 0x1e), PMUCAT_MAP(INSTRUCTIONS, 0x2),
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x100f8), PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x1e054),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0x4d05e), PMUCAT_MAP(BRANCH_MISSES, 0x400f6),
	PMUCAT_MAP(CACHE_REFERENCES, 0x100fc), PMUCAT_MAP(CACHE_MISSES, 0x2c04e),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x100fc), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x2c04e),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x300f0),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x20054),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x4080), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x200fd),
	PMUCAT_MAP_CACHE(L1I, PREFETCH, ACCESS, 0x488c),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, 0x4c042), PMUCAT_MAP_CACHE(LL, READ, MISS, 0x300fe),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, 0x4e052),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x300fc), PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x400fc),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0x4d05e), PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x400f6),
	{ }
};

static const struct pmucat_generic_mapping power10_generic[] = {
	PMUCAT_MAP(CPU_CYCLES, 0x600f4), PMUCAT_MAP(INSTRUCTIONS, 0x500fa),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0x2f04a), PMUCAT_MAP(BRANCH_MISSES, 0x3e098),
	PMUCAT_MAP(CACHE_REFERENCES, 0x100fc), PMUCAT_MAP(CACHE_MISSES, 0x400f0),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x100fc), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x3e054),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x300f0),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x1002c),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x4080), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x200fc),
	PMUCAT_MAP_CACHE(L1I, PREFETCH, ACCESS, 0x40a0),
	PMUCAT_MAP_ACCESS_MISS(LL, READ, 0x1340000001c040, 0x300fe),
	PMUCAT_MAP_ACCESS_MISS(LL, WRITE, 0x10000046080, 0x26880),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, 0x100000016080),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x300fc), PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x400fc),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0x4d05e), PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x400f6),
	{ }
};

static const u32 power8_alternatives[][2] = {
	{ 0x10134, 0x301e2 }, { 0x10138, 0x40138 }, { 0x18082, 0x3e05e }, { 0x1d14e, 0x401e8 },
	{ 0x1e054, 0x4000a }, { 0x20036, 0x40036 }, { 0x200f2, 0x300f2 }, { 0x200f4, 0x600f4 },
	{ 0x2013c, 0x3012e }, { 0x3e054, 0x400f0 }, { 0x400fa, 0x500fa }, { }
};

#define POWER9_PAIRS	{ 0x20036, 0x40036 }, { 0x200f2, 0x300f2 }, { 0x200f4, 0x600f4 }, \
			{ 0x3e054, 0x400f0 }, { 0x400fa, 0x500fa }
#define POWER10_PAIRS	{ POWER_INSTRUCTIONS, POWER_PMC5_EVENT }, { POWER_CYCLES, POWER_PMC6_EVENT }

static const u32 power9_alternatives[][2] = { POWER9_PAIRS, { } };
static const u32 power10_alternatives[][2] = { POWER10_PAIRS, { } };
/* In a compatibility mode the driver is POWER9's or POWER10's, and the id does not say which. */
static const u32 compat_alternatives[][2] = { POWER10_PAIRS, POWER9_PAIRS, { } };

/* clang-format on */

#define DRIVER(n, pvrs, reserved, reserved_mode) \
	{ pvrs, n, reserved_mode, reserved, power##n##_names, power##n##_generic, \
	  power##n##_alternatives }

static const struct pmucat_power_driver drivers[] = {
	DRIVER(8, "0x004b???? 0x004c???? 0x004d????", GENMASK_ULL(10, 9) | GENMASK_ULL(59, 50), 0),
	DRIVER(9, "0x004e????", BIT_ULL(9) | GENMASK_ULL(59, 52), 0x0c),
	DRIVER(10, "0x0080???? 0x0082????", 0, 0x10),
	{ .pvrs = "0x00ffffff", .alternatives = compat_alternatives },
};

const struct pmucat_power_driver *pmucat_power_find_driver(const char *cpus)
{
	const struct pmucat_power_driver *driver, *found = NULL;

	for (driver = drivers; driver < drivers + ARRAY_SIZE(drivers); driver++) {
		if (!pmucat_cpuid_patterns_overlap(driver->pvrs, cpus))
			continue;
		if (found)
			return NULL;
		found = driver;
	}
	return found;
}

const struct pmucat_power_driver *pmucat_power_get_driver(const struct pmucat_pmu_desc *desc,
							  const char *cpu)
{
	const struct pmucat_power_driver *common = desc->driver;

	if (!cpu || (common && pmucat_cpuid_matches(common->pvrs, cpu)) ||
	    !pmucat_catalog_matches_cpu(desc->catalog, cpu))
		return common;
	return pmucat_power_find_driver(cpu);
}

/* Scale-out POWER9 of revision 2.1 or 2.2 miscounts these events. */
static bool is_miscounted_on_power9(const char *cpu, u64 code)
{
	static const u32 revision_2_1[] = { 0x10134, 0x1f056, 0x100f4, 0x20112, 0x2d024, 0x3405e,
					    0x3e15c, 0x3f056, 0x3006c, 0x4e014, 0x4003c, 0 };
	static const u32 revision_2_2[] = { 0x1c058, 0x1c05a, 0x1c05c, 0x1d15c, 0x2c056, 0x2c05a,
					    0x2d152, 0x2d156, 0x2d15e, 0x3c056, 0x3d152, 0x3d156,
					    0x4003c, 0x4c056, 0x4c05a, 0x4c15e, 0 };
	u64 pvr;

	if (!cpu || pmucat_text_parse_number(cpu, strlen(cpu), &pvr))
		return false;
	pvr &= 0xffff2f0f;
	if (pvr != 0x004e0201 && pvr != 0x004e0202)
		return false;
	for (const u32 *listed = pvr & 1 ? revision_2_1 : revision_2_2; *listed; listed++)
		if (*listed == code)
			return true;
	return false;
}

static bool is_reserved_sample_mode(const struct pmucat_power_driver *driver, u32 mode)
{
	static const u32 reserved = BIT(0x05) | BIT(0x09) | BIT(0x0d) | BIT(0x19) | BIT(0x1a) |
				    BIT(0x1d) | BIT(0x1e);

	return (mode & 3) == 3 || reserved & BIT(mode) || mode == driver->reserved_mode;
}

/* The threshold is a floating-point number, whose mantissa must be normalized. */
static bool has_denormal_threshold(const struct pmucat_power_driver *driver, u64 code)
{
	u32 compare = FIELD_GET(POWER_THRESHOLD_COMPARE, code);

	if (driver->generation == 8 ? pmucat_power_is_fabric_match(code) :
				      driver->generation != 9 || !(code & POWER_THRESHOLD_SELECT))
		return false;
	return compare >> 7 && !(compare & 0x60);
}

/* isa207_get_constraint(), isa3XX_check_attr_config() and power_pmu_event_init() */
const char *pmucat_power_validate_code(const struct pmucat_power_driver *driver, const char *cpu,
				       u64 code)
{
	if (code & driver->reserved)
		return "a reserved bit is set";
	if (FIELD_GET(POWER_PMC, code) > 4 && code != POWER_PMC5_EVENT && code != POWER_PMC6_EVENT)
		return "beyond PMC4 there are only 0x500fa on PMC5 and 0x600f4 on PMC6";
	if (driver->generation > 8 &&
	    is_reserved_sample_mode(driver, FIELD_GET(POWER_SAMPLE_MODE, code)))
		return "the sample mode is reserved";
	if (driver->generation > 8 &&
	    (!(~code & POWER_THRESHOLD_STOP) || !(~code & POWER_THRESHOLD_START)))
		return "the threshold's start or stop event is reserved";
	if (has_denormal_threshold(driver, code))
		return "the threshold has an exponent and too small a mantissa";
	if (driver->generation == 8 && pmucat_power_is_cache_unit(code) &&
	    code & (POWER_IS_L1 | POWER_L1_QUALIFIER))
		return "the cache selector is in a register that only the hypervisor may write";
	if (driver->generation == 9 && is_miscounted_on_power9(cpu, code))
		return "this revision of POWER9 miscounts the event";
	return NULL;
}
