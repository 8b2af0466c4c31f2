// SPDX-License-Identifier: GPL-2.0
/*
 * A module that specifies its events by name instead of by raw code. On load, it encodes
 * them, checks that they can be scheduled together, and measures a short loop.
 *
 *	modprobe pmucat_example events=INST_RETIRED:k,CPU_CYCLES:k; dmesg | tail
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "pmucat_kernel.h"

#define MAX_EVENTS	16

static char *events[MAX_EVENTS];
static unsigned int nr_events;
module_param_array(events, charp, &nr_events, 0);
MODULE_PARM_DESC(events, "the events to count");

static unsigned int loops = 1000000;
module_param(loops, uint, 0);
MODULE_PARM_DESC(loops, "iterations of the measured loop");

/* Too large for the stack. */
struct example_state {
	struct pmucat_error error;
	struct pmucat_verdict result;
	struct perf_event_attr attr;
	struct perf_event *counters[MAX_EVENTS];
	u64 counts[MAX_EVENTS];
};

static int encode_and_log_events(struct example_state *state)
{
	unsigned int i;

	for (i = 0; i < nr_events; i++) {
		int err = pmucat_encode(events[i], &state->attr, &state->error);

		if (err) {
			pr_err("%s: %s\n", events[i], state->error.message);
			return err;
		}
		pr_info("%s is type %u, config %#llx\n", events[i], state->attr.type,
			state->attr.config);
	}
	return 0;
}

static int schedule_events(struct example_state *state)
{
	int err = pmucat_fit((const char *const *)events, nr_events, NULL, &state->result,
			     &state->error);

	if (err) {
		pr_err("%s\n", state->error.message);
		return err;
	}
	if (state->result.answer != PMUCAT_FITS) {
		pr_err("%s\n", state->result.message);
		return -ENOSPC;
	}
	return 0;
}

static struct perf_event *open_counter(struct example_state *state,
				       const struct pmucat_placement *assignment)
{
	/* Another CPU's code would open as a raw event here, and count something else. */
	if (!(assignment->code.flags & PMUCAT_ON_HOST)) {
		pr_err("%s is not an event of this machine's PMU\n", events[assignment->input]);
		return ERR_PTR(-ENODEV);
	}
	state->attr = (struct perf_event_attr){ .size = sizeof(state->attr), .pinned = 1 };
	pmucat_fill_attr(&assignment->code, &state->attr);
	return perf_event_create_kernel_counter(&state->attr, -1, current, NULL, NULL);
}

static u64 read_counter(struct perf_event *counter)
{
	u64 enabled, running;

	return perf_event_read_value(counter, &enabled, &running);
}

static int count_events_over_loop(struct example_state *state)
{
	const struct pmucat_placement *assignments = state->result.events;
	unsigned int nr_opened, i;
	int err = 0;

	/* The result lists the configs to open, in order. */
	for (nr_opened = 0; nr_opened < nr_events; nr_opened++) {
		state->counters[nr_opened] = open_counter(state, &assignments[nr_opened]);
		err = PTR_ERR_OR_ZERO(state->counters[nr_opened]);
		if (err)
			goto release;
	}

	for (i = 0; i < nr_events; i++)
		state->counts[i] = read_counter(state->counters[i]);
	for (i = 0; i < loops; i++)
		barrier();
	for (i = 0; i < nr_events; i++)
		state->counts[i] = read_counter(state->counters[i]) - state->counts[i];
	for (i = 0; i < nr_events; i++)
		pr_info("%s counted %llu\n", events[assignments[i].input], state->counts[i]);
release:
	while (nr_opened--)
		perf_event_release_kernel(state->counters[nr_opened]);
	return err;
}

static int __init example_init(void)
{
	struct example_state *state = kvzalloc(sizeof(*state), GFP_KERNEL);
	int err;

	if (!state)
		return -ENOMEM;
	err = encode_and_log_events(state);
	if (!err)
		err = schedule_events(state);
	if (!err)
		err = count_events_over_loop(state);
	kvfree(state);
	return err;
}
module_init(example_init);

static void __exit example_exit(void)
{
}
module_exit(example_exit);

MODULE_DESCRIPTION("Example: count events that are specified by name");
MODULE_LICENSE("GPL");
