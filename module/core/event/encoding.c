// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/encoding.h"

static const struct pmucat_family perf_family = { .name = "perf", .has_hypervisor = true };

const struct pmucat_catalog pmucat_perf_catalog = {
	.name = "perf",
	.title = "Linux's perf",
	.cpus = "",
	.provenance = { .source = "built in", .release = "", .revision = "1" },
	.core = { .catalog = &pmucat_perf_catalog, .pmu = "", .family = &perf_family },
};
