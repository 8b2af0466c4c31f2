// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "cli/cmd/commands.h"
#include "settings.h"

#define PRELOAD_LIBRARY	"libpmucat-pfm.so"

/* In a build tree, the library is in the directory of the executable. */
static const char *find_library_directory(char buffer[PATH_MAX])
{
	const char *directory = realpath("/proc/self/exe", buffer) ? dirname(buffer) :
								     PMUCAT_LIBRARIES;
	[[CLI_AUTO_FREE]] char *path = cli_asprintf("%s/" PRELOAD_LIBRARY, directory);

	if (!access(path, R_OK))
		return directory;
	return access(PMUCAT_LIBRARIES "/" PRELOAD_LIBRARY, R_OK) ? nullptr : PMUCAT_LIBRARIES;
}

/* Appends, because a sanitizer's runtime must stay first in LD_PRELOAD. */
static void append_to_variable(const char *variable, const char *directory, const char *file)
{
	const char *old = getenv(variable) ?: "";
	[[CLI_AUTO_FREE]] char *value = cli_asprintf("%s%s%s%s", old, *old ? ":" : "", directory,
						     file);

	if (setenv(variable, value, 1))
		cli_exit_out_of_memory();
}

static int run_exec(struct cli *cli, int argc, char **argv)
{
	char buffer[PATH_MAX];
	const char *directory = find_library_directory(buffer);

	if (!argc)
		return cli_report_usage_error("expected a program to run");
	if (cli->cpu || cli->mode != PMUCAT_AUTO)
		return cli_report_usage_error("exec uses all host catalogs, so it takes no --cpu, --kernel or --local");
	if (!directory)
		return cli_report_error("%s/" PRELOAD_LIBRARY " is not installed",
					PMUCAT_LIBRARIES);
	if (strpbrk(directory, ":;$"))
		return cli_report_error("cannot preload from %s: the path contains ':', ';' or '$'",
					directory);
	if (!pmucat_main_catalog(cli->cat))
		cli_warn("there is no catalog for the host's CPU; 'pmucat update' fetches one");

	/* A space ends a name in LD_PRELOAD, but not in the search path. */
	if (strchr(directory, ' ')) {
		append_to_variable("LD_LIBRARY_PATH", directory, "");
		append_to_variable("LD_PRELOAD", "", PRELOAD_LIBRARY);
	} else {
		append_to_variable("LD_PRELOAD", directory, "/" PRELOAD_LIBRARY);
	}
	/* With the variable defined, the library can set it while other threads call getenv(). */
	setenv("PAPI_CSV_EVENT_FILE", "", 0);
	execvp(*argv, argv);
	return cli_report_exec_error(*argv, errno);
}

const struct cli_command cli_cmd_exec = {
	.name = "exec",
	.arguments = "[--] PROGRAM...",
	.summary = "run a libpfm4 client, such as PAPI, with pmucat's catalogs added",
	.description =
		"libpfm4's own events are unchanged. On a CPU that libpfm4 lacks, PAPI also\n"
		"gets its common presets. 'man pmucat-pfm' has the details.\n",
	.examples = "  pmucat exec -- papi_avail\n"
		    "  pmucat exec -- papi_command_line PAPI_TOT_INS\n",
	.runs_program = true,
	.run = run_exec,
};
