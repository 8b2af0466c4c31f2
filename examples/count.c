// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Counts an event, given by name, over a loop.
 *
 *	cc count.c $(pkg-config --cflags --libs pmucat) -o count
 *	./count instructions:u
 */
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <pmucat.h>

#define ITERATIONS	1000000

static int encode_host_event(const char *event, struct perf_event_attr *attr)
{
	struct pmucat *cat = pmucat_open(PMUCAT_AUTO);
	struct pmucat_error error;
	struct pmucat_code config;
	int err;

	if (!cat) {
		perror("pmucat_open");
		return -1;
	}
	err = pmucat_describe(cat, event, &config, nullptr, &error);
	pmucat_close(cat);
	if (err) {
		fprintf(stderr, "%s: %s\n", event, error.message);
		return -1;
	}
	/* The config of another CPU's event could open on the host, and count something else. */
	if (!(config.flags & PMUCAT_ON_HOST)) {
		fprintf(stderr, "%s: not an event of this machine\n", event);
		return -1;
	}
	pmucat_fill_attr(&config, attr);
	return 0;
}

int main(int argc, char **argv)
{
	/* A pinned event is never multiplexed: it counts all the time, or read() returns 0. */
	struct perf_event_attr attr = { .disabled = 1, .pinned = 1 };
	unsigned long long count;
	int fd, i;

	if (argc != 2) {
		fputs("usage: count EVENT\n", stderr);
		return 2;
	}
	if (encode_host_event(argv[1], &attr))
		return 1;
	fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	if (fd < 0) {
		perror("perf_event_open");
		return 1;
	}

	ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
	for (i = 0; i < ITERATIONS; i++)
		__asm__ __volatile__("");
	if (read(fd, &count, sizeof(count)) != sizeof(count)) {
		fprintf(stderr, "%s: no counter was free\n", argv[1]);
		return 1;
	}
	printf("%llu %s in %d iterations\n", count, argv[1], ITERATIONS);
	return 0;
}
