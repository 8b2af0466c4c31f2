/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Lookups in a PMU description. */
#ifndef PMUCAT_CATALOG_PMU_DESC_H
#define PMUCAT_CATALOG_PMU_DESC_H

#include "core/catalog/names.h"

/* The register that the event @config puts its config1 in, or NULL. */
const struct pmucat_register *pmucat_desc_find_register(const struct pmucat_pmu_desc *desc,
							u64 config);

const struct pmucat_register *pmucat_desc_find_offcore_msr(const struct pmucat_pmu_desc *desc,
							   u32 number);

/* BIT(n) if @msr is offcore response register n, as in struct pmucat_event. Otherwise 0. */
static inline u8 pmucat_msr_to_offcore_bit(u64 msr)
{
	if (msr - PMUCAT_MSR_OFFMODULE_0 < PMUCAT_MAX_OFFCORE)
		return BIT(msr - PMUCAT_MSR_OFFMODULE_0);
	return msr == PMUCAT_MSR_OFFCORE_0 ? BIT(0) : msr == PMUCAT_MSR_OFFCORE_1 ? BIT(1) : 0;
}

/* The same for the register of the event @config. */
static inline u8 pmucat_desc_get_offcore_bit(const struct pmucat_pmu_desc *desc, u64 config)
{
	const struct pmucat_register *reg = pmucat_desc_find_register(desc, config);

	return reg ? pmucat_msr_to_offcore_bit(reg->msr) : 0;
}

bool pmucat_desc_needs_term(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			    const struct pmucat_field *field);

/* The entry with exactly this name, in any case: not through a synonym or a default umask. */
const struct pmucat_event *pmucat_desc_find_entry(const struct pmucat_pmu_desc *desc,
						  const char *name);

#endif
