/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The catalogs that event strings may name. Writers must exclude each other.
 * Adding is safe against readers; clearing is not.
 */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_SET_H
#define PMUCAT_SET_H

#include "core/catalog/catalog.h"

#define PMUCAT_MAX_KEYS		3	/* a name and two aliases */
#define PMUCAT_SET_HASH_BITS	6

struct pmucat_pmu_list;
struct pmucat_set;

struct pmucat_key {
	const struct pmucat_key *next; /* in its hash chain */
	struct pmucat_set_entry *entry;
	u32 length;
	u64 chunks[PMUCAT_ID_SIZE / 8]; /* as in struct pmucat_token */
};

/* A catalog's entry in a set. Its owner fills in the first two members. */
struct pmucat_set_entry {
	const struct pmucat_catalog *catalog;
	const struct pmucat_binding *binding; /* NULL unless it is for the host's CPU */
	bool is_for_cpu;                      /* it matches the set's CPU */
	bool has_cpu_catalogs;                /* the other catalogs for its CPUs are loaded */
	u8 nr_keys;
	const struct pmucat_extension *extension; /* if the set's loader had to read it */
	struct pmucat_set_entry *next;
	struct pmucat_key keys[PMUCAT_MAX_KEYS];
};

typedef void pmucat_name_callback_t(const char *name, void *context);

/* How a set that starts empty gets its catalogs. Finding none is no error. */
struct pmucat_set_loader {
	int (*load_named)(struct pmucat_set *set, const char *name, struct pmucat_error *error);
	/* Those for @cpu, or for the host if that is NULL. */
	int (*load_for_cpu)(struct pmucat_set *set, const char *cpu, struct pmucat_error *error);
	/* Calls @callback with the name of each available catalog, and loads none. */
	void (*list_names)(struct pmucat_set *set, pmucat_name_callback_t *callback, void *context);
	/* Sets @set->instances. */
	int (*find_instances)(struct pmucat_set *set, struct pmucat_error *error);
	/* Sets @entry->extension. */
	int (*load_extension_sections)(struct pmucat_set *set, const struct pmucat_set_entry *entry,
				       struct pmucat_error *error);
};

struct pmucat_set {
	const struct pmucat_set_loader *loader; /* optional */
	void *owner;                            /* for the loader */
	/* The active catalogs for @cpu, or for the host if that is NULL. NULL until known. */
	const struct pmucat_selection *selection;
	const char *cpu;
	const struct pmucat_pmu_list *instances; /* of the host; NULL until they are known */
	struct pmucat_set_entry *first, *last;
	const struct pmucat_key *chains[1 << PMUCAT_SET_HASH_BITS];
};

static inline struct pmucat_set_entry *pmucat_set_deref_link(struct pmucat_set_entry *const *link)
{
	/* Pairs with the release in pmucat_set_add(). */
	return smp_load_acquire(link);
}

/* In the order of adding. */
#define pmucat_for_each_set_entry(entry, set) \
	for (entry = pmucat_set_deref_link(&(set)->first); entry; \
	     entry = pmucat_set_deref_link(&entry->next))

/* No other entry may have its catalog's name. The caller keeps ownership. */
void pmucat_set_add(struct pmucat_set *set, struct pmucat_set_entry *entry);
/* Lets pmucat_set_find() find @entry by @name too, which no entry has, if it has a free key. */
void pmucat_set_add_name(struct pmucat_set *set, struct pmucat_set_entry *entry, const char *name);
void pmucat_set_clear(struct pmucat_set *set);

/* Among the catalogs that are there already, by name or alias. */
static __always_inline struct pmucat_set_entry *pmucat_set_find(const struct pmucat_set *set,
								const struct pmucat_token *token)
{
	const struct pmucat_key *key;

	/* Pairs with the release in pmucat_set_add(). */
	key = smp_load_acquire(&set->chains[token->hash >> (64 - PMUCAT_SET_HASH_BITS)]);
	for (; key; key = key->next)
		if (pmucat_token_equals(token, key->chunks, key->length))
			return key->entry;
	return NULL;
}

struct pmucat_set_entry *pmucat_set_find_name(const struct pmucat_set *set, const char *name);

/* Loads the catalog if necessary. -ENODEV, with the nearest names, if there is none. */
int pmucat_set_find_or_load(struct pmucat_set *set, const char *name, u32 length,
			    const struct pmucat_set_entry **entry, struct pmucat_error *error);

int pmucat_set_load_cpu_catalogs(struct pmucat_set *set, const struct pmucat_set_entry *entry,
				 struct pmucat_error *error);

/* Loads it if necessary. *@extension is NULL if the catalog has none. */
int pmucat_set_get_extension(struct pmucat_set *set, const struct pmucat_set_entry *entry,
			     const struct pmucat_extension **extension, struct pmucat_error *error);

/*
 * Converts @input, a CPU id or a catalog's name, to an id. For a name, it returns
 * the patterns of all the CPUs that the name covers, and @id is one of them. Otherwise NULL.
 */
const char *pmucat_set_resolve_cpu_id(struct pmucat_set *set, const char *input,
				      char id[PMUCAT_ID_SIZE]);
/* Makes that CPU the set's own, before the set is shared. @id must last as long as the set. */
const char *pmucat_set_select_cpu(struct pmucat_set *set, const char *input,
				  char id[PMUCAT_ID_SIZE]);

/* Ignores case. @catalog need not be in a set. */
bool pmucat_catalog_has_name_or_alias(const struct pmucat_catalog *catalog, const char *name);

#endif
