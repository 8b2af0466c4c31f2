// SPDX-License-Identifier: GPL-2.0
/* The counter assignment of Linux's PMUv3 driver. */
#include "kernel.h"

#define LONG		BIT(0)
#define RDPMC		BIT(1)
#define THRESHOLD	GENMASK(16, 5)

#define to_arm_pmu(core)			container_of(core, struct arm_pmu, pmu)
#define armv8pmu_has_long_event(arm)		((arm)->has_long)
#define armv8pmu_event_is_64bit(event)		((event)->attr.config1 & LONG)
#define armv8pmu_event_want_user_access(event)	((event)->attr.config1 & RDPMC)
#define armv8pmu_event_has_user_read		armv8pmu_event_want_user_access
#define armv8pmu_event_get_threshold(attr)	((attr)->config1 & THRESHOLD)

struct arm_pmu {
	struct pmu pmu;
	unsigned long cntr_mask[BITS_TO_LONGS(64)];
	bool has_long;
};

struct pmu_hw_events {
	unsigned long used_mask[BITS_TO_LONGS(64)];
};

#include "oracle/armv8.inc"

static void format_counter_name(struct perf_event *event, char *name)
{
	if (event->hw.idx == ARMV8_PMU_CYCLE_IDX)
		snprintf(name, COUNTER_NAME_SIZE, "cycle counter");
	else if (armv8pmu_event_is_chained(event))
		snprintf(name, COUNTER_NAME_SIZE, "counters %d-%d", event->hw.idx - 1,
			 event->hw.idx);
	else
		snprintf(name, COUNTER_NAME_SIZE, "counter %d", event->hw.idx);
}

static enum outcome assign_event_counter(struct arm_pmu *arm, struct pmu_hw_events *cpu,
					 const struct pmucat_code *config, char *name)
{
	bool cannot_chain = config->config1 & LONG && config->config1 & RDPMC && !arm->has_long;
	struct perf_event event = {
		.attr.config1 = config->config1,
		.hw = { .config_base = config->config, .idx = -1 },
		.pmu = &arm->pmu,
	};

	if (cannot_chain && config->config != ARMV8_PMUV3_PERFCTR_CPU_CYCLES)
		return REFUSED;
	event.hw.idx = armv8pmu_get_event_idx(cpu, &event);
	if (event.hw.idx < 0)
		return REFUSED;
	if (name)
		format_counter_name(&event, name);
	/* With a threshold, 64-bit cycles get a single 32-bit counter. */
	return cannot_chain && event.hw.idx != ARMV8_PMU_CYCLE_IDX ? MISCOUNTS : COUNTS;
}

enum outcome schedule_on_armv8(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE])
{
	struct arm_pmu arm = {
		.cntr_mask = { BIT(group->options.counters) - 1 },
		.has_long = group->options.flags & PMUCAT_FIT_LONG_NATIVE,
	};
	struct pmucat_code cycles = { .config = ARMV8_PMUV3_PERFCTR_CPU_CYCLES };
	struct pmu_hw_events cpu = { };
	enum outcome outcome = COUNTS;
	u32 i;

	if (group->options.flags & PMUCAT_FIT_WATCHDOG)
		assign_event_counter(&arm, &cpu, &cycles, nullptr);
	for (i = 0; i < group->count; i++)
		outcome = min(outcome, assign_event_counter(&arm, &cpu, &group->events[i].config,
							    names ? names[i] : nullptr));
	return outcome;
}
