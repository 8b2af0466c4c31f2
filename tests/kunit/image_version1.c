// SPDX-License-Identifier: GPL-2.0
/* The reader of version 1, on an image that is laid out here from docs/image-format.md. */
/* checkpatch: STRING_FRAGMENTS: a digit after \0 would be read as part of it */
#include <kunit/test.h>

#include "core/catalog/family.h"
#include "core/image/image.h"
#include "core/image/version1.h"

#define STRINGS	"tiny\0" "0x004e????\0" "power\0" "cpu\0" "Title\0" "Source\0" "1\0" \
		"event\0" "E.A\0" "topic\0" "Text\0" "OTHER\0" "E.A"
#define SIZE(text) cpu_to_le16(sizeof(text))

/* The event's record is longer than version 1's, as a later writer's might be. */
struct sample {
	struct pmucat_v1_header header;
	char strings[sizeof(STRINGS)];
	struct pmucat_image_field field;
	struct pmucat_v1_event event;
	u8 event_growth[3];
	struct pmucat_image_synonym synonym;
	__le32 crc;
} __packed;

#define EXTENT(count, size) { cpu_to_le32(count), cpu_to_le32(size) }

static const struct sample valid_sample = {
	.header = {
		.magic = PMUCAT_IMAGE_MAGIC,
		.version = cpu_to_le16(1),
		.header_size = cpu_to_le16(80),
		.size = cpu_to_le32(sizeof(struct sample)),
		.strings_size = cpu_to_le32(sizeof(STRINGS)),
		.tables = { EXTENT(1, 16), EXTENT(0, 24), EXTENT(1, 43), EXTENT(1, 4) },
		.name = SIZE("tiny"), .cpus = SIZE("0x004e????"), .family = SIZE("power"),
		.pmu = SIZE("cpu"), .title = SIZE("Title"), .source = SIZE("Source"),
		.source_version = SIZE("1"),
		.counters = 4,
	},
	.strings = STRINGS,
	.field = {
		.bits = cpu_to_le64(GENMASK_ULL(51, 0)), .name = SIZE("event"),
		.role = PMUCAT_FIELD_CODE, .flags = PMUCAT_IMAGE_FIELD_TERM,
	},
	.event = {
		.config = cpu_to_le64(0x1234567890ULL), .counters = cpu_to_le32(0x5),
		.name = SIZE("E.A"), .topic = SIZE("topic"), .description = SIZE("Text"),
		.flags = cpu_to_le16(PMUCAT_EVENT_DEPRECATED),
	},
	.synonym = { SIZE("OTHER"), SIZE("E.A") },
};

static void update_checksums(struct sample *image)
{
	image->crc = cpu_to_le32(pmucat_crc32(image, offsetof(struct sample, crc)));
}

/* From a buffer of just that size, so that KASAN sees any read past it. */
static int parse_image_copy(struct kunit *test, const struct sample *image, size_t size)
{
	void *copy = kmemdup(image, size, GFP_KERNEL);
	struct pmucat_catalog *catalog = NULL;
	int err;

	KUNIT_ASSERT_NOT_NULL(test, copy);
	err = pmucat_image_load_copy(copy, size, NULL, &catalog, test->priv);
	KUNIT_EXPECT_EQ(test, !err, !!catalog);
	pmucat_catalog_free(catalog);
	kfree(copy);
	return err;
}

static void image_is_read_whole(struct kunit *test)
{
	const struct pmucat_event *event;
	struct pmucat_catalog *catalog;
	struct sample image = valid_sample;

	update_checksums(&image);
	KUNIT_ASSERT_EQ(test,
			pmucat_image_load_copy(&image, sizeof(image), NULL, &catalog, test->priv),
			0);
	KUNIT_EXPECT_EQ(test, memcmp(catalog->image, &image, sizeof(image)), 0);
	memset(&image, 0, sizeof(image));

	KUNIT_EXPECT_STREQ(test, catalog->name, "tiny");
	KUNIT_EXPECT_STREQ(test, catalog->core.family->name, "power");
	KUNIT_EXPECT_STREQ(test, catalog->provenance.source, "Source");
	KUNIT_EXPECT_NULL(test, catalog->alias);
	KUNIT_EXPECT_EQ(test, catalog->core.counters, 4);
	event = pmucat_names_find_entry(&catalog->core, "other");
	KUNIT_EXPECT_PTR_EQ(test, event, catalog->core.events);
	KUNIT_EXPECT_EQ(test, catalog->core.events->config, 0x1234567890ULL);
	KUNIT_EXPECT_EQ(test, catalog->core.events->counters, 0x5);
	KUNIT_EXPECT_EQ(test, catalog->core.events->flags, PMUCAT_EVENT_DEPRECATED);
	KUNIT_EXPECT_STREQ(test, catalog->core.events->description, "Text");
	KUNIT_EXPECT_NULL(test, catalog->core.events->errata);
	pmucat_catalog_free(catalog);
}

#define PATCH(member, value, err) { #member, offsetof(struct sample, member), value, err }

/* Each sets the first, least significant, byte of a member. */
static const struct {
	const char *member;
	size_t offset;
	u8 value;
	int err;
	/* clang-format off */
} patches[] = {
	PATCH(header.magic[1], 'X', -ENOEXEC),
	PATCH(header.version, 3, -EOPNOTSUPP),
	PATCH(header.header_size, 79, -EBADMSG),
	PATCH(header.header_size, 255, -EBADMSG),
	PATCH(header.size, 0, -EBADMSG),
	PATCH(header.strings_size, 0, -EBADMSG),
	PATCH(header.flags, 0x80, -EOPNOTSUPP),
	PATCH(header.reserved, 1, -EOPNOTSUPP),
	PATCH(header.tables[PMUCAT_V1_FIELDS].count, PMUCAT_MAX_FIELDS + 1, -E2BIG),
	PATCH(header.tables[PMUCAT_V1_REGISTERS].count, PMUCAT_MAX_REGISTERS + 1, -E2BIG),
	PATCH(header.tables[PMUCAT_V1_REGISTERS].record_size, 23, -EBADMSG),
	PATCH(header.tables[PMUCAT_V1_EVENTS].count, 2, -EBADMSG),
	PATCH(header.name, 0, -EBADMSG),
	PATCH(header.name, sizeof("tin"), -EBADMSG),
	PATCH(header.name, sizeof("tiny\0x"), -EBADMSG),
	PATCH(strings[0], '/', -EINVAL),
	PATCH(strings[sizeof("tiny\0" "0x004e????")], 't', -EOPNOTSUPP),
	PATCH(strings[sizeof("tiny\0" "0x004e????")], '\033', -EBADMSG),
	PATCH(strings[sizeof(STRINGS) - 1], 'A', -EBADMSG),
	PATCH(field.flags, 3, -EOPNOTSUPP),
	PATCH(field.reserved, 1, -EOPNOTSUPP),
	PATCH(field.word, PMUCAT_CONFIG_WORDS, -EINVAL),
	PATCH(event.flags, 0x80, -EOPNOTSUPP),
	PATCH(event.reserved, 1, -EOPNOTSUPP),
	PATCH(event.config1, 1, -EINVAL),
	PATCH(event_growth[2], 1, -EOPNOTSUPP),
	PATCH(synonym.target, 255, -EBADMSG),
};

/* clang-format on */

static void image_errors_have_their_errno(struct kunit *test)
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

static void image_corruption_is_rejected(struct kunit *test)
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
	KUNIT_EXPECT_EQ(test, parse_image_copy(test, &image, sizeof(image)), 0);
}

static void image_identity_needs_only_the_start(struct kunit *test)
{
	size_t identity_end = sizeof(valid_sample.header) + sizeof("tiny\0"
								   "0x004e????\0"
								   "power\0"
								   "cpu\0"
								   "Title\0"
								   "Source\0"
								   "1");
	struct pmucat_catalog *identity = kunit_kzalloc(test, sizeof(*identity), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, identity);
	KUNIT_EXPECT_EQ(test,
			pmucat_image_read_identity(&valid_sample, identity_end - 1, identity, NULL),
			-EBADMSG);
	KUNIT_ASSERT_EQ(test,
			pmucat_image_read_identity(&valid_sample, identity_end, identity, NULL), 0);
	KUNIT_EXPECT_STREQ(test, identity->cpus, "0x004e????");
}

static int image_init(struct kunit *test)
{
	test->priv = kunit_kzalloc(test, sizeof(struct pmucat_error), GFP_KERNEL);
	return test->priv ? 0 : -ENOMEM;
}

static struct kunit_case image_cases[] = { KUNIT_CASE(image_is_read_whole),
					   KUNIT_CASE(image_errors_have_their_errno),
					   KUNIT_CASE(image_corruption_is_rejected),
					   KUNIT_CASE(image_identity_needs_only_the_start),
					   { } };

static struct kunit_suite image_suite = {
	.name = "pmucat-image-version1",
	.init = image_init,
	.test_cases = image_cases,
};

kunit_test_suite(image_suite);
