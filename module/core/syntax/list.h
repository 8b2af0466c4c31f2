/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Parses lists of events, as typed or pasted, with # comments and {groups}. */
#ifndef PMUCAT_SYNTAX_LIST_H
#define PMUCAT_SYNTAX_LIST_H

#include "core/base/text.h"

/* Initialize @text and @length, and zero the rest. */
struct pmucat_list {
	const char *text;
	size_t length;
	size_t offset;
	u32 nr_groups; /* opened so far */
	bool in_group;
	const char *modifiers; /* of the open group */
	size_t nr_modifiers;
};

struct pmucat_list_item {
	const char *text; /* points into the list; trimmed, and not NUL-terminated */
	size_t length;
	u32 group;             /* 0 outside braces; otherwise the group's number, from 1 */
	const char *modifiers; /* the "u" of "{a,b}:u"; not NUL-terminated */
	size_t nr_modifiers;
};

/* The buffer size for an item. A string above the limit is truncated, but stays above it. */
#define PMUCAT_ITEM_SIZE	(PMUCAT_MAX_STRING + 2)

/* Returns 1 for an item, 0 at the end, or -EINVAL with an offset into the whole list. */
int pmucat_list_parse_next_item(struct pmucat_list *list, struct pmucat_list_item *item,
				struct pmucat_error *error);

/* Appends the event string of @item, with the modifiers of its group. */
void pmucat_format_list_item(const struct pmucat_list_item *item, struct pmucat_text *text);

#endif
