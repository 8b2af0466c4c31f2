// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The names are from perf's parse-events.l and evsel.c. The descriptions are model-written. */
/* checkpatch: COMPLEX_MACRO: these macros expand to two initializers. */
#include "core/event/generic.h"

#define HARDWARE(config)	PMUCAT_EVENT_TYPE_HARDWARE, PERF_COUNT_HW_##config
#define SOFTWARE(config)	PMUCAT_EVENT_TYPE_SOFTWARE, PERF_COUNT_SW_##config
#define TOOL(config)		PMUCAT_EVENT_TYPE_TOOL, config

#ifdef __KERNEL__
#define DESCRIPTION(...)	NULL
#else
#define DESCRIPTION(text)	text
#endif

static const struct generic {
	const char *name;
	u8 event_type;
	u8 config;
	const char *description; /* NULL for a synonym of the previous entry */
} generic_events[] = {
	{ "cycles", HARDWARE(CPU_CYCLES),
	  DESCRIPTION("Clock cycles of the core, at its current frequency.") },
	{ "cpu-cycles", HARDWARE(CPU_CYCLES) },
	{ "instructions", HARDWARE(INSTRUCTIONS), DESCRIPTION("Instructions that completed.") },
	{ "cache-references", HARDWARE(CACHE_REFERENCES),
	  DESCRIPTION("Accesses to the last-level cache on Intel, or the first level on Arm.") },
	{ "cache-misses", HARDWARE(CACHE_MISSES),
	  DESCRIPTION("Misses in the last-level cache on Intel, or the first level on Arm.") },
	{ "branches", HARDWARE(BRANCH_INSTRUCTIONS), DESCRIPTION("Branch instructions.") },
	{ "branch-instructions", HARDWARE(BRANCH_INSTRUCTIONS) },
	{ "branch-misses", HARDWARE(BRANCH_MISSES),
	  DESCRIPTION("Branches that were predicted wrongly.") },
	{ "bus-cycles", HARDWARE(BUS_CYCLES), DESCRIPTION("Cycles of the bus clock.") },
	{ "stalled-cycles-frontend", HARDWARE(STALLED_CYCLES_FRONTEND),
	  DESCRIPTION("Cycles in which the core had no instruction to start.") },
	{ "idle-cycles-frontend", HARDWARE(STALLED_CYCLES_FRONTEND) },
	{ "stalled-cycles-backend", HARDWARE(STALLED_CYCLES_BACKEND),
	  DESCRIPTION("Cycles in which the core had instructions and could not execute them.") },
	{ "idle-cycles-backend", HARDWARE(STALLED_CYCLES_BACKEND) },
	{ "ref-cycles", HARDWARE(REF_CPU_CYCLES),
	  DESCRIPTION("Cycles at a constant rate, whatever the core's speed.") },

	{ "cpu-clock", SOFTWARE(CPU_CLOCK), DESCRIPTION("Nanoseconds by the CPU's timer.") },
	{ "task-clock", SOFTWARE(TASK_CLOCK), DESCRIPTION("Nanoseconds in which the task ran.") },
	{ "page-faults", SOFTWARE(PAGE_FAULTS), DESCRIPTION("Page faults of any kind.") },
	{ "faults", SOFTWARE(PAGE_FAULTS) },
	{ "minor-faults", SOFTWARE(PAGE_FAULTS_MIN),
	  DESCRIPTION("Page faults that needed no I/O.") },
	{ "major-faults", SOFTWARE(PAGE_FAULTS_MAJ),
	  DESCRIPTION("Page faults that waited for I/O.") },
	{ "context-switches", SOFTWARE(CONTEXT_SWITCHES),
	  DESCRIPTION("Switches from one task to another.") },
	{ "cs", SOFTWARE(CONTEXT_SWITCHES) },
	{ "cpu-migrations", SOFTWARE(CPU_MIGRATIONS),
	  DESCRIPTION("Moves of the task to another CPU.") },
	{ "migrations", SOFTWARE(CPU_MIGRATIONS) },
	{ "cgroup-switches", SOFTWARE(CGROUP_SWITCHES),
	  DESCRIPTION("Switches to a task of another cgroup.") },
	{ "alignment-faults", SOFTWARE(ALIGNMENT_FAULTS),
	  DESCRIPTION("Unaligned accesses that the kernel had to carry out.") },
	{ "emulation-faults", SOFTWARE(EMULATION_FAULTS),
	  DESCRIPTION("Instructions that the kernel had to carry out.") },
	{ "dummy", SOFTWARE(DUMMY),
	  DESCRIPTION("Counts nothing, and serves to collect other records.") },
	{ "bpf-output", SOFTWARE(BPF_OUTPUT), DESCRIPTION("Carries what a BPF program writes.") },

	{ "duration_time", TOOL(PMUCAT_TOOL_DURATION),
	  DESCRIPTION("Nanoseconds from the start to the end.") },
	{ "user_time", TOOL(PMUCAT_TOOL_USER),
	  DESCRIPTION("Nanoseconds that the command ran in user mode.") },
	{ "system_time", TOOL(PMUCAT_TOOL_SYSTEM),
	  DESCRIPTION("Nanoseconds that the command ran in the kernel.") },
};

/* The components of a cache event's name, indexed by perf's enums. perf lists the first names. */
#define MAX_SYNONYMS	5

static const char *const caches[][MAX_SYNONYMS] = {
	{ "L1-dcache", "l1-d", "l1d", "L1-data" },
	{ "L1-icache", "l1-i", "l1i", "L1-instruction" },
	{ "LLC", "L2" },
	{ "dTLB", "d-tlb", "Data-TLB" },
	{ "iTLB", "i-tlb", "Instruction-TLB" },
	{ "branch", "bpu", "btb", "bpc" },
	{ "node" },
};

static const char *const operations[][MAX_SYNONYMS] = {
	{ "load", "loads", "read" },
	{ "store", "stores", "write" },
	{ "prefetch", "prefetches", "speculative-read", "speculative-load" },
};

static const char *const results[][MAX_SYNONYMS] = {
	{ "refs", "reference", "ops", "access" },
	{ "misses", "miss" },
};

/* Removes one of @components, and a following dash, from @rest. Returns its index, or -1. */
static int consume_component(struct pmucat_span *rest,
			     const char *const (*components)[MAX_SYNONYMS], int count)
{
	for (int index = 0; index < count; index++) {
		for (int i = 0; i < MAX_SYNONYMS && components[index][i]; i++) {
			u32 length;

			if (!pmucat_span_starts_with(*rest, components[index][i]))
				continue;
			length = strlen(components[index][i]);
			if (length < rest->length &&
			    (rest->text[length] != '-' || length + 1 == rest->length))
				continue;
			length += length < rest->length;
			rest->text += length;
			rest->length -= length;
			return index;
		}
	}
	return -1;
}

static bool cache_supports_op(int cache, int operation)
{
	if (cache == PERF_COUNT_HW_CACHE_ITLB || cache == PERF_COUNT_HW_CACHE_BPU)
		return operation == PERF_COUNT_HW_CACHE_OP_READ;
	return cache != PERF_COUNT_HW_CACHE_L1I || operation != PERF_COUNT_HW_CACHE_OP_WRITE;
}

/* The operation and the result may come in either order, and default to loads and accesses. */
static bool parse_cache_event(struct pmucat_span name, u64 *config)
{
	int cache = consume_component(&name, caches, ARRAY_SIZE(caches));
	int operation, result;

	if (cache < 0)
		return false;
	operation = consume_component(&name, operations, ARRAY_SIZE(operations));
	result = consume_component(&name, results, ARRAY_SIZE(results));
	if (operation < 0)
		operation = max(consume_component(&name, operations, ARRAY_SIZE(operations)), 0);
	if (name.length || !cache_supports_op(cache, operation))
		return false;
	*config = PMUCAT_CACHE_CONFIG(cache, operation, max(result, 0));
	return true;
}

bool pmucat_find_generic_event(struct pmucat_span name, struct pmucat_encoding *encoding)
{
	if (!pmucat_may_be_generic(name))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(generic_events); i++) {
		if (!pmucat_span_equals(name, generic_events[i].name))
			continue;
		encoding->event_type = generic_events[i].event_type;
		encoding->config.config = generic_events[i].config;
		encoding->config.type = pmucat_is_generic_event(encoding) ? PERF_TYPE_HARDWARE :
									    PERF_TYPE_SOFTWARE;
		return true;
	}
	if (!parse_cache_event(name, &encoding->config.config))
		return false;
	encoding->event_type = PMUCAT_EVENT_TYPE_CACHE;
	encoding->config.type = PERF_TYPE_HW_CACHE;
	return true;
}

static const struct generic *get_generic_event(const struct pmucat_encoding *encoding)
{
	const struct generic *generic = generic_events;

	while (generic->event_type != encoding->event_type ||
	       generic->config != (u32)encoding->config.config)
		generic++;
	return generic;
}

void pmucat_format_generic_name(const struct pmucat_encoding *encoding, struct pmucat_text *text)
{
	u32 config = encoding->config.config;
	bool is_miss = config >> 16;

	if (encoding->event_type == PMUCAT_EVENT_TYPE_CACHE)
		pmucat_text_printf(text, "%s-%s%s", caches[config & 0xff][0],
				   operations[config >> 8 & 0xff][!is_miss],
				   is_miss ? "-misses" : "");
	else
		pmucat_text_add(text, get_generic_event(encoding)->name);
}

#ifndef __KERNEL__
const char *pmucat_get_generic_description(const struct pmucat_encoding *encoding)
{
	if (encoding->event_type == PMUCAT_EVENT_TYPE_CACHE)
		return "One of perf's generic cache events. The driver chooses what counts it.";
	return get_generic_event(encoding)->description;
}
#endif
