// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <time.h>

#include "cli/util/host.h"

double cli_get_monotonic_time(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void mark_pmu_found(const struct pmucat_core_pmu *pmu, void *flag)
{
	*(bool *)flag = true;
}

bool cli_has_core_pmu(const struct cli *cli)
{
	bool has_pmu = false;

	pmucat_host_pmus(cli->cat, mark_pmu_found, &has_pmu);
	return has_pmu;
}
