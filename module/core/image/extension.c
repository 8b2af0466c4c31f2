// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: LONG_LINE: a message is never split; clang-format limits the other lines. */
#include "core/catalog/validate.h"
#include "core/syntax/terms.h"
#include "core/image/extension.h"

static void read_uncore_desc(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_uncore_desc *stored = record;
	struct pmucat_uncore_desc *desc = entry;

	desc->pmu = pmucat_read_string(reader, stored->pmu);
	desc->compat = pmucat_read_optional_string(reader, stored->compat);
	desc->counters = stored->counters;
	desc->flags = stored->flags;
	reader->has_unknown_bits |= desc->flags & ~PMUCAT_UNCORE_DESC_FLAGS;
}

static void read_uncore_event(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_uncore_event *stored = record;
	struct pmucat_uncore_entry *event = entry;

	event->name = pmucat_read_string(reader, stored->name);
	event->terms = pmucat_read_string(reader, stored->terms);
	event->description = pmucat_read_string(reader, stored->description);
	event->scale = pmucat_read_optional_string(reader, stored->scale);
	event->counters = le16_to_cpu(stored->counters);
	event->driver_counters = le16_to_cpu(stored->driver_counters);
	event->desc_index = stored->desc_index;
	event->flags = stored->flags;
	reader->has_unknown_bits |= event->flags & ~PMUCAT_UNCORE_ENTRY_FLAGS;
}

static void read_metric(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_metric *stored = record;
	struct pmucat_metric_entry *metric = entry;

	metric->name = pmucat_read_string(reader, stored->name);
	metric->formula = pmucat_read_string(reader, stored->formula);
	metric->threshold = pmucat_read_optional_string(reader, stored->threshold);
	metric->scale = pmucat_read_optional_string(reader, stored->scale);
	metric->groups = pmucat_read_string(reader, stored->groups);
	metric->description = pmucat_read_string(reader, stored->description);
}

static void read_latency(struct pmucat_reader *reader, const void *record, void *entry)
{
	const struct pmucat_image_latency *stored = record;
	struct pmucat_latency *latency = entry;

	latency->event = pmucat_read_string(reader, stored->event);
	latency->millicycles = le32_to_cpu(stored->millicycles);
	reader->has_unknown_bits |= !!stored->reserved;
}

const struct pmucat_record_type pmucat_uncore_desc_records =
	PMUCAT_RECORD_TYPE("uncore PMUs", PMUCAT_MAX_UNCORE_DESCS, pmucat_image_uncore_desc,
			   pmucat_uncore_desc, read_uncore_desc);
const struct pmucat_record_type pmucat_uncore_event_records =
	PMUCAT_RECORD_TYPE("uncore events", PMUCAT_MAX_EVENTS, pmucat_image_uncore_event,
			   pmucat_uncore_entry, read_uncore_event);
const struct pmucat_record_type pmucat_metric_records =
	PMUCAT_RECORD_TYPE("metrics", PMUCAT_MAX_METRICS, pmucat_image_metric, pmucat_metric_entry,
			   read_metric);
const struct pmucat_record_type pmucat_latency_records =
	PMUCAT_RECORD_TYPE("latencies", PMUCAT_MAX_EVENTS, pmucat_image_latency, pmucat_latency,
			   read_latency);

struct pmucat_extension *pmucat_extension_alloc(u32 nr_descs, u32 nr_entries, u32 nr_metrics,
						u32 nr_latencies)
{
	size_t nr_slots = pmucat_extension_count_slots(nr_entries) + PMUCAT_EXTENSION_PROBES;
	struct pmucat_extension *extension;
	size_t size = sizeof(*extension) + nr_descs * sizeof(*extension->descs) +
		      nr_entries * sizeof(*extension->entries) +
		      nr_metrics * sizeof(*extension->metrics) +
		      nr_latencies * sizeof(*extension->latencies);

	extension = pmucat_zalloc_exact(size + nr_slots * sizeof(*extension->slots));
	if (!extension)
		return NULL;
	extension->descs = (void *)(extension + 1);
	extension->entries = (void *)(extension->descs + nr_descs);
	extension->metrics = (const void *)(extension->entries + nr_entries);
	extension->latencies = (const void *)(extension->metrics + nr_metrics);
	extension->slots = (void *)(extension->latencies + nr_latencies);
	extension->nr_descs = nr_descs;
	extension->nr_entries = nr_entries;
	extension->nr_metrics = nr_metrics;
	extension->nr_latencies = nr_latencies;
	return extension;
}

const char *pmucat_uncore_desc_find_error(const struct pmucat_uncore_desc *desc)
{
	size_t length = strspn(desc->pmu, "abcdefghijklmnopqrstuvwxyz0123456789_,");

	if (desc->pmu[length] || length >= PMUCAT_ID_SIZE || !islower(*desc->pmu))
		return "the PMU name (Unit) is not a name of up to 63 lower-case letters, digits and '_'";
	if (desc->compat && !pmucat_cpuid_patterns_are_valid(desc->compat))
		return "the PMU's identifier patterns (Compat) are not valid";
	if (desc->counters > PMUCAT_MAX_UNCORE_COUNTERS)
		return "the PMU has more than 16 counters";
	return NULL;
}

static const char *find_text_error(const char *name, const char *description, const char *scale)
{
	if (!pmucat_event_name_is_valid(name))
		return "a name is up to 127 letters, digits, '_' and '-', in up to 8 dotted words";
	if (pmucat_text_is_printable(description, PMUCAT_MAX_TEXT) &&
	    pmucat_text_is_printable(scale ?: "", PMUCAT_MAX_LABEL))
		return NULL;
	return "the description (4000 bytes at most) or scale (255) is too long or not printable";
}

const char *pmucat_uncore_entry_find_error(const struct pmucat_uncore_entry *entry)
{
	const struct pmucat_term *term;
	struct pmucat_terms terms;

	if (strnlen(entry->terms, PMUCAT_MAX_TERMS_TEXT + 1) > PMUCAT_MAX_TERMS_TEXT ||
	    strpbrk(entry->terms, " \t\n\v\f\r") || !pmucat_terms_parse(&terms, entry->terms))
		return "the terms are not a list of NAME=NUMBER of at most 200 bytes";
	pmucat_for_each_term(term, &terms)
		if (!term->has_value || term->is_parameter)
			return "a term has no value";
	return find_text_error(entry->name, entry->description, entry->scale);
}

/* Userspace validates the formula's syntax and names. */
const char *pmucat_metric_entry_find_error(const struct pmucat_metric_entry *entry)
{
	char name[PMUCAT_MAX_EVENT_NAME + 2], *percent;

	/* Intel's names have '%', which is safe, as perf is never given a metric's name. */
	strscpy(name, entry->name, sizeof(name));
	while ((percent = strchr(name, '%')))
		*percent = '_';
	if (pmucat_text_is_printable(entry->formula, PMUCAT_MAX_TEXT) &&
	    pmucat_text_is_printable(entry->threshold ?: "", PMUCAT_MAX_TEXT) &&
	    pmucat_text_is_printable(entry->groups, PMUCAT_MAX_TEXT))
		return find_text_error(name, entry->description, entry->scale);
	return "the formula, threshold or groups are not printable text of at most 4000 bytes";
}

static int report_invalid_record(const char *kind, u32 index, const char *name, const char *reason,
				 struct pmucat_error *error)
{
	return pmucat_fail(error, -EINVAL, "%s %u (%s): %s", kind, index,
			   pmucat_text_is_printable(name, PMUCAT_MAX_LABEL) ? name : "?", reason);
}

static int validate_uncore_descs(struct pmucat_extension *extension, struct pmucat_error *error)
{
	for (u32 i = 0; i < extension->nr_descs; i++) {
		struct pmucat_uncore_desc *desc = &extension->descs[i];
		const char *reason = pmucat_uncore_desc_find_error(desc);

		if (!reason && i && strcmp(desc[-1].pmu, desc->pmu) >= 0)
			reason = "the name is out of order";
		if (reason)
			return report_invalid_record("uncore PMU", i, desc->pmu, reason, error);
		desc->extension = extension;
	}
	return 0;
}

static int compare_events(const struct pmucat_uncore_entry *a, const struct pmucat_uncore_entry *b)
{
	return strcasecmp(a->name, b->name) ?: a->desc_index - b->desc_index;
}

static int validate_uncore_events(struct pmucat_extension *extension, struct pmucat_error *error)
{
	for (u32 i = 0; i < extension->nr_entries; i++) {
		const struct pmucat_uncore_entry *entry = &extension->entries[i];
		const char *reason = pmucat_uncore_entry_find_error(entry);

		if (!reason && entry->desc_index >= extension->nr_descs)
			reason = "the PMU index is out of range";
		if (!reason && i && compare_events(entry - 1, entry) >= 0)
			reason = "the name is out of order";
		if (reason)
			return report_invalid_record("uncore event", i, entry->name, reason, error);
		extension->descs[entry->desc_index].nr_entries++;
		cond_resched();
	}
	return 0;
}

static int validate_metrics(const struct pmucat_extension *extension, struct pmucat_error *error)
{
	for (u32 i = 0; i < extension->nr_metrics; i++) {
		const struct pmucat_metric_entry *entry = &extension->metrics[i];
		const char *reason = pmucat_metric_entry_find_error(entry);

		if (!reason && i && strcasecmp(entry[-1].name, entry->name) >= 0)
			reason = "the name is out of order";
		if (reason)
			return report_invalid_record("metric", i, entry->name, reason, error);
		cond_resched();
	}
	return 0;
}

static int validate_latencies(const struct pmucat_extension *extension, struct pmucat_error *error)
{
	const struct pmucat_latency *latencies = extension->latencies;

	for (u32 i = 0; i < extension->nr_latencies; i++) {
		if (!pmucat_event_name_is_valid(latencies[i].event))
			return pmucat_fail(error, -EINVAL, "latency %u: invalid event name", i);
		if (i && strcasecmp(latencies[i - 1].event, latencies[i].event) >= 0)
			return pmucat_fail(error, -EINVAL, "latency of %s is out of order",
					   latencies[i].event);
		cond_resched();
	}
	return 0;
}

int pmucat_extension_validate(struct pmucat_extension *extension, bool with_entries,
			      struct pmucat_error *error)
{
	int err = validate_uncore_descs(extension, error);

	if (err || !with_entries)
		return err;
	err = validate_uncore_events(extension, error);
	if (!err)
		err = validate_metrics(extension, error);
	if (!err)
		err = validate_latencies(extension, error);
	if (!err)
		pmucat_extension_build_index(extension);
	return err;
}
