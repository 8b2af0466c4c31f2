// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Lists the threads of a process, and detects the tasks that it starts while its events are being
 * opened. Such a task inherits all, some or none of them, and no interface says which, so the
 * caller starts again.
 */
#include <dirent.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/counting/attach.h"
#include "lib/counting/counter.h"
#include "lib/util/array.h"

/* How long a short-lived child may take to exit, after which it no longer matters. */
constexpr u64 CHILD_EXIT_TIMEOUT = 20 * NS_PER_MS;
constexpr unsigned int RETRY_DELAY_US = 200;

static const struct perf_event_attr fork_detector_attr = {
	.inherit = 1,
	.exclude_kernel = 1,
	.read_format = PERF_FORMAT_GROUP,
};

/* /proc/TID/task lists the whole process for any of its threads. tgkill() needs the leader. */
static bool is_secondary_thread(int id)
{
	return tgkill(id, id, 0) && errno == ESRCH && sched_getscheduler(id) >= 0;
}

static int add_thread(struct pmucat_threads *threads, int id, struct pmucat_error *error)
{
	if (!pmucat_array_grow(&threads->list, threads->count, 1))
		return pmucat_fail(error, -ENOMEM, "out of memory for the list of threads");
	threads->list[threads->count].id = id;
	threads->list[threads->count++].fork_detector_fd = -1;
	return 0;
}

int pmucat_scan_threads(const struct pmucat_counters *counters, struct pmucat_threads *threads)
{
	struct dirent **entries;
	int count, err = 0;
	char path[32];

	threads->count = 0;
	threads->is_whole_process = !counters->from_exec && !is_secondary_thread(counters->pid);
	if (!threads->is_whole_process)
		return add_thread(threads, counters->pid, counters->error);
	snprintf(path, sizeof(path), "/proc/%d/task", counters->pid);
	count = scandir(path, &entries, nullptr, versionsort);
	if (count < 0 && errno == ENOENT)
		return pmucat_fail(counters->error, -ESRCH, "there is no process %d",
				   counters->pid);
	if (count < 0)
		return pmucat_fail(counters->error, -errno, "cannot read %s: %m", path);
	for (int i = 0; i < count; i++) {
		if (!err && isdigit(*entries[i]->d_name))
			err = add_thread(threads, strtol(entries[i]->d_name, nullptr, 10),
					 counters->error);
		free(entries[i]);
	}
	free(entries);
	return err;
}

/*
 * readdir() can skip a thread while another exits. The list was complete when stat() ran if the
 * directory's link count is 2 plus its length, and each of its threads still exists afterwards.
 */
static bool is_thread_list_complete(int pid, const struct pmucat_threads *threads)
{
	struct stat status;
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	if (stat(path, &status) || status.st_nlink != threads->count + 2)
		return false;
	for (size_t i = 0; i < threads->count; i++) {
		snprintf(path, sizeof(path), "/proc/%d/task/%d", pid, threads->list[i].id);
		if (access(path, F_OK))
			return false;
	}
	return true;
}

int pmucat_attach_start_fork_detection(struct pmucat_counters *counters)
{
	struct pmucat_threads *threads = &counters->threads;
	int err = pmucat_scan_threads(counters, threads);

	/* If a detector cannot be opened, opening the events fails too, and reports the cause. */
	for (size_t i = 0; i < threads->count; i++)
		threads->list[i].fork_detector_fd =
			pmucat_open_dummy_event(fork_detector_attr, threads->list[i].id, -1, -1);
	return err;
}

/*
 * A group that gains a member cannot be read while a child has a copy from before. Adding the
 * member fails with EINVAL if the scheduler has swapped the contexts of the thread and that child.
 */
static bool wait_and_check_for_child(const struct pmucat_target_thread *thread, u64 deadline)
{
	int fd = pmucat_open_dummy_event(fork_detector_attr, thread->id, -1,
					 thread->fork_detector_fd);
	bool has_child;
	u64 values[3];

	if (fd < 0)
		return errno == EINVAL;
	for (;;) {
		has_child = read(fd, values, sizeof(values)) < 0 && errno == ECHILD;
		if (!has_child || pmucat_get_monotonic_ns() > deadline)
			break;
		usleep(RETRY_DELAY_US);
	}
	close(fd);
	return has_child;
}

static size_t count_new_threads(const struct pmucat_threads *old, const struct pmucat_threads *now)
{
	size_t count = 0, old_index = 0;

	for (size_t i = 0; i < now->count; i++) {
		while (old_index < old->count && old->list[old_index].id < now->list[i].id)
			old_index++;
		count += old_index == old->count || old->list[old_index].id != now->list[i].id;
	}
	return count;
}

int pmucat_attach_count_missed_tasks(struct pmucat_counters *counters)
{
	struct pmucat_threads now = { };
	int err = pmucat_scan_threads(counters, &now);
	bool is_complete = !now.is_whole_process || is_thread_list_complete(counters->pid, &now);
	u64 deadline = pmucat_get_monotonic_ns() + CHILD_EXIT_TIMEOUT;

	counters->unattached_count = count_new_threads(&counters->threads, &now) ?: !is_complete;
	if (counters->unattached_count)
		counters->process_clock.is_in_use = true;
	free(now.list);
	for (size_t i = 0; i < counters->threads.count; i++) {
		struct pmucat_target_thread *thread = &counters->threads.list[i];

		if (thread->fork_detector_fd < 0)
			continue;
		if (!counters->unattached_count && wait_and_check_for_child(thread, deadline))
			counters->unattached_count = 1;
		close(thread->fork_detector_fd);
		thread->fork_detector_fd = -1;
	}
	return err;
}

u64 pmucat_get_process_cpu_time(const struct pmucat_counters *counters)
{
	struct timespec cpu_time;
	clockid_t clock_id;

	if (!counters->process_clock.is_in_use || clock_getcpuclockid(counters->pid, &clock_id) ||
	    clock_gettime(clock_id, &cpu_time))
		return 0;
	return cpu_time.tv_sec * NS_PER_SECOND + cpu_time.tv_nsec;
}
