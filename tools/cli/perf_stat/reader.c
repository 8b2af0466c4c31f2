// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Dispatches each line to the parser of its format, and distinguishes counts from the measured
 * program's output, which may be in the same file.
 */
/* checkpatch: MACRO_ARG_REUSE: the argument is always a plain pointer */
#include "cli/perf_stat/input.h"
#include "cli/perf_stat/parsers.h"
#include "cli/perf_stat/reader.h"
#include "cli/perf_stat/runs.h"

/* The number of lines before a run's first count that are validated once the layout is known. */
constexpr size_t MAX_DEFERRED_LINES = 64;
/* Besides 0 and a negative errno, the result of a function that reads only one format. */
constexpr int OTHER_FORMAT = 1;
#define TRUNCATED_LINE	"the file is cut off in the middle of this line"

struct deferred_line {
	char *text;
	size_t number;
};

struct reader {
	struct cli_input input;
	struct cli_runs runs;
	struct pmucat_error *error;
	struct cli_count_line line;
	size_t last_count_line_number;

	/* The start of the current interval's lines, through the timestamp. */
	char time_prefix[64];
	size_t time_prefix_length;

	struct cli_csv_layout layout;
	bool has_layout; /* of this run */
	struct deferred_line deferred[MAX_DEFERRED_LINES];
	size_t deferred_count;

	struct cli_text_parser text_parser;
	bool is_in_report;          /* after the header of perf's default output */
	struct cli_slot *open_slot; /* a percentage on a later line belongs to it; or nullptr */

	struct json_tokener *tokener; /* while a document is incomplete */
	size_t document_line_number;
	bool is_pmucat_document;
};

#define fail_at_line(reader, number, format, ...) \
	cli_set_error((reader)->error, -EINVAL, "line %zu: " format, number, ##__VA_ARGS__)
#define fail_at_current_line(reader, ...) \
	fail_at_line(reader, (reader)->input.line_number, __VA_ARGS__)

static const struct cli_count_event *intern_line_event(struct reader *reader,
						       const struct cli_count_line *line)
{
	return cli_intern_count_event(&reader->runs.events, line->event, line->unit);
}

/* A line whose event is unknown must not start an interval or a run: it may be the program's. */
static bool is_count_line(struct reader *reader, const struct cli_count_line *line)
{
	const struct cli_count_event *event = intern_line_event(reader, line);
	const struct cli_runs *runs = &reader->runs;

	if (!event || event->is_known)
		return event;
	if (!line->has_perf_syntax)
		return false;
	if (!runs->table.slot_count)
		return true;
	return cli_continues_run(runs, line) &&
	       (line->format != CLI_FORMAT_CSV || line->time == runs->table.time ||
		line->time_decimals == reader->layout.time_decimals);
}

static void cache_line_template(struct reader *reader, struct cli_slot *slot,
				const struct cli_count_line *line)
{
	const struct cli_input *input = &reader->input;
	size_t length = line->offsets.time_end;

	if (!slot || !line->has_time || !length ||
	    length > MIN(sizeof(reader->time_prefix), input->length))
		return;
	if (!slot->template)
		slot->template = cli_create_line_template(input->line, input->length, line);
	if (!slot->template)
		return;
	memcpy(reader->time_prefix, input->line, length);
	reader->time_prefix_length = length;
}

/* Skipping a corrupt name as an unknown event could lose a count undetected. */
static bool has_corrupt_event_name(struct reader *reader, const struct cli_count_line *line)
{
	const char *end = line->event;

	if (line->format == CLI_FORMAT_TEXT || intern_line_event(reader, line)->is_known)
		return false;
	while (*end && isascii(*end))
		end++;
	return *end || (end > line->event && end[-1] == '.');
}

static int add_count(const struct cli_count_line *line, void *context)
{
	struct reader *reader = context;
	struct cli_slot *slot;
	int err;

	if (*line->error)
		return fail_at_current_line(reader, "%s", line->error);
	if (line->format != CLI_FORMAT_DOCUMENT && reader->input.length > CLI_MAX_COUNT_LINE)
		return fail_at_current_line(reader, "a line of counts has at most 4095 bytes");
	reader->last_count_line_number = reader->input.line_number;
	reader->open_slot = nullptr;
	if (!is_count_line(reader, line))
		return 0;
	if (has_corrupt_event_name(reader, line))
		return fail_at_current_line(reader, "'%.100s' is no event name", line->event);
	reader->time_prefix_length = 0;
	err = cli_add_run_line(&reader->runs, intern_line_event(reader, line), line, &slot);
	if (err) {
		struct pmucat_error cause = *reader->error;

		return cli_set_error(reader->error, err, "line %zu: %s", reader->input.line_number,
				     cause.message);
	}
	cache_line_template(reader, slot, line);
	reader->open_slot = slot;
	return 0;
}

static bool read_predicted_line(struct reader *reader)
{
	struct cli_slot *slot = cli_predict_next_slot(&reader->runs.table);
	const struct cli_input *input = &reader->input;
	size_t length = reader->time_prefix_length;
	struct cli_count_values values;

	if (!slot || !slot->template || !length || input->length < length ||
	    input->length > CLI_MAX_COUNT_LINE ||
	    memcmp(input->line, reader->time_prefix, length) ||
	    !cli_match_line_template(slot->template, input->line + length, input->length - length,
				     &values))
		return false;
	cli_fill_slot(&reader->runs.table, slot, &values);
	reader->last_count_line_number = input->line_number;
	reader->open_slot = slot;
	return true;
}

static void free_deferred_lines(struct reader *reader)
{
	for (size_t i = 0; i < MIN(reader->deferred_count, MAX_DEFERRED_LINES); i++)
		free(reader->deferred[i].text);
	reader->deferred_count = 0;
}

static int end_run(struct reader *reader)
{
	reader->time_prefix_length = 0;
	reader->open_slot = nullptr;
	reader->has_layout = false;
	reader->is_in_report = false;
	free_deferred_lines(reader);
	return cli_end_run(&reader->runs);
}

/* A thread's name may start with '#'. */
static bool is_comment(const char *text, enum cli_target_type target_type)
{
	return text[*text == '"'] == '#' && target_type != CLI_TARGET_THREAD;
}

/* A line that is not a count is program output, unless it resembles the counts around it. */
static int validate_non_count_line(struct reader *reader, const char *text, size_t number)
{
	struct deferred_line *deferred;
	struct cli_count_line line;

	if (!*text)
		return 0;
	if (reader->has_layout) {
		if (is_comment(text, reader->layout.target_type))
			return 0;
		cli_detect_corrupt_csv_line(text, &reader->layout, &line);
		return *line.error ? fail_at_line(reader, number, "%s", line.error) : 0;
	}
	deferred = &reader->deferred[reader->deferred_count % MAX_DEFERRED_LINES];
	if (reader->deferred_count++ >= MAX_DEFERRED_LINES)
		free(deferred->text);
	deferred->text = cli_check_alloc(strndup(text, CLI_MAX_COUNT_LINE));
	deferred->number = number;
	return 0;
}

static bool is_unterminated_after_count(const struct reader *reader)
{
	return reader->input.lacks_newline && reader->last_count_line_number &&
	       reader->last_count_line_number + 1 == reader->input.line_number;
}

static int set_csv_layout_and_add_count(struct reader *reader, const char *separator)
{
	const struct cli_count_line *line = &reader->line;
	struct cli_csv_layout *layout = &reader->layout;
	size_t count = reader->deferred_count;
	int err = 0;

	if (is_unterminated_after_count(reader) && line->ends_at_percent &&
	    !layout->ends_at_percent)
		return fail_at_current_line(reader, TRUNCATED_LINE);
	if (*line->error)
		return fail_at_current_line(reader, "%s", line->error);
	memmove(layout->separator, separator, strlen(separator) + 1);
	layout->target_type = line->target_type;
	layout->has_time = line->has_time;
	layout->is_summary = line->is_summary;
	layout->ends_at_percent = line->ends_at_percent;
	layout->time_decimals = line->time_decimals;
	cli_copy_string(layout->event, sizeof(layout->event), line->event);
	reader->has_layout = true;
	for (size_t i = count - MIN(count, MAX_DEFERRED_LINES); i < count && !err; i++)
		err = validate_non_count_line(reader, reader->deferred[i % MAX_DEFERRED_LINES].text,
					      reader->deferred[i % MAX_DEFERRED_LINES].number);
	free_deferred_lines(reader);
	return err ?: add_count(line, reader);
}

static bool parse_csv_count(struct reader *reader, const char *separator)
{
	const struct cli_count_table *table = &reader->runs.table;
	const char *text = reader->input.line;
	struct cli_count_line *line = &reader->line;

	if (!cli_parse_csv_line(text, separator, table->has_time ? reader->layout.time_decimals : 0,
				line))
		return false;
	if (is_comment(text, line->target_type))
		return false;
	/* Without perf's decimals, only a spreadsheet's separators are likely. */
	if (!line->has_perf_syntax && !strpbrk(separator, ",;|\t"))
		return false;
	return is_count_line(reader, line);
}

/* Returns true if the line is a count, which is then in the reader's line. */
static bool detect_separator(struct reader *reader, char separator[CLI_MAX_SEPARATOR + 1])
{
	/* On the metric lines of text intervals, the detection would dominate the run time. */
	if (reader->runs.table.format == CLI_FORMAT_TEXT && reader->runs.table.has_time)
		return false;
	for (int cursor = 0; cli_find_next_separator(reader->input.line, &cursor, separator);)
		if (strcmp(separator, reader->layout.separator) &&
		    parse_csv_count(reader, separator) &&
		    (!reader->has_layout || intern_line_event(reader, &reader->line)->is_known))
			return true;
	return false;
}

static int add_footer_time(struct reader *reader)
{
	const struct cli_count_event *event = intern_line_event(reader, &reader->line);
	struct cli_runs *runs = &reader->runs;

	reader->is_in_report = false;
	reader->open_slot = nullptr;
	if (!runs->table.slot_count || runs->table.format != CLI_FORMAT_TEXT ||
	    runs->table.has_time || !event)
		return 0;
	runs->is_tentative = false;
	runs->has_footer = true;
	cli_insert_line(&runs->table, event, &reader->line);
	return 0;
}

/* Intervals may come before a header, which then starts their summary. */
static int begin_text_report(struct reader *reader, const char *header)
{
	int err = reader->runs.table.has_time ? 0 : end_run(reader);

	reader->is_in_report = true;
	reader->open_slot = nullptr;
	reader->runs.is_cpu_wide = strstr(header, "for 'system wide'") ||
				   strstr(header, "for 'CPU(s) ");
	reader->runs.prints_idle_threads = strstr(header, "for process id '") ||
					   strstr(header, "for thread id '");
	return err;
}

static bool parse_text_count(struct reader *reader, const char *text)
{
	const struct cli_runs *runs = &reader->runs;
	struct cli_count_line *line = &reader->line;

	if (!cli_parse_text_line(text, &reader->text_parser, line))
		return false;
	/* A line with only a metric starts with its thread's name, which may look like a count. */
	if (cli_continues_run(runs, line) && line->target_type != CLI_TARGET_THREAD &&
	    runs->table.last_slot->target->type == CLI_TARGET_THREAD)
		return false;
	line->has_perf_syntax |= reader->is_in_report;
	/* Prose such as "5 cycles" or "2 cycles later" must not end a run, or join one. */
	if (!line->has_perf_syntax && runs->table.slot_count &&
	    (!cli_continues_run(runs, line) ||
	     line->has_cgroup != !!runs->table.last_slot->target->cgroup))
		return false;
	return line->has_perf_syntax || is_count_line(reader, line);
}

/* perf prints the percentage after an event's last metric, and a mail may wrap it. */
static void read_trailing_percent(struct reader *reader, const char *text)
{
	struct cli_slot *slot = reader->open_slot, *previous;

	if (!slot || reader->runs.table.format != CLI_FORMAT_TEXT || slot->values.percent != 100)
		return;
	if (cli_is_metric_group_line(text, &reader->text_parser)) {
		reader->open_slot = nullptr;
		return;
	}
	cli_parse_text_percent(text, strlen(text), &slot->values.percent);
	/* A line that was pasted twice has one percentage. */
	previous = slot->previous_occurrence;
	if (previous && previous->values.value == slot->values.value &&
	    previous->values.percent == 100)
		previous->values.percent = slot->values.percent;
}

static int reject_corrupt_text_count(struct reader *reader, const char *text)
{
	constexpr int max_word_count = 4; /* a time, a CPU or socket, a number of CPUs, the count */
	char repaired[CLI_MAX_COUNT_LINE + 1];
	struct cli_count_line line;
	size_t start = 0, length = 0;

	for (int i = 0; i < max_word_count; i++) {
		start += length + strspn(text + start + length, " ");
		length = strcspn(text + start, " ");
		if (!cli_is_digit(text[start]) || strspn(text + start, "0123456789,.'") >= length)
			continue;
		cli_copy_string(repaired, sizeof(repaired), text);
		memset(repaired + start, '0', length);
		if (cli_parse_text_line(repaired, &reader->text_parser, &line) &&
		    (reader->is_in_report || line.has_time) &&
		    cli_is_known_event(&reader->runs.events, line.event))
			return fail_at_current_line(reader, "the count '%.*s' is no number",
						    (int)MIN(length, 100), text + start);
	}
	return 0;
}

static int read_text_line(struct reader *reader)
{
	char text[CLI_MAX_COUNT_LINE + 1];

	cli_normalize_text(reader->input.line, text);
	if (cli_parse_text_header(text, &reader->text_parser))
		return begin_text_report(reader, text);
	if (cli_parse_text_footer(text, &reader->text_parser, &reader->line))
		return add_footer_time(reader);
	if (parse_text_count(reader, text))
		return add_count(&reader->line, reader);
	read_trailing_percent(reader, text);
	return reject_corrupt_text_count(reader, text) ?: OTHER_FORMAT;
}

/* JSON that is not pmucat's is program output. */
static int discard_or_reject_invalid_json(struct reader *reader)
{
	json_tokener_free(reader->tokener);
	reader->tokener = nullptr;
	if (!reader->is_pmucat_document)
		return 0;
	return fail_at_line(reader, reader->document_line_number,
			    "the JSON that starts on this line is corrupt or cut off");
}

/* An unclosed bracket or quote in program output must not hide the counts after it. */
static bool may_continue_document(const char *text)
{
	const char *first = text + strspn(text, " \t");

	return strchr("\"{}[]", *first) && !strstr(text, "\"counter-value\"");
}

static int read_document_line(struct reader *reader)
{
	const struct cli_count_table *table = &reader->runs.table;
	const struct cli_input *input = &reader->input;
	struct json_object *document;
	int err;

	if (!reader->tokener) {
		reader->tokener = cli_check_alloc(json_tokener_new());
		reader->document_line_number = input->line_number;
		reader->is_pmucat_document = is_unterminated_after_count(reader);
	}
	reader->is_pmucat_document |= !!strstr(input->line, "\"input\"");
	document = json_tokener_parse_ex(reader->tokener, input->line, (int)input->length);
	if (!document && json_tokener_get_error(reader->tokener) == json_tokener_continue &&
	    may_continue_document(input->line))
		return 0;
	if (!document)
		return discard_or_reject_invalid_json(reader) ?: OTHER_FORMAT;

	json_tokener_free(reader->tokener);
	reader->tokener = nullptr;
	err = cli_visit_document_counts(document, add_count, reader);
	json_object_put(document);
	if (!err && table->format == CLI_FORMAT_DOCUMENT && !table->has_time)
		err = end_run(reader);
	return err;
}

static bool is_last_line_truncated(const struct reader *reader)
{
	const char *text = reader->input.line;

	if (!is_unterminated_after_count(reader))
		return false;
	if (*text == '{')
		return !strchr(text, '}') && !strstr(text, "\"metric");
	return reader->has_layout && isgraph((unsigned char)text[strspn(text, " ")]);
}

static int dispatch_line(struct reader *reader)
{
	const char *text = reader->input.line;
	char separator[CLI_MAX_SEPARATOR + 1];
	int err = OTHER_FORMAT;

	if (reader->tokener || cli_starts_json_document(text))
		err = read_document_line(reader);
	if (err != OTHER_FORMAT)
		return err;
	if (*reader->layout.separator && parse_csv_count(reader, reader->layout.separator))
		return set_csv_layout_and_add_count(reader, reader->layout.separator);
	if (reader->has_layout && cli_is_csv_metric_line(text, &reader->layout))
		return 0;
	if (cli_parse_json_line(text, &reader->line))
		return add_count(&reader->line, reader);
	if (strstr(text, "\"metric-value\""))
		return 0;
	if (detect_separator(reader, separator))
		return set_csv_layout_and_add_count(reader, separator);
	err = read_text_line(reader);
	if (err != OTHER_FORMAT)
		return err;
	if (strstr(text, "# started on "))
		return end_run(reader);
	if (is_last_line_truncated(reader))
		return fail_at_current_line(reader, TRUNCATED_LINE);
	return validate_non_count_line(reader, text, reader->input.line_number);
}

static int read_lines(struct reader *reader)
{
	int err;

	while ((err = cli_read_line(&reader->input, reader->error)) > 0) {
		err = !reader->tokener && read_predicted_line(reader) ? 0 : dispatch_line(reader);
		if (err)
			return err;
	}
	if (!err && reader->tokener)
		err = discard_or_reject_invalid_json(reader);
	/* A tentative last run is kept only if the file has no other. */
	reader->runs.is_tentative &= reader->runs.has_counts;
	if (!err)
		err = cli_end_run(&reader->runs);
	if (err || reader->runs.has_counts)
		return err;
	return cli_set_error(reader->error, -EINVAL,
			     "no line has a count as perf stat or pmucat stat prints it; the output of --metric-only has none");
}

int cli_read_counts(FILE *file, struct cli_count_sink *sink, struct pmucat_error *error)
{
	struct reader *reader = cli_check_alloc(calloc(1, sizeof(*reader)));
	struct cli_runs *runs = &reader->runs;
	int err;

	reader->input.file = file;
	reader->error = error;
	reader->text_parser.events = &runs->events;
	runs->events.sink = sink;
	cli_init_count_table(&runs->table, &runs->events, error);
	err = read_lines(reader);
	if (reader->tokener)
		json_tokener_free(reader->tokener);
	free_deferred_lines(reader);
	cli_free_count_table(&runs->table);
	cli_free_count_events(&runs->events);
	free(reader->input.buffer);
	free(reader);
	return err;
}
