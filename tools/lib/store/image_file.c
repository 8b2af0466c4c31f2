// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/catalog/validate.h"
#include "lib/store/image_file.h"
#include "lib/store/index.h"
#include "lib/util/array.h"

#define MAX_SHOWN_PATH	240	/* bytes in a message */

int pmucat_file_prefix_error(const char *path, int err, struct pmucat_error *error)
{
	size_t excess = strlen(path) > MAX_SHOWN_PATH ? strlen(path) - MAX_SHOWN_PATH : 0;
	char shown[MAX_SHOWN_PATH + 1];

	if (!err || !error)
		return err;
	/* Keep the end, which names the file, and leave space for the message. */
	strscpy(shown, path + excess, sizeof(shown));
	pmucat_text_sanitize(shown);
	return pmucat_fail(error, err, "%s%s: %s", excess ? "..." : "", shown, error->message);
}

static int fail_with_errno(struct pmucat_error *error)
{
	int cause = errno > 0 ? errno : EIO;

	return pmucat_fail(error, -cause, "%s", strerrordesc_np(cause));
}

int pmucat_file_open_image(const char *path, struct stat *status, struct pmucat_error *error)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), err;

	if (fd < 0)
		return fail_with_errno(error);
	if (fstat(fd, status))
		err = fail_with_errno(error);
	else if (!S_ISREG(status->st_mode))
		err = pmucat_fail(error, -EINVAL, "a catalog image must be a regular file");
	else if (status->st_size > PMUCAT_MAX_IMAGE)
		err = pmucat_fail(error, -EFBIG,
				  "a catalog image has at most 16 MiB, not %lld bytes",
				  (long long)status->st_size);
	else
		return fd;
	close(fd);
	return err;
}

int pmucat_file_read_bytes(int fd, void *buffer, size_t size, size_t offset,
			   struct pmucat_error *error)
{
	for (size_t done = 0; done < size;) {
		ssize_t count = TEMP_FAILURE_RETRY(pread(fd, (char *)buffer + done, size - done,
							 offset + done));

		if (count < 0)
			return fail_with_errno(error);
		if (!count)
			return pmucat_fail(error, -EBADMSG,
					   "the image was truncated after it was opened");
		done += count;
	}
	return 0;
}

int pmucat_file_read_with_callback(const char *path, pmucat_image_callback_t *callback,
				   void *context, struct pmucat_error *error)
{
	struct stat status;
	int fd = pmucat_file_open_image(path, &status, error), err;
	void *image;

	if (fd < 0)
		return pmucat_file_prefix_error(path, fd, error);
	image = malloc(status.st_size ?: 1);
	if (image)
		err = pmucat_file_read_bytes(fd, image, status.st_size, 0, error);
	else
		err = pmucat_fail(error, -ENOMEM, "out of memory for the image");
	close(fd);
	if (!err)
		err = callback(image, status.st_size, context, error);
	free(image);
	return pmucat_file_prefix_error(path, err, error);
}

struct catalog_request {
	const char *name;
	struct pmucat_catalog **catalog;
};

static int read_catalog(const void *image, size_t size, void *context, struct pmucat_error *error)
{
	const struct catalog_request *request = context;

	return pmucat_image_load_copy(image, size, request->name, request->catalog, error);
}

int pmucat_file_read_catalog(const char *path, const char *name, struct pmucat_catalog **catalog,
			     struct pmucat_error *error)
{
	struct catalog_request request = { .name = name, .catalog = catalog };

	return pmucat_file_read_with_callback(path, read_catalog, &request, error);
}

bool pmucat_file_get_basename(const char *path, char name[NAME_MAX + 1])
{
	const char *base = basename(path), *suffix = strrchr(base, '.');

	if (!suffix || strcmp(suffix, PMUCAT_IMAGE_SUFFIX))
		return false;
	strscpy(name, base, min_t(size_t, suffix - base, NAME_MAX) + 1);
	return true;
}

int pmucat_file_validate_basename(const char *path, const char *name, struct pmucat_error *error)
{
	int err = 0;

	if (!pmucat_catalog_name_is_valid(name))
		err = pmucat_fail(error, -EINVAL,
				  "name a catalog image with lower-case letters, digits, '_' and '-'");
	return pmucat_file_prefix_error(path, err, error);
}

/* Returns the start of the image, into which @identity points, for free(); or sets *@err. */
static void *read_identity(const char *path, struct pmucat_catalog *identity, int *err,
			   struct pmucat_error *error)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	void *start = fd < 0 ? nullptr : malloc(PMUCAT_IMAGE_PEEK_SIZE);
	ssize_t size = start ? TEMP_FAILURE_RETRY(read(fd, start, PMUCAT_IMAGE_PEEK_SIZE)) : -1;

	if (fd >= 0 && !start)
		*err = pmucat_fail(error, -ENOMEM, "%s", strerrordesc_np(ENOMEM));
	else if (size < 0)
		*err = fail_with_errno(error);
	else
		*err = pmucat_image_read_identity(start, size, identity, error);
	if (fd >= 0)
		close(fd);
	if (!*err)
		return start;
	pmucat_file_prefix_error(path, *err, error);
	free(start);
	return nullptr;
}

/* Takes the next directory off *@search_path. Skips empty ones, and any that is too long. */
static bool parse_next_directory(const char **search_path, char directory[PATH_MAX])
{
	while (**search_path) {
		const char *start = *search_path;
		size_t length = strcspn(start, ":");

		*search_path += length + !!start[length];
		if (length && length < PATH_MAX) {
			strscpy(directory, start, length + 1);
			return true;
		}
	}
	return false;
}

static bool format_image_path(char path[PATH_MAX], const char *directory, const char *subdirectory,
			      const char *name)
{
	struct pmucat_text text = pmucat_text_init(path, PATH_MAX);

	pmucat_text_add(&text, directory);
	pmucat_text_add(&text, "/");
	pmucat_text_add(&text, subdirectory);
	pmucat_text_add(&text, name);
	pmucat_text_add(&text, PMUCAT_IMAGE_SUFFIX);
	return !text.overflow;
}

/* Replaces @path by @other_path if that is a newer table from the same source. */
static void prefer_newer_image(char path[PATH_MAX], const char *other_path)
{
	struct pmucat_catalog current, other;
	int err;
	void *other_start = read_identity(other_path, &other, &err, nullptr);
	void *current_start = other_start ? read_identity(path, &current, &err, nullptr) : nullptr;

	if (current_start && pmucat_is_newer_base(&other.provenance, &current.provenance))
		strscpy(path, other_path, PATH_MAX);
	free(current_start);
	free(other_start);
}

bool pmucat_file_find_image(const char *search_path, const char *name, char path[PATH_MAX])
{
	char directory[PATH_MAX], candidate[PATH_MAX];
	bool is_found = false;

	if (!pmucat_catalog_name_is_valid(name))
		return false;
	while (parse_next_directory(&search_path, directory)) {
		if (!format_image_path(candidate, directory, "", name) || access(candidate, F_OK))
			continue;
		if (is_found)
			prefer_newer_image(path, candidate);
		else
			strscpy(path, candidate, PATH_MAX);
		is_found = true;
		if (!pmucat_file_is_shipped(candidate) &&
		    format_image_path(candidate, directory, PMUCAT_SHIPPED, name))
			prefer_newer_image(path, candidate);
	}
	return is_found;
}

bool pmucat_file_is_shipped(const char *path)
{
	char target[sizeof(PMUCAT_SHIPPED) - 1];

	return readlink(path, target, sizeof(target)) == sizeof(target) &&
	       !memcmp(target, PMUCAT_SHIPPED, sizeof(target));
}

int pmucat_scan_shadowed_shipped_image(const char *directory, const char *name,
				       const struct pmucat_scan *scan)
{
	struct pmucat_listed_file listed = { .name = name, .is_hidden = true };
	struct pmucat_catalog identity = { };
	char path[PATH_MAX];
	void *start;
	int err;

	if (!format_image_path(path, directory, PMUCAT_SHIPPED, name))
		return 0;
	start = read_identity(path, &identity, &err, nullptr);
	if (!start)
		return 0;
	listed.cpus = identity.cpus;
	err = scan->on_file(&listed, scan->context);
	free(start);
	return err;
}

/* A file that the index does not exclude. */
struct image_file {
	char name[NAME_MAX + 1];
	const char *indexed_cpus; /* nullptr if they must be read from the file */
};

struct listing {
	struct image_file *files;
	size_t count;
	bool has_shipped;
};

/* Not inlined, so that a scan that the index answers needs no stack for it. */
static noinline int scan_image_file(const struct pmucat_scan *scan, const char *directory,
				    const char *name, bool has_shipped)
{
	struct pmucat_listed_file listed = { .name = name };
	struct pmucat_catalog identity = { };
	void *start = nullptr;
	char path[PATH_MAX];
	int err;

	if (!format_image_path(path, directory, "", name))
		return 0;
	err = pmucat_file_validate_basename(path, name, scan->error);
	if (!err && !scan->names_only)
		start = read_identity(path, &identity, &err, scan->error);
	if (err)
		return scan->on_error(err, scan->context);

	listed.cpus = identity.cpus;
	listed.is_installed = identity.provenance.flags & PMUCAT_INSTALLED ||
			      (has_shipped && pmucat_file_is_shipped(path));
	err = scan->on_file(&listed, scan->context);
	free(start);
	if (err || scan->names_only || !has_shipped || pmucat_file_is_shipped(path))
		return err;
	return pmucat_scan_shadowed_shipped_image(directory, name, scan);
}

/* In the order of the file names: "a-b.pmucat" precedes "a.pmucat". */
static int compare_file_names(const void *a, const void *b)
{
	const u8 *left = a, *right = b;

	while (*left && *left == *right) {
		left++;
		right++;
	}
	return (*left ?: '.') - (*right ?: '.');
}

static int add_image_file(const struct pmucat_index *index, const char *file_name,
			  struct listing *listing)
{
	struct image_file file;

	if (*file_name == '.' || !pmucat_file_get_basename(file_name, file.name))
		return 0;
	if (pmucat_index_find(index, file_name, file.name, &file.indexed_cpus) &&
	    !file.indexed_cpus)
		return 0;
	if (!pmucat_array_grow(&listing->files, listing->count, 1))
		return -ENOMEM;
	listing->files[listing->count++] = file;
	return 0;
}

static int list_indexed_files(const struct pmucat_index *index, struct listing *listing)
{
	char file_name[NAME_MAX + 1];
	const char *name;
	int err = 0;

	listing->has_shipped = true;
	for (u32 slot = 0; !err && (name = pmucat_index_next_name(index, &slot));) {
		if (strlen(name) >= PMUCAT_ID_SIZE)
			continue;
		strscpy(stpcpy(file_name, name), PMUCAT_IMAGE_SUFFIX, sizeof(PMUCAT_IMAGE_SUFFIX));
		err = add_image_file(index, file_name, listing);
	}
	return err;
}

/* Closes @fd. */
static int list_image_files(int fd, const struct pmucat_index *index, struct listing *listing)
{
	DIR *stream = index->is_complete ? nullptr : fdopendir(fd);
	const struct dirent *entry;
	int err = 0;

	if (!stream) {
		err = index->is_complete ? list_indexed_files(index, listing) : -ENOMEM;
		close(fd);
		return err;
	}
	while (!err && (entry = readdir(stream))) {
		listing->has_shipped |= !strcmp(entry->d_name, PMUCAT_SHIPPED_DIRECTORY);
		err = add_image_file(index, entry->d_name, listing);
	}
	closedir(stream);
	return err;
}

static int scan_directory(const struct pmucat_scan *scan, const char *directory)
{
	int fd = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC), err;
	struct pmucat_index index = { };
	struct listing listing = { };

	if (fd < 0 && errno == ENOENT)
		return 0;
	if (fd < 0) {
		err = pmucat_file_prefix_error(directory, fail_with_errno(scan->error),
					       scan->error);
		return scan->on_error(err, scan->context);
	}
	if (scan->matches_cpus)
		pmucat_index_open(&index, fd, scan->matches_cpus, scan->context);
	err = list_image_files(fd, &index, &listing);
	if (err)
		err = pmucat_fail(scan->error, err, "out of memory for the list of images");
	if (listing.count > 1)
		qsort(listing.files, listing.count, sizeof(*listing.files), compare_file_names);

	for (size_t i = 0; !err && i < listing.count; i++) {
		const struct image_file *file = &listing.files[i];
		struct pmucat_listed_file listed = { .name = file->name,
						     .cpus = file->indexed_cpus };

		if (listed.cpus)
			err = scan->on_file(&listed, scan->context);
		else
			err = scan_image_file(scan, directory, file->name, listing.has_shipped);
	}
	pmucat_index_close(&index);
	free(listing.files);
	return err;
}

int pmucat_scan_images(const char *search_path, const struct pmucat_scan *scan)
{
	char directory[PATH_MAX];
	int err = 0;

	while (!err && parse_next_directory(&search_path, directory))
		err = scan_directory(scan, directory);
	return err;
}
