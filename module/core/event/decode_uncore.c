// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/decode.h"
#include "core/event/fallback.h"
#include "core/event/sysfs.h"
#include "core/host/pmu_name.h"

struct decoder {
	const struct pmucat_pmu *instance;
	const struct pmucat_code *value;
	struct pmucat_match *matches;
	u32 capacity;
	u32 count;
	char string[PMUCAT_ID_SIZE + sizeof("/config=0/")];
	struct pmucat_encoding encoding;
	struct pmucat_terms terms;
};

/* The fields that may be added to any event. */
static const char *const modifiers[] = { "edge", "inv", "thresh", "threshold", "cmask", "tid_en" };

/* Appends the modifiers that make @config equal the value; none if @text is NULL. True if equal. */
static bool complete_with_modifiers(const struct decoder *decoder, struct pmucat_code *config,
				    struct pmucat_text *text)
{
	struct pmucat_field field;

	for (size_t i = 0; text && i < ARRAY_SIZE(modifiers); i++) {
		if (!pmucat_find_term_field(decoder->instance, NULL,
					    pmucat_span_from_string(modifiers[i]), &field) ||
		    field.word || config->config & field.bits ||
		    !(decoder->value->config & field.bits))
			continue;
		config->config |= decoder->value->config & field.bits;
		pmucat_text_printf(text, ":%s=0x%llx", modifiers[i],
				   pmucat_field_get_value(&field, config));
	}
	return pmucat_config_has_same_words(config, decoder->value);
}

static void add_entry_if_matching(struct decoder *decoder, const struct pmucat_uncore_entry *entry,
				  bool with_modifiers)
{
	const struct pmucat_catalog *catalog = decoder->encoding.uncore.desc->extension->catalog;
	struct pmucat_match *match = &decoder->matches[decoder->count];
	struct pmucat_code config = { };
	struct pmucat_text event;

	if (!pmucat_terms_parse(&decoder->terms, entry->terms) ||
	    pmucat_encode_terms(decoder->instance, NULL, &decoder->terms, &config, NULL) ||
	    config.config & ~decoder->value->config)
		return;
	event = pmucat_text_init(match->event, sizeof(match->event));
	pmucat_text_printf(&event, "%s::%s", catalog->name, entry->name);
	if (!complete_with_modifiers(decoder, &config, with_modifiers ? &event : NULL))
		return;
	strscpy(match->name, entry->name, sizeof(match->name));
	decoder->count++;
}

static void collect_matching_entries(struct decoder *decoder, bool with_modifiers)
{
	const struct pmucat_uncore_desc *desc = decoder->encoding.uncore.desc;
	const struct pmucat_uncore_entry *entry;

	/* Prefer names that are neither deprecated nor experimental. */
	for (u32 flags = 0; flags <= PMUCAT_UNCORE_ENTRY_FLAGS; flags++) {
		pmucat_for_each_uncore_entry(entry, desc->extension) {
			if (decoder->count < decoder->capacity && entry->flags == flags &&
			    pmucat_uncore_desc_has_entry(desc, entry))
				add_entry_if_matching(decoder, entry, with_modifiers);
			cond_resched();
		}
	}
}

static int decode_on_pmu(struct decoder *decoder, struct pmucat_set *set, struct pmucat_span pmu,
			 struct pmucat_error *error)
{
	struct pmucat_encoding *encoding = &decoder->encoding;

	/* Encoding a dummy event finds the PMU's description and its first instance. */
	snprintf(decoder->string, sizeof(decoder->string), "%.*s/config=0/", PMUCAT_SPAN_ARGS(pmu));
	if (pmucat_encode_fallback(set, set->cpu, pmucat_span_from_string(decoder->string),
				   encoding, NULL) ||
	    !encoding->uncore.desc)
		return 0;
	decoder->instance = encoding->uncore.first_instance;
	if (!decoder->instance)
		return pmucat_fail(error, -ENODEV,
				   "decoding needs the sysfs format of PMU %s, which this host lacks",
				   encoding->uncore.desc->pmu);
	collect_matching_entries(decoder, false);
	if (!decoder->count)
		collect_matching_entries(decoder, true);
	if (!decoder->count)
		return pmucat_fail(error, -ENOENT, "PMU %s has no event with the value 0x%llx",
				   encoding->uncore.desc->pmu, decoder->value->config);
	return decoder->count;
}

int pmucat_decode_uncore_value(struct pmucat_set *set, struct pmucat_span name,
			       const struct pmucat_code *value, struct pmucat_match *matches,
			       u32 capacity, struct pmucat_error *error)
{
	struct decoder *decoder;
	int result;

	if (name.length >= PMUCAT_ID_SIZE || !capacity)
		return -ENODEV;
	decoder = kvzalloc(sizeof(*decoder), GFP_KERNEL);
	if (!decoder)
		return pmucat_fail(error, -ENOMEM, "out of memory for the uncore decoder");
	decoder->value = value;
	decoder->matches = matches;
	decoder->capacity = capacity;
	result = decode_on_pmu(decoder, set, name, error);
	kvfree(decoder);
	return result ?: -ENODEV;
}
