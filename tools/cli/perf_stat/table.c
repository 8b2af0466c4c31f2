// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <search.h>

#include "cli/perf_stat/table.h"

void cli_init_count_table(struct cli_count_table *table, struct cli_count_events *events,
			  struct pmucat_error *error)
{
	*table = (struct cli_count_table){ .events = events, .error = error, .interval_number = 1 };
}

void cli_free_count_table(struct cli_count_table *table)
{
	for (size_t i = 0; i < table->slot_count; i++) {
		free(table->slots[i]->template);
		/* The tree owns the first occurrences. */
		if (table->slots[i]->occurrence)
			free(table->slots[i]);
	}
	free(table->slots);
	for (size_t i = 0; i < ARRAY_SIZE(table->trees); i++)
		tdestroy(table->trees[i], free);
}

static int compare_keys(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct cli_key));
}

static int compare_strings(const void *a, const void *b)
{
	return strcmp(a, b);
}

void *cli_intern_object(struct cli_count_table *table, enum cli_tree_index tree, struct cli_key key,
			size_t size, bool *is_new)
{
	void **node = cli_check_alloc(tsearch(&key, &table->trees[tree], compare_keys));

	*is_new = *node == &key;
	if (*is_new)
		*node = memcpy(cli_check_alloc(calloc(1, size)), &key, sizeof(key));
	return *node;
}

const char *cli_intern_string(struct cli_count_table *table, const char *text)
{
	void **node = tfind(text, &table->trees[CLI_STRINGS], compare_strings);
	char *copy;

	if (node)
		return *node;
	copy = cli_check_alloc(strdup(text));
	cli_check_alloc(tsearch(copy, &table->trees[CLI_STRINGS], compare_strings));
	return copy;
}

static struct cli_target *intern_target(struct cli_count_table *table,
					const struct cli_count_line *line)
{
	const char *id = line->target_type ? cli_intern_string(table, line->target) : nullptr;
	struct cli_key key = { .first = id, .number = line->target_type };
	struct cli_target *target;
	bool is_new;

	/* "a" and "/a" are one cgroup, and an event without a cgroup counts the root. */
	if (line->has_cgroup)
		key.second = cli_intern_string(table, line->cgroup + strspn(line->cgroup, "/"));
	target = cli_intern_object(table, CLI_TARGETS, key, sizeof(*target), &is_new);
	if (is_new) {
		target->type = line->target_type;
		target->id = id;
		target->cgroup = line->has_cgroup ? cli_intern_string(table, line->cgroup) :
						    nullptr;
	}
	return target;
}

static void append_slot(struct cli_count_table *table, struct cli_slot *slot)
{
	cli_grow_array(&table->slots, table->slot_count, 1);
	table->slots[table->slot_count++] = slot;
	table->known_count += slot->event->is_known;
	slot->core_type = -1;
}

struct cli_slot *cli_intern_first_occurrence(struct cli_count_table *table,
					     const struct cli_count_event *event,
					     const struct cli_count_line *line)
{
	struct cli_target *target = intern_target(table, line);
	struct cli_key key = { .first = event, .second = target, .number = line->run };
	struct cli_slot *slot;
	bool is_new;

	if (table->slot_count == CLI_MAX_SLOTS &&
	    !tfind(&key, &table->trees[CLI_SLOTS], compare_keys))
		return nullptr;
	slot = cli_intern_object(table, CLI_SLOTS, key, sizeof(*slot), &is_new);
	if (is_new) {
		slot->event = event;
		slot->target = target;
		slot->run = line->run;
		slot->first_occurrence = slot;
		append_slot(table, slot);
	}
	return slot;
}

static struct cli_slot *get_or_add_next_occurrence(struct cli_count_table *table,
						   struct cli_slot *previous)
{
	struct cli_slot *slot = previous->next_occurrence;

	if (slot || table->slot_count == CLI_MAX_SLOTS)
		return slot;
	slot = cli_check_alloc(calloc(1, sizeof(*slot)));
	slot->event = previous->event;
	slot->target = previous->target;
	slot->run = previous->run;
	slot->occurrence = previous->occurrence + 1;
	slot->first_occurrence = previous->first_occurrence;
	slot->previous_occurrence = previous;
	previous->next_occurrence = slot;
	append_slot(table, slot);
	return slot;
}

struct cli_slot *cli_insert_line(struct cli_count_table *table, const struct cli_count_event *event,
				 const struct cli_count_line *line)
{
	struct cli_slot *slot = cli_intern_first_occurrence(table, event, line);

	if (slot && cli_is_slot_filled(table, slot))
		slot = get_or_add_next_occurrence(table, slot->last_filled);
	if (!slot)
		return nullptr;
	if (table->last_slot)
		table->last_slot->successor = slot;
	slot->group = line->group;
	cli_fill_slot(table, slot, &line->values);
	return slot;
}
