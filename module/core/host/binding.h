/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Binds a PMU description to the host PMU that counts its events, and records driver limits. */
#ifndef PMUCAT_BINDING_H
#define PMUCAT_BINDING_H

#include "core/catalog/family.h"
#include "core/host/host.h"

/* Each description that matches a host CPU has a binding, even if no PMU can count its events. */
struct pmucat_binding {
	u32 type;     /* for perf_event_attr */
	bool has_pmu; /* if not, only @type and @cpu are set */
	bool has_generic_driver;
	bool has_unsupported_terms;
	bool is_hybrid; /* the host has several core PMUs */
	bool has_smt;   /* as in struct pmucat_host */
	u32 threshold_max;
	char pmu[PMUCAT_ID_SIZE];
	char cpu[PMUCAT_ID_SIZE];
	u64 supported_bits[PMUCAT_MAX_FIELDS]; /* by field: the bits that match the driver's */
	u64 hidden_events[2]; /* bitmap of events that read 0; the family assigns the bits */

	/* By register: the result of pmucat_probe_msr_bits(), or 0 if it was not probed. */
	u64 rejected_bits[PMUCAT_MAX_REGISTERS];
	/* Optional: sets @rejected_bits[@index] on demand. */
	void (*probe_register)(const struct pmucat_binding *binding, u32 index);
};

static inline bool pmucat_is_bound(const struct pmucat_binding *binding)
{
	return binding && binding->has_pmu;
}

/* Fills @binding if @pmu counts the events of @desc. Otherwise fails and sets @reason. */
int pmucat_bind_to_pmu(const struct pmucat_host *host, const struct pmucat_pmu *pmu,
		       const struct pmucat_pmu_desc *desc, struct pmucat_binding *binding,
		       struct pmucat_error *reason);

/*
 * Fills and returns @binding for the first PMU that counts the events of @desc. Without such a
 * PMU it sets @reason, and returns NULL if @desc matches no CPU of @host.
 */
const struct pmucat_binding *pmucat_bind_to_host(const struct pmucat_host *host,
						 const struct pmucat_pmu_desc *desc,
						 struct pmucat_binding *binding,
						 struct pmucat_error *reason);

/* Whether @entry needs an MSR or a particular counter, which a generic driver ignores. */
bool pmucat_event_needs_native_driver(const struct pmucat_pmu_desc *desc,
				      const struct pmucat_event *entry);

/* The first term of @config that the driver lacks or maps to other bits, or NULL. */
const struct pmucat_field *pmucat_binding_find_unsupported_term(const struct pmucat_binding
									*binding,
								const struct pmucat_pmu_desc *desc,
								const struct pmucat_code *config);

/* The rejected bits of an MSR that the driver cannot access. */
#define PMUCAT_NO_MSR	U64_MAX

/* Opens a disabled event and closes it. Returns 0 or a negative errno. */
typedef int pmucat_probe_event_t(u32 type, u64 config, u64 config1);

/*
 * Finds the config1 bits that the kernel rejects for @reg. Only a probe detects an MSR that a
 * hypervisor hides, or a kernel's narrower valid mask. Returns any unrelated errno of the probe.
 */
int pmucat_probe_msr_bits(const struct pmucat_register *reg, u32 type,
			  pmucat_probe_event_t *probe_event, u64 *rejected);

/* The bits of config1 that the driver rejects for the event @config, or PMUCAT_NO_MSR. */
u64 pmucat_binding_get_rejected_bits(const struct pmucat_binding *binding,
				     const struct pmucat_pmu_desc *desc, u64 config);

/* Whether the event @config opens on the host but always reads 0. */
static inline bool pmucat_binding_event_reads_zero(const struct pmucat_binding *binding,
						   const struct pmucat_pmu_desc *desc, u64 config)
{
	return desc->family->is_hidden && desc->family->is_hidden(binding, config);
}

/* Rejects an event that the driver would reject or miscount. @entry is NULL for a raw event. */
int pmucat_binding_check_event(const struct pmucat_binding *binding,
			       const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry,
			       const struct pmucat_code *config, struct pmucat_error *error);

#endif
