// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The counter counts of Arm's cores are from ARM-software/data and gator's pmus.xml, and the
 * others are from libpfm4. A few cores can be configured with more, which detection finds.
 */
#include "pmus/arm/armv8.h"

#define MAX_PARTS	16
#define APPLE_CPUS		"0x0000000061??????"

static const struct core {
	u8 implementer;
	u8 counters;
	bool has_smt;
	u16 parts[MAX_PARTS];
	/* clang-format off */
} cores[] = {
	/* Cortex-A34, A53, A35, A55, A57, A72, A73, A75, A76, A77, A76AE, A78, A78C */
	{ 0x41, 6, false, { 0xd02, 0xd03, 0xd04, 0xd05, 0xd07, 0xd08, 0xd09, 0xd0a, 0xd0b, 0xd0d,
			    0xd0e, 0xd41, 0xd4b } },
	/* Cortex-A510, A710, A715, A520, A720, A725 */
	{ 0x41, 6, false, { 0xd46, 0xd47, 0xd4d, 0xd80, 0xd81, 0xd87 } },
	/* Cortex-X1, X1C, X2, X3, X4, X925 */
	{ 0x41, 6, false, { 0xd44, 0xd4c, 0xd48, 0xd4e, 0xd82, 0xd85 } },
	/* Neoverse N1, V1, N2, V2, V3AE, V3, N3 */
	{ 0x41, 6, false, { 0xd0c, 0xd40, 0xd49, 0xd4f, 0xd83, 0xd84, 0xd8e } },
	/* Cortex-A65, A65AE, Neoverse E1 */
	{ 0x41, 6, true, { 0xd06, 0xd43, 0xd4a } },
	/* ThunderX2, under Broadcom's code and Cavium's */
	{ 0x42, 6, true, { 0x516 } },
	{ 0x43, 6, true, { 0x0af } },
	/* Fujitsu's A64FX and MONAKA */
	{ 0x46, 8, false, { 0x001, 0x003 } },
	/* NVIDIA's Olympus */
	{ 0x4e, 6, true, { 0x010 } },
	/* Microsoft's Cobalt 100 */
	{ 0x6d, 6, false, { 0xd49 } },
};

/* clang-format on */

/* Offsets of the MIDR fields in an id such as "0x00000000410fd0c0". */
#define MIDR_LENGTH		18
#define IMPLEMENTER_OFFSET	10
#define PART_OFFSET		14

static const struct core *find_core_by_midr(const char *cpu)
{
	u64 implementer, part;

	if (strlen(cpu) != MIDR_LENGTH ||
	    pmucat_text_parse_digits(cpu + IMPLEMENTER_OFFSET, 2, 16, &implementer) ||
	    pmucat_text_parse_digits(cpu + PART_OFFSET, 3, 16, &part))
		return NULL;
	for (const struct core *core = cores; core < cores + ARRAY_SIZE(cores); core++)
		for (u32 i = 0; core->implementer == implementer && core->parts[i]; i++)
			if (core->parts[i] == part)
				return core;
	return NULL;
}

#ifndef __KERNEL__
u32 pmucat_armv8_get_counter_count(const char *cpus)
{
	char cpu[PMUCAT_ID_SIZE];
	u32 counters = 0;

	while (pmucat_cpuid_copy_next_pattern(&cpus, cpu)) {
		const struct core *core = find_core_by_midr(cpu);

		if (!core || (counters && core->counters != counters))
			return 0;
		counters = core->counters;
	}
	return counters;
}
#endif

const struct pmucat_armv8_traits *pmucat_armv8_get_traits(const char *cpus)
{
	static const struct pmucat_armv8_traits none, smt = { .has_smt = true };
	static const struct pmucat_armv8_traits apple = { .is_apple = true };
	char cpu[PMUCAT_ID_SIZE];

	if (pmucat_cpuid_patterns_overlap(APPLE_CPUS, cpus))
		return &apple;
	while (pmucat_cpuid_copy_next_pattern(&cpus, cpu)) {
		const struct core *core = find_core_by_midr(cpu);

		if (core && core->has_smt)
			return &smt;
	}
	return &none;
}
