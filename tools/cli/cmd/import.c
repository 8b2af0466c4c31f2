// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/cmd/commands.h"
#include "cli/output/import_report.h"
#include "cli/util/host.h"
#include "cli/util/terminal.h"

#define MAX_CPUS	256

static const char *cpus[MAX_CPUS];
static struct import import = { .options.cpus = cpus };
static const char *output_directory;
static bool verbose, has_host_cpu, is_progress_shown;

static int add_cpu_option(const char *id, void *data)
{
	if (import.options.nr_cpus == MAX_CPUS)
		return cli_report_usage_error("--cpu may be given at most %u times", MAX_CPUS);
	if (!strcmp(id, "host"))
		has_host_cpu = true;
	else
		cpus[import.options.nr_cpus++] = id;
	return CLI_OK;
}

static int add_host_cpus(struct cli *cli)
{
	const char *cpu;
	size_t i;

	for (i = 0; (cpu = pmucat_host_cpu(cli->cat, i)); i++)
		if (add_cpu_option(cpu, nullptr))
			return CLI_ERROR;
	if (!i)
		return cli_report_error("cannot determine the host's CPU id; give the id with --cpu");
	return CLI_OK;
}

/* Rewrites one line on a terminal. Elsewhere, prints a line per second after the first second. */
static void print_progress(const char *catalog, unsigned int done_count)
{
	static double last_time;
	double now = cli_get_monotonic_time();

	if (cli_is_terminal(stderr)) {
		fprintf(stderr, "\rImporting: %u, %-*s", done_count, PMUCAT_ID_SIZE / 2, catalog);
		is_progress_shown = true;
	} else if (done_count == 1) {
		last_time = now;
	} else if (now - last_time >= 1) {
		fprintf(stderr, "Importing: %u, %s\n", done_count, catalog);
		last_time = now;
	}
}

static int run_import(struct cli *cli, int argc, char **argv)
{
	int status;

	if (argc != 1 || !output_directory)
		return cli_report_usage_error("import takes one SOURCE, and -o DIR for its images");
	if ((cli->cpu && add_cpu_option(cli->cpu, nullptr)) || (has_host_cpu && add_host_cpus(cli)))
		return CLI_ERROR;

	import.options.progress = print_progress;
	if (!import_from_path(&import, argv[0]))
		import_install_images(&import, output_directory);
	if (is_progress_shown)
		fputs("\r\033[K", stderr);
	if (cli->json)
		cli_json_print_document(cli_create_import_document(&import), stdout);
	else if (!import.err)
		cli_print_import_report(&import, verbose);
	else if (import.err == -ENODATA)
		cli_print_import_notes(&import, verbose);
	fflush(stdout);
	status = import.err ? cli_report_error("%s", import.message) : CLI_OK;
	import_free(&import);
	return status;
}

const struct cli_command cli_cmd_import = {
	.name = "import",
	.arguments = "SOURCE -o DIR",
	.summary = "convert vendors' event tables to catalog images",
	.description = "SOURCE is a tree, a CPU's directory or one file of Linux's pmu-events,\n"
		       "intel/perfmon or ARM-software/data, or your own events in Linux's form.\n",
	.option_help =
		"  -o, --output DIR    where to write NAME.pmucat and the index\n"
		"  --cpu ID|host       select from a tree, or give a file its CPU; repeatable\n"
		"  --name NAME         the catalog's name (default: the file's or directory's)\n"
		"  --pmu PMU           cpu_core, cpu_atom or cpu_lowpower, for a hybrid's file\n"
		"  --arch-events PATH  the file or directory that ArchStdEvent refers to\n"
		"  --replace           replace an image in DIR even if events or CPUs are lost\n"
		"  --skip-built-in     leave out the core events of CPUs with a built-in catalog\n"
		"  --installed         mark the images as packaged, so a user's override them\n"
		"  -v, --verbose       name every event that is left out or corrected\n",
	.examples = "  pmucat import linux/tools/perf/pmu-events -o catalogs\n"
		    "  pmucat import perfmon --cpu host -o /lib/firmware/pmucat\n"
		    "  pmucat import site.json --cpu AuthenticAMD-25-11 -o catalogs\n",
	.options = CLI_OPTION_LIST(CLI_STRING('o', "output", &output_directory),
				   CLI_FLAG('v', "verbose", &verbose),
				   CLI_STRING(0, "name", &import.options.name),
				   CLI_CALLBACK(0, "cpu", add_cpu_option, nullptr),
				   CLI_STRING(0, "pmu", &import.options.pmu),
				   CLI_STRING(0, "arch-events", &import.options.arch_events),
				   CLI_FLAG(0, "skip-built-in", &import.options.skip_built_in),
				   CLI_FLAG(0, "replace", &import.options.replace),
				   CLI_FLAG(0, "installed", &import.options.is_packaged)),
	.run = run_import,
};
