// SPDX-License-Identifier: GPL-2.0
/* Linux's driver of the s390 counter facility, which QEMU lacks. */
#include "kernel.h"

#define OWN_TYPE			8
#define hw_perf_event_destroy		nullptr
#define array_index_nospec(index, ...)	(index)
#define cpum_cf_alloc(...)		0
#define is_sampling_event(...)		false

static struct {
	u16 cfvn, csvn, auth_ctl, enable_ctl, act_ctl;
} cpumf_ctr_info;

#include "oracle/s390.inc"

bool s390_can_open(const struct s390_facility *facility, const struct pmucat_code *config)
{
	struct pmu pmu = { .type = OWN_TYPE };
	struct perf_event event = { .pmu = &pmu };

	cpumf_ctr_info = (typeof(cpumf_ctr_info)){
		.cfvn = facility->first_version,
		.csvn = facility->second_version,
		.auth_ctl = facility->authorised,
		.enable_ctl = U16_MAX,
		.act_ctl = U16_MAX,
	};
	event.attr.type = config->type == PMUCAT_TYPE_NONE ? OWN_TYPE : config->type;
	event.attr.config = config->config;
	event.attr.exclude_user = !!(config->flags & PMUCAT_EXCLUDE_USER);
	event.attr.exclude_kernel = !!(config->flags & PMUCAT_EXCLUDE_KERNEL);
	event.attr.exclude_hv = !!(config->flags & PMUCAT_EXCLUDE_HV);
	return !cpumf_pmu_event_init(&event);
}
