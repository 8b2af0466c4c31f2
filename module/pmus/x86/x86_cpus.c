// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The source is intel_pmu_init() and amd_core_pmu_init() in Linux 7.2. */
#include "core/base/cpuid.h"
#include "pmus/x86/x86_cpus.h"

#define FIRST_ZEN_FAMILY	23
#define MAX_MODELS		7

#define ANY	X86_HAS_ANY_THREAD
#define TSX	X86_HAS_TSX
#define V6	X86_HAS_VERSION_6
#define ACR	X86_HAS_AUTO_RELOAD
#define PHI	X86_IS_XEON_PHI

#define CORE(name, counters, no_smt, fixed, features, msrs, driver)			\
	static const struct pmucat_x86_core name = {					\
		counters, no_smt, fixed, features, pmucat_##msrs##_msrs, &pmucat_##driver	\
	}

/* clang-format off */
/* General counters with SMT on and off, fixed counters, features, MSRs and counter rules. */
CORE(core2,		 2, 0, 0x07, 0,		no, core2);
CORE(nehalem,		 4, 0, 0x07, ANY,	nehalem, nehalem);
CORE(westmere,		 4, 0, 0x07, ANY,	westmere, westmere);
CORE(sandy_bridge,	 4, 8, 0x07, ANY,	sandy_bridge, sandy_bridge);
CORE(jaketown,		 4, 8, 0x07, ANY,	jaketown, sandy_bridge);
CORE(ivy_bridge,	 4, 8, 0x07, ANY,	sandy_bridge, ivy_bridge);
CORE(ivy_town,		 4, 8, 0x07, ANY,	jaketown, ivy_bridge);
CORE(haswell,		 4, 8, 0x07, ANY | TSX,	jaketown, haswell);
CORE(broadwell,		 4, 8, 0x07, ANY | TSX,	jaketown, broadwell);
CORE(skylake,		 4, 8, 0x07, ANY | TSX,	skylake, skylake);
CORE(sunny_cove,	 8, 0, 0x0f, TSX,	ice_lake, ice_lake);
CORE(golden_cove,	 8, 0, 0x0f, 0,		golden_cove, golden_cove);
CORE(golden_cove_x,	 8, 0, 0x0f, TSX,	golden_cove, golden_cove);
CORE(redwood_cove,	 8, 0, 0x0f, 0,		redwood_cove, golden_cove);
CORE(redwood_cove_x,	 8, 0, 0x0f, TSX,	redwood_cove, golden_cove);
CORE(lion_cove,		10, 0, 0x0f, V6,	lion_cove, lion_cove);
CORE(coyote_cove,	 8, 0, 0x0f, V6 | ACR,	panther_cove, panther_cove);
CORE(panther_cove,	 8, 0, 0x0f, V6 | ACR | TSX, panther_cove, panther_cove);
CORE(bonnell,		 2, 0, 0x07, ANY,	no, atom);
CORE(silvermont,	 2, 0, 0x07, ANY,	silvermont, atom);
CORE(xeon_phi,		 2, 0, 0x07, ANY | PHI,	xeon_phi, atom);
CORE(goldmont,		 4, 0, 0x07, ANY,	goldmont, atom);
CORE(tremont,		 4, 0, 0x07, 0,		tremont, atom);
CORE(gracemont,		 6, 0, 0x07, 0,		gracemont, gracemont);
CORE(crestmont,		 8, 0, 0x07, 0,		crestmont, gracemont);
CORE(skymont,		 8, 0, 0x77, V6,	crestmont, skymont);
CORE(darkmont,		 8, 0, 0x77, V6 | ACR,	crestmont, skymont);
CORE(arctic_wolf,	 8, 0, 0x77, V6 | ACR,	arctic_wolf, arctic_wolf);
CORE(zen,		 6, 0, 0x00, 0,		no, zen);

enum vendor { OTHER, INTEL, AMD };

const char *const pmucat_x86_pmu_names[X86_NR_PMUS] = {
	[X86_PMU_DEFAULT] = "cpu",		[X86_PMU_CORE] = "cpu_core",
	[X86_PMU_ATOM] = "cpu_atom",		[X86_PMU_LOWPOWER] = "cpu_lowpower",
};

#define HYBRID(...)	{ NULL, __VA_ARGS__ }

/* Linux 7.2 has only a generic driver for Intel's models 1F and E5, which detection finds. */
static const struct cpu {
	u8 vendor;
	u8 family;
	u8 models[MAX_MODELS];		/* empty for all models of this and later families */
	const struct pmucat_x86_core *cores[X86_NR_PMUS];
} cpus[] = {
	{ INTEL,  6, { 0x0f, 0x16, 0x17, 0x1d },	{ &core2 } },
	{ INTEL,  6, { 0x1a, 0x1e, 0x1f, 0x2e },	{ &nehalem } },
	{ INTEL,  6, { 0x25, 0x2c, 0x2f },		{ &westmere } },
	{ INTEL,  6, { 0x2a },				{ &sandy_bridge } },
	{ INTEL,  6, { 0x2d },				{ &jaketown } },
	{ INTEL,  6, { 0x3a },				{ &ivy_bridge } },
	{ INTEL,  6, { 0x3e },				{ &ivy_town } },
	{ INTEL,  6, { 0x3c, 0x3f, 0x45, 0x46 },	{ &haswell } },
	{ INTEL,  6, { 0x3d, 0x47, 0x4f, 0x56 },	{ &broadwell } },
	{ INTEL,  6, { 0x4e, 0x55, 0x5e, 0x8e, 0x9e, 0xa5, 0xa6 }, { &skylake } },
	/* Ice Lake, Tiger Lake and Rocket Lake */
	{ INTEL,  6, { 0x6a, 0x6c, 0x7d, 0x7e, 0x8c, 0x8d, 0xa7 }, { &sunny_cove } },
	/* Sapphire and Emerald Rapids, Granite Rapids, Diamond Rapids */
	{ INTEL,  6, { 0x8f, 0xcf },			{ &golden_cove_x } },
	{ INTEL,  6, { 0xad, 0xae },			{ &redwood_cove_x } },
	{ INTEL, 19, { 0x01 },				{ &panther_cove } },

	/* Alder and Raptor Lake, Meteor Lake, Lunar and Arrow Lake, Arrow Lake H */
	{ INTEL,  6, { 0x97, 0x9a, 0xb7, 0xba, 0xbf },	HYBRID(&golden_cove, &gracemont) },
	{ INTEL,  6, { 0xaa, 0xac, 0xb5 },		HYBRID(&redwood_cove, &crestmont) },
	{ INTEL,  6, { 0xbd, 0xc6 },			HYBRID(&lion_cove, &skymont) },
	{ INTEL,  6, { 0xc5 },				HYBRID(&lion_cove, &skymont, &crestmont) },
	/* Panther and Wildcat Lake, Nova Lake */
	{ INTEL,  6, { 0xcc, 0xd5, 0xe5 },		HYBRID(&lion_cove, &darkmont) },
	{ INTEL, 18, { 0x01, 0x03 },			HYBRID(&coyote_cove, &arctic_wolf) },

	{ INTEL,  6, { 0x1c, 0x26, 0x27, 0x35, 0x36 },	{ &bonnell } },
	{ INTEL,  6, { 0x37, 0x4a, 0x4c, 0x4d, 0x5a, 0x75 }, { &silvermont } },
	{ INTEL,  6, { 0x57, 0x85 },			{ &xeon_phi } },
	{ INTEL,  6, { 0x5c, 0x5f, 0x7a },		{ &goldmont } },
	{ INTEL,  6, { 0x86, 0x96, 0x9c },		{ &tremont } },
	/* Alder Lake N, Sierra Forest and Grand Ridge, Clearwater Forest */
	{ INTEL,  6, { 0xbe },				{ &gracemont } },
	{ INTEL,  6, { 0xaf, 0xb6 },			{ &crestmont } },
	{ INTEL,  6, { 0xdd },				{ &darkmont } },

	{ AMD, FIRST_ZEN_FAMILY, { },			{ &zen } },
};

static const struct pmucat_x86_driver unknown = {
	.fixed = (const struct pmucat_x86_fixed[]){
		{ 0x0100, 0 }, { 0x0300, 2 }, { 0x0400, 3 }, { 0x0500, 4 }, { 0x0600, 5 },
		{ 0x0700, 6 }, { },
	},
	.is_unknown_cpu = true,
};

/* clang-format on */

static const struct pmucat_x86_driver before_zen = {
	.is_amd = true,
	.unknown_reason = "pmucat has no counter rules for AMD's CPUs before Zen",
};

static const struct pmucat_x86_driver mixed = {
	.is_unknown_cpu = true,
	.unknown_reason =
		"the catalog's CPUs have different counter rules, so one of them must be named",
};

/* A field that is not a number, such as a pattern's wildcard, is 0. */
struct cpu_id {
	enum vendor vendor;
	u64 family;
	u64 model;
};

static const char *parse_id_field(const char *field, unsigned int base, u64 *number)
{
	size_t length = strcspn(field, "- ");

	if (pmucat_text_parse_digits(field, length, base, number))
		*number = 0;
	return field + length + (field[length] == '-');
}

static struct cpu_id parse_cpu_id(const char *cpu)
{
	static const size_t length = sizeof("GenuineIntel-") - 1;
	struct cpu_id id = { .vendor = OTHER };

	if (!strncasecmp(cpu, "GenuineIntel-", length))
		id.vendor = INTEL;
	else if (!strncasecmp(cpu, "AuthenticAMD-", length) ||
		 !strncasecmp(cpu, "HygonGenuine-", length))
		id.vendor = AMD;
	else
		return id;
	parse_id_field(parse_id_field(cpu + length, 10, &id.family), 16, &id.model);
	return id;
}

static const struct cpu *find_cpu_model(struct cpu_id id)
{
	for (const struct cpu *cpu = cpus; cpu < cpus + ARRAY_SIZE(cpus); cpu++) {
		if (cpu->vendor != id.vendor)
			continue;
		if (!*cpu->models && id.family >= cpu->family)
			return cpu;
		if (cpu->family == id.family && id.model && id.model <= U8_MAX &&
		    memchr(cpu->models, id.model, MAX_MODELS))
			return cpu;
	}
	return NULL;
}

const struct pmucat_x86_core *pmucat_x86_find_core(const char *cpu, const char *pmu)
{
	const struct cpu *entry = find_cpu_model(parse_cpu_id(cpu));

	for (size_t i = 0; entry && i < X86_NR_PMUS; i++)
		if (!strcmp(pmucat_x86_pmu_names[i], pmu))
			return entry->cores[i];
	return NULL;
}

#ifndef __KERNEL__
bool pmucat_x86_is_known_cpu(const char *cpu)
{
	return find_cpu_model(parse_cpu_id(cpu));
}
#endif

static const struct pmucat_x86_driver *find_driver(const char *cpu, const char *pmu)
{
	const struct pmucat_x86_core *core = pmucat_x86_find_core(cpu, pmu);
	struct cpu_id id;

	if (core)
		return core->driver;
	id = parse_cpu_id(cpu);
	return id.vendor == AMD && id.family ? &before_zen : &unknown;
}

/* An unknown CPU is assumed to have the PMU of the known CPUs that share its catalog. */
const void *pmucat_x86_find_common_driver(const struct pmucat_pmu_desc *desc)
{
	const struct pmucat_x86_driver *common = &unknown;
	const char *patterns = desc->catalog->cpus;
	char pattern[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&patterns, pattern)) {
		const struct pmucat_x86_driver *driver = find_driver(pattern, desc->pmu);

		if (common == &unknown)
			common = driver;
		else if (driver != &unknown && driver != common)
			return &mixed;
	}
	return common;
}

const struct pmucat_x86_driver *pmucat_x86_get_driver(const struct pmucat_pmu_desc *desc,
						      const char *cpu)
{
	if (cpu && pmucat_catalog_matches_cpu(desc->catalog, cpu))
		return find_driver(cpu, desc->pmu);
	return desc->driver;
}

#define ZEN_PREFIX		"amdzen"
#define ZEN(family, models)	" AuthenticAMD-" #family "-" models "-*"

/* The model ranges of bsp_init_amd() in Linux 7.2. The mapfiles differ in every family. */
static const char *const zen_generations[] = {
	ZEN(23, "?") ZEN(23, "1?") ZEN(23, "2?") ZEN(23, "5?"),
	ZEN(23, "3?") ZEN(23, "4?") ZEN(23, "6?") ZEN(23, "7?") ZEN(23, "90") ZEN(23, "91")
		ZEN(23, "A?"),
	ZEN(25, "?") ZEN(25, "2?") ZEN(25, "3?") ZEN(25, "4?") ZEN(25, "5?"),
	ZEN(25, "1?") ZEN(25, "6?") ZEN(25, "7?") ZEN(25, "8?") ZEN(25, "9?") ZEN(25, "A?"),
	ZEN(26, "?") ZEN(26, "1?") ZEN(26, "2?") ZEN(26, "4?") ZEN(26, "6?") ZEN(26, "7?")
		ZEN(26, "D0") ZEN(26, "D1") ZEN(26, "D2") ZEN(26, "D3") ZEN(26, "D4") ZEN(26, "D5")
			ZEN(26, "D6") ZEN(26, "D7"),
	ZEN(26, "5?") ZEN(26, "8?") ZEN(26, "9?") ZEN(26, "A?") ZEN(26, "C?") ZEN(26, "D8")
		ZEN(26, "D9") ZEN(26, "DA") ZEN(26, "DB") ZEN(26, "DC") ZEN(26, "DD") ZEN(26, "DE")
			ZEN(26, "DF") ZEN(26, "E?"),
};

const char *pmucat_zen_get_cpu_patterns(const char *name)
{
	const char *digits = name + strlen(ZEN_PREFIX);
	u64 generation;

	if (strncasecmp(name, ZEN_PREFIX, strlen(ZEN_PREFIX)) ||
	    pmucat_text_parse_digits(digits, strlen(digits), 10, &generation) ||
	    generation - 1 >= ARRAY_SIZE(zen_generations))
		return NULL;
	/* Skip the leading space that ZEN() adds. */
	return zen_generations[generation - 1] + 1;
}
