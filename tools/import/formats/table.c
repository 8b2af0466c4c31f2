// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Detects the format of a file from its content, and passes each element to its parser. */
#include "import/formats/parsers.h"

/* Intel publishes the Xeon Phi matrix separately, and only its title identifies the CPUs. */
#define XEON_PHI_TITLE	"Many Integrated Core"
#define XEON_PHI_CPUS	"GenuineIntel-6-57-* GenuineIntel-6-85-*"

static void parse_list_element(const struct import_object *object)
{
	if (object->table->format == IMPORT_FORMAT_ARM)
		import_parse_arm_event(object);
	else if (import_get_member(object, "MATRIX_VALUE") ||
		 import_get_member(object, "BitName") || import_get_member(object, "BitIndex"))
		import_parse_matrix_entry(object);
	else
		import_parse_entry(object);
}

static void parse_element_list(const struct import_object *document, struct json_object *list)
{
	struct import_object object = *document;
	const char *position = object.file->text;

	for (size_t i = 0; i < json_object_array_length(list) && !object.file->import->err; i++) {
		object.json = json_object_array_get_idx(list, i);
		if (!json_object_is_type(object.json, json_type_object)) {
			import_file_fail(object.file, position,
					 "element %zu of the JSON array is not an object", i + 1);
			return;
		}
		position = json_object_get_userdata(object.json);
		parse_list_element(&object);
	}
}

static struct json_object *get_typed_member(const struct import_object *object, const char *key,
					    enum json_type type)
{
	struct json_object *member = import_get_member(object, key);

	return json_object_is_type(member, type) ? member : nullptr;
}

static void set_intel_provenance(const struct import_object *document, const char *title,
				 const char *copyright)
{
	struct import_table *table = document->table;

	table->title = title;
	table->source = import_printf(document->file->import, "intel/perfmon%s%s",
				      copyright ? "; " : "", copyright ?: "");
	if (title && strstr(title, XEON_PHI_TITLE))
		table->cpus = XEON_PHI_CPUS;
}

static void parse_intel_header(const struct import_object *document)
{
	struct import_object header = *document;

	header.json = get_typed_member(document, "Header", json_type_object) ?: document->json;
	set_intel_provenance(document, import_get_string(&header, "Info"),
			     import_get_string(&header, "Copyright"));
	header.table->revision = import_get_string(&header, "Version");
}

static bool is_arm_document(const struct import_object *document)
{
	return import_get_member(document, "_type") || import_get_member(document, "cpuid") ||
	       import_get_member(document, "pmu_architecture") ||
	       import_get_member(document, "refs");
}

static void parse_root_object(const struct import_object *document)
{
	struct json_object *events = get_typed_member(document, "Events", json_type_array);
	struct json_object *metrics = get_typed_member(document, "Metrics", json_type_array);
	struct import_table *table = document->table;

	if (import_get_member(document, "product_configuration")) {
		import_parse_telemetry(document);
	} else if (events && is_arm_document(document)) {
		table->format = IMPORT_FORMAT_ARM;
		import_parse_arm_header(document);
		parse_element_list(document, events);
	} else if (events || metrics) {
		table->format = IMPORT_FORMAT_INTEL;
		parse_intel_header(document);
		if (events)
			parse_element_list(document, events);
		if (metrics)
			parse_element_list(document, metrics);
	} else if (import_get_member(document, "EventName") ||
		   import_get_member(document, "MetricName") ||
		   import_get_member(document, "ArchStdEvent")) {
		table->format = IMPORT_FORMAT_LINUX;
		import_parse_entry(document);
	}
}

static void parse_json_file(struct import_object document)
{
	int err = import_json_parse(document.file, &document.json);

	if (!err && json_object_is_type(document.json, json_type_array)) {
		document.table->format = IMPORT_FORMAT_LINUX;
		parse_element_list(&document, document.json);
	} else if (!err && json_object_is_type(document.json, json_type_object)) {
		parse_root_object(&document);
	}
	json_object_put(document.json);
}

struct tsv_parser {
	struct import_object document; /* without JSON */
	struct import_csv_row header;
	const char *title;
	const char *copyright;
};

static bool is_tsv_header(const struct import_csv_row *row)
{
	for (u32 i = 0; i < row->nr_cells; i++)
		if (import_is_one_of(row->cells[i], "BitName", "EventName", "MATRIX_VALUE"))
			return true;
	return false;
}

static void parse_tsv_event(const struct tsv_parser *tsv, const struct import_csv_row *row)
{
	struct import_object object = tsv->document;
	struct import_file *file = row->file;

	object.json = json_object_new_object();
	if (!object.json) {
		import_fail_errno(file->import, file->path);
		return;
	}
	json_object_set_userdata(object.json, (void *)row->position, nullptr);
	for (u32 i = 0; i < row->nr_cells && !file->import->err; i++) {
		const char *key = tsv->header.cells[i];
		struct json_object *cell;

		if (!*row->cells[i])
			continue;
		if (i >= tsv->header.nr_cells ||
		    json_object_object_get_ex(object.json, key, nullptr)) {
			import_row_fail(row, "column %u has a missing or duplicate heading", i + 1);
			break;
		}
		cell = json_object_new_string(row->cells[i]);
		if (!cell || json_object_object_add(object.json, key, cell)) {
			json_object_put(cell);
			import_fail_alloc(file->import);
		}
	}
	if (!file->import->err)
		parse_list_element(&object);
	json_object_put(object.json);
}

static void parse_tsv_row(const struct import_csv_row *row, void *context)
{
	const char *comment = row->cells[0] + strspn(row->cells[0], "# ");
	struct tsv_parser *tsv = context;

	if (row->is_comment && !strncmp(comment, "Copyright", strlen("Copyright")))
		tsv->copyright = comment;
	else if (row->is_comment)
		tsv->title = tsv->title ?: comment;
	else if (is_tsv_header(row))
		tsv->header = *row;
	else if (tsv->header.nr_cells)
		parse_tsv_event(tsv, row);
}

static void parse_tsv_file(struct import_object document)
{
	struct tsv_parser tsv = { .document = document };
	const char *version;

	if (import_csv_parse(document.file, '\t', parse_tsv_row, &tsv) || !tsv.header.nr_cells)
		return;
	document.table->format = IMPORT_FORMAT_INTEL;
	set_intel_provenance(&document, tsv.title, tsv.copyright);
	version = tsv.title ? strstr(tsv.title, " - V") : nullptr;
	if (version)
		document.table->revision = version + strlen(" - V");
}

/* The default topic is the file name in Linux's format, and the base event name otherwise. */
static void set_default_topics(struct import *import, struct import_table *table)
{
	char *topic = (char *)import_get_file_stem(import, table->path), *dash;

	while ((dash = strchr(topic, '-')))
		*dash = ' ';
	import_for_each(entry, table->entries) {
		if (entry->topic || !import_is_core_event(entry))
			continue;
		if (table->format == IMPORT_FORMAT_LINUX)
			entry->topic = topic;
		else if (entry->name)
			entry->topic = import_to_lowercase(import, entry->name,
							   strcspn(entry->name, ".:"));
	}
}

struct import_table *import_table_read(struct import *import, const char *path)
{
	struct import_table *table = import_alloc(import, sizeof(*table));
	struct import_file file = { .import = import, .path = path };
	struct import_object document = { .file = &file, .table = table };

	if (table && !import->err && !import_file_read(&file)) {
		char first = file.text[strspn(file.text, " \t\r\n")];

		table->path = path;
		table->tail = &table->entries;
		if (first == '[' || first == '{' || import_has_suffix(path, ".json"))
			parse_json_file(document);
		else
			parse_tsv_file(document);
		import_normalize_matrix(import, table);
		set_default_topics(import, table);
	}
	free(file.buffer);
	return import->err ? nullptr : table;
}
