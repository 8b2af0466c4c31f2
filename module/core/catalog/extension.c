// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/token.h"
#include "core/catalog/extension.h"

/* Each type of entry starts with its name. */
static const char *get_entry_name(const void *entries, size_t size, u32 index)
{
	return *(const char *const *)((const char *)entries + index * size);
}

static u32 find_lower_bound(const void *entries, size_t size, u32 count, struct pmucat_span name)
{
	u32 low = 0;

	while (low < count) {
		u32 middle = (low + count) / 2;

		if (strncasecmp(get_entry_name(entries, size, middle), name.text, name.length) < 0)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* The hash ignores bit 5 of each byte, and so the case. */
static u32 hash_to_slot(const struct pmucat_extension *extension, struct pmucat_span name)
{
	u64 hash = 0;
	u32 offset;

	for (offset = 0; offset < name.length; offset += 8)
		hash = pmucat_hash_mix(hash,
				       pmucat_token_load_chunk(name.text, name.length, offset) |
					       PMUCAT_EACH_BYTE(0x20));
	return (hash >> 32) * pmucat_extension_count_slots(extension->nr_entries) >> 32;
}

void pmucat_extension_build_index(struct pmucat_extension *extension)
{
	u32 entry, probe;

	for (entry = 0; entry < extension->nr_entries; entry++) {
		u16 *slots = extension->slots +
			     hash_to_slot(extension,
					  pmucat_span_from_string(extension->entries[entry].name));

		if (entry &&
		    !strcasecmp(extension->entries[entry - 1].name, extension->entries[entry].name))
			continue;
		for (probe = 0; probe < PMUCAT_EXTENSION_PROBES && slots[probe]; probe++)
			;
		if (probe < PMUCAT_EXTENSION_PROBES)
			slots[probe] = entry + 1;
	}
}

const struct pmucat_uncore_entry *pmucat_extension_find_lower_bound(const struct pmucat_extension
									    *extension,
								    struct pmucat_span name)
{
	const u16 *slots = extension->slots ? extension->slots + hash_to_slot(extension, name) :
					      NULL;
	u32 probe;

	for (probe = 0; slots && probe < PMUCAT_EXTENSION_PROBES && slots[probe]; probe++)
		if (pmucat_span_equals(name, extension->entries[slots[probe] - 1].name))
			return &extension->entries[slots[probe] - 1];
	return extension->entries + find_lower_bound(extension->entries,
						     sizeof(*extension->entries),
						     extension->nr_entries, name);
}

const struct pmucat_uncore_entry *pmucat_extension_find_entry(const struct pmucat_extension
								      *extension,
							      const struct pmucat_uncore_desc *desc,
							      struct pmucat_span name)
{
	const struct pmucat_uncore_entry *entry = pmucat_extension_find_lower_bound(extension,
										    name);

	for (; entry < extension->entries + extension->nr_entries &&
	       pmucat_span_equals(name, entry->name);
	     entry++)
		if (!desc || desc == &extension->descs[entry->desc_index])
			return entry;
	return NULL;
}

#ifndef __KERNEL__
static const void *find_by_name(const void *entries, size_t size, u32 count,
				struct pmucat_span name)
{
	u32 index = find_lower_bound(entries, size, count, name);

	if (index == count || !pmucat_span_equals(name, get_entry_name(entries, size, index)))
		return NULL;
	return (const char *)entries + index * size;
}

const struct pmucat_metric_entry *pmucat_extension_find_metric(const struct pmucat_extension
								       *extension,
							       struct pmucat_span name)
{
	return find_by_name(extension->metrics, sizeof(*extension->metrics), extension->nr_metrics,
			    name);
}

const struct pmucat_latency *pmucat_extension_find_latency(const struct pmucat_extension *extension,
							   struct pmucat_span event)
{
	return find_by_name(extension->latencies, sizeof(*extension->latencies),
			    extension->nr_latencies, event);
}
#endif
