// SPDX-License-Identifier: GPL-2.0
/*
 * Fails allocations while a late PMU is attached. Any kernel worker may do that work, so the
 * fault is armed in all of them.
 */
#include <dirent.h>

#include "sweep.h"

#define NR_EVENTS		3
#define LATE_PMU	"late"
/* A newly started worker is not armed, so one run without a fault does not end the sweep. */
#define CLEAN_RUNS	3

static int workers[256];
static size_t nr_workers;

static void set_kworker_fail_nth(unsigned int nth)
{
	DIR *processes = opendir("/proc");
	struct dirent *process;
	char name[64];

	if (!processes)
		exit(require_success(-errno, "/proc"));
	while ((process = readdir(processes)) && nr_workers < COUNT(workers)) {
		int file;

		if (read_file_text(format_string("/proc/%s/comm", process->d_name), name,
				   sizeof(name)) < 0 ||
		    strncmp(name, "kworker/", strlen("kworker/")) ||
		    name[strlen("kworker/")] == 'R')
			continue;
		file = open(format_string("/proc/%s/fail-nth", process->d_name), O_RDWR);
		if (file >= 0 && dprintf(file, "%u", nth) > 0)
			workers[nr_workers++] = file;
	}
	closedir(processes);
}

/* Returns whether a fault was injected into any worker. */
static bool clear_kworker_fail_nth(void)
{
	bool injected = false;

	while (nr_workers) {
		int file = workers[--nr_workers];
		char remaining[16] = "";

		injected |= pread(file, remaining, sizeof(remaining) - 1, 0) > 0 &&
			    *remaining == '0';
		dprintf(file, "0");
		close(file);
	}
	return injected;
}

static bool wait_for_aliases(int device)
{
	struct pmucat_state state;
	bool is_valid = wait_for_path_presence(TREE "a/host", true);
	int i;

	for (i = 0; i < NR_EVENTS; i++)
		is_valid &= wait_for_path_presence(format_string(PMUS LATE_PMU "/events/ev%d", i),
						   true) &&
			    file_content_equals(format_string(PMUS LATE_PMU "/events/ev%d", i),
						format_event_term(0x80));
	require_success(get_catalog_state(device, "a", &state), "get the state of catalog a");
	return is_valid && !state.skipped[PMUCAT_SKIP_PENDING];
}

void test_late_pmu_faults(char **args)
{
	struct image image = make_image(SPEC("EV", NR_EVENTS, 0x80, .pmu = LATE_PMU));
	unsigned int nth = 1, nr_clean_runs = 0, errors = 0;
	int device = open_device();

	sweep_init();
	sweep_select_failing_caches(match_any_slab_cache, NO_PAGES);
	require_success(load_catalog("a", &image), "load catalog a");
	while (nr_clean_runs < CLEAN_RUNS) {
		bool injected;

		set_kworker_fail_nth(nth);
		add_sim_core_pmu(LATE_PMU, "0-1");
		wait_for_reconcile();
		injected = clear_kworker_fail_nth();
		errors += !wait_for_aliases(device);
		remove_sim_pmu(LATE_PMU);
		wait_for_reconcile();
		nth += injected;
		nr_clean_runs = injected ? 0 : nr_clean_runs + 1;
	}
	/* Each alias takes at least two allocations. */
	check(!errors && nth > 2 * NR_EVENTS,
	      "a PMU that arrives late gets all its aliases, failing each point: %u faults",
	      nth - 1);
	require_success(unload_catalog("a"), "unload catalog a");
	close(device);
	free(image.bytes);
}
