// SPDX-License-Identifier: GPL-2.0
#define pr_fmt(format) "pmucat: " format

#include <linux/err.h>

#include "core/image/image.h"
#include "loader.h"
#include "reconcile.h"
#include "sysfs/tree.h"

static void destroy_registry_entry(struct pmucat_registry_entry *entry)
{
	if (entry->dir)
		pmucat_tree_remove_catalog(entry->dir);
	pmucat_registry_entry_put(entry);
}

static u32 count_events_and_metrics(const struct pmucat_catalog *catalog)
{
	const struct pmucat_extension *extension = catalog->extension;

	return catalog->core.nr_events +
	       (extension ? extension->nr_entries + extension->nr_metrics : 0);
}

/* @old is the entry that @catalog would replace, or NULL. */
static int check_load_allowed(const struct pmucat_catalog *catalog,
			      const struct pmucat_registry_entry *old, struct pmucat_error *error)
{
	u32 nr_catalogs = 1, nr_events = count_events_and_metrics(catalog);
	const struct pmucat_registry_entry *entry;

	if (old && old->origin == PMUCAT_STATE_BUILT_IN)
		return pmucat_fail(error, -EEXIST, "catalog %s is already built in", catalog->name);
	list_for_each_entry(entry, &pmucat_registry_entries, list) {
		if (entry == old || entry->origin == PMUCAT_STATE_BUILT_IN)
			continue;
		nr_catalogs++;
		nr_events += count_events_and_metrics(entry->catalog);
	}
	if (nr_catalogs > PMUCAT_MAX_CATALOGS)
		return pmucat_fail(error, -ENOSPC, "catalog %s exceeds the limit of %u catalogs",
				   catalog->name, PMUCAT_MAX_CATALOGS);
	if (nr_events > PMUCAT_MAX_LOADED_EVENTS)
		return pmucat_fail(error, -ENOSPC,
				   "the catalogs would total %u events; the limit is %u", nr_events,
				   PMUCAT_MAX_LOADED_EVENTS);
	return 0;
}

static int insert_catalog(struct pmucat_registry_entry *entry)
{
	int err = pmucat_tree_add_catalog(entry->catalog, entry->catalog->name, &entry->dir);

	if (err)
		return err;
	list_add_tail(&entry->list, &pmucat_registry_entries);
	err = pmucat_reconcile(entry);
	if (err)
		list_del(&entry->list);
	return err;
}

/* The new directory gets a temporary name, so that @old's remains until nothing can fail. */
static int replace_catalog(struct pmucat_registry_entry *old, struct pmucat_registry_entry *entry)
{
	static unsigned int serial;
	char name[32];
	int err;

	snprintf(name, sizeof(name), ".loading-%u", serial++);
	err = pmucat_tree_add_catalog(entry->catalog, name, &entry->dir);
	if (err)
		return err;
	list_replace(&old->list, &entry->list);
	err = pmucat_reconcile(entry);
	if (err) {
		list_replace(&entry->list, &old->list);
		return err;
	}
	destroy_registry_entry(old);
	pmucat_rename_catalog_dirs();
	return 0;
}

/* On error, the caller must destroy @entry before it drops pmucat_change_lock. */
static int register_catalog(struct pmucat_registry_entry *entry, struct pmucat_error *error)
{
	const char *name = entry->catalog->name;
	struct pmucat_registry_entry *old = pmucat_registry_find(name, 0);
	int err;

	lockdep_assert_held(&pmucat_change_lock);
	err = check_load_allowed(entry->catalog, old, error);
	if (err)
		return err;
	err = old ? replace_catalog(old, entry) : insert_catalog(entry);
	if (err)
		return pmucat_fail(error, err, "cannot create the sysfs files of catalog %s: %pe",
				   name, ERR_PTR(err));
	return 0;
}

int pmucat_loader_load(const char *name, const void *image, size_t size, u32 origin,
		       struct pmucat_error *error)
{
	struct pmucat_catalog *catalog;
	struct pmucat_registry_entry *entry;
	int err = pmucat_image_load_copy(image, size, name, &catalog, error);

	if (err)
		return err;
	entry = pmucat_registry_entry_create(catalog, origin);
	if (!entry)
		return pmucat_fail(error, -ENOMEM, "out of memory for catalog %s", name);
	mutex_lock(&pmucat_change_lock);
	err = register_catalog(entry, error);
	if (err)
		destroy_registry_entry(entry);
	mutex_unlock(&pmucat_change_lock);
	return err;
}

void pmucat_loader_unload(const char *name)
{
	struct pmucat_registry_entry *entry;

	mutex_lock(&pmucat_change_lock);
	entry = pmucat_registry_find(name, 0);
	list_del(&entry->list);
	pmucat_reconcile(NULL);
	destroy_registry_entry(entry);
	mutex_unlock(&pmucat_change_lock);
}

void *pmucat_loader_copy_image(const char *name)
{
	const struct pmucat_catalog *catalog;
	void *copy;

	mutex_lock(&pmucat_change_lock);
	catalog = pmucat_registry_find(name, 0)->catalog;
	copy = kvmalloc(catalog->image_size, GFP_KERNEL);
	if (copy)
		memcpy(copy, catalog->image, catalog->image_size);
	mutex_unlock(&pmucat_change_lock);
	return copy;
}

static int add_alias_request(struct pmucat_alias_request *request)
{
	const struct pmucat_alias_request *other;
	u32 count = 0;

	list_for_each_entry(other, &pmucat_alias_requests, list) {
		if (!strcasecmp(other->name, request->name))
			return -EEXIST;
		count++;
	}
	if (count == PMUCAT_MAX_ATTACHED)
		return -ENOSPC;
	list_add_tail(&request->list, &pmucat_alias_requests);
	pmucat_reconcile(NULL);
	if (request->is_staged)
		return 0;
	list_del(&request->list);
	return -ENOENT;
}

int pmucat_loader_add_alias_request(struct pmucat_alias_request *request)
{
	int err;

	mutex_lock(&pmucat_change_lock);
	err = add_alias_request(request);
	mutex_unlock(&pmucat_change_lock);
	return err;
}

void pmucat_loader_remove_alias_request(struct pmucat_alias_request *request)
{
	mutex_lock(&pmucat_change_lock);
	list_del(&request->list);
	pmucat_reconcile(NULL);
	mutex_unlock(&pmucat_change_lock);
}

bool pmucat_loader_has_catalog(const char *name)
{
	bool found;

	pmucat_registry_read_lock();
	found = pmucat_registry_find(name, 0);
	pmucat_registry_read_unlock();
	return found;
}

static void format_catalog_state(const struct pmucat_state *state, struct pmucat_text *text)
{
	u32 nr_aliases = state->skipped[PMUCAT_SKIP_NONE];

	if (text->length)
		pmucat_text_add(text, "; ");
	if (state->flags & PMUCAT_STATE_ATTACHED)
		pmucat_text_printf(text, "catalog %s is attached to %s with %u name%s", state->name,
				   state->pmu, nr_aliases, nr_aliases == 1 ? "" : "s");
	else
		pmucat_text_printf(text, "catalog %s is not attached: %s", state->name, state->why);
}

void pmucat_loader_format_status(const char *name, struct pmucat_text *text)
{
	const struct pmucat_registry_entry *entry;
	const struct pmucat_host *host;

	mutex_lock(&pmucat_change_lock);
	list_for_each_entry(entry, &pmucat_registry_entries, list) {
		const struct pmucat_state *state = &entry->status->state;
		bool is_host_core = state->flags & PMUCAT_STATE_HOST_CPU &&
				    !pmucat_is_extension_only(entry->catalog);

		if (name ? !strcmp(state->name, name) : is_host_core)
			format_catalog_state(state, text);
	}
	host = pmucat_reconcile_get_host();
	if (!text->length)
		pmucat_text_printf(text, "nothing is attached: no catalog matches this CPU (%s)%s",
				   host->cpu_ids[0],
				   host->nr_pmus ? "" : ", and the host has no core PMU");
	mutex_unlock(&pmucat_change_lock);
}

void pmucat_loader_log_status(const char *name)
{
	char line[512];
	struct pmucat_text text = pmucat_text_init(line, sizeof(line));

	pmucat_loader_format_status(name, &text);
	pr_info_ratelimited("%s\n", line);
}

/*
 * Reconciles once for all built-in catalogs, since each run visits every alias. On error,
 * pmucat_loader_exit() destroys the entries that are listed.
 */
static int add_builtin_catalogs(void)
{
	struct pmucat_registry_entry *entry, *new_entry = NULL;
	struct pmucat_catalog *catalog;
	int err;

	lockdep_assert_held(&pmucat_change_lock);
	for (int i = 0; i < PMUCAT_NR_BUILT_IN; i++) {
		err = pmucat_builtin_load(pmucat_builtins[i], &catalog, NULL);
		if (err)
			return err;
		entry = pmucat_registry_entry_create(catalog, PMUCAT_STATE_BUILT_IN);
		if (!entry)
			return -ENOMEM;
		err = pmucat_tree_add_catalog(catalog, catalog->name, &entry->dir);
		if (err) {
			destroy_registry_entry(entry);
			return err;
		}
		list_add_tail(&entry->list, &pmucat_registry_entries);
		/* Only the catalog that attaches can make reconciliation fail. */
		if (!new_entry || pmucat_any_cpu_matches(catalog->cpus))
			new_entry = entry;
	}
	return pmucat_reconcile(new_entry);
}

int pmucat_loader_init(pmucat_read_cpu_id_t *read_cpu_id, bool attach)
{
	int err = pmucat_tree_init();

	if (err)
		return err;
	err = pmucat_reconcile_init(read_cpu_id, attach);
	if (err) {
		pmucat_tree_exit();
		return err;
	}
	mutex_lock(&pmucat_change_lock);
	err = add_builtin_catalogs();
	mutex_unlock(&pmucat_change_lock);
	if (err)
		pmucat_loader_exit();
	return err;
}

/* The caller guarantees that no reader of the registry remains. */
void pmucat_loader_exit(void)
{
	struct pmucat_registry_entry *entry, *next;

	pmucat_reconcile_exit();
	pmucat_registry_clear();
	list_for_each_entry_safe(entry, next, &pmucat_registry_entries, list) {
		list_del(&entry->list);
		destroy_registry_entry(entry);
	}
	pmucat_tree_exit();
}
