/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The parser of each format of counts. */
#ifndef PMUCAT_CLI_PERF_STAT_PARSERS_H
#define PMUCAT_CLI_PERF_STAT_PARSERS_H

#include <json-c/json.h>

#include "cli/perf_stat/events.h"
#include "cli/perf_stat/line.h"

/* csv.c: a line of perf stat -x, or of pmucat stat without --json. */
constexpr int CLI_MAX_SEPARATOR = 4;

/* The layout of the most recent count line. */
struct cli_csv_layout {
	char separator[CLI_MAX_SEPARATOR + 1]; /* empty before the first such line */
	enum cli_target_type target_type;
	bool has_time;
	bool is_summary;
	bool ends_at_percent;
	int time_decimals;
	char event[PMUCAT_EVENT_SIZE];
};

/* Iterates over the candidate separators of @text. *@cursor starts at 0. False after the last. */
bool cli_find_next_separator(const char *text, int *cursor, char separator[CLI_MAX_SEPARATOR + 1]);
/* Returns false if @text is no count. @time_decimals is that of the run's timestamps, or 0. */
bool cli_parse_csv_line(const char *text, const char *separator, int time_decimals,
			struct cli_count_line *line);
/* Whether @text has only a metric, which perf and pmucat print on lines of their own. */
bool cli_is_csv_metric_line(const char *text, const struct cli_csv_layout *layout);
void cli_detect_corrupt_csv_line(const char *text, const struct cli_csv_layout *layout,
				 struct cli_count_line *line);

/* json.c: a line of perf stat -j, and a document of pmucat stat --json. */

/* Returns false if @text is neither a count nor a corrupt count. */
bool cli_parse_json_line(const char *text, struct cli_count_line *line);
bool cli_starts_json_document(const char *text);
/* Calls @callback for each count until it returns anything but 0, and returns that. */
int cli_visit_document_counts(struct json_object *document,
			      int (*callback)(const struct cli_count_line *line, void *context),
			      void *context);

/* text.c: perf stat's default output, in any locale, and as mail, web pages and logs alter it. */

struct cli_text_parser {
	struct cli_count_events *events; /* distinguishes an event from a unit */
	/* What precedes the header on its line, such as a log's timestamp. A digit matches any. */
	char prefix[128];
};

/* Copies @text without colors, HTML entities, tabs and no-break spaces. */
void cli_normalize_text(const char *text, char copy[CLI_MAX_COUNT_LINE + 1]);

/* These take the output of cli_normalize_text(). */

bool cli_parse_text_header(const char *text, struct cli_text_parser *parser);
bool cli_parse_text_line(const char *text, const struct cli_text_parser *parser,
			 struct cli_count_line *line);
/* Parses the elapsed, user or system time after the counts, as a count of perf's tool event. */
bool cli_parse_text_footer(const char *text, const struct cli_text_parser *parser,
			   struct cli_count_line *line);
/* Whether @text heads metrics whose events perf does not print, as "TopdownL1 # ..." does. */
bool cli_is_metric_group_line(const char *text, const struct cli_text_parser *parser);

/* Parses a count as perf prints it. Returns its end, or nullptr. */
const char *cli_parse_text_value(const char *text, struct cli_count_values *values);
bool cli_parse_text_percent(const char *text, size_t length, double *percent);

#endif
