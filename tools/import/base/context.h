/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The state that all import stages share: the arena, the notes and the first error. */
/* checkpatch: MACRO_ARG_REUSE: the reused arguments are cursors and constants */
#ifndef PMUCAT_IMPORT_BASE_CONTEXT_H
#define PMUCAT_IMPORT_BASE_CONTEXT_H

#include "core/catalog/catalog.h"
#include "import/import.h"

#define import_for_each(item, first)	for (auto item = (first); item; item = item->next)

/* A struct pmucat_text with a buffer of @size bytes, which lasts until the end of the block. */
#define import_make_text(size)	pmucat_text_init((char[size]) { }, size)

struct import_location {
	const char *file;
	u32 line; /* 0 for the file as a whole */
};

/* Returns zeroed memory that import_free() frees. On failure, sets the import's error. */
void *import_alloc(struct import *import, size_t size);

/* If allocation fails, these set the import's error and return "", so callers need no check. */
__printf(2, 3) const char *import_printf(struct import *import, const char *format, ...);
/* Returns @text as one trimmed printable line, truncated with an ellipsis at @limit bytes. */
const char *import_sanitize_text(struct import *import, const char *text, size_t length,
				 size_t limit);
const char *import_sanitize_label(struct import *import, const char *text);
const char *import_to_lowercase(struct import *import, const char *text, size_t length);

/* Records only the first error, and returns its errno. @location may be nullptr. */
__printf(4, 5) int import_fail(struct import *import, const struct import_location *location,
			       int err, const char *format, ...);
int import_fail_errno(struct import *import, const char *path);
int import_fail_alloc(struct import *import);

#define import_fail_path(import, path, ...) \
	import_fail(import, &(struct import_location){ .file = (path) }, __VA_ARGS__)

/* @catalog, @event and @location may be nullptr. */
__printf(6, 7) void import_add_note(struct import *import, enum import_note_type type,
				    const char *catalog, const char *event,
				    const struct import_location *location, const char *format,
				    ...);

#define import_warn(import, location, ...) \
	import_add_note(import, IMPORT_NOTE_WARNING, nullptr, nullptr, location, __VA_ARGS__)
#define import_warn_catalog(import, catalog, ...) \
	import_add_note(import, IMPORT_NOTE_WARNING, catalog, nullptr, nullptr, __VA_ARGS__)

/* These ignore case. */
bool import_has_suffix(const char *text, const char *suffix);
/* Returns the index of @key in @strings, or -ENOENT. */
int import_find_string(const char *const *strings, int count, const char *key);
#define import_is_one_of(key, ...) \
	(import_find_string((const char *[]){ __VA_ARGS__ }, \
			    ARRAY_SIZE(((const char *[]){ __VA_ARGS__ })), key) >= 0)

#endif
