// SPDX-License-Identifier: GPL-2.0
/* Attachment to a PMU without events/ or format/, like POWER6's, on CPUs with a POWER6 id. */
#include <kunit/test.h>
#include <linux/cpu.h>
#include <linux/perf_event.h>
#include <linux/string_helpers.h>

#include "fixtures.h"

#define PMU_DIRECTORY	"/sys/bus/event_source/devices/cpu"
#define POWER6		"0x003e0301"
#define POWER7		"0x003f0201"
#define LATE_CPU	1
#define MIXED		"catalog power6 is not attached: the PMU cpu also covers CPUs of another type"

/* Taken directly from the table, independently of the code under test. */
static const struct {
	const char *name;
	u64 config;
} table_events[] = {
#define EVENT(name, code, ...) { name, code },
#include "pmus/power/power6_events.h"
#undef EVENT
};

static const char *late_cpu_id;
static struct perf_event_attr last_opened;
static struct pmu pmu;
static bool has_pmu, has_loader;

static void read_mock_cpu_id(char *id)
{
	strscpy(id, raw_smp_processor_id() == LATE_CPU ? late_cpu_id : POWER6, PMUCAT_ID_SIZE);
}

static int record_and_reject_event(struct perf_event *event)
{
	if (event->attr.type != PERF_TYPE_RAW)
		return -ENOENT;
	last_opened = event->attr;
	return -EXDEV;
}

static void start_loader(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, pmucat_loader_init(read_mock_cpu_id, true), 0);
	has_loader = true;
}

static void stop_loader(void)
{
	if (has_loader)
		pmucat_loader_exit();
	has_loader = false;
}

static void expect_attached(struct kunit *test, bool attached)
{
	pmucat_reconcile_flush();
	KUNIT_EXPECT_EQ(test, path_exists("/sys/kernel/pmucat/power6/host"), attached);
	KUNIT_EXPECT_EQ(test, path_exists(PMU_DIRECTORY "/events"), attached);
	KUNIT_EXPECT_EQ(test, path_exists(PMU_DIRECTORY "/format"), attached);
}

static void expect_loader_status(struct kunit *test, const char *expected)
{
	char line[128];
	struct pmucat_text text = pmucat_text_init(line, sizeof(line));

	pmucat_loader_format_status(NULL, &text);
	KUNIT_EXPECT_STREQ(test, line, expected);
}

/* Does what perf does with a name: reads its alias, and opens the event. */
static void open_event_by_alias(struct kunit *test, const char *name)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_RAW, .size = sizeof(attr) };
	char path[128], line[64];

	snprintf(path, sizeof(path), PMU_DIRECTORY "/events/%s", name);
	string_lower(path, path);
	read_file_line(test, path, line, sizeof(line));
	KUNIT_ASSERT_TRUE_MSG(test, str_has_prefix(line, "event=0x"), "%s is %s", name, line);
	KUNIT_ASSERT_EQ(test, kstrtou64(line + strlen("event="), 0, &attr.config), 0);
	KUNIT_ASSERT_LT(test, attr.config, BIT_ULL(23));
	KUNIT_ASSERT_EQ(test, PTR_ERR(perf_event_create_kernel_counter(&attr, 0, NULL, NULL, NULL)),
			-EXDEV);
}

static void power6_aliases_give_all_553_codes(struct kunit *test)
{
	char format[32];
	size_t i;

	start_loader(test);
	expect_loader_status(test, "catalog power6 is attached to cpu with 553 names");
	read_file_line(test, PMU_DIRECTORY "/format/event", format, sizeof(format));
	KUNIT_ASSERT_STREQ(test, format, "config:0-22");
	KUNIT_ASSERT_EQ(test, ARRAY_SIZE(table_events), 553);
	for (i = 0; i < ARRAY_SIZE(table_events); i++) {
		open_event_by_alias(test, table_events[i].name);
		KUNIT_EXPECT_EQ_MSG(test, last_opened.config, table_events[i].config, "%s",
				    table_events[i].name);
	}
}

static void power6_directories_are_removed_with_the_module(struct kunit *test)
{
	expect_attached(test, false);
	start_loader(test);
	expect_attached(test, true);
	stop_loader();
	expect_attached(test, false);
	KUNIT_EXPECT_TRUE(test, path_exists(PMU_DIRECTORY "/type"));
}

static void power6_detaches_from_a_pmu_that_leaves(struct kunit *test)
{
	start_loader(test);
	perf_pmu_unregister(&pmu);
	has_pmu = false;
	expect_attached(test, false);
	/* Only the arm64 guest has a core PMU of its own. */
	if (IS_ENABLED(CONFIG_ARM64))
		expect_loader_status(test,
				     "catalog power6 is not attached: the catalog is for the PMU cpu, which this kernel lacks");
	else
		expect_loader_status(test,
				     "catalog power6 is not attached: this host has no core PMU");
}

static void power6_avoids_a_pmu_with_two_cpu_types(struct kunit *test)
{
	late_cpu_id = POWER7;
	start_loader(test);
	expect_attached(test, false);
	expect_loader_status(test, MIXED);
}

static void start_loader_then_online_cpu(struct kunit *test, const char *id)
{
	late_cpu_id = id;
	KUNIT_ASSERT_EQ(test, remove_cpu(LATE_CPU), 0);
	start_loader(test);
	expect_attached(test, true);
	KUNIT_ASSERT_EQ(test, add_cpu(LATE_CPU), 0);
}

static void power6_detaches_when_another_type_comes_online(struct kunit *test)
{
	start_loader_then_online_cpu(test, POWER7);
	expect_attached(test, false);
	expect_loader_status(test, MIXED);
}

static void power6_stays_when_another_revision_comes_online(struct kunit *test)
{
	start_loader_then_online_cpu(test, "0x003e0400");
	expect_attached(test, true);
}

static DECLARE_COMPLETION(cpu_added);

static void online_late_cpu(struct work_struct *work)
{
	add_cpu(LATE_CPU);
	complete(&cpu_added);
}

static void power6_reader_does_not_block_cpu_hotplug(struct kunit *test)
{
	static DECLARE_WORK(work, online_late_cpu);

	start_loader(test);
	KUNIT_ASSERT_EQ(test, remove_cpu(LATE_CPU), 0);
	pmucat_registry_read_lock();
	schedule_work(&work);
	KUNIT_EXPECT_TRUE(test, wait_for_completion_timeout(&cpu_added, 20 * HZ));
	pmucat_registry_read_unlock();
	flush_work(&work);
	KUNIT_EXPECT_TRUE(test, cpu_online(LATE_CPU));
}

static int power6_init(struct kunit *test)
{
	int err;

	late_cpu_id = POWER6;
	pmu = (struct pmu){ .task_ctx_nr = perf_invalid_context,
			    .event_init = record_and_reject_event };
	err = perf_pmu_register(&pmu, "cpu", PERF_TYPE_RAW);
	has_pmu = !err;
	return err;
}

static void power6_exit(struct kunit *test)
{
	stop_loader();
	if (has_pmu)
		perf_pmu_unregister(&pmu);
	if (!cpu_online(LATE_CPU))
		add_cpu(LATE_CPU);
}

static struct kunit_case power6_cases[] = {
	KUNIT_CASE(power6_aliases_give_all_553_codes),
	KUNIT_CASE(power6_directories_are_removed_with_the_module),
	KUNIT_CASE(power6_detaches_from_a_pmu_that_leaves),
	KUNIT_CASE(power6_avoids_a_pmu_with_two_cpu_types),
	KUNIT_CASE(power6_detaches_when_another_type_comes_online),
	KUNIT_CASE(power6_stays_when_another_revision_comes_online),
	KUNIT_CASE(power6_reader_does_not_block_cpu_hotplug),
	{ }
};

static struct kunit_suite power6_suite = {
	.name = "pmucat-power6",
	.init = power6_init,
	.exit = power6_exit,
	.test_cases = power6_cases,
};

kunit_test_suite(power6_suite);
