// SPDX-License-Identifier: GPL-2.0
#include <linux/workqueue.h>

#include "aliases.h"
#include "attach.h"
#include "attach_uncore.h"
#include "core/image/image.h"
#include "instances.h"
#include "reconcile.h"

#define RETRY_DELAY	(HZ / 10)

static bool may_attach;
static atomic_t host_generation = ATOMIC_INIT(1); /* incremented when a CPU or PMU comes or goes */

/* Protected by pmucat_change_lock. */
static int snapshot_generation;
static struct pmucat_host host;
static struct pmucat_error bind_error;
static struct pmucat_candidate candidates[PMUCAT_MAX_REGISTRY_ENTRIES];
static struct pmucat_selection selection = { .candidates = candidates };

static void run_reconcile_work(struct work_struct *unused)
{
	mutex_lock(&pmucat_change_lock);
	pmucat_reconcile(NULL);
	mutex_unlock(&pmucat_change_lock);
}

static DECLARE_DELAYED_WORK(reconcile_work, run_reconcile_work);

static void handle_host_change(void)
{
	atomic_inc(&host_generation);
	mod_delayed_work(system_long_wq, &reconcile_work, 0);
}

static void queue_reconcile_retry(void)
{
	queue_delayed_work(system_long_wq, &reconcile_work, RETRY_DELAY);
}

static void bind_catalog_and_reset_status(struct pmucat_registry_entry *entry)
{
	const struct pmucat_catalog *catalog = entry->catalog;
	struct pmucat_attach_status *status = entry->next_status;
	struct pmucat_state *state = &status->state;
	const char *reason = bind_error.message;

	memset(status, 0, struct_size(status, skips, catalog->core.nr_events));
	strscpy(state->name, catalog->name, sizeof(state->name));
	state->flags = entry->origin;
	state->rows = catalog->core.nr_events;
	state->image_size = catalog->image_size;
	state->core_size = pmucat_image_get_core_size(catalog->image, catalog->image_size,
						      catalog->image_size);
	entry->next_pmu = NULL;

	if (pmucat_bind_to_host(&host, &catalog->core, &status->binding, &bind_error))
		state->flags |= PMUCAT_STATE_HOST_CPU;
	pmucat_msr_probe_apply(&entry->probe, &status->binding);
	if (pmucat_is_extension_only(catalog))
		reason = "the catalog has only uncore events or metrics";
	else if (status->binding.has_pmu)
		reason = "the module was loaded with attach=0";
	strscpy(state->why, reason, sizeof(state->why));
}

static void select_catalogs(void)
{
	const struct pmucat_candidate *candidate;
	struct pmucat_registry_entry *entry;

	selection.count = 0;
	selection.nr_overlays = 0;
	list_for_each_entry(entry, &pmucat_registry_entries, list) {
		u32 cpu_types = pmucat_host_match_cpu_types(&host, entry->catalog->cpus);

		bind_catalog_and_reset_status(entry);
		pmucat_selection_insert_sorted(&selection, &entry->set_entry, cpu_types);
		cond_resched();
	}
	pmucat_selection_choose_bases(&selection);

	pmucat_for_each_candidate(candidate, &selection) {
		struct pmucat_state *state;
		struct pmucat_text text;

		if (!candidate->overridden_types)
			continue;
		state = &pmucat_to_registry_entry(candidate->entry)->next_status->state;
		state->flags |= PMUCAT_STATE_DISPLACED;
		memset(state->why, 0, sizeof(state->why));
		text = pmucat_text_init(state->why, sizeof(state->why));
		pmucat_format_override_reason(candidate, &text);
	}
}

static int try_attach_catalog(const struct pmucat_candidate *candidate,
			      const struct pmucat_pmu *pmu)
{
	struct pmucat_registry_entry *entry = pmucat_to_registry_entry(candidate->entry);
	struct pmucat_state *state = &entry->next_status->state;
	struct pmucat_device *device = pmu->owner;
	u8 *skips = entry->next_status->skips;
	struct pmucat_binding binding;
	int err;

	if (pmu->cpu_types & ~candidate->active_types ||
	    pmucat_bind_to_pmu(&host, pmu, pmucat_candidate_get_desc(candidate), &binding, NULL))
		return 0;
	pmucat_msr_probe_apply(&entry->probe, &binding);
	err = pmucat_stage_core_aliases(&selection, candidate, device, &binding, skips);

	entry->next_pmu = &device->dev->kobj;
	state->flags |= PMUCAT_STATE_ATTACHED;
	strscpy(state->pmu, pmu->name, sizeof(state->pmu));
	memset(state->why, 0, sizeof(state->why));
	memset(state->skipped, 0, sizeof(state->skipped));
	BUILD_BUG_ON(ARRAY_SIZE(state->skipped) < PMUCAT_SKIP_REASONS);
	for (u32 i = 0; i < state->rows; i++)
		state->skipped[skips[i]]++;
	return err;
}

/* Continues after an error, because a commit removes every alias that is not staged. */
static int stage_aliases(void)
{
	u32 pmu = host.nr_pmus;
	int err, last_err = 0;

	/* In reverse, so that each entry ends with the status of its first PMU. */
	while (pmu--) {
		/* Bases first, so that a large overlay cannot exhaust PMUCAT_MAX_ALIASES. */
		for (u32 i = 0; i < selection.count; i++) {
			u32 index = (selection.nr_overlays + i) % selection.count;

			err = try_attach_catalog(&candidates[index], &host.pmus[pmu]);
			if (err)
				last_err = err;
		}
	}
	err = pmucat_attach_uncore(&selection);
	return err ?: last_err;
}

static int update_host_link(struct pmucat_registry_entry *entry)
{
	int err;

	if (entry->pmu == entry->next_pmu)
		return 0;
	if (entry->pmu) {
		sysfs_remove_link(entry->dir, "host");
		kobject_put(entry->pmu);
		entry->pmu = NULL;
	}
	if (!entry->next_pmu)
		return 0;
	err = sysfs_create_link(entry->dir, entry->next_pmu, "host");
	if (!err)
		entry->pmu = kobject_get(entry->next_pmu);
	return err == -ENOENT ? 0 : err;
}

static void scan_host(void)
{
	lockdep_assert_held(&pmucat_bus_lock);
	memset(&host, 0, sizeof(host));
	if (!pmucat_bus_scan(&host))
		queue_reconcile_retry();
	/* After the PMUs, so that every CPU type that they cover is included. */
	pmucat_cpus_copy_to_host(&host);
}

/* Probes once per host generation. A PMU that registers meanwhile triggers another run. */
static void probe_msrs_if_stale(struct pmucat_registry_entry *entry)
{
	const struct pmucat_catalog *catalog = entry->catalog;
	struct pmucat_binding *binding = &entry->next_status->binding;
	int generation = atomic_read(&host_generation);

	if (!catalog->core.nr_registers || entry->probe_generation == generation ||
	    !pmucat_any_cpu_matches(catalog->cpus))
		return;
	mutex_lock(&pmucat_bus_lock);
	scan_host();
	pmucat_bind_to_host(&host, &catalog->core, binding, NULL);
	mutex_unlock(&pmucat_bus_lock);

	if (!binding->has_pmu)
		return;
	if (pmucat_probe_msrs(&entry->probe, &catalog->core, binding->type))
		queue_reconcile_retry();
	else
		entry->probe_generation = generation;
}

/* The part of reconciliation that needs the bus lock. Fails only if @new_entry is set. */
static int rescan_and_update_aliases(struct pmucat_registry_entry *new_entry)
{
	struct pmucat_device *device;
	struct pmucat_registry_entry *entry;
	int err;

	scan_host();
	select_catalogs();

	err = may_attach ? stage_aliases() : 0;
	if (new_entry && !err)
		err = update_host_link(new_entry);
	if (new_entry && err) {
		list_for_each_entry(device, &pmucat_devices, list)
			pmucat_aliases_abort(device);
		return err;
	}
	if (err)
		queue_reconcile_retry();

	list_for_each_entry(device, &pmucat_devices, list)
		pmucat_aliases_commit(device);
	list_for_each_entry(entry, &pmucat_registry_entries, list)
		if (update_host_link(entry))
			queue_reconcile_retry();
	return 0;
}

/* Returns NULL if the published snapshot is to be kept. */
static struct pmucat_pmu_list *snapshot_pmus_if_stale(void)
{
	int generation = atomic_read(&host_generation);
	struct pmucat_pmu_list *instances;

	if (pmucat_registry_set.instances && snapshot_generation == generation)
		return NULL;
	instances = pmucat_instances_snapshot();
	if (instances)
		snapshot_generation = generation;
	else
		queue_reconcile_retry();
	return instances;
}

void pmucat_rename_catalog_dirs(void)
{
	struct pmucat_registry_entry *entry;

	lockdep_assert_held(&pmucat_change_lock);
	list_for_each_entry(entry, &pmucat_registry_entries, list) {
		const char *name = entry->catalog->name;

		if (strcmp(kobject_name(entry->dir), name) && kobject_rename(entry->dir, name))
			queue_reconcile_retry();
	}
}

int pmucat_reconcile(struct pmucat_registry_entry *new_entry)
{
	struct pmucat_pmu_list *instances = NULL;
	struct pmucat_registry_entry *entry;
	int err;

	lockdep_assert_held(&pmucat_change_lock);
	list_for_each_entry(entry, &pmucat_registry_entries, list)
		probe_msrs_if_stale(entry);
	mutex_lock(&pmucat_bus_lock);
	err = rescan_and_update_aliases(new_entry);
	if (!err)
		instances = snapshot_pmus_if_stale();
	mutex_unlock(&pmucat_bus_lock);
	if (err)
		return err;

	/* Outside the bus lock: an unprivileged reader must not delay PMU registration. */
	pmucat_registry_publish_staged(&selection, instances);
	if (!new_entry)
		pmucat_rename_catalog_dirs();
	return 0;
}

const struct pmucat_host *pmucat_reconcile_get_host(void)
{
	lockdep_assert_held(&pmucat_change_lock);
	return &host;
}

void pmucat_reconcile_flush(void)
{
	flush_delayed_work(&reconcile_work);
}

int pmucat_reconcile_init(pmucat_read_cpu_id_t *read_cpu_id, bool attach)
{
	/* No alias is staged between two runs, so a commit removes them all. */
	static const struct pmucat_bus_listener listener = {
		.notify_change = handle_host_change,
		.detach_device = pmucat_aliases_commit,
	};
	int err;

	may_attach = attach;
	err = pmucat_cpus_init(read_cpu_id, handle_host_change);
	if (err)
		goto err_work;
	err = pmucat_bus_init(&listener);
	if (err)
		goto err_cpus;
	/* A run triggered by the CPUs may already have cached a host without PMUs. */
	atomic_inc(&host_generation);
	return 0;

err_cpus:
	pmucat_cpus_exit();
err_work:
	cancel_delayed_work_sync(&reconcile_work);
	return err;
}

void pmucat_reconcile_exit(void)
{
	pmucat_bus_exit();
	pmucat_cpus_exit();
	cancel_delayed_work_sync(&reconcile_work);
}
