// SPDX-License-Identifier: GPL-2.0
/* A child can use a handle that another thread was using at fork(). PMUCAT_PATH has a bad image. */
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../common/checks.h"
#include "pmucat.h"

static constexpr unsigned int timeout_seconds = 60;
static constexpr int child_count = 40;

static struct pmucat *cat;
static sem_t is_in_callback;
static atomic_bool should_stop;

static bool can_encode(const char *event)
{
	struct pmucat_code config;

	return !pmucat_describe(cat, event, &config, nullptr, nullptr);
}

/* The second string takes a lock, as its catalog is not loaded yet. */
static bool fork_and_encode_in_child(void)
{
	pid_t child = fork();
	int status;

	if (!child) {
		alarm(timeout_seconds);
		_exit(!(can_encode("UOPS_RETIRED.ALL") && can_encode("power6::PM_CYC")));
	}
	return child > 0 && waitpid(child, &status, 0) == child && !status;
}

/* The library reports a bad image with the handle's mutexes held. */
static void sleep_in_callback(const char *message, void *context)
{
	sem_post(&is_in_callback);
	usleep(200000);
}

static void *encode_once_in_thread(void *unused)
{
	can_encode("UOPS_RETIRED.ALL");
	return nullptr;
}

static void test_fork_during_load(void)
{
	pthread_t thread;

	pmucat_skip_bad_images(cat, sleep_in_callback, nullptr);
	if (sem_init(&is_in_callback, 0, 0) ||
	    pthread_create(&thread, nullptr, encode_once_in_thread, nullptr))
		abort();
	sem_wait(&is_in_callback);
	check(fork_and_encode_in_child(),
	      "a child encodes with a handle on which a thread was loading catalogs");
	pthread_join(thread, nullptr);
}

static void ignore_bad_image(const char *message, void *context)
{
}

/* Each lookup of an unknown catalog takes the handle's mutex. */
static void *encode_until_stopped(void *unused)
{
	while (!should_stop)
		can_encode("unknown::EVENT");
	return nullptr;
}

static void test_fork_among_busy_threads(void)
{
	pthread_t threads[2];
	int finished_count = 0;

	pmucat_skip_bad_images(cat, ignore_bad_image, nullptr);
	for (size_t i = 0; i < 2; i++)
		if (pthread_create(&threads[i], nullptr, encode_until_stopped, nullptr))
			abort();
	while (finished_count < child_count && fork_and_encode_in_child())
		finished_count++;
	should_stop = true;
	for (size_t i = 0; i < 2; i++)
		pthread_join(threads[i], nullptr);
	check_eq(child_count, finished_count, "children encode while two threads keep encoding");
}

static void fork_in_callback(const char *message, void *child)
{
	if (*(pid_t *)child < 0)
		*(pid_t *)child = fork();
}

static void test_fork_in_callback(void)
{
	pid_t child = -1;
	bool is_encoded;
	int status = -1;

	pmucat_skip_bad_images(cat, fork_in_callback, &child);
	is_encoded = can_encode("UOPS_RETIRED.ALL");
	if (!child)
		_exit(!(is_encoded && fork_and_encode_in_child()));
	check(is_encoded && child > 0 && waitpid(child, &status, 0) == child && !status,
	      "a callback may fork, and both processes continue");
}

int main(void)
{
	void (*const tests[])(void) = {
		test_fork_during_load,
		test_fork_among_busy_threads,
		test_fork_in_callback,
	};

	alarm(4 * timeout_seconds);
	begin_checks();
	for (size_t i = 0; i < sizeof(tests) / sizeof(*tests); i++) {
		cat = pmucat_open_cpu(PMUCAT_LOCAL, "GenuineIntel-6-57-1");
		if (!cat)
			return 2;
		tests[i]();
		pmucat_close(cat);
	}
	return end_checks();
}
