/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The names that perf reserves. */
#ifndef PMUCAT_KEYWORDS_H
#define PMUCAT_KEYWORDS_H

#include "core/base/compat.h"

enum pmucat_keyword {
	PMUCAT_KEYWORD_NONE,
	PMUCAT_KEYWORD_EVENT,       /* a generic, software or tool event */
	PMUCAT_KEYWORD_TERM,        /* a term that every PMU has */
	PMUCAT_KEYWORD_TOOL_TERM,   /* a term that configures the perf tool, not the event */
	PMUCAT_KEYWORD_FRAGMENT,    /* one dash-separated component of a longer keyword */
	PMUCAT_KEYWORD_TRACEPOINTS, /* a tracepoint system */
};

/* Appended to the error message for a PMUCAT_KEYWORD_TOOL_TERM. */
#define PMUCAT_TOOL_TERM_HINT	": the term is one of perf's options, and not part of an encoding"

/* Both ignore the case of @name, which has @length bytes. */
enum pmucat_keyword pmucat_classify_perf_keyword(const char *name, size_t length);
bool pmucat_is_perf_keyword(enum pmucat_keyword type, const char *name, size_t length);

#endif
