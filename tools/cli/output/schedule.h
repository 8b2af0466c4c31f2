/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Prints the options and the result of the scheduler, as text or JSON. */
#ifndef PMUCAT_CLI_OUTPUT_SCHEDULE_H
#define PMUCAT_CLI_OUTPUT_SCHEDULE_H

#include "cli/args/schedule.h"
#include "cli/util/json.h"

struct cli_schedule_result {
	enum pmucat_answer status;
	const char *message;
	const char *resource;
	const unsigned int *conflicts; /* indexes of the conflicting events */
	size_t conflict_count;
	bool is_probed; /* an assignment comes from a probe of the kernel */
};

struct cli_schedule_result cli_plan_to_schedule_result(const struct pmucat_plan *plan);
bool cli_has_assignment_flag(const struct pmucat_placement *assignments, size_t count, __u32 flag);
int cli_schedule_to_exit_status(enum pmucat_answer status);

void cli_print_schedule_options(const struct cli_schedule_request *request, FILE *stream);
void cli_print_schedule_failure(const struct cli_schedule_request *request,
				const struct cli_schedule_result *result, FILE *stream);

struct json_object *cli_create_schedule_document(const struct cli_schedule_request *request,
						 enum pmucat_answer status);
void cli_json_add_assignment(const struct cli_schedule_request *request, struct json_object *array,
			     const struct pmucat_placement *assignment);
void cli_json_add_schedule_result(const struct cli_schedule_request *request,
				  struct json_object *document,
				  const struct cli_schedule_result *result);

#endif
