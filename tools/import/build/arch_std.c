// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Resolves ArchStdEvent references to architected events. */
#include "import/build/builder.h"

struct import_arch_std {
	const char *path;
	size_t count;
	const struct import_entry *entries[]; /* sorted by name */
};

#define EVENT(symbol, number, category, text) \
	{ .name = #symbol, .code = (number), .topic = (category), .description = (text) },

/* Used for a file outside its tree, and for a table that omits these events. */
static const struct arm_event {
	const char *name;
	const char *topic;
	const char *description;
	u16 code;
} arm_events[] = {
#include "pmus/arm/armv8_events.h"
};

static int compare_name_to_entry(const void *name, const void *entry)
{
	return strcasecmp(name, (*(const struct import_entry *const *)entry)->name);
}

static int compare_entries(const void *a, const void *b)
{
	return compare_name_to_entry((*(const struct import_entry *const *)a)->name, b);
}

static struct import_arch_std *load_arch_std_files(struct import *import, const char *path)
{
	struct import_path_list single_file = { .path = path }, *files;
	struct import_entry *entries = nullptr;
	struct import_arch_std *arch_std;
	size_t count = 0;

	files = import_is_directory(path) ? import_list_directory(import, path, false) :
					    &single_file;
	import_for_each(file, files) {
		struct import_table *table = import_table_read(import, file->path);

		if (!table)
			return nullptr;
		*table->tail = entries;
		entries = table->entries;
	}
	import_for_each(entry, entries)
		count++;
	arch_std = import_alloc(import, sizeof(*arch_std) + count * sizeof(void *));
	if (!arch_std)
		return nullptr;
	arch_std->path = path;
	import_for_each(entry, entries)
		if (entry->name && !entry->arch_std_name)
			arch_std->entries[arch_std->count++] = entry;
	qsort(arch_std->entries, arch_std->count, sizeof(void *), compare_entries);
	return arch_std;
}

static const struct import_entry *find_arch_std_entry(struct import *import, const char *path,
						      const char *name)
{
	const struct import_entry *const *found;

	if (!import->arch_std || strcmp(import->arch_std->path, path))
		import->arch_std = load_arch_std_files(import, path);
	if (!import->arch_std)
		return nullptr;
	found = bsearch(name, import->arch_std->entries, import->arch_std->count, sizeof(void *),
			compare_name_to_entry);
	return found ? *found : nullptr;
}

const struct import_entry *import_find_arm_event(const char *name, struct import_entry *entry)
{
	for (auto event = arm_events; event < arm_events + ARRAY_SIZE(arm_events); event++) {
		if (strcasecmp(event->name, name))
			continue;
		*entry = (struct import_entry){ .name = event->name, .brief = event->description };
		entry->values[IMPORT_CODE] = (struct import_number){ .first = event->code,
								     .count = 1 };
		return entry;
	}
	return nullptr;
}

static void inherit_definition(struct import_entry *entry, const struct import_entry *arch_std)
{
	for (int i = 0; i < IMPORT_NR_VALUES; i++) {
		if (entry->values[i].count && entry->values[i].first != arch_std->values[i].first)
			entry->skip_reason = "the event's own keys contradict its ArchStdEvent";
		entry->values[i] = arch_std->values[i];
	}
	entry->name = entry->name ?: arch_std->name;
	entry->brief = entry->brief ?: arch_std->brief;
	entry->detail = entry->detail ?: arch_std->detail;
	entry->errata = entry->errata ?: arch_std->errata;
	entry->skip_reason = entry->skip_reason ?: arch_std->skip_reason;
	entry->flags |= arch_std->flags & PMUCAT_EVENT_DEPRECATED;
	entry->is_metric = arch_std->is_metric;
	entry->formula = entry->formula ?: arch_std->formula;
	entry->threshold = entry->threshold ?: arch_std->threshold;
	entry->groups = entry->groups ?: arch_std->groups;
	entry->scale = entry->scale ?: arch_std->scale;
}

/*
 * Linux's tables for these CPUs leave the common events to the driver. Bit n is set if the CPU
 * implements event n. Sources: ARM-software/data (Cortex-A53) and libpfm4 (ThunderX2).
 */
static const struct {
	const char *cpus;
	u64 events;
} implemented_events[] = {
	{ .cpus = "0x0000000041?fd03?", .events = GENMASK_ULL(0x1a, 0) | BIT_ULL(0x1d) },
	{ .cpus = "0x0000000042?f516? 0x0000000043?f0af?",
	  .events = GENMASK_ULL(0x0b, 0) | GENMASK_ULL(0x19, 0x0d) | GENMASK_ULL(0x1c, 0x1b) |
		    GENMASK_ULL(0x26, 0x1f) | GENMASK_ULL(0x30, 0x2d) },
};

static bool has_arm_event(const struct import_builder *builder, const struct arm_event *event)
{
	for (u32 i = 0; i < builder->nr_events; i++)
		if (builder->events[i].event.config == event->code ||
		    !strcasecmp(builder->events[i].event.name, event->name))
			return true;
	return false;
}

void import_add_missing_arm_events(struct import_builder *builder)
{
	const struct pmucat_catalog *catalog = builder->catalog;
	u64 events = 0;

	for (size_t i = 0; i < ARRAY_SIZE(implemented_events); i++)
		if (pmucat_cpuid_patterns_overlap(implemented_events[i].cpus, catalog->cpus))
			events = implemented_events[i].events;
	if (pmucat_is_overlay(catalog) || catalog->provenance.flags & PMUCAT_CPUS_GIVEN)
		return;
	for (auto event = arm_events; event < arm_events + ARRAY_SIZE(arm_events); event++) {
		struct pmucat_event common_event = { .name = event->name,
						     .topic = event->topic,
						     .description = event->description,
						     .config = event->code };

		if (event->code < 64 && events & BIT_ULL(event->code) &&
		    !has_arm_event(builder, event))
			import_add_event(builder, &common_event, nullptr);
	}
}

int import_resolve_arch_std_event(struct import *import, const char *directory,
				  struct import_entry *entry, bool may_be_arm)
{
	const char *path = import->options.arch_events ?: directory;
	const struct import_entry *arch_std = nullptr;
	struct import_entry common_entry;

	if (path)
		arch_std = find_arch_std_entry(import, path, entry->arch_std_name);
	else if (may_be_arm)
		arch_std = import_find_arm_event(entry->arch_std_name, &common_entry);
	if (!arch_std)
		return import_fail(import, &entry->location, -ENOENT,
				   "ArchStdEvent %.127s is not defined%s%s; name the file or directory that defines it with --arch-events",
				   entry->arch_std_name, path ? " in " : "", path ?: "");
	inherit_definition(entry, arch_std);
	return 0;
}
