// SPDX-License-Identifier: GPL-2.0
/* Loading images into the registry, replacing them and unloading them. */
#include "fixtures.h"
#include "service.h"

static s64 encode_to_config(const char *event)
{
	struct pmucat_code code;
	int err = pmucat_service_encode(NULL, event, strlen(event), &code, NULL, NULL);

	return err ?: (s64)code.config;
}

static void loader_starts_with_the_built_in_catalogs(struct kunit *test)
{
	pmucat_registry_read_lock();
	KUNIT_EXPECT_NOT_NULL(test, pmucat_registry_find("", PMUCAT_NR_BUILT_IN - 1));
	KUNIT_EXPECT_NULL(test, pmucat_registry_find("", PMUCAT_NR_BUILT_IN));
	KUNIT_EXPECT_PTR_EQ(test, pmucat_registry_find("NetBurst", 0),
			    pmucat_registry_find("p4", 0));
	pmucat_registry_read_unlock();
	KUNIT_EXPECT_EQ(test, get_catalog_state(test, "p4")->flags, PMUCAT_STATE_BUILT_IN);
}

static void loader_adds_and_removes_a_catalog(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 1)), 0);
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "one/events/a"), 1);
	KUNIT_EXPECT_EQ(test, encode_to_config("a"), 1);
	pmucat_loader_unload("one");
	KUNIT_EXPECT_FALSE(test, path_exists(TREE "one"));
	KUNIT_EXPECT_EQ(test, encode_to_config("one::a"), -ENODEV);
}

static void loader_uses_the_given_name(struct kunit *test)
{
	size_t size;
	const void *image = make_image(test, SPEC("first", "a", 1), &size);

	KUNIT_ASSERT_EQ(test, pmucat_loader_load("second", image, size, 0, NULL), 0);
	KUNIT_EXPECT_EQ(test, encode_to_config("second::a"), 1);
	KUNIT_EXPECT_EQ(test, encode_to_config("first::a"), -ENODEV);
}

static void loader_replaces_a_firmware_catalog(struct kunit *test)
{
	size_t size;
	const void *image = make_image(test, SPEC("one", "ac", 1), &size);

	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, pmucat_loader_load("one", image, size, PMUCAT_STATE_FIRMWARE, NULL),
			0);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "ad", 2)), 0);
	KUNIT_EXPECT_EQ(test, encode_to_config("a"), 2);
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "one/events/a"), 2);
	KUNIT_EXPECT_EQ(test, read_event_config(test, TREE "one/host/events/a"), 2);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "c"), -1);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "d"), 2);
	KUNIT_EXPECT_FALSE(test, get_catalog_state(test, "one")->flags & PMUCAT_STATE_FIRMWARE);
}

static void loader_keeps_the_old_catalog_after_a_bad_image(struct kunit *test)
{
	size_t size;
	const void *image = make_image(test, SPEC("one", "a", 2), &size);

	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 1)), 0);
	KUNIT_EXPECT_EQ(test, pmucat_loader_load("one", image, size - 1, 0, NULL), -EBADMSG);
	KUNIT_EXPECT_EQ(test, encode_to_config("a"), 1);
	KUNIT_EXPECT_EQ(test, read_event_config(test, ALIASES "a"), 1);
}

static void loader_never_replaces_a_built_in_catalog(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, load_catalog(test, SPEC("power6", "a", 1)), -EEXIST);
	KUNIT_EXPECT_EQ(test, load_catalog(test, SPEC("netburst", "a", 1)), -EEXIST);
	KUNIT_EXPECT_EQ(test, encode_to_config("power6::PM_CYC"), 0x1e);
}

static void loader_keeps_a_referenced_entry_valid(struct kunit *test)
{
	struct pmucat_registry_entry *entry;

	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 7)), 0);
	pmucat_registry_read_lock();
	entry = pmucat_registry_find("one", 0);
	kref_get(&entry->ref);
	pmucat_registry_read_unlock();
	pmucat_loader_unload("one");
	KUNIT_EXPECT_EQ(test, entry->catalog->core.events->config, 7);
	pmucat_registry_entry_put(entry);
}

static struct kunit_case loader_cases[] = {
	KUNIT_CASE(loader_starts_with_the_built_in_catalogs),
	KUNIT_CASE(loader_adds_and_removes_a_catalog),
	KUNIT_CASE(loader_uses_the_given_name),
	KUNIT_CASE(loader_replaces_a_firmware_catalog),
	KUNIT_CASE(loader_keeps_the_old_catalog_after_a_bad_image),
	KUNIT_CASE(loader_never_replaces_a_built_in_catalog),
	KUNIT_CASE(loader_keeps_a_referenced_entry_valid),
	{ }
};

static struct kunit_suite loader_suite = {
	.name = "pmucat-loader",
	.init = start_power9_loader,
	.exit = stop_loader_and_remove_pmus,
	.test_cases = loader_cases,
};

kunit_test_suite(loader_suite);
