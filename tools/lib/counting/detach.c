// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Detects that the kernel has detached a task's events, as it does when the task executes a setuid,
 * setgid or unreadable program. Reads then still succeed, with equal enabled and running times.
 */
#include <stdatomic.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/counting/attach.h"
#include "lib/counting/counter.h"

/* The data pages hold the longest PERF_RECORD_MMAP, which has a path of PATH_MAX bytes. */
constexpr size_t RING_PAGE_COUNT = 1 + 2;
/* The index of cutime among the fields of /proc/PID/stat that follow the name. */
constexpr int CUTIME_INDEX = 13;

void pmucat_detach_monitor_open(struct pmucat_detach_monitor *monitor, int pid, bool from_exec)
{
	/* An inherited event cannot be mapped. Written backward, the newest record comes first. */
	static const struct perf_event_attr attr = {
		.exclude_kernel = 1,
		.comm = 1,
		.comm_exec = 1,
		.mmap = 1,
		.task = 1,
		.write_backward = 1,
	};
	char path[32];
	void *ring;

	snprintf(path, sizeof(path), "/proc/%d/stat", pid);
	if (from_exec)
		monitor->stat_fd = open(path, O_RDONLY | O_CLOEXEC);
	monitor->event_fd = pmucat_open_dummy_event(attr, pid, -1, -1);
	if (monitor->event_fd < 0)
		return;
	ring = mmap(nullptr, RING_PAGE_COUNT * getpagesize(), PROT_READ, MAP_SHARED,
		    monitor->event_fd, 0);
	if (ring != MAP_FAILED)
		monitor->ring = ring;
}

void pmucat_detach_monitor_close(struct pmucat_detach_monitor *monitor)
{
	if (monitor->ring)
		munmap(monitor->ring, RING_PAGE_COUNT * getpagesize());
	if (monitor->event_fd >= 0)
		close(monitor->event_fd);
	if (monitor->stat_fd >= 0)
		close(monitor->stat_fd);
}

static const struct perf_event_header *get_ring_record(const struct perf_event_mmap_page *ring,
						       u64 offset)
{
	return (const void *)((const char *)ring + ring->data_offset + offset % ring->data_size);
}

/* An exec renames the task, then may detach its events, and only then maps the program. */
static bool has_exit_record_after_exec(const struct perf_event_mmap_page *ring)
{
	/* The field is 8-byte aligned, though i386 aligns its type to 4. */
	const _Atomic u64 *data_head = (const void *)&ring->data_head;
	u64 head = atomic_load(data_head);
	const struct perf_event_header *last = get_ring_record(ring, head), *previous;

	if (!head || last->type != PERF_RECORD_EXIT || !(head + last->size))
		return false;
	previous = get_ring_record(ring, head + last->size);
	return previous->type == PERF_RECORD_COMM && previous->misc & PERF_RECORD_MISC_COMM_EXEC;
}

/* Records from descendants would take an event for each CPU in each task, which slows fork(). */
static void read_descendant_time(struct pmucat_detach_monitor *monitor)
{
	char text[512] = "";
	const char *field;

	if (monitor->stat_fd < 0 || pread(monitor->stat_fd, text, sizeof(text) - 1, 0) <= 0)
		return;
	field = strrchr(text, ')');
	for (int i = 0; i <= CUTIME_INDEX && field; i++)
		field = strchr(field + 1, ' ');
	if (field)
		monitor->descendant_user_time = strtoull(field, nullptr, 10) *
						(NS_PER_SECOND / sysconf(_SC_CLK_TCK));
}

void pmucat_detach_monitor_update(struct pmucat_detach_monitor *monitor)
{
	read_descendant_time(monitor);
	if (monitor->ring && has_exit_record_after_exec(monitor->ring))
		monitor->reason =
			"the kernel detached the counters from a setuid or unreadable program";
}
