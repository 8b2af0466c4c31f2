// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "lib/store/image_file.h"
#include "lib/store/ioctl.h"
#include "lib/store/names.h"
#include "lib/util/array.h"
#include "pmus/pmus.h"

struct name_search {
	const struct pmucat *cat;
	struct pmucat_name_list *list;
	struct pmucat_error *error; /* nullptr to skip bad images silently */
};

static int add_name(struct name_search *search, const char *name)
{
	struct pmucat_name_list *list = search->list;

	if (!pmucat_array_grow(&list->names, list->count, 1))
		return pmucat_fail(search->error, -ENOMEM, "out of memory for the catalog list");
	strscpy(list->names[list->count++], name, sizeof(*list->names));
	return 0;
}

static int add_file_name(const struct pmucat_listed_file *listed, void *search)
{
	/* A file may have the name of a built-in catalog's alias, which then hides it. */
	return pmucat_builtin_find(listed->name) ? 0 : add_name(search, listed->name);
}

static int skip_bad_file(int err, void *context)
{
	const struct name_search *search = context;

	return search->error ? pmucat_store_skip_bad_image(search->cat, err, search->error) : 0;
}

static int compare_names(const void *a, const void *b)
{
	return strverscmp(a, b);
}

int pmucat_store_get_names(struct pmucat *cat, struct pmucat_name_list *list,
			   struct pmucat_error *error)
{
	struct name_search search = { .cat = cat, .list = list, .error = error };
	struct pmucat_scan scan = {
		.on_file = add_file_name,
		.on_error = skip_bad_file,
		.context = &search,
		.error = error,
		.names_only = true,
	};
	struct pmucat_state state;
	size_t unique_count = 1;
	int err = 0;

	*list = (struct pmucat_name_list){ };
	for (u32 i = 0; !err && i < PMUCAT_NR_BUILT_IN; i++)
		err = add_name(&search, pmucat_builtins[i]->table->name);
	for (u32 i = 0; !err && !pmucat_device_get_state(cat->device, nullptr, i, &state); i++)
		err = add_name(&search, state.name);
	if (!err && cat->mode != PMUCAT_KERNEL)
		err = pmucat_scan_images(cat->path, &scan);
	if (err)
		return err;

	qsort(list->names, list->count, sizeof(*list->names), compare_names);
	for (size_t i = 1; i < list->count; i++)
		if (strcmp(list->names[i], list->names[unique_count - 1]))
			memmove(list->names[unique_count++], list->names[i], sizeof(*list->names));
	list->count = unique_count;
	return 0;
}

void pmucat_store_list_names(struct pmucat_set *set, pmucat_name_callback_t *callback,
			     void *context)
{
	struct pmucat_name_list list;

	if (!pmucat_store_get_names(set->owner, &list, nullptr))
		for (size_t i = 0; i < list.count; i++)
			callback(list.names[i], context);
	free(list.names);
}

bool pmucat_store_hides_file(const struct pmucat *cat, const char *name)
{
	struct pmucat_state state;

	return pmucat_builtin_find(name) || !pmucat_device_get_state(cat->device, name, 0, &state);
}
