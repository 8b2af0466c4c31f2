// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Partitions a list by PMU, plans each PMU's events, and merges the PMUs' groups into runs. */
#include "core/event/format.h"
#include "lib/plan/plan.h"
#include "lib/plan/pmu_plan.h"
#include "lib/store/handle.h"

#define MAX_PMUS	256
/* The PMU index of a software event, which can join any group. */
#define ANY_PMU		MAX_PMUS

struct partition {
	struct pmucat_plan_context *context;
	struct pmucat_conditions options;
	const struct pmucat_encoding *events;
	const unsigned int *set_ids;
	u32 count;
	u16 *pmu_indexes; /* by event */
	u16 first_events[MAX_PMUS];
	size_t nr_runs[MAX_PMUS]; /* that have a group of the PMU */
	u32 nr_pmus;
	struct pmucat_pmu_events pmu; /* the one that is being planned */
};

static unsigned int get_set_id(const struct partition *partition, u32 event)
{
	return partition->set_ids ? partition->set_ids[event] : PMUCAT_PLAN_ALONE;
}

static bool is_same_pmu(const struct pmucat_encoding *a, const struct pmucat_encoding *b,
			const char *cpu)
{
	if (pmucat_is_core_event(a) != pmucat_is_core_event(b))
		return false;
	return pmucat_is_core_event(a) ? pmucat_is_same_core_pmu(a, b, cpu) :
					 pmucat_is_same_uncore_pmu(a, b);
}

static bool is_same_hybrid_cpu(const struct pmucat_encoding *a, const struct pmucat_encoding *b,
			       const char *cpu)
{
	const char *a_cpus = a->desc->catalog->cpus, *b_cpus = b->desc->catalog->cpus;

	if (a->config.flags & b->config.flags & PMUCAT_ON_HOST)
		return true;
	if (pmucat_spans_are_equal(pmucat_encoding_get_pmu_name(a),
				   pmucat_encoding_get_pmu_name(b)))
		return false;
	if (cpu)
		return pmucat_cpuid_matches(a_cpus, cpu) && pmucat_cpuid_matches(b_cpus, cpu);
	return pmucat_cpuid_patterns_overlap(a_cpus, b_cpus);
}

static void add_to_pmu_events(struct partition *partition, u32 event)
{
	struct pmucat_pmu_events *pmu = &partition->pmu;

	pmu->events[pmu->count] = partition->events[event];
	pmu->set_ids[pmu->count] = get_set_id(partition, event);
	pmu->inputs[pmu->count++] = event;
}

static int add_pmu(struct partition *partition, u32 event)
{
	const struct pmucat_encoding *first = &partition->events[event];
	struct pmucat_span name = pmucat_encoding_get_pmu_name(first);

	if (partition->nr_pmus == MAX_PMUS)
		return pmucat_fail(partition->pmu.error, -E2BIG,
				   "PMU %.*s exceeds a plan's limit of %u PMUs",
				   PMUCAT_SPAN_ARGS(name), MAX_PMUS);
	for (u32 i = 0; pmucat_is_core_event(first) && i < partition->nr_pmus; i++) {
		const struct pmucat_encoding *other =
			&partition->events[partition->first_events[i]];

		if (!pmucat_is_core_event(other) ||
		    is_same_hybrid_cpu(other, first, partition->pmu.cpu))
			continue;
		/* Schedule the two events together, to get the message for different PMUs. */
		add_to_pmu_events(partition, partition->first_events[i]);
		add_to_pmu_events(partition, event);
		return pmucat_pmu_events_schedule(&partition->pmu, (u16[]){ 0, 1 }, 2);
	}
	partition->first_events[partition->nr_pmus++] = event;
	return 0;
}

static int partition_by_pmu(struct partition *partition)
{
	const struct pmucat_encoding *events = partition->events;
	u32 event_count = partition->count, index;
	int err = 0;

	for (u32 event = 0; event < event_count && !err; event++) {
		if (events[event].config.flags & PMUCAT_SYSTEM_WIDE)
			partition->options.flags |= PMUCAT_FIT_CPU_WIDE;
		partition->pmu_indexes[event] = ANY_PMU;
		if (pmucat_can_join_any_group(&events[event]))
			continue;
		for (index = 0; index < partition->nr_pmus; index++)
			if (is_same_pmu(&events[partition->first_events[index]], &events[event],
					partition->pmu.cpu))
				break;
		partition->pmu_indexes[event] = index;
		if (index == partition->nr_pmus)
			err = add_pmu(partition, event);
	}
	return err;
}

/* The caller's options describe the first core type. Those of the host's others are detected. */
static void set_pmu_options(struct partition *partition, const struct pmucat_encoding *event)
{
	constexpr u32 shared = PMUCAT_FIT_CPU_WIDE | PMUCAT_FIT_WATCHDOG | PMUCAT_FIT_TRUST_TABLES;
	struct pmucat_conditions *options = &partition->pmu.options;
	struct pmucat_plan_context *context = partition->context;
	u32 i = 0;

	*options = partition->options;
	if (!options->counters || !pmucat_is_core_event(event) || !pmucat_is_bound(event->binding))
		return;
	while (i < context->nr_types && context->types[i] != event->binding->type)
		i++;
	if (i == context->nr_types) {
		context->types[context->nr_types++] = event->binding->type;
		if (i)
			pmucat_detect(pmucat_encoding_get_base_desc(event)->catalog,
				      &context->detected[i]);
	}
	if (!i)
		return;
	*options = context->detected[i];
	options->flags &= ~PMUCAT_FIT_WATCHDOG;
	options->flags |= partition->options.flags & shared;
}

/* With @common_only, selects only the PMU's events that belong in every run. */
static void select_events_of_pmu(struct partition *partition, u32 index, bool common_only)
{
	const struct pmucat_encoding *first = &partition->events[partition->first_events[index]];
	struct pmucat_pmu_events *pmu = &partition->pmu;

	pmu->count = 0;
	pmu->nr_runs = partition->nr_runs[index];
	pmu->show_name = partition->nr_pmus > 1;
	pmu->name = pmucat_encoding_get_pmu_name(first);
	for (u32 event = 0; event < partition->count; event++)
		if (partition->pmu_indexes[event] == index &&
		    (!common_only || get_set_id(partition, event) == PMUCAT_PLAN_EVERYWHERE))
			add_to_pmu_events(partition, event);
	if (pmu->count)
		set_pmu_options(partition, first);
}

static int plan_pmus(struct partition *partition)
{
	struct pmucat_pmu_events *pmu = &partition->pmu;
	int err = 0;

	for (u32 i = 0; i < partition->nr_pmus && !err; i++) {
		select_events_of_pmu(partition, i, false);
		err = pmucat_plan_pmu_events(pmu);
		partition->nr_runs[i] = pmu->nr_runs;
	}
	/* Add each PMU's common events to the runs that only other PMUs need. */
	for (u32 i = 0; i < partition->nr_pmus && !err; i++) {
		select_events_of_pmu(partition, i, true);
		while (!err && pmu->count && pmu->nr_runs < pmu->plan->nr_runs)
			err = pmucat_plan_pmu_events(pmu);
	}
	return err;
}

/* The first run that has an event of the set @set_id; run 0 if there is none. */
static struct pmucat_run *find_set_run(const struct partition *partition,
				       const struct pmucat_plan *plan, unsigned int set_id)
{
	for (size_t run = 0; set_id != PMUCAT_PLAN_ALONE && run < plan->nr_runs; run++)
		for (size_t i = 0; i < plan->runs[run].count; i++)
			if (get_set_id(partition, plan->runs[run].assignments[i].input) == set_id)
				return &plan->runs[run];
	return plan->runs;
}

static bool can_join_last_group(const struct partition *partition, const struct pmucat_run *run,
				u32 flags)
{
	const struct pmucat_placement *leader = &run->assignments[run->count - 1];
	const struct pmucat_encoding *event;

	while (leader > run->assignments && !(leader->code.flags & PMUCAT_NEW_GROUP))
		leader--;
	if (run->assignments + run->count - leader == PMUCAT_MAX_GROUP ||
	    flags & PMUCAT_LEADER_FLAGS & ~leader->code.flags)
		return false;
	event = &partition->events[leader->input];
	return pmucat_is_core_event(event) ? !pmucat_is_hybrid_event(event) :
					     pmucat_can_join_any_group(event);
}

static int append_software_event(const struct partition *partition, struct pmucat_run *run,
				 u32 event)
{
	struct pmucat_placement assignment = {
		.code = partition->events[event].config,
		.input = event,
		.counter = PMUCAT_NO_COUNTER_NAME,
	};
	bool is_member = run->count && can_join_last_group(partition, run, assignment.code.flags);

	/* The leader already has these flags, and a member may not. */
	if (is_member)
		assignment.code.flags &= ~PMUCAT_LEADER_FLAGS;
	return pmucat_run_add_events(run, &assignment, 1, !is_member);
}

static int add_software_events(const struct partition *partition, struct pmucat_plan *plan)
{
	int err = 0;

	plan->nr_runs = max_t(size_t, plan->nr_runs, 1);
	plan->lower_bound = max_t(size_t, plan->lower_bound, 1);
	for (u32 event = 0; event < partition->count && !err; event++) {
		unsigned int set_id = get_set_id(partition, event);

		if (partition->pmu_indexes[event] != ANY_PMU)
			continue;
		if (set_id != PMUCAT_PLAN_EVERYWHERE)
			err = append_software_event(partition,
						    find_set_run(partition, plan, set_id), event);
		else
			for (size_t run = 0; run < plan->nr_runs && !err; run++)
				err = append_software_event(partition, &plan->runs[run], event);
	}
	return err;
}

static int build_plan(struct partition *partition, struct pmucat_plan *plan)
{
	int err = partition_by_pmu(partition);

	if (err)
		return err;
	err = plan_pmus(partition);
	if (err)
		return err;
	plan->result.answer = PMUCAT_FITS;
	return add_software_events(partition, plan);
}

static int check_plan_size(const unsigned int *set_ids, size_t count, struct pmucat_error *error)
{
	size_t nr_packed = 0;

	if (!count)
		return pmucat_fail(error, -EINVAL, "a plan needs at least one event");
	for (size_t i = 0; i < count && i <= PMUCAT_MAX_PLAN + PMUCAT_MAX_GROUP; i++)
		nr_packed += !set_ids || set_ids[i] != PMUCAT_PLAN_EVERYWHERE;
	if (nr_packed > PMUCAT_MAX_PLAN || count > PMUCAT_MAX_PLAN + PMUCAT_MAX_GROUP)
		return pmucat_fail(error, -E2BIG, "a plan has at most %u events, not %zu",
				   PMUCAT_MAX_PLAN, count);
	return 0;
}

int pmucat_plan_create(struct pmucat_plan_context *context, const struct pmucat_encoding *events,
		       const unsigned int *set_ids, size_t count, struct pmucat_plan **result,
		       struct pmucat_error *error)
{
	struct partition partition = {
		.context = context,
		.options = context->options,
		.events = events,
		.set_ids = set_ids,
		.count = count,
		.pmu = { .cpu = context->cpu, .bound_only = context->bound_only, .error = error },
	};
	struct pmucat_pmu_events *pmu = &partition.pmu;
	int err = check_plan_size(set_ids, count, error);

	if (err)
		return err;
	if (context->options.sibling)
		return pmucat_fail(error, -EINVAL, "a plan does not support options->sibling");
	partition.options.flags |= PMUCAT_FIT_TRUST_TABLES;
	pmu->options = partition.options;
	partition.pmu_indexes = calloc(count, sizeof(*partition.pmu_indexes));
	pmu->events = calloc(2 * count, sizeof(*pmu->events));
	pmu->set_ids = calloc(count, sizeof(*pmu->set_ids));
	pmu->inputs = calloc(count, sizeof(*pmu->inputs));
	pmu->plan = calloc(1, sizeof(*pmu->plan));
	if (pmu->plan)
		pmu->plan->runs = calloc(count, sizeof(*pmu->plan->runs));
	err = -ENOMEM;
	if (partition.pmu_indexes && pmu->events && pmu->set_ids && pmu->inputs && pmu->plan &&
	    pmu->plan->runs)
		err = build_plan(&partition, pmu->plan);
	free(partition.pmu_indexes);
	free(pmu->events);
	free(pmu->set_ids);
	free(pmu->inputs);
	if (err < 0) {
		pmucat_plan_free(pmu->plan);
		return err == -ENOMEM ? pmucat_fail(error, err, "out of memory for the plan") : err;
	}
	*result = pmu->plan;
	return 0;
}

int pmucat_plan(struct pmucat *cat, const char *const *events, const unsigned int *event_sets,
		size_t count, const struct pmucat_conditions *options, struct pmucat_plan **plan,
		struct pmucat_error *error)
{
	struct pmucat_plan_context context = { .cpu = cat->set.cpu };
	struct pmucat_encoding *encodings;
	int err = check_plan_size(event_sets, count, error);

	if (err)
		return err;
	if (options)
		context.options = *options;
	encodings = calloc(count, sizeof(*encodings));
	if (!encodings)
		return pmucat_fail(error, -ENOMEM, "out of memory for the encoded events");
	err = pmucat_encode_strings(&cat->set, cat->set.cpu, events, count, encodings, error);
	if (!err)
		err = pmucat_plan_create(&context, encodings, event_sets, count, plan, error);
	free(encodings);
	return err;
}
