// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>

#include "sweep.h"

#define DEBUG	"/sys/kernel/debug/"
#define SLABS	"/sys/kernel/slab/"

static int fail_nth, make_it_fail;

static void write_setting_or_exit(const char *path, const char *value)
{
	require_success(write_file_text(path, value), path);
}

void sweep_init(void)
{
	/* Silence only the injector's own messages, which would dominate the run time. */
	write_setting_or_exit(DEBUG "failslab/verbose", "0");
	write_setting_or_exit(DEBUG "fail_page_alloc/verbose", "0");
	write_setting_or_exit(DEBUG "fail_usercopy/verbose", "0");

	write_setting_or_exit(DEBUG "fail_page_alloc/ignore-gfp-wait", "N");
	write_setting_or_exit(DEBUG "fail_page_alloc/ignore-gfp-highmem", "N");
	write_setting_or_exit(DEBUG "failslab/ignore-gfp-wait", "N");
	write_setting_or_exit(DEBUG "failslab/cache-filter", "Y");
	write_setting_or_exit(DEBUG "failslab/task-filter", "Y");
	write_setting_or_exit(DEBUG "failslab/times", "-1");
	write_setting_or_exit(DEBUG "failslab/probability", "100");
	fail_nth = require_success(open("/proc/thread-self/fail-nth", O_RDWR), "open fail-nth");
	make_it_fail = require_success(open("/proc/thread-self/make-it-fail", O_RDWR),
				       "open make-it-fail");
	/* Otherwise a page fault in this process would retry forever. */
	require_success(mlockall(MCL_CURRENT | MCL_FUTURE), "mlockall");
}

bool match_any_slab_cache(const char *cache)
{
	return true;
}

void sweep_select_failing_caches(bool (*is_selected)(const char *cache), int min_order)
{
	DIR *slabs = opendir(SLABS);
	struct dirent *slab;

	if (!slabs)
		exit(require_success(-errno, SLABS));
	/* Exclude kmemleak's caches: it disables itself after a failed allocation. */
	while ((slab = readdir(slabs)))
		if (*slab->d_name != '.' && !strstr(slab->d_name, "kmemleak"))
			write_setting_or_exit(format_string(SLABS "%s/failslab", slab->d_name),
					      is_selected(slab->d_name) ? "1" : "0");
	closedir(slabs);
	write_setting_or_exit(DEBUG "fail_page_alloc/min-order", format_string("%d", min_order));
}

/* The write's own copy may be the point that fails. */
static void write_fault_control(int file, const char *text)
{
	while (pwrite(file, text, strlen(text), 0) < 0)
		require_success(errno == EFAULT ? 0 : -errno, "write fail-nth or make-it-fail");
}

unsigned int sweep_inject_nth_fault(struct sweep *sweep, unsigned int nth)
{
	const struct operation *operation = sweep->operation;
	char text[16] = "";
	unsigned int remaining;
	int result;

	if (operation->prepare)
		operation->prepare();
	write_fault_control(make_it_fail, sweep->is_persistent ? "1" : "0");
	write_fault_control(fail_nth, format_string("%u", nth));
	result = operation->run();
	remaining = pread(fail_nth, text, sizeof(text) - 1, 0) < 0 ? 1 : strtoul(text, nullptr, 10);
	write_fault_control(make_it_fail, "0");
	write_fault_control(fail_nth, "0");

	sweep->injected += !remaining;
	sweep->rejected += result < 0;
	if (!operation->verify(result) ||
	    (result < 0 && (remaining || (result != -ENOMEM && result != -EFAULT)))) {
		sweep->errors++;
		diag("%s: wrong after point %u, with result %d", operation->name, nth, result);
	}
	return remaining ? nth - remaining + (nth == remaining) : 0;
}

void sweep_report_result(const struct sweep *sweep, const char *scope)
{
	check(!sweep->errors && sweep->injected &&
		      !sweep->rejected == sweep->operation->never_fails,
	      "%s, failing %s%s: %u faults, %u clean errors", sweep->operation->name, scope,
	      sweep->is_persistent ? " and all after it" : "", sweep->injected, sweep->rejected);
}
