// SPDX-License-Identifier: GPL-2.0
/* Runs Linux's Pentium 4 scheduler on each thread, and detects collisions between the threads. */
#include "kernel.h"

#define CONFIG_SMP
#define X86_PMC_IDX_MAX		64
#define __max_threads_per_core	2
#define cpumask_first(...)	0
#define smp_processor_id()	current_thread

static int current_thread;

struct cpu_hw_events {
	struct perf_event *event_list[MAX_TEST_EVENTS + 1];
};

#include "oracle/p4.inc"

#define CYCLES	(p4_event_aliases->original | P4_CONFIG_ALIASABLE)

/* The counters and registers that the threads of one core have programmed. */
struct core {
	u32 counters;
	bool escrs[P4_ESCR_MSR_TABLE_SIZE];
	u32 metric;
	bool collides;
};

struct thread {
	struct perf_event events[MAX_TEST_EVENTS + 1];
	int inputs[MAX_TEST_EVENTS + 1]; /* -1 for the watchdog */
	int counters[MAX_TEST_EVENTS + 1];
	struct cpu_hw_events cpu;
	int count;
};

static void add_event_to_thread(struct thread *thread, u64 config, int input)
{
	struct perf_event *event = &thread->events[thread->count];

	event->hw.config = config;
	event->hw.config &= P4_CONFIG_MASK;
	event->hw.idx = -1;
	thread->inputs[thread->count] = input;
	thread->cpu.event_list[thread->count++] = event;
}

static void claim_counter_and_escr(struct core *core, const struct thread *thread, int index,
				   char *name)
{
	u64 config = thread->events[index].hw.config;
	u32 escr = p4_config_get_bind(config)->escr_msr[current_thread];
	u32 metric = p4_config_unpack_metric(config), counter = thread->counters[index];

	core->collides |= core->counters & BIT(counter) || core->escrs[P4_ESCR_MSR_IDX(escr)] ||
			  (metric && core->metric && metric != core->metric);
	core->counters |= BIT(counter);
	core->escrs[P4_ESCR_MSR_IDX(escr)] = true;
	core->metric = metric ?: core->metric;
	if (name)
		snprintf(name + strlen(name), COUNTER_NAME_SIZE - strlen(name), "%scounter %u, %s",
			 *name ? " / " : "", counter, escr_names[escr]);
}

static bool schedule_smt_thread_events(const struct test_group *group, bool sibling,
				       struct core *core, char (*names)[COUNTER_NAME_SIZE])
{
	struct thread thread;
	int i;

	thread.count = 0;
	if (group->options.flags & PMUCAT_FIT_WATCHDOG)
		add_event_to_thread(&thread, CYCLES, -1);
	for (i = 0; i < (int)group->count; i++)
		if ((group->options.sibling >> i & 1) == sibling)
			add_event_to_thread(&thread, group->events[i].config.config, i);
	if (p4_pmu_schedule_events(&thread.cpu, thread.count, thread.counters))
		return false;
	for (i = 0; i < thread.count; i++)
		claim_counter_and_escr(core, &thread, i,
				       names && thread.inputs[i] >= 0 ? names[thread.inputs[i]] :
									nullptr);
	return true;
}

enum outcome schedule_on_p4(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE])
{
	bool smt = !(group->options.flags & PMUCAT_FIT_SMT_OFF), collides = false;
	int thread = group->options.thread == PMUCAT_THREAD_1;
	int last_thread = smt && group->options.thread != PMUCAT_THREAD_0;

	if (names)
		memset(names, 0, group->count * sizeof(*names));
	for (; thread <= last_thread; thread++) {
		struct core core = { };

		current_thread = thread;
		if (!schedule_smt_thread_events(group, false, &core, names))
			return REFUSED;
		current_thread = !thread;
		if (smt && !schedule_smt_thread_events(group, true, &core, names))
			return REFUSED;
		collides |= core.collides;
	}
	return collides ? MISCOUNTS : COUNTS;
}
