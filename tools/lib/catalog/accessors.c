// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The public accessors of catalogs, events and fields. */
#include "core/base/cpuid.h"
#include "core/sched/problem.h"
#include "lib/store/store.h"

static int compare_catalog_names(const void *a, const void *b)
{
	return strverscmp((*(const struct pmucat_catalog *const *)a)->name,
			  (*(const struct pmucat_catalog *const *)b)->name);
}

int pmucat_catalogs(struct pmucat *cat, const struct pmucat_catalog **catalogs, size_t capacity,
		    struct pmucat_error *error)
{
	const struct pmucat_catalog **sorted;
	const struct pmucat_set_entry *entry;
	int err = pmucat_store_load_all(cat, error);
	size_t count = 0, i;

	if (err)
		return err;
	pmucat_for_each_set_entry(entry, &cat->set)
		count++;
	sorted = calloc(count + 1, sizeof(void *));
	if (!sorted)
		return pmucat_fail(error, -ENOMEM, "out of memory for the list of catalogs");
	for (i = 0, entry = nullptr; i < count; i++) {
		entry = entry ? entry->next : cat->set.first;
		sorted[i] = entry->catalog;
	}
	qsort(sorted, count, sizeof(void *), compare_catalog_names);
	for (i = 0; i < count && i < capacity; i++)
		catalogs[i] = sorted[i];
	free(sorted);
	return (int)count;
}

int pmucat_catalog(struct pmucat *cat, const char *name, const struct pmucat_catalog **catalog,
		   struct pmucat_error *error)
{
	const struct pmucat_set_entry *entry;
	int err = pmucat_set_find_or_load(&cat->set, name, pmucat_get_capped_strlen(name), &entry,
					  error);

	if (!err)
		*catalog = entry->catalog;
	return err;
}

const char *pmucat_catalog_name(const struct pmucat_catalog *catalog)
{
	return catalog->name;
}

const char *pmucat_catalog_source(const struct pmucat_catalog *catalog)
{
	return catalog->provenance.source;
}

const char *pmucat_catalog_version(const struct pmucat_catalog *catalog)
{
	return pmucat_provenance_get_version(&catalog->provenance);
}

const char *pmucat_catalog_cpus(const struct pmucat_catalog *catalog)
{
	return catalog->cpus;
}

const char *pmucat_catalog_family(const struct pmucat_catalog *catalog)
{
	return catalog->core.family->name;
}

const char *pmucat_catalog_pmu(struct pmucat *cat, const struct pmucat_catalog *catalog)
{
	const struct pmucat_set_entry *entry = pmucat_set_find_name(&cat->set, catalog->name);

	return entry && pmucat_is_bound(entry->binding) ? entry->binding->pmu : catalog->core.pmu;
}

static unsigned int rules_to_catalog_flags(const struct pmucat_rules *rules)
{
	if (!rules)
		return 0;
	return PMUCAT_CATALOG_HAS_RULES | (rules->nr_general ? 0 : PMUCAT_CATALOG_COUNTERS_VARY) |
	       (rules->depends_on_smt ? PMUCAT_CATALOG_SMT_MATTERS : 0) |
	       (rules->has_threads ? PMUCAT_CATALOG_THREAD_MATTERS : 0);
}

unsigned int pmucat_catalog_flags(struct pmucat *cat, const struct pmucat_catalog *catalog)
{
	bool is_for_host = pmucat_host_match_cpu_types(pmucat_store_get_cpus(cat), catalog->cpus);
	unsigned int flags = rules_to_catalog_flags(catalog->core.family->rules);

	if (!catalog->image)
		flags |= PMUCAT_CATALOG_BUILT_IN;
	if (pmucat_is_overlay(catalog))
		flags |= PMUCAT_CATALOG_ADDITION;
	if (catalog->provenance.flags & PMUCAT_FOR_SOC)
		return flags;
	if (is_for_host)
		flags |= PMUCAT_CATALOG_FOR_HOST;
	if (cat->set.cpu ? pmucat_cpuid_matches(catalog->cpus, cat->set.cpu) : is_for_host)
		flags |= PMUCAT_CATALOG_FOR_CPU;
	return flags;
}

unsigned int pmucat_catalog_counters(const struct pmucat_catalog *catalog,
				     const struct pmucat_conditions *options)
{
	struct pmucat_pmu_context context;

	if (!options || !catalog->core.family->rules)
		return catalog->core.counters;
	pmucat_context_init(&context, &catalog->core, nullptr, options);
	return context.nr_general;
}

unsigned int pmucat_catalog_fixed_counters(const struct pmucat_catalog *catalog)
{
	return catalog->core.fixed_counters;
}

const struct pmucat_catalog *pmucat_main_catalog(struct pmucat *cat)
{
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;
	const struct pmucat_catalog *found = nullptr;

	if (pmucat_selection_get(&cat->set, cat->set.cpu, &selection, nullptr))
		return nullptr;
	pmucat_for_each_candidate(candidate, selection) {
		const struct pmucat_catalog *catalog = candidate->entry->catalog;

		if (candidate->active_types && !pmucat_is_overlay(catalog) &&
		    (!found || !strcmp(catalog->core.pmu, "cpu_core")))
			found = catalog;
	}
	pmucat_selection_put(&cat->set, selection);
	return found;
}

int pmucat_catalog_base(struct pmucat *cat, const struct pmucat_catalog *catalog,
			const struct pmucat_catalog **base, struct pmucat_error *error)
{
	const struct pmucat_set_entry *entry;
	const struct pmucat_pmu_desc *desc;
	int err = pmucat_set_find_or_load(&cat->set, catalog->name, strlen(catalog->name), &entry,
					  error);

	if (err)
		return err;
	err = pmucat_find_overlay_base(&cat->set, cat->set.cpu, entry, &desc, error);
	if (!err)
		*base = desc ? desc->catalog : catalog;
	return err;
}

size_t pmucat_catalog_events(const struct pmucat_catalog *catalog)
{
	return catalog->core.nr_listed;
}

const struct pmucat_event *pmucat_catalog_next(const struct pmucat_catalog *catalog,
					       const struct pmucat_event *previous)
{
	const struct pmucat_pmu_desc *desc = &catalog->core;
	const struct pmucat_event *event = previous ? previous + 1 : desc->events;

	for (; event < desc->events + desc->nr_events; event++)
		if (event->role == PMUCAT_LISTED)
			return event;
	return nullptr;
}

const struct pmucat_event *pmucat_catalog_event(const struct pmucat_catalog *catalog,
						const char *name)
{
	return pmucat_desc_find_entry(&catalog->core, name);
}

const struct pmucat_event *pmucat_catalog_next_mask(const struct pmucat_catalog *catalog,
						    const char *base_event,
						    const struct pmucat_event *previous)
{
	const struct pmucat_pmu_desc *desc = &catalog->core;
	const struct pmucat_event *event = previous ? previous + 1 : desc->events;
	size_t length = strlen(base_event);

	for (; event < desc->events + desc->nr_events; event++) {
		/* Of the many offcore combinations, list only the partial events that form them. */
		if (desc->request_bits && event->offcore && event->role != PMUCAT_PARTIAL_EVENT)
			continue;
		if (!strncasecmp(event->name, base_event, length) && event->name[length] == '.')
			return event;
	}
	return nullptr;
}

const char *pmucat_event_name(const struct pmucat_event *event)
{
	return event->name;
}

const char *pmucat_event_topic(const struct pmucat_event *event)
{
	return event->topic;
}

const char *pmucat_event_description(const struct pmucat_event *event)
{
	return event->description;
}

const char *pmucat_event_errata(const struct pmucat_event *event)
{
	return event->errata;
}

bool pmucat_event_is_deprecated(const struct pmucat_event *event)
{
	return event->flags & PMUCAT_EVENT_DEPRECATED;
}

bool pmucat_event_needs_companion(const struct pmucat_catalog *catalog,
				  const struct pmucat_event *event)
{
	struct pmucat_encoding encoding = { .desc = &catalog->core,
					    .event = event,
					    .config = pmucat_event_to_config(event) };
	struct pmucat_aux_event aux_event;

	return pmucat_find_aux_event(&encoding, nullptr, &aux_event) && !aux_event.is_self;
}

unsigned int pmucat_event_sampling(const struct pmucat_event *event, unsigned int *period)
{
	*period = event->period;
	return (event->flags & PMUCAT_EVENT_PRECISE ? PMUCAT_SAMPLING_PRECISE : 0) |
	       (event->flags & PMUCAT_EVENT_ONLY_PRECISE ? PMUCAT_SAMPLING_ONLY_PRECISE : 0) |
	       (event->flags & PMUCAT_EVENT_HAS_ADDRESS ? PMUCAT_SAMPLING_ADDRESS : 0) |
	       (event->flags & PMUCAT_EVENT_TAKEN_ALONE ? PMUCAT_SAMPLING_TAKEN_ALONE : 0);
}

__u64 pmucat_event_config(const struct pmucat_event *event, unsigned int word)
{
	struct pmucat_code config = pmucat_event_to_config(event);

	return word < PMUCAT_CONFIG_WORDS ? pmucat_config_get_word(&config, word) : 0;
}

const struct pmucat_field *pmucat_catalog_next_field(const struct pmucat_catalog *catalog,
						     const struct pmucat_code *config,
						     const struct pmucat_field *previous)
{
	const struct pmucat_pmu_desc *desc = &catalog->core;
	const struct pmucat_field *field = previous ? previous + 1 : desc->fields;

	for (; field < desc->fields + desc->nr_fields; field++)
		if (!config || field->role != PMUCAT_FIELD_REGISTER ||
		    pmucat_desc_needs_term(desc, config, field))
			return field;
	return nullptr;
}

const char *pmucat_field_name(const struct pmucat_field *field)
{
	return field->name;
}

bool pmucat_field_is_modifier(const struct pmucat_field *field)
{
	return field->role == PMUCAT_FIELD_MODIFIER;
}

void pmucat_field_bits(const struct pmucat_field *field, char *text, size_t size)
{
	struct pmucat_text bits = pmucat_text_init(text, size);

	pmucat_field_format(field, &bits);
}

__u64 pmucat_field_value(const struct pmucat_field *field, const struct pmucat_code *config)
{
	return pmucat_field_get_value(field, config);
}
