// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The kernel cannot list a directory, so the module reads an index to find the host's images. */
#include <fcntl.h>

#include "import/output/index.h"
#include "import/output/replace.h"
#include "lib/store/image_file.h"

struct line {
	struct line *next;
	const char *text;
	const char *users_name; /* nullptr if the image is the installation's */
	bool is_stale;          /* its image is about to be replaced */
};

struct index {
	struct import *import;
	struct line *lines; /* sorted and unique */
	size_t size;
};

static int insert_line(struct index *index, const struct pmucat_listed_file *listed, bool is_stale)
{
	const char *text = import_printf(index->import, "%s%s%s%s\n",
					 listed->is_hidden ? PMUCAT_SHIPPED : "", listed->name,
					 *listed->cpus ? " " : "", listed->cpus);
	const char *users_name = listed->is_installed || listed->is_hidden ?
					 nullptr :
					 import_printf(index->import, "%s", listed->name);
	struct line **link = &index->lines, *line;

	while (*link && strcmp((*link)->text, text) < 0)
		link = &(*link)->next;
	if (*link && !strcmp((*link)->text, text)) {
		if (!is_stale)
			(*link)->users_name = users_name;
		(*link)->is_stale &= is_stale;
		return 0;
	}
	line = import_alloc(index->import, sizeof(*line));
	if (!line)
		return -ENOMEM;
	*line = (struct line){
		.next = *link,
		.text = text,
		.users_name = users_name,
		.is_stale = is_stale,
	};
	*link = line;
	index->size += strlen(text);
	return 0;
}

static int add_existing_image(const struct pmucat_listed_file *listed, void *context)
{
	struct index *index = context;
	bool is_replaced = false;

	import_for_each(image, index->import->images)
		is_replaced |= !listed->is_hidden && !strcmp(image->name, listed->name);
	return insert_line(index, listed, is_replaced);
}

static int skip_non_image(int err, void *context)
{
	return import_is_non_image_error(err) ? 0 : err;
}

static const char *join_lines(const struct index *index, bool with_stale)
{
	char *text = import_alloc(index->import, index->size + 1), *end = text;

	if (!text)
		return "";
	import_for_each(line, index->lines)
		if (with_stale || !line->is_stale)
			end = stpcpy(end, line->text);
	return text;
}

/* Empty if no image is the installation's, as readers then stat() every file. */
static const char *format_user_images_line(const struct index *index)
{
	const char *text = PMUCAT_INDEX_USERS;
	bool has_installed = false;

	import_for_each(line, index->lines) {
		if (line->is_stale || !strncmp(line->text, PMUCAT_SHIPPED, strlen(PMUCAT_SHIPPED)))
			continue;
		if (line->users_name)
			text = import_printf(index->import, "%s,%s", text, line->users_name);
		else
			has_installed = true;
	}
	return has_installed ? import_printf(index->import, "%s\n", text) : "";
}

static int check_image_is_indexed(const struct pmucat_listed_file *listed, void *text)
{
	size_t length = strlen(listed->name);

	for (const char *line = text; (line = strchr(line, '\n'));)
		if (!strncmp(++line, listed->name, length) &&
		    (line[length] == ' ' || line[length] == '\n'))
			return 0;
	return -ENOENT;
}

static int stop_scan(int err, void *context)
{
	return err;
}

void import_mark_index_if_complete(const char *directory, const char *index_path, const char *text)
{
	struct pmucat_scan scan = {
		.on_file = check_image_is_indexed,
		.on_error = stop_scan,
		.context = (void *)text,
		.names_only = true,
	};
	struct timespec times[] = { { .tv_nsec = UTIME_OMIT }, { } };
	struct stat status;

	if (*text != *PMUCAT_INDEX_USERS || pmucat_scan_images(directory, &scan) ||
	    stat(index_path, &status))
		return;
	times[1] = status.st_ctim;
	times[1].tv_sec--;
	/* The stamp would hide a file that was added since that scan. */
	if (!utimensat(AT_FDCWD, directory, times, 0) && pmucat_scan_images(directory, &scan))
		utimensat(AT_FDCWD, directory, nullptr, 0);
}

int import_make_index(struct import *import, const char *directory, const char **interim,
		      const char **final)
{
	struct pmucat_error error = { };
	struct index index = { .import = import };
	struct pmucat_scan scan = {
		.on_file = add_existing_image,
		.on_error = skip_non_image,
		.context = &index,
		.error = &error,
	};
	int err;

	err = pmucat_scan_images(directory, &scan);
	if (err)
		return import_fail(import, nullptr, err, "cannot update the index of %s: %s",
				   directory, error.message);
	import_for_each(image, import->images) {
		struct pmucat_listed_file listed = {
			.name = image->name,
			.cpus = image->cpus,
			.is_installed = import->options.is_packaged,
		};

		insert_line(&index, &listed, false);
		pmucat_scan_shadowed_shipped_image(directory, image->name, &scan);
	}
	*interim = join_lines(&index, true);
	*final = import_printf(import, "%s%s", format_user_images_line(&index),
			       join_lines(&index, false));
	return import->err;
}
