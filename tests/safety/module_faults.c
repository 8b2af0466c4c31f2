// SPDX-License-Identifier: GPL-2.0
/*
 * Fails allocations while the module loads, with one firmware image installed. There are
 * thousands of fault points and each costs a load, so this tests every STRIDE'th from
 * FIRST, and the last TAIL. "rare" excludes the slab caches that every sysfs file uses.
 * "configfs" includes only the cache of configfs directories.
 */
#include <limits.h>
#include <signal.h>

#include "sweep.h"

static int driver_aliases, files, aliases;
static bool has_second_cpu;
static pid_t racer;
static unsigned int *nr_early_mkdirs;

/*
 * Races mkdir in configfs with the load. An item created during a failing load would outlive
 * the module's code, and even a lookup can hit a BUG_ON(). Pointless with one CPU.
 */
static void start_configfs_mkdir_loop(void)
{
	if (!has_second_cpu)
		return;
	racer = require_success(fork(), "fork");
	if (racer)
		return;
	/* The last built-in catalog: only the firmware comes between it and configfs. */
	while (!path_exists(TREE "power6"))
		usleep(20000);
	for (;;)
		*nr_early_mkdirs += result_or_errno(mkdir(GROUPS "early", 0755)) == -EAGAIN;
}

static void stop_configfs_mkdir_loop(void)
{
	if (!has_second_cpu)
		return;
	kill(racer, SIGKILL);
	wait_for_child(racer);
	rmdir(GROUPS "early");
}

static int count_builtin_sysfs_files(void)
{
	return count_files(TREE "power6/events") + count_files(TREE "p4/descriptions") +
	       count_files(TREE "knl/parts") + count_files(TREE HOST_CATALOG "/events");
}

/* The firmware loader may report an injected fault as a missing file. */
static bool verify_and_remove_module(int result)
{
	int extra = path_exists(TREE FIRMWARE_NAME);
	bool is_valid = true;

	stop_configfs_mkdir_loop();
	if (!result) {
		files = files ?: count_builtin_sysfs_files();
		aliases = aliases ?: count_files(ALIASES) - extra;
		is_valid = count_builtin_sysfs_files() == files &&
			   count_files(ALIASES) == aliases + extra &&
			   count_files(TREE) == 5 + extra && path_exists(GROUPS) &&
			   path_exists(DEVICE);
		require_success(remove_module(), "remove the module");
	}
	return is_valid && !path_exists(TREE) && !path_exists(GROUPS) && !path_exists(DEVICE) &&
	       !path_exists("/sys/devices/pmucat") && count_files(ALIASES) == driver_aliases;
}

static const struct operation load = { .name = "loading the module",
				       .prepare = start_configfs_mkdir_loop,
				       .run = insert_module,
				       .verify = verify_and_remove_module };

static bool is_rarely_used_slab_cache(const char *cache)
{
	static const char *const common[] = {
		"kernfs_node_cache", "radix_tree_node", "kmalloc-8",  "kmalloc-16",
		"kmalloc-32",        "kmalloc-64",      "kmalloc-96", "kmalloc-128",
	};
	size_t i;

	for (i = 0; i < COUNT(common); i++)
		if (!strcmp(cache, common[i]))
			return false;
	return true;
}

static bool is_configfs_cache(const char *cache)
{
	return !strcmp(cache, "configfs_dir_cache");
}

void test_module_load_faults(char **args)
{
	unsigned int stride = strtoul(args[2], nullptr, 0), tail = strtoul(args[3], nullptr, 0);
	bool rare = !strcmp(args[0], "rare"), configfs = !strcmp(args[0], "configfs");
	struct sweep sweep = { .operation = &load, .is_persistent = rare };
	unsigned int first = strtoul(args[1], nullptr, 0), points, nth;
	struct image image = make_image(SPEC("EV", 1, 0x80));

	has_second_cpu = sysconf(_SC_NPROCESSORS_ONLN) > 1;
	nr_early_mkdirs = map_shared_memory(sizeof(*nr_early_mkdirs));
	driver_aliases = count_files(ALIASES);
	install_firmware_image(&image);
	start_configfs_mkdir_loop();
	require_success(insert_module(), "insert the module");
	check(path_exists(ALIASES "ev0") && verify_and_remove_module(0),
	      "without a fault, the module loads its firmware");

	sweep_init();
	/* Smaller orders are the slab allocator's own, and the module loader's. */
	sweep_select_failing_caches(rare     ? is_rarely_used_slab_cache :
				    configfs ? is_configfs_cache :
					       match_any_slab_cache,
				    configfs ? NO_PAGES : 2);
	points = sweep_inject_nth_fault(&sweep, INT_MAX);
	require_success(tail < points ? 0 : -ERANGE,
			format_string("TAIL %u must be below the %u fault points", tail, points));
	for (nth = first; nth <= points - tail; nth += stride)
		sweep_inject_nth_fault(&sweep, nth);
	/* The number of points varies a little from load to load. */
	for (nth = points - tail + 1; tail && !sweep_inject_nth_fault(&sweep, nth); nth++)
		;
	sweep_report_result(&sweep,
			    format_string("one in %u of %u points (%s) from %u, and the last %u",
					  stride, points, args[0], first, tail));
	diag("%u configfs items were refused as too early", *nr_early_mkdirs);
	remove_firmware_image();
	free(image.bytes);
}
