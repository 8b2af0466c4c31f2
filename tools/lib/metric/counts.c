// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The counts of a measurement's events, and the core type that did most of the work. */
/* checkpatch: STATIC_CONST_CHAR_ARRAY: other files compare the reason by its address. */
#include "core/event/format.h"
#include "lib/metric/counts.h"

const char pmucat_not_started_reason[] = "the event's group was not started";

void pmucat_add_count(struct pmucat_measurement *m, struct pmucat_input_event *event,
		      const struct pmucat_count *count, const struct pmucat_count_detail *detail)
{
	size_t index = event->public.nr_counts;

	if (!pmucat_check_allocation(m, pmucat_array_grow(&event->details, index, 1)))
		return;
	event->details[index] = detail ? *detail : (struct pmucat_count_detail){ .run_count = 1 };
	pmucat_append(m, event->counts, event->public.nr_counts, *count);
	event->public.counts = event->counts;
}

const struct pmucat_measured_event *pmucat_measurement_event(struct pmucat_measurement *measurement,
							     size_t index)
{
	if (index >= measurement->event_count)
		return nullptr;

	struct pmucat_input_event *event = measurement->events[index];
	struct pmucat_count *best = &event->public.best;

	*best = (struct pmucat_count){ };
	best->why = event->skip_reason ?: "there is no count of the event";
	for (size_t i = 0; i < event->public.nr_counts; i++)
		if (!i ||
		    (!event->counts[i].why && (best->why || event->counts[i].share > best->share)))
			*best = event->counts[i];
	return &event->public;
}

double pmucat_measurement_get_running_time(struct pmucat_measurement *measurement,
					   size_t event_index, size_t count_index)
{
	if (event_index >= measurement->event_count ||
	    count_index >= measurement->events[event_index]->public.nr_counts)
		return 0;
	return measurement->events[event_index]->details[count_index].time_running;
}

/* The maximum enabled time and the maximum value among the counts of one core PMU. */
struct pmu_activity {
	double time;
	double count;
};

static struct pmu_activity get_core_pmu_activity(struct pmucat_measurement *m, const char *pmu)
{
	struct pmu_activity load = { };

	for (size_t index = 0; index < m->event_count; index++) {
		const struct pmucat_input_event *event = m->events[index];

		if (!pmucat_is_core_event(&event->encoding) ||
		    !pmucat_span_equals(pmucat_encoding_get_pmu_name(&event->encoding), pmu))
			continue;
		for (size_t i = 0; i < event->public.nr_counts; i++) {
			const struct pmucat_count *count = &event->counts[i];

			if (count->why || !count->share)
				continue;
			load.time = max(load.time, event->details[i].time_running / count->share);
			load.count = max(load.count, count->value);
		}
	}
	return load;
}

/*
 * The time is exact for a task, but includes the idle time of whole CPUs. Counts such as slots and
 * cycles exclude that, but differ between core types. So a type's score is the smaller fraction.
 */
const char *pmucat_measurement_get_busiest_pmu(struct pmucat_measurement *measurement)
{
	struct pmu_activity loads[PMUCAT_MAX_CORE_PMUS], total = { };
	const char *busiest = nullptr;
	double best_fraction = 0;

	if (measurement->nr_cores < 2)
		return nullptr;
	for (u32 i = 0; i < measurement->nr_cores; i++) {
		loads[i] = get_core_pmu_activity(measurement, measurement->cores[i].pmu);
		total.time += loads[i].time;
		total.count += loads[i].count;
	}
	for (u32 i = 0; i < measurement->nr_cores && total.count; i++) {
		double fraction = loads[i].count / total.count;

		if (total.time)
			fraction = min(fraction, loads[i].time / total.time);
		if (fraction > best_fraction) {
			best_fraction = fraction;
			busiest = measurement->cores[i].pmu;
		}
	}
	return busiest;
}
