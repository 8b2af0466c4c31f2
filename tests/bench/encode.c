// SPDX-License-Identifier: GPL-2.0
/* Times pmucat's interfaces and libpfm4 on the same strings, in nanoseconds per string. */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "pmucat.h"
#include "workload.h"

#define GROUP	"/sys/kernel/config/pmucat/groups/bench"

static struct pmucat *local, *kernel;
static const char *catalog;
static const char **events, **pfm_events;
static struct pmucat_result *results;
static struct pmucat_code *configs;
static char **files;
static size_t count, nr_configs;

static bool can_encode_event(const char *event)
{
	struct perf_event_attr attr = { };

	return !pmucat_encode(local, event, &attr, nullptr);
}

static char *core_config_to_event_string(unsigned long long config)
{
	struct pmucat_match match;

	return pmucat_decode(local, catalog, config, 0, &match, 1, nullptr) == 1 &&
			       !strchr(match.event, '/') ?
		       strdup(match.event) :
		       nullptr;
}

static char *uncore_config_to_event_string(unsigned long long config)
{
	struct pmucat_match match;
	char *name = nullptr;

	if (pmucat_decode(local, catalog, config, 0, &match, 1, nullptr) == 1 &&
	    asprintf(&name, "%s/%s/", catalog, match.name) < 0)
		errx(1, "out of memory for the event string of %s", match.name);
	return name;
}

/* Each benchmark processes the strings, and returns the number of operations. */

static size_t bench_libpfm4_encode(void)
{
	for (size_t i = 0; i < count; i++)
		workload_libpfm4_can_encode(pfm_events[i]);
	return count;
}

static size_t encode_all_events(struct pmucat *cat)
{
	for (size_t i = 0; i < count; i++) {
		struct perf_event_attr attr = { };

		if (pmucat_encode(cat, events[i], &attr, nullptr) != results[i].error)
			errx(1, "%s gives another result than in the batch", events[i]);
	}
	return count;
}

static size_t decode_all_configs(struct pmucat *cat)
{
	struct pmucat_match match;

	for (size_t i = 0; i < nr_configs; i++)
		if (pmucat_decode(cat, catalog, configs[i].config, configs[i].config1, &match, 1,
				  nullptr) != 1)
			errx(1, "%#llx does not decode", configs[i].config);
	return nr_configs;
}

static size_t bench_library_encode(void)
{
	return encode_all_events(local);
}

static size_t bench_library_decode(void)
{
	return decode_all_configs(local);
}

static size_t bench_encode_ioctl(void)
{
	return encode_all_events(kernel);
}

static size_t bench_decode_ioctl(void)
{
	return decode_all_configs(kernel);
}

static size_t bench_batch_ioctl(void)
{
	for (size_t i = 0; i < count; i += PMUCAT_MAX_BATCH)
		if (pmucat_encode_batch(kernel, events + i,
					count - i < PMUCAT_MAX_BATCH ? count - i : PMUCAT_MAX_BATCH,
					results + i))
			errx(1, "the batch ioctl failed on the strings from index %zu", i);
	return count;
}

static bool write_text_or_read_file(const char *path, const char *text)
{
	int fd = open(path, text ? O_WRONLY : O_RDONLY);
	char buffer[4096];
	bool done;

	if (fd < 0)
		err(1, "%s", path);
	done = (text ? write(fd, text, strlen(text)) : read(fd, buffer, sizeof(buffer))) > 0;
	close(fd);
	return done;
}

static size_t bench_configfs_encode(void)
{
	for (size_t i = 0; i < count / 16; i++)
		if (write_text_or_read_file(GROUP "/events", events[i]) &&
		    !(write_text_or_read_file(GROUP "/encoding", nullptr) &&
		      write_text_or_read_file(GROUP "/clear", "1")))
			errx(1, "the group accepted %s but does not show it", events[i]);
	return count / 16;
}

static size_t bench_sysfs_reads(void)
{
	size_t i;

	for (i = 0; files[i]; i++)
		if (!write_text_or_read_file(files[i], nullptr))
			errx(1, "%s is empty", files[i]);
	return i;
}

static const struct benchmark {
	const char *name;
	size_t (*run)(void);
	bool in_kernel;
} benchmarks[] = {
	{ .name = "libpfm4", .run = bench_libpfm4_encode },
	{ .name = "encode", .run = bench_library_encode },
	{ .name = "decode", .run = bench_library_decode },
	{ .name = "ioctl", .run = bench_encode_ioctl, .in_kernel = true },
	{ .name = "batch", .run = bench_batch_ioctl, .in_kernel = true },
	{ .name = "ioctl-decode", .run = bench_decode_ioctl, .in_kernel = true },
	{ .name = "configfs", .run = bench_configfs_encode, .in_kernel = true },
	{ .name = "sysfs", .run = bench_sysfs_reads, .in_kernel = true },
};

#define NR_BENCHMARKS	(sizeof(benchmarks) / sizeof(*benchmarks))

static double get_thread_time_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void *exit_if_null(void *pointer)
{
	if (!pointer)
		err(1, "cannot open a handle or allocate the benchmark's arrays");
	return pointer;
}

static void prepare_kernel_benchmarks(void)
{
	const struct pmucat_event *event = nullptr;
	const struct pmucat_catalog *found;
	size_t i = 0;

	kernel = exit_if_null(pmucat_open(PMUCAT_KERNEL));
	files = exit_if_null(calloc(PMUCAT_MAX_EVENTS + 1, sizeof(*files)));
	if (mkdir(GROUP, 0755) || pmucat_catalog(kernel, catalog, &found, nullptr))
		errx(1, "cannot create " GROUP " or get catalog %s from the module", catalog);
	while ((event = pmucat_catalog_next(found, event)))
		if (asprintf(&files[i++], "/sys/kernel/pmucat/%s/events/%s",
			     pmucat_catalog_name(found), pmucat_event_name(event)) < 0)
			exit_if_null(nullptr);
}

static void generate_and_encode_events(void)
{
	events = exit_if_null(calloc(count, sizeof(*events)));
	pfm_events = exit_if_null(calloc(count, sizeof(*events)));
	results = exit_if_null(calloc(count, sizeof(*results)));
	configs = exit_if_null(calloc(count, sizeof(*configs)));
	for (size_t i = 0; i < count; i++) {
		workload_generate_string_pair((char **)&pfm_events[i], (char **)&events[i]);
		pmucat_encode_batch(local, &events[i], 1, &results[i]);
		if (!results[i].error)
			configs[nr_configs++] = results[i].code;
	}
}

int main(int argc, char **argv)
{
	double best[NR_BENCHMARKS] = { };
	struct workload_ops ops = { .accepts = can_encode_event };
	size_t name_count;
	long rounds;

	if (argc != 5)
		errx(2, "usage: bench-encode PMU STRINGS ROUNDS local|translate|kernel|UNCORE_PMU");
	catalog = argv[1];
	count = strtoul(argv[2], nullptr, 10);
	rounds = strtol(argv[3], nullptr, 10);
	local = exit_if_null(pmucat_open(PMUCAT_LOCAL));
	ops.decode_name = strcmp(argv[4], "translate") ? nullptr : core_config_to_event_string;
	if (!strncmp(argv[4], "uncore_", strlen("uncore_"))) {
		catalog = argv[4];
		ops.decode_name = uncore_config_to_event_string;
	}
	name_count = workload_init(argv[1], &ops);
	generate_and_encode_events();
	if (!strcmp(argv[4], "kernel"))
		prepare_kernel_benchmarks();

	/* Interleave the benchmarks, so that a change in system load affects all alike. */
	while (rounds--) {
		for (size_t i = 0; i < NR_BENCHMARKS && (kernel || !benchmarks[i].in_kernel); i++) {
			double start = get_thread_time_ns();
			size_t done = benchmarks[i].run();
			double ns_per_string = (get_thread_time_ns() - start) / (double)done;

			best[i] = best[i] > 0 && best[i] < ns_per_string ? best[i] : ns_per_string;
		}
	}

	printf("%s names=%zu", catalog, name_count);
	for (size_t i = 0; i < NR_BENCHMARKS && best[i] > 0; i++)
		printf(" %s=%.1f", benchmarks[i].name, best[i]);
	putchar('\n');
	return kernel && rmdir(GROUP);
}
