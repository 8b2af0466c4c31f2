/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The layout that Linux gives Arm's PMUv3. */
#ifndef PMUCAT_ARMV8_H
#define PMUCAT_ARMV8_H

#include "core/catalog/family.h"

/* config */
#define ARMV8_EVENT		GENMASK_ULL(15, 0)
/* config1 */
#define ARMV8_LONG		BIT_ULL(0)
#define ARMV8_RDPMC		BIT_ULL(1)
#define ARMV8_THRESHOLD_COUNT	BIT_ULL(2)
#define ARMV8_THRESHOLD_COMPARE	GENMASK_ULL(4, 3)
#define ARMV8_THRESHOLD		GENMASK_ULL(16, 5)

#define ARMV8_SW_INCR		0x00
#define ARMV8_CPU_CYCLES	0x11
#define ARMV8_CHAIN		0x1e

/* The count of most Arm-designed cores. It is assumed where no source gives one. */
#define ARMV8_DEFAULT_COUNTERS	6

/* perf matches this name against any PMU that has it with a numeric suffix. */
#define ARMV8_PMU_NAME		"armv8_pmuv3"

#define ARMV8_NR_FIELDS		6
extern const struct pmucat_field pmucat_armv8_fields[ARMV8_NR_FIELDS];

struct pmucat_armv8_traits {
	bool has_smt;
	bool is_apple; /* not PMUv3: Apple's cores have their own PMU and driver */
};

extern const struct pmucat_rules pmucat_armv8_rules;

/* The published counter count of @cpus, an id or patterns. 0 unless all have the same one. */
u32 pmucat_armv8_get_counter_count(const char *cpus);
const struct pmucat_armv8_traits *pmucat_armv8_get_traits(const char *cpus);

void pmucat_armv8_find_hidden_events(const struct pmucat_pmu *pmu, struct pmucat_binding *binding);
bool pmucat_armv8_is_hidden_event(const struct pmucat_binding *binding, u64 config);

#endif
