// SPDX-License-Identifier: GPL-2.0
/* The reader of version 2, on an image that is laid out here from docs/image-format.md. */
/* checkpatch: STRING_FRAGMENTS: a digit after \0 would be read as part of it */
#include <kunit/test.h>

#include "core/catalog/family.h"
#include "core/image/image.h"
#include "fixtures.h"

#define IDENTITY	"tiny\0" "0x004e????\0" "Title\0" "Source\0" "6.12.1\0" "v1"
#define SIZE(text)	cpu_to_le16(sizeof(text))
#define LATER_TYPE	200
#define NR_SECTIONS	(PMUCAT_SECTION_TEXT + 2)

/* The event's record is longer than this version's, and the last section is a later writer's. */
struct sample {
	struct pmucat_image_header header;
	struct pmucat_image_section sections[NR_SECTIONS];
	__le32 crc;
	struct pmucat_image_identity identity;
	char identity_strings[sizeof(IDENTITY)];
	struct pmucat_image_desc unit;
	char unit_strings[sizeof("power\0"
				 "cpu")];
	struct pmucat_image_field fields[2];
	char field_strings[sizeof("event\0"
				  "filter")];
	struct pmucat_image_event event;
	u8 event_growth[3];
	char event_strings[sizeof("E.A")];
	struct pmucat_image_text text;
	char text_strings[sizeof("topic\0"
				 "Text")];
	char later[5];
} __packed;

#define SPAN(first, next)	(offsetof(struct sample, next) - offsetof(struct sample, first))
#define SECTION(type, record_size, count, size) \
	{ type, 0, PMUCAT_SECTION_REQUIRED, record_size, cpu_to_le32(count), cpu_to_le32(size) }

static const struct sample valid_sample = {
	.header = {
		.magic = { 0x89, 'P', 'M', 'U', 'C', 'A', 'T', '\n' },
		.version = cpu_to_le16(2),
		.nr_sections = cpu_to_le16(NR_SECTIONS),
		.size = cpu_to_le32(sizeof(struct sample)),
	},
	.sections = {
		SECTION(0, 20, 1, SPAN(identity, unit)),
		SECTION(1, 12, 1, SPAN(unit, fields)),
		SECTION(2, 16, 2, SPAN(fields, event)),
		SECTION(3, 24, 0, 0),
		SECTION(4, 35, 1, SPAN(event, text)),
		SECTION(5, 4, 0, 0),
		SECTION(6, 12, 1, SPAN(text, later)),
		{ .type = LATER_TYPE, .size = cpu_to_le32(5) },
	},
	.identity = {
		.flags = cpu_to_le32(PMUCAT_INSTALLED), .name = SIZE("tiny"),
		.cpus = SIZE("0x004e????"), .title = SIZE("Title"), .source = SIZE("Source"),
		.release = SIZE("6.12.1"), .revision = SIZE("v1"),
	},
	.identity_strings = IDENTITY,
	.unit = { .family = SIZE("power"), .pmu = SIZE("cpu"), .counters = 4 },
	.unit_strings = "power\0" "cpu",
	.fields = {
		{ cpu_to_le64(GENMASK_ULL(51, 0)), SIZE("event"), 0, 0, PMUCAT_FIELD_CODE, 1 },
		{ cpu_to_le64(GENMASK_ULL(7, 0)), SIZE("filter"), 0, 4, PMUCAT_FIELD_MODIFIER, 1 },
	},
	.field_strings = "event\0" "filter",
	.event = { .config = cpu_to_le64(0x1234567890ULL), .name = SIZE("E.A") },
	.event_strings = "E.A",
	.text = { SIZE("topic"), SIZE("Text") },
	.text_strings = "topic\0" "Text",
	.later = "what",
};

static void update_checksums(struct sample *image)
{
	const u8 *start = (const u8 *)image + offsetof(struct sample, identity);
	int i;

	for (i = 0; i < NR_SECTIONS; i++) {
		u32 size = le32_to_cpu(valid_sample.sections[i].size);

		image->sections[i].crc = cpu_to_le32(pmucat_crc32(start, size));
		start += size;
	}
	image->crc = cpu_to_le32(pmucat_crc32(image, offsetof(struct sample, crc)));
}

/* From a buffer of just that size, so that KASAN sees any read past it. */
static int parse_image_copy(struct kunit *test, const void *image, size_t size)
{
	void *copy = kmemdup(image, size, GFP_KERNEL);
	struct pmucat_catalog *catalog = NULL;
	int err;

	KUNIT_ASSERT_NOT_NULL(test, copy);
	err = pmucat_image_load_copy(copy, size, NULL, &catalog, NULL);
	pmucat_catalog_free(catalog);
	kfree(copy);
	return err;
}

static void version2_is_read_past_a_section_that_may_be_skipped(struct kunit *test)
{
	struct pmucat_catalog *catalog;
	struct sample image = valid_sample;

	update_checksums(&image);
	KUNIT_ASSERT_EQ(test,
			pmucat_image_load_copy(&image, sizeof(image), "other", &catalog, NULL), 0);
	memset(&image, 0, sizeof(image));
	KUNIT_EXPECT_STREQ(test, catalog->name, "other");
	KUNIT_EXPECT_STREQ(test, pmucat_provenance_get_version(&catalog->provenance), "6.12.1");
	KUNIT_EXPECT_EQ(test, catalog->provenance.flags, PMUCAT_INSTALLED);
	KUNIT_EXPECT_STREQ(test, catalog->core.family->name, "power");
	KUNIT_EXPECT_EQ(test, catalog->core.nr_configs, 5);
	KUNIT_EXPECT_PTR_EQ(test, pmucat_names_find_entry(&catalog->core, "e.a"),
			    catalog->core.events);
	KUNIT_EXPECT_EQ(test, catalog->core.events->config, 0x1234567890ULL);
	KUNIT_EXPECT_STREQ(test, catalog->core.events->description, "Text");
	pmucat_catalog_free(catalog);
}

#define PATCH(member, value, err) { #member, offsetof(struct sample, member), value, err }

/* Each sets the first, least significant, byte of a member. */
static const struct {
	const char *member;
	size_t offset;
	u8 value;
	int err;
} patches[] = {
	PATCH(header.version, 3, -EOPNOTSUPP),
	PATCH(header.nr_sections, PMUCAT_IMAGE_MAX_SECTIONS + 1, -E2BIG),
	PATCH(sections[7].flags, PMUCAT_SECTION_REQUIRED, -EOPNOTSUPP),
	PATCH(sections[7].type, PMUCAT_SECTION_TEXT, -EBADMSG),
	PATCH(sections[7].size, 6, -EBADMSG),
	PATCH(sections[7].size, 4, -EBADMSG),
	PATCH(sections[4].desc_index, 1, -EOPNOTSUPP),
	PATCH(sections[4].record_size, 31, -EBADMSG),
	PATCH(sections[4].count, 2, -EBADMSG),
	PATCH(sections[6].count, 0, -EBADMSG),
	PATCH(sections[0].count, 0, -EBADMSG),
	PATCH(sections[2].count, PMUCAT_MAX_FIELDS + 1, -E2BIG),
	PATCH(identity.flags, 0x80, -EOPNOTSUPP),
	PATCH(identity.release, 0, -EBADMSG),
	PATCH(unit.flags, 0x80, -EOPNOTSUPP),
	PATCH(fields[1].word, 5, -EINVAL),
	PATCH(event_growth[2], 1, -EOPNOTSUPP),
	PATCH(text_strings[0], '\033', -EINVAL),
};

static void version2_errors_have_their_errno(struct kunit *test)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(patches); i++) {
		struct sample image = valid_sample;

		((u8 *)&image)[patches[i].offset] = patches[i].value;
		update_checksums(&image);
		KUNIT_EXPECT_EQ_MSG(test, parse_image_copy(test, &image, sizeof(image)),
				    patches[i].err, "%s = %u", patches[i].member, patches[i].value);
	}
}

static void version2_corruption_is_rejected(struct kunit *test)
{
	struct sample image = valid_sample;
	u8 *bytes = (u8 *)&image;
	size_t i;

	update_checksums(&image);
	for (i = 0; i < sizeof(image); i++) {
		KUNIT_EXPECT_LT_MSG(test, parse_image_copy(test, &image, i), 0, "truncated at %zu",
				    i);
		bytes[i] ^= 0x10;
		KUNIT_EXPECT_LT_MSG(test, parse_image_copy(test, &image, sizeof(image)), 0,
				    "byte %zu", i);
		bytes[i] ^= 0x10;
	}
}

static void version2_identity_needs_only_its_section(struct kunit *test)
{
	struct pmucat_catalog *identity = kunit_kzalloc(test, sizeof(*identity), GFP_KERNEL);
	size_t identity_end = offsetof(struct sample, unit);
	struct sample image = valid_sample;

	KUNIT_ASSERT_NOT_NULL(test, identity);
	update_checksums(&image);
	KUNIT_EXPECT_EQ(test, pmucat_image_read_identity(&image, identity_end - 1, identity, NULL),
			-EBADMSG);
	KUNIT_ASSERT_EQ(test, pmucat_image_read_identity(&image, identity_end, identity, NULL), 0);
	KUNIT_EXPECT_STREQ(test, identity->cpus, "0x004e????");
	KUNIT_EXPECT_STREQ(test, identity->provenance.release, "6.12.1");
}

/* With correct checksums, so that only the comparison with the events can reject the table. */
static void version2_lookup_table_must_match_the_events(struct kunit *test)
{
	const size_t lookup_index = PMUCAT_SECTION_REGISTERS + 1;
	const struct pmucat_section *table;
	struct pmucat_image_section *entry;
	struct pmucat_directory directory;
	size_t size, crc_offset, i;
	u8 *image = (u8 *)make_image(test, SPEC("tiny", "Abc", 1), &size);

	pmucat_image_get_directory(image, size, size, &directory);
	table = &directory.sections[PMUCAT_SECTION_LOOKUP];
	KUNIT_ASSERT_EQ(test, table->count, 3);
	/* FNV-1a of "a" */
	KUNIT_EXPECT_EQ(test, get_unaligned_le32(image + table->offset), 0xe40c292c);
	KUNIT_EXPECT_EQ(test, parse_image_copy(test, image, size), 0);

	entry = (struct pmucat_image_section *)(image + sizeof(struct pmucat_image_header)) +
		lookup_index;
	crc_offset = directory.size - sizeof(__le32);
	for (i = table->offset; i < table->offset + table->size; i++) {
		image[i] ^= 1;
		entry->crc = cpu_to_le32(pmucat_crc32(image + table->offset, table->size));
		put_unaligned_le32(pmucat_crc32(image, crc_offset), image + crc_offset);
		KUNIT_EXPECT_EQ(test, pmucat_v2_read_directory(image, size, &directory, NULL), 0);
		KUNIT_EXPECT_EQ(test, pmucat_v2_check_crcs(image, size, &directory, NULL), 0);
		KUNIT_EXPECT_EQ_MSG(test, parse_image_copy(test, image, size), -EBADMSG, "byte %zu",
				    i);
		image[i] ^= 1;
	}
}

static struct kunit_case version2_cases[] = {
	KUNIT_CASE(version2_lookup_table_must_match_the_events),
	KUNIT_CASE(version2_is_read_past_a_section_that_may_be_skipped),
	KUNIT_CASE(version2_errors_have_their_errno),
	KUNIT_CASE(version2_corruption_is_rejected),
	KUNIT_CASE(version2_identity_needs_only_its_section),
	{ }
};

static struct kunit_suite version2_suite = {
	.name = "pmucat-image-version2",
	.test_cases = version2_cases,
};

kunit_test_suite(version2_suite);
