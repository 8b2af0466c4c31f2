// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/image/lookup.h"

/* FNV-1a */
u32 pmucat_lookup_hash_name(const char *name)
{
	u32 hash = 0x811c9dc5;

	for (; *name && *name != '.'; name++)
		hash = (hash ^ (u8)(*name | 0x20)) * 0x01000193;
	return hash;
}

static void generate_range_record(struct pmucat_lookup_iterator *iterator,
				  struct pmucat_image_lookup *record)
{
	const struct pmucat_pmu_desc *desc = iterator->desc;
	u32 names_offset = desc->nr_events * iterator->record_size + iterator->names_size;
	u32 first = iterator->next_event, hash = pmucat_lookup_hash_name(desc->events[first].name);
	u32 count = 0, names_size = 0, crc = 0;

	do {
		names_size += strlen(desc->events[first + count++].name) + 1;
	} while (first + count < desc->nr_events &&
		 pmucat_lookup_hash_name(desc->events[first + count].name) == hash);
	if (iterator->events)
		crc = pmucat_crc32(iterator->events + (size_t)first * iterator->record_size,
				   (size_t)count * iterator->record_size) ^
		      pmucat_crc32(iterator->events + names_offset, names_size);

	*record = (struct pmucat_image_lookup){
		.hash = cpu_to_le32(hash),
		.first_event = cpu_to_le16(first),
		.nr_events = cpu_to_le16(count),
		.names_offset = cpu_to_le32(names_offset),
		.crc = cpu_to_le32(crc),
	};
	iterator->next_event += count;
	iterator->names_size += names_size;
}

bool pmucat_lookup_generate_next_record(struct pmucat_lookup_iterator *iterator,
					struct pmucat_image_lookup *record)
{
	const struct pmucat_pmu_desc *desc = iterator->desc;
	const struct pmucat_synonym *synonym;
	const char *name;

	if (iterator->next_event < desc->nr_events) {
		generate_range_record(iterator, record);
		return true;
	}
	if (iterator->next_synonym_name == 2 * desc->nr_synonyms)
		return false;
	/* A synonym shares its target's umasks, so it may add names under either token. */
	synonym = &desc->synonyms[iterator->next_synonym_name / 2];
	name = iterator->next_synonym_name++ % 2 ? synonym->target : synonym->name;
	*record =
		(struct pmucat_image_lookup){ .hash = cpu_to_le32(pmucat_lookup_hash_name(name)) };
	return true;
}

int pmucat_lookup_validate(const struct pmucat_catalog *catalog,
			   const struct pmucat_directory *directory, struct pmucat_error *error)
{
	const struct pmucat_section *events = &directory->sections[PMUCAT_SECTION_EVENTS];
	const struct pmucat_section *table = &directory->sections[PMUCAT_SECTION_LOOKUP];
	const u8 *image = catalog->image;
	struct pmucat_lookup_iterator iterator = {
		.desc = &catalog->core,
		.events = image + events->offset,
		.record_size = events->record_size,
	};
	struct pmucat_image_lookup expected;
	u32 i;

	if (!table->offset)
		return 0;
	for (i = 0; pmucat_lookup_generate_next_record(&iterator, &expected); i++) {
		if (i == table->count || memcmp(image + table->offset + i * sizeof(expected),
						&expected, sizeof(expected)))
			return pmucat_fail_corrupt(error,
						   "lookup record %u does not match the events", i);
		cond_resched();
	}
	if (i * sizeof(expected) != table->size)
		return pmucat_fail_corrupt(error, "the lookup table has %u bytes, expected %zu",
					   table->size, i * sizeof(expected));
	return 0;
}
