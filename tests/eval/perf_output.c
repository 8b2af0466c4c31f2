// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "perf_output.h"

constexpr uint64_t NS_PER_SECOND = 1000000000;

struct number {
	char text[96];
};

static struct number format_number(const struct perf_style *style, double value, int decimals,
				   bool is_grouped)
{
	const struct number_locale *locale = style->locale;
	struct number number;
	char digits[48], *end = number.text;
	int whole_length;

	snprintf(digits, sizeof(digits), "%.*f", decimals, value);
	whole_length = (int)strcspn(digits, ".");
	for (int i = 0; digits[i]; i++) {
		int left = whole_length - i;
		bool starts_group = locale->has_lakhs ? left > 2 && left % 2 :
							left > 0 && !(left % 3);

		if (is_grouped && i && starts_group)
			end = stpcpy(end, locale->thousands_mark);
		*end++ = digits[i] == '.' ? locale->decimal_mark : digits[i];
	}
	*end = '\0';
	return number;
}

static struct number format_count(const struct perf_style *style, const struct perf_row *row)
{
	int decimals = style->format == FORMAT_JSON ? 6 : 2 * row->has_decimals;

	if (!row->time_running)
		return (struct number){ .text = "<not counted>" };
	return format_number(style, row->value, decimals, style->format == FORMAT_TEXT);
}

/* -x and -j divide integers. */
static struct number format_integer_running_percent(const struct perf_style *style,
						    const struct perf_row *row)
{
	uint64_t percent = row->time_enabled ? 100 * row->time_running / row->time_enabled : 100;

	return format_number(style, (double)percent, 2, false);
}

static void print_row_timestamp(FILE *stream, const struct perf_row *row, int width)
{
	fprintf(stream, "%*" PRIu64 ".%09" PRIu64, width, row->time / NS_PER_SECOND,
		row->time % NS_PER_SECOND);
}

/* perf cuts the value of a metric at a decimal comma. */
static void print_csv_row(FILE *stream, const struct perf_style *style, const struct perf_row *row)
{
	const char *separator = style->separator;
	bool is_padded = style->version == PERF_6_1;

	if (row->time)
		print_row_timestamp(stream, row, is_padded ? 6 : 0);
	else if (row->is_summary)
		fprintf(stream, "%*s", is_padded ? 16 : 0, "summary");
	if (row->time || row->is_summary)
		fputs(separator, stream);
	if (row->id)
		fprintf(stream, style->has_cpu_count ? "%1$s%2$s2%2$s" : "%s%s", row->id,
			separator);
	if (!row->event) {
		fprintf(stream, "%1$s%1$s%1$s%1$s%2$s%1$s0%1$sstalled cycles per insn\n", separator,
			row->cgroup ? separator : "");
		return;
	}
	fprintf(stream, "%2$s%1$s%3$s%1$s%4$s", separator, format_count(style, row).text, row->unit,
		row->event);
	if (row->cgroup)
		fprintf(stream, "%s%s", separator, row->cgroup);
	if (style->has_variance)
		fprintf(stream, "%s%s%%", separator, format_number(style, 1.25, 2, false).text);
	fprintf(stream, "%s%" PRIu64 "%s%s", separator, row->time_running, separator,
		format_integer_running_percent(style, row).text);
	if (row->has_metric)
		fprintf(stream, "%s%s%sinsn per cycle\n", separator,
			style->locale->decimal_mark == '.' ? "1.75" : "1", separator);
	else
		fprintf(stream, "%s%s\n", separator, separator);
}

static void print_json_row(FILE *stream, const struct perf_style *style, const struct perf_row *row)
{
	struct number metric = format_number(style, 1.75, 6, false);

	/* perf 6.1 leaves out the brace of a further metric, unless it is part of the time. */
	if (row->event || row->time || style->version != PERF_6_1)
		fputc('{', stream);
	if (row->time) {
		fputs("\"interval\" : ", stream);
		print_row_timestamp(stream, row, 0);
		fputs(", ", stream);
	}
	if (row->id)
		fprintf(stream, "\"%s\" : \"%s\", ", style->json_key,
			row->id + (strcmp(style->json_key, "cpu") ? 0 : strlen("CPU")));
	if (style->has_cpu_count)
		fprintf(stream, "\"%s\" : 2, ",
			style->version == PERF_7_2 ? "counters" : "aggregate-number");
	if (row->event) {
		fprintf(stream,
			"\"counter-value\" : \"%s\", \"unit\" : \"%s\", \"event\" : \"%s\", ",
			format_count(style, row).text, row->unit, row->event);
		if (row->cgroup)
			fprintf(stream, "\"cgroup\" : \"%s\", ", row->cgroup);
		if (style->has_variance)
			fprintf(stream, "\"variance\" : %s, ",
				format_number(style, 1.25, 2, false).text);
		fprintf(stream, "\"event-runtime\" : %" PRIu64 ", \"pcnt-running\" : %s",
			row->time_running, format_integer_running_percent(style, row).text);
	}
	if (style->version != PERF_7_2 || row->has_metric)
		fprintf(stream, "%1$s\"metric-value\" : %2$s%3$s%2$s, \"metric-unit\" : \"%4$s\"",
			row->event ? ", " : "", style->version == PERF_6_1 ? "" : "\"", metric.text,
			row->has_metric ? "insn per cycle" : "(null)");
	if (style->version == PERF_7_2 && row->has_metric)
		fputs(", \"metric-threshold\" : \"good\"", stream);
	fputs("}\n", stream);
}

static void print_text_aggregation_id(FILE *stream, const struct perf_style *style, const char *id)
{
	const char *dash = strrchr(id, '-');

	if (style->has_cpu_count)
		fprintf(stream, "%-18s %4d ", id, 2);
	else if (dash)
		fprintf(stream, "%16.*s-%-7s ", (int)(dash - id), id, dash + 1);
	else
		fprintf(stream, "%-6s ", id);
}

static void print_text_row(FILE *stream, const struct perf_style *style, const struct perf_row *row)
{
	if (row->time) {
		print_row_timestamp(stream, row, 6);
		fputc(' ', stream);
	}
	if (row->id)
		print_text_aggregation_id(stream, style, row->id);
	if (row->event)
		fprintf(stream, "%18s %-4s %-32s", format_count(style, row).text, row->unit,
			row->event);
	else
		fprintf(stream, "%49s", "");
	if (row->event && row->cgroup)
		fprintf(stream, " %-*s", style->version == PERF_6_1 ? 0 : 16, row->cgroup);
	if (row->has_metric)
		fprintf(stream, " # %7s  %-25s", format_number(style, 1.75, 2, false).text,
			"insn per cycle");
	else
		fprintf(stream, "%38s", "");
	if (style->has_variance && !row->omits_percent)
		fprintf(stream, "  ( +-%6s%% )", format_number(style, 1.25, 2, false).text);
	if (row->time_running != row->time_enabled && !row->omits_percent)
		fprintf(stream, "  (%s%%)",
			format_number(style,
				      100 * (double)row->time_running / (double)row->time_enabled,
				      2, false)
				.text);
	fputc('\n', stream);
}

void print_perf_row(FILE *stream, const struct perf_style *style, const struct perf_row *row)
{
	if (style->format == FORMAT_CSV)
		print_csv_row(stream, style, row);
	else if (style->format == FORMAT_JSON)
		print_json_row(stream, style, row);
	else
		print_text_row(stream, style, row);
}

void print_perf_footer(FILE *stream, const struct perf_style *style, uint64_t duration)
{
	struct number seconds = format_number(style, (double)duration / NS_PER_SECOND, 9, false);
	struct number small = format_number(style, 0.01, 9, false);

	if (style->has_variance)
		fprintf(stream, "\n %17s +- %s seconds time elapsed  ( +-%6s%% )\n\n", seconds.text,
			small.text, format_number(style, 1.25, 2, false).text);
	else
		fprintf(stream,
			"\n %1$17s seconds time elapsed\n\n %2$17s seconds user\n %2$17s seconds sys\n\n\n",
			seconds.text, small.text);
}
