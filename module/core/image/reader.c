// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/image/reader.h"

#define MAX_RECORD_SIZE	40

const char *pmucat_read_optional_string(struct pmucat_reader *reader, __le16 stored_size)
{
	const char *string = reader->next_string;
	size_t size = le16_to_cpu(stored_size);

	if (!size || reader->reason)
		return NULL;
	if (size > reader->remaining_size) {
		reader->reason = "a string extends past the end of the string table";
		return NULL;
	}
	if (reader->skip_length_check ? string[size - 1] : strnlen(string, size) != size - 1) {
		reader->reason = "a string's length differs from its stored size";
		return NULL;
	}
	reader->next_string += size;
	reader->remaining_size -= size;
	return string;
}

const char *pmucat_read_string(struct pmucat_reader *reader, __le16 stored_size)
{
	if (!stored_size && !reader->reason)
		reader->reason = "a required string is absent";
	return pmucat_read_optional_string(reader, stored_size);
}

void pmucat_check_reserved(struct pmucat_reader *reader, const void *start, size_t size)
{
	const u8 *bytes = start;

	while (size--)
		reader->has_unknown_bits |= *bytes++;
}

int pmucat_reader_report_error(const struct pmucat_reader *reader, const char *section_name,
			       struct pmucat_error *error)
{
	if (reader->reason)
		return pmucat_fail_corrupt(error, "%s: %s", section_name, reader->reason);
	if (reader->has_unknown_bits)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the image needs a newer pmucat: unknown bits are set in its %s",
				   section_name);
	return 0;
}

static void read_field(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_field *stored = record;
	struct pmucat_field *field = entry;

	field->name = pmucat_read_string(reader, stored->name);
	field->alias = pmucat_read_optional_string(reader, stored->alias);
	field->bits = le64_to_cpu(stored->bits);
	field->word = stored->word;
	field->role = stored->role;
	field->is_term = stored->flags & PMUCAT_IMAGE_FIELD_TERM;
	reader->has_unknown_bits |= stored->flags & ~PMUCAT_IMAGE_FIELD_TERM || stored->reserved;
}

static void read_register(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_register *stored = record;
	struct pmucat_register *reg = entry;

	reg->config = le64_to_cpu(stored->config);
	reg->valid = le64_to_cpu(stored->valid);
	reg->msr = le32_to_cpu(stored->msr);
	reg->field = stored->field;
	pmucat_check_reserved(reader, stored->reserved, sizeof(stored->reserved));
}

static void read_synonym(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_synonym *stored = record;
	struct pmucat_synonym *synonym = entry;

	synonym->name = pmucat_read_string(reader, stored->name);
	synonym->target = pmucat_read_string(reader, stored->target);
}

const struct pmucat_record_type pmucat_field_records =
	PMUCAT_RECORD_TYPE("fields", PMUCAT_MAX_FIELDS, pmucat_image_field, pmucat_field,
			   read_field);
const struct pmucat_record_type pmucat_register_records =
	PMUCAT_RECORD_TYPE("registers", PMUCAT_MAX_REGISTERS, pmucat_image_register,
			   pmucat_register, read_register);
const struct pmucat_record_type pmucat_synonym_records =
	PMUCAT_RECORD_TYPE("synonyms", PMUCAT_MAX_EVENTS, pmucat_image_synonym, pmucat_synonym,
			   read_synonym);

int pmucat_check_record_limits(const struct pmucat_record_type *type, u32 count, u32 record_size,
			       struct pmucat_error *error)
{
	if (count > type->max_count)
		return pmucat_fail(error, -E2BIG, "an image may have at most %u %s, not %u",
				   type->max_count, type->name, count);
	if (record_size < type->record_size)
		return pmucat_fail_corrupt(error, "%s: record size %u is below the minimum %u",
					   type->name, record_size, type->record_size);
	return 0;
}

int pmucat_read_records(struct pmucat_reader *reader, const struct pmucat_record_type *type,
			const u8 *records, u32 count, u32 record_size, void *entries,
			struct pmucat_error *error)
{
	u64 record[MAX_RECORD_SIZE / sizeof(u64)];
	u8 *entry = entries;

	for (; count; count--, records += record_size, entry += type->entry_size) {
		memcpy(record, records, min_t(size_t, type->record_size, sizeof(record)));
		pmucat_check_reserved(reader, records + type->record_size,
				      record_size - type->record_size);
		type->read(reader, record, entry);
		cond_resched();
	}
	return pmucat_reader_report_error(reader, type->name, error);
}

int pmucat_read_family(struct pmucat_pmu_desc *desc, const char *name, struct pmucat_error *error)
{
	if (!pmucat_text_is_printable(name, PMUCAT_ID_SIZE - 1))
		return pmucat_fail(error, -EBADMSG,
				   "the image's PMU family is not a printable name");
	desc->family = pmucat_family_find(name);
	if (!desc->family)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the image needs a newer pmucat: unknown PMU family '%s'", name);
	if (desc->family->built_in_only)
		return pmucat_fail(error, -EINVAL,
				   "the rules of the '%s' family hold for its built-in catalog only",
				   name);
	return 0;
}

int pmucat_check_crc32(const char *object, const void *data, size_t size, u32 stored,
		       struct pmucat_error *error)
{
	u32 computed = pmucat_crc32(data, size);

	if (computed != stored)
		return pmucat_fail_corrupt(error, "checksum of %s: stored %#x, computed %#x",
					   object, stored, computed);
	return 0;
}

int pmucat_check_header_truncation(size_t size, size_t header_size, struct pmucat_error *error)
{
	if (size < header_size)
		return pmucat_fail(error, -EBADMSG,
				   "the image is truncated: %zu bytes, in a header of %zu", size,
				   header_size);
	return 0;
}
