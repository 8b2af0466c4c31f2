// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The family of POWER7 and later, whose events have a code and no other fields. */
#include "pmus/common/families.h"
#include "pmus/power/power.h"

static const void *power_find_driver(const struct pmucat_pmu_desc *desc)
{
	return pmucat_power_find_driver(desc->catalog->cpus);
}

static bool power_enumerate_events(const struct pmucat_pmu_desc *desc, const char *cpu,
				   pmucat_driver_event_callback_t *callback, void *context)
{
	const struct pmucat_power_driver *driver = pmucat_power_get_driver(desc, cpu);

	for (const struct pmucat_power_event *entry = driver ? driver->events : NULL;
	     entry && entry->name; entry++) {
		struct pmucat_driver_event event = { .name = entry->name, .config = entry->code };

		if (callback(&event, context))
			return true;
	}
	return false;
}

static int power_validate_config(const struct pmucat_pmu_desc *desc,
				 const struct pmucat_code *config, const char *cpu,
				 struct pmucat_error *error)
{
	const struct pmucat_power_driver *driver = pmucat_power_get_driver(desc, cpu);
	const char *reason = driver ? pmucat_power_validate_code(driver, cpu, config->config) :
				      NULL;

	if (!reason)
		return 0;
	return pmucat_fail(error, -EINVAL, "the kernel refuses event 0x%llx, as %s", config->config,
			   reason);
}

const struct pmucat_family pmucat_power_family = {
	.name = "power",
	.has_hypervisor = true,
	.needs_own_driver = true,
	.find_driver = power_find_driver,
	.validate_config = power_validate_config,
	.validate_entry = pmucat_accept_any_entry,
	.for_each_driver_event = power_enumerate_events,
	.rules = &pmucat_power_rules,
};
