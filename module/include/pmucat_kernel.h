/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The functions that pmucat exports to other modules. They may sleep. They fail with the
 * same errnos as the library functions of the same names, and fill in @error unless it
 * is NULL.
 */
#ifndef PMUCAT_KERNEL_H
#define PMUCAT_KERNEL_H

#include "pmucat_uapi.h"

struct perf_event_attr;

/**
 * pmucat_encode() - Encode an event string into a perf_event_attr.
 * @event: the string; an unqualified name is looked up in the host's active catalogs
 * @attr: receives the type, the config words, the user, kernel and hypervisor exclude
 *	bits, and the size if that is 0
 * @error: receives the cause of a failure
 *
 * Return: 0 or a negative errno.
 */
int pmucat_encode(const char *event, struct perf_event_attr *attr, struct pmucat_error *error);

/**
 * pmucat_decode() - Find the event names for a raw config.
 * @catalog: the name of the catalog to search
 * @config: the value of attr.config
 * @config1: the value of attr.config1
 * @matches: receives the names, best match first
 * @capacity: the number of elements in @matches
 * @error: receives the cause of a failure
 *
 * Return: the number of matches, or a negative errno.
 */
int pmucat_decode(const char *catalog, u64 config, u64 config1, struct pmucat_match *matches,
		  size_t capacity, struct pmucat_error *error);

/**
 * pmucat_fit() - Check whether events can be scheduled as one group, and assign counters.
 * @events: 1 to PMUCAT_MAX_GROUP event strings
 * @count: the number of elements in @events
 * @conditions: the scheduling options, or NULL for the defaults
 * @verdict: receives the result; too large for the stack
 * @error: receives the cause of a failure
 *
 * Return: 0 whether or not the group can be scheduled, or a negative errno.
 */
int pmucat_fit(const char *const *events, size_t count, const struct pmucat_conditions *conditions,
	       struct pmucat_verdict *verdict, struct pmucat_error *error);

/**
 * pmucat_fill_attr() - Copy an event config into a perf_event_attr, as pmucat_encode() does.
 * @code: the config, from a struct pmucat_placement
 * @attr: its type becomes PMUCAT_TYPE_NONE if it is too small for the config words
 */
void pmucat_fill_attr(const struct pmucat_code *code, struct perf_event_attr *attr);

#endif
