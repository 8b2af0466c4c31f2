// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Finds a family by name, and defines those that need no file of their own. */
#include "pmus/pmus.h"

const struct pmucat_family pmucat_riscv_family = {
	.name = "riscv",
	.has_hypervisor = true,
};

const struct pmucat_family *pmucat_family_find(const char *name)
{
	static const struct pmucat_family *const families[] = {
		&pmucat_armv8_family,  &pmucat_p4_family,    &pmucat_power_family,
		&pmucat_power6_family, &pmucat_riscv_family, &pmucat_s390_family,
		&pmucat_x86_family,
	};

	for (size_t i = 0; i < ARRAY_SIZE(families); i++)
		if (!strcmp(families[i]->name, name))
			return families[i];
	return NULL;
}
