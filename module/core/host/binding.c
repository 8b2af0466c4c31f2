// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/host/binding.h"

/* The kernel falls back on a generic driver for a CPU that is newer than itself. */
static bool has_generic_driver(const struct pmucat_pmu *pmu)
{
	char driver[32];

	return pmu->read_file(pmu, "caps", "pmu_name", driver, sizeof(driver)) &&
	       (!strncasecmp(driver, "generic", strlen("generic")) || !strcmp(driver, "ISAv3"));
}

/* A value fills a field from its lowest bit, so two fields agree below their first difference. */
static u64 get_supported_bits(const struct pmucat_pmu *pmu,
			      const struct pmucat_field *catalog_field)
{
	struct pmucat_field driver_field;
	char format[128];
	u64 difference;

	if (!pmu->read_file(pmu, "format", catalog_field->name, format, sizeof(format)) ||
	    pmucat_field_parse(&driver_field, format) || driver_field.word != catalog_field->word)
		return 0;
	difference = driver_field.bits ^ catalog_field->bits;
	return catalog_field->bits & ((difference & -difference) - 1);
}

static void read_term_limits(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
			     struct pmucat_binding *binding)
{
	const struct pmucat_field *field;
	char text[32];
	u64 threshold_max;
	bool lacks_format = desc->family->has_no_format &&
			    !pmu->read_file(pmu, "format", "event", text, sizeof(text));

	pmucat_for_each_field(field, desc) {
		u64 *supported = &binding->supported_bits[field - desc->fields];

		*supported = field->is_term && !lacks_format ? get_supported_bits(pmu, field) :
							       field->bits;
		binding->has_unsupported_terms |= *supported != field->bits;
	}
	if (pmu->read_file(pmu, "caps", "threshold_max", text, sizeof(text)) &&
	    !pmucat_text_parse_number(text, strlen(text), &threshold_max))
		binding->threshold_max = threshold_max;
}

int pmucat_bind_to_pmu(const struct pmucat_host *host, const struct pmucat_pmu *pmu,
		       const struct pmucat_pmu_desc *desc, struct pmucat_binding *binding,
		       struct pmucat_error *reason)
{
	u32 cpu_types = pmucat_host_match_cpu_types(host, desc->catalog->cpus);
	bool is_generic;

	if (!desc->family->any_pmu_name && strcmp(pmu->name, desc->pmu))
		return pmucat_fail(reason, -ENODEV,
				   "the catalog is for the PMU %s, which this kernel lacks",
				   desc->pmu);
	if (!(pmu->cpu_types & cpu_types))
		return pmucat_fail(reason, -ENODEV, "no PMU covers an online CPU of catalog %s",
				   desc->catalog->name);
	if (pmu->cpu_types & ~cpu_types)
		return pmucat_fail(reason, -EXDEV, "the PMU %s also covers CPUs of another type",
				   pmu->name);
	is_generic = has_generic_driver(pmu);
	if (is_generic && desc->family->needs_own_driver)
		return pmucat_fail(reason, -EXDEV,
				   "the PMU %s has a generic driver, which interprets event codes differently",
				   pmu->name);

	memset(binding, 0, sizeof(*binding));
	binding->type = pmu->type;
	binding->has_pmu = true;
	binding->has_generic_driver = is_generic;
	binding->is_hybrid = host->nr_pmus > 1;
	binding->has_smt = host->has_smt;
	strscpy(binding->pmu, pmu->name, sizeof(binding->pmu));
	strscpy(binding->cpu, host->cpu_ids[__ffs(pmu->cpu_types)], sizeof(binding->cpu));
	read_term_limits(pmu, desc, binding);
	if (desc->family->find_hidden_events)
		desc->family->find_hidden_events(pmu, binding);
	return 0;
}

const struct pmucat_binding *pmucat_bind_to_host(const struct pmucat_host *host,
						 const struct pmucat_pmu_desc *desc,
						 struct pmucat_binding *binding,
						 struct pmucat_error *reason)
{
	u32 cpu_types = pmucat_host_match_cpu_types(host, desc->catalog->cpus);

	memset(binding, 0, sizeof(*binding));
	if (!cpu_types) {
		pmucat_fail(reason, -ENODEV, "the catalog is for another CPU than this %s",
			    host->nr_cpu_types ? host->cpu_ids[0] : "unknown one");
		return NULL;
	}

	pmucat_fail(reason, -ENODEV, "this host has no core PMU");
	for (u32 i = 0; i < host->nr_pmus; i++) {
		int err = pmucat_bind_to_pmu(host, &host->pmus[i], desc, binding, reason);

		if (!err)
			return binding;
		/* This PMU matches @desc, so later PMUs must not overwrite its reason. */
		if (err == -EXDEV)
			reason = NULL;
	}

	strscpy(binding->cpu, host->cpu_ids[__ffs(cpu_types)], sizeof(binding->cpu));
	/* With PERF_TYPE_RAW, an event would open on one of the PMUs that were just rejected. */
	binding->type = host->nr_pmus ? PMUCAT_TYPE_NONE : PERF_TYPE_RAW;
	return binding;
}

bool pmucat_event_needs_native_driver(const struct pmucat_pmu_desc *desc,
				      const struct pmucat_event *entry)
{
	bool needs_fixed_counter = desc->fixed_counters &&
				   !(entry->config & desc->role_bits[PMUCAT_FIELD_CODE][0]);

	return entry->config1 || needs_fixed_counter || entry->flags & PMUCAT_EVENT_PAIRED ||
	       (entry->counters &&
		(!desc->counters || hweight32(entry->counters) < desc->counters));
}

const struct pmucat_field *pmucat_binding_find_unsupported_term(const struct pmucat_binding
									*binding,
								const struct pmucat_pmu_desc *desc,
								const struct pmucat_code *config)
{
	const struct pmucat_field *field;

	if (!binding->has_unsupported_terms)
		return NULL;
	pmucat_for_each_field(field, desc) {
		u64 supported = binding->supported_bits[field - desc->fields];

		if (supported != field->bits && pmucat_desc_needs_term(desc, config, field) &&
		    (!supported || pmucat_field_get_word(field, config) & field->bits & ~supported))
			return field;
	}
	return NULL;
}

int pmucat_probe_msr_bits(const struct pmucat_register *reg, u32 type,
			  pmucat_probe_event_t *probe_event, u64 *rejected)
{
	int err = probe_event(type, reg->config, reg->valid);
	u64 bits = 0;

	/* The driver validates config1 before it tests for the MSR. */
	if (err == -EINVAL) {
		err = probe_event(type, reg->config, 0);
		for (u64 bit = 1; bit && !err; bit <<= 1)
			if (reg->valid & bit && probe_event(type, reg->config, bit) == -EINVAL)
				bits |= bit;
	}
	*rejected = err == -ENXIO ? PMUCAT_NO_MSR : bits;
	return err == -ENXIO ? 0 : err;
}

u64 pmucat_binding_get_rejected_bits(const struct pmucat_binding *binding,
				     const struct pmucat_pmu_desc *desc, u64 config)
{
	const struct pmucat_register *reg = pmucat_desc_find_register(desc, config);

	if (!reg)
		return 0;
	if (binding->probe_register)
		binding->probe_register(binding, reg - desc->registers);
	return binding->rejected_bits[reg - desc->registers];
}

int pmucat_binding_check_event(const struct pmucat_binding *binding,
			       const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry,
			       const struct pmucat_code *config, struct pmucat_error *error)
{
	const struct pmucat_field *field = pmucat_binding_find_unsupported_term(binding, desc,
										config);
	u64 rejected;

	if (field)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "this kernel's %s driver has no term %s for the value 0x%llx",
				   binding->pmu, field->name,
				   pmucat_field_get_value(field, config));
	if (binding->has_generic_driver &&
	    (config->config1 || (entry && pmucat_event_needs_native_driver(desc, entry))))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the event needs config1 or a particular counter, which this kernel's generic driver ignores");
	if (entry && pmucat_binding_event_reads_zero(binding, desc, config->config))
		return pmucat_fail(error, -EOPNOTSUPP,
				   "%s would read 0 here, as the kernel's driver hides it; to open it anyway, write r%llx",
				   entry->name, config->config);
	if (desc->family->validate_for_driver) {
		int err = desc->family->validate_for_driver(binding, config, error);

		if (err)
			return err;
	}
	rejected = pmucat_binding_get_rejected_bits(binding, desc, config->config);
	if (rejected == PMUCAT_NO_MSR)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "the event needs MSR 0x%x, which this kernel cannot reach (ENXIO), as is usual in a virtual machine",
				   pmucat_desc_find_register(desc, config->config)->msr);
	if (rejected & config->config1)
		return pmucat_fail(error, -EOPNOTSUPP,
				   "this kernel refuses bits 0x%llx of config1; a newer kernel may accept them",
				   rejected & config->config1);
	return 0;
}
