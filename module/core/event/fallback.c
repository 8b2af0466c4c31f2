// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/fallback.h"
#include "core/event/generic.h"
#include "core/event/lookup.h"
#include "core/event/parse.h"
#include "core/event/resolve.h"
#include "core/event/sysfs.h"
#include "core/host/precedence.h"

static bool core_has_pmu(const struct pmucat_core *core, struct pmucat_span name)
{
	return (core->pmu && pmucat_span_equals(name, core->pmu->name)) ||
	       (core->entry && pmucat_entry_has_pmu(core->entry, name));
}

static const char *get_core_pmu_name(const struct pmucat_core *core)
{
	if (core->pmu)
		return core->pmu->name;
	return core->entry ? core->entry->catalog->core.pmu : "";
}

static bool filter_cores_by_pmu(struct pmucat_lookup *lookup)
{
	struct pmucat_span head = lookup->parsed.head;
	u32 count = 0;

	for (u32 i = 0; i < lookup->nr_cores; i++)
		if (core_has_pmu(&lookup->cores[i], head))
			lookup->cores[count++] = lookup->cores[i];
	if (!count && !pmucat_uncore_resolve_pmu(lookup, head))
		return false;
	lookup->nr_cores = count;
	lookup->pmu = head;
	return true;
}

/* Between slashes, the event is the first term that has no value and is not a one-bit field. */
static void extract_event_name(struct pmucat_lookup *lookup)
{
	static const char *const flags[] = {
		"any", "edge", "inv", "long", "pc", "rdpmc", "tid_en",
	};
	struct pmucat_terms *terms = &lookup->parsed.terms;
	struct pmucat_term *term;

	lookup->name.length = 0;
	pmucat_for_each_term(term, terms) {
		if (term->has_value || pmucat_span_is_one_of(term->name, flags, ARRAY_SIZE(flags)))
			continue;
		lookup->name = term->name;
		pmucat_terms_remove_at(terms, term);
		return;
	}
}

/* Returns 1 if the string names an unknown catalog. */
static noinline int resolve_catalog_and_pmu(struct pmucat_lookup *lookup)
{
	const struct pmucat_parsed_event *parsed = &lookup->parsed;
	struct pmucat_span prefix = parsed->may_be_prefix ? parsed->head : parsed->catalog;
	int err;

	if (prefix.length &&
	    !(parsed->may_be_prefix && pmucat_is_uncore_prefix(lookup->set, prefix)) &&
	    pmucat_set_find_or_load(lookup->set, prefix.text, prefix.length, &lookup->named_catalog,
				    NULL)) {
		lookup->named_catalog = NULL;
		if (parsed->catalog.length && !pmucat_span_equals(prefix, pmucat_perf_catalog.name))
			return 1;
	}
	err = pmucat_lookup_find_pmus(lookup);
	if (err)
		return err;
	lookup->name = parsed->head;
	if (parsed->may_be_prefix && (lookup->named_catalog || filter_cores_by_pmu(lookup)))
		extract_event_name(lookup);
	return 0;
}

static int init_generic_encoding(struct pmucat_lookup *lookup)
{
	const struct pmucat_term *term = lookup->parsed.terms.list;
	int err = pmucat_lookup_init_encoding(lookup, lookup->encoding->event_type);

	if (err || !lookup->parsed.terms.count)
		return err;
	return pmucat_fail_at(lookup->error, lookup->parsed.string, term->name, -EINVAL,
			      "%.*s is perf's own event, and takes no '%.*s'",
			      PMUCAT_SPAN_ARGS(lookup->name), PMUCAT_SPAN_ARGS(term->name));
}

static int encode_software_event(struct pmucat_lookup *lookup)
{
	struct pmucat_code *config = &lookup->encoding->config;
	int err = init_generic_encoding(lookup);

	if (err)
		return err;
	config->flags |= PMUCAT_NO_COUNTER | (lookup->cpu ? 0 : PMUCAT_ON_HOST);
	if (lookup->encoding->event_type == PMUCAT_EVENT_TYPE_TOOL) {
		config->type = PMUCAT_TYPE_NONE;
		config->flags |= PMUCAT_NO_ATTR;
		if (config->flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY | PMUCAT_LABELLED))
			return pmucat_lookup_fail(lookup, -EINVAL, "perf takes no terms on %.*s",
						  PMUCAT_SPAN_ARGS(lookup->name));
	} else if (config->flags & PMUCAT_EXCLUDE_KERNEL &&
		   (config->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		    config->config == PERF_COUNT_SW_CPU_MIGRATIONS ||
		    config->config == PERF_COUNT_SW_CGROUP_SWITCHES)) {
		return pmucat_lookup_fail(lookup, -EINVAL,
					  "%.*s can only count zero: it occurs in the kernel, which the modifiers exclude",
					  PMUCAT_SPAN_ARGS(lookup->name));
	}
	return 0;
}

static int report_ambiguous_core(const struct pmucat_lookup *lookup,
				 const struct pmucat_core *first, const struct pmucat_core *second)
{
	return pmucat_lookup_fail(lookup, -ENOTUNIQ,
				  "both %s and %s have %.*s; name one of them, as in %s/%.*s/",
				  get_core_pmu_name(first), get_core_pmu_name(second),
				  PMUCAT_SPAN_ARGS(lookup->name), get_core_pmu_name(second),
				  PMUCAT_SPAN_ARGS(lookup->name));
}

static int encode_generic_event(struct pmucat_lookup *lookup)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	const struct pmucat_core *core = lookup->cores;
	int err;

	if (lookup->nr_cores > 1)
		return report_ambiguous_core(lookup, core, core + 1);
	if (core->entry)
		encoding->desc = &core->entry->catalog->core;
	err = init_generic_encoding(lookup);
	if (err || !lookup->nr_cores)
		return err;

	if (core->entry && !pmucat_entry_matches_cpu(lookup->set, core->entry, lookup->cpu))
		encoding->config.type = PMUCAT_TYPE_NONE;
	if (!core->pmu) {
		if (!strncmp(get_core_pmu_name(core), "cpu_", strlen("cpu_")))
			encoding->pmu = pmucat_span_from_string(get_core_pmu_name(core));
		return 0;
	}
	encoding->config.flags |= PMUCAT_ON_HOST;
	encoding->binding = core->entry ? core->entry->binding : NULL;
	/* Without the PMU type in config, the kernel would choose the core type. */
	if (lookup->pmu_list->nr_cores > 1) {
		encoding->config.config |= (u64)core->pmu->type << PERF_PMU_TYPE_SHIFT;
		encoding->pmu = pmucat_span_from_string(core->pmu->name);
	}
	return 0;
}

struct driver_event_query {
	struct pmucat_span name;
	struct pmucat_driver_event event;
};

static bool match_driver_event(const struct pmucat_driver_event *event, void *context)
{
	struct driver_event_query *query = context;

	query->event = *event;
	return pmucat_span_equals(query->name, event->name);
}

static bool find_driver_event(const struct pmucat_lookup *lookup, const struct pmucat_core *core,
			      struct driver_event_query *query)
{
	const struct pmucat_pmu_desc *desc;
	const char *cpu;

	if (!core->entry)
		return false;
	desc = &core->entry->catalog->core;
	cpu = pmucat_entry_get_target_cpu(core->entry, lookup->cpu);
	query->name = lookup->name;
	return desc->family->for_each_driver_event &&
	       desc->family->for_each_driver_event(desc, cpu, match_driver_event, query);
}

static bool has_event_file(const struct pmucat_lookup *lookup, const struct pmucat_core *core,
			   const char *suffix)
{
	char text[PMUCAT_EVENT_FILE_SIZE];

	return core->pmu && pmucat_read_event_file(core->pmu, lookup->name, suffix, text);
}

/* Without a catalog, the PMU's sysfs directory suffices for a raw event or for terms alone. */
static bool parse_raw_core_event(const struct pmucat_lookup *lookup, const struct pmucat_core *core,
				 u64 *config)
{
	if (core->entry || !core->pmu)
		return false;
	if (!lookup->name.length)
		return lookup->parsed.terms.count || lookup->syntax_err;
	return !pmucat_parse_raw_event(lookup->parsed.string, lookup->name, config, NULL);
}

static int encode_core_config(const struct pmucat_lookup *lookup, const struct pmucat_core *core)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	const struct pmucat_terms *terms = &lookup->parsed.terms;
	struct pmucat_code *config = &encoding->config;
	struct driver_event_query query;

	if (has_event_file(lookup, core, ""))
		return pmucat_encode_sysfs_event(core->pmu, lookup->name, terms, config,
						 lookup->error);
	if (parse_raw_core_event(lookup, core, &config->config))
		return pmucat_encode_terms(core->pmu, NULL, terms, config, lookup->error);
	if (!find_driver_event(lookup, core, &query) || (core->pmu && query.event.needs_file))
		return pmucat_fail(lookup->error, -EOPNOTSUPP,
				   "the driver of %s does not offer %.*s on this host",
				   get_core_pmu_name(core), PMUCAT_SPAN_ARGS(lookup->name));
	config->config = query.event.config;
	config->config1 = query.event.config1;
	encoding->name = pmucat_span_from_string(query.event.name);
	return pmucat_encode_terms(NULL, encoding->desc, terms, config, lookup->error);
}

static int encode_core_event(struct pmucat_lookup *lookup, const struct pmucat_core *core)
{
	/* Raw terms would lose an event's scale, so a scaled event keeps its name for perf. */
	bool has_catalog = core->entry && !has_event_file(lookup, core, ".scale");
	struct pmucat_encoding *encoding = lookup->encoding;
	struct pmucat_code *config = &encoding->config;
	int err;

	if (has_catalog)
		encoding->desc = &core->entry->catalog->core;
	*config = (struct pmucat_code){ .type = PERF_TYPE_RAW, .nr_configs = 2 };
	err = pmucat_lookup_init_encoding(lookup, has_catalog ? PMUCAT_EVENT_TYPE_DRIVER :
								PMUCAT_EVENT_TYPE_SYSFS);
	if (err)
		return err;
	err = encode_core_config(lookup, core);
	if (!err && has_catalog) {
		config->nr_configs = encoding->desc->nr_configs;
		err = pmucat_config_validate(encoding->desc, config,
					     pmucat_entry_get_target_cpu(core->entry, lookup->cpu),
					     lookup->error);
		if (!err)
			err = pmucat_bind_encoding_to_pmu(lookup->set, core->entry, lookup->cpu,
							  encoding, lookup->error);
	} else if (!err) {
		config->type = core->pmu->type;
		config->flags |= PMUCAT_ON_HOST;
		encoding->pmu = pmucat_span_from_string(core->pmu->name);
	}
	return pmucat_lookup_set_error_span(lookup, err);
}

/* The module's alias for a catalog event must not hide the error that the catalog reported. */
static bool is_catalog_event(const struct pmucat_lookup *lookup)
{
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;
	bool found = false;

	if (!lookup->pmu_list->nr_cores || !lookup->nr_cores ||
	    pmucat_selection_get(lookup->set, NULL, &selection, NULL))
		return false;
	pmucat_for_each_candidate(candidate, selection)
		found |= candidate->active_types && pmucat_is_bound(candidate->entry->binding) &&
			 pmucat_has_base_event(pmucat_candidate_get_desc(candidate), lookup->name,
					       0);
	pmucat_selection_put(lookup->set, selection);
	return found;
}

/* Returns 1 if no core driver has the event. */
static noinline int encode_driver_event(struct pmucat_lookup *lookup)
{
	const struct pmucat_core *end = lookup->cores + lookup->nr_cores, *found = NULL;
	struct driver_event_query query;
	u64 config;

	if (is_catalog_event(lookup))
		return 1;
	for (const struct pmucat_core *core = lookup->cores; core < end; core++) {
		if (!has_event_file(lookup, core, "") &&
		    !parse_raw_core_event(lookup, core, &config) &&
		    !find_driver_event(lookup, core, &query))
			continue;
		if (found)
			return report_ambiguous_core(lookup, found, core);
		found = core;
	}
	return found ? encode_core_event(lookup, found) : 1;
}

/* Rules out the core drivers' events first, to avoid loading an extension for them. */
static noinline bool may_be_uncore_entry(const struct pmucat_lookup *lookup)
{
	struct driver_event_query query;

	if (!lookup->name.length || (lookup->pmu.length && lookup->nr_cores))
		return false;
	for (u32 i = 0; i < lookup->nr_cores; i++)
		if (find_driver_event(lookup, &lookup->cores[i], &query))
			return false;
	return true;
}

static int dispatch_event_encoding(struct pmucat_lookup *lookup)
{
	struct pmucat_encoding *encoding = lookup->encoding;
	bool has_pmu = lookup->pmu.length;
	int err;

	/* After a PMU prefix, perf prefers a driver's event to the generic event of that name. */
	if ((!has_pmu || (lookup->nr_cores && !has_event_file(lookup, lookup->cores, ""))) &&
	    pmucat_find_generic_event(lookup->name, encoding)) {
		if (pmucat_is_generic_event(encoding))
			return encode_generic_event(lookup);
		return has_pmu ? 1 : encode_software_event(lookup);
	}
	err = may_be_uncore_entry(lookup) ? pmucat_uncore_encode_catalog_event(lookup) : 1;
	if (err <= 0)
		return err;
	err = encode_driver_event(lookup);
	if (err <= 0 || (has_pmu && lookup->nr_cores))
		return err;
	return pmucat_uncore_encode_driver_event(lookup);
}

int pmucat_encode_fallback(struct pmucat_set *set, const char *cpu, struct pmucat_span string,
			   struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	struct pmucat_lookup lookup __uninitialized;
	int err;

	/* @parsed is most of the structure, and needs no zeroing. */
	memset(&lookup, 0, offsetof(struct pmucat_lookup, parsed));
	lookup.set = set;
	lookup.cpu = cpu;
	lookup.encoding = encoding;
	lookup.error = error;
	*encoding = (struct pmucat_encoding){
		.desc = &pmucat_perf_catalog.core,
		.config.nr_configs = 2,
		.string = string,
	};
	lookup.syntax_err = pmucat_parse_event_terms(&lookup.parsed, string, error);
	if (!lookup.parsed.head.length)
		return 1;
	err = resolve_catalog_and_pmu(&lookup);
	if (err)
		return err;
	return dispatch_event_encoding(&lookup);
}
