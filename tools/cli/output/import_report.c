// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/output/import_report.h"
#include "cli/util/format.h"
#include "cli/util/table.h"

#define MAX_NAMES_SHOWN	3
/* Without -v, the limit for the lines of catalogs and for the lines of notes. */
#define MAX_LINES	10

static const struct {
	const char *label;
	const char *key;
} note_types[IMPORT_NR_NOTE_TYPES] = {
	[IMPORT_NOTE_SKIPPED] = { .label = "left out", .key = "left_out" },
	[IMPORT_NOTE_CORRECTED] = { .label = "corrected", .key = "corrected" },
	[IMPORT_NOTE_WARNING] = { .label = "note", .key = "notes" },
	[IMPORT_NOTE_REPLACED] = { .label = "replaced", .key = "replaced" },
};

enum merge_level { LINE_PER_NOTE, LINE_PER_CATALOG, LINE_PER_REASON };

static bool can_merge_notes(const struct import_note *a, const struct import_note *b,
			    enum merge_level level)
{
	if (level == LINE_PER_NOTE || a->type != b->type)
		return false;
	if (level == LINE_PER_REASON)
		return a->type == IMPORT_NOTE_REPLACED || !strcmp(a->reason, b->reason);
	return *a->event && *b->event && !strcmp(a->catalog, b->catalog) &&
	       !strcmp(a->reason, b->reason);
}

struct indexed_note {
	const struct import_note *note;
	size_t index;
};

static int compare_notes(const void *left, const void *right)
{
	const struct indexed_note *a = left, *b = right;
	int order = (int)a->note->type - (int)b->note->type;

	if (!order)
		order = strcmp(a->note->reason, b->note->reason);
	if (!order)
		order = strcmp(a->note->catalog, b->note->catalog);
	return order ?: (int)a->index - (int)b->index;
}

static void print_note(const struct import_note *note)
{
	if (*note->file && note->line)
		printf("%s:%u: ", note->file, note->line);
	else if (*note->file)
		printf("%s: ", note->file);
	if (*note->catalog)
		printf("%s: ", note->catalog);
	printf("%s%s%s: %s\n", note_types[note->type].label, *note->event ? " " : "", note->event,
	       note->reason);
}

static size_t count_mergeable_notes(const struct indexed_note *notes, size_t count,
				    enum merge_level level)
{
	size_t length = 1;

	while (length < count && can_merge_notes(notes->note, notes[length].note, level))
		length++;
	return level == LINE_PER_CATALOG && length <= MAX_NAMES_SHOWN ? 1 : length;
}

static void print_merged_notes(const struct indexed_note *notes, size_t count)
{
	const struct import_note *first = notes->note;
	size_t catalog_count = 1;

	for (size_t i = 1; i < count; i++)
		catalog_count += !!strcmp(notes[i].note->catalog, notes[i - 1].note->catalog);
	if (count == 1) {
		print_note(first);
	} else if (first->type == IMPORT_NOTE_REPLACED) {
		printf("replaced %zu catalogs by their new versions\n", count);
	} else if (!*first->event) {
		printf("%zu catalogs or files: %s: %s\n", count, note_types[first->type].label,
		       first->reason);
	} else if (catalog_count > 1) {
		printf("%s %zu names of %zu catalogs: %s\n", note_types[first->type].label, count,
		       catalog_count, first->reason);
	} else {
		printf("%s: %s ", first->catalog, note_types[first->type].label);
		for (size_t i = 0; i < MIN(count, MAX_NAMES_SHOWN); i++)
			printf("%s%s", i ? ", " : "", notes[i].note->event);
		if (count > MAX_NAMES_SHOWN)
			printf(" and %zu more", count - MAX_NAMES_SHOWN);
		printf(": %s\n", first->reason);
	}
}

static size_t count_note_lines(const struct indexed_note *notes, size_t count,
			       enum merge_level level)
{
	size_t line_count = 0;

	for (size_t i = 0; i < count; i += count_mergeable_notes(notes + i, count - i, level))
		line_count++;
	return line_count;
}

void cli_print_import_notes(const struct import *import, bool verbose)
{
	enum merge_level level = verbose ? LINE_PER_NOTE : LINE_PER_CATALOG;
	size_t count = 0, start, length, line_count = 0;
	[[CLI_AUTO_FREE]] struct indexed_note *notes = nullptr;

	for (const struct import_note *note = import->notes; note; note = note->next, count++) {
		cli_grow_array(&notes, count, 1);
		notes[count] = (struct indexed_note){ .note = note, .index = count };
	}
	if (!count)
		return;
	qsort(notes, count, sizeof(*notes), compare_notes);
	if (!verbose && count_note_lines(notes, count, level) > MAX_LINES)
		level = LINE_PER_REASON;

	for (start = 0; start < count && (verbose || line_count++ < MAX_LINES); start += length) {
		length = count_mergeable_notes(notes + start, count - start, level);
		print_merged_notes(notes + start, length);
	}
	if (start < count)
		printf("%zu more notes; -v prints them all\n", count - start);
}

void cli_print_import_report(const struct import *import, bool verbose)
{
	static const struct cli_column columns[] = {
		{ .title = "CATALOG", .is_bold = true },
		{ .title = "EVENTS", .is_right_aligned = true },
		{ .title = "CPUS", .wraps = true },
	};
	struct cli_table *table = cli_table_new(columns, ARRAY_SIZE(columns));
	char count[sizeof("4294967295")];
	unsigned int corrected_count = import->nr_notes[IMPORT_NOTE_CORRECTED], event_count = 0;
	unsigned int skipped_count = import->nr_notes[IMPORT_NOTE_SKIPPED];
	bool is_abridged = !verbose && corrected_count + skipped_count > MAX_NAMES_SHOWN;

	for (const struct import_image *image = import->images; image; image = image->next) {
		snprintf(count, sizeof(count), "%u", image->nr_events);
		if (verbose || import->nr_images <= MAX_LINES)
			cli_table_add_row(table, image->name, count, image->cpus);
		event_count += image->nr_events;
	}
	cli_table_finish(table);
	cli_print_import_notes(import, verbose);
	printf("Wrote %u catalog%s with %u event%s: %u corrected, %u left out%s.\n",
	       import->nr_images, import->nr_images == 1 ? "" : "s", event_count,
	       event_count == 1 ? "" : "s", corrected_count, skipped_count,
	       is_abridged ? " (-v names them all)" : "");
	if (import->nr_uncore_events || import->nr_metrics)
		printf("Uncore events: %u. Metrics: %u.\n", import->nr_uncore_events,
		       import->nr_metrics);
}

struct json_object *cli_create_import_document(const struct import *import)
{
	struct json_object *document = cli_json_add_object(nullptr, nullptr);
	struct json_object *lists[IMPORT_NR_NOTE_TYPES], *item;
	struct json_object *catalogs = cli_json_add_array(document, "catalogs");
	const struct import_image *image;

	for (image = import->err ? nullptr : import->images; image; image = image->next) {
		item = cli_json_add_object(catalogs, nullptr);
		cli_json_add_string(item, "name", image->name);
		cli_json_add_integer(item, "events", image->nr_events);
		cli_json_add_integer(item, "uncore", image->nr_uncore_events);
		cli_json_add_integer(item, "metrics", image->nr_metrics);
		cli_json_add_string(item, "pmu", image->pmu);
		cli_json_add_string(item, "cpus", image->cpus);
	}
	for (int type = 0; type < IMPORT_NR_NOTE_TYPES; type++)
		lists[type] = cli_json_add_array(document, note_types[type].key);
	for (const struct import_note *note = import->notes; note; note = note->next) {
		if (import->err && note->type == IMPORT_NOTE_REPLACED)
			continue;
		item = cli_json_add_object(lists[note->type], nullptr);
		cli_json_add_string(item, "catalog", note->catalog);
		cli_json_add_string(item, "event", note->event);
		cli_json_add_string(item, "file", note->file);
		cli_json_add_integer(item, "line", note->line);
		cli_json_add_string(item, "reason", note->reason);
	}
	cli_json_add_integer(document, "uncore", import->nr_uncore_events);
	cli_json_add_integer(document, "metrics", import->nr_metrics);
	if (import->err)
		cli_json_add_string(document, "error", import->message);
	return document;
}
