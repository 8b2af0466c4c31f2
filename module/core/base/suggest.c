// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/suggest.h"

#define MAX_CELLS		BIT(22)	/* table cells: a few milliseconds */
#define MAX_INPUT_LENGTH	127	/* bytes; no name is longer */

void pmucat_suggestions_init(struct pmucat_suggestions *suggestions, const char *input, u32 length)
{
	*suggestions = (struct pmucat_suggestions){
		.input = pmucat_make_span(input, length),
		.distance = 1 + (length > 3) + (length > 11),
		.budget = length <= MAX_INPUT_LENGTH ? MAX_CELLS : 0,
	};
}

/* The Levenshtein distance of @name from the input, or U32_MAX if above the current limit. */
static u32 compute_edit_distance(struct pmucat_suggestions *suggestions, const char *name,
				 u32 length)
{
	const struct pmucat_span *input = &suggestions->input;
	u8 row[MAX_INPUT_LENGTH + 1];

	if (length > input->length + suggestions->distance ||
	    input->length > length + suggestions->distance)
		return U32_MAX;

	for (u32 j = 0; j <= input->length; j++)
		row[j] = j;
	for (u32 i = 0; i < length; i++) {
		u32 diagonal = row[0], row_min = ++row[0];

		for (u32 j = 1; j <= input->length; j++) {
			u32 replace = diagonal + (tolower(name[i]) != tolower(input->text[j - 1]));
			u32 skip = min(row[j], row[j - 1]) + 1;

			diagonal = row[j];
			row[j] = min(replace, skip);
			row_min = min_t(u32, row_min, row[j]);
		}
		suggestions->budget -= min(suggestions->budget, input->length);
		if (row_min > suggestions->distance)
			return U32_MAX;
	}
	return row[input->length];
}

void pmucat_suggestions_add_with_distance(struct pmucat_suggestions *suggestions, const char *name,
					  u32 length, u32 distance)
{
	if (distance > suggestions->distance)
		return;
	if (distance < suggestions->distance)
		suggestions->count = 0;
	suggestions->distance = distance;
	if (suggestions->count < ARRAY_SIZE(suggestions->best))
		suggestions->best[suggestions->count++] = pmucat_make_span(name, length);
}

void pmucat_suggestions_add_candidate(struct pmucat_suggestions *suggestions, const char *name,
				      u32 length)
{
	if (suggestions->budget)
		pmucat_suggestions_add_with_distance(suggestions, name, length,
						     compute_edit_distance(suggestions, name,
									   length));
}

bool pmucat_suggestions_append_to_error(const struct pmucat_suggestions *suggestions,
					struct pmucat_error *error)
{
	struct pmucat_text text = pmucat_error_begin_append(error);

	for (u32 i = 0; i < suggestions->count && i < ARRAY_SIZE(suggestions->best); i++) {
		bool is_last = i + 1 == suggestions->count;

		pmucat_text_add(&text, !i ? "; did you mean " : is_last ? " or " : ", ");
		pmucat_text_add_span(&text, suggestions->best[i]);
		pmucat_text_add(&text, is_last ? "?" : "");
	}
	return suggestions->count;
}
