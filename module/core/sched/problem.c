// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/problem.h"

/* A watchdog is running before the group opens, so it has its preferred alternative. */
static void add_watchdog_constraints(struct pmucat_problem *problem)
{
	struct pmucat_pmu_context *context = &problem->context;
	struct pmucat_encoding cycles = { .desc = context->desc };
	u32 last_thread = context->rules->has_threads && !(context->flags & PMUCAT_FIT_SMT_OFF);

	cycles.config.config = context->watchdog_config;
	for (u32 thread = 0; thread <= last_thread; thread++) {
		struct pmucat_constraint *constraint = &problem->watchdogs[thread];

		pmucat_context_get_constraint(context, &cycles, thread, constraint);
		constraint->priority = PMUCAT_PRIORITY_WATCHDOG;
		if (constraint->nr_alternatives) {
			constraint->nr_alternatives = 1;
			constraint->counters = constraint->alternatives->counters;
			problem->active_watchdogs |= BIT(thread);
		} else if (context->unknown_fact && !context->best_case) {
			/* The watchdog may hold a counter that the worst case rules out. */
			context->unknown_reason = context->unknown_fact;
		}
	}
}

void pmucat_problem_build_constraints(struct pmucat_problem *problem, bool best_case)
{
	struct pmucat_constraint *constraint = problem->constraints;
	struct pmucat_pmu_context *context = &problem->context;

	pmucat_context_prepare(context, best_case, problem->events, problem->count);
	problem->active_watchdogs = 0;
	problem->has_warnings = false;
	if (context->flags & PMUCAT_FIT_WATCHDOG)
		add_watchdog_constraints(problem);
	for (u32 scenario = 0; scenario < problem->nr_scenarios; scenario++) {
		u64 sibling = problem->sibling;

		for (u32 i = 0; i < problem->count; i++, sibling >>= 1, constraint++) {
			const struct pmucat_event *entry = problem->events[i].event;
			u32 thread = (problem->first_thread + scenario) ^ (sibling & 1);

			pmucat_context_get_constraint(context, &problem->events[i], thread,
						      constraint);
			/* For a raw event, the rules may have read many entries. */
			if (!entry)
				cond_resched();
			else if (unlikely(entry->flags & PMUCAT_EVENT_TAKEN_ALONE) &&
				 !constraint->warning && problem->count > 1)
				constraint->warning = "is listed by Intel as one to be taken alone";
			problem->has_warnings |= !!constraint->warning;
		}
	}
}

static int validate_family_options(const struct pmucat_pmu_desc *desc,
				   const struct pmucat_conditions *options,
				   struct pmucat_error *error)
{
	const struct pmucat_rules *rules = desc->family->rules;

	if (rules->nr_general && options->counters && options->counters != rules->nr_general)
		return pmucat_fail(error, -EINVAL, "catalog %s always has %u counters, not %u",
				   desc->catalog->name, rules->nr_general, options->counters);
	if (!rules->has_threads && options->sibling)
		return pmucat_fail(error, -EINVAL,
				   "a sibling thread's group needs the Pentium 4, not catalog %s",
				   desc->catalog->name);
	if (rules->has_threads && options->flags & PMUCAT_FIT_SMT_OFF &&
	    (options->sibling || options->thread == PMUCAT_THREAD_1))
		return pmucat_fail(error, -EINVAL, "with SMT off there is only thread 0");
	return 0;
}

/* Prefers a base catalog, since an overlay without a base may lack facts about the PMU. */
static const struct pmucat_pmu_desc *choose_pmu_desc(const struct pmucat_encoding *events,
						     u32 count)
{
	for (u32 i = 0; i < count; i++)
		if (!pmucat_is_overlay(pmucat_encoding_get_base_desc(&events[i])->catalog))
			return pmucat_encoding_get_base_desc(&events[i]);
	for (u32 i = 0; i < count; i++)
		if (events[i].desc->counters)
			return events[i].desc;
	return events->desc;
}

int pmucat_problem_create(const struct pmucat_schedule_request *request,
			  struct pmucat_problem **result, struct pmucat_error *error)
{
	const struct pmucat_pmu_desc *desc = choose_pmu_desc(request->events, request->count);
	const char *cpu = request->cpu ?: pmucat_encoding_get_host_cpu(request->events);
	const struct pmucat_conditions *options = request->options;
	bool has_threads = desc->family->rules->has_threads &&
			   !(options->flags & PMUCAT_FIT_SMT_OFF);
	u32 nr_scenarios = has_threads && options->thread == PMUCAT_THREAD_BOTH ? 2 : 1;
	size_t constraints_size = sizeof(struct pmucat_constraint) * nr_scenarios * request->count;
	struct pmucat_problem *problem;
	int err = validate_family_options(desc, options, error);

	if (err)
		return err;
	problem = kvmalloc(sizeof(*problem) + constraints_size, GFP_KERNEL);
	if (!problem)
		return pmucat_fail(error, -ENOMEM, "out of memory for the counter constraints");
	pmucat_context_init(&problem->context, desc, cpu, options);
	problem->events = request->events;
	problem->count = request->count;
	problem->sibling = options->sibling;
	problem->nr_scenarios = nr_scenarios;
	problem->first_thread = has_threads && options->thread == PMUCAT_THREAD_1;
	problem->solver.rules = desc->family->rules;
	problem->solver.enforced_resources = U64_MAX;
	problem->solver.enforce_counters = true;
	problem->solver.steps_left = PMUCAT_SOLVER_MAX_STEPS;
	pmucat_problem_build_constraints(problem, false);
	*result = problem;
	return 0;
}

enum pmucat_answer pmucat_problem_solve_scenario(struct pmucat_problem *problem, u32 scenario,
						 const u16 *members, u32 count)
{
	struct pmucat_solver *solver = &problem->solver;

	for (u32 i = 0; i < count; i++)
		solver->constraints[i] = pmucat_get_constraint(problem, scenario, members[i]);
	for (u32 i = 0; i < PMUCAT_MAX_WATCHDOGS; i++)
		if (problem->active_watchdogs & BIT(i))
			solver->constraints[count++] = &problem->watchdogs[i];
	solver->count = count;
	problem->scenario = scenario;
	return pmucat_solver_run(solver);
}

enum pmucat_answer pmucat_problem_solve(struct pmucat_problem *problem, const u16 *members,
					u32 count)
{
	enum pmucat_answer answer = PMUCAT_FITS;

	for (u32 scenario = 0; scenario < problem->nr_scenarios && answer == PMUCAT_FITS;
	     scenario++)
		answer = pmucat_problem_solve_scenario(problem, scenario, members, count);
	return answer;
}
