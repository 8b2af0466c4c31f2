/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The host's CPUs and PMUs. The module and the library each discover them. */
#ifndef PMUCAT_HOST_H
#define PMUCAT_HOST_H

#include "core/base/text.h"

#define PMUCAT_MAX_CPU_TYPES	8
#define PMUCAT_MAX_CORE_PMUS	8

/* @hidden_text is the content of a file that the driver declares but hides; otherwise NULL. */
typedef void pmucat_event_file_callback_t(const char *name, const char *hidden_text, void *context);

/* One device of perf's event_source bus. */
struct pmucat_pmu {
	char name[PMUCAT_ID_SIZE];
	u32 type;
	u32 cpu_types; /* bit n: the PMU covers a CPU whose id is the host's cpu_ids[n] */
	bool is_core;
	/* Reads a sysfs file of the PMU, without its newline. @directory may be NULL. */
	bool (*read_file)(const struct pmucat_pmu *pmu, const char *directory, const char *file,
			  char *text, size_t size);
	/* Calls @callback for each file in events/. Only the module sees hidden files. */
	void (*list_events)(const struct pmucat_pmu *pmu, pmucat_event_file_callback_t *callback,
			    void *context);
	/*
	 * Only in a struct pmucat_pmu_list: a snapshot of format/, cpumask and identifier.
	 * Adjacent PMUs with equal snapshots return the same pointer.
	 */
	const char *(*get_files)(const struct pmucat_pmu *pmu);
	void *owner;
};

struct pmucat_host {
	char cpu_ids[PMUCAT_MAX_CPU_TYPES][PMUCAT_ID_SIZE]; /* the distinct CPU ids */
	struct pmucat_pmu pmus[PMUCAT_MAX_CORE_PMUS];
	u32 nr_cpu_types;
	u32 nr_pmus;
	bool has_smt; /* Arm only: the cores have several threads, even if those are offline */
};

/* All the host's PMUs, sorted by pmucat_pmu_list_sort(). Their list_events is not set. */
struct pmucat_pmu_list {
	u32 count;
	u32 nr_cores;
	struct pmucat_pmu *pmus;
};

/* Sorts the core PMUs first, then by name length and name, and sets @list->nr_cores. */
void pmucat_pmu_list_sort(struct pmucat_pmu_list *list);

const struct pmucat_pmu *pmucat_pmu_list_find_uncore(const struct pmucat_pmu_list *list,
						     struct pmucat_span name);

/*
 * A snapshot of sysfs files is a sequence of string triples: directory, name and text. A length
 * byte precedes each string, and an empty name ends the sequence. As in sysfs, a later file
 * replaces an earlier one of the same name; a file with empty text removes it.
 */
struct pmucat_file {
	const char *directory;
	const char *name;
	const char *text;
};

/* Reads one file and advances *@files. False for the terminator, which it also skips. */
bool pmucat_files_read_next(const char **files, struct pmucat_file *file);
/* The text of a file, or "". @directory is "", "format" or "events"; @name may be in any case. */
const char *pmucat_files_find_text(const char *files, const char *directory,
				   struct pmucat_span name);
bool pmucat_files_copy_text(const char *files, const char *directory, const char *name, char *text,
			    size_t size);
bool pmucat_file_lists_are_equal(const char *a, const char *b);

/* Returns the cpu_types bit of @id. Beyond PMUCAT_MAX_CPU_TYPES, a bit that no catalog matches. */
u32 pmucat_host_add_cpu_type(struct pmucat_host *host, const char *id);

/* Inserts @pmu in order of type, so that the module and the library agree on the first PMU. */
void pmucat_host_add_pmu(struct pmucat_host *host, const struct pmucat_pmu *pmu);

/* Applies perf's test for a core PMU. */
bool pmucat_pmu_is_core(const struct pmucat_pmu *pmu);

/* Bit n of the result: @patterns match @host->cpu_ids[n]. */
u32 pmucat_host_match_cpu_types(const struct pmucat_host *host, const char *patterns);

#endif
