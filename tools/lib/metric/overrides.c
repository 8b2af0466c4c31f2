// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/format.h"
#include "core/event/sysfs.h"
#include "core/event/uncore_encoding.h"
#include "core/event/uncore_terms.h"
#include "lib/metric/overrides.h"

bool pmucat_split_override_terms(const char *string, struct pmucat_text *base_event,
				 struct pmucat_terms *overrides)
{
	const struct pmucat_term *term;
	struct pmucat_parsed_event parsed;
	const char *rest = string;

	overrides->count = 0;
	if (pmucat_parse_event_terms(&parsed, pmucat_span_from_string(string), nullptr))
		return false;
	pmucat_for_each_term(term, &parsed.terms) {
		const char *start = term->name.text;
		const char *end = start + strcspn(start, ":,/");

		if (!term->has_value)
			continue;
		overrides->list[overrides->count++] = *term;
		/* Drop the separator before the term or, if it is first, the one after it. */
		if (start > rest && start[-1] != '/')
			start--;
		else if (*end == ',')
			end++;
		pmucat_text_add_bytes(base_event, rest, start - rest);
		rest = end;
	}
	pmucat_text_add(base_event, rest);
	return overrides->count && !base_event->overflow;
}

static bool format_core_event(const struct pmucat_encoding *base,
			      const struct pmucat_terms *overrides, struct pmucat_text *text)
{
	struct pmucat_encoding encoding = *base;
	const struct pmucat_term *term;

	pmucat_for_each_term(term, overrides) {
		struct pmucat_field field;

		if (!pmucat_find_term_field(nullptr, base->desc, term->name, &field))
			return false;
		*(u64 *)((char *)&encoding.config + pmucat_get_word_offset(field.word)) &=
			~field.bits;
	}
	/* The formatter omits the bits that no field of this event has, so validate them. */
	if (pmucat_encode_terms(nullptr, base->desc, overrides, &encoding.config, nullptr) ||
	    pmucat_config_validate(base->desc, &encoding.config, nullptr, nullptr))
		return false;
	pmucat_format_perf_string(&encoding, text);
	return true;
}

static void format_uncore_event(const struct pmucat_encoding *base,
				const struct pmucat_terms *overrides, struct pmucat_text *text)
{
	const struct pmucat_uncore *uncore = &base->uncore;
	struct pmucat_terms terms = *overrides;
	struct pmucat_term *term, *base_term;
	bool keeps_name = !uncore->added_umask && !uncore->added_ch_mask;
	struct pmucat_parsed_event base_event;

	pmucat_uncore_get_terms(base, &base_event);
	pmucat_for_each_term(term, &terms) {
		/* Linux's formulas say cmask also where the driver has another name for it. */
		if (pmucat_uncore_is_threshold_term(term->name))
			term->name =
				pmucat_span_from_string(pmucat_uncore_get_threshold_term(uncore));
		base_term = pmucat_terms_find(&base_event.terms, term->name);
		if (base_term) {
			pmucat_terms_remove_at(&base_event.terms, base_term);
			keeps_name = false;
		}
	}
	/* The name carries the table's counter constraints, so keep it if no term conflicts. */
	pmucat_text_printf(text, "%.*s/%s", (int)base->pmu.length, base->pmu.text,
			   keeps_name ? uncore->entry->name : "");
	pmucat_terms_format(&base_event.terms, text);
	pmucat_terms_format(&terms, text);
	pmucat_text_add(text, "/");
}

bool pmucat_format_with_overrides(const struct pmucat_encoding *base,
				  const struct pmucat_terms *overrides, struct pmucat_text *text)
{
	if (base->event_type == PMUCAT_EVENT_TYPE_UNCORE && base->uncore.entry)
		format_uncore_event(base, overrides, text);
	else if (base->event_type != PMUCAT_EVENT_TYPE_CATALOG ||
		 !format_core_event(base, overrides, text))
		return false;
	return text->length && !text->overflow;
}
