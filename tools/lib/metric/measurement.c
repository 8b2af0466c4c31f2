// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The memory and the first error of a measurement. */
#include <search.h>

#include "lib/metric/measurement.h"

struct map_entry {
	const char *key;
	void *value;
};

int pmucat_measurement_get_error(const struct pmucat_measurement *m, struct pmucat_error *error)
{
	if (m->error.code && error)
		*error = m->error;
	return m->error.code;
}

void *pmucat_arena_adopt(struct pmucat_measurement *m, void *allocated)
{
	if (pmucat_check_allocation(m, allocated) &&
	    pmucat_append(m, m->allocations, m->allocation_count, allocated))
		return allocated;
	free(allocated);
	return nullptr;
}

void *pmucat_arena_alloc(struct pmucat_measurement *m, size_t size)
{
	return pmucat_arena_adopt(m, calloc(1, size ?: 1));
}

const char *pmucat_arena_printf(struct pmucat_measurement *m, const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		text = nullptr;
	va_end(args);
	return pmucat_arena_adopt(m, text) ?: "";
}

void *pmucat_tree_intern(void **tree, const void *item, size_t size, __compar_fn_t compare,
			 bool *is_new)
{
	void **node = tsearch(item, tree, compare);

	*is_new = node && *node == item;
	if (!*is_new)
		return node ? *node : nullptr;

	void *copy = malloc(size);

	if (copy)
		*node = memcpy(copy, item, size);
	else
		tdelete(item, tree, compare);
	return copy;
}

static int compare_map_entries(const void *a, const void *b)
{
	return strcmp(((const struct map_entry *)a)->key, ((const struct map_entry *)b)->key);
}

bool pmucat_map_add(struct pmucat_measurement *m, void **map, const char *key, void *value)
{
	struct map_entry entry = { .key = key, .value = value };
	bool is_new;

	return pmucat_check_allocation(m, pmucat_tree_intern(map, &entry, sizeof(entry),
							     compare_map_entries, &is_new));
}

void *pmucat_map_find(void *const *map, const char *key)
{
	struct map_entry **node = tfind(&(struct map_entry){ .key = key }, map,
					compare_map_entries);

	return node ? (*node)->value : nullptr;
}

const char *pmucat_intern_string(struct pmucat_measurement *m, const char *text)
{
	char *copy = pmucat_map_find(&m->string_map, text);

	if (copy)
		return copy;
	copy = pmucat_arena_adopt(m, strdup(text));
	return copy && pmucat_map_add(m, &m->string_map, copy, copy) ? copy : "";
}

void pmucat_measurement_free(struct pmucat_measurement *measurement)
{
	struct pmucat_measurement *m = measurement;

	if (!m)
		return;
	if (m->stat)
		m->free_stat(m);
	pmucat_plan_free(m->plan);
	for (u32 i = 0; i < m->nr_cores; i++) {
		tdestroy(m->cores[i].metric_map, free);
		tdestroy(m->cores[i].event_map, free);
		tdestroy(m->cores[i].group_tree, free);
	}
	tdestroy(m->event_map, free);
	tdestroy(m->label_map, free);
	tdestroy(m->string_map, free);
	for (size_t i = 0; i < m->event_count; i++) {
		free(m->events[i]->counts);
		free(m->events[i]->details);
	}
	for (size_t i = 0; i < m->allocation_count; i++)
		free(m->allocations[i]);
	free(m->allocations);
	free(m->constants);
	free(m->events);
	free(m->selected);
	free(m->collected);
	free(m);
}
