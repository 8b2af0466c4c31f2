/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The lexical elements of event strings, and errors that have a location in a string. */
/* checkpatch: MACRO_ARG_REUSE: the macros' arguments have no side effects. */
/* checkpatch: COMPLEX_MACRO: PMUCAT_SPAN_ARGS() expands to two arguments. */
#ifndef PMUCAT_SYNTAX_SCAN_H
#define PMUCAT_SYNTAX_SCAN_H

#include "core/base/text.h"

/* The two arguments of "%.*s". A message quotes at most 128 bytes, which is any valid name. */
#define PMUCAT_SPAN_ARGS(span)	(int)min_t(u32, (span).length, 128), (span).text

static inline bool pmucat_is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool pmucat_is_name_char(char c)
{
	return (u8)((c | 0x20) - 'a') < 26 || (u8)(c - '0') < 10 || c == '_' || c == '-';
}

static __always_inline u32 pmucat_skip_spaces(struct pmucat_span string, u32 offset)
{
	while (offset < string.length && unlikely(string.text[offset] <= ' ') &&
	       pmucat_is_space(string.text[offset]))
		offset++;
	return offset;
}

/* Returns @code. @error may be NULL. */
static inline int pmucat_error_set_location(struct pmucat_error *error, int code, u32 offset,
					    u32 length)
{
	if (error) {
		error->offset = offset;
		error->length = length;
	}
	return code;
}

/* Like pmucat_fail(), and sets the location of the error to @span, which is within @string. */
#define pmucat_fail_at(error, string, span, code, ...)				\
	pmucat_error_set_location(error, pmucat_fail(error, code, __VA_ARGS__),	\
				  (span).text - (string).text, (span).length)

/* Fails with -EINVAL and "expected @expected, not X", where X is the byte at @offset. */
__cold int pmucat_report_unexpected_char(struct pmucat_span string, u32 offset,
					 const char *expected, struct pmucat_error *error);

int pmucat_parse_number(struct pmucat_span string, struct pmucat_span digits, u64 *value,
			struct pmucat_error *error);
/* Parses the number at *@offset, and advances *@offset past it and any spaces. */
int pmucat_parse_value(struct pmucat_span string, u32 *offset, u64 *value,
		       struct pmucat_error *error);
/* Parses r1e, r0x1e or 0x1e. Returns 1 if @word has none of these forms. */
int pmucat_parse_raw_event(struct pmucat_span string, struct pmucat_span word, u64 *config,
			   struct pmucat_error *error);

#endif
