/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The event names of a file, each looked up once. */
#ifndef PMUCAT_CLI_PERF_STAT_EVENTS_H
#define PMUCAT_CLI_PERF_STAT_EVENTS_H

#include "cli/perf_stat/sink.h"

struct cli_count_event {
	const char *printed_name;
	const char *unit;
	const char *name;         /* as pmucat_encode() takes it */
	const char *terms;        /* the part of @name that all instances of its PMU share */
	bool is_known;            /* else only the indexes of @match are set */
	bool has_instance_suffix; /* perf added " [INSTANCE]", so it printed every instance */
	bool is_corrected;        /* perf counts another event under this name */
	struct pmucat_event_match match;
	const struct cli_count_event *canonical; /* the first that differs at most in case */
};

struct cli_count_events {
	struct cli_count_sink *sink;
	void *tree;
	void *canonical_tree;
	size_t unknown_count;
};

/* Returns nullptr for an unknown name once the cache has its maximum of unknown names. */
const struct cli_count_event *cli_intern_count_event(struct cli_count_events *events,
						     const char *name, const char *unit);
bool cli_is_known_event(struct cli_count_events *events, const char *name);
void cli_free_count_events(struct cli_count_events *events);

#endif
