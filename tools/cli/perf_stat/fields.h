/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The fields of a line of counts, as perf wrote them or a spreadsheet saved them. */
#ifndef PMUCAT_CLI_PERF_STAT_FIELDS_H
#define PMUCAT_CLI_PERF_STAT_FIELDS_H

#include "cli/util/format.h"

#define DIGITS		"0123456789"
#define CLI_MAX_FIELDS	64
#define CLI_PERF_MODIFIERS	"ukhIGHpPSDWeb"

/* A substring of a NUL-terminated line. */
struct cli_field {
	const char *text;
	int length;
};

/* The type of perf's aggregation id. */
enum cli_target_type : unsigned char {
	CLI_TARGET_NONE,
	CLI_TARGET_CPU,       /* "CPU0" */
	CLI_TARGET_AGGREGATE, /* "S0", "S0-D0-C1" or "N0", which its number of CPUs follows */
	CLI_TARGET_THREAD,    /* "NAME-ID" */
};

static inline struct cli_field cli_make_field(const char *start, const char *end)
{
	return (struct cli_field){ .text = start, .length = (int)(end - start) };
}

static inline struct cli_field cli_string_to_field(const char *text)
{
	return cli_make_field(text, text + strlen(text));
}

static inline struct cli_field cli_join_fields(struct cli_field first, struct cli_field last)
{
	return cli_make_field(first.text, last.text + last.length);
}

static inline bool cli_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool cli_starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

/* Truncates @field to fit. */
static inline void cli_copy_field(char *copy, size_t size, struct cli_field field)
{
	size_t length = MIN(size - 1, (size_t)field.length);

	memcpy(copy, field.text, length);
	copy[length] = '\0';
}

static inline void cli_copy_string(char *copy, size_t size, const char *text)
{
	cli_copy_field(copy, size, cli_string_to_field(text));
}

/* Returns the number of @fields, at most CLI_MAX_FIELDS. */
int cli_split_fields(const char *text, const char *separator, struct cli_field *fields);
bool cli_field_equals(struct cli_field field, const char *text);
bool cli_is_digits(struct cli_field field);
/* Accepts any separators and exponent; only cli_parse_number() validates them. */
bool cli_is_number(struct cli_field field);
/* A number, "<not counted>" or "<not supported>". */
bool cli_is_count_field(struct cli_field field);
int cli_count_decimals(struct cli_field field);
bool cli_is_common_unit(struct cli_field field);
enum cli_target_type cli_get_target_type(struct cli_field field);

/*
 * Returns nullptr, or the predicate of an error message about @field. @thousands_marks has those of
 * '.' and ',' that are known not to be the decimal mark.
 */
const char *cli_parse_number(struct cli_field field, const char *thousands_marks, double *value);

#endif
