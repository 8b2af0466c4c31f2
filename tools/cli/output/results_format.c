// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Selects the formatter of a report. */
#include "cli/output/results.h"

void cli_print_results(const struct cli_results_output *output)
{
	if (output->json)
		cli_print_result_json(output);
	else if (output->separator || !cli_is_terminal(output->stream))
		cli_print_result_lines(output);
	else
		cli_print_result_tables(output);
	fflush(output->stream);
}
