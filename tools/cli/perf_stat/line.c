// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stddef.h>

#include "cli/perf_stat/line.h"

void cli_init_line(struct cli_count_line *line, enum cli_count_format format)
{
	memset(line, 0, offsetof(struct cli_count_line, target));
	line->format = format;
	line->values.percent = 100;
	*line->target = '\0';
	*line->unit = '\0';
	*line->error = '\0';
	*line->event = '\0';
	*line->cgroup = '\0';
}

void cli_set_line_error(struct cli_count_line *line, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (!*line->error)
		vsnprintf(line->error, sizeof(line->error), format, args);
	va_end(args);
}

double cli_parse_number_field(struct cli_count_line *line, const char *name, struct cli_field field,
			      const char *thousands_marks)
{
	double value = 0;
	const char *error = cli_parse_number(field, thousands_marks, &value);

	if (error)
		cli_set_line_error(line, "the %s '%.*s' %s", name, MIN(field.length, 40),
				   field.text, error);
	return value;
}

void cli_parse_count_field(struct cli_count_line *line, struct cli_field field,
			   const char *thousands_marks)
{
	if (cli_is_number(field) || !cli_is_count_field(field))
		line->values.value = cli_parse_number_field(line, "count", field, thousands_marks);
	else if (memmem(field.text, field.length, "supported", strlen("supported")))
		line->values.state = CLI_STATE_NOT_SUPPORTED;
	else
		line->values.state = CLI_STATE_NOT_COUNTED;
}
