// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/image/extension.h"
#include "core/image/version2.h"

static void read_identity(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_identity *stored = record;
	struct pmucat_catalog *catalog = entry;
	struct pmucat_provenance *provenance = &catalog->provenance;

	catalog->name = pmucat_read_string(reader, stored->name);
	catalog->cpus = pmucat_read_string(reader, stored->cpus);
	catalog->alias = pmucat_read_optional_string(reader, stored->alias);
	catalog->title = pmucat_read_string(reader, stored->title);
	provenance->source = pmucat_read_string(reader, stored->source);
	provenance->release = pmucat_read_string(reader, stored->release);
	provenance->revision = pmucat_read_string(reader, stored->revision);
	provenance->flags = le32_to_cpu(stored->flags);
	reader->has_unknown_bits |= provenance->flags & ~PMUCAT_PROVENANCE_FLAGS ||
				    stored->reserved;
}

/* The family is looked up once its name is known to be a valid string. */
struct desc_context {
	struct pmucat_pmu_desc *desc;
	const char *family;
};

static void read_core_desc(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_desc *stored = record;
	struct desc_context *context = entry;
	struct pmucat_pmu_desc *desc = context->desc;

	context->family = pmucat_read_string(reader, stored->family);
	desc->pmu = pmucat_read_string(reader, stored->pmu);
	desc->flags = le32_to_cpu(stored->flags);
	desc->counters = stored->counters;
	desc->counters_no_smt = stored->counters_no_smt;
	desc->fixed_counters = le16_to_cpu(stored->fixed_counters);
	reader->has_unknown_bits |= desc->flags & ~PMUCAT_DESC_FLAGS;
}

static void read_event(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_event *stored = record;
	struct pmucat_event *event = entry;

	event->name = pmucat_read_string(reader, stored->name);
	event->config = le64_to_cpu(stored->config);
	event->config1 = le64_to_cpu(stored->config1);
	event->counters = le32_to_cpu(stored->counters);
	event->counters_no_smt = le32_to_cpu(stored->counters_no_smt);
	event->flags = le16_to_cpu(stored->flags);
	event->role = stored->role;
	event->offcore = stored->offcore;
	reader->has_unknown_bits |= event->flags & ~PMUCAT_EVENT_FLAGS || stored->reserved;
}

static void read_event_text(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_text *stored = record;
	struct pmucat_event *event = entry;

	event->topic = pmucat_read_string(reader, stored->topic);
	event->description = pmucat_read_string(reader, stored->description);
	event->errata = pmucat_read_optional_string(reader, stored->errata);
	event->period = le32_to_cpu(stored->period);
	reader->has_unknown_bits |= !!stored->reserved;
}

static const struct pmucat_record_type identity_records =
	PMUCAT_RECORD_TYPE("identities", 1, pmucat_image_identity, pmucat_catalog, read_identity);
static const struct pmucat_record_type desc_records =
	PMUCAT_RECORD_TYPE("core PMUs", 1, pmucat_image_desc, desc_context, read_core_desc);
const struct pmucat_record_type pmucat_event_records =
	PMUCAT_RECORD_TYPE("events", PMUCAT_MAX_EVENTS, pmucat_image_event, pmucat_event,
			   read_event);
static const struct pmucat_record_type text_records =
	PMUCAT_RECORD_TYPE("descriptions", PMUCAT_MAX_EVENTS, pmucat_image_text, pmucat_event,
			   read_event_text);
/* These are used in place. An event has at most one, and a synonym two. */
static const struct pmucat_record_type lookup_records = {
	.name = "lookup records",
	.max_count = 3 * PMUCAT_MAX_EVENTS,
};

static const struct pmucat_record_type *const record_types[PMUCAT_SECTION_TYPES] = {
	[PMUCAT_SECTION_IDENTITY] = &identity_records,
	[PMUCAT_SECTION_DESC] = &desc_records,
	[PMUCAT_SECTION_FIELDS] = &pmucat_field_records,
	[PMUCAT_SECTION_REGISTERS] = &pmucat_register_records,
	[PMUCAT_SECTION_EVENTS] = &pmucat_event_records,
	[PMUCAT_SECTION_SYNONYMS] = &pmucat_synonym_records,
	[PMUCAT_SECTION_TEXT] = &text_records,
	[PMUCAT_SECTION_UNCORE_DESCS] = &pmucat_uncore_desc_records,
	[PMUCAT_SECTION_UNCORE_EVENTS] = &pmucat_uncore_event_records,
	[PMUCAT_SECTION_METRICS] = &pmucat_metric_records,
	[PMUCAT_SECTION_LATENCIES] = &pmucat_latency_records,
	[PMUCAT_SECTION_LOOKUP] = &lookup_records,
};

static int read_header(const u8 *image, size_t size, struct pmucat_directory *directory,
		       struct pmucat_error *error)
{
	struct pmucat_image_header header;
	size_t crc_offset;
	__le32 crc;
	int err;

	memcpy(&header, image, sizeof(header));
	*directory = (struct pmucat_directory){
		.count = le16_to_cpu(header.nr_sections),
		.image_size = le32_to_cpu(header.size),
	};
	if (directory->count > PMUCAT_IMAGE_MAX_SECTIONS)
		return pmucat_fail(error, -E2BIG, "an image may have at most %u sections, not %u",
				   PMUCAT_IMAGE_MAX_SECTIONS, directory->count);
	crc_offset = sizeof(header) + directory->count * sizeof(struct pmucat_image_section);
	directory->size = crc_offset + sizeof(crc);
	err = pmucat_check_header_truncation(min_t(size_t, size, directory->image_size),
					     directory->size, error);
	if (err)
		return err;
	memcpy(&crc, image + crc_offset, sizeof(crc));
	return pmucat_check_crc32("the header", image, crc_offset, le32_to_cpu(crc), error);
}

static struct pmucat_image_section get_directory_entry(const u8 *image, u32 index)
{
	struct pmucat_image_section stored;

	memcpy(&stored, image + sizeof(struct pmucat_image_header) + index * sizeof(stored),
	       sizeof(stored));
	return stored;
}

static bool is_known_section(const struct pmucat_image_section *stored)
{
	if (stored->type == PMUCAT_SECTION_LOOKUP &&
	    stored->record_size != sizeof(struct pmucat_image_lookup))
		return false;
	return !stored->desc_index && stored->type < PMUCAT_SECTION_TYPES;
}

/* Sections are ordered by type, except that the lookup table precedes the events. */
static bool is_section_in_order(const struct pmucat_section *sections, u32 type)
{
	if (sections[type].offset)
		return false;
	if (type == PMUCAT_SECTION_LOOKUP)
		return sections[PMUCAT_SECTION_REGISTERS].offset &&
		       !sections[PMUCAT_SECTION_EVENTS].offset;
	return !type || sections[type - 1].offset;
}

/* Adds the section @index, which starts at *@offset, and advances that. */
static int add_section(struct pmucat_directory *directory, const u8 *image, u32 index, u32 *offset,
		       struct pmucat_error *error)
{
	struct pmucat_image_section stored = get_directory_entry(image, index);
	struct pmucat_section section = {
		.offset = *offset,
		.size = le32_to_cpu(stored.size),
		.count = le32_to_cpu(stored.count),
		.record_size = stored.record_size,
	};
	bool is_known = is_known_section(&stored);
	int err;

	if (section.size > directory->image_size - *offset)
		return pmucat_fail_corrupt(error, "section %u extends past byte %u", index,
					   directory->image_size);
	*offset += section.size;
	if (stored.flags & ~PMUCAT_SECTION_REQUIRED || (stored.flags && !is_known))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the image needs a newer pmucat: unknown section type %u for PMU %u",
				   stored.type, stored.desc_index);
	if (!is_known && index)
		return 0;
	if (!is_known || !is_section_in_order(directory->sections, stored.type))
		return pmucat_fail_corrupt(error, "section %u, of type %u, is out of order", index,
					   stored.type);

	err = pmucat_check_record_limits(record_types[stored.type], section.count,
					 section.record_size, error);
	if (err)
		return err;
	if (stored.type <= PMUCAT_SECTION_DESC && !section.count)
		return pmucat_fail_corrupt(error, "section %u has no %s; at least 1 is required",
					   index, record_types[stored.type]->name);
	if (section.count * section.record_size > section.size)
		return pmucat_fail_corrupt(error, "section %u of %u bytes cannot hold %u %s", index,
					   section.size, section.count,
					   record_types[stored.type]->name);
	directory->sections[stored.type] = section;
	return 0;
}

int pmucat_v2_read_directory(const u8 *image, size_t size, struct pmucat_directory *directory,
			     struct pmucat_error *error)
{
	const struct pmucat_section *sections = directory->sections;
	int err = read_header(image, size, directory, error);
	u32 offset = directory->size, i;

	for (i = 0; !err && i < directory->count; i++)
		err = add_section(directory, image, i, &offset, error);
	if (err)
		return err;
	if (offset != directory->image_size)
		return pmucat_fail_corrupt(error, "the sections end at byte %u, not %u", offset,
					   directory->image_size);
	/* An image may end after the core, but an extension includes the metrics. */
	for (i = 0; i <= PMUCAT_SECTION_METRICS && sections[i].offset; i++)
		;
	if (i <= PMUCAT_SECTION_METRICS && i != PMUCAT_SECTION_UNCORE_DESCS)
		return pmucat_fail_corrupt(error, "no section has %s", record_types[i]->name);
	if (sections[PMUCAT_SECTION_TEXT].count != sections[PMUCAT_SECTION_EVENTS].count)
		return pmucat_fail_corrupt(error, "%u events have %u descriptions",
					   sections[PMUCAT_SECTION_EVENTS].count,
					   sections[PMUCAT_SECTION_TEXT].count);
	return 0;
}

int pmucat_v2_check_crcs(const u8 *image, size_t end, const struct pmucat_directory *directory,
			 struct pmucat_error *error)
{
	size_t offset = directory->size;

	for (u32 i = 0; i < directory->count; i++) {
		struct pmucat_image_section stored = get_directory_entry(image, i);
		u32 size = le32_to_cpu(stored.size);
		const char *name = is_known_section(&stored) ? record_types[stored.type]->name :
							       "an unknown section";
		int err;

		if (size > end - offset)
			break;
		err = pmucat_check_crc32(name, image + offset, size, le32_to_cpu(stored.crc),
					 error);
		if (err)
			return err;
		offset += size;
	}
	return 0;
}

static int read_section(const u8 *image, const struct pmucat_directory *directory, u32 type,
			const void *entries, bool skip_length_check, struct pmucat_error *error)
{
	const struct pmucat_section *section = &directory->sections[type];
	u32 records_size = section->count * section->record_size;
	struct pmucat_reader reader = {
		.next_string = (const char *)image + section->offset + records_size,
		.remaining_size = section->size - records_size,
		.skip_length_check = skip_length_check,
	};
	int err = pmucat_read_records(&reader, record_types[type], image + section->offset,
				      section->count, section->record_size, (void *)entries, error);

	if (!err && reader.remaining_size)
		return pmucat_fail_corrupt(error, "%s: %zu bytes of strings belong to no record",
					   record_types[type]->name, reader.remaining_size);
	return err;
}

/* It ignores the other sections, so that a later release's image for another CPU is no error. */
int pmucat_v2_read_identity(const u8 *image, size_t size, struct pmucat_catalog *catalog,
			    struct pmucat_error *error)
{
	struct pmucat_directory directory;
	int err = read_header(image, size, &directory, error);
	u32 end = directory.size;

	if (err)
		return err;
	if (!directory.count)
		return pmucat_fail_corrupt(error, "the identity section is absent");
	err = add_section(&directory, image, 0, &end, error);
	if (!err)
		err = pmucat_check_header_truncation(size, end, error);
	if (!err)
		err = pmucat_v2_check_crcs(image, end, &directory, error);
	if (err)
		return err;
	return read_section(image, &directory, PMUCAT_SECTION_IDENTITY, catalog, false, error);
}

static int alloc_extension(struct pmucat_catalog *catalog, const struct pmucat_section *sections,
			   const void **entries)
{
	struct pmucat_extension *extension =
		pmucat_extension_alloc(sections[PMUCAT_SECTION_UNCORE_DESCS].count,
				       sections[PMUCAT_SECTION_UNCORE_EVENTS].count,
				       sections[PMUCAT_SECTION_METRICS].count,
				       sections[PMUCAT_SECTION_LATENCIES].count);

	if (!extension)
		return -ENOMEM;
	extension->catalog = catalog;
	catalog->extension = extension;
	entries[PMUCAT_SECTION_UNCORE_DESCS] = extension->descs;
	entries[PMUCAT_SECTION_UNCORE_EVENTS] = extension->entries;
	entries[PMUCAT_SECTION_METRICS] = extension->metrics;
	entries[PMUCAT_SECTION_LATENCIES] = extension->latencies;
	return 0;
}

int pmucat_v2_read(struct pmucat_catalog *catalog, const struct pmucat_directory *directory,
		   u32 last_type, bool skip_length_check, struct pmucat_error *error)
{
	struct desc_context core = { .desc = &catalog->core };
	const void *entries[PMUCAT_SECTION_TYPES] = {
		[PMUCAT_SECTION_IDENTITY] = catalog,
		[PMUCAT_SECTION_DESC] = &core,
		[PMUCAT_SECTION_FIELDS] = catalog->core.fields,
		[PMUCAT_SECTION_REGISTERS] = catalog->core.registers,
		[PMUCAT_SECTION_EVENTS] = catalog->core.events,
		[PMUCAT_SECTION_SYNONYMS] = catalog->core.synonyms,
		[PMUCAT_SECTION_TEXT] = catalog->core.events,
	};
	u32 type;

	catalog->has_extension = directory->sections[PMUCAT_SECTION_UNCORE_DESCS].offset;
	if (catalog->has_extension && last_type > PMUCAT_SECTION_TEXT &&
	    alloc_extension(catalog, directory->sections, entries))
		return pmucat_fail(error, -ENOMEM, "out of memory for uncore events and metrics");
	for (type = 0; type <= last_type && directory->sections[type].offset; type++) {
		int err = read_section(catalog->image, directory, type, entries[type],
				       skip_length_check, error);

		if (err)
			return err;
	}
	return pmucat_read_family(core.desc, core.family, error);
}
