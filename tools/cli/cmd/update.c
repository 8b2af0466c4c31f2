// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: VOLATILE: a signal handler sets the variable. */
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <unistd.h>

#include "cli/args/sources.h"
#include "cli/cmd/commands.h"
#include "cli/output/import_report.h"
#include "cli/process/spawn.h"
#include "settings.h"

#define MAX_CPUS		16
#define MAX_OPEN_DIRECTORIES	16

struct pending_cpu {
	const char *id;
	bool is_up_to_date; /* a source's table was skipped as a downgrade */
};

struct update {
	struct cli *cli;
	struct import import; /* accumulates all sources, and is installed at the end */
	char *installed_path; /* the directories whose tables must not be downgraded */
	struct pending_cpu pending[MAX_CPUS];
	size_t pending_count;
	const char *used_urls[CLI_MAX_SOURCES];
	size_t used_count;
	struct json_object *skipped; /* an array of the tables that would have been downgrades */
	bool has_failed;             /* a source could not be fetched or read */
};

static struct cli_sources sources;
static const char *output_directory;
static bool replace, verbose;
static volatile sig_atomic_t interrupted;

static void handle_interrupt(int signal)
{
	interrupted = signal;
}

/* Runs before the download, so that an unwritable @directory fails early. */
static int check_writable(const char *directory)
{
	[[CLI_AUTO_FREE]] char *copy = cli_strdup(directory);
	char *existing = copy;

	while (access(existing, F_OK) && errno == ENOENT && strcmp(existing, "."))
		existing = dirname(existing);
	if (access(existing, W_OK | X_OK))
		return cli_report_error("cannot write to %s: %m; use sudo, or give -o DIR",
					directory);
	return CLI_OK;
}

static void report_downgrade(const struct update *update, const char *url, const char *cpu,
			     const char *reason)
{
	struct json_object *entry = cli_json_add_object(update->skipped, nullptr);

	cli_json_add_string(entry, "source", url);
	cli_json_add_string(entry, "cpu", cpu);
	cli_json_add_string(entry, "reason", reason);
	cli_warn("skipping source %s: %s; --replace installs it", url, reason);
}

/* Imports the table of @options' CPUs. A larger built-in catalog keeps the core events. */
static void import_candidate_table(struct import *import, struct import_options *options,
				   const char *tree)
{
	import->options = *options;
	if (import_from_path(import, tree) || replace || !import_has_larger_built_in(import))
		return;
	import_free(import);
	options->skip_built_in = true;
	import->options = *options;
	import_from_path(import, tree);
}

/* Checks the table that @tree has for @cpu, and updates @options if it is to be installed. */
static bool evaluate_candidate_table(struct update *update, const char *url, const char *tree,
				     struct pending_cpu *cpu, struct import_options *options)
{
	struct import_options candidate_options = { .cpus = &cpu->id, .nr_cpus = 1 };
	struct import import = { };
	int err;

	import_candidate_table(&import, &candidate_options, tree);
	err = import.err;
	if (!err && !replace)
		err = import_check_downgrade(&import, update->installed_path);
	if (!err) {
		options->skip_built_in |= candidate_options.skip_built_in;
	} else if (err == -EALREADY) {
		report_downgrade(update, url, cpu->id, import.message);
		cpu->is_up_to_date = true;
	} else if (err != -ENODATA) {
		cli_warn("%s: %s", url, import.message);
		update->has_failed = true;
	}
	import_free(&import);
	return !err;
}

static void import_pending_cpus(struct update *update, const char *url, const char *tree)
{
	const char *cpus[MAX_CPUS];
	struct import_options options = {
		.cpus = cpus,
		.replace = replace,
		.installed_path = update->installed_path,
	};
	size_t pending_count = 0;

	for (size_t i = 0; i < update->pending_count; i++) {
		if (evaluate_candidate_table(update, url, tree, &update->pending[i], &options))
			cpus[options.nr_cpus++] = update->pending[i].id;
		else
			update->pending[pending_count++] = update->pending[i];
	}
	update->pending_count = pending_count;
	if (!options.nr_cpus)
		return;
	update->import.options = options;
	import_from_path(&update->import, tree);
	update->import.options.cpus = nullptr;
	update->used_urls[update->used_count++] = url;
}

static int remove_path(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

static void remove_tree(const char *directory)
{
	if (nftw(directory, remove_path, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) &&
	    errno != ENOENT)
		cli_warn("cannot remove %s: %m", directory);
}

static int fetch_and_import_sources(struct update *update)
{
	const char *parent = getenv("TMPDIR") ?: P_tmpdir;
	[[CLI_AUTO_FREE]] char *temp_directory = cli_asprintf("%s/pmucat-XXXXXX", parent);
	char tree[PATH_MAX + sizeof("/tree")];

	if (!mkdtemp(temp_directory))
		return cli_report_error("%s: %m", temp_directory);
	snprintf(tree, sizeof(tree), "%s/tree", temp_directory);
	signal(SIGINT, handle_interrupt);
	signal(SIGTERM, handle_interrupt);
	if (signal(SIGHUP, handle_interrupt) == SIG_IGN)
		signal(SIGHUP, SIG_IGN);

	for (size_t i = 0; i < sources.count && update->pending_count && !interrupted; i++) {
		[[CLI_AUTO_FREE]] char *printable_url = cli_strdup(sources.urls[i]);

		pmucat_sanitize(printable_url);
		fprintf(stderr, "Fetching %s\n", printable_url);
		if (cli_fetch_tables(sources.urls[i], tree)) {
			import_pending_cpus(update, sources.urls[i], tree);
		} else {
			cli_warn("cannot fetch %s", sources.urls[i]);
			update->has_failed = true;
		}
		remove_tree(tree);
	}
	remove_tree(temp_directory);
	return interrupted ? cli_report_error("update was interrupted; nothing was changed") :
			     CLI_OK;
}

/* True if @input is one of the host's CPU ids, with or without the stepping. */
static bool is_host_cpu(struct cli *cli, const char *input)
{
	size_t length = strlen(input);
	const char *id;

	for (size_t i = 0; (id = pmucat_host_cpu(cli->cat, i)); i++)
		if (!strncasecmp(id, input, length) && (!id[length] || id[length] == '-'))
			return true;
	return false;
}

static int load_images(struct pmucat *cat, const struct import *import, struct json_object *array,
		       struct pmucat_error *error)
{
	[[CLI_AUTO_FREE]] char **files = cli_check_alloc(calloc(import->nr_images, sizeof(*files)));
	size_t count = 0;
	int err;

	for (const struct import_image *image = import->images; image; image = image->next)
		files[count++] = cli_asprintf("%s/%s.pmucat", output_directory, image->name);
	err = pmucat_load(cat, (const char *const *)files, count, cli_print_load_status, array,
			  error);
	while (count--)
		free(files[count]);
	return err;
}

/* Without root or the module, only warns: the command and the library can use the tables. */
static int load_into_module(const struct update *update, struct json_object *array)
{
	struct pmucat_error error;
	struct pmucat *cat;
	int err = 0;

	if (!geteuid() && !pmucat_has_module(update->cli->cat))
		cli_run_program((const char *[]){ "modprobe", "-bq", "pmucat", nullptr });
	cat = pmucat_open(PMUCAT_AUTO);
	if (!cat)
		return cli_report_error("the new tables are stored, but cannot be loaded: %m");
	pmucat_skip_bad_images(cat, cli_report_bad_image, nullptr);
	if (geteuid() || !pmucat_has_module(cat))
		cli_warn("perf has no names from the new tables yet: that requires %s",
			 geteuid() ? "'pmucat load' as root" : "the pmucat module");
	else if (output_directory && update->import.images)
		err = load_images(cat, &update->import, array, &error);
	else if (!output_directory)
		err = pmucat_load_host(cat, cli_print_load_status, array, &error);
	pmucat_close(cat);
	return err ? cli_report_error("the new tables are stored, but %s", error.message) : CLI_OK;
}

static int get_no_update_exit_status(const struct update *update)
{
	if (update->has_failed)
		return CLI_ERROR;
	for (size_t i = 0; i < update->pending_count; i++)
		if (update->pending[i].is_up_to_date)
			return CLI_OK;
	return CLI_NEGATIVE;
}

static int install_and_report(struct update *update, const char *directory, bool should_load)
{
	struct json_object *document = nullptr, *array = nullptr;
	struct import *import = &update->import;
	int status = CLI_OK;

	for (size_t i = 0; i < update->pending_count; i++)
		if (!update->pending[i].is_up_to_date)
			cli_warn("no source %shas a table for %s",
				 update->has_failed ? "that could be read " : "",
				 update->pending[i].id);
	if (!update->used_count)
		status = get_no_update_exit_status(update);
	else if (import->err || import_install_images(import, directory))
		status = cli_report_error("%s", import->message);

	if (update->cli->json) {
		document = cli_create_import_document(import);
		array = cli_json_add_array(document, "sources");
		for (size_t i = 0; i < update->used_count; i++)
			cli_json_add_string(array, nullptr, update->used_urls[i]);
		cli_json_add_value(document, "skipped", json_object_get(update->skipped));
		array = cli_json_add_array(document, "loaded");
	} else if (!status && update->used_count) {
		cli_print_import_report(import, verbose);
	} else if (!status) {
		puts("The installed tables are kept.");
	}
	if (!status && should_load)
		status = load_into_module(update, array);
	if (document)
		cli_json_print_document(document, stdout);
	return status;
}

static void init_pending_cpus(struct update *update, const char *cpu_id)
{
	for (size_t i = 0; i < (cpu_id ? 1 : MAX_CPUS); i++) {
		update->pending[i].id = cpu_id ?: pmucat_host_cpu(update->cli->cat, i);
		if (!update->pending[i].id)
			break;
		update->pending_count++;
	}
}

/* The downgrade check covers @directory, and the system's tables if the new ones replace them. */
static char *make_downgrade_check_path(const char *directory, bool should_load)
{
	const char *system_path = getenv("PMUCAT_PATH") ?: PMUCAT_DEFAULT_PATH;
	bool is_in_use = !output_directory || (should_load && !geteuid());

	return cli_asprintf("%s:%s", directory, is_in_use ? system_path : "");
}

/* Without -o, uses the first directory of the image search path. */
static char *get_install_directory(void)
{
	const char *path = getenv("PMUCAT_PATH") ?: "";

	while (*path == ':')
		path++;
	if (output_directory || !*path)
		return cli_strdup(output_directory ?: PMUCAT_DEFAULT_PATH);
	return cli_check_alloc(strndup(path, strcspn(path, ":")));
}

static int run_update(struct cli *cli, int argc, char **argv)
{
	const char *cpu_id = cli->cpu && strcmp(cli->cpu, "host") ? cli->cpu : nullptr;
	struct update update = { .cli = cli };
	[[CLI_AUTO_FREE]] char *directory = get_install_directory();
	bool should_load;
	int status;

	if (argc)
		return cli_report_usage_error("update takes no argument; name a source with --from");
	init_pending_cpus(&update, cpu_id);
	if (!update.pending_count)
		return cli_report_error("cannot determine the host's CPU id; give the id with --cpu");

	should_load = (!cpu_id || is_host_cpu(cli, cpu_id)) && cli->mode != PMUCAT_LOCAL;
	update.installed_path = make_downgrade_check_path(directory, should_load);
	update.skipped = cli_json_add_array(nullptr, nullptr);
	status = check_writable(directory);
	if (!status && !sources.count)
		status = cli_sources_read_config(&sources);
	if (!status)
		status = fetch_and_import_sources(&update);
	if (!status)
		status = install_and_report(&update, directory, should_load);
	json_object_put(update.skipped);
	free(update.installed_path);
	import_free(&update.import);
	return status;
}

const struct cli_command cli_cmd_update = {
	.name = "update",
	.arguments = "",
	.summary = "fetch the newest tables for this CPU, and give perf their names",
	.description =
		"Requires git, and root unless -o is given. Takes the tables from the first\n"
		"source whose tables for the CPU are neither older nor smaller than the\n"
		"installed ones, and runs nothing that it fetched.\n",
	.option_help =
		"  --from URL        a git repository, instead of the listed ones; repeatable\n"
		"  -o, --output DIR  write the images to DIR, not to the system's directory\n"
		"  --replace         install the tables even if they are older or smaller\n"
		"  -v, --verbose     name every event that is left out or corrected\n",
	.examples = "  pmucat update\n"
		    "  pmucat update --cpu GenuineIntel-18-1 -o catalogs\n",
	.options = CLI_OPTION_LIST(CLI_CALLBACK(0, "from", cli_sources_add_url, &sources),
				   CLI_STRING('o', "output", &output_directory),
				   CLI_FLAG(0, "replace", &replace),
				   CLI_FLAG('v', "verbose", &verbose)),
	.run = run_update,
};
