// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A task's event is enabled on every core type, but runs on only one. perf treats the time on the
 * other types as multiplexing, and extrapolates the count over it. Multiplying by the fraction of
 * time that the task spent on the event's own type undoes that.
 */
#include "cli/perf_stat/table.h"

/* Percentages that are rounded down, and read a moment apart, may be off by this much in all. */
constexpr double PERCENT_TOLERANCE = 3;
/* Stands in for a percentage that is printed as 0.00 with a count. */
constexpr double MIN_PERCENT = 0.0025;

void cli_assign_core_type(struct cli_count_table *table, struct cli_slot *slot, bool is_new_count)
{
	const struct pmucat_event_match *match = &slot->event->match;
	struct cli_count_sink *sink = table->events->sink;
	struct cli_core_type *type = table->core_types;
	const char *name = slot->event->name;

	if (!match->is_hybrid || !*match->pmu || table->is_from_pmucat || table->is_cpu_wide ||
	    slot->target->cgroup || slot->target->type == CLI_TARGET_CPU ||
	    slot->target->type == CLI_TARGET_AGGREGATE)
		return;
	while (type < table->core_types + table->core_type_count && strcmp(type->pmu, match->pmu))
		type++;
	if (type == table->core_types + CLI_MAX_CORE_TYPES)
		return;
	slot->core_type = (int)(type - table->core_types);
	table->core_type_count = MAX(table->core_type_count, slot->core_type + 1);
	type->pmu = match->pmu;
	if (!is_new_count)
		return;
	if (match->is_label)
		name = pmucat_measurement_event(sink->measurement, match->event_index)->input;
	if (type->event_count < ARRAY_SIZE(type->events))
		type->events[type->event_count] = name;
	type->event_count++;
	type->is_checked = false;
}

static void detect_core_type_multiplexing(struct pmucat *cat, struct cli_core_type *type)
{
	struct pmucat_conditions options = { .flags = PMUCAT_FIT_NO_TRIAL |
						      PMUCAT_FIT_DRIVER_ONLY };
	struct pmucat_verdict result;

	if (type->is_checked)
		return;
	type->is_checked = true;
	type->is_multiplexed = type->event_count > ARRAY_SIZE(type->events) ||
			       pmucat_fit(cat, type->events, type->event_count, &options, &result,
					  nullptr) ||
			       result.answer != PMUCAT_FITS;
}

static void record_core_type_times(const struct cli_count_table *table, const struct cli_slot *slot)
{
	struct cli_target *target = slot->target;
	struct cli_core_time *time;

	if (target->interval_number != table->interval_number) {
		target->interval_number = table->interval_number;
		target->task_time = 0;
		memset(target->core_times, 0, sizeof(target->core_times));
	}
	if (slot->values.state != CLI_STATE_COUNTED)
		return;
	if (slot->event->match.source == PMUCAT_SOURCE_SOFTWARE && slot->values.percent == 100)
		target->task_time = slot->values.time_running;
	if (slot->core_type < 0)
		return;
	time = &target->core_times[slot->core_type];
	time->percent = MAX(time->percent, MAX(slot->values.percent, MIN_PERCENT));
	time->time_running = MAX(time->time_running, slot->values.time_running);
}

/* -x and -j round a percentage down to an integer. The task's whole time restores the decimals. */
static double restore_decimals(const struct cli_count_table *table, const struct cli_target *target,
			       double percent, double time_running)
{
	double candidates[] = { target->task_time, 0 };

	for (int i = 0; i < table->core_type_count; i++)
		candidates[1] += table->core_types[i].is_multiplexed ?
					 __builtin_inf() :
					 target->core_times[i].time_running;
	for (size_t i = 0; i < ARRAY_SIZE(candidates); i++) {
		double exact = candidates[i] ? 100 * time_running / candidates[i] : 0;

		if (exact && exact > percent - 0.01 && exact < percent + 1)
			return MIN(exact, 100);
	}
	if (percent)
		return percent;
	return time_running ? 0.5 : MIN_PERCENT;
}

static double get_core_type_percent(const struct cli_count_table *table,
				    const struct cli_slot *slot, double slot_percent)
{
	double own_percent = 0, other_percent = 0;
	bool are_others_multiplexed = false;
	bool is_multiplexed = table->core_types[slot->core_type].is_multiplexed;

	for (int i = 0; i < table->core_type_count; i++) {
		const struct cli_core_time *time = &slot->target->core_times[i];
		double percent = time->percent ?
					 restore_decimals(table, slot->target, time->percent,
							  time->time_running) :
					 0;

		if (i == slot->core_type) {
			own_percent = percent;
		} else {
			other_percent += percent;
			are_others_multiplexed |= table->core_types[i].is_multiplexed;
		}
	}
	/* A task is on one type at a time, so these are the counts of CPUs. */
	if (own_percent + other_percent > 100 + PERCENT_TOLERANCE)
		return 100;
	if (!is_multiplexed && (table->core_type_count == 1 || are_others_multiplexed ||
				own_percent + other_percent > 100 - PERCENT_TOLERANCE))
		return slot_percent > 0.99 * own_percent ? slot_percent : own_percent;
	if (is_multiplexed && !are_others_multiplexed)
		return MAX(100 - other_percent, own_percent);
	/* Assume that the types lose equal fractions of their time to multiplexing. */
	return 100 * own_percent / (own_percent + other_percent);
}

static void undo_slot_scaling(const struct cli_count_table *table, struct cli_slot *slot)
{
	struct cli_count_values *values = &slot->values;
	double percent, type_percent;

	/* No event of this core type ran, so the task never ran on it. */
	if (!slot->target->core_times[slot->core_type].percent)
		values->percent = 100;
	if (values->state != CLI_STATE_COUNTED)
		return;
	percent = restore_decimals(table, slot->target, values->percent, values->time_running);
	type_percent = get_core_type_percent(table, slot, percent);
	values->value *= type_percent / 100;
	values->percent = percent < type_percent ? 100 * percent / type_percent : 100;
}

void cli_undo_hybrid_scaling(struct cli_count_table *table)
{
	if (!table->core_type_count)
		return;
	for (int i = 0; i < table->core_type_count; i++)
		detect_core_type_multiplexing(table->events->sink->cat, &table->core_types[i]);
	cli_for_each_filled_slot(slot, table)
		record_core_type_times(table, slot);
	cli_for_each_filled_slot(slot, table)
		if (slot->core_type >= 0)
			undo_slot_scaling(table, slot);
}
