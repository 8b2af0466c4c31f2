/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* What the readers of both format versions share. They check structure, and not meaning. */
#ifndef PMUCAT_IMAGE_READER_H
#define PMUCAT_IMAGE_READER_H

#include "core/catalog/family.h"
#include "core/image/layout.h"

struct pmucat_reader {
	const char *next_string;
	size_t remaining_size; /* of the strings */
	const char *reason;    /* of the first error */
	bool has_unknown_bits;
	bool skip_length_check; /* a string may have a NUL before its last byte */
};

/* One type of record. @read converts an aligned copy of a record to an entry. */
struct pmucat_record_type {
	const char *name; /* in the plural, for messages */
	u32 max_count;
	u32 record_size; /* without what later releases may add */
	u32 entry_size;
	void (*read)(struct pmucat_reader *reader, const void *record, void *entry);
};

#define PMUCAT_RECORD_TYPE(plural, limit, record, entry, function)			\
	{ .name = (plural), .max_count = (limit), .record_size = sizeof(struct record),	\
	  .entry_size = sizeof(struct entry), .read = (function) }

extern const struct pmucat_record_type pmucat_field_records, pmucat_register_records,
	pmucat_synonym_records;

const char *pmucat_read_optional_string(struct pmucat_reader *reader, __le16 stored_size);
const char *pmucat_read_string(struct pmucat_reader *reader, __le16 stored_size);
/* For bytes that a later release may give a meaning. Ignoring them could change a count. */
void pmucat_check_reserved(struct pmucat_reader *reader, const void *start, size_t size);
/* The first error so far, with @section_name in its message; or 0. */
int pmucat_reader_report_error(const struct pmucat_reader *reader, const char *section_name,
			       struct pmucat_error *error);

int pmucat_check_record_limits(const struct pmucat_record_type *type, u32 count, u32 record_size,
			       struct pmucat_error *error);
int pmucat_read_records(struct pmucat_reader *reader, const struct pmucat_record_type *type,
			const u8 *records, u32 count, u32 record_size, void *entries,
			struct pmucat_error *error);
int pmucat_read_family(struct pmucat_pmu_desc *desc, const char *name, struct pmucat_error *error);

int pmucat_check_crc32(const char *object, const void *data, size_t size, u32 stored,
		       struct pmucat_error *error);
int pmucat_check_header_truncation(size_t size, size_t header_size, struct pmucat_error *error);

#define pmucat_fail_corrupt(error, ...) \
	pmucat_fail(error, -EBADMSG, "the image is corrupt: " __VA_ARGS__)

#endif
