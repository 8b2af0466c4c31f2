/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Converts an event config to a struct perf_event_attr. */
#ifndef PMUCAT_ATTR_H
#define PMUCAT_ATTR_H

#include "core/catalog/field.h"

/* The slow path of pmucat_code_to_attr(): the words after config1, and the modifiers. */
int pmucat_attr_set_optional_fields(const struct pmucat_code *config, struct perf_event_attr *attr,
				    struct pmucat_error *error);

/*
 * Sets the type, config words and excludes of @attr, the modifiers that @config has, and the size
 * if it is 0. Leaves @attr unchanged if its size excludes a word that @config needs (-EOVERFLOW),
 * or if the event needs one attr for each instance (-ENOTUNIQ).
 */
static inline int pmucat_code_to_attr(const struct pmucat_code *config,
				      struct perf_event_attr *attr, struct pmucat_error *error)
{
	if (unlikely(config->nr_configs > 2 ||
		     config->flags & (PMUCAT_SETTINGS | PMUCAT_MANY_PMUS))) {
		int err = pmucat_attr_set_optional_fields(config, attr, error);

		if (err)
			return err;
	}
	if (!attr->size)
		attr->size = PERF_ATTR_SIZE_VER1;
	attr->type = config->type;
	attr->config = config->config;
	attr->config1 = config->config1;
	attr->exclude_user = !!(config->flags & PMUCAT_EXCLUDE_USER);
	attr->exclude_kernel = !!(config->flags & PMUCAT_EXCLUDE_KERNEL);
	attr->exclude_hv = !!(config->flags & PMUCAT_EXCLUDE_HV);
	return 0;
}

/* Like pmucat_code_to_attr(), but on error sets a type that perf_event_open() rejects. */
void pmucat_attr_fill_or_invalidate(const struct pmucat_code *config, struct perf_event_attr *attr);

#endif
