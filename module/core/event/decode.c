// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * In order of preference, a value decodes to one entry, to one entry with modifiers, to a
 * combination of umasks with modifiers, or to raw terms.
 */
#include "core/event/decode.h"
#include "core/event/format.h"
#include "core/event/generic.h"
#include "core/event/parse.h"
#include "core/event/uncore_encoding.h"

#define MAX_CANDIDATES	32

struct combination {
	const struct pmucat_event **entries; /* MAX_CANDIDATES of them */
	u32 count;
	u32 chosen;                 /* bit n: entries[n] is part of the name */
	struct pmucat_code covered; /* the union of the chosen entries */
	u64 register_bits;          /* the bits of config that only select an offcore register */
	u8 offcore;                 /* BIT(n) if the value selects offcore register n */
};

static struct pmucat_code clear_modifiers(const struct pmucat_pmu_desc *desc,
					  const struct pmucat_code *config)
{
	const u64 *modifiers = desc->role_bits[PMUCAT_FIELD_MODIFIER];

	return (struct pmucat_code){
		.config = config->config & ~modifiers[0],
		.config1 = config->config1 & ~modifiers[1],
	};
}

static const struct pmucat_event *find_entry_by_config(const struct pmucat_pmu_desc *desc,
						       const struct pmucat_code *config)
{
	struct pmucat_code unmodified = clear_modifiers(desc, config);
	const struct pmucat_event *exact = pmucat_values_find_exact(desc, config->config,
								    config->config1);

	return exact ?: pmucat_values_find_exact(desc, unmodified.config, unmodified.config1);
}

/* Appends the modifiers that @named_config lacks, each with a value so that it is not a umask. */
static void append_modifiers(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			     const struct pmucat_code *named_config, struct pmucat_text *text)
{
	const struct pmucat_field *field;

	if (pmucat_config_has_same_words(config, named_config))
		return;
	pmucat_for_each_field(field, desc) {
		u64 value;

		if (field->role != PMUCAT_FIELD_MODIFIER ||
		    !(pmucat_field_get_word(field, config) &
		      ~pmucat_field_get_word(field, named_config) & field->bits))
			continue;
		value = pmucat_field_get_value(field, config);
		pmucat_text_add(text, ":");
		pmucat_text_add(text, field->name);
		pmucat_text_add(text, "=");
		if (value < 10)
			pmucat_text_add_bytes(text, &"0123456789"[value], 1);
		else
			pmucat_text_add_hex(text, value);
	}
}

/* Whether @config has all bits of @entry, and the same value for each modifier that @entry sets. */
static bool is_entry_subset(const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry,
			    const struct pmucat_code *config, u64 register_bits)
{
	struct pmucat_code entry_config = pmucat_event_to_config(entry);
	const struct pmucat_field *field;

	if (entry->config & ~config->config & ~register_bits || entry->config1 & ~config->config1)
		return false;
	if (!(entry->config & desc->role_bits[PMUCAT_FIELD_MODIFIER][0]))
		return true;
	pmucat_for_each_field(field, desc) {
		u64 bits = pmucat_field_get_word(field, &entry_config) & field->bits;

		if (field->role == PMUCAT_FIELD_MODIFIER && bits &&
		    bits != (pmucat_field_get_word(field, config) & field->bits))
			return false;
	}
	return true;
}

static void collect_umasks(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			   struct combination *combination)
{
	const struct pmucat_event *entry;
	u64 key = config->config;

	combination->offcore = pmucat_desc_get_offcore_bit(desc, key);
	if (combination->offcore) {
		const struct pmucat_register *first = pmucat_desc_find_offcore_msr(desc, 0);

		/* An entry that is valid for both registers has the first register's code. */
		combination->register_bits = pmucat_desc_get_selector_bits(desc);
		key = first ? first->config : key;
		entry = pmucat_values_find_exact(desc, key, config->config1);
		if (entry) {
			combination->entries[combination->count++] = entry;
			return;
		}
	}

	pmucat_for_each_with_code(entry, desc, key)
		if (combination->count < MAX_CANDIDATES && entry->role != PMUCAT_BASE_EVENT &&
		    !entry->offcore == !combination->offcore &&
		    is_entry_subset(desc, entry, config, combination->register_bits))
			combination->entries[combination->count++] = entry;
}

/* A greedy set cover of the bits of @config. True if only modifier bits remain uncovered. */
static bool choose_umask_cover(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       struct combination *combination)
{
	struct pmucat_code unmodified = clear_modifiers(desc, config);
	struct pmucat_code *covered = &combination->covered;

	covered->config = config->config & combination->register_bits;
	for (;;) {
		u32 best = 0, best_gain = 0;

		for (u32 i = 0; i < combination->count; i++) {
			const struct pmucat_event *entry = combination->entries[i];
			u32 gain = hweight64(entry->config & config->config & ~covered->config) +
				   hweight64(entry->config1 & ~covered->config1);

			if (gain > best_gain) {
				best_gain = gain;
				best = i;
			}
		}
		if (!best_gain)
			break;
		combination->chosen |= BIT(best);
		covered->config |= combination->entries[best]->config & config->config;
		covered->config1 |= combination->entries[best]->config1;
	}
	return combination->chosen && !(unmodified.config & ~covered->config) &&
	       !(unmodified.config1 & ~covered->config1);
}

static void format_umasks(const struct combination *combination, struct pmucat_text *text)
{
	const struct pmucat_event *first = combination->entries[__ffs(combination->chosen)];
	u32 chosen, offcore = U8_MAX;

	for (chosen = combination->chosen; chosen; chosen &= chosen - 1)
		offcore &= combination->entries[__ffs(chosen)]->offcore;

	if (combination->offcore == BIT(1) && offcore & BIT(0))
		pmucat_text_add(text, "OFFCORE_RESPONSE_1");
	else
		pmucat_text_add_bytes(text, first->name, strcspn(first->name, "."));
	for (chosen = combination->chosen; chosen; chosen &= chosen - 1)
		pmucat_text_add(text, strchrnul(combination->entries[__ffs(chosen)]->name, '.'));
}

/* Only the parser knows which umasks may be combined, so each generated name is parsed. */
static bool name_encodes_to_config(const struct pmucat_pmu_desc *desc,
				   const struct pmucat_text *text, size_t start,
				   const struct pmucat_code *config)
{
	struct pmucat_input input = { .string = pmucat_make_span(text->buffer, text->length),
				      .start = start };
	struct pmucat_encoding encoding;

	return !text->overflow && !pmucat_parse_event(desc, NULL, &input, &encoding, NULL) &&
	       pmucat_config_has_same_words(&encoding.config, config) &&
	       encoding.config.flags == (config->flags & PMUCAT_EXCLUDE_ALL);
}

static void truncate_text(struct pmucat_text *text, size_t length)
{
	memset(text->buffer + length, 0, text->length - length);
	text->length = length;
	text->overflow = false;
}

/* Appends a combination and its modifiers. Returns the length without the modifiers, or 0. */
static size_t format_combined_umasks(const struct pmucat_pmu_desc *desc,
				     const struct pmucat_code *config, struct pmucat_text *text)
{
	struct pmucat_code without_flags = *config;
	size_t start = text->length, length;
	const struct pmucat_event *entries[MAX_CANDIDATES];
	struct combination combination = { .entries = entries };

	without_flags.flags = 0;
	collect_umasks(desc, config, &combination);
	if (!choose_umask_cover(desc, config, &combination))
		return 0;

	format_umasks(&combination, text);
	length = text->length - start;
	append_modifiers(desc, config, &combination.covered, text);
	if (length < PMUCAT_NAME_SIZE && name_encodes_to_config(desc, text, start, &without_flags))
		return length;
	truncate_text(text, start);
	return 0;
}

/* Appends the base event, if all the entries that are nearest to @config have the same one. */
static bool format_base_event(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			      struct pmucat_text *text)
{
	const struct pmucat_event *entry, *first = NULL;
	u64 must_equal = 0;
	size_t length = 0;

	pmucat_for_each_with_code(entry, desc, config->config)
		if (!((entry->config ^ config->config) & pmucat_desc_get_selector_bits(desc)))
			must_equal = pmucat_desc_get_selector_bits(desc);

	pmucat_for_each_with_code(entry, desc, config->config) {
		if ((entry->config ^ config->config) & must_equal)
			continue;
		if (!first) {
			first = entry;
			length = strcspn(first->name, ".");
		} else if (strncmp(first->name, entry->name, length) && !entry->offcore) {
			return false;
		}
	}
	if (first)
		pmucat_text_add_bytes(text, first->name, length);
	return first;
}

/* The offcore entry that equals @config except that it has the first register's code. */
static const struct pmucat_event *find_other_register_entry(const struct pmucat_pmu_desc *desc,
							    const struct pmucat_code *config)
{
	u8 offcore = pmucat_desc_get_offcore_bit(desc, config->config);
	const struct pmucat_register *first = offcore ? pmucat_desc_find_offcore_msr(desc, 0) :
							NULL;
	const struct pmucat_event *entry;
	struct pmucat_code moved = *config;

	if (!first)
		return NULL;
	moved.config = (moved.config & ~pmucat_desc_get_selector_bits(desc)) | first->config;
	entry = find_entry_by_config(desc, &moved);
	return entry && entry->offcore & offcore ? entry : NULL;
}

struct driver_name_query {
	const struct pmucat_code *value;
	struct pmucat_text *text;
};

static bool append_name_if_same_config(const struct pmucat_driver_event *event, void *context)
{
	const struct driver_name_query *query = context;

	if (event->config != query->value->config || event->config1 != query->value->config1)
		return false;
	pmucat_text_add(query->text, event->name);
	return true;
}

static bool append_driver_name(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       struct pmucat_text *text)
{
	struct driver_name_query query = { .value = config, .text = text };

	return desc->family->for_each_driver_event &&
	       desc->family->for_each_driver_event(desc, NULL, append_name_if_same_config, &query);
}

static void append_fallback_name(const struct pmucat_encoding *encoding, struct pmucat_text *text)
{
	const struct pmucat_uncore_entry *entry = pmucat_uncore_find_equivalent_entry(encoding);
	const struct pmucat_uncore *uncore = &encoding->uncore;

	if (entry)
		pmucat_text_add(text, entry->name);
	else if (uncore->entry)
		pmucat_text_printf(text, "%s+0x%x", uncore->entry->name,
				   uncore->added_umask ?: uncore->added_ch_mask);
	else if (pmucat_is_generic_event(encoding) ||
		 encoding->event_type >= PMUCAT_EVENT_TYPE_SOFTWARE)
		pmucat_format_generic_name(encoding, text);
	else if (encoding->name.length)
		pmucat_text_add_span(text, encoding->name);
	else
		pmucat_format_sysfs_terms(encoding, text);
}

void pmucat_format_event_name(const struct pmucat_encoding *encoding, struct pmucat_text *text)
{
	const struct pmucat_event *entry = encoding->event;
	size_t start = text->length, length;

	if (unlikely(encoding->event_type != PMUCAT_EVENT_TYPE_CATALOG)) {
		append_fallback_name(encoding, text);
		return;
	}
	entry = entry ?: find_entry_by_config(encoding->desc, &encoding->config);
	if (entry) {
		pmucat_text_add(text, entry->name);
		return;
	}
	length = format_combined_umasks(encoding->desc, &encoding->config, text);
	entry = length ? NULL : find_other_register_entry(encoding->desc, &encoding->config);
	if (length)
		truncate_text(text, start + length);
	else if (entry)
		pmucat_text_add(text, entry->name);
	else if (!append_driver_name(encoding->desc, &encoding->config, text))
		pmucat_format_terms(encoding->desc, &encoding->config, text);
}

const struct pmucat_catalog *pmucat_get_catalog_for_name(const struct pmucat_encoding *encoding,
							 const char *name)
{
	/* perf's "cycles" differs from the Pentium 4's, so it must not be named p4::cycles. */
	if (pmucat_is_generic_event(encoding) && pmucat_encoding_has_catalog(encoding) &&
	    pmucat_names_find_entry(encoding->desc, name))
		return &pmucat_perf_catalog;
	if (pmucat_has_uncore_desc(encoding))
		return encoding->uncore.desc->extension->catalog;
	return encoding->desc->catalog;
}

void pmucat_format_spellings(const struct pmucat_encoding *encoding, struct pmucat_spelling *names)
{
	struct pmucat_text name = pmucat_text_init(names->name, sizeof(names->name));
	struct pmucat_text perf = pmucat_text_init(names->perf, sizeof(names->perf));
	struct pmucat_text label = pmucat_text_init(names->label, sizeof(names->label));
	struct pmucat_text pmu = pmucat_text_init(names->pmu, sizeof(names->pmu));

	pmucat_format_event_name(encoding, &name);
	strscpy(names->catalog, pmucat_get_catalog_for_name(encoding, names->name)->name,
		sizeof(names->catalog));
	pmucat_format_perf_string(encoding, &perf);
	if (perf.overflow)
		*names->perf = '\0';
	pmucat_text_add_span(&pmu, pmucat_encoding_get_pmu_name(encoding));
	if (encoding->config.flags & PMUCAT_LABELLED)
		pmucat_text_add_span(&label, encoding->label);
}

static struct pmucat_text format_catalog_prefix(const struct pmucat_pmu_desc *desc,
						struct pmucat_match *match)
{
	struct pmucat_text event = pmucat_text_init(match->event, sizeof(match->event));

	pmucat_text_add(&event, desc->catalog->name);
	pmucat_text_add(&event, "::");
	return event;
}

static void format_raw_match(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			     struct pmucat_match *match)
{
	struct pmucat_text event = pmucat_text_init(match->event, sizeof(match->event));

	pmucat_text_printf(&event, "%s/", desc->catalog->name);
	pmucat_format_terms(desc, config, &event);
	pmucat_text_printf(&event, "/%s", pmucat_format_levels(config->flags));
}

static void append_priv_levels(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       struct pmucat_text *event, struct pmucat_match *match)
{
	if (!config->flags)
		return;
	pmucat_text_printf(event, ":%s", pmucat_format_levels(config->flags));
	/* The event may have a umask with the same name as the levels. */
	if (!name_encodes_to_config(desc, event, strlen(desc->catalog->name) + strlen("::"),
				    config))
		format_raw_match(desc, config, match);
}

static void format_entry_match(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       const struct pmucat_event *entry, struct pmucat_match *match)
{
	struct pmucat_text event = format_catalog_prefix(desc, match);
	struct pmucat_code named_config = pmucat_event_to_config(entry);
	size_t length = strlen(entry->name);

	memcpy(match->name, entry->name, length + 1);
	pmucat_text_add_bytes(&event, entry->name, length);
	append_modifiers(desc, config, &named_config, &event);
	append_priv_levels(desc, config, &event, match);
}

static int format_nearest_match(const struct pmucat_pmu_desc *desc,
				const struct pmucat_code *config, struct pmucat_match *match,
				struct pmucat_error *error)
{
	struct pmucat_text name = pmucat_text_init(match->name, sizeof(match->name));
	struct pmucat_text event = format_catalog_prefix(desc, match);
	size_t start = event.length, length = format_combined_umasks(desc, config, &event);
	const struct pmucat_event *moved;

	if (length) {
		pmucat_text_add_bytes(&name, event.buffer + start, length);
		append_priv_levels(desc, config, &event, match);
		return 1;
	}

	if (append_driver_name(desc, config, &name)) {
		/* A catalog event of the same name would shadow the driver's event. */
		if (pmucat_has_base_event(desc, pmucat_span_from_string(match->name), 0))
			format_raw_match(desc, config, match);
		else
			pmucat_text_printf(&event, "%s%s%s", match->name, config->flags ? ":" : "",
					   pmucat_format_levels(config->flags));
		return 1;
	}
	if (!pmucat_values_find_code(desc, config->config) &&
	    !pmucat_desc_find_register(desc, config->config))
		return pmucat_fail(error, -ENOENT, "catalog %s has no event with the code 0x%llx",
				   desc->catalog->name, config->config);
	moved = find_other_register_entry(desc, config);
	if (moved)
		pmucat_text_add(&name, moved->name);
	else if (!format_base_event(desc, config, &name))
		pmucat_format_terms(desc, config, &name);
	format_raw_match(desc, config, match);
	return 1;
}

int pmucat_decode_value(const struct pmucat_pmu_desc *desc, const struct pmucat_code *value,
			struct pmucat_match *matches, u32 capacity, struct pmucat_error *error)
{
	struct pmucat_code config = *value;
	const struct pmucat_event *entry;
	u32 count = 0;
	int err;

	if (!capacity)
		return pmucat_fail(error, -EINVAL, "the array of matches has a capacity of 0");
	config.flags = 0;
	if (desc->family->convert_register)
		desc->family->convert_register(&config);
	err = pmucat_config_validate(desc, &config, NULL, error);
	if (err)
		return err;

	entry = find_entry_by_config(desc, &config);
	if (!entry)
		return format_nearest_match(desc, &config, matches, error);
	do {
		format_entry_match(desc, &config, entry, &matches[count++]);
	} while (count < min_t(u32, capacity, PMUCAT_MAX_MATCHES) &&
		 (entry = pmucat_values_find_next_exact(desc, entry)));
	return count;
}
