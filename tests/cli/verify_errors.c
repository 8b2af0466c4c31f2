// SPDX-License-Identifier: GPL-2.0
/* The checks of pmucat verify report a library error with its cause, and are then skipped. */
#include "../common/checks.h"
#include "cli/util/json.h"
#include "cli/verify/check.h"

static void test_check_reports_library_error(verify_check_fn *run_check, const char *name)
{
	struct cli cli = { .cat = pmucat_open(PMUCAT_LOCAL) };
	struct verify verify = { .cli = &cli, .random_group_count = 1 };
	struct verify_event event = { .string = "removed::EVENT", .name = "EVENT" };
	struct verify_core core = { .events = &event, .event_count = 1 };
	struct verify_check result = {
		.name = name,
		.mismatches = cli_json_add_array(nullptr, nullptr),
	};

	/* The config opens on any host, and the string then fails in the scheduler. */
	if (!cli.cat || pmucat_catalog(cli.cat, "knl", &core.catalog, nullptr) ||
	    pmucat_describe(cli.cat, "page-faults:u", &event.config, nullptr, nullptr))
		exit(CLI_ERROR);
	run_check(&verify, &core, &result);
	if (!check(result.is_skipped && strstr(result.reason, "no catalog named 'removed'"),
		   "the check \"%s\" reports a library error, and is skipped", name))
		diag("got: %s", result.reason ?: "no reason");
	free(result.reason);
	json_object_put(result.mismatches);
	pmucat_close(cli.cat);
}

int main(void)
{
	begin_checks();
	test_check_reports_library_error(verify_check_opens, "opens");
	test_check_reports_library_error(verify_check_groups, "groups");
	return end_checks();
}
