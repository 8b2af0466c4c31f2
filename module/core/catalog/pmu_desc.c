// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/pmu_desc.h"

const struct pmucat_register *pmucat_desc_find_register(const struct pmucat_pmu_desc *desc,
							u64 config)
{
	config &= pmucat_desc_get_selector_bits(desc);
	for (u32 i = 0; i < desc->nr_registers; i++)
		if (desc->registers[i].config == config)
			return &desc->registers[i];
	return NULL;
}

const struct pmucat_register *pmucat_desc_find_offcore_msr(const struct pmucat_pmu_desc *desc,
							   u32 number)
{
	for (u32 i = 0; i < desc->nr_registers; i++)
		if (pmucat_msr_to_offcore_bit(desc->registers[i].msr) == BIT(number))
			return &desc->registers[i];
	return NULL;
}

bool pmucat_desc_needs_term(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			    const struct pmucat_field *field)
{
	const struct pmucat_register *reg;

	if (!field->is_term)
		return false;
	if (!(pmucat_field_get_word(field, config) & field->bits))
		return !field->word && field->bits & desc->role_bits[PMUCAT_FIELD_CODE][0];
	if (field->role != PMUCAT_FIELD_REGISTER)
		return true;
	reg = pmucat_desc_find_register(desc, config->config);
	return reg && field == &desc->fields[reg->field];
}

const struct pmucat_event *pmucat_desc_find_entry(const struct pmucat_pmu_desc *desc,
						  const char *name)
{
	const struct pmucat_event *entry = pmucat_names_find_entry(desc, name);

	return entry && !strcasecmp(entry->name, name) ? entry : NULL;
}
