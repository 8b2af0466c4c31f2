// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/pmu_desc.h"
#include "core/catalog/values.h"

/* Far above what real values need in one slot. It keeps crafted values from slowing lookups. */
#define MAX_KEYS	64

/* The bits of an entry that an index compares, and their values. */
struct key {
	u64 config, config1;
	u64 bits, bits1;
};

static struct key make_exact_key(u64 config, u64 config1)
{
	return (struct key){ config, config1, U64_MAX, U64_MAX };
}

static struct key make_code_key(const struct pmucat_pmu_desc *desc, u64 config)
{
	u64 bits = desc->role_bits[PMUCAT_FIELD_CODE][0];

	return (struct key){ config & bits, 0, bits, 0 };
}

/* The link to the first entry with @key, or else the slot's last link. NULL if the slot is full. */
static __always_inline u16 *find_chain_link(const struct pmucat_pmu_desc *desc,
					    const struct pmucat_chains *chains, struct key key)
{
	u64 hash = pmucat_hash_mix(pmucat_hash_mix(0, key.config), key.config1);
	u16 *link = &chains->first[hash >> desc->values.shift];
	u32 keys;

	for (keys = 1; *link; link = &chains->other[*link - 1]) {
		const struct pmucat_event *event = &desc->events[*link - 1];

		if ((event->config & key.bits) == key.config &&
		    (event->config1 & key.bits1) == key.config1)
			break;
		if (keys++ == MAX_KEYS)
			return NULL;
	}
	return link;
}

static bool prepend_entry(struct pmucat_pmu_desc *desc, struct pmucat_chains *chains,
			  struct key key, u32 entry)
{
	u16 *link = find_chain_link(desc, chains, key);

	if (!link)
		return false;
	chains->other[entry] = *link ? chains->other[*link - 1] : 0;
	chains->next[entry] = *link;
	*link = entry + 1;
	return true;
}

enum rank { RANK_LISTED, RANK_DEPRECATED, RANK_OTHER, RANKS };

static enum rank get_sort_rank(const struct pmucat_event *event)
{
	if (event->role != PMUCAT_LISTED)
		return RANK_OTHER;
	return event->flags & PMUCAT_EVENT_DEPRECATED ? RANK_DEPRECATED : RANK_LISTED;
}

static bool index_entry(struct pmucat_pmu_desc *desc, u32 entry)
{
	const struct pmucat_event *event = &desc->events[entry];
	struct pmucat_values *values = &desc->values;

	if (pmucat_event_is_countable(event) &&
	    !prepend_entry(desc, &values->exact, make_exact_key(event->config, event->config1),
			   entry))
		return false;
	/* Whole offcore events are many, and their register identifies their code. */
	if ((event->flags & PMUCAT_EVENT_OFFCORE) == PMUCAT_EVENT_OFFCORE &&
	    pmucat_desc_find_register(desc, event->config))
		return true;
	return prepend_entry(desc, &values->by_code, make_code_key(desc, event->config), entry);
}

static struct pmucat_chains make_chains(u16 *links, size_t slots, u32 nr_entries)
{
	return (struct pmucat_chains){ links, links + slots, links + slots + nr_entries };
}

int pmucat_values_build(struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	struct pmucat_values *values = &desc->values;
	u32 nr_entries = desc->nr_events, bits = fls64(nr_entries | 1), entry;
	size_t slots = BIT(bits), size = slots + 2 * (size_t)nr_entries;
	u16 *links = kvcalloc(2 * size, sizeof(*links), GFP_KERNEL);
	int rank;

	if (!links)
		return pmucat_fail(error, -ENOMEM, "out of memory for the value index");
	values->shift = 64 - bits;
	values->exact = make_chains(links, slots, nr_entries);
	values->by_code = make_chains(links + size, slots, nr_entries);

	for (rank = RANKS - 1; rank >= 0; rank--) {
		for (entry = nr_entries; entry--;)
			if ((int)get_sort_rank(&desc->events[entry]) == rank &&
			    !index_entry(desc, entry))
				return pmucat_fail(error, -EINVAL,
						   "too many encodings have the same hash as that of event %s",
						   desc->events[entry].name);
		cond_resched();
	}
	return 0;
}

void pmucat_values_free(struct pmucat_values *values)
{
	kvfree(values->exact.first);
}

static const struct pmucat_event *get_linked_entry(const struct pmucat_pmu_desc *desc, u16 link)
{
	return link ? &desc->events[link - 1] : NULL;
}

static __always_inline const struct pmucat_event *
find_first_with_key(const struct pmucat_pmu_desc *desc, const struct pmucat_chains *chains,
		    struct key key)
{
	const u16 *link;

	/* Only a complete catalog has this index. */
	if (unlikely(desc->names.loader)) {
		*desc->names.loader->needs_all = true;
		return NULL;
	}
	link = find_chain_link(desc, chains, key);
	return link ? get_linked_entry(desc, *link) : NULL;
}

const struct pmucat_event *pmucat_values_find_exact(const struct pmucat_pmu_desc *desc, u64 config,
						    u64 config1)
{
	return find_first_with_key(desc, &desc->values.exact, make_exact_key(config, config1));
}

const struct pmucat_event *pmucat_values_find_next_exact(const struct pmucat_pmu_desc *desc,
							 const struct pmucat_event *event)
{
	return get_linked_entry(desc, desc->values.exact.next[event - desc->events]);
}

const struct pmucat_event *pmucat_values_find_code(const struct pmucat_pmu_desc *desc, u64 config)
{
	return find_first_with_key(desc, &desc->values.by_code, make_code_key(desc, config));
}

const struct pmucat_event *pmucat_values_find_next_code(const struct pmucat_pmu_desc *desc,
							const struct pmucat_event *event)
{
	return get_linked_entry(desc, desc->values.by_code.next[event - desc->events]);
}
