// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Detects the counters of the host's PMU. The kernel exports little about them, so they are
 * probed: a group that opens shows the counters that exist, and a pinned group that is scheduled
 * shows those that no other pinned event holds.
 */
/* checkpatch: ARCH_DEFINES: only x86 has CPUID. */
#if defined(__i386__) || defined(__x86_64__)
#include <cpuid.h>
#endif

#include "core/host/binding.h"
#include "lib/host/cpu_pmu.h"
#include "lib/host/probe.h"
#include "pmucat.h"
#include "pmus/arm/armv8.h"
#include "pmus/pmus.h"
#include "pmus/power/power.h"
#include "pmus/x86/p4.h"
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_cpus.h"

/* Events that only a general-purpose counter can count, like Arm's SW_INCR. */
#define X86_BRANCHES		0xc4
#define POWER6_LD_MISS_L1	0x80080

#define X86_ALL_LOADS		0x81d0

struct copies {
	u32 type;
	u64 config;
	u64 config1;
	u32 count;
};

/* Probes @copies, followed by the event @extra unless that is 0. */
static enum pmucat_outcome probe_event_copies(struct copies copies, u64 extra,
					      struct pmucat_trial *probe)
{
	struct pmucat_code configs[PMUCAT_MAX_COUNTERS + 1];

	for (u32 i = 0; i <= copies.count; i++)
		configs[i] = pmucat_make_user_mode_code(copies.type, copies.config, copies.config1);
	configs[copies.count].config = extra;
	return pmucat_try(configs, copies.count + !!extra, probe);
}

static u32 count_openable_copies(struct copies copies, u64 extra)
{
	struct pmucat_trial probe = { .flags = PMUCAT_TRY_OPEN_ONLY };

	probe_event_copies(copies, extra, &probe);
	return probe.opened;
}

static enum pmucat_outcome probe_scheduling(struct copies copies, u64 extra)
{
	return probe_event_copies(copies, extra, &(struct pmucat_trial){ });
}

static void set_condition_flag(struct pmucat_conditions *options, u32 flag, bool is_set)
{
	options->flags = (options->flags & ~flag) | (is_set ? flag : 0);
}

static void set_sched_rule_presence(struct pmucat_conditions *options, u16 rule, bool is_present)
{
	options->rules_present = (options->rules_present & ~rule) | (is_present ? rule : 0);
	options->rules_absent = (options->rules_absent & ~rule) | (is_present ? 0 : rule);
}

static bool is_watchdog_enabled(void)
{
	char text[8];

	return pmucat_read_first_line(text, sizeof(text), "/proc/sys/kernel/nmi_watchdog") &&
	       !strcmp(text, "1");
}

/*
 * @outcome is that of a group that needs the watchdog's counter. It takes precedence over the
 * sysctl, as an enabled watchdog may be of a kind that needs no counter.
 */
static u32 infer_watchdog(struct pmucat_conditions *options, enum pmucat_outcome outcome)
{
	bool is_conclusive = outcome == PMUCAT_RUNS || outcome == PMUCAT_STARVES;
	bool is_on = is_conclusive ? outcome == PMUCAT_STARVES : is_watchdog_enabled();

	set_condition_flag(options, PMUCAT_FIT_WATCHDOG, is_on);
	return is_conclusive || !is_on ? PMUCAT_DETECTED_WATCHDOG : 0;
}

/* @full fills all general-purpose counters. @cycles is 0 unless there is a cycle counter. */
static u32 detect_free_counters(struct copies full, u64 cycles, struct pmucat_conditions *options)
{
	u32 existing = full.count;
	enum pmucat_outcome outcome;

	while ((outcome = probe_scheduling(full, 0)) == PMUCAT_STARVES && full.count > 1)
		full.count--;
	if (outcome == PMUCAT_STARVES)
		return infer_watchdog(options, PMUCAT_UNSEEN);

	if (cycles) {
		outcome = probe_scheduling(full, cycles);
	} else if (full.count < existing && is_watchdog_enabled()) {
		outcome = PMUCAT_STARVES;
		full.count++;
	}
	options->counters = full.count;
	return PMUCAT_DETECTED_COUNTERS | infer_watchdog(options, outcome);
}

static u32 detect_armv8_pmu(u32 type, struct pmucat_conditions *options)
{
	struct copies full = { .type = type,
			       .config = ARMV8_SW_INCR,
			       .count = PMUCAT_MAX_COUNTERS };
	struct copies long_events = full;
	bool is_native, has_cycle_counter;

	full.count = count_openable_copies(full, 0);
	if (!full.count)
		return infer_watchdog(options, PMUCAT_UNSEEN);
	long_events.count = full.count;
	long_events.config1 = ARMV8_LONG;
	is_native = count_openable_copies(long_events, 0) == full.count;
	set_condition_flag(options, PMUCAT_FIT_LONG_NATIVE, is_native);
	set_condition_flag(options, PMUCAT_FIT_LONG_CHAINS, !is_native);
	has_cycle_counter = count_openable_copies(full, ARMV8_CPU_CYCLES) > full.count;
	set_sched_rule_presence(options, PMUCAT_RULE_NO_CYCLE_COUNTER, !has_cycle_counter);
	return PMUCAT_DETECTED_LONG |
	       detect_free_counters(full, has_cycle_counter ? ARMV8_CPU_CYCLES : 0, options);
}

/* CPUID leaf 0xa gives the counter count without privilege, on Intel CPUs and under hypervisors. */
static u32 query_cpuid_counters(const struct pmucat_binding *binding,
				struct pmucat_conditions *options)
{
#if defined(__i386__) || defined(__x86_64__)
	u32 eax, unused, counters;

	/* On a hybrid CPU, the result would be used for both core types. */
	if (strcmp(binding->pmu, "cpu") || !__get_cpuid(0xa, &eax, &unused, &unused, &unused))
		return 0;
	counters = FIELD_GET(GENMASK(15, 8), eax);
	if (counters && counters <= PMUCAT_MAX_COUNTERS) {
		options->counters = counters;
		return PMUCAT_DETECTED_COUNTERS;
	}
#endif
	return 0;
}

/* As many copies of an event open as it has usable counters. @full fills all general ones. */
static void detect_x86_rules(const struct pmucat_x86_driver *driver, struct copies full,
			     struct pmucat_conditions *options)
{
	struct copies limited = full;
	u32 probed_rules = 0;

	for (auto entry = driver->constraints; entry && entry->counters; entry++) {
		u32 opened;

		limited.config = entry->first;
		opened = entry->rule & ~probed_rules ? count_openable_copies(limited, 0) : 0;
		probed_rules |= entry->rule;
		if (opened)
			set_sched_rule_presence(options, entry->rule, opened < full.count);
	}
	for (auto fixed = driver->fixed; fixed && fixed->config; fixed++)
		if (fixed->rule)
			set_sched_rule_presence(options, fixed->rule,
						count_openable_copies(full, fixed->config) >
							full.count);
}

static u32 detect_x86_pmu(const struct pmucat_pmu_desc *desc, const struct pmucat_binding *binding,
			  struct pmucat_conditions *options)
{
	static const u64 fixed[] = { X86_INSTRUCTIONS, X86_CYCLES, X86_REF_CYCLES, X86_SLOTS };
	struct copies full = { .type = binding->type,
			       .config = X86_BRANCHES,
			       .count = PMUCAT_MAX_COUNTERS };
	struct copies half;
	u32 detected;

	full.count = count_openable_copies(full, 0);
	if (!full.count)
		return query_cpuid_counters(binding, options) |
		       infer_watchdog(options, PMUCAT_UNSEEN);

	detect_x86_rules(pmucat_x86_get_driver(desc, binding->cpu), full, options);
	options->absent_fixed = 0;
	for (u32 i = 0; i < ARRAY_SIZE(fixed); i++)
		if (count_openable_copies(full, fixed[i]) <= full.count)
			options->absent_fixed |= BIT(i);
	/* A hypervisor that hides fixed counter 2 also hides those that cannot be probed. */
	if (options->absent_fixed & BIT(2))
		options->absent_fixed |= GENMASK(15, 3);
	detected = detect_free_counters(full, options->absent_fixed & BIT(1) ? 0 : X86_CYCLES,
					options);

	/* A kernel that booted with SMT on keeps halving the counters after it is turned off. */
	half = full;
	half.count /= 2;
	if (options->flags & PMUCAT_FIT_SMT_OFF && options->counters == full.count &&
	    desc->fixed_counters && full.count == 4 &&
	    probe_scheduling(half, X86_ALL_LOADS) == PMUCAT_STARVES)
		set_condition_flag(options, PMUCAT_FIT_SMT_OFF, false);
	return detected;
}

/* Whichever PMC a watchdog holds, a group that needs all six is not scheduled. */
static u32 detect_power_watchdog(u32 type, struct pmucat_conditions *options)
{
	static const u64 configs[] = {
		0x100f8, 0x200f2, 0x300f0, 0x400f6, POWER_PMC5_EVENT, POWER_PMC6_EVENT,
	};
	struct pmucat_code group[ARRAY_SIZE(configs)];

	for (size_t i = 0; i < ARRAY_SIZE(configs); i++)
		group[i] = (struct pmucat_code){ .config = configs[i], .type = type };
	return infer_watchdog(options,
			      pmucat_try(group, ARRAY_SIZE(group), &(struct pmucat_trial){ }));
}

static u32 detect_smt(struct pmucat_conditions *options)
{
	char text[8];

	if (!pmucat_read_first_line(text, sizeof(text), CPU_DIRECTORY "/smt/active"))
		return 0;
	set_condition_flag(options, PMUCAT_FIT_SMT_OFF, !strcmp(text, "0"));
	return PMUCAT_DETECTED_SMT;
}

int pmucat_detect(const struct pmucat_catalog *catalog, struct pmucat_conditions *options)
{
	const struct pmucat_family *family = catalog->core.family;
	struct pmucat_binding binding;
	struct pmucat_host host = { };
	struct copies copies;
	u32 detected;

	pmucat_scan_host_cpus(&host);
	if (pmucat_host_match_cpu_types(&host, catalog->cpus))
		pmucat_scan_core_pmus(&host);
	if (!pmucat_is_bound(pmucat_bind_to_host(&host, &catalog->core, &binding, nullptr)))
		return -ENODEV;
	detected = detect_smt(options);
	if (family == &pmucat_armv8_family)
		return detected | detect_armv8_pmu(binding.type, options);
	if (family == &pmucat_x86_family)
		return detected | detect_x86_pmu(&catalog->core, &binding, options);

	/* These always have all their counters. Probe a group that needs the watchdog's. */
	if (family == &pmucat_power_family)
		return detected | PMUCAT_DETECTED_COUNTERS |
		       detect_power_watchdog(binding.type, options);
	if (family == &pmucat_power6_family)
		copies = (struct copies){ .config = POWER6_LD_MISS_L1, .count = 4 };
	else if (family == &pmucat_p4_family)
		copies = (struct copies){ .config = P4_CYCLES & ~P4_ALIASABLE, .count = 1 };
	else /* On s390, no event competes with another for a counter. */
		return detected | (family->rules ? PMUCAT_DETECTED_COUNTERS : 0);
	copies.type = binding.type;
	return detected | PMUCAT_DETECTED_COUNTERS |
	       infer_watchdog(options, probe_scheduling(copies, 0));
}
