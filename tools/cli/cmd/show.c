// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/event_list.h"
#include "cli/cmd/commands.h"
#include "cli/output/listing.h"
#include "cli/util/terminal.h"

#define MAX_UMASKS_SHOWN	8

struct output {
	struct cli *cli;
	struct json_object *document; /* nullptr for text */
	size_t count;                 /* of the events or metrics shown */
	const char *metric_name;
};

static const struct cli_column field_columns[] = {
	{ .title = "FIELD" },
	{ .title = "BITS" },
	{ .title = "VALUE" },
};

static const struct cli_column umask_columns[] = {
	{ .title = "UMASK", .is_bold = true },
	{ .title = "CONFIG" },
	{ .title = "DESCRIPTION", .wraps = true },
};

/* Formats the event's perf alias, or the reason for having none. False if that is unknown. */
static bool format_alias_status(struct cli *cli, const struct pmucat_explanation *event,
				char alias[PMUCAT_NAME_SIZE])
{
	int skip = event->named ? pmucat_event_skip(cli->cat, event->catalog, event->named) : -1;

	if (skip < 0)
		return false;
	if (skip) {
		snprintf(alias, PMUCAT_NAME_SIZE, "none from pmucat: %s", pmucat_skip_reason(skip));
		return true;
	}
	snprintf(alias, PMUCAT_NAME_SIZE, "%s", pmucat_event_name(event->named));
	for (; *alias; alias++)
		*alias = (char)tolower(*alias);
	return true;
}

/* Appends to @array, or prints a table if @array is nullptr. */
static void show_fields(const struct pmucat_explanation *event, struct json_object *array)
{
	struct cli_table *table = array ? nullptr :
					  cli_table_new(field_columns, ARRAY_SIZE(field_columns));
	char bits[PMUCAT_NAME_SIZE], value[CLI_HEX_SIZE];
	const struct pmucat_field *field = nullptr;

	while (*event->terms && !event->is_uncore &&
	       (field = pmucat_catalog_next_field(event->catalog, event->code, field))) {
		struct json_object *object;

		pmucat_field_bits(field, bits, sizeof(bits));
		cli_format_hex(value, pmucat_field_value(field, event->code));
		if (table) {
			cli_table_add_row(table, pmucat_field_name(field), bits, value);
			continue;
		}
		object = cli_json_add_object(array, nullptr);
		cli_json_add_string(object, "name", pmucat_field_name(field));
		cli_json_add_string(object, "bits", bits);
		cli_json_add_string(object, "value", value);
	}
	if (table)
		cli_table_finish(table);
}

static void show_umasks(const struct pmucat_explanation *event, struct json_object *array)
{
	const struct pmucat_event *entry = nullptr;
	struct cli_table *table = nullptr;
	char value[2 * CLI_HEX_SIZE];

	while ((entry = pmucat_catalog_next_mask(event->catalog, event->stem, entry))) {
		__u64 config = pmucat_event_config(entry, 0),
		      config1 = pmucat_event_config(entry, 1);
		const char *name = pmucat_event_name(entry) + strlen(event->stem) + 1;
		struct json_object *object;

		if (array) {
			object = cli_json_add_object(array, nullptr);
			cli_json_add_string(object, "name", name);
			cli_json_add_hex(object, "config", config);
			cli_json_add_hex(object, "config1", config1);
			cli_json_add_string(object, "description", pmucat_event_description(entry));
			continue;
		}
		if (!table) {
			putchar('\n');
			table = cli_table_new(umask_columns, ARRAY_SIZE(umask_columns));
		}
		snprintf(value, sizeof(value), config1 ? "0x%llx 0x%llx" : "0x%llx", config,
			 config1);
		cli_table_add_row(table, name, value, pmucat_event_description(entry));
	}
	if (table)
		cli_table_finish(table);
}

static void add_event_json(const struct output *output, const struct pmucat_explanation *event)
{
	struct json_object *object = cli_json_add_object(output->document, nullptr);
	const struct pmucat_event *entry = event->event;
	char alias[PMUCAT_NAME_SIZE];

	cli_json_add_string(object, "catalog", pmucat_catalog_name(event->catalog));
	cli_json_add_string(object, "name", event->name);
	cli_json_add_string(object, "topic", entry ? pmucat_event_topic(entry) : nullptr);
	cli_json_add_string(object, "description",
			    entry ? pmucat_event_description(entry) : nullptr);
	cli_json_add_string(object, "errata", entry ? pmucat_event_errata(entry) : nullptr);
	cli_json_add_bool(object, "deprecated", entry && pmucat_event_is_deprecated(entry));
	if (entry) {
		unsigned int period, sampling = pmucat_event_sampling(entry, &period);

		cli_json_add_bool(object, "taken_alone", sampling & PMUCAT_SAMPLING_TAKEN_ALONE);
	}
	if (event->code) {
		cli_json_add_event_config(object, event->code);
		cli_json_add_string(object, "terms", event->terms);
		cli_json_add_string(object, "pmu", *event->pmu ? event->pmu : nullptr);
		cli_json_add_string(object, "counters", event->counters);
		cli_json_add_string(object, "perf", *event->perf ? event->perf : nullptr);
		cli_json_add_string(object, "record", event->record);
		cli_json_add_string(object, "perf_name",
				    format_alias_status(output->cli, event, alias) ? alias :
										     nullptr);
		show_fields(event, cli_json_add_array(object, "fields"));
	}
	show_umasks(event, cli_json_add_array(object, "masks"));
}

static void print_encoding(struct cli *cli, const struct pmucat_explanation *event)
{
	const struct pmucat_code *config = event->code;
	char line[PMUCAT_NAME_SIZE] = "", *end = line;

	for (unsigned int word = 0; word < config->nr_configs; word++)
		if (!word || cli_get_config_word(config, word))
			end += sprintf(end, " %s=0x%llx", cli_config_names[word],
				       cli_get_config_word(config, word));
	end = stpcpy(end, config->flags & PMUCAT_EXCLUDE_USER ? " exclude_user" : "");
	end = stpcpy(end, config->flags & PMUCAT_EXCLUDE_KERNEL ? " exclude_kernel" : "");
	stpcpy(end, config->flags & PMUCAT_EXCLUDE_HV ? " exclude_hv" : "");
	if (event->is_uncore && *event->terms)
		cli_print_field("Terms", "%s", event->terms);
	if (event->uncore && event->uncore->scale)
		cli_print_field("Scale", "%s", event->uncore->scale);
	if (event->uncore && event->uncore->is_experimental)
		cli_print_field("Experimental", "the vendor has not tested this event");
	cli_print_field("Encoding", "%s", *line ? line + 1 : "known only on a host with this PMU");
	cli_print_field("Counters", "%s", event->counters);
	if (format_alias_status(cli, event, line))
		cli_print_field("Name in perf", "%s", line);
	if (!(config->flags & PMUCAT_ON_HOST))
		cli_print_field("Host", "not an event of the host's PMU");
}

static void print_sampling_hints(const struct pmucat_event *entry)
{
	unsigned int period, sampling = pmucat_event_sampling(entry, &period);
	char line[PMUCAT_NAME_SIZE] = "", *end = line;

	if (period)
		end += sprintf(end, ", one sample in %u", period);
	if (sampling & PMUCAT_SAMPLING_PRECISE)
		end = stpcpy(end, sampling & PMUCAT_SAMPLING_ONLY_PRECISE ? ", precise only" :
									    ", can be precise");
	if (sampling & PMUCAT_SAMPLING_ADDRESS)
		stpcpy(end, ", with the data's address");
	if (*line)
		cli_print_field("Sampling", "%s", line + strlen(", "));
	if (sampling & PMUCAT_SAMPLING_TAKEN_ALONE)
		cli_print_field("Taken alone",
				"Intel advises using no other general counter with this event");
}

/* Prints only their names, so that a long list does not scroll the event off the screen. */
static void print_other_umasks(const struct pmucat_explanation *event)
{
	char line[MAX_UMASKS_SHOWN * PMUCAT_NAME_SIZE] = "", *end = line;
	const struct pmucat_event *entry = nullptr;
	unsigned int count = 0;

	while ((entry = pmucat_catalog_next_mask(event->catalog, event->stem, entry)))
		if (entry != event->named && count++ < MAX_UMASKS_SHOWN)
			end += sprintf(end, "%s%s", end > line ? ", " : "",
				       pmucat_event_name(entry) + strlen(event->stem) + 1);
	if (!count)
		return;
	if (count > MAX_UMASKS_SHOWN)
		sprintf(end, " and %u more", count - MAX_UMASKS_SHOWN);
	putchar('\n');
	cli_print_field("Other umasks", "%s", line);
	printf("To see them: pmucat show %s::%s\n", pmucat_catalog_name(event->catalog),
	       event->stem);
}

static void print_perf_commands(const struct pmucat_explanation *event)
{
	unsigned int flags = event->code->flags;

	putchar('\n');
	if (!*event->perf) {
		cli_print_wrapped(stdout, "No host PMU counts this event; see 'pmucat status'.", 0);
		return;
	}
	if (event->code->type == PMUCAT_TYPE_NONE && !(flags & PMUCAT_NO_ATTR))
		puts("Only on the catalog's CPU:");
	if (!(flags & PMUCAT_PRECISE) || !event->record) {
		printf("perf %s %s-e '", flags & PMUCAT_PRECISE ? "record" : "stat",
		       flags & PMUCAT_SYSTEM_WIDE ? "-a " : "");
		cli_print_shell_escaped(event->perf, stdout);
		puts("' COMMAND");
	}
	if (event->record)
		printf("perf record %s COMMAND\n", event->record);
}

static void print_heading(const struct pmucat_catalog *catalog, const char *name,
			  const char *description)
{
	printf("%s%s::%s%s\n", CLI_STYLE(stdout, "1"), pmucat_catalog_name(catalog), name,
	       CLI_STYLE(stdout, "0"));
	if (*description)
		cli_print_wrapped(stdout, description, 0);
}

static void print_event(struct cli *cli, const struct pmucat_explanation *event)
{
	const struct pmucat_event *entry = event->event;

	print_heading(event->catalog, event->name, entry ? pmucat_event_description(entry) : "");
	if (event->code)
		print_perf_commands(event);

	putchar('\n');
	if (entry) {
		cli_print_field("Topic", "%s", pmucat_event_topic(entry));
		cli_print_field("Errata", "%s", pmucat_event_errata(entry) ?: "none known");
		if (pmucat_event_is_deprecated(entry))
			cli_print_field("Deprecated", "yes, by the vendor");
		print_sampling_hints(entry);
	}
	if (event->code)
		print_encoding(cli, event);
	else
		cli_print_field("Encoding", "none without a umask");
	if (event->code && *event->terms && !event->is_uncore) {
		putchar('\n');
		show_fields(event, nullptr);
	}
	if (event->is_stem)
		show_umasks(event, nullptr);
	else
		print_other_umasks(event);
}

static void show_event(const struct pmucat_explanation *event, void *context)
{
	struct output *output = context;

	if (!output->document && output->count++)
		fputs("\n\n", stdout);
	if (output->document)
		add_event_json(output, event);
	else
		print_event(output->cli, event);
}

static void show_metric_if_name_matches(const struct pmucat_metric *metric, void *context)
{
	struct output *output = context;

	if (strcasecmp(metric->name, output->metric_name))
		return;
	output->count++;
	if (output->document) {
		struct json_object *object = cli_json_add_object(output->document, nullptr);

		cli_json_add_string(object, "catalog", pmucat_catalog_name(metric->catalog));
		cli_json_add_string(object, "name", metric->name);
		cli_json_add_string(object, "description", metric->description);
		cli_json_add_metric(object, metric);
		return;
	}
	print_heading(metric->catalog, metric->name, metric->description);
	putchar('\n');
	cli_print_field(metric->why ? "Unavailable" : "Formula", "%s",
			metric->why ?: metric->formula);
	if (*metric->unit)
		cli_print_field("Scale", "%g %s", metric->factor, metric->unit);
	if (metric->threshold)
		cli_print_field("Threshold", "%s", metric->threshold);
	if (*metric->groups)
		cli_print_field("Groups", "%s", metric->groups);
}

/* Returns false if @input, which is NAME or CATALOG::NAME, matches no metric. */
static bool show_metric_by_name(struct output *output, const char *input)
{
	const char *separator = strstr(input, "::");
	char *name = separator ? cli_check_alloc(strndup(input, separator - input)) : nullptr;
	const struct pmucat_catalog *catalog = nullptr;

	output->count = 0;
	output->metric_name = separator ? separator + strlen("::") : input;
	if (!name || !pmucat_catalog(output->cli->cat, name, &catalog, nullptr))
		pmucat_list_metrics(output->cli->cat, catalog, show_metric_if_name_matches, output,
				    nullptr);
	free(name);
	return output->count;
}

static int show_event_or_metric(struct cli *cli, const char *input)
{
	struct output output = {
		.cli = cli,
		.document = cli->json ? cli_json_add_array(nullptr, nullptr) : nullptr,
	};
	struct pmucat_error error;
	int err = pmucat_explain(cli->cat, input, show_event, &output, &error);

	if (err && show_metric_by_name(&output, input))
		err = 0;
	if (output.document && err) {
		struct json_object *object = cli_json_add_object(output.document, nullptr);

		cli_json_add_string(object, "input", input);
		cli_json_add_error(object, &error);
	}
	if (output.document)
		cli_json_print_document(output.document, stdout);
	return err ? cli_report_library_error(&error, input) : CLI_OK;
}

static int run_show(struct cli *cli, int argc, char **argv)
{
	[[gnu::cleanup(cli_free_events)]] struct cli_event_list events = { };

	if (cli_read_event_args(argc, argv, SIZE_MAX, &events))
		return CLI_ERROR;
	if (events.count > 1)
		return cli_report_usage_error("expected one event, got %zu", events.count);
	return show_event_or_metric(cli, events.strings[0]);
}

const struct cli_command cli_cmd_show = {
	.name = "show",
	.arguments = "EVENT",
	.summary = "explain one event or metric: its meaning, bits and counters",
	.examples = "  pmucat show power6::PM_LD_MISS_L1\n"
		    "  pmucat show p4::INSTR_RETIRED\n"
		    "  pmucat show knl::UOPS_RETIRED.ALL:c=1:i\n"
		    "  pmucat show --cpu GenuineIntel-6-BA-2 INST_RETIRED.ANY\n",
	.run = run_show,
};
