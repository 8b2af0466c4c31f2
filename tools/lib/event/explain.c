// SPDX-License-Identifier: GPL-2.0 OR MIT
/* pmucat_explain(): describes an event string in each catalog that it matches. */
#include "core/event/decode.h"
#include "core/event/format.h"
#include "core/event/generic.h"
#include "core/event/uncore_encoding.h"
#include "core/sched/describe.h"
#include "lib/catalog/extension.h"
#include "pmus/pmus.h"
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"

#define EXACT_INSTRUCTION	FIELD_PREP(PMUCAT_PRECISE, 2)

struct explainer {
	struct pmucat *cat;
	pmucat_explanation_visit_t *callback;
	void *context;
	struct pmucat_explanation explanation;
	char base_event[PMUCAT_MAX_EVENT_NAME + 1];
};

/* Sets @explainer->base_event from @name. Returns the base event's own entry, or nullptr. */
static const struct pmucat_event *set_base_event_name(struct explainer *explainer, const char *name)
{
	const struct pmucat_event *entry;
	char *base_event = explainer->base_event;

	snprintf(base_event, sizeof(explainer->base_event), "%.*s", (int)strcspn(name, "."), name);
	entry = pmucat_names_find_entry(&explainer->explanation.catalog->core, base_event);
	if (!entry || strchr(entry->name, '.'))
		return nullptr;
	strscpy(base_event, entry->name, sizeof(explainer->base_event));
	/* OFFCORE_RESPONSE_1 has the umasks of OFFCORE_RESPONSE. */
	if (entry->role == PMUCAT_BASE_EVENT && hweight32(entry->offcore) == 1 &&
	    strrchr(entry->name, '_'))
		*strrchr(base_event, '_') = '\0';
	return entry;
}

/* An event that needs a umask does not encode, but can be shown with its umasks. */
static bool explain_base_event(struct explainer *explainer, const char *name)
{
	struct pmucat_explanation *explanation = &explainer->explanation;
	const struct pmucat_event *umask;

	explanation->event = set_base_event_name(explainer, name);
	umask = pmucat_catalog_next_mask(explanation->catalog, explainer->base_event, nullptr);
	if (umask)
		memcpy(explainer->base_event, umask->name, strlen(explainer->base_event));
	else if (!explanation->event || pmucat_event_is_countable(explanation->event))
		return false;
	explanation->name = explainer->base_event;
	explainer->callback(explanation, explainer->context);
	return true;
}

/* A placeholder for an event that has no catalog entry. */
static struct pmucat_event make_fallback_entry(const struct pmucat_encoding *encoding,
					       const char *name)
{
	bool is_generic = pmucat_is_generic_event(encoding) ||
			  encoding->event_type >= PMUCAT_EVENT_TYPE_SOFTWARE;

	return (struct pmucat_event){
		.name = name,
		.topic = is_generic ? "generic" : "driver",
		.description = is_generic ? pmucat_get_generic_description(encoding) :
					    "An event that the kernel's driver defines.",
		.config = encoding->config.config,
	};
}

static void explain_uncore_event(struct explainer *explainer,
				 const struct pmucat_encoding *encoding,
				 struct pmucat_event *described, struct pmucat_uncore_event *uncore)
{
	const struct pmucat_uncore_entry *entry = pmucat_uncore_find_equivalent_entry(encoding);
	const struct pmucat_uncore_desc *desc = encoding->uncore.desc;

	explainer->explanation.catalog = pmucat_get_extension_owner(explainer->cat,
								    desc->extension);
	described->topic = desc->pmu;
	if (!entry) {
		if (encoding->uncore.entry)
			described->description = "A combination of umasks.";
		else if (!encoding->name.length)
			described->description = "";
		return;
	}
	*uncore = pmucat_entry_to_uncore_event(explainer->cat, desc->extension, entry);
	explainer->explanation.uncore = uncore;
	described->description = entry->description;
	described->flags = uncore->is_deprecated ? PMUCAT_EVENT_DEPRECATED : 0;
}

/* The "perf record" options, quoted for a shell, that sample @entry as its vendor recommends. */
static void format_perf_record_options(const struct pmucat_encoding *encoding,
				       const struct pmucat_event *entry, struct pmucat_text *text)
{
	const struct pmucat_pmu_desc *desc = encoding->desc;
	struct pmucat_encoding sampled = *encoding, aux_event = *encoding;
	struct pmucat_code *config = &sampled.config;
	bool is_latency = desc->family == &pmucat_x86_family &&
			  encoding->event_type <= PMUCAT_EVENT_TYPE_DRIVER && config->config1 &&
			  (config->config & pmucat_desc_get_selector_bits(desc)) ==
				  pmucat_x86_get_mem_loads_config(desc);

	if (!is_latency && !(entry && (entry->period || entry->flags & PMUCAT_EVENT_PRECISE)))
		return;
	if (encoding->binding && config->type == PMUCAT_TYPE_NONE)
		return;

	/* A label would need nested quotes. */
	config->flags &= ~(PMUCAT_LABELLED | PMUCAT_WEAK);
	if (entry && entry->period && !(config->flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY))) {
		config->flags |= PMUCAT_PERIOD;
		config->period = entry->period;
	}
	/* Before Ice Lake, the kernel rejects a precise event that has a filter. */
	if (!PMUCAT_PRECISE_IP(config->flags) &&
	    (is_latency ||
	     (entry->flags & PMUCAT_EVENT_PRECISE && entry->config == config->config)))
		config->flags |= EXACT_INSTRUCTION;

	if (is_latency ||
	    (entry->flags & PMUCAT_EVENT_HAS_ADDRESS && PMUCAT_PRECISE_IP(config->flags)))
		pmucat_text_add(text, is_latency ? "-d -W " : "-d ");
	pmucat_text_add(text, "-e '");
	/* Golden Cove's driver samples load latency only in a group that mem-loads-aux leads. */
	if (is_latency && pmucat_x86_get_driver(desc, pmucat_encoding_get_host_cpu(encoding)) ==
				  &pmucat_golden_cove) {
		aux_event.config = (struct pmucat_code){
			.config = X86_LOADS_AUX,
			.type = config->type,
			.flags = config->flags & PMUCAT_EXCLUDE_ALL,
		};
		pmucat_text_add(text, "{");
		pmucat_format_perf_string(&aux_event, text);
		pmucat_text_add(text, ",");
		pmucat_format_perf_string(&sampled, text);
		pmucat_text_add(text, "}");
	} else {
		pmucat_format_perf_string(&sampled, text);
	}
	pmucat_text_add(text, "'");
}

static int explain_encoding(struct explainer *explainer, struct pmucat_encoding *encoding,
			    struct pmucat_error *error)
{
	struct pmucat_explanation *explanation = &explainer->explanation;
	char terms[PMUCAT_NAME_SIZE], counters[PMUCAT_MESSAGE_SIZE], record[PMUCAT_PERF_SIZE];
	const struct pmucat_pmu_desc *desc = encoding->desc;
	struct pmucat_set *set = &explainer->cat->set;
	struct pmucat_spelling names;
	const struct pmucat_event *base_event;
	struct pmucat_uncore_event uncore;
	struct pmucat_event other;
	struct pmucat_text text;
	int err;

	if (pmucat_encoding_has_catalog(encoding)) {
		err = pmucat_find_overlay_base(set, set->cpu,
					       pmucat_set_find_name(set, desc->catalog->name),
					       &encoding->base_desc, error);
		if (err)
			return err;
	}
	pmucat_format_spellings(encoding, &names);
	text = pmucat_text_init(terms, sizeof(terms));
	if (encoding->event_type <= PMUCAT_EVENT_TYPE_DRIVER)
		pmucat_format_terms(desc, &encoding->config, &text);
	else if (encoding->uncore.desc && (encoding->uncore.entry || !encoding->name.length))
		pmucat_format_sysfs_terms(encoding, &text);
	text = pmucat_text_init(counters, sizeof(counters));
	if (pmucat_has_uncore_desc(encoding) && !(encoding->config.flags & PMUCAT_NO_COUNTER))
		pmucat_describe_uncore_constraint(encoding, &text);
	else
		pmucat_describe_core_constraint(encoding, &text);

	explanation->catalog = pmucat_get_catalog_for_name(encoding, names.name);
	if (encoding->event_type == PMUCAT_EVENT_TYPE_CATALOG) {
		explanation->named = encoding->event ?: pmucat_names_find_entry(desc, names.name);
		base_event = set_base_event_name(explainer, names.name);
		explanation->event = explanation->named ?: base_event;
	} else {
		*explainer->base_event = '\0';
		other = make_fallback_entry(encoding, names.name);
		explanation->event = &other;
	}
	if (pmucat_has_uncore_desc(encoding))
		explain_uncore_event(explainer, encoding, &other, &uncore);
	text = pmucat_text_init(record, sizeof(record));
	format_perf_record_options(encoding, explanation->named, &text);
	explanation->record = *record && !text.overflow ? record : nullptr;
	explanation->name = names.name;
	explanation->code = &encoding->config;
	explanation->pmu = names.pmu;
	explanation->is_uncore = encoding->event_type == PMUCAT_EVENT_TYPE_UNCORE;
	explanation->terms = terms;
	explanation->counters = counters;
	explanation->perf = names.perf;
	explainer->callback(explanation, explainer->context);
	return 0;
}

static const char *skip_pmu_prefix(const char *input)
{
	const char *end = input + strcspn(input, ":/");

	if (*end == '/')
		return end + 1;
	return strncmp(end, "::", 2) ? input : end + 2;
}

/* @catalog is the one that @input names, or nullptr if that is not known yet. */
static int explain_string(struct explainer *explainer, const struct pmucat_catalog *catalog,
			  const char *input, struct pmucat_error *error)
{
	char name[PMUCAT_MAX_EVENT_NAME + 1], rest;
	const char *event = skip_pmu_prefix(input);
	struct pmucat_encoding encoding;
	bool is_base_event = sscanf(event, " %127[^ /]%*[ /]%c", name, &rest) == 1 &&
			     !strpbrk(event, ":.,=");
	int err;

	explainer->explanation = (struct pmucat_explanation){
		.catalog = catalog,
		.stem = explainer->base_event,
		.is_stem = is_base_event,
	};
	err = pmucat_encode_local(explainer->cat, input, &encoding, error);
	if (err == -EINVAL && catalog && is_base_event && explain_base_event(explainer, name))
		return 0;
	if (err)
		return err;
	return explain_encoding(explainer, &encoding, error);
}

/* Explains @input in the catalog @entry, which replaces the prefix of @length bytes. */
static bool explain_in_catalog(struct explainer *explainer, const struct pmucat_set_entry *entry,
			       const char *input, size_t length)
{
	char string[PMUCAT_ID_SIZE + 2 + PMUCAT_MAX_STRING];

	snprintf(string, sizeof(string), "%s%s%s", entry->catalog->name,
		 length ? "" : "::", input + length);
	return !explain_string(explainer, entry->catalog, string, nullptr);
}

/* A hybrid CPU has several catalogs that may match @input. True if any has the event. */
static bool explain_in_each_catalog(struct explainer *explainer, const char *input)
{
	size_t length = skip_pmu_prefix(input) == input ? 0 : strcspn(input, ":/ \t");
	struct pmucat_set *set = &explainer->cat->set;
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;
	const struct pmucat_set_entry *named;
	char prefix[PMUCAT_ID_SIZE];
	bool found = false;

	snprintf(prefix, sizeof(prefix), "%.*s", (int)length, input);
	named = pmucat_set_find_name(set, prefix);
	if (named)
		return explain_in_catalog(explainer, named, input, length);
	if (pmucat_selection_get(set, set->cpu, &selection, nullptr))
		return false;
	pmucat_for_each_candidate(candidate, selection)
		if (candidate->active_types &&
		    (!length ||
		     pmucat_entry_has_pmu(candidate->entry, pmucat_span_from_string(prefix))))
			found |= explain_in_catalog(explainer, candidate->entry, input, length);
	pmucat_selection_put(set, selection);
	return found;
}

int pmucat_explain(struct pmucat *cat, const char *event, pmucat_explanation_visit_t *callback,
		   void *context, struct pmucat_error *error)
{
	struct explainer explainer = { .cat = cat, .callback = callback, .context = context };
	int err = explain_string(&explainer, nullptr, event, error);

	if ((err == -EINVAL || err == -ENOTUNIQ) && explain_in_each_catalog(&explainer, event))
		return 0;
	return err;
}
