// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: sched-probe [--pin CONFIG]... CATALOG [COMMAND...]
 * In an Arm guest: compares the scheduler with perf_event_open() on random groups, or runs
 * COMMAND. --pin keeps an event pinned on every CPU meanwhile, as a watchdog does.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "detect.h"

#define GROUPS		400
#define MAX_EVENTS	9

static void pin_event_on_all_cpus(__u64 config)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_RAW,
		.size = sizeof(attr),
		.config = config,
		.pinned = 1,
	};
	long cpu;

	for (cpu = 0; cpu < sysconf(_SC_NPROCESSORS_ONLN); cpu++) {
		if (syscall(SYS_perf_event_open, &attr, -1, cpu, -1, 0) < 0) {
			fprintf(stderr, "cannot pin event %#llx on CPU %ld: %m\n", config, cpu);
			exit(1);
		}
	}
}

static const char *pick_random_event_string(void)
{
	static const char *const events[] = {
		"cpu_cycles", "cpu_cycles:u", "cpu_cycles:long", "cpu_cycles:long:rdpmc", "r8",
		"r8:k",       "r8:long",      "r8:rdpmc",        "stall_frontend",        "r4",
		"r3:long",    "l2d_cache_rd",
	};
	static unsigned short state[3] = { 4 };

	return events[(nrand48(state) >> 4) % (sizeof(events) / sizeof(*events))];
}

static bool does_group_run(const struct pmucat_code *configs, size_t count)
{
	return pmucat_try(configs, count, &(struct pmucat_trial){ }) == PMUCAT_RUNS;
}

/* A group that fits must run as returned. Any other must not run, and neither must its conflict. */
static bool schedule_matches_kernel(const struct pmucat_verdict *result,
				    const struct pmucat_result *encoded, size_t count)
{
	struct pmucat_code all[MAX_EVENTS], conflict[MAX_EVENTS];
	size_t nr_conflict = 0, i;

	for (i = 0; i < count; i++) {
		all[i] = result->count ? result->events[i].code : encoded[i].code;
		if (result->conflict >> i & 1)
			conflict[nr_conflict++] = encoded[i].code;
	}
	if (result->answer == PMUCAT_FITS)
		return does_group_run(all, count);
	return nr_conflict && !does_group_run(all, count) && !does_group_run(conflict, nr_conflict);
}

static int compare_random_groups_with_kernel(const char *catalog)
{
	struct pmucat_conditions options = { };
	struct pmucat *cat = open_handle_and_detect_counters(catalog, &options);
	unsigned int nr_fit = 0, nr_errors = 0, group, i;

	for (group = 0; group < GROUPS; group++) {
		struct pmucat_result encoded[MAX_EVENTS];
		size_t count = 1 + group % MAX_EVENTS;
		const char *events[MAX_EVENTS];
		struct pmucat_verdict result;

		for (i = 0; i < count; i++)
			events[i] = pick_random_event_string();
		if (pmucat_encode_batch(cat, events, count, encoded) ||
		    pmucat_fit(cat, events, count, &options, &result, nullptr))
			abort();
		nr_fit += result.answer == PMUCAT_FITS;
		if (!schedule_matches_kernel(&result, encoded, count) && nr_errors++ < 5)
			printf("group %u: answer %u: %s\n", group, result.answer, result.message);
	}
	printf("%u groups, %u fit, %u disagree\n", GROUPS, nr_fit, nr_errors);
	pmucat_close(cat);
	return nr_errors || !nr_fit || nr_fit == GROUPS;
}

int main(int argc, char **argv)
{
	for (argv++; argv[0] && argv[1] && !strcmp(argv[0], "--pin"); argv += 2)
		pin_event_on_all_cpus(strtoull(argv[1], nullptr, 0));
	if (!argv[0]) {
		fputs("Usage: sched-probe [--pin CONFIG]... CATALOG [COMMAND...]\n", stderr);
		return 2;
	}
	if (!argv[1])
		return compare_random_groups_with_kernel(argv[0]);
	execvp(argv[1], argv + 1);
	perror(argv[1]);
	return 2;
}
