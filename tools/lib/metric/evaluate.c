// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Computes metric values. A timeslice is the time that one group of one run covers. A formula takes
 * all its counts from one slice if any has them; otherwise each operand is evaluated likewise.
 * If several runs have such a slice, each count is the mean over those runs.
 */
#include <math.h>
#include <stdint.h>

#include "lib/metric/counts.h"
#include "lib/metric/events.h"

#define OVERFLOW_REASON "the metric's value is too large"

/* In percentage points. Multiplexing and vendors' estimates cause smaller errors. */
constexpr double RANGE_TOLERANCE = 5;

/* Planned counts are usable, so that a plan's metrics can report their groups. */
static bool is_usable_count(const struct pmucat_count *count)
{
	return !count->why || count->why == pmucat_not_started_reason;
}

static bool covers_whole_run(const struct pmucat_count *count)
{
	return !count->why && count->share >= 1;
}

/* Returns the count of @event in the group of @slice, or else one that covers the whole run. */
static const struct pmucat_count *find_count_in_timeslice(const struct pmucat_input_event *event,
							  const struct pmucat_count *slice)
{
	const struct pmucat_count *whole = nullptr;

	for (size_t i = 0; i < event->public.nr_counts; i++) {
		const struct pmucat_count *count = &event->counts[i];

		if (count->run != slice->run || !is_usable_count(count))
			continue;
		if (count->group == slice->group)
			return count;
		if (!whole && covers_whole_run(count))
			whole = count;
	}
	return whole;
}

/*
 * Returns -1 if @slice lacks a collected event. Otherwise, in order of weight: whether it has been
 * read, how many of the counts are from its own group, and its running ratio.
 */
static double score_timeslice(const struct pmucat_measurement *m, const struct pmucat_count *slice)
{
	double score = slice->share / 2 + (slice->why ? 0 : PMUCAT_MAX_GROUP + 1);

	for (u32 i = 0; i < m->collected_count; i++) {
		const struct pmucat_count *count = find_count_in_timeslice(m->collected[i], slice);

		if (!count)
			return -1;
		score += count->group == slice->group;
	}
	return score;
}

/*
 * Returns the collected event whose counts are the candidate slices: the one with the fewest. A
 * multiplexed event is preferred, as every usable slice is one of its groups.
 */
static const struct pmucat_input_event *
find_event_with_fewest_counts(const struct pmucat_measurement *m)
{
	const struct pmucat_input_event *anchor = nullptr;
	size_t min_cost = SIZE_MAX;

	for (u32 i = 0; i < m->collected_count; i++) {
		const struct pmucat_input_event *event = m->collected[i];
		size_t cost = event->public.nr_counts;

		cost += cost && covers_whole_run(event->counts) ? SIZE_MAX / 2 : 0;
		if (cost < min_cost) {
			min_cost = cost;
			anchor = event;
		}
	}
	return anchor;
}

/* The best slice of each run that has all of a formula's events. A count identifies each. */
struct timeslices {
	u32 id;
	size_t count;
	struct scored_slice {
		const struct pmucat_count *count;
		double score;
	} list[];
};

/* Keeps the best slice of each run, and only one of the runs that have not been read. */
static void keep_best_timeslice(struct timeslices *slices, const struct pmucat_count *count,
				double score)
{
	struct scored_slice *slice = slices->list;

	while (slice < slices->list + slices->count && slice->count->run != count->run &&
	       !slice->count->why && !count->why)
		slice++;
	if (slice == slices->list + slices->count)
		slices->count++;
	else if (score <= slice->score)
		return;
	*slice = (struct scored_slice){ .count = count, .score = score };
}

/* Returns nullptr if no slice has all events below @operation; else the caller frees the result. */
static struct timeslices *find_common_timeslices(struct pmucat_measurement *m,
						 const struct pmucat_operation *operation)
{
	const struct pmucat_input_event *anchor;
	struct timeslices *slices;

	if (!pmucat_collect_events(m, operation, PMUCAT_MAX_GROUP) || !m->collected_count)
		return nullptr;
	anchor = find_event_with_fewest_counts(m);
	slices = calloc(1, sizeof(*slices) + anchor->public.nr_counts * sizeof(*slices->list));
	pmucat_check_allocation(m, slices);
	if (!slices)
		return nullptr;
	slices->id = ++m->slice_count;
	for (size_t i = 0; i < anchor->public.nr_counts; i++) {
		const struct pmucat_count *count = &anchor->counts[i];
		double score = is_usable_count(count) ? score_timeslice(m, count) : -1;

		if (score >= 0)
			keep_best_timeslice(slices, count, score);
	}
	if (slices->count)
		return slices;
	free(slices);
	return nullptr;
}

struct evaluation {
	struct pmucat_measurement *m;
	struct pmucat_selected_metric *selected; /* collects the groups that are used; or nullptr */
};

static void add_used_group(struct pmucat_selected_metric *selected, unsigned int group)
{
	size_t count = selected->result.nr_groups, index = 0;

	while (index < count && selected->groups[index] < group)
		index++;
	if (count == ARRAY_SIZE(selected->groups) ||
	    (index < count && selected->groups[index] == group))
		return;
	memmove(selected->groups + index + 1, selected->groups + index,
		(count - index) * sizeof(group));
	selected->groups[index] = group;
	selected->result.nr_groups++;
}

/* Returns the mean of @event over the runs of @slices, weighted by their numbers of repeats. */
static struct pmucat_value get_mean_event_count(const struct evaluation *evaluation,
						const struct pmucat_input_event *event,
						const struct timeslices *slices)
{
	const char *reason = event->public.nr_counts ? event->counts->why : event->skip_reason;
	struct pmucat_value missing = { .reason = reason ?: "", .event = event };
	struct pmucat_value mean = { .running_ratio = 1, .event = event };
	double run_count = 0;

	if (!slices)
		return missing;
	for (size_t i = 0; i < slices->count; i++) {
		const struct pmucat_count *slice = slices->list[i].count;
		const struct pmucat_count *count = find_count_in_timeslice(event, slice);
		unsigned int weight;

		if (!count)
			return missing;
		if (evaluation->selected)
			add_used_group(evaluation->selected, slice->group);
		weight = event->details[count - event->counts].run_count;
		mean.number += weight * count->value;
		mean.running_ratio = min(mean.running_ratio, count->share);
		mean.reason = mean.reason ?: count->why;
		run_count += weight;
	}
	mean.number /= run_count;
	/* Tool events count nanoseconds, and formulas expect seconds. */
	if (event->encoding.event_type == PMUCAT_EVENT_TYPE_TOOL)
		mean.number /= 1e9;
	mean.count = slices->list->count;
	return mean;
}

static bool differ_in_timeslice(const struct pmucat_count *a, const struct pmucat_count *b)
{
	return a && b &&
	       (a->run != b->run ||
		(a->group != b->group && !(covers_whole_run(a) && covers_whole_run(b))));
}

/* Returns @value with the running ratio, flags and reason of @other, on which it depends. */
static struct pmucat_value merge_value_state(struct pmucat_value value,
					     const struct pmucat_value *other)
{
	value.running_ratio = min(value.running_ratio, other->running_ratio);
	value.is_split |= other->is_split || differ_in_timeslice(value.count, other->count);
	value.is_estimate |= other->is_estimate;
	value.count = value.count ?: other->count;
	if (other->reason && (!value.reason || value.reason == pmucat_not_started_reason)) {
		value.reason = other->reason;
		value.event = other->event;
	}
	return value;
}

static struct pmucat_value combine_operands(enum pmucat_opcode opcode,
					    const struct pmucat_value *operands)
{
	struct pmucat_value value = merge_value_state(operands[0], &operands[1]);
	bool is_or = opcode == PMUCAT_OP_OR;

	if (opcode == PMUCAT_OP_IF)
		return merge_value_state(operands[2].reason ? value : operands[!operands[2].number],
					 &operands[2]);
	/* One operand of AND or OR can determine the result, even if the other has no value. */
	for (u32 i = 0; i < 2 && (is_or || opcode == PMUCAT_OP_AND); i++) {
		if (operands[i].reason || !!operands[i].number != is_or)
			continue;
		value = operands[i];
		value.number = is_or;
		return value;
	}
	if (value.reason)
		return value;
	value.number = pmucat_apply_operator(opcode, operands[0].number, operands[1].number);
	if (isfinite(value.number))
		return value;
	value.reason = operands[1].number ? OVERFLOW_REASON : "a divisor in the formula is zero";
	value.event = nullptr;
	return value;
}

/* Without @slices, this looks for slices that have all the events of @operation. */
static struct pmucat_value evaluate_operation(const struct evaluation *evaluation,
					      const struct pmucat_operation *operation,
					      const struct timeslices *slices);

static bool has_any_count(const struct pmucat_formula *formula)
{
	pmucat_for_each_operation(operation, formula)
		if (operation->opcode == PMUCAT_OP_EVENT && operation->event->public.nr_counts)
			return true;
	return false;
}

/*
 * Returns @value if it has a number, and else that of the first alternative that has one.
 * An alternative with some of its counts gives the reason, which names the count that it lacks.
 */
static struct pmucat_value try_alternatives(const struct evaluation *evaluation,
					    struct pmucat_value value,
					    const struct pmucat_alternative *alternative)
{
	for (; alternative && value.reason; alternative = alternative->next)
		if (has_any_count(alternative->formula))
			value = evaluate_operation(evaluation, alternative->formula->root, nullptr);
	return value;
}

static struct pmucat_value evaluate_metric(const struct evaluation *evaluation,
					   struct pmucat_bound_metric *metric,
					   const struct timeslices *slices)
{
	struct pmucat_cached_value *cached = &metric->cache[!slices];
	u32 slice_id = slices ? slices->id : 0;

	if (cached->evaluation_id != evaluation->m->evaluation_id || cached->slice_id != slice_id) {
		cached->value = evaluate_operation(evaluation, metric->formula->root, slices);
		cached->value = try_alternatives(evaluation, cached->value, metric->alternatives);
		cached->evaluation_id = evaluation->m->evaluation_id;
		cached->slice_id = slice_id;
	}
	return cached->value;
}

static struct pmucat_value evaluate_operation(const struct evaluation *evaluation,
					      const struct pmucat_operation *operation,
					      const struct timeslices *slices)
{
	struct pmucat_value operands[3] = { }, value;
	struct timeslices *found = nullptr;

	if (operation->opcode == PMUCAT_OP_NUMBER || operation->opcode == PMUCAT_OP_ESTIMATE)
		return (struct pmucat_value){
			.number = operation->number,
			.running_ratio = 1,
			.is_estimate = operation->opcode == PMUCAT_OP_ESTIMATE,
		};
	if (operation->opcode == PMUCAT_OP_ERROR || operation->opcode == PMUCAT_OP_UNKNOWN)
		return (struct pmucat_value){ .reason = operation->reason };
	if (operation->opcode == PMUCAT_OP_METRIC)
		return evaluate_metric(evaluation, operation->metric, slices);
	if (!slices) {
		found = find_common_timeslices(evaluation->m, operation);
		slices = found;
	}
	if (operation->opcode == PMUCAT_OP_EVENT) {
		value = get_mean_event_count(evaluation, operation->event, slices);
		value = try_alternatives(evaluation, value, operation->event->alternatives);
	} else {
		for (u32 i = 0; i < pmucat_get_operand_count(operation); i++)
			operands[i] = evaluate_operation(evaluation, operation->operands[i],
							 slices);
		value = combine_operands(operation->opcode, operands);
	}
	free(found);
	return value;
}

static const char *format_no_value_reason(struct pmucat_selected_metric *selected,
					  const struct pmucat_value *value)
{
	struct pmucat_text text = pmucat_text_init(selected->message, sizeof(selected->message));

	if (!value->reason || !value->event)
		return value->reason;
	if (*value->reason)
		pmucat_text_printf(&text, "%s is not counted: %s", value->event->public.label,
				   value->reason);
	else
		pmucat_text_printf(&text, "there is no count of %s", value->event->public.label);
	return selected->message;
}

static const char *format_errata(struct pmucat_measurement *m,
				 struct pmucat_selected_metric *selected)
{
	pmucat_collect_events(m, selected->metric->formula->root, PMUCAT_MAX_PLAN);
	for (u32 i = 0; i < m->collected_count; i++) {
		const struct pmucat_event *entry = m->collected[i]->encoding.event;

		if (entry && entry->errata && m->collected[i]->public.nr_counts) {
			snprintf(selected->message, sizeof(selected->message), "%s: %s",
				 entry->name, entry->errata);
			return selected->message;
		}
	}
	return nullptr;
}

const struct pmucat_figure *pmucat_measurement_figure(struct pmucat_measurement *measurement,
						      size_t index)
{
	if (index >= measurement->selected_count)
		return nullptr;

	struct pmucat_selected_metric *selected = measurement->selected[index];
	struct evaluation evaluation = { .m = measurement, .selected = selected };
	struct pmucat_value value = { .reason = selected->skip_reason };
	struct pmucat_value threshold = { .reason = "" };
	struct pmucat_bound_metric *metric = selected->metric;
	struct pmucat_figure *result = &selected->result;

	result->groups = selected->groups;
	result->nr_groups = 0;
	measurement->evaluation_id++;
	if (!value.reason)
		value = evaluate_metric(&evaluation, metric, nullptr);
	if (!value.reason && !isfinite(value.number * metric->public.factor))
		value = (struct pmucat_value){ .reason = OVERFLOW_REASON };
	evaluation.selected = nullptr;
	if (metric->threshold && !value.reason)
		threshold = evaluate_operation(&evaluation, metric->threshold->root, nullptr);

	result->why = format_no_value_reason(selected, &value);
	result->value = value.reason ? NAN : value.number * metric->public.factor;
	result->is_pending = value.reason == pmucat_not_started_reason;
	result->share = value.running_ratio;
	result->is_split = value.is_split;
	result->is_estimate = value.is_estimate && !value.reason;
	result->is_out_of_range = selected->has_range && !value.reason &&
				  (result->value < -RANGE_TOLERANCE ||
				   result->value > 100 + RANGE_TOLERANCE);
	result->errata = result->is_out_of_range ? format_errata(measurement, selected) : nullptr;
	result->is_judged = !threshold.reason && !result->is_out_of_range;
	result->is_over_threshold = result->is_judged && threshold.number;
	return result;
}
