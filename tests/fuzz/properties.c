// SPDX-License-Identifier: GPL-2.0
#include <sys/mman.h>
#include <unistd.h>

#include "properties.h"
#include "core/event/decode.h"
#include "core/image/image.h"
#include "core/sched/schedule.h"
#include "lib/store/entry.h"
#include "lib/store/store.h"

/* The entries to check in each catalog, so that a large one does not slow the fuzzer. */
#define MAX_CHECKED_ENTRIES	6

void fuzz_abort_on_violation(const char *file, int line, const char *format, ...)
{
	va_list args;

	fprintf(stderr, "%s:%d: violation: ", file, line);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
	abort();
}

u64 fuzz_consume_integer(struct fuzz_input *input, size_t bytes)
{
	u64 value = 0;
	size_t i;

	for (i = 0; i < bytes && input->size; i++, input->size--)
		value |= (u64)*input->data++ << 8 * i;
	return value;
}

struct pmucat_conditions fuzz_generate_schedule_options(u8 choice)
{
	static const u8 counters[] = { 0, 0, 0, 1, 2, 4, 8, PMUCAT_MAX_COUNTERS };

	return (struct pmucat_conditions){
		.flags = choice & (PMUCAT_FIT_CPU_WIDE | PMUCAT_FIT_SMT_OFF | PMUCAT_FIT_WATCHDOG),
		.thread = FIELD_GET(GENMASK(4, 3), choice) % (PMUCAT_THREAD_1 + 1),
		.counters = counters[FIELD_GET(GENMASK(7, 5), choice)],
	};
}

#define require_printable(array) \
	require(pmucat_text_is_printable(array, sizeof(array) - 1), "%s is not printable", #array)

void fuzz_check_error(int err, const struct pmucat_error *error, size_t length)
{
	require(err < 0 && error->code == err, "returned %d, and reported %d", err, error->code);
	require(*error->message, "error %d has no message", err);
	require_printable(error->message);
	require((u64)error->offset + error->length <= length, "'%s' points to %u+%u of %zu bytes",
		error->message, error->offset, error->length, length);
}

static struct pmucat_encoding check_encodes_to_config(struct pmucat_set *set, const char *cpu,
						      const char *text,
						      const struct pmucat_code *config)
{
	u32 flags = config->flags & (PMUCAT_EXCLUDE_ALL | PMUCAT_SETTINGS);
	struct pmucat_encoding reencoded;
	struct pmucat_error error;

	require(!pmucat_encode_string(set, cpu, text, strlen(text), &reencoded, &error), "%s: %s",
		text, error.message);
	require(pmucat_config_has_same_words(&reencoded.config, config) &&
			reencoded.config.period == config->period &&
			(reencoded.config.flags & (PMUCAT_EXCLUDE_ALL | PMUCAT_SETTINGS)) == flags,
		"%s gives %#llx %#llx %#x for %#llx %#llx %#x", text, reencoded.config.config,
		reencoded.config.config1, reencoded.config.flags, config->config, config->config1,
		flags);
	return reencoded;
}

static void check_decode_round_trip(struct pmucat_set *set, const char *cpu,
				    const struct pmucat_encoding *encoding)
{
	struct pmucat_code config = encoding->config;
	struct pmucat_match matches[2];
	struct pmucat_error error;
	int count;

	config.flags = 0;
	config.period = 0;
	count = pmucat_decode_value(encoding->desc, &config, matches, ARRAY_SIZE(matches), &error);
	if (count == -ENOENT && !pmucat_values_find_code(encoding->desc, config.config) &&
	    !encoding->event) {
		fuzz_check_error(count, &error, 0);
		return;
	}
	require(count > 0, "%#llx %#llx encodes: %s", config.config, config.config1, error.message);
	while (count--) {
		require_printable(matches[count].name);
		check_encodes_to_config(set, cpu, matches[count].event, &config);
	}
}

/* The string for perf encodes back, once the catalog's name replaces the PMU's. */
static void check_perf_string_round_trip(struct pmucat_set *set, const char *cpu,
					 const struct pmucat_encoding *encoding)
{
	char buffer[PMUCAT_MAX_STRING];
	struct pmucat_text text = pmucat_text_init(buffer, sizeof(buffer));
	struct pmucat_spelling names;
	const char *terms = nullptr;

	pmucat_format_spellings(encoding, &names);
	require_printable(names.name);
	/* A weak event is a group, and a long label makes the string overflow. */
	if (encoding->config.flags & PMUCAT_WEAK ||
	    (!*names.perf && encoding->config.flags & PMUCAT_LABELLED))
		return;
	if (*names.pmu && !strncmp(names.perf, names.pmu, strlen(names.pmu)) &&
	    names.perf[strlen(names.pmu)] == '/' && pmucat_is_core_event(encoding))
		terms = names.perf + strlen(names.pmu);
	if (pmucat_encoding_has_catalog(encoding)) {
		pmucat_text_add(&text, names.catalog);
		pmucat_text_add(&text, terms ? "" : "::");
	}
	pmucat_text_add(&text, terms ?: names.perf);
	check_encodes_to_config(set, cpu, buffer, &encoding->config);
}

void fuzz_check_round_trips(struct pmucat_set *set, const char *cpu,
			    const struct pmucat_encoding *encoding)
{
	if (encoding->event_type <= PMUCAT_EVENT_TYPE_DRIVER)
		check_decode_round_trip(set, cpu, encoding);
	/* An uncore string of another CPU, such as msr/tsc/, does not name its catalog. */
	if (encoding->event_type != PMUCAT_EVENT_TYPE_UNCORE)
		check_perf_string_round_trip(set, cpu, encoding);
}

static void check_counter_assignments(const struct pmucat_encoding *events, u32 count,
				      const struct pmucat_verdict *result)
{
	const struct pmucat_placement *assignment, *other, *leader = result->events;
	struct pmucat_error error;
	u64 assigned = 0;

	require(result->count == count, "%u assignments for %u events", result->count, count);
	for (assignment = result->events; assignment < result->events + count; assignment++) {
		require(assignment->input < count && !(assigned & BIT_ULL(assignment->input)),
			"event %u is assigned twice, or was never given", assignment->input);
		assigned |= BIT_ULL(assignment->input);
		if (assignment->code.flags & PMUCAT_NEW_GROUP)
			leader = assignment;
		require(*assignment->counter, "event %u has no counter", assignment->input);
		require_printable(assignment->counter);
		require(events[assignment->input].event_type > PMUCAT_EVENT_TYPE_DRIVER ||
				!pmucat_config_validate(events[assignment->input].desc,
							&assignment->code, nullptr, &error),
			"event %u is assigned as %#llx: %s", assignment->input,
			assignment->code.config, error.message);
		if (!strcmp(assignment->counter, PMUCAT_OWN_COUNTER_NAME) ||
		    !strcmp(assignment->counter, PMUCAT_NO_COUNTER_NAME))
			continue;
		for (other = leader; other < assignment; other++)
			require(strcmp(other->counter, assignment->counter), "two events are on %s",
				assignment->counter);
	}
}

static void check_conflict_is_unschedulable(const struct pmucat_encoding *events, u32 count,
					    const char *cpu,
					    const struct pmucat_conditions *options, u64 conflict)
{
	struct pmucat_encoding subset[PMUCAT_MAX_GROUP];
	struct pmucat_schedule_request request = { .events = subset,
						   .cpu = cpu,
						   .options = options };
	static struct pmucat_verdict result;

	require(conflict && !(conflict >> (count - 1) >> 1), "conflict %#llx among %u events",
		conflict, count);
	for (; conflict; conflict &= conflict - 1)
		subset[request.count++] = events[__ffs64(conflict)];
	if (request.count < count && !pmucat_schedule_group(&request, &result, nullptr))
		require(result.answer != PMUCAT_FITS,
			"the %u events of a conflict can be scheduled together", request.count);
}

void fuzz_schedule_and_check_group(const struct pmucat_encoding *events, u32 count, const char *cpu,
				   const struct pmucat_conditions *options)
{
	struct pmucat_schedule_request request = {
		.events = events, .count = count, .cpu = cpu, .options = options
	};
	static struct pmucat_verdict result;
	struct pmucat_error error;
	int err = pmucat_schedule_group(&request, &result, &error);

	if (err) {
		fuzz_check_error(err, &error, 0);
		return;
	}
	require_printable(result.message);
	require_printable(result.resource);
	if (result.answer == PMUCAT_FITS) {
		check_counter_assignments(events, count, &result);
		return;
	}
	require(*result.message && !result.count, "status %u has no reason", result.answer);
	if (result.answer == PMUCAT_CONFLICT)
		check_conflict_is_unschedulable(events, count, cpu, options, result.conflict);
}

/* Independent of the core's validation, so that it detects a bug there. */
static void check_entry_is_printable(const struct pmucat_event *entry)
{
	const char *c;

	for (c = entry->name; *c; c++)
		require(isalnum((u8)*c) || *c == '_' ||
				(c > entry->name && c[-1] != '.' &&
				 (*c == '-' || (*c == '.' && c[1]))),
			"a name has the byte %#x at %td", (u8)*c, c - entry->name);
	require(*entry->name && pmucat_text_is_printable(entry->topic, PMUCAT_MAX_TEXT) &&
			pmucat_text_is_printable(entry->description, PMUCAT_MAX_TEXT) &&
			pmucat_text_is_printable(entry->errata ?: "", PMUCAT_MAX_TEXT),
		"%s is not printable", entry->name);
}

/* A handle that has read only the header of the image under test; or nullptr. */
static struct pmucat *lazy_handle;

#define LAZY_NAME	"lazy"

/* Through a file, so that the handle reads the entries as a client's does. */
static struct pmucat *open_image_lazily(const void *image, size_t size)
{
	struct pmucat *cat = pmucat_open_path(PMUCAT_LOCAL, nullptr, "");
	struct pmucat_store_entry *stored = calloc(1, sizeof(*stored));
	int fd = memfd_create("image", MFD_CLOEXEC), err;
	char path[32];

	require(cat && stored && fd >= 0 && write(fd, image, size) == (ssize_t)size,
		"cannot open a handle or write the image of %zu bytes to a memfd", size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	stored->cat = cat;
	stored->source.loader.needs_all = &cat->needs_all;
	err = pmucat_source_open_file(&stored->source, path, LAZY_NAME, &stored->error);
	close(fd);
	if (err) {
		fuzz_check_error(err, &stored->error, 0);
		pmucat_source_close(&stored->source);
		free(stored);
		pmucat_close(cat);
		return nullptr;
	}
	stored->entry.catalog = stored->source.catalog;
	pmucat_set_add(&cat->incomplete, &stored->entry);
	return cat;
}

static void check_encoded_entry_is_printable(const struct pmucat_encoding *encoding, void *context)
{
	if (encoding->event_type == PMUCAT_EVENT_TYPE_CATALOG && encoding->event)
		check_entry_is_printable(encoding->event);
}

static bool encode_name_lazily(const char *name, const char *suffix,
			       struct pmucat_encoding *encoding)
{
	char string[PMUCAT_MAX_STRING];

	snprintf(string, sizeof(string), LAZY_NAME "::%s%s", name, suffix);
	return pmucat_store_encode_lazily(lazy_handle, string, encoding,
					  check_encoded_entry_is_printable, nullptr);
}

/* An invalid image may have valid entries, and the lazy encoder may use those. */
static void encode_unvalidated_entries(const void *image, size_t size, u32 choice)
{
	struct pmucat_image_options options = {
		.image = image,
		.size = size,
		.whole_size = size,
		.depth = PMUCAT_READ_UNCHECKED,
		.borrows = true,
	};
	struct pmucat_catalog *catalog = nullptr;
	struct pmucat_encoding encoding;

	encode_name_lazily("A", "", &encoding);
	if (pmucat_image_load(&options, &catalog, nullptr))
		return;
	for (u32 i = 0; i < MAX_CHECKED_ENTRIES && i < catalog->core.nr_events; i++)
		encode_name_lazily(catalog->core.events[(choice / 2 + i) % catalog->core.nr_events]
					   .name,
				   "", &encoding);
	pmucat_catalog_free(catalog);
}

/* Whether CATALOG::NAME, with @suffix after it, is an event. */
static bool encode_and_compare_with_lazy(struct pmucat_set *set, const char *name,
					 const char *suffix, struct pmucat_encoding *encoding)
{
	char buffer[PMUCAT_MAX_STRING];
	struct pmucat_text text = pmucat_text_init(buffer, sizeof(buffer));
	struct pmucat_encoding lazy;
	struct pmucat_error error;
	int err;

	pmucat_text_add(&text, set->first->catalog->name);
	pmucat_text_add(&text, "::");
	pmucat_text_add(&text, name);
	pmucat_text_add(&text, suffix);
	err = pmucat_encode_string(set, nullptr, buffer, text.length, encoding, &error);
	if (err)
		fuzz_check_error(err, &error, text.length);
	if (encode_name_lazily(name, suffix, &lazy))
		require(!err && !memcmp(&lazy.config, &encoding->config, sizeof(lazy.config)),
			"%s has another encoding in the complete catalog", buffer);
	return !err;
}

static bool encode_and_check_entry(struct pmucat_set *set, const struct pmucat_event *entry,
				   struct pmucat_encoding *encoding)
{
	bool encodes = encode_and_compare_with_lazy(set, entry->name, "", encoding);
	struct pmucat_code config = pmucat_event_to_config(entry);

	check_entry_is_printable(entry);
	if (!pmucat_event_is_countable(entry))
		return encodes;
	if (encodes)
		require(encoding->config.config == config.config &&
				encoding->config.config1 == config.config1,
			"%s encodes to another value than its own", entry->name);
	else
		require(pmucat_config_validate(&set->first->catalog->core, &config, nullptr,
					       nullptr),
			"%s is rejected, although its value is not", entry->name);
	return encodes;
}

/* An entry with another's umask or with a modifier, or else a synonym. */
static bool encode_synonym_or_modified_entry(struct pmucat_set *set, u32 choice,
					     struct pmucat_encoding *encoding)
{
	const struct pmucat_catalog *catalog = set->first->catalog;
	const char *name = catalog->core.events[(choice >> 8) % catalog->core.nr_events].name;
	const struct pmucat_pmu_desc *desc = &catalog->core;
	u32 other = choice >> 16;
	char suffix[PMUCAT_NAME_SIZE];

	if (choice % 4 == 0 && desc->nr_synonyms)
		return encode_and_compare_with_lazy(set,
						    desc->synonyms[other % desc->nr_synonyms].name,
						    "", encoding);
	if (choice % 2)
		return encode_and_compare_with_lazy(set, name,
						    strchrnul(desc->events[other % desc->nr_events]
								      .name,
							      '.'),
						    encoding);
	stpcpy(stpcpy(stpcpy(suffix, ":"), desc->fields[other % desc->nr_fields].name),
	       choice & 4 ? "=1" : "=1:u");
	return encode_and_compare_with_lazy(set, name, suffix, encoding);
}

static void encode_and_schedule_entries(struct pmucat_catalog *catalog, u32 choice)
{
	struct pmucat_conditions options = fuzz_generate_schedule_options(choice >> 24);
	struct pmucat_encoding events[MAX_CHECKED_ENTRIES + 1];
	struct pmucat_set_entry entry = { .catalog = catalog };
	struct pmucat_set set = { };
	u32 count = 0, i;

	pmucat_set_add(&set, &entry);
	for (i = 0; i < MAX_CHECKED_ENTRIES && i < catalog->core.nr_events; i++)
		count += encode_and_check_entry(&set,
						&catalog->core.events[(choice / 2 + i) %
								      catalog->core.nr_events],
						&events[count]);
	if (catalog->core.nr_events)
		count += encode_synonym_or_modified_entry(&set, choice, &events[count]);
	for (i = count > 2 ? count - 2 : 0; i < count; i++)
		fuzz_check_round_trips(&set, nullptr, &events[i]);
	if (count)
		fuzz_schedule_and_check_group(events, count, nullptr, &options);
}

int fuzz_check_image(const void *image, size_t size, u32 choice)
{
	struct pmucat_catalog *catalog, identity;
	struct pmucat_error error;
	int peek_err = pmucat_image_read_identity(image,
						  min_t(size_t, size, PMUCAT_IMAGE_PEEK_SIZE),
						  &identity, nullptr);
	int err = pmucat_image_load_copy(image, size, nullptr, &catalog, &error);
	const struct pmucat_catalog *completed;
	bool is_completed;

	lazy_handle = open_image_lazily(image, size);
	if (err) {
		fuzz_check_error(err, &error, 0);
		if (lazy_handle)
			encode_unvalidated_entries(image, size, choice);
	} else {
		require(lazy_handle, "the image of %s can be read whole, but not opened lazily",
			catalog->name);
		require(!peek_err && !strcmp(identity.cpus, catalog->cpus),
			"the identity of %s gives error %d or other CPUs than '%s'", catalog->name,
			peek_err, catalog->cpus);
		encode_and_schedule_entries(catalog, choice);
		pmucat_catalog_free(catalog);
	}
	/* Completion leaves out the extension, and any later section that it does not know. */
	is_completed = lazy_handle && !pmucat_catalog(lazy_handle, LAZY_NAME, &completed, nullptr);
	require(is_completed == !err || (is_completed && completed->has_extension),
		"completing the image gives another result than reading it: %d", err);
	pmucat_close(lazy_handle);
	return err;
}
