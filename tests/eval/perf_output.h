/* SPDX-License-Identifier: GPL-2.0 */
/* Prints counts in the layouts of perf 6.1, 6.12 and 7.2. */
#ifndef TESTS_PERF_OUTPUT_H
#define TESTS_PERF_OUTPUT_H

#include <stdint.h>
#include <stdio.h>

enum perf_version { PERF_6_1, PERF_6_12, PERF_7_2, PERF_VERSION_COUNT };
enum perf_format { FORMAT_CSV, FORMAT_JSON, FORMAT_TEXT, FORMAT_COUNT };

struct number_locale {
	const char *thousands_mark;
	char decimal_mark;
	bool has_lakhs;
};

struct perf_style {
	enum perf_version version;
	enum perf_format format;
	const struct number_locale *locale;
	const char *separator;
	const char *json_key; /* of the aggregation id; or nullptr */
	bool has_cpu_count;
	bool has_variance;
};

struct perf_row {
	uint64_t time;     /* in ns; 0 without intervals */
	bool is_summary;   /* -x labels it as such */
	const char *id;    /* or nullptr */
	const char *event; /* nullptr for a line that has only a further metric */
	const char *unit;
	const char *cgroup; /* or nullptr */
	double value;
	bool has_decimals;
	bool has_metric;
	bool omits_percent; /* the text format has it after the last metric */
	uint64_t time_enabled;
	uint64_t time_running;
};

/* Prints one line, with its newline. */
void print_perf_row(FILE *stream, const struct perf_style *style, const struct perf_row *row);
void print_perf_footer(FILE *stream, const struct perf_style *style, uint64_t duration);

#endif
