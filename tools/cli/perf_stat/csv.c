// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * No CSV library reads these lines: perf quotes neither events nor thread names, though both may
 * have the separator, and prints the locale's decimal comma.
 *
 * perf:	[TIME,][TARGET,[CPUS,]]COUNT,UNIT,EVENT,[CGROUP,][VARIANCE%,]RUNNING,PERCENT[,...]
 * pmucat -x:	the same, and then METRIC-VALUE,METRIC-UNIT,GROUP,METRIC,REMARK
 * pmucat:	[TIME,]COUNT,UNIT,EVENT,GROUP,PERCENT,REMARK
 */
#include "cli/perf_stat/parsers.h"

/* perf writes 9, and a spreadsheet drops some. */
constexpr int MIN_TIME_DECIMALS = 6;
/* The first separator after a count is within this many bytes. */
constexpr int MAX_PREFIX_LENGTH = 192;

struct fields {
	struct cli_field list[CLI_MAX_FIELDS];
	int count;
	const char *separator;
};

/* The indexes of a count's columns among the fields. A decimal comma may cut a column in two. */
struct columns {
	int value;
	int unit;
	int last_name; /* the last field of the event, or the cgroup */
	int running;
	int rest; /* after the percentage */
};

static void split_line(const char *text, const char *separator, struct fields *fields)
{
	fields->separator = separator;
	fields->count = cli_split_fields(text + strspn(text, " "), separator, fields->list);
	/* With a space as the separator, "<not counted>" is in two fields. */
	for (int i = 0; i + 1 < fields->count && *separator == ' '; i++) {
		if (!cli_field_equals(fields->list[i], "<not"))
			continue;
		fields->list[i + 1] = cli_join_fields(fields->list[i], fields->list[i + 1]);
		memmove(fields->list + i, fields->list + i + 1,
			(--fields->count - i) * sizeof(*fields->list));
	}
}

bool cli_find_next_separator(const char *text, int *cursor, char separator[CLI_MAX_SEPARATOR + 1])
{
	while (*cursor < MAX_PREFIX_LENGTH * CLI_MAX_SEPARATOR) {
		const char *before = text + *cursor / CLI_MAX_SEPARATOR;
		int length = CLI_MAX_SEPARATOR - (*cursor)++ % CLI_MAX_SEPARATOR, i = 0;

		if (!*before)
			break;
		if ((!cli_is_digit(*before) && *before != '>' && *before != '"') ||
		    strchr("._<>\"", before[1])) {
			*cursor += length - 1;
			continue;
		}
		while (i < length && before[1 + i] && !isalnum((unsigned char)before[1 + i]))
			i++;
		if (i < length)
			continue;
		cli_copy_field(separator, CLI_MAX_SEPARATOR + 1,
			       cli_make_field(before + 1, before + 1 + length));
		return true;
	}
	return false;
}

static bool starts_with_letter(struct cli_field field)
{
	return field.length && isalpha((unsigned char)*field.text);
}

static bool is_time_field(struct cli_field field)
{
	return cli_is_number(field) || cli_field_equals(field, "summary");
}

static bool is_variance(struct cli_field field)
{
	return field.length && cli_is_digit(*field.text) && field.text[field.length - 1] == '%';
}

/* An event with perf's percore term has no number of CPUs after its core. */
static bool is_cpu_count_column(const struct cli_field *fields, int index)
{
	return index && cli_get_target_type(fields[index - 1]) == CLI_TARGET_AGGREGATE &&
	       !memmem(fields[index - 1].text, fields[index - 1].length, "-C", 2);
}

/* The CPU count column must not be mistaken for a corrupt count. */
static bool is_value_column(const struct cli_field *fields, int index)
{
	return cli_is_count_field(fields[index]) && !cli_is_count_field(fields[index + 1]) &&
	       fields[index + 2].length && !cli_is_count_field(fields[index + 2]) &&
	       !cli_get_target_type(fields[index + 1]) && !is_cpu_count_column(fields, index);
}

static bool is_number_continuation(const struct cli_field *fields, int index, int digit_count)
{
	return index && cli_is_digits(fields[index - 1]) &&
	       strspn(fields[index].text, DIGITS) == (size_t)digit_count &&
	       (index < 2 || cli_get_target_type(fields[index - 2]) != CLI_TARGET_AGGREGATE);
}

/* Whether the first of @count fields is a cgroup such as "1000", and not the running time. */
static bool is_numeric_cgroup(const struct cli_field *fields, int count)
{
	if (count < 5 || !cli_is_digits(fields[0]))
		return false;
	if (is_variance(fields[1]))
		return strspn(fields[1].text, DIGITS) + 1 < (size_t)fields[1].length;
	return cli_is_digits(fields[1]) && fields[1].length > 3 && cli_is_number(fields[2]);
}

static bool find_columns_at(const struct fields *fields, int value, struct columns *columns)
{
	const struct cli_field *list = fields->list;
	int last_name = value + 2, running;

	while (last_name + 1 < fields->count && !cli_is_number(list[last_name + 1]) &&
	       !is_variance(list[last_name + 1]))
		last_name++;
	last_name += is_numeric_cgroup(list + last_name + 1, fields->count - last_name - 1);
	/* With -r, the variance comes next, in one field or two. */
	for (running = last_name + 1; running + 1 < fields->count; running++)
		if (!is_variance(list[running]) && !is_variance(list[running + 1]))
			break;
	if (running + 1 >= fields->count || !cli_is_number(list[running]) ||
	    !cli_is_number(list[running + 1]))
		return false;
	/* A timestamp must not be mistaken for a corrupt count, with the unit as its event. */
	if (!value && cli_count_decimals(*list) >= MIN_TIME_DECIMALS && list[1].length &&
	    last_name > 2)
		return false;
	*columns = (struct columns){
		.value = value,
		.unit = value + 1,
		.last_name = last_name,
		.running = running,
		.rest = running + 2,
	};
	/* A decimal comma cuts the percentage, and any count that has decimals. */
	if (!strcmp(fields->separator, ",") && running + 2 < fields->count &&
	    list[running + 2].length == 2 && is_number_continuation(list, running + 2, 2)) {
		columns->rest++;
		columns->value -= is_number_continuation(list, value, 2);
	}
	return true;
}

/* A thread's name may look like any columns, so a count after a thread id is preferred. */
static bool find_columns(const struct fields *fields, int first, struct columns *columns)
{
	for (int value = first + 1; value + 4 < fields->count; value++)
		if (cli_get_target_type(fields->list[value - 1]) == CLI_TARGET_THREAD &&
		    is_value_column(fields->list, value) && find_columns_at(fields, value, columns))
			return true;
	for (int value = first; value + 4 < fields->count; value++)
		if (is_value_column(fields->list, value))
			return find_columns_at(fields, value, columns);
	return false;
}

/* A thread's name may start with a number and the separator. */
static bool starts_with_time(const struct cli_field *fields, int count, int time_decimals)
{
	if (!count || !is_time_field(*fields))
		return false;
	return cli_get_target_type(fields[count - 1]) != CLI_TARGET_THREAD ||
	       !cli_is_number(*fields) || cli_count_decimals(*fields) >= MIN_TIME_DECIMALS ||
	       (time_decimals && cli_count_decimals(*fields) == time_decimals);
}

/* For a @number that has no thousands marks, so that its mark is the decimal one. */
static const char *get_thousands_marks(struct cli_field number)
{
	if (memchr(number.text, '.', number.length))
		return ",";
	return memchr(number.text, ',', number.length) ? "." : "";
}

/* Returns false if the @count fields before the value are no timestamp and target. */
static bool parse_time_and_target(const struct cli_field *fields, int count, int time_decimals,
				  struct cli_count_line *line)
{
	struct cli_field target;

	if (starts_with_time(fields, count, time_decimals)) {
		line->has_time = cli_is_number(*fields);
		line->is_summary = !line->has_time;
		line->time_decimals = cli_count_decimals(*fields);
		if (line->has_time)
			line->time = cli_parse_number_field(line, "timestamp", *fields,
							    get_thousands_marks(*fields));
		fields++;
		count--;
	}
	if (count == 2 && cli_get_target_type(*fields) == CLI_TARGET_AGGREGATE &&
	    cli_is_number(fields[1]))
		count--;
	if (!count)
		return true;
	target = cli_join_fields(*fields, fields[count - 1]);
	line->target_type = cli_get_target_type(target);
	while (line->target_type == CLI_TARGET_CPU && target.length > 4 &&
	       memmem(target.text + 1, target.length - 1, "CPU", 3)) {
		target.text++;
		target.length--;
	}
	cli_copy_field(line->target, sizeof(line->target), target);
	return count > 1 ? line->target_type == CLI_TARGET_THREAD : line->target_type;
}

/* An event contains the separator only between its slashes, unless the separator is ':'. */
static void parse_event_and_cgroup(const struct fields *fields, const struct columns *columns,
				   struct cli_count_line *line)
{
	const struct cli_field *first = &fields->list[columns->unit + 1], *last = first;
	const struct cli_field *end = &fields->list[columns->last_name];
	int slash_count = 0;

	for (;; last++) {
		for (int i = 0; i < last->length; i++)
			slash_count += last->text[i] == '/' || last->text[i] == '@';
		if (last == end)
			break;
		if (slash_count % 2 || (last[1].length && *last[1].text == '['))
			continue;
		if (*fields->separator != ':' || !last[1].length ||
		    strspn(last[1].text, CLI_PERF_MODIFIERS) < (size_t)last[1].length)
			break;
	}
	cli_copy_field(line->event, sizeof(line->event), cli_join_fields(*first, *last));
	/* A spreadsheet saves the commas between an event's terms as its own separator. */
	if (!fields->separator[1] && strchr(";\t|", *fields->separator))
		for (char *c = line->event; (c = strchr(c, *fields->separator));)
			*c = ',';
	line->has_cgroup = last < end;
	if (line->has_cgroup)
		cli_copy_field(line->cgroup, sizeof(line->cgroup), cli_join_fields(last[1], *end));
}

static void parse_pmucat_columns(const struct fields *fields, const struct columns *columns,
				 struct cli_count_line *line)
{
	const struct cli_field *rest = &fields->list[columns->rest];
	int rest_count = fields->count - columns->rest;
	const char *run_note = rest_count ? strstr(rest->text, "run ") : nullptr;
	double group;

	if (rest_count >= 3 && !rest[0].length && !rest[1].length && cli_is_digits(rest[2])) {
		group = strtod(rest[2].text, nullptr);
	} else if (rest_count == 1 || (run_note && run_note == rest->text)) {
		group = line->values.time_running;
		line->values.time_running = 0;
	} else {
		return;
	}
	line->is_from_pmucat = true;
	line->group = (unsigned int)MIN(group, UINT32_MAX);
	if (run_note)
		line->run = MIN(MAX(strtoul(run_note + strlen("run "), nullptr, 10), 1) - 1,
				PMUCAT_MAX_PLAN);
}

static void parse_count_values(const char *text, const struct fields *fields,
			       const struct columns *columns, struct cli_count_line *line)
{
	const struct cli_field *list = fields->list;
	struct cli_field value = cli_join_fields(list[columns->value], list[columns->unit - 1]);
	struct cli_field percent = cli_join_fields(list[columns->running + 1],
						   list[columns->rest - 1]);
	struct cli_field running = list[columns->running];
	const char *thousands_marks = get_thousands_marks(percent);

	/* Only a count with a unit has decimals, so 1.234 without one stays ambiguous. */
	if (!list[columns->unit].length && !memchr(value.text, *thousands_marks, value.length))
		thousands_marks = "";
	cli_parse_count_field(line, value, thousands_marks);
	line->values.time_running = cli_parse_number_field(line, "running time", running, ".,");
	line->values.percent = cli_parse_number_field(line, "percentage", percent, "");
	line->has_perf_syntax = cli_count_decimals(percent) == 2 && line->values.percent <= 100;
	if (line->values.percent > 100)
		cli_set_line_error(line, "the percentage '%.*s' is above 100",
				   MIN(percent.length, 40), percent.text);
	line->offsets = (struct cli_count_offsets){
		.time_end = (int)(list->text - text) + list->length,
		.value_start = (int)(value.text - text),
		.value_end = (int)(value.text - text) + value.length,
		.running_start = (int)(running.text - text),
		.running_end = (int)(running.text - text) + running.length,
		.percent_start = (int)(percent.text - text),
	};
}

bool cli_parse_csv_line(const char *text, const char *separator, int time_decimals,
			struct cli_count_line *line)
{
	struct columns columns, second;
	struct fields fields;

	split_line(text, separator, &fields);
	if (!find_columns(&fields, 0, &columns))
		return false;
	cli_init_line(line, CLI_FORMAT_CSV);
	if (!strcmp(separator, ",") && is_number_continuation(fields.list, columns.value, 3) &&
	    fields.list[columns.value - 1].length <= 3)
		cli_set_line_error(line,
				   "the count is ambiguous, as the separator seems to be between its thousands; save it without thousands marks");
	else if (!parse_time_and_target(fields.list, columns.value, time_decimals, line))
		return false;
	parse_count_values(text, &fields, &columns, line);
	cli_copy_field(line->unit, sizeof(line->unit), fields.list[columns.unit]);
	parse_event_and_cgroup(&fields, &columns, line);
	parse_pmucat_columns(&fields, &columns, line);
	line->ends_at_percent = columns.rest == fields.count;
	if (find_columns(&fields, columns.rest, &second) ||
	    (line->target_type == CLI_TARGET_THREAD && strlen(line->target) > 80))
		cli_set_line_error(line, "the line has a second count; a line break is missing");
	return true;
}

/* Returns the index of the value, if the fields start with @layout's time and target; else -1. */
static int skip_time_and_target(const struct fields *fields, const struct cli_csv_layout *layout)
{
	int index = layout->has_time || layout->is_summary;
	int min_decimals = layout->has_time ? MIN(layout->time_decimals, MIN_TIME_DECIMALS) :
					      MIN_TIME_DECIMALS;

	if (index && !cli_field_equals(*fields->list, "summary") &&
	    (!cli_is_number(*fields->list) || cli_count_decimals(*fields->list) < min_decimals))
		return -1;
	if (!layout->target_type)
		return index;
	/* A thread's name may have the separator. */
	for (int i = index; layout->target_type == CLI_TARGET_THREAD && i + 4 < fields->count; i++)
		if (cli_get_target_type(fields->list[i]) == CLI_TARGET_THREAD)
			index = i;
	if (index == fields->count ||
	    cli_get_target_type(fields->list[index]) != layout->target_type)
		return -1;
	return index + 1 + (layout->target_type == CLI_TARGET_AGGREGATE);
}

/* @fields start at the value. */
static bool is_metric_row(const struct cli_field *fields, int count)
{
	return count > 3 && (cli_field_equals(fields[3], "metric") ||
			     (!fields[0].length && !starts_with_letter(fields[2])));
}

bool cli_is_csv_metric_line(const char *text, const struct cli_csv_layout *layout)
{
	struct fields fields;
	int value;

	split_line(text, layout->separator, &fields);
	value = skip_time_and_target(&fields, layout);
	return value >= 0 && value < fields.count &&
	       is_metric_row(fields.list + value, fields.count - value);
}

/* Whether the fields have @layout's event, or either end of COUNT,UNIT,EVENT,RUNNING,PERCENT. */
static bool resembles_count_line(const struct cli_field *fields, int count,
				 const struct cli_csv_layout *layout)
{
	if (count < 3 || !starts_with_letter(fields[2]))
		return false;
	if (cli_field_equals(fields[2], layout->event))
		return true;
	if (fields[1].length && !cli_is_common_unit(fields[1]))
		return false;
	return cli_is_count_field(fields[0]) || (count > 4 && cli_is_number(fields[4]));
}

/* @fields start at the value. */
static void set_corruption_error(const struct cli_field *fields, int count,
				 struct cli_count_line *line)
{
	int number = 3; /* the first numeric field after the event, else 3 */

	for (int i = count - 1; i >= 3; i--)
		number = cli_is_number(fields[i]) ? i : number;
	if (count > 0 && fields->length && !cli_is_count_field(*fields))
		cli_parse_number_field(line, "count", *fields, "");
	else if (count < 5)
		cli_set_line_error(line, "the line ends before its percentage, so it was cut off");
	else if (!fields->length)
		cli_set_line_error(line, "the count is empty");
	else if (!fields[2].length)
		cli_set_line_error(line, "the event name is empty");
	else if (cli_is_digits(fields[number]) && number + 1 < count &&
		 (number == 3 || fields[number + 1].length) && !cli_is_number(fields[number + 1]))
		cli_set_line_error(line, "the percentage at '%.60s' is no number",
				   fields[number + 1].text);
	else
		cli_set_line_error(line, "the running time at '%.60s' is no number",
				   fields[MAX(number - 1, 3)].text);
}

void cli_detect_corrupt_csv_line(const char *text, const struct cli_csv_layout *layout,
				 struct cli_count_line *line)
{
	struct fields fields;
	int value;

	*line->error = '\0';
	split_line(text, layout->separator, &fields);
	value = MIN(skip_time_and_target(&fields, layout), fields.count);
	if (value >= 0 && is_metric_row(fields.list + value, fields.count - value))
		return;
	/* A comment may end like a thread id, for example with a date. */
	if (*text == '#' && fields.count - value < 5)
		return;
	if (value > 0 || (!value && resembles_count_line(fields.list, fields.count, layout)))
		set_corruption_error(fields.list + value, fields.count - value, line);
	for (int i = 1; i + 4 < fields.count; i++)
		if (cli_is_count_field(fields.list[i]) &&
		    resembles_count_line(fields.list + i, fields.count - i, layout) &&
		    !is_metric_row(fields.list + i, fields.count - i))
			cli_set_line_error(line,
					   "the text before the count is no timestamp, CPU or thread");
}
