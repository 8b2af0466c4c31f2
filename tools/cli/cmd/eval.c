// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/metrics.h"
#include "cli/cmd/commands.h"
#include "cli/output/results.h"
#include "cli/perf_stat/reader.h"
#include "import/import.h"

static struct cli_metrics metrics;
static struct cli_results_output output;

static int read_count_file(const char *path, struct cli_count_sink *sink)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;
	struct pmucat_error error;
	int status = CLI_OK;

	if (!file)
		return cli_report_error("%s: %m", path);
	if (cli_read_counts(file, sink, &error))
		status = cli_report_error("%s: %s", file == stdin ? "standard input" : path,
					  error.message);
	if (file != stdin)
		fclose(file);
	return status;
}

static int read_count_files(int path_count, char **paths, struct cli_count_sink *sink)
{
	struct pmucat_error error;
	int status = CLI_OK;

	if (pmucat_results_new(sink->measurement, 0, &sink->results, &error))
		return cli_report_error("%s", error.message);
	for (int i = 0; i < path_count && !status; i++)
		status = read_count_file(paths[i], sink);
	if (!status &&
	    pmucat_results_select_view(sink->results, 0, PMUCAT_PERIOD_ENDED_RUNS, &error))
		status = cli_report_error("%s", error.message);
	pmucat_results_free(sink->results);
	return status;
}

static int print_metric_results(struct cli *cli, bool has_user_counts)
{
	const struct pmucat_figure *value;
	size_t count, missing_count = 0;

	output.stream = stdout;
	output.json = cli->json;
	output.measurement = metrics.measurement;
	cli_print_results(&output);
	for (count = 0; (value = pmucat_measurement_figure(metrics.measurement, count)); count++)
		missing_count += !!value->why;
	if (missing_count && has_user_counts && !metrics.is_user_only)
		cli_warn("some counts are of user mode only; --user computes from those");
	return missing_count == count ? CLI_UNKNOWN : CLI_OK;
}

static int run_eval(struct cli *cli, int argc, char **argv)
{
	bool is_core_wide = metrics.request.options.flags & PMUCAT_FIT_CPU_WIDE;
	struct cli_count_sink sink = {
		.cat = cli->cat,
		.is_cpu_wide = is_core_wide,
		.has_corrected_name = import_is_corrected_event,
	};
	int status;

	if (!metrics.names.count || !argc)
		status = cli_report_usage_error("expected metrics with -M, and at least one file");
	else if (cli->json && output.separator)
		status = cli_report_usage_error("-x and --json exclude each other");
	else
		status = cli_metrics_create_measurement(cli, &metrics, is_core_wide);

	sink.measurement = metrics.measurement;
	if (!status)
		status = read_count_files(argc, argv, &sink);
	if (!status)
		status = print_metric_results(cli, sink.has_unused_user_counts);
	cli_metrics_free(&metrics);
	return status;
}

const struct cli_command cli_cmd_eval = {
	.name = "eval",
	.arguments = "-M NAMES FILE...",
	.summary = "compute metrics from the counts in files",
	.description =
		"The files are from 'perf stat', in any format, or from 'pmucat stat'; '-' is\n"
		"standard input. For counts from another host, name its CPU with --cpu.\n",
	/* clang-format off */
	.option_help =
		METRIC_HELP
		"  --scope task|cpu   the counts are of a task (default), or of whole cores\n"
		"  --smt on|off       whether the cores ran two threads\n"
		"  -x SEPARATOR       print lines with this separator\n",
	/* clang-format on */
	.examples = "  pmucat eval -M ipc counts.csv\n"
		    "  pmucat eval --cpu skylake --scope cpu -M TopdownL2 run-*.json\n",
	.options =
		CLI_OPTION_LIST(METRIC_OPTIONS(&metrics), SCOPE_OPTION(&metrics.request),
				SMT_OPTION(&metrics.request),
				CLI_CALLBACK('x', nullptr, cli_parse_separator, &output.separator)),
	.run = run_eval,
};
