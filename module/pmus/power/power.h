/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The layouts of POWER's event codes, and the tables of Linux's drivers for POWER8 and later. */
#ifndef PMUCAT_POWER_H
#define PMUCAT_POWER_H

#include "core/sched/rules.h"

#define POWER6_EVENT	GENMASK_ULL(22, 0)
#define POWER6_PMC	GENMASK_ULL(22, 20)
#define POWER6_UNIT	GENMASK_ULL(19, 16)
#define POWER6_LLAV	BIT_ULL(15)
#define POWER6_LLA	BIT_ULL(14)
#define POWER6_BYTE	GENMASK_ULL(13, 12)
#define POWER6_SUBUNIT	GENMASK_ULL(10, 8)
#define POWER6_SELECTOR	GENMASK_ULL(7, 0)

/* The only events of PMC5 and PMC6. */
#define POWER6_PMC5_EVENT	0x500009
#define POWER6_PMC6_EVENT	0x600005

/* POWER8 and later. */
#define POWER_SELECTOR		GENMASK_ULL(7, 0)
#define POWER_MARKED		BIT_ULL(8)
#define POWER_RADIX_SCOPE	BIT_ULL(9)		/* POWER10 */
#define POWER_UNIT		GENMASK_ULL(15, 12)
#define POWER_PMC		GENMASK_ULL(19, 16)
#define POWER_L1_QUALIFIER	GENMASK_ULL(21, 20)
#define POWER_IS_L1		BIT_ULL(22)		/* POWER8 */
#define POWER_SAMPLE_MODE	GENMASK_ULL(28, 24)
#define POWER_THRESHOLD_SELECT	GENMASK_ULL(31, 29)
#define POWER_THRESHOLD_STOP	GENMASK_ULL(35, 32)
#define POWER_THRESHOLD_START	GENMASK_ULL(39, 36)
#define POWER_THRESHOLD_COMPARE	GENMASK_ULL(49, 40)	/* before POWER10 */
#define POWER_L2_L3_SELECT	GENMASK_ULL(44, 40)	/* POWER10 */

#define POWER_CYCLES		0x1e
#define POWER_INSTRUCTIONS	0x2
/* The only events of PMC5 and PMC6: instructions and cycles while the thread is not idle. */
#define POWER_PMC5_EVENT	0x500fa
#define POWER_PMC6_EVENT	0x600f4

struct pmucat_power_event {
	const char *name; /* NULL ends a table */
	u64 code;
};

struct pmucat_power_driver {
	const char *pvrs;
	u8 generation;    /* 10 for Power11 too; 0 for any of them in a compatibility mode */
	u8 reserved_mode; /* a reserved sample mode, besides those common to POWER9 and later */
	u64 reserved;     /* bits that a code may not have */
	const struct pmucat_power_event *events;
	const struct pmucat_generic_mapping *generic;
	const u32 (*alternatives)[2]; /* pairs of equivalent codes on two PMCs; 0 ends the table */
};

extern const struct pmucat_rules pmucat_power6_rules, pmucat_power_rules;

/* Units 6 to 9 are the L2 and L3 caches. */
static inline bool pmucat_power_is_cache_unit(u64 code)
{
	return FIELD_GET(POWER_UNIT, code) >= 6 && FIELD_GET(POWER_UNIT, code) <= 9;
}

/* On POWER8 these two events use the threshold bits for a fabric match. */
static inline bool pmucat_power_is_fabric_match(u64 code)
{
	return (code & 0xff0fe) == 0x30056 || (code & 0xff0fe) == 0x4f052;
}

/* Returns a clause that says why @driver rejects @code, or NULL. @cpu may be NULL. */
const char *pmucat_power_validate_code(const struct pmucat_power_driver *driver, const char *cpu,
				       u64 code);

/* The driver of @cpus, an id or patterns. NULL if they have none, or more than one. */
const struct pmucat_power_driver *pmucat_power_find_driver(const char *cpus);
/* The driver on @cpu. If @cpu is NULL or not a CPU of @desc, the one common to its CPUs. */
const struct pmucat_power_driver *pmucat_power_get_driver(const struct pmucat_pmu_desc *desc,
							  const char *cpu);

#endif
