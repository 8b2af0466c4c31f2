// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The reader of version 1, which also infers the provenance that version 1 does not store. */
#include "core/image/version1.h"

static void read_event(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_v1_event *stored = record;
	struct pmucat_event *event = entry;

	event->name = pmucat_read_string(reader, stored->name);
	event->topic = pmucat_read_string(reader, stored->topic);
	event->description = pmucat_read_string(reader, stored->description);
	event->errata = pmucat_read_optional_string(reader, stored->errata);
	event->config = le64_to_cpu(stored->config);
	event->config1 = le64_to_cpu(stored->config1);
	event->counters = le32_to_cpu(stored->counters);
	event->counters_no_smt = le32_to_cpu(stored->counters_no_smt);
	event->flags = le16_to_cpu(stored->flags);
	event->role = stored->role;
	event->offcore = stored->offcore;
	reader->has_unknown_bits |= event->flags & ~PMUCAT_V1_EVENT_FLAGS || stored->reserved;
}

static const struct pmucat_record_type event_records =
	PMUCAT_RECORD_TYPE("events", PMUCAT_MAX_EVENTS, pmucat_v1_event, pmucat_event, read_event);

static const struct pmucat_record_type *const table_types[PMUCAT_V1_TABLES] = {
	[PMUCAT_V1_FIELDS] = &pmucat_field_records,
	[PMUCAT_V1_REGISTERS] = &pmucat_register_records,
	[PMUCAT_V1_EVENTS] = &event_records,
	[PMUCAT_V1_SYNONYMS] = &pmucat_synonym_records,
};

static int read_header(const u8 *image, size_t size, struct pmucat_v1_header *header,
		       struct pmucat_error *error)
{
	int err = pmucat_check_header_truncation(size, sizeof(*header), error);
	u32 header_size;

	if (err)
		return err;
	memcpy(header, image, sizeof(*header));
	header_size = le16_to_cpu(header->header_size);
	if (header_size < sizeof(*header) || header_size > PMUCAT_V1_MAX_RECORD)
		return pmucat_fail_corrupt(error, "header size %u is not between %zu and %u",
					   header_size, sizeof(*header), PMUCAT_V1_MAX_RECORD);
	return pmucat_check_header_truncation(size, header_size, error);
}

static int check_table_sizes(const struct pmucat_v1_header *header, struct pmucat_error *error)
{
	u64 total = (u64)le32_to_cpu(header->strings_size) + le16_to_cpu(header->header_size) +
		    sizeof(__le32);

	for (int i = 0; i < PMUCAT_V1_TABLES; i++) {
		u32 record_size = le32_to_cpu(header->tables[i].record_size);
		u32 count = le32_to_cpu(header->tables[i].count);
		int err = pmucat_check_record_limits(table_types[i], count, record_size, error);

		if (err)
			return err;
		if (record_size > PMUCAT_V1_MAX_RECORD)
			return pmucat_fail_corrupt(error,
						   "%s: record size %u exceeds the maximum %u",
						   table_types[i]->name, record_size,
						   PMUCAT_V1_MAX_RECORD);
		total += (u64)count * record_size;
	}
	if (total != le32_to_cpu(header->size))
		return pmucat_fail_corrupt(error, "the tables end at byte %llu, not %u", total,
					   le32_to_cpu(header->size));
	return 0;
}

int pmucat_v1_verify(const u8 *image, size_t size, struct pmucat_pmu_desc *counts,
		     struct pmucat_error *error)
{
	struct pmucat_v1_header header;
	int err = read_header(image, size, &header, error);
	__le32 crc;

	if (err)
		return err;
	memcpy(&crc, image + size - sizeof(crc), sizeof(crc));
	err = pmucat_check_crc32("the file", image, size - sizeof(crc), le32_to_cpu(crc), error);
	if (err)
		return err;
	counts->nr_fields = le32_to_cpu(header.tables[PMUCAT_V1_FIELDS].count);
	counts->nr_registers = le32_to_cpu(header.tables[PMUCAT_V1_REGISTERS].count);
	counts->nr_events = le32_to_cpu(header.tables[PMUCAT_V1_EVENTS].count);
	counts->nr_synonyms = le32_to_cpu(header.tables[PMUCAT_V1_SYNONYMS].count);
	return check_table_sizes(&header, error);
}

/* The importer named one file of Linux's DIRECTORY-FILE, and a hybrid's table DIRECTORY-CORE. */
static bool is_single_file_import(const char *name, const char *directory)
{
	size_t length = strlen(directory);

	if (strncmp(name, directory, length) || name[length] != '-')
		return false;
	name += length;
	return strcmp(name, "-core") && strcmp(name, "-atom") && strcmp(name, "-lowpower");
}

static void infer_provenance(struct pmucat_catalog *catalog)
{
	const struct pmucat_family *family = catalog->core.family;
	struct pmucat_provenance *provenance = &catalog->provenance;
	const char *directory;

	provenance->release = "";
	if (!strcmp(provenance->source, PMUCAT_SOURCE_SITE) || strstr(catalog->name, "matrix"))
		provenance->flags = PMUCAT_OVERLAY;
	if (strncmp(provenance->source, PMUCAT_SOURCE_LINUX, strlen(PMUCAT_SOURCE_LINUX)))
		return;

	directory = strrchr(provenance->source, '/') ?: strrchr(provenance->source, ' ');
	directory++;
	if (is_single_file_import(catalog->name, directory))
		provenance->flags = PMUCAT_OVERLAY;
	/* The stored patterns are the mapfile's, which may claim another generation's models. */
	if (family->get_table_cpus)
		catalog->cpus = family->get_table_cpus(directory) ?: catalog->cpus;
}

static int read_header_strings(struct pmucat_reader *reader, const struct pmucat_v1_header *header,
			       struct pmucat_catalog *catalog, struct pmucat_error *error)
{
	struct pmucat_pmu_desc *desc = &catalog->core;
	const char *family;
	int err;

	catalog->name = pmucat_read_string(reader, header->name);
	catalog->cpus = pmucat_read_string(reader, header->cpus);
	family = pmucat_read_string(reader, header->family);
	desc->pmu = pmucat_read_string(reader, header->pmu);
	catalog->alias = pmucat_read_optional_string(reader, header->alias);
	catalog->title = pmucat_read_string(reader, header->title);
	catalog->provenance.source = pmucat_read_string(reader, header->source);
	catalog->provenance.revision = pmucat_read_string(reader, header->source_version);
	desc->flags = le32_to_cpu(header->flags);
	desc->counters = header->counters;
	desc->counters_no_smt = header->counters_no_smt;
	desc->fixed_counters = le16_to_cpu(header->fixed_counters);
	reader->has_unknown_bits |= desc->flags & ~PMUCAT_DESC_FLAGS || header->reserved;

	err = pmucat_reader_report_error(reader, "header", error);
	if (err)
		return err;
	err = pmucat_read_family(desc, family, error);
	if (err)
		return err;
	infer_provenance(catalog);
	return 0;
}

int pmucat_v1_read_identity(const u8 *image, size_t size, struct pmucat_catalog *catalog,
			    struct pmucat_error *error)
{
	struct pmucat_reader reader = { };
	struct pmucat_v1_header header;
	int err = read_header(image, size, &header, error);

	if (err)
		return err;
	reader.next_string = (const char *)image + le16_to_cpu(header.header_size);
	reader.remaining_size = size - le16_to_cpu(header.header_size);
	return read_header_strings(&reader, &header, catalog, error);
}

int pmucat_v1_read(struct pmucat_catalog *catalog, struct pmucat_error *error)
{
	const void *const entries[PMUCAT_V1_TABLES] = {
		[PMUCAT_V1_FIELDS] = catalog->core.fields,
		[PMUCAT_V1_REGISTERS] = catalog->core.registers,
		[PMUCAT_V1_EVENTS] = catalog->core.events,
		[PMUCAT_V1_SYNONYMS] = catalog->core.synonyms,
	};
	const u8 *image = catalog->image, *records;
	struct pmucat_reader reader = { };
	struct pmucat_v1_header header;
	int i, err;

	memcpy(&header, image, sizeof(header));
	reader.next_string = (const char *)image + le16_to_cpu(header.header_size);
	reader.remaining_size = le32_to_cpu(header.strings_size);
	records = (const u8 *)reader.next_string + reader.remaining_size;
	pmucat_check_reserved(&reader, image + sizeof(header),
			      le16_to_cpu(header.header_size) - sizeof(header));
	err = read_header_strings(&reader, &header, catalog, error);
	if (err)
		return err;

	for (i = 0; i < PMUCAT_V1_TABLES; i++) {
		u32 record_size = le32_to_cpu(header.tables[i].record_size);
		u32 count = le32_to_cpu(header.tables[i].count);

		err = pmucat_read_records(&reader, table_types[i], records, count, record_size,
					  (void *)entries[i], error);
		if (err)
			return err;
		records += (size_t)count * record_size;
	}
	if (reader.remaining_size)
		return pmucat_fail_corrupt(error, "%zu bytes of strings belong to no record",
					   reader.remaining_size);
	return 0;
}
