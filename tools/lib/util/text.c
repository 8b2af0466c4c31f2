// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Public wrappers of the core's functions for user input. */
#include "core/base/suggest.h"
#include "core/syntax/list.h"
#include "pmucat.h"

int pmucat_split(const char *list, size_t length,
		 int (*callback)(const char *event, unsigned int group, void *context),
		 void *context, struct pmucat_error *error)
{
	struct pmucat_list reader = { .text = list, .length = length };
	char event[PMUCAT_ITEM_SIZE];
	struct pmucat_list_item item;
	int result;

	while ((result = pmucat_list_parse_next_item(&reader, &item, error)) > 0) {
		struct pmucat_text text = pmucat_text_init(event, sizeof(event));

		pmucat_format_list_item(&item, &text);
		result = callback(event, item.group, context);
		if (result)
			break;
	}
	return result;
}

void pmucat_sanitize(char *text)
{
	pmucat_text_sanitize(text);
}

void pmucat_suggest(const char *input, const char *const *names, size_t count,
		    struct pmucat_error *error)
{
	struct pmucat_suggestions suggestions;

	pmucat_suggestions_init(&suggestions, input, strlen(input));
	for (; count--; names++)
		pmucat_suggestions_add_candidate(&suggestions, *names, strlen(*names));
	pmucat_suggestions_append_to_error(&suggestions, error);
}
