// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/syntax/terms.h"

struct reader {
	struct pmucat_span string;
	u32 offset;
	struct pmucat_terms *terms;
	struct pmucat_modifiers *modifiers; /* NULL for a driver's event file */
	struct pmucat_error *error;
};

static __always_inline void skip_whitespace(struct reader *reader)
{
	reader->offset = pmucat_skip_spaces(reader->string, reader->offset);
}

static __always_inline bool consume_char(struct reader *reader, char c)
{
	if (reader->offset == reader->string.length || reader->string.text[reader->offset] != c)
		return false;
	reader->offset++;
	skip_whitespace(reader);
	return true;
}

static int report_syntax_error(const struct reader *reader, const char *expected)
{
	return pmucat_report_unexpected_char(reader->string, reader->offset, expected,
					     reader->error);
}

/* A word cannot start with a dot or contain a slash, so it is safe as a file name. */
static int read_word(struct reader *reader, struct pmucat_span *word)
{
	static const bool is_word_char[256] = {
		['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true,
		['_'] = true,         ['-'] = true,         ['.'] = true,
	};
	const char *start = reader->string.text + reader->offset, *c = start;
	const char *end = reader->string.text + reader->string.length;

	while (c < end && is_word_char[(u8)*c])
		c++;
	*word = pmucat_make_span(start, c > start && *start != '.' ? c - start : 0);
	if (!word->length)
		return report_syntax_error(reader, "a name");
	reader->offset += word->length;
	skip_whitespace(reader);
	return 0;
}

struct pmucat_term *pmucat_terms_find(const struct pmucat_terms *terms, struct pmucat_span name)
{
	const struct pmucat_term *term;

	pmucat_for_each_term(term, terms)
		if (pmucat_spans_are_equal(term->name, name))
			return (struct pmucat_term *)term;
	return NULL;
}

static int add_term(struct reader *reader, const struct pmucat_term *term)
{
	const struct pmucat_term *earlier = pmucat_terms_find(reader->terms, term->name);

	if (earlier && earlier->value != term->value)
		return pmucat_fail_at(reader->error, reader->string, term->name, -EINVAL,
				      "%.*s is set twice, to different values",
				      PMUCAT_SPAN_ARGS(term->name));
	if (reader->terms->count == PMUCAT_MAX_TERMS)
		return pmucat_fail_at(reader->error, reader->string, term->name, -E2BIG,
				      "term '%.*s' exceeds the limit of %u terms",
				      PMUCAT_SPAN_ARGS(term->name), PMUCAT_MAX_TERMS);
	reader->terms->list[reader->terms->count++] = *term;
	return 0;
}

static int read_term(struct reader *reader, bool follows_colon)
{
	struct pmucat_term term = { .value = 1, .follows_colon = follows_colon };
	int err = read_word(reader, &term.name);

	if (err)
		return err;
	if (reader->modifiers) {
		err = pmucat_modifiers_parse_term(reader->modifiers, reader->string, term.name,
						  !follows_colon, &reader->offset, reader->error);
		if (err <= 0)
			return err;
	}
	term.has_value = consume_char(reader, '=');
	term.is_parameter = term.has_value && !reader->modifiers && consume_char(reader, '?');
	if (term.has_value && !term.is_parameter) {
		err = pmucat_parse_value(reader->string, &reader->offset, &term.value,
					 reader->error);
		if (err)
			return err;
	}
	return add_term(reader, &term);
}

static int read_term_list(struct reader *reader)
{
	int err;

	do {
		err = read_term(reader, false);
	} while (!err && consume_char(reader, ','));
	return err;
}

static int read_slash_terms(struct reader *reader)
{
	struct pmucat_span word;
	int err;

	if (!consume_char(reader, '/')) {
		err = read_term_list(reader);
		if (err)
			return err;
		if (!consume_char(reader, '/'))
			return report_syntax_error(reader, "',' or '/'");
	}
	if (reader->offset == reader->string.length)
		return 0;
	consume_char(reader, ':');
	err = read_word(reader, &word);
	if (err)
		return err;
	return pmucat_modifiers_parse_trailing(reader->modifiers, reader->string, word,
					       reader->error);
}

int pmucat_parse_event_terms(struct pmucat_parsed_event *parsed, struct pmucat_span string,
			     struct pmucat_error *error)
{
	struct reader reader = {
		.string = string,
		.terms = &parsed->terms,
		.modifiers = &parsed->modifiers,
		.error = error,
	};
	int err;

	parsed->string = string;
	parsed->catalog = pmucat_make_span(string.text, 0);
	parsed->may_be_prefix = false;
	parsed->terms.count = 0;
	parsed->modifiers.flags = 0;

	skip_whitespace(&reader);
	err = read_word(&reader, &parsed->head);
	if (!err && string.length - reader.offset > 1 &&
	    !memcmp(string.text + reader.offset, "::", 2)) {
		parsed->catalog = parsed->head;
		reader.offset += 2;
		skip_whitespace(&reader);
		err = read_word(&reader, &parsed->head);
	}
	while (!err && consume_char(&reader, ':'))
		err = read_term(&reader, true);
	if (!err && consume_char(&reader, '/')) {
		parsed->may_be_prefix = !parsed->catalog.length && !parsed->terms.count;
		err = read_slash_terms(&reader);
	}
	if (!err && reader.offset < string.length)
		return report_syntax_error(&reader, "the end");
	return err;
}

void pmucat_terms_remove_at(struct pmucat_terms *terms, struct pmucat_term *term)
{
	terms->count--;
	memmove(term, term + 1, (terms->list + terms->count - term) * sizeof(*term));
}

/* Returns 1 if @term is not a modifier. Only libpfm4's levels have a value, as in u=1. */
static int parse_modifier_term(struct pmucat_parsed_event *parsed, const struct pmucat_term *term,
			       struct pmucat_error *error)
{
	if (term->has_value &&
	    (term->value != 1 || term->name.length > 1 || !strchr("ukh", *term->name.text)))
		return 1;
	if (pmucat_span_equals(term->name, "SUP"))
		parsed->modifiers.flags |= PMUCAT_EXCLUDE_KERNEL;
	else if (pmucat_span_equals(term->name, "USER"))
		parsed->modifiers.flags |= PMUCAT_EXCLUDE_USER;
	else
		return pmucat_modifiers_parse_word(&parsed->modifiers, parsed->string, term->name,
						   error);
	return 0;
}

int pmucat_extract_modifier_words(struct pmucat_parsed_event *parsed, struct pmucat_error *error)
{
	struct pmucat_term *term = parsed->terms.list;

	while (term < parsed->terms.list + parsed->terms.count) {
		int err = term->follows_colon ? parse_modifier_term(parsed, term, error) : 1;

		if (err < 0)
			return err;
		if (err)
			term++;
		else
			pmucat_terms_remove_at(&parsed->terms, term);
	}
	return 0;
}

bool pmucat_terms_parse(struct pmucat_terms *terms, const char *text)
{
	struct reader reader = { .string = pmucat_span_from_string(text), .terms = terms };

	terms->count = 0;
	return !read_term_list(&reader) && reader.offset == reader.string.length;
}

void pmucat_terms_format(const struct pmucat_terms *terms, struct pmucat_text *text)
{
	const struct pmucat_term *term;

	pmucat_for_each_term(term, terms) {
		pmucat_format_term_separator(text);
		for (u32 i = 0; i < term->name.length; i++)
			pmucat_text_add_bytes(text, &(char){ tolower(term->name.text[i]) }, 1);
		pmucat_text_add(text, "=");
		pmucat_text_add_hex(text, term->value);
	}
}
