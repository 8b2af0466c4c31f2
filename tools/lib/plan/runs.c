// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <errno.h>

#include "lib/plan/runs.h"
#include "lib/util/array.h"

int pmucat_run_add_events(struct pmucat_run *run, const struct pmucat_placement *assignments,
			  size_t count, bool is_new_group)
{
	if (!pmucat_array_grow(&run->assignments, run->count, count))
		return -ENOMEM;
	memcpy(run->assignments + run->count, assignments, count * sizeof(*assignments));
	if (run->count && is_new_group)
		run->assignments[run->count].code.flags |= PMUCAT_NEW_GROUP;
	run->count += count;
	return 0;
}

void pmucat_plan_free(struct pmucat_plan *plan)
{
	if (!plan)
		return;
	for (size_t i = 0; i < plan->nr_runs; i++) {
		free(plan->runs[i].assignments);
		free(plan->runs[i].warning);
	}
	free(plan->runs);
	free(plan);
}

enum pmucat_answer pmucat_plan_answer(const struct pmucat_plan *plan)
{
	return plan->result.answer;
}

size_t pmucat_plan_groups(const struct pmucat_plan *plan)
{
	return plan->result.answer == PMUCAT_FITS ? plan->nr_runs : 0;
}

size_t pmucat_plan_lower_bound(const struct pmucat_plan *plan)
{
	return plan->lower_bound;
}

const struct pmucat_placement *pmucat_plan_group(const struct pmucat_plan *plan, size_t group,
						 size_t *count)
{
	bool exists = group < pmucat_plan_groups(plan);

	*count = exists ? plan->runs[group].count : 0;
	return exists ? plan->runs[group].assignments : nullptr;
}

const char *pmucat_plan_remark(const struct pmucat_plan *plan, size_t group)
{
	return (group < pmucat_plan_groups(plan) ? plan->runs[group].warning : nullptr) ?: "";
}

const char *pmucat_plan_message(const struct pmucat_plan *plan)
{
	return plan->result.answer == PMUCAT_FITS ? "" : plan->result.message;
}

const char *pmucat_plan_resource(const struct pmucat_plan *plan)
{
	return plan->result.resource;
}

const __u32 *pmucat_plan_conflict(const struct pmucat_plan *plan, size_t *count)
{
	*count = plan->nr_conflict;
	return plan->conflict;
}
