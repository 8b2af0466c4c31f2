// SPDX-License-Identifier: GPL-2.0
/*
 * A child that is forked while a thread is in the layer's pfm_initialize() can use the layer, and
 * finds each catalog once. The argument is an event that only the layer knows.
 */
#include <dlfcn.h>
#include <perfmon/pfmlib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../common/checks.h"

static constexpr unsigned int timeout_seconds = 60;
static constexpr int round_count = 20;
static constexpr int max_child_count = 50;

static const char *event;
static atomic_bool is_initialized;

static bool is_event_pmu_listed_once(void)
{
	pfm_event_info_t event_info = { .size = sizeof(event_info) };
	pfm_pmu_info_t pmu = { .size = sizeof(pmu) };
	int match_count = 0;
	const char *title;

	if (pfm_initialize() ||
	    pfm_get_event_info(pfm_find_event(event), PFM_OS_NONE, &event_info) ||
	    pfm_get_pmu_info(event_info.pmu, &pmu))
		return false;
	title = pmu.desc;
	for (int number = 0; number < PFM_PMU_MAX; number++)
		match_count += !pfm_get_pmu_info(number, &pmu) && !strcmp(pmu.desc, title);
	return match_count == 1;
}

static void *call_pfm_initialize_in_thread(void *unused)
{
	pfm_initialize();
	is_initialized = true;
	return nullptr;
}

static bool wait_for_children(void)
{
	bool passed = true;
	int status;

	while (wait(&status) > 0)
		passed &= !status;
	return passed;
}

static bool fork_during_initialization(void)
{
	pthread_t thread;

	if (pthread_create(&thread, nullptr, call_pfm_initialize_in_thread, nullptr))
		return false;
	for (int i = 0; i < max_child_count && (!i || !is_initialized); i++) {
		if (fork())
			continue;
		alarm(timeout_seconds);
		_exit(!is_event_pmu_listed_once());
	}
	pthread_join(thread, nullptr);
	return wait_for_children();
}

int main(int argc, char **argv)
{
	/* libpfm4's own initialization is not thread-safe, so it is done first. */
	typeof(pfm_initialize) *initialize_libpfm = dlsym(dlopen("libpfm.so.4", RTLD_LAZY),
							  "pfm_initialize");
	int passed_count = 0;

	if (argc != 2 || !initialize_libpfm || initialize_libpfm())
		return 2;
	event = argv[1];
	begin_checks();
	do {
		if (!fork())
			_exit(!fork_during_initialization());
	} while (wait_for_children() && ++passed_count < round_count);
	check_eq(round_count, passed_count,
		 "children forked during pfm_initialize() use the layer");
	return end_checks();
}
