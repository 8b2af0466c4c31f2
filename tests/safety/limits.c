// SPDX-License-Identifier: GPL-2.0
/* The module's limits, at and one above each, and the cost of a large catalog. */
#include "safety.h"

#define MAX_LOADED_EVENTS	262144
#define MAX_ALIASES		4096

/* Cascade Lake's, the largest that Linux 6.12's tables give. */
#define LARGEST_NR_EVENTS		2344
#define LARGEST_SIZE		460916

static int device;

static int build_and_load_catalog(const char *name, struct catalog_spec spec)
{
	struct image image = make_image(spec);
	int err = load_catalog(name, &image);

	free(image.bytes);
	return err;
}

static void expect_load_error(struct catalog_spec spec, int err, const char *message,
			      const char *what)
{
	struct image image = make_image(spec);
	int catalogs = count_files(TREE);

	require_success(stage_catalog("excess", &image), "stage catalog excess");
	if (!check(set_catalog_live("excess", true) == err &&
			   strstr(read_load_error("excess"), message) &&
			   count_files(TREE) == catalogs,
		   "%s is refused, with the limit", what))
		diag("%s", read_load_error("excess"));
	require_success(unload_catalog("excess"), "unload catalog excess");
	free(image.bytes);
}

static void unload_numbered_catalogs(int count)
{
	while (count--)
		require_success(unload_catalog(format_string("c%d", count)),
				format_string("unload catalog c%d", count));
}

static void test_request_limits(void)
{
	static struct pmucat_string events[PMUCAT_MAX_BATCH + 1];
	static struct pmucat_result results[PMUCAT_MAX_BATCH + 1];
	static struct pmucat_verdict verdict;
	struct pmucat_ioc_batch batch = {
		.events = ADDRESS(events),
		.results = ADDRESS(results),
		.count = PMUCAT_MAX_BATCH + 1,
	};
	struct pmucat_ioc_fit fit = {
		.events = ADDRESS(events),
		.verdict = ADDRESS(&verdict),
		.count = PMUCAT_MAX_GROUP + 1,
	};
	char text[PMUCAT_MAX_STRING + 2];
	struct pmucat_code code;
	size_t i;

	snprintf(text, sizeof(text), "%*s", PMUCAT_MAX_STRING + 1, "power6::PM_CYC");
	check_eq(-E2BIG, encode_event(device, text, &code), "a string of 1,025 bytes is refused");
	check(!encode_event(device, text + 1, &code) && code.config == 0x1e,
	      "one of 1,024 encodes");

	for (i = 0; i < COUNT(events); i++)
		events[i] = make_string_arg(text + 1);
	check(call_ioctl(device, PMUCAT_IOC_BATCH, &batch) == -E2BIG && !results[0].code.config,
	      "a batch of 4,097 is refused whole");
	batch.count--;
	check(!call_ioctl(device, PMUCAT_IOC_BATCH, &batch) &&
		      results[batch.count - 1].code.config == 0x1e &&
		      !results[batch.count].code.config,
	      "one of 4,096 longest strings is answered");

	check_eq(-E2BIG, call_ioctl(device, PMUCAT_IOC_FIT, &fit), "a group of 65 is refused");
	fit.count--;
	check(!call_ioctl(device, PMUCAT_IOC_FIT, &fit) && verdict.answer == PMUCAT_CONFLICT,
	      "one of 64 longest strings is answered");
}

static void test_group_limit(void)
{
	char line[PMUCAT_MAX_STRING + 1];
	static char report[1 << 18];
	int i, err = result_or_errno(mkdir(GROUPS "g", 0755));

	snprintf(line, sizeof(line), "power6::r%0*x", PMUCAT_MAX_STRING - (int)strlen("power6::r"),
		 0x1e);
	for (i = 0; !err && i < PMUCAT_MAX_GROUP; i++)
		err = write_file_text(GROUPS "g/events", line);
	check(!err && read_file_text(GROUPS "g/encoding", report, sizeof(report)) >
			      i * PMUCAT_MAX_STRING,
	      "a configfs group takes 64 longest strings, and reports them all");
	check_eq(-E2BIG, write_file_text(GROUPS "g/events", line), "and refuses one more");
	require_success(rmdir(GROUPS "g"), "rmdir " GROUPS "g");
}

static void test_image_size_limit(void)
{
	struct catalog_spec spec = SPEC("EV", 4200, 0x80, .size = PMUCAT_MAX_IMAGE,
					.unlisted = true);
	struct pmucat_state state;

	check(!build_and_load_catalog("c0", spec) && !get_catalog_state(device, "c0", &state) &&
		      state.image_size == PMUCAT_MAX_IMAGE,
	      "an image of 16 MiB loads");
	unload_numbered_catalogs(1);
	spec.size++;
	expect_load_error(spec, -E2BIG, "16777216", "one byte more");
}

static void test_event_count_limits(void)
{
	struct catalog_spec spec = SPEC("EV", PMUCAT_MAX_EVENTS + 1, 0x80, .unlisted = true,
					.foreign = true);
	int i, err = 0, full = MAX_LOADED_EVENTS / PMUCAT_MAX_EVENTS;
	struct pmucat_code code;
	struct image image;

	expect_load_error(spec, -E2BIG, "65535", "an image of 65,536 events");
	spec.nr_events--;
	image = make_image(spec);
	for (i = 0; !err && i < full; i++)
		err = load_catalog(format_string("c%d", i), &image);
	free(image.bytes);
	check(!err && !encode_event(device, "c3::ev65534", &code), "images of 65,535 load");

	spec.nr_events = MAX_LOADED_EVENTS % PMUCAT_MAX_EVENTS + 1;
	expect_load_error(spec, -ENOSPC, "262144", "the 262,145th loaded event");
	spec.nr_events--;
	check_eq(0, build_and_load_catalog("c4", spec), "the 262,144th loads");
	unload_numbered_catalogs(full + 1);
}

static void test_catalog_limit(void)
{
	struct catalog_spec spec = SPEC("EV", 1, 0x80);
	struct pmucat_code code;
	struct image image;
	int i, err = 0;

	for (i = 0; !err && i < PMUCAT_MAX_CATALOGS; i++)
		err = build_and_load_catalog(format_string("c%d", i), spec);
	check(!err && !encode_event(device, "c255::ev0", &code), "256 catalogs load");
	expect_load_error(spec, -ENOSPC, "256", "the 257th");
	image = make_image(spec);
	check_eq(0, replace_catalog("c0", &image), "one of them can still be replaced");
	free(image.bytes);
	unload_numbered_catalogs(PMUCAT_MAX_CATALOGS);
}

static void test_alias_limit(void)
{
	struct pmucat_state state;
	__u32 capacity;

	require_success(get_catalog_state(device, HOST_CATALOG, &state),
			"get the state of catalog " HOST_CATALOG);
	capacity = MAX_ALIASES - state.skipped[PMUCAT_SKIP_NONE];
	require_success(build_and_load_catalog("c0", SPEC("EV", capacity, 0x80)),
			"load catalog c0");
	require_success(get_catalog_state(device, "c0", &state), "get the state of catalog c0");
	check(state.skipped[PMUCAT_SKIP_NONE] == capacity &&
		      path_exists(format_string(ALIASES "ev%u", capacity - 1)),
	      "a PMU takes 4,096 aliases");
	require_success(build_and_load_catalog("c1", SPEC("LATE", 1, 0x80)), "load catalog c1");
	require_success(get_catalog_state(device, "c1", &state), "get the state of catalog c1");
	check(state.skipped[PMUCAT_SKIP_FULL] == 1 && !path_exists(ALIASES "late0"),
	      "the 4,097th is skipped, with the reason");
	check(!unload_catalog("c0") && path_exists(ALIASES "late0"), "until an alias is removed");
	require_success(unload_catalog("c1"), "unload catalog c1");
}

void test_module_limits(char **args)
{
	device = open_device();
	test_request_limits();
	test_group_limit();
	test_image_size_limit();
	test_event_count_limits();
	test_catalog_limit();
	test_alias_limit();
}

/* Includes the per-CPU page lists, which MemFree omits. */
static long read_free_memory_kib(void)
{
	static char text[1 << 16];
	const char *cursor = text;
	long pages = 0;

	require_success(write_file_text("/proc/sys/vm/stat_refresh", "1"), "refresh the counts");
	require_success(read_file_text("/proc/zoneinfo", text, sizeof(text)), "read zoneinfo");
	while ((cursor = strchr(cursor, '\n'))) {
		cursor += 1 + strspn(cursor + 1, " ");
		if (!strncmp(cursor, "nr_free_pages ", 14) || !strncmp(cursor, "count: ", 7))
			pages += strtol(cursor + strcspn(cursor, " "), nullptr, 10);
	}
	return pages * (getpagesize() / 1024);
}

struct cost {
	double load, unload, kib;
};

/* Keep the first catalog loaded while measuring the second, so that no memory is reused. */
static void measure_catalog_load(struct cost *cost, const char *name, __u32 scale)
{
	struct catalog_spec spec = SPEC("EVENT.NUMBER_", LARGEST_NR_EVENTS * scale, 0x80,
					.size = LARGEST_SIZE * scale);
	struct image image = make_image(spec);
	long before = read_free_memory_kib();
	double start = get_monotonic_seconds();

	require_success(load_catalog(name, &image), format_string("load catalog %s", name));
	cost->load = get_monotonic_seconds() - start;
	cost->kib = before - read_free_memory_kib();
	free(image.bytes);
}

/* Run under --icount, where a nanosecond is one instruction regardless of host load. */
void test_catalog_load_scaling(char **args)
{
	struct cost costs[2];
	int i;

	measure_catalog_load(&costs[0], "c0", 1);
	measure_catalog_load(&costs[1], "c1", 10);
	for (i = 1; i >= 0; i--) {
		double start = get_monotonic_seconds();

		require_success(unload_catalog(format_string("c%d", i)),
				format_string("unload catalog c%d", i));
		costs[i].unload = get_monotonic_seconds() - start;
		diag("%d events: load %.0f, unload %.0f million instructions, %.0f KiB",
		     LARGEST_NR_EVENTS * (i ? 10 : 1), costs[i].load * 1e3, costs[i].unload * 1e3,
		     costs[i].kib);
	}
	check(costs[1].load < 15 * costs[0].load && costs[1].unload < 15 * costs[0].unload,
	      "ten times the largest catalog takes under 15 times the instructions");
	check(costs[1].kib < 15 * costs[0].kib, "and under 15 times the memory");
}
