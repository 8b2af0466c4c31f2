/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Runs other programs and waits for them. */
#ifndef PMUCAT_CLI_PROCESS_SPAWN_H
#define PMUCAT_CLI_PROCESS_SPAWN_H

#include "cli/cli.h"

/* Sends the program's output to stderr. Returns its exit status, or -1 if it did not exit. */
int cli_run_program(const char *const *argv);
/* Returns the program's stdout and stderr for free(), or nullptr if it printed nothing. */
char *cli_capture_output(const char *const *argv);

/* In git.c. Checks out only the event tables of @url into the new @directory. Reports errors. */
bool cli_fetch_tables(const char *url, const char *directory);

#endif
