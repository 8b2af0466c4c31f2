/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The checks of pmucat verify, the state that they share, and how they record their results. */
#ifndef PMUCAT_CLI_VERIFY_CHECK_H
#define PMUCAT_CLI_VERIFY_CHECK_H

#include "cli/util/format.h"
#include "cli/util/json.h"

/* An event of an active catalog that encodes for the host. */
struct verify_event {
	char *string;
	const char *name;
	struct pmucat_code config;
};

struct verify_core {
	const struct pmucat_catalog *catalog; /* supplies the counter rules */
	struct pmucat_conditions options;
	struct verify_event *events;
	size_t event_count;
};

struct verify_check {
	const char *name;
	unsigned int tested_count;
	struct json_object *mismatches; /* an array of messages */
	char *reason;                   /* for a skip, or a hint on the mismatches; or nullptr */
	bool is_skipped;                /* the overall result cannot be "agrees" */
};

struct verify {
	struct cli *cli;
	struct json_object *catalogs; /* an array of the active catalogs */
	struct verify_core *cores;
	size_t nr_cores;
	unsigned int random_group_count; /* per core type and scope */
};

typedef void verify_check_fn(const struct verify *verify, const struct verify_core *core,
			     struct verify_check *check);
/* groups.c: compare the kernel's response with the catalogs and the counter rules. */
verify_check_fn verify_check_opens, verify_check_groups;
/* counts.c: counts a loop of a known length through the catalog's names. */
verify_check_fn verify_check_counts;
/* perf.c: compares the encodings of the installed perf with those of the catalogs. */
verify_check_fn verify_check_perf;

void verify_increment_tested(struct verify_check *check);
/* These two take ownership of the string. An earlier reason is kept. */
void verify_add_mismatch_text(struct verify_check *check, char *message);
void verify_set_reason_text(struct verify_check *check, char *reason);
#define verify_add_mismatch(check, ...)	verify_add_mismatch_text(check, cli_asprintf(__VA_ARGS__))
#define verify_set_reason(check, ...)	verify_set_reason_text(check, cli_asprintf(__VA_ARGS__))
/* Marks @check as skipped and returns true if @outcome gives no information on the events. */
bool verify_skip_if_inconclusive(struct verify_check *check, enum pmucat_outcome outcome,
				 const struct pmucat_trial *probe);

#endif
