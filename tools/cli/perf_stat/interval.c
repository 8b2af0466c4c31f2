// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Turns the slots of an interval into readings. */
#include "cli/perf_stat/coverage.h"

/* A first timestamp this many intervals from 0 shows that the start of the file was cut. */
constexpr double MAX_FIRST_INTERVAL_RATIO = 1.75;
/* Without running times all lines have this weight, whose sum stays below one nanosecond. */
constexpr double NOMINAL_TIME_ENABLED = 1.0 / (1ULL << 40);

static const char *const state_reasons[] = {
	[CLI_STATE_NOT_COUNTED] = "the file has " CLI_NOT_COUNTED,
	[CLI_STATE_NOT_SUPPORTED] = "not supported, according to the file",
};

static struct pmucat_series_reading slot_to_reading(const struct cli_count_table *table,
						    const struct cli_slot *slot)
{
	const struct cli_count_values *values = &slot->values;
	/* 0.00 with a count is a percentage that was rounded down. */
	double ratio = (values->percent ?: 0.5) / 100;
	struct pmucat_series_reading reading = { .reason = state_reasons[values->state] };

	if (!cli_is_slot_filled(table, slot))
		return (struct pmucat_series_reading){ .is_idle = true };
	/* Not counted at 100% means no enabled time: the task slept, or never ran on this CPU. */
	if (values->state != CLI_STATE_COUNTED) {
		reading.is_idle = values->state == CLI_STATE_NOT_COUNTED && values->percent == 100;
		return reading;
	}
	reading.value = slot->event->match.scale ? values->value / slot->event->match.scale : 0;
	reading.time_running = values->time_running ?: NOMINAL_TIME_ENABLED * ratio;
	reading.time_enabled = reading.time_running / ratio;
	/* The events of a group have the same running time. */
	if (slot->group)
		reading.schedule_id = slot->group;
	else if (values->time_running)
		reading.schedule_id = (unsigned int)(uint64_t)MIN(values->time_running, 1e19);
	else
		reading.schedule_id = (unsigned int)(values->percent * 100 + 1.5);
	return reading;
}

static int add_reading_to_results(const struct cli_count_table *table,
				  struct cli_contribution *contribution)
{
	const struct cli_column_count *count = contribution->count;
	const struct cli_run_event *run_event = count->name->run_event;
	const struct cli_slot *slot = contribution->slot;
	struct pmucat_series_reading reading;

	if (!run_event || (count->is_dropped && !contribution->series))
		return 0;
	if (!contribution->series) {
		struct pmucat_series_key key = {
			.event_index = run_event->event_index,
			.group = count->group,
			.run = run_event->run,
			.aggregation_id = slot->target->id,
			.cgroup = slot->target->cgroup,
		};
		int err = pmucat_results_get_series(table->events->sink->results, &key,
						    &contribution->series, table->error);

		if (err)
			return err;
	}
	reading = slot_to_reading(table, slot);
	if (count->name->reason || count->reason) {
		reading.reason = count->name->reason ?: count->reason;
		reading.is_idle = false;
	}
	pmucat_series_add_reading(contribution->series, &reading);
	return 0;
}

static int add_time_reading(const struct cli_count_table *table, struct cli_run_event *run_event,
			    const struct pmucat_series_reading *reading)
{
	struct pmucat_series_key key = { .event_index = run_event->event_index,
					 .run = run_event->run };
	int err = pmucat_results_get_series(table->events->sink->results, &key, &run_event->series,
					    table->error);

	if (!err)
		pmucat_series_add_reading(run_event->series, reading);
	return err;
}

/* perf repeats a time for each target, group and cgroup, or prints 0 for all but the first. */
static int add_time_event(struct cli_count_table *table, const struct cli_slot *slot)
{
	const struct cli_target *target = slot->target;
	bool is_duration = strstr(slot->event->name, "duration_time");
	/* The newest perf, however, reads user_time and system_time for each CPU. */
	bool is_per_cpu = !is_duration && !slot->occurrence && !target->cgroup &&
			  (target->type == CLI_TARGET_CPU || target->type == CLI_TARGET_AGGREGATE);
	struct cli_run_event *run_event =
		cli_intern_run_event(table, slot->event->match.event_index, slot->run);
	struct pmucat_series_reading reading = slot_to_reading(table, slot);

	if (reading.value && run_event->interval_number == table->interval_number && !is_per_cpu)
		return 0;
	if (reading.value)
		run_event->interval_number = table->interval_number;
	reading.is_idle = !reading.value;
	if (!cli_is_slot_filled(table, slot) && !is_duration && !slot->occurrence) {
		reading.reason =
			"the file lacks a line for user_time or system_time in some interval";
		reading.is_idle = false;
	}
	return add_time_reading(table, run_event, &reading);
}

/* The timestamps give the duration of an interval that has no duration_time. */
static int add_duration_from_timestamps(struct cli_count_table *table)
{
	const struct cli_count_event *event = cli_intern_count_event(table->events, "duration_time",
								     "");
	double duration = table->time - table->previous_time;
	struct pmucat_series_reading reading = { .value = duration * 1e9,
						 .time_enabled = duration * 1e9,
						 .time_running = duration * 1e9 };
	struct cli_run_event *run_event;

	if (!event || event->match.event_index == PMUCAT_NO_EVENT)
		return 0;
	run_event = cli_intern_run_event(table, event->match.event_index, 0);
	if (run_event->interval_number == table->interval_number)
		return 0;
	if (table->interval_number == 1)
		table->assumed_first_duration = duration;
	/* The last interval is short, so compare with the second one only if a third follows. */
	if (table->interval_number == 3 &&
	    table->assumed_first_duration > MAX_FIRST_INTERVAL_RATIO * table->previous_duration)
		reading.reason = "the file lacks the start of the run, so its duration is unknown";
	return add_time_reading(table, run_event, &reading);
}

static int add_slot_readings(struct cli_count_table *table, struct cli_slot *slot)
{
	const struct pmucat_event_match *match = &slot->event->match;
	int err = 0;

	if (match->source == PMUCAT_SOURCE_TIME && match->event_index != PMUCAT_NO_EVENT)
		return add_time_event(table, slot);
	for (size_t role = 0; role < ARRAY_SIZE(slot->contributions) && !err; role++)
		if (slot->contributions[role].count)
			err = add_reading_to_results(table, &slot->contributions[role]);
	return err;
}

int cli_flush_interval(struct cli_count_table *table)
{
	int err = cli_bind_slots_to_counts(table);

	if (err)
		return err;
	if (table->has_time) {
		cli_for_each_filled_slot(slot, table) {
			slot->run_value += slot->values.value;
			slot->is_extrapolated |= slot->values.percent < 100;
			slot->run_time_running += slot->values.time_running;
		}
	}
	cli_invalidate_incomplete_counts(table);
	cli_undo_hybrid_scaling(table);
	for (size_t i = 0; i < table->slot_count && !err; i++)
		err = add_slot_readings(table, table->slots[i]);
	if (!err && table->has_time && table->known_count)
		err = add_duration_from_timestamps(table);
	pmucat_results_end_interval(table->events->sink->results);
	table->previous_duration = table->time - table->previous_time;
	table->previous_time = table->time;
	table->interval_number++;
	return err;
}
