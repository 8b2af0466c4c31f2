// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The PMU names and counter constraints of Linux's uncore drivers. */
/* checkpatch: SPLIT_STRING: these are lists of numbers, not messages. */
#include "import/build/builder.h"

#define JAKETOWN_IVYTOWN	"2D 3E"
#define HASWELL_X		"3F"
#define BROADWELL_X		"4F 56"
#define XEON_PHI		"57 85"
#define SNOWRIDGE		"86"
#define ICELAKE_X		"6A 6C"
#define RAPIDS			"8F CF"
#define GRANITE			"AD AE AF B6 DD"
#define OLD_CLIENTS		"2A 3A 3C 45 46 3D 47 4E 5E 8E 9E A5 A6 8C 8D A7 97 9A B7 BA BF BE"
#define METEOR_LAKE		"AA AC B5 C5 C6"
/* On any other model, the driver reads the number of counters from firmware. */
#define WITHOUT_DISCOVERY							\
	"1A 1E 1F 25 2C 2E 2F 55 7D 7E BD " JAKETOWN_IVYTOWN " " HASWELL_X " "	\
	BROADWELL_X " " XEON_PHI " " SNOWRIDGE " " ICELAKE_X " " OLD_CLIENTS " " METEOR_LAKE

static const struct {
	const char *unit;
	const char *pmu;
	const char *models; /* if set, a correction that applies only to these models */
} unit_names[] = {
	{ .unit = "CBO", .pmu = "uncore_cbox" },
	{ .unit = "QPI LL", .pmu = "uncore_qpi" },
	{ .unit = "UPI LL", .pmu = "uncore_upi" },
	{ .unit = "SBO", .pmu = "uncore_sbox" },
	{ .unit = "iMPH-U", .pmu = "uncore_arb" },
	{ .unit = "L3PMC", .pmu = "amd_l3" },
	{ .unit = "DFPMC", .pmu = "amd_df" },
	{ .unit = "UMCPMC", .pmu = "amd_umc" },
	{ .unit = "PAI-CRYPTO", .pmu = "pai_crypto" },
	{ .unit = "PAI-EXT", .pmu = "pai_ext" },
	{ .unit = "MDF", .pmu = "uncore_mdf_sbo", .models = "AD AE AF DD" },
	{ .unit = "HAC_CBO", .pmu = "uncore_hac_cbox", .models = METEOR_LAKE },
	{ .unit = "iMC_DCLK", .pmu = "uncore_imc", .models = XEON_PHI },
	{ .unit = "NCU", .pmu = "uncore_cncu", .models = METEOR_LAKE },
	{ .unit = "NCU", .pmu = "uncore_clock", .models = "7D 7E 8C 8D A7 97 9A B7 BA BF BE" },
	{ .unit = "NCU", .pmu = "uncore_cbox_0", .models = OLD_CLIENTS },
};

#define INTEL(name, ids, count, list) \
	{ .pmu = "uncore_" name, .models = (ids), .nr_counters = (count), .constraints = (list) }

/* The first match applies. A constraint is CODE[-LAST_CODE]:COUNTER_MASK, in hex. */
static const struct import_uncore_driver drivers[] = {
	{ .pmu = "uncore_arb", .models = "7D 7E", .nr_counters = 1 },
	INTEL("arb", OLD_CLIENTS, 0, "80:1 83:1"),
	INTEL("cbox", JAKETOWN_IVYTOWN, 0,
	      "1:1 2:3 4-5:3 7:3 9:3 11:1 12-13:3 1b-1e:c 1f:e 21:3 23:3 "
	      "31-35:3 36:1 37-39:3 3b:1"),
	INTEL("r2pcie", JAKETOWN_IVYTOWN, 0, "10-11:3 12:1 23-26:3 32-34:3"),
	INTEL("r3qpi", JAKETOWN_IVYTOWN, 3, "10-12:3 13:1 20-26:3 28-34:3 36-39:3"),
	INTEL("cbox", HASWELL_X, 0, "1:1 9:1 11:1 36:1 38:3 3b:1 3e:1"),
	INTEL("r2pcie", HASWELL_X, 0,
	      "10-11:3 13:1 23-25:1 26:3 27:1 28-29:3 2a:1 2b-2d:3 32-35:3"),
	INTEL("r3qpi", HASWELL_X, 3,
	      "1:3 7-a:7 e:7 10-12:3 13:1 14-15:3 1f-23:3 25-26:3 28-29:3 2c-2f:3 31-34:3 36-39:3"),
	INTEL("cbox", BROADWELL_X, 0, "9:3 11:1 36:1 3e:1"),
	INTEL("pcu", BROADWELL_X, 0, "80-ff:e"),
	INTEL("r2pcie", BROADWELL_X, 0, "10-11:3 13:1 23:1 25:1 26:3 28:3 2c-2d:3"),
	INTEL("r3qpi", BROADWELL_X, 3,
	      "1:7 7-a:7 e:7 10-11:3 13:1 14-15:3 1f-23:3 25-26:3 28-29:3 2c-2f:3 33-34:3 36-39:3"),
	INTEL("cha", XEON_PHI, 0, "11:1 1f:1 36:1"),
	INTEL("cha", "55 " ICELAKE_X " " RAPIDS " " GRANITE, 0, "11:1 36:1"),
	INTEL("iio", "55", 0, "83:3 88:c 95:c c0:c c5:c d4-d5:c"),
	INTEL("iio", SNOWRIDGE, 0, "83:3 c0:c d5:c"),
	INTEL("iio", ICELAKE_X " " RAPIDS " " GRANITE, 0, "2-3:3 83:3 88:c c0:c c5:c d5:c"),
	INTEL("m2pcie", "55 " XEON_PHI, 0, "23:3"),
	INTEL("m2pcie", ICELAKE_X, 0, "14:3 23:3 2d:3"),
	INTEL("m2pcie", RAPIDS, 0, "14:3 2d:3"),
	INTEL("m3upi", "55", 3, "1d-1e:1 40:7 4e-52:7"),
	INTEL("m3upi", ICELAKE_X " " RAPIDS, 0, "1c-1f:1 40:7 4e-50:7"),
	INTEL("cxlcm", RAPIDS " " GRANITE, 0, "2:f 5:f 40-43:f0 4b:f0 52:f0"),
	{ .pmu = "amd_l3", .nr_counters = 6 },
	{ .pmu = "amd_df", .nr_counters = 4, .flags = PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS },
	{ .pmu = "amd_umc", .nr_counters = 4, .flags = PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS },
	{ .pmu = "hisi_sccl,ddrc",
	  .constraints = "0:1 1:2 2:4 3:8 4:10 5:20 6:40 7:80",
	  .nr_counters = 8 },
	{ .pmu = "hisi_sccl,hha", .nr_counters = 16 },
	{ .pmu = "hisi_sccl,l3c", .nr_counters = 8 },
	{ .pmu = "arm_cmn", .nr_counters = 4, .flags = PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS },
	{ .pmu = "pai_crypto",
	  .flags = PMUCAT_UNCORE_DESC_FREE_RUNNING | PMUCAT_UNCORE_DESC_PER_TASK },
	{ .pmu = "pai_ext",
	  .flags = PMUCAT_UNCORE_DESC_FREE_RUNNING | PMUCAT_UNCORE_DESC_PER_TASK },
};

const char *import_get_uncore_pmu_name(struct import *import, const char *cpus, const char *unit,
				       bool *is_corrected)
{
	bool is_intel = !*cpus || !strncasecmp(cpus, "GenuineIntel", strlen("GenuineIntel"));

	*is_corrected = false;
	for (size_t i = 0; i < ARRAY_SIZE(unit_names); i++) {
		if (strcasecmp(unit, unit_names[i].unit) ||
		    (unit_names[i].models &&
		     !pmucat_cpuid_has_intel_model(cpus, unit_names[i].models)))
			continue;
		*is_corrected = unit_names[i].models;
		return unit_names[i].pmu;
	}
	unit = import_to_lowercase(import, unit, strlen(unit));
	if (is_intel && strncmp(unit, "uncore_", strlen("uncore_")))
		return import_printf(import, "uncore_%s", unit);
	return unit;
}

struct import_uncore_driver import_get_uncore_driver(const char *cpus, const char *pmu)
{
	struct import_uncore_driver driver = { .pmu = pmu };

	for (size_t i = 0; i < ARRAY_SIZE(drivers); i++) {
		if (!strcmp(pmu, drivers[i].pmu) &&
		    (!drivers[i].models || pmucat_cpuid_has_intel_model(cpus, drivers[i].models))) {
			driver = drivers[i];
			break;
		}
	}
	if (strstr(pmu, "_free_running"))
		driver.flags = PMUCAT_UNCORE_DESC_FREE_RUNNING;
	else if (!strncmp(pmu, "uncore_", strlen("uncore_")) &&
		 !pmucat_cpuid_has_intel_model(cpus, WITHOUT_DISCOVERY))
		driver.flags = PMUCAT_UNCORE_DESC_FIRMWARE_COUNTERS;
	return driver;
}

u16 import_get_allowed_counters(const struct import_uncore_driver *driver, u8 code)
{
	char *constraint = (char *)driver->constraints;

	while (constraint && *constraint) {
		unsigned long first = strtoul(constraint, &constraint, 16);
		unsigned long last = *constraint == '-' ? strtoul(constraint + 1, &constraint, 16) :
							  first;
		u16 counters = strtoul(constraint + 1, &constraint, 16);

		if (code >= first && code <= last)
			return counters;
	}
	return 0;
}
