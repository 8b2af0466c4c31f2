// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/names.h"

/* Far above what real names need. It keeps crafted names from costing quadratic time. */
#define MAX_PROBES	256

struct sizes {
	u32 nodes;
	u32 keys;
};

static void count_new_tokens(struct sizes *sizes, const char *name, const char *previous)
{
	do {
		size_t length = strcspn(name, ".");

		if (previous && !strncmp(name, previous, length + 1) && name[length]) {
			previous += length + 1;
		} else {
			previous = NULL;
			sizes->nodes++;
			sizes->keys += length / 8 + 1;
		}
		name += length;
	} while (*name++);
}

static struct sizes count_all_tokens(const struct pmucat_pmu_desc *desc)
{
	const struct pmucat_event *event;
	const struct pmucat_field *field;
	struct sizes sizes = { .nodes = 1 };

	pmucat_for_each_event(event, desc)
		count_new_tokens(&sizes, event->name,
				 event == desc->events ? NULL : event[-1].name);
	for (u32 i = 0; i < desc->nr_synonyms; i++)
		count_new_tokens(&sizes, desc->synonyms[i].name, NULL);
	pmucat_for_each_field(field, desc) {
		count_new_tokens(&sizes, field->name, NULL);
		if (field->alias)
			count_new_tokens(&sizes, field->alias, NULL);
	}
	return sizes;
}

/* Finds or adds the node of @token. NULL if the table, or the token's part of it, is full. */
static struct pmucat_node *find_or_add_node(struct pmucat_names *names, u32 parent,
					    const struct pmucat_token *token, u16 origin)
{
	u32 slot = pmucat_names_find_slot(names, parent, token);
	u32 probes = (slot - pmucat_names_hash_token(names, parent, token)) & names->last_slot;
	u32 nr_chunks = pmucat_token_count_chunks(token);

	if (probes > MAX_PROBES)
		return NULL;
	if (!names->slots[slot]) {
		if (names->nr_nodes == names->max_nodes ||
		    nr_chunks > names->max_keys - names->nr_keys)
			return NULL;
		names->slots[slot] = names->nr_nodes;
		names->nodes[names->nr_nodes++] = (struct pmucat_node){
			.parent = parent,
			.key = names->nr_keys,
			.entry = PMUCAT_NO_ENTRY,
			.origin = origin,
			.offset = token->offset,
			.length = token->length,
		};
		memcpy(&names->keys[names->nr_keys], token->key, nr_chunks * sizeof(u64));
		names->nr_keys += nr_chunks;
	}
	return &names->nodes[names->slots[slot]];
}

/* Adds a node for each token of @name, and sets *@last to the last one. */
static int add_token_nodes(struct pmucat_names *names, u32 parent, const char *name, u16 origin,
			   struct pmucat_node **last, struct pmucat_error *error)
{
	u32 length = strlen(name), offset = 0;
	struct pmucat_token token;

	for (;;) {
		pmucat_token_read(&token, name, length, offset);
		*last = find_or_add_node(names, parent, &token, origin);
		if (!*last)
			return pmucat_fail(error, -EINVAL,
					   "too many names have the same hash as %s", name);
		offset += token.length + 1;
		if (offset > length)
			return 0;
		if (!(*last)->children)
			(*last)->children = PMUCAT_PARENT_NODES + (*last - names->nodes);
		parent = (*last)->children;
	}
}

static int add_name(struct pmucat_names *names, u32 parent, const char *name, u16 index,
		    struct pmucat_error *error)
{
	u16 origin = parent == PMUCAT_PARENT_ROOT ? index : PMUCAT_NO_ENTRY;
	struct pmucat_node *node;
	int err = add_token_nodes(names, parent, name, origin, &node, error);

	if (err)
		return err;
	if (node->entry != PMUCAT_NO_ENTRY)
		return pmucat_fail(error, -EINVAL, "event %s is defined twice", name);
	node->entry = index;
	return 0;
}

static struct pmucat_node *find_node(const struct pmucat_names *names, u32 parent, const char *name)
{
	u32 length = strnlen(name, PMUCAT_MAX_STRING), offset = 0;
	struct pmucat_node *node;
	struct pmucat_token token;

	for (;;) {
		pmucat_token_read(&token, name, length, offset);
		node = pmucat_names_find(names, parent, &token);
		offset += token.length;
		if (!node || name[offset] != '.' || offset == length)
			return name[offset] ? NULL : node;
		offset++;
		parent = node->children;
	}
}

const struct pmucat_event *pmucat_names_find_entry(const struct pmucat_pmu_desc *desc,
						   const char *name)
{
	const struct pmucat_node *node = find_node(&desc->names, PMUCAT_PARENT_ROOT, name);

	return node && node->entry != PMUCAT_NO_ENTRY ? &desc->events[node->entry] : NULL;
}

int pmucat_names_init(struct pmucat_pmu_desc *desc, u32 max_nodes, u32 max_keys,
		      struct pmucat_error *error)
{
	/* At most a third full, as an empty first slot is what makes a miss fast. */
	u32 bits = fls64(max_nodes * 3ULL), i;
	struct pmucat_names *names = &desc->names;
	int err = 0;

	pmucat_names_free(names);
	*names = (struct pmucat_names){
		.slots = kvcalloc(BIT(bits), sizeof(*names->slots), GFP_KERNEL),
		.nodes = kvmalloc_array(max_nodes, sizeof(*names->nodes), GFP_KERNEL),
		.keys = kvmalloc_array(max_keys, sizeof(*names->keys), GFP_KERNEL),
		.shift = 64 - bits,
		.last_slot = BIT(bits) - 1,
		.nr_nodes = 1,
		.max_nodes = max_nodes,
		.max_keys = max_keys,
	};
	if (!names->slots || !names->nodes || !names->keys)
		return pmucat_fail(error, -ENOMEM, "out of memory for the name index");

	for (i = 0; !err && i < desc->nr_fields; i++) {
		err = add_name(names, PMUCAT_PARENT_FIELDS, desc->fields[i].name, i, error);
		if (!err && desc->fields[i].alias)
			err = add_name(names, PMUCAT_PARENT_FIELDS, desc->fields[i].alias, i,
				       error);
	}
	return err;
}

int pmucat_names_add_entries(struct pmucat_pmu_desc *desc, u32 first, u32 count,
			     struct pmucat_error *error)
{
	int err = 0;

	for (u32 i = first; !err && i < first + count; i++) {
		err = add_name(&desc->names, PMUCAT_PARENT_ROOT, desc->events[i].name, i, error);
		cond_resched();
	}
	return err;
}

/* OFFCORE_RESPONSE_0 and _1 take the umasks of OFFCORE_RESPONSE. */
static void share_offcore_umasks(struct pmucat_pmu_desc *desc)
{
	const struct pmucat_event *event;
	u32 umasks = PMUCAT_NO_CHILDREN;
	int pass;

	for (pass = 0; pass < 2; pass++) {
		pmucat_for_each_event(event, desc) {
			struct pmucat_node *node;

			if (event->role != PMUCAT_BASE_EVENT || !event->offcore)
				continue;
			node = find_node(&desc->names, PMUCAT_PARENT_ROOT, event->name);
			umasks = umasks ?: node->children;
			node->children = node->children ?: umasks;
		}
	}
}

/* A synonym may also give an event its default umask. */
static int add_synonym(struct pmucat_pmu_desc *desc, const struct pmucat_synonym *synonym,
		       struct pmucat_error *error)
{
	const struct pmucat_node *target;
	struct pmucat_node *node;
	int err;

	target = find_node(&desc->names, PMUCAT_PARENT_ROOT, synonym->target);
	if (!target || target->entry == PMUCAT_NO_ENTRY)
		return pmucat_fail(error, -EINVAL,
				   "the synonym %s refers to %s, which is not defined",
				   synonym->name, synonym->target);

	err = add_token_nodes(&desc->names, PMUCAT_PARENT_ROOT, synonym->name, PMUCAT_NO_ENTRY,
			      &node, error);
	if (err)
		return err;
	if (node->entry != PMUCAT_NO_ENTRY && desc->events[node->entry].role != PMUCAT_BASE_EVENT)
		return pmucat_fail(error, -EINVAL, "event %s is defined twice", synonym->name);
	node->entry = target->entry;
	node->children = node->children ?: target->children;
	return 0;
}

void pmucat_names_set_default_umasks(struct pmucat_names *names)
{
	static const char *const inclusive[] = { "ALL_BRANCHES", "ALL", "ANY" };
	struct pmucat_node *node;

	for (node = &names->nodes[1]; node < names->nodes + names->nr_nodes; node++) {
		if (node->parent != PMUCAT_PARENT_ROOT)
			continue;
		for (size_t i = 0; i < ARRAY_SIZE(inclusive) && node->entry == PMUCAT_NO_ENTRY;
		     i++) {
			const struct pmucat_node *umask = find_node(names, node->children,
								    inclusive[i]);

			if (umask)
				node->entry = umask->entry;
		}
	}
}

/* Names without collisions can still fill adjacent slots, which each miss must then scan. */
static int check_hash_clusters(const struct pmucat_names *names, struct pmucat_error *error)
{
	u32 slot, cluster_size = 0;

	for (slot = 0; slot <= names->last_slot && cluster_size <= MAX_PROBES; slot++)
		cluster_size = (cluster_size + 1) * !!names->slots[slot];
	if (cluster_size > MAX_PROBES)
		return pmucat_fail(error, -EINVAL, "too many names have adjacent hashes: over %u",
				   MAX_PROBES);
	return 0;
}

int pmucat_names_build(struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	struct sizes sizes = count_all_tokens(desc);
	int err;

	err = pmucat_names_init(desc, sizes.nodes, sizes.keys, error);
	if (err)
		return err;
	err = pmucat_names_add_entries(desc, 0, desc->nr_events, error);
	if (err)
		return err;
	share_offcore_umasks(desc);

	for (u32 i = 0; i < desc->nr_synonyms; i++) {
		err = add_synonym(desc, &desc->synonyms[i], error);
		if (err)
			return err;
		cond_resched();
	}
	err = check_hash_clusters(&desc->names, error);
	if (!err)
		pmucat_names_set_default_umasks(&desc->names);
	return err;
}

void pmucat_names_free(struct pmucat_names *names)
{
	kvfree(names->slots);
	kvfree(names->nodes);
	kvfree(names->keys);
}
