/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Resolves an encoding to a PMU of the host, or of the CPU that the caller named. */
#ifndef PMUCAT_RESOLVE_H
#define PMUCAT_RESOLVE_H

#include "core/catalog/set.h"
#include "core/event/encoding.h"

/* Whether @entry is for @cpu, or for the host if @cpu is NULL. */
static __always_inline bool pmucat_entry_matches_cpu(const struct pmucat_set *set,
						     const struct pmucat_set_entry *entry,
						     const char *cpu)
{
	if (!cpu)
		return entry->binding;
	return cpu == set->cpu ? entry->is_for_cpu :
				 pmucat_catalog_matches_cpu(entry->catalog, cpu);
}

/* The CPU id whose model limits what @entry can count; NULL if unknown. */
static __always_inline const char *pmucat_entry_get_target_cpu(const struct pmucat_set_entry *entry,
							       const char *cpu)
{
	return !cpu && entry->binding ? entry->binding->cpu : cpu;
}

static __always_inline int pmucat_bind_encoding_to_pmu(const struct pmucat_set *set,
						       const struct pmucat_set_entry *entry,
						       const char *cpu,
						       struct pmucat_encoding *encoding,
						       struct pmucat_error *error)
{
	const struct pmucat_binding *binding = entry->binding;

	/* With PERF_TYPE_RAW, the event would open on the wrong CPU and count something else. */
	if (!pmucat_entry_matches_cpu(set, entry, cpu)) {
		encoding->config.type = PMUCAT_TYPE_NONE;
		return 0;
	}
	encoding->binding = binding;
	if (!binding)
		return 0;
	if (!binding->has_pmu) {
		/* Another host with such a CPU may have the PMU that this host lacks. */
		if (!cpu || !strcasecmp(cpu, binding->cpu))
			encoding->config.type = binding->type;
		return 0;
	}
	encoding->config.type = binding->type;
	encoding->config.flags |= PMUCAT_ON_HOST;
	return pmucat_binding_check_event(binding, encoding->desc, encoding->event,
					  &encoding->config, error);
}

#endif
