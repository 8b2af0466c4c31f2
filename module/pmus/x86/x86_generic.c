// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * What Linux 6.12 and 7.2 both open for perf's generic events on x86, and the events
 * that the drivers name in sysfs.
 */
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"
#include "pmus/x86/x86_generic.h"

#define OFFCORE		X86_ANY_OFFCORE

/* clang-format off */
static const struct pmucat_generic_mapping architectural[] = {
	PMUCAT_MAP(CPU_CYCLES, X86_CYCLES), PMUCAT_MAP(INSTRUCTIONS, X86_INSTRUCTIONS),
	PMUCAT_MAP(CACHE_REFERENCES, 0x4f2e), PMUCAT_MAP(CACHE_MISSES, 0x412e),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0xc4), PMUCAT_MAP(BRANCH_MISSES, 0xc5),
	PMUCAT_MAP(BUS_CYCLES, X86_BUS_CYCLES), PMUCAT_MAP(REF_CPU_CYCLES, X86_REF_CYCLES),
	{ }
};

const struct pmucat_generic_mapping pmucat_core2_generic[] = {
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0xf40), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x140),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0xf41), PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x141),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x104e), PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x80),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x81), PMUCAT_MAP_CACHE(LL, READ, ACCESS, 0x4f29),
	PMUCAT_MAP_CACHE(LL, READ, MISS, 0x4129), PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, 0x4f2a),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, 0x412a), PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0xf40),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x208), PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0xf41),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0x808), PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0xc0),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x1282), PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5),
	{ }
};

const struct pmucat_generic_mapping pmucat_nehalem_generic[] = {
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x180010e),
	PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x1803fb1),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x10b),
	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x151),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x20b),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x251),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x14e),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, MISS, 0x24e),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x380),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0xf40),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x108),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0xf41),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0x10c),
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x1c0),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x20c8),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x3e8),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, MISS, OFFCORE),
	{}
};

const struct pmucat_generic_mapping pmucat_westmere_generic[] = {
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x180010e),
	PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x1803fb1),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x10b),
	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x151),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x20b),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x251),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0x14e),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, MISS, 0x24e),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x380),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x10b),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x108),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x20b),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0x10c),
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x1c0),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x185),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x3e8),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, MISS, OFFCORE),
	{}
};

/* Ivy Bridge lacks the first row, and has another unit mask for the misses of loads in the DTLB. */
const struct pmucat_generic_mapping pmucat_sandy_bridge_generic[] = {
	PMUCAT_MAP(STALLED_CYCLES_BACKEND, 0x18001b1),
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0x180010e),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0xf1d0),
	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x151),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0xf2d0),
	PMUCAT_MAP_CACHE(L1D, WRITE, MISS, 0x851),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, MISS, 0x24e),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x81d0),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x108),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0x149),
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x1085),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x185),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, PREFETCH, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, PREFETCH, MISS, OFFCORE),
	{}
};

const struct pmucat_generic_mapping pmucat_haswell_generic[] = {
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x81d0),
	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x151),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x81d0),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0x108),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0x149),
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x6085),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x185),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, MISS, OFFCORE),
	{}
};

/* Ice Lake lacks the first row. */
const struct pmucat_generic_mapping pmucat_skylake_generic[] = {
	PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x2085),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0xe85),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x81d0),
	PMUCAT_MAP_CACHE(L1D, READ, MISS, 0x151),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x283),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x81d0),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0xe08),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0xe49),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5),
	PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, READ, MISS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(NODE, WRITE, MISS, OFFCORE),
	{}
};

const struct pmucat_generic_mapping pmucat_golden_cove_generic[] = {
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x81d0), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0xe124),
	PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x82d0), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0xe424),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x81d0), PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0xe12),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x82d0), PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0xe13),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0xe11), PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0x4c4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0x4c5), PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE), PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	{ }
};

/* What all the small cores before Gracemont have. */
const struct pmucat_generic_mapping pmucat_atom_generic[] = {
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x380), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4), PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5),
	{ }
};

const struct pmucat_generic_mapping pmucat_gracemont_generic[] = {
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x81d0), PMUCAT_MAP_CACHE(L1D, WRITE, ACCESS, 0x82d0),
	PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x380), PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x280),
	PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0x81d0), PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0xe08),
	PMUCAT_MAP_CACHE(DTLB, WRITE, ACCESS, 0x82d0), PMUCAT_MAP_CACHE(DTLB, WRITE, MISS, 0xe49),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0x481), PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc4),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc5), PMUCAT_MAP_CACHE(LL, READ, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, READ, MISS, OFFCORE), PMUCAT_MAP_CACHE(LL, WRITE, ACCESS, OFFCORE),
	PMUCAT_MAP_CACHE(LL, WRITE, MISS, OFFCORE),
	{ }
};

/* Zen 1 has another code for the stalls, and every code can use any counter. */
const struct pmucat_generic_mapping pmucat_zen_generic[] = {
	PMUCAT_MAP(CPU_CYCLES, X86_AMD_CYCLES), PMUCAT_MAP(INSTRUCTIONS, 0xc0),
	PMUCAT_MAP(CACHE_REFERENCES, 0xff60), PMUCAT_MAP(CACHE_MISSES, 0x964),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, 0xc2), PMUCAT_MAP(BRANCH_MISSES, 0xc3),
	PMUCAT_MAP(STALLED_CYCLES_FRONTEND, 0xa9),
	PMUCAT_MAP_CACHE(L1D, READ, ACCESS, 0x40), PMUCAT_MAP_CACHE(L1D, READ, MISS, 0xc860),
	PMUCAT_MAP_CACHE(L1D, PREFETCH, ACCESS, 0xff5a), PMUCAT_MAP_CACHE(L1I, READ, ACCESS, 0x80),
	PMUCAT_MAP_CACHE(L1I, READ, MISS, 0x81), PMUCAT_MAP_CACHE(DTLB, READ, ACCESS, 0xff45),
	PMUCAT_MAP_CACHE(DTLB, READ, MISS, 0xf045), PMUCAT_MAP_CACHE(ITLB, READ, ACCESS, 0x84),
	PMUCAT_MAP_CACHE(ITLB, READ, MISS, 0xff85), PMUCAT_MAP_CACHE(BPU, READ, ACCESS, 0xc2),
	PMUCAT_MAP_CACHE(BPU, READ, MISS, 0xc3),
	{ }
};

/* clang-format on */

/* Kernels that let 0x013c take fixed counter 2 open that for reference cycles. */
static bool has_general_ref_cycles(struct pmucat_pmu_context *machine)
{
	const struct pmucat_x86_driver *driver = machine->driver;
	const struct pmucat_x86_fixed *fixed;

	for (fixed = driver->fixed; fixed && fixed->config; fixed++)
		if (fixed->config == X86_BUS_CYCLES)
			return !fixed->rule ||
			       pmucat_context_has_rule(machine, fixed->rule, false,
						       "only newer kernels count ref-cycles on a general counter too");
	return false;
}

int pmucat_x86_map_generic(struct pmucat_pmu_context *machine, const struct pmucat_encoding *event,
			   struct pmucat_code *code)
{
	const struct pmucat_x86_driver *driver = machine->driver;
	const struct pmucat_register *reg = pmucat_desc_find_offcore(machine->desc, 0);

	if (!pmucat_map_generic(driver->generic, event, code) &&
	    (driver->is_amd || !pmucat_map_generic(architectural, event, code)))
		return event->event_type == PMUCAT_EVENT_TYPE_CACHE || driver->is_amd ||
				       driver->is_unknown_cpu ?
			       -ENODATA :
			       -ENOENT;
	if (code->config == X86_REF_CYCLES && has_general_ref_cycles(machine))
		code->config = X86_BUS_CYCLES;
	if (code->config != OFFCORE)
		return 0;
	if (!reg)
		return -ENODATA;
	/* The value varies with the model and the kernel. This one is like no other event's. */
	code->config = reg->config;
	code->config1 = ~event->config.config;
	return 0;
}

#define SHOWN(name, config)	{ name, config, 0, true }

/* clang-format off */
static const struct pmucat_driver_event topdown_events[] = {
	SHOWN("slots", X86_SLOTS),
	SHOWN("topdown-retiring", 0x8000),	SHOWN("topdown-bad-spec", 0x8100),
	SHOWN("topdown-fe-bound", 0x8200),	SHOWN("topdown-be-bound", 0x8300),
	SHOWN("topdown-heavy-ops", 0x8400),	SHOWN("topdown-br-mispredict", 0x8500),
	SHOWN("topdown-fetch-lat", 0x8600),	SHOWN("topdown-mem-bound", 0x8700),
};

/* clang-format on */

static const struct pmucat_driver_event transaction_events[] = {
	SHOWN("tx-start", 0x01c9),
	SHOWN("tx-commit", 0x02c9),
	SHOWN("tx-abort", 0x04c9),
	SHOWN("tx-conflict", 0x0154),
	SHOWN("cycles-t", X86_CYCLES | X86_IN_TX),
	SHOWN("cycles-ct", X86_CYCLES | X86_IN_TX | X86_IN_TX_CHECKPOINTED),
};

/* Golden Cove has none of these. */
static const struct pmucat_driver_event elision_events[] = {
	SHOWN("el-start", 0x01c8),
	SHOWN("el-commit", 0x02c8),
	SHOWN("el-abort", 0x04c8),
	SHOWN("el-conflict", 0x0154),
};

static bool visit_all(const struct pmucat_driver_event *events, size_t count,
		      pmucat_driver_event_callback_t *visit, void *context)
{
	for (; count; count--, events++)
		if (events->config && visit(events, context))
			return true;
	return false;
}

u64 pmucat_x86_get_mem_loads_config(const struct pmucat_pmu_desc *unit)
{
	u32 i;

	for (i = 0; i < unit->nr_registers; i++)
		if (unit->registers[i].msr == X86_MSR_LOAD_LATENCY)
			return unit->registers[i].config;
	return 0;
}

bool pmucat_x86_for_each_driver_event(const struct pmucat_pmu_desc *unit, const char *cpu,
				      pmucat_driver_event_callback_t *visit, void *context)
{
	const struct pmucat_x86_driver *driver = pmucat_x86_get_driver(unit, cpu);
	bool has_tsx = !driver->is_amd && !driver->is_unknown_cpu &&
		       unit->known_bits[0] & X86_IN_TX;
	const struct pmucat_driver_event memory_events[] = {
		{ "mem-loads", pmucat_x86_get_mem_loads_config(unit), X86_MIN_LOAD_LATENCY, true },
		SHOWN("mem-stores", driver->mem_stores_config),
		SHOWN("mem-loads-aux", driver == &pmucat_golden_cove ? X86_LOADS_AUX : 0),
	};

	return visit_all(topdown_events, driver->nr_metrics + !!driver->nr_metrics, visit,
			 context) ||
	       visit_all(memory_events, ARRAY_SIZE(memory_events), visit, context) ||
	       visit_all(transaction_events, has_tsx ? ARRAY_SIZE(transaction_events) : 0, visit,
			 context) ||
	       visit_all(elision_events,
			 has_tsx && driver->nr_metrics <= 4 ? ARRAY_SIZE(elision_events) : 0, visit,
			 context);
}

/* clang-format off */
/* arch/x86/events/msr.c, rapl.c and intel/cstate.c. Each machine has some of them. */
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

/* clang-format on */
