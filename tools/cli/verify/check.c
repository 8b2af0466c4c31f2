// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/util/terminal.h"
#include "cli/verify/check.h"

#define PROGRESS_STEP	64

void verify_increment_tested(struct verify_check *check)
{
	if (!(++check->tested_count % PROGRESS_STEP) && cli_is_terminal(stderr))
		fprintf(stderr, "\r%-7s %u tested", check->name, check->tested_count);
}

void verify_add_mismatch_text(struct verify_check *check, char *message)
{
	cli_json_add_string(check->mismatches, nullptr, message);
	free(message);
}

void verify_set_reason_text(struct verify_check *check, char *reason)
{
	if (check->reason)
		free(reason);
	else
		check->reason = reason;
}

bool verify_skip_if_inconclusive(struct verify_check *check, enum pmucat_outcome outcome,
				 const struct pmucat_trial *probe)
{
	if (outcome == PMUCAT_FORBIDDEN)
		verify_set_reason(check,
				  "no privilege: run as root, or set kernel.perf_event_paranoid to 2 or less");
	else if (outcome == PMUCAT_STARVES || (outcome == PMUCAT_UNSEEN && probe->error == EBUSY))
		verify_set_reason(check, "counters are held by other perf events");
	else if (outcome == PMUCAT_UNSEEN)
		verify_set_reason(check, "a probe failed: %s",
				  probe->error ? strerror(probe->error) :
						 "the group was never scheduled");
	else
		return false;
	check->is_skipped = true;
	return true;
}
