// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The Pentium 4: an event needs an ESCR and a counter, and the driver selects both by the
 * hardware thread. The driver does not check for conflicts between the two threads.
 */
/* checkpatch: MACRO_ARG_REUSE: the table macros take only constants. */
/* checkpatch: COMPLEX_MACRO: the table macros stand for several initialisers. */
/* checkpatch: BRACKET_SPACE: one of them starts with a designator. */
#include "core/sched/solver.h"
#include "pmus/x86/p4.h"

#define NR_COUNTERS	18
#define BROKEN_COUNTER	BIT(1)

/* clang-format off */
/* The resource indexes. ESCRs come in pairs, of which these are the first. */
enum {
	ALF = 0, BPU = 2, BSU = 4, CRU = 6, CRU2 = 8, DAC = 10, FIRM = 12, FSB = 14, ITLB = 16,
	MOB = 18, MS = 20, PMH = 22, RAT = 24, SAAT = 26, TBPU = 28, TC = 30, REPLAY_METRIC = 32
};

#define ESCRS		GENMASK_ULL(REPLAY_METRIC - 1, 0)
#define PAIR(unit)	[unit] = { .name = #unit "_ESCR0" }, { .name = #unit "_ESCR1" }

static const struct pmucat_resource p4_resources[] = {
	PAIR(ALF), PAIR(BPU), PAIR(BSU), PAIR(CRU), PAIR(DAC), PAIR(FIRM), PAIR(FSB),
	PAIR(ITLB), PAIR(MOB), PAIR(MS), PAIR(PMH), PAIR(RAT), PAIR(SAAT), PAIR(TBPU),
	PAIR(TC),
	[CRU2] = { .name = "CRU_ESCR2" }, { .name = "CRU_ESCR3" },
	[REPLAY_METRIC] = { "PEBS_ENABLE and PEBS_MATRIX_VERT",
			    "would corrupt each other with different replay metrics" },
};

/* clang-format on */

/* The driver's struct p4_event_bind. The arrays are indexed by thread. */
struct binding {
	u8 escr[2];
	u32 counters[2];
	bool shared; /* the event counts for both threads */
};

#define ON_BPU(unit)	{ unit, unit + 1 }, { BIT(0), BIT(2) }
#define ON_MS(unit)	{ unit, unit + 1 }, { GENMASK(5, 4), GENMASK(7, 6) }
#define ON_FLAME(unit)	{ unit, unit + 1 }, { GENMASK(9, 8), GENMASK(11, 10) }
#define ON_IQ(unit)	{ unit, unit + 1 }, { GENMASK(13, 12) | BIT(16), GENMASK(15, 14) | BIT(17) }

static const struct binding bindings[P4_NR_EVENTS] = {
	[P4_TC_DELIVER_MODE] = { ON_MS(TC), .shared = true },
	[P4_BPU_FETCH_REQUEST] = { ON_BPU(BPU) },
	[P4_ITLB_REFERENCE] = { ON_BPU(ITLB) },
	[P4_MEMORY_CANCEL] = { ON_FLAME(DAC) },
	[P4_MEMORY_COMPLETE... P4_STORE_PORT_REPLAY] = { ON_FLAME(SAAT) },
	[P4_MOB_LOAD_REPLAY] = { ON_BPU(MOB) },
	[P4_PAGE_WALK_TYPE] = { ON_BPU(PMH), .shared = true },
	[P4_BSQ_CACHE_REFERENCE] = { ON_BPU(BSU) },
	[P4_IOQ_ALLOCATION] = { ON_BPU(FSB) },
	[P4_IOQ_ACTIVE_ENTRIES] = { { FSB + 1, FSB + 1 }, { BIT(2), BIT(3) } },
	[P4_FSB_DATA_ACTIVITY] = { ON_BPU(FSB), .shared = true },
	[P4_BSQ_ALLOCATION] = { { BSU, BSU }, { BIT(0), BROKEN_COUNTER } },
	[P4_BSQ_ACTIVE_ENTRIES] = { { BSU + 1, BSU + 1 }, { BIT(2), BIT(3) } },
	[P4_SSE_INPUT_ASSIST... P4_X87_FP_UOP] = { ON_FLAME(FIRM), .shared = true },
	[P4_TC_MISC] = { ON_MS(TC) },
	[P4_GLOBAL_POWER_EVENTS] = { ON_BPU(FSB) },
	[P4_TC_MS_XFER] = { ON_MS(MS) },
	[P4_UOP_QUEUE_WRITES] = { ON_MS(MS) },
	[P4_RETIRED_MISPRED_BRANCH_TYPE] = { { TBPU, TBPU }, { GENMASK(5, 4), GENMASK(7, 6) } },
	[P4_RETIRED_BRANCH_TYPE] = { ON_MS(TBPU) },
	[P4_RESOURCE_STALL] = { ON_IQ(ALF) },
	[P4_WC_BUFFER] = { ON_FLAME(DAC), .shared = true },
	[P4_B2B_CYCLES... P4_RESPONSE] = { ON_BPU(FSB) },
	[P4_FRONT_END_EVENT... P4_REPLAY_EVENT] = { ON_IQ(CRU2) },
	[P4_INSTR_RETIRED] = { ON_IQ(CRU) },
	[P4_UOPS_RETIRED] = { ON_IQ(CRU) },
	[P4_UOP_TYPE] = { ON_IQ(RAT) },
	[P4_BRANCH_RETIRED] = { ON_IQ(CRU2) },
	[P4_MISPRED_BRANCH_RETIRED] = { ON_IQ(CRU) },
	[P4_X87_ASSIST] = { ON_IQ(CRU2) },
	[P4_MACHINE_CLEAR] = { ON_IQ(CRU2) },
	[P4_INSTR_COMPLETED] = { ON_IQ(CRU) },
};

/* The driver's alias for cycles: those in which at most 15 tagged micro-ops retire. */
#define CYCLES_ALIAS	((u64)P4_EXECUTION_EVENT << 57 | 0xffULL << 41 | P4_THRESHOLD |	\
			 P4_COMPLEMENT | P4_COMPARE | P4_ALIASABLE)
#define ALIAS_BITS	(P4_INDEX | P4_MASK | P4_TAG | P4_TAG_ENABLE | P4_EDGE | P4_THRESHOLD | \
			 P4_COMPLEMENT | P4_COMPARE | P4_ALIASABLE)

static bool is_cycles_event(u64 config)
{
	return (config & ALIAS_BITS) == P4_CYCLES || (config & ALIAS_BITS) == CYCLES_ALIAS;
}

static void add_alternative(struct pmucat_constraint *constraint, u64 config, u32 index)
{
	u32 counters = bindings[index].counters[constraint->thread];
	struct pmucat_sched_alternative *alt;

	alt = pmucat_add_alternative(constraint, config, counters);
	pmucat_alt_add_resource(alt, bindings[index].escr[constraint->thread], 0);
	if (config & P4_METRIC)
		pmucat_alt_add_resource(alt, REPLAY_METRIC, FIELD_GET(P4_METRIC, config));
}

/* Bits of aux_present: the four execution tags, and the tag that UOP_TYPE sets. */
#define EXECUTION_TAGS	GENMASK(3, 0)
#define FRONT_END_TAG	BIT(4)

static void p4_prepare_context(struct pmucat_pmu_context *context,
			       const struct pmucat_encoding *events, u32 count)
{
	if (context->flags & PMUCAT_FIT_DRIVER_ONLY)
		context->unknown_reason = "the driver runs groups that corrupt each other's counts";
	while (count--) {
		u64 config = events[count].config.config;

		if (pmucat_is_generic_event(&events[count]))
			continue;
		if (config & P4_TAG_ENABLE)
			context->aux_present |= FIELD_GET(P4_TAG, config);
		if (FIELD_GET(P4_INDEX, config) == P4_UOP_TYPE)
			context->aux_present |= FRONT_END_TAG;
	}
}

static const char *get_miscount_reason(const struct pmucat_pmu_context *context, u64 config,
				       u32 thread)
{
	u32 event = FIELD_GET(P4_INDEX, config), umask = FIELD_GET(P4_MASK, config);

	if (event == P4_FRONT_END_EVENT && !(context->aux_present & FRONT_END_TAG))
		return "will count 0 without UOP_TYPE in its group";
	if (event == P4_EXECUTION_EVENT && !(config & P4_COMPLEMENT) &&
	    !(context->aux_present & EXECUTION_TAGS & (umask | umask >> 4)))
		return "will count 0 without an event in its group that sets its tag";
	if (bindings[event].counters[thread] == BROKEN_COUNTER)
		return "gets counter 1 on thread 1, which the driver calls broken";
	if (event == P4_RETIRED_MISPRED_BRANCH_TYPE && thread)
		return "may miscount on thread 1, where the driver gives it thread 0's ESCR";
	return NULL;
}

static const char *get_event_warning(const struct pmucat_pmu_context *context, u32 event)
{
	if (event == P4_INSTR_COMPLETED && !context->cpu)
		return "needs model 3, 4 or 6";
	if (bindings[event].shared && !(context->flags & PMUCAT_FIT_SMT_OFF))
		return "counts for both threads, so opening it takes privilege";
	return NULL;
}

static void p4_get_constraint(struct pmucat_pmu_context *context,
			      const struct pmucat_encoding *event,
			      struct pmucat_constraint *constraint)
{
	u64 config = event->config.config;
	u32 index = FIELD_GET(P4_INDEX, config);

	if (index >= P4_NR_EVENTS ||
	    (index == P4_INSTR_COMPLETED && context->cpu &&
	     pmucat_config_validate(event->desc, &event->config, context->cpu, NULL))) {
		constraint->reject_reason = "does not exist on this model of the Pentium 4";
		return;
	}
	add_alternative(constraint, config, index);
	constraint->warning = get_miscount_reason(context, config, constraint->thread);
	if (constraint->warning)
		constraint->valid_counters = 0;
	else
		constraint->warning = get_event_warning(context, index);
	if (is_cycles_event(config)) {
		/* The driver switches to the alias only if earlier events are in the way. */
		add_alternative(constraint, config,
				index ^ P4_GLOBAL_POWER_EVENTS ^ P4_EXECUTION_EVENT);
		constraint->priority = PMUCAT_PRIORITY_LATE;
	}
}

/* Whether earlier events of the same thread hold the ESCR or the counters of the first choice. */
static bool is_base_event_blocked(const struct pmucat_solver *solver, u32 position)
{
	const struct pmucat_constraint *constraint =
		solver->constraints[solver->driver_order[position]];
	u64 free = constraint->alternatives->counters;

	while (position--) {
		u32 other = solver->driver_order[position];

		if (solver->constraints[other]->thread != constraint->thread)
			continue;
		if (pmucat_solver_get_chosen_alt(solver, other)->resources[0] ==
		    constraint->alternatives->resources[0])
			return true;
		free &= ~BIT_ULL(solver->counter[other]);
	}
	return !free;
}

/* The driver does not switch to the alias because of the other thread's events. */
static bool p4_matches_driver_assignment(const struct pmucat_solver *solver)
{
	for (u32 i = 0; i < solver->count; i++)
		if (solver->choice[solver->driver_order[i]] && !is_base_event_blocked(solver, i))
			return false;
	return true;
}

/* The umasks are omitted, as they do not affect the ESCR or the counter. */
#define WITHOUT_UMASK(event)	((u64)P4_##event << 57)

static const struct pmucat_generic_mapping generic_mappings[] = {
	PMUCAT_MAP(CPU_CYCLES, P4_CYCLES),
	PMUCAT_MAP(INSTRUCTIONS, WITHOUT_UMASK(INSTR_RETIRED)),
	PMUCAT_MAP(CACHE_REFERENCES, WITHOUT_UMASK(BSQ_CACHE_REFERENCE)),
	PMUCAT_MAP(CACHE_MISSES, WITHOUT_UMASK(BSQ_CACHE_REFERENCE)),
	PMUCAT_MAP(BRANCH_INSTRUCTIONS, WITHOUT_UMASK(RETIRED_BRANCH_TYPE)),
	PMUCAT_MAP(BRANCH_MISSES, WITHOUT_UMASK(MISPRED_BRANCH_RETIRED)),
	PMUCAT_MAP(BUS_CYCLES, WITHOUT_UMASK(FSB_DATA_ACTIVITY)),
	{ }
};

static int p4_map_generic(struct pmucat_pmu_context *context, const struct pmucat_encoding *event,
			  struct pmucat_code *config)
{
	if (pmucat_map_generic_to_native(generic_mappings, event, config))
		return 0;
	return event->event_type == PMUCAT_EVENT_TYPE_CACHE ? -ENODATA : -ENOENT;
}

const struct pmucat_rules pmucat_p4_rules = {
	.resources = p4_resources,
	.exclusive = ESCRS,
	.displayed = ESCRS,
	.watchdog_config = P4_CYCLES,
	.nr_general = NR_COUNTERS,
	.depends_on_smt = true,
	.has_threads = true,
	.prepare = p4_prepare_context,
	.get_constraint = p4_get_constraint,
	.map_generic = p4_map_generic,
	.is_driver_choice = p4_matches_driver_assignment,
};
