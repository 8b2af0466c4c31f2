// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/perf_stat/fields.h"

/* Between thousands there may also be an apostrophe or a space, of several kinds. */
#define MARKS		".,' \u00a0\u202f\u2019"
#define MAX_NUMBER	64

/* Far above any count or time, and low enough that no sum overflows. */
constexpr double MAX_VALUE = 1e30;

static const char not_a_number[] = "is no number";
static const char ambiguous[] =
	"is ambiguous: the mark may be for thousands or decimals; save the file without such marks";

static struct cli_field trim_field(const char *text, const char *end)
{
	if (end - text > 1 && *text == '"' && end[-1] == '"') {
		text++;
		end--;
	}
	while (text < end && *text == ' ')
		text++;
	while (text < end && end[-1] == ' ')
		end--;
	return cli_make_field(text, end);
}

int cli_split_fields(const char *text, const char *separator, struct cli_field *fields)
{
	int count = 0;

	while (count < CLI_MAX_FIELDS) {
		const char *quote = *text == '"' ? strchr(text + 1, '"') : nullptr;
		const char *end = strstr(quote ?: text, separator);

		fields[count++] = trim_field(text, end ?: text + strlen(text));
		if (!end)
			break;
		text = end + strlen(separator);
	}
	return count;
}

bool cli_field_equals(struct cli_field field, const char *text)
{
	return !strncmp(field.text, text, field.length) && !text[field.length];
}

static struct cli_field skip_bytes(struct cli_field field, int count)
{
	return cli_make_field(field.text + count, field.text + field.length);
}

static struct cli_field skip_digits(struct cli_field field)
{
	while (field.length && cli_is_digit(*field.text))
		field = skip_bytes(field, 1);
	return field;
}

static int count_trailing_digits(struct cli_field field)
{
	int count = 0;

	while (count < field.length && cli_is_digit(field.text[field.length - 1 - count]))
		count++;
	return count;
}

bool cli_is_digits(struct cli_field field)
{
	return field.length && !skip_digits(field).length;
}

bool cli_is_number(struct cli_field field)
{
	struct cli_field rest = skip_digits(field);
	int sign;

	if (rest.length == field.length)
		return false;
	while (rest.length && strchr(MARKS, *rest.text))
		rest = skip_digits(skip_bytes(rest, 1));
	if (rest.length < 2 || !strchr("Ee", *rest.text))
		return !rest.length;
	sign = rest.text[1] == '+' || rest.text[1] == '-';
	return cli_is_digits(skip_bytes(rest, 1 + sign));
}

bool cli_is_count_field(struct cli_field field)
{
	return cli_is_number(field) || (field.length > 4 && !strncmp(field.text, "<not", 4));
}

int cli_count_decimals(struct cli_field field)
{
	int count = count_trailing_digits(field);

	return cli_is_number(field) && count < field.length &&
			       strchr(".,", field.text[field.length - 1 - count]) ?
		       count :
		       0;
}

bool cli_is_common_unit(struct cli_field field)
{
	static const char *const units[] = { "msec", "ns", "Joules", "MiB", "Bytes" };

	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (cli_field_equals(field, units[i]))
			return true;
	return false;
}

/* Matches "S0", "N1", "S0-D0-CLS2" or "S0-D0-L3-ID4". An id that perf could not read is -1. */
static bool is_aggregate_id(struct cli_field field)
{
	const char *text = field.text, *end = text + field.length;

	if (field.length < 2 || (*text != 'S' && *text != 'N') || isupper((unsigned char)text[1]))
		return false;
	while (true) {
		const char *number = text + strspn(text, "CDILNS");

		if (number == text || number >= end)
			return false;
		text = number + (cli_starts_with(number, "-1") ? 2 : strspn(number, DIGITS));
		if (text == number || text >= end || *text != '-')
			return text > number && text == end;
		text++;
	}
}

enum cli_target_type cli_get_target_type(struct cli_field field)
{
	int name_length = field.length - count_trailing_digits(field);

	if (!name_length || name_length == field.length)
		return CLI_TARGET_NONE;
	if (is_aggregate_id(field))
		return CLI_TARGET_AGGREGATE;
	if (field.text[name_length - 1] == '-')
		return CLI_TARGET_THREAD;
	/* The program's last line, if it lacks a newline, is in front of the id. */
	if (name_length >= 3 && cli_starts_with(field.text + name_length - 3, "CPU"))
		return CLI_TARGET_CPU;
	return CLI_TARGET_NONE;
}

/* The last '.' or ',' before @end, unless it is between thousands. Else @end. */
static const char *find_decimal_mark(const char *text, const char *end, const char *thousands_marks)
{
	struct cli_field number = cli_make_field(text, end);
	int offset = number.length - count_trailing_digits(number) - 1;
	const char *mark = text + MAX(offset, 0);

	if (!strchr(".,", *mark) || memchr(text, *mark, mark - text))
		return end;
	return end - mark == 4 && !*end && strchr(thousands_marks, *mark) ? end : mark;
}

/* Returns the end of the copy; or nullptr, unless the groups are as in 1,234,567 or 12,34,567. */
static char *copy_integer_part(char *copy, const char *text, const char *end)
{
	size_t length = strspn(text, DIGITS);

	copy = mempcpy(copy, text, length);
	if (text + length < end && length > 3)
		return nullptr;
	for (text += length; text < end; text += length) {
		text += strchr(".,' ", *text) ? 1 : strcspn(text, DIGITS);
		length = strspn(text, DIGITS);
		if (length != 3 && (length != 2 || text + length == end))
			return nullptr;
		copy = mempcpy(copy, text, length);
	}
	return copy;
}

const char *cli_parse_number(struct cli_field field, const char *thousands_marks, double *value)
{
	char text[MAX_NUMBER] = "", normalized[MAX_NUMBER], *rest;
	const char *exponent, *mark;
	long decimals;

	if (!cli_is_number(field) || field.length >= MAX_NUMBER)
		return not_a_number;
	memcpy(text, field.text, field.length);
	if (cli_is_digits(field) && field.length < 20) {
		*value = (double)strtoull(text, nullptr, 10);
		return nullptr;
	}
	exponent = text + strcspn(text, "Ee");
	mark = find_decimal_mark(text, exponent, thousands_marks);
	decimals = MAX(exponent - mark - 1, 0);
	rest = copy_integer_part(normalized, text, mark);
	if (!rest)
		return not_a_number;
	if (decimals == 3 && mark - text <= 3 && *text != '0' && !*exponent && !*thousands_marks)
		return ambiguous;
	if (*exponent && strtol(exponent + 1, nullptr, 10) > decimals)
		return "has lost digits to its exponent; use perf's own file, or save all digits";
	memcpy(rest, mark, strlen(mark) + 1);
	if (*rest == ',')
		*rest = '.';
	*value = strtod(normalized, nullptr);
	return *value < MAX_VALUE ? nullptr : "is too large";
}
