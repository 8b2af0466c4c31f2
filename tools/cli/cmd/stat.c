// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <limits.h>

#include "cli/args/metrics.h"
#include "cli/cmd/commands.h"
#include "cli/output/file.h"
#include "cli/output/results.h"
#include "cli/output/schedule.h"
#include "cli/process/stdin_replay.h"
#include "cli/process/workload.h"
#include "cli/util/host.h"

#define MAX_INTERVAL_MS	86400000
#define MIN_INTERVAL_MS	10

static struct cli_metrics metrics;
static struct cli_results_output output;
static struct cli_workload workload;
static struct pmucat_target target;
static struct cli_output_file output_file;
static const char *output_path;
static unsigned int target_pid, interval_ms;
static double start_time; /* of the current run */
static bool is_cpu_wide, is_exact;
static bool has_value; /* of a requested event or metric, in any report */

static int parse_event_option(const char *value, void *data)
{
	return cli_read_event_args(1, (char **)&value, PMUCAT_MAX_PLAN, &metrics.request.events);
}

static int validate_options(struct cli *cli, int argc)
{
	is_cpu_wide |= !!target.cpus;
	target.pid = (int)target_pid;
	if (cli->cpu)
		return cli_report_usage_error("stat counts on the host, so it takes no --cpu; -C selects CPUs");
	if (is_cpu_wide && target.pid)
		return cli_report_usage_error("-p excludes -a and -C");
	if (!argc && !is_cpu_wide && !target.pid)
		return cli_report_usage_error("expected a command to count, or -a, -C or -p");
	if (is_exact && (!argc || interval_ms))
		return cli_report_usage_error("--exact runs a command once for each group, so it %s",
					      argc ? "excludes -I" : "needs a command");
	if (interval_ms && interval_ms < MIN_INTERVAL_MS)
		return cli_report_usage_error("-I takes at least %u ms, not %u", MIN_INTERVAL_MS,
					      interval_ms);
	if (cli->json && output.separator)
		return cli_report_usage_error("-x and --json exclude each other");
	return CLI_OK;
}

static int select_default_events(struct cli *cli)
{
	const char *events = is_cpu_wide ? "cpu-clock,page-faults,duration_time" :
					   "task-clock,page-faults,duration_time";

	if (metrics.names.count || metrics.request.events.count)
		return CLI_OK;
	if (parse_event_option(events, nullptr))
		return CLI_ERROR;

	/* A JSON document lists the same metrics on every host, with a reason if one is missing. */
	if (cli_has_core_pmu(cli) || output.json)
		return cli_parse_metric_names("ipc,topdown", &metrics);
	cli_warn("the host has no hardware PMU, so only software events are counted");
	return CLI_OK;
}

static int reject_other_cpu_events(const struct cli_schedule_request *request)
{
	for (size_t i = 0; i < request->events.count; i++) {
		const struct pmucat_code *config = &request->configs[i];

		if (config->type == PMUCAT_TYPE_NONE && config->nr_configs &&
		    !(config->flags & PMUCAT_NO_ATTR))
			return cli_report_negative("%s is another CPU's event, and would count something else here",
						   request->events.strings[i]);
	}
	return CLI_OK;
}

/* A plan with an unknown status is accepted: the running times show what the kernel scheduled. */
static int create_plan(struct cli *cli, size_t *group_count)
{
	bool is_core_wide = is_cpu_wide && pmucat_target_is_core_wide(&target);
	const struct pmucat_plan *plan;
	struct cli_schedule_result result;
	int status;

	cli_expand_hybrid_events(cli, &metrics.request.events);
	metrics.request.options.flags |= is_cpu_wide ? PMUCAT_FIT_CPU_WIDE : 0;
	metrics.measure_flags |= PMUCAT_MEASURE_SKIP_UNSUPPORTED;
	metrics.measure_flags |= is_cpu_wide && !target.cpus ? 0 : PMUCAT_MEASURE_PART;
	status = cli_metrics_create_measurement(cli, &metrics, is_core_wide);
	if (!status)
		status = reject_other_cpu_events(&metrics.request);
	if (!status)
		status = cli_metrics_create_plan(cli, &metrics, &plan);
	if (status)
		return status;
	*group_count = pmucat_plan_groups(plan);
	result = cli_plan_to_schedule_result(plan);
	if (result.status != PMUCAT_CONFLICT ||
	    !pmucat_measurement_event(metrics.measurement, 0)->is_listed)
		return CLI_OK;
	cli_print_schedule_failure(&metrics.request, &result, stderr);
	return CLI_NEGATIVE;
}

static int start_counters(size_t group)
{
	struct pmucat_target run_target = target;
	struct pmucat_error error;

	if (!is_cpu_wide && !target.pid) {
		run_target.pid = workload.child;
		run_target.from_exec = true;
	}
	if (!pmucat_measurement_start(metrics.measurement, &run_target, group, &error))
		return CLI_OK;
	if (strstr(error.message, "in the kernel too"))
		return cli_report_error("%s; or count only user mode, with --user", error.message);
	return cli_report_error("%s", error.message);
}

/* Starts the counters of @group, and then the command. On error neither is running. */
static int start_counted_run(size_t group)
{
	int status;

	if (cli_workload_fork(&workload))
		return CLI_ERROR;
	if (start_counters(group)) {
		cli_workload_cancel(&workload);
		return CLI_ERROR;
	}
	start_time = cli_get_monotonic_time();
	status = cli_workload_start_exec(&workload);
	if (status)
		pmucat_measurement_cancel(metrics.measurement, "the command could not be executed");
	return status;
}

/* Returns false if @deadline passes before the workload ends. */
static bool wait_for_workload_exit(double deadline)
{
	int fd = pmucat_measurement_get_poll_fd(metrics.measurement);
	enum cli_wait_result result;

	do {
		result = cli_workload_wait(&workload, deadline, fd);
		if (result == CLI_WAIT_TIMEOUT)
			return false;
		pmucat_measurement_poll(metrics.measurement);
	} while (result == CLI_WAIT_READABLE);
	cli_workload_reap(&workload);
	return true;
}

static bool has_any_requested_value(struct pmucat_measurement *measurement)
{
	const struct pmucat_measured_event *event;

	for (size_t i = 0; (event = pmucat_measurement_event(measurement, i)); i++)
		if (event->is_listed && !event->best.why)
			return true;
	return cli_has_metric_value(measurement);
}

static int write_report(void)
{
	has_value = has_value || has_any_requested_value(metrics.measurement);
	output.stream = output_file.stream;
	output.time = interval_ms ? cli_get_monotonic_time() - start_time : 0;
	output.measurement = metrics.measurement;
	cli_print_results(&output);
	return cli_output_file_commit(&output_file);
}

static int count_single_run(void)
{
	int status = start_counted_run(PMUCAT_ALL_GROUPS);
	double deadline = interval_ms ? start_time + interval_ms / 1e3 : 0;

	if (status)
		return status;
	while (!status && !wait_for_workload_exit(deadline)) {
		pmucat_measurement_read(metrics.measurement);
		status = write_report();
		while (deadline <= cli_get_monotonic_time())
			deadline += interval_ms / 1e3;
	}
	/* A failed write of a report does not terminate the command. */
	if (status && workload.child)
		wait_for_workload_exit(0);
	pmucat_measurement_stop(metrics.measurement);
	return status ? status : write_report();
}

/* A run with a different exit status did different work, so its counts are discarded. */
static int count_group_in_rerun(size_t group, int first_status)
{
	int status = start_counted_run(group);
	char reason[128] = "";

	if (status)
		return status;
	wait_for_workload_exit(0);
	if (workload.was_signaled)
		snprintf(reason, sizeof(reason), "a signal interrupted the run");
	else if (workload.status != first_status)
		snprintf(reason, sizeof(reason),
			 "the command exited with status %d, and with %d the first time",
			 workload.status, first_status);
	if (*reason)
		pmucat_measurement_cancel(metrics.measurement, reason);
	else
		pmucat_measurement_stop(metrics.measurement);
	return CLI_OK;
}

static void print_progress(size_t group, size_t group_count)
{
	if (cli_is_terminal(stderr))
		fprintf(stderr, "%sRun %zu of %zu%s\n", CLI_STYLE(stderr, "2"), group + 1,
			group_count, CLI_STYLE(stderr, "0"));
}

/* Reports the completed runs even if a later run fails. */
static int count_each_group(size_t group_count)
{
	[[gnu::cleanup(cli_stdin_replay_close)]] struct cli_stdin_replay replay;
	int status = cli_stdin_replay_init(&replay), first_status, command_status;

	if (status)
		return status;
	print_progress(0, group_count);
	status = start_counted_run(0);
	if (status)
		return status;
	wait_for_workload_exit(0);
	pmucat_measurement_stop(metrics.measurement);
	first_status = workload.status;
	command_status = first_status;
	for (size_t group = 1; group < group_count && !status && !workload.was_signaled; group++) {
		status = cli_stdin_replay_rewind(&replay);
		if (status)
			break;
		print_progress(group, group_count);
		status = count_group_in_rerun(group, first_status);
		command_status = command_status ?: workload.status;
	}
	workload.status = command_status;
	return cli_merge_status(status, write_report());
}

static int measure_workload(struct cli *cli, char **argv)
{
	size_t group_count = 0;
	int status = select_default_events(cli);

	if (!status)
		status = create_plan(cli, &group_count);
	if (status)
		return status;
	/* Open before the signals are blocked, because opening a FIFO waits for a reader. */
	status = cli_output_file_open(&output_file, output_path);
	if (!status)
		status = cli_workload_init(&workload, *argv ? argv : nullptr, target.pid);
	if (!status)
		status = is_exact && group_count > 1 ? count_each_group(group_count) :
						       count_single_run();
	status = cli_merge_status(status, cli_output_file_close(&output_file));
	if (workload.status)
		return workload.status;
	return status || has_value ? status : CLI_UNKNOWN;
}

static int run_stat(struct cli *cli, int argc, char **argv)
{
	int status = validate_options(cli, argc);

	/* Standard error is not buffered, and a report is many small writes. */
	setvbuf(stderr, nullptr, _IOLBF, 0);
	output.json = cli->json;
	cli->json = false;
	if (!status)
		status = measure_workload(cli, argv);
	cli_metrics_free(&metrics);
	return status;
}

const struct cli_command cli_cmd_stat = {
	.name = "stat",
	.arguments = "[--] [COMMAND]...",
	.summary = "count events and compute metrics for a command, a process or CPUs",
	.description =
		"Reports on standard error. The exit status is the command's if that fails, 2 if\n"
		"the report cannot be written, and 3 if nothing requested has a value. Without\n"
		"-e and -M it shows times, IPC and the top-down analysis.\n",
	/* clang-format off */
	.option_help =
		"  -e EVENTS          count these events\n"
		METRIC_HELP
		"  -a                 count on all CPUs\n"
		"  -C CPUS            count these CPUs, as in 0-3,8\n"
		"  -p PID             count this process, with its threads\n"
		"  -I MS              report at this interval\n"
		"  --exact            run the command once per group, to avoid multiplexing\n"
		"  -o FILE            write the report to FILE\n"
		"  -x SEPARATOR       print lines with this separator\n"
		"  --counters N       plan for N general counters (default: detected)\n"
		"  --smt on|off       whether cores run two threads (default: detected)\n"
		"  --watchdog on|off  whether the NMI watchdog has a counter (default: detected)\n",
	/* clang-format on */
	.examples = "  pmucat stat -M topdown -- ./a.out\n"
		    "  pmucat stat -M memory-bandwidth -a -I 1000\n",
	.options =
		CLI_OPTION_LIST(METRIC_OPTIONS(&metrics), COUNTERS_OPTION(&metrics.request),
				SMT_OPTION(&metrics.request), WATCHDOG_OPTION(&metrics.request),
				CLI_CALLBACK('e', "event", parse_event_option, nullptr),
				CLI_FLAG('a', nullptr, &is_cpu_wide),
				CLI_STRING('C', nullptr, &target.cpus),
				CLI_NUMBER('p', nullptr, &target_pid, INT_MAX),
				CLI_NUMBER('I', nullptr, &interval_ms, MAX_INTERVAL_MS),
				CLI_STRING('o', nullptr, &output_path),
				CLI_CALLBACK('x', nullptr, cli_parse_separator, &output.separator),
				CLI_FLAG(0, "exact", &is_exact)),
	.runs_program = true,
	.run = run_stat,
};
