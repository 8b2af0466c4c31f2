// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Builds the uncore descriptors and entries of a CPU, and corrects defects in vendor tables. */
#include "core/syntax/terms.h"
#include "core/image/image.h"
#include "import/build/builder.h"

#define FIXED_CODE	0xff
#define IIO_COMPLETION_OCCUPANCY	0xd5

struct uncore_pmu {
	struct pmucat_uncore_desc desc;
	struct import_uncore_driver driver;
	const char *compat; /* the unexpanded Compat value */
	u32 counters;       /* union of its events' counter masks */
};

struct uncore_event {
	struct pmucat_uncore_entry output;
	const struct import_entry *entry;
	struct uncore_pmu *pmu;
};

struct uncore_builder {
	const struct import_builder *builder;
	struct import *import;
	const char *cpus;
	struct uncore_pmu pmus[PMUCAT_MAX_UNCORE_DESCS];
	u32 nr_pmus;
	struct uncore_event *events;
	u32 nr_events;
};

/* The functions that return a string return nullptr or a skip reason. */

static const char *add_uncore_pmu(struct uncore_builder *uncore, const struct import_entry *entry,
				  const char *pmu_name, bool is_corrected)
{
	struct uncore_pmu pmu = {
		.desc.pmu = pmu_name,
		.driver = import_get_uncore_driver(uncore->cpus, pmu_name),
		.compat = entry->uncore->compat,
	};
	struct pmucat_text patterns = import_make_text(IMPORT_PATTERNS_SIZE);
	const char *reason = pmu.compat ? import_expand_regex(pmu.compat, &patterns) : nullptr;

	if (reason)
		return import_printf(uncore->import, "Compat is invalid: %s", reason);
	if (pmu.compat)
		pmu.desc.compat = import_printf(uncore->import, "%s", patterns.buffer);
	pmu.desc.flags = pmu.driver.flags;
	reason = pmucat_uncore_desc_find_error(&pmu.desc);
	if (reason || uncore->nr_pmus == PMUCAT_MAX_UNCORE_DESCS)
		return reason ?: "the catalog exceeds the limit of 128 uncore PMUs";
	if (is_corrected)
		import_warn_catalog(uncore->import, uncore->builder->catalog->name,
				    "uncore \"Unit\": \"%s\" is mapped to the Linux PMU name %s",
				    entry->uncore->unit, pmu_name);
	uncore->pmus[uncore->nr_pmus++] = pmu;
	return nullptr;
}

static const char *assign_uncore_pmu(struct uncore_builder *uncore, struct uncore_event *event)
{
	const struct import_uncore_event *source = event->entry->uncore;
	bool is_corrected;
	const char *name = import_get_uncore_pmu_name(uncore->import, uncore->cpus, source->unit,
						      &is_corrected);

	for (event->pmu = uncore->pmus; event->pmu < uncore->pmus + uncore->nr_pmus; event->pmu++) {
		if (strcmp(event->pmu->desc.pmu, name))
			continue;
		if (strcmp(event->pmu->compat ?: "", source->compat ?: ""))
			return "Compat differs from that of the first event with the same Unit";
		return nullptr;
	}
	return add_uncore_pmu(uncore, event->entry, name, is_corrected);
}

static void correct_iio_masks(const struct uncore_builder *uncore, const struct uncore_event *event,
			      u64 *values)
{
	/* The umask has 8 bits. The higher bits duplicate the port and function masks. */
	if (values[IMPORT_UNCORE_UMASK] > U8_MAX ||
	    (values[IMPORT_UNCORE_UMASK_HIGH] &&
	     event->entry->uncore->selector == IMPORT_UNCORE_CODE))
		import_note_correction(uncore->builder, event->entry,
				       "UMask duplicates the port mask, and is truncated to the driver's 8 bits");
	values[IMPORT_UNCORE_UMASK] &= U8_MAX;
	values[IMPORT_UNCORE_UMASK_HIGH] = 0;
	if (values[IMPORT_UNCORE_CODE] != IIO_COMPLETION_OCCUPANCY ||
	    values[IMPORT_UNCORE_PORT_MASK] || !pmucat_cpuid_has_intel_model(uncore->cpus, "8F CF"))
		return;
	values[IMPORT_UNCORE_PORT_MASK] = values[IMPORT_UNCORE_UMASK];
	import_note_correction(uncore->builder, event->entry,
			       "PortMask is 0, and is set to UMask as in Intel's later tables");
}

/*
 * In Linux's files, Filter has terms. In Intel's, it names a register, which the user must set
 * unless FILTER_VALUE is given.
 */
static const char *add_filter_terms(const struct uncore_builder *uncore,
				    const struct uncore_event *event, struct pmucat_terms *terms)
{
	const struct import_uncore_event *source = event->entry->uncore;
	u64 value = source->values[IMPORT_UNCORE_FILTER_VALUE];
	const char *filter = source->filter ?: "";
	struct pmucat_term *term, *existing;
	struct pmucat_terms filter_terms;

	if (value && (strcasecmp(filter, "Filter1") || value > U32_MAX))
		return "FILTER_VALUE is supported only for the 32-bit register Filter1";
	if (value)
		filter = import_printf(uncore->import, "config1=0x%llx", value << 32);
	if (!strchr(filter, '='))
		return nullptr;
	if (!pmucat_terms_parse(&filter_terms, filter) ||
	    filter_terms.count + terms->count > PMUCAT_MAX_TERMS)
		return import_printf(uncore->import,
				     "Filter '%.80s' is not a NAME=NUMBER list, or gives the event over %u terms",
				     filter, PMUCAT_MAX_TERMS);
	pmucat_for_each_term(term, &filter_terms) {
		if (pmucat_span_equals(term->name, "config1") && term->value <= U32_MAX &&
		    strstr(event->entry->name, IMPORT_TOR_EVENTS) &&
		    pmucat_cpuid_has_intel_model(uncore->cpus, IMPORT_SKYLAKE_X)) {
			term->value <<= 32;
			import_note_correction(uncore->builder, event->entry,
					       IMPORT_TOR_CORRECTION);
		}
		existing = pmucat_terms_find(terms, term->name);
		if (!existing) {
			terms->list[terms->count++] = *term;
			continue;
		}
		existing->value |= term->value;
		import_note_correction(uncore->builder, event->entry,
				       "Filter repeats a term of the event; the values are ORed, as in perf");
	}
	return nullptr;
}

static const char *build_event_terms(const struct uncore_builder *uncore,
				     struct uncore_event *event)
{
	char base_terms[PMUCAT_MAX_TEXT], all_terms[PMUCAT_MAX_TEXT];
	struct pmucat_text text = pmucat_text_init(base_terms, sizeof(base_terms));
	struct import_uncore_event source = *event->entry->uncore;
	const struct pmucat_term *term;
	struct pmucat_terms terms;
	u64 *values = source.values;
	const char *reason;

	if (source.is_free_running && !(event->pmu->desc.flags & PMUCAT_UNCORE_DESC_FREE_RUNNING))
		return "Intel's file does not say which of Linux's free-running counters this is";
	if (!strcmp(event->pmu->desc.pmu, "uncore_iio"))
		correct_iio_masks(uncore, event, values);
	if (values[IMPORT_UNCORE_UMASK_HIGH] >> 56 || values[IMPORT_UNCORE_CODE_HIGH] > 1)
		return "UMaskExt exceeds 56 bits, or ExtSel exceeds 1";
	values[IMPORT_UNCORE_UMASK] |= values[IMPORT_UNCORE_UMASK_HIGH] << 8;
	values[IMPORT_UNCORE_CODE] |= values[IMPORT_UNCORE_CODE_HIGH] << 8;
	if (event->entry->on_fixed_counter && values[IMPORT_UNCORE_CODE] != FIXED_CODE) {
		values[IMPORT_UNCORE_CODE] = FIXED_CODE;
		values[IMPORT_UNCORE_UMASK] = 0;
	}
	event->output.driver_counters = import_get_allowed_counters(&event->pmu->driver,
								    values[source.selector]);

	import_format_uncore_terms(&source, &text);
	pmucat_terms_parse(&terms, base_terms);
	reason = add_filter_terms(uncore, event, &terms);
	text = pmucat_text_init(all_terms, sizeof(all_terms));
	pmucat_for_each_term(term, &terms)
		pmucat_text_printf(&text, "%s%.*s=0x%llx", text.length ? "," : "",
				   (int)term->name.length, term->name.text, term->value);
	event->output.terms = import_to_lowercase(uncore->import, all_terms, text.length);
	return reason;
}

static const char *add_uncore_event(struct uncore_builder *uncore, const struct import_entry *entry)
{
	struct uncore_event event = { .output = { .name = entry->name, .scale = entry->scale },
				      .entry = entry };
	const char *reason = entry->name ? entry->skip_reason : "the event has no name";

	if (!reason)
		reason = assign_uncore_pmu(uncore, &event);
	if (!reason)
		reason = build_event_terms(uncore, &event);
	if (reason)
		return reason;
	/* Experimental events' long descriptions are repetitive, and a third of an image. */
	event.output.description = entry->uncore->is_experimental && entry->brief ?
					   entry->brief :
					   import_merge_descriptions(uncore->import, entry);
	event.output.flags =
		(entry->flags & PMUCAT_EVENT_DEPRECATED ? PMUCAT_UNCORE_ENTRY_DEPRECATED : 0) |
		(entry->uncore->is_experimental ? PMUCAT_UNCORE_ENTRY_EXPERIMENTAL : 0);
	if (!(event.pmu->desc.flags & PMUCAT_UNCORE_DESC_FREE_RUNNING))
		event.output.counters = entry->counters;
	reason = pmucat_uncore_entry_find_error(&event.output);
	if (!reason)
		uncore->events[uncore->nr_events++] = event;
	return reason;
}

static int compare_uncore_events(const void *left, const void *right)
{
	const struct uncore_event *a = left, *b = right;

	return strcasecmp(a->output.name, b->output.name) ?:
		       strcmp(a->pmu->desc.pmu, b->pmu->desc.pmu);
}

static void remove_duplicate_events(struct uncore_builder *uncore)
{
	struct uncore_event *events = uncore->events;
	u32 start, end, kept = 0;

	for (start = 0; start < uncore->nr_events; start = end) {
		bool is_consistent = true;

		for (end = start + 1; end < uncore->nr_events &&
				      !compare_uncore_events(events + start, events + end);
		     end++)
			is_consistent &= !strcmp(events[start].output.terms,
						 events[end].output.terms);
		for (u32 i = start; i < end && !is_consistent; i++)
			import_note_skipped(uncore->builder, events[i].entry,
					    "the name is defined twice, with different encodings");
		if (!is_consistent)
			continue;
		events[start].pmu->desc.nr_entries++;
		events[start].pmu->counters |= events[start].output.counters;
		events[kept++] = events[start];
	}
	uncore->nr_events = kept;
}

static u32 get_sorted_pmu_index(const struct uncore_builder *uncore, const struct uncore_pmu *pmu)
{
	u32 index = 0;

	for (u32 i = 0; i < uncore->nr_pmus; i++)
		index += uncore->pmus[i].desc.nr_entries &&
			 strcmp(uncore->pmus[i].desc.pmu, pmu->desc.pmu) < 0;
	return index;
}

static void fill_extension(struct uncore_builder *uncore, struct pmucat_extension *extension)
{
	struct pmucat_uncore_entry *events = import_alloc(uncore->import,
							  uncore->nr_events * sizeof(*events));
	u8 indexes[PMUCAT_MAX_UNCORE_DESCS] = { };

	extension->descs = import_alloc(uncore->import,
					uncore->nr_pmus * sizeof(*extension->descs));
	if (!events || !extension->descs)
		return;
	for (u32 i = 0; i < uncore->nr_pmus; i++) {
		struct uncore_pmu *pmu = &uncore->pmus[i];

		if (!pmu->desc.nr_entries)
			continue;
		indexes[i] = get_sorted_pmu_index(uncore, pmu);
		pmu->desc.counters = pmu->driver.nr_counters ?: fls64(pmu->counters);
		extension->descs[indexes[i]] = pmu->desc;
		extension->nr_descs++;
	}
	for (u32 i = 0; i < uncore->nr_events; i++) {
		events[i] = uncore->events[i].output;
		events[i].desc_index = indexes[uncore->events[i].pmu - uncore->pmus];
	}
	extension->entries = events;
	extension->nr_entries = uncore->nr_events;
}

void import_build_uncore(const struct import_builder *builder)
{
	struct uncore_builder uncore = { .builder = builder,
					 .import = builder->import,
					 .cpus = builder->catalog->cpus };
	size_t count = 0;

	import_for_each(entry, builder->uncore_entries)
		count++;
	uncore.events = import_alloc(uncore.import, count * sizeof(*uncore.events));
	import_for_each(entry, uncore.events ? builder->uncore_entries : nullptr) {
		const char *reason = add_uncore_event(&uncore, entry);

		if (reason)
			import_note_skipped(builder, entry, reason);
	}
	if (uncore.import->err)
		return;
	qsort(uncore.events, uncore.nr_events, sizeof(*uncore.events), compare_uncore_events);
	remove_duplicate_events(&uncore);
	fill_extension(&uncore, builder->uncore);
}
