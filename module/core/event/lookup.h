/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The lookup of a string that names no core event of a catalog: its state and its steps. */
/* checkpatch: MACRO_ARG_REUSE: the argument of pmucat_lookup_fail() has no side effects. */
#ifndef PMUCAT_LOOKUP_H
#define PMUCAT_LOOKUP_H

#include "core/catalog/set.h"
#include "core/event/encoding.h"
#include "core/syntax/terms.h"

/* A core type. It has a catalog, a PMU on the host, or both. */
struct pmucat_core {
	const struct pmucat_set_entry *entry;
	const struct pmucat_pmu *pmu;
};

struct pmucat_lookup {
	struct pmucat_set *set;
	const char *cpu;
	const struct pmucat_pmu_list *pmu_list;         /* empty for another host */
	const struct pmucat_set_entry *named_catalog;   /* the catalog prefix, or NULL */
	struct pmucat_span pmu;                         /* the PMU prefix, or empty */
	const struct pmucat_pmu *named_instance;        /* named exactly @pmu; or NULL */
	struct pmucat_core cores[PMUCAT_MAX_CORE_PMUS]; /* those that match the prefix */
	u32 nr_cores;

	struct pmucat_span name; /* of the event; removed from @parsed.terms */
	int syntax_err;          /* deferred until the event is known; @error has the message */
	struct pmucat_encoding *encoding;
	struct pmucat_error *error;
	struct pmucat_parsed_event parsed;
};

/* Like pmucat_fail(), with the whole string as the location. */
#define pmucat_lookup_fail(lookup, ...) \
	pmucat_lookup_set_error_span(lookup, pmucat_fail((lookup)->error, __VA_ARGS__))

static inline int pmucat_lookup_set_error_span(const struct pmucat_lookup *lookup, int err)
{
	if (err)
		pmucat_error_set_location(lookup->error, err, 0, lookup->parsed.string.length);
	return err;
}

/* Sets @lookup->pmu_list and @lookup->cores, for @lookup->named_catalog or the CPU. */
int pmucat_lookup_find_pmus(struct pmucat_lookup *lookup);

/* Call this once the event is known. Returns any syntax error, and applies the modifiers. */
int pmucat_lookup_init_encoding(struct pmucat_lookup *lookup, enum pmucat_event_type event_type);

/* Whether @name is a non-core PMU of the host or of a catalog. Sets @lookup->named_instance. */
bool pmucat_uncore_resolve_pmu(struct pmucat_lookup *lookup, struct pmucat_span name);

/* Both return 1 for an unknown event. */
int pmucat_uncore_encode_catalog_event(struct pmucat_lookup *lookup);
int pmucat_uncore_encode_driver_event(struct pmucat_lookup *lookup);

/* Fills in @lookup->encoding->uncore. Returns 1 if no extension has the event. */
int pmucat_uncore_resolve_name(struct pmucat_lookup *lookup);

#endif
