// SPDX-License-Identifier: GPL-2.0 OR MIT
/* pmucat_normalize() and pmucat_expand(): an event string in canonical form, and per core type. */
#include "core/event/decode.h"
#include "core/event/format.h"
#include "lib/store/store.h"

/* Only levels follow a colon, where other modifiers could be parsed as umasks. */
static void append_modifiers(const struct pmucat_code *config, const char *label,
			     struct pmucat_text *text)
{
	if (config->flags & PMUCAT_SETTINGS) {
		pmucat_text_add(text, "/");
		pmucat_format_modifier_terms(config, pmucat_span_from_string(label), text);
		pmucat_text_add(text, "/");
	} else if (config->flags & PMUCAT_EXCLUDE_ALL) {
		pmucat_text_add(text, ":");
	}
	pmucat_format_modifier_word(config->flags, text);
	if (config->flags & PMUCAT_WEAK)
		pmucat_text_add(text, "W");
}

static bool is_unmodified_entry(const struct pmucat_encoding *encoding)
{
	struct pmucat_code entry_config;

	if (encoding->event_type != PMUCAT_EVENT_TYPE_CATALOG || !encoding->event)
		return false;
	entry_config = pmucat_event_to_config(encoding->event);
	return pmucat_config_has_same_words(&entry_config, &encoding->config);
}

/* Appends the decoded string that has the name in @names; nothing if it would be raw terms. */
static void append_decoded_name(struct pmucat *cat, const struct pmucat_code *config,
				const struct pmucat_spelling *names, struct pmucat_text *text)
{
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	int count;

	if (!strcmp(names->catalog, pmucat_perf_catalog.name))
		return;
	count = pmucat_decode_code(cat, names->catalog, config, matches, ARRAY_SIZE(matches),
				   nullptr);
	while (count > 0 && strcmp(matches[count - 1].name, names->name))
		count--;
	if (count > 0 && !strchr(matches[count - 1].event, '/'))
		pmucat_text_add(text, matches[count - 1].event);
}

struct description {
	struct pmucat_spelling names;
	bool is_unmodified_entry;
};

static void describe_encoding(const struct pmucat_encoding *encoding, void *context)
{
	struct description *description = context;

	pmucat_format_spellings(encoding, &description->names);
	description->is_unmodified_entry = is_unmodified_entry(encoding);
}

int pmucat_normalize(struct pmucat *cat, const char *event, char *buffer, size_t size,
		     struct pmucat_error *error)
{
	struct pmucat_text text = pmucat_text_init(buffer, size);
	struct pmucat_encoding encoding = { };
	struct description description;
	const struct pmucat_spelling *names = &description.names;
	int err;

	description.is_unmodified_entry = false;
	if (cat->mode == PMUCAT_KERNEL)
		err = pmucat_describe(cat, event, &encoding.config, &description.names, error);
	else
		err = pmucat_store_encode(cat, event, &encoding, describe_encoding, &description,
					  error);
	if (err)
		return err;

	if (description.is_unmodified_entry)
		pmucat_text_printf(&text, "%s::%s", names->catalog, names->name);
	else if (!pmucat_is_generic_event(&encoding))
		append_decoded_name(cat, &encoding.config, names, &text);
	if (text.length)
		append_modifiers(&encoding.config, names->label, &text);
	/* A string without a canonical form, such as a generic event, stays as it is. */
	if (!text.length || text.length > PMUCAT_MAX_STRING || text.overflow) {
		text = pmucat_text_init(buffer, size);
		pmucat_text_add(&text, event);
	}
	return pmucat_check_output_overflow(&text, event, error);
}

/* Formats "NAME:u" as "PMU/NAME/:u", and "NAME/term=1/u" as "PMU/NAME,term=1/u". */
static void qualify_with_pmu(const char *pmu, const char *event, char *string, size_t size)
{
	int length = strcspn(event, ":/");
	const char *rest = event + length;

	if (*rest == '/')
		snprintf(string, size, "%s/%.*s%s%s", pmu, length, event, rest[1] == '/' ? "" : ",",
			 rest + 1);
	else
		snprintf(string, size, "%s/%.*s/%s", pmu, length, event, rest);
}

struct expansion {
	char strings[PMUCAT_MAX_CORE_PMUS][PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE];
	u32 count;
};

/* Keeps the next string if its core has the event. Any other error fails the whole expansion. */
static int keep_expansion_if_known(struct pmucat *cat, struct expansion *expansion)
{
	struct pmucat_encoding encoding;
	int err = pmucat_encode_local(cat, expansion->strings[expansion->count], &encoding,
				      nullptr);

	expansion->count += !err;
	return err == -ENOENT || err == -ENODEV ? 0 : err;
}

static bool has_active_catalog(const struct pmucat_selection *selection, const char *pmu)
{
	const struct pmucat_candidate *candidate;

	pmucat_for_each_candidate(candidate, selection)
		if (candidate->active_types &&
		    pmucat_entry_has_pmu(candidate->entry, pmucat_span_from_string(pmu)))
			return true;
	return false;
}

static const char *find_defining_catalog(struct pmucat *cat,
					 const struct pmucat_selection *selection,
					 const struct pmucat_candidate *base, const char *event)
{
	char string[PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE];
	const struct pmucat_candidate *overlay;
	struct pmucat_encoding encoding;

	pmucat_for_each_candidate(overlay, selection) {
		if (overlay == base || !overlay->active_types ||
		    !pmucat_candidates_share_pmu(overlay, base))
			continue;
		snprintf(string, sizeof(string), "%s::%s", overlay->entry->catalog->name, event);
		if (!pmucat_encode_local(cat, string, &encoding, nullptr) && encoding.event)
			return overlay->entry->catalog->name;
	}
	return base->entry->catalog->name;
}

static int expand_per_core_type(struct pmucat *cat, const char *event, struct expansion *expansion)
{
	const struct pmucat_host *host = pmucat_store_get_host(cat);
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *base;
	int err = pmucat_selection_get(&cat->set, cat->set.cpu, &selection, nullptr);

	if (err)
		return err;
	pmucat_for_each_candidate(base, selection) {
		if (err || !base->active_types || pmucat_is_overlay(base->entry->catalog) ||
		    expansion->count == PMUCAT_MAX_CORE_PMUS)
			continue;
		snprintf(expansion->strings[expansion->count], sizeof(*expansion->strings),
			 "%s::%s", find_defining_catalog(cat, selection, base, event), event);
		err = keep_expansion_if_known(cat, expansion);
	}
	for (u32 i = 0; !cat->set.cpu && i < host->nr_pmus; i++) {
		if (err || has_active_catalog(selection, host->pmus[i].name) ||
		    expansion->count == PMUCAT_MAX_CORE_PMUS)
			continue;
		qualify_with_pmu(host->pmus[i].name, event, expansion->strings[expansion->count],
				 sizeof(*expansion->strings));
		err = keep_expansion_if_known(cat, expansion);
	}
	pmucat_selection_put(&cat->set, selection);
	return err;
}

int pmucat_expand(struct pmucat *cat, const char *event,
		  int (*callback)(const char *event, void *context), void *context,
		  struct pmucat_error *error)
{
	struct pmucat_encoding encoding;
	struct expansion expansion;
	int err = pmucat_store_encode(cat, event, &encoding, nullptr, nullptr, error);
	u32 i;

	if (!err)
		return callback(event, context);
	expansion.count = 0;
	if (err != -ENOTUNIQ || expand_per_core_type(cat, event, &expansion) || expansion.count < 2)
		return err;
	for (err = 0, i = 0; !err && i < expansion.count; i++)
		err = callback(expansion.strings[i], context);
	return err;
}
