// SPDX-License-Identifier: GPL-2.0
/* The core as the kernel builds it: names, fields, CPU ids, lists, hosts, encoding and decoding. */
#include <kunit/test.h>
#include <linux/string_helpers.h>

#include "core/base/cpuid.h"
#include "core/event/decode.h"
#include "core/event/encode.h"
#include "core/syntax/list.h"
#include "pmus/pmus.h"

static struct pmucat_set_entry entries[PMUCAT_NR_BUILT_IN];
static struct pmucat_set set;
static struct pmucat_error error;

static const struct pmucat_catalog *find_catalog(const char *name)
{
	return pmucat_set_find_name(&set, name)->catalog;
}

static int encode_string(const char *string, struct pmucat_encoding *encoding)
{
	return pmucat_encode_string(&set, NULL, string, strlen(string), encoding, &error);
}

typedef void check_fn(struct kunit *test, const struct pmucat_catalog *catalog,
		      const struct pmucat_event *event);

static void check_each_listed_event(struct kunit *test, check_fn *check)
{
	const struct pmucat_event *event;
	u32 i, checked = 0;

	for (i = 0; i < ARRAY_SIZE(entries); i++) {
		pmucat_for_each_event(event, &entries[i].catalog->core) {
			if (event->role != PMUCAT_LISTED)
				continue;
			check(test, entries[i].catalog, event);
			checked++;
		}
	}
	KUNIT_EXPECT_GT(test, checked, 1500);
}

static void check_name_lookup(struct kunit *test, const struct pmucat_catalog *catalog,
			      const struct pmucat_event *event)
{
	char name[PMUCAT_MAX_EVENT_NAME + 2];

	string_lower(name, event->name);
	KUNIT_EXPECT_PTR_EQ(test, pmucat_names_find_entry(&catalog->core, name), event);
	string_upper(name, event->name);
	KUNIT_EXPECT_PTR_EQ(test, pmucat_names_find_entry(&catalog->core, name), event);
	strlcat(name, "-", sizeof(name));
	KUNIT_EXPECT_NULL(test, pmucat_names_find_entry(&catalog->core, name));
}

static void names_are_found_in_any_case(struct kunit *test)
{
	check_each_listed_event(test, check_name_lookup);
}

static void names_are_whole_words(struct kunit *test)
{
	static const char *const absent[] = { "", ".", "PM_CY", "PM_CYC.", ".PM_CYC", "event" };
	size_t i;

	for (i = 0; i < ARRAY_SIZE(absent); i++)
		KUNIT_EXPECT_NULL_MSG(test,
				      pmucat_names_find_entry(&find_catalog("power6")->core,
							      absent[i]),
				      "'%s'", absent[i]);
}

static void fields_may_have_gaps(struct kunit *test)
{
	struct pmucat_code code = { };
	struct pmucat_field field;
	char format[32];
	struct pmucat_text text = pmucat_text_init(format, sizeof(format));

	KUNIT_ASSERT_EQ(test, pmucat_field_parse(&field, "config:0-7,32-35"), 0);
	KUNIT_EXPECT_EQ(test, pmucat_field_get_max(&field), 0xfff);
	KUNIT_EXPECT_FALSE(test, pmucat_field_encode(&field, 0x1000, &code.config));
	KUNIT_EXPECT_TRUE(test, pmucat_field_encode(&field, 0x1c7, &code.config));
	KUNIT_EXPECT_EQ(test, code.config, 0x1000000c7);
	KUNIT_EXPECT_EQ(test, pmucat_field_get_value(&field, &code), 0x1c7);
	pmucat_field_format(&field, &text);
	KUNIT_EXPECT_STREQ(test, format, "config:0-7,32-35");
}

static void fields_may_fill_a_word(struct kunit *test)
{
	struct pmucat_code code = { };
	struct pmucat_field field;

	KUNIT_ASSERT_EQ(test, pmucat_field_parse(&field, "config1:0-63"), 0);
	KUNIT_EXPECT_TRUE(test, pmucat_field_encode(&field, U64_MAX, &code.config1));
	KUNIT_EXPECT_EQ(test, pmucat_field_get_value(&field, &code), U64_MAX);
}

static void fields_reject_bad_formats(struct kunit *test)
{
	static const char *const formats[] = {
		"",          "config",    "config:",   "config:64", "config:7-0",
		"config:0-", "config:0,", "config5:0", "config:0 ",
	};
	struct pmucat_field field;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(formats); i++)
		KUNIT_EXPECT_EQ_MSG(test, pmucat_field_parse(&field, formats[i]), -EINVAL, "'%s'",
				    formats[i]);
}

static void cpu_ids_are_formatted_as_in_perf(struct kunit *test)
{
	char id[PMUCAT_ID_SIZE];

	pmucat_cpuid_format_x86(id, "GenuineIntel", 0x000b06a2);
	KUNIT_EXPECT_STREQ(test, id, "GenuineIntel-6-BA-2");
	pmucat_cpuid_format_x86(id, "AuthenticAMD", 0x00b40f40);
	KUNIT_EXPECT_STREQ(test, id, "AuthenticAMD-26-44-0");
	pmucat_cpuid_format_arm(id, 0x481fd010);
	KUNIT_EXPECT_STREQ(test, id, "0x00000000481fd010");
	pmucat_cpuid_format_power(id, 0x004e1202, U32_MAX);
	KUNIT_EXPECT_STREQ(test, id, "0x004e1202");
}

static void cpu_ids_match_their_own_catalog_only(struct kunit *test)
{
	/* clang-format off */
	static const char *const cases[][2] = {
		{ "0x00000000480fd010", "kunpeng920" }, { "0x0000000048ffd01f", "kunpeng920" },
		{ "0x00000000c00fac40", "ampereonex" }, { "0x00000000c00fac30", "" },
		{ "GenuineIntel-6-57-1", "knl" }, { "GenuineIntel-6-85-0", "knl" },
		{ "GenuineIntel-6-5-7", "" }, { "GenuineIntel-15-4-A", "p4" },
		{ "AuthenticAMD-15-4-A", "" }, { "GenuineIntel-6-15-0", "" },
		{ "0x003e0301", "power6" }, { "0x003f0201", "" }, { "", "" },
	};
	/* clang-format on */
	size_t i, j;

	for (i = 0; i < ARRAY_SIZE(cases); i++) {
		for (j = 0; j < ARRAY_SIZE(entries); j++) {
			const struct pmucat_catalog *catalog = entries[j].catalog;

			KUNIT_EXPECT_EQ_MSG(test, pmucat_cpuid_matches(catalog->cpus, cases[i][0]),
					    !strcmp(catalog->name, cases[i][1]), "%s and %s",
					    cases[i][0], catalog->name);
		}
	}
}

/* Writes "GROUP:EVENT;" for each item, and returns what ended the list. */
static int parse_and_format_event_list(const char *input, char *items, size_t size)
{
	struct pmucat_list list = { .text = input, .length = strlen(input) };
	struct pmucat_text text = pmucat_text_init(items, size);
	struct pmucat_list_item item;
	int found;

	while ((found = pmucat_list_parse_next_item(&list, &item, &error)) > 0)
		pmucat_text_printf(&text, "%u:%.*s;", item.group, (int)item.length, item.text);
	return found;
}

static void lists_split_into_events_and_groups(struct kunit *test)
{
	char items[64];

	KUNIT_EXPECT_EQ(test,
			parse_and_format_event_list("a ,{b,p/x=1,y/u}\r\n# c\n\n{d}", items,
						    sizeof(items)),
			0);
	KUNIT_EXPECT_STREQ(test, items, "0:a;1:b;1:p/x=1,y/u;2:d;");
	KUNIT_EXPECT_EQ(test, parse_and_format_event_list("{a", items, sizeof(items)), -EINVAL);
	KUNIT_EXPECT_EQ(test, parse_and_format_event_list("a}", items, sizeof(items)), -EINVAL);
	KUNIT_EXPECT_EQ(test, parse_and_format_event_list("{a,{b}}", items, sizeof(items)),
			-EINVAL);
	KUNIT_EXPECT_EQ(test, error.offset, 3);
}

static bool read_driver_name(const struct pmucat_pmu *pmu, const char *dir, const char *file,
			     char *text, size_t size)
{
	return !strcmp(file, "pmu_name") && strscpy(text, pmu->owner, size) > 0;
}

static bool binds_to_power_driver(struct kunit *test, const struct pmucat_family *family,
				  char *name)
{
	struct pmucat_pmu pmu = { .name = "cpu", .read_file = read_driver_name, .owner = name };
	struct pmucat_pmu_desc *desc = kunit_kmalloc(test, sizeof(*desc), GFP_KERNEL);
	struct pmucat_host *host = kunit_kzalloc(test, sizeof(*host), GFP_KERNEL);
	struct pmucat_binding binding;

	KUNIT_ASSERT_TRUE(test, desc && host);
	*desc = find_catalog("power6")->core;
	desc->family = family;
	pmu.cpu_types = pmucat_host_add_cpu_type(host, "0x003e0301");
	pmucat_host_add_pmu(host, &pmu);
	return pmucat_is_bound(pmucat_bind_to_host(host, desc, &binding, &error));
}

static void power_catalogs_avoid_generic_drivers(struct kunit *test)
{
	KUNIT_EXPECT_TRUE(test, binds_to_power_driver(test, &pmucat_power_family, "POWER9"));
	KUNIT_EXPECT_FALSE(test, binds_to_power_driver(test, &pmucat_power_family, "ISAv3"));
	KUNIT_EXPECT_FALSE(test,
			   binds_to_power_driver(test, &pmucat_power_family, "GENERIC_COMPAT"));
	KUNIT_EXPECT_TRUE(test, binds_to_power_driver(test, &pmucat_power6_family, "POWER6"));
	KUNIT_EXPECT_FALSE(test, binds_to_power_driver(test, &pmucat_power6_family, "ISAv3"));
}

static void encoder_reads_each_form(struct kunit *test)
{
	static const struct {
		const char *string;
		u64 config, config1;
		u32 flags;
	} cases[] = {
		{ .string = "power6::PM_CYC", .config = 0x1e },
		{ .string = "power6::r1e", .config = 0x1e },
		{ .string = "power6/pm_cyc/u",
		  .config = 0x1e,
		  .flags = PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV },
		{ .string = "arm_kunpeng::INST_RETIRED", .config = 0x8 },
		{ .string = "knl::INST_RETIRED.ANY", .config = 0xc0 },
		{ .string = "knl/event=0xc0,cmask=2,inv/k",
		  .config = 0x28000c0,
		  .flags = PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_HV },
		{ .string = "knl::OFFCORE_RESPONSE_0:DEMAND_DATA_RD:DDR_NEAR",
		  .config = 0x1b7,
		  .config1 = 0x80800001 },
		{ .string = "knl::OFFCORE_RESPONSE.PARTIAL_WRITES.ANY_RESPONSE",
		  .config = 0x2b7,
		  .config1 = 0x10100 },
		{ .string = "p4::TC_DELIVER_MODE:DD:DB", .config = 3ULL << 41 },
	};
	struct pmucat_encoding encoding;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(cases); i++) {
		const char *string = cases[i].string;

		KUNIT_ASSERT_EQ_MSG(test, encode_string(string, &encoding), 0, "%s", string);
		KUNIT_EXPECT_EQ_MSG(test, encoding.config.config, cases[i].config, "%s", string);
		KUNIT_EXPECT_EQ_MSG(test, encoding.config.config1, cases[i].config1, "%s", string);
		KUNIT_EXPECT_EQ_MSG(test, encoding.config.flags, cases[i].flags, "%s", string);
	}
}

static void encoder_returns_the_errno_of_each_error(struct kunit *test)
{
	struct pmucat_encoding encoding;

	KUNIT_EXPECT_EQ(test, encode_string("power7::PM_CYC", &encoding), -ENODEV);
	KUNIT_EXPECT_EQ(test, encode_string("knl::INST_RETIRED.ANY_P:c=256", &encoding), -ERANGE);
	KUNIT_EXPECT_EQ(test, encode_string("p4::TC_DELIVER_MODE", &encoding), -EINVAL);
	KUNIT_EXPECT_EQ(test, encode_string("knl::OFFCORE_RESPONSE_0:PARTIAL_WRITES", &encoding),
			-EINVAL);
	KUNIT_EXPECT_EQ(test, encode_string("power6::PM_CYK", &encoding), -ENOENT);
	KUNIT_EXPECT_EQ(test, error.offset, strlen("power6::"));
}

static void check_decode_encode_round_trip(struct kunit *test, const struct pmucat_catalog *catalog,
					   const struct pmucat_event *event)
{
	struct pmucat_code code = pmucat_event_to_config(event);
	static struct pmucat_match match;
	struct pmucat_encoding encoding;

	KUNIT_ASSERT_EQ_MSG(test, pmucat_decode_value(&catalog->core, &code, &match, 1, &error), 1,
			    "%s", event->name);
	KUNIT_ASSERT_EQ_MSG(test, encode_string(match.event, &encoding), 0, "%s", match.event);
	KUNIT_EXPECT_NOT_NULL_MSG(test, pmucat_names_find_entry(&catalog->core, match.name), "%s",
				  match.name);
	KUNIT_EXPECT_EQ_MSG(test, encoding.config.config, event->config, "%s", event->name);
	KUNIT_EXPECT_EQ_MSG(test, encoding.config.config1, event->config1, "%s", event->name);
}

static void decoder_names_every_event(struct kunit *test)
{
	check_each_listed_event(test, check_decode_encode_round_trip);
}

static void core_exit(struct kunit_suite *suite)
{
	struct pmucat_set_entry *entry;

	pmucat_for_each_set_entry(entry, &set)
		pmucat_catalog_free((struct pmucat_catalog *)entry->catalog);
	pmucat_set_clear(&set);
}

static int core_init(struct kunit_suite *suite)
{
	struct pmucat_catalog *catalog;
	int i, err;

	for (i = 0; i < PMUCAT_NR_BUILT_IN; i++) {
		err = pmucat_builtin_load(pmucat_builtins[i], &catalog, NULL);
		if (err) {
			core_exit(suite);
			return err;
		}
		entries[i].catalog = catalog;
		pmucat_set_add(&set, &entries[i]);
	}
	return 0;
}

static struct kunit_case core_cases[] = { KUNIT_CASE(names_are_found_in_any_case),
					  KUNIT_CASE(names_are_whole_words),
					  KUNIT_CASE(fields_may_have_gaps),
					  KUNIT_CASE(fields_may_fill_a_word),
					  KUNIT_CASE(fields_reject_bad_formats),
					  KUNIT_CASE(cpu_ids_are_formatted_as_in_perf),
					  KUNIT_CASE(cpu_ids_match_their_own_catalog_only),
					  KUNIT_CASE(lists_split_into_events_and_groups),
					  KUNIT_CASE(power_catalogs_avoid_generic_drivers),
					  KUNIT_CASE(encoder_reads_each_form),
					  KUNIT_CASE(encoder_returns_the_errno_of_each_error),
					  KUNIT_CASE(decoder_names_every_event),
					  { } };

static struct kunit_suite core_suite = {
	.name = "pmucat-core",
	.suite_init = core_init,
	.suite_exit = core_exit,
	.test_cases = core_cases,
};

kunit_test_suite(core_suite);
