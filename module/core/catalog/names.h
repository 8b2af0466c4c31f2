/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The name index: a tree with a node for each token of a dotted name, kept in
 * one hash table by parent and token. Fields have a parent of their own.
 */
#ifndef PMUCAT_NAMES_H
#define PMUCAT_NAMES_H

#include "core/catalog/types.h"

/* Replaces the index of @desc by a complete one. */
int pmucat_names_build(struct pmucat_pmu_desc *desc, struct pmucat_error *error);
void pmucat_names_free(struct pmucat_names *names);

/* The steps of that which a loader needs. The first leaves an index of only the fields. */
int pmucat_names_init(struct pmucat_pmu_desc *desc, u32 max_nodes, u32 max_keys,
		      struct pmucat_error *error);
int pmucat_names_add_entries(struct pmucat_pmu_desc *desc, u32 first, u32 count,
			     struct pmucat_error *error);
/* Makes an event that is named without a umask mean its ALL_BRANCHES, ALL or ANY. */
void pmucat_names_set_default_umasks(struct pmucat_names *names);

/* The entry that this dotted name refers to, in any case, or NULL. */
const struct pmucat_event *pmucat_names_find_entry(const struct pmucat_pmu_desc *desc,
						   const char *name);

static __always_inline u32 pmucat_names_hash_token(const struct pmucat_names *names, u32 parent,
						   const struct pmucat_token *token)
{
	/* NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a table has at least 4 slots. */
	return pmucat_hash_mix(token->hash, parent) >> names->shift;
}

/* The slot that holds @token under @parent, or else the empty one where it belongs. */
static __always_inline u32 pmucat_names_find_slot(const struct pmucat_names *names, u32 parent,
						  const struct pmucat_token *token)
{
	u32 slot = pmucat_names_hash_token(names, parent, token);

	for (; names->slots[slot]; slot = (slot + 1) & names->last_slot) {
		const struct pmucat_node *node = &names->nodes[names->slots[slot]];

		if (node->parent == parent &&
		    pmucat_token_equals(token, &names->keys[node->key], node->length))
			break;
	}
	return slot;
}

static __always_inline struct pmucat_node *pmucat_names_find(const struct pmucat_names *names,
							     u32 parent,
							     const struct pmucat_token *token)
{
	u32 node;

	if (parent == PMUCAT_NO_CHILDREN)
		return NULL;
	node = names->slots[pmucat_names_find_slot(names, parent, token)];
	if (node)
		return &names->nodes[node];
	if (parent == PMUCAT_PARENT_ROOT && unlikely(names->loader))
		return names->loader->load_token(names->loader, token);
	return NULL;
}

#endif
