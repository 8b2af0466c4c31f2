/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The git repositories that pmucat update fetches from, in order of priority. */
#ifndef PMUCAT_CLI_ARGS_SOURCES_H
#define PMUCAT_CLI_ARGS_SOURCES_H

#include "cli/args/option.h"

#define CLI_MAX_SOURCES	32

struct cli_sources {
	const char *urls[CLI_MAX_SOURCES];
	size_t count;
};

/* The callback for --from, whose data is a struct cli_sources. */
cli_option_fn cli_sources_add_url;
/* Reads the list in $PMUCAT_SOURCES, or else /etc/pmucat/sources, or else the installed one. */
int cli_sources_read_config(struct cli_sources *sources);

#endif
