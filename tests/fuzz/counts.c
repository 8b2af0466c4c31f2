// SPDX-License-Identifier: GPL-2.0
/*
 * The reader of counts, and the results that it fills. An input is a byte of settings and a file.
 * All inputs share a measurement, as each selected view replaces the counts of the previous one.
 */
#include <math.h>

#include "lib/metric/counts.h"
#include "properties.h"

#undef __printf
#undef ARRAY_SIZE
#include "cli/perf_stat/reader.h"

constexpr unsigned int KEPT_KEYS = PMUCAT_BY_AGGREGATION_ID | PMUCAT_BY_CGROUP;
constexpr unsigned int IS_CPU_WIDE = 1 << 2;
constexpr unsigned int USES_HYBRID = 1 << 3;
constexpr size_t MAX_CHECKED_VIEWS = 3;

static struct cli_count_sink sinks[2];

static void create_ipc_count_sink(struct cli_count_sink *sink, const char *cpu,
				  const char *const *events, size_t event_count)
{
	struct pmucat_request options = {
		.metrics = (const char *const[]){ "ipc" },
		.nr_metrics = 1,
		.events = events,
		.nr_events = event_count,
	};
	struct pmucat_error error;

	sink->cat = pmucat_open_cpu(PMUCAT_LOCAL, cpu);
	require(sink->cat, "pmucat_open_cpu: %m");
	require(!pmucat_measurement_new(sink->cat, &options, &sink->measurement, &error), "%s",
		error.message);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	static const char *const events[] = { "duration_time", "user_time", "task-clock",
					      "uncore_imc/event=4/", "uncore_imc_0/event=5/" };

	create_ipc_count_sink(&sinks[0], "knl", events, ARRAY_SIZE(events));
	create_ipc_count_sink(&sinks[1], "GenuineIntel-6-97", events, ARRAY_SIZE(events));
	return 0;
}

static void check_count_and_metric_ranges(struct pmucat_measurement *m)
{
	const struct pmucat_measured_event *event;
	const struct pmucat_figure *value;

	for (size_t index = 0; (event = pmucat_measurement_event(m, index)); index++) {
		for (size_t i = 0; i < event->nr_counts; i++) {
			const struct pmucat_count *count = &event->counts[i];

			require(count->share >= 0 && count->share <= 1 && count->value >= 0 &&
					isfinite(count->value),
				"%s has the count %g with the running ratio %g", event->input,
				count->value, count->share);
		}
	}
	for (size_t index = 0; (value = pmucat_measurement_figure(m, index)); index++)
		require(value->why ? *value->why : isfinite(value->value),
			"metric %s has no value and no reason", value->metric->name);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct fuzz_input input = { .data = data, .size = size };
	unsigned int settings = fuzz_consume_integer(&input, 1);
	struct cli_count_sink *sink = &sinks[!!(settings & USES_HYBRID)];
	FILE *file = fmemopen((void *)input.data, input.size, "r");
	struct pmucat_measurement *m = sink->measurement;
	char buffer[1024];
	struct pmucat_error error;

	require(file && !setvbuf(file, buffer, _IOFBF, sizeof(buffer)), "fmemopen: %m");
	require(!pmucat_results_new(m, settings & KEPT_KEYS, &sink->results, &error), "%s",
		error.message);
	sink->is_cpu_wide = settings & IS_CPU_WIDE;
	if (cli_read_counts(file, sink, &error))
		require(error.code < 0 && *error.message,
			"error %d is not negative or has no message", error.code);
	for (size_t i = 0; i < MAX_CHECKED_VIEWS && pmucat_results_get_view(sink->results, i);
	     i++) {
		require(!pmucat_results_select_view(sink->results, i, PMUCAT_PERIOD_ENDED_RUNS,
						    &error),
			"%s", error.message);
		check_count_and_metric_ranges(m);
	}
	for (size_t i = 0; i < m->event_count; i++)
		m->events[i]->public.nr_counts = 0;
	pmucat_results_free(sink->results);
	fclose(file);
	return 0;
}
