// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Resolves the name and umasks of an event string to the uncore entries of an extension. */
#include "core/base/suggest.h"
#include "core/event/lookup.h"
#include "core/host/extensions.h"
#include "core/host/pmu_name.h"

#define MAX_WORDS	(2 * PMUCAT_MAX_NAME_TOKENS)
#define NO_TERM		(-1)

/* @words may be umasks: first those after the dots of the name, then those after colons. */
struct resolver {
	struct pmucat_lookup *lookup;
	struct pmucat_uncore *uncore;
	const struct pmucat_extension *extension;
	struct pmucat_span base_event;
	struct pmucat_span words[MAX_WORDS];
	s8 terms[MAX_WORDS]; /* by word: its index among the string's terms, or NO_TERM */
	u32 count;
};

static bool has_host_instance(const struct pmucat_lookup *lookup,
			      const struct pmucat_uncore_desc *desc)
{
	for (u32 i = lookup->pmu_list->nr_cores; i < lookup->pmu_list->count; i++)
		if (pmucat_uncore_desc_has_instance(desc, &lookup->pmu_list->pmus[i]))
			return true;
	return false;
}

/* Several PMUs may have an event @name. The PMU prefix selects one, or else the host's PMUs do. */
static int choose_entry_by_name(struct resolver *resolver, struct pmucat_span name,
				const struct pmucat_uncore_entry **found)
{
	const struct pmucat_extension *extension = resolver->extension;
	const struct pmucat_uncore_entry *entry = pmucat_extension_find_lower_bound(extension,
										    name);
	const struct pmucat_lookup *lookup = resolver->lookup;

	*found = NULL;
	for (; entry < extension->entries + extension->nr_entries &&
	       pmucat_span_equals(name, entry->name);
	     entry++) {
		const struct pmucat_uncore_desc *desc = &extension->descs[entry->desc_index];
		const struct pmucat_uncore_desc *first;

		if ((resolver->uncore->desc && desc != resolver->uncore->desc) ||
		    (lookup->pmu.length && !pmucat_uncore_desc_matches_name(desc, lookup->pmu)))
			continue;
		first = *found ? &extension->descs[(*found)->desc_index] : NULL;
		if (first && has_host_instance(lookup, first) == has_host_instance(lookup, desc))
			return pmucat_lookup_fail(lookup, -ENOTUNIQ,
						  "both %s and %s have %s; name one PMU",
						  first->pmu, desc->pmu, entry->name);
		if (!first || has_host_instance(lookup, desc))
			*found = entry;
	}
	return 0;
}

static void add_dotted_words(struct resolver *resolver, struct pmucat_span dotted, int term)
{
	while (dotted.length && resolver->count < MAX_WORDS) {
		const char *dot = memchr(dotted.text, '.', dotted.length);
		u32 length = dot ? (u32)(dot - dotted.text) : dotted.length;

		resolver->words[resolver->count] = pmucat_make_span(dotted.text, length);
		resolver->terms[resolver->count++] = term;
		dotted.text += length + !!dot;
		dotted.length -= length + !!dot;
	}
}

static void split_event_and_umasks(struct resolver *resolver)
{
	const struct pmucat_terms *terms = &resolver->lookup->parsed.terms;
	struct pmucat_span name = resolver->lookup->name;
	const char *dot = memchr(name.text, '.', name.length);

	resolver->base_event = pmucat_make_span(name.text, dot ? dot - name.text : name.length);
	resolver->count = 0;
	if (dot)
		add_dotted_words(resolver,
				 pmucat_make_span(dot + 1,
						  name.length - resolver->base_event.length - 1),
				 NO_TERM);
	for (u32 i = 0; i < terms->count; i++)
		if (terms->list[i].follows_colon && !terms->list[i].has_value)
			add_dotted_words(resolver, terms->list[i].name, i);
}

/* Finds the entry named by the longest run of words from @first. Sets *@end to the run's end. */
static int match_longest_name(struct resolver *resolver, u32 first, u32 *end,
			      const struct pmucat_uncore_entry **entry)
{
	char buffer[PMUCAT_MAX_EVENT_NAME + 2];
	int err = 0;

	*entry = NULL;
	for (*end = resolver->count; *end > first; --*end) {
		struct pmucat_text name = pmucat_text_init(buffer, sizeof(buffer));

		pmucat_text_add_span(&name, resolver->base_event);
		for (u32 i = first; i < *end; i++) {
			pmucat_text_add(&name, ".");
			pmucat_text_add_span(&name, resolver->words[i]);
		}
		err = choose_entry_by_name(resolver, pmucat_make_span(buffer, name.length), entry);
		if (err || *entry)
			break;
	}
	return err;
}

static const struct pmucat_uncore_entry *find_base_lower_bound(const struct resolver *resolver)
{
	return pmucat_extension_find_lower_bound(resolver->extension, resolver->base_event);
}

static bool has_base_prefix(const struct resolver *resolver,
			    const struct pmucat_uncore_entry *entry)
{
	return entry < resolver->extension->entries + resolver->extension->nr_entries &&
	       !strncasecmp(entry->name, resolver->base_event.text, resolver->base_event.length);
}

static bool is_umask_entry(const struct resolver *resolver, const struct pmucat_uncore_entry *entry)
{
	return entry->name[resolver->base_event.length] == '.';
}

static u64 get_term_value(const char *terms, const char *prefix)
{
	const char *digits = strstr(terms, prefix);
	u64 value = 0;

	if (digits) {
		digits += strlen(prefix);
		pmucat_text_parse_number(digits, strcspn(digits, ","), &value);
	}
	return value;
}

static bool differ_only_in_term(const char *a, const char *b, const char *prefix)
{
	const char *term_a = strstr(a, prefix), *term_b = strstr(b, prefix);

	return term_a && term_b && term_a - a == term_b - b && !strncmp(a, b, term_a - a) &&
	       !strcmp(strchrnul(term_a + 1, ','), strchrnul(term_b + 1, ','));
}

/*
 * Umasks combine if they are single flag bits, or if the table has their union as ALL. Some events
 * have an enumeration instead, such as a bank number; their tables have 0, or all of 3, 5 and 6.
 */
static bool can_combine_umasks(const struct resolver *resolver, const char *prefix, u64 combined,
			       u64 value)
{
	const char *first = resolver->uncore->entry->terms;
	u32 small_values = 0;

	for (const struct pmucat_uncore_entry *entry = find_base_lower_bound(resolver);
	     has_base_prefix(resolver, entry); entry++) {
		u64 other = get_term_value(entry->terms, prefix);

		if (!is_umask_entry(resolver, entry))
			continue;
		if (other == (combined | value) &&
		    differ_only_in_term(first, entry->terms, prefix) &&
		    !strcasecmp(entry->name + resolver->base_event.length, ".ALL"))
			return true;
		small_values |= other < 8 ? BIT(other) : 0;
	}
	return hweight64(value) == 1 && hweight64(get_term_value(first, prefix)) == 1 &&
	       !(small_values & 1) && (small_values & 0x68) != 0x68;
}

static int merge_umask_entry(struct resolver *resolver, const struct pmucat_uncore_entry *entry)
{
	struct pmucat_uncore *uncore = resolver->uncore;
	const char *prefix;
	u64 value, combined;
	bool is_ch_mask;

	if (!uncore->entry || entry == uncore->entry) {
		uncore->entry = entry;
		uncore->desc = &resolver->extension->descs[entry->desc_index];
		return 0;
	}
	is_ch_mask = !differ_only_in_term(uncore->entry->terms, entry->terms, ",umask=");
	prefix = is_ch_mask ? ",ch_mask=" : ",umask=";
	value = get_term_value(entry->terms, prefix);
	combined = get_term_value(uncore->entry->terms, prefix) |
		   (is_ch_mask ? uncore->added_ch_mask : uncore->added_umask);
	if (!differ_only_in_term(uncore->entry->terms, entry->terms, prefix) ||
	    (combined ^ value) >> (is_ch_mask ? 16 : 8) ||
	    (is_ch_mask ? uncore->added_umask : uncore->added_ch_mask) ||
	    !can_combine_umasks(resolver, prefix, combined, value))
		return pmucat_lookup_fail(resolver->lookup, -EINVAL, "%s and %s cannot be combined",
					  uncore->entry->name, entry->name);
	if (is_ch_mask)
		uncore->added_ch_mask |= value;
	else
		uncore->added_umask |= value;
	return 0;
}

/* @word is the unknown umask, or empty if one is missing. Returns 1 for an unknown base event. */
static noinline __cold int report_umask_error(const struct resolver *resolver,
					      struct pmucat_span word)
{
	const struct pmucat_uncore_entry *entry = find_base_lower_bound(resolver);
	const struct pmucat_lookup *lookup = resolver->lookup;
	const char *separator = ": ";
	struct pmucat_text text;
	int err;

	while (has_base_prefix(resolver, entry) && !is_umask_entry(resolver, entry))
		entry++;
	if (!has_base_prefix(resolver, entry))
		return 1;
	if (word.length)
		err = pmucat_fail_at(lookup->error, lookup->parsed.string, word, -ENOENT,
				     "%.*s has no umask '%.*s'; its umasks are",
				     PMUCAT_SPAN_ARGS(resolver->base_event),
				     PMUCAT_SPAN_ARGS(word));
	else
		err = pmucat_fail_at(lookup->error, lookup->parsed.string, resolver->base_event,
				     -EINVAL, "'%.*s' needs one of these umasks",
				     PMUCAT_SPAN_ARGS(resolver->base_event));
	if (!lookup->error)
		return err;
	text = pmucat_error_begin_append(lookup->error);
	for (; has_base_prefix(resolver, entry) && is_umask_entry(resolver, entry);
	     entry++, separator = ", ") {
		if (text.length + strlen(entry->name) + sizeof(", ...") > text.size) {
			pmucat_text_add(&text, ", ...");
			break;
		}
		pmucat_text_printf(&text, "%s%s", separator,
				   entry->name + resolver->base_event.length + 1);
	}
	return err;
}

static int resolve_in_extension(struct resolver *resolver)
{
	const struct pmucat_uncore_entry *entry;
	u32 end;
	int err = 0;

	for (u32 word = 0; word < resolver->count && !err; word = end) {
		err = match_longest_name(resolver, word, &end, &entry);
		if (err || (!entry && resolver->terms[word] == NO_TERM))
			return err ?: report_umask_error(resolver, resolver->words[word]);
		/* After a umask, one lower-case letter is a modifier, as in LLC_LOOKUP.M:e. */
		if (!entry ||
		    (resolver->uncore->entry && resolver->words[word].length == 1 &&
		     resolver->terms[word] != NO_TERM && islower(*resolver->words[word].text))) {
			end = word + 1;
			continue;
		}
		for (; word < end; word++)
			if (resolver->terms[word] != NO_TERM)
				resolver->uncore->umask_terms |= BIT(resolver->terms[word]);
		err = merge_umask_entry(resolver, entry);
	}
	if (err || resolver->uncore->entry)
		return err;
	err = choose_entry_by_name(resolver, resolver->base_event, &entry);
	if (err || entry)
		return err ?: merge_umask_entry(resolver, entry);
	return report_umask_error(resolver, resolver->count && resolver->words->length > 1 ?
						    *resolver->words :
						    (struct pmucat_span){ });
}

/* Called only for Intel's "UNC_" prefix, as no other name shows that an uncore event is meant. */
static noinline __cold int report_unknown_event(const struct resolver *resolver,
						const struct pmucat_extension_list *extensions)
{
	const struct pmucat_lookup *lookup = resolver->lookup;
	struct pmucat_suggestions suggestions;
	const struct pmucat_uncore_entry *entry;

	pmucat_suggestions_init(&suggestions, lookup->name.text, lookup->name.length);
	for (u32 i = 0; i < extensions->count; i++)
		pmucat_for_each_uncore_entry(entry, extensions->list[i])
			pmucat_suggestions_add_candidate(&suggestions, entry->name,
							 strlen(entry->name));
	if (!suggestions.count)
		return 1;
	pmucat_fail_at(lookup->error, lookup->parsed.string, lookup->name, -ENOENT,
		       "there is no uncore event '%.*s'", PMUCAT_SPAN_ARGS(lookup->name));
	pmucat_suggestions_append_to_error(&suggestions, lookup->error);
	return -ENOENT;
}

noinline int pmucat_uncore_resolve_name(struct pmucat_lookup *lookup)
{
	struct pmucat_extension_list extensions __uninitialized;
	struct resolver resolver __uninitialized;
	int result = 1;
	int err = pmucat_find_extensions(&extensions, lookup->set, lookup->cpu,
					 lookup->named_catalog, lookup->error);

	if (err || !extensions.count)
		return err ?: 1;
	resolver.lookup = lookup;
	resolver.uncore = &lookup->encoding->uncore;
	split_event_and_umasks(&resolver);
	/* An overlay may have only some umasks of the event, so continue after -ENOENT. */
	for (u32 i = 0; i < extensions.count && resolver.count < MAX_WORDS; i++) {
		resolver.extension = extensions.list[i];
		err = resolve_in_extension(&resolver);
		if (!err ||
		    (err < 0 && err != -ENOENT && (err != -EINVAL || resolver.uncore->entry)))
			return err;
		result = min(result, err);
		*resolver.uncore = (struct pmucat_uncore){ };
	}
	if (result < 0 || !lookup->error || !pmucat_span_starts_with(lookup->name, "unc_"))
		return result;
	return report_unknown_event(&resolver, &extensions);
}
