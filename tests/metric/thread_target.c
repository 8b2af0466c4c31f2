// SPDX-License-Identifier: GPL-2.0
/* Prints the page faults that the library counts for a thread id, and then for the process id. */
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "pmucat.h"
#include "touch_pages.h"

constexpr long MAIN_PAGE_COUNT = 3000;
constexpr long THREAD_PAGE_COUNT = 1000;

static pthread_barrier_t barrier;
static pid_t thread_id;

static void *touch_pages_in_thread(void *unused)
{
	thread_id = gettid();
	pthread_barrier_wait(&barrier);
	pthread_barrier_wait(&barrier);
	touch_pages(THREAD_PAGE_COUNT);
	return nullptr;
}

static struct pmucat_measurement *start_counting_faults(struct pmucat *cat, pid_t id)
{
	struct pmucat_request request = { .events = (const char *[]){ "faults" }, .nr_events = 1 };
	struct pmucat_target target = { .pid = id };
	struct pmucat_measurement *measurement;
	const struct pmucat_plan *plan;
	struct pmucat_error error;

	if (pmucat_measurement_new(cat, &request, &measurement, &error) ||
	    pmucat_measurement_plan(measurement, nullptr, &plan, &error) ||
	    pmucat_measurement_start(measurement, &target, PMUCAT_ALL_GROUPS, &error))
		errx(1, "%s", error.message);
	return measurement;
}

static void stop_and_print_count(struct pmucat_measurement *measurement)
{
	pmucat_measurement_stop(measurement);
	printf("%.0f\n", pmucat_measurement_event(measurement, 0)->best.value);
	pmucat_measurement_free(measurement);
}

int main(void)
{
	struct pmucat_measurement *thread_measurement, *process_measurement;
	struct pmucat *cat = pmucat_open(PMUCAT_LOCAL);
	pthread_t thread;

	pthread_barrier_init(&barrier, nullptr, 2);
	if (!cat || pthread_create(&thread, nullptr, touch_pages_in_thread, nullptr))
		errx(1, "cannot open the library or start a thread");
	pthread_barrier_wait(&barrier);
	thread_measurement = start_counting_faults(cat, thread_id);
	process_measurement = start_counting_faults(cat, getpid());
	pthread_barrier_wait(&barrier);
	touch_pages(MAIN_PAGE_COUNT);
	pthread_join(thread, nullptr);
	stop_and_print_count(thread_measurement);
	stop_and_print_count(process_measurement);
	pmucat_close(cat);
	return 0;
}
