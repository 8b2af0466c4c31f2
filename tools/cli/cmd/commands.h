/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The subcommands. Each is defined in the file of its name; load.c also has unload and attach. */
#ifndef PMUCAT_CLI_CMD_COMMANDS_H
#define PMUCAT_CLI_CMD_COMMANDS_H

#include "cli/args/option.h"
#include "cli/util/log.h"

extern const struct cli_command cli_cmd_attach, cli_cmd_decode, cli_cmd_encode, cli_cmd_eval,
	cli_cmd_exec, cli_cmd_fit, cli_cmd_import, cli_cmd_list, cli_cmd_load, cli_cmd_plan,
	cli_cmd_search, cli_cmd_show, cli_cmd_stat, cli_cmd_status, cli_cmd_unload, cli_cmd_update,
	cli_cmd_verify;

/* In load.c. Prints a loaded catalog's status, or appends it to the JSON array in the context. */
pmucat_state_visit_t cli_print_load_status;

#endif
