/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The counter rules of a PMU family. They give each event a constraint: a few alternatives, of
 * which one must be satisfied. An alternative takes one counter from a set, and uses resources.
 * An exclusive resource serves one event; any other serves all events that need the same value.
 */
#ifndef PMUCAT_SCHED_RULES_H
#define PMUCAT_SCHED_RULES_H

#include "core/event/generic.h"

#define PMUCAT_MAX_ALTERNATIVES		4
#define PMUCAT_MAX_RESOURCE_USES	4

/* A counter bitmask has the general counters below the dedicated ones, which drivers try first. */
#define PMUCAT_GENERAL		GENMASK_ULL(PMUCAT_MAX_COUNTERS - 1, 0)
#define PMUCAT_DEDICATED(n)	BIT_ULL(PMUCAT_MAX_COUNTERS + (n))

/* Events are opened by ascending priority value, and else in the caller's order. */
enum {
	PMUCAT_PRIORITY_WATCHDOG,
	PMUCAT_PRIORITY_LEADER,
	PMUCAT_PRIORITY_EARLY,
	PMUCAT_PRIORITY_NORMAL = PMUCAT_PRIORITY_EARLY + PMUCAT_MAX_COUNTERS + 1,
	PMUCAT_PRIORITY_LATE,
};

struct pmucat_sched_alternative {
	u64 config; /* to open the event with */
	u64 counters;
	u64 values[PMUCAT_MAX_RESOURCE_USES];
	u8 resources[PMUCAT_MAX_RESOURCE_USES];
	u8 nr_uses;
	u8 rank; /* the driver assigns lower ranks first, whatever their priority */
};

/* @reject_reason and @warning are predicates: a message has them after the event's name. */
struct pmucat_constraint {
	const char *reject_reason; /* why there is no alternative */
	const char *warning;       /* shown if the group fits; or NULL */
	u64 counters;              /* the union over all alternatives */
	u64 valid_counters;        /* on any other the event opens but miscounts; see @warning */
	u8 nr_alternatives;        /* the preferred one is first */
	u8 priority;
	u8 thread;
	u8 general_limit; /* the number of general counters that the whole group may use */
	bool paired;      /* takes an even general counter and the next */
	struct pmucat_sched_alternative alternatives[PMUCAT_MAX_ALTERNATIVES];
};

/* The PMU that is being scheduled. */
struct pmucat_pmu_context {
	const struct pmucat_rules *rules;
	const struct pmucat_pmu_desc *desc;
	const char *cpu; /* or NULL */
	u32 flags;       /* PMUCAT_FIT_* */
	u32 absent_fixed;
	u16 rules_present; /* PMUCAT_RULE_* */
	u16 rules_absent;
	u32 nr_general; /* 0 if unknown */
	u64 general;
	u64 watchdog_config;
	bool best_case; /* see pmucat_context_should_assume_best() */
	const char *unknown_fact;
	const char *unknown_reason; /* why no rules apply to these events; or NULL */

	/* Private to the family. */
	const void *driver;
	bool has_smt;
	u32 aux_present; /* a bit for each class of auxiliary event in the group */
};

/* An entry of a driver's table of generic events. A @native of 0 ends the table. */
struct pmucat_generic_mapping {
	u8 event_type;
	u32 config;
	u64 native;
};

#define PMUCAT_MAP(event, native) { PMUCAT_EVENT_TYPE_HARDWARE, PERF_COUNT_HW_##event, native }
/* Callers paste @op themselves: the kernel defines READ and WRITE as macros. */
#define PMUCAT_MAP_CACHE_OP(cache, op, result, native)				\
	{ PMUCAT_EVENT_TYPE_CACHE,						\
	  PMUCAT_CACHE_CONFIG(PERF_COUNT_HW_CACHE_##cache, op,			\
			      PERF_COUNT_HW_CACHE_RESULT_##result), native }
#define PMUCAT_MAP_CACHE(cache, op, result, native) \
	PMUCAT_MAP_CACHE_OP(cache, PERF_COUNT_HW_CACHE_OP_##op, result, native)
/* checkpatch: COMPLEX_MACRO: PMUCAT_MAP_ACCESS_MISS() stands for two entries. */
/* checkpatch: MACRO_ARG_REUSE: its arguments are constants. */
#define PMUCAT_MAP_ACCESS_MISS(cache, op, access, miss)					\
	PMUCAT_MAP_CACHE_OP(cache, PERF_COUNT_HW_CACHE_OP_##op, ACCESS, access),	\
	PMUCAT_MAP_CACHE_OP(cache, PERF_COUNT_HW_CACHE_OP_##op, MISS, miss)

/* An auxiliary event must precede the events that depend on it in their group. */
struct pmucat_aux_event {
	u64 config;   /* of one suitable event */
	u32 class_id; /* any auxiliary event of this class is suitable. Never 0 */
	bool is_self; /* the queried event is itself of this class, and needs no other */
};

struct pmucat_resource {
	const char *name;
	const char *conflict_text; /* follows "A and B"; NULL if exclusive */
};

struct pmucat_solver;

struct pmucat_rules {
	const struct pmucat_resource *resources;
	u64 exclusive;       /* a bitmask of @resources */
	u64 displayed;       /* those that are shown with an assignment's counter */
	u64 watchdog_config; /* the event that the NMI watchdog counts */
	u8 nr_general;       /* if the same on every CPU of the family; else 0 */
	bool uses_pmc_names; /* the first counter is "PMC1", not "counter 0" */
	bool depends_on_smt;
	bool has_threads;      /* constraints differ between the two threads that share the PMU */
	bool replaces_generic; /* the driver does not find a generic event's other codes itself */
	const char *const *dedicated_names;

	/* Optional: sets up @context for the whole group, before any get_constraint(). */
	void (*prepare)(struct pmucat_pmu_context *context, const struct pmucat_encoding *events,
			u32 count);
	/* Fills in an empty @constraint. NULL if each event has a counter of its own. */
	void (*get_constraint)(struct pmucat_pmu_context *context,
			       const struct pmucat_encoding *event,
			       struct pmucat_constraint *constraint);
	/* Maps a generic @event as the driver does: 0, -ENOENT if unmapped, -ENODATA if unknown. */
	int (*map_generic)(struct pmucat_pmu_context *context, const struct pmucat_encoding *event,
			   struct pmucat_code *config);
	/* Optional: fills in @aux if @event needs an auxiliary event, or is one. */
	bool (*get_aux_event)(const struct pmucat_encoding *event, const char *cpu,
			      struct pmucat_aux_event *aux);
	/* Optional: whether the driver would choose the alternatives that @solver has. */
	bool (*is_driver_choice)(const struct pmucat_solver *solver);
};

/* @options must be valid. */
void pmucat_context_init(struct pmucat_pmu_context *context, const struct pmucat_pmu_desc *desc,
			 const char *cpu, const struct pmucat_conditions *options);
void pmucat_context_prepare(struct pmucat_pmu_context *context, bool best_case,
			    const struct pmucat_encoding *events, u32 count);
void pmucat_context_get_constraint(struct pmucat_pmu_context *context,
				   const struct pmucat_encoding *event, u32 thread,
				   struct pmucat_constraint *constraint);

/*
 * Returns whether a rule that depends on an unknown @fact should assume the best case. A group
 * fits if it does in the worst case, and conflicts if it does in the best. Otherwise the answer
 * is unknown, with @fact as its message.
 */
static inline bool pmucat_context_should_assume_best(struct pmucat_pmu_context *context,
						     const char *fact)
{
	if (!context->unknown_fact)
		context->unknown_fact = fact;
	return context->best_case;
}

/* Whether the kernel has @rule. If that is unknown, the worst case is @worst_case. */
static inline bool pmucat_context_assume_rule(struct pmucat_pmu_context *context, u32 rule,
					      bool worst_case, const char *fact)
{
	if ((context->rules_present | context->rules_absent) & rule)
		return context->rules_present & rule;
	return pmucat_context_should_assume_best(context, fact) != worst_case;
}

static inline struct pmucat_sched_alternative *pmucat_add_alternative(struct pmucat_constraint
									      *constraint,
								      u64 config, u64 counters)
{
	struct pmucat_sched_alternative *alt =
		&constraint->alternatives[constraint->nr_alternatives];

	constraint->nr_alternatives++;
	constraint->counters |= counters;
	alt->config = config;
	alt->counters = counters;
	alt->nr_uses = 0;
	alt->rank = 0;
	return alt;
}

static inline void pmucat_alt_add_resource(struct pmucat_sched_alternative *alt, u8 resource,
					   u64 value)
{
	alt->resources[alt->nr_uses] = resource;
	alt->values[alt->nr_uses++] = value;
}

/* checkpatch: MACRO_ARG_PRECEDENCE: the cursor is a plain variable. */
#define pmucat_for_each_alternative(alt, constraint)					\
	for (alt = (constraint)->alternatives;						\
	     alt < (constraint)->alternatives + (constraint)->nr_alternatives; alt++)

/* Sets @config->config and returns true if @table, which may be NULL, has the generic @event. */
bool pmucat_map_generic_to_native(const struct pmucat_generic_mapping *table,
				  const struct pmucat_encoding *event, struct pmucat_code *config);

/* @cpu may be NULL. */
bool pmucat_find_aux_event(const struct pmucat_encoding *event, const char *cpu,
			   struct pmucat_aux_event *aux);
/* Encodes @aux for the PMU and the privilege levels of @event. */
struct pmucat_encoding pmucat_encode_aux_event(const struct pmucat_encoding *event,
					       const struct pmucat_aux_event *aux);

#endif
