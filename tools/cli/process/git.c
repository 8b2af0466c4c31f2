// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Fetches event tables with git. No file of the repository is run or followed as a symlink. */
/* checkpatch: COMPLEX_MACRO: GIT expands to the first words of a command. */
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/process/spawn.h"
#include "cli/util/log.h"

/* The http options abort a transfer that stalls for 60 seconds. */
#define GIT										\
	"git", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",		\
	"-c", "core.symlinks=false", "-c", "core.sparseCheckout=true",			\
	"-c", "core.sparseCheckoutCone=false", "-c", "protocol.ext.allow=never",	\
	"-c", "http.lowSpeedLimit=100", "-c", "http.lowSpeedTime=60"

/* The files of Linux (the Makefile has the release), intel/perfmon and ARM-software/data. */
static const char sparse_patterns[] =
	"/Makefile\n/tools/perf/pmu-events/arch/\n"
	"/mapfile.csv\n/*/events/*_core*.json\n/*/events/*_matrix*.json\n"
	"/*/events/*_uncore*.json\n/*/metrics/perf/*_perf.json\n"
	"/pmu/*.json\n";

/* Overrides the repository's attributes, which could run a user's filter on a file. */
static const char attributes[] = "* -filter -text -ident -working-tree-encoding\n";

static bool write_git_info(const char *directory, const char *name, const char *text)
{
	char path[PATH_MAX];
	FILE *file;

	snprintf(path, sizeof(path), "%s/.git/info", directory);
	mkdir(path, 0700);
	snprintf(path, sizeof(path), "%s/.git/info/%s", directory, name);
	file = fopen(path, "we");
	if (file) {
		fputs(text, file);
		if (!fclose(file))
			return true;
	}
	cli_warn("%s: %m", path);
	return false;
}

bool cli_fetch_tables(const char *url, const char *directory)
{
	/* If set, as in a user's hook, these would direct git to another repository. */
	static const char *const repository_variables[] = {
		"GIT_DIR",        "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
		"GIT_COMMON_DIR",
	};
	/* clang-format off */
	const char *const clone[] = {
		GIT, "clone", "--quiet", "--no-local", "--depth=1", "--filter=blob:none",
		"--no-checkout", "--no-tags", "--template=", "--", url, directory, nullptr,
	};
	const char *const check_out[] = {
		GIT, "-C", directory, "read-tree", "--no-recurse-submodules", "-mu", "HEAD", nullptr
	};
	/* clang-format on */

	for (size_t i = 0; i < ARRAY_SIZE(repository_variables); i++)
		unsetenv(repository_variables[i]);
	setenv("GIT_TERMINAL_PROMPT", "0", 0);
	return !cli_run_program(clone) &&
	       write_git_info(directory, "sparse-checkout", sparse_patterns) &&
	       write_git_info(directory, "attributes", attributes) && !cli_run_program(check_out);
}
