// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * First fit, most constrained set first. Then, while the plan is above the lower bound, a local
 * search removes the smallest bin and reassigns its sets, which may evict others. A set gains
 * weight each time it finds no bin, and the lightest candidate is evicted.
 */
#include "lib/plan/planner.h"

/* How many bins first fit goes back from the bin of the previous set of the same shape. */
#define MAX_LOOK_BACK		256
/* How many bins are searched for a lighter victim, once there is one. */
#define MAX_EVICTION_BINS	192
#define ATTEMPTS_PER_SET	4000
#define MAX_ATTEMPTS		2500000

struct search {
	struct pmucat_planner *planner;
	struct pmucat_bin *bins;
	u32 nr_bins;
	u16 unassigned[PMUCAT_MAX_GROUP];
	u32 nr_unassigned;
	u32 *weights; /* by set */
	unsigned short random_state[3];
};

static void pack_first_fit(struct pmucat_planner *planner)
{
	const struct pmucat_event_set *sets = planner->sets;
	u32 bin = 0;

	for (u32 set = 0; set < planner->nr_sets; set++) {
		if (!set || sets[set].shape_hash != sets[set - 1].shape_hash)
			bin = 0;
		else if (sets[set].full_hash != sets[set - 1].full_hash)
			bin -= min_t(u32, bin, MAX_LOOK_BACK);
		while (bin < planner->nr_bins &&
		       !pmucat_planner_try_add_set(planner, &planner->bins[bin], set))
			bin++;
		if (bin == planner->nr_bins)
			planner->bins[planner->nr_bins++] = pmucat_make_bin(set);
	}
}

static u32 get_random_below(struct search *search, u32 limit)
{
	return (nrand48(search->random_state) >> 4) % limit;
}

static bool add_to_any_bin(struct search *search, u32 set)
{
	for (u32 i = 0; i < search->nr_bins; i++)
		if (pmucat_planner_try_add_set(search->planner, &search->bins[i], set))
			return true;
	return false;
}

/* Puts @set in place of the lightest possible victim. Returns the set that is now unassigned. */
static u32 swap_with_lightest_set(struct search *search, u32 set)
{
	struct pmucat_planner *planner = search->planner;
	u32 start = get_random_below(search, search->nr_bins), min_weight = U32_MAX, victim;
	u16 *best = nullptr;

	for (u32 i = 0; i < search->nr_bins && (i < MAX_EVICTION_BINS || !best); i++) {
		struct pmucat_bin *bin = &search->bins[(start + i) % search->nr_bins];

		for (u16 *slot = bin->sets; slot < bin->sets + bin->count; slot++) {
			victim = *slot;
			if (search->weights[victim] >= min_weight ||
			    planner->sets[victim].full_hash == planner->sets[set].full_hash)
				continue;
			*slot = set;
			if (pmucat_planner_can_schedule(planner, bin->sets, bin->count)) {
				min_weight = search->weights[victim];
				best = slot;
			}
			*slot = victim;
		}
	}
	if (!best)
		return set;
	victim = *best;
	*best = set;
	return victim;
}

static void remove_smallest_bin(struct search *search)
{
	struct pmucat_bin *smallest = search->bins;

	for (struct pmucat_bin *bin = search->bins; bin < search->bins + search->nr_bins; bin++)
		if (bin->count <= smallest->count)
			smallest = bin;
	search->nr_unassigned = smallest->count;
	memcpy(search->unassigned, smallest->sets, sizeof(search->unassigned));
	*smallest = search->bins[--search->nr_bins];
}

static bool reassign_sets(struct search *search, u64 attempt_limit)
{
	while (search->nr_unassigned && search->planner->nr_attempts < attempt_limit) {
		u16 *set = &search->unassigned[get_random_below(search, search->nr_unassigned)];

		if (add_to_any_bin(search, *set)) {
			*set = search->unassigned[--search->nr_unassigned];
		} else {
			search->weights[*set]++;
			*set = swap_with_lightest_set(search, *set);
		}
	}
	return !search->nr_unassigned;
}

static void reduce_bin_count(struct search *search)
{
	struct pmucat_planner *planner = search->planner;
	u64 attempt_limit = planner->nr_attempts +
			    min_t(u64, planner->nr_sets * ATTEMPTS_PER_SET, MAX_ATTEMPTS);

	memcpy(search->bins, planner->bins, planner->nr_bins * sizeof(*planner->bins));
	while (planner->nr_bins > planner->lower_bound) {
		remove_smallest_bin(search);
		if (!reassign_sets(search, attempt_limit))
			return;
		planner->nr_bins = search->nr_bins;
		memcpy(planner->bins, search->bins, planner->nr_bins * sizeof(*planner->bins));
	}
}

int pmucat_planner_pack_sets(struct pmucat_planner *planner)
{
	struct search search = { .planner = planner };
	int err;

	pack_first_fit(planner);
	if (planner->nr_bins <= planner->lower_bound)
		return 0;
	search.nr_bins = planner->nr_bins;
	search.bins = calloc(planner->nr_bins, sizeof(*search.bins));
	search.weights = calloc(planner->nr_sets, sizeof(*search.weights));
	err = search.bins && search.weights ? 0 : -ENOMEM;
	if (!err)
		reduce_bin_count(&search);
	free(search.bins);
	free(search.weights);
	return err;
}
