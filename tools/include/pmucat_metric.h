/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> about metrics. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_METRIC_H
#define PMUCAT_PUBLIC_METRIC_H

/**
 * struct pmucat_metric - A formula over event counts.
 * @catalog: the catalog that the metric applies to
 * @name: the metric's name
 * @formula: in perf's syntax; NULL for a preset that the CPU does not support
 * @threshold: a condition that is true when the value deserves attention; or NULL
 * @factor: multiplies the formula's value for display
 * @unit: the unit of that product, such as "%"; may be empty
 * @groups: the names of its metric groups, separated by semicolons
 * @description: one paragraph
 * @is_preset: the metric is defined by pmucat, and has the same name on every CPU
 * @why: the reason that @formula is NULL, or NULL
 */
struct pmucat_metric {
	const struct pmucat_catalog *catalog;
	const char *name;
	const char *formula;
	const char *threshold;
	double factor;
	const char *unit;
	const char *groups;
	const char *description;
	bool is_preset;
	const char *why;
};

typedef void pmucat_metric_visit_t(const struct pmucat_metric *metric, void *context);

/**
 * pmucat_list_metrics() - Iterate over metrics, the presets first.
 * @cat: the handle
 * @catalog: the catalog to list; NULL for the catalogs of the handle's CPU
 * @callback: called for each element
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno.
 */
int pmucat_list_metrics(struct pmucat *cat, const struct pmucat_catalog *catalog,
			pmucat_metric_visit_t *callback, void *context, struct pmucat_error *error);

#endif
