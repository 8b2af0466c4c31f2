// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses an uncore event in the JSON keys that Linux's and Intel's files share. */
#include "import/formats/parsers.h"

static const struct {
	const char *key;
	const char *term;
} uncore_keys[IMPORT_UNCORE_NR_VALUES] = {
	[IMPORT_UNCORE_CODE] = { .key = "EventCode", .term = "event" },
	[IMPORT_UNCORE_CONFIG] = { .key = "ConfigCode", .term = "config" },
	[IMPORT_UNCORE_EVENT_ID] = { .key = "EventidCode", .term = "eventid" },
	[IMPORT_UNCORE_UMASK] = { .key = "UMask", .term = "umask" },
	[IMPORT_UNCORE_PORT_MASK] = { .key = "PortMask", .term = "ch_mask" },
	[IMPORT_UNCORE_FC_MASK] = { .key = "FCMask", .term = "fc_mask" },
	[IMPORT_UNCORE_CMASK] = { .key = "CounterMask", .term = "cmask" },
	[IMPORT_UNCORE_EDGE] = { .key = "EdgeDetect", .term = "edge" },
	[IMPORT_UNCORE_INVERT] = { .key = "Invert", .term = "inv" },
	[IMPORT_UNCORE_NODE_TYPE] = { .key = "NodeType", .term = "type" },
	[IMPORT_UNCORE_RDWR_MASK] = { .key = "RdWrMask", .term = "rdwrmask" },
	[IMPORT_UNCORE_SLICE_ID] = { .key = "SliceId", .term = "sliceid" },
	[IMPORT_UNCORE_THREAD_MASK] = { .key = "ThreadMask", .term = "threadmask" },
	[IMPORT_UNCORE_ALL_CORES] = { .key = "EnAllCores", .term = "enallcores" },
	[IMPORT_UNCORE_ALL_SLICES] = { .key = "EnAllSlices", .term = "enallslices" },
	[IMPORT_UNCORE_CODE_HIGH] = { .key = "ExtSel" },
	[IMPORT_UNCORE_UMASK_HIGH] = { .key = "UMaskExt" },
	[IMPORT_UNCORE_FILTER_VALUE] = { .key = "FILTER_VALUE" },
};

static int find_key_index(const char *key)
{
	for (int i = 0; i < IMPORT_UNCORE_NR_VALUES; i++)
		if (!((*key ^ *uncore_keys[i].key) & ~0x20) && !strcasecmp(key, uncore_keys[i].key))
			return i;
	return -ENOENT;
}

bool import_is_uncore_key(const char *key)
{
	return find_key_index(key) >= 0 || !strcasecmp(key, "Filter") || !strcasecmp(key, "Compat");
}

static void parse_uncore_value(const struct import_object *object, struct import_entry *entry,
			       int index)
{
	const char *key = uncore_keys[index].key;
	struct import_number number = import_get_number(object, key);
	struct import_uncore_event *uncore = entry->uncore;

	if (number.count > 1)
		import_member_fail(object, key, "%s must be one number", key);
	uncore->values[index] = number.first;
	if (index > IMPORT_UNCORE_EVENT_ID)
		return;
	/* Linux's tables omit a code of 0, so an absent key is valid and an empty one is not. */
	if (!number.count)
		entry->skip_reason = "the event has no code";
	else if (index != IMPORT_UNCORE_CODE)
		uncore->selector = index;
}

void import_parse_uncore_event(const struct import_object *object, struct import_entry *entry)
{
	struct import_uncore_event *uncore = import_alloc(object->file->import, sizeof(*uncore));
	struct json_object_iter member;
	const char *type;

	entry->uncore = uncore;
	if (!uncore)
		return;
	json_object_object_foreachC(object->json, member) {
		int index = find_key_index(member.key);

		if (index >= 0)
			parse_uncore_value(object, entry, index);
	}
	uncore->unit = import_get_string(object, "Unit");
	uncore->compat = import_get_string(object, "Compat");
	uncore->filter = import_get_string(object, "Filter");
	uncore->is_experimental = import_get_number(object, "Experimental").first;
	type = json_object_get_string(import_get_member(object, "CounterType"));
	uncore->is_free_running = type && !strcasecmp(type, "FREERUN");
	entry->scale = import_get_string(object, "ScaleUnit");
	if (!uncore->unit || import_unit_to_core_pmu(uncore->unit) >= 0)
		entry->skip_reason = "Compat requires an uncore Unit";
}

void import_format_uncore_terms(const struct import_uncore_event *uncore, struct pmucat_text *text)
{
	pmucat_text_printf(text, "%s=0x%llx", uncore_keys[uncore->selector].term,
			   uncore->values[uncore->selector]);
	for (u32 i = 0; i < IMPORT_UNCORE_NR_TERMS; i++)
		if (i != uncore->selector && uncore->values[i])
			pmucat_text_printf(text, ",%s=0x%llx", uncore_keys[i].term,
					   uncore->values[i]);
}
