// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Encodes the events of non-core PMUs. Only the host's driver defines their bit layout. */
#include "core/event/lookup.h"
#include "core/event/resolve.h"
#include "core/event/sysfs.h"
#include "core/event/uncore_encoding.h"
#include "core/event/uncore_terms.h"
#include "core/host/extensions.h"
#include "core/host/pmu_name.h"

/* These PMUs record traces, or need more than config words to define an event. */
static const char *const tracing_pmus[] = {
	"arm_spe",  "breakpoint", "cs_etm",     "hisi_ptt", "intel_bts",
	"intel_pt", "kprobe",     "tracepoint", "uprobe",
};

/* Each event of these PMUs reads a dedicated register. */
static const char *const counterless_pmus[] = {
	"cstate_core", "cstate_module", "cstate_pkg", "msr", "power", "power_core", "software",
};

static bool is_pmu_one_of(struct pmucat_span pmu, const char *const *names, size_t count)
{
	while (count--)
		if (pmucat_span_starts_with(pmu, names[count]) &&
		    pmucat_span_equals(pmucat_get_pmu_basename(pmu), names[count]))
			return true;
	return false;
}

static struct pmucat_span get_pmu_prefix(const char *event)
{
	return pmucat_make_span(event, strcspn(event, "/"));
}

/* The next "PMU/EVENT" of the family's other_events. An empty @pmu or @name matches any. */
static const char *const *find_next_noncore_event(const struct pmucat_lookup *lookup,
						  struct pmucat_span pmu, struct pmucat_span name,
						  const char *const *previous)
{
	const struct pmucat_set_entry *entry = lookup->cores->entry;
	const char *const *event = entry ? entry->catalog->core.family->other_events : NULL;

	if (!event || lookup->pmu_list->count)
		return NULL;
	for (event = previous ? previous + 1 : event; *event; event++)
		if ((!pmu.length || pmucat_spans_are_equal(pmu, get_pmu_prefix(*event))) &&
		    (!name.length || pmucat_span_equals(name, strchr(*event, '/') + 1)))
			return event;
	return NULL;
}

static const struct pmucat_pmu *find_next_matching_pmu(const struct pmucat_pmu_list *pmu_list,
						       struct pmucat_span name,
						       const struct pmucat_pmu *previous)
{
	u32 i = previous ? (u32)(previous - pmu_list->pmus) + 1 : pmu_list->nr_cores;

	for (; i < pmu_list->count; i++)
		if (!name.length || pmucat_pmu_name_matches(name, pmu_list->pmus[i].name))
			return &pmu_list->pmus[i];
	return NULL;
}

/* The description that has @instance or, if @instance is NULL, that matches the PMU @name. */
static noinline const struct pmucat_uncore_desc *find_uncore_desc(const struct pmucat_lookup
									  *lookup,
								  struct pmucat_span name,
								  const struct pmucat_pmu *instance)
{
	const struct pmucat_uncore_desc *desc;
	struct pmucat_extension_list extensions __uninitialized;

	if (is_pmu_one_of(name, counterless_pmus, ARRAY_SIZE(counterless_pmus)) ||
	    pmucat_find_extensions(&extensions, lookup->set, lookup->cpu, lookup->named_catalog,
				   NULL))
		return NULL;
	for (u32 i = 0; i < extensions.count; i++)
		pmucat_for_each_uncore_desc(desc, extensions.list[i])
			if (instance ? pmucat_uncore_desc_has_instance(desc, instance) :
				       pmucat_uncore_desc_matches_name(desc, name))
				return desc;
	return NULL;
}

bool pmucat_uncore_resolve_pmu(struct pmucat_lookup *lookup, struct pmucat_span name)
{
	lookup->named_instance = pmucat_pmu_list_find_uncore(lookup->pmu_list, name);
	return lookup->named_instance || find_next_matching_pmu(lookup->pmu_list, name, NULL) ||
	       find_next_noncore_event(lookup, name, (struct pmucat_span){ }, NULL) ||
	       find_uncore_desc(lookup, name, NULL);
}

static int init_uncore_encoding(struct pmucat_lookup *lookup, struct pmucat_span pmu,
				bool is_system_wide)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	const struct pmucat_uncore_desc *desc = encoding->uncore.desc;
	int err = pmucat_lookup_init_encoding(lookup, PMUCAT_EVENT_TYPE_UNCORE);

	if (err)
		return err;
	if (!desc && is_pmu_one_of(pmu, tracing_pmus, ARRAY_SIZE(tracing_pmus)))
		return pmucat_lookup_fail(lookup, -EINVAL,
					  "%.*s is for tracing, and pmucat encodes only counted events",
					  PMUCAT_SPAN_ARGS(pmu));
	if (!lookup->name.length && !lookup->parsed.terms.count)
		return pmucat_lookup_fail(lookup, -EINVAL, "the string names no event");
	if (encoding->config.flags & (PMUCAT_EXCLUDE_ALL | PMUCAT_GUEST | PMUCAT_HOST) &&
	    (is_system_wide || pmucat_span_equals(pmu, "msr")))
		return pmucat_lookup_fail(lookup, -EINVAL,
					  "%.*s counts for all privilege levels at once, and its driver refuses any choice",
					  PMUCAT_SPAN_ARGS(pmu));
	encoding->pmu = pmu;
	if (is_system_wide)
		encoding->config.flags |= PMUCAT_SYSTEM_WIDE;
	if (desc ? desc->flags & PMUCAT_UNCORE_DESC_FREE_RUNNING :
		   is_pmu_one_of(pmu, counterless_pmus, ARRAY_SIZE(counterless_pmus)))
		encoding->config.flags |= PMUCAT_NO_COUNTER;
	return 0;
}

static int report_ambiguous_pmu(const struct pmucat_lookup *lookup, struct pmucat_span first,
				struct pmucat_span second)
{
	return pmucat_lookup_fail(lookup, -ENOTUNIQ,
				  "the string matches both %.*s and %.*s; name one of them, as in %.*s/.../",
				  PMUCAT_SPAN_ARGS(first), PMUCAT_SPAN_ARGS(second),
				  PMUCAT_SPAN_ARGS(second));
}

/* The type and the config words are known only on a host that has the PMU. */
static void clear_type_and_config(const struct pmucat_lookup *lookup)
{
	struct pmucat_code *config = &lookup->encoding->config;

	config->type = PMUCAT_TYPE_NONE;
	config->nr_configs = 0;
	if (lookup->cpu &&
	    (!lookup->named_catalog ||
	     pmucat_entry_matches_cpu(lookup->set, lookup->named_catalog, lookup->cpu)))
		config->flags |= PMUCAT_NO_ATTR;
}

/* Without a driver to query, only the one-bit terms that all PMUs have may omit their value. */
static int check_valueless_terms(const struct pmucat_lookup *lookup)
{
	static const char *const flags[] = { "edge", "inv", "tid_en" };
	struct pmucat_span owner = lookup->name.length ? lookup->name : lookup->pmu;
	const struct pmucat_term *term;

	pmucat_for_each_term(term, &lookup->parsed.terms)
		if (!term->has_value &&
		    !pmucat_span_is_one_of(term->name, flags, ARRAY_SIZE(flags)))
			return pmucat_lookup_fail(lookup, -EINVAL,
						  "%.*s has no umask or modifier '%.*s'",
						  PMUCAT_SPAN_ARGS(owner),
						  PMUCAT_SPAN_ARGS(term->name));
	return 0;
}

/* For a PMU that a catalog describes, and of which the host has no instance. */
static int encode_without_instance(struct pmucat_lookup *lookup)
{
	const struct pmucat_uncore *uncore = &lookup->encoding->uncore;
	struct pmucat_terms *terms = &lookup->parsed.terms;
	struct pmucat_span pmu = lookup->pmu;
	int err;

	if (!pmu.length || pmucat_pmu_name_equals(pmu, uncore->desc->pmu))
		pmu = pmucat_span_from_string(uncore->desc->pmu);
	err = init_uncore_encoding(lookup, pmu,
				   !(uncore->desc->flags & PMUCAT_UNCORE_DESC_PER_TASK));
	if (err)
		return err;
	err = check_valueless_terms(lookup);
	if (!err)
		err = pmucat_uncore_check_known_terms(uncore, terms, lookup->error);
	if (!err && uncore->entry)
		err = pmucat_uncore_merge_entry_terms(uncore, terms, lookup->error);
	clear_type_and_config(lookup);
	return pmucat_lookup_set_error_span(lookup, err);
}

static int encode_terms_without_instance(struct pmucat_lookup *lookup)
{
	struct pmucat_uncore *uncore = &lookup->encoding->uncore;

	uncore->desc = lookup->pmu.length ? find_uncore_desc(lookup, lookup->pmu, NULL) : NULL;
	if (!uncore->desc)
		return 1;
	if (!lookup->name.length)
		return encode_without_instance(lookup);
	return pmucat_fail_at(lookup->error, lookup->parsed.string, lookup->name, -ENOENT,
			      "the catalogs have no event '%.*s' for %s, and this host has no driver for that PMU",
			      PMUCAT_SPAN_ARGS(lookup->name), uncore->desc->pmu);
}

static int encode_for_other_host(struct pmucat_lookup *lookup)
{
	const char *const *event = find_next_noncore_event(lookup, lookup->pmu, lookup->name, NULL);
	const char *const *second;
	int err;

	if (!event || !lookup->name.length)
		return encode_terms_without_instance(lookup);
	second = find_next_noncore_event(lookup, lookup->pmu, lookup->name, event);
	if (second)
		return report_ambiguous_pmu(lookup, get_pmu_prefix(*event),
					    get_pmu_prefix(*second));
	lookup->name = pmucat_span_from_string(strchr(*event, '/') + 1);
	err = init_uncore_encoding(lookup, get_pmu_prefix(*event),
				   strncmp(*event, "msr/", strlen("msr/")));
	if (err)
		return err;
	if (lookup->parsed.terms.count)
		return pmucat_lookup_fail(lookup, -EINVAL, "%s takes no terms", *event);
	clear_type_and_config(lookup);
	return 0;
}

static bool pmu_has_event(const struct pmucat_lookup *lookup, const struct pmucat_pmu *pmu)
{
	char text[PMUCAT_EVENT_FILE_SIZE];

	return !lookup->name.length || pmucat_read_event_file(pmu, lookup->name, "", text);
}

/*
 * Finds the first instance that has the event, and the name that covers all such instances.
 * Returns 1 if there is none, and -ENOTUNIQ if they have different basenames.
 */
static int find_pmu_with_event(const struct pmucat_lookup *lookup, const struct pmucat_pmu **first,
			       struct pmucat_span *pmu_name)
{
	const struct pmucat_pmu *pmu = NULL;

	*first = NULL;
	while ((pmu = find_next_matching_pmu(lookup->pmu_list, lookup->pmu, pmu))) {
		struct pmucat_span name = pmucat_span_from_string(pmu->name);
		struct pmucat_span basename = pmucat_get_pmu_basename(name);

		if (pmucat_pmu_name_equals(lookup->pmu, pmu->name)) {
			*first = pmu_has_event(lookup, pmu) ? pmu : NULL;
			*pmu_name = name;
			break;
		}
		if (!pmu_has_event(lookup, pmu))
			continue;
		if (*first && !pmucat_pmu_name_matches(basename, (*first)->name))
			return report_ambiguous_pmu(lookup, *pmu_name, name);
		*pmu_name = *first ? basename : name;
		*first = *first ?: pmu;
	}
	return *first ? 0 : 1;
}

/* Every instance must accept the event, or their sum would be too small. */
static int encode_on_instances(struct pmucat_lookup *lookup, const struct pmucat_pmu *first,
			       struct pmucat_span pmu)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	struct pmucat_terms *terms = &lookup->parsed.terms;
	const struct pmucat_pmu *instance = first, *previous;
	struct pmucat_code config, other;
	const char *cpus = pmucat_files_find_text(first->get_files(first), "",
						  pmucat_span_from_string("cpumask"));
	int err = init_uncore_encoding(lookup, pmu, *cpus);

	if (err)
		return err;
	encoding->uncore.pmu_list = lookup->pmu_list;
	encoding->uncore.first_instance = first;
	encoding->config.flags |= PMUCAT_ON_HOST;
	if (encoding->uncore.entry)
		err = pmucat_uncore_merge_entry_terms(&encoding->uncore, terms, lookup->error);
	if (!err)
		err = pmucat_uncore_encode_instance(encoding, terms, first, &config, lookup->error);
	if (err)
		return pmucat_lookup_set_error_span(lookup, err);

	encoding->config.flags |= pmucat_span_equals(pmu, first->name) ? 0 : PMUCAT_MANY_PMUS;
	while (!err && (previous = instance,
			instance = pmucat_uncore_get_next_instance(encoding, instance))) {
		config.type = PMUCAT_TYPE_NONE;
		config.flags |= PMUCAT_NO_ATTR | PMUCAT_MANY_PMUS;
		if (instance->get_files(instance) != previous->get_files(previous) ||
		    (!encoding->uncore.entry && encoding->name.length))
			err = pmucat_uncore_encode_instance(encoding, terms, instance, &other,
							    lookup->error);
	}
	encoding->config = config;
	return pmucat_lookup_set_error_span(lookup, err);
}

static const struct pmucat_pmu *find_first_instance(const struct pmucat_lookup *lookup,
						    const struct pmucat_uncore_desc *desc)
{
	const struct pmucat_pmu *instance = lookup->named_instance;

	/* @desc already matches the instance's name, so only the identifier can still differ. */
	if (instance && desc->compat && !pmucat_uncore_desc_has_instance(desc, instance))
		return NULL;
	if (instance)
		return instance;
	while ((instance = find_next_matching_pmu(lookup->pmu_list, lookup->pmu, instance)))
		if (pmucat_uncore_desc_has_instance(desc, instance))
			return instance;
	return NULL;
}

int pmucat_uncore_encode_catalog_event(struct pmucat_lookup *lookup)
{
	struct pmucat_uncore *uncore = &lookup->encoding->uncore;
	const struct pmucat_pmu *first;
	struct pmucat_span pmu;
	int err;

	if (lookup->pmu.length &&
	    is_pmu_one_of(lookup->pmu, counterless_pmus, ARRAY_SIZE(counterless_pmus)))
		return 1;
	err = pmucat_uncore_resolve_name(lookup);
	if (err)
		return err;
	first = find_first_instance(lookup, uncore->desc);
	/* The entry is for another SoC; the host's driver may have an event of the same name. */
	if (!first && uncore->desc->compat && !find_pmu_with_event(lookup, &first, &pmu)) {
		*uncore = (struct pmucat_uncore){ };
		return 1;
	}
	uncore->first_instance = first;
	pmucat_uncore_remove_umask_terms(uncore, &lookup->parsed.terms);
	if (!first)
		return encode_without_instance(lookup);

	pmu = lookup->pmu;
	if (!pmu.length || (pmu.length <= strlen(uncore->desc->pmu) &&
			    pmucat_pmu_name_equals(pmu, uncore->desc->pmu)))
		pmu = pmucat_span_from_string(uncore->desc->pmu);
	else if (pmucat_span_equals(pmu, first->name) || pmucat_pmu_name_equals(pmu, first->name))
		pmu = pmucat_span_from_string(first->name);
	return encode_on_instances(lookup, first, pmu);
}

int pmucat_uncore_encode_driver_event(struct pmucat_lookup *lookup)
{
	const struct pmucat_pmu *first;
	struct pmucat_span pmu;
	int err;

	if (!lookup->pmu_list->count)
		return encode_for_other_host(lookup);
	if (lookup->pmu.length && !find_next_matching_pmu(lookup->pmu_list, lookup->pmu, NULL))
		return encode_terms_without_instance(lookup);
	err = find_pmu_with_event(lookup, &first, &pmu);
	if (err > 0 && lookup->pmu.length)
		return pmucat_fail_at(lookup->error, lookup->parsed.string, lookup->name, -ENOENT,
				      "%.*s has no event '%.*s'", PMUCAT_SPAN_ARGS(lookup->pmu),
				      PMUCAT_SPAN_ARGS(lookup->name));
	if (err)
		return err;
	lookup->encoding->uncore.desc = find_uncore_desc(lookup, pmu, first);
	return encode_on_instances(lookup, first, pmu);
}
