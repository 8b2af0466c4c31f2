/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The input of the scheduler, which fit, plan, stat and eval build from their command lines. */
/* checkpatch: COMPLEX_MACRO: the shared options expand to several initializers. */
#ifndef PMUCAT_CLI_ARGS_SCHEDULE_H
#define PMUCAT_CLI_ARGS_SCHEDULE_H

#include "cli/args/event_list.h"

/* Each takes a pointer to the struct cli_schedule_request to fill in. */
/* checkpatch: MACRO_ARG_REUSE: the argument is the address of a variable. */
#define SCOPE_OPTION(r)		CLI_CALLBACK(0, "scope", cli_parse_scope, r)
#define COUNTERS_OPTION(r) \
	CLI_NUMBER(0, "counters", &(r)->options.counters, PMUCAT_MAX_COUNTERS)
#define SMT_OPTION(r)		CLI_CALLBACK(0, "smt", cli_parse_smt, r)
#define WATCHDOG_OPTION(r)	CLI_CALLBACK(0, "watchdog", cli_parse_watchdog, r)
#define SCHEDULE_OPTIONS(r)							\
	SCOPE_OPTION(r), COUNTERS_OPTION(r), SMT_OPTION(r), WATCHDOG_OPTION(r),	\
	CLI_CALLBACK(0, "thread", cli_parse_smt_thread, r)

#define SCHEDULE_HELP									\
	"  --scope task|cpu   the events follow a task (default), or count on a CPU\n"	\
	"  --counters N       number of general counters (default: the catalog's)\n"	\
	"  --smt on|off       whether cores run two threads (default: on)\n"		\
	"  --watchdog on|off  whether the NMI watchdog has a counter (default: off)\n"	\
	"  --thread 0|1|both  Pentium 4: the thread to schedule on (default: both)\n"	\
	"For a catalog of the host, the defaults are the detected values.\n"

struct cli_schedule_request {
	struct cli_event_list events;
	struct pmucat_code *configs;          /* one per event */
	const struct pmucat_catalog *catalog; /* supplies the counter rules; or nullptr */
	unsigned int catalog_flags;
	struct pmucat_conditions options;
	unsigned int overridden; /* PMUCAT_DETECTED_* bits of the values from the command line */
	unsigned int detected;   /* the same, of the values from the host */
	bool has_host_options;   /* detection has run */
	bool is_for_host;        /* every event is for the host */
};

extern const char *const cli_thread_names[3];

cli_option_fn cli_parse_scope, cli_parse_smt, cli_parse_watchdog, cli_parse_smt_thread;

/* Fills in the configs, and reports each invalid event. */
int cli_request_encode_events(struct cli *cli, struct cli_schedule_request *request);
/* Selects the catalog and detects the host's options. The events must be encoded. */
int cli_request_resolve_options(struct cli *cli, struct cli_schedule_request *request);
/* True if the events are for the host, and its number of counters could not be probed. */
bool cli_request_assumes_counter_count(const struct cli_schedule_request *request);
void cli_request_free(struct cli_schedule_request *request);

#endif
