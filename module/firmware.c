// SPDX-License-Identifier: GPL-2.0
/*
 * The firmware loader cannot list a directory, so an index has one line per image:
 * "NAME CPU...". A shipped image that a user's image shadows is listed as linux/NAME.
 */
#define pr_fmt(format) "pmucat: " format

#include <linux/device.h>
#include <linux/firmware.h>

#include "core/base/cpuid.h"
#include "core/catalog/validate.h"
#include "core/image/image.h"
#include "firmware.h"
#include "loader.h"
#include "pmus/pmus.h"

#define FIRMWARE_DIR		"pmucat/"
#define MAX_INDEX_SIZE	(PMUCAT_MAX_CATALOGS * (PMUCAT_ID_SIZE + PMUCAT_MAX_TEXT + 2))

struct image_file {
	char path[sizeof(FIRMWARE_DIR PMUCAT_SHIPPED PMUCAT_IMAGE_SUFFIX) + PMUCAT_ID_SIZE];
	const struct firmware *firmware; /* NULL unless the file is a valid image */
	struct pmucat_catalog identity;
};

struct index_reader {
	struct device *dev;
	const struct firmware *index;
	struct image_file user, shipped;
	struct pmucat_error error;
	char text[]; /* a copy of the index, for strsep() */
};

/* Logs @err. Returns it only if it is -ENOMEM, so that a bad image does not stop the rest. */
static int log_image_error(struct index_reader *reader, const struct image_file *file, int err)
{
	if (err)
		pr_warn("cannot load %s: %s\n", file->path, reader->error.message);
	return err == -ENOMEM ? err : 0;
}

static void close_image(struct image_file *file)
{
	release_firmware(file->firmware);
	file->firmware = NULL;
}

static int open_image(struct index_reader *reader, struct image_file *file, const char *subdir,
		      const char *name)
{
	int err;

	snprintf(file->path, sizeof(file->path), FIRMWARE_DIR "%s%s" PMUCAT_IMAGE_SUFFIX, subdir,
		 name);
	err = firmware_request_nowarn(&file->firmware, file->path, reader->dev);
	if (err)
		pmucat_error_set(&reader->error, err, "%pe", ERR_PTR(err));
	else
		err = pmucat_image_read_identity(file->firmware->data, file->firmware->size,
						 &file->identity, &reader->error);
	if (err)
		close_image(file);
	return log_image_error(reader, file, err);
}

static bool index_lists_shipped_image(const struct index_reader *reader, const char *name)
{
	char prefix[sizeof(PMUCAT_SHIPPED " ") + PMUCAT_ID_SIZE];

	snprintf(prefix, sizeof(prefix), PMUCAT_SHIPPED "%s ", name);
	return strnstr((const char *)reader->index->data, prefix, reader->index->size);
}

static int load_newest_image(struct index_reader *reader, const char *name)
{
	struct image_file *user = &reader->user, *shipped = &reader->shipped, *file = user;
	int err = open_image(reader, user, "", name);

	if (!user->firmware)
		return err;
	if (index_lists_shipped_image(reader, name))
		err = open_image(reader, shipped, PMUCAT_SHIPPED, name);
	if (shipped->firmware &&
	    pmucat_is_newer_base(&shipped->identity.provenance, &user->identity.provenance))
		file = shipped;

	/* Check the image's own CPU patterns: those of an old index can be too broad. */
	if (!err && pmucat_any_cpu_matches(file->identity.cpus)) {
		err = pmucat_loader_load(name, file->firmware->data, file->firmware->size,
					 PMUCAT_STATE_FIRMWARE, &reader->error);
		err = log_image_error(reader, file, err);
	}
	close_image(user);
	close_image(shipped);
	return err;
}

/* An old index can also be too narrow, where it repeats an error in a mapfile. */
static bool may_match_host(const char *name, const char *cpus)
{
	const char *corrected = pmucat_x86_family.get_table_cpus(name);

	return pmucat_any_cpu_matches(cpus) || (corrected && pmucat_any_cpu_matches(corrected));
}

static int load_indexed_images(struct index_reader *reader)
{
	char *rest = reader->text, *line;
	int err = 0;

	while (!err && (line = strsep(&rest, "\n"))) {
		char *cpus = strim(line), *name = strsep(&cpus, " ");

		if (!*name || *name == '#' || !cpus)
			continue;
		name += str_has_prefix(name, PMUCAT_SHIPPED);
		if (!pmucat_catalog_name_is_valid(name) || !pmucat_cpuid_patterns_are_valid(cpus))
			pr_warn_once(FIRMWARE_DIR PMUCAT_INDEX
				     ": skipping '%*pE': expected NAME CPU...\n",
				     (int)strnlen(name, PMUCAT_ID_SIZE), name);
		else if (may_match_host(name, cpus) && !pmucat_loader_has_catalog(name))
			err = load_newest_image(reader, name);
	}
	return err;
}

static int copy_index_and_load_images(struct device *dev, const struct firmware *index)
{
	struct index_reader *reader;
	int err;

	if (index->size > MAX_INDEX_SIZE) {
		pr_warn(FIRMWARE_DIR PMUCAT_INDEX ": size %zu exceeds the limit of %d bytes\n",
			index->size, MAX_INDEX_SIZE);
		return 0;
	}
	reader = kvzalloc(struct_size(reader, text, index->size + 1), GFP_KERNEL);
	if (!reader)
		return -ENOMEM;
	reader->dev = dev;
	reader->index = index;
	memcpy(reader->text, index->data, index->size);
	err = load_indexed_images(reader);
	kvfree(reader);
	return err;
}

int pmucat_firmware_load(void)
{
	struct device *dev = root_device_register("pmucat");
	const struct firmware *index;
	int err;

	if (IS_ERR(dev))
		return PTR_ERR(dev);
	err = firmware_request_nowarn(&index, FIRMWARE_DIR PMUCAT_INDEX, dev);
	if (!err)
		err = copy_index_and_load_images(dev, index);
	release_firmware(index);
	root_device_unregister(dev);
	return err == -ENOMEM ? err : 0;
}
