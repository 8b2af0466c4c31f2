// SPDX-License-Identifier: GPL-2.0
/* Requests that only a library caller can make: invalid options, per-task scope, a short attr. */
#include <errno.h>
#include <string.h>

#include "../common/checks.h"
#include "pmucat.h"

static struct pmucat *cat;
static struct pmucat_verdict result;
static struct pmucat_error error;

static void expect_options_rejected(struct pmucat_conditions options, const char *expected)
{
	static const char *const events[] = { "INST_RETIRED" };
	int err = pmucat_fit(cat, events, 1, &options, &result, &error);

	check(err == -EINVAL && strstr(error.message, expected), "pmucat_fit() refuses options: %s",
	      expected);
}

static void test_invalid_options(void)
{
	constexpr unsigned int both_modes = PMUCAT_FIT_LONG_CHAINS | PMUCAT_FIT_LONG_NATIVE;

	expect_options_rejected((struct pmucat_conditions){ .flags = 1U << 31 },
				"flags 0x80000000");
	expect_options_rejected((struct pmucat_conditions){ .flags = both_modes },
				"chained and native");
	expect_options_rejected((struct pmucat_conditions){ .reserved = 1 }, "reserved field");
	expect_options_rejected((struct pmucat_conditions){ .rules_present = 1, .rules_absent = 1 },
				"both present and absent");
	expect_options_rejected((struct pmucat_conditions){ .counters = 33 },
				"32 general counters");
	expect_options_rejected((struct pmucat_conditions){ .absent_fixed = 1 << 16 },
				"16 fixed counters");
	expect_options_rejected((struct pmucat_conditions){ .thread = 3 }, "thread 3 is no");
	expect_options_rejected((struct pmucat_conditions){ .sibling = 2 },
				"sibling mask 0x2 exceeds the 1 events");
}

static void test_uncore_event_forces_cpu_scope(void)
{
	static const char *const events[] = { "INST_RETIRED:rdpmc=1", "flux_rcmd" };

	check(!pmucat_fit(cat, events, 1, nullptr, &result, &error) && result.answer == PMUCAT_FITS,
	      "an event with rdpmc fits for a task");
	check(!pmucat_fit(cat, events, 2, nullptr, &result, &error) &&
		      result.answer == PMUCAT_CONFLICT && result.conflict == 3 &&
		      strstr(result.message, "counts only by CPU"),
	      "an uncore event forces CPU scope on that event, and is part of the conflict");
}

static void test_attr_filling(void)
{
	struct perf_event_attr attr = { .size = sizeof(attr) };
	struct pmucat_code config = { .type = PERF_TYPE_RAW, .config2 = 7, .nr_configs = 2 };

	check(!pmucat_encode(cat, "INST_RETIRED/freq=99/", &attr, &error) && attr.freq &&
		      attr.sample_freq == 99,
	      "freq= sets a frequency");
	check(!pmucat_encode(cat, "INST_RETIRED/period=5/", &attr, &error) && !attr.freq &&
		      attr.sample_period == 5,
	      "period= replaces a frequency with a period");
	pmucat_fill_attr(&config, &attr);
	check(attr.type == PERF_TYPE_RAW && attr.config2 == 7, "a caller's config2 is copied");
	attr = (struct perf_event_attr){ .size = PERF_ATTR_SIZE_VER0 };
	pmucat_fill_attr(&config, &attr);
	check(attr.type == PMUCAT_TYPE_NONE, "an attr too short for config2 cannot be opened");
	config = (struct pmucat_code){ .type = PERF_TYPE_RAW, .flags = PMUCAT_MANY_PMUS };
	attr = (struct perf_event_attr){ .size = sizeof(attr) };
	pmucat_fill_attr(&config, &attr);
	check(attr.type == PMUCAT_TYPE_NONE, "one attr for several PMU instances cannot be opened");
}

int main(void)
{
	cat = pmucat_open_cpu(PMUCAT_LOCAL, "kunpeng920");
	if (!cat)
		return 1;
	begin_checks();
	test_invalid_options();
	test_uncore_event_forces_cpu_scope();
	test_attr_filling();
	pmucat_close(cat);
	return end_checks();
}
