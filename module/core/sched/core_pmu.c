// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/decode.h"
#include "core/event/format.h"
#include "core/sched/describe.h"
#include "core/sched/problem.h"

static bool has_same_family_and_name(const struct pmucat_pmu_desc *a,
				     const struct pmucat_pmu_desc *b)
{
	return a->family == b->family && !strcmp(a->pmu, b->pmu);
}

/* For events without a catalog. A generic event has a PMU name only on a hybrid CPU. */
static bool may_be_on_same_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b)
{
	struct pmucat_span a_name = pmucat_encoding_get_pmu_name(a);
	struct pmucat_span b_name = pmucat_encoding_get_pmu_name(b);

	if ((a->config.flags ^ b->config.flags) & PMUCAT_ON_HOST)
		return false;
	return !a_name.length || !b_name.length || pmucat_spans_are_equal(a_name, b_name);
}

bool pmucat_is_same_core_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b,
			     const char *cpu)
{
	const char *a_cpus = a->desc->catalog->cpus, *b_cpus = b->desc->catalog->cpus;

	if (!pmucat_encoding_has_catalog(a) || !pmucat_encoding_has_catalog(b))
		return may_be_on_same_pmu(a, b);
	if (pmucat_encoding_get_base_desc(a) == pmucat_encoding_get_base_desc(b))
		return true;
	if (pmucat_is_bound(a->binding) && pmucat_is_bound(b->binding))
		return a->desc->family == b->desc->family && a->binding->type == b->binding->type;
	if (!has_same_family_and_name(a->desc, b->desc))
		return false;
	if (cpu && pmucat_cpuid_matches(a_cpus, cpu) && pmucat_cpuid_matches(b_cpus, cpu))
		return true;
	return *a_cpus && !strcmp(a_cpus, b_cpus);
}

/* The result for @events[0] and @events[@other], which are not known to share a PMU. */
static void report_pmu_mismatch(const struct pmucat_encoding *events, u32 other,
				struct pmucat_verdict *result)
{
	const struct pmucat_catalog *a = events->desc->catalog, *b = events[other].desc->catalog;
	struct pmucat_text message = pmucat_schedule_result_init(result);

	if (has_same_family_and_name(events->desc, events[other].desc) &&
	    !(pmucat_is_bound(events->binding) && pmucat_is_bound(events[other].binding)) &&
	    (!*a->cpus || !*b->cpus || pmucat_cpuid_patterns_overlap(a->cpus, b->cpus))) {
		pmucat_text_printf(&message, "catalogs %s and %s are not known to describe one PMU",
				   a->name, b->name);
		return;
	}
	message = pmucat_schedule_result_set_conflict(result, 1 | BIT_ULL(other), "PMU");
	pmucat_format_event_name(events, &message);
	pmucat_text_add(&message, " and ");
	pmucat_format_event_name(&events[other], &message);
	pmucat_text_add(&message, " belong to different PMUs");
	if (a != b)
		pmucat_text_printf(&message, ", those of %s and %s", a->name, b->name);
}

/* A generic event stays generic, unless it needs another code than the driver would map it to. */
static void set_chosen_config(const struct pmucat_solver *solver, u32 index,
			      const struct pmucat_encoding *event, struct pmucat_code *config)
{
	*config = event->config;
	if (unlikely(pmucat_is_generic_event(event))) {
		if (!solver->choice[index] || !solver->rules->replaces_generic)
			return;
		if (config->type != PMUCAT_TYPE_NONE)
			config->type = event->binding ? event->binding->type : PERF_TYPE_RAW;
	}
	config->config = pmucat_solver_get_chosen_alt(solver, index)->config;
}

/* Stores the solution of the current scenario. A later scenario only appends its counter names. */
static void store_assignments(const struct pmucat_problem *problem, const u16 *order,
			      struct pmucat_placement *assignment)
{
	const struct pmucat_solver *solver = &problem->solver;

	for (u32 i = 0; i < problem->count; i++, assignment++) {
		struct pmucat_text name = { .buffer = assignment->counter,
					    .size = sizeof(assignment->counter) };

		if (problem->scenario) {
			name.length = strlen(assignment->counter);
			pmucat_text_add(&name, " / ");
		} else {
			/* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.*): @order has all. */
			set_chosen_config(solver, i, &problem->events[order[i]], &assignment->code);
			assignment->input = order[i];
			memset(assignment->counter, 0, sizeof(assignment->counter));
		}
		if (!(solver->constraints[i]->valid_counters & BIT_ULL(solver->counter[i])))
			assignment->code.type = PMUCAT_TYPE_NONE;
		pmucat_describe_assignment(&name, solver, i);
	}
}

/* Sorts the events into @order, the order of opening, and solves every scenario. */
static enum pmucat_answer assign_counters(struct pmucat_problem *problem, u16 *order,
					  struct pmucat_verdict *result)
{
	u16 keys[PMUCAT_MAX_GROUP];

	/* The sibling thread's group comes last. */
	for (u32 i = 0; i < problem->count; i++)
		pmucat_insert_index_sorted(order, keys, i,
					   (problem->sibling >> i & 1) << 8 |
						   problem->constraints[i].priority);
	for (u32 i = 0; i < problem->nr_scenarios; i++) {
		enum pmucat_answer answer = pmucat_problem_solve_scenario(problem, i, order,
									  problem->count);

		if (answer != PMUCAT_FITS)
			return answer;
		store_assignments(problem, order, result->events);
	}
	result->count = problem->count;
	return PMUCAT_FITS;
}

static void append_warnings(const struct pmucat_problem *problem, struct pmucat_verdict *result)
{
	u32 last_scenario = problem->nr_scenarios - 1;
	struct pmucat_text message;

	for (u32 i = 0; i < problem->count; i++) {
		const char *warning = pmucat_get_constraint(problem, 0, i)->warning;

		if (!warning)
			warning = pmucat_get_constraint(problem, last_scenario, i)->warning;
		if (!warning)
			continue;
		message = pmucat_schedule_result_add_clause(result);
		pmucat_format_event_name(&problem->events[i], &message);
		pmucat_text_add(&message, " ");
		pmucat_text_add(&message, warning);
		if (message.overflow)
			memcpy(message.buffer + message.length - 3, "...", 3);
	}
}

static void solve_and_explain(struct pmucat_problem *problem, struct pmucat_verdict *result)
{
	struct pmucat_text message = pmucat_schedule_result_init(result);
	const struct pmucat_pmu_context *context = &problem->context;
	u16 order[PMUCAT_MAX_GROUP];

	if (context->unknown_reason) {
		pmucat_text_add(&message, context->unknown_reason);
		return;
	}
	result->answer = assign_counters(problem, order, result);
	if (result->answer == PMUCAT_CONFLICT && context->unknown_fact) {
		pmucat_problem_build_constraints(problem, true);
		if (pmucat_problem_solve(problem, order, problem->count) != PMUCAT_CONFLICT) {
			result->answer = PMUCAT_CANNOT_TELL;
			pmucat_text_add(&message, context->unknown_fact);
			return;
		}
	}
	if (result->answer == PMUCAT_CONFLICT)
		pmucat_explain_conflict(problem, result, &message);
	if (result->answer == PMUCAT_CANNOT_TELL)
		pmucat_text_printf(&message, "the search reached its limit of %u steps",
				   PMUCAT_SOLVER_MAX_STEPS);
	if (result->answer == PMUCAT_FITS && problem->has_warnings)
		append_warnings(problem, result);
}

/* For a family whose events each have a counter: only an unmapped generic event can fail. */
static noinline void schedule_unconstrained(const struct pmucat_schedule_request *request,
					    struct pmucat_verdict *result)
{
	struct pmucat_constraint constraint;
	struct pmucat_pmu_context context;
	struct pmucat_text message;

	pmucat_context_init(&context, request->events->desc, NULL, request->options);
	for (u32 i = 0; i < request->count; i++) {
		if (!pmucat_is_generic_event(&request->events[i]))
			continue;
		pmucat_context_get_constraint(&context, &request->events[i], 0, &constraint);
		if (constraint.nr_alternatives)
			continue;
		message = pmucat_schedule_result_set_conflict(result, BIT_ULL(i), "counter");
		pmucat_describe_event(&message, &request->events[i]);
		pmucat_text_printf(&message, " %s", constraint.reject_reason);
		return;
	}
	pmucat_schedule_result_set_all_fit(result, request, PMUCAT_OWN_COUNTER_NAME);
}

int pmucat_schedule_core_events(const struct pmucat_schedule_request *request,
				struct pmucat_verdict *result, struct pmucat_error *error)
{
	const struct pmucat_encoding *events = request->events;
	struct pmucat_problem *problem;
	struct pmucat_text message;
	int err;

	for (u32 i = 1; i < request->count; i++) {
		if (!pmucat_is_same_core_pmu(events, &events[i], request->cpu)) {
			report_pmu_mismatch(events, i, result);
			return 0;
		}
	}
	for (u32 i = 0; i < request->count; i++) {
		if (likely(events[i].desc->family->rules))
			continue;
		message = pmucat_schedule_result_init(result);
		pmucat_text_printf(&message, "pmucat has no counter rules for %s",
				   pmucat_encoding_has_catalog(&events[i]) ?
					   events[i].desc->catalog->name :
					   "an event that has no catalog");
		return 0;
	}
	if (unlikely(!events->desc->family->rules->get_constraint)) {
		schedule_unconstrained(request, result);
		return 0;
	}
	err = pmucat_problem_create(request, &problem, error);
	if (err)
		return err;
	solve_and_explain(problem, result);
	if (problem->context.desc->flags & PMUCAT_DESC_COUNTERS_ASSUMED &&
	    problem->context.nr_general && !request->options->counters) {
		message = pmucat_schedule_result_add_clause(result);
		pmucat_text_printf(&message,
				   "assuming %u general counters, as no source gives their number",
				   problem->context.nr_general);
	}
	kvfree(problem);
	return 0;
}
