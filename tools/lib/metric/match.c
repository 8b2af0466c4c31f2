// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Matches the event names of recorded counts to the events of a measurement. */
#include "core/event/format.h"
#include "core/event/uncore_encoding.h"
#include "core/host/pmu_name.h"
#include "lib/event/label.h"
#include "lib/metric/counts.h"
#include "lib/metric/events.h"

/* The scale of the memory controllers' driver events: one cache line. */
constexpr double MIB_PER_CACHE_LINE = 64.0 / (1 << 20);

/* Events of Intel's uncore driver, and the table entries with the same config on each server. */
static const struct driver_alias {
	const char *driver_name;
	const char *table_name;
} driver_aliases[] = {
	{ .driver_name = "cas_count_read", .table_name = "UNC_M_CAS_COUNT.RD" },
	{ .driver_name = "cas_count_write", .table_name = "UNC_M_CAS_COUNT.WR" },
	{ .driver_name = "cas_count_read_sch0", .table_name = "UNC_M_CAS_COUNT_SCH0.RD" },
	{ .driver_name = "cas_count_read_sch1", .table_name = "UNC_M_CAS_COUNT_SCH1.RD" },
	{ .driver_name = "cas_count_write_sch0", .table_name = "UNC_M_CAS_COUNT_SCH0.WR" },
	{ .driver_name = "cas_count_write_sch1", .table_name = "UNC_M_CAS_COUNT_SCH1.WR" },
};

struct lookup {
	struct pmucat_input_event *event; /* if the measurement needs it; else nullptr */
	struct pmucat_encoding encoding;  /* its desc is nullptr if the string is not an event */
	bool is_label;
};

static struct pmucat_input_event *find_labelled_event(struct pmucat_measurement *m,
						      const char *text)
{
	for (; m->labelled_count < m->event_count; m->labelled_count++) {
		struct pmucat_input_event *event = m->events[m->labelled_count];
		char buffer[PMUCAT_NAME_SIZE];
		struct pmucat_text label = pmucat_text_init(buffer, sizeof(buffer));

		pmucat_format_label(m->cat, &event->encoding, &label);
		if (label.length)
			pmucat_map_add(m, &m->label_map, pmucat_arena_printf(m, "%s", buffer),
				       event);
	}
	return pmucat_map_find(&m->label_map, text);
}

static const char *driver_alias_to_table_name(const char *text)
{
	struct pmucat_span name = pmucat_span_from_string(text);
	const char *slash = strchr(text, '/');

	if (slash) {
		if (!pmucat_pmu_name_equals(pmucat_make_span(text, slash - text), "uncore_imc") ||
		    text[name.length - 1] != '/' || !slash[1])
			return nullptr;
		name = pmucat_make_span(slash + 1, strlen(slash + 1) - 1);
	}
	for (size_t i = 0; i < ARRAY_SIZE(driver_aliases); i++)
		if (pmucat_span_equals(name, driver_aliases[i].driver_name))
			return driver_aliases[i].table_name;
	return nullptr;
}

/* The encoding points into @text. */
static struct lookup look_up_event(struct pmucat_measurement *m, const char *text)
{
	const char *table_name = driver_alias_to_table_name(text);
	struct lookup lookup = { };

	lookup.event = pmucat_resolve_recorded_event(m, text, &lookup.encoding);
	if (!lookup.event && table_name)
		lookup.event = pmucat_resolve_recorded_event(m, table_name, &lookup.encoding);
	if (lookup.event)
		return lookup;
	lookup.event = find_labelled_event(m, text);
	lookup.is_label = lookup.event;
	if (lookup.event)
		lookup.encoding = lookup.event->encoding;
	else if (pmucat_encode_local(m->cat, text, &lookup.encoding, nullptr))
		lookup.encoding = (struct pmucat_encoding){ };
	return lookup;
}

/* Returns the factor that perf applied to print the count in @unit, or 0 if it is unknown. */
static double get_printed_scale(const struct pmucat_encoding *encoding, const char *unit)
{
	char event_unit[PMUCAT_ID_SIZE];
	double scale = pmucat_get_event_scale(encoding, event_unit);

	if (!strcasecmp(unit, event_unit))
		return scale;
	if (!*unit)
		return 1;
	if (!strcasecmp(unit, "MiB") && encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE &&
	    memmem(encoding->pmu.text, encoding->pmu.length, "imc", strlen("imc")))
		return MIB_PER_CACHE_LINE;
	return 0;
}

static enum pmucat_event_source get_event_source(const struct pmucat_encoding *encoding)
{
	if (pmucat_is_core_event(encoding))
		return PMUCAT_SOURCE_CORE;
	if (encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE)
		return PMUCAT_SOURCE_UNCORE;
	if (encoding->event_type == PMUCAT_EVENT_TYPE_TOOL)
		return PMUCAT_SOURCE_TIME;
	return PMUCAT_SOURCE_SOFTWARE;
}

static void copy_span(char copy[PMUCAT_ID_SIZE], struct pmucat_span span)
{
	snprintf(copy, PMUCAT_ID_SIZE, "%.*s", (int)span.length, span.text ?: "");
}

static void fill_event_match(const struct pmucat_measurement *m, const struct lookup *lookup,
			     const char *unit, struct pmucat_event_match *match)
{
	match->scale = get_printed_scale(&lookup->encoding, unit);
	match->source = get_event_source(&lookup->encoding);
	match->is_label = lookup->is_label;
	if (match->source == PMUCAT_SOURCE_UNCORE && lookup->encoding.uncore.desc) {
		copy_span(match->pmu, pmucat_span_from_string(lookup->encoding.uncore.desc->pmu));
	} else if (match->source == PMUCAT_SOURCE_UNCORE) {
		copy_span(match->pmu, pmucat_get_pmu_basename(lookup->encoding.pmu));
	} else if (match->source == PMUCAT_SOURCE_CORE) {
		copy_span(match->pmu, pmucat_encoding_get_pmu_name(&lookup->encoding));
		match->is_hybrid = m->nr_cores > 1 || !strncmp(match->pmu, "cpu_", strlen("cpu_"));
	}
	if (!*match->pmu && m->nr_cores == 1)
		copy_span(match->pmu, pmucat_span_from_string(m->cores->pmu));
}

/* If @name is "INSTANCE/TERMS/", looks for those terms on all instances of the PMU. */
static void match_pmu_instance(struct pmucat_measurement *m, const char *name, const char *unit,
			       const struct lookup *instance_lookup,
			       struct pmucat_event_match *match)
{
	struct pmucat_span instance = { .text = name, .length = strcspn(name, "/") };
	char text[PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE];
	const struct pmucat_pmu *instance_pmu = nullptr;
	struct lookup sum;

	if (!instance_lookup->encoding.desc)
		copy_span(match->pmu, pmucat_get_pmu_basename(instance));
	else if (match->source != PMUCAT_SOURCE_UNCORE)
		return;
	if (!name[instance.length] || pmucat_pmu_name_equals(instance, match->pmu) ||
	    pmucat_span_equals(instance, match->pmu))
		return;
	copy_span(match->instance, instance);
	snprintf(text, sizeof(text), "%s%s", match->pmu, name + instance.length);
	sum = look_up_event(m, text);
	if (!sum.event || sum.encoding.event_type != PMUCAT_EVENT_TYPE_UNCORE)
		return;
	match->sum_index = sum.event->index;
	if (!instance_lookup->event)
		fill_event_match(m, &sum, unit, match);
	while (sum.encoding.uncore.first_instance &&
	       (instance_pmu = pmucat_uncore_get_next_instance(&sum.encoding, instance_pmu)))
		match->instance_count++;
}

int pmucat_measurement_match_event(struct pmucat_measurement *measurement, const char *name,
				   const char *unit, struct pmucat_event_match *match)
{
	struct lookup lookup = look_up_event(measurement, name);

	*match = (struct pmucat_event_match){
		.event_index = lookup.event ? lookup.event->index : PMUCAT_NO_EVENT,
		.sum_index = PMUCAT_NO_EVENT,
	};
	if (lookup.encoding.desc)
		fill_event_match(measurement, &lookup, unit, match);
	match_pmu_instance(measurement, name, unit, &lookup, match);
	if (measurement->error.code)
		return measurement->error.code;
	return lookup.encoding.desc || match->sum_index != PMUCAT_NO_EVENT ? 0 : -ENOENT;
}

int pmucat_measurement_record(struct pmucat_measurement *measurement, const char *event,
			      const struct pmucat_count *count, const char *unit,
			      struct pmucat_error *error)
{
	struct pmucat_measurement *m = measurement;
	struct lookup lookup = look_up_event(m, event);
	struct pmucat_count raw = *count;
	double scale;

	if (!lookup.event)
		return pmucat_fail(error, -ENOENT, "no metric needs %.200s", event);
	if (lookup.event->public.nr_counts >= PMUCAT_MAX_COUNTS)
		return pmucat_fail(error, -E2BIG, "event %.200s has more than %u counts", event,
				   PMUCAT_MAX_COUNTS);
	scale = *unit ? get_printed_scale(&lookup.encoding, unit) : 1;
	if (raw.why)
		raw.why = pmucat_intern_string(m, raw.why);
	else if (scale)
		raw.value /= scale;
	else
		raw.why = pmucat_arena_printf(m, "the scale of the unit '%.40s' is unknown", unit);
	pmucat_add_count(m, lookup.event, &raw, nullptr);
	return pmucat_measurement_get_error(m, error);
}
