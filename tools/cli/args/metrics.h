/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The metric options of plan, stat and eval, and the measurement that they describe. */
/* checkpatch: COMPLEX_MACRO: the shared options expand to several initializers. */
#ifndef PMUCAT_CLI_ARGS_METRICS_H
#define PMUCAT_CLI_ARGS_METRICS_H

#include "cli/args/schedule.h"

/* checkpatch: MACRO_ARG_REUSE: the argument points to the struct cli_metrics to fill in. */
#define METRIC_OPTIONS(m)						\
	CLI_CALLBACK('M', "metrics", cli_parse_metric_names, m),	\
	CLI_CALLBACK(0, "set", cli_parse_constant, m), CLI_FLAG(0, "user", &(m)->is_user_only)

#define METRIC_HELP									\
	"  -M NAMES           metrics, groups or presets, from 'pmucat list --metrics'\n" \
	"  --set NAME=VALUE   define a constant for the formulas, as in slots=8\n"	\
	"  --user             count core events only in user mode\n"

struct cli_metrics {
	struct cli_schedule_request request;
	struct cli_event_list names;
	struct pmucat_constant *constants;
	size_t nr_constants;
	bool is_user_only;
	unsigned int measure_flags; /* further PMUCAT_MEASURE_* bits */
	struct pmucat_measurement *measurement;
};

cli_option_fn cli_parse_metric_names, cli_parse_constant;

void cli_metrics_add_default_constant(struct cli_metrics *metrics, const char *name, double value);
/* Measures the metrics and the request's events. The request then lists all measured events. */
int cli_metrics_create_measurement(struct cli *cli, struct cli_metrics *metrics, bool is_core_wide);
int cli_metrics_create_plan(struct cli *cli, struct cli_metrics *metrics,
			    const struct pmucat_plan **plan);
void cli_metrics_free(struct cli_metrics *metrics);

#endif
