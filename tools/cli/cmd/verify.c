// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <sys/utsname.h>

#include "cli/cmd/commands.h"
#include "cli/util/host.h"
#include "cli/util/terminal.h"
#include "cli/verify/check.h"
#include "settings.h"

#define DEFAULT_GROUP_COUNT	1000
#define MAX_GROUP_COUNT	1000000
#define MAX_MISMATCHES_SHOWN	20

static unsigned int group_count = DEFAULT_GROUP_COUNT;

static const struct {
	const char *name;
	verify_check_fn *run_check;
} checks[] = {
	{ .name = "opens", .run_check = verify_check_opens },
	{ .name = "groups", .run_check = verify_check_groups },
	{ .name = "counts", .run_check = verify_check_counts },
	{ .name = "perf", .run_check = verify_check_perf },
};

static struct verify_core *get_or_add_core(struct verify *verify, const struct pmucat_catalog *base)
{
	struct verify_core *core;

	for (core = verify->cores; core < verify->cores + verify->nr_cores; core++)
		if (core->catalog == base)
			return core;
	cli_grow_array(&verify->cores, verify->nr_cores, 1);
	core = &verify->cores[verify->nr_cores++];
	*core = (struct verify_core){ .catalog = base };
	pmucat_detect(base, &core->options);
	core->options.flags |= PMUCAT_FIT_NO_TRIAL;
	return core;
}

/* An event is available if it encodes for the host, and no overlay overrides its name. */
static bool encode_if_available(struct pmucat *cat, const struct pmucat_catalog *catalog,
				struct verify_event *event)
{
	char pmu_string[PMUCAT_EVENT_SIZE];
	struct pmucat_spelling names;
	struct pmucat_code config;

	snprintf(pmu_string, sizeof(pmu_string), "%s/%s/", pmucat_catalog_pmu(cat, catalog),
		 event->name);
	return !pmucat_describe(cat, event->string, &event->config, nullptr, nullptr) &&
	       event->config.flags & PMUCAT_ON_HOST &&
	       (pmucat_describe(cat, pmu_string, &config, &names, nullptr) ||
		!strcmp(names.catalog, pmucat_catalog_name(catalog)));
}

static void add_catalog_events(const struct pmucat_standing *status, void *context)
{
	const struct pmucat_catalog *catalog = status->catalog, *base;
	const struct pmucat_event *entry = nullptr;
	struct verify *verify = context;
	struct pmucat *cat = verify->cli->cat;
	struct json_object *object;
	struct verify_core *core;

	if (!status->serves || pmucat_catalog_base(cat, catalog, &base, nullptr))
		return;
	object = cli_json_add_object(verify->catalogs, nullptr);
	cli_json_add_string(object, "name", pmucat_catalog_name(catalog));
	cli_json_add_string(object, "version", pmucat_catalog_version(catalog));
	cli_json_add_string(object, "source", pmucat_catalog_source(catalog));

	core = get_or_add_core(verify, base);
	while ((entry = pmucat_catalog_next(catalog, entry))) {
		struct verify_event *event;

		cli_grow_array(&core->events, core->event_count, 1);
		event = &core->events[core->event_count];
		event->name = pmucat_event_name(entry);
		event->string = cli_asprintf("%s::%s", pmucat_catalog_name(catalog), event->name);
		if (encode_if_available(cat, catalog, event))
			core->event_count++;
		else
			free(event->string);
	}
}

static const char *get_skip_reason(const struct verify *verify)
{
	if (!cli_has_core_pmu(verify->cli))
		return "no PMU: the kernel found none; in a virtual machine, enable its PMU";
	for (size_t i = 0; i < verify->nr_cores; i++)
		if (verify->cores[i].event_count)
			return nullptr;
	return "no catalog has events for the host's PMU; 'pmucat status' gives the reason";
}

static void print_check_result(const struct verify_check *check)
{
	size_t mismatch_count = json_object_array_length(check->mismatches);

	if (check->tested_count)
		cli_print_field(check->name, "%u tested, %zu wrong", check->tested_count,
				mismatch_count);
	else
		cli_print_field(check->name, "not tested");
	for (size_t i = 0; i < MIN(mismatch_count, MAX_MISMATCHES_SHOWN); i++) {
		struct json_object *message = json_object_array_get_idx(check->mismatches, i);

		cli_print_field("  wrong", "%s", json_object_get_string(message));
	}
	if (mismatch_count > MAX_MISMATCHES_SHOWN)
		cli_print_field("  wrong", "and more; --json lists them all");
	if (check->reason)
		cli_print_field("  note", "%s", check->reason);
}

static int run_check(const struct verify *verify, size_t index, struct json_object *array)
{
	struct json_object *object = cli_json_add_object(array, nullptr);
	struct verify_check check = { .name = checks[index].name };
	const char *skip_reason = get_skip_reason(verify);

	cli_json_add_string(object, "name", check.name);
	check.mismatches = cli_json_add_array(object, "wrong");
	if (skip_reason) {
		verify_set_reason(&check, "%s", skip_reason);
		check.is_skipped = true;
	}
	for (size_t i = 0; !skip_reason && i < verify->nr_cores; i++)
		if (verify->cores[i].event_count)
			checks[index].run_check(verify, &verify->cores[i], &check);
	if (cli_is_terminal(stderr))
		fputs("\r\033[K", stderr);

	cli_json_add_integer(object, "tried", check.tested_count);
	cli_json_add_string(object, "why", check.reason);
	if (!verify->cli->json)
		print_check_result(&check);
	free(check.reason);
	if (json_object_array_length(check.mismatches))
		return CLI_NEGATIVE;
	return check.is_skipped ? CLI_UNKNOWN : CLI_OK;
}

/* Omits the host name and the user name, so that the report can be published. */
static void report_host(struct cli *cli, struct json_object *catalogs, struct json_object *document)
{
	struct json_object *cpus = cli_json_add_array(document, "cpus");
	char line[PMUCAT_MESSAGE_SIZE];
	struct utsname system;
	const char *cpu;

	uname(&system);
	snprintf(line, sizeof(line), "%s %s", system.release, system.machine);
	cli_json_add_string(document, "kernel", line);
	cli_json_add_string(document, "pmucat", PMUCAT_VERSION);
	for (size_t i = 0; (cpu = pmucat_host_cpu(cli->cat, i)); i++) {
		cli_json_add_string(cpus, nullptr, cpu);
		if (!cli->json)
			cli_print_field("CPU", "%s", cpu);
	}
	if (cli->json)
		return;
	cli_print_field("Kernel", "%s", line);
	cli_print_field("pmucat", PMUCAT_VERSION);
	for (size_t i = 0; i < json_object_array_length(catalogs); i++) {
		struct json_object *catalog = json_object_array_get_idx(catalogs, i);

		cli_print_field("Catalog", "%s, version %s",
				json_object_get_string(json_object_object_get(catalog, "name")),
				json_object_get_string(json_object_object_get(catalog, "version")));
	}
	putchar('\n');
}

static void free_cores(struct verify *verify)
{
	for (size_t i = 0; i < verify->nr_cores; i++) {
		for (size_t j = 0; j < verify->cores[i].event_count; j++)
			free(verify->cores[i].events[j].string);
		free(verify->cores[i].events);
	}
	free(verify->cores);
}

static int run_verify(struct cli *cli, int argc, char **argv)
{
	static const char *const conclusions[] = {
		[CLI_OK] = "pmucat agrees with this host.",
		[CLI_NEGATIVE] = "pmucat disagrees with this host. Please report the lines above.",
		[CLI_UNKNOWN] = "Unknown whether pmucat agrees with this host.",
	};
	struct verify verify = { .cli = cli, .random_group_count = group_count };
	struct json_object *document, *array;
	struct pmucat_error error;
	int status = CLI_OK;

	if (argc || cli->cpu)
		return cli_report_usage_error("verify checks the host, so it takes no argument or --cpu");
	document = cli_json_add_object(nullptr, nullptr);
	cli_json_add_string(document, "agrees", nullptr);
	verify.catalogs = cli_json_add_array(document, "catalogs");

	if (pmucat_host_catalogs(cli->cat, add_catalog_events, &verify, &error))
		cli_warn("%s", error.message);
	report_host(cli, verify.catalogs, document);

	array = cli_json_add_array(document, "checks");
	for (size_t i = 0; i < ARRAY_SIZE(checks); i++) {
		int result = run_check(&verify, i, array);

		if (status != CLI_NEGATIVE && result)
			status = result;
	}
	if (status != CLI_UNKNOWN)
		cli_json_add_bool(document, "agrees", status == CLI_OK);
	if (cli->json) {
		cli_json_print_document(document, stdout);
	} else {
		printf("\n%s\n", conclusions[status]);
		json_object_put(document);
	}
	free_cores(&verify);
	return status;
}

const struct cli_command cli_cmd_verify = {
	.name = "verify",
	.arguments = "",
	.summary = "check the catalogs and the counter rules against the host",
	.description =
		"Opens every event, probes random groups, counts loops of a known length, and\n"
		"compares encodings with perf's. Changes nothing on the host.\n",
	.option_help = "  --groups N  the random groups to probe in each scope (default: 1000)\n",
	.examples = "  pmucat verify\n"
		    "  pmucat verify --json >report.json\n",
	.options = CLI_OPTION_LIST(CLI_NUMBER(0, "groups", &group_count, MAX_GROUP_COUNT)),
	.run = run_verify,
};
