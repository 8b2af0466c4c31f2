// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/cmd/commands.h"
#include "cli/output/listing.h"

static bool lists_uncore, lists_metrics;

static const struct cli_column catalog_columns[] = {
	{ .title = "CATALOG", .is_bold = true },
	{ .title = "EVENTS", .is_right_aligned = true },
	{ .title = "HOST" },
	{ .title = "CPU", .wraps = true },
};

static void add_catalog_json(struct cli *cli, struct json_object *document,
			     const struct pmucat_catalog *catalog)
{
	struct json_object *object = cli_json_add_object(document, nullptr);
	unsigned int flags = pmucat_catalog_flags(cli->cat, catalog);

	cli_json_add_string(object, "name", pmucat_catalog_name(catalog));
	cli_json_add_integer(object, "events", (long long)pmucat_catalog_events(catalog));
	cli_json_add_string(object, "title", pmucat_catalog_title(catalog));
	cli_json_add_string(object, "family", pmucat_catalog_family(catalog));
	cli_json_add_string(object, "pmu", pmucat_catalog_pmu(cli->cat, catalog));
	cli_json_add_integer(object, "counters", pmucat_catalog_counters(catalog, nullptr));
	cli_json_add_bool(object, "host", flags & PMUCAT_CATALOG_FOR_HOST);
	cli_json_add_bool(object, "built_in", flags & PMUCAT_CATALOG_BUILT_IN);
	cli_json_add_string(object, "source", pmucat_catalog_source(catalog));
	cli_json_add_string(object, "version", pmucat_catalog_version(catalog));
	cli_json_add_split_string(object, "cpus", pmucat_catalog_cpus(catalog), " ");
	cli_json_add_bool(object, "addition", flags & PMUCAT_CATALOG_ADDITION);
}

static void add_catalog_row(struct cli *cli, struct cli_table *table,
			    const struct pmucat_catalog *catalog)
{
	const char *name = pmucat_catalog_name(catalog), *cpu = pmucat_catalog_title(catalog);
	bool for_host = pmucat_catalog_flags(cli->cat, catalog) & PMUCAT_CATALOG_FOR_HOST;
	char event_count[24];

	/* Show the CPU id patterns if the source has no title for the CPU. */
	if (!strcmp(cpu, name))
		cpu = pmucat_catalog_cpus(catalog);
	snprintf(event_count, sizeof(event_count), "%zu", pmucat_catalog_events(catalog));
	cli_table_add_row(table, name, event_count, for_host ? "yes" : "-", cpu);
}

/* With --cpu, lists only the catalogs of that CPU. */
static int list_catalogs(struct cli *cli)
{
	[[CLI_AUTO_FREE]] const struct pmucat_catalog **catalogs = nullptr;
	struct cli_listing listing;
	struct pmucat_error error;
	int count = pmucat_catalogs(cli->cat, nullptr, 0, &error);

	if (count < 0)
		return cli_report_library_error(&error, nullptr);
	catalogs = cli_check_alloc(calloc(count, sizeof(void *)));
	if (pmucat_catalogs(cli->cat, catalogs, count, &error) < 0)
		return cli_report_library_error(&error, nullptr);
	listing = cli_listing_start(cli, catalog_columns, ARRAY_SIZE(catalog_columns));
	for (int i = 0; i < count; i++) {
		if (cli->cpu &&
		    !(pmucat_catalog_flags(cli->cat, catalogs[i]) & PMUCAT_CATALOG_FOR_CPU))
			continue;
		listing.count++;
		if (cli->json)
			add_catalog_json(cli, listing.document, catalogs[i]);
		else
			add_catalog_row(cli, listing.table, catalogs[i]);
	}
	cli_listing_finish(&listing);
	return listing.count ? CLI_OK : cli_report_negative("there is no catalog for %s", cli->cpu);
}

/* @name may be nullptr with --uncore or --metrics. */
static int list_events_or_metrics(struct cli *cli, const char *name)
{
	struct cli_listing listing = cli_listing_start_events(cli, false);
	const struct pmucat_catalog *catalog = nullptr;
	const char *cpu = cli->cpu ?: "of the host";
	const struct pmucat_event *event = nullptr;
	struct pmucat_error error;
	int err = name ? pmucat_catalog(cli->cat, name, &catalog, &error) : 0;

	if (!err && lists_uncore)
		err = pmucat_list_uncore(cli->cat, catalog, cli_listing_add_uncore, &listing,
					 &error);
	else if (!err && lists_metrics)
		err = pmucat_list_metrics(cli->cat, catalog, cli_listing_add_metric, &listing,
					  &error);
	else
		while (!err && (event = pmucat_catalog_next(catalog, event)))
			cli_listing_add_event(catalog, event, &listing);
	cli_listing_finish(&listing);
	if (err)
		return cli_report_library_error(&error, nullptr);
	if (listing.count || !(lists_uncore || lists_metrics))
		return CLI_OK;
	return cli_report_negative("the %s %s has no %s", name ? "catalog" : "CPU", name ?: cpu,
				   lists_uncore ? "uncore events" : "metrics");
}

static int run_list(struct cli *cli, int argc, char **argv)
{
	if (argc > 1)
		return cli_report_usage_error("expected at most one catalog, got %d", argc);
	if (lists_uncore && lists_metrics)
		return cli_report_usage_error("--uncore and --metrics exclude each other");
	if (!argc && !lists_uncore && !lists_metrics)
		return list_catalogs(cli);
	return list_events_or_metrics(cli, argc ? argv[0] : nullptr);
}

const struct cli_command cli_cmd_list = {
	.name = "list",
	.arguments = "[CATALOG]",
	.summary = "list the catalogs, or the events of one",
	.option_help = "  --uncore    list the uncore events of CATALOG, or of the host\n"
		       "  --metrics   list the metrics, in the same way\n",
	.examples = "  pmucat list\n"
		    "  pmucat list --cpu GenuineIntel-6-BA-2\n"
		    "  pmucat list power6\n",
	.options = CLI_OPTION_LIST(CLI_FLAG(0, "uncore", &lists_uncore),
				   CLI_FLAG(0, "metrics", &lists_metrics)),
	.run = run_list,
};
