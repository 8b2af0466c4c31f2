// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: limits-make-image SHAPE COUNT [MEMBER TEXT] >IMAGE
 * Writes an image that the importer would reject: the checksum is valid, and nothing is validated.
 */
#include "core/catalog/validate.h"
#include "import/output/image.h"
#include "pmus/pmus.h"
#include "pmus/x86/x86.h"

#define MAX_ENTRIES	(PMUCAT_MAX_EVENTS + 1)
#define WIDE_FIELD	3

static struct pmucat_field fields[PMUCAT_MAX_FIELDS] = {
	X86_FIELD_EVENT(X86_EVENT),
	X86_FIELD_UMASK(X86_UMASK),
	X86_FIELD_CMASK,
	[WIDE_FIELD] = { .name = "wide",
			 .bits = U64_MAX,
			 .word = 1,
			 .role = PMUCAT_FIELD_MODIFIER,
			 .is_term = true },
};

static struct pmucat_register registers[] = {
	{ .config = 0x1b7, .valid = U64_MAX, .msr = PMUCAT_MSR_OFFCORE_0, .field = WIDE_FIELD },
	{ .config = 0x2b7, .valid = U64_MAX, .msr = PMUCAT_MSR_OFFCORE_1, .field = WIDE_FIELD },
};

static struct pmucat_event events[MAX_ENTRIES];
static char names[MAX_ENTRIES][PMUCAT_MAX_EVENT_NAME + 1];
static struct pmucat_synonym synonym = { .name = "SYNONYM", .target = names[0] };

static struct pmucat_catalog catalog = {
	.name = "crafted", .title = "", .cpus = "GenuineIntel-6-FE-*",
	.provenance = { .source = "", .revision = "", .release = "" },
	.core = {
		.pmu = "cpu", .family = &pmucat_x86_family, .counters = 4, .fields = fields,
		.nr_fields = WIDE_FIELD + 1, .events = events, .synonyms = &synonym,
	},
};

static void make_distinct_events(u32 count)
{
	u32 i;

	catalog.core.nr_events = min_t(u32, count, MAX_ENTRIES);
	for (i = 0; i < catalog.core.nr_events; i++) {
		sprintf(names[i], "E%u", i);
		events[i] = (struct pmucat_event){ .name = names[i],
						   .topic = "",
						   .description = "",
						   .config = i % 255 + 1,
						   .config1 = i / 255 };
	}
}

/* @count is the image's size. */
static void make_image_of_size(u32 count)
{
	static char filler[PMUCAT_MAX_TEXT + 1];
	size_t remaining, i;

	memset(filler, 'x', PMUCAT_MAX_TEXT);
	make_distinct_events(count / PMUCAT_MAX_TEXT);
	remaining = count - import_write_image(&catalog, nullptr);
	for (i = 0; remaining; i++) {
		size_t length = min_t(size_t, remaining, PMUCAT_MAX_TEXT);

		events[i].description = filler + PMUCAT_MAX_TEXT - length;
		remaining -= length;
	}
}

/* Umasks of one event, all with the same config. */
static void make_events_with_equal_configs(u32 count)
{
	make_distinct_events(count);
	while (count--) {
		sprintf(names[count], "E.M%u", count);
		events[count].config = 0x124;
		events[count].config1 = 0;
	}
}

/* One event code, and names of the greatest length that differ only at their ends. */
static void make_long_common_prefix_names(u32 count)
{
	make_distinct_events(count);
	while (count--) {
		sprintf(names[count], "E%0*u", PMUCAT_MAX_EVENT_NAME - 1, count);
		events[count].config = 0x124;
		events[count].config1 = count;
	}
}

/* No two names share a word, so the index has as many nodes as it can. */
static void make_deeply_dotted_names(u32 count)
{
	make_distinct_events(count);
	while (count--)
		sprintf(names[count], "E%u.A.B.C.D.E.F.G", count);
}

/* Different encodings with one hash: config1 cancels what config gives. */
static void make_hash_colliding_configs(u32 count)
{
	make_distinct_events(count);
	while (count--) {
		u64 hash;

		events[count].config = (u64)(count / 255 % 256) << 8 | (count / 255 / 256) << 24 |
				       (count % 255 + 1);
		hash = pmucat_hash_mix(0, events[count].config);
		events[count].config1 = hash << 23 | hash >> 41;
	}
}

/* Renames the entries so that @per_slot of them hash to each slot, from the first slot on. */
static void make_names_for_hash_slots(u32 count, u32 per_slot)
{
	struct pmucat_catalog *checked;
	static u32 found[MAX_ENTRIES];
	u32 remaining = count, number;

	make_distinct_events(count);
	checked = pmucat_catalog_alloc(&catalog, 0);
	if (!checked || pmucat_catalog_validate(checked, nullptr))
		abort();
	for (number = 0; remaining; number++) {
		struct pmucat_token token;
		char name[sizeof(*names)];
		u32 slot, index;

		pmucat_token_read(&token, name, sprintf(name, "N%X", number), 0);
		slot = pmucat_names_hash_token(&checked->core.names, PMUCAT_PARENT_ROOT, &token);
		if (slot >= count || found[slot] == per_slot)
			continue;
		index = slot * per_slot + found[slot]++;
		if (index < count) {
			strscpy(names[index], name, sizeof(names[index]));
			remaining--;
		}
	}
	pmucat_catalog_free(checked);
}

static void make_two_names_per_hash_slot(u32 count)
{
	make_names_for_hash_slots(count, 2);
}

static void make_names_in_adjacent_hash_slots(u32 count)
{
	make_names_for_hash_slots(count, 1);
}

/* Terms of one bit and the longest name. */
static void make_terms_with_long_names(u32 count)
{
	static char long_names[PMUCAT_MAX_FIELDS][PMUCAT_MAX_FIELD_NAME + 1];

	make_distinct_events(1);
	for (; count-- && catalog.core.nr_fields < PMUCAT_MAX_FIELDS; catalog.core.nr_fields++) {
		char *name = long_names[catalog.core.nr_fields];
		u64 bit = BIT_ULL(32 + catalog.core.nr_fields);

		sprintf(name, "t%0*u", PMUCAT_MAX_FIELD_NAME - 1, catalog.core.nr_fields % 100);
		fields[catalog.core.nr_fields] = fields[WIDE_FIELD];
		fields[catalog.core.nr_fields].name = name;
		fields[catalog.core.nr_fields].word = 0;
		fields[catalog.core.nr_fields].bits = bit;
		events->config |= bit;
	}
}

/* A term on bit @count of config. */
static void make_term_on_bit(u32 count)
{
	make_distinct_events(1);
	fields[WIDE_FIELD].word = 0;
	fields[WIDE_FIELD].bits = BIT_ULL(count);
}

/* A term that is all of config word @count. */
static void make_term_on_config_word(u32 count)
{
	make_distinct_events(1);
	fields[WIDE_FIELD].word = count;
}

/* An entry with the config of offcore register 0, which declares that it needs register @count. */
static void make_offcore_event(u32 count)
{
	make_distinct_events(1);
	fields[WIDE_FIELD].role = PMUCAT_FIELD_REGISTER;
	catalog.core.registers = registers;
	catalog.core.nr_registers = ARRAY_SIZE(registers);
	events->config = registers->config;
	events->config1 = 0x10001;
	events->offcore = BIT(count);
}

/* @count is the config of the second offcore register. */
static void set_second_offcore_register_config(u32 count)
{
	make_offcore_event(0);
	events->offcore = BIT(0) | BIT(1);
	catalog.core.fixed_counters = 1;
	registers[1].config = count;
}

/* @count AMD entries declare that cycles take two counters. One more entry follows. */
static void make_events_needing_two_counters(u32 count)
{
	make_distinct_events(count + 1);
	catalog.cpus = "AuthenticAMD-25-*";
	while (count--) {
		events[count].config = 0x76;
		events[count].flags = PMUCAT_EVENT_PAIRED;
	}
}

static bool set_named_string_member(const char *member, const char *text)
{
	/* clang-format off */
	const struct { const char *name, **text; } members[] = {
		{ "catalog", &catalog.name }, { "alias", &catalog.alias },
		{ "title", &catalog.title }, { "source", &catalog.provenance.source },
		{ "version", &catalog.provenance.revision },
		{ "release", &catalog.provenance.release },
		{ "cpus", &catalog.cpus }, { "pmu", &catalog.core.pmu }, { "name", &events->name },
		{ "topic", &events->topic }, { "description", &events->description },
		{ "errata", &events->errata }, { "field", &fields->name },
		{ "field-alias", &fields->alias }, { "synonym", &synonym.name },
	};
	/* clang-format on */
	size_t i;

	catalog.core.nr_synonyms = !strcmp(member, "synonym");
	for (i = 0; i < ARRAY_SIZE(members); i++) {
		if (!strcmp(members[i].name, member)) {
			*members[i].text = text;
			return true;
		}
	}
	return false;
}

static bool make_catalog_by_shape_name(const char *shape, u32 count)
{
	static const struct {
		const char *name;
		void (*make)(u32 count);
	} shapes[] = {
		{ "plain", make_distinct_events },
		{ "bytes", make_image_of_size },
		{ "equal", make_events_with_equal_configs },
		{ "similar", make_long_common_prefix_names },
		{ "deep", make_deeply_dotted_names },
		{ "colliding", make_hash_colliding_configs },
		{ "clustered", make_two_names_per_hash_slot },
		{ "adjacent", make_names_in_adjacent_hash_slots },
		{ "terms", make_terms_with_long_names },
		{ "bit", make_term_on_bit },
		{ "offcore", make_offcore_event },
		{ "paired", make_events_needing_two_counters },
		{ "second", set_second_offcore_register_config },
		{ "word", make_term_on_config_word },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(shapes); i++) {
		if (!strcmp(shapes[i].name, shape)) {
			shapes[i].make(count);
			return true;
		}
	}
	return false;
}

int main(int argc, char **argv)
{
	static u8 image[2 * PMUCAT_MAX_IMAGE];

	if ((argc != 3 && argc != 5) ||
	    !make_catalog_by_shape_name(argv[1], strtoul(argv[2], nullptr, 10)) ||
	    (argc == 5 && !set_named_string_member(argv[3], argv[4])) ||
	    import_write_image(&catalog, nullptr) > sizeof(image)) {
		fputs("usage: limits-make-image SHAPE COUNT [MEMBER TEXT] >IMAGE\n", stderr);
		return 2;
	}
	return !fwrite(image, import_write_image(&catalog, image), 1, stdout) || fflush(stdout);
}
