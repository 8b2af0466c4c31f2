// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The module's alias status for each event, and the MSR probes that fall back on it. */
#include "lib/host/probe.h"
#include "lib/store/ioctl.h"
#include "lib/store/module_status.h"

static int query_skip_reasons(struct pmucat_store_entry *stored)
{
	const struct pmucat_catalog *catalog = stored->entry.catalog;
	struct pmucat_snapshot snapshot;
	int err;

	err = pmucat_device_get_snapshot(stored->cat->device, catalog->name,
					 PMUCAT_CATALOG_CORE_ONLY, &snapshot, nullptr);
	if (err)
		return err;
	if (!(snapshot.state.flags & PMUCAT_STATE_ATTACHED))
		err = -ENODEV;
	else if (snapshot.state.rows != catalog->core.nr_events ||
		 !pmucat_snapshot_has_image(&snapshot, catalog->image, catalog->image_size))
		err = -ESTALE;
	else
		stored->skips = malloc(snapshot.state.rows + 1);
	if (stored->skips)
		memcpy(stored->skips, snapshot.skips, snapshot.state.rows);
	else if (!err)
		err = -ENOMEM;
	free(snapshot.image);
	return err;
}

int pmucat_event_skip(struct pmucat *cat, const struct pmucat_catalog *catalog,
		      const struct pmucat_event *event)
{
	const struct pmucat_set_entry *entry = pmucat_set_find_name(&cat->set, catalog->name);
	struct pmucat_store_entry *stored;

	if (cat->device < 0 || !entry || entry->catalog != catalog)
		return -ENODEV;
	stored = pmucat_to_store_entry(entry);
	pmucat_lock_mutex(&cat->lock);
	if (!stored->skips && !stored->skips_error)
		stored->skips_error = query_skip_reasons(stored);
	pmucat_unlock_mutex(&cat->lock);
	return stored->skips ? stored->skips[event - catalog->core.events] : stored->skips_error;
}

/* Returns the result of the module's probe, for a user who may not open events. */
static bool is_msr_absent_in_module(const struct pmucat_store_entry *stored,
				    const struct pmucat_register *reg)
{
	const struct pmucat_catalog *catalog = stored->entry.catalog;
	const struct pmucat_event *event;

	pmucat_for_each_event(event, &catalog->core)
		if (pmucat_desc_find_register(&catalog->core, event->config) == reg &&
		    pmucat_event_skip(stored->cat, catalog, event) == PMUCAT_SKIP_NO_MSR)
			return true;
	return false;
}

void pmucat_store_probe_register(const struct pmucat_binding *binding, u32 index)
{
	struct pmucat_store_entry *stored = container_of(binding, struct pmucat_store_entry,
							 binding);
	const struct pmucat_register *reg = &stored->entry.catalog->core.registers[index];
	u64 rejected_bits;

	/* Pairs with the release below. */
	if (smp_load_acquire(&stored->probed_registers) & BIT(index))
		return;
	if (pmucat_probe_msr_bits(reg, binding->type, pmucat_probe_user_mode, &rejected_bits) &&
	    is_msr_absent_in_module(stored, reg))
		rejected_bits = PMUCAT_NO_MSR;

	pmucat_lock_mutex(&stored->cat->lock);
	if (!(stored->probed_registers & BIT(index)))
		stored->binding.rejected_bits[index] = rejected_bits;
	/* Publishes rejected_bits[index] to the readers of probed_registers. */
	smp_store_release(&stored->probed_registers, stored->probed_registers | BIT(index));
	pmucat_unlock_mutex(&stored->cat->lock);
}
