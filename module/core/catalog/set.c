// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/suggest.h"
#include "core/catalog/aliases.h"
#include "core/catalog/set.h"

static void read_name_token(struct pmucat_token *token, const char *name)
{
	pmucat_token_read(token, name, strlen(name), 0);
}

/* Reads the name of @catalog, or else its alias number @key - 1. False if there is none. */
static bool read_nth_name(const struct pmucat_catalog *catalog, u32 key, struct pmucat_token *token)
{
	const char *name = key ? catalog->alias : catalog->name;

	if (name && key > 1) {
		name = strchr(name, ' ');
		name = name ? name + 1 : NULL;
	}
	if (name)
		read_name_token(token, name);
	return name;
}

bool pmucat_catalog_has_name_or_alias(const struct pmucat_catalog *catalog, const char *name)
{
	struct pmucat_token key_token, token;
	u32 key;

	read_name_token(&key_token, name);
	for (key = 0; key < PMUCAT_MAX_KEYS && read_nth_name(catalog, key, &token); key++)
		if (pmucat_token_equals(&key_token, token.key, token.length))
			return !name[key_token.length];
	return false;
}

struct pmucat_set_entry *pmucat_set_find_name(const struct pmucat_set *set, const char *name)
{
	struct pmucat_token token;

	read_name_token(&token, name);
	return name[token.length] ? NULL : pmucat_set_find(set, &token);
}

static void add_hash_key(struct pmucat_set *set, struct pmucat_set_entry *entry,
			 const struct pmucat_token *token)
{
	u32 chain = token->hash >> (64 - PMUCAT_SET_HASH_BITS);
	struct pmucat_key *key = &entry->keys[entry->nr_keys++];

	key->next = set->chains[chain];
	key->entry = entry;
	key->length = token->length;
	memcpy(key->chunks, token->key, pmucat_token_count_chunks(token) * sizeof(u64));
	/* A reader that sees the key sees the whole entry. */
	smp_store_release(&set->chains[chain], key);
}

#ifndef __KERNEL__
void pmucat_set_add_name(struct pmucat_set *set, struct pmucat_set_entry *entry, const char *name)
{
	struct pmucat_token token;

	read_name_token(&token, name);
	if (entry->nr_keys < PMUCAT_MAX_KEYS)
		add_hash_key(set, entry, &token);
}
#endif

void pmucat_set_add(struct pmucat_set *set, struct pmucat_set_entry *entry)
{
	struct pmucat_set_entry **end = set->last ? &set->last->next : &set->first;
	struct pmucat_token token;

	entry->next = NULL;
	entry->nr_keys = 0;
	entry->is_for_cpu = set->cpu && pmucat_catalog_matches_cpu(entry->catalog, set->cpu);
	while (entry->nr_keys < PMUCAT_MAX_KEYS &&
	       read_nth_name(entry->catalog, entry->nr_keys, &token))
		add_hash_key(set, entry, &token);
	/* Likewise for a reader that walks the list. */
	smp_store_release(end, entry);
	set->last = entry;
}

void pmucat_set_clear(struct pmucat_set *set)
{
	memset(set->chains, 0, sizeof(set->chains));
	set->first = NULL;
	set->last = NULL;
}

/* The names are copied, as a loader's are valid only during the callback. */
struct catalog_suggestions {
	struct pmucat_suggestions suggestions;
	char names[PMUCAT_MAX_SUGGESTIONS][PMUCAT_ID_SIZE];
};

static void add_catalog_suggestion(const char *name, void *context)
{
	struct catalog_suggestions *result = context;
	struct pmucat_suggestions *suggestions = &result->suggestions;
	const struct pmucat_span *input = &suggestions->input;
	u32 last;

	/* "alderlake" counts as one edit from alderlake-core, and "kunpeng" from kunpeng920. */
	if (input->length > 3 && !strncasecmp(name, input->text, input->length))
		pmucat_suggestions_add_with_distance(suggestions, name, strlen(name), 1);
	else
		pmucat_suggestions_add_candidate(suggestions, name, strlen(name));

	last = suggestions->count - 1;
	if (suggestions->count && suggestions->best[last].text == name) {
		strscpy(result->names[last], name, sizeof(result->names[last]));
		suggestions->best[last].text = result->names[last];
	}
}

static void report_unknown_catalog(struct pmucat_set *set, const char *name, u32 length,
				   struct pmucat_error *error)
{
	struct catalog_suggestions result;
	const struct pmucat_set_entry *entry;

	pmucat_suggestions_init(&result.suggestions, name, length);
	if (set->loader)
		set->loader->list_names(set, add_catalog_suggestion, &result);
	else
		pmucat_for_each_set_entry(entry, set)
			add_catalog_suggestion(entry->catalog->name, &result);

	pmucat_error_set(error, -ENODEV, "there is no catalog named '%.*s'",
			 min_t(int, length, PMUCAT_ID_SIZE), name);
	pmucat_suggestions_append_to_error(&result.suggestions, error);
	error->length = length;
}

static int load_by_name(struct pmucat_set *set, const char *name, u32 length,
			struct pmucat_error *error)
{
	char lower[PMUCAT_ID_SIZE];
	u32 i;

	if (!set->loader || length >= sizeof(lower))
		return 0;
	for (i = 0; i < length; i++)
		lower[i] = name[i] >= 'A' && name[i] <= 'Z' ? name[i] | 0x20 : name[i];
	lower[length] = '\0';
	return set->loader->load_named(set, lower, error);
}

static struct pmucat_set_entry *find_by_alias(const struct pmucat_set *set, const char *name,
					      u32 length)
{
	const struct pmucat_catalog_alias *alias = pmucat_find_catalog_alias(name, length);

	return alias ? pmucat_set_find_name(set, alias->catalog) : NULL;
}

int pmucat_set_find_or_load(struct pmucat_set *set, const char *name, u32 length,
			    const struct pmucat_set_entry **entry, struct pmucat_error *error)
{
	struct pmucat_token token;
	int err;

	pmucat_token_read(&token, name, length, 0);
	if (token.length != length || !length)
		return pmucat_fail(error, -ENODEV,
				   "a catalog's name needs a letter, digit, '_' or '-' at offset %u",
				   token.length);

	*entry = pmucat_set_find(set, &token);
	if (likely(*entry))
		return 0;
	err = load_by_name(set, name, length, error);
	if (err)
		return err;
	*entry = pmucat_set_find(set, &token) ?: find_by_alias(set, name, length);
	if (*entry)
		return 0;
	if (error)
		report_unknown_catalog(set, name, length, error);
	return -ENODEV;
}

int pmucat_set_get_extension(struct pmucat_set *set, const struct pmucat_set_entry *entry,
			     const struct pmucat_extension **extension, struct pmucat_error *error)
{
	int err = 0;

	/* Pairs with the release of the loader that reads it. */
	*extension = entry->catalog->extension ?: smp_load_acquire(&entry->extension);
	if (!*extension && entry->catalog->has_extension && set->loader) {
		err = set->loader->load_extension_sections(set, entry, error);
		*extension = err ? NULL : entry->extension;
	}
	return err;
}

static const char *find_cpu_patterns_by_name(struct pmucat_set *set, const char *name)
{
	const struct pmucat_catalog_alias *alias = pmucat_find_catalog_alias(name, strlen(name));
	const struct pmucat_set_entry *entry;

	if (pmucat_set_find_or_load(set, name, strlen(name), &entry, NULL))
		entry = NULL;
	if (alias && alias->cpus &&
	    !(entry && pmucat_catalog_has_name_or_alias(entry->catalog, name)))
		return alias->cpus;
	return entry && *entry->catalog->cpus ? entry->catalog->cpus : NULL;
}

const char *pmucat_set_resolve_cpu_id(struct pmucat_set *set, const char *input,
				      char id[PMUCAT_ID_SIZE])
{
	char core_name[PMUCAT_ID_SIZE + sizeof("-core")];
	const char *cpus = find_cpu_patterns_by_name(set, input);

	/* A hybrid has a catalog for each type of core, and none under its own name. */
	snprintf(core_name, sizeof(core_name), "%s-core", input);
	if (!cpus)
		cpus = find_cpu_patterns_by_name(set, core_name);
	if (cpus)
		pmucat_cpuid_make_matching_id(id, cpus);
	else
		pmucat_cpuid_normalize(id, input);
	return cpus;
}

#ifndef __KERNEL__
const char *pmucat_set_select_cpu(struct pmucat_set *set, const char *input,
				  char id[PMUCAT_ID_SIZE])
{
	const char *cpus = pmucat_set_resolve_cpu_id(set, input, id);
	struct pmucat_set_entry *entry;

	set->cpu = id;
	pmucat_for_each_set_entry(entry, set)
		entry->is_for_cpu = pmucat_catalog_matches_cpu(entry->catalog, id);
	return cpus;
}
#endif

int pmucat_set_load_cpu_catalogs(struct pmucat_set *set, const struct pmucat_set_entry *entry,
				 struct pmucat_error *error)
{
	char cpu[PMUCAT_ID_SIZE] __uninitialized;
	int err;

	/* Pairs with the release below. */
	if (!set->loader || smp_load_acquire(&entry->has_cpu_catalogs))
		return 0;
	pmucat_cpuid_make_matching_id(cpu, entry->catalog->cpus);
	err = set->loader->load_for_cpu(set, cpu, error);
	/* A reader that sees the flag sees those catalogs. */
	smp_store_release(&((struct pmucat_set_entry *)entry)->has_cpu_catalogs, !err);
	return err;
}
