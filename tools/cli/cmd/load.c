// SPDX-License-Identifier: GPL-2.0 OR MIT
/* pmucat load, unload and attach */
#include "cli/args/event_list.h"
#include "cli/cmd/commands.h"
#include "cli/util/json.h"

static bool loads_host, unloads_all, detaches;

static int reject_local_and_cpu(const struct cli *cli)
{
	if (cli->mode != PMUCAT_LOCAL && !cli->cpu)
		return CLI_OK;
	return cli_report_usage_error("%s changes the host, so --local and --cpu do not apply",
				      cli_command_name);
}

static int report_load_result(struct json_object *document, int err,
			      const struct pmucat_error *error)
{
	if (document)
		cli_json_print_document(document, stdout);
	if (!err)
		return CLI_OK;
	cli_warn("%s", error->message);
	return err == -ENODEV || err == -EBUSY || err == -EEXIST ? CLI_NEGATIVE : CLI_ERROR;
}

void cli_print_load_status(const struct pmucat_state *status, void *document)
{
	bool is_attached = status->flags & PMUCAT_STATE_ATTACHED;

	if (document) {
		struct json_object *object = cli_json_add_object(document, nullptr);

		cli_json_add_string(object, "name", status->name);
		cli_json_add_bool(object, "attached", is_attached);
		cli_json_add_string(object, "pmu", is_attached ? status->pmu : nullptr);
		cli_json_add_string(object, "why", is_attached ? nullptr : status->why);
	} else if (is_attached) {
		unsigned int alias_count = status->skipped[PMUCAT_SKIP_NONE];

		printf("%s is loaded and attached to %s, and gives perf %u name%s\n", status->name,
		       status->pmu, alias_count, alias_count == 1 ? "" : "s");
	} else {
		printf("%s is loaded but not attached: %s\n", status->name, status->why);
	}
}

static int run_load(struct cli *cli, int argc, char **argv)
{
	struct json_object *document;
	struct pmucat_error error;
	int err;

	if (loads_host == !!argc)
		return cli_report_usage_error("expected either image files or --host");
	if (reject_local_and_cpu(cli))
		return CLI_ERROR;

	document = cli->json ? cli_json_add_array(nullptr, nullptr) : nullptr;
	if (loads_host)
		err = pmucat_load_host(cli->cat, cli_print_load_status, document, &error);
	else
		err = pmucat_load(cli->cat, (const char *const *)argv, argc, cli_print_load_status,
				  document, &error);
	return report_load_result(document, err, &error);
}

static void add_unloaded_name(const char *name, void *document)
{
	cli_json_add_string(document, nullptr, name);
}

static int run_unload(struct cli *cli, int argc, char **argv)
{
	struct json_object *document;
	struct pmucat_error error;
	int err;

	if (argc != !unloads_all)
		return cli_report_usage_error("expected either one catalog or --all");
	if (reject_local_and_cpu(cli))
		return CLI_ERROR;

	document = cli->json ? cli_json_add_array(nullptr, nullptr) : nullptr;
	err = pmucat_unload(cli->cat, unloads_all ? nullptr : argv[0],
			    document ? add_unloaded_name : nullptr, document, &error);
	return report_load_result(document, err, &error);
}

static int run_attach(struct cli *cli, int argc, char **argv)
{
	[[gnu::cleanup(cli_free_events)]] struct cli_event_list events = { };
	struct pmucat_error error = { };
	int err = 0;

	if (reject_local_and_cpu(cli) ||
	    cli_read_event_args(argc, argv, PMUCAT_MAX_ATTACHED, &events))
		return CLI_ERROR;
	if (!detaches)
		err = pmucat_attach(cli->cat, (const char *const *)events.strings, events.count,
				    &error);
	for (size_t i = 0; detaches && !err && i < events.count; error.index = i++)
		err = pmucat_detach(cli->cat, events.strings[i], &error);
	if (cli->json) {
		struct json_object *document = cli_json_add_array(nullptr, nullptr);

		for (size_t i = 0; !err && i < events.count; i++)
			cli_json_add_string(document, nullptr, events.strings[i]);
		cli_json_print_document(document, stdout);
	}
	return err ? cli_report_library_error(&error, events.strings[error.index]) : CLI_OK;
}

const struct cli_command cli_cmd_attach = {
	.name = "attach",
	.arguments = "EVENT...",
	.summary = "add perf aliases for uncore events that have none by default",
	.description =
		"Requires root. Each alias is added to every instance of its PMU. If one event\n"
		"fails, nothing changes.\n",
	.option_help = "  --remove    remove the aliases\n",
	.examples = "  pmucat attach UNC_CHA_TOR_INSERTS.IA_MISS\n",
	.options = CLI_OPTION_LIST(CLI_FLAG(0, "remove", &detaches)),
	.run = run_attach,
};

const struct cli_command cli_cmd_load = {
	.name = "load",
	.arguments = "FILE... | --host",
	.summary = "load catalog images into the module, which adds perf aliases",
	.description =
		"Requires root. NAME.pmucat is loaded as NAME, and replaces a loaded catalog of\n"
		"that name. If one image fails, nothing changes.\n",
	.option_help = "  --host      load the images in PMUCAT_PATH that are for this CPU\n",
	.examples = "  pmucat load catalogs/amdzen5.pmucat\n"
		    "  PMUCAT_PATH=catalogs pmucat load --host\n",
	.options = CLI_OPTION_LIST(CLI_FLAG(0, "host", &loads_host)),
	.run = run_load,
};

const struct cli_command cli_cmd_unload = {
	.name = "unload",
	.arguments = "CATALOG | --all",
	.summary = "remove loaded catalogs from the module",
	.description = "Requires root.\n",
	.option_help =
		"  --all       remove every catalog and group in configfs, so that rmmod works\n",
	.examples = "  pmucat unload amdzen5\n"
		    "  pmucat unload --all && rmmod pmucat\n",
	.options = CLI_OPTION_LIST(CLI_FLAG(0, "all", &unloads_all)),
	.run = run_unload,
};
