// SPDX-License-Identifier: GPL-2.0
/* Which catalog is active, and what an unqualified name then resolves to. */
#include "core/event/encode.h"
#include "fixtures.h"

#define MAX_CATALOGS	4
#define SPECS(...)	((const struct catalog_spec[]){ __VA_ARGS__, { } })

static struct pmucat_set_entry entries[MAX_CATALOGS];
static struct pmucat_set set;

static void fill_catalog_set(struct kunit *test, const struct catalog_spec *specs, bool reverse)
{
	size_t count = 0, i;

	while (specs[count].name)
		count++;
	pmucat_set_clear(&set);
	for (i = 0; i < count; i++) {
		entries[i].catalog = make_catalog(test, specs[reverse ? count - 1 - i : i]);
		pmucat_set_add(&set, &entries[i]);
	}
}

/* Returns the config, or a negative errno. */
static s64 encode_to_config(const char *cpu, const char *event)
{
	struct pmucat_encoding encoding;
	int err = pmucat_encode_string(&set, cpu, event, strlen(event), &encoding, NULL);

	return err ?: (s64)encoding.config.config;
}

/* The result must not depend on the order of loading. */
static void expect_config_in_both_load_orders(struct kunit *test, const struct catalog_spec *specs,
					      const char *event, s64 expected)
{
	fill_catalog_set(test, specs, false);
	KUNIT_EXPECT_EQ_MSG(test, encode_to_config(POWER9, event), expected, "%s", event);
	fill_catalog_set(test, specs, true);
	KUNIT_EXPECT_EQ_MSG(test, encode_to_config(POWER9, event), expected, "%s, in reverse",
			    event);
}

static void precedence_gives_a_pmu_one_base(struct kunit *test)
{
	const struct catalog_spec *two = SPECS(SPEC("new", "a", 1, .release = "7.2"),
					       SPEC("old", "ac", 2, .release = "6.12"));

	expect_config_in_both_load_orders(test, two, "a", 1);
	expect_config_in_both_load_orders(test, two, "c", -ENOENT);
	expect_config_in_both_load_orders(test, two, "old::c", 2);
}

static void precedence_puts_the_user_before_the_installation(struct kunit *test)
{
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("first", "a", 1, .flags = PMUCAT_INSTALLED,
						     .release = "9.0"),
						SPEC("second", "a", 2, .release = "1.0",
						     .source = "Another")),
					  "a", 2);
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("first", "a", 1, .flags = PMUCAT_INSTALLED,
						     .release = "6.12"),
						SPEC("second", "a", 2, .release = "6.12")),
					  "a", 2);
}

static void precedence_puts_the_newer_of_one_source_before_both(struct kunit *test)
{
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("mine", "a", 1, .release = "6.9.3"),
						SPEC("shipped", "a", 2, .flags = PMUCAT_INSTALLED,
						     .release = "6.12")),
					  "a", 2);
}

static void precedence_puts_an_image_before_a_built_in_catalog(struct kunit *test)
{
	struct pmucat_catalog *built_in;

	fill_catalog_set(test,
			 SPECS(SPEC("zzz", "a", 1, .flags = PMUCAT_INSTALLED,
				    .cpus = "0x003e????")),
			 false);
	KUNIT_ASSERT_EQ(test, pmucat_builtin_load(&pmucat_power6, &built_in, NULL), 0);
	entries[1].catalog = built_in;
	pmucat_set_add(&set, &entries[1]);
	KUNIT_EXPECT_EQ(test, encode_to_config("0x003e0301", "a"), 1);
	KUNIT_EXPECT_EQ(test, encode_to_config("0x003e0301", "PM_CYC"), -ENOENT);
	KUNIT_EXPECT_EQ(test, encode_to_config("0x003e0301", "power6::PM_CYC"), 0x1e);
	pmucat_catalog_free(built_in);
}

static void precedence_lets_an_overlay_redefine_a_name(struct kunit *test)
{
	const struct catalog_spec *both = SPECS(SPEC("base", "ac", 1),
						SPEC("site", "ad", 2, .flags = PMUCAT_OVERLAY));

	expect_config_in_both_load_orders(test, both, "a", 2);
	expect_config_in_both_load_orders(test, both, "c", 1);
	expect_config_in_both_load_orders(test, both, "d", 2);
	expect_config_in_both_load_orders(test, both, "base::a", 1);
}

static void precedence_rejects_a_name_that_overlays_disagree_on(struct kunit *test)
{
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("base", "a", 1),
						SPEC("one", "a", 2, .flags = PMUCAT_OVERLAY),
						SPEC("two", "a", 3, .flags = PMUCAT_OVERLAY)),
					  "a", -ENOTUNIQ);
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("base", "a", 1),
						SPEC("one", "a", 2, .flags = PMUCAT_OVERLAY),
						SPEC("two", "a", 2, .flags = PMUCAT_OVERLAY)),
					  "a", 2);
}

static void precedence_ignores_other_cpus(struct kunit *test)
{
	expect_config_in_both_load_orders(test,
					  SPECS(SPEC("native", "a", 1, .release = "1"),
						SPEC("foreign", "a", 2, .release = "2",
						     .cpus = "0x0080*")),
					  "a", 1);
	expect_config_in_both_load_orders(test, SPECS(SPEC("foreign", "a", 2, .cpus = "0x0080*")),
					  "a", -ENODEV);
}

static struct kunit_case precedence_cases[] = {
	KUNIT_CASE(precedence_gives_a_pmu_one_base),
	KUNIT_CASE(precedence_puts_the_user_before_the_installation),
	KUNIT_CASE(precedence_puts_the_newer_of_one_source_before_both),
	KUNIT_CASE(precedence_puts_an_image_before_a_built_in_catalog),
	KUNIT_CASE(precedence_lets_an_overlay_redefine_a_name),
	KUNIT_CASE(precedence_rejects_a_name_that_overlays_disagree_on),
	KUNIT_CASE(precedence_ignores_other_cpus),
	{ }
};

static struct kunit_suite precedence_suite = {
	.name = "pmucat-precedence",
	.test_cases = precedence_cases,
};

kunit_test_suite(precedence_suite);
