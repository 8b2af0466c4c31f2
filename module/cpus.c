// SPDX-License-Identifier: GPL-2.0
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/topology.h>

#if defined(CONFIG_ARM64) || defined(CONFIG_ARM)
#include <asm/cputype.h>
#elif defined(CONFIG_RISCV_SBI)
#include <asm/sbi.h>
#elif defined(CONFIG_S390)
#include <asm/cpu_mf.h>
#endif

#include "core/base/cpuid.h"
#include "cpus.h"

static pmucat_read_cpu_id_t *read_cpu_id;
static void (*change_callback)(void);
static int hotplug_state;

static DEFINE_MUTEX(cpu_types_lock);      /* protects the two variables below */
static struct pmucat_host known_cpus;     /* only its CPU types and has_smt are used */
static DEFINE_PER_CPU(u32, cpu_type_bit); /* 0 until the CPU has been online */

#ifdef CONFIG_RISCV_SBI
/* Linux 6.1 lacks riscv_cached_mvendorid() and the related functions. */
static unsigned long call_sbi_base(int function)
{
	struct sbiret result = sbi_ecall(SBI_EXT_BASE, function, 0, 0, 0, 0, 0, 0);

	return result.error ? 0 : result.value;
}
#endif

void pmucat_cpus_read_id(char *id)
{
#if defined(CONFIG_X86)
	u32 vendor[4] = { }, highest_leaf;

	cpuid(0, &highest_leaf, &vendor[0], &vendor[2], &vendor[1]);
	pmucat_cpuid_format_x86(id, (const char *)vendor, cpuid_eax(1));
#elif defined(CONFIG_ARM64) || defined(CONFIG_ARM)
	pmucat_cpuid_format_arm(id, read_cpuid_id());
#elif defined(CONFIG_PPC)
	pmucat_cpuid_format_power(id, mfspr(SPRN_PVR), cur_cpu_spec->cpu_user_features2);
#elif defined(CONFIG_RISCV_SBI)
	pmucat_cpuid_format_riscv(id, call_sbi_base(SBI_EXT_BASE_GET_MVENDORID),
				  call_sbi_base(SBI_EXT_BASE_GET_MARCHID),
				  call_sbi_base(SBI_EXT_BASE_GET_MIMPID));
#elif defined(CONFIG_S390)
	struct cpumf_ctr_info counters = { };
	struct cpuid cpuid;
	char version[16];

	get_cpu_id(&cpuid);
	if (cpum_cf_avail())
		qctri(&counters);
	snprintf(version, sizeof(version), "%u.%u", counters.cfvn, counters.csvn);
	pmucat_cpuid_format_s390(id, cpuid.machine, version, counters.auth_ctl);
#else
	strscpy(id, "unknown", PMUCAT_ID_SIZE);
#endif
}

/* Runs on @cpu, which may be a PMU's first CPU or one that its catalog does not match. */
static int handle_cpu_online(unsigned int cpu)
{
	char id[PMUCAT_ID_SIZE];

	read_cpu_id(id);
	mutex_lock(&cpu_types_lock);
	per_cpu(cpu_type_bit, cpu) = pmucat_host_add_cpu_type(&known_cpus, id);
#if defined(CONFIG_ARM64) && defined(CONFIG_GENERIC_ARCH_TOPOLOGY)
	known_cpus.has_smt |= cpu_topology[cpu].thread_id != -1;
#endif
	mutex_unlock(&cpu_types_lock);
	change_callback();
	return 0;
}

void pmucat_cpus_copy_to_host(struct pmucat_host *host)
{
	mutex_lock(&cpu_types_lock);
	memcpy(host->cpu_ids, known_cpus.cpu_ids, sizeof(host->cpu_ids));
	host->nr_cpu_types = known_cpus.nr_cpu_types;
	host->has_smt = known_cpus.has_smt;
	mutex_unlock(&cpu_types_lock);
}

u32 pmucat_cpus_get_type_mask(const struct cpumask *cpus)
{
	unsigned int cpu;
	u32 types = 0;

	mutex_lock(&cpu_types_lock);
	for_each_cpu_and(cpu, cpus, cpu_possible_mask)
		types |= per_cpu(cpu_type_bit, cpu);
	mutex_unlock(&cpu_types_lock);
	return types;
}

bool pmucat_any_cpu_matches(const char *patterns)
{
	u32 types;

	mutex_lock(&cpu_types_lock);
	types = pmucat_host_match_cpu_types(&known_cpus, patterns);
	mutex_unlock(&cpu_types_lock);
	return types;
}

int pmucat_cpus_init(pmucat_read_cpu_id_t *read_id, void (*notify_change)(void))
{
	unsigned int cpu;

	read_cpu_id = read_id;
	change_callback = notify_change;
	known_cpus.nr_cpu_types = 0;
	for_each_possible_cpu(cpu)
		per_cpu(cpu_type_bit, cpu) = 0;

	hotplug_state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "pmucat:online", handle_cpu_online,
					  NULL);
	return min(hotplug_state, 0);
}

void pmucat_cpus_exit(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
}
