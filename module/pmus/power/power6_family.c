// SPDX-License-Identifier: GPL-2.0 OR MIT
/* IBM POWER6: the family and its one catalog. */
/* checkpatch: SPLIT_STRING: the included table is a list of string literals. */
#include "pmus/common/families.h"
#include "pmus/power/power.h"

static const struct pmucat_field fields[] = {
	{ .name = "event", .bits = POWER6_EVENT, .role = PMUCAT_FIELD_CODE, .is_term = true },
	{ .name = "pmc", .bits = POWER6_PMC },
	{ .name = "unit", .bits = POWER6_UNIT },
	{ .name = "llav", .bits = POWER6_LLAV },
	{ .name = "lla", .bits = POWER6_LLA },
	{ .name = "byte", .bits = POWER6_BYTE },
	{ .name = "subunit", .bits = POWER6_SUBUNIT },
	{ .name = "selector", .bits = POWER6_SELECTOR },
};

#define EVENT(name, code, topic, description) ENTRY(name, topic, description, "", .config = (code))

#define ENTRY PMUCAT_ENTRY_STRINGS
static const char strings[] =
#include "pmus/power/power6_events.h"
	"";

#undef ENTRY
#define ENTRY PMUCAT_ENTRY_RECORD
static const struct pmucat_builtin_record records[] = {
#include "pmus/power/power6_events.h"
};

/* p6_get_constraint() */
static int power6_validate_config(const struct pmucat_pmu_desc *desc,
				  const struct pmucat_code *config, const char *cpu,
				  struct pmucat_error *error)
{
	if (FIELD_GET(POWER6_PMC, config->config) > 4 && config->config != POWER6_PMC5_EVENT &&
	    config->config != POWER6_PMC6_EVENT)
		return pmucat_fail(error, -EINVAL,
				   "the kernel refuses event 0x%llx: PMC5 takes only 0x%x, and PMC6 0x%x",
				   config->config, POWER6_PMC5_EVENT, POWER6_PMC6_EVENT);
	return 0;
}

const struct pmucat_family pmucat_power6_family = {
	.name = "power6",
	.has_hypervisor = true,
	.has_no_format = true,
	.needs_own_driver = true,
	.built_in_only = true,
	.validate_config = power6_validate_config,
	.rules = &pmucat_power6_rules,
};

static const struct pmucat_catalog table = {
	.name = "power6",
	.title = "IBM POWER6",
	.cpus = "0x003e????",
	.provenance = BUILT_IN_FROM("libpfm4"),
	.core = {
		.pmu = "cpu",
		.family = &pmucat_power6_family,
		.counters = 4,
		.fields = fields,
		.nr_fields = ARRAY_SIZE(fields),
	},
};

const struct pmucat_builtin pmucat_power6 = {
	.table = &table,
	.records = records,
	.nr_records = ARRAY_SIZE(records),
	.strings = strings,
};
