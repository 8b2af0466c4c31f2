// SPDX-License-Identifier: GPL-2.0
/* A handle's first encodings load only some entries, and must equal those of complete catalogs. */
#include <fcntl.h>
#include <unistd.h>

#include "core/event/decode.h"
#include "lib/store/entry.h"
#include "lib/store/image_file.h"
#include "lib/store/store.h"
#include "model.h"

struct comparison {
	const char *cpu;
	struct pmucat *lazy, *eager;
	struct check_stats agreement;
	unsigned long simple_count; /* of the events that need no MSR */
	unsigned long simple_lazy_count;
};

static void format_event_names_callback(const struct pmucat_encoding *encoding, void *names)
{
	pmucat_format_spellings(encoding, names);
}

static struct pmucat *open_cpu_handle_or_exit(const char *cpu, const char *path)
{
	struct pmucat *cat = pmucat_open_path(PMUCAT_LOCAL, cpu, path);

	if (!cat)
		exit(1);
	return cat;
}

/* Returns whether @string was encoded lazily. */
static bool compare_lazy_with_eager(struct comparison *c, const char *string)
{
	struct pmucat_spelling actual_names = { }, expected_names = { };
	struct pmucat_encoding actual;
	struct pmucat_code expected;

	/* Several strings share a handle, so that its index grows. */
	if (!c->lazy || c->lazy->needs_all || c->lazy->nr_lazy_encodings == 8) {
		pmucat_close(c->lazy);
		c->lazy = open_cpu_handle_or_exit(c->cpu, c->eager->path);
	}
	if (!pmucat_store_encode_lazily(c->lazy, string, &actual, format_event_names_callback,
					&actual_names))
		return false;
	stats_add_case(&c->agreement,
		       !pmucat_describe(c->eager, string, &expected, &expected_names, nullptr) &&
			       !memcmp(&actual.config, &expected, sizeof(expected)) &&
			       !memcmp(&actual_names, &expected_names, sizeof(expected_names)),
		       "%s has another encoding in the complete catalog", string);
	return true;
}

/* With and without the catalog's name. */
static bool compare_qualified_and_bare_string(struct comparison *c, const char *string)
{
	const char *separator = strstr(string, "::");
	bool is_lazy = compare_lazy_with_eager(c, string);

	if (separator && is_lazy)
		compare_lazy_with_eager(c, separator + strlen("::"));
	return is_lazy;
}

static void compare_sample_encodings(const struct sample *sample, void *context)
{
	char string[STRING_SIZE];

	model_format_sample(sample, has_chance_one_in(2) ? SYNTAX_LIBPFM4 : SYNTAX_VENDOR, string);
	if (has_chance_one_in(4))
		model_add_typo(string);
	compare_qualified_and_bare_string(context, string);
}

static bool compare_name_encodings(struct comparison *c, const char *name, int length)
{
	char string[STRING_SIZE];

	snprintf(string, sizeof(string), "%s::%.*s", c->cpu, length, name);
	return compare_qualified_and_bare_string(c, string);
}

static void compare_catalog_encodings(struct comparison *c, const struct pmucat_catalog *catalog,
				      const char *path)
{
	static const char *const other_events[] = {
		"cycles",          "cpu-cycles:u", "instructions:k",
		"L1-dcache-loads", "l1d",          "page-faults",
		"duration_time",   "slots",        "r3c",
	};
	const struct pmucat_pmu_desc *desc = &catalog->core;
	const struct pmucat_catalog *complete;
	const struct pmucat_event *entry;

	c->cpu = catalog->name;
	c->lazy = nullptr;
	c->eager = open_cpu_handle_or_exit(c->cpu, path);
	if (pmucat_catalog(c->eager, c->cpu, &complete, nullptr))
		exit(1);

	for (size_t i = 0; i < ARRAY_SIZE(other_events); i++) {
		compare_lazy_with_eager(c, other_events[i]);
		compare_name_encodings(c, other_events[i], INT_MAX);
	}
	for (u32 i = 0; i < desc->nr_synonyms; i++)
		compare_name_encodings(c, desc->synonyms[i].name, INT_MAX);
	pmucat_for_each_event(entry, desc) {
		bool is_simple = pmucat_event_is_countable(entry) && !entry->config1 &&
				 !entry->offcore && catalog->image;
		bool is_lazy = compare_name_encodings(c, entry->name, INT_MAX);

		c->simple_count += is_simple;
		c->simple_lazy_count += is_simple && is_lazy;
		compare_name_encodings(c, entry->name, strcspn(entry->name, "."));
	}
	model_generate_samples(catalog, 2, compare_sample_encodings, c);
	pmucat_close(c->lazy);
	pmucat_close(c->eager);
}

/* A copy of an image, named "copy", that a test changes under a handle. */
struct fixture {
	char directory[sizeof("/tmp/pmucat-XXXXXX")];
	char path[PATH_MAX];
	u8 *image;
	size_t size;
	const struct pmucat_catalog *catalog;
	const struct pmucat_event *entries[2]; /* the first and the last that need no MSR */
	struct pmucat *cat;
};

static int copy_image_to_fixture(const void *image, size_t size, void *context,
				 struct pmucat_error *error)
{
	struct fixture *f = context;

	f->size = size;
	f->image = malloc(size);
	return f->image && memcpy(f->image, image, size) ? 0 : -ENOMEM;
}

/* In place, as cp does. */
static void overwrite_image_file(const struct fixture *f, const void *image, size_t size)
{
	int fd = open(f->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	if (fd < 0 || write(fd, image, size) != (ssize_t)size || close(fd))
		exit(1);
}

/* 0 for the right encoding, 1 for a wrong one, or the negative errno. */
static int encode_and_verify_entry(const struct fixture *f, const struct pmucat_event *entry)
{
	char string[STRING_SIZE];
	struct pmucat_code config;
	int err;

	snprintf(string, sizeof(string), "copy::%s", entry->name);
	err = pmucat_describe(f->cat, string, &config, nullptr, nullptr);
	return err ? err : config.config != entry->config || config.config1 != entry->config1;
}

static void reopen_handle(struct fixture *f)
{
	pmucat_close(f->cat);
	f->cat = open_cpu_handle_or_exit(nullptr, f->directory);
}

/* Leaves a handle that has read one name of the intact image. */
static bool restore_image_and_encode_lazily(struct fixture *f)
{
	overwrite_image_file(f, f->image, f->size);
	reopen_handle(f);
	return !encode_and_verify_entry(f, f->entries[0]) && !f->cat->is_eager;
}

static bool can_load_whole_catalog(const struct fixture *f)
{
	const struct pmucat_catalog *catalog;

	return !encode_and_verify_entry(f, f->entries[1]) &&
	       !pmucat_catalog(f->cat, "copy", &catalog, nullptr) &&
	       pmucat_catalog_events(catalog) == pmucat_catalog_events(f->catalog);
}

static bool all_lookups_fail_with_eio(const struct fixture *f)
{
	const struct pmucat_catalog *catalog;
	struct pmucat_error error;

	return encode_and_verify_entry(f, f->entries[1]) == -EIO &&
	       encode_and_verify_entry(f, f->entries[0]) == -EIO &&
	       pmucat_catalog(f->cat, "copy", &catalog, &error) == -EIO &&
	       strstr(error.message, f->path);
}

static void test_file_changes_after_lazy_open(struct fixture *f, const struct pmucat_catalog *other)
{
	struct fixture replacement;
	char other_path[PATH_MAX];
	bool is_started;
	int fd;

	check(restore_image_and_encode_lazily(f) && !unlink(f->path) && can_load_whole_catalog(f),
	      "library: after a first encoding, a handle has the whole catalog without its file");
	check(restore_image_and_encode_lazily(f) && !truncate(f->path, 0) &&
		      all_lookups_fail_with_eio(f),
	      "library: an image that is truncated under a client gives EIO");

	if (!pmucat_file_find_image(getenv("PMUCAT_PATH"), other->name, other_path) ||
	    pmucat_file_read_with_callback(other_path, copy_image_to_fixture, &replacement,
					   nullptr))
		exit(1);
	is_started = restore_image_and_encode_lazily(f);
	overwrite_image_file(f, replacement.image, replacement.size);
	check(is_started && all_lookups_fail_with_eio(f),
	      "library: an image that is overwritten with another under a client gives EIO");
	free(replacement.image);

	if (!restore_image_and_encode_lazily(f))
		exit(1);
	fd = pmucat_to_store_entry(f->cat->incomplete.first)->source.fd;
	check(dup2(STDERR_FILENO, fd) == fd && can_load_whole_catalog(f) && !close(fd),
	      "library: a client may close and reuse an image's descriptor");
}

/* Each trial inverts a bit in another byte of the header, the lookup table or the events. */
static void test_image_bit_flips(struct fixture *f)
{
	struct pmucat_directory directory;
	struct check_stats stats = { };
	u32 unread_count = 0, rejected_count = 0;

	pmucat_image_get_directory(f->image, f->size, f->size, &directory);
	for (u32 offset = 0; offset < directory.sections[PMUCAT_SECTION_SYNONYMS].offset;
	     offset += 1 + model_get_random(32)) {
		u8 bit = BIT(model_get_random(8));
		const struct pmucat_catalog *catalog;
		int result;

		f->image[offset] ^= bit;
		overwrite_image_file(f, f->image, f->catalog->image_size);
		f->image[offset] ^= bit;
		/* The extension is not read, and may be zeros. */
		if (truncate(f->path, f->size))
			exit(1);
		reopen_handle(f);
		result = encode_and_verify_entry(f, f->entries[0]);
		unread_count += !result;
		rejected_count += result == -EIO;
		stats_add_case(&stats,
			       (!result || result == -EIO) &&
				       pmucat_catalog(f->cat, "copy", &catalog, nullptr) == -EIO,
			       "byte %u: the encoding returned %d", offset, result);
	}
	stats_report_and_reset(&stats,
			       "library: a corrupt image gives the right encoding or EIO, and never loads");
	check(unread_count && rejected_count,
	      "library: corruption stops a first encoding only if it is read (%u of %u)",
	      rejected_count, unread_count + rejected_count);
}

static void test_modified_image_file(const struct pmucat_catalog *catalog,
				     const struct pmucat_catalog *other)
{
	struct fixture f = { .directory = "/tmp/pmucat-XXXXXX", .catalog = catalog };
	const struct pmucat_event *entry;

	pmucat_for_each_event(entry, &catalog->core)
		if (entry->role == PMUCAT_LISTED && !entry->config1 && !entry->offcore)
			f.entries[!!f.entries[0]] = entry;
	if (!f.entries[1] ||
	    !pmucat_file_find_image(getenv("PMUCAT_PATH"), catalog->name, f.path) ||
	    pmucat_file_read_with_callback(f.path, copy_image_to_fixture, &f, nullptr) ||
	    !mkdtemp(f.directory))
		exit(1);
	snprintf(f.path, sizeof(f.path), "%s/copy.pmucat", f.directory);

	test_file_changes_after_lazy_open(&f, other);
	test_image_bit_flips(&f);
	pmucat_close(f.cat);
	free(f.image);
	unlink(f.path);
	rmdir(f.directory);
}

void test_lazy_loading(void)
{
	const struct pmucat_catalog *catalogs[PMUCAT_MAX_CATALOGS], *large[2] = { };
	struct pmucat *cat = open_handle_or_exit(PMUCAT_LOCAL);
	int count = pmucat_catalogs(cat, catalogs, ARRAY_SIZE(catalogs), nullptr);
	struct comparison c = { };

	for (int i = 0; i < count; i++) {
		compare_catalog_encodings(&c, catalogs[i], cat->path);
		/* Enough events that most lie beyond the first read. */
		if (!large[1] && catalogs[i]->image && catalogs[i]->core.nr_listed > 150)
			large[!!large[0]] = catalogs[i];
	}
	if (!large[1])
		exit(1);
	stats_report_and_reset(&c.agreement,
			       "library: a lazy encoding has the complete catalog's value and names");
	check(c.simple_count && c.simple_lazy_count >= c.simple_count * 0.98,
	      "library: nearly all imported events that need no MSR are encoded lazily (%lu of %lu)",
	      c.simple_lazy_count, c.simple_count);
	test_modified_image_file(large[0], large[1]);
	pmucat_close(cat);
}
