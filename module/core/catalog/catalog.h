/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * A catalog: the events, fields and metrics of one CPU. Its creator fills it in and validates it,
 * and after that it never changes.
 */
#ifndef PMUCAT_CATALOG_H
#define PMUCAT_CATALOG_H

#include "core/base/cpuid.h"
#include "core/catalog/extension.h"
#include "core/catalog/pmu_desc.h"
#include "core/catalog/provenance.h"
#include "core/catalog/values.h"

#define PMUCAT_MAX_LABEL	255	/* bytes in a title, topic, source or version */

struct pmucat_catalog {
	const char *name;
	const char *alias; /* libpfm4's name for it, or NULL; a built-in one may list two */
	const char *title;
	const char *cpus; /* patterns, separated by spaces; see cpuid.h */
	struct pmucat_provenance provenance;
	struct pmucat_pmu_desc core;

	struct pmucat_extension *extension; /* NULL if it has none, or if that was not read */
	bool has_extension;

	const void *image; /* what was read of its image; NULL if it is built in */
	u32 image_size;

	u8 storage[] __aligned(8); /* for the arrays and strings above */
};

/* A copy of @template, or zeros if that is NULL, with @storage bytes in ->storage. */
struct pmucat_catalog *pmucat_catalog_alloc(const struct pmucat_catalog *template, size_t storage);
void pmucat_catalog_free(struct pmucat_catalog *catalog);

static inline bool pmucat_is_overlay(const struct pmucat_catalog *catalog)
{
	return catalog->provenance.flags & PMUCAT_OVERLAY;
}

/* An overlay with only uncore events or metrics, which does not affect core event names. */
static inline bool pmucat_is_extension_only(const struct pmucat_catalog *catalog)
{
	return pmucat_is_overlay(catalog) && catalog->has_extension && !catalog->core.nr_events;
}

/* A catalog that lists no CPU matches any CPU. */
static inline bool pmucat_catalog_matches_cpu(const struct pmucat_catalog *catalog, const char *cpu)
{
	return !*catalog->cpus || pmucat_cpuid_matches(catalog->cpus, cpu);
}

#endif
