// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/sysfs.h"
#include "core/event/uncore_encoding.h"
#include "core/event/uncore_terms.h"
#include "core/host/pmu_name.h"

const struct pmucat_pmu *pmucat_uncore_get_next_instance(const struct pmucat_encoding *encoding,
							 const struct pmucat_pmu *previous)
{
	const struct pmucat_uncore *uncore = &encoding->uncore;

	if (!previous || !(encoding->config.flags & PMUCAT_MANY_PMUS))
		return previous ? NULL : uncore->first_instance;
	for (const struct pmucat_pmu *instance = previous + 1;
	     instance < uncore->pmu_list->pmus + uncore->pmu_list->count; instance++)
		if ((!uncore->entry || pmucat_uncore_desc_has_instance(uncore->desc, instance)) &&
		    ((uncore->entry && encoding->pmu.text == uncore->desc->pmu) ||
		     pmucat_pmu_name_matches(encoding->pmu, instance->name)))
			return instance;
	return NULL;
}

static struct pmucat_span expand_modifier_letter(const struct pmucat_uncore *uncore,
						 struct pmucat_span name)
{
	switch (name.length == 1 ? *name.text : '\0') {
	case 'e':
		return pmucat_span_from_string("edge");
	case 'i':
		return pmucat_span_from_string("inv");
	case 'c':
	case 't':
		return pmucat_span_from_string(pmucat_uncore_get_threshold_term(uncore));
	default:
		return name;
	}
}

void pmucat_uncore_remove_umask_terms(const struct pmucat_uncore *uncore,
				      struct pmucat_terms *terms)
{
	for (u32 index = terms->count; index--;) {
		struct pmucat_term *term = &terms->list[index];

		if (uncore->umask_terms & BIT(index))
			pmucat_terms_remove_at(terms, term);
		else if (uncore->entry && term->follows_colon)
			term->name = expand_modifier_letter(uncore, term->name);
	}
}

static void add_term_bits(struct pmucat_terms *terms, const char *name, u64 bits)
{
	struct pmucat_term *term = pmucat_terms_find(terms, pmucat_span_from_string(name));

	if (term)
		term->value |= bits;
}

int pmucat_uncore_merge_entry_terms(const struct pmucat_uncore *uncore, struct pmucat_terms *terms,
				    struct pmucat_error *error)
{
	const struct pmucat_term *term;
	struct pmucat_terms merged __uninitialized;

	if (!terms->count && !uncore->added_umask && !uncore->added_ch_mask)
		return pmucat_terms_parse(terms, uncore->entry->terms) ? 0 : -EINVAL;
	pmucat_terms_parse(&merged, uncore->entry->terms);
	add_term_bits(&merged, "umask", uncore->added_umask);
	add_term_bits(&merged, "ch_mask", uncore->added_ch_mask);
	pmucat_for_each_term(term, terms) {
		struct pmucat_term *entry_term = pmucat_terms_find(&merged, term->name);
		bool is_code = entry_term == merged.list ||
			       pmucat_span_equals(term->name, "config");

		/* As in :c=1:t=2, where both letters stand for one term. */
		if (pmucat_terms_find(terms, term->name)->value != term->value)
			return pmucat_fail(error, -EINVAL, "%.*s is set twice, to different values",
					   PMUCAT_SPAN_ARGS(term->name));
		/* perf ORs both values, so the string's must include the bits of the entry's. */
		if (entry_term ? entry_term->value & ~term->value ||
					 (is_code && entry_term->value != term->value) :
				 is_code)
			return pmucat_fail(error, -EINVAL, "%.*s is set twice: %s has %s",
					   PMUCAT_SPAN_ARGS(term->name), uncore->entry->name,
					   uncore->entry->terms);
		if (!entry_term && merged.count == PMUCAT_MAX_TERMS)
			return pmucat_fail(error, -E2BIG,
					   "term '%.*s' exceeds the limit of %u terms",
					   PMUCAT_SPAN_ARGS(term->name), PMUCAT_MAX_TERMS);
		*(entry_term ?: &merged.list[merged.count++]) = *term;
	}
	terms->count = merged.count;
	memcpy(terms->list, merged.list, merged.count * sizeof(*merged.list));
	return 0;
}

void pmucat_uncore_get_terms(const struct pmucat_encoding *encoding,
			     struct pmucat_parsed_event *parsed)
{
	struct pmucat_term *term;

	pmucat_parse_event_terms(parsed, encoding->string, NULL);
	term = pmucat_terms_find(&parsed->terms, encoding->name);
	if (term && !term->has_value && encoding->name.text != parsed->head.text)
		pmucat_terms_remove_at(&parsed->terms, term);
	pmucat_uncore_remove_umask_terms(&encoding->uncore, &parsed->terms);
	pmucat_extract_modifier_words(parsed, NULL);
	if (encoding->uncore.entry)
		pmucat_uncore_merge_entry_terms(&encoding->uncore, &parsed->terms, NULL);
}

/* Intel's driver silently drops the bits of config that are in none of its terms. */
static int check_bits_in_format(const struct pmucat_pmu *instance, u64 config,
				struct pmucat_error *error)
{
	const char *files = instance->get_files(instance);
	struct pmucat_field field;
	struct pmucat_file file;

	if (strncmp(instance->name, "uncore_", strlen("uncore_")))
		return 0;
	while (pmucat_files_read_next(&files, &file))
		if (!strcmp(file.directory, "format") && !pmucat_field_parse(&field, file.text) &&
		    !field.word)
			config &= ~field.bits;
	if (config)
		return pmucat_fail(error, -EINVAL, "%s has no field for bits 0x%llx of config",
				   instance->name, config);
	return 0;
}

int pmucat_uncore_encode_instance(const struct pmucat_encoding *encoding,
				  const struct pmucat_terms *terms,
				  const struct pmucat_pmu *instance, struct pmucat_code *config,
				  struct pmucat_error *error)
{
	int err;

	*config = (struct pmucat_code){
		.type = instance->type,
		.nr_configs = 2,
		.period = encoding->config.period,
		.flags = encoding->config.flags & ~(PMUCAT_NO_ATTR | PMUCAT_MANY_PMUS),
	};
	if (encoding->uncore.entry || !encoding->name.length)
		err = pmucat_encode_terms(instance, NULL, terms, config, error);
	else
		err = pmucat_encode_sysfs_event(instance, encoding->name, terms, config, error);
	if (err > 0)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "PMU %s lacks %.*s, so the sum over instances would be too small",
				   instance->name, PMUCAT_SPAN_ARGS(encoding->name));
	if (!err && pmucat_terms_find(terms, pmucat_span_from_string("config")))
		return check_bits_in_format(instance, config->config, error);
	return err;
}

static bool contains_all_terms(const struct pmucat_terms *terms, const struct pmucat_terms *others)
{
	const struct pmucat_term *term, *match;

	pmucat_for_each_term(term, others) {
		match = pmucat_terms_find(terms, term->name);
		if ((match ? match->value : 0) != term->value)
			return false;
	}
	return true;
}

static noinline bool has_same_terms(const struct pmucat_uncore_entry *entry,
				    const struct pmucat_terms *terms)
{
	struct pmucat_terms entry_terms;

	return pmucat_terms_parse(&entry_terms, entry->terms) &&
	       contains_all_terms(terms, &entry_terms) && contains_all_terms(&entry_terms, terms);
}

noinline const struct pmucat_uncore_entry *
pmucat_uncore_find_equivalent_entry(const struct pmucat_encoding *encoding)
{
	const struct pmucat_uncore *uncore = &encoding->uncore;
	const struct pmucat_uncore_entry *entry, *found = NULL;
	struct pmucat_parsed_event parsed;

	if (uncore->entry && !uncore->added_umask && !uncore->added_ch_mask)
		return uncore->entry;
	if (!uncore->desc || (!uncore->entry && encoding->name.length))
		return NULL;
	pmucat_uncore_get_terms(encoding, &parsed);
	pmucat_for_each_uncore_entry(entry, uncore->desc->extension) {
		/* Prefer a name that is neither deprecated nor experimental. */
		if (pmucat_uncore_desc_has_entry(uncore->desc, entry) &&
		    (!found || entry->flags < found->flags) && has_same_terms(entry, &parsed.terms))
			found = entry;
		cond_resched();
	}
	return found;
}
