// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/cpuid.h"
#include "core/catalog/validate.h"
#include "core/event/parse.h"
#include "core/image/image.h"
#include "core/image/lookup.h"
#include "core/image/version1.h"

/* Returns the format version. @size may cover only the start of the image. */
static int read_version(const void *image, size_t size, u32 *stored_size,
			struct pmucat_error *error)
{
	struct pmucat_image_header header;
	int version, err;

	if (size < sizeof(header.magic) || memcmp(image, PMUCAT_IMAGE_MAGIC, sizeof(header.magic)))
		return pmucat_fail(error, -ENOEXEC,
				   "not a catalog image; 'pmucat import' makes them");
	err = pmucat_check_header_truncation(size, sizeof(header), error);
	if (err)
		return err;
	memcpy(&header, image, sizeof(header));
	*stored_size = le32_to_cpu(header.size);
	version = le16_to_cpu(header.version);
	if (!version || version > PMUCAT_IMAGE_VERSION)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the image has format version %d, and this pmucat reads up to %u",
				   version, PMUCAT_IMAGE_VERSION);
	return version;
}

void pmucat_image_get_directory(const void *start, size_t size, size_t whole_size,
				struct pmucat_directory *directory)
{
	u32 stored_size = 0;

	if (read_version(start, size, &stored_size, NULL) != 2 || stored_size != whole_size ||
	    pmucat_v2_read_directory(start, size, directory, NULL))
		memset(directory, 0, sizeof(*directory));
}

size_t pmucat_image_get_core_size(const void *start, size_t size, size_t whole_size)
{
	struct pmucat_directory directory;

	pmucat_image_get_directory(start, size, whole_size, &directory);
	return directory.sections[PMUCAT_SECTION_UNCORE_DESCS].offset ?: whole_size;
}

/* Sets the numbers of entries in @counts. @directory gets no sections for version 1. */
static int verify_image(const struct pmucat_image_options *options,
			struct pmucat_directory *directory, struct pmucat_pmu_desc *counts,
			struct pmucat_error *error)
{
	const struct pmucat_section *sections = directory->sections;
	size_t size = options->size;
	u32 stored_size = 0;
	int version = read_version(options->image, size, &stored_size, error), err;

	if (version < 0)
		return version;
	if (size > PMUCAT_MAX_IMAGE || stored_size > PMUCAT_MAX_IMAGE)
		return pmucat_fail(error, -E2BIG, "the image has %zu bytes; the limit is %u",
				   max_t(size_t, size, stored_size), PMUCAT_MAX_IMAGE);
	if (options->whole_size != stored_size)
		return pmucat_fail(error, -EBADMSG, "the image is %s: %zu bytes, expected %u",
				   options->whole_size < stored_size ? "truncated" : "too long",
				   options->whole_size, stored_size);
	memset(directory, 0, sizeof(*directory));
	if (version == 1)
		return pmucat_v1_verify(options->image, size, counts, error);

	err = pmucat_v2_read_directory(options->image, size, directory, error);
	if (err)
		return err;
	if (size != stored_size && size != sections[PMUCAT_SECTION_UNCORE_DESCS].offset)
		return pmucat_fail_corrupt(error, "the core sections do not end at byte %zu of %u",
					   size, stored_size);
	counts->nr_fields = sections[PMUCAT_SECTION_FIELDS].count;
	counts->nr_registers = sections[PMUCAT_SECTION_REGISTERS].count;
	counts->nr_events = sections[PMUCAT_SECTION_EVENTS].count;
	counts->nr_synonyms = sections[PMUCAT_SECTION_SYNONYMS].count;
	if (options->depth == PMUCAT_READ_HEADER)
		size = sections[PMUCAT_SECTION_EVENTS].offset;
	return pmucat_v2_check_crcs(options->image, size, directory, error);
}

#ifndef __KERNEL__
int pmucat_image_verify(const void *image, size_t size, struct pmucat_error *error)
{
	struct pmucat_image_options options = {
		.image = image,
		.size = size,
		.whole_size = size,
		.depth = PMUCAT_READ_UNCHECKED,
	};
	struct pmucat_directory directory;
	struct pmucat_pmu_desc counts;

	return verify_image(&options, &directory, &counts, error);
}
#endif

/* Takes @size bytes of a catalog's storage. If @storage is NULL, it only adds to @used. */
static void *reserve_storage(u8 *storage, size_t *used, size_t size)
{
	void *start = storage ? storage + *used : NULL;

	*used += DIV_ROUND_UP(size, 8) * 8;
	return start;
}

/* The storage starts with the catalog's name. Returns the offset after the arrays. */
static size_t lay_out_arrays(struct pmucat_pmu_desc *desc, u8 *storage)
{
	size_t used = PMUCAT_ID_SIZE;

	desc->fields = reserve_storage(storage, &used, desc->nr_fields * sizeof(*desc->fields));
	desc->registers = reserve_storage(storage, &used,
					  desc->nr_registers * sizeof(*desc->registers));
	desc->events = reserve_storage(storage, &used, desc->nr_events * sizeof(*desc->events));
	desc->synonyms = reserve_storage(storage, &used,
					 desc->nr_synonyms * sizeof(*desc->synonyms));
	return used;
}

static struct pmucat_catalog *alloc_catalog(struct pmucat_pmu_desc *counts,
					    const struct pmucat_image_options *options)
{
	size_t image_offset = lay_out_arrays(counts, NULL);
	struct pmucat_catalog *catalog;

	catalog = pmucat_catalog_alloc(NULL, image_offset + (options->borrows ? 0 : options->size));
	if (!catalog)
		return NULL;
	catalog->core = *counts;
	catalog->core.catalog = catalog;
	lay_out_arrays(&catalog->core, catalog->storage);
	if (options->name)
		strscpy((char *)catalog->storage, options->name, PMUCAT_ID_SIZE);
	catalog->image = options->image;
	catalog->image_size = options->size;
	if (!options->borrows)
		catalog->image = memcpy(catalog->storage + image_offset, options->image,
					options->size);
	return catalog;
}

/*
 * An entry's sysfs file shows its value, while its name goes through base events, synonyms and
 * the family's rules. An image could make the two differ; the tests check the built-in entries.
 */
static bool name_encodes_to_value(const struct pmucat_pmu_desc *desc,
				  const struct pmucat_event *entry)
{
	struct pmucat_input input = { .string = pmucat_span_from_string(entry->name) };
	struct pmucat_code value = pmucat_event_to_config(entry);
	struct pmucat_encoding encoding;

	/* An older importer may have kept a value that is rejected now, and so is its name. */
	if (pmucat_parse_event(desc, NULL, &input, &encoding, NULL))
		return pmucat_config_validate(desc, &value, NULL, NULL);
	return encoding.config.config == value.config && encoding.config.config1 == value.config1;
}

int pmucat_image_validate_names(const struct pmucat_pmu_desc *desc, u32 first, u32 count,
				struct pmucat_error *error)
{
	const struct pmucat_event *entry;

	for (entry = desc->events + first; count--; entry++) {
		if (pmucat_event_is_countable(entry) && !name_encodes_to_value(desc, entry))
			return pmucat_fail(error, -EINVAL,
					   "the event name %s does not encode to its own value",
					   entry->name);
		cond_resched();
	}
	return 0;
}

static int read_entries(struct pmucat_catalog *catalog, const struct pmucat_directory *directory,
			const struct pmucat_image_options *options, struct pmucat_error *error)
{
	u32 last_type = PMUCAT_SECTION_LATENCIES;

	if (!directory->count)
		return pmucat_v1_read(catalog, error);
	if (options->depth == PMUCAT_READ_HEADER)
		last_type = PMUCAT_SECTION_REGISTERS;
	else if (options->size < options->whole_size)
		last_type = PMUCAT_SECTION_TEXT;
	return pmucat_v2_read(catalog, directory, last_type, options->skip_length_check, error);
}

static int validate_catalog(struct pmucat_catalog *catalog,
			    const struct pmucat_directory *directory, enum pmucat_image_depth depth,
			    struct pmucat_error *error)
{
	int err = 0;

	if (catalog->extension)
		err = pmucat_extension_validate(catalog->extension, depth >= PMUCAT_READ_EXTENSION,
						error);
	if (err)
		return err;
	if (depth < PMUCAT_READ_ENTRIES)
		return pmucat_catalog_validate_header(catalog, error);
	if (depth == PMUCAT_READ_ENTRIES)
		return pmucat_catalog_validate_entries(catalog, error);

	err = pmucat_catalog_validate(catalog, error);
	if (err)
		return err;
	err = pmucat_image_validate_names(&catalog->core, 0, catalog->core.nr_events, error);
	if (err)
		return err;
	return pmucat_lookup_validate(catalog, directory, error);
}

int pmucat_image_load(const struct pmucat_image_options *options, struct pmucat_catalog **result,
		      struct pmucat_error *error)
{
	struct pmucat_catalog *catalog = *result;
	struct pmucat_pmu_desc counts = { };
	struct pmucat_directory directory;
	int err;

	err = verify_image(options, &directory, &counts, error);
	if (err)
		return err;
	if (!catalog)
		catalog = alloc_catalog(&counts, options);
	if (!catalog)
		return pmucat_fail(error, -ENOMEM, "out of memory for the image's catalog");

	err = read_entries(catalog, &directory, options, error);
	if (!err)
		err = validate_catalog(catalog, &directory, options->depth, error);
	if (options->name) {
		catalog->name = (const char *)catalog->storage;
		catalog->alias = NULL;
	}
	if (!err)
		*result = catalog;
	else if (!*result)
		pmucat_catalog_free(catalog);
	return err;
}

int pmucat_image_load_copy(const void *image, size_t size, const char *name,
			   struct pmucat_catalog **catalog, struct pmucat_error *error)
{
	struct pmucat_image_options options = {
		.image = image,
		.size = size,
		.whole_size = size,
		.name = name,
		.depth = PMUCAT_READ_ALL,
	};

	*catalog = NULL;
	return pmucat_image_load(&options, catalog, error);
}

int pmucat_image_read_identity(const void *start, size_t size, struct pmucat_catalog *identity,
			       struct pmucat_error *error)
{
	u32 stored_size;
	int version = read_version(start, size, &stored_size, error), err;

	if (version < 0)
		return version;
	memset(identity, 0, sizeof(*identity));
	if (version == 1)
		err = pmucat_v1_read_identity(start, size, identity, error);
	else
		err = pmucat_v2_read_identity(start, size, identity, error);
	if (!err && !pmucat_cpuid_patterns_are_valid(identity->cpus))
		return pmucat_fail(error, -EINVAL, "the image's CPU id patterns are not valid");
	return err;
}
