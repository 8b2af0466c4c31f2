// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The CPUs and uncore instances on which a group is opened. */
#include "core/event/uncore_encoding.h"
#include "lib/counting/cpus.h"
#include "lib/host/pmu_list.h"

/* From the smallest to the largest. Each path is relative to the directory of a CPU. */
static const char *const topology_levels[] = {
	"topology/core_cpus_list", "topology/cluster_cpus_list", "cache/index3/shared_cpu_list",
	"topology/die_cpus_list",  "topology/package_cpus_list", "../online",
};

static int count_common_cpus(const struct pmucat_cpus *a, const struct pmucat_cpus *b)
{
	struct pmucat_cpus common;

	CPU_AND_S(sizeof(common.sets), common.sets, a->sets, b->sets);
	return CPU_COUNT_S(sizeof(common.sets), common.sets);
}

static bool contains_cpus(const struct pmucat_cpus *cpus, const struct pmucat_cpus *subset)
{
	return count_common_cpus(cpus, subset) == CPU_COUNT_S(sizeof(subset->sets), subset->sets);
}

static bool read_sibling_cpus(u32 cpu, const char *level, struct pmucat_cpus *siblings)
{
	char file[64];

	snprintf(file, sizeof(file), "cpu%u/%s", cpu, level);
	return pmucat_sysfs_read_cpus(file, siblings);
}

int pmucat_parse_target_cpus(const char *list, struct pmucat_cpus *cpus, struct pmucat_cpus *online,
			     struct pmucat_error *error)
{
	if (!pmucat_sysfs_read_cpus("online", online))
		return pmucat_fail(error, -EIO, "cannot read " CPU_DIRECTORY "/online");
	if (!list) {
		memset(cpus, 0xff, sizeof(*cpus));
		return 0;
	}
	if (!*list || !pmucat_cpus_parse_list(cpus, list))
		return pmucat_fail(error, -EINVAL, "'%.100s' is not a CPU list such as 0-3,8",
				   list);
	pmucat_for_each_cpu(cpu, cpus)
		if (!pmucat_cpus_has_cpu(online, cpu))
			return pmucat_fail(error, -EINVAL, "CPU %u is not online", cpu);
	return 0;
}

bool pmucat_target_is_core_wide(const struct pmucat_target *target)
{
	struct pmucat_cpus cpus, online, siblings;

	if (target->pid || !target->cpus)
		return !target->pid;
	if (pmucat_parse_target_cpus(target->cpus, &cpus, &online, nullptr))
		return false;
	pmucat_for_each_cpu(cpu, &cpus)
		if (!read_sibling_cpus(cpu, "topology/core_cpus_list", &siblings) ||
		    !contains_cpus(&cpus, &siblings))
			return false;
	return true;
}

const struct pmucat_pmu *pmucat_get_next_instance(const struct pmucat_perf_group *group,
						  const struct pmucat_pmu *previous)
{
	const struct pmucat_encoding *leader = group->members[0]->encoding;

	if (!leader || !(leader->config.flags & (PMUCAT_SYSTEM_WIDE | PMUCAT_MANY_PMUS)))
		return nullptr;
	return pmucat_uncore_get_next_instance(leader, previous);
}

void pmucat_get_group_cpus(const struct pmucat_counters *counters,
			   const struct pmucat_perf_group *group, const struct pmucat_pmu *instance,
			   struct pmucat_cpus *cpus)
{
	const struct pmucat_pmu *pmu = instance ?: group->core_pmu;

	if (!pmu || !pmucat_sysfs_read_pmu_cpus(pmu, cpus))
		*cpus = counters->requested_cpus;
	CPU_AND_S(sizeof(cpus->sets), cpus->sets, cpus->sets, group->allowed_cpus.sets);
	CPU_AND_S(sizeof(cpus->sets), cpus->sets, cpus->sets, counters->online_cpus.sets);
}

/*
 * Sets @selected to the domains of @level that have a requested CPU. Returns false unless each
 * cpumask has at most one CPU in a domain, and every online CPU is in the domain of some instance.
 */
static bool select_domain_cpus(const struct pmucat_counters *counters,
			       const struct pmucat_perf_group *group, const char *level,
			       struct pmucat_cpus *selected)
{
	const struct pmucat_pmu *instance = nullptr;
	struct pmucat_cpus covered = { }, cpumask, domain;

	*selected = (struct pmucat_cpus){ };
	while ((instance = pmucat_get_next_instance(group, instance))) {
		if (!pmucat_sysfs_read_pmu_cpus(instance, &cpumask))
			return false;
		pmucat_for_each_cpu(cpu, &cpumask) {
			if (!read_sibling_cpus(cpu, level, &domain) ||
			    count_common_cpus(&domain, &cpumask) > 1)
				return false;
			CPU_OR_S(sizeof(domain.sets), covered.sets, covered.sets, domain.sets);
			if (count_common_cpus(&domain, &counters->requested_cpus))
				CPU_OR_S(sizeof(domain.sets), selected->sets, selected->sets,
					 domain.sets);
		}
	}
	return contains_cpus(&covered, &counters->online_cpus);
}

/*
 * An uncore PMU's cpumask has one CPU for each domain, such as a package or an L3 cache, and sysfs
 * does not say which level of the topology that is.
 */
void pmucat_restrict_uncore_cpus(const struct pmucat_counters *counters,
				 struct pmucat_perf_group *group)
{
	size_t level = 0;

	while (level < ARRAY_SIZE(topology_levels) &&
	       !select_domain_cpus(counters, group, topology_levels[level], &group->allowed_cpus))
		level++;
	/* If the domains are unknown, intersect the cpumask with the list, as perf does. */
	if (level == ARRAY_SIZE(topology_levels))
		group->allowed_cpus = counters->requested_cpus;
	for (u32 i = 0; i < group->count; i++)
		group->members[i]->excludes_domains = !contains_cpus(&group->allowed_cpus,
								     &counters->online_cpus);
}
