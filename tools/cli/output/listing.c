// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/output/listing.h"
#include "cli/util/terminal.h"

static const struct cli_column event_columns[] = {
	{ .title = "EVENT", .is_bold = true },
	{ .title = "TOPIC" },
	{ .title = "DESCRIPTION", .wraps = true },
};

struct cli_listing cli_listing_start(const struct cli *cli, const struct cli_column *columns,
				     size_t column_count)
{
	if (cli->json)
		return (struct cli_listing){ .document = cli_json_add_array(nullptr, nullptr) };
	return (struct cli_listing){ .table = cli_table_new(columns, column_count) };
}

struct cli_listing cli_listing_start_events(const struct cli *cli, bool has_qualified_names)
{
	struct cli_listing listing = cli_listing_start(cli, event_columns,
						       ARRAY_SIZE(event_columns));

	listing.has_qualified_names = has_qualified_names;
	listing.is_streaming = cli->json && !cli_is_terminal(stdout);
	return listing;
}

/* Streams the array: a complete document would need many times the memory of the catalog. */
static void flush_pending_json_item(struct cli_listing *listing)
{
	putchar(listing->count == 1 ? '[' : ',');
	cli_json_print_value(json_object_array_get_idx(listing->document, 0),
			     JSON_C_TO_STRING_PLAIN, stdout);
	json_object_array_del_idx(listing->document, 0, 1);
}

/* Returns the item's JSON object, or nullptr if the listing is a table. */
static struct json_object *add_item(struct cli_listing *listing,
				    const struct pmucat_catalog *catalog, const char *type,
				    const char *name, const char *topic, const char *description)
{
	char full_name[PMUCAT_ID_SIZE + 2 + PMUCAT_NAME_SIZE], *end = full_name;
	struct json_object *object;

	if (listing->is_streaming && listing->count)
		flush_pending_json_item(listing);
	listing->count++;
	if (listing->table) {
		if (listing->has_qualified_names)
			end = stpcpy(stpcpy(end, pmucat_catalog_name(catalog)), "::");
		stpcpy(end, name);
		cli_table_add_row(listing->table, full_name, topic, description);
		return nullptr;
	}
	object = cli_json_add_object(listing->document, nullptr);
	cli_json_add_string(object, "catalog", pmucat_catalog_name(catalog));
	cli_json_add_string(object, "name", name);
	cli_json_add_string(object, "kind", type);
	cli_json_add_string(object, "topic", topic);
	cli_json_add_string(object, "description", description);
	return object;
}

void cli_listing_add_uncore(const struct pmucat_uncore_event *event, void *listing)
{
	struct json_object *object = add_item(listing, event->catalog, "uncore", event->name,
					      event->pmu, event->description);

	if (!object)
		return;
	cli_json_add_string(object, "config", nullptr);
	cli_json_add_string(object, "config1", nullptr);
	cli_json_add_string(object, "pmu", event->pmu);
	cli_json_add_terms(object, event->terms);
	cli_json_add_string(object, "scale", event->scale);
	cli_json_add_bool(object, "deprecated", event->is_deprecated);
	cli_json_add_bool(object, "experimental", event->is_experimental);
}

void cli_json_add_metric(struct json_object *object, const struct pmucat_metric *metric)
{
	cli_json_add_split_string(object, "groups", metric->groups, ";");
	cli_json_add_string(object, "formula", metric->formula);
	cli_json_add_string(object, "threshold", metric->threshold);
	cli_json_add_string(object, "unit", metric->unit);
	cli_json_add_bool(object, "preset", metric->is_preset);
	cli_json_add_string(object, "why", metric->why);
}

void cli_listing_add_metric(const struct pmucat_metric *metric, void *listing)
{
	char description[PMUCAT_NAME_SIZE + PMUCAT_MESSAGE_SIZE];
	struct json_object *object;

	if (metric->why)
		snprintf(description, sizeof(description), "%s Not available: %s.",
			 metric->description, metric->why);
	object = add_item(listing, metric->catalog, "metric", metric->name,
			  metric->is_preset ? "preset" : "metric",
			  metric->why ? description : metric->description);
	if (object)
		cli_json_add_metric(object, metric);
}

void cli_listing_add_event(const struct pmucat_catalog *catalog, const struct pmucat_event *event,
			   void *listing)
{
	struct json_object *object = add_item(listing, catalog, "event", pmucat_event_name(event),
					      pmucat_event_topic(event),
					      pmucat_event_description(event));

	if (!object)
		return;
	cli_json_add_hex(object, "config", pmucat_event_config(event, 0));
	cli_json_add_hex(object, "config1", pmucat_event_config(event, 1));
	cli_json_add_bool(object, "deprecated", pmucat_event_is_deprecated(event));
	cli_json_add_string(object, "errata", pmucat_event_errata(event));
}

void cli_listing_finish(struct cli_listing *listing)
{
	if (listing->table) {
		cli_table_finish(listing->table);
	} else if (listing->is_streaming && listing->count) {
		flush_pending_json_item(listing);
		puts("]");
		json_object_put(listing->document);
	} else {
		cli_json_print_document(listing->document, stdout);
	}
}
