/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Image files and their directories. A @search_path lists directories, separated by colons. */
#ifndef PMUCAT_LIB_STORE_IMAGE_FILE_H
#define PMUCAT_LIB_STORE_IMAGE_FILE_H

#include <limits.h>
#include <sys/stat.h>

#include "core/image/image.h"

/* Returns @err. Unless that is 0, puts @path before the message of @error. */
int pmucat_file_prefix_error(const char *path, int err, struct pmucat_error *error);

/* These two leave the path out of their messages. The first returns a descriptor. */
int pmucat_file_open_image(const char *path, struct stat *status, struct pmucat_error *error);
int pmucat_file_read_bytes(int fd, void *buffer, size_t size, size_t offset,
			   struct pmucat_error *error);

/* Returns the result of @callback for the file's bytes, and puts @path before any message. */
typedef int pmucat_image_callback_t(const void *image, size_t size, void *context,
				    struct pmucat_error *error);
int pmucat_file_read_with_callback(const char *path, pmucat_image_callback_t *callback,
				   void *context, struct pmucat_error *error);

int pmucat_file_read_catalog(const char *path, const char *name, struct pmucat_catalog **catalog,
			     struct pmucat_error *error);

/* The NAME of a file NAME.pmucat. False if it has another suffix. */
bool pmucat_file_get_basename(const char *path, char name[NAME_MAX + 1]);
int pmucat_file_validate_basename(const char *path, const char *name, struct pmucat_error *error);

/*
 * Finds the image named @name: the first in @search_path, unless one that it hides, in a later
 * directory or among the installation's, is a newer table from the same source.
 */
bool pmucat_file_find_image(const char *search_path, const char *name, char path[PATH_MAX]);

/* Whether @path is one of the installation's links to its subdirectory. */
bool pmucat_file_is_shipped(const char *path);

struct pmucat_listed_file {
	const char *name;
	const char *cpus;  /* from the image's header or the index; nullptr with names_only */
	bool is_hidden;    /* it is the installation's, and the user has an image of that name */
	bool is_installed; /* it is the installation's; false if the index was used */
};

/* on_file() and on_error() stop the scan by returning anything but 0. */
struct pmucat_scan {
	int (*on_file)(const struct pmucat_listed_file *listed, void *context);
	/* For a file or directory that cannot be read, with the reason in @error. */
	int (*on_error)(int err, void *context);
	/* Optional. With it, the scan uses the index, and may omit files that do not match. */
	bool (*matches_cpus)(const char *cpus, void *context);
	void *context;
	struct pmucat_error *error;
	bool names_only; /* no file is opened, and no hidden one is listed */
};

/* Lists the images in the directories of @search_path, by name within a directory. */
int pmucat_scan_images(const char *search_path, const struct pmucat_scan *scan);

int pmucat_scan_shadowed_shipped_image(const char *directory, const char *name,
				       const struct pmucat_scan *scan);

#endif
