// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Searches all catalogs for words. Each image is freed before the next is read, and only its
 * entries that contain a word are validated, which is many times faster than loading it.
 */
#include "core/base/cpuid.h"
#include "core/catalog/validate.h"
#include "lib/catalog/extension.h"
#include "lib/metric/bind.h"
#include "lib/store/image_file.h"
#include "lib/store/store.h"

#define VECTOR_SIZE	16
#define MARK	'A'

/* checkpatch: NEW_TYPEDEFS: checkpatch cannot parse a vector type that is declared inline. */
typedef u8 byte_vector_t __attribute__((vector_size(VECTOR_SIZE)));

/* A search word in lower case, which may name an event as an event string does. */
struct term {
	char *text;    /* the allocation, which also holds @catalog and @name */
	char *catalog; /* before any "::", or nullptr */
	char *name;    /* the rest, with dots between umasks */
};

struct search {
	struct pmucat *cat;
	const struct pmucat_finder *callbacks;
	struct term *terms;
	size_t nr_terms;
	bool has_catalog;
	const char *catalog; /* the name of the image that is being read */
	struct pmucat_error error;

	const char *image; /* that image if strings are marked; else nullptr, and it is validated */
	char *folded;      /* the image in lower case; MARK starts each string that has a term */
	struct pmucat_error entry_error; /* of the first marked entry that is invalid */

	/* One event's name, and its topic and description, in lower case. */
	char name[PMUCAT_MAX_EVENT_NAME + VECTOR_SIZE];
	char text[2 * PMUCAT_MAX_TEXT + 1 + VECTOR_SIZE];
};

static void case_fold_vector(char *to, const char *from)
{
	byte_vector_t bytes, ascii, is_upper, is_nul;

	memcpy(&bytes, from, VECTOR_SIZE);
	/* Bit 7 holds each test. On POWER, Clang gives a vector comparison AltiVec's meaning. */
	ascii = bytes & 0x7f;
	is_upper = (ascii + (0x80 - 'A')) & ~(ascii + (0x7f - 'Z')) & ~bytes & 0x80;
	is_nul = ~((ascii + 0x7f) | bytes) & 0x80;
	bytes |= is_upper >> 2 | is_nul >> 4 | is_nul >> 6; /* adds 0x20, or a newline's 0x0a */
	memcpy(to, &bytes, VECTOR_SIZE);
}

/*
 * Converts to lower case, and each NUL to a newline: doing so once for strstr() is several times
 * faster than strcasestr() or memmem(). @to needs VECTOR_SIZE spare bytes. Returns its new end.
 */
static char *case_fold_bytes(char *to, const char *from, size_t length)
{
	char padded[VECTOR_SIZE] = "";
	size_t i;

	for (i = 0; i + VECTOR_SIZE < length; i += VECTOR_SIZE)
		case_fold_vector(to + i, from + i);
	if (length < VECTOR_SIZE)
		case_fold_vector(to, memcpy(padded, from, length));
	else
		case_fold_vector(to + length - VECTOR_SIZE, from + length - VECTOR_SIZE);
	to[length] = '\0';
	return to + length;
}

static char *case_fold_string(char *to, const char *from)
{
	return case_fold_bytes(to, from, strlen(from));
}

static int add_search_term(struct search *search, const char *word)
{
	struct term *term = &search->terms[search->nr_terms++];
	char *separator;

	term->text = malloc(2 * (strlen(word) + 1) + VECTOR_SIZE);
	if (!term->text)
		return pmucat_fail(&search->error, -ENOMEM, "out of memory for a search word");
	term->name = case_fold_string(term->text, word) + 1;
	case_fold_string(term->name, word);
	separator = strstr(term->name, "::");
	if (separator) {
		*separator = '\0';
		term->catalog = term->name;
		term->name = separator + strlen("::");
	}
	for (separator = term->name; (separator = strchr(separator, ':'));)
		*separator = '.';
	return 0;
}

/* Returns false after a validation error, as the strings could then overflow the buffers. */
static bool has_all_terms(struct search *search, const struct pmucat_catalog *catalog,
			  const char *name, const char *topic, const char *description)
{
	char *end;

	if (search->entry_error.code)
		return false;
	end = case_fold_string(search->text, topic);
	*end++ = '\n';
	case_fold_string(end, description);
	case_fold_string(search->name, name);

	for (auto term = search->terms; term < search->terms + search->nr_terms; term++) {
		if (strstr(search->name, term->name) &&
		    (!term->catalog || pmucat_catalog_has_name_or_alias(catalog, term->catalog)))
			continue;
		if (!strstr(search->text, term->text) && strcmp(catalog->name, term->text))
			return false;
	}
	return true;
}

static bool is_prefilter_match(const struct search *search, const char *string)
{
	return search->folded[string - search->image] == MARK;
}

/* The first string of a section follows binary records, so entry 0 may lack its mark. */
static bool entry_may_match(const struct search *search, size_t index, const char *name,
			    const char *topic, const char *description)
{
	return !search->entry_error.code &&
	       (!search->image || !index || is_prefilter_match(search, name) ||
		is_prefilter_match(search, topic) || is_prefilter_match(search, description));
}

static void set_entry_error(struct search *search, const char *kind, u32 index, const char *reason)
{
	if (reason)
		pmucat_error_set(&search->entry_error, -EINVAL, "%s %u: %s", kind, index, reason);
}

static void search_uncore_events(struct search *search, const struct pmucat_extension *extension)
{
	const struct pmucat_uncore_entry *entry;
	struct pmucat_uncore_event event;

	pmucat_for_each_uncore_entry(entry, extension) {
		u32 index = entry - extension->entries;
		const char *pmu;

		if (entry->desc_index >= extension->nr_descs) {
			set_entry_error(search, "uncore event", index, "PMU index out of range");
			return;
		}
		pmu = extension->descs[entry->desc_index].pmu;
		if (!entry_may_match(search, index, entry->name, pmu, entry->description))
			continue;
		if (search->image)
			set_entry_error(search, "uncore event", index,
					pmucat_uncore_entry_find_error(entry));
		if (!has_all_terms(search, extension->catalog, entry->name, pmu,
				   entry->description))
			continue;
		event = pmucat_entry_to_uncore_event(search->cat, extension, entry);
		search->callbacks->uncore(&event, search->callbacks->context);
	}
}

static void search_metrics(struct search *search, const struct pmucat_extension *extension)
{
	for (u32 i = 0; i < extension->nr_metrics; i++) {
		const struct pmucat_metric_entry *entry = &extension->metrics[i];
		struct pmucat_metric metric;

		if (!entry_may_match(search, i, entry->name, entry->groups, entry->description))
			continue;
		if (search->image)
			set_entry_error(search, "metric", i, pmucat_metric_entry_find_error(entry));
		if (!has_all_terms(search, extension->catalog, entry->name, entry->groups,
				   entry->description))
			continue;
		metric = pmucat_entry_to_metric(search->cat, extension, entry);
		search->callbacks->metric(&metric, search->callbacks->context);
	}
}

static void search_core_events(struct search *search, const struct pmucat_catalog *catalog)
{
	const struct pmucat_event *entry = nullptr;

	while ((entry = pmucat_catalog_next(catalog, entry))) {
		if (!entry_may_match(search, entry - catalog->core.events, entry->name,
				     entry->topic, entry->description))
			continue;
		if (search->image)
			set_entry_error(search, "event", entry - catalog->core.events,
					pmucat_event_find_error(&catalog->core, entry));
		if (has_all_terms(search, catalog, entry->name, entry->topic, entry->description))
			search->callbacks->event(catalog, entry, search->callbacks->context);
	}
}

static void search_catalog(struct search *search, const struct pmucat_catalog *catalog,
			   const struct pmucat_extension *extension)
{
	const struct pmucat_finder *callbacks = search->callbacks;
	const char *cpu = search->cat->set.cpu;

	if (cpu && (!pmucat_cpuid_matches(catalog->cpus, cpu) ||
		    catalog->provenance.flags & PMUCAT_FOR_SOC))
		return;
	search->has_catalog = true;
	if (callbacks->event)
		search_core_events(search, catalog);
	if (extension && callbacks->uncore)
		search_uncore_events(search, extension);
	if (extension && callbacks->metric)
		search_metrics(search, extension);
}

/* Returns whether the image has @word. With @should_mark, marks each string that has it. */
static bool find_or_mark_word_in_image(struct search *search, const char *word, bool should_mark)
{
	char *match = search->folded, *start;
	bool found = false;

	while ((match = strstr(match, word))) {
		found = true;
		if (!should_mark)
			break;
		start = memrchr(search->folded, '\n', match - search->folded);
		match = strchrnul(match + 1, '\n');
		*(start ? start + 1 : search->folded) = MARK;
	}
	return found;
}

/* The longest term is likely the rarest. Returns nullptr if the catalog's name matches all. */
static const struct term *find_longest_term(const struct search *search)
{
	const struct term *longest = nullptr;

	for (auto term = search->terms; term < search->terms + search->nr_terms; term++)
		if (*term->name && strcmp(search->catalog, term->text) &&
		    (!longest || strlen(term->name) > strlen(longest->name)))
			longest = term;
	return longest;
}

/*
 * Returns whether the image, which stores its strings verbatim, can have a match. A mark overwrites
 * a character, so nothing is marked for a term that has two forms.
 */
static bool prefilter_image(struct search *search, const void *image, size_t size)
{
	const struct term *term = find_longest_term(search);
	char *folded = term ? realloc(search->folded, size + VECTOR_SIZE) : nullptr;

	if (!folded)
		return true;
	search->folded = folded;
	case_fold_bytes(folded, image, size);
	if (strcmp(term->name, term->text))
		return find_or_mark_word_in_image(search, term->name, false) ||
		       find_or_mark_word_in_image(search, term->text, false);
	search->image = image;
	return find_or_mark_word_in_image(search, term->text, true);
}

static int search_image(const void *image, size_t size, void *context, struct pmucat_error *error)
{
	struct search *search = context;
	struct pmucat_image_options options = { .image = image,
						.size = size,
						.whole_size = size,
						.name = search->catalog,
						.borrows = true };
	struct pmucat_catalog *catalog = nullptr;
	int err;

	/* Corruption could hide a word. With a CPU, each image is read to set has_catalog. */
	if (!prefilter_image(search, image, size) && !search->cat->set.cpu)
		return pmucat_image_verify(image, size, error);

	options.depth = search->image ? PMUCAT_READ_UNCHECKED : PMUCAT_READ_ENTRIES;
	options.skip_length_check = search->image;
	err = pmucat_image_load(&options, &catalog, error);
	if (err)
		return err;
	/* The first PMU name is the first string of its section, and many entries refer to it. */
	if (search->image && catalog->extension && catalog->extension->nr_descs &&
	    strstr(catalog->extension->descs->pmu, find_longest_term(search)->text))
		search->folded[catalog->extension->descs->pmu - search->image] = MARK;
	search_catalog(search, catalog, catalog->extension);
	pmucat_catalog_free(catalog);
	if (search->entry_error.code)
		return pmucat_fail(error, -EINVAL, "invalid %.300s", search->entry_error.message);
	return 0;
}

static int search_catalog_by_name(struct search *search, const char *name)
{
	const struct pmucat_extension *extension = nullptr;
	const struct pmucat_set_entry *entry;
	struct pmucat *cat = search->cat;
	char file[PATH_MAX];
	int err;

	if (pmucat_set_find_name(&cat->set, name) || pmucat_store_hides_file(cat, name)) {
		err = pmucat_set_find_or_load(&cat->set, name, strlen(name), &entry,
					      &search->error);
		if (!err && (search->callbacks->uncore || search->callbacks->metric))
			err = pmucat_set_get_extension(&cat->set, entry, &extension,
						       &search->error);
		if (!err)
			search_catalog(search, entry->catalog, extension);
		return err;
	}
	if (cat->mode == PMUCAT_KERNEL || !pmucat_file_find_image(cat->path, name, file))
		return 0;
	search->catalog = name;
	err = pmucat_file_read_with_callback(file, search_image, search, &search->error);
	search->image = nullptr;
	search->entry_error.code = 0;
	return err ? pmucat_store_skip_bad_image(cat, err, &search->error) : 0;
}

static bool is_active_catalog(const struct pmucat_selection *selection, const char *name)
{
	const struct pmucat_candidate *candidate;

	if (!selection)
		return false;
	pmucat_for_each_candidate(candidate, selection)
		if (!candidate->overridden_types &&
		    !strcmp(candidate->entry->catalog->name, name) &&
		    !(candidate->entry->catalog->provenance.flags & PMUCAT_FOR_SOC))
			return true;
	return false;
}

/* Resolving a preset's formula is slow, so only its name, groups and description are searched. */
static int search_presets(struct search *search)
{
	const struct pmucat_finder *callbacks = search->callbacks;
	u32 preset_mask = 0;

	pmucat_for_each_preset(preset)
		if (has_all_terms(search, &pmucat_perf_catalog, preset->name, preset->groups,
				  preset->description))
			preset_mask |= BIT(preset - pmucat_presets);
	if (!preset_mask || !callbacks->metric)
		return 0;
	return pmucat_list_presets(search->cat, nullptr, preset_mask, callbacks->metric,
				   callbacks->context, &search->error);
}

static int search_all_catalogs(struct search *search)
{
	struct pmucat_set *set = &search->cat->set;
	const struct pmucat_selection *selection;
	struct pmucat_name_list list;
	int err;

	/* An unreadable image is reported later, when it is searched. */
	if (pmucat_selection_get(set, set->cpu, &selection, nullptr))
		selection = nullptr;
	err = pmucat_store_get_names(search->cat, &list, &search->error);
	/* The presets and the active catalogs come first. */
	if (!err && selection && selection->count)
		err = search_presets(search);
	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; !err && i < list.count; i++)
			if (is_active_catalog(selection, list.names[i]) == !pass)
				err = search_catalog_by_name(search, list.names[i]);
	free(list.names);
	if (selection)
		pmucat_selection_put(set, selection);
	if (err || search->has_catalog)
		return err;
	return pmucat_fail(&search->error, -ENODEV, "there is no catalog for %s",
			   search->cat->cpu_id);
}

int pmucat_search_all(struct pmucat *cat, const char *const *words, size_t count,
		      const struct pmucat_finder *callbacks, struct pmucat_error *error)
{
	struct search search = { .cat = cat, .callbacks = callbacks };
	int err = 0;

	search.terms = calloc(count + 1, sizeof(*search.terms));
	if (!search.terms)
		return pmucat_fail(error, -ENOMEM, "out of memory for the search words");
	while (!err && search.nr_terms < count)
		err = add_search_term(&search, words[search.nr_terms]);
	if (!err)
		err = search_all_catalogs(&search);

	while (search.nr_terms)
		free(search.terms[--search.nr_terms].text);
	free(search.terms);
	free(search.folded);
	if (err && error)
		*error = search.error;
	return err;
}

int pmucat_search(struct pmucat *cat, const char *const *words, size_t count,
		  void (*callback)(const struct pmucat_catalog *catalog,
				   const struct pmucat_event *event, void *context),
		  void *context, struct pmucat_error *error)
{
	struct pmucat_finder callbacks = { .event = callback, .context = context };

	return pmucat_search_all(cat, words, count, &callbacks, error);
}
