// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/family.h"

static int check_msr_value(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			   struct pmucat_error *error)
{
	const struct pmucat_register *reg = pmucat_desc_find_register(desc, config->config);
	u64 value = config->config1 & desc->role_bits[PMUCAT_FIELD_REGISTER][1];
	u64 rejected_bits;

	if (!reg)
		return pmucat_fail(error, -EINVAL,
				   "config1 of event 0x%llx has no MSR: the kernel would ignore it",
				   config->config);
	rejected_bits = value & ~(reg->valid & desc->fields[reg->field].bits);
	if (rejected_bits)
		return pmucat_fail(error, -EINVAL,
				   "the kernel rejects bits 0x%llx of %s in MSR 0x%x",
				   rejected_bits, desc->fields[reg->field].name, reg->msr);
	return 0;
}

static __cold int report_unknown_bits(const struct pmucat_pmu_desc *desc,
				      const struct pmucat_code *config, struct pmucat_error *error)
{
	u32 word = 0;

	while (!(pmucat_config_get_word(config, word) & ~desc->known_bits[word]))
		word++;
	return pmucat_fail(error, -EINVAL, "catalog %s has no field for bits 0x%llx of %s",
			   desc->catalog->name,
			   pmucat_config_get_word(config, word) & ~desc->known_bits[word],
			   pmucat_word_fields[word].name);
}

static __always_inline int check_config_bits(const struct pmucat_pmu_desc *desc,
					     const struct pmucat_code *config,
					     struct pmucat_error *error)
{
	const u64 *known = desc->known_bits;
	u64 unknown = (config->config & ~known[0]) | (config->config1 & ~known[1]);

	if (unlikely(pmucat_config_has_high_words(config)))
		unknown |= (config->config2 & ~known[2]) | (config->config3 & ~known[3]) |
			   (config->config4 & ~known[4]);
	if (unlikely(unknown))
		return report_unknown_bits(desc, config, error);
	if (config->config1 & desc->role_bits[PMUCAT_FIELD_REGISTER][1])
		return check_msr_value(desc, config, error);
	return 0;
}

int pmucat_config_validate(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			   const char *cpu, struct pmucat_error *error)
{
	int err = check_config_bits(desc, config, error);

	if (!err && desc->family->validate_entry)
		err = desc->family->validate_entry(desc, config, cpu, error);
	if (err || !desc->family->validate_config)
		return err;
	return desc->family->validate_config(desc, config, cpu, error);
}

int pmucat_config_validate_entry(const struct pmucat_pmu_desc *desc,
				 const struct pmucat_code *config, struct pmucat_error *error)
{
	int err;

	if (!desc->family->validate_entry)
		return pmucat_config_validate(desc, config, NULL, error);
	err = check_config_bits(desc, config, error);
	if (err)
		return err;
	return desc->family->validate_entry(desc, config, NULL, error);
}
