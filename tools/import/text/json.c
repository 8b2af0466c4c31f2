// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * json-c records no source positions, silently replaces duplicate keys, and has no allocation
 * limit. A scan of the punctuation before parsing covers all three.
 */
#include "import/text/file.h"

/* Several times what the largest catalog needs. json-c uses far more memory than the text. */
#define MAX_OBJECTS	250000
#define MAX_KEYS	4096
#define MAX_VALUES	4000000

#define STRINGIFY_TOKEN(number)	#number
#define STRINGIFY(macro)	STRINGIFY_TOKEN(macro)

struct object_info {
	const char *start;
	u32 nr_keys;
};

struct scan {
	struct import_file *file;
	struct object_info *objects; /* and arrays, in document order */
	struct object_info *open[IMPORT_MAX_DEPTH];
	u32 depth;
	u32 nr_objects;
	u32 nr_values;
	u32 next_index; /* index of the first object not yet annotated */
};

static const char *find_string_end(const char *text)
{
	while (*(text += strcspn(text, "\"\\")) == '\\' && text[1])
		text += 2;
	return *text ? text : text - 1;
}

/* These return nullptr or an error message. */

static const char *scan_open_bracket(struct scan *scan, const char *position)
{
	if (scan->depth == IMPORT_MAX_DEPTH)
		return "JSON nesting exceeds the limit of " STRINGIFY(IMPORT_MAX_DEPTH);
	if (scan->nr_objects == MAX_OBJECTS)
		return "JSON objects and arrays exceed the limit of " STRINGIFY(MAX_OBJECTS);
	scan->objects[scan->nr_objects].start = position;
	scan->open[scan->depth++] = &scan->objects[scan->nr_objects++];
	return nullptr;
}

static const char *scan_comma(struct scan *scan, const char *position)
{
	do
		position++;
	while (isspace((u8)*position));
	if (*position == '}' || *position == ']')
		return "not valid JSON: comma after the last item";
	if (++scan->nr_values == MAX_VALUES)
		return "the file exceeds the limit of " STRINGIFY(MAX_VALUES) " values";
	return nullptr;
}

static int scan_punctuation(struct scan *scan)
{
	for (const char *position = scan->file->text; *position; position++) {
		const char *error = nullptr;

		if (*position == '"')
			position = find_string_end(position + 1);
		else if (*position == ':' && scan->depth &&
			 ++scan->open[scan->depth - 1]->nr_keys > MAX_KEYS)
			error = "an object exceeds the limit of " STRINGIFY(MAX_KEYS) " keys";
		else if (*position == ',')
			error = scan_comma(scan, position);
		else if (*position == '{' || *position == '[')
			error = scan_open_bracket(scan, position);
		else if (*position == '}' || *position == ']')
			scan->depth -= !!scan->depth;
		else if (*position == '/')
			error = "not valid JSON: comments are not allowed";
		else if (*position == '\'')
			error = "not valid JSON: single quotes are not allowed";
		if (error)
			return import_file_fail(scan->file, position, "%s", error);
	}
	return 0;
}

/* Returns the key with its quotes. Deletes each key from @object, so that a repeat is absent. */
static const char *find_duplicate_key(struct scan *scan, struct json_object *object,
				      const char *text)
{
	const char *key = text;

	/* NOLINTNEXTLINE(*NullDereference): scan_punctuation() recorded each object's start. */
	for (int depth = 0; *text; text++) {
		depth += (*text == '{') - (*text == '}');
		if (*text == '"') {
			key = text;
			text = find_string_end(text + 1);
		} else if (*text == ':' && depth == 1) {
			const char *quoted =
				import_printf(scan->file->import, "%.*s",
					      (int)(find_string_end(key + 1) + 1 - key), key);
			struct json_object *name = json_tokener_parse(quoted);
			int key_count = json_object_object_length(object);

			json_object_object_del(object, json_object_get_string(name) ?: "");
			json_object_put(name);
			if (json_object_object_length(object) == key_count)
				return quoted;
		}
	}
	return "";
}

static int record_object_positions(struct scan *scan, struct json_object *value)
{
	const struct object_info *info = &scan->objects[scan->next_index];
	struct json_object_iter member;

	if (json_object_is_type(value, json_type_array)) {
		scan->next_index++;
		for (size_t i = 0; i < json_object_array_length(value); i++)
			if (record_object_positions(scan, json_object_array_get_idx(value, i)))
				return -EINVAL;
	} else if (json_object_is_type(value, json_type_object)) {
		scan->next_index++;
		if (info->nr_keys != (u32)json_object_object_length(value))
			return import_file_fail(scan->file, info->start,
						"a JSON object has the key %.80s twice",
						find_duplicate_key(scan, value, info->start));
		json_object_set_userdata(value, (void *)info->start, nullptr);
		json_object_object_foreachC(value, member)
			if (record_object_positions(scan, member.val))
				return -EINVAL;
	}
	return 0;
}

static int parse_strict_json(struct import_file *file, struct json_object **document)
{
	struct json_tokener *tokener = json_tokener_new_ex(IMPORT_MAX_DEPTH + 1);
	enum json_tokener_error error;
	size_t end;

	if (!tokener)
		return import_fail_errno(file->import, file->path);
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
	*document = json_tokener_parse_ex(tokener, file->text, file->size + 1);
	error = json_tokener_get_error(tokener);
	end = min(json_tokener_get_parse_end(tokener), file->size);
	json_tokener_free(tokener);
	if (error == json_tokener_success)
		return 0;
	return import_file_fail(file, file->text + end, "not valid JSON: %s",
				json_tokener_error_desc(error));
}

int import_json_parse(struct import_file *file, struct json_object **document)
{
	struct scan scan = { .file = file };
	int err;

	scan.objects = calloc(min(file->size + 1, (size_t)MAX_OBJECTS), sizeof(*scan.objects));
	if (!scan.objects)
		return import_fail_errno(file->import, file->path);
	err = scan_punctuation(&scan);
	if (!err)
		err = parse_strict_json(file, document);
	if (!err)
		err = record_object_positions(&scan, *document);
	free(scan.objects);
	return err;
}

const char *import_json_find_key(struct json_object *object, const char *key)
{
	const char *start = json_object_get_userdata(object);
	char quoted[PMUCAT_ID_SIZE];

	snprintf(quoted, sizeof(quoted), "\"%s\"", key);
	return *start == '{' ? strstr(start, quoted) ?: start : start;
}
