// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The events that Linux's x86 drivers name in sysfs. */
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"

#define EVENT(name, config)	{ name, config, 0, true }

/* clang-format off */
static const struct pmucat_driver_event topdown_events[] = {
	EVENT("slots", X86_SLOTS),
	EVENT("topdown-retiring", 0x8000),	EVENT("topdown-bad-spec", 0x8100),
	EVENT("topdown-fe-bound", 0x8200),	EVENT("topdown-be-bound", 0x8300),
	EVENT("topdown-heavy-ops", 0x8400),	EVENT("topdown-br-mispredict", 0x8500),
	EVENT("topdown-fetch-lat", 0x8600),	EVENT("topdown-mem-bound", 0x8700),
};

/* clang-format on */

static const struct pmucat_driver_event transaction_events[] = {
	EVENT("tx-start", 0x01c9),
	EVENT("tx-commit", 0x02c9),
	EVENT("tx-abort", 0x04c9),
	EVENT("tx-conflict", 0x0154),
	EVENT("cycles-t", X86_CYCLES | X86_IN_TX),
	EVENT("cycles-ct", X86_CYCLES | X86_IN_TX | X86_IN_TX_CHECKPOINTED),
};

/* Golden Cove has none of these. */
static const struct pmucat_driver_event elision_events[] = {
	EVENT("el-start", 0x01c8),
	EVENT("el-commit", 0x02c8),
	EVENT("el-abort", 0x04c8),
	EVENT("el-conflict", 0x0154),
};

static bool enumerate_events(const struct pmucat_driver_event *events, size_t count,
			     pmucat_driver_event_callback_t *callback, void *context)
{
	for (; count; count--, events++)
		if (events->config && callback(events, context))
			return true;
	return false;
}

u64 pmucat_x86_get_mem_loads_config(const struct pmucat_pmu_desc *desc)
{
	for (u32 i = 0; i < desc->nr_registers; i++)
		if (desc->registers[i].msr == X86_MSR_LOAD_LATENCY)
			return desc->registers[i].config;
	return 0;
}

bool pmucat_x86_for_each_driver_event(const struct pmucat_pmu_desc *desc, const char *cpu,
				      pmucat_driver_event_callback_t *callback, void *context)
{
	const struct pmucat_x86_driver *driver = pmucat_x86_get_driver(desc, cpu);
	bool has_tsx = !driver->is_amd && !driver->is_unknown_cpu &&
		       desc->known_bits[0] & X86_IN_TX;
	const struct pmucat_driver_event memory_events[] = {
		{ .name = "mem-loads",
		  .config = pmucat_x86_get_mem_loads_config(desc),
		  .config1 = X86_MIN_LOAD_LATENCY,
		  .needs_file = true },
		EVENT("mem-stores", driver->mem_stores_config),
		EVENT("mem-loads-aux", driver == &pmucat_golden_cove ? X86_LOADS_AUX : 0),
	};
	size_t nr_topdown = driver->nr_metrics ? driver->nr_metrics + 1 : 0;
	size_t nr_transaction = has_tsx ? ARRAY_SIZE(transaction_events) : 0;
	size_t nr_elision = has_tsx && driver->nr_metrics <= 4 ? ARRAY_SIZE(elision_events) : 0;

	return enumerate_events(topdown_events, nr_topdown, callback, context) ||
	       enumerate_events(memory_events, ARRAY_SIZE(memory_events), callback, context) ||
	       enumerate_events(transaction_events, nr_transaction, callback, context) ||
	       enumerate_events(elision_events, nr_elision, callback, context);
}

/* clang-format off */
/* From arch/x86/events/msr.c, rapl.c and intel/cstate.c. Each host has a subset. */
const char *const pmucat_x86_other_events[] = {
	"msr/tsc", "msr/aperf", "msr/mperf", "msr/pperf", "msr/smi", "msr/ptsc", "msr/irperf",
	"power/energy-cores", "power/energy-pkg", "power/energy-ram", "power/energy-gpu",
	"power/energy-psys", "power_core/energy-core",
	"cstate_core/c1-residency", "cstate_core/c3-residency", "cstate_core/c6-residency",
	"cstate_core/c7-residency", "cstate_module/c6-residency",
	"cstate_pkg/c2-residency", "cstate_pkg/c3-residency", "cstate_pkg/c6-residency",
	"cstate_pkg/c7-residency", "cstate_pkg/c8-residency", "cstate_pkg/c9-residency",
	"cstate_pkg/c10-residency",
	NULL
};
