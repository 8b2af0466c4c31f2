// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/event_list.h"
#include "cli/cmd/commands.h"
#include "cli/output/listing.h"

static const struct cli_column columns[] = {
	{ .title = "EVENT", .is_bold = true },
	{ .title = "CONFIG" },
	{ .title = "CONFIG1" },
	{ .title = "PERF", .wraps = true },
};

static void add_table_row(struct cli *cli, struct cli_table *table,
			  const struct pmucat_code *encoding, const struct pmucat_spelling *names,
			  const char *input)
{
	char event[PMUCAT_EVENT_SIZE], config[CLI_HEX_SIZE] = "-", config1[CLI_HEX_SIZE] = "-";

	if (pmucat_normalize(cli->cat, input, event, sizeof(event), nullptr))
		snprintf(event, sizeof(event), "%s", input);
	pmucat_sanitize(event);
	if (encoding->nr_configs) {
		cli_format_hex(config, encoding->config);
		cli_format_hex(config1, encoding->config1);
	}
	cli_table_add_row(table, event, config, config1, *names->perf ? names->perf : "-");
}

static void add_uncore_terms_json(const struct pmucat_explanation *explanation, void *object)
{
	if (!explanation->is_uncore)
		return;
	cli_json_add_terms(object, explanation->terms);
	cli_json_add_array(object, "instances");
}

static int add_instance_json(const struct pmucat_instance *instance, void *array)
{
	struct json_object *object = cli_json_add_object(array, nullptr);

	cli_json_add_string(object, "name", instance->name);
	cli_json_add_integer(object, "type", instance->code.type);
	cli_json_add_string(object, "cpus", instance->cpus);
	return 0;
}

static void add_uncore_json(struct cli *cli, const char *input, struct json_object *object)
{
	struct json_object *instances;

	pmucat_explain(cli->cat, input, add_uncore_terms_json, object, nullptr);
	instances = json_object_object_get(object, "instances");
	if (instances)
		pmucat_encode_instances(cli->cat, input, add_instance_json, instances, nullptr);
}

static int add_encoded_event(struct cli *cli, const char *input, struct cli_listing *listing)
{
	struct json_object *object = cli->json ? cli_json_add_object(listing->document, nullptr) :
						 nullptr;
	struct pmucat_spelling names;
	struct pmucat_error error;
	struct pmucat_code encoding;

	if (object)
		cli_json_add_string(object, "input", input);
	if (pmucat_describe(cli->cat, input, &encoding, &names, &error)) {
		if (object)
			cli_json_add_error(object, &error);
		return cli_report_library_error(&error, input);
	}

	if (object) {
		cli_json_add_string(object, "catalog", names.catalog);
		cli_json_add_string(object, "name", names.name);
		cli_json_add_event_config(object, &encoding);
		cli_json_add_string(object, "label", *names.label ? names.label : nullptr);
		cli_json_add_string(object, "pmu", *names.pmu ? names.pmu : nullptr);
		cli_json_add_string(object, "perf", *names.perf ? names.perf : nullptr);
		if (encoding.type >= PERF_TYPE_MAX)
			add_uncore_json(cli, input, object);
	} else {
		add_table_row(cli, listing->table, &encoding, &names, input);
	}
	if (encoding.flags & PMUCAT_ON_HOST)
		cli_warn_if_event_hidden(cli, input);
	return CLI_OK;
}

static int run_encode(struct cli *cli, int argc, char **argv)
{
	[[gnu::cleanup(cli_free_events)]] struct cli_event_list events = { };
	int status = cli_read_event_args(argc, argv, SIZE_MAX, &events);
	struct cli_listing listing;

	if (status)
		return status;
	listing = cli_listing_start(cli, columns, ARRAY_SIZE(columns));
	for (size_t i = 0; i < events.count; i++)
		status = cli_merge_status(status,
					  add_encoded_event(cli, events.strings[i], &listing));
	cli_listing_finish(&listing);
	return status;
}

const struct cli_command cli_cmd_encode = {
	.name = "encode",
	.arguments = "EVENT...",
	.summary = "encode event strings as the values that perf_event_open takes",
	.description = "Events may be separated by commas; '-' reads them from standard input.\n"
		       "After a name come umasks, then u, k or h, and modifiers such as c=2.\n",
	.examples = "  pmucat encode power6::PM_CYC:u\n"
		    "  pmucat encode knl::OFFCORE_RESPONSE:DEMAND_DATA_RD:DDR_FAR\n"
		    "  pmucat encode knl/event=0xc0,cmask=2,inv/k\n"
		    "  pmucat encode --json - <events.txt\n",
	.run = run_encode,
};
