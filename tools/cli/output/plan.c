// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/output/plan.h"
#include "cli/output/results.h"
#include "cli/util/table.h"

#define MAX_COLUMNS	8
#define GAP		2
#define COUNTER_SIZE	sizeof(((struct pmucat_placement *)nullptr)->counter)

/* Consecutive groups that are printed side by side. */
struct block {
	const struct cli_schedule_request *request;
	const struct pmucat_plan *plan;
	size_t first;
	size_t count;
	char (*rows)[COUNTER_SIZE];
	size_t nr_rows;
};

static const char *get_event_label(const struct cli_schedule_request *request,
				   const struct pmucat_placement *assignment)
{
	if (assignment->code.flags & PMUCAT_COMPANION)
		return "(companion)";
	return request->events.strings[assignment->input];
}

static void print_tsv(const struct cli_schedule_request *request, const struct pmucat_plan *plan)
{
	size_t count;

	for (size_t group = 0; group < pmucat_plan_groups(plan); group++) {
		const struct pmucat_placement *assignments = pmucat_plan_group(plan, group, &count);

		for (size_t i = 0; i < count; i++)
			printf("%zu\t%s\t0x%llx\t%s\n", group + 1,
			       get_event_label(request, &assignments[i]),
			       assignments[i].code.config, assignments[i].counter);
	}
}

/* Drops the extra registers, so that "counter 0, OFFCORE_RSP_1" is in the row "counter 0". */
static void get_counter_name(const struct pmucat_placement *assignment, char *row)
{
	const char *source = assignment->counter;

	while (source && *source) {
		if (*source == ',')
			source = strstr(source, " / ");
		else
			*row++ = *source++;
	}
	*row = '\0';
}

/* Several events of a group may have no counter, so @occurrence selects among equal rows. */
static const char *find_counter_event(const struct block *block, size_t group, const char *row,
				      size_t occurrence)
{
	size_t count;
	const struct pmucat_placement *assignments = pmucat_plan_group(block->plan, group, &count);
	char row_name[COUNTER_SIZE];

	for (size_t i = 0; i < count; i++) {
		get_counter_name(&assignments[i], row_name);
		if (!strcmp(row, row_name) && !occurrence--)
			return get_event_label(block->request, &assignments[i]);
	}
	return nullptr;
}

static int compare_row_names(const void *a, const void *b)
{
	return strverscmp(a, b);
}

static bool append_plan_group(struct block *block, size_t *width, size_t *row_width,
			      size_t max_width)
{
	size_t column_width = strlen("GROUP 1000"), count;
	const struct pmucat_placement *assignments;

	assignments = pmucat_plan_group(block->plan, block->first + block->count, &count);
	if (!assignments || block->count == MAX_COLUMNS)
		return false;
	cli_grow_array(&block->rows, block->nr_rows, count);
	for (size_t i = 0; i < count; i++) {
		get_counter_name(&assignments[i], block->rows[block->nr_rows + i]);
		*row_width = MAX(*row_width, strlen(block->rows[block->nr_rows + i]));
		column_width = MAX(column_width,
				   strlen(get_event_label(block->request, &assignments[i])));
	}
	*width += GAP + column_width;
	if (block->count && *row_width + *width > max_width)
		return false;
	block->nr_rows += count;
	block->count++;
	return true;
}

static void print_counter_table(struct block *block)
{
	struct cli_column columns[MAX_COLUMNS + 1] = { { .title = "COUNTER", .is_bold = true } };
	char titles[MAX_COLUMNS][32];
	const char *cells[MAX_COLUMNS + 1];
	struct cli_table *table;
	size_t occurrence = 0;

	for (size_t i = 0; i < block->count; i++) {
		snprintf(titles[i], sizeof(*titles), "GROUP %zu", block->first + i + 1);
		columns[i + 1].title = titles[i];
	}
	table = cli_table_new(columns, block->count + 1);
	if (block->nr_rows)
		qsort(block->rows, block->nr_rows, COUNTER_SIZE, compare_row_names);
	for (size_t row = 0; row < block->nr_rows; row++) {
		bool is_repeated = row && !strcmp(block->rows[row], block->rows[row - 1]);
		bool is_used = false;

		occurrence = is_repeated ? occurrence + 1 : 0;
		cells[0] = block->rows[row];
		for (size_t i = 0; i < block->count; i++) {
			const char *event = find_counter_event(block, block->first + i,
							       block->rows[row], occurrence);

			cells[i + 1] = event ?: "-";
			is_used |= !!event;
		}
		if (is_used)
			cli_table_add_row_array(table, cells);
	}
	cli_table_finish(table);
	putchar('\n');
}

void cli_print_plan_table(const struct cli_schedule_request *request,
			  const struct pmucat_plan *plan)
{
	struct block block = { .request = request, .plan = plan };
	size_t max_width = cli_get_terminal_width(stdout);

	if (!cli_is_terminal(stdout)) {
		print_tsv(request, plan);
		return;
	}
	for (; block.first < pmucat_plan_groups(plan); block.first += block.count) {
		size_t width = 0, row_width = strlen("COUNTER");

		block.count = 0;
		block.nr_rows = 0;
		while (append_plan_group(&block, &width, &row_width, max_width))
			;
		print_counter_table(&block);
	}
	free(block.rows);
}

void cli_json_add_plan_metrics(struct pmucat_measurement *measurement, struct json_object *document)
{
	struct json_object *array = cli_json_add_array(document, "metrics"), *object, *groups;
	const struct pmucat_figure *value;

	for (size_t index = 0; (value = pmucat_measurement_figure(measurement, index)); index++) {
		object = cli_json_add_object(array, nullptr);
		cli_json_add_string(object, "name", value->metric->name);
		cli_json_add_string(object, "pmu", value->pmu);
		groups = cli_json_add_array(object, "groups");
		for (size_t i = 0; i < value->nr_groups; i++)
			cli_json_add_integer(groups, nullptr, value->groups[i]);
		cli_json_add_bool(object, "split", value->is_split);
		cli_json_add_string(object, "why", value->is_pending ? nullptr : value->why);
	}
}

void cli_print_plan_metrics(struct pmucat_measurement *measurement, FILE *stream)
{
	const struct pmucat_figure *value;
	char list[PMUCAT_MAX_GROUP * sizeof(", 4294967295")];

	for (size_t index = 0; (value = pmucat_measurement_figure(measurement, index)); index++) {
		[[CLI_AUTO_FREE]] char *name = cli_format_metric_name(value);
		char *end = list;

		for (size_t i = 0; i < value->nr_groups; i++)
			end += sprintf(end, "%s%u", i ? ", " : "", value->groups[i] + 1);
		if (value->why && !value->is_pending)
			cli_print_paragraph(stream, name, "no value, as %s.", value->why);
		else if (value->nr_groups)
			cli_print_paragraph(stream, name, "%s %s.",
					    value->is_split ? "split over groups" : "group", list);
		else
			cli_print_paragraph(stream, name, "needs no count.");
	}
}
