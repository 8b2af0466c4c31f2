/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Prints the groups of a plan, their perf commands, and the groups that each metric is in. */
#ifndef PMUCAT_CLI_OUTPUT_PLAN_H
#define PMUCAT_CLI_OUTPUT_PLAN_H

#include "cli/output/schedule.h"

/* Prints a matrix of counters and groups on a terminal, and else one line per event. */
void cli_print_plan_table(const struct cli_schedule_request *request,
			  const struct pmucat_plan *plan);
void cli_print_plan_metrics(struct pmucat_measurement *measurement, FILE *stream);
void cli_json_add_plan_metrics(struct pmucat_measurement *measurement,
			       struct json_object *document);
/* In perf_command.c. Returns a line to free, or nullptr with @error set. @workload is optional. */
char *cli_format_perf_command(struct cli *cli, const struct cli_schedule_request *request,
			      const struct pmucat_plan *plan, size_t group, const char *workload,
			      struct pmucat_error *error);

#endif
