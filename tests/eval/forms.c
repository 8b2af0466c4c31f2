// SPDX-License-Identifier: GPL-2.0
/*
 * Seeded property: known counts give the same metrics in every form that perf prints. With a line
 * removed or repeated, each metric has the right value or a reason.
 *
 * Usage: eval-forms [FILE_COUNT]. PMUCAT_PATH must have skylakex and alderlake.
 */
#include "../common/checks.h"
#include "cli/perf_stat/reader.h"
#include "cli/util/format.h"
#include "perf_output.h"

constexpr int DEFAULT_FILE_COUNT = 1500;
constexpr int MUTATIONS_PER_FILE = 4;
constexpr int CPU_COUNT = 4; /* or threads */
constexpr int INSTANCE_COUNT = 2;
constexpr int MAX_INTERVALS = 4;
constexpr int MAX_CGROUPS = 3;
constexpr int MAX_REPORTED_FAILURES = 2;
constexpr int MAX_LINES = 4096;
constexpr double CACHE_LINES_PER_MIB = 16384;
constexpr double TOLERANCE = 1 / 1e9;

enum event { CYCLES, INSTRUCTIONS, READS, WRITES, EVENT_COUNT };

static const struct mode {
	const char *json_key;
	const char *id_format;
	int target_count;
	enum perf_version first_version;
} modes[] = {
	{ .target_count = 1 },
	{ .json_key = "thread", .target_count = CPU_COUNT },
	{ .json_key = "cpu", .id_format = "CPU%d", .target_count = CPU_COUNT },
	{ .json_key = "core", .id_format = "S0-D0-C%d", .target_count = 2 },
	{ .json_key = "die", .id_format = "S%d-D0", .target_count = 2 },
	{ .json_key = "socket", .id_format = "S%d", .target_count = 2 },
	{ .json_key = "node", .id_format = "N%d", .target_count = 1 },
	{ .json_key = "cluster",
	  .id_format = "S0-D0-CLS%d",
	  .target_count = 2,
	  .first_version = PERF_6_12 },
	{ .json_key = "cache",
	  .id_format = "S0-D0-L3-ID%d",
	  .target_count = 2,
	  .first_version = PERF_6_12 },
};

#define GLOBAL_MODE (&modes[0])
#define THREAD_MODE (&modes[1])
#define CPU_MODE    (&modes[2])

static const struct number_locale locales[] = {
	{ .thousands_mark = "", .decimal_mark = '.' },
	{ .thousands_mark = ",", .decimal_mark = '.' },
	{ .thousands_mark = ".", .decimal_mark = ',' },
	{ .thousands_mark = "\u202f", .decimal_mark = ',' },
	{ .thousands_mark = "\u00a0", .decimal_mark = ',' },
	{ .thousands_mark = "\u2019", .decimal_mark = '.' },
	{ .thousands_mark = ",", .decimal_mark = '.', .has_lakhs = true },
};

static const char *const separators[] = { ",", ",", ";", "\t", "|", " ", ":", " | " };
static const char *const thread_names[] = {
	"worker",   "#1 io", "12,sort",      "7;x", "kworker/0:1", "a\"b\\",  "{", "CPU0", "S0,2",
	"5 cycles", "a-1 b", "# started on", "",    "1.5,x",       "summary",
};

static const char *const program_lines[] = {
	"", "3 shards; 2 replicas", "1;zstd;done;4096;183220", "12 instructions", "{", "1,2,3",
};

/* In the second set, the last cgroup is inside the first. */
static const char *const cgroup_sets[][MAX_CGROUPS] = {
	{ "web.slice", "user-1000", "system.slice/db" },
	{ "/a", "/ab", "/a/b" },
};

struct scenario {
	struct perf_style style;
	const struct mode *mode;
	char ids[CPU_COUNT][32];
	const char *const *cgroups; /* or nullptr */
	int run_count;
	int interval_count; /* 0 without -I */
	int percent;        /* of multiplexing */
	int name_variant;
	bool is_hybrid;
	bool is_system_wide;
	bool has_uncore;
	bool splits_instances;
	bool has_duration_event;
	bool has_second_group;
	bool has_further_metric;
	bool has_summary;
	bool labels_summary;
	bool has_run_header;
	bool has_program_output;
};

struct run {
	uint64_t end_times[MAX_INTERVALS];
	/* An uncore event has the counts of its instances in place of the cgroups'. */
	double counts[MAX_INTERVALS][EVENT_COUNT][MAX_CGROUPS][CPU_COUNT];
	int big_core_percents[MAX_INTERVALS][CPU_COUNT];
};

struct count_line {
	size_t start;
	size_t end;
	int run_index;
	bool is_idle_thread;
	bool is_only_line; /* of its event and group, in a run of at most one interval */
};

struct output {
	FILE *stream;
	char *text;
	size_t length;
	struct count_line lines[MAX_LINES];
	int line_count;
	double totals[EVENT_COUNT];
	double duration;
};

/* The intervals from @first to before @end, as one block of lines. */
struct block {
	const struct scenario *scenario;
	const struct run *run;
	int run_index;
	int first;
	int end;
	bool is_summary;
	struct output *output;
};

static unsigned short seed[3] = { 2, 3, 5 };

static int get_random_below(size_t limit)
{
	return (int)((nrand48(seed) >> 4) % limit);
}

static void pick_aggregation_mode(struct scenario *scenario)
{
	do
		scenario->mode = &modes[get_random_below(3) ? get_random_below(3) :
							      get_random_below(ARRAY_SIZE(modes))];
	while (scenario->mode->first_version > scenario->style.version);
	scenario->style.json_key = scenario->mode->json_key;
	scenario->style.has_cpu_count = scenario->mode > CPU_MODE;
	for (int i = 0; i < CPU_COUNT && scenario->mode != GLOBAL_MODE; i++) {
		if (scenario->mode == THREAD_MODE)
			snprintf(scenario->ids[i], sizeof(*scenario->ids), "%s-%d",
				 thread_names[get_random_below(ARRAY_SIZE(thread_names))], 700 + i);
		else
			snprintf(scenario->ids[i], sizeof(*scenario->ids),
				 scenario->mode->id_format, i);
	}
}

static struct scenario generate_scenario(void)
{
	struct scenario scenario = { };

	scenario.style.version = get_random_below(PERF_VERSION_COUNT);
	scenario.style.format = get_random_below(FORMAT_COUNT);
	scenario.style.locale = &locales[get_random_below(ARRAY_SIZE(locales))];
	scenario.style.separator = separators[get_random_below(ARRAY_SIZE(separators))];
	pick_aggregation_mode(&scenario);
	scenario.is_system_wide = scenario.mode >= CPU_MODE || get_random_below(2);
	scenario.is_hybrid = !scenario.is_system_wide && get_random_below(2);
	if (scenario.is_system_wide && scenario.mode != THREAD_MODE) {
		if (!get_random_below(3))
			scenario.cgroups = cgroup_sets[get_random_below(ARRAY_SIZE(cgroup_sets))];
		scenario.has_uncore = !scenario.cgroups && get_random_below(2);
	}
	/* -A stopped merging instances after 6.1. */
	scenario.splits_instances = !get_random_below(3) || (scenario.mode == CPU_MODE &&
							     scenario.style.version != PERF_6_1);
	scenario.run_count = get_random_below(2) ? 1 : 2 + get_random_below(2);
	scenario.interval_count = get_random_below(2) ? 0 : 1 + get_random_below(MAX_INTERVALS);
	scenario.style.has_variance = !scenario.interval_count && !get_random_below(3);
	scenario.percent = scenario.is_hybrid || get_random_below(2) ?
				   100 :
				   25 * (1 + get_random_below(3));
	scenario.name_variant = get_random_below(3);
	scenario.has_duration_event = get_random_below(2) || (!scenario.interval_count &&
							      scenario.style.format != FORMAT_TEXT);
	scenario.has_second_group = !get_random_below(4);
	scenario.has_further_metric = !get_random_below(3);
	scenario.has_summary = !get_random_below(3);
	scenario.labels_summary = scenario.has_summary && get_random_below(3);
	/* perf prints the header with -o, except with -j after 6.1. */
	scenario.has_run_header = get_random_below(2) && (scenario.style.format != FORMAT_JSON ||
							  scenario.style.version == PERF_6_1);
	/* Without a header, one timestamp a run may as well be the intervals of one run. */
	if (scenario.interval_count == 1 && !scenario.has_run_header)
		scenario.run_count = 1;
	scenario.has_program_output = !scenario.has_run_header && get_random_below(2);
	return scenario;
}

static void generate_interval_counts(const struct scenario *scenario, struct run *run, int interval,
				     int cpu)
{
	bool is_idle = scenario->mode == THREAD_MODE && cpu && !get_random_below(6);
	/* Without --per-thread, the task is one target. */
	int percent = cpu && scenario->mode == GLOBAL_MODE ? run->big_core_percents[interval][0] :
							     25 * get_random_below(5);

	if (!interval && !cpu)
		percent = percent ?: 100;
	run->big_core_percents[interval][cpu] = scenario->is_hybrid ? percent : 100;
	if (is_idle || !run->big_core_percents[interval][cpu])
		return;
	for (int event = 0; event < EVENT_COUNT; event++)
		for (int i = 0; i < MAX_CGROUPS; i++)
			run->counts[interval][event][i][cpu] =
				(event < READS ? 12 : CACHE_LINES_PER_MIB) *
				(1 + get_random_below(get_random_below(2) ? 90 : 9000000));
}

static struct run generate_run_counts(const struct scenario *scenario)
{
	struct run run = { };
	int count = scenario->interval_count ?: 1;

	for (int i = 0; i < count; i++) {
		run.end_times[i] = (i ? run.end_times[i - 1] : 0) + 400 * get_random_below(1000) +
				   (i && i == count - 1 ? 400000000 : 1000000000);
		for (int cpu = 0; cpu < CPU_COUNT; cpu++)
			generate_interval_counts(scenario, &run, i, cpu);
	}
	return run;
}

static uint64_t get_intervals_duration(const struct run *run, int first, int end)
{
	return run->end_times[end - 1] - (first ? run->end_times[first - 1] : 0);
}

static void print_and_record_row(const struct block *block, int target, struct perf_row row,
				 bool is_only_line)
{
	const struct scenario *scenario = block->scenario;
	struct output *output = block->output;
	struct count_line *line = &output->lines[output->line_count];
	bool has_time = scenario->interval_count && !block->is_summary;
	bool has_further_metric = row.has_metric && scenario->has_further_metric;

	if (scenario->mode == THREAD_MODE && scenario->is_system_wide && !row.value)
		return;
	row.time = has_time ? block->run->end_times[block->first] : 0;
	row.is_summary = !has_time && scenario->labels_summary;
	row.id = scenario->mode == GLOBAL_MODE ? nullptr : scenario->ids[target];
	row.omits_percent = has_further_metric;
	line->start = ftell(output->stream);
	print_perf_row(output->stream, &scenario->style, &row);
	line->end = ftell(output->stream);
	line->run_index = block->run_index;
	line->is_idle_thread = !row.value && !*row.unit && !block->is_summary;
	line->is_only_line = is_only_line && scenario->interval_count <= 1;
	output->line_count++;
	row.event = nullptr;
	row.omits_percent = false;
	if (has_further_metric)
		print_perf_row(output->stream, &scenario->style, &row);
}

/* @cgroup is an instance for an uncore event. Sets the value and the times on the big cores. */
static void accumulate_row_counts(const struct block *block, enum event event, int cgroup,
				  int target, struct perf_row *row)
{
	int cpus_per_target = CPU_COUNT / block->scenario->mode->target_count;

	for (int i = block->first; i < block->end; i++) {
		for (int cpu = target * cpus_per_target; cpu < (target + 1) * cpus_per_target;
		     cpu++) {
			double count = block->run->counts[i][event][cgroup][cpu];
			int big_core_percent = block->run->big_core_percents[i][cpu];
			uint64_t duration = count || !big_core_percent ?
						    get_intervals_duration(block->run, i, i + 1) :
						    0;

			row->value += count;
			row->time_enabled += duration;
			row->time_running += duration * block->scenario->percent *
					     big_core_percent / 10000;
		}
	}
}

static void print_core_event_rows(const struct block *block, enum event event, int cgroup,
				  int target)
{
	static const char *const names[][3] = {
		[CYCLES] = { "cycles", "CPU_CLK_UNHALTED.THREAD", "cpu/event=0x3c,umask=0x0/" },
		[INSTRUCTIONS] = { "instructions", "inst_retired.any", "cpu/instructions/" },
	};
	const struct scenario *scenario = block->scenario;
	struct perf_row row = { .event = names[event][scenario->name_variant], .unit = "" };
	bool is_only_line = scenario->mode->target_count == 1 && !scenario->cgroups;
	uint64_t big_core_time;
	char name[64];

	row.cgroup = scenario->cgroups ? scenario->cgroups[cgroup] : nullptr;
	accumulate_row_counts(block, event, cgroup, target, &row);
	row.has_metric = event == INSTRUCTIONS && row.value;
	if (!scenario->is_hybrid) {
		print_and_record_row(block, target, row, is_only_line);
		return;
	}
	big_core_time = row.time_running;
	row.value *= big_core_time ? (double)row.time_enabled / (double)big_core_time : 0;
	row.event = name;
	snprintf(name, sizeof(name), "cpu_core/%s/", names[event][0]);
	print_and_record_row(block, target, row, is_only_line);
	snprintf(name, sizeof(name), "cpu_atom/%s/", names[event][0]);
	row.time_running = row.time_enabled - big_core_time;
	row.value = row.time_running ? 12345 : 0;
	print_and_record_row(block, target, row, is_only_line);
}

static void format_uncore_name(const struct scenario *scenario, enum event event, int instance,
			       char *name, size_t size)
{
	static const char *const names[][3] = {
		[READS] = { "cas_count_read", "UNC_M_CAS_COUNT.RD", "event=0x4,umask=0x3" },
		[WRITES] = { "cas_count_write", "UNC_M_CAS_COUNT.WR", "event=0x4,umask=0xc" },
	};
	const char *terms = names[event][scenario->name_variant];

	if (!scenario->splits_instances)
		snprintf(name, size, scenario->name_variant == 1 ? "%s" : "uncore_imc/%s/", terms);
	else if (scenario->name_variant == 1 && scenario->style.version != PERF_7_2)
		snprintf(name, size, "%s [uncore_imc_%d]", terms, instance);
	else
		snprintf(name, size, "uncore_imc_%d/%s/", instance, terms);
}

static void print_uncore_rows(const struct block *block, enum event event, int target)
{
	const struct scenario *scenario = block->scenario;
	bool is_scaled = !scenario->name_variant;
	struct perf_row row = { };
	char name[64];

	for (int instance = 0; instance < INSTANCE_COUNT; instance++) {
		accumulate_row_counts(block, event, instance, target, &row);
		if (!scenario->splits_instances && instance < INSTANCE_COUNT - 1)
			continue;
		format_uncore_name(scenario, event, instance, name, sizeof(name));
		row.event = name;
		row.unit = is_scaled ? "MiB" : "";
		row.has_decimals = is_scaled;
		row.value /= is_scaled ? CACHE_LINES_PER_MIB : 1;
		print_and_record_row(block, target, row,
				     scenario->mode->target_count == 1 &&
					     !scenario->splits_instances);
		row = (struct perf_row){ };
	}
}

static void print_duration_row(const struct block *block, int target)
{
	const struct scenario *scenario = block->scenario;
	uint64_t duration = target ? 0 :
				     get_intervals_duration(block->run, block->first, block->end);
	struct perf_row row = { .event = "duration_time",
				.unit = "ns",
				.cgroup = scenario->cgroups ? scenario->cgroups[0] : nullptr,
				.value = (double)duration,
				.time_enabled = duration,
				.time_running = duration };

	if (!target || (scenario->style.version == PERF_6_1 && scenario->style.has_cpu_count))
		print_and_record_row(block, target, row, true);
}

static void print_event_rows(const struct block *block, int column, int cgroup, int target)
{
	const struct scenario *scenario = block->scenario;

	if (column < READS)
		print_core_event_rows(block, column, cgroup, target);
	else if (column < EVENT_COUNT && scenario->has_uncore)
		print_uncore_rows(block, column, target);
	else if (column == EVENT_COUNT && scenario->has_second_group)
		print_core_event_rows(block, CYCLES, cgroup, target);
	else if (column > EVENT_COUNT && scenario->has_duration_event && !cgroup)
		print_duration_row(block, target);
}

/* perf orders the lines by core or socket first, but by event before CPU or thread. */
static void print_interval_block(const struct block *block)
{
	const struct scenario *scenario = block->scenario;
	int target_count = scenario->mode->target_count, column_count = EVENT_COUNT + 2;
	/* perf 6.1 sorts threads by their counts. */
	bool is_sorted = scenario->mode == THREAD_MODE && scenario->style.version == PERF_6_1;
	int rotation = is_sorted ? get_random_below(target_count) : 0;

	if (scenario->has_program_output)
		fprintf(block->output->stream, "%s\n",
			program_lines[get_random_below(ARRAY_SIZE(program_lines))]);
	if (scenario->style.format == FORMAT_TEXT &&
	    (block->is_summary || !scenario->interval_count))
		fprintf(block->output->stream, "\n Performance counter stats for %s:\n\n",
			scenario->is_system_wide ? "'system wide'" : "process id '700'");
	else if (scenario->style.format == FORMAT_TEXT && !block->first)
		fputs("#           time             counts unit events\n", block->output->stream);
	for (int cgroup = 0; cgroup < (scenario->cgroups ? MAX_CGROUPS : 1); cgroup++) {
		for (int i = 0; i < target_count * column_count; i++) {
			if (scenario->style.has_cpu_count)
				print_event_rows(block, i % column_count, cgroup, i / column_count);
			else
				print_event_rows(block, i / target_count, cgroup,
						 (i + rotation) % target_count);
		}
	}
	if (scenario->style.format == FORMAT_TEXT &&
	    (block->is_summary || !scenario->interval_count))
		print_perf_footer(block->output->stream, &scenario->style,
				  get_intervals_duration(block->run, block->first, block->end));
}

static void accumulate_run_totals(const struct scenario *scenario, const struct run *run,
				  struct output *output)
{
	int interval_count = scenario->interval_count ?: 1, cgroup_count = 1;

	if (scenario->cgroups)
		cgroup_count = scenario->cgroups == cgroup_sets[1] ? MAX_CGROUPS - 1 : MAX_CGROUPS;
	for (int event = 0; event < EVENT_COUNT; event++)
		for (int i = 0; i < interval_count * CPU_COUNT; i++)
			for (int j = 0; j < (event < READS ? cgroup_count : INSTANCE_COUNT); j++)
				output->totals[event] +=
					run->counts[i / CPU_COUNT][event][j][i % CPU_COUNT];
	output->duration += (double)get_intervals_duration(run, 0, interval_count) / 1e9;
}

static void generate_and_print_runs(const struct scenario *scenario, struct output *output)
{
	int interval_count = scenario->interval_count ?: 1;

	output->stream = cli_check_alloc(open_memstream(&output->text, &output->length));
	for (int index = 0; index < scenario->run_count; index++) {
		struct run run = generate_run_counts(scenario);
		struct block block = {
			.scenario = scenario, .run = &run, .run_index = index, .output = output
		};

		if (scenario->has_run_header)
			fputs("# started on Mon Jan  4 09:00:00 2027\n\n", output->stream);
		for (block.end = 1; block.end <= interval_count; block.end++) {
			block.first = block.end - 1;
			print_interval_block(&block);
		}
		block.first = 0;
		block.end = interval_count;
		block.is_summary = true;
		if (scenario->interval_count && scenario->has_summary)
			print_interval_block(&block);
		accumulate_run_totals(scenario, &run, output);
	}
	fclose(output->stream);
}

enum outcome { CORRECT, REFUSED, INCORRECT, OUTCOME_COUNT };

static enum outcome compare_metrics_with_totals(struct pmucat_measurement *measurement,
						const struct scenario *scenario,
						const struct output *output,
						struct pmucat_error *error)
{
	const double *totals = output->totals;
	const double expected_values[] = {
		totals[INSTRUCTIONS] / scenario->run_count,
		totals[CYCLES] / scenario->run_count,
		totals[INSTRUCTIONS] / totals[CYCLES],
		64 * (totals[READS] + totals[WRITES]) / output->duration / 1e6,
	};
	const struct pmucat_figure *metric_value;
	enum outcome outcome = CORRECT;

	for (size_t i = 0; (metric_value = pmucat_measurement_figure(measurement, i)); i++) {
		double ratio = metric_value->value / expected_values[i];

		if (!metric_value->why && ratio > 1 - TOLERANCE && ratio < 1 + TOLERANCE)
			continue;
		snprintf(error->message, sizeof(error->message), "%s: expected %.12g, got %.12g %s",
			 metric_value->metric->name, expected_values[i], metric_value->value,
			 metric_value->why ?: "");
		if (!metric_value->why)
			return INCORRECT;
		outcome = REFUSED;
	}
	return outcome;
}

static struct pmucat *server, *hybrid;

static enum outcome parse_and_compare_metrics(const struct scenario *scenario,
					      const struct output *output, char *text,
					      struct pmucat_error *error)
{
	static const char *const metrics[][4] = {
		{ "instruction-count", "cycle-count", "ipc", "memory-bandwidth" },
		{ "alderlake-core::instruction-count", "alderlake-core::cycle-count",
		  "alderlake-core::ipc" },
	};
	struct pmucat_request options = { .metrics = metrics[scenario->is_hybrid],
					  .nr_metrics = 3 + scenario->has_uncore };
	struct cli_count_sink sink = { .cat = scenario->is_hybrid ? hybrid : server };
	FILE *file = cli_check_alloc(fmemopen(text, strlen(text), "r"));
	enum outcome outcome = REFUSED;

	if (pmucat_measurement_new(sink.cat, &options, &sink.measurement, error) ||
	    pmucat_results_new(sink.measurement, 0, &sink.results, error))
		outcome = INCORRECT;
	else if (!cli_read_counts(file, &sink, error) &&
		 !pmucat_results_select_view(sink.results, 0, PMUCAT_PERIOD_ENDED_RUNS, error))
		outcome = compare_metrics_with_totals(sink.measurement, scenario, output, error);
	pmucat_results_free(sink.results);
	pmucat_measurement_free(sink.measurement);
	fclose(file);
	return outcome;
}

static bool has_unseparated_runs(const struct scenario *scenario)
{
	return scenario->run_count > 1 && !scenario->has_run_header && !scenario->interval_count &&
	       scenario->style.format != FORMAT_TEXT;
}

/* Without its zero counts, perf -a --per-thread may give each run and group other threads. */
static bool may_scenario_be_refused(const struct scenario *scenario)
{
	return scenario->mode == THREAD_MODE && scenario->is_system_wide &&
	       has_unseparated_runs(scenario);
}

/* Whether perf itself could have printed the file without @line, for other counts. */
static bool is_removal_undetectable(const struct scenario *scenario, const struct output *output,
				    const struct count_line *line)
{
	/* That run then has other events, and so is another pass or other groups. */
	if (line->is_only_line && scenario->run_count > 1)
		return true;
	if (scenario->mode != THREAD_MODE)
		return false;
	/* perf -a --per-thread leaves out a zero count. A header or a zero count rules that out. */
	if (!scenario->is_system_wide && scenario->style.format == FORMAT_TEXT &&
	    !scenario->interval_count)
		return false;
	for (int i = 0; i < output->line_count; i++)
		if (&output->lines[i] != line && output->lines[i].is_idle_thread &&
		    output->lines[i].run_index == line->run_index)
			return false;
	return true;
}

struct stats {
	int intact[OUTCOME_COUNT];
	int removed[OUTCOME_COUNT];
	int repeated[OUTCOME_COUNT];
	int undetectable_count;
	int failure_count;
};

static void report_failure(struct stats *stats, const char *change, char *text,
			   const struct pmucat_error *error)
{
	if (stats->failure_count++ >= MAX_REPORTED_FAILURES)
		return;
	diag("%s: %s, from:", change, error->message);
	for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
		diag("%.*s", (int)strcspn(line, "\n"), line);
}

static void test_removed_or_repeated_line(const struct scenario *scenario,
					  const struct output *output, bool removes,
					  struct stats *stats)
{
	const struct count_line *line = &output->lines[get_random_below(output->line_count)];
	struct pmucat_error error;
	enum outcome outcome;
	char *text;

	if (removes && is_removal_undetectable(scenario, output, line)) {
		stats->undetectable_count++;
		return;
	}
	if (asprintf(&text, "%.*s%s", (int)(removes ? line->start : line->end), output->text,
		     output->text + (removes ? line->end : line->start)) < 0)
		abort();
	outcome = parse_and_compare_metrics(scenario, output, text, &error);
	(removes ? stats->removed : stats->repeated)[outcome]++;
	if (outcome == INCORRECT)
		report_failure(stats, removes ? "a line removed" : "a line repeated", text, &error);
	free(text);
}

static void test_random_scenario(struct stats *stats)
{
	struct scenario scenario = generate_scenario();
	struct output *output = cli_check_alloc(calloc(1, sizeof(*output)));
	struct pmucat_error error;
	enum outcome outcome;

	generate_and_print_runs(&scenario, output);
	outcome = parse_and_compare_metrics(&scenario, output, output->text, &error);
	if (outcome == REFUSED && !may_scenario_be_refused(&scenario))
		outcome = INCORRECT;
	stats->intact[outcome]++;
	if (outcome == INCORRECT)
		report_failure(stats, "intact", output->text, &error);
	for (int i = 0; i < MUTATIONS_PER_FILE && outcome == CORRECT; i++)
		test_removed_or_repeated_line(&scenario, output, i % 2, stats);
	free(output->text);
	free(output);
}

int main(int argc, char **argv)
{
	long file_count = argc > 1 ? strtol(argv[1], nullptr, 10) : DEFAULT_FILE_COUNT;
	struct stats stats = { };

	server = cli_check_alloc(pmucat_open_cpu(PMUCAT_LOCAL, "skylakex"));
	hybrid = cli_check_alloc(pmucat_open_cpu(PMUCAT_LOCAL, "alderlake"));
	begin_checks();
	for (long i = 0; i < file_count; i++)
		test_random_scenario(&stats);
	check_eq(0, stats.intact[INCORRECT],
		 "%d files give their metrics; %d of appended -a --per-thread runs are refused",
		 stats.intact[CORRECT], stats.intact[REFUSED]);
	check_eq(0, stats.removed[INCORRECT],
		 "without a line, %d give the right values and %d a reason; %d are undetectable",
		 stats.removed[CORRECT], stats.removed[REFUSED], stats.undetectable_count);
	check_eq(0, stats.repeated[INCORRECT],
		 "with a line repeated, %d give the right values and %d a reason",
		 stats.repeated[CORRECT], stats.repeated[REFUSED]);
	pmucat_close(server);
	pmucat_close(hybrid);
	return end_checks();
}
