/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Queries about the host that several subcommands share. */
#ifndef PMUCAT_CLI_UTIL_HOST_H
#define PMUCAT_CLI_UTIL_HOST_H

#include "cli/cli.h"

/* Returns seconds. */
double cli_get_monotonic_time(void);
bool cli_has_core_pmu(const struct cli *cli);

#endif
