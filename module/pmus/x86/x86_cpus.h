/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The counters and features of each x86 CPU, for the importer and the scheduler. */
#ifndef PMUCAT_X86_CPUS_H
#define PMUCAT_X86_CPUS_H

#include "pmus/x86/x86_drivers.h"

#define X86_HAS_ANY_THREAD	BIT(0)
#define X86_HAS_TSX		BIT(1)	/* in_tx and in_tx_cp */
#define X86_HAS_VERSION_6	BIT(2)	/* a second unit mask, and eq */
#define X86_HAS_AUTO_RELOAD	BIT(3)	/* acr_mask */
#define X86_IS_XEON_PHI		BIT(4)

/* The core PMUs: the only one of a CPU that is not hybrid, then those of a hybrid CPU. */
enum pmucat_x86_pmu { X86_PMU_DEFAULT, X86_PMU_CORE, X86_PMU_ATOM, X86_PMU_LOWPOWER, X86_NR_PMUS };

extern const char *const pmucat_x86_pmu_names[X86_NR_PMUS];

struct pmucat_x86_core {
	u8 counters;
	u8 counters_no_smt; /* 0 for the same */
	u16 fixed_counters;
	u8 features;
	const struct pmucat_register *registers;
	const struct pmucat_x86_driver *driver;
};

/* The core type of @cpu, an id or a pattern, whose PMU is named @pmu. NULL if unknown. */
const struct pmucat_x86_core *pmucat_x86_find_core(const char *cpu, const char *pmu);

/* Whether @cpu is in the table. Not built into the module. */
bool pmucat_x86_is_known_cpu(const char *cpu);

/* The CPU patterns for Linux's event directory @name, such as "amdzen5"; or NULL. */
const char *pmucat_zen_get_cpu_patterns(const char *name);

/* For struct pmucat_family. */
const void *pmucat_x86_find_common_driver(const struct pmucat_pmu_desc *desc);

/* The driver on @cpu. If @cpu is NULL or not a CPU of @desc, the one common to its CPUs. */
const struct pmucat_x86_driver *pmucat_x86_get_driver(const struct pmucat_pmu_desc *desc,
						      const char *cpu);

#endif
