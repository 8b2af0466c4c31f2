// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/cmd/commands.h"
#include "cli/output/listing.h"

static const struct cli_column columns[] = {
	{ .title = "EVENT", .is_bold = true },
	{ .title = "DESCRIPTION", .wraps = true },
};

static int parse_config_word(const char *text, __u64 *value)
{
	const char *digits = text + strspn(text, " \t");
	bool is_raw = tolower((unsigned char)*digits) == 'r';
	char *end;

	digits += is_raw;
	errno = 0;
	*value = strtoull(digits, &end, 16);
	if (!isxdigit((unsigned char)*digits) || end[strspn(end, " \t\r\n")])
		return cli_report_usage_error("'%s' is not a config value such as 0x1e or r1e",
					      text);
	if (errno)
		return cli_report_usage_error("config %s has more than 64 bits", text);
	/* Tables print both hex and decimal codes without a prefix. */
	if (!is_raw && *value > 9 && digits + strspn(digits, "0123456789") == end)
		return cli_report_usage_error("%s could be hex or decimal; write 0x%llx or 0x%llx",
					      text, *value, strtoull(digits, nullptr, 10));
	return CLI_OK;
}

struct match_info {
	const struct pmucat_catalog *catalog;
	const char *description;
};

static void copy_match_info(const struct pmucat_explanation *explanation, void *context)
{
	struct match_info *info = context;

	info->catalog = explanation->catalog;
	info->description = explanation->uncore ? explanation->uncore->description : "";
}

/* @catalog is nullptr for matches on an uncore PMU. */
static void print_matches(const struct cli *cli, const struct pmucat_catalog *catalog,
			  const struct pmucat_match *matches, int count)
{
	struct cli_listing listing = cli_listing_start(cli, columns, ARRAY_SIZE(columns));

	for (; count--; matches++) {
		struct match_info info = { .catalog = catalog, .description = "" };
		const struct pmucat_event *entry = nullptr;
		struct json_object *object;

		if (catalog)
			entry = pmucat_catalog_event(catalog, matches->name);
		else
			pmucat_explain(cli->cat, matches->event, copy_match_info, &info, nullptr);
		if (entry)
			info.description = pmucat_event_description(entry);
		if (listing.table) {
			cli_table_add_row(listing.table, matches->event, info.description);
			continue;
		}
		object = cli_json_add_object(listing.document, nullptr);
		cli_json_add_string(object, "catalog",
				    info.catalog ? pmucat_catalog_name(info.catalog) : nullptr);
		cli_json_add_string(object, "name", matches->name);
		cli_json_add_string(object, "event", matches->event);
		cli_json_add_string(object, "description", info.description);
	}
	cli_listing_finish(&listing);
}

static int run_decode(struct cli *cli, int argc, char **argv)
{
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	const struct pmucat_catalog *catalog = nullptr;
	struct pmucat_code raw = { };
	__u64 *words[] = { &raw.config, &raw.config1, &raw.config2, &raw.config3, &raw.config4 };
	struct pmucat_error error;
	int count;

	if (argc < 2 || argc > 1 + (int)ARRAY_SIZE(words))
		return cli_report_usage_error("expected a catalog, a config and optionally config1 to config4");
	for (int i = 1; i < argc; i++)
		if (parse_config_word(argv[i], words[i - 1]))
			return CLI_ERROR;

	pmucat_catalog(cli->cat, argv[0], &catalog, nullptr);
	count = pmucat_decode_code(cli->cat, argv[0], &raw, matches, ARRAY_SIZE(matches), &error);
	print_matches(cli, catalog, matches, MAX(count, 0));
	return count < 0 ? cli_report_library_error(&error, nullptr) : CLI_OK;
}

const struct cli_command cli_cmd_decode = {
	.name = "decode",
	.arguments = "CATALOG CONFIG [CONFIG1]...",
	.summary = "find the names of a raw event, best first",
	.description =
		"Values are hex. CONFIG may also be the value of an x86 event-select register.\n"
		"For an uncore event, give a PMU of the host as CATALOG, such as uncore_imc.\n",
	.examples = "  pmucat decode power6 r1e\n"
		    "  pmucat decode knl 0x5100c0\n"
		    "  pmucat decode knl 0x1b7 0x101000001\n",
	.run = run_decode,
};
