// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The Armv8 PMUv3 family. */
#include "core/host/binding.h"
#include "pmus/arm/armv8.h"
#include "pmus/common/families.h"

#define MODIFIER(name, bits)	{ name, NULL, bits, 1, PMUCAT_FIELD_MODIFIER, true }

const struct pmucat_field pmucat_armv8_fields[ARMV8_NR_FIELDS] = {
	{ .name = "event", .bits = ARMV8_EVENT, .role = PMUCAT_FIELD_CODE, .is_term = true },
	MODIFIER("long", ARMV8_LONG),
	MODIFIER("rdpmc", ARMV8_RDPMC),
	MODIFIER("threshold_count", ARMV8_THRESHOLD_COUNT),
	MODIFIER("threshold_compare", ARMV8_THRESHOLD_COMPARE),
	MODIFIER("threshold", ARMV8_THRESHOLD),
};

static const void *armv8_find_cpu_traits(const struct pmucat_pmu_desc *desc)
{
	return pmucat_armv8_get_traits(desc->catalog->cpus);
}

/* __armv8_pmuv3_map_event() and armv8pmu_set_event_filter() */
static int armv8_validate_config(const struct pmucat_pmu_desc *desc,
				 const struct pmucat_code *config, const char *cpu,
				 struct pmucat_error *error)
{
	const struct pmucat_armv8_traits *traits = desc->driver;

	if (config->config == ARMV8_CHAIN && !traits->is_apple)
		return pmucat_fail(error, -EINVAL,
				   "the kernel refuses CHAIN; for a 64-bit counter add 'long' to an event");
	if (config->config1 & (ARMV8_THRESHOLD_COUNT | ARMV8_THRESHOLD_COMPARE) &&
	    !(config->config1 & ARMV8_THRESHOLD))
		return pmucat_fail(error, -EINVAL,
				   "without a threshold the kernel ignores threshold_count and threshold_compare");
	if (desc->flags & PMUCAT_DESC_LONG_CHAINS && config->config1 & ARMV8_LONG &&
	    config->config1 & ARMV8_RDPMC && config->config != ARMV8_CPU_CYCLES)
		return pmucat_fail(error, -EINVAL,
				   "in catalog %s 'long' takes two counters, and the kernel refuses 'rdpmc' for those",
				   desc->catalog->name);
	return 0;
}

static int armv8_validate_for_driver(const struct pmucat_binding *binding,
				     const struct pmucat_code *config, struct pmucat_error *error)
{
	u32 threshold = FIELD_GET(ARMV8_THRESHOLD, config->config1);

	if (threshold > binding->threshold_max)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "threshold %u exceeds the host's maximum, %u", threshold,
				   binding->threshold_max);
	return 0;
}

const struct pmucat_family pmucat_armv8_family = {
	.name = "armv8",
	.has_hypervisor = true,
	.any_pmu_name = true,
	.find_driver = armv8_find_cpu_traits,
	.validate_config = armv8_validate_config,
	.validate_for_driver = armv8_validate_for_driver,
	.find_hidden_events = pmucat_armv8_find_hidden_events,
	.is_hidden = pmucat_armv8_is_hidden_event,
	.rules = &pmucat_armv8_rules,
};
