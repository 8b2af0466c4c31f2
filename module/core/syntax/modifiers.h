/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* perf's event modifiers: privilege levels, sampling and scheduling options, and the label. */
#ifndef PMUCAT_SYNTAX_MODIFIERS_H
#define PMUCAT_SYNTAX_MODIFIERS_H

#include "core/catalog/family.h"
#include "core/syntax/scan.h"

struct pmucat_modifiers {
	u32 flags;  /* as in struct pmucat_code, but a level's bit means to count it */
	u64 period; /* only with PMUCAT_PERIOD or PMUCAT_FREQUENCY */
	struct pmucat_span label; /* only with PMUCAT_LABELLED */
};

/* Whether @word consists of perf's one-letter modifiers, like "upp". Case matters. */
bool pmucat_is_modifier_word(struct pmucat_span word);

/* Parses @word, a span within @string. Returns 1 if it is not a modifier word. */
int pmucat_modifiers_parse_word(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				struct pmucat_span word, struct pmucat_error *error);
/* The same for the word after a closing slash, which must be a modifier word. */
int pmucat_modifiers_parse_trailing(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				    struct pmucat_span word, struct pmucat_error *error);
/*
 * Parses the term name, period, freq or percore; returns 1 for any other @word.
 * *@offset is the end of @word, and is advanced past any "=VALUE".
 */
int pmucat_modifiers_parse_term(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				struct pmucat_span word, bool in_slashes, u32 *offset,
				struct pmucat_error *error);

/* Fails with -EINVAL because the modifiers exclude every level that @desc can count. */
__cold int pmucat_report_no_priv_level(const struct pmucat_pmu_desc *desc,
				       struct pmucat_error *error);

/* As in perf, naming any privilege level excludes the others. */
static __always_inline int pmucat_modifiers_apply(const struct pmucat_modifiers *modifiers,
						  const struct pmucat_pmu_desc *desc,
						  struct pmucat_code *config,
						  struct pmucat_error *error)
{
	u32 levels = modifiers->flags & PMUCAT_EXCLUDE_ALL;

	if (unlikely(levels == PMUCAT_EXCLUDE_HV) && !desc->family->has_hypervisor)
		return pmucat_report_no_priv_level(desc, error);
	config->flags |= modifiers->flags ^ (levels ? PMUCAT_EXCLUDE_ALL : 0);
	if (unlikely(modifiers->flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY)))
		config->period = modifiers->period;
	return 0;
}

/* The levels that @flags count, such as "u" or "kh"; "" if none is excluded. */
const char *pmucat_format_levels(u32 flags);
/* Appends the levels and the other one-letter modifiers, except W, which needs a group. */
void pmucat_format_modifier_word(u32 flags, struct pmucat_text *text);
/* Appends a comma, unless @text is empty or ends in a slash. */
void pmucat_format_term_separator(struct pmucat_text *text);
/* Appends terms such as "period=1000,name=x". @label may be empty. */
void pmucat_format_modifier_terms(const struct pmucat_code *config, struct pmucat_span label,
				  struct pmucat_text *text);

#endif
