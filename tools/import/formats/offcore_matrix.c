// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses Intel's offcore matrix: JSON with MSR values, or the older TSV with bit numbers. */
/* checkpatch: LONG_LINE: a message is never split; clang-format limits the other lines. */
#include "import/formats/parsers.h"

#define RESPONSE_SHIFT	16
#define REQUEST_BITS	GENMASK_ULL(RESPONSE_SHIFT - 1, 0)
#define ANY_RESPONSE	BIT_ULL(RESPONSE_SHIFT)

static void parse_bit_index_entry(const struct import_object *object, struct import_entry *entry)
{
	static const u16 types[] = {
		[1] = PMUCAT_EVENT_REQUEST,
		[2] = PMUCAT_EVENT_RESPONSE,
		[3] = PMUCAT_EVENT_SUPPLIER,
		[4] = PMUCAT_EVENT_SNOOP,
	};
	u64 type = import_get_number(object, "Type").first;

	entry->name = import_get_string(object, "BitName");
	entry->values[IMPORT_MSR_VALUE].first = import_get_bit_list(object, "BitIndex", 64);
	entry->offcore_registers = import_get_bit_list(object, "MATRIX_REG", 2);
	entry->errata = import_get_string(object, "Errata");
	entry->flags = type < ARRAY_SIZE(types) ? types[type] : 0;
	if (!entry->flags)
		entry->skip_reason = "Type must be 1, 2, 3 or 4";
	else if (import_get_member(object, "BitsNotCombinedWith"))
		entry->skip_reason = "the rule BitsNotCombinedWith is not supported";
}

static void parse_msr_value_entry(const struct import_object *object, struct import_entry *entry)
{
	const char *request = import_get_string(object, "MATRIX_REQUEST");
	const char *response = import_get_string(object, "MATRIX_RESPONSE");

	entry->name = request ?: response;
	entry->values[IMPORT_MSR_VALUE] = import_get_number(object, "MATRIX_VALUE");
	entry->offcore_registers = import_get_bit_list(object, "MATRIX_REGISTER", 2);
	entry->flags = request ? PMUCAT_EVENT_REQUEST : PMUCAT_EVENT_RESPONSE;
	if (request && response)
		entry->skip_reason = "MATRIX_REQUEST and MATRIX_RESPONSE are both set";
	object->table->may_need_response_shift = true;
}

void import_parse_matrix_entry(const struct import_object *object)
{
	struct import_entry *entry = import_append_entry(object);

	if (!entry)
		return;
	if (import_get_member(object, "MATRIX_VALUE"))
		parse_msr_value_entry(object, entry);
	else
		parse_bit_index_entry(object, entry);
	if (!entry->values[IMPORT_MSR_VALUE].first || !entry->offcore_registers)
		entry->skip_reason = "the offcore matrix entry has no bits or no register";
	entry->brief = import_get_string(object, "Description");
	if (!entry->brief || !strcasecmp(entry->brief, "TBD"))
		entry->brief = entry->name;
	entry->topic = "offcore";
	object->table->format = IMPORT_FORMAT_INTEL;
}

static bool is_valid_response(const struct import_entry *entry)
{
	return entry->flags & PMUCAT_EVENT_RESPONSE && entry->name && !entry->skip_reason;
}

/* A file does not state whether its response values are shifted, so infer that from the bits. */
static int infer_response_shift(const struct import_table *table)
{
	int shift = -EINVAL;

	import_for_each(entry, table->entries) {
		u64 value = entry->values[IMPORT_MSR_VALUE].first;

		if (!is_valid_response(entry))
			continue;
		if (value & REQUEST_BITS)
			return RESPONSE_SHIFT;
		if (value == ANY_RESPONSE && !strcasecmp(entry->name, "ANY_RESPONSE"))
			shift = 0;
	}
	return shift;
}

void import_normalize_matrix(struct import *import, struct import_table *table)
{
	int shift = table->may_need_response_shift ? infer_response_shift(table) : 0;

	import_for_each(entry, table->entries) {
		u64 *value = &entry->values[IMPORT_MSR_VALUE].first;

		if (is_valid_response(entry)) {
			if (shift < 0)
				entry->skip_reason =
					"the offcore matrix lacks ANY_RESPONSE, so the bit offset of MATRIX_VALUE is unknown";
			else if (*value << shift >> shift != *value)
				entry->skip_reason = "the shifted MATRIX_VALUE exceeds 64 bits";
			else
				*value <<= shift;
			if (*value == ANY_RESPONSE || !strcasecmp(entry->name, "OUTSTANDING"))
				entry->flags |= PMUCAT_EVENT_EXCLUSIVE_RESPONSE;
		}
		if (entry->flags & PMUCAT_EVENT_OFFCORE && entry->name)
			entry->name = import_printf(import, "OFFCORE_RESPONSE.%s", entry->name);
	}
}
