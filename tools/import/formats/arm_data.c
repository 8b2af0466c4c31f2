// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses the JSON files of ARM-software/data. */
#include <time.h>

#include "import/formats/parsers.h"

#define CPUID_IMPLEMENTER	GENMASK_ULL(19, 12)
#define CPUID_PART		GENMASK_ULL(11, 0)

void import_parse_arm_event(const struct import_object *object)
{
	struct import_entry *entry = import_append_entry(object);
	const char *topic;

	if (!entry)
		return;
	entry->name = import_get_string(object, "name");
	entry->values[IMPORT_CODE] = import_get_number(object, "code");
	entry->brief = import_get_string(object, "description");
	entry->errata = import_get_string(object, "errata");
	topic = import_get_string(object, "component") ?: import_get_string(object, "type");
	if (topic)
		entry->topic = import_to_lowercase(object->file->import, topic, strlen(topic));
}

/* PMUv3.5 is optional in Armv8.4, and mandatory from Armv8.5, which Armv9.0 includes. */
u32 import_get_arm_counter_flags(const char *architecture)
{
	unsigned long major, minor;
	char *end;

	if (!architecture || strncasecmp(architecture, "armv", 4) || !isdigit(architecture[4]))
		return 0;
	major = strtoul(architecture + 4, &end, 10);
	minor = *end == '.' ? strtoul(end + 1, nullptr, 10) : 0;
	if (major > 8 || (major == 8 && minor >= 5))
		return PMUCAT_DESC_LONG_NATIVE;
	return minor < 4 ? PMUCAT_DESC_LONG_CHAINS : 0;
}

/* Converts the revision "Fri Jan 17 10:00:00 2025" to the sortable release "2025-01-17". */
void import_parse_arm_timestamp(const struct import_object *object)
{
	const char *timestamp = import_get_string(object, "timestamp");
	struct tm date = { };

	object->table->revision = timestamp;
	if (timestamp && (strptime(timestamp, "%a %b %d %T %Y", &date) ||
			  strptime(timestamp, "%a %b %d %Y", &date) ||
			  strptime(timestamp, "%d %b %T %Y", &date)))
		object->table->release = import_printf(object->file->import, "%d-%02d-%02d",
						       date.tm_year + 1900, date.tm_mon + 1,
						       date.tm_mday);
}

void import_parse_arm_header(const struct import_object *document)
{
	const char *pmu = import_get_string(document, "pmu_architecture");
	const char *architecture = import_get_string(document, "architecture");
	u64 counters = import_get_bounded_number(document, "counters", PMUCAT_MAX_COUNTERS);
	u64 cpuid = import_get_number(document, "cpuid").first;
	struct import_table *table = document->table;

	if (cpuid & ~(CPUID_IMPLEMENTER | CPUID_PART))
		import_member_fail(document, "cpuid",
				   "cpuid %#llx is not an implementer and a part number, such as 0x41d0c",
				   cpuid);

	table->title = import_get_string(document, "cpu");
	table->source = "ARM-software/data";
	import_parse_arm_timestamp(document);
	table->nr_counters[X86_PMU_DEFAULT] = counters;
	table->flags = import_get_arm_counter_flags(architecture);
	if (cpuid)
		table->cpus = import_midr_to_pattern(document->file->import,
						     FIELD_GET(CPUID_IMPLEMENTER, cpuid) << 24 |
							     FIELD_GET(CPUID_PART, cpuid) << 4);
	if (pmu ? strncasecmp(pmu, "pmuv3", 5) :
		  architecture && strncasecmp(architecture, "armv8", 5) < 0)
		table->skip_reason = "the CPU's PMU is older than PMUv3";
}
