/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Messages on standard error. Terminal control characters are printed as '?'. */
#ifndef PMUCAT_CLI_UTIL_LOG_H
#define PMUCAT_CLI_UTIL_LOG_H

#include "cli/util/format.h"

/* The name of the selected subcommand, or "". */
extern const char *cli_command_name;

/* Prints and frees @message. */
void cli_print_warning(char *message);
#define cli_warn(...)	cli_print_warning(cli_asprintf(__VA_ARGS__))
int cli_print_usage_hint(void);
/* These print a message, and evaluate to an exit status. */
#define cli_report_negative(...)	(cli_warn(__VA_ARGS__), CLI_NEGATIVE)
#define cli_report_error(...)		(cli_warn(__VA_ARGS__), CLI_ERROR)
#define cli_report_usage_error(...)	(cli_warn(__VA_ARGS__), cli_print_usage_hint())

/* Prints @error, with a caret under @input unless that is nullptr. Returns the exit status. */
int cli_report_library_error(const struct pmucat_error *error, const char *input);
/* Returns the exit status that a shell gives for the errno @err of an exec. */
int cli_report_exec_error(const char *program, int err);
void cli_warn_if_event_hidden(struct cli *cli, const char *event);
/* The callback for pmucat_skip_bad_images(). Prints each @message once. */
void cli_report_bad_image(const char *message, void *context);

#endif
