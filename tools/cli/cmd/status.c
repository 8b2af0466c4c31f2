// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: SPLIT_STRING: each hint is longer than a line. */
#include <unistd.h>

#include "cli/cmd/commands.h"
#include "cli/util/host.h"
#include "cli/util/json.h"
#include "cli/util/terminal.h"

#define MAX_NAMES_SHOWN	8

/* The JSON document is always built. Without --json, the text is printed instead. */
struct report {
	struct cli *cli;
	struct json_object *array; /* receives the items of the current section */
	bool has_catalog;          /* for the host's CPU */
	bool has_base;
	bool is_attached;
	bool needs_loading; /* an active catalog is not in the module, or differs from its file */
};

static bool shows_all_names;

#define print_line(report, ...)	((report)->cli->json ? (void)0 : cli_print_field(__VA_ARGS__))

static void report_pmu(const struct pmucat_core_pmu *pmu, void *context)
{
	struct report *report = context;
	struct json_object *object = cli_json_add_object(report->array, nullptr);

	print_line(report, "PMU", "%s, type %u%s%s", pmu->name, pmu->type,
		   pmu->driver ? ", driver " : "", pmu->driver ?: "");
	cli_json_add_string(object, "name", pmu->name);
	cli_json_add_integer(object, "type", pmu->type);
	cli_json_add_string(object, "driver", pmu->driver);
}

static void report_cpus_and_pmus(struct report *report, struct json_object *document)
{
	struct json_object *cpus = cli_json_add_array(document, "cpus");
	const char *cpu;

	for (size_t i = 0; (cpu = pmucat_host_cpu(report->cli->cat, i)); i++) {
		print_line(report, "CPU", "%s", cpu);
		cli_json_add_string(cpus, nullptr, cpu);
	}
	report->array = cli_json_add_array(document, "pmus");
	pmucat_host_pmus(report->cli->cat, report_pmu, report);
	if (!cli_has_core_pmu(report->cli))
		print_line(report, "PMU", "none");
}

static void report_skip_reason(const struct report *report, const struct pmucat_catalog *catalog,
			       int skip, struct json_object *array)
{
	struct json_object *object = cli_json_add_object(array, nullptr), *events;
	size_t size, count = 0, max_shown = shows_all_names ? SIZE_MAX : MAX_NAMES_SHOWN;
	const struct pmucat_event *event = nullptr;
	[[CLI_AUTO_FREE]] char *names = nullptr;
	FILE *stream = cli_check_alloc(open_memstream(&names, &size));

	cli_json_add_string(object, "reason", pmucat_skip_reason(skip));
	events = cli_json_add_array(object, "events");
	while ((event = pmucat_catalog_next(catalog, event))) {
		if (pmucat_event_skip(report->cli->cat, catalog, event) != skip)
			continue;
		cli_json_add_string(events, nullptr, pmucat_event_name(event));
		if (count++ < max_shown)
			fprintf(stream, "%s%s", count > 1 ? ", " : "", pmucat_event_name(event));
	}
	if (count > max_shown)
		fprintf(stream, " and %zu more (see --all)", count - max_shown);
	cli_close_memstream(stream);
	print_line(report, "  skipped", "%zu, %s: %s", count, pmucat_skip_reason(skip), names);
}

static void report_skipped_events(const struct report *report, const struct pmucat_standing *status,
				  struct json_object *array)
{
	const struct pmucat_event *first = pmucat_catalog_next(status->catalog, nullptr);
	const struct pmucat_state *loaded = status->state;

	if (first && pmucat_event_skip(report->cli->cat, status->catalog, first) < 0) {
		cli_warn("cannot list the skipped events of catalog %s: it has just changed",
			 loaded->name);
		return;
	}
	for (int skip = PMUCAT_SKIP_UNLISTED + 1; skip < (int)ARRAY_SIZE(loaded->skipped); skip++)
		if (loaded->skipped[skip])
			report_skip_reason(report, status->catalog, skip, array);
}

static void add_catalog_json(const struct pmucat_standing *status, unsigned int flags,
			     bool is_attached, struct json_object *object)
{
	const struct pmucat_catalog *catalog = status->catalog, *overriding = status->displaced_by;
	const struct pmucat_state *loaded = status->state;
	const char *reason = loaded ? loaded->why : "the catalog is not loaded";

	cli_json_add_string(object, "name", pmucat_catalog_name(catalog));
	cli_json_add_bool(object, "loaded", loaded);
	cli_json_add_bool(object, "attached", is_attached);
	cli_json_add_string(object, "pmu", is_attached ? loaded->pmu : nullptr);
	cli_json_add_string(object, "why", is_attached ? nullptr : reason);
	cli_json_add_string(object, "source", pmucat_catalog_source(catalog));
	cli_json_add_string(object, "version", pmucat_catalog_version(catalog));
	cli_json_add_bool(object, "addition", flags & PMUCAT_CATALOG_ADDITION);
	cli_json_add_bool(object, "serves", status->serves);
	cli_json_add_string(object, "displaced_by",
			    overriding ? pmucat_catalog_name(overriding) : nullptr);
	cli_json_add_string(object, "why_displaced", status->why_displaced);
	cli_json_add_string(object, "differs_from", status->differs_from);
	if (!is_attached)
		return;
	cli_json_add_integer(object, "names", loaded->skipped[PMUCAT_SKIP_NONE]);
	cli_json_add_array(object, "skipped");
}

static void print_catalog_status(const struct pmucat_standing *status, unsigned int flags,
				 bool is_attached)
{
	const struct pmucat_catalog *catalog = status->catalog;
	const struct pmucat_state *loaded = status->state;
	const char *name = pmucat_catalog_name(catalog);

	if (is_attached)
		cli_print_field("Catalog", "%s is attached to %s, and gives perf %u name%s", name,
				loaded->pmu, loaded->skipped[PMUCAT_SKIP_NONE],
				loaded->skipped[PMUCAT_SKIP_NONE] == 1 ? "" : "s");
	else if (loaded)
		cli_print_field("Catalog", "%s is readable but not attached: %s", name,
				loaded->why);
	else
		cli_print_field("Catalog", "%s is for this CPU, and is not loaded", name);

	if (status->serves && flags & PMUCAT_CATALOG_BUILT_IN)
		cli_print_field("  active", "as the base, built in");
	else if (status->serves)
		cli_print_field("  active", "as %s: version %s of %s",
				flags & PMUCAT_CATALOG_ADDITION ? "an overlay" : "the base",
				pmucat_catalog_version(catalog), pmucat_catalog_source(catalog));
	if (status->why_displaced && !(loaded && !strcmp(loaded->why, status->why_displaced)))
		cli_print_field("  overridden", "%s", status->why_displaced);
	if (status->differs_from)
		cli_print_field("  differs", "from its file, %s", status->differs_from);
}

static void report_aux_event_count(const struct report *report,
				   const struct pmucat_catalog *catalog, struct json_object *object)
{
	const struct pmucat_event *event = nullptr;
	unsigned int count = 0;

	while ((event = pmucat_catalog_next(catalog, event)))
		count += pmucat_event_needs_companion(catalog, event);
	cli_json_add_integer(object, "need_companion", count);
	if (count)
		print_line(report, "  auxiliary",
			   "%u events open only after a PMC4 event of their bank; 'pmucat plan' adds it",
			   count);
}

static void report_catalog(const struct pmucat_standing *status, void *context)
{
	const struct pmucat_state *loaded = status->state;
	bool is_attached = loaded && loaded->flags & PMUCAT_STATE_ATTACHED;
	struct report *report = context;
	unsigned int flags = pmucat_catalog_flags(report->cli->cat, status->catalog);
	struct json_object *object = cli_json_add_object(report->array, nullptr);

	report->is_attached |= is_attached;
	if (flags & PMUCAT_CATALOG_FOR_HOST && pmucat_catalog_events(status->catalog)) {
		report->has_catalog = true;
		report->has_base |= !(flags & PMUCAT_CATALOG_ADDITION);
		report->needs_loading |= (status->serves && !loaded) || status->differs_from;
	}
	add_catalog_json(status, flags, is_attached, object);

	if (!report->cli->json)
		print_catalog_status(status, flags, is_attached);
	if (status->serves)
		report_aux_event_count(report, status->catalog, object);
	if (is_attached)
		report_skipped_events(report, status, json_object_object_get(object, "skipped"));
}

static void report_uncore_pmu(const struct pmucat_host_unit *desc, void *context)
{
	struct report *report = context;
	struct json_object *object = cli_json_add_object(report->array, nullptr);

	if (desc->instances)
		print_line(report, "Uncore",
			   "%s has %u instance%s; perf finds %u of its %u events there", desc->pmu,
			   desc->instances, desc->instances == 1 ? "" : "s", desc->aliases,
			   desc->events);
	else
		print_line(report, "Uncore", "%s is absent%s%s%s", desc->pmu,
			   desc->driver ? "; its driver is in 'modprobe " : "", desc->driver ?: "",
			   desc->driver ? "'" : "");
	cli_json_add_string(object, "pmu", desc->pmu);
	cli_json_add_string(object, "catalog", pmucat_catalog_name(desc->catalog));
	cli_json_add_string(object, "driver", desc->driver);
	cli_json_add_integer(object, "events", desc->events);
	cli_json_add_integer(object, "instances", desc->instances);
	cli_json_add_integer(object, "aliases", desc->aliases);
}

static const char *get_next_step_hint(const struct report *report)
{
	if (!report->has_catalog)
		return "No catalog is for this CPU. Run 'pmucat update' as root to fetch the "
		       "newest tables. Without a network, use 'pmucat import SOURCE --cpu host -o "
		       "DIR', and then 'pmucat load DIR/NAME.pmucat'.";
	if (!cli_has_core_pmu(report->cli))
		return "The kernel found no PMU, so perf cannot count hardware events. In a "
		       "virtual machine, enable the virtual PMU. Catalogs can still be searched, "
		       "encoded and planned.";
	if (report->cli->mode == PMUCAT_LOCAL)
		return nullptr;
	if (!pmucat_has_module(report->cli->cat))
		return "Run 'modprobe pmucat' as root to give perf the names.";
	if (report->needs_loading)
		return "Run 'pmucat load --host' as root to give perf the names.";
	if (!report->is_attached)
		return "perf has no names from pmucat, for the reason above. 'pmucat show EVENT' "
		       "prints a string that needs none.";
	return report->has_base ? nullptr :
				  "Run 'pmucat update' as root to add the vendor's table.";
}

static const char *get_module_status(const struct cli *cli)
{
	if (pmucat_has_module(cli->cat))
		return "loaded";
	if (cli->mode == PMUCAT_LOCAL)
		return "not queried";
	if (access("/sys/kernel/pmucat", F_OK))
		return "not loaded";
	return "loaded, but /dev/pmucat cannot be opened";
}

static int run_status(struct cli *cli, int argc, char **argv)
{
	struct report report = { .cli = cli };
	struct json_object *document;
	struct pmucat_error error;
	const char *hint;

	if (argc || cli->cpu)
		return cli_report_usage_error("status describes the host, so it takes no argument or --cpu");

	document = cli_json_add_object(nullptr, nullptr);
	report_cpus_and_pmus(&report, document);
	print_line(&report, "Module", "%s", get_module_status(cli));
	cli_json_add_bool(document, "module", pmucat_has_module(cli->cat));
	report.array = cli_json_add_array(document, "catalogs");
	if (pmucat_host_catalogs(cli->cat, report_catalog, &report, &error))
		cli_warn("%s", error.message);
	report.array = cli_json_add_array(document, "units");
	if (pmucat_host_units(cli->cat, report_uncore_pmu, &report, &error))
		cli_warn("%s", error.message);

	hint = get_next_step_hint(&report);
	cli_json_add_string(document, "advice", hint);
	if (hint)
		print_line(&report, "Next", "%s", hint);
	if (cli->json)
		cli_json_print_document(document, stdout);
	else
		json_object_put(document);
	return CLI_OK;
}

const struct cli_command cli_cmd_status = {
	.name = "status",
	.arguments = "",
	.summary = "show the host's PMUs, catalogs and perf aliases, and the next step",
	.option_help = "  --all       name every skipped event\n",
	.examples = "  pmucat status\n"
		    "  pmucat status --json\n",
	.options = CLI_OPTION_LIST(CLI_FLAG(0, "all", &shows_all_names)),
	.run = run_status,
};
