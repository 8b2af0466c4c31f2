/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Bounded strings and error messages. */
#ifndef PMUCAT_TEXT_H
#define PMUCAT_TEXT_H

#include "core/base/compat.h"

#define PMUCAT_MAX_TEXT	4000	/* so that any text fits a sysfs file */

/* A substring, which is not NUL-terminated. */
struct pmucat_span {
	const char *text;
	u32 length;
};

static inline struct pmucat_span pmucat_make_span(const char *text, u32 length)
{
	return (struct pmucat_span){ .text = text, .length = length };
}

static inline struct pmucat_span pmucat_span_from_string(const char *string)
{
	return pmucat_make_span(string, strlen(string));
}

/* All comparisons of spans ignore case. */
static inline bool pmucat_spans_are_equal(struct pmucat_span a, struct pmucat_span b)
{
	/* Most spans differ in the first byte, so test it before calling strncasecmp(). */
	return a.length == b.length && (!a.length || (!((*a.text ^ *b.text) & ~0x20) &&
						      !strncasecmp(a.text, b.text, a.length)));
}

static inline bool pmucat_span_equals(struct pmucat_span span, const char *string)
{
	if (span.length && (*span.text ^ *string) & ~0x20)
		return false;
	return pmucat_spans_are_equal(span, pmucat_span_from_string(string));
}

static inline bool pmucat_span_starts_with(struct pmucat_span span, const char *string)
{
	if (span.length && *string && (*span.text ^ *string) & ~0x20)
		return false;
	return strlen(string) <= span.length && (!memcmp(span.text, string, strlen(string)) ||
						 !strncasecmp(span.text, string, strlen(string)));
}

static inline bool pmucat_span_is_one_of(struct pmucat_span span, const char *const *strings,
					 size_t count)
{
	while (count--)
		if (pmucat_span_equals(span, strings[count]))
			return true;
	return false;
}

/* A string builder. @buffer is always NUL-terminated; truncation sets @overflow. */
struct pmucat_text {
	char *buffer;
	size_t size;
	size_t length;
	bool overflow;
};

static inline struct pmucat_text pmucat_text_init(char *buffer, size_t size)
{
	*buffer = '\0';
	return (struct pmucat_text){ .buffer = buffer, .size = size };
}

static inline void pmucat_text_add_bytes(struct pmucat_text *text, const char *bytes, size_t length)
{
	if (unlikely(length >= text->size - text->length)) {
		text->overflow = true;
		length = text->size - text->length - 1;
		memcpy(text->buffer + text->length, bytes, length);
	} else {
		/* A separate call, so that the compiler can inline a constant @length. */
		memcpy(text->buffer + text->length, bytes, length);
	}
	text->length += length;
	text->buffer[text->length] = '\0';
}

static inline void pmucat_text_add(struct pmucat_text *text, const char *string)
{
	pmucat_text_add_bytes(text, string, strlen(string));
}

static inline void pmucat_text_add_span(struct pmucat_text *text, struct pmucat_span span)
{
	pmucat_text_add_bytes(text, span.text, span.length);
}

void pmucat_text_add_hex(struct pmucat_text *text, u64 value);
__printf(2, 3) void pmucat_text_printf(struct pmucat_text *text, const char *format, ...);

/* Whether @string is valid UTF-8 of at most @limit bytes, without control characters. */
bool pmucat_text_is_printable(const char *string, size_t limit);

/* Replaces each tab in @string by a space, and any other unprintable byte by '?'. */
void pmucat_text_sanitize(char *string);

/* Parses exactly @length bytes as a decimal or 0x number. Returns 0, -EINVAL or -ERANGE. */
int pmucat_text_parse_number(const char *digits, size_t length, u64 *value);
int pmucat_text_parse_digits(const char *digits, size_t length, unsigned int base, u64 *value);

/* Whether @digits, parsed as @value, have a leading 0 and another value in octal. */
static inline bool pmucat_text_may_be_octal(const char *digits, u64 value)
{
	return digits[0] == '0' && value > 7 && (digits[1] | 0x20) != 'x';
}

__printf(3, 4) __cold
	void pmucat_error_set(struct pmucat_error *error, int code, const char *format, ...);

static inline struct pmucat_text pmucat_error_begin_append(struct pmucat_error *error)
{
	return (struct pmucat_text){
		.buffer = error->message,
		.size = sizeof(error->message),
		.length = strlen(error->message),
	};
}

/* Evaluates to @code. The message arguments are evaluated only if @error is not NULL. */
#define pmucat_fail(error, code, ...) ({				\
	struct pmucat_error *error__ = (error);				\
	int code__ = (code);						\
									\
	if (error__)							\
		pmucat_error_set(error__, code__, __VA_ARGS__);		\
	code__;								\
})

#endif
