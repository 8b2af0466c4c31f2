// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/format.h"
#include "core/event/generic.h"
#include "core/event/uncore_encoding.h"
#include "core/host/pmu_name.h"

void pmucat_format_terms(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			 struct pmucat_text *text)
{
	const struct pmucat_field *field;
	size_t start = text->length;

	pmucat_for_each_field(field, desc) {
		if (!pmucat_desc_needs_term(desc, config, field))
			continue;
		if (text->length > start)
			pmucat_text_add(text, ",");
		pmucat_text_add(text, field->name);
		pmucat_text_add(text, "=");
		pmucat_text_add_hex(text, pmucat_field_get_value(field, config));
	}
}

noinline void pmucat_format_sysfs_terms(const struct pmucat_encoding *encoding,
					struct pmucat_text *text)
{
	struct pmucat_parsed_event parsed;

	pmucat_uncore_get_terms(encoding, &parsed);
	if (encoding->name.length && !encoding->uncore.entry)
		pmucat_text_add_span(text, encoding->name);
	pmucat_terms_format(&parsed.terms, text);
}

struct pmucat_span pmucat_encoding_get_pmu_name(const struct pmucat_encoding *encoding)
{
	if (encoding->event_type != PMUCAT_EVENT_TYPE_CATALOG && encoding->pmu.length)
		return encoding->pmu;
	return pmucat_span_from_string(pmucat_is_bound(encoding->binding) ? encoding->binding->pmu :
									    encoding->desc->pmu);
}

static void format_event_body(const struct pmucat_encoding *encoding, struct pmucat_text *text)
{
	switch (encoding->event_type) {
	case PMUCAT_EVENT_TYPE_CATALOG:
	case PMUCAT_EVENT_TYPE_DRIVER:
		if (encoding->desc->family->has_no_format)
			pmucat_text_printf(text, "r%llx", encoding->config.config);
		else
			pmucat_format_terms(encoding->desc, &encoding->config, text);
		break;
	case PMUCAT_EVENT_TYPE_SYSFS:
	case PMUCAT_EVENT_TYPE_UNCORE:
		pmucat_format_sysfs_terms(encoding, text);
		break;
	default:
		pmucat_format_generic_name(encoding, text);
	}
}

#define TERM_FLAGS	(PMUCAT_PERIOD | PMUCAT_FREQUENCY | PMUCAT_LABELLED | PMUCAT_PER_CORE)
#define WORD_FLAGS	(PMUCAT_EXCLUDE_ALL | (PMUCAT_SETTINGS & ~TERM_FLAGS & ~PMUCAT_WEAK))

static void format_with_pmu(const struct pmucat_encoding *encoding, struct pmucat_span pmu,
			    struct pmucat_span label, struct pmucat_text *text)
{
	bool has_pmu = encoding->event_type > PMUCAT_EVENT_TYPE_DRIVER ?
			       encoding->pmu.length :
			       !encoding->desc->family->has_no_format;
	u32 flags = encoding->config.flags | (label.length ? PMUCAT_LABELLED : 0);

	if (flags & PMUCAT_WEAK)
		pmucat_text_add(text, "{");
	if (has_pmu) {
		pmucat_text_add_span(text, pmu);
		pmucat_text_add(text, "/");
	}
	format_event_body(encoding, text);
	if (flags & TERM_FLAGS) {
		pmucat_text_add(text, has_pmu ? "" : "/");
		pmucat_format_modifier_terms(&encoding->config, label, text);
	}
	if (has_pmu || flags & TERM_FLAGS)
		pmucat_text_add(text, "/");
	else if (flags & WORD_FLAGS)
		pmucat_text_add(text, ":");
	pmucat_format_modifier_word(flags, text);
	if (flags & PMUCAT_WEAK)
		pmucat_text_add(text, "}:W");
}

/* Whether perf would also match @name to a PMU that is not an instance of @uncore->desc. */
static bool matches_other_pmu(const struct pmucat_uncore *uncore, struct pmucat_span name)
{
	const struct pmucat_pmu *pmu = uncore->pmu_list->pmus;

	for (; pmu < uncore->pmu_list->pmus + uncore->pmu_list->count; pmu++)
		if (pmucat_pmu_name_matches(name, pmu->name) &&
		    !pmucat_uncore_desc_has_instance(uncore->desc, pmu))
			return true;
	return false;
}

/* No one name matches exactly these instances, so list several. perf sums events of one label. */
static void format_per_pmu_basename(const struct pmucat_encoding *encoding,
				    struct pmucat_span label, struct pmucat_text *text)
{
	const struct pmucat_pmu *instance = NULL, *first_match;
	const char *separator = "";

	while ((instance = pmucat_uncore_get_next_instance(encoding, instance))) {
		struct pmucat_span name =
			pmucat_get_pmu_basename(pmucat_span_from_string(instance->name));

		if (matches_other_pmu(&encoding->uncore, name))
			name = pmucat_span_from_string(instance->name);
		for (first_match = encoding->uncore.first_instance;
		     !pmucat_pmu_name_matches(name, first_match->name);)
			first_match = pmucat_uncore_get_next_instance(encoding, first_match);
		if (first_match != instance)
			continue;
		pmucat_text_add(text, separator);
		format_with_pmu(encoding, name, label, text);
		separator = ",";
	}
}

void pmucat_format_perf_string(const struct pmucat_encoding *encoding, struct pmucat_text *text)
{
	const struct pmucat_uncore *uncore = &encoding->uncore;
	struct pmucat_span pmu = pmucat_encoding_get_pmu_name(encoding), label = { };
	bool has_comma;

	/* The event is for the host's CPU, but every host PMU would reject or miscount it. */
	if (encoding->binding && encoding->config.type == PMUCAT_TYPE_NONE)
		return;
	if (encoding->config.flags & PMUCAT_LABELLED)
		label = encoding->label;
	if (encoding->event_type != PMUCAT_EVENT_TYPE_UNCORE || !uncore->entry) {
		format_with_pmu(encoding, pmu, label, text);
		return;
	}
	has_comma = memchr(pmu.text, ',', pmu.length);
	if (uncore->first_instance &&
	    (has_comma || (uncore->desc->compat && matches_other_pmu(uncore, pmu))))
		format_per_pmu_basename(encoding,
					label.length ? label :
						       pmucat_span_from_string(uncore->entry->name),
					text);
	else if (!has_comma)
		format_with_pmu(encoding, pmu, label, text);
	/* Only the target host knows its instances' names, so perf must look up the event. */
	else if (pmucat_span_equals(encoding->name, uncore->entry->name) &&
		 encoding->name.text + encoding->name.length ==
			 encoding->string.text + encoding->string.length)
		pmucat_text_add(text, uncore->entry->name);
}

size_t pmucat_format_event_file(const struct pmucat_pmu_desc *desc, u32 index, char *page,
				size_t size)
{
	struct pmucat_code config = pmucat_event_to_config(&desc->events[index]);
	struct pmucat_text text = pmucat_text_init(page, size);

	pmucat_format_terms(desc, &config, &text);
	pmucat_text_add(&text, "\n");
	return text.length;
}

size_t pmucat_format_field_file(const struct pmucat_pmu_desc *desc, u32 index, char *page,
				size_t size)
{
	struct pmucat_text text = pmucat_text_init(page, size);

	pmucat_field_format(&desc->fields[index], &text);
	pmucat_text_add(&text, "\n");
	return text.length;
}
