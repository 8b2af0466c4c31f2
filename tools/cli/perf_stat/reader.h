/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Reads the output of perf stat or pmucat stat into results. */
#ifndef PMUCAT_CLI_PERF_STAT_READER_H
#define PMUCAT_CLI_PERF_STAT_READER_H

#include "cli/perf_stat/sink.h"

/*
 * Adds the runs in @file to the results, and ends them. Memory grows with the lines of one
 * interval. Returns 0, or a negative errno with a message in @error.
 */
[[nodiscard]] int cli_read_counts(FILE *file, struct cli_count_sink *sink,
				  struct pmucat_error *error);

#endif
