// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/schedule.h"
#include "lib/plan/probe_group.h"
#include "lib/store/handle.h"
#include "lib/store/ioctl.h"

int pmucat_fit(struct pmucat *cat, const char *const *events, size_t count,
	       const struct pmucat_conditions *options, struct pmucat_verdict *result,
	       struct pmucat_error *error)
{
	if (cat->mode == PMUCAT_KERNEL) {
		int err = pmucat_device_schedule(cat, events, count, options, result, error);

		/* The module does not probe, so retry an unknown answer in this process. */
		if (err || result->answer != PMUCAT_CANNOT_TELL)
			return err;
	}
	return pmucat_schedule_strings(&cat->set, cat->set.cpu, events, count, options,
				       pmucat_probe_group, result, error);
}
