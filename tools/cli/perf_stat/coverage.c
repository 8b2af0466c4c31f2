// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: LONG_LINE: a message is never split; clang-format limits the other lines. */
#include "cli/perf_stat/coverage.h"
#include "cli/perf_stat/input.h"

__printf(2, 3) static const
	char *format_reason(struct cli_count_table *table, const char *format, ...)
{
	char reason[PMUCAT_MESSAGE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(reason, sizeof(reason), format, args);
	va_end(args);
	pmucat_sanitize(reason);
	return cli_intern_string(table, reason);
}

struct cli_run_event *cli_intern_run_event(struct cli_count_table *table, size_t event_index,
					   unsigned int run)
{
	struct cli_key key = { .number = event_index * (PMUCAT_MAX_PLAN + 1) + run };
	bool is_new;
	struct cli_run_event *run_event = cli_intern_object(table, CLI_RUN_EVENTS, key,
							    sizeof(*run_event), &is_new);

	run_event->event_index = event_index;
	run_event->run = run;
	return run_event;
}

static struct cli_pmu *intern_pmu(struct cli_count_table *table, const struct cli_slot *slot,
				  bool is_instance_sum)
{
	const struct pmucat_event_match *match = &slot->event->match;
	const char *name = *match->instance && !is_instance_sum ? match->instance : match->pmu;
	const char *cpu_term = strstr(slot->event->name, ",cpu=");
	struct cli_key key = { .number = (slot->run * 4 + slot->target->type) * 2 +
					 is_instance_sum };
	bool is_new;

	/* Software events cover the same CPUs as the PMU "cpu", but not the same cgroups. */
	if (match->source == PMUCAT_SOURCE_SOFTWARE &&
	    (slot->target->cgroup || strcmp(name, "cpu") || slot->target->type == CLI_TARGET_NONE))
		name = "software";
	/* A hybrid's unqualified event may be of any type of core. */
	key.first = cli_intern_string(table, *name ? name : slot->event->name);
	/* As in msr/tsc,cpu=cpu_core/, which has only some of its PMU's CPUs. */
	key.second = cpu_term ? cli_intern_string(table, cpu_term) : nullptr;
	return cli_intern_object(table, CLI_PMUS, key, sizeof(struct cli_pmu), &is_new);
}

static struct cli_pmu_scope *intern_pmu_scope(struct cli_count_table *table, struct cli_pmu *pmu,
					      const struct cli_target *target, const char *instance)
{
	struct cli_key key = { .first = pmu, .second = target, .number = (uintptr_t)instance };
	bool is_new;
	struct cli_pmu_scope *scope = cli_intern_object(table, CLI_SCOPES, key, sizeof(*scope),
							&is_new);

	if (!is_new)
		return scope;
	scope->target = target;
	scope->instance = instance;
	scope->next = pmu->scopes;
	pmu->scopes = scope;
	pmu->scope_count++;
	if (table->interval_number > 1 && !pmu->late_scope)
		pmu->late_scope = scope;
	key.second = nullptr;
	cli_intern_object(table, CLI_INSTANCES, key, sizeof(key), &is_new);
	pmu->instance_count += is_new;
	return scope;
}

static struct cli_name *intern_event_name(struct cli_count_table *table,
					  const struct cli_slot *slot, bool is_instance_sum)
{
	const struct cli_count_event *event = slot->event;
	size_t event_index = is_instance_sum ? event->match.sum_index : event->match.event_index;
	struct cli_key key = {
		.first = cli_intern_string(table, is_instance_sum ? event->terms : event->name),
		.second = is_instance_sum ? cli_intern_string(table, event->match.pmu) : nullptr,
		.number = slot->run,
	};
	bool is_new;
	struct cli_name *name = cli_intern_object(table, CLI_NAMES, key, sizeof(*name), &is_new);

	if (!is_new)
		return name;
	name->event = event;
	name->pmu = intern_pmu(table, slot, is_instance_sum);
	name->target_type = slot->target->type;
	name->is_instance_sum = is_instance_sum;
	if (event_index == PMUCAT_NO_EVENT)
		return name;
	name->run_event = cli_intern_run_event(table, event_index, slot->run);
	name->run_event->has_merged_count |= !is_instance_sum;
	return name;
}

static void bind_slot_to_count(struct cli_count_table *table, struct cli_slot *slot,
			       bool is_instance_sum)
{
	struct cli_contribution *contribution = &slot->contributions[is_instance_sum];
	const struct pmucat_event_match *match = &slot->event->match;
	const char *instance = is_instance_sum ? cli_intern_string(table, match->instance) :
						 nullptr;
	struct cli_name *name = intern_event_name(table, slot, is_instance_sum);
	struct cli_key key = { .first = name, .number = slot->occurrence };
	bool is_new;
	struct cli_column_count *count = cli_intern_object(table, CLI_COUNTS, key, sizeof(*count),
							   &is_new);

	if (is_new) {
		count->name = name;
		count->group = name->run_event ? name->run_event->group_count++ : 0;
		count->first_interval_number = table->interval_number;
		count->next = table->counts;
		table->counts = count;
		name->first_count = name->first_count ?: count;
	}
	*contribution = (struct cli_contribution){
		.count = count,
		.scope = intern_pmu_scope(table, intern_pmu(table, slot, is_instance_sum),
					  slot->target, instance),
		.slot = slot,
		.next = count->contributions,
	};
	count->contributions = contribution;
	/* Only pmucat's lines have a group. */
	if (slot->event->is_corrected && !slot->group)
		count->reason =
			format_reason(table,
				      "perf has a wrong code for %.80s; count with pmucat stat or pmucat plan --perf",
				      slot->event->name);
	if (!match->scale)
		name->reason = format_reason(table, "the scale of the unit '%s' is unknown",
					     slot->event->unit);
	else if (name->target_type != slot->target->type)
		name->reason = "the file mixes aggregation modes within one run";
	else if (slot->occurrence && match->is_label && match->source == PMUCAT_SOURCE_UNCORE &&
		 slot->target->type == CLI_TARGET_CPU)
		name->reason =
			"a repeated name= label may mean another PMU instance or another group; count without -A";
}

int cli_bind_slots_to_counts(struct cli_count_table *table)
{
	for (; table->bound_count < table->slot_count; table->bound_count++) {
		struct cli_slot *slot = table->slots[table->bound_count];
		const struct cli_count_event *event = slot->event;

		if (!event->is_known || event->match.source == PMUCAT_SOURCE_TIME)
			continue;
		if (slot->occurrence == PMUCAT_MAX_COUNTS)
			return cli_set_error(table->error, -E2BIG,
					     "%.200s has more than %u counts in one run",
					     event->name, PMUCAT_MAX_COUNTS);
		if (!*event->match.instance || event->match.event_index != PMUCAT_NO_EVENT)
			bind_slot_to_count(table, slot, false);
		if (*event->match.instance)
			bind_slot_to_count(table, slot, true);
		if (slot->contributions->count)
			cli_assign_core_type(table, slot, !slot->contributions->next);
	}
	return 0;
}

static const char *describe_missing_line(struct cli_count_table *table,
					 const struct cli_pmu_scope *scope, bool is_first_interval)
{
	const struct cli_target *target = scope->target;
	char interval[64] = "";

	if (is_first_interval)
		cli_copy_string(interval, sizeof(interval), " in the first interval");
	else if (table->has_time)
		snprintf(interval, sizeof(interval), " in the interval that ends at %.3f s",
			 table->time);
	return format_reason(table, "the file lacks a line%s%s%s%s%s%s%s",
			     target->id ? " for " : "", target->id ?: "",
			     scope->instance ? " for " : "", scope->instance ?: "",
			     target->cgroup ? " for cgroup /" : "",
			     target->cgroup ? target->cgroup + strspn(target->cgroup, "/") : "",
			     interval);
}

static const char *find_missing_line(struct cli_count_table *table,
				     const struct cli_column_count *count)
{
	const struct cli_pmu *pmu = count->name->pmu;
	const struct cli_contribution *contribution = count->contributions;

	if (pmu->late_scope || count->first_interval_number > 1)
		return describe_missing_line(table, pmu->late_scope ?: contribution->scope, true);
	if (count->line_count == pmu->scope_count)
		return nullptr;
	for (; contribution; contribution = contribution->next)
		if (cli_is_slot_filled(table, contribution->slot))
			contribution->scope->seen_by = count;
	for (const struct cli_pmu_scope *scope = pmu->scopes; scope; scope = scope->next)
		if (scope->seen_by != count)
			return describe_missing_line(table, scope, false);
	return "the file has several lines for one CPU or PMU instance";
}

/* A missing or repeated line shifts the lines of later groups, so it invalidates all groups. */
static void mark_missing_lines(struct cli_count_table *table, struct cli_column_count *count)
{
	struct cli_name *name = count->name;
	const struct cli_column_count *first = name->first_count;

	if (!count->missing_line)
		count->missing_line = find_missing_line(table, count);
	if (!count->missing_line || name->reason)
		return;
	if (name->target_type == CLI_TARGET_THREAD && !table->prints_idle_threads &&
	    count->first_interval_number == first->first_interval_number &&
	    count->line_count == first->line_count)
		return;
	table->has_missing_line = true;
	if (count == first)
		name->reason = count->missing_line;
	else
		name->reason = format_reason(table, "the file repeats a line, or %s",
					     count->missing_line + strlen("the file "));
}

/* A missing line hides the boundaries of appended runs, which would then be read as groups. */
static void invalidate_repeated_names(const struct cli_count_table *table)
{
	const char *missing_line = nullptr;
	struct cli_column_count *count;

	for (count = table->counts; count && !missing_line; count = count->next)
		if (count->name->reason && count->missing_line && count->name->first_count != count)
			missing_line = count->name->reason;
	for (count = table->counts; count && missing_line; count = count->next)
		if (count != count->name->first_count && !count->name->reason)
			count->name->reason = missing_line;
}

/* A sum of instances that the user chose may lack some. */
static void invalidate_partial_sum(struct cli_count_table *table, struct cli_column_count *count)
{
	const struct cli_name *name = count->name;
	const struct cli_count_event *event = name->event;
	bool is_expanded = event->has_instance_suffix || name->target_type == CLI_TARGET_CPU;
	unsigned int required = event->match.instance_count ?: is_expanded ? 1 : 2;
	bool is_partial = name->pmu->instance_count < required;

	if (!name->run_event || count->reason)
		return;
	/* The line may have been counted for a formula that names this one instance. */
	if (name->run_event->has_merged_count ||
	    (event->match.event_index != PMUCAT_NO_EVENT && (is_partial || name->reason)))
		count->is_dropped = true;
	else if (is_partial)
		count->reason =
			format_reason(table,
				      "the file has only %u of the instances of %s; count it on all, as %s%s",
				      name->pmu->instance_count, event->match.pmu, event->match.pmu,
				      event->terms);
}

static bool is_merged_uncore_count(const struct cli_slot *slot)
{
	return slot->contributions->count && slot->event->match.source == PMUCAT_SOURCE_UNCORE &&
	       slot->values.state == CLI_STATE_COUNTED;
}

/* Double-counted instances show in the enabled time or, if that is absent, in the value. */
static bool has_double_counted_instances(const struct cli_slot *slot)
{
	const struct cli_count_values *values = &slot->values;
	const struct cli_count_values *last = &slot->first_occurrence->last_filled->values;

	if (!values->time_running)
		return last->state == CLI_STATE_COUNTED &&
		       values->value > CLI_DOUBLE_COUNT_RATIO * last->value;
	/* The percentage is rounded down. */
	return values->time_running / MIN(values->percent + 1, 100) >
	       CLI_DOUBLE_COUNT_RATIO * slot->contributions->scope->min_time_enabled;
}

static void invalidate_double_counts(struct cli_count_table *table)
{
	cli_for_each_filled_slot(slot, table) {
		struct cli_pmu_scope *scope = slot->contributions->scope;
		double time_enabled;

		if (!is_merged_uncore_count(slot))
			continue;
		time_enabled = slot->values.percent && slot->values.time_running ?
				       slot->values.time_running / slot->values.percent :
				       __builtin_inf();
		if (scope->interval_number != table->interval_number ||
		    time_enabled < scope->min_time_enabled)
			scope->min_time_enabled = time_enabled;
		scope->interval_number = table->interval_number;
	}
	cli_for_each_filled_slot(slot, table)
		if (is_merged_uncore_count(slot) && has_double_counted_instances(slot))
			slot->contributions->count->reason =
				"perf added some instances twice, as its metrics share the event";
}

void cli_invalidate_incomplete_counts(struct cli_count_table *table)
{
	bool has_uncore = false;

	for (struct cli_column_count *count = table->counts; count; count = count->next) {
		has_uncore |= count->name->event->match.source == PMUCAT_SOURCE_UNCORE;
		count->line_count = 0;
	}
	cli_for_each_filled_slot(slot, table) {
		for (size_t role = 0; role < ARRAY_SIZE(slot->contributions); role++)
			if (slot->contributions[role].count)
				slot->contributions[role].count->line_count++;
		/* A scaled count may be rounded to zero. */
		if (slot->target->type == CLI_TARGET_THREAD && slot->contributions->count &&
		    !slot->values.value && (!*slot->event->unit || slot->values.state))
			table->prints_idle_threads = true;
	}
	for (struct cli_column_count *count = table->counts; count; count = count->next)
		mark_missing_lines(table, count);
	if (!table->has_time)
		invalidate_repeated_names(table);
	for (struct cli_column_count *count = table->counts; count; count = count->next)
		if (count->name->is_instance_sum)
			invalidate_partial_sum(table, count);
	if (has_uncore && !table->is_from_pmucat)
		invalidate_double_counts(table);
}
