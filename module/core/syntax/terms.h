/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Splits an event string into terms, for the events that no catalog's fields describe. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_SYNTAX_TERMS_H
#define PMUCAT_SYNTAX_TERMS_H

#include "core/syntax/modifiers.h"

#define PMUCAT_MAX_TERMS	16

struct pmucat_term {
	struct pmucat_span name;
	u64 value; /* 1 without @has_value */
	bool has_value;
	bool follows_colon;
	bool is_parameter; /* the value in a driver's event file is "?" */
};

struct pmucat_terms {
	u32 count;
	struct pmucat_term list[PMUCAT_MAX_TERMS];
};

#define pmucat_for_each_term(term, terms) \
	for (term = (terms)->list; term < (terms)->list + (terms)->count; term++)

/* [CATALOG::]HEAD[:TERM]...[/TERM,.../MODIFIERS] */
struct pmucat_parsed_event {
	struct pmucat_span string;
	struct pmucat_span catalog;
	struct pmucat_span head;
	bool may_be_prefix; /* @head starts the string, and a slash follows it */
	struct pmucat_terms terms;
	struct pmucat_modifiers modifiers;
};

/* On error, @parsed holds the terms before the error offset. */
int pmucat_parse_event_terms(struct pmucat_parsed_event *parsed, struct pmucat_span string,
			     struct pmucat_error *error);
/* Moves each modifier word that follows a colon from @parsed->terms to @parsed->modifiers. */
int pmucat_extract_modifier_words(struct pmucat_parsed_event *parsed, struct pmucat_error *error);

/* Parses "event=0x1,umask=0x2", as in a driver's event file. False on a syntax error. */
bool pmucat_terms_parse(struct pmucat_terms *terms, const char *text);
struct pmucat_term *pmucat_terms_find(const struct pmucat_terms *terms, struct pmucat_span name);
void pmucat_terms_remove_at(struct pmucat_terms *terms, struct pmucat_term *term);
void pmucat_terms_format(const struct pmucat_terms *terms, struct pmucat_text *text);

#endif
