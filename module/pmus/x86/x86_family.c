// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The family of Intel's and AMD's cores, except the Pentium 4. */
#include "pmus/common/families.h"
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"

/* The offcore register's layout since Sandy Bridge. Later CPUs have more requests above both. */
#define OFFCORE_REQUESTS	GENMASK_ULL(15, 0)
#define OFFCORE_RESPONSES	GENMASK_ULL(39, 16)

#define CONTROL_BITS		(X86_USER | X86_OS | X86_INTERRUPT | X86_ENABLE)

/* The kernel sets these event-select bits itself, from the exclude flags of the attr. */
static int drop_control_bits(struct pmucat_code *config, struct pmucat_error *error)
{
	bool user = config->config & X86_USER, os = config->config & X86_OS;
	u32 excluded = config->flags & (PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_KERNEL);

	config->config &= ~CONTROL_BITS;
	if (user == os || excluded == (user ? PMUCAT_EXCLUDE_KERNEL : PMUCAT_EXCLUDE_USER))
		return 0;
	return pmucat_fail(error, -EINVAL,
			   "the config's USR and OS bits select only %s mode, and the kernel would drop them; write r%llx:%c",
			   user ? "user" : "kernel", config->config, user ? 'u' : 'k');
}

static int x86_apply_defaults(struct pmucat_resolved_event *resolved, struct pmucat_error *error)
{
	if (resolved->first_entry && resolved->first_entry->offcore)
		return pmucat_offcore_apply_defaults(resolved, error);
	if (!resolved->first_entry && resolved->config.config & CONTROL_BITS)
		return drop_control_bits(&resolved->config, error);
	return 0;
}

static int fail_incomplete_offcore(struct pmucat_error *error)
{
	return pmucat_fail(error, -EINVAL,
			   "an offcore response event counts zero without a request and a response in config1");
}

static int x86_validate_entry(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			      const char *cpu, struct pmucat_error *error)
{
	u64 event = config->config & pmucat_desc_get_selector_bits(desc);
	u64 config1 = config->config1, requests = desc->request_bits;
	bool is_complete = requests ? config1 & requests && config1 & ~requests : config1;

	if (!event && desc->fixed_counters)
		return pmucat_fail(error, -EINVAL, "event 0 with no unit mask can only count zero");
	/* With a filter, a pseudo-code gets a general counter, where it counts nothing. */
	if (desc->fixed_counters && !(event & X86_EVENT) &&
	    config->config & (X86_EDGE | X86_INV | X86_CMASK))
		return pmucat_fail(error, -EINVAL,
				   "event 0x%llx needs a fixed counter, which has no edge, inv or cmask",
				   event);
	if (config->config & X86_ANY_THREAD && desc->flags & PMUCAT_DESC_ANY_ARCH_ONLY &&
	    event != X86_INSTRUCTIONS && event != X86_CYCLES && event != X86_REF_CYCLES &&
	    event != X86_BUS_CYCLES)
		return pmucat_fail(error, -EINVAL,
				   "catalog %s counts for any thread only instructions, cycles and reference cycles",
				   desc->catalog->name);
	if (!is_complete && pmucat_desc_get_offcore_bit(desc, config->config))
		return fail_incomplete_offcore(error);
	return 0;
}

/* Without an offcore matrix, the register's layout still shows a missing request or response. */
static bool is_offcore_incomplete(const struct pmucat_pmu_desc *desc,
				  const struct pmucat_code *config, const char *cpu)
{
	const struct pmucat_register *reg;

	if (config->config1 & ~OFFCORE_REQUESTS && config->config1 & ~OFFCORE_RESPONSES)
		return false;
	reg = pmucat_desc_find_register(desc, config->config);
	if (!reg || (reg->msr != PMUCAT_MSR_OFFCORE_0 && reg->msr != PMUCAT_MSR_OFFCORE_1))
		return false;
	return !pmucat_x86_get_driver(desc, cpu)->is_unknown_cpu && reg->valid & OFFCORE_RESPONSES;
}

/* A pseudo-code selects a fixed counter. A driver that does not know it uses a general one. */
static int validate_pseudo_code(const struct pmucat_pmu_desc *desc, u64 event, const char *cpu,
				struct pmucat_error *error)
{
	const struct pmucat_x86_driver *driver = pmucat_x86_get_driver(desc, cpu);
	u64 portable_code = pmucat_x86_resolve_pseudo_code(driver, event);

	if (portable_code == event || driver->is_unknown_cpu || !driver->fixed ||
	    (event >= X86_FIRST_METRIC &&
	     FIELD_GET(X86_UMASK, event - X86_FIRST_METRIC) < driver->nr_metrics))
		return 0;
	if (portable_code)
		return pmucat_fail(error, -EINVAL,
				   "some kernels count zero for 0x%llx on this CPU; write r%llx, or import the catalog again",
				   event, portable_code);
	return pmucat_fail(error, -EINVAL,
			   "on this CPU some or all kernels have no fixed counter for 0x%llx, and count zero",
			   event);
}

static int x86_validate_config(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       const char *cpu, struct pmucat_error *error)
{
	u64 event = config->config & pmucat_desc_get_selector_bits(desc);
	bool is_pseudo = desc->fixed_counters && !(event & X86_EVENT);

	if (config->config & (X86_IN_TX | X86_IN_TX_CHECKPOINTED) &&
	    (is_pseudo || config->config & X86_ANY_THREAD))
		return pmucat_fail(error, -EINVAL,
				   "event 0x%llx: in_tx and in_tx_cp do not work %s", event,
				   is_pseudo ? "on a fixed counter" : "with 'any'");
	if (is_pseudo && event != X86_REF_CYCLES)
		return validate_pseudo_code(desc, event, cpu, error);
	if (config->config1 && !desc->request_bits && is_offcore_incomplete(desc, config, cpu))
		return fail_incomplete_offcore(error);
	return 0;
}

static void x86_register_to_config(struct pmucat_code *config)
{
	if (config->config & X86_USER && !(config->config & X86_OS))
		config->flags = PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV;
	if (config->config & X86_OS && !(config->config & X86_USER))
		config->flags = PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_HV;
	config->config &= ~CONTROL_BITS;
}

const struct pmucat_family pmucat_x86_family = {
	.name = "x86",
	.has_intel_suffixes = true,
	.find_driver = pmucat_x86_find_common_driver,
	.combine_umask = pmucat_x86_combine_umasks,
	.apply_defaults = x86_apply_defaults,
	.validate_config = x86_validate_config,
	.validate_entry = x86_validate_entry,
	.for_each_driver_event = pmucat_x86_for_each_driver_event,
	.get_table_cpus = pmucat_zen_get_cpu_patterns,
	.convert_register = x86_register_to_config,
	.other_events = pmucat_x86_other_events,
	.rules = &pmucat_x86_rules,
};
