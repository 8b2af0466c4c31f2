// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An image file is read into private memory, and never mapped, so that no writer can change or
 * remove bytes that have passed their checksum. Every checksum derives from the directory that was
 * read first, so bytes of another image cannot be mixed in.
 */
#include <unistd.h>

#include "core/catalog/validate.h"
#include "core/image/lookup.h"
#include "lib/store/image_file.h"
#include "lib/store/source.h"

/* Holds any directory, and the header sections of most images. */
#define FIRST_READ_SIZE	3072
/* The capacity of an incomplete name index: a third of 1,024 slots. */
#define MAX_NODES	340
#define MAX_KEYS	(3 * MAX_NODES)

/* Reads the bytes from @offset to @end into the image's buffer, but for those of the prefix. */
static int read_image_bytes(const struct pmucat_source *source, size_t offset, size_t end,
			    struct pmucat_error *error)
{
	offset = max(offset, source->prefix_size);
	if (offset >= end)
		return 0;
	return pmucat_file_read_bytes(source->fd, (u8 *)source->options.image + offset,
				      end - offset, offset, error);
}

static int read_image_head(struct pmucat_source *source, size_t end, struct pmucat_error *error)
{
	int err = read_image_bytes(source, 0, end, error);

	if (!err)
		source->prefix_size = max(source->prefix_size, end);
	return err;
}

/* A range of the lookup table, in the CPU's byte order. */
struct range {
	u32 first;
	u32 count;
	u32 names_offset;
	u32 crc;
};

static bool find_next_range(const struct pmucat_source *source, u32 hash, u32 *index,
			    struct range *range)
{
	const struct pmucat_section *table = &source->directory.sections[PMUCAT_SECTION_LOOKUP];
	const u8 *records = (const u8 *)source->options.image + table->offset;
	struct pmucat_image_lookup record;

	while (*index < table->count) {
		memcpy(&record, records + (*index)++ * sizeof(record), sizeof(record));
		if (le32_to_cpu(record.hash) != hash)
			continue;
		*range = (struct range){
			.first = le16_to_cpu(record.first_event),
			.count = le16_to_cpu(record.nr_events),
			.names_offset = le32_to_cpu(record.names_offset),
			.crc = le32_to_cpu(record.crc),
		};
		return true;
	}
	return false;
}

/* Reads the records and names of @range, and fills in its entries if they match its checksum. */
static bool read_event_range(const struct pmucat_source *source, const struct range *range,
			     struct pmucat_event *entries)
{
	const struct pmucat_section *section = &source->directory.sections[PMUCAT_SECTION_EVENTS];
	size_t records_offset = section->offset + (size_t)range->first * section->record_size;
	size_t records_size = (size_t)range->count * section->record_size, names_size = 0;
	size_t names_offset = (size_t)section->offset + range->names_offset;
	u8 *image = (u8 *)source->options.image;
	struct pmucat_reader reader = { };
	struct pmucat_image_event record;

	if (read_image_bytes(source, records_offset, records_offset + records_size, nullptr))
		return false;
	for (size_t i = 0; i < records_size; i += section->record_size) {
		memcpy(&record, image + records_offset + i, sizeof(record));
		names_size += le16_to_cpu(record.name);
	}
	if (!names_size || (u64)range->names_offset + names_size > section->size ||
	    range->names_offset < section->count * section->record_size)
		return false;
	if (read_image_bytes(source, names_offset, names_offset + names_size, nullptr) ||
	    range->crc != (pmucat_crc32(image + records_offset, records_size) ^
			   pmucat_crc32(image + names_offset, names_size))) {
		/* In a crafted table, the read may have overwritten the NUL of a name in use. */
		if (names_offset + names_size > source->prefix_size)
			image[names_offset + names_size - 1] = '\0';
		return false;
	}

	reader.next_string = (const char *)image + names_offset;
	reader.remaining_size = names_size;
	return !pmucat_read_records(&reader, &pmucat_event_records, image + records_offset,
				    range->count, section->record_size, entries, nullptr);
}

/* False if the range is corrupt or invalid, or depends on entries outside it. */
static bool load_event_range(const struct pmucat_source *source, const struct range *range)
{
	struct pmucat_pmu_desc *desc = &source->catalog->core;
	struct pmucat_event *entries = (struct pmucat_event *)desc->events;

	if (!range->count || range->count > MAX_NODES ||
	    range->first + range->count > desc->nr_events)
		return false;
	entries += range->first;
	for (u32 i = 0; i < range->count; i++)
		if (entries[i].name)
			return false;
	if (!read_event_range(source, range, entries))
		return false;

	for (u32 i = 0; i < range->count; i++) {
		entries[i].topic = "";
		entries[i].description = "";
		/* The rules for offcore events use the whole matrix. */
		if (entries[i].offcore || pmucat_desc_validate_event(desc, &entries[i], nullptr))
			return false;
	}
	return !pmucat_names_add_entries(desc, range->first, range->count, nullptr);
}

static bool load_ranges_by_hash(const struct pmucat_source *source, u32 hash)
{
	struct pmucat_pmu_desc *desc = &source->catalog->core;
	struct range range;

	if (!source->directory.sections[PMUCAT_SECTION_LOOKUP].offset)
		return false;
	for (u32 index = 0; find_next_range(source, hash, &index, &range);)
		if (!load_event_range(source, &range))
			return false;
	pmucat_names_set_default_umasks(&desc->names);
	for (u32 index = 0; find_next_range(source, hash, &index, &range);)
		if (pmucat_image_validate_names(desc, range.first, range.count, nullptr))
			return false;
	return true;
}

/* All at the first lookup. The tests validate these entries. */
static bool load_builtin_entries(struct pmucat_source *source)
{
	struct pmucat_pmu_desc *desc = &source->catalog->core;
	int err;

	if (source->builtin_entries)
		return true;
	source->builtin_entries = calloc(source->builtin->nr_records, sizeof(*desc->events));
	if (!source->builtin_entries)
		return false;
	err = pmucat_builtin_index_entries(source->builtin, desc, source->builtin_entries);
	desc->names.loader = &source->loader;
	return !err;
}

static struct pmucat_node *load_events_by_name(struct pmucat_entry_loader *loader,
					       const struct pmucat_token *token)
{
	struct pmucat_source *source = container_of(loader, struct pmucat_source, loader);
	struct pmucat_names *names = &source->catalog->core.names;
	__le64 name[PMUCAT_TOKEN_CHUNKS];
	u32 node;

	if (*loader->needs_all || token->length > PMUCAT_MAX_EVENT_NAME)
		return nullptr;
	for (u32 i = 0; i < pmucat_token_count_chunks(token); i++)
		name[i] = cpu_to_le64(token->key[i]);
	/* Completing the catalog gives the answer, or the error with its message. */
	if (source->builtin ?
		    !load_builtin_entries(source) :
		    !load_ranges_by_hash(source, pmucat_lookup_hash_name((const char *)name))) {
		*loader->needs_all = true;
		return nullptr;
	}
	node = names->slots[pmucat_names_find_slot(names, PMUCAT_PARENT_ROOT, token)];
	return node && !*loader->needs_all ? &names->nodes[node] : nullptr;
}

static int init_name_index(struct pmucat_source *source, struct pmucat_error *error)
{
	int err = pmucat_names_init(&source->catalog->core, MAX_NODES, MAX_KEYS, error);

	source->loader.load_token = load_events_by_name;
	source->catalog->core.names.loader = &source->loader;
	return err;
}

int pmucat_source_open_builtin(struct pmucat_source *source, const struct pmucat_builtin *builtin,
			       struct pmucat_error *error)
{
	int err;

	source->builtin = builtin;
	source->catalog = pmucat_catalog_alloc(builtin->table, 0);
	if (!source->catalog)
		return pmucat_fail(error, -ENOMEM, "out of memory for catalog %s",
				   builtin->table->name);
	err = pmucat_catalog_validate_header(source->catalog, error);
	if (err)
		return err;
	return init_name_index(source, error);
}

/* @source has a buffer for the image. @name is valid. */
static int read_header(struct pmucat_source *source, const char *name, struct pmucat_error *error)
{
	const struct pmucat_section *sections = source->directory.sections;
	struct pmucat_image_options *options = &source->options;
	int err = read_image_head(source, min_t(size_t, options->size, FIRST_READ_SIZE), error);

	if (err)
		return err;
	pmucat_image_get_directory(options->image, source->prefix_size, options->whole_size,
				   &source->directory);
	if (source->path)
		options->size = sections[PMUCAT_SECTION_UNCORE_DESCS].offset ?: options->whole_size;
	err = read_image_head(source,
			      min_t(size_t, sections[PMUCAT_SECTION_EVENTS].offset ?: options->size,
				    options->size),
			      error);
	if (err)
		return err;

	options->name = name;
	options->borrows = true;
	options->depth = PMUCAT_READ_HEADER;
	err = pmucat_image_load(options, &source->catalog, error);
	if (err)
		return err;
	options->name = source->catalog->name;
	return init_name_index(source, error);
}

int pmucat_source_open_snapshot(struct pmucat_source *source,
				const struct pmucat_snapshot *snapshot, struct pmucat_error *error)
{
	source->options.image = snapshot->image;
	source->options.size = snapshot->size;
	source->options.whole_size = snapshot->state.image_size;
	source->prefix_size = snapshot->size;
	return read_header(source, snapshot->state.name, error);
}

int pmucat_source_open_file(struct pmucat_source *source, const char *path, const char *name,
			    struct pmucat_error *error)
{
	struct stat status;
	int fd = pmucat_file_open_image(path, &status, error);

	if (fd < 0)
		return pmucat_file_prefix_error(path, fd, error);
	source->path = strdup(path);
	source->options.image = malloc(status.st_size ?: 1);
	if (!source->path || !source->options.image) {
		free(source->path);
		source->path = nullptr;
		close(fd);
		return pmucat_fail(error, -ENOMEM, "out of memory for catalog %s", name);
	}
	source->fd = fd;
	source->device = status.st_dev;
	source->inode = status.st_ino;
	source->options.size = status.st_size;
	source->options.whole_size = status.st_size;
	return pmucat_file_prefix_error(path, read_header(source, name, error), error);
}

/* A daemon may close every descriptor, and then reuse the number. */
static bool owns_descriptor(const struct pmucat_source *source)
{
	struct stat status;

	return !fstat(source->fd, &status) && status.st_dev == source->device &&
	       status.st_ino == source->inode;
}

static int finish_loading_image(struct pmucat_source *source, struct pmucat_error *error)
{
	int err = read_image_head(source, source->options.size, error);

	if (err)
		return err;
	source->options.depth = PMUCAT_READ_ALL;
	return pmucat_image_load(&source->options, &source->catalog, error);
}

static int finish_loading_file(struct pmucat_source *source, struct pmucat_error *error)
{
	struct stat status;
	int err;

	if (!owns_descriptor(source))
		source->fd = pmucat_file_open_image(source->path, &status, error);
	err = source->fd < 0 ? source->fd : finish_loading_image(source, error);
	if (source->fd >= 0)
		close(source->fd);
	pmucat_file_prefix_error(source->path, err, error);
	free(source->path);
	source->path = nullptr;
	return err;
}

int pmucat_source_finish_loading(struct pmucat_source *source, struct pmucat_error *error)
{
	struct pmucat_catalog *catalog;
	int err;

	source->catalog->core.names.loader = nullptr;
	if (source->path)
		return finish_loading_file(source, error);
	if (!source->builtin)
		return finish_loading_image(source, error);

	err = pmucat_builtin_load(source->builtin, &catalog, error);
	if (err)
		return err;
	pmucat_catalog_free(source->catalog);
	source->catalog = catalog;
	return 0;
}

void pmucat_source_close(struct pmucat_source *source)
{
	if (source->path && owns_descriptor(source))
		close(source->fd);
	free(source->path);
	pmucat_catalog_free(source->catalog);
	free(source->builtin_entries);
	free((void *)source->options.image);
}
