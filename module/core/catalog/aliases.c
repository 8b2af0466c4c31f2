// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/aliases.h"

/* Any variant and revision of one of Arm's own cores. */
#define ARM_CORE(part)	"0x0000000041?f" #part "?"

/* clang-format off */
static const struct pmucat_catalog_alias aliases[] = {
	/* libpfm4's */
	{ "nhm", "nehalemep" }, { "nhm_ex", "nehalemex" }, { "wsm", "westmereep-sp" },
	{ "wsm_dp", "westmereep-dp" }, { "snb", "sandybridge" }, { "snb_ep", "jaketown" },
	{ "ivb", "ivybridge" }, { "ivb_ep", "ivytown" }, { "hsw", "haswell" },
	{ "hsw_ep", "haswellx" }, { "bdw", "broadwell" }, { "bdw_ep", "broadwellx" },
	{ "skl", "skylake" }, { "skx", "skylakex" }, { "clx", "cascadelakex" },
	{ "icl", "icelake" }, { "icx", "icelakex" }, { "spr", "sapphirerapids" },
	{ "emr", "emeraldrapids" }, { "gnr", "graniterapids" }, { "adl_glc", "alderlake-core" },
	{ "adl_grt", "alderlake-atom" }, { "atom", "bonnell" }, { "slm", "silvermont" },
	{ "glm", "goldmont" }, { "tmt", "snowridgex" },

	{ "amd64_fam17h", "amdzen1" }, { "amd64_fam17h_zen1", "amdzen1" },
	{ "amd64_fam17h_zen2", "amdzen2" }, { "amd64_fam19h_zen3", "amdzen3" },
	{ "amd64_fam19h_zen4", "amdzen4" }, { "amd64_fam1ah_zen5", "amdzen5" },

	{ "arm_ac53", "cortex-a53" }, { "arm_ac55", "cortex-a55" }, { "arm_ac76", "cortex-a76" },
	{ "arm_n1", "neoverse-n1" }, { "arm_n3", "neoverse-n3" }, { "arm_v1", "neoverse-v1" },
	{ "arm_thunderx2", "thunderx2" }, { "arm_a64fx", "a64fx" }, { "arm_monaka", "monaka" },

	/* The CPUs that share a directory in Linux's tree, by libpfm4's names and by Arm's */
	{ "arm_ac57",		"cortex-a57-a72",	ARM_CORE(d07) },
	{ "cortex-a57",		"cortex-a57-a72",	ARM_CORE(d07) },
	{ "arm_ac72",		"cortex-a57-a72",	ARM_CORE(d08) },
	{ "cortex-a72",		"cortex-a57-a72",	ARM_CORE(d08) },
	{ "cortex-a65",		"cortex-a65-e1",	ARM_CORE(d06) },
	{ "neoverse-e1",	"cortex-a65-e1",	ARM_CORE(d4a) },
	{ "arm_n2",		"neoverse-n2-v2",	ARM_CORE(d49) },
	{ "neoverse-n2",	"neoverse-n2-v2",	ARM_CORE(d49) },
	{ "arm_v2",		"neoverse-n2-v2",	ARM_CORE(d4f) },
	{ "neoverse-v2",	"neoverse-n2-v2",	ARM_CORE(d4f) },
	{ "arm_v3",		"neoverse-v3",		ARM_CORE(d84) },

	/* The vendors' names for the CPUs that have a built-in catalog */
	{ "hip08",		"kunpeng920" },
	{ "knightslanding",	"knl" },
	{ "knightsmill",	"knl",			"GenuineIntel-6-85-*" },
};

/* clang-format on */

const struct pmucat_catalog_alias *pmucat_find_catalog_alias(const char *name, size_t length)
{
	const struct pmucat_catalog_alias *alias;

	for (alias = aliases; alias < aliases + ARRAY_SIZE(aliases); alias++)
		if (!strncasecmp(alias->name, name, length) && !alias->name[length])
			return alias;
	return NULL;
}
