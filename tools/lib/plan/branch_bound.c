// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Tries every packing of a short list, to improve the plan or to raise the lower bound to it. */
#include "lib/plan/planner.h"

#define MAX_SETS		64
/* Up to this many sets, the search is exhaustive and MAX_ATTEMPTS does not apply. */
#define MAX_EXHAUSTIVE_SETS	12
#define MAX_ATTEMPTS		1000000

struct packing {
	struct pmucat_bin bins[MAX_SETS];
	u32 nr_bins;
	u32 bin_indexes[MAX_SETS]; /* by set: its bin, or the next one to try */
};

/* Puts @set into the next bin that accepts it, unless @packing cannot beat the best plan. */
static bool assign_next_bin(struct pmucat_planner *planner, struct packing *packing, u32 set)
{
	u32 *index = &packing->bin_indexes[set];

	if (packing->nr_bins >= planner->nr_bins)
		return false;
	for (; *index < packing->nr_bins; (*index)++)
		if (pmucat_planner_try_add_set(planner, &packing->bins[*index], set))
			return true;
	if (*index > packing->nr_bins || packing->nr_bins + 1 == planner->nr_bins)
		return false;
	packing->bins[packing->nr_bins++] = pmucat_make_bin(set);
	return true;
}

static void undo_assignment(struct packing *packing, u32 set)
{
	if (!--packing->bins[packing->bin_indexes[set]++].count)
		packing->nr_bins--;
}

void pmucat_planner_branch_and_bound(struct pmucat_planner *planner)
{
	u64 attempt_limit = planner->nr_attempts + MAX_ATTEMPTS;
	struct packing packing = { };
	u32 set = 0;

	if (planner->nr_sets > MAX_SETS)
		return;
	if (planner->nr_sets <= MAX_EXHAUSTIVE_SETS)
		attempt_limit = U64_MAX;
	while (planner->nr_bins > planner->lower_bound && planner->nr_attempts < attempt_limit) {
		if (set && set == planner->nr_sets) {
			planner->nr_bins = packing.nr_bins;
			memcpy(planner->bins, packing.bins,
			       packing.nr_bins * sizeof(*packing.bins));
			undo_assignment(&packing, --set);
		} else if (assign_next_bin(planner, &packing, set)) {
			if (++set == planner->nr_sets)
				continue;
			/* Interchangeable sets take their bins in ascending order. */
			packing.bin_indexes[set] = 0;
			if (planner->sets[set].full_hash == planner->sets[set - 1].full_hash)
				packing.bin_indexes[set] = packing.bin_indexes[set - 1];
		} else if (set) {
			undo_assignment(&packing, --set);
		} else {
			planner->lower_bound = planner->nr_bins;
		}
	}
}
