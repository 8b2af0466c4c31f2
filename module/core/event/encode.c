// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds the catalog of an event string, and resolves the string's encoding to the host. */
#include "core/event/encode.h"
#include "core/event/fallback.h"
#include "core/event/generic.h"
#include "core/event/parse.h"
#include "core/event/resolve.h"

struct encoder {
	struct pmucat_set *set;
	const char *cpu;
	struct pmucat_input input;
	struct pmucat_encoding *encoding;
	struct pmucat_error *error;
};

/* A lookup among the active catalogs, for a string that has no prefix or a PMU prefix. */
struct search {
	const struct encoder *encoder;
	const struct pmucat_selection *selection;
	struct pmucat_span pmu; /* or empty */

	const struct pmucat_candidate *found;          /* the source of @encoder->encoding */
	const struct pmucat_candidate *failed_overlay; /* has the event, but rejected the string */
};

static int set_error_span_to_event(const struct encoder *encoder, int err)
{
	const struct pmucat_input *input = &encoder->input;

	return pmucat_error_set_location(encoder->error, err, input->start,
					 input->string.length - input->start);
}

static __always_inline int encode_in_catalog(const struct encoder *encoder,
					     const struct pmucat_set_entry *entry)
{
	int err = pmucat_parse_event(&entry->catalog->core,
				     pmucat_entry_get_target_cpu(entry, encoder->cpu),
				     &encoder->input, encoder->encoding, encoder->error);

	if (unlikely(err))
		return err;
	err = pmucat_bind_encoding_to_pmu(encoder->set, entry, encoder->cpu, encoder->encoding,
					  encoder->error);
	return unlikely(err) ? set_error_span_to_event(encoder, err) : 0;
}

static bool is_active_for_pmu(const struct search *search, const struct pmucat_candidate *candidate)
{
	return candidate->active_types &&
	       (!search->pmu.length || pmucat_entry_has_pmu(candidate->entry, search->pmu));
}

/* The first eligible base, or else the first eligible overlay; NULL if there is neither. */
static const struct pmucat_candidate *find_default_candidate(const struct search *search)
{
	const struct pmucat_candidate *candidate, *first = NULL;

	pmucat_for_each_candidate(candidate, search->selection) {
		if (!is_active_for_pmu(search, candidate))
			continue;
		if (!pmucat_is_overlay(candidate->entry->catalog))
			return candidate;
		first = first ?: candidate;
	}
	return first;
}

static int encode_in_candidate(const struct search *search,
			       const struct pmucat_candidate *candidate,
			       struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	struct encoder encoder = *search->encoder;

	encoder.encoding = encoding;
	encoder.error = error;
	if (search->selection->nr_overlays && !pmucat_is_overlay(candidate->entry->catalog)) {
		encoder.input.base = candidate;
		encoder.input.selection = search->selection;
	}
	return encode_in_catalog(&encoder, candidate->entry);
}

static bool has_base_event(const struct pmucat_candidate *candidate,
			   const struct pmucat_input *input)
{
	return pmucat_has_base_event(pmucat_candidate_get_desc(candidate), input->string,
				     input->start);
}

static __cold int report_no_catalog(const char *cpu, struct pmucat_error *error)
{
	int length = cpu ? pmucat_cpuid_find_stepping_placeholder(cpu) : 0;

	if (cpu && !pmucat_cpuid_has_id_syntax(cpu))
		return pmucat_fail(error, -ENODEV,
				   "there is no catalog for %s, which is not a CPU id; 'pmucat list' shows the catalogs' names",
				   cpu);
	if (length)
		return pmucat_fail(error, -ENODEV,
				   "there is no catalog for %.*s, at least without its stepping",
				   length, cpu);
	return pmucat_fail(error, -ENODEV,
			   "there is no catalog for %s; 'pmucat update%s%s' fetches one",
			   cpu ?: "this host's CPU", cpu ? " --cpu " : "", cpu ?: "");
}

/* No candidate has the event. One that has its base event gives the most useful message. */
static __cold int report_event_not_found(const struct search *search)
{
	const struct pmucat_candidate *candidate, *best = find_default_candidate(search);
	const struct encoder *encoder = search->encoder;

	if (!best)
		return pmucat_error_set_location(encoder->error,
						 report_no_catalog(encoder->cpu, encoder->error),
						 encoder->input.start, 0);
	pmucat_for_each_candidate(candidate, search->selection)
		if (is_active_for_pmu(search, candidate) &&
		    !has_base_event(best, &encoder->input) &&
		    has_base_event(candidate, &encoder->input))
			best = candidate;
	return encode_in_candidate(search, best, encoder->encoding, encoder->error);
}

static __cold int report_name_clash(const struct search *search,
				    const struct pmucat_candidate *other)
{
	const char *name = other->entry->catalog->name;
	int err = pmucat_fail(search->encoder->error, -ENOTUNIQ,
			      "both %s and %s have this event name; add a prefix, as in %s::",
			      search->found->entry->catalog->name, name, name);

	return set_error_span_to_event(search->encoder, err);
}

static bool is_same_event(const struct pmucat_encoding *a, const struct pmucat_encoding *b)
{
	return pmucat_config_has_same_words(&a->config, &b->config) &&
	       a->config.type == b->config.type && a->config.flags == b->config.flags &&
	       !strcmp(a->desc->pmu, b->desc->pmu);
}

static bool is_overlay_of(const struct pmucat_candidate *overlay,
			  const struct pmucat_candidate *base)
{
	return overlay && pmucat_is_overlay(overlay->entry->catalog) &&
	       !pmucat_is_overlay(base->entry->catalog) &&
	       pmucat_candidates_share_pmu(overlay, base);
}

/* Overlays are searched first. An overlay has precedence for a name; its base, for a raw event. */
static int try_candidate_catalog(struct search *search, const struct pmucat_candidate *candidate)
{
	struct pmucat_encoding *encoding = search->encoder->encoding, other;
	bool is_base_of_found = is_overlay_of(search->found, candidate);
	int err;

	if (is_base_of_found && !encoding->is_raw)
		return 0;
	err = encode_in_candidate(search, candidate, &other, NULL);
	if (err == -ENOENT || (err && is_base_of_found))
		return 0;
	/* The overlay may merely lack a umask or a field that its base has. */
	if (err && pmucat_is_overlay(candidate->entry->catalog)) {
		search->failed_overlay = search->failed_overlay ?: candidate;
		return 0;
	}
	if (err == -ENOTUNIQ && is_overlay_of(search->failed_overlay, candidate))
		candidate = search->failed_overlay;
	if (err)
		return encode_in_candidate(search, candidate, &other, search->encoder->error);

	if (is_overlay_of(search->failed_overlay, candidate))
		search->failed_overlay = NULL;
	if (search->found && !is_base_of_found)
		return is_same_event(encoding, &other) ? 0 : report_name_clash(search, candidate);
	search->found = candidate;
	*encoding = other;
	return 0;
}

static int try_candidate_catalogs(struct search *search)
{
	const struct encoder *encoder = search->encoder;
	const struct pmucat_candidate *candidate;

	pmucat_for_each_candidate(candidate, search->selection) {
		int err = is_active_for_pmu(search, candidate) ?
				  try_candidate_catalog(search, candidate) :
				  0;

		if (err)
			return err;
	}
	candidate = search->failed_overlay;
	if (candidate && !(search->found && pmucat_candidates_share_pmu(search->found, candidate)))
		return encode_in_candidate(search, candidate, encoder->encoding, encoder->error);
	return search->found ? 0 : report_event_not_found(search);
}

/* Returns 1 if @pmu is not empty and no active catalog is for that PMU. */
static noinline int encode_in_cpu_catalogs(const struct encoder *encoder, struct pmucat_span pmu)
{
	struct search search = { .encoder = encoder, .pmu = pmu };
	int err = pmucat_selection_get(encoder->set, encoder->cpu, &search.selection,
				       encoder->error);

	if (err)
		return err;
	if (likely(search.selection->count == 1 &&
		   is_active_for_pmu(&search, search.selection->candidates)))
		err = encode_in_catalog(encoder, search.selection->candidates->entry);
	else if (!pmu.length || find_default_candidate(&search))
		err = try_candidate_catalogs(&search);
	else
		err = 1;
	pmucat_selection_put(encoder->set, search.selection);
	return err;
}

/* @prefix is a catalog that is not loaded yet, a PMU, or an event that terms follow. */
static noinline int encode_with_prefix(const struct encoder *encoder, struct pmucat_span prefix)
{
	u32 offset = prefix.text - encoder->input.string.text;
	struct pmucat_set *set = encoder->set;
	const struct pmucat_set_entry *entry;
	int err;

	if (!encoder->error && encoder->input.in_slashes && pmucat_is_uncore_prefix(set, prefix))
		return -ENODEV;
	if (!pmucat_set_find_or_load(set, prefix.text, prefix.length, &entry, NULL))
		return encode_in_catalog(encoder, entry);
	err = encode_in_cpu_catalogs(encoder, prefix);
	if (err <= 0)
		return err;
	if (encoder->input.in_slashes) {
		struct encoder unqualified = *encoder;

		unqualified.input.start = offset;
		unqualified.input.in_slashes = false;
		err = encode_in_cpu_catalogs(&unqualified, (struct pmucat_span){ });
		if (err != -ENOENT && err != -ENODEV)
			return err;
	}

	/* Repeat the catalog lookup, this time with an error message. */
	err = pmucat_set_find_or_load(set, prefix.text, prefix.length, &entry, encoder->error);
	if (err)
		return pmucat_error_set_location(encoder->error, err, offset, prefix.length);
	return encode_in_catalog(encoder, entry);
}

/* Whether an event that @entry's core lacks could be a generic, driver or uncore event. */
static noinline bool may_be_fallback_event(const struct encoder *encoder,
					   const struct pmucat_set_entry *entry)
{
	const struct pmucat_input *input = &encoder->input;
	const struct pmucat_catalog *catalog = entry->catalog;
	const struct pmucat_set_entry *peer;

	if ((entry->binding && !encoder->cpu) || catalog->has_extension ||
	    catalog->core.family->for_each_driver_event ||
	    pmucat_may_be_generic(pmucat_make_span(input->string.text + input->start,
						   input->string.length - input->start)))
		return true;
	if (catalog->image)
		return false;
	/* Pairs with the release in pmucat_set_load_cpu_catalogs(). */
	if (encoder->set->loader && !smp_load_acquire(&entry->has_cpu_catalogs))
		return true;
	pmucat_for_each_set_entry(peer, encoder->set)
		if (peer->catalog->has_extension)
			return true;
	return false;
}

/* On error, sets *@is_final if pmucat_encode_fallback() cannot know the event either. */
static __always_inline int encode_catalog_event(struct encoder *encoder, bool *is_final)
{
	struct pmucat_input *input = &encoder->input;
	struct pmucat_span string = input->string;
	struct pmucat_token prefix __uninitialized;
	const struct pmucat_set_entry *entry;
	u32 next;
	int err;

	pmucat_token_read(&prefix, string.text, string.length, pmucat_skip_spaces(string, 0));
	if (unlikely(!prefix.length))
		return pmucat_report_unexpected_char(string, prefix.offset, "an event",
						     encoder->error);

	next = pmucat_skip_spaces(string, prefix.offset + prefix.length);
	if (next + 1 < string.length && !memcmp(string.text + next, "::", 2)) {
		input->start = next + 2;
	} else if (next < string.length && string.text[next] == '/') {
		input->start = next + 1;
		input->in_slashes = true;
	} else {
		input->start = prefix.offset;
		return encode_in_cpu_catalogs(encoder, (struct pmucat_span){ });
	}

	entry = pmucat_set_find(encoder->set, &prefix);
	if (unlikely(!entry))
		return encode_with_prefix(encoder, pmucat_make_span(string.text + prefix.offset,
								    prefix.length));
	err = encode_in_catalog(encoder, entry);
	/* If the catalog has the base event, only a umask or a modifier is unknown. */
	if (unlikely(err == -ENOENT))
		*is_final = !encoder->encoding->is_raw || !may_be_fallback_event(encoder, entry);
	return err;
}

/* Suggestions are slow, so the catalogs' error message is built only if the fallback fails too. */
static noinline int encode_fallback_or_fail(struct encoder *encoder, int err, bool is_final,
					    struct pmucat_error *error)
{
	if (!is_final && (err == -ENOENT || err == -ENODEV)) {
		int result = pmucat_encode_fallback(encoder->set, encoder->cpu,
						    encoder->input.string, encoder->encoding,
						    error);

		if (result <= 0)
			return result;
	}
	encoder->error = error;
	return error ? encode_catalog_event(encoder, &is_final) : err;
}

int pmucat_encode_string(struct pmucat_set *set, const char *cpu, const char *text, size_t length,
			 struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	struct encoder encoder = {
		.set = set,
		.cpu = cpu,
		.input.string = pmucat_make_span(text, length),
		.encoding = encoding,
	};
	bool is_final = false;
	int err;

	if (unlikely(length > PMUCAT_MAX_STRING)) {
		err = pmucat_fail(error, -E2BIG, "an event string has at most %u bytes",
				  PMUCAT_MAX_STRING);
		return pmucat_error_set_location(error, err, PMUCAT_MAX_STRING, 1);
	}
	err = encode_catalog_event(&encoder, &is_final);
	return likely(!err) ? 0 : encode_fallback_or_fail(&encoder, err, is_final, error);
}
