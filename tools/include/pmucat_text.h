/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that handles user input. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_TEXT_H
#define PMUCAT_PUBLIC_TEXT_H

/**
 * pmucat_split() - Split a user's event list into event strings.
 * @list: events with separators, # comments and {groups}; need not be NUL-terminated
 * @length: of @list
 * @callback: called with each event and its group number (from 1, or 0); nonzero stops the split
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0, the nonzero return value of @callback, or -EINVAL with the error offset in @list.
 */
int pmucat_split(const char *list, size_t length,
		 int (*callback)(const char *event, unsigned int group, void *context),
		 void *context, struct pmucat_error *error);

/**
 * pmucat_sanitize() - Make a string safe to print, in place.
 * @text: a tab becomes a space, and any other control character or invalid UTF-8 becomes '?'
 */
void pmucat_sanitize(char *text);

/**
 * pmucat_suggest() - Append "; did you mean A or B?" to a message, if any name is similar.
 * @input: the unknown name
 * @names: the valid names
 * @count: the number of @names
 * @error: holds the message to append to
 */
void pmucat_suggest(const char *input, const char *const *names, size_t count,
		    struct pmucat_error *error);

#endif
