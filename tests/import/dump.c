// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: import-dump [--time] IMAGE|BUILT_IN...
 * Prints all that catalogs hold, in tab-separated lines, or how long they take to load.
 */
#include <time.h>

#include "core/event/format.h"
#include "lib/store/image_file.h"
#include "pmus/pmus.h"

#define TIMED_LOADS	200

static int load_builtin_or_image(const char *name, struct pmucat_catalog **catalog,
				 struct pmucat_error *error)
{
	int i;

	for (i = 0; i < PMUCAT_NR_BUILT_IN; i++)
		if (!strcmp(pmucat_builtins[i]->table->name, name))
			return pmucat_builtin_load(pmucat_builtins[i], catalog, error);
	return pmucat_file_read_catalog(name, nullptr, catalog, error);
}

static void print_event(const struct pmucat_catalog *catalog, const struct pmucat_event *event)
{
	static const char *const roles[PMUCAT_ROLES] = { "listed", "unlisted", "stem", "part" };
	struct pmucat_code config = pmucat_event_to_config(event);
	char terms[PMUCAT_NAME_SIZE];
	struct pmucat_text text = pmucat_text_init(terms, sizeof(terms));

	pmucat_format_terms(&catalog->core, &config, &text);
	printf("event\t%s\t%s\t0x%llx\t0x%llx\toffcore=%u\tflags=0x%x\t", event->name,
	       roles[event->role], event->config, event->config1, event->offcore, event->flags);
	printf("counters=0x%x/0x%x\t%s\t%s\t%s\t%s\n", event->counters, event->counters_no_smt,
	       terms, event->topic, event->description, event->errata ?: "-");
}

static void print_extension(const struct pmucat_extension *extension)
{
	const struct pmucat_metric_entry *metric = extension->metrics;
	const struct pmucat_uncore_desc *desc;
	const struct pmucat_uncore_entry *entry;

	pmucat_for_each_uncore_desc(desc, extension)
		printf("unit\t%s\t%s\t%u\tflags=0x%x\n", desc->pmu, desc->compat ?: "-",
		       desc->counters, desc->flags);
	pmucat_for_each_uncore_entry(entry, extension)
		printf("uncore\t%s\t%s\t%s\tcounters=0x%x/0x%x\tflags=0x%x\t%s\t%s\n", entry->name,
		       extension->descs[entry->desc_index].pmu, entry->terms, entry->counters,
		       entry->driver_counters, entry->flags, entry->scale ?: "-",
		       entry->description);
	for (; metric < extension->metrics + extension->nr_metrics; metric++)
		printf("metric\t%s\t%s\t%s\t%s\t%s\t%s\n", metric->name, metric->formula,
		       metric->threshold ?: "-", metric->scale ?: "-", metric->groups,
		       metric->description);
}

static void print_catalog(const struct pmucat_catalog *catalog)
{
	const struct pmucat_register *reg = catalog->core.registers;
	const struct pmucat_field *field;
	const struct pmucat_event *event;
	u32 i;

	printf("catalog\t%s\t%s\t%s\t%s\n", catalog->name, catalog->core.family->name,
	       catalog->core.pmu, catalog->alias ?: "-");
	printf("source\t%s\t%s\t%s\n", catalog->title, catalog->provenance.source,
	       pmucat_provenance_get_version(&catalog->provenance));
	printf("cpus\t%s\n", catalog->cpus);
	printf("counters\t%u/%u\tfixed=0x%x\tflags=0x%x\n", catalog->core.counters,
	       catalog->core.counters_no_smt, catalog->core.fixed_counters, catalog->core.flags);
	pmucat_for_each_field(field, &catalog->core) {
		char format[PMUCAT_NAME_SIZE];
		struct pmucat_text text = pmucat_text_init(format, sizeof(format));

		pmucat_field_format(field, &text);
		printf("field\t%s\t%s\t%s\trole=%u\tterm=%u\n", field->name, format,
		       field->alias ?: "-", field->role, field->is_term);
	}
	for (i = 0; i < catalog->core.nr_registers; i++)
		printf("register\t0x%x\t0x%llx\t0x%llx\t%s\n", reg[i].msr, reg[i].config,
		       reg[i].valid, catalog->core.fields[reg[i].field].name);
	pmucat_for_each_event(event, &catalog->core)
		print_event(catalog, event);
	for (i = 0; i < catalog->core.nr_synonyms; i++)
		printf("synonym\t%s\t%s\n", catalog->core.synonyms[i].name,
		       catalog->core.synonyms[i].target);
	if (catalog->extension)
		print_extension(catalog->extension);
}

static double get_time_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void print_min_load_time(const char *name)
{
	struct pmucat_catalog *catalog;
	double minimum = 1e9, start;
	int i;

	for (i = 0; i < TIMED_LOADS; i++) {
		start = get_time_us();
		if (load_builtin_or_image(name, &catalog, nullptr))
			abort();
		minimum = min(minimum, get_time_us() - start);
		pmucat_catalog_free(catalog);
	}
	printf("%.0f\n", minimum);
}

int main(int argc, char **argv)
{
	bool is_timed = argc > 1 && !strcmp(argv[1], "--time");
	struct pmucat_catalog *catalog;
	struct pmucat_error error;
	int i;

	for (i = 1 + is_timed; i < argc; i++) {
		if (load_builtin_or_image(argv[i], &catalog, &error)) {
			fprintf(stderr, "%s\n", error.message);
			return 1;
		}
		if (is_timed)
			print_min_load_time(argv[i]);
		else
			print_catalog(catalog);
		pmucat_catalog_free(catalog);
	}
	return 0;
}
