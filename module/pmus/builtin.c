// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/set.h"
#include "core/catalog/validate.h"
#include "pmus/pmus.h"

const struct pmucat_builtin *const pmucat_builtins[PMUCAT_NR_BUILT_IN] = {
	&pmucat_ampereonex, &pmucat_knl, &pmucat_kunpeng920, &pmucat_p4, &pmucat_power6,
};

#ifndef __KERNEL__
const struct pmucat_builtin *pmucat_builtin_find(const char *name)
{
	for (int i = 0; i < PMUCAT_NR_BUILT_IN; i++)
		if (pmucat_catalog_has_name_or_alias(pmucat_builtins[i]->table, name))
			return pmucat_builtins[i];
	return NULL;
}
#endif

static const char *read_next_string(const char **cursor)
{
	const char *string = *cursor;

	*cursor += strlen(string) + 1;
	return string;
}

static void unpack_entries(const struct pmucat_builtin *builtin, struct pmucat_pmu_desc *desc,
			   struct pmucat_event *entries)
{
	const char *strings = builtin->strings;

	desc->events = entries;
	desc->nr_events = builtin->nr_records;
	for (u32 i = 0; i < builtin->nr_records; i++) {
		const struct pmucat_builtin_record *record = &builtin->records[i];
		struct pmucat_event *entry = &entries[i];
		const char *errata;

		entry->name = read_next_string(&strings);
		errata = read_next_string(&strings);
		entry->errata = *errata ? errata : NULL;
		entry->topic = read_next_string(&strings);
		entry->description = read_next_string(&strings);
		if (record->shared_offset) {
			entry->topic = builtin->shared_strings + record->shared_offset;
			entry->description = entry->topic + strlen(entry->topic) + 1;
		}
		entry->config = record->config;
		entry->config1 = record->config1;
		entry->flags = record->flags;
		entry->role = record->role;
		entry->offcore = record->offcore;
	}
}

#ifndef __KERNEL__
int pmucat_builtin_index_entries(const struct pmucat_builtin *builtin, struct pmucat_pmu_desc *desc,
				 struct pmucat_event *entries)
{
	unpack_entries(builtin, desc, entries);
	return pmucat_names_build(desc, NULL);
}
#endif

static struct pmucat_catalog *unpack_catalog(const struct pmucat_builtin *builtin)
{
	size_t size = builtin->nr_records * sizeof(struct pmucat_event);
	struct pmucat_catalog *catalog = pmucat_catalog_alloc(builtin->table, size);

	if (!catalog)
		return NULL;
	unpack_entries(builtin, &catalog->core, (void *)catalog->storage);
	return builtin->expand ? builtin->expand(catalog) : catalog;
}

int pmucat_builtin_load(const struct pmucat_builtin *builtin, struct pmucat_catalog **catalog,
			struct pmucat_error *error)
{
	int err;

	*catalog = unpack_catalog(builtin);
	if (!*catalog)
		return pmucat_fail(error, -ENOMEM, "out of memory for catalog %s",
				   builtin->table->name);

	err = pmucat_catalog_validate(*catalog, error);
	if (err) {
		pmucat_catalog_free(*catalog);
		*catalog = NULL;
	}
	return err;
}
