// SPDX-License-Identifier: GPL-2.0
/*
 * Every result is checked in both directions. A group that fits must open, as returned, on the
 * named counters. Any other must fail in the kernel too: its conflict must fail in every order,
 * and must count once any one event is removed.
 */
#include "lib/store/image_file.h"
#include "oracle.h"
#include "pmus/x86/p4.h"

#define RANDOM_GROUPS	100000
/* Trying every order of a longer conflict takes too long. */
#define MAX_PERMUTED	6

static void check_assignments_against_kernel(const struct test_family *family,
					     const struct test_group *group,
					     const struct pmucat_verdict *result)
{
	struct test_group returned = { .options = group->options,
				       .count = result->count,
				       .cpu = group->cpu };
	char names[MAX_TEST_EVENTS][COUNTER_NAME_SIZE];
	u64 inputs = 0;
	u32 i;

	returned.options.sibling = 0;
	for (i = 0; i < result->count; i++) {
		u32 input = result->events[i].input;

		returned.events[i] = group->events[input];
		returned.events[i].config = result->events[i].code;
		returned.options.sibling |= (group->options.sibling >> input & 1) << i;
		inputs |= BIT_ULL(input);
	}
	if (result->count != group->count || inputs != BIT_ULL(group->count) - 1) {
		record_group_error(group, "an event is missing from the result", "");
	} else if (family->kernel(&returned, names) != COUNTS) {
		record_group_error(group, "the kernel does not count a group that fits",
				   result->message);
	} else if (!group->cpu || group->options.rules_absent) {
		/* If the kernel's rules are unknown, the counter names may differ. */
		for (i = 0; i < result->count; i++)
			if (strcmp(names[i], result->events[i].counter))
				record_group_error(&returned, names[i], result->events[i].counter);
	}
}

static void check_conflict_is_minimal(const struct test_family *family,
				      const struct test_group *group,
				      const struct pmucat_verdict *result, bool thorough)
{
	struct test_group conflict = get_group_subset(group, result->conflict);
	u64 remaining;

	if (!conflict.count || !*result->resource || !*result->message || result->count) {
		record_group_error(group, "a conflict lacks its events, resource or message",
				   result->message);
		return;
	}
	if (thorough && conflict.count <= MAX_PERMUTED ?
		    is_counted_in_some_order(family, &conflict) :
		    family->kernel(&conflict, nullptr) == COUNTS)
		record_group_error(&conflict, "the kernel counts a reported conflict",
				   result->message);
	for (remaining = result->conflict; thorough && remaining; remaining &= remaining - 1) {
		struct test_group subset =
			get_group_subset(group, result->conflict & ~BIT_ULL(__ffs64(remaining)));

		if (!is_counted_in_some_order(family, &subset))
			record_group_error(&conflict, "the conflict is not minimal",
					   result->message);
	}
}

void compare_schedule_with_kernel(const struct test_family *family, const struct test_group *group,
				  bool thorough, struct stats *stats)
{
	enum outcome as_given = family->kernel(group, nullptr);
	struct pmucat_verdict result;
	struct pmucat_error error;

	stats->groups++;
	if (schedule_test_group(group, &result, &error)) {
		record_group_error(group, "the scheduler returned an error", error.message);
	} else if (result.answer == PMUCAT_FITS) {
		stats->fit++;
		stats->reordered += as_given != COUNTS;
		check_assignments_against_kernel(family, group, &result);
	} else if (result.answer == PMUCAT_CANNOT_TELL && !group->options.rules_absent &&
		   strstr(result.message, "kernels")) {
		stats->undecided++;
	} else if (result.answer == PMUCAT_CANNOT_TELL || as_given == COUNTS) {
		record_group_error(group, "the group is wrongly rejected or undecided",
				   result.message);
	} else {
		stats->miscounted += as_given == MISCOUNTS;
		check_conflict_is_minimal(family, group, &result, thorough);
	}
}

static struct stats compare_all_power6_pairs(u32 flags)
{
	const struct pmucat_event *a, *b;
	struct test_group group = { .options.flags = flags, .count = 2 };
	struct stats stats = { };

	pmucat_for_each_event(a, power6_desc) {
		group.events[0] = entry_to_encoding(power6_desc, a);
		for (b = power6_desc->events; b < a; b++) {
			group.events[1] = entry_to_encoding(power6_desc, b);
			compare_schedule_with_kernel(&power6_test_family, &group, true, &stats);
		}
	}
	return stats;
}

static void test_power6_pairs(void)
{
	struct stats stats = compare_all_power6_pairs(PMUCAT_FIT_CPU_WIDE);

	report_and_reset_group_errors(stats.groups == 152628 && stats.fit == 116335 &&
					      !stats.reordered,
				      "POWER6: all %u pairs agree with the kernel CPU-wide (%u fit)",
				      stats.groups, stats.fit);
	stats = compare_all_power6_pairs(0);
	report_and_reset_group_errors(stats.groups == 152628 && !stats.reordered,
				      "POWER6: all %u pairs agree with the kernel for a task (%u fit)",
				      stats.groups, stats.fit);
}

/* Every set of up to four of the kernel's events and cycles. Cycles come first in a set. */
static void test_all_small_p4_groups(u32 thread)
{
	struct test_group group = { .options.thread = thread };
	u32 index[4] = { P4_NR_EVENTS + 1 }, depth = 0;
	struct stats stats = { };

	while (depth || index[0]) {
		if (!index[depth]) {
			depth--;
			continue;
		}
		group.events[depth] = encode_p4_event(--index[depth]);
		group.count = depth + 1;
		compare_schedule_with_kernel(&p4_test_family, &group, true, &stats);
		if (++depth < ARRAY_SIZE(index))
			index[depth] = index[depth - 1];
		else
			depth--;
	}
	report_and_reset_group_errors(stats.groups == 195708 && stats.reordered &&
					      !stats.miscounted,
				      "Pentium 4: all %u sets of up to four agree with the kernel on thread %u (%u fit, %u only with cycles moved)",
				      stats.groups, thread - PMUCAT_THREAD_0, stats.fit,
				      stats.reordered);
}

/* A group that pmucat refuses must fail in every order. */
static void test_p4_groups_with_cycles(void)
{
	struct stats stats = { };

	while (stats.groups < RANDOM_GROUPS / 10) {
		struct test_group group = { .count = 2 + get_random_below(5) };
		u32 fit = stats.fit;

		p4_test_family.generate(&group);
		group.events[0] = encode_p4_event(P4_NR_EVENTS);
		compare_schedule_with_kernel(&p4_test_family, &group, false, &stats);
		if (fit == stats.fit && is_counted_in_some_order(&p4_test_family, &group))
			record_group_error(&group,
					   "the kernel counts a rejected group in another order",
					   "");
	}
	report_and_reset_group_errors(stats.reordered,
				      "Pentium 4: of %u groups with cycles, all %u that fit in some order come in one that opens",
				      stats.groups, stats.fit);
}

static void test_random_groups(const struct test_family *family, u32 min_count, u32 max_count,
			       bool may_miscount)
{
	struct stats stats = { };

	while (stats.groups < RANDOM_GROUPS) {
		struct test_group group = { .count = min_count +
						     get_random_below(max_count - min_count + 1) };

		family->generate(&group);
		compare_schedule_with_kernel(family, &group, stats.groups % 16 == 0, &stats);
	}
	report_and_reset_group_errors(stats.fit > stats.groups / 50 && stats.fit < stats.groups &&
					      may_miscount == !!stats.miscounted &&
					      !(family->backtracks && stats.reordered),
				      "%s: %u random groups of %u to %u agree with the kernel (%u fit, %u would miscount)",
				      family->name, stats.groups, min_count, max_count, stats.fit,
				      stats.miscounted);
}

static void test_image_against_kernel(const char *image)
{
	struct pmucat_catalog *catalog;
	struct pmucat_error error;

	if (pmucat_file_read_catalog(image, nullptr, &catalog, &error)) {
		check(false, "%s", error.message);
		return;
	}
	if (!strcmp(catalog->core.family->name, "power"))
		test_power11_scheduling(&catalog->core);
	else if (!strcmp(catalog->core.family->name, "s390"))
		test_s390_event_validation(&catalog->core);
	else
		test_x86_catalog_scheduling(catalog);
	pmucat_catalog_free(catalog);
}

/* With images as arguments, tests x86 and those images; otherwise the built-in catalogs. */
int main(int argc, char **argv)
{
	setvbuf(stdout, nullptr, _IOLBF, 0);
	begin_checks();
	load_family_catalogs();
	if (argc > 1) {
		test_x86_constraints_and_msrs();
		test_x86_generic_mappings();
		test_random_groups(&x86_test_family, 2, 12, true);
		test_plans_against_brute_force(&x86_test_family, 50);
		while (*++argv)
			test_image_against_kernel(*argv);
		return end_checks();
	}

	test_power6_pairs();
	test_all_small_p4_groups(PMUCAT_THREAD_0);
	test_all_small_p4_groups(PMUCAT_THREAD_1);
	test_p4_groups_with_cycles();

	test_random_groups(&power6_test_family, 3, 7, false);
	test_random_groups(&p4_test_family, 5, 8, true);
	test_random_groups(&knl_test_family, 2, 6, true);
	test_random_groups(&armv8_test_family, 1, 7, true);

	test_plans_against_brute_force(&power6_test_family, 200);
	test_plans_against_brute_force(&p4_test_family, 200);
	test_plans_against_brute_force(&knl_test_family, 200);
	test_plans_against_brute_force(&armv8_test_family, 100);
	return end_checks();
}
