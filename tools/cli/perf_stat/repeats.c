// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Nothing separates runs that were appended from standard error, or with -j. They are found as a
 * sequence of lines that repeats as a whole. Any other event that recurs is in several groups.
 */
#include "cli/perf_stat/table.h"

struct sequence {
	struct cli_slot **slots;
	size_t length;
};

static bool are_same_line(const struct cli_slot *a, const struct cli_slot *b)
{
	return a->first_occurrence == b->first_occurrence && a->values.value == b->values.value &&
	       a->values.time_running == b->values.time_running;
}

static bool is_double_count_of(const struct cli_count_values *a, const struct cli_count_values *b)
{
	if (!a->time_running)
		return a->value > CLI_DOUBLE_COUNT_RATIO * b->value;
	return a->time_running * b->percent > CLI_DOUBLE_COUNT_RATIO * b->time_running * a->percent;
}

/* perf's metrics may repeat their uncore events within one run, which has only one duration. */
static bool repeats_with_period(struct sequence sequence, size_t period)
{
	bool has_double_count = false, has_other_duration = false;

	if (sequence.length % period)
		return false;
	for (size_t i = period; i < sequence.length; i++) {
		const struct cli_slot *earlier = sequence.slots[i - period];
		const struct cli_slot *later = sequence.slots[i];

		/* perf 6.1 sorts the threads of each event by their counts. */
		if (earlier->first_occurrence != later->first_occurrence &&
		    (later->target->type != CLI_TARGET_THREAD || later->event != earlier->event ||
		     later->occurrence < i / period))
			return false;
		if (later->event->match.source == PMUCAT_SOURCE_UNCORE)
			has_double_count |= is_double_count_of(&earlier->values, &later->values);
		else if (later->event->match.source == PMUCAT_SOURCE_TIME)
			has_other_duration |= earlier->values.value != later->values.value;
	}
	return !has_double_count || has_other_duration;
}

static size_t find_repeat_period(struct sequence sequence)
{
	for (size_t period = 1; period <= sequence.length / 2; period++)
		if (repeats_with_period(sequence, period))
			return period;
	return sequence.length;
}

static struct sequence collect_known_event_slots(const struct cli_count_table *table,
						 bool drops_duplicates)
{
	struct sequence sequence = { .slots = cli_check_alloc(calloc(table->slot_count + 1,
								     sizeof(struct cli_slot *))) };

	for (size_t i = 0; i < table->slot_count; i++)
		if (table->slots[i]->event->is_known &&
		    !(drops_duplicates && i && are_same_line(table->slots[i - 1], table->slots[i])))
			sequence.slots[sequence.length++] = table->slots[i];
	return sequence;
}

static int flush_run(struct cli_count_table *table)
{
	int err = cli_flush_interval(table);

	return err ?: pmucat_results_end_runs(table->events->sink->results, table->error);
}

/* Feeds each repeat through a table of its own, as if a header had separated them. */
static int flush_slots_as_run(const struct cli_count_table *source, struct cli_slot **slots,
			      size_t count)
{
	struct cli_count_table table;
	struct cli_count_line line;
	int err;

	cli_init_count_table(&table, source->events, source->error);
	table.is_from_pmucat = source->is_from_pmucat;
	table.is_cpu_wide = source->is_cpu_wide;
	table.prints_idle_threads = source->prints_idle_threads;
	for (size_t i = 0; i < count; i++) {
		const struct cli_slot *slot = slots[i];

		cli_init_line(&line, source->format);
		line.target_type = slot->target->type;
		line.has_cgroup = slot->target->cgroup;
		line.run = slot->run;
		line.group = slot->group;
		line.values = slot->values;
		cli_copy_string(line.target, sizeof(line.target), slot->target->id ?: "");
		cli_copy_string(line.cgroup, sizeof(line.cgroup), slot->target->cgroup ?: "");
		cli_insert_line(&table, slot->event, &line);
	}
	err = flush_run(&table);
	cli_free_count_table(&table);
	return err;
}

int cli_flush_repeated_runs(struct cli_count_table *table)
{
	struct sequence sequence = collect_known_event_slots(table, false);
	size_t period = find_repeat_period(sequence);
	int err = 0;

	/* A line that was pasted twice must not hide the period. */
	if (period == sequence.length) {
		free(sequence.slots);
		sequence = collect_known_event_slots(table, true);
		period = find_repeat_period(sequence);
	}
	if (period == sequence.length)
		err = flush_run(table);
	for (size_t i = 0; period < sequence.length && i < sequence.length && !err; i += period)
		err = flush_slots_as_run(table, sequence.slots + i, period);
	free(sequence.slots);
	return err;
}
