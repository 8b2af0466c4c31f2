// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "import/formats/parsers.h"

#define MAX_NUMBERS	64

static bool is_empty_value(struct json_object *value)
{
	return !value || (json_object_is_type(value, json_type_string) &&
			  import_is_one_of(json_object_get_string(value), "", "null", "na", "n/a"));
}

struct json_object *import_get_member(const struct import_object *object, const char *key)
{
	struct json_object *found = nullptr;
	struct json_object_iter member;

	json_object_object_foreachC(object->json, member) {
		/* Comparing the first letters is much faster than strcasecmp(). */
		if ((*member.key ^ *key) & ~0x20 || strcasecmp(member.key, key) ||
		    is_empty_value(member.val))
			continue;
		if (found)
			import_member_fail(object, member.key, "%s is given twice", key);
		found = member.val;
	}
	return found;
}

const char *import_get_string(const struct import_object *object, const char *key)
{
	struct json_object *value = import_get_member(object, key);
	const char *text;
	size_t length;

	if (!value)
		return nullptr;
	text = json_object_get_string(value) ?: "";
	length = (size_t)json_object_get_string_len(value) ?: strlen(text);
	text = import_sanitize_text(object->file->import, text, length, PMUCAT_MAX_TEXT);
	return *text ? text : nullptr;
}

struct number_list {
	u64 values[MAX_NUMBERS];
	u32 count;
	bool allows_ranges; /* accept "0-3" */
};

static int parse_next_number(const char **text, u64 *value)
{
	const char *digits = *text + strspn(*text, " \t");
	size_t length = strcspn(digits, ",- \t");
	int err = pmucat_text_parse_number(digits, length, value);

	*text = digits + length + strspn(digits + length, " \t");
	/* With a leading 0, the number could be decimal, octal, or hex without "0x". */
	if (!err && pmucat_text_may_be_octal(digits, *value))
		return -ENOTUNIQ;
	return err;
}

static int append_range(struct number_list *list, u64 first, u64 last)
{
	if (first > last || last - first >= MAX_NUMBERS - list->count)
		return -EINVAL;
	do
		list->values[list->count++] = first;
	while (first++ < last);
	return 0;
}

static int parse_number_string(const char *text, struct number_list *list)
{
	u64 first, last;
	int err;

	do {
		err = parse_next_number(&text, &first);
		last = first;
		if (!err && *text == '-' && list->allows_ranges) {
			text++;
			err = parse_next_number(&text, &last);
		}
		if (!err)
			err = append_range(list, first, last);
		if (err || !*text)
			return err;
	} while (*text++ == ',');
	return -EINVAL;
}

static int parse_scalar_numbers(struct json_object *value, struct number_list *list)
{
	const char *text = json_object_get_string(value) ?: "";
	u64 integer;

	/* Some tools write every number as floating point, such as 275.0. */
	if (json_object_is_type(value, json_type_double) && import_has_suffix(text, ".0")) {
		int err = pmucat_text_parse_number(text, strlen(text) - strlen(".0"), &integer);

		return err ?: append_range(list, integer, integer);
	}
	/* json-c saturates larger integers to U64_MAX. */
	if (json_object_is_type(value, json_type_int) && json_object_get_uint64(value) == U64_MAX)
		return -ERANGE;
	if (strlen(text) < (size_t)json_object_get_string_len(value))
		return -EINVAL;
	if (import_is_one_of(text, "true", "false"))
		text = tolower(*text) == 't' ? "1" : "0";
	return parse_number_string(text, list);
}

static int parse_number_list(struct json_object *value, bool allows_ranges,
			     struct number_list *list)
{
	int err = 0;

	list->count = 0;
	list->allows_ranges = allows_ranges;
	if (!value)
		return 0;
	if (!json_object_is_type(value, json_type_array))
		return parse_scalar_numbers(value, list);
	for (size_t i = 0; !err && i < json_object_array_length(value); i++)
		err = parse_scalar_numbers(json_object_array_get_idx(value, i), list);
	return err;
}

static const char *describe_number_error(int err)
{
	if (err == -ENOTUNIQ)
		return "is ambiguous; write decimal without the leading 0, or hex with 0x";
	return err == -ERANGE ? "has more than 64 bits" : "is not a decimal or 0x number";
}

static void get_number_list(const struct import_object *object, const char *key, bool allows_ranges,
			    struct number_list *list)
{
	struct json_object *value = import_get_member(object, key);
	int err = parse_number_list(value, allows_ranges, list);

	if (!err)
		return;
	import_member_fail(object, key, "%s is '%.40s', which %s", key,
			   json_object_get_string(value), describe_number_error(err));
	list->count = 0;
}

struct import_number import_get_number(const struct import_object *object, const char *key)
{
	struct import_number number = { };
	struct number_list list;

	get_number_list(object, key, false, &list);
	number.count = list.count;
	memcpy(number.list, list.values, min_t(u32, list.count, PMUCAT_MAX_OFFCORE) * sizeof(u64));
	return number;
}

u64 import_get_bounded_number(const struct import_object *object, const char *key, u64 maximum)
{
	u64 value = import_get_number(object, key).first;

	if (value <= maximum)
		return value;
	import_member_fail(object, key, "%s %llu is above %llu", key, value, maximum);
	return 0;
}

u64 import_get_bit_list(const struct import_object *object, const char *key, u32 limit)
{
	struct number_list list;
	u64 bits = 0;

	get_number_list(object, key, true, &list);
	while (list.count--) {
		u64 bit = list.values[list.count];

		if (bit < limit)
			bits |= BIT_ULL(bit);
		else
			import_member_fail(object, key, "%s contains %llu, above the maximum %u",
					   key, bit, limit - 1);
	}
	return bits;
}

struct import_entry *import_append_entry(const struct import_object *object)
{
	struct import_entry *entry = import_alloc(object->file->import, sizeof(*entry));

	if (!entry)
		return nullptr;
	entry->location = *import_file_get_location(object->file,
						    json_object_get_userdata(object->json));
	*object->table->tail = entry;
	object->table->tail = &entry->next;
	return entry;
}

bool import_is_zero_value(struct json_object *value)
{
	struct number_list list;

	return is_empty_value(value) ||
	       (!parse_number_list(value, false, &list) && list.count == 1 && !*list.values);
}

u64 import_get_number_or_zero(const struct import_object *object, const char *key)
{
	struct number_list list;
	int err = parse_number_list(import_get_member(object, key), false, &list);

	return !err && list.count == 1 ? *list.values : 0;
}
