/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Event lists from the command line, and from standard input for the argument "-". */
#ifndef PMUCAT_CLI_ARGS_EVENT_LIST_H
#define PMUCAT_CLI_ARGS_EVENT_LIST_H

#include "cli/args/option.h"

struct cli_event_list {
	char **strings;
	unsigned int *groups; /* per event: 0 outside braces, else the group's number from 1 */
	size_t count;
	unsigned int nr_groups;
};

/* Appends to @events. An empty list, or a total of more than @max_count, is a usage error. */
int cli_read_event_args(size_t argc, char **argv, size_t max_count, struct cli_event_list *events);
void cli_add_event(struct cli_event_list *events, const char *event, unsigned int group);
/* The callback for an option that collects its values, unparsed, in a struct cli_event_list. */
cli_option_fn cli_append_optarg;
/* On a hybrid CPU, replaces each unqualified name with one string per core type. */
void cli_expand_hybrid_events(const struct cli *cli, struct cli_event_list *events);
void cli_free_events(struct cli_event_list *events);

#endif
