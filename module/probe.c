// SPDX-License-Identifier: GPL-2.0
#include "probe.h"

struct perf_event *pmucat_probe_open_event(u32 type, u64 config, u64 config1)
{
	struct perf_event_attr attr = {
		.type = type,
		.size = sizeof(attr),
		.config = config,
		.config1 = config1,
		.disabled = 1,
	};
	struct perf_event *event = ERR_PTR(-ENODEV);
	unsigned int cpu;

	for_each_online_cpu(cpu) {
		event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
		/* Try the next CPU if this one just went offline or belongs to another PMU. */
		if (event != ERR_PTR(-ENODEV) && event != ERR_PTR(-ENOENT))
			break;
	}
	return event;
}

static int probe_event(u32 type, u64 config, u64 config1)
{
	struct perf_event *event = pmucat_probe_open_event(type, config, config1);

	return IS_ERR(event) ? PTR_ERR(event) : perf_event_release_kernel(event);
}

int pmucat_probe_msrs(struct pmucat_msr_probe *probe, const struct pmucat_pmu_desc *desc, u32 type)
{
	probe->type = type;
	for (u32 i = 0; i < desc->nr_registers; i++)
		if (pmucat_probe_msr_bits(&desc->registers[i], type, probe_event,
					  &probe->rejected_bits[i]) == -ENOMEM)
			return -ENOMEM;
	return 0;
}

void pmucat_msr_probe_apply(const struct pmucat_msr_probe *probe, struct pmucat_binding *binding)
{
	if (binding->has_pmu && binding->type == probe->type)
		memcpy(binding->rejected_bits, probe->rejected_bits,
		       sizeof(binding->rejected_bits));
}
