// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/cmd/commands.h"
#include "cli/output/listing.h"

static int run_search(struct cli *cli, int argc, char **argv)
{
	struct cli_listing listing;
	struct pmucat_finder callbacks = {
		.event = cli_listing_add_event,
		.uncore = cli_listing_add_uncore,
		.metric = cli_listing_add_metric,
		.context = &listing,
	};
	struct pmucat_error error;
	int err;

	if (!argc)
		return cli_report_usage_error("expected at least one search word");
	listing = cli_listing_start_events(cli, true);
	err = pmucat_search_all(cli->cat, (const char *const *)argv, argc, &callbacks, &error);
	cli_listing_finish(&listing);
	if (err)
		return cli_report_library_error(&error, nullptr);
	if (listing.count)
		return CLI_OK;
	return cli_report_negative("no event or metric has '%s'%s", argv[0],
				   argc > 1 ? " and all the other words" : "");
}

const struct cli_command cli_cmd_search = {
	.name = "search",
	.arguments = "WORD...",
	.summary = "find the events and metrics that have all these words",
	.description = "Searches names, topics and descriptions, ignoring case. A word that is a\n"
		       "catalog's name limits the search to that catalog, and --cpu to that CPU.\n",
	.examples = "  pmucat search tlb miss\n"
		    "  pmucat search knl 'local cluster'\n",
	.run = run_search,
};
