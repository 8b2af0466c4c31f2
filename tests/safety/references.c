// SPDX-License-Identifier: GPL-2.0
/* Deterministic races with open files. Starts and ends with the module loaded. */
#include "safety.h"

#define STALL	"/sys/kernel/debug/pmucat_sim/stall"
#define EXTRA_PMU "blank name=extra cpus=0-1 format/event=config:0-15 +events/slow=event=1"

static struct image first, second;

static int open_file_or_exit(const char *path, int flags)
{
	return require_success(open(path, flags), path);
}

static long read_and_close(int file)
{
	char text[64];
	long result = result_or_errno(pread(file, text, sizeof(text), 0));

	close(file);
	return result;
}

static void test_open_catalog_files(void)
{
	static const char *const paths[] = {
		TREE "a/events/EV0",   TREE "a/descriptions/EV0",
		TREE "a/format/event", TREE "a/caps/title",
		ALIASES "ev0",
	};
	int files[COUNT(paths)], directory;
	size_t i;

	require_success(load_catalog("a", &first), "load catalog a");
	for (i = 0; i < COUNT(paths); i++)
		files[i] = open_file_or_exit(paths[i], O_RDONLY);
	directory = open_file_or_exit(TREE "a/events", O_DIRECTORY);
	check_eq(0, unload_catalog("a"), "a catalog unloads while its files are open");
	check_eq(0, load_catalog("a", &second), "another takes its name meanwhile");
	for (i = 0; i < COUNT(paths); i++)
		check_eq(-ENODEV, read_and_close(files[i]), "the old %s reads ENODEV", paths[i]);
	check_eq(-ENOENT, result_or_errno(openat(directory, "EV1", O_RDONLY)),
		 "its old directory is empty");
	close(directory);
	require_success(unload_catalog("a"), "unload catalog a");
}

static void test_open_configfs_image_file(void)
{
	int image, live;

	require_success(mkdir(CATALOGS "a", 0755), "mkdir " CATALOGS "a");
	image = open_file_or_exit(CATALOGS "a/image", O_WRONLY);
	require_success(write(image, first.bytes, first.size), "write " CATALOGS "a/image");
	check_eq(-ENODATA, set_catalog_live("a", true),
		 "an image that is still open cannot go live");
	close(image);

	image = open_file_or_exit(CATALOGS "a/image", O_WRONLY);
	require_success(write(image, second.bytes, second.size), "write " CATALOGS "a/image");
	check(!set_catalog_live("a", true) &&
		      file_content_equals(TREE "a/events/EV0", format_event_term(0x80)),
	      "the closed image goes live, not the open one");
	close(image);
	check(file_content_equals(TREE "a/events/EV0", format_event_term(0x80)),
	      "closing another image does not replace the live one");
	live = open_file_or_exit(ALIASES "ev0", O_RDONLY);
	check(!set_catalog_live("a", true) &&
		      file_content_equals(TREE "a/events/EV0", format_event_term(0x81)),
	      "writing to live does");
	check(read_and_close(live) > 0 &&
		      file_content_equals(ALIASES "ev0", format_event_term(0x81)),
	      "an alias that is open meanwhile stays, and has the new code");

	image = open_file_or_exit(CATALOGS "a/image", O_WRONLY);
	live = open_file_or_exit(CATALOGS "a/live", O_WRONLY);
	require_success(write(image, second.bytes, second.size), "write " CATALOGS "a/image");
	check(!unload_catalog("a") && !path_exists(TREE "a"), "rmdir unloads while image is open");
	check_eq(-ENOENT, result_or_errno(write(live, "1", 1)), "the old live refuses a write");
	close(live);
	check_eq(-EWOULDBLOCK, remove_module(), "the open image pins the module");
	require_success(mkdir(CATALOGS "a", 0755), "mkdir " CATALOGS "a");
	close(image);
	check_eq(-ENODATA, set_catalog_live("a", true),
		 "closing it gives nothing to a new directory of that name");
	require_success(unload_catalog("a"), "unload catalog a");
}

static void test_alias_shared_by_overlays(bool unload_a_first)
{
	const char *order = unload_a_first ? "first" : "second";
	struct pmucat_state state;
	int device = open_device();

	require_success(load_catalog("a", &first), "load catalog a");
	require_success(load_catalog("b", &second), "load catalog b");
	check(!path_exists(ALIASES "ev0") && !get_catalog_state(device, "b", &state) &&
		      state.skipped[PMUCAT_SKIP_AMBIGUOUS] == 2,
	      "a name to which two overlays give different codes has no alias");
	require_success(unload_catalog(unload_a_first ? "a" : "b"),
			"unload the first of catalogs a and b");
	check(file_content_equals(ALIASES "ev0", format_event_term(unload_a_first ? 0x81 : 0x80)) &&
		      !get_catalog_state(device, unload_a_first ? "b" : "a", &state) &&
		      state.skipped[PMUCAT_SKIP_NONE] == 2,
	      "when the %s goes, the other has it", order);
	require_success(unload_catalog(unload_a_first ? "b" : "a"),
			"unload the last of catalogs a and b");
	check(!path_exists(ALIASES "ev0"), "and the name goes with the other");
	close(device);
}

static void test_pmu_removal(void)
{
	struct image image = make_image(SPEC("EV", 2, 0x80, .pmu = "extra"));
	int alias, device = open_device();
	struct pmucat_state state;

	add_sim_core_pmu("extra", "0-1");
	require_success(load_catalog("a", &image), "load catalog a");
	alias = open_file_or_exit(PMUS "extra/events/ev0", O_RDONLY);
	remove_sim_pmu("extra");
	check_eq(-ENODEV, read_and_close(alias),
		 "an open alias of a PMU that has gone reads ENODEV");
	check(!get_catalog_state(device, "a", &state) && strcmp(state.pmu, "extra") &&
		      path_exists(TREE "a/host") == !!*state.pmu,
	      "its catalog stays, without that PMU");
	check_eq(0, unload_catalog("a"), "and unloads");
	close(device);
	free(image.bytes);
}

/* perf has opened its event by the time that it starts the command. */
static void test_unload_during_perf(void)
{
	struct image image = make_image(SPEC("EV", 1, CYCLES_CODE));
	char counts[256];
	int status;

	require_success(load_catalog("a", &image), "load catalog a");
	/* NOLINTNEXTLINE(bugprone-command-processor): the command is a constant. */
	status = system("perf stat -x, -o /tmp/counts -e " HOST_PMU "/ev0/ sh -c 'rmdir " CATALOGS
			"a && rmmod pmucat' && sed -i '/ev0/!d' /tmp/counts");
	read_file_text("/tmp/counts", counts, sizeof(counts));
	check(!status && !path_exists(TREE) && strtoull(counts, nullptr, 10) > 0,
	      "perf stat keeps counting while its alias, the catalog and the module go");
	free(image.bytes);
}

static void test_open_files_across_rmmod(void)
{
	int file = open_file_or_exit(TREE "power6/events/PM_CYC", O_RDONLY);
	int alias = open_file_or_exit(ALIASES HOST_ALIAS, O_RDONLY);
	int directory = open_file_or_exit(GROUPS, O_DIRECTORY), device = open_device();

	check_eq(-EWOULDBLOCK, remove_module(), "an open " DEVICE " pins the module");
	close(device);
	test_unload_during_perf();
	check(read_and_close(file) == -ENODEV && read_and_close(alias) == -ENODEV,
	      "files that were open across rmmod read ENODEV");
	check_eq(-ENOENT, result_or_errno(mkdirat(directory, "late", 0755)),
		 "a configfs directory that was open across rmmod takes no item");
	check_eq(0, insert_module(), "the module loads again meanwhile");
	close(directory);
}

/*
 * The module loads after the PMU's removal was announced, while its events/ is being
 * removed. A blocked reader stalls the removal there: the kernel removes attr_update
 * files only together with their directory.
 */
static void test_load_during_pmu_removal(void)
{
	struct image image = make_image(SPEC("EV", 2, 0x80, .pmu = "extra"));
	pid_t reader, remover;
	int err;

	install_firmware_image(&image);
	require_success(remove_module(), "remove the module");
	require_success(write_file_text(SIM "add", EXTRA_PMU), "add the PMU extra");
	require_success(write_file_text(STALL, "1"), STALL);
	reader = require_success(fork(), "fork");
	if (!reader)
		_exit(read_and_close(open_file_or_exit(PMUS "extra/events/slow", O_RDONLY)) < 0);
	while (!file_content_equals(STALL, "2\n"))
		usleep(10000);
	remover = require_success(fork(), "fork");
	if (!remover)
		_exit(!!write_file_text(SIM "remove", "extra"));
	while (path_exists(PMUS "extra/events"))
		usleep(10000);

	err = insert_module();
	check_eq(0, err, "the module loads while a PMU is leaving");
	check(path_exists(PMUS "extra") && path_exists(TREE FIRMWARE_NAME) &&
		      path_exists(ALIASES HOST_ALIAS),
	      "it has that PMU's catalog, and attaches to the other PMU");
	require_success(write_file_text(STALL, "0"), STALL);
	check(!wait_for_child(reader) && !wait_for_child(remover) && !path_exists(PMUS "extra"),
	      "the PMU leaves");

	remove_firmware_image();
	if (!err)
		require_success(remove_module(), "remove the module");
	require_success(insert_module(), "reload the module");
	free(image.bytes);
}

void test_open_file_races(char **args)
{
	first = make_image(SPEC("EV", 2, 0x80));
	second = make_image(SPEC("EV", 2, 0x81));
	test_open_catalog_files();
	test_open_configfs_image_file();
	test_alias_shared_by_overlays(true);
	test_alias_shared_by_overlays(false);
	test_pmu_removal();
	test_open_files_across_rmmod();
	test_load_during_pmu_removal();
}
