// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: sched-bench CATALOG
 * In an Arm guest: times the scheduler against a probe of the same encoded group. PAPI's probe
 * opens, starts, reads and closes the group, since opening alone does not detect a counter that
 * is in use. Both types of probe are timed, and so is pmucat_fit(), which also encodes strings.
 */
#include <time.h>

#include "core/sched/schedule.h"
#include "lib/store/handle.h"
#include "detect.h"

#define ROUNDS	7

enum method { SCHEDULE, SCHEDULE_STRINGS, PROBE, PROBE_OPEN_ONLY, NR_METHODS };

static const char *const events[] = {
	"cpu_cycles",   "stall_frontend", "l1d_cache_rd",        "l1d_cache_wr",
	"l2d_cache_rd", "l2d_cache_wr",   "l1d_cache_refill_rd", "l2d_cache_refill_rd",
};

static struct pmucat *cat;
static struct pmucat_conditions options;
static struct pmucat_encoding encodings[ARRAY_SIZE(events)];
static struct pmucat_code configs[ARRAY_SIZE(events)];

static double get_time_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1e9 + time.tv_nsec;
}

static bool group_fits_by_method(enum method method, size_t count)
{
	struct pmucat_schedule_request request = { .events = encodings,
						   .count = count,
						   .options = &options };
	struct pmucat_trial probe = { .flags = method == PROBE ? 0 : PMUCAT_TRY_OPEN_ONLY };
	static struct pmucat_verdict result;

	if (method >= PROBE)
		return pmucat_try(configs, count, &probe) ==
		       (method == PROBE ? PMUCAT_RUNS : PMUCAT_OPENS);
	if (method == SCHEDULE ? pmucat_schedule_group(&request, &result, nullptr) :
				 pmucat_fit(cat, events, count, &options, &result, nullptr))
		abort();
	return result.answer == PMUCAT_FITS;
}

static double measure_method_ns(enum method method, size_t count, bool expected)
{
	u32 repeats = method >= PROBE ? 100 : 2000, i;
	double start = get_time_ns();

	for (i = 0; i < repeats; i++)
		if (group_fits_by_method(method, count) != expected)
			abort();
	return (get_time_ns() - start) / repeats;
}

static void benchmark_group_size(size_t count)
{
	bool expected = group_fits_by_method(SCHEDULE, count);
	double best[NR_METHODS];
	u32 round, method;

	for (round = 0; round < ROUNDS; round++) {
		for (method = 0; method < NR_METHODS; method++) {
			double time = measure_method_ns(method, count, expected);

			best[method] = round ? min(best[method], time) : time;
		}
	}
	printf("%6zu  %-8s %7.0f %9.0f %6.1fx %13.0f %6.1fx %10.0f %6.1fx\n", count,
	       expected ? "fits" : "conflict", best[SCHEDULE], best[PROBE],
	       best[PROBE] / best[SCHEDULE], best[PROBE_OPEN_ONLY],
	       best[PROBE_OPEN_ONLY] / best[SCHEDULE], best[SCHEDULE_STRINGS],
	       best[PROBE] / best[SCHEDULE_STRINGS]);
}

int main(int argc, char **argv)
{
	size_t i;

	cat = open_handle_and_detect_counters(argc > 1 ? argv[1] : "", &options);
	for (i = 0; i < ARRAY_SIZE(events); i++) {
		if (pmucat_encode_local(cat, events[i], &encodings[i], nullptr))
			abort();
		configs[i] = encodings[i].config;
	}
	puts("events  answer    fit ns  probe ns   ratio  open-only ns   ratio strings ns   ratio");
	benchmark_group_size(2);
	benchmark_group_size(4);
	benchmark_group_size(7);
	benchmark_group_size(8);
	pmucat_close(cat);
	return 0;
}
