// SPDX-License-Identifier: GPL-2.0 OR MIT
/* How to interpret an event's count: its scale and unit, and whether it is a gauge. */
#include "core/event/format.h"
#include "core/event/sysfs.h"
#include "lib/host/cpu_pmu.h"
#include "lib/metric/counts.h"

/* Reads events/NAME@suffix of the host's PMU, if @encoding names an event of its driver. */
static bool read_event_attribute(const struct pmucat_encoding *encoding, const char *suffix,
				 char text[PMUCAT_EVENT_FILE_SIZE])
{
	struct pmucat_span span;
	struct pmucat_pmu pmu;
	char name[sizeof(pmu.name)];

	if (encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE)
		return encoding->uncore.first_instance && !encoding->uncore.entry &&
		       pmucat_read_event_file(encoding->uncore.first_instance, encoding->name,
					      suffix, text);
	if (!(encoding->config.flags & PMUCAT_ON_HOST) ||
	    (encoding->event_type != PMUCAT_EVENT_TYPE_DRIVER &&
	     encoding->event_type != PMUCAT_EVENT_TYPE_SYSFS))
		return false;
	span = pmucat_encoding_get_pmu_name(encoding);
	snprintf(name, sizeof(name), "%.*s", (int)span.length, span.text);
	return pmucat_sysfs_init_pmu(&pmu, name) &&
	       pmucat_read_event_file(&pmu, encoding->name, suffix, text);
}

/* The factor followed by the unit, as in a table's ScaleUnit, for an event without sysfs files. */
static const char *get_scale_unit(const struct pmucat_encoding *encoding)
{
	if (encoding->event_type == PMUCAT_EVENT_TYPE_TOOL)
		return "1ns";
	if (encoding->event_type == PMUCAT_EVENT_TYPE_SOFTWARE)
		return encoding->config.config <= PERF_COUNT_SW_TASK_CLOCK ? "1e-6msec" : "";
	if (encoding->event_type != PMUCAT_EVENT_TYPE_UNCORE)
		return "";
	if (encoding->uncore.entry)
		return encoding->uncore.entry->scale ?: "";
	/* Another host's RAPL event: the driver has one scale on every CPU. */
	if (!encoding->uncore.first_instance && pmucat_span_starts_with(encoding->pmu, "power"))
		return "2.3283064365386962890625e-10Joules";
	return "";
}

double pmucat_get_event_scale(const struct pmucat_encoding *encoding, char unit[PMUCAT_ID_SIZE])
{
	const char *unit_text = "";
	char text[PMUCAT_EVENT_FILE_SIZE];
	double factor = pmucat_parse_decimal(get_scale_unit(encoding), &unit_text);

	if (read_event_attribute(encoding, ".scale", text))
		factor = pmucat_parse_decimal(text, nullptr);
	if (read_event_attribute(encoding, ".unit", text))
		unit_text = text;
	strscpy(unit, unit_text, PMUCAT_ID_SIZE);
	return factor ?: 1;
}

bool pmucat_is_snapshot_event(const struct pmucat_encoding *encoding)
{
	char text[PMUCAT_EVENT_FILE_SIZE];

	/* perf tests only that the file exists. */
	return read_event_attribute(encoding, ".snapshot", text);
}

double pmucat_measurement_scale(struct pmucat_measurement *measurement, size_t index, char *unit)
{
	return pmucat_get_event_scale(&measurement->events[index]->encoding, unit);
}
