// SPDX-License-Identifier: GPL-2.0 OR MIT
/* No event contains a separator outside slashes, so splitting never changes an event. */
#include "core/syntax/list.h"
#include "core/syntax/modifiers.h"

#define MAX_GROUP_MODIFIERS	16

/* What shells, spreadsheets and source code put between events. */
static const char separators[] = ",;'\"`[]\\";

/* What web pages and word processors put between events, in UTF-8. */
static const char *const wide_separators[] = {
	"\xef\xbb\xbf",                                 /* byte order mark */
	"\xc2\xa0",     "\xe2\x80\xaf", "\xe2\x80\x89", /* no-break and thin spaces */
	"\xe2\x80\x8b", "\xe3\x80\x80",                 /* zero-width and wide spaces */
	"\xe2\x80\x98", "\xe2\x80\x99", "\xe2\x80\x9c", "\xe2\x80\x9d", /* quotation marks */
	"\xe2\x80\xa2",                                                 /* bullet */
};

/* Words that may precede an event: perf's option, and plain-text bullets. */
static const char *const markers[] = { "-e", "--event", "-", "*" };

static int fail_at_offset(const struct pmucat_list *list, const char *message,
			  struct pmucat_error *error)
{
	return pmucat_error_set_location(error, pmucat_fail(error, -EINVAL, "%s", message),
					 list->offset, list->offset < list->length);
}

/* Returns a newline past the end of the list. */
static char peek_char(const struct pmucat_list *list, size_t distance)
{
	return list->length - list->offset > distance ? list->text[list->offset + distance] : '\n';
}

static bool is_char_in_set(char c, const char *set)
{
	return c && strchr(set, c);
}

/* The match_*() functions return the length of their match at @list->offset, or 0. */
static size_t match_bytes(const struct pmucat_list *list, const char *bytes)
{
	size_t length;

	for (length = 0; bytes[length]; length++)
		if (peek_char(list, length) != bytes[length])
			return 0;
	return length;
}

static size_t match_separator(const struct pmucat_list *list)
{
	size_t length = is_char_in_set(peek_char(list, 0), separators);

	for (size_t i = 0; !length && peek_char(list, 0) & 0x80 && i < ARRAY_SIZE(wide_separators);
	     i++)
		length = match_bytes(list, wide_separators[i]);
	return length;
}

static size_t match_option_or_bullet(const struct pmucat_list *list)
{
	for (size_t i = 0; i < ARRAY_SIZE(markers); i++) {
		size_t length = match_bytes(list, markers[i]);

		if (length && pmucat_is_space(peek_char(list, length)))
			return length;
	}
	return match_bytes(list, "--event=");
}

static void skip_comment(struct pmucat_list *list)
{
	while (!is_char_in_set(peek_char(list, 0), "\n\r"))
		list->offset++;
}

static int parse_group_end(struct pmucat_list *list, struct pmucat_error *error)
{
	list->offset++;
	list->nr_modifiers = 0;
	if (peek_char(list, 0) != ':')
		return 0;
	list->modifiers = list->text + ++list->offset;
	for (; isalpha((u8)peek_char(list, 0)) && list->nr_modifiers < MAX_GROUP_MODIFIERS;
	     list->offset++)
		list->nr_modifiers++;
	if (!pmucat_is_modifier_word(pmucat_make_span(list->modifiers, list->nr_modifiers)) ||
	    !(pmucat_is_space(peek_char(list, 0)) || peek_char(list, 0) == '#' ||
	      match_separator(list)))
		return fail_at_offset(list,
				      "only perf's modifiers, such as u, k or S, can follow a group",
				      error);
	return 0;
}

/* Reads ahead to the end of the group, whose modifiers apply to all its events. */
static int parse_group_start(struct pmucat_list *list, struct pmucat_error *error)
{
	struct pmucat_list end = *list;
	int err;

	for (end.offset++; peek_char(&end, 0) != '}'; end.offset++) {
		if (peek_char(&end, 0) == '#')
			skip_comment(&end);
		if (end.offset >= end.length)
			return fail_at_offset(list, "an event group's '{' has no '}'", error);
		if (peek_char(&end, 0) == '{')
			return fail_at_offset(&end, "a group cannot hold a group", error);
	}
	err = parse_group_end(&end, error);
	list->modifiers = end.modifiers;
	list->nr_modifiers = end.nr_modifiers;
	list->in_group = true;
	list->nr_groups++;
	list->offset++;
	return err;
}

/* Also skips a space or a marker. Returns 1 if an event is next. */
static int skip_list_punctuation(struct pmucat_list *list, struct pmucat_error *error)
{
	char c = peek_char(list, 0);
	size_t length = pmucat_is_space(c)    ? 1 :
			match_separator(list) ?:
						match_option_or_bullet(list);

	list->offset += length;
	if (length)
		return 0;
	if (c == '#') {
		skip_comment(list);
		return 0;
	}
	if (c == '{')
		return parse_group_start(list, error);
	if (c == '}') {
		if (!list->in_group)
			return fail_at_offset(list, "an event group's '}' has no '{'", error);
		list->in_group = false;
		return parse_group_end(list, error);
	}
	if (match_bytes(list, "\xff\xfe") || match_bytes(list, "\xfe\xff"))
		return fail_at_offset(list, "the list is in UTF-16; save it as UTF-8", error);
	/* perf's other options, such as --all-user, can change the meaning of the events. */
	if (match_bytes(list, "perf") && pmucat_is_space(peek_char(list, strlen("perf"))))
		return fail_at_offset(list,
				      "the list is a whole perf command; keep only its -e options",
				      error);
	return 1;
}

/* False for any other spaces, which end the event. */
static bool skip_spaces_at_punctuation(struct pmucat_list *list)
{
	size_t count = 0;

	while (is_char_in_set(peek_char(list, count), " \t"))
		count++;
	if (!is_char_in_set(list->text[list->offset - 1], ":.=") &&
	    !is_char_in_set(peek_char(list, count), ":.=/"))
		return false;
	list->offset += count;
	return true;
}

static void skip_event(struct pmucat_list *list)
{
	bool in_slashes = false;
	char c;

	while (c = peek_char(list, 0), !is_char_in_set(c, "\n\r#{}")) {
		if (!in_slashes && (c == ' ' || c == '\t')) {
			if (!skip_spaces_at_punctuation(list))
				return;
			continue;
		}
		if (!in_slashes && match_separator(list))
			return;
		in_slashes ^= c == '/';
		list->offset++;
	}
}

int pmucat_list_parse_next_item(struct pmucat_list *list, struct pmucat_list_item *item,
				struct pmucat_error *error)
{
	int found = 0;

	while (!found && list->offset < list->length)
		found = skip_list_punctuation(list, error);
	if (found <= 0)
		return found;

	*item = (struct pmucat_list_item){ .text = list->text + list->offset };
	if (list->in_group) {
		item->group = list->nr_groups;
		item->modifiers = list->modifiers;
		item->nr_modifiers = list->nr_modifiers;
	}
	skip_event(list);
	item->length = list->text + list->offset - item->text;
	while (pmucat_is_space(item->text[item->length - 1]))
		item->length--;
	return 1;
}

/* After a colon, a group's S could be parsed as a umask, and its e as a field. */
static bool has_ambiguous_modifier(const struct pmucat_list_item *item)
{
	for (size_t i = 0; i < item->nr_modifiers; i++)
		if (!is_char_in_set(item->modifiers[i], "ukhp"))
			return true;
	return false;
}

void pmucat_format_list_item(const struct pmucat_list_item *item, struct pmucat_text *text)
{
	const char *end = item->text + item->length, *own_modifiers = end;
	size_t i = text->length;

	pmucat_text_add_bytes(text, item->text, item->length);
	/* The string is printed in a tab-separated column. */
	for (; i < text->length; i++)
		if (pmucat_is_space(text->buffer[i]))
			text->buffer[i] = ' ';
	if (!item->nr_modifiers)
		return;
	if (!memchr(item->text, '/', item->length))
		pmucat_text_add(text, has_ambiguous_modifier(item) ? "//" : ":");
	else
		while (own_modifiers[-1] != '/')
			own_modifiers--;
	/* The modifiers after a closing slash form one word, in which only p may repeat. */
	for (i = 0; i < item->nr_modifiers; i++)
		if (item->modifiers[i] == 'p' ||
		    !memchr(own_modifiers, item->modifiers[i], end - own_modifiers))
			pmucat_text_add_bytes(text, &item->modifiers[i], 1);
}
