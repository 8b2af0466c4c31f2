// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Lists the presets and metrics of a catalog or of the handle's CPU. */
#include "lib/metric/bind.h"
#include "lib/metric/core_types.h"
#include "lib/store/store.h"

/* A metric of the catalog hides the preset of the same name. */
static void list_core_presets(struct pmucat_measurement *m, struct pmucat_core_type *core,
			      const struct pmucat_catalog *catalog, u32 preset_mask,
			      pmucat_metric_visit_t *callback, void *context)
{
	pmucat_for_each_preset(preset) {
		if (!(preset_mask & BIT(preset - pmucat_presets)) ||
		    pmucat_find_metric_entry(&core->extensions,
					     pmucat_span_from_string(preset->name), nullptr))
			continue;

		auto metric = pmucat_bind_preset(m, core, preset);

		if (!metric || (preset->is_optional && metric->public.why))
			continue;
		metric->public.catalog = catalog ?: metric->public.catalog;
		callback(&metric->public, context);
	}
}

static int list_cpu_presets(struct pmucat *cat, const struct pmucat_catalog *catalog,
			    u32 preset_mask, pmucat_metric_visit_t *callback, void *context,
			    struct pmucat_error *error)
{
	struct pmucat_measurement *m;
	int err = pmucat_measurement_create(cat, true, &m, error);

	if (err)
		return err;
	for (auto core = m->cores; core < m->cores + m->nr_cores; core++)
		if (!catalog || (core->base && !strcmp(core->base->catalog->name, catalog->name)))
			list_core_presets(m, core, catalog, preset_mask, callback, context);
	err = pmucat_measurement_get_error(m, error);
	pmucat_measurement_free(m);
	return err;
}

/* Formulas have unqualified event names, so a catalog's presets need a handle for its CPU. */
int pmucat_list_presets(struct pmucat *cat, const struct pmucat_catalog *catalog, u32 preset_mask,
			pmucat_metric_visit_t *callback, void *context, struct pmucat_error *error)
{
	struct pmucat *cpu_handle;
	int err;

	if (!catalog)
		return list_cpu_presets(cat, nullptr, preset_mask, callback, context, error);
	if (pmucat_is_overlay(catalog) || !*catalog->cpus)
		return 0;
	cpu_handle = pmucat_open_path(cat->mode, catalog->name, cat->path);
	if (!cpu_handle)
		return pmucat_fail(error, -errno, "cannot open catalog %s: %m", catalog->name);
	pmucat_skip_bad_images(cpu_handle, cat->report, cat->report_context);
	err = list_cpu_presets(cpu_handle, catalog, preset_mask, callback, context, error);
	pmucat_close(cpu_handle);
	return err;
}

int pmucat_list_metrics(struct pmucat *cat, const struct pmucat_catalog *catalog,
			pmucat_metric_visit_t *callback, void *context, struct pmucat_error *error)
{
	struct pmucat_extension_list extensions;
	int err = pmucat_get_usable_extensions(cat, catalog, &extensions, error);

	if (!err)
		err = pmucat_list_presets(cat, catalog, U32_MAX, callback, context, error);
	for (u32 i = 0; !err && i < extensions.count; i++) {
		const struct pmucat_extension *extension = extensions.list[i];

		for (u32 j = 0; j < extension->nr_metrics; j++) {
			auto entry = &extension->metrics[j];
			auto metric = pmucat_entry_to_metric(cat, extension, entry);

			if (pmucat_is_metric_visible(&extensions, entry))
				callback(&metric, context);
		}
	}
	return err;
}
