// SPDX-License-Identifier: GPL-2.0
/*
 * The image reader, lazy and complete. An input that starts like an image is one, and is given the
 * right size and checksums. Any other is a series of edits to a valid catalog, so
 * that sizes and strings agree and only validation can find the errors.
 */
#include "core/image/image.h"
#include "import/output/image.h"
#include "pmus/arm/armv8.h"
#include "pmus/pmus.h"
#include "pmus/x86/x86.h"
#include "properties.h"

#define MAX_ENTRIES	48
#define MAX_PATCHES	4

struct draft {
	struct fuzz_input input;
	struct pmucat_catalog *catalog;
	struct pmucat_field fields[PMUCAT_MAX_FIELDS + 1];
	struct pmucat_register registers[PMUCAT_MAX_REGISTERS + 1];
	struct pmucat_event events[MAX_ENTRIES];
	struct pmucat_synonym synonyms[MAX_ENTRIES];
	struct {
		u16 offset;
		u8 byte;
	} patches[MAX_PATCHES];
	u32 nr_patches;
	struct pmucat_text strings;
};

/* clang-format off */
/* Few, so that names collide, and many of them mean something else to the parser. */
static const char *const words[] = {
	"A", "a", "B", "C", "ANY", "ALL", "u", "K", "h", "r1", "0x1", "event", "cmask", "e",
	"config", "request", "OFFCORE_RESPONSE", "OFFCORE_RESPONSE_0", "OFFCORE_RESPONSE_1",
	"ANY_REQUEST", "ANY_RESPONSE", "eight_ch", "a_field_of_longest_name", "x-y",
};

static const char *const cpus[] = {
	"", "GenuineIntel-6-4E-*", "GenuineIntel-6-3C-*", "GenuineIntel-6-8F-*",
	"GenuineIntel-6-57-*", "GenuineIntel-6-FE-*", "AuthenticAMD-25-*", "AuthenticAMD-16-*",
	"0x00000000481fd01?", "*",
};

static const struct pmucat_field x86_fields[] = {
	X86_FIELD_EVENT(X86_EVENT), X86_FIELD_UMASK(X86_UMASK), X86_FIELD_EDGE, X86_FIELD_ANY,
	X86_FIELD_CMASK, X86_FIELD_OFFCORE,
};

/* clang-format on */

static const struct pmucat_register x86_registers[] = {
	{ 0x1b7, 0xffffff, PMUCAT_MSR_OFFCORE_0, ARRAY_SIZE(x86_fields) - 1 },
	{ 0x2b7, 0x1ffffff, PMUCAT_MSR_OFFCORE_1, ARRAY_SIZE(x86_fields) - 1 },
};

static void append_name_component(struct draft *s, u8 choice)
{
	size_t length = min_t(size_t, choice % 16, s->input.size);

	if (choice < 0xe0) {
		pmucat_text_add(&s->strings, words[choice % ARRAY_SIZE(words)]);
		return;
	}
	pmucat_text_add_bytes(&s->strings, (const char *)s->input.data, length);
	s->input.data += length;
	s->input.size -= length;
}

static const char *consume_name(struct draft *s, u32 nr_words)
{
	const char *name = s->strings.buffer + s->strings.length;

	while (nr_words--) {
		append_name_component(s, fuzz_consume_integer(&s->input, 1));
		pmucat_text_add_bytes(&s->strings, nr_words ? "." : "", 1);
	}
	return name;
}

static const char *consume_dotted_name(struct draft *s)
{
	return consume_name(s,
			    fuzz_pick_element(&s->input, (const u8[]){ 1, 2, 2, 2, 1, 3, 3, 9 }));
}

/* Mostly values that the rules know, or runs of bits. */
static u64 consume_config_or_mask(struct draft *s)
{
	static const u64 known[] = {
		0,     1,     3,     0x11,   0x1e,  0x3c,    0xc0,    0x101,   0x201,     0x1b7,
		0x2b7, 0x300, 0x400, 0x8100, 0x1d0, 0x10000, 0x10001, 0x20002, 0x1000101, 0x1000001,
	};
	u8 choice = fuzz_consume_integer(&s->input, 1);

	if (choice < 0xa0)
		return known[choice % ARRAY_SIZE(known)];
	if (choice < 0xe0)
		return U64_MAX >> choice % 64 << fuzz_consume_integer(&s->input, 1) % 64;
	return fuzz_consume_integer(&s->input, choice % 8 + 1);
}

/* The next row of a table, or else its last once more. */
/* checkpatch: MACRO_ARG_REUSE: the arguments are a pointer and a member's name */
/* checkpatch: MACRO_ARG_PRECEDENCE: a member's name cannot be in parentheses */
#define append_entry(s, table) \
	(&(s)->table[(s)->catalog->core.nr_##table < ARRAY_SIZE((s)->table) ? \
		     (s)->catalog->core.nr_##table++ : ARRAY_SIZE((s)->table) - 1])

static void add_fuzzed_event(struct draft *s)
{
	struct pmucat_event *event = append_entry(s, events);

	*event = (struct pmucat_event){ consume_dotted_name(s), "", "" };
	event->config = consume_config_or_mask(s);
}

static void add_fuzzed_offcore_event(struct draft *s)
{
	struct pmucat_event *event = append_entry(s, events);
	u8 choice = fuzz_consume_integer(&s->input, 1);

	*event = (struct pmucat_event){ consume_dotted_name(s), "", "" };
	event->role = choice % PMUCAT_ROLES;
	event->offcore = 3 - choice / PMUCAT_ROLES % 3;
	event->config = x86_registers[!(event->offcore & 1)].config;
	event->flags = choice >> 2 & (PMUCAT_EVENT_OFFCORE | PMUCAT_EVENT_EXCLUSIVE_RESPONSE);
	event->config1 = consume_config_or_mask(s);
}

static void mutate_last_event(struct draft *s)
{
	struct pmucat_event *event = &s->events[(s->catalog->core.nr_events ?: 1) - 1];
	u8 changes = fuzz_consume_integer(&s->input, 1);

	if (changes & BIT(0))
		event->role = fuzz_consume_integer(&s->input, 1) % (PMUCAT_ROLES + 1);
	if (changes & BIT(1))
		event->flags = fuzz_consume_integer(&s->input, 1) % (PMUCAT_EVENT_FLAGS + 2);
	if (changes & BIT(2))
		event->config ^= consume_config_or_mask(s);
	if (changes & BIT(3))
		event->config1 ^= consume_config_or_mask(s);
	if (changes & BIT(4))
		event->counters = consume_config_or_mask(s);
	if (changes & BIT(5))
		event->counters_no_smt = consume_config_or_mask(s);
	if (changes & BIT(6))
		event->description = consume_name(s, 1);
	if (changes & BIT(7))
		event->errata = consume_name(s, 1);
}

static void add_fuzzed_synonym(struct draft *s)
{
	struct pmucat_synonym *synonym = append_entry(s, synonyms);
	u8 target = fuzz_consume_integer(&s->input, 1) % MAX_ENTRIES;

	synonym->name = consume_dotted_name(s);
	synonym->target = target < s->catalog->core.nr_events ? s->events[target].name :
								consume_dotted_name(s);
}

static void add_or_mutate_field(struct draft *s)
{
	u8 index = fuzz_consume_integer(&s->input, 1), choice = fuzz_consume_integer(&s->input, 1);
	struct pmucat_field *field = index < s->catalog->core.nr_fields ? &s->fields[index] :
									  append_entry(s, fields);

	field->name = consume_name(s, 1);
	field->alias = choice & BIT(0) ? consume_name(s, 1) : nullptr;
	field->is_term = !(choice & BIT(1));
	field->word = choice & BIT(2) ? 1 + (index > 0xc0 ? index % PMUCAT_CONFIG_WORDS : 0) : 0;
	field->role = (choice >> 3) % (PMUCAT_FIELD_ROLES + 1);
	field->bits = consume_config_or_mask(s);
}

static void add_or_mutate_register(struct draft *s)
{
	static const u32 msrs[] = { PMUCAT_MSR_OFFCORE_0, PMUCAT_MSR_OFFCORE_1, 0x3f6, 0x1328, 1 };
	u8 index = fuzz_consume_integer(&s->input, 1) % 4;
	struct pmucat_register *reg = index < s->catalog->core.nr_registers ?
					      &s->registers[index] :
					      append_entry(s, registers);

	reg->msr = fuzz_pick_element(&s->input, msrs);
	reg->field = (ARRAY_SIZE(x86_fields) - 1) ^ fuzz_consume_integer(&s->input, 1) / 16;
	reg->config = consume_config_or_mask(s);
	reg->valid = ~consume_config_or_mask(s);
}

static void mutate_counters_and_flags(struct draft *s)
{
	s->catalog->core.flags = fuzz_consume_integer(&s->input, 1) % (PMUCAT_DESC_FLAGS + 2);
	s->catalog->core.counters = fuzz_consume_integer(&s->input, 1) % (PMUCAT_MAX_COUNTERS + 2);
	s->catalog->core.counters_no_smt = fuzz_consume_integer(&s->input, 1) %
					   (PMUCAT_MAX_COUNTERS + 2);
	s->catalog->core.fixed_counters = consume_config_or_mask(s);
}

static void mutate_identity_string(struct draft *s)
{
	struct pmucat_catalog *catalog = s->catalog;
	const char **labels[] = {
		&catalog->name, &catalog->alias,    &catalog->title,
		&catalog->cpus, &catalog->core.pmu,
	};
	const char **label = fuzz_pick_element(&s->input, labels);

	*label = consume_name(s, 1);
}

static void add_byte_patch(struct draft *s)
{
	s->nr_patches += s->nr_patches < MAX_PATCHES;
	s->patches[s->nr_patches - 1].offset = fuzz_consume_integer(&s->input, 2);
	s->patches[s->nr_patches - 1].byte = fuzz_consume_integer(&s->input, 1);
}

static void init_draft_catalog(struct draft *s)
{
	static const struct pmucat_family *const families[] = {
		&pmucat_x86_family,   &pmucat_x86_family,   &pmucat_x86_family,
		&pmucat_armv8_family, &pmucat_power_family, &pmucat_riscv_family,
		&pmucat_s390_family,  &pmucat_p4_family,
	};
	struct pmucat_catalog *catalog = s->catalog;

	*catalog = (struct pmucat_catalog){
		.name = "c", .title = "", .provenance = { "", "", "" },
		.core = {
			.pmu = "cpu", .counters = 4, .fields = s->fields, .registers = s->registers,
			.events = s->events, .synonyms = s->synonyms,
		},
	};
	catalog->core.family = fuzz_pick_element(&s->input, families);
	catalog->cpus = fuzz_pick_element(&s->input, cpus);
	if (catalog->core.family == &pmucat_armv8_family) {
		memcpy(s->fields, pmucat_armv8_fields, sizeof(pmucat_armv8_fields));
		catalog->core.nr_fields = ARRAY_SIZE(pmucat_armv8_fields);
		return;
	}
	memcpy(s->fields, x86_fields, sizeof(x86_fields));
	memcpy(s->registers, x86_registers, sizeof(x86_registers));
	catalog->core.nr_fields = ARRAY_SIZE(x86_fields);
	catalog->core.nr_registers = ARRAY_SIZE(x86_registers);
}

static u8 *build_edited_image(const u8 *data, size_t *size)
{
	static void (*const edits[])(struct draft *s) = {
		add_fuzzed_event,         add_fuzzed_event,          add_fuzzed_event,
		add_fuzzed_offcore_event, add_fuzzed_offcore_event,  mutate_last_event,
		mutate_last_event,        add_fuzzed_synonym,        add_or_mutate_field,
		add_or_mutate_register,   mutate_counters_and_flags, mutate_identity_string,
		add_byte_patch,
	};
	static struct pmucat_catalog catalog;
	static char strings[8192];
	static struct draft s;
	u8 *image;

	s.input = (struct fuzz_input){ data, *size };
	s.catalog = &catalog;
	s.nr_patches = 0;
	s.strings = pmucat_text_init(strings, sizeof(strings));
	init_draft_catalog(&s);
	while (s.input.size)
		fuzz_pick_element(&s.input, edits)(&s);

	*size = import_write_image(&catalog, nullptr);
	image = malloc(*size);
	require(image, "out of memory for an image of %zu bytes", *size);
	import_write_image(&catalog, image);
	while (s.nr_patches--)
		image[s.patches[s.nr_patches].offset % *size] = s.patches[s.nr_patches].byte;
	return image;
}

static u8 *copy_image_and_fix_size(const u8 *data, size_t size)
{
	__le32 stored = cpu_to_le32(size);
	u8 *image = malloc(size);

	require(image, "out of memory for an image of %zu bytes", size);
	memcpy(image, data, size);
	if (size >= sizeof(struct pmucat_image_header))
		memcpy(image + offsetof(struct pmucat_image_header, size), &stored, sizeof(stored));
	return image;
}

static void write_crc(u8 *position, const u8 *bytes, size_t size)
{
	__le32 crc = cpu_to_le32(pmucat_crc32(bytes, size));

	memcpy(position, &crc, sizeof(crc));
}

/* Corrects the checksums of the header and of each section that lies within the image. */
static void update_checksums(u8 *image, size_t size)
{
	struct pmucat_image_section section;
	struct pmucat_image_header header;
	size_t position, end, start;

	if (size < sizeof(header) + sizeof(__le32))
		return;
	memcpy(&header, image, sizeof(header));
	if (le16_to_cpu(header.version) == 1) {
		write_crc(image + size - sizeof(__le32), image, size - sizeof(__le32));
		return;
	}
	end = sizeof(header) + le16_to_cpu(header.nr_sections) * sizeof(section);
	start = end + sizeof(__le32);
	if (start > size)
		return;
	for (position = sizeof(header); position < end; position += sizeof(section)) {
		memcpy(&section, image + position, sizeof(section));
		if (le32_to_cpu(section.size) > size - start)
			break;
		write_crc(image + position + offsetof(struct pmucat_image_section, crc),
			  image + start, le32_to_cpu(section.size));
		start += le32_to_cpu(section.size);
	}
	write_crc(image + end, image, end);
}

/* The same for the lookup table's records, so that the lazy reader accepts edited entries. */
static void update_lookup_checksums(u8 *image, size_t size)
{
	const struct pmucat_section *events, *table;
	struct pmucat_directory directory;

	pmucat_image_get_directory(image, size, size, &directory);
	events = &directory.sections[PMUCAT_SECTION_EVENTS];
	table = &directory.sections[PMUCAT_SECTION_LOOKUP];
	for (u32 i = 0; i < table->count; i++) {
		u8 *position = image + table->offset + i * sizeof(struct pmucat_image_lookup);
		const u8 *section = image + events->offset;
		u64 first, count, names_offset, names_size = 0;
		struct pmucat_image_lookup range;
		struct pmucat_image_event event;

		memcpy(&range, position, sizeof(range));
		first = le16_to_cpu(range.first_event);
		count = le16_to_cpu(range.nr_events);
		names_offset = le32_to_cpu(range.names_offset);
		if (!count || first + count > events->count)
			continue;
		for (u64 index = first; index < first + count; index++) {
			memcpy(&event, section + index * events->record_size, sizeof(event));
			names_size += le16_to_cpu(event.name);
		}
		if (names_offset + names_size > events->size)
			continue;
		range.crc = cpu_to_le32(pmucat_crc32(section + first * events->record_size,
						     count * events->record_size) ^
					pmucat_crc32(section + names_offset, names_size));
		memcpy(position, &range, sizeof(range));
	}
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	size_t magic = strlen(PMUCAT_IMAGE_MAGIC), length = size;
	u8 *image = size >= magic && !memcmp(data, PMUCAT_IMAGE_MAGIC, magic) ?
			    copy_image_and_fix_size(data, size) :
			    build_edited_image(data, &size);

	update_checksums(image, size);
	update_lookup_checksums(image, size);
	update_checksums(image, size);
	fuzz_check_image(image, size, pmucat_crc32(data, length));
	free(image);
	return 0;
}
