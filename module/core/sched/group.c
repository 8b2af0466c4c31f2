// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/format.h"
#include "core/host/pmu_name.h"
#include "core/sched/group.h"

bool pmucat_is_same_uncore_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b)
{
	if (a->uncore.desc && b->uncore.desc)
		return pmucat_uncore_desc_matches_name(a->uncore.desc, b->pmu) ||
		       pmucat_uncore_desc_matches_name(b->uncore.desc, a->pmu) ||
		       !strcmp(a->uncore.desc->pmu, b->uncore.desc->pmu);
	return !a->uncore.desc && !b->uncore.desc && pmucat_spans_are_equal(a->pmu, b->pmu);
}

bool pmucat_is_hybrid_event(const struct pmucat_encoding *event)
{
	if (pmucat_is_bound(event->binding))
		return event->binding->is_hybrid;
	return pmucat_span_starts_with(pmucat_encoding_get_pmu_name(event), "cpu_") ||
	       (pmucat_is_generic_event(event) && event->pmu.length);
}

struct pmucat_text pmucat_schedule_result_add_clause(struct pmucat_verdict *result)
{
	struct pmucat_text message = { .buffer = result->message, .size = sizeof(result->message) };

	message.length = strlen(result->message);
	if (message.length)
		pmucat_text_add(&message, "; ");
	return message;
}

struct pmucat_text pmucat_schedule_result_set_conflict(struct pmucat_verdict *result, u64 members,
						       const char *resource)
{
	struct pmucat_text message = pmucat_schedule_result_init(result);

	result->answer = PMUCAT_CONFLICT;
	result->conflict = members;
	strscpy(result->resource, resource, sizeof(result->resource));
	return message;
}

void pmucat_schedule_result_set_all_fit(struct pmucat_verdict *result,
					const struct pmucat_schedule_request *request,
					const char *counter_name)
{
	pmucat_schedule_result_init(result);
	result->answer = PMUCAT_FITS;
	result->count = request->count;
	for (u32 i = 0; i < request->count; i++) {
		struct pmucat_placement *assignment = &result->events[i];

		*assignment = (struct pmucat_placement){ .code = request->events[i].config,
							 .input = i };
		strscpy(assignment->counter, counter_name, sizeof(assignment->counter));
	}
}
