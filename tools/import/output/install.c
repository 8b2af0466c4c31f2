// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Installs images atomically. Every file is written under a temporary name before the first rename,
 * so a full disk changes nothing. The index is replaced both before and after the images, so it
 * lists every image even if the process is killed between two renames.
 */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/image/image.h"
#include "import/output/index.h"
#include "import/output/replace.h"

/* These override the umask: every user's commands must see the same catalogs as the module. */
#define FILE_MODE	0644
#define DIRECTORY_MODE	0755
#define MAX_TICK_MS	10

struct staged_file {
	struct staged_file *next;
	const char *temporary_path;
	const char *path;
};

struct transaction {
	struct import *import;
	const char *directory;
	struct staged_file *files; /* in rename order */
	struct staged_file **tail;
};

static int create_directories(struct import *import, const char *directory)
{
	size_t length = 0;

	while (directory[length] && !import->err) {
		const char *prefix;

		length += 1 + strcspn(directory + length + 1, "/");
		prefix = import_printf(import, "%.*s", (int)length, directory);
		if (!mkdir(prefix, DIRECTORY_MODE))
			chmod(prefix, DIRECTORY_MODE);
		else if (errno != EEXIST)
			import_fail_errno(import, prefix);
	}
	return import->err;
}

/* The caller holds the directory lock, so a fixed temporary name is safe. */
static void stage_file(struct transaction *transaction, const char *name, const char *suffix,
		       const void *data, size_t size)
{
	struct import *import = transaction->import;
	struct staged_file *file = import_alloc(import, sizeof(*file));
	FILE *stream;

	if (import->err)
		return;
	file->path = import_printf(import, "%s/%s", transaction->directory, name);
	file->temporary_path = import_printf(import, "%s/.%s.%s", transaction->directory, name,
					     suffix);
	if (import->err)
		return;
	*transaction->tail = file;
	transaction->tail = &file->next;

	unlink(file->temporary_path);
	stream = fopen(file->temporary_path, "wxe");
	if (!stream) {
		import_fail_errno(import, file->path);
		return;
	}
	/* This fails only on a file system without permission bits. */
	fchmod(fileno(stream), FILE_MODE);
	if (fwrite(data, 1, size, stream) != size || fflush(stream))
		import_fail_errno(import, file->path);
	/* Start writeback now, so that the syncs of all files overlap. */
	sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
	if (fclose(stream))
		import_fail_errno(import, file->path);
}

static void sync_staged_file(struct import *import, const struct staged_file *file)
{
	int fd = open(file->temporary_path, O_RDONLY | O_CLOEXEC);
	struct stat status;

	if (fd < 0 || fdatasync(fd))
		import_fail_errno(import, file->path);
	if (fd >= 0)
		close(fd);
	/* This is the only error that could fail a rename after earlier renames have succeeded. */
	if (!lstat(file->path, &status) && S_ISDIR(status.st_mode))
		import_fail_path(import, file->path, -EISDIR, "the output path is a directory");
}

static void commit_or_discard_files(struct transaction *transaction)
{
	struct import *import = transaction->import;

	import_for_each(file, transaction->files)
		if (!import->err)
			sync_staged_file(import, file);
	import_for_each(file, transaction->files) {
		if (!import->err && rename(file->temporary_path, file->path))
			import_fail_errno(import, file->path);
		if (import->err)
			unlink(file->temporary_path);
	}
}

/* Readers trust the index only for files older than it, so move its ctime to a later tick. */
static void advance_index_ctime(const char *path)
{
	struct stat first, now;
	int retries = MAX_TICK_MS;

	if (stat(path, &first))
		return;
	while (!utimensat(AT_FDCWD, path, nullptr, 0) && !stat(path, &now) &&
	       now.st_ctim.tv_nsec == first.st_ctim.tv_nsec && retries--)
		usleep(1000);
}

static const char *get_image_file_name(struct import *import, const struct import_image *image)
{
	return import_printf(import, "%s" PMUCAT_IMAGE_SUFFIX, image->name);
}

static void install_images_locked(struct import *import, const char *directory)
{
	struct transaction transaction = { .import = import,
					   .directory = directory,
					   .tail = &transaction.files };
	const char *interim, *final, *index_path;

	/* Another update may have finished between the caller's check and the lock. */
	if (import->options.installed_path && !import->options.replace &&
	    import_check_downgrade(import, import->options.installed_path))
		return;

	import_for_each(image, import->images) {
		const char *path = import_printf(import, "%s/%s", directory,
						 get_image_file_name(import, image));

		if (import_check_replacement(import, image, path))
			return;
	}
	if (import_make_index(import, directory, &interim, &final))
		return;

	stage_file(&transaction, PMUCAT_INDEX, "interim", interim, strlen(interim));
	import_for_each(image, import->images)
		stage_file(&transaction, get_image_file_name(import, image), "new", image->data,
			   image->size);
	stage_file(&transaction, PMUCAT_INDEX, "new", final, strlen(final));
	commit_or_discard_files(&transaction);
	index_path = import_printf(import, "%s/" PMUCAT_INDEX, directory);
	if (import->err)
		return;
	advance_index_ctime(index_path);
	import_mark_index_if_complete(directory, index_path, final);
}

int import_install_images(struct import *import, const char *directory)
{
	int fd;

	if (!*directory || strchr(directory, ':'))
		return import_fail(import, nullptr, -EINVAL,
				   "the output directory '%s' must be non-empty and without ':', the separator of PMUCAT_PATH",
				   directory);
	if (create_directories(import, directory))
		return import->err;
	fd = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		return import_fail_errno(import, directory);
	/* If the file system has no locks, only concurrent imports are unsafe. */
	flock(fd, LOCK_EX);
	install_images_locked(import, directory);
	close(fd);
	return import->err;
}
