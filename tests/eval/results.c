// SPDX-License-Identifier: GPL-2.0
/* The views and periods of pmucat_results, through the public API. */
#include <stdlib.h>
#include <string.h>

#include "../common/checks.h"
#include "pmucat.h"

enum { INSTRUCTIONS, CYCLES, DURATION };

static struct pmucat *cat;
static struct pmucat_measurement *measurement;
static struct pmucat_results *results;

static void recreate_measurement_and_results(unsigned int kept_keys)
{
	struct pmucat_request options = {
		.metrics = (const char *const[]){ "ipc" },
		.nr_metrics = 1,
		.events = (const char *const[]){ "rc0", "r3c", "duration_time" },
		.nr_events = 3,
	};

	pmucat_results_free(results);
	pmucat_measurement_free(measurement);
	if (pmucat_measurement_new(cat, &options, &measurement, nullptr) ||
	    pmucat_results_new(measurement, kept_keys, &results, nullptr))
		abort();
}

static void add_reading(struct pmucat_series_key key, struct pmucat_series_reading reading)
{
	struct pmucat_series *series;

	if (pmucat_results_get_series(results, &key, &series, nullptr))
		abort();
	pmucat_series_add_reading(series, &reading);
}

static void add_unscaled_count(size_t event_index, const char *id, const char *cgroup, double value)
{
	struct pmucat_series_key key = { .event_index = event_index,
					 .aggregation_id = id,
					 .cgroup = cgroup };

	add_reading(key, (struct pmucat_series_reading){
				 .value = value, .time_enabled = 10, .time_running = 10 });
}

static struct pmucat_count select_view_and_get_count(size_t view_index, enum pmucat_period period,
						     size_t event_index)
{
	if (pmucat_results_select_view(results, view_index, period, nullptr))
		abort();
	return pmucat_measurement_event(measurement, event_index)->best;
}

static double select_view_and_get_ipc(size_t view_index, enum pmucat_period period)
{
	if (pmucat_results_select_view(results, view_index, period, nullptr))
		abort();
	return pmucat_measurement_figure(measurement, 0)->value;
}

static void add_counts_for_two_cpus(void)
{
	add_unscaled_count(DURATION, nullptr, nullptr, 7);
	add_unscaled_count(INSTRUCTIONS, "CPU0", "a", 100);
	add_unscaled_count(CYCLES, "CPU0", "a", 100);
	add_unscaled_count(INSTRUCTIONS, "CPU1", "a", 900);
	add_unscaled_count(CYCLES, "CPU1", "a", 300);
	add_unscaled_count(INSTRUCTIONS, "CPU1", "a/b", 40);
	add_unscaled_count(CYCLES, "CPU1", "a/b", 10);
}

static void test_views(void)
{
	recreate_measurement_and_results(0);
	add_counts_for_two_cpus();
	check(select_view_and_get_ipc(0, PMUCAT_PERIOD_INTERVAL) == 2.5 &&
		      !pmucat_results_get_view(results, 1),
	      "without kept keys, one view has the sums, less the inner cgroup");

	recreate_measurement_and_results(PMUCAT_BY_AGGREGATION_ID);
	add_counts_for_two_cpus();
	check(!strcmp(pmucat_results_get_view(results, 1)->aggregation_id, "CPU1") &&
		      !pmucat_results_get_view(results, 2),
	      "each aggregation id has a view");
	check(select_view_and_get_ipc(0, PMUCAT_PERIOD_INTERVAL) == 1 &&
		      select_view_and_get_ipc(1, PMUCAT_PERIOD_INTERVAL) == 3,
	      "a view's metric is from its own counts");
	check(select_view_and_get_count(1, PMUCAT_PERIOD_INTERVAL, DURATION).value == 7,
	      "each view has the duration");

	recreate_measurement_and_results(PMUCAT_BY_CGROUP);
	add_counts_for_two_cpus();
	check(select_view_and_get_ipc(0, PMUCAT_PERIOD_INTERVAL) == 2.5 &&
		      select_view_and_get_ipc(1, PMUCAT_PERIOD_INTERVAL) == 4,
	      "an inner cgroup has its own view");
}

static void test_interval_and_run_counts(void)
{
	recreate_measurement_and_results(0);
	add_unscaled_count(CYCLES, nullptr, nullptr, 100);
	if (pmucat_results_end_runs(results, nullptr))
		abort();
	add_unscaled_count(CYCLES, nullptr, nullptr, 200);
	pmucat_results_end_interval(results);
	check(select_view_and_get_count(0, PMUCAT_PERIOD_INTERVAL, CYCLES).why,
	      "an interval without a reading has no count");
	add_unscaled_count(CYCLES, nullptr, nullptr, 300);
	check(select_view_and_get_count(0, PMUCAT_PERIOD_INTERVAL, CYCLES).value == 300 &&
		      select_view_and_get_count(0, PMUCAT_PERIOD_OPEN_RUNS, CYCLES).value == 500 &&
		      select_view_and_get_count(0, PMUCAT_PERIOD_ENDED_RUNS, CYCLES).value == 100,
	      "the interval, the open run and the ended runs have their own counts");
	if (pmucat_results_end_runs(results, nullptr))
		abort();
	check(select_view_and_get_count(0, PMUCAT_PERIOD_ENDED_RUNS, CYCLES).value == 300 &&
		      pmucat_measurement_get_running_time(measurement, CYCLES, 0) == 15,
	      "repeats are averaged");
}

static void test_partial_readings(void)
{
	struct pmucat_series_key key = { .event_index = CYCLES };
	struct pmucat_count count;

	recreate_measurement_and_results(0);
	add_unscaled_count(CYCLES, nullptr, nullptr, 100);
	add_reading(key, (struct pmucat_series_reading){ .time_enabled = 10, .time_missed = 20 });
	add_reading(key, (struct pmucat_series_reading){ .is_idle = true, .reason = "idle" });
	count = select_view_and_get_count(0, PMUCAT_PERIOD_INTERVAL, CYCLES);
	check(count.value == 200 && count.share == 0.25 && !count.why,
	      "unscheduled time is extrapolated, and missed time only lowers the running ratio");
	add_reading(key, (struct pmucat_series_reading){ .reason = "lost" });
	check(!strcmp(select_view_and_get_count(0, PMUCAT_PERIOD_INTERVAL, CYCLES).why ?: "",
		      "lost"),
	      "one reading with a reason invalidates the sum");
}

int main(void)
{
	cat = pmucat_open_cpu(PMUCAT_LOCAL, "skylakex");
	if (!cat)
		abort();
	begin_checks();
	test_views();
	test_interval_and_run_counts();
	test_partial_readings();
	pmucat_results_free(results);
	pmucat_measurement_free(measurement);
	pmucat_close(cat);
	return end_checks();
}
