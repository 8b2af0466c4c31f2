// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "import/base/context.h"

#define ELLIPSIS "..."

struct import_block {
	struct import_block *next;
	u8 bytes[] __aligned(8);
};

void *import_alloc(struct import *import, size_t size)
{
	struct import_block *block = calloc(1, sizeof(*block) + size);

	if (!block) {
		import_fail_alloc(import);
		return nullptr;
	}
	block->next = import->blocks;
	import->blocks = block;
	return block->bytes;
}

void import_free(struct import *import)
{
	for (struct import_block *block = import->blocks, *next; block; block = next) {
		next = block->next;
		free(block);
	}
	memset(import, 0, sizeof(*import));
}

const char *import_printf(struct import *import, const char *format, ...)
{
	va_list args;
	size_t size;
	char *text;

	va_start(args, format);
	size = vsnprintf(nullptr, 0, format, args) + 1;
	va_end(args);
	text = import_alloc(import, size);
	if (!text)
		return "";
	va_start(args, format);
	vsnprintf(text, size, format, args);
	va_end(args);
	return text;
}

/* Returns the length of the UTF-8 character at @text, or 0 if it is a space or not printable. */
static size_t get_printable_length(const char *text, size_t remaining)
{
	char character[5] = { *text };
	size_t length = 1;

	if (*text > ' ' && *text <= '~')
		return 1;
	for (; length < min_t(size_t, remaining, 4) && (text[length] & 0xc0) == 0x80; length++)
		character[length] = text[length];
	return length > 1 && pmucat_text_is_printable(character, length) ? length : 0;
}

/* @output must hold @limit bytes or all of @text, whichever is less, and a NUL. */
static void copy_printable(char *output, size_t limit, const char *text, size_t length)
{
	size_t used = 0, ellipsis_offset = 0, char_length;
	bool needs_space = false;

	for (size_t i = 0; i < length; i += char_length ?: 1) {
		char_length = get_printable_length(text + i, length - i);
		if (!char_length) {
			needs_space |= used && isspace((u8)text[i]);
			continue;
		}
		if (used + needs_space + char_length > limit) {
			strscpy(output + ellipsis_offset, ELLIPSIS, sizeof(ELLIPSIS));
			return;
		}
		if (needs_space)
			output[used++] = ' ';
		needs_space = false;
		memcpy(output + used, text + i, char_length);
		used += char_length;
		if (used + strlen(ELLIPSIS) <= limit)
			ellipsis_offset = used;
	}
	output[used] = '\0';
}

/* The fast path, which nearly all text takes. @output is NUL-terminated. */
static bool is_sanitized(const char *output, size_t length)
{
	return length && strlen(output) == length && pmucat_text_is_printable(output, length) &&
	       *output != ' ' && output[length - 1] != ' ' && !strstr(output, "  ");
}

const char *import_sanitize_text(struct import *import, const char *text, size_t length,
				 size_t limit)
{
	char *output = import_alloc(import, min(length, limit) + 1);

	if (!output)
		return "";
	if (length > limit || !is_sanitized(memcpy(output, text, length), length))
		copy_printable(output, limit, text, length);
	return output;
}

const char *import_sanitize_label(struct import *import, const char *text)
{
	return text ? import_sanitize_text(import, text, strlen(text), PMUCAT_MAX_LABEL) : "";
}

const char *import_to_lowercase(struct import *import, const char *text, size_t length)
{
	char *lower = import_alloc(import, length + 1);

	if (!lower)
		return "";
	while (length--)
		lower[length] = tolower((u8)text[length]);
	return lower;
}

int import_fail(struct import *import, const struct import_location *location, int err,
		const char *format, ...)
{
	char buffer[sizeof(import->message)];
	struct pmucat_text text = pmucat_text_init(buffer, sizeof(buffer));
	va_list args;

	if (import->err)
		return import->err;
	if (location && location->line)
		pmucat_text_printf(&text, "%s:%u: ", location->file, location->line);
	else if (location)
		pmucat_text_printf(&text, "%s: ", location->file);
	va_start(args, format);
	vsnprintf(buffer + text.length, sizeof(buffer) - text.length, format, args);
	va_end(args);
	copy_printable(import->message, sizeof(import->message) - 1, buffer, strlen(buffer));
	import->err = err;
	return err;
}

int import_fail_errno(struct import *import, const char *path)
{
	return import_fail_path(import, path, -errno, "%s", strerror(errno));
}

int import_fail_alloc(struct import *import)
{
	return import_fail(import, nullptr, -ENOMEM, "out of memory for the import of %s",
			   import->source_path ?: "tables");
}

void import_add_note(struct import *import, enum import_note_type type, const char *catalog,
		     const char *event, const struct import_location *location, const char *format,
		     ...)
{
	struct import_note *note = import->is_quiet ? nullptr : import_alloc(import, sizeof(*note));
	const char *file = location ? location->file : "";
	char reason[PMUCAT_MESSAGE_SIZE];
	va_list args;

	if (!note)
		return;
	va_start(args, format);
	vsnprintf(reason, sizeof(reason), format, args);
	va_end(args);

	note->type = type;
	note->catalog = import_sanitize_label(import, catalog);
	note->event = import_sanitize_label(import, event);
	note->file = import_sanitize_text(import, file, strlen(file), PATH_MAX);
	note->line = location ? location->line : 0;
	note->reason = import_sanitize_text(import, reason, strlen(reason), sizeof(reason));
	*(import->last_note ? &import->last_note->next : &import->notes) = note;
	import->last_note = note;
	import->nr_notes[type]++;
}

bool import_has_suffix(const char *text, const char *suffix)
{
	size_t length = strlen(text);

	return length >= strlen(suffix) && !strcasecmp(text + length - strlen(suffix), suffix);
}

int import_find_string(const char *const *strings, int count, const char *key)
{
	for (int i = 0; i < count; i++)
		if (!strcasecmp(strings[i], key))
			return i;
	return -ENOENT;
}
