// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses Arm's telemetry specifications: one JSON object per CPU, keyed by name. */
#include "import/formats/parsers.h"

#define MIDR_VARIANT		0xf00000U
#define MIDR_ARCHITECTURE	0x0f0000U
#define MIDR_REVISION		0x00000fU
#define MIDR_VERSION		(MIDR_VARIANT | MIDR_REVISION)

/* @json is the member @key of @parent. The result's json is nullptr for a non-object. */
static struct import_object json_to_child_object(const struct import_object *parent,
						 const char *key, struct json_object *json)
{
	struct import_object child = { .file = parent->file, .table = parent->table };

	if (json_object_is_type(json, json_type_object))
		child.json = json;
	else if (json)
		import_member_fail(parent, key, "%s is not an object", key);
	return child;
}

static struct import_object get_child_object(const struct import_object *parent, const char *key)
{
	return json_to_child_object(parent, key, import_get_member(parent, key));
}

static void parse_product_config(const struct import_object *product)
{
	u32 implementer = import_get_bounded_number(product, "implementer", 0xff);
	u32 part = import_get_bounded_number(product, "part_num", 0xfff);
	u32 midr = implementer << 24 | MIDR_ARCHITECTURE | part << 4;
	struct import_table *table = product->table;

	table->title = import_get_string(product, "product_name");
	table->flags = import_get_arm_counter_flags(import_get_string(product, "architecture"));
	if (!implementer)
		return;
	table->cpus = import_midr_to_pattern(product->file->import, midr);
	midr |= import_get_bounded_number(product, "major_revision", 15) << 20;
	midr |= import_get_bounded_number(product, "minor_revision", 15);
	if (import_get_number(product, "major_revision").count &&
	    import_get_number(product, "minor_revision").count)
		table->midr = midr;
}

/* Arm's formulas need no scale factor, even for a unit such as "percent of slots". */
static const char *units_to_scale(struct import *import, const char *units)
{
	if (!units)
		return nullptr;
	return strncmp(units, "percent", strlen("percent")) ? import_printf(import, "1%s", units) :
							      "1%";
}

static bool array_contains(struct json_object *array, const char *name)
{
	if (!json_object_is_type(array, json_type_array))
		return false;
	for (size_t i = 0; i < json_object_array_length(array); i++)
		if (!strcmp(json_object_get_string(json_object_array_get_idx(array, i)) ?: "",
			    name))
			return true;
	return false;
}

/* Arm lists the metrics of each group; an entry lists the groups of each metric. */
static void parse_metric_groups(const struct import_object *parent)
{
	struct import *import = parent->file->import;
	struct json_object_iter group;

	import_for_each(entry, parent->table->entries) {
		struct pmucat_text groups = import_make_text(PMUCAT_MAX_TEXT);

		if (!entry->is_metric)
			continue;
		json_object_object_foreachC(parent->json, group)
			if (array_contains(json_object_object_get(group.val, "metrics"),
					   entry->name))
				pmucat_text_printf(&groups, "%s%s", groups.length ? ";" : "",
						   group.key);
		entry->groups = import_sanitize_text(import, groups.buffer, strlen(groups.buffer),
						     PMUCAT_MAX_TEXT);
	}
}

static void parse_events_or_metrics(const struct import_object *parent, bool are_metrics)
{
	struct import *import = parent->file->import;
	struct json_object_iter member;

	json_object_object_foreachC(parent->json, member) {
		struct import_object object = json_to_child_object(parent, member.key, member.val);
		struct import_entry *entry = object.json ? import_append_entry(&object) : nullptr;

		if (import->err)
			return;
		if (!entry)
			continue;
		entry->name = import_sanitize_text(import, member.key, strlen(member.key),
						   PMUCAT_MAX_TEXT);
		entry->is_metric = are_metrics;
		entry->brief = import_get_string(&object, "title");
		entry->detail = import_get_string(&object, "description");
		if (!are_metrics) {
			entry->values[IMPORT_CODE] = import_get_number(&object, "code");
			continue;
		}
		entry->formula = import_get_string(&object, "formula");
		entry->scale = units_to_scale(import, import_get_string(&object, "units"));
	}
}

void import_parse_telemetry(const struct import_object *document)
{
	struct import_object product = get_child_object(document, "product_configuration");
	struct import_object metadata = get_child_object(document, "document");
	struct import_object events = get_child_object(document, "events");
	struct import_object metrics = get_child_object(document, "metrics");
	struct import_object groups = get_child_object(document, "groups");

	document->table->format = IMPORT_FORMAT_ARM;
	document->table->source = "Arm telemetry";
	if (product.json)
		parse_product_config(&product);
	if (metadata.json)
		import_parse_arm_timestamp(&metadata);
	if (events.json)
		parse_events_or_metrics(&events, false);
	if (metrics.json)
		parse_events_or_metrics(&metrics, true);
	if (groups.json)
		groups = get_child_object(&groups, "metrics");
	if (groups.json)
		parse_metric_groups(&groups);
}

/* The revisions at which another Arm file starts, even if that file is not imported. */
static const u32 known_boundaries[] = {
	0x410fd493, /* Neoverse N2 r0p3 */
	0x411fd8b1, /* C1-Pro r1p1 */
	0x411fd8b2, /* C1-Pro r1p2 */
};

/* The MIDRs of one core sort in revision order. */
struct revision_range {
	u32 first;
	u32 last;
};

static bool is_same_core(u32 midr, u32 other_midr)
{
	return !((midr ^ other_midr) & ~MIDR_VERSION);
}

static void narrow_midr_range(struct revision_range *range, u32 midr, u32 boundary)
{
	if (!is_same_core(midr, boundary))
		return;
	if (boundary <= midr)
		range->first = max(range->first, boundary);
	else
		range->last = min(range->last, boundary - 1);
}

static const char *format_midr_patterns(struct import *import, struct revision_range range)
{
	struct pmucat_text patterns = import_make_text(IMPORT_PATTERNS_SIZE);

	for (u32 variant = 0; variant < 16; variant++) {
		u32 base = (range.first & ~MIDR_VERSION) | variant << 20;
		u32 first = max(base, range.first), last = min(base | MIDR_REVISION, range.last);

		if (first == base && last == (base | MIDR_REVISION))
			import_append_pattern(&patterns, "0x%015x?", base >> 4);
		else
			for (u32 midr = first; midr <= last && midr >= first; midr++)
				import_append_pattern(&patterns, "0x%016x", midr);
	}
	return import_printf(import, "%s", patterns.buffer);
}

/* A file applies from its revision up to the next file's. The oldest also covers earlier ones. */
void import_assign_arm_revisions(struct import *import, struct import_table *tables)
{
	import_for_each(table, tables) {
		struct revision_range full = {
			.first = table->midr & ~MIDR_VERSION,
			.last = table->midr | MIDR_VERSION,
		};
		struct revision_range range = full;

		if (!table->midr)
			continue;
		for (size_t i = 0; i < ARRAY_SIZE(known_boundaries); i++)
			narrow_midr_range(&range, table->midr, known_boundaries[i]);
		import_for_each(other, tables)
			if (other->midr != table->midr && is_same_core(table->midr, other->midr))
				narrow_midr_range(&range, table->midr,
						  max(table->midr, other->midr));
		if (range.first != full.first || range.last != full.last)
			table->cpus = format_midr_patterns(import, range);
	}
}
