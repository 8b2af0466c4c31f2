/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that aggregates counts. Include that header. */
#ifndef PMUCAT_PUBLIC_RESULTS_H
#define PMUCAT_PUBLIC_RESULTS_H

/*
 * The readings of a measurement's events, from any source, summed over the keys that the caller
 * does not keep. Memory grows with the number of distinct keys, and not with the number of
 * readings, intervals or repeated runs. Not thread-safe.
 */
struct pmucat_results;
/* The readings that have one key. */
struct pmucat_series;

#define PMUCAT_BY_AGGREGATION_ID (1U << 0)
#define PMUCAT_BY_CGROUP (1U << 1)

/**
 * pmucat_results_new() - Create empty results for a measurement.
 * @measurement: the measurement, which must outlive the results
 * @kept_keys: PMUCAT_BY_* bits. Each distinct value of those keys gets its own view
 * @results: receives the results; free them with pmucat_results_free()
 * @error: receives the error details; may be NULL
 *
 * Return: 0, -EINVAL for an unknown bit, or -ENOMEM.
 */
int pmucat_results_new(struct pmucat_measurement *measurement, unsigned int kept_keys,
		       struct pmucat_results **results, struct pmucat_error *error);

/**
 * pmucat_results_free() - Free results. The measurement keeps the counts that were selected last.
 * @results: the results, or NULL
 */
void pmucat_results_free(struct pmucat_results *results);

/**
 * struct pmucat_series_key - The key of a series. Zero the members that you do not set.
 * @event_index: as for pmucat_measurement_event()
 * @group: distinguishes the counts of an event that is in several groups of a run
 * @run: distinguishes the runs that are open at the same time
 * @aggregation_id: the CPU, core, socket or thread, such as "CPU3"; or NULL
 * @cgroup: a path in the cgroup hierarchy; or NULL for all tasks
 */
struct pmucat_series_key {
	size_t event_index;
	unsigned int group;
	unsigned int run;
	const char *aggregation_id;
	const char *cgroup;
};

/**
 * pmucat_results_get_series() - Find or create the series of a key.
 * @results: the results
 * @key: the key; copied
 * @series: receives the series, which is valid until pmucat_results_end_runs()
 * @error: receives the error details; may be NULL
 *
 * Any number of CPUs, threads and PMU instances may share a series. A cgroup is left out of a sum
 * that has one of its ancestors. A time such as duration_time, if it has neither an aggregation id
 * nor a cgroup, belongs to every view. The series replaces the count that the measurement already
 * has for that event and group.
 *
 * Return: 0, -EINVAL for an unknown event, or -ENOMEM.
 */
int pmucat_results_get_series(struct pmucat_results *results, const struct pmucat_series_key *key,
			      struct pmucat_series **series, struct pmucat_error *error);

/**
 * struct pmucat_series_reading - What one CPU, thread or PMU instance counted in one interval.
 * @value: the count, already extrapolated from @time_running to @time_enabled
 * @time_enabled: how long it should have counted, in one unit for all readings of the event
 * @time_running: how long it did. If only this is 0, the count is estimated from the sum's other
 *	readings
 * @time_missed: further time that @value does not cover, as when a CPU was offline. It only lowers
 *	the running ratio
 * @reason: the reason that there is no @value, and hence no sum; or NULL. Copied
 * @is_idle: there was nothing to count, so @reason applies only to a sum of idle readings
 * @schedule_id: for a source without a plan: equal for events that ran together. Unless it is 0,
 *	the first one of a sum becomes the group of its count
 */
struct pmucat_series_reading {
	double value;
	double time_enabled;
	double time_running;
	double time_missed;
	const char *reason;
	bool is_idle;
	unsigned int schedule_id;
};

/**
 * pmucat_series_add_reading() - Add a reading to the current interval.
 * @series: the series
 * @reading: the reading
 */
void pmucat_series_add_reading(struct pmucat_series *series,
			       const struct pmucat_series_reading *reading);

/**
 * pmucat_results_end_interval() - Start the next interval of the open runs.
 * @results: the results
 */
void pmucat_results_end_interval(struct pmucat_results *results);

/**
 * pmucat_results_end_runs() - End the open runs, and free their series.
 * @results: the results
 * @error: receives the error details; may be NULL
 *
 * Runs with the same events and groups are repeats, and their counts are averaged. Other runs are
 * the passes of one measurement, and are numbered from 0. An event that has no value in one of its
 * passes has none in the others.
 *
 * Return: 0, -E2BIG if an event gets more than PMUCAT_MAX_COUNTS counts, or -ENOMEM.
 */
int pmucat_results_end_runs(struct pmucat_results *results, struct pmucat_error *error);

/**
 * struct pmucat_view - One value of the kept keys.
 * @aggregation_id: as in the series' keys; NULL if it is not kept, or they have none
 * @cgroup: likewise
 */
struct pmucat_view {
	const char *aggregation_id;
	const char *cgroup;
};

/**
 * pmucat_results_get_view() - Get a view. Views are in the order of their first series.
 * @results: the results
 * @index: from 0. There is always at least one view
 *
 * Return: the view, or NULL past the last.
 */
const struct pmucat_view *pmucat_results_get_view(const struct pmucat_results *results,
						  size_t index);

/**
 * enum pmucat_period - Which readings a count covers.
 * @PMUCAT_PERIOD_INTERVAL: those of the current interval
 * @PMUCAT_PERIOD_OPEN_RUNS: those of all intervals of the open runs
 * @PMUCAT_PERIOD_ENDED_RUNS: those of the runs that have ended
 */
enum pmucat_period {
	PMUCAT_PERIOD_INTERVAL,
	PMUCAT_PERIOD_OPEN_RUNS,
	PMUCAT_PERIOD_ENDED_RUNS,
};

/**
 * pmucat_results_select_view() - Set the measurement's counts to those of one view.
 * @results: the results
 * @index: as for pmucat_results_get_view()
 * @period: which readings to use
 * @error: receives the error details; may be NULL
 *
 * The counts replace those of the previously selected view. pmucat_measurement_event() and
 * pmucat_measurement_figure() then return the values of this view.
 *
 * Return: 0, -EINVAL past the last view, or -ENOMEM.
 */
int pmucat_results_select_view(struct pmucat_results *results, size_t index,
			       enum pmucat_period period, struct pmucat_error *error);

/**
 * pmucat_measurement_get_running_time() - Get the running time of one of an event's counts.
 * @measurement: the measurement
 * @event_index: as for pmucat_measurement_event()
 * @count_index: an index into that event's counts
 *
 * Return: the sum of its readings' @time_running, or 0 if it is not from readings.
 */
double pmucat_measurement_get_running_time(struct pmucat_measurement *measurement,
					   size_t event_index, size_t count_index);

#define PMUCAT_NO_EVENT ((size_t)-1)

/**
 * enum pmucat_event_source - What counts an event.
 * @PMUCAT_SOURCE_CORE: a core PMU
 * @PMUCAT_SOURCE_UNCORE: any other PMU
 * @PMUCAT_SOURCE_SOFTWARE: the kernel
 * @PMUCAT_SOURCE_TIME: the tool itself, as for duration_time
 */
enum pmucat_event_source {
	PMUCAT_SOURCE_CORE,
	PMUCAT_SOURCE_UNCORE,
	PMUCAT_SOURCE_SOFTWARE,
	PMUCAT_SOURCE_TIME,
};

/**
 * struct pmucat_event_match - How an externally counted event maps to a measurement's events.
 * @event_index: the measurement's event that counts the same, or PMUCAT_NO_EVENT
 * @sum_index: its event that is the sum of this one over all instances, or PMUCAT_NO_EVENT
 * @scale: what perf multiplied the count by; 0 if the unit is not known for this event
 * @source: the kind of PMU that counts the event
 * @instance_count: how many instances the host has for @sum_index; 0 if that is not known
 * @is_label: the name is a label from a plan's perf command
 * @is_hybrid: the event counts on one of several core types
 * @pmu: its PMU, without an instance's number. For the kernel's events, the only core PMU
 * @instance: the PMU instance that the name has, such as "uncore_imc_0"; or empty
 */
struct pmucat_event_match {
	size_t event_index;
	size_t sum_index;
	double scale;
	enum pmucat_event_source source;
	unsigned int instance_count;
	bool is_label;
	bool is_hybrid;
	char pmu[PMUCAT_ID_SIZE];
	char instance[PMUCAT_ID_SIZE];
};

/**
 * pmucat_measurement_match_event() - Look up the event of a count from an external source.
 * @measurement: the measurement. It gains the event if an equivalent formula can use it
 * @name: any string for the event
 * @unit: the unit that perf printed with the count, or an empty string
 * @match: receives the mapping
 *
 * Return: 0 even if the measurement does not need the event; -ENOENT if @name is not an event of
 * the handle's CPU; or -ENOMEM.
 */
int pmucat_measurement_match_event(struct pmucat_measurement *measurement, const char *name,
				   const char *unit, struct pmucat_event_match *match);

#endif
