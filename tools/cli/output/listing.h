/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Prints a list of items as a table or, with --json, as an array. */
#ifndef PMUCAT_CLI_OUTPUT_LISTING_H
#define PMUCAT_CLI_OUTPUT_LISTING_H

#include "cli/util/json.h"
#include "cli/util/table.h"

struct cli_listing {
	struct json_object *document; /* one of these two is nullptr */
	struct cli_table *table;
	bool has_qualified_names; /* the table shows CATALOG::NAME */
	bool is_streaming;        /* @document holds only the item that is not yet printed */
	size_t count;
};

struct cli_listing cli_listing_start(const struct cli *cli, const struct cli_column *columns,
				     size_t column_count);
struct cli_listing cli_listing_start_events(const struct cli *cli, bool has_qualified_names);
/* These three are callbacks, whose context is the listing. */
void cli_listing_add_event(const struct pmucat_catalog *catalog, const struct pmucat_event *event,
			   void *listing);
pmucat_uncore_visit_t cli_listing_add_uncore;
pmucat_metric_visit_t cli_listing_add_metric;
void cli_json_add_metric(struct json_object *object, const struct pmucat_metric *metric);
void cli_listing_finish(struct cli_listing *listing);

#endif
