/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A layer over libpfm4, which adds the host's catalogs to libpfm4's PMUs. */
#ifndef PMUCAT_PFM_LAYER_H
#define PMUCAT_PFM_LAYER_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pmucat.h"

/* libpfm4's copy of <linux/perf_event.h> would clash with it. */
#define __PERFMON_PERF_EVENT_H__
#include <perfmon/pfmlib_perf_event.h>

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(typeof(*(array))))

#define LAYER_MAX_PMUS		16
/* As in libpfm4, an event's index has its PMU's number above these bits. */
#define LAYER_EVENT_BITS	21
#define LAYER_STRING_SIZE	(PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE)

/* An event in libpfm4's sense: a base event, with the catalog's entries for its umasks. */
struct layer_event {
	char *name;
	const struct pmucat_event **entries; /* the base event, if it has an entry; the umasks */
	int nr_entries;
	bool has_base_entry;
};

struct layer_pmu {
	const struct pmucat_catalog *catalog;
	char name[PMUCAT_ID_SIZE + sizeof("pmucat_")];
	pfm_pmu_t number;
	struct layer_event *events; /* sorted by name, ignoring case */
	int nr_events;
};

/* Immutable after pfm_initialize(). */
struct layer {
	struct pmucat *cat;
	struct layer_pmu pmus[LAYER_MAX_PMUS]; /* the main catalog is the first */
	int nr_pmus;
	bool replaces_core_pmu; /* libpfm4 does not know the CPU, so pmus[0] is the core PMU */
	int raw_event;          /* libpfm4's perf_raw::r0, whose attributes are perf's own */
};

struct layer_parsed_event {
	int index;                    /* of the layer's event, or PFM_ERR_NOTFOUND */
	bool is_unqualified;          /* the string has no PMU prefix */
	char text[LAYER_STRING_SIZE]; /* the string without the prefix */
};

/* The functions of the real libpfm4. */
struct layer_libpfm {
	typeof(pfm_initialize) *initialize;
	typeof(pfm_get_pmu_info) *get_pmu_info;
	typeof(pfm_get_event_next) *get_event_next;
	typeof(pfm_find_event) *find_event;
	typeof(pfm_get_event_info) *get_event_info;
	typeof(pfm_get_event_attr_info) *get_event_attr_info;
	typeof(pfm_get_os_event_encoding) *get_os_event_encoding;
};

/* layer.c */
extern struct layer layer;
const struct layer_libpfm *layer_get_libpfm(void);
const struct layer_pmu *layer_find_pmu(pfm_pmu_t number);

/* events.c. An @index is that of an event of the layer; errors are libpfm4's. */
bool layer_index_events(struct layer_pmu *pmu);
/* Returns the index of the base event that @name starts with, or PFM_ERR_NOTFOUND. */
int layer_find_event(const struct layer_pmu *pmu, const char *name);
void layer_describe_event(int index, pfm_os_t os, pfm_event_info_t *info);
int layer_describe_attribute(int index, int attribute, pfm_os_t os, pfm_event_attr_info_t *info);
/* Whether @term, up to any '=', is one of perf's attributes. */
bool layer_is_perf_attribute(const char *term, pfm_os_t os);

/* encode.c. @string may be nullptr. Encoding overwrites @parsed->text. */
void layer_parse_event(const char *string, struct layer_parsed_event *parsed);
int layer_encode_event(struct layer_parsed_event *parsed, int levels, pfm_os_t os,
		       pfm_perf_encode_arg_t *argument);

/* papi_table.c: writes PAPI's presets for @catalog, whose PMU in libpfm4 is @pmu_name. */
void layer_write_papi_table(FILE *table, struct pmucat *cat, const struct pmucat_catalog *catalog,
			    const char *pmu_name);

/* papi.c: creates that table for pmus[0]; sets and clears the variable that names it. */
void layer_create_papi_table(void);
void layer_set_presets_variable(void);
void layer_clear_presets_variable(void);

/* pmus.c */
void layer_init_pmus(void);
/* Whether @info is libpfm4's table for a CPU of the host, and not the architectural events. */
bool layer_is_core_pmu(const pfm_pmu_info_t *info);
void layer_describe_pmu(const struct layer_pmu *pmu, pfm_pmu_info_t *info);
/* Demotes libpfm4's surplus core PMUs, as PAPI requires exactly one PMU of the core type. */
void layer_demote_core_pmu(pfm_pmu_info_t *info);

#endif
