// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/perf_stat/template.h"
#include "cli/perf_stat/parsers.h"

/* This many digits always fit in a uint64_t. */
constexpr int MAX_DIGITS = 19;
/* What follows the percentage in a longer line of -x may be another count. */
constexpr ptrdiff_t MAX_METRIC_LENGTH = 72;

/* The functions that take a position return the next one, or nullptr if the text differs. */

static inline const char *match_literal(const char *text, const char *end, const char *literal,
					size_t length)
{
	return (size_t)(end - text) >= length && !memcmp(text, literal, length) ? text + length :
										  nullptr;
}

static inline const char *match_digits(const char *text, uint64_t *number)
{
	const char *start = text;
	uint64_t value = 0;

	for (; cli_is_digit(*text); text++)
		value = value * 10 + (*text - '0');
	*number = value;
	return text > start && text - start <= MAX_DIGITS ? text : nullptr;
}

/* perf prints 0, 2 or 6 decimals. */
static inline const char *match_number(const char *text, char decimal_mark, double *value)
{
	uint64_t whole, fraction;
	const char *end;

	text = match_digits(text, &whole);
	if (!text)
		return nullptr;
	*value = (double)whole;
	if (*text != decimal_mark || !cli_is_digit(text[1]))
		return text;
	end = match_digits(text + 1, &fraction);
	if (!end || (end - text != 3 && end - text != 7))
		return nullptr;
	if (fraction)
		*value += (double)fraction / (end - text == 3 ? 1e2 : 1e6);
	return end;
}

static bool match_text_line_template(const struct cli_line_template *template, const char *text,
				     const char *end, struct cli_count_values *values)
{
	if (*text != ' ')
		return false;
	text = cli_parse_text_value(text + strspn(text, " "), values);
	if (text)
		text = match_literal(text, end, template->literals + template->before_value,
				     template->after_value);
	if (!text || (*text && *text != ' '))
		return false;
	text += strspn(text, " ");
	values->time_running = 0;
	values->percent = 100;
	if (cli_parse_text_percent(text, end - text, &values->percent) && *text == '(')
		return true;
	return !*text || *text == '#';
}

bool cli_match_line_template(const struct cli_line_template *template, const char *text,
			     size_t length, struct cli_count_values *values)
{
	const char *literal = template->literals, *end = text + length;
	uint64_t time_running;

	text = match_literal(text, end, literal, template->before_value);
	if (!text)
		return false;
	if (template->format == CLI_FORMAT_TEXT)
		return match_text_line_template(template, text, end, values);
	literal += template->before_value;
	values->state = CLI_STATE_COUNTED;
	text = *text == '<' ? cli_parse_text_value(text, values) :
			      match_number(text, template->decimal_mark, &values->value);
	if (text)
		text = match_literal(text, end, literal, template->after_value);
	if (text)
		text = match_digits(text, &time_running);
	if (text)
		text = match_literal(text, end, literal + template->after_value,
				     template->before_percent);
	if (text)
		text = match_number(text, template->decimal_mark, &values->percent);
	if (!text || *text != template->terminator || values->percent > 100)
		return false;
	values->time_running = (double)time_running;
	if (end - text <= MAX_METRIC_LENGTH)
		return true;
	return template->format == CLI_FORMAT_JSON && !memchr(text, '{', end - text);
}

static bool are_nearly_equal(double a, double b)
{
	return MAX(a - b, b - a) <= a / 1e12;
}

static bool are_values_equal(const struct cli_count_values *a, const struct cli_count_values *b)
{
	return a->state == b->state && are_nearly_equal(a->value, b->value) &&
	       a->time_running == b->time_running && are_nearly_equal(a->percent, b->percent);
}

struct cli_line_template *cli_create_line_template(const char *text, size_t length,
						   const struct cli_count_line *line)
{
	struct cli_count_offsets offsets = line->offsets;
	struct cli_count_values values;
	struct cli_line_template *template;
	const char *percent_mark;
	char *end;

	if (line->format == CLI_FORMAT_TEXT) {
		offsets.running_start = offsets.event_end;
		offsets.running_end = offsets.event_end;
		offsets.percent_start = offsets.event_end;
		/* The padding before the count varies. */
		while (offsets.value_start > offsets.time_end &&
		       (size_t)offsets.value_start <= length &&
		       text[offsets.value_start - 1] == ' ')
			offsets.value_start--;
	}
	if (line->format == CLI_FORMAT_DOCUMENT || offsets.time_end > offsets.value_start ||
	    offsets.value_end > offsets.running_start ||
	    offsets.running_end > offsets.percent_start || (size_t)offsets.percent_start > length)
		return nullptr;
	percent_mark = text + offsets.percent_start + strspn(text + offsets.percent_start, DIGITS);
	template = cli_check_alloc(malloc(sizeof(*template) + offsets.percent_start));
	*template = (struct cli_line_template){
		.format = line->format,
		.decimal_mark = *percent_mark == ',' ? ',' : '.',
		.before_value = offsets.value_start - offsets.time_end,
		.after_value = offsets.running_start - offsets.value_end,
		.before_percent = offsets.percent_start - offsets.running_end,
	};
	if (*percent_mark)
		template->terminator = percent_mark[1 + strspn(percent_mark + 1, DIGITS)];
	end = mempcpy(template->literals, text + offsets.time_end, template->before_value);
	end = mempcpy(end, text + offsets.value_end, template->after_value);
	memcpy(end, text + offsets.running_end, template->before_percent);
	if (cli_match_line_template(template, text + offsets.time_end, length - offsets.time_end,
				    &values) &&
	    are_values_equal(&values, &line->values))
		return template;
	free(template);
	return nullptr;
}
