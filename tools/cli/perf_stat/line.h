/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* One count, as a line of any format has it. */
#ifndef PMUCAT_CLI_PERF_STAT_LINE_H
#define PMUCAT_CLI_PERF_STAT_LINE_H

#include "cli/perf_stat/fields.h"

constexpr size_t CLI_MAX_COUNT_LINE = 4095;

#define CLI_NOT_COUNTED   "<not counted>"
#define CLI_NOT_SUPPORTED "<not supported>"

enum cli_count_format : unsigned char {
	CLI_FORMAT_CSV,      /* perf stat -x, and pmucat stat's lines */
	CLI_FORMAT_JSON,     /* perf stat -j */
	CLI_FORMAT_TEXT,     /* perf stat's default output */
	CLI_FORMAT_DOCUMENT, /* pmucat stat --json */
};

enum cli_count_state : unsigned char {
	CLI_STATE_COUNTED,
	CLI_STATE_NOT_COUNTED,
	CLI_STATE_NOT_SUPPORTED,
};

/* The part of a line that changes from one interval to the next. */
struct cli_count_values {
	double value;        /* as printed: extrapolated and scaled */
	double time_running; /* in ns; 0 if the format does not have it */
	double percent;      /* of the enabled time; -x and -j round it down to an integer */
	enum cli_count_state state;
};

/* Where the numbers are in the text of a line. The running time's are 0 if it has none. */
struct cli_count_offsets {
	int time_end;
	int value_start;
	int value_end;
	int running_start;
	int running_end;
	int percent_start;
	int event_end; /* in the text format; after the cgroup, if there is one */
};

struct cli_count_line {
	enum cli_count_format format;
	enum cli_target_type target_type;
	bool has_time;
	bool is_summary;
	bool has_cgroup;
	bool is_from_pmucat;
	bool has_perf_syntax; /* a program's own output is unlikely to look like it */
	bool ends_at_percent; /* perf's own lines continue, at least with separators */
	int time_decimals;
	double time;
	unsigned int run;   /* from pmucat stat --exact */
	unsigned int group; /* from 1 if pmucat wrote the line; else 0 */
	struct cli_count_values values;
	struct cli_count_offsets offsets;

	/* cli_init_line() zeroes the members above, and empties these. */
	char target[128];
	char unit[PMUCAT_ID_SIZE];
	char error[256]; /* if set, the other members are invalid */
	char event[PMUCAT_EVENT_SIZE];
	char cgroup[CLI_MAX_COUNT_LINE + 1];
};

void cli_init_line(struct cli_count_line *line, enum cli_count_format format);
/* Keeps the first error of a line. */
__printf(2, 3) void cli_set_line_error(struct cli_count_line *line, const char *format, ...);
/* Returns the number in @field, or sets the line's error. @name is the field's name there. */
double cli_parse_number_field(struct cli_count_line *line, const char *name, struct cli_field field,
			      const char *thousands_marks);
void cli_parse_count_field(struct cli_count_line *line, struct cli_field field,
			   const char *thousands_marks);

#endif
