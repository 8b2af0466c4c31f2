/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Scheduling one group: the request, the result, and the scheduler for each type of PMU. */
#ifndef PMUCAT_SCHED_GROUP_H
#define PMUCAT_SCHED_GROUP_H

#include "core/event/encoding.h"

#define PMUCAT_OWN_COUNTER_NAME	"its own counter"
#define PMUCAT_NO_COUNTER_NAME	"no counter"
/* The kernel accepts these flags on a group leader only, and applies them to the whole group. */
#define PMUCAT_LEADER_FLAGS	(PMUCAT_PINNED | PMUCAT_EXCLUSIVE)

struct pmucat_schedule_request;

/* Opens one PMU's events. Replaces @result if conclusive, and else may extend its message. */
typedef void pmucat_probe_group_t(const struct pmucat_schedule_request *request,
				  struct pmucat_verdict *result);

struct pmucat_schedule_request {
	const struct pmucat_encoding *events;
	u32 count;
	const char *cpu; /* as for the encoder */
	const struct pmucat_conditions *options;
	pmucat_probe_group_t *probe; /* called if the rules give no answer; may be NULL */
	bool skip_explanation;       /* @probe need not minimize or describe a conflict */
};

static inline int pmucat_group_check_size(size_t count, struct pmucat_error *error)
{
	if (count && count <= PMUCAT_MAX_GROUP)
		return 0;
	return pmucat_fail(error, count ? -E2BIG : -EINVAL, "a group has 1 to %u events, not %zu",
			   PMUCAT_MAX_GROUP, count);
}

/* Whether @event needs no counter, and can be a member of a group of core events. */
static inline bool pmucat_can_join_any_group(const struct pmucat_encoding *event)
{
	return event->config.flags & PMUCAT_NO_COUNTER &&
	       !(event->config.flags & PMUCAT_SYSTEM_WIDE);
}

/* Whether @a and @b are known to be events of one PMU. Their catalogs may differ. */
bool pmucat_is_same_core_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b,
			     const char *cpu);
/* Whether two uncore events may compete for counters. */
bool pmucat_is_same_uncore_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b);

/* A software event in a group with a hybrid @event would miss the time on the other core types. */
bool pmucat_is_hybrid_event(const struct pmucat_encoding *event);

/* Resets @result to PMUCAT_CANNOT_TELL, and returns its empty message. */
static inline struct pmucat_text pmucat_schedule_result_init(struct pmucat_verdict *result)
{
	memset(result, 0, offsetof(struct pmucat_verdict, events));
	result->answer = PMUCAT_CANNOT_TELL;
	return pmucat_text_init(result->message, sizeof(result->message));
}

/* Returns the message of @result for appending a clause, after "; " unless it is empty. */
struct pmucat_text pmucat_schedule_result_add_clause(struct pmucat_verdict *result);

/* Resets @result to a conflict of the events in the bitmask @members. Returns its message. */
struct pmucat_text pmucat_schedule_result_set_conflict(struct pmucat_verdict *result, u64 members,
						       const char *resource);

void pmucat_schedule_result_set_all_fit(struct pmucat_verdict *result,
					const struct pmucat_schedule_request *request,
					const char *counter_name);

/* These three take a validated @request. The first applies the family's rules, without probing. */
int pmucat_schedule_core_events(const struct pmucat_schedule_request *request,
				struct pmucat_verdict *result, struct pmucat_error *error);
/*
 * For one uncore PMU that has a catalog. With @trust_table the answer is definite: the catalog's
 * number of counters is assumed, and a possible conflict is reported as a conflict.
 */
int pmucat_schedule_uncore_events(const struct pmucat_schedule_request *request, bool trust_table,
				  struct pmucat_verdict *result, struct pmucat_error *error);
/* For a list that has software or uncore events. Probes the events of each PMU where needed. */
int pmucat_schedule_multi_pmu(const struct pmucat_schedule_request *request,
			      struct pmucat_verdict *result, struct pmucat_error *error);

#endif
