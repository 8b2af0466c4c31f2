// SPDX-License-Identifier: GPL-2.0
/* Error reporting, and a brute-force search over the orders of a group. */
#include "oracle.h"

#define MAX_PRINTED_ERRORS	5

static u32 nr_errors;

void record_group_error(const struct test_group *group, const char *description, const char *detail)
{
	const struct pmucat_conditions *options = &group->options;
	u32 i;

	if (nr_errors++ >= MAX_PRINTED_ERRORS)
		return;
	printf("# %s (%s): %s, flags %#x, counters %u, thread %u, sibling %#llx:", description,
	       detail, group->cpu ?: group->events->desc->catalog->cpus, options->flags,
	       options->counters, options->thread, options->sibling);
	for (i = 0; i < group->count; i++)
		printf(" %#llx/%#llx/%u", group->events[i].config.config,
		       group->events[i].config.config1, group->events[i].config.flags);
	putchar('\n');
}

void report_and_reset_group_errors(bool passed, const char *format, ...)
{
	char description[256];
	va_list args;

	va_start(args, format);
	vsnprintf(description, sizeof(description), format, args);
	va_end(args);
	if (!check(passed && !nr_errors, "%s", description))
		diag("%u errors", nr_errors);
	nr_errors = 0;
}

static void copy_event_to_group_end(struct test_group *to, u32 position,
				    const struct test_group *from, u32 index)
{
	to->events[position] = from->events[index];
	to->options.sibling &= BIT_ULL(position) - 1;
	to->options.sibling |= (from->options.sibling >> index & 1) << position;
	to->count = position + 1;
}

struct test_group get_group_subset(const struct test_group *group, u64 set)
{
	struct test_group subset = { .options = group->options, .cpu = group->cpu };

	for (; set; set &= set - 1)
		copy_event_to_group_end(&subset, subset.count, group, __ffs64(set));
	return subset;
}

/* Events are opened one by one, so an order is pruned once the kernel refuses a prefix of it. */
bool is_counted_in_some_order(const struct test_family *family, const struct test_group *group)
{
	struct test_group order = { .options = group->options, .cpu = group->cpu };
	u32 chosen[MAX_TEST_EVENTS + 1] = { 0 }, depth = 0, used = 0;

	if (!group->count)
		return true;
	if (family->backtracks)
		return family->kernel(group, nullptr) == COUNTS;
	while (depth || chosen[0] < group->count) {
		enum outcome outcome = REFUSED;

		if (chosen[depth] == group->count) {
			used &= ~BIT(chosen[--depth]);
		} else if (!(used & BIT(chosen[depth]))) {
			copy_event_to_group_end(&order, depth, group, chosen[depth]);
			outcome = family->kernel(&order, nullptr);
		}
		if (outcome == COUNTS && depth + 1 == group->count)
			return true;
		if (outcome == REFUSED || depth + 1 == group->count) {
			chosen[depth]++;
		} else {
			used |= BIT(chosen[depth]);
			chosen[++depth] = 0;
		}
	}
	return false;
}
