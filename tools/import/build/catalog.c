// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/validate.h"
#include "core/image/image.h"
#include "import/build/builder.h"
#include "import/output/image.h"
#include "pmus/pmus.h"

static const char *const name_suffixes[X86_NR_PMUS] = { "", "-core", "-atom", "-lowpower" };

/* Vendor trees have these files beside the event files. */
static bool is_auxiliary_file(const char *path)
{
	return import_has_suffix(path, "/metricgroups.json") ||
	       import_has_suffix(path, "/cpus.json") || import_has_suffix(path, "schema.json");
}

static void warn_about_ignored_content(struct import *import, const struct import_table *table)
{
	struct import_location location = { .file = table->path };

	if (!table->format && !is_auxiliary_file(table->path))
		import_warn(import, &location,
			    "the file is ignored, because it is not a list of events");
	if (table->nr_intel_metrics)
		import_warn(import, &location,
			    "Intel's native metric format is not supported; the subdirectory perf has Linux's format");
}

void import_note_skipped_tables(struct import *import, const struct import_table *tables,
				const char *reason)
{
	import_for_each(table, tables) {
		const char *catalog = import_get_file_stem(import, table->path);

		warn_about_ignored_content(import, table);
		import_for_each(entry, table->entries)
			import_add_note(import, IMPORT_NOTE_SKIPPED, catalog,
					entry->name ?: entry->arch_std_name, &entry->location, "%s",
					reason);
	}
}

static const char *choose_catalog_name(const struct import_builder *builder)
{
	const char *name = builder->table_set->name, *suffix = name_suffixes[builder->pmu];

	if (builder->table_set->is_extension_only)
		suffix = "-annex";
	if (import_has_suffix(name, suffix))
		suffix = "";
	/* An image must not have the name of a built-in catalog. */
	if (!*suffix && !builder->import->options.name && pmucat_builtin_find(name))
		suffix = builder->table_set->provenance.source ? "-linux" : "-site";
	return import_printf(builder->import, "%s%s", name, suffix);
}

static void set_catalog_metadata(struct import_builder *builder)
{
	struct pmucat_provenance provenance = builder->table_set->provenance;
	struct pmucat_catalog *catalog = builder->catalog;
	struct pmucat_pmu_desc *desc = builder->desc;
	struct import *import = builder->import;
	const char *revision = nullptr, *title = nullptr;

	import_for_each(table, builder->table_set->tables) {
		provenance.source = provenance.source ?: table->source;
		provenance.release = provenance.release ?: table->release;
		revision = revision ?: table->revision;
		title = title ?: table->title;
		desc->flags |= table->flags;
		desc->counters = desc->counters ?: table->nr_counters[builder->pmu];
		desc->fixed_counters |= BIT(table->nr_fixed_counters[builder->pmu]) - 1;
	}
	/* The revision in a file is more reliable than that in the mapfile. */
	revision = revision ?: provenance.revision;
	catalog->provenance = (struct pmucat_provenance){
		.source = import_sanitize_label(import, provenance.source ?: PMUCAT_SOURCE_SITE),
		.release = import_sanitize_label(import, provenance.release),
		.revision = import_sanitize_label(import, revision ?: "unknown"),
		.flags = provenance.flags | (import->options.is_packaged ? PMUCAT_INSTALLED : 0),
	};
	catalog->name = choose_catalog_name(builder);
	catalog->title = import_sanitize_label(import, title ?: catalog->name);
	catalog->cpus = builder->table_set->cpus;
}

static int add_image(struct import_builder *builder, const void *data, size_t size, u32 nr_listed)
{
	const struct pmucat_catalog *catalog = builder->catalog;
	struct import *import = builder->import;
	struct import_image **link = &import->images, *image;

	while (*link && strcmp((*link)->name, catalog->name) < 0)
		link = &(*link)->next;
	if (*link && !strcmp((*link)->name, catalog->name))
		return import_builder_fail(builder,
					   "a second catalog would be named %s; import the two separately",
					   catalog->name);
	image = import_alloc(import, sizeof(*image));
	if (!image)
		return -ENOMEM;
	*image = (struct import_image){
		.next = *link,
		.name = catalog->name,
		.pmu = catalog->core.pmu,
		.cpus = catalog->cpus,
		.nr_events = nr_listed,
		.nr_uncore_events = catalog->extension->nr_entries,
		.nr_metrics = catalog->extension->nr_metrics,
		.data = data,
		.size = size,
	};
	import->nr_uncore_events += image->nr_uncore_events;
	import->nr_metrics += image->nr_metrics;
	*link = image;
	import->nr_images++;
	if (import->options.progress)
		import->options.progress(image->name, import->nr_images);
	return 0;
}

/* Reads the image back, so that one which the loader would reject is never installed. */
static int build_image(struct import_builder *builder)
{
	struct pmucat_catalog *catalog = builder->catalog, *read_back;
	struct pmucat_event *events;
	struct pmucat_error error;
	u32 nr_listed, count = max(builder->nr_events, catalog->extension->nr_entries);
	size_t size;
	void *data;

	if (count > PMUCAT_MAX_EVENTS)
		return import_builder_fail(builder, "%u events exceed the per-catalog limit of %u",
					   count, PMUCAT_MAX_EVENTS);
	/* A catalog without core events must not override one that has them. */
	if (!builder->nr_events)
		catalog->provenance.flags |= PMUCAT_OVERLAY;
	events = import_alloc(builder->import, builder->nr_events * sizeof(*events));
	if (!events)
		return -ENOMEM;
	for (u32 i = 0; i < builder->nr_events; i++)
		events[i] = builder->events[i].event;
	catalog->core.events = events;
	catalog->core.nr_events = builder->nr_events;

	size = import_write_image(catalog, nullptr);
	if (size > PMUCAT_MAX_IMAGE)
		return import_builder_fail(builder,
					   "the catalog image, %zu bytes, exceeds the limit of %u MiB",
					   size, PMUCAT_MAX_IMAGE >> 20);
	data = import_alloc(builder->import, size);
	if (!data)
		return -ENOMEM;
	import_write_image(catalog, data);
	if (pmucat_image_load_copy(data, size, nullptr, &read_back, &error))
		return import_builder_fail(builder, "%s", error.message);
	nr_listed = read_back->core.nr_listed;
	pmucat_catalog_free(read_back);
	return add_image(builder, data, size, nr_listed);
}

static void build_extension(struct import_builder *builder)
{
	struct pmucat_extension *extension = builder->catalog->extension;
	struct pmucat_latency *latencies = import_alloc(builder->import,
							builder->nr_events * sizeof(*latencies));

	if (builder->uncore_entries) {
		import_build_uncore(builder);
		*extension = *builder->uncore;
	}
	import_build_metrics(builder);
	/* The events are sorted by name, so the latencies are too. */
	extension->latencies = latencies;
	for (u32 i = 0; latencies && i < builder->nr_events; i++) {
		const struct import_event *event = &builder->events[i];

		if (event->entry && event->entry->latency_millicycles)
			latencies[extension->nr_latencies++] = (struct pmucat_latency){
				.event = event->event.name,
				.millicycles = event->entry->latency_millicycles,
			};
	}
	builder->catalog->has_extension = extension->nr_entries || extension->nr_metrics ||
					  extension->nr_latencies;
}

static int build_catalog(struct import_builder *builder)
{
	const struct pmucat_catalog *catalog = builder->catalog;
	struct import *import = builder->import;
	struct pmucat_error error;

	set_catalog_metadata(builder);
	if (!pmucat_catalog_name_is_valid(catalog->name))
		return import_builder_fail(builder,
					   "'%.80s' cannot name a catalog; give --name 1 to 63 lower-case letters, digits, '_' and '-'",
					   catalog->name);
	if (pmucat_builtin_find(catalog->name))
		return import_builder_fail(builder,
					   "the name %s belongs to a built-in catalog; choose another with --name",
					   catalog->name);
	if (import_init_pmu_desc(builder))
		return import->err;
	if (pmucat_catalog_validate_header(builder->catalog, &error))
		return import_builder_fail(builder, "%s", error.message);

	import->is_quiet = builder->table_set->is_extension_only;
	import_for_each(entry, builder->core_entries)
		import_encode_and_add_entry(builder, entry);
	import_add_missing_arm_events(builder);
	import_sort_unique_events(builder);
	import_add_derived_offcore_events(builder);
	import->is_quiet = false;
	build_extension(builder);
	if (builder->table_set->is_extension_only)
		builder->nr_events = 0;
	if (import->err || !(builder->nr_events || catalog->has_extension))
		return import->err;
	if (!*catalog->cpus)
		import_warn_catalog(import, catalog->name,
				    "the catalog matches no CPU, so perf will not get its names; assign one with --cpu");
	return build_image(builder);
}

struct entry_list {
	struct import_entry *first, *last;
};

struct entry_lists {
	struct entry_list events[X86_NR_PMUS];
	struct entry_list metrics[X86_NR_PMUS];
	struct entry_list uncore;
};

static void append_entry(struct entry_list *list, struct import_entry *entry)
{
	*(list->last ? &list->last->next : &list->first) = entry;
	list->last = entry;
}

static int resolve_and_split_by_type(struct import *import,
				     const struct import_table_set *table_set,
				     struct entry_lists *lists)
{
	enum import_arch arch = import_cpus_to_arch(table_set->cpus);
	struct import_entry *entry;

	import_for_each(table, table_set->tables) {
		if (table->format)
			warn_about_ignored_content(import, table);
		while ((entry = table->entries)) {
			int pmu = entry->pmu ?: (int)table_set->pmu;

			table->entries = entry->next;
			entry->next = nullptr;
			if (entry->arch_std_name &&
			    import_resolve_arch_std_event(import, table_set->arch_std_directory,
							  entry, !arch || arch == IMPORT_ARCH_ARM))
				return import->err;
			if (entry->uncore)
				append_entry(&lists->uncore, entry);
			else if (entry->is_metric)
				append_entry(&lists->metrics[pmu], entry);
			else
				append_entry(&lists->events[pmu], entry);
		}
	}
	return 0;
}

/* Entries without a core PMU go to the first PMU, which on a hybrid CPU is the big core's. */
static enum pmucat_x86_pmu choose_main_pmu(const struct import_table_set *table_set,
					   struct entry_lists *lists)
{
	struct entry_list *shared = &lists->metrics[X86_PMU_DEFAULT];
	enum pmucat_x86_pmu pmu = X86_PMU_DEFAULT;

	while (pmu < X86_NR_PMUS && !lists->events[pmu].first)
		pmu++;
	if (pmu == X86_NR_PMUS) {
		pmu = table_set->pmu;
		if (!pmu && pmucat_x86_find_core(table_set->cpus, "cpu_core"))
			pmu = X86_PMU_CORE;
	}
	if (pmu && shared->first) {
		append_entry(&lists->metrics[pmu], shared->first);
		shared->first = nullptr;
	}
	return pmu;
}

int import_build_catalogs(struct import *import, const struct import_table_set *table_set)
{
	struct pmucat_extension uncore = { };
	struct entry_lists lists = { };
	enum pmucat_x86_pmu main_pmu;

	if (import->err || resolve_and_split_by_type(import, table_set, &lists))
		return import->err;
	main_pmu = choose_main_pmu(table_set, &lists);
	for (enum pmucat_x86_pmu pmu = 0; pmu < X86_NR_PMUS && !import->err; pmu++) {
		struct pmucat_extension extension = { };
		struct pmucat_catalog catalog = { .core.catalog = &catalog,
						  .extension = &extension };
		struct import_builder builder = {
			.import = import,
			.table_set = table_set,
			.pmu = pmu,
			.core_entries = lists.events[pmu].first,
			.metric_entries = lists.metrics[pmu].first,
			.uncore_entries = pmu == main_pmu ? lists.uncore.first : nullptr,
			.uncore = &uncore,
			.catalog = &catalog,
			.desc = &catalog.core,
		};

		if (builder.core_entries || builder.metric_entries || builder.uncore_entries)
			build_catalog(&builder);
		free(builder.events);
	}
	return import->err;
}
