/* SPDX-License-Identifier: GPL-2.0 */
/* Opens and schedules a group on the POWER driver that the including file has compiled. */
#ifndef PMUCAT_SCHED_BOOK3S_SCHEDULE_H
#define PMUCAT_SCHED_BOOK3S_SCHEDULE_H

static struct pmu pmu;

static bool open_event(struct perf_event *event, const struct pmucat_code *config,
		       struct perf_event *leader, bool follows_task)
{
	event->attr.type = PERF_TYPE_RAW;
	event->attr.config = config->config;
	event->attr.exclude_user = !!(config->flags & PMUCAT_EXCLUDE_USER);
	event->attr.exclude_kernel = !!(config->flags & PMUCAT_EXCLUDE_KERNEL);
	event->attr.exclude_hv = !!(config->flags & PMUCAT_EXCLUDE_HV);
	event->attach_state = follows_task ? PERF_ATTACH_TASK : 0;
	event->group_leader = leader;
	event->pmu = &pmu;
	if (power_pmu_event_init(event))
		return false;
	if (event != leader)
		event[-1].next_sibling = event;
	return true;
}

/* Does what the driver does when a transaction commits and the PMU is enabled. */
static bool assign_pmcs(struct perf_event *events, u32 count, unsigned int *pmcs)
{
	struct cpu_hw_events cpu = { 0 };
	u32 i;

	if (count > (u32)ppmu->n_counter)
		return false;
	for (i = 0; i < count; i++) {
		cpu.event[i] = &events[i];
		cpu.events[i] = events[i].hw.config;
		cpu.flags[i] = events[i].hw.event_base;
	}
	return !check_excludes(cpu.event, cpu.flags, 0, count) &&
	       !power_check_constraints(&cpu, cpu.events, cpu.flags, count, cpu.event) &&
	       !ppmu->compute_mmcr(cpu.events, count, pmcs, &cpu.mmcr, cpu.event, 0);
}

static enum outcome schedule_book3s(const struct test_group *group,
				    char (*names)[COUNTER_NAME_SIZE])
{
	u32 watchdog = !!(group->options.flags & PMUCAT_FIT_WATCHDOG), i;
	struct perf_event events[MAX_TEST_EVENTS + 1], *leader = events + watchdog;
	struct pmucat_code cycles = { .config = ppmu->generic_events[PERF_COUNT_HW_CPU_CYCLES] };
	unsigned int pmcs[MAX_HWEVENTS];

	memset(events, 0, (group->count + watchdog) * sizeof(*events));
	if (watchdog) {
		events->attr.sample_period = 1;
		open_event(events, &cycles, events, false);
	}
	for (i = 0; i < group->count; i++)
		if (!open_event(leader + i, &group->events[i].config, leader,
				!(group->options.flags & PMUCAT_FIT_CPU_WIDE)))
			return REFUSED;
	if (!assign_pmcs(events, group->count + watchdog, pmcs))
		return REFUSED;
	for (i = 0; names && i < group->count; i++)
		snprintf(names[i], COUNTER_NAME_SIZE, "PMC%u", pmcs[watchdog + i] + 1);
	return COUNTS;
}

#endif
