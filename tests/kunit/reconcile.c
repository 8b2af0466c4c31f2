// SPDX-License-Identifier: GPL-2.0
/* The aliases track the catalogs and the PMUs, in any order of addition and removal. */
#include "fixtures.h"

static void reconcile_attaches_a_pmu_that_comes_late(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 1)), 0);
	KUNIT_EXPECT_FALSE(test, get_catalog_state(test, "one")->flags & PMUCAT_STATE_ATTACHED);
	register_test_pmu(test, CORE_PMU);
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "one/host/events/a"), 1);
	KUNIT_EXPECT_STREQ(test, get_catalog_state(test, "one")->pmu, "cpu");
	KUNIT_EXPECT_STREQ(test, get_catalog_state(test, "one")->why, "");
}

static void reconcile_follows_a_pmu_that_leaves_and_returns(struct kunit *test)
{
	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 1)), 0);
	unregister_test_pmu(CORE_PMU);
	KUNIT_EXPECT_FALSE(test, get_catalog_state(test, "one")->flags & PMUCAT_STATE_ATTACHED);
	register_test_pmu(test, CORE_PMU);
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "one/host/events/a"), 1);
}

static void reconcile_restores_an_alias_after_a_name_conflict(struct kunit *test)
{
	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "ac", 1)), 0);
	register_test_pmu(test, OTHER_PMU);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), -1);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "c"), 1);
	KUNIT_EXPECT_EQ(test, get_catalog_state(test, "one")->skipped[PMUCAT_SKIP_OTHER_PMU], 1);
	unregister_test_pmu(OTHER_PMU);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 1);
	KUNIT_EXPECT_EQ(test, get_catalog_state(test, "one")->skipped[PMUCAT_SKIP_OTHER_PMU], 0);
}

static void reconcile_gives_an_overridden_base_no_alias(struct kunit *test)
{
	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("old", "ac", 1, .release = "6.12")), 0);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("new", "a", 2, .release = "7.2")), 0);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 2);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "c"), -1);
	KUNIT_EXPECT_FALSE(test, path_exists(TREE "old/host"));
	KUNIT_EXPECT_TRUE(test, get_catalog_state(test, "old")->flags & PMUCAT_STATE_DISPLACED);
	KUNIT_EXPECT_STREQ(test, get_catalog_state(test, "old")->why,
			   "new has precedence, as it is newer (7.2, against 6.12)");

	pmucat_loader_unload("new");
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "old/host/events/a"), 1);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "c"), 1);
}

static void reconcile_applies_overlays_to_the_base(struct kunit *test)
{
	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("base", "ac", 1)), 0);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 2, .flags = PMUCAT_OVERLAY)), 0);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 2);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "c"), 1);

	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("two", "a", 3, .flags = PMUCAT_OVERLAY)), 0);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), -1);
	KUNIT_EXPECT_EQ(test, get_catalog_state(test, "one")->skipped[PMUCAT_SKIP_AMBIGUOUS], 1);

	pmucat_loader_unload("one");
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 3);
	pmucat_loader_unload("two");
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 1);
}

static void reconcile_is_idempotent(struct kunit *test)
{
	struct file *alias;
	loff_t position = 0;
	char line[32];

	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 1)), 0);
	alias = filp_open(ALIASES "a", O_RDONLY, 0);
	KUNIT_ASSERT_FALSE(test, IS_ERR(alias));
	mutex_lock(&pmucat_change_lock);
	KUNIT_EXPECT_EQ(test, pmucat_reconcile(NULL), 0);
	mutex_unlock(&pmucat_change_lock);
	/* If the file had been recreated, this read would fail with ENODEV. */
	KUNIT_EXPECT_EQ(test, kernel_read(alias, line, sizeof(line), &position),
			strlen("event=0x1\n"));
	filp_close(alias, NULL);
	KUNIT_EXPECT_EQ(test, get_catalog_state(test, "one")->skipped[PMUCAT_SKIP_NONE], 1);
}

static struct kunit_case reconcile_cases[] = {
	KUNIT_CASE(reconcile_attaches_a_pmu_that_comes_late),
	KUNIT_CASE(reconcile_follows_a_pmu_that_leaves_and_returns),
	KUNIT_CASE(reconcile_restores_an_alias_after_a_name_conflict),
	KUNIT_CASE(reconcile_gives_an_overridden_base_no_alias),
	KUNIT_CASE(reconcile_applies_overlays_to_the_base),
	KUNIT_CASE(reconcile_is_idempotent),
	{ }
};

static struct kunit_suite reconcile_suite = {
	.name = "pmucat-reconcile",
	.init = start_power9_loader,
	.exit = stop_loader_and_remove_pmus,
	.test_cases = reconcile_cases,
};

kunit_test_suite(reconcile_suite);
