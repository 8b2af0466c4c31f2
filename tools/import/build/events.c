// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The builder's core events: validation, descriptions and duplicate names. */
#include "core/catalog/validate.h"
#include "import/build/builder.h"
#include "lib/util/array.h"

void import_add_event(struct import_builder *builder, const struct pmucat_event *event,
		      const struct import_entry *entry)
{
	struct pmucat_code config = pmucat_event_to_config(event);
	struct pmucat_error error;

	if (pmucat_desc_validate_event(builder->desc, event, &error) ||
	    (pmucat_event_is_countable(event) &&
	     pmucat_config_validate(builder->desc, &config, nullptr, &error))) {
		import_add_note(builder->import, IMPORT_NOTE_SKIPPED, builder->catalog->name,
				event->name, entry ? &entry->location : nullptr, "%s",
				error.message);
		return;
	}
	if (!pmucat_array_reserve(&builder->events, &builder->capacity, builder->nr_events + 1)) {
		import_fail_alloc(builder->import);
		return;
	}
	builder->events[builder->nr_events] = (struct import_event){
		.event = *event, .entry = entry, .sequence = builder->nr_events
	};
	builder->nr_events++;
}

/* Ignores case, and a period at the end of @prefix. */
static bool starts_with_sentence(const char *text, const char *prefix)
{
	size_t length = strlen(prefix);

	return !strncasecmp(text, prefix, length - (prefix[length - 1] == '.'));
}

const char *import_merge_descriptions(struct import *import, const struct import_entry *entry)
{
	const char *brief = entry->brief, *detail = entry->detail, *merged;

	if (!brief || !detail)
		return (brief ? brief : detail) ?: "";
	if (starts_with_sentence(detail, brief))
		return detail;
	if (starts_with_sentence(brief, detail))
		return brief;
	merged = import_printf(import, "%s%s %s", brief, import_has_suffix(brief, ".") ? "" : ".",
			       detail);
	return strlen(merged) <= PMUCAT_MAX_TEXT ? merged : detail;
}

/* Among events with the same name, those from files sort before derived ones. */
static int compare_events(const void *left, const void *right)
{
	const struct import_event *a = left, *b = right;
	int order = strcasecmp(a->event.name, b->event.name);

	if (!order)
		order = !a->entry - !b->entry;
	return order ?: (int)a->sequence - (int)b->sequence;
}

static bool have_same_encoding(const struct pmucat_event *a, const struct pmucat_event *b)
{
	return a->config == b->config && a->config1 == b->config1 && a->role == b->role;
}

/* 0 allows every bit. If the masks are disjoint, @a is kept. */
static u32 intersect_masks(u32 a, u32 b)
{
	if (a & b)
		return a & b;
	return a ?: b;
}

static void merge_duplicate_event(struct import_builder *builder, struct import_event *kept,
				  const struct import_event *other)
{
	struct pmucat_event *event = &kept->event;

	if (!have_same_encoding(event, &other->event)) {
		import_builder_note(builder, IMPORT_NOTE_WARNING, kept->entry,
				    "the event list and the offcore matrix disagree; the event list is used");
		return;
	}
	event->counters = intersect_masks(event->counters, other->event.counters);
	event->counters_no_smt = intersect_masks(event->counters_no_smt,
						 other->event.counters_no_smt);
	event->offcore = intersect_masks(event->offcore, other->event.offcore);
	event->flags |= other->event.flags & ~PMUCAT_EVENT_DEPRECATED;
	if (!other->entry)
		return;
	event->flags &= other->event.flags | ~PMUCAT_EVENT_DEPRECATED;
	import_builder_note(builder, IMPORT_NOTE_WARNING, other->entry,
			    "the name is defined twice with the same encoding; the definitions are merged");
}

/* Merges @count events with the same name into the first. Returns false if they conflict. */
static bool resolve_duplicates(struct import_builder *builder, struct import_event *events,
			       u32 count)
{
	bool is_consistent = true;

	for (u32 i = 1; i < count && events[i].entry; i++)
		is_consistent &= have_same_encoding(&events[0].event, &events[i].event);
	for (u32 i = 0; i < count && !is_consistent; i++)
		if (events[i].entry)
			import_note_skipped(builder, events[i].entry,
					    "the name is defined twice, with different encodings");
	for (u32 i = 1; i < count && is_consistent && events->entry; i++)
		merge_duplicate_event(builder, events, &events[i]);
	return is_consistent;
}

void import_sort_unique_events(struct import_builder *builder)
{
	struct import_event *events = builder->events;
	u32 start, end, kept = 0;

	if (!builder->nr_events)
		return;
	qsort(events, builder->nr_events, sizeof(*events), compare_events);
	for (start = 0; start < builder->nr_events; start = end) {
		end = start + 1;
		while (end < builder->nr_events &&
		       !strcasecmp(events[start].event.name, events[end].event.name))
			end++;
		if (resolve_duplicates(builder, events + start, end - start))
			events[kept++] = events[start];
	}
	builder->nr_events = kept;
}
