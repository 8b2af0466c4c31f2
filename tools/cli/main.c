// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The pmucat command: its options, help and subcommands. */
#include <malloc.h>

#include "cli/cmd/commands.h"
#include "settings.h"

/* Ends option parsing and exits with status 0, as after --help. */
#define STATUS_DONE	(-1)

static const struct cli_command *const commands[] = {
	&cli_cmd_list,   &cli_cmd_search, &cli_cmd_show,   &cli_cmd_status, &cli_cmd_encode,
	&cli_cmd_decode, &cli_cmd_fit,    &cli_cmd_plan,   &cli_cmd_stat,   &cli_cmd_eval,
	&cli_cmd_exec,   &cli_cmd_verify, &cli_cmd_update, &cli_cmd_import, &cli_cmd_load,
	&cli_cmd_unload, &cli_cmd_attach,
};

static const struct cli_command *command;
static struct cli cli = { .mode = PMUCAT_AUTO };
static bool is_kernel_only, is_local_only;

static const char common_help[] =
	"Common options:\n"
	"  --json      print one JSON document\n"
	"  --cpu ID    use another CPU's catalogs (GenuineIntel-6-BA-2, or skylake)\n"
	"  --kernel    query only the module\n"
	"  --local     never query the module\n"
	"  -h, --help  describe pmucat, or one command\n"
	"  --version   print the version\n"
	"\n"
	"Exit status: 0 yes, 1 no, 2 usage or system error, 3 unknown.\n";

static void print_help(FILE *stream)
{
	fputs("Usage: pmucat COMMAND [OPTION]... [ARGUMENT]...\n"
	      "Look up, encode, schedule and count CPU performance events.\n"
	      "\nCommands:\n",
	      stream);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(stream, "  %-8s%s\n", commands[i]->name, commands[i]->summary);
	fprintf(stream,
		"\nExamples:\n"
		"  pmucat status\n"
		"  pmucat stat -M topdown -- ./a.out\n"
		"  pmucat search branch mispredict\n"
		"  pmucat show knl::L2_REQUESTS.MISS\n"
		"  pmucat fit p4::INSTR_RETIRED:NBOGUSNTAG p4::UOPS_RETIRED:NBOGUS\n"
		"\n%s",
		common_help);
}

static void print_command_help(void)
{
	printf("Usage: pmucat %s [OPTION]...%s%s\n%c%s.\n\n", command->name,
	       *command->arguments ? " " : "", command->arguments, toupper(*command->summary),
	       command->summary + 1);
	if (command->description)
		puts(command->description);
	if (command->option_help)
		printf("Options:\n%s\n", command->option_help);
	printf("Examples:\n%s\n%s", command->examples, common_help);
}

static int handle_help(const char *value, void *data)
{
	if (command)
		print_command_help();
	else
		print_help(stdout);
	return STATUS_DONE;
}

static int handle_version(const char *value, void *data)
{
	puts("pmucat " PMUCAT_VERSION);
	return STATUS_DONE;
}

static const struct cli_option common_options[] = {
	CLI_FLAG(0, "json", &cli.json),
	CLI_STRING(0, "cpu", &cli.cpu),
	CLI_FLAG(0, "kernel", &is_kernel_only),
	CLI_FLAG(0, "local", &is_local_only),
	CLI_OPTION('h', "help", .callback = handle_help),
	CLI_OPTION(0, "version", .callback = handle_version),
};

/* Before a subcommand is selected, parsing stops at the first operand. */
static int parse_options(int argc, char **argv)
{
	const struct cli_option *own = command ? command->options : nullptr;
	struct cli_option options[CLI_MAX_OPTIONS];
	size_t count = 0;
	bool ignored;

	while (own && (own->name || own->letter))
		options[count++] = *own++;
	for (size_t i = 0; i < ARRAY_SIZE(common_options); i++)
		options[count++] = common_options[i];
	/* Accept perf's -e before an event, which is then an ordinary operand. */
	if (command && strstr(command->arguments, "EVENT"))
		options[count++] = (struct cli_option)CLI_FLAG('e', nullptr, &ignored);
	return cli_parse_options(options, count, argc, argv, !command || command->runs_program);
}

static int select_command(const char *name)
{
	const char *names[ARRAY_SIZE(commands)];
	struct pmucat_error error;

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		names[i] = commands[i]->name;
		if (!strcmp(names[i], name)) {
			command = commands[i];
			cli_command_name = name;
			return CLI_OK;
		}
	}
	snprintf(error.message, sizeof(error.message), "there is no command '%.64s'", name);
	pmucat_suggest(name, names, ARRAY_SIZE(names), &error);
	return cli_report_usage_error("%s", error.message);
}

static int run_command(int argc, char **argv)
{
	int status;

	if (is_kernel_only && is_local_only)
		return cli_report_usage_error("--kernel and --local exclude each other");
	if (is_kernel_only || is_local_only)
		cli.mode = is_local_only ? PMUCAT_LOCAL : PMUCAT_KERNEL;

	cli.cat = pmucat_open_cpu(cli.mode, cli.cpu);
	if (!cli.cat && errno == EINVAL)
		return cli_report_usage_error("--cpu takes an id such as GenuineIntel-6-BA-2, or a catalog, not '%s'",
					      cli.cpu);
	if (!cli.cat && errno == ENOENT)
		return cli_report_error("--kernel needs the module; run 'modprobe pmucat'");
	if (!cli.cat)
		return cli_report_error("cannot open /dev/pmucat: %m");

	pmucat_skip_bad_images(cli.cat, cli_report_bad_image, nullptr);
	status = command->run(&cli, argc, argv);
	pmucat_close(cli.cat);
	return status;
}

static int run_command_line(int argc, char **argv)
{
	int status = parse_options(argc, argv);

	if (status)
		return status;
	argc -= optind;
	argv += optind;
	if (!argc) {
		print_help(stderr);
		return CLI_ERROR;
	}
	if (!strcmp(argv[0], "help")) {
		if (argc > 1 && select_command(argv[1]))
			return CLI_ERROR;
		return handle_help(nullptr, nullptr);
	}

	status = select_command(argv[0]);
	if (!status)
		status = parse_options(argc, argv);
	return status ? status : run_command(argc - optind, argv + optind);
}

int main(int argc, char **argv)
{
	int status;

	/* Reuse heap memory between images: faulting in new pages costs more than reading one. */
	mallopt(M_MMAP_THRESHOLD, 2 * PMUCAT_MAX_IMAGE);
	mallopt(M_TRIM_THRESHOLD, 4 * PMUCAT_MAX_IMAGE);
	status = run_command_line(argc, argv);
	if (fflush(stdout) || ferror(stdout))
		return cli_report_error("cannot write standard output: %m");
	return status == STATUS_DONE ? CLI_OK : status;
}
