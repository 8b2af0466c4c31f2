/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Reads text, JSON and CSV files, and tracks line numbers for messages. */
/* checkpatch: MACRO_ARG_REUSE: the argument is always a plain pointer */
#ifndef PMUCAT_IMPORT_TEXT_FILE_H
#define PMUCAT_IMPORT_TEXT_FILE_H

#include <json-c/json.h>

#include "import/base/context.h"

/* Set @import and @path, and zero the other members. Free @buffer, also after an error. */
struct import_file {
	struct import *import;
	const char *path;
	char *buffer;
	const char *text; /* NUL-terminated, without a byte-order mark */
	size_t size;
	const char *cursor; /* the position that @location describes */
	struct import_location location;
};

int import_file_read(struct import_file *file);

/* Fastest with increasing values of @position. The next call overwrites the result. */
const struct import_location *import_file_get_location(struct import_file *file,
						       const char *position);

#define import_file_fail(file, position, ...) \
	import_fail((file)->import, import_file_get_location(file, position), -EINVAL, __VA_ARGS__)

struct import_path_list {
	struct import_path_list *next;
	const char *path;
};

/* Inserts @path at *@link, and returns the link after it. */
struct import_path_list **import_insert_path(struct import *import, struct import_path_list **link,
					     const char *path);
/* Returns the JSON and TSV files in @directory, or its subdirectories, sorted by name. */
struct import_path_list *import_list_directory(struct import *import, const char *directory,
					       bool list_directories);
bool import_is_directory(const char *path);
/* Returns the last component of @path in lowercase, without its suffix. */
const char *import_get_file_stem(struct import *import, const char *path);

/* Put *@document, also after an error. Each object's user data points to its source text. */
int import_json_parse(struct import_file *file, struct json_object **document);
/* Returns the position of @key in the text of @object, or else the start of @object. */
const char *import_json_find_key(struct json_object *object, const char *key);

#define IMPORT_MAX_COLUMNS	32

struct import_csv_row {
	struct import_file *file;
	const char *position;
	bool is_comment;
	u32 next_column; /* during parsing */
	u32 nr_cells;
	const char *cells[IMPORT_MAX_COLUMNS]; /* trimmed; "" from @nr_cells on */
};

#define import_row_fail(row, ...)	import_file_fail((row)->file, (row)->position, __VA_ARGS__)

/* Calls @callback for each non-empty line, and stops at the first error. */
int import_csv_parse(struct import_file *file, char delimiter,
		     void (*callback)(const struct import_csv_row *row, void *context),
		     void *context);

#endif
