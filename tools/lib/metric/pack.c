// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Packs event sets, largest first, each into the bin that gains the fewest events from it. A local
 * search then empties and repacks a few bins at a time, and keeps each result that is no worse.
 */
#include "lib/metric/packer.h"

constexpr u32 NO_INDEX = U32_MAX;
constexpr u32 REPACKED_BIN_COUNT = 3;
/* The limits are counts and not timeouts, so that plans are reproducible. */
constexpr u32 MAX_ROUNDS = 400;
constexpr u32 MAX_LOCAL_SEARCH_QUERIES = 3000;
constexpr u32 MAX_QUERIES = 60000;
constexpr u32 CACHE_BITS = 14;

struct packing {
	struct pmucat_index_set *bins;
	u32 bin_count;
	u32 *bin_of_set;
};

struct search {
	struct pmucat_packer *packer;
	u32 set_count;
	u32 *unassigned_sets;
	u32 query_count; /* calls of the scheduler */
	unsigned short random_state[3];
	/* Each entry is a hash of the events; bit 0 is whether they are schedulable. */
	u64 cache[1 << CACHE_BITS];
};

/* Returns false if the union has more than PMUCAT_MAX_BIN_EVENTS events. */
static bool merge_sets(const struct pmucat_index_set *a, const struct pmucat_index_set *b,
		       struct pmucat_index_set *merged)
{
	u32 i = 0, j = 0;

	for (merged->count = 0; i < a->count || j < b->count; merged->count++) {
		u32 left = i < a->count ? a->events[i] : NO_INDEX;
		u32 right = j < b->count ? b->events[j] : NO_INDEX;

		if (merged->count == PMUCAT_MAX_BIN_EVENTS)
			return false;
		merged->events[merged->count] = min(left, right);
		i += left <= right;
		j += right <= left;
	}
	return true;
}

static bool is_schedulable(struct search *search, const struct pmucat_index_set *set)
{
	u64 hash = 0, *entry;

	for (u32 i = 0; i < set->count; i++)
		hash = (hash ^ hash >> 32 ^ (set->events[i] + 1)) * 0x9e3779b97f4a7c15ULL;
	entry = &search->cache[hash >> (64 - CACHE_BITS)];
	if ((*entry | 1) != (hash | 1)) {
		search->query_count++;
		*entry = (hash & ~1ULL) | pmucat_packer_is_schedulable(search->packer, set);
	}
	return *entry & 1;
}

/* Returns the bin that took @set, or NO_INDEX. After MAX_QUERIES, only the last bin is tried. */
static u32 merge_into_best_bin(struct search *search, struct packing *packing,
			       const struct pmucat_index_set *set)
{
	u32 first = search->query_count < MAX_QUERIES ? 0 : packing->bin_count - 1;
	struct pmucat_index_set merged;

	for (u32 gain = 0, next_gain; gain != NO_INDEX; gain = next_gain) {
		next_gain = NO_INDEX;
		for (u32 bin = first; bin < packing->bin_count; bin++) {
			u32 size = packing->bins[bin].count;

			if (!size || !merge_sets(&packing->bins[bin], set, &merged))
				continue;
			if (merged.count - size > gain) {
				next_gain = min(next_gain, merged.count - size);
			} else if (merged.count - size == gain &&
				   (!gain || is_schedulable(search, &merged))) {
				packing->bins[bin] = merged;
				return bin;
			}
		}
	}
	return NO_INDEX;
}

static void assign_set_to_bin(struct search *search, struct packing *packing, u32 index)
{
	u32 bin = merge_into_best_bin(search, packing, &search->packer->event_sets[index]);

	if (bin == NO_INDEX) {
		for (bin = 0; bin < packing->bin_count && packing->bins[bin].count;)
			bin++;
		packing->bin_count += bin == packing->bin_count;
		packing->bins[bin] = search->packer->event_sets[index];
	}
	packing->bin_of_set[index] = bin;
}

/* The upper 32 bits count the used bins. The lower ones count their events, which breaks ties. */
static u64 get_packing_cost(const struct packing *packing)
{
	u64 cost = 0;

	for (u32 i = 0; i < packing->bin_count; i++)
		if (packing->bins[i].count)
			cost += (1ULL << 32) + packing->bins[i].count;
	return cost;
}

static u32 get_random_index(struct search *search, u32 limit)
{
	return (nrand48(search->random_state) >> 4) % limit;
}

static void repack_random_bins(struct search *search, struct packing *packing)
{
	u32 count = 0, other;

	for (u32 i = 0; i < REPACKED_BIN_COUNT; i++)
		packing->bins[get_random_index(search, packing->bin_count)].count = 0;
	for (u32 i = 0; i < search->set_count; i++) {
		if (packing->bins[packing->bin_of_set[i]].count)
			continue;
		other = get_random_index(search, ++count);
		search->unassigned_sets[count - 1] = search->unassigned_sets[other];
		search->unassigned_sets[other] = i;
	}
	for (u32 i = 0; i < count; i++)
		assign_set_to_bin(search, packing, search->unassigned_sets[i]);
}

static void copy_packing(const struct search *search, struct packing *to,
			 const struct packing *from)
{
	to->bin_count = from->bin_count;
	memcpy(to->bins, from->bins, from->bin_count * sizeof(*to->bins));
	memcpy(to->bin_of_set, from->bin_of_set, search->set_count * sizeof(*to->bin_of_set));
}

static void run_local_search(struct search *search, struct packing *best, struct packing *candidate)
{
	u32 query_limit = min(search->query_count + MAX_LOCAL_SEARCH_QUERIES, MAX_QUERIES);

	for (u32 round = 0; round < MAX_ROUNDS && search->query_count < query_limit &&
			    get_packing_cost(best) >> 32 > max(search->packer->lower_bound, 1U);
	     round++) {
		copy_packing(search, candidate, best);
		repack_random_bins(search, candidate);
		if (get_packing_cost(candidate) <= get_packing_cost(best))
			copy_packing(search, best, candidate);
	}
}

static int compare_largest_first(const void *left, const void *right)
{
	const struct pmucat_index_set *a = left, *b = right;
	u32 i = 0;

	if (a->count != b->count)
		return (int)b->count - (int)a->count;
	while (i + 1 < a->count && a->events[i] == b->events[i])
		i++;
	return a->events[i] - b->events[i];
}

/* Sorts @sets, and removes each that is a subset of another. Returns how many remain. */
static u32 remove_subsets(struct pmucat_index_set *sets, size_t count)
{
	struct pmucat_index_set merged;
	u32 kept_count = 0, other;

	qsort(sets, count, sizeof(*sets), compare_largest_first);
	for (size_t i = 0; i < count; i++) {
		for (other = 0; other < kept_count; other++)
			if (merge_sets(&sets[other], &sets[i], &merged) &&
			    merged.count == sets[other].count)
				break;
		if (other == kept_count)
			sets[kept_count++] = sets[i];
	}
	return kept_count;
}

static struct packing allocate_packing(struct pmucat_measurement *m, size_t set_count)
{
	return (struct packing){
		.bins = pmucat_arena_alloc(m, set_count * sizeof(struct pmucat_index_set)),
		.bin_of_set = pmucat_arena_alloc(m, set_count * sizeof(u32)),
	};
}

void pmucat_pack_event_sets(struct pmucat_packer *packer)
{
	struct search *search = pmucat_arena_alloc(packer->m, sizeof(*search));
	struct packing best, candidate;

	if (!search || !packer->event_set_count)
		return;
	search->packer = packer;
	search->set_count = remove_subsets(packer->event_sets, packer->event_set_count);
	search->unassigned_sets = pmucat_arena_alloc(packer->m, search->set_count * sizeof(u32));
	best = allocate_packing(packer->m, search->set_count);
	candidate = allocate_packing(packer->m, search->set_count);
	if (packer->m->error.code)
		return;
	for (u32 i = 0; i < search->set_count; i++)
		assign_set_to_bin(search, &best, i);
	run_local_search(search, &best, &candidate);
	packer->bins = best.bins;
	packer->nr_bins = best.bin_count;
}
