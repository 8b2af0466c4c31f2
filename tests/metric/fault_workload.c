// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: fault-workload MODE NUMBER [START_FIFO]
 *
 * Causes page faults, and prints how many getrusage() saw. With START_FIFO it first waits for a
 * byte from that, so that a counter can attach.
 *
 *	touch PAGES	touches that many pages
 *	trap PAGES	the same, starting 1.5 seconds after SIGINT, SIGTERM, SIGHUP or SIGQUIT
 *	fork COUNT	starts that many children, four at a time
 *	relay PAGES	has one busy thread that replaces itself all the time, and many idle ones
 *	stress SEED	forks, starts threads, and sends signals at random
 *	hotplug SEED	the same, and takes CPU 1 offline and online
 */
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "touch_pages.h"

/* Every task of the stress modes touches more pages than a test's tolerance. */
constexpr long TASK_PAGE_COUNT = 400;
constexpr int STRESS_STEP_COUNT = 40;
constexpr int IDLE_THREAD_COUNT = 60;

static long number;
static atomic_bool has_started;
static sem_t relay_done;

static long get_fault_count(void)
{
	struct rusage self, children;

	getrusage(RUSAGE_SELF, &self);
	getrusage(RUSAGE_CHILDREN, &children);
	return self.ru_minflt + self.ru_majflt + children.ru_minflt + children.ru_majflt;
}

static pthread_t start_thread(void *(*function)(void *unused))
{
	pthread_t thread;

	if (pthread_create(&thread, nullptr, function, nullptr))
		errx(1, "pthread_create failed");
	return thread;
}

static pid_t fork_and_run_function(void *(*function)(void *unused))
{
	pid_t child = fork();

	if (child < 0)
		err(1, "fork");
	if (child)
		return child;
	function(nullptr);
	_exit(0);
}

static void *do_nothing(void *unused)
{
	return nullptr;
}

static void *wait_forever(void *unused)
{
	for (;;)
		pause();
	return nullptr;
}

static void *touch_task_pages(void *unused)
{
	touch_pages(TASK_PAGE_COUNT);
	return nullptr;
}

static void *touch_pages_in_child_and_thread(void *unused)
{
	pid_t child = fork_and_run_function(touch_task_pages);

	pthread_join(start_thread(touch_task_pages), nullptr);
	waitpid(child, nullptr, 0);
	return nullptr;
}

static void *touch_pages_around_sigstop(void *unused)
{
	touch_pages(TASK_PAGE_COUNT);
	raise(SIGSTOP);
	return touch_task_pages(nullptr);
}

static void *respawn_until_start_then_touch_pages(void *unused)
{
	if (has_started) {
		touch_pages(number);
		sem_post(&relay_done);
	} else {
		pthread_detach(start_thread(respawn_until_start_then_touch_pages));
	}
	return nullptr;
}

static void toggle_cpu1_online(void)
{
	static bool is_offline;
	int fd = open("/sys/devices/system/cpu/cpu1/online", O_WRONLY);

	if (fd < 0 || write(fd, is_offline ? "1" : "0", 1) != 1)
		err(1, "cpu1/online");
	close(fd);
	is_offline = !is_offline;
}

static void spawn_random_tasks(void)
{
	pid_t child;

	switch (random() % 5) {
	case 0:
		fork_and_run_function(touch_task_pages);
		break;
	case 1:
		fork_and_run_function(touch_pages_in_child_and_thread);
		break;
	case 2:
		pthread_join(start_thread(touch_task_pages), nullptr);
		break;
	case 3:
		child = fork_and_run_function(touch_pages_around_sigstop);
		waitpid(child, nullptr, WUNTRACED);
		kill(child, random() % 2 ? SIGCONT : SIGKILL);
		break;
	default:
		for (int i = 0; i < 8; i++)
			fork_and_run_function(do_nothing);
	}
}

static void run_task_spawn_stress(bool with_hotplug)
{
	srandom(number);
	for (int step = 0; step < STRESS_STEP_COUNT; step++) {
		if (with_hotplug && step % 10 == 5)
			toggle_cpu1_online();
		spawn_random_tasks();
	}
}

static void fork_idle_children(void)
{
	for (long i = 0; i < number; i++) {
		fork_and_run_function(do_nothing);
		if (i >= 3)
			wait(nullptr);
	}
}

static void wait_for_signal_then_sleep(void)
{
	sigset_t mask;

	sigemptyset(&mask);
	sigaddset(&mask, SIGINT);
	sigaddset(&mask, SIGTERM);
	sigaddset(&mask, SIGHUP);
	sigaddset(&mask, SIGQUIT);
	sigprocmask(SIG_BLOCK, &mask, nullptr);
	close(creat("ready", 0644));
	sigwaitinfo(&mask, nullptr);
	usleep(1'500'000);
}

static void wait_for_start_fifo(const char *fifo)
{
	int fd = open(fifo, O_RDWR);
	char byte;

	close(creat("ready", 0644));
	if (fd < 0 || read(fd, &byte, 1) != 1)
		err(1, "%s", fifo);
}

int main(int argc, char **argv)
{
	const char *mode = argv[1];
	long initial_count;

	if (argc < 3)
		errx(2, "usage: fault-workload MODE NUMBER [START_FIFO]");
	number = strtol(argv[2], nullptr, 0);
	if (!strcmp(mode, "relay")) {
		sem_init(&relay_done, 0, 0);
		for (int i = 0; i < IDLE_THREAD_COUNT; i++)
			start_thread(wait_forever);
		pthread_detach(start_thread(respawn_until_start_then_touch_pages));
	}
	if (argc > 3)
		wait_for_start_fifo(argv[3]);
	initial_count = get_fault_count();
	has_started = true;

	if (!strcmp(mode, "trap"))
		wait_for_signal_then_sleep();
	if (!strcmp(mode, "touch") || !strcmp(mode, "trap"))
		touch_pages(number);
	else if (!strcmp(mode, "fork"))
		fork_idle_children();
	else if (!strcmp(mode, "relay"))
		sem_wait(&relay_done);
	else if (!strcmp(mode, "stress") || !strcmp(mode, "hotplug"))
		run_task_spawn_stress(!strcmp(mode, "hotplug"));
	else
		errx(2, "unknown mode %s", mode);
	while (wait(nullptr) > 0)
		continue;
	printf("%ld\n", get_fault_count() - initial_count);
	return 0;
}
