// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The image writer. Without a buffer, it only computes the size. */
#include "core/image/lookup.h"
#include "import/output/image.h"

struct writer {
	const struct pmucat_catalog *catalog;
	u8 *image;
	size_t record_offset; /* of the next one */
	size_t string_offset;
};

static void write_bytes(const struct writer *writer, size_t *offset, const void *bytes, size_t size)
{
	if (writer->image)
		memcpy(writer->image + *offset, bytes, size);
	*offset += size;
}

/* Call it in the order of the members, which an initializer does not guarantee. */
static __le16 write_string(struct writer *writer, const char *string)
{
	size_t size = string ? strlen(string) + 1 : 0;

	if (size)
		write_bytes(writer, &writer->string_offset, string, size);
	return cpu_to_le16(size);
}

static void write_identity(struct writer *writer, u32 index)
{
	const struct pmucat_catalog *catalog = writer->catalog;
	struct pmucat_image_identity record = { .flags = cpu_to_le32(catalog->provenance.flags) };

	record.name = write_string(writer, catalog->name);
	record.cpus = write_string(writer, catalog->cpus);
	record.alias = write_string(writer, catalog->alias);
	record.title = write_string(writer, catalog->title);
	record.source = write_string(writer, catalog->provenance.source);
	record.release = write_string(writer, catalog->provenance.release);
	record.revision = write_string(writer, catalog->provenance.revision);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_desc(struct writer *writer, u32 index)
{
	const struct pmucat_pmu_desc *desc = &writer->catalog->core;
	struct pmucat_image_desc record = {
		.flags = cpu_to_le32(desc->flags),
		.counters = desc->counters,
		.counters_no_smt = desc->counters_no_smt,
		.fixed_counters = cpu_to_le16(desc->fixed_counters),
	};

	record.family = write_string(writer, desc->family->name);
	record.pmu = write_string(writer, desc->pmu);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_field(struct writer *writer, u32 index)
{
	const struct pmucat_field *field = &writer->catalog->core.fields[index];
	struct pmucat_image_field record = {
		.bits = cpu_to_le64(field->bits),
		.word = field->word,
		.role = field->role,
		.flags = field->is_term ? PMUCAT_IMAGE_FIELD_TERM : 0,
	};

	record.name = write_string(writer, field->name);
	record.alias = write_string(writer, field->alias);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_register(struct writer *writer, u32 index)
{
	const struct pmucat_register *reg = &writer->catalog->core.registers[index];
	struct pmucat_image_register record = {
		.config = cpu_to_le64(reg->config),
		.valid = cpu_to_le64(reg->valid),
		.msr = cpu_to_le32(reg->msr),
		.field = reg->field,
	};

	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_event(struct writer *writer, u32 index)
{
	const struct pmucat_event *event = &writer->catalog->core.events[index];
	struct pmucat_image_event record = {
		.config = cpu_to_le64(event->config),
		.config1 = cpu_to_le64(event->config1),
		.counters = cpu_to_le32(event->counters),
		.counters_no_smt = cpu_to_le32(event->counters_no_smt),
		.flags = cpu_to_le16(event->flags),
		.role = event->role,
		.offcore = event->offcore,
	};

	record.name = write_string(writer, event->name);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_synonym(struct writer *writer, u32 index)
{
	const struct pmucat_synonym *synonym = &writer->catalog->core.synonyms[index];
	struct pmucat_image_synonym record;

	record.name = write_string(writer, synonym->name);
	record.target = write_string(writer, synonym->target);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_text(struct writer *writer, u32 index)
{
	const struct pmucat_event *event = &writer->catalog->core.events[index];
	struct pmucat_image_text record = { .period = cpu_to_le32(event->period) };

	record.topic = write_string(writer, event->topic);
	record.description = write_string(writer, event->description);
	record.errata = write_string(writer, event->errata);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_uncore_desc(struct writer *writer, u32 index)
{
	const struct pmucat_uncore_desc *desc = &writer->catalog->extension->descs[index];
	struct pmucat_image_uncore_desc record = { .counters = desc->counters,
						   .flags = desc->flags };

	record.pmu = write_string(writer, desc->pmu);
	record.compat = write_string(writer, desc->compat);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_uncore_event(struct writer *writer, u32 index)
{
	const struct pmucat_uncore_entry *entry = &writer->catalog->extension->entries[index];
	struct pmucat_image_uncore_event record = {
		.counters = cpu_to_le16(entry->counters),
		.driver_counters = cpu_to_le16(entry->driver_counters),
		.desc_index = entry->desc_index,
		.flags = entry->flags,
	};

	record.name = write_string(writer, entry->name);
	record.terms = write_string(writer, entry->terms);
	record.description = write_string(writer, entry->description);
	record.scale = write_string(writer, entry->scale);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_metric(struct writer *writer, u32 index)
{
	const struct pmucat_metric_entry *entry = &writer->catalog->extension->metrics[index];
	struct pmucat_image_metric record;

	record.name = write_string(writer, entry->name);
	record.formula = write_string(writer, entry->formula);
	record.threshold = write_string(writer, entry->threshold);
	record.scale = write_string(writer, entry->scale);
	record.groups = write_string(writer, entry->groups);
	record.description = write_string(writer, entry->description);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

static void write_latency(struct writer *writer, u32 index)
{
	const struct pmucat_latency *latency = &writer->catalog->extension->latencies[index];
	struct pmucat_image_latency record = { .millicycles = cpu_to_le32(latency->millicycles) };

	record.event = write_string(writer, latency->event);
	write_bytes(writer, &writer->record_offset, &record, sizeof(record));
}

/* Returns the number of records. It writes them only if @table is not NULL. */
static u32 fill_lookup_table(const struct pmucat_pmu_desc *desc, const u8 *events, u8 *table)
{
	struct pmucat_lookup_iterator iterator = {
		.desc = desc,
		.events = events,
		.record_size = sizeof(struct pmucat_image_event),
	};
	struct pmucat_image_lookup record;
	u32 count;

	for (count = 0; pmucat_lookup_generate_next_record(&iterator, &record); count++)
		if (table)
			memcpy(table + count * sizeof(record), &record, sizeof(record));
	return count;
}

struct section {
	void (*write_record)(struct writer *writer, u32 index);
	u8 type;
	u8 record_size;
	u32 count;
	size_t offset;
	size_t size;
};

#define SECTION(section_type, record, record_count)					\
	{ .type = PMUCAT_SECTION_##section_type, .write_record = write_##record,	\
	  .record_size = sizeof(struct pmucat_image_##record), .count = (record_count) }

static void write_section(struct writer *writer, struct section *section)
{
	u32 i;

	section->offset = writer->string_offset;
	writer->record_offset = section->offset;
	writer->string_offset += (size_t)section->count * section->record_size;
	for (i = 0; section->write_record && i < section->count; i++)
		section->write_record(writer, i);
	section->size = writer->string_offset - section->offset;
}

static void write_directory(const struct writer *writer, const struct section *sections, u32 count)
{
	struct pmucat_image_header header = {
		.version = cpu_to_le16(PMUCAT_IMAGE_VERSION),
		.nr_sections = cpu_to_le16(count),
		.size = cpu_to_le32(writer->string_offset),
	};
	const struct section *section;
	size_t offset = 0;
	__le32 crc;

	memcpy(header.magic, PMUCAT_IMAGE_MAGIC, sizeof(header.magic));
	write_bytes(writer, &offset, &header, sizeof(header));
	for (section = sections; section < sections + count; section++) {
		struct pmucat_image_section entry = {
			.type = section->type,
			.flags = section->type <= PMUCAT_SECTION_TEXT ? PMUCAT_SECTION_REQUIRED : 0,
			.record_size = section->record_size,
			.count = cpu_to_le32(section->count),
			.size = cpu_to_le32(section->size),
			.crc = cpu_to_le32(pmucat_crc32(writer->image + section->offset,
							section->size)),
		};

		write_bytes(writer, &offset, &entry, sizeof(entry));
	}
	crc = cpu_to_le32(pmucat_crc32(writer->image, offset));
	write_bytes(writer, &offset, &crc, sizeof(crc));
}

/* Where the lookup table is among the sections. The events follow it. */
#define LOOKUP_INDEX	(PMUCAT_SECTION_REGISTERS + 1)

size_t import_write_image(const struct pmucat_catalog *catalog, void *image)
{
	static const struct pmucat_extension no_extension;
	const struct pmucat_extension *extension = catalog->extension ?: &no_extension;
	const struct pmucat_pmu_desc *desc = &catalog->core;
	struct section sections[] = {
		SECTION(IDENTITY, identity, 1),
		SECTION(DESC, desc, 1),
		SECTION(FIELDS, field, desc->nr_fields),
		SECTION(REGISTERS, register, desc->nr_registers),
		[LOOKUP_INDEX] = {
			.type = PMUCAT_SECTION_LOOKUP,
			.record_size = sizeof(struct pmucat_image_lookup),
			.count = fill_lookup_table(desc, NULL, NULL),
		},
		SECTION(EVENTS, event, desc->nr_events),
		SECTION(SYNONYMS, synonym, desc->nr_synonyms),
		SECTION(TEXT, text, desc->nr_events),
		SECTION(UNCORE_DESCS, uncore_desc, extension->nr_descs),
		SECTION(UNCORE_EVENTS, uncore_event, extension->nr_entries),
		SECTION(METRICS, metric, extension->nr_metrics),
		SECTION(LATENCIES, latency, extension->nr_latencies),
	};
	struct writer writer = { .catalog = catalog, .image = image };
	u32 count = ARRAY_SIZE(sections), i;

	if (!catalog->has_extension)
		count -= PMUCAT_SECTION_LATENCIES - PMUCAT_SECTION_TEXT;
	else if (!extension->nr_latencies)
		count--;
	writer.string_offset = sizeof(struct pmucat_image_header) +
			       count * sizeof(struct pmucat_image_section) + sizeof(__le32);
	for (i = 0; i < count; i++)
		write_section(&writer, &sections[i]);
	if (image) {
		fill_lookup_table(desc, writer.image + sections[LOOKUP_INDEX + 1].offset,
				  writer.image + sections[LOOKUP_INDEX].offset);
		write_directory(&writer, sections, count);
	}
	return writer.string_offset;
}
