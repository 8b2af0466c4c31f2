// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The host's CPUs and PMUs, and the status of each catalog and perf alias on the host. */
#include "lib/store/image_file.h"
#include "lib/store/ioctl.h"
#include "lib/store/store.h"

const char *pmucat_host_cpu(struct pmucat *cat, size_t index)
{
	const struct pmucat_host *host = pmucat_store_get_cpus(cat);

	return index < host->nr_cpu_types ? host->cpu_ids[index] : nullptr;
}

void pmucat_host_pmus(struct pmucat *cat,
		      void (*callback)(const struct pmucat_core_pmu *pmu, void *context),
		      void *context)
{
	const struct pmucat_host *host = pmucat_store_get_host(cat);
	char driver[PMUCAT_ID_SIZE];

	for (const struct pmucat_pmu *pmu = host->pmus; pmu < host->pmus + host->nr_pmus; pmu++) {
		struct pmucat_core_pmu core_pmu = { .name = pmu->name, .type = pmu->type };

		if (pmu->read_file(pmu, "caps", "pmu_name", driver, sizeof(driver)))
			core_pmu.driver = driver;
		callback(&core_pmu, context);
	}
}

bool pmucat_has_module(const struct pmucat *cat)
{
	return cat->device >= 0;
}

struct catalog_scan {
	struct pmucat *cat;
	const struct pmucat_selection *selection;
	void (*callback)(const struct pmucat_standing *status, void *context);
	void *context;
};

static int compare_with_snapshot(const void *image, size_t size, void *snapshot,
				 struct pmucat_error *error)
{
	return pmucat_snapshot_has_image(snapshot, image, size) ? 0 : -ESTALE;
}

static bool is_loaded_image_stale(const struct pmucat *cat, const char *name, char file[PATH_MAX])
{
	struct pmucat_snapshot snapshot;
	int err;

	if (!pmucat_file_find_image(cat->path, name, file) ||
	    pmucat_device_get_snapshot(cat->device, name, 0, &snapshot, nullptr))
		return false;
	err = pmucat_file_read_with_callback(file, compare_with_snapshot, &snapshot, nullptr);
	free(snapshot.image);
	return err == -ESTALE;
}

static void report_catalog_status(const struct catalog_scan *scan,
				  const struct pmucat_catalog *catalog,
				  const struct pmucat_state *state)
{
	auto candidate = pmucat_selection_find_candidate(scan->selection, catalog);
	struct pmucat_standing status = { .catalog = catalog, .state = state };
	char reason[PMUCAT_MESSAGE_SIZE], file[PATH_MAX];
	struct pmucat_text text = pmucat_text_init(reason, sizeof(reason));

	/* SoC catalogs match every Arm host; pmucat_host_units() reports the relevant ones. */
	if (catalog->provenance.flags & PMUCAT_FOR_SOC)
		return;
	status.serves = candidate && (candidate->active_types || pmucat_is_extension_only(catalog));
	if (candidate && candidate->overridden_types) {
		pmucat_format_override_reason(candidate, &text);
		status.displaced_by = candidate->overridden_by->catalog;
		status.why_displaced = reason;
	}
	if (state && state->image_size && is_loaded_image_stale(scan->cat, catalog->name, file))
		status.differs_from = file;
	scan->callback(&status, scan->context);
}

static void report_all_catalogs(const struct catalog_scan *scan)
{
	const struct pmucat_candidate *candidate;
	const struct pmucat_catalog *catalog;
	struct pmucat *cat = scan->cat;
	struct pmucat_state state;

	for (u32 i = 0;
	     cat->device >= 0 && !pmucat_device_get_state(cat->device, nullptr, i, &state); i++)
		if ((state.image_size || state.flags & PMUCAT_STATE_HOST_CPU) &&
		    !pmucat_catalog(cat, state.name, &catalog, nullptr))
			report_catalog_status(scan, catalog, &state);

	pmucat_for_each_candidate(candidate, scan->selection) {
		catalog = candidate->entry->catalog;
		if (cat->device < 0 ||
		    pmucat_device_get_state(cat->device, catalog->name, 0, &state))
			report_catalog_status(scan, catalog, nullptr);
	}
}

int pmucat_host_catalogs(struct pmucat *cat,
			 void (*callback)(const struct pmucat_standing *status, void *context),
			 void *context, struct pmucat_error *error)
{
	struct catalog_scan scan = { .cat = cat, .callback = callback, .context = context };
	int err;

	if (cat->set.cpu)
		return pmucat_fail(error, -EINVAL, "status needs the host, not the CPU %s",
				   cat->set.cpu);
	err = pmucat_selection_get(&cat->set, nullptr, &scan.selection, error);
	/* After a corrupt image, select among the catalogs that were read before it. */
	if (err)
		scan.selection = pmucat_selection_create(&cat->set, nullptr,
							 pmucat_store_get_cpus(cat));
	if (!scan.selection)
		return pmucat_fail(error, -ENOMEM, "out of memory for the catalog selection");
	report_all_catalogs(&scan);
	pmucat_selection_put(&cat->set, scan.selection);
	return err;
}

const char *pmucat_skip_reason(enum pmucat_skip skip)
{
	static const char *const reasons[PMUCAT_SKIP_REASONS] = {
		[PMUCAT_SKIP_UNLISTED] = "a umask, or an event that needs one",
		[PMUCAT_SKIP_DEPRECATED] = "deprecated by the vendor",
		[PMUCAT_SKIP_DRIVER_NAME] = "the kernel's driver already has the name",
		[PMUCAT_SKIP_DRIVER_HIDES] =
			"hidden by the kernel's driver, as it would read 0 here",
		[PMUCAT_SKIP_OTHER_PMU] = "another PMU has the name, and perf would open both",
		[PMUCAT_SKIP_RESERVED] = "the name is reserved in perf's syntax",
		[PMUCAT_SKIP_TERM] = "the kernel's driver lacks a term, or rejects its value",
		[PMUCAT_SKIP_GENERIC_DRIVER] = "not supported by this kernel's generic driver",
		[PMUCAT_SKIP_TAKEN] = "an overlay has the name",
		[PMUCAT_SKIP_FULL] = "the PMU already has 4,096 names",
		[PMUCAT_SKIP_MODEL] = "this model of the CPU lacks the event",
		[PMUCAT_SKIP_AMBIGUOUS] = "two overlays give the name different configs",
		[PMUCAT_SKIP_PENDING] = "the module was out of memory, and will retry",
		[PMUCAT_SKIP_NO_MSR] =
			"the kernel cannot access the event's MSR, as in a virtual machine",
	};

	if (skip >= ARRAY_SIZE(reasons) || !reasons[skip])
		return "the reason is unknown to this version of the library";
	return reasons[skip];
}

static void find_hidden_entry(const struct pmucat_encoding *encoding, void *context)
{
	const struct pmucat_event **entry = context;

	/* An incomplete catalog has no value index, so this never gives one of its entries. */
	if (pmucat_is_bound(encoding->binding) && !pmucat_is_generic_event(encoding) &&
	    pmucat_binding_event_reads_zero(encoding->binding, encoding->desc,
					    encoding->config.config))
		*entry = pmucat_values_find_exact(encoding->desc, encoding->config.config, 0);
}

const struct pmucat_event *pmucat_hidden_event(struct pmucat *cat, const char *event)
{
	const struct pmucat_event *entry = nullptr;
	struct pmucat_encoding encoding;

	pmucat_store_encode(cat, event, &encoding, find_hidden_entry, &entry, nullptr);
	return entry;
}
