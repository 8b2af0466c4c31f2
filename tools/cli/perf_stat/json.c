// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * perf's lines are not always JSON. It escapes no name, prints the locale's decimal comma, and may
 * end a line with "nan" or without a brace. So a line is repaired before json-c parses it.
 */
#include <math.h>

#include "cli/perf_stat/parsers.h"

#define VALUE_KEY   "\"counter-value\""
#define RUNNING_KEY "\"event-runtime\""
#define PERCENT_KEY "\"pcnt-running\""
#define THREAD_KEY  "\"thread\" : \""

static const char *const aggregate_keys[] = { "core", "cache", "cluster", "die", "socket", "node" };

static const char *get_string(struct json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key)) ?: "";
}

/* Returns a number from 0 to @limit, and 0 if the member is absent. */
static double get_clamped_number(struct json_object *object, const char *key, double limit)
{
	double number = json_object_get_double(json_object_object_get(object, key));

	return isfinite(number) ? MIN(MAX(number, 0), limit) : 0;
}

/* A line that is cut off before its count has only its first key to identify it. */
static bool has_perf_first_key(const char *text)
{
	struct cli_field key;

	if (!cli_starts_with(text, "{\"") || strchr(text, '}') || strstr(text, "\"metric"))
		return false;
	key.text = text + strlen("{\"");
	key.length = (int)strcspn(key.text, "\"");
	if (!cli_starts_with(key.text + key.length, "\" : "))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(aggregate_keys); i++)
		if (cli_field_equals(key, aggregate_keys[i]))
			return true;
	return cli_field_equals(key, "interval") || cli_field_equals(key, "cpu") ||
	       cli_field_equals(key, "thread");
}

/* Moves the thread's name, which may have any byte, from @text to the line's target. */
static void extract_thread_name(char *text, struct cli_count_line *line)
{
	char *name = strstr(text, THREAD_KEY), *end;

	if (!name)
		return;
	name += strlen(THREAD_KEY);
	end = strstr(name, "\", " VALUE_KEY " : ");
	if (!end)
		return;
	cli_copy_field(line->target, sizeof(line->target), cli_make_field(name, end));
	memmove(name, end, strlen(end) + 1);
}

static void repair_numbers_and_escapes(char *text)
{
	char *end = text;

	for (const char *c = text; *c; c++) {
		/* A formula's escapes in an event, and systemd's in a cgroup, are not JSON's. */
		if (*c == '\\' && !strchr("\"/", c[1]))
			continue;
		*end = *c;
		if (*c == ',' && end > text && cli_is_digit(end[-1]) && cli_is_digit(c[1]))
			*end = '.';
		end++;
	}
	*end = '\0';
}

static void parse_target(struct json_object *object, struct cli_count_line *line)
{
	if (json_object_object_get(object, "thread")) {
		line->target_type = CLI_TARGET_THREAD;
		if (!*line->target)
			cli_copy_string(line->target, sizeof(line->target),
					get_string(object, "thread"));
	} else if (json_object_object_get(object, "cpu")) {
		line->target_type = CLI_TARGET_CPU;
		snprintf(line->target, sizeof(line->target), "CPU%s", get_string(object, "cpu"));
	}
	for (size_t i = 0; i < ARRAY_SIZE(aggregate_keys) && !line->target_type; i++) {
		cli_copy_string(line->target, sizeof(line->target),
				get_string(object, aggregate_keys[i]));
		line->target_type = *line->target ? CLI_TARGET_AGGREGATE : CLI_TARGET_NONE;
	}
}

static void parse_count_members(struct json_object *object, struct cli_count_line *line)
{
	line->has_time = json_object_object_get(object, "interval");
	line->time = get_clamped_number(object, "interval", 1e18);
	line->has_cgroup = json_object_object_get(object, "cgroup");
	parse_target(object, line);
	cli_copy_string(line->cgroup, sizeof(line->cgroup), get_string(object, "cgroup"));
	cli_copy_string(line->unit, sizeof(line->unit), get_string(object, "unit"));
	cli_copy_string(line->event, sizeof(line->event), get_string(object, "event"));
	cli_parse_count_field(line, cli_string_to_field(get_string(object, "counter-value")), "");
	line->values.time_running = get_clamped_number(object, "event-runtime", 1e30);
	line->values.percent = get_clamped_number(object, "pcnt-running", 100);
	if (!*line->event)
		cli_set_line_error(line, "the event name is empty");
}

/* Returns the offset of the value of @key, without its quote; or 0. */
static int find_value_offset(const char *text, const char *key)
{
	const char *value = strstr(text, key);

	if (!value)
		return 0;
	value += strlen(key);
	return (int)(value - text) + (int)strspn(value, " :\"");
}

static void find_number_offsets(const char *text, struct cli_count_offsets *offsets)
{
	int time_start = find_value_offset(text, "\"interval\"");

	offsets->time_end = time_start + (int)strspn(text + time_start, DIGITS ".");
	offsets->value_start = find_value_offset(text, VALUE_KEY);
	offsets->value_end = offsets->value_start + (int)strcspn(text + offsets->value_start, "\"");
	offsets->running_start = find_value_offset(text, RUNNING_KEY);
	offsets->running_end = offsets->running_start +
			       (int)strspn(text + offsets->running_start, DIGITS);
	offsets->percent_start = find_value_offset(text, PERCENT_KEY);
}

bool cli_parse_json_line(const char *text, struct cli_count_line *line)
{
	char copy[CLI_MAX_COUNT_LINE + 2], *value, *end;
	enum json_tokener_error error;
	struct json_object *object;

	if (!strstr(text, VALUE_KEY " ") && !strstr(text, VALUE_KEY ":") &&
	    !has_perf_first_key(text))
		return false;
	cli_init_line(line, CLI_FORMAT_JSON);
	line->has_perf_syntax = true;
	/* The program's last line, if it lacks a newline, is in front of the brace. */
	cli_copy_string(copy, sizeof(copy) - 1, strchr(text, '{') ?: text);
	extract_thread_name(copy, line);
	repair_numbers_and_escapes(copy);
	value = strstr(copy, VALUE_KEY);
	end = value ? strstr(value, PERCENT_KEY) : nullptr;
	end = end ? strpbrk(end, ",}") : nullptr;
	if (!end)
		cli_set_line_error(line, "the line ends before its percentage, so it was cut off");
	else if (strstr(value + 1, VALUE_KEY))
		cli_set_line_error(line, "the line has a second count; a line break is missing");
	if (!end || *line->error)
		return true;
	end[0] = '}';
	end[1] = '\0';
	object = json_tokener_parse_verbose(copy, &error);
	if (json_object_is_type(object, json_type_object))
		parse_count_members(object, line);
	else
		cli_set_line_error(line, "the JSON is corrupt: %s", json_tokener_error_desc(error));
	json_object_put(object);
	find_number_offsets(text, &line->offsets);
	return true;
}

bool cli_starts_json_document(const char *text)
{
	return *text == '{' && (!text[1] || strstr(text, "\"events\"")) &&
	       !strstr(text, VALUE_KEY) && !strstr(text, "\"metric-value\"");
}

static struct json_object *get_array(struct json_object *object, const char *key)
{
	struct json_object *array = json_object_object_get(object, key);

	return json_object_is_type(array, json_type_array) ? array : nullptr;
}

/* @count is @event itself, or one of its "counts". */
static void parse_document_count(struct json_object *document, struct json_object *event,
				 struct json_object *count, struct cli_count_line *line)
{
	double scaled = get_clamped_number(event, "scaled_count", 1e30);
	double total = get_clamped_number(event, "count", 1e30);
	struct json_object *value;

	cli_init_line(line, CLI_FORMAT_DOCUMENT);
	line->is_from_pmucat = true;
	line->has_perf_syntax = true;
	line->has_time = json_object_object_get(document, "time");
	line->time = get_clamped_number(document, "time", 1e18);
	cli_copy_string(line->event, sizeof(line->event), get_string(event, "input"));
	if (!json_object_object_get_ex(count, "count", &value))
		cli_set_line_error(line, "%.100s has no member \"count\"", line->event);
	cli_parse_count_field(line,
			      cli_string_to_field(json_object_get_string(value) ?: CLI_NOT_COUNTED),
			      "");
	/* A count without a unit is read as perf prints it, which is after any scale. */
	if (!*get_string(event, "unit") && scaled && total >= 1)
		line->values.value *= scaled / total;
	if (json_object_object_get(count, "share"))
		line->values.percent = 100 * get_clamped_number(count, "share", 1);
	line->group = (unsigned int)get_clamped_number(count, "group", UINT32_MAX - 1) + 1;
	line->run = (unsigned int)get_clamped_number(count, "run", PMUCAT_MAX_PLAN);
}

int cli_visit_document_counts(struct json_object *document,
			      int (*callback)(const struct cli_count_line *line, void *context),
			      void *context)
{
	struct json_object *events = get_array(document, "events");
	struct cli_count_line line;
	int result = 0;

	for (size_t index = 0; events && index < json_object_array_length(events); index++) {
		struct json_object *event = json_object_array_get_idx(events, index);
		struct json_object *counts = get_array(event, "counts");
		size_t count = counts ? json_object_array_length(counts) : 1;

		for (size_t i = 0; i < count && !result && *get_string(event, "input"); i++) {
			parse_document_count(document, event,
					     counts ? json_object_array_get_idx(counts, i) : event,
					     &line);
			result = callback(&line, context);
		}
	}
	return result;
}
