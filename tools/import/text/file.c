// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/text/file.h"

#define BYTE_ORDER_MARK		"\xef\xbb\xbf"
#define INITIAL_CAPACITY	(64 << 10)

const struct import_location *import_file_get_location(struct import_file *file,
						       const char *position)
{
	if (!file->cursor || position < file->cursor) {
		file->cursor = file->text;
		file->location = (struct import_location){ .file = file->path, .line = 1 };
	}
	for (const char *end = file->cursor; (end = memchr(end, '\n', position - end)); end++)
		file->location.line++;
	for (const char *end = file->cursor; (end = memchr(end, '\r', position - end)); end++)
		file->location.line += end[1] != '\n';
	file->cursor = position;
	return &file->location;
}

/* A pipe has no size, so st_size is only the initial capacity. */
static int read_to_end(struct import_file *file, int fd)
{
	struct stat status;
	size_t capacity = 0;
	ssize_t nr_read;

	if (fstat(fd, &status))
		return import_fail_errno(file->import, file->path);
	do {
		if (max_t(size_t, status.st_size, file->size) > IMPORT_MAX_FILE_SIZE)
			return import_fail_path(file->import, file->path, -EFBIG,
						"the file exceeds the limit of %u MiB",
						IMPORT_MAX_FILE_SIZE >> 20);
		if (file->size == capacity) {
			size_t needed = (size_t)(status.st_size ?: INITIAL_CAPACITY) + 1;
			char *buffer;

			capacity = min_t(size_t, max(capacity * 2, needed),
					 IMPORT_MAX_FILE_SIZE + 1);
			buffer = realloc(file->buffer, capacity + 1);
			if (!buffer)
				return import_fail_errno(file->import, file->path);
			file->buffer = buffer;
		}
		nr_read = read(fd, file->buffer + file->size, capacity - file->size);
		if (nr_read < 0)
			return import_fail_errno(file->import, file->path);
		file->size += nr_read;
	} while (nr_read);
	return 0;
}

static int strip_bom_and_reject_nul(struct import_file *file)
{
	const char *nul;

	/* NOLINTNEXTLINE(clang-analyzer-*): the buffer has at least size + 1 bytes. */
	file->buffer[file->size] = '\0';
	file->text = file->buffer;
	if (!strncmp(file->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK))) {
		file->text += strlen(BYTE_ORDER_MARK);
		file->size -= strlen(BYTE_ORDER_MARK);
	}
	nul = memchr(file->text, '\0', file->size);
	if (nul)
		return import_file_fail(file, nul,
					"NUL byte at offset %td; expected UTF-8 text, not UTF-16 or binary data",
					nul - file->buffer);
	return 0;
}

int import_file_read(struct import_file *file)
{
	int fd = open(file->path, O_RDONLY | O_CLOEXEC), err;

	if (fd < 0)
		return import_fail_errno(file->import, file->path);
	err = read_to_end(file, fd);
	close(fd);
	return err ?: strip_bom_and_reject_nul(file);
}

bool import_is_directory(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

struct import_path_list **import_insert_path(struct import *import, struct import_path_list **link,
					     const char *path)
{
	struct import_path_list *item = import_alloc(import, sizeof(*item));

	if (!item)
		return link;
	*item = (struct import_path_list){ .next = *link, .path = path };
	*link = item;
	return &item->next;
}

/* Exclude symbolic links to directories, which could form a loop, and FIFOs, which could block. */
static bool should_list_path(const char *path, bool list_directories)
{
	struct stat status;

	if (list_directories)
		return !lstat(path, &status) && S_ISDIR(status.st_mode);
	if (!import_has_suffix(path, ".json") && !import_has_suffix(path, ".tsv"))
		return false;
	return stat(path, &status) || S_ISREG(status.st_mode);
}

/* Unlike alphasort(), this is independent of the locale. */
static int compare_dirents(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

struct import_path_list *import_list_directory(struct import *import, const char *directory,
					       bool list_directories)
{
	struct import_path_list *first = nullptr;
	struct dirent **names;
	int count = scandir(directory, &names, nullptr, compare_dirents);

	if (count < 0) {
		import_fail_errno(import, directory);
		return nullptr;
	}
	while (count--) {
		const char *name = names[count]->d_name;
		const char *path = import_printf(import, "%s/%s", directory, name);

		if (*name != '.' && should_list_path(path, list_directories))
			import_insert_path(import, &first, path);
		free(names[count]);
	}
	free(names);
	return first;
}

const char *import_get_file_stem(struct import *import, const char *path)
{
	const char *name = basename(path), *dot = strrchr(name, '.');

	return import_to_lowercase(import, name, dot ? (size_t)(dot - name) : strlen(name));
}
