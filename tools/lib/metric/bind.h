/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_METRIC_BIND_H
#define PMUCAT_LIB_METRIC_BIND_H

#include "lib/metric/measurement.h"

struct pmucat_metric pmucat_entry_to_metric(struct pmucat *cat,
					    const struct pmucat_extension *extension,
					    const struct pmucat_metric_entry *entry);
bool pmucat_is_percentage(const struct pmucat_metric *metric);

/* These return nullptr on ENOMEM. The first also does if there is no metric or preset @name. */
struct pmucat_bound_metric *pmucat_bind_metric(struct pmucat_measurement *m,
					       struct pmucat_core_type *core, const char *name);
struct pmucat_bound_metric *pmucat_bind_preset(struct pmucat_measurement *m,
					       struct pmucat_core_type *core,
					       const struct pmucat_preset *preset);
struct pmucat_formula *pmucat_bind_formula(struct pmucat_measurement *m,
					   struct pmucat_bound_metric *owner, const char *text,
					   bool is_threshold);

/* Lists the presets that have a bit in @preset_mask, for @catalog or else for the handle's CPU. */
int pmucat_list_presets(struct pmucat *cat, const struct pmucat_catalog *catalog, u32 preset_mask,
			pmucat_metric_visit_t *callback, void *context, struct pmucat_error *error);

/* Drops the duplicates among the selected metrics, and adds the events that the others need. */
void pmucat_resolve_selected_metrics(struct pmucat_measurement *m);

/* Sets the parent and the next group of each selected top-down metric. */
void pmucat_build_topdown_tree(struct pmucat_measurement *m);

#endif
