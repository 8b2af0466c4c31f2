// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * A line is
 *
 *	[TIME] [TARGET [CPUS]] COUNT [UNIT] EVENT [CGROUP] [# METRIC] [( +- NOISE% )] [(PERCENT%)]
 *
 * perf prints a count with no decimals, with 2, or in old releases with 6. So a mark before exactly
 * 3 digits is between thousands in every locale.
 */
#include "cli/perf_stat/parsers.h"

#define QUOTE_MARKS         " >|"
#define ARABIC_DECIMAL_MARK "\u066b"

constexpr int TIME_DECIMALS = 9;
constexpr int MAX_DIGITS = 30;
constexpr int MAX_THREAD_NAME = 80;

static const struct replacement {
	const char *from;
	char to;
} replacements[] = {
	{ .from = "\t", .to = ' ' },     { .from = "\u00a0", .to = ' ' },
	{ .from = "&nbsp;", .to = ' ' }, { .from = "&lt;", .to = '<' },
	{ .from = "&gt;", .to = '>' },
};

static const struct footer {
	const char *words;
	const char *event;
} footers[] = {
	{ .words = "seconds time elapsed", .event = "duration_time" },
	{ .words = "seconds user", .event = "user_time" },
	{ .words = "seconds sys", .event = "system_time" },
};

static const char *skip_spaces(const char *text)
{
	while (*text == ' ')
		text++;
	return text;
}

static const struct replacement *find_char_replacement(const char *text)
{
	for (size_t i = 0; i < ARRAY_SIZE(replacements); i++)
		if (*text == *replacements[i].from && cli_starts_with(text, replacements[i].from))
			return &replacements[i];
	return nullptr;
}

void cli_normalize_text(const char *text, char copy[CLI_MAX_COUNT_LINE + 1])
{
	char *end = copy;

	while (*text && end < copy + CLI_MAX_COUNT_LINE) {
		const struct replacement *replacement = find_char_replacement(text);

		if (replacement) {
			*end++ = replacement->to;
			text += strlen(replacement->from);
		} else if (*text == '\033' && text[1] == '[') {
			text += 2 + strspn(text + 2, DIGITS ";");
			text += !!*text;
		} else {
			*end++ = *text++;
		}
	}
	*end = '\0';
}

bool cli_parse_text_header(const char *text, struct cli_text_parser *parser)
{
	const char *header = strstr(text, "Performance counter stats for");

	if (!header)
		return false;
	text = skip_spaces(text);
	while (header > text && header[-1] == ' ')
		header--;
	cli_copy_field(parser->prefix, sizeof(parser->prefix), cli_make_field(text, header));
	return true;
}

/* Returns what follows the prefix @pattern and any quotation marks of a mail. */
static const char *skip_log_prefix(const char *text, const char *pattern)
{
	const char *rest = skip_spaces(text);

	while (*pattern && *rest) {
		if (cli_is_digit(*pattern) && cli_is_digit(*rest)) {
			pattern += strspn(pattern, DIGITS);
			rest += strspn(rest, DIGITS);
		} else if (*pattern == *rest) {
			pattern++;
			rest++;
		} else {
			break;
		}
	}
	if (!*pattern)
		text = rest;
	return text + strspn(text, QUOTE_MARKS);
}

static int get_digit_separator_length(const char *text)
{
	int length = 0;

	if (*text == ',' || *text == '.' || *text == '\'' || *text == ' ')
		length = 1;
	else
		while (length < 3 && (unsigned char)text[length] >= 0x80)
			length++;
	return cli_is_digit(text[length]) ? length : 0;
}

static bool is_decimal_mark(const char *text)
{
	return *text == '.' || *text == ',' || cli_starts_with(text, ARABIC_DECIMAL_MARK);
}

static int accumulate_digits(const char *text, double *number)
{
	int count = 0;

	for (; cli_is_digit(text[count]); count++)
		*number = *number * 10 + (text[count] - '0');
	return count;
}

static double divide_by_power_of_ten(double number, int exponent)
{
	double divisor = 1;

	while (exponent--)
		divisor *= 10;
	return number / divisor;
}

static const char *parse_grouped_number(const char *text, double *value)
{
	const char *start = text;
	double number = 0;
	int mark_length;

	text += accumulate_digits(text, &number);
	while (text > start && (mark_length = get_digit_separator_length(text))) {
		double longer = number;
		int count = accumulate_digits(text + mark_length, &longer);
		const char *end = text + mark_length + count;
		/* India's groups have 2 digits but for the last, and some in Taiwan have 4. */
		bool is_group = count == 3 || (count == 4 && *text == ',') ||
				(count == 2 && *text == ',' && *end == ',');

		if (!is_group && !is_decimal_mark(text))
			break;
		number = is_group ? longer : divide_by_power_of_ten(longer, count);
		text = end;
		if (!is_group)
			break;
	}
	*value = number;
	return text > start && text - start <= 2 * MAX_DIGITS && number < 1e30 ? text : nullptr;
}

const char *cli_parse_text_value(const char *text, struct cli_count_values *values)
{
	values->value = 0;
	if (*text != '<') {
		values->state = CLI_STATE_COUNTED;
		return parse_grouped_number(text, &values->value);
	}
	if (cli_starts_with(text, CLI_NOT_COUNTED)) {
		values->state = CLI_STATE_NOT_COUNTED;
		return text + strlen(CLI_NOT_COUNTED);
	}
	values->state = CLI_STATE_NOT_SUPPORTED;
	return cli_starts_with(text, CLI_NOT_SUPPORTED) ? text + strlen(CLI_NOT_SUPPORTED) :
							  nullptr;
}

/* Parses a number that has no thousands marks. Returns its end, or nullptr. */
static const char *parse_decimal(const char *text, double *value, int *decimals)
{
	int count;

	*value = 0;
	*decimals = 0;
	count = accumulate_digits(text, value);
	text += count;
	if (count && is_decimal_mark(text) && get_digit_separator_length(text)) {
		text += get_digit_separator_length(text);
		*decimals = accumulate_digits(text, value);
		*value = divide_by_power_of_ten(*value, *decimals);
	}
	return count && count + *decimals <= MAX_DIGITS ? text + *decimals : nullptr;
}

bool cli_parse_text_percent(const char *text, size_t length, double *percent)
{
	const char *end = text + length, *start;
	int decimals;
	double value;

	while (end > text && end[-1] == ' ')
		end--;
	/* Old releases use square brackets. */
	if (end - text < 4 || end[-2] != '%' || (end[-1] != ')' && end[-1] != ']'))
		return false;
	start = memrchr(text, end[-1] == ')' ? '(' : '[', end - text);
	if (!start || parse_decimal(skip_spaces(start + 1), &value, &decimals) != end - 2 ||
	    value > 100)
		return false;
	*percent = value;
	return true;
}

static struct cli_field get_word(const char *text)
{
	return cli_make_field(text, strchrnul(text, ' '));
}

static struct cli_field get_next_word(struct cli_field word)
{
	return get_word(skip_spaces(word.text + word.length));
}

static bool may_be_identifier(struct cli_field word)
{
	return word.length && !strchr("#([", *word.text);
}

struct line_parser {
	const char *text;
	struct cli_count_events *events;
	struct cli_count_line *line;
};

/* A unit follows the count after one space, and an event after more, unless those were lost. */
static struct cli_field parse_unit(const struct line_parser *parser, const char *value_end)
{
	struct cli_field word = get_word(skip_spaces(value_end));
	struct cli_count_line *line = parser->line;

	*line->unit = '\0';
	if (!may_be_identifier(get_next_word(word)))
		return word;
	cli_copy_field(line->event, sizeof(line->event), word);
	if (!cli_is_common_unit(word) &&
	    (word.text > value_end + 1 || cli_is_known_event(parser->events, line->event)))
		return word;
	cli_copy_field(line->unit, sizeof(line->unit), word);
	return get_next_word(word);
}

static bool parse_count_and_event(const struct line_parser *parser, const char *value)
{
	struct cli_count_line *line = parser->line;
	const char *value_end = cli_parse_text_value(value, &line->values);
	struct cli_field event, last, next;

	if (!value_end || *value_end != ' ')
		return false;
	event = parse_unit(parser, value_end);
	if (!may_be_identifier(event) || (cli_is_digit(*event.text) && cli_is_number(event)))
		return false;
	next = get_next_word(event);
	/* perf adds the PMU to a name that is not unique, as in "NAME [uncore_imc_0]". */
	if (*next.text == '[' && isalpha((unsigned char)next.text[1])) {
		event = cli_join_fields(event, next);
		next = get_next_word(next);
	}
	cli_copy_field(line->event, sizeof(line->event), event);
	last = event;
	/* Old releases print "task-clock (msec)". */
	if (cli_field_equals(next, "(msec)")) {
		cli_copy_string(line->unit, sizeof(line->unit), "msec");
		last = next;
		next = get_next_word(next);
	}
	line->has_cgroup = may_be_identifier(next);
	if (line->has_cgroup) {
		last = next;
		next = get_next_word(next);
	}
	if (may_be_identifier(next))
		return false;
	cli_copy_field(line->cgroup, line->has_cgroup ? sizeof(line->cgroup) : 1, last);
	line->values.percent = 100;
	line->has_perf_syntax =
		cli_parse_text_percent(next.text, strlen(next.text), &line->values.percent) ||
		*next.text == '#' || line->values.state != CLI_STATE_COUNTED || line->has_time;
	line->offsets.value_start = (int)(value - parser->text);
	line->offsets.value_end = (int)(value_end - parser->text);
	line->offsets.event_end = (int)(last.text - parser->text) + last.length;
	return true;
}

/* A thread's name may have any text, so the last "-ID" that a count follows is its end. */
static bool parse_per_thread_line(const struct line_parser *parser, const char *text)
{
	const char *dash = text + strnlen(text, MAX_THREAD_NAME);

	while ((dash = memrchr(text, '-', dash - text))) {
		const char *end = dash + 1 + strspn(dash + 1, DIGITS);
		struct cli_field thread = cli_make_field(text, end);

		if (end > dash + 1 && *end == ' ' &&
		    cli_get_target_type(thread) == CLI_TARGET_THREAD &&
		    parse_count_and_event(parser, skip_spaces(end))) {
			parser->line->target_type = CLI_TARGET_THREAD;
			cli_copy_field(parser->line->target, sizeof(parser->line->target), thread);
			return true;
		}
	}
	return false;
}

static const char *parse_timestamp(const char *text, struct cli_count_line *line)
{
	int decimals;
	double time;
	const char *end = parse_decimal(text, &time, &decimals);

	if (!end || decimals != TIME_DECIMALS || *end != ' ')
		return text;
	line->has_time = true;
	line->time = time;
	return end;
}

bool cli_parse_text_line(const char *text, const struct cli_text_parser *parser,
			 struct cli_count_line *line)
{
	struct line_parser state = { .text = text, .events = parser->events, .line = line };
	enum cli_target_type type;
	struct cli_field word;
	const char *rest;

	cli_init_line(line, CLI_FORMAT_TEXT);
	rest = parse_timestamp(skip_log_prefix(text, parser->prefix), line);
	line->offsets.time_end = (int)(rest - text);
	rest = skip_spaces(rest);
	if (parse_per_thread_line(&state, rest))
		return true;
	word = get_word(rest);
	type = cli_get_target_type(word);
	if (type != CLI_TARGET_CPU && type != CLI_TARGET_AGGREGATE)
		return parse_count_and_event(&state, rest);
	line->target_type = type;
	cli_copy_field(line->target, sizeof(line->target), word);
	word = get_next_word(word);
	/* An event with perf's percore term has no number of CPUs after its core. */
	if (type == CLI_TARGET_AGGREGATE && cli_is_digits(word) &&
	    parse_count_and_event(&state, get_next_word(word).text))
		return true;
	return parse_count_and_event(&state, word.text);
}

bool cli_parse_text_footer(const char *text, const struct cli_text_parser *parser,
			   struct cli_count_line *line)
{
	double seconds, deviation;
	int decimals;

	text = parse_decimal(skip_log_prefix(text, parser->prefix), &seconds, &decimals);
	if (text && cli_starts_with(skip_spaces(text), "+-"))
		text = parse_decimal(skip_spaces(skip_spaces(text) + 2), &deviation, &decimals);
	for (size_t i = 0; text && i < ARRAY_SIZE(footers); i++) {
		if (!cli_starts_with(skip_spaces(text), footers[i].words))
			continue;
		cli_init_line(line, CLI_FORMAT_TEXT);
		cli_copy_string(line->event, sizeof(line->event), footers[i].event);
		cli_copy_string(line->unit, sizeof(line->unit), "ns");
		line->values.value = seconds * 1e9;
		return true;
	}
	return false;
}

bool cli_is_metric_group_line(const char *text, const struct cli_text_parser *parser)
{
	const char *start = skip_log_prefix(text, parser->prefix), *end = strchr(start, '#'),
		   *space;
	struct cli_field word;

	if (!end)
		return false;
	while (end > start && end[-1] == ' ')
		end--;
	space = memrchr(start, ' ', end - start);
	word = cli_make_field(space ? space + 1 : start, end);
	return word.length && !cli_is_number(word) && !cli_get_target_type(word);
}
