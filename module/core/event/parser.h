/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The internals of the parser of catalog events. */
/* checkpatch: MACRO_ARG_REUSE: the macros' arguments have no side effects. */
#ifndef PMUCAT_PARSER_H
#define PMUCAT_PARSER_H

#include "core/syntax/modifiers.h"

/* The first key chunk of a token that starts with these lower-case characters. */
#define KEY(c0, c1, c2, c3, c4, c5, c6, c7)						\
	((u64)(c0) | (u64)(c1) << 8 | (u64)(c2) << 16 | (u64)(c3) << 24 |		\
	 (u64)(c4) << 32 | (u64)(c5) << 40 | (u64)(c6) << 48 | (u64)(c7) << 56)

struct pmucat_input;

struct parser {
	const struct pmucat_input *input;
	struct pmucat_span string;
	u32 offset;
	char next; /* the byte at @offset; NUL at the end of @string */
	struct pmucat_error *error;

	struct pmucat_resolved_event resolved;
	const struct pmucat_node *base_event;
	const struct pmucat_node *umask; /* not yet in @resolved, as the next token may extend it */
	u32 base_event_offset, umask_offset, umask_end;
	bool is_raw;
	bool in_slashes;
	bool has_capital_i;
	bool has_dotted_umask;
	bool replaces_umask;

	u32 fields;          /* bit n: field n has a value; config words follow PMUCAT_MAX_FIELDS */
	u32 disabled_levels; /* as in u=0 */
	struct pmucat_modifiers modifiers;

	/* These three are initialized only if @fields is not 0. */
	u16 field_offsets[PMUCAT_MAX_FIELDS + PMUCAT_CONFIG_WORDS];
	u64 field_bits[PMUCAT_CONFIG_WORDS];
	u64 field_values[PMUCAT_CONFIG_WORDS];

	struct pmucat_token token;
};

static __always_inline struct pmucat_span get_token_text(const struct parser *p)
{
	return pmucat_make_span(p->string.text + p->token.offset, p->token.length);
}

#define TOKEN_ARGS(p)	PMUCAT_SPAN_ARGS(get_token_text(p))

/* Like pmucat_fail(), for an error in the bytes from @start up to @end. */
#define fail_at_range(p, start, end, code, ...)						  \
	pmucat_error_set_location((p)->error, pmucat_fail((p)->error, code, __VA_ARGS__), \
				  start, (end) - (start))

#define fail_at_token(p, ...) \
	fail_at_range(p, (p)->token.offset, (p)->token.offset + (p)->token.length, __VA_ARGS__)

static __always_inline void seek_past_spaces(struct parser *p, u32 offset)
{
	p->offset = pmucat_skip_spaces(p->string, offset);
	p->next = p->offset < p->string.length ? p->string.text[p->offset] : '\0';
}

/* Reads the token at @offset, after any spaces. @expected describes it for an error message. */
static __always_inline int read_token(struct parser *p, u32 offset, const char *expected)
{
	offset = pmucat_skip_spaces(p->string, offset);
	pmucat_token_read(&p->token, p->string.text, p->string.length, offset);
	if (unlikely(!p->token.length)) {
		pmucat_report_unexpected_char(p->string, offset, expected, p->error);
		return -EINVAL;
	}
	seek_past_spaces(p, offset + p->token.length);
	return 0;
}

static __always_inline const struct pmucat_node *find_name_node(const struct parser *p, u32 parent)
{
	return pmucat_names_find(&p->resolved.desc->names, parent, &p->token);
}

/* parse_modifier.c */
bool pmucat_token_is_modifier(const struct parser *p);
/* Parses the current token and its value, if any. Returns 1 if the token is not a modifier. */
int pmucat_parse_modifier(struct parser *p);
/* Parses what follows the closing slash, which is at @p->offset. */
int pmucat_parse_trailing_modifiers(struct parser *p);
/* Merges the field values into @p->resolved, which must have all its entries. */
int pmucat_apply_field_values(struct parser *p);

/* parse_error.c. These never return 0. */
__cold int pmucat_report_unknown_event(const struct parser *p);
__cold int pmucat_report_unknown_umask(const struct parser *p, bool may_be_modifier);
__cold int pmucat_report_unknown_modifier(const struct parser *p);
/* @node needs a umask. Its last token ends at offset @end. The caller sets the location. */
__cold int pmucat_report_missing_umask(const struct parser *p, const struct pmucat_node *node,
				       u32 end);

#endif
