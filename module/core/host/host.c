// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/cpuid.h"
#include "core/host/host.h"

#define UNKNOWN_CPU_TYPE	BIT(PMUCAT_MAX_CPU_TYPES)

u32 pmucat_host_add_cpu_type(struct pmucat_host *host, const char *id)
{
	u32 type;

	for (type = 0; type < host->nr_cpu_types; type++)
		if (!strcmp(host->cpu_ids[type], id))
			return BIT(type);
	if (type == PMUCAT_MAX_CPU_TYPES)
		return UNKNOWN_CPU_TYPE;
	strscpy(host->cpu_ids[host->nr_cpu_types++], id, PMUCAT_ID_SIZE);
	return BIT(type);
}

void pmucat_host_add_pmu(struct pmucat_host *host, const struct pmucat_pmu *pmu)
{
	u32 i = host->nr_pmus;

	if (i == PMUCAT_MAX_CORE_PMUS)
		return;
	for (host->nr_pmus++; i && host->pmus[i - 1].type > pmu->type; i--)
		host->pmus[i] = host->pmus[i - 1];
	host->pmus[i] = *pmu;
}

bool pmucat_pmu_is_core(const struct pmucat_pmu *pmu)
{
	char cpus[8];

	return !strcmp(pmu->name, "cpu") || !strcmp(pmu->name, "cpum_cf") ||
	       pmu->read_file(pmu, NULL, "cpus", cpus, sizeof(cpus));
}

/* Core PMUs first, then by length and name, so that uncore_cha_10 follows uncore_cha_9. */
static int compare_pmus(const void *left, const void *right)
{
	const struct pmucat_pmu *a = left, *b = right;

	if (a->is_core != b->is_core)
		return b->is_core - a->is_core;
	return (int)strlen(a->name) - (int)strlen(b->name) ?: strcmp(a->name, b->name);
}

void pmucat_pmu_list_sort(struct pmucat_pmu_list *list)
{
	sort(list->pmus, list->count, sizeof(*list->pmus), compare_pmus, NULL);
	list->nr_cores = 0;
	while (list->nr_cores < list->count && list->pmus[list->nr_cores].is_core)
		list->nr_cores++;
}

const struct pmucat_pmu *pmucat_pmu_list_find_uncore(const struct pmucat_pmu_list *list,
						     struct pmucat_span name)
{
	u32 low = list->nr_cores, high = list->count;

	while (low < high) {
		const struct pmucat_pmu *pmu = &list->pmus[(low + high) / 2];
		int order = (int)strlen(pmu->name) - (int)name.length;

		if (!order)
			order = memcmp(pmu->name, name.text, name.length);
		if (!order)
			return pmu;
		if (order < 0)
			low = pmu - list->pmus + 1;
		else
			high = pmu - list->pmus;
	}
	return NULL;
}

static const char *read_len_prefixed_string(const char **strings)
{
	const char *string = *strings + 1;

	*strings = string + (u8)string[-1] + 1;
	return string;
}

bool pmucat_files_read_next(const char **files, struct pmucat_file *file)
{
	file->directory = read_len_prefixed_string(files);
	file->name = read_len_prefixed_string(files);
	file->text = *file->name ? read_len_prefixed_string(files) : "";
	return *file->name;
}

const char *pmucat_files_find_text(const char *files, const char *directory,
				   struct pmucat_span name)
{
	const char *found = "";

	for (;;) {
		const char *file_directory = read_len_prefixed_string(&files);
		const char *file_name = read_len_prefixed_string(&files), *text;

		if (!*file_name)
			return found;
		text = read_len_prefixed_string(&files);
		if ((u8)file_name[-1] == name.length && *file_directory == *directory &&
		    pmucat_spans_are_equal(name, pmucat_make_span(file_name, name.length)))
			found = text;
	}
}

bool pmucat_files_copy_text(const char *files, const char *directory, const char *name, char *text,
			    size_t size)
{
	const char *found = pmucat_files_find_text(files, directory ?: "",
						   pmucat_span_from_string(name));

	strscpy(text, found, size);
	return *found;
}

bool pmucat_file_lists_are_equal(const char *a, const char *b)
{
	struct pmucat_file file_a, file_b;
	bool has_more;

	do {
		has_more = pmucat_files_read_next(&a, &file_a);
		pmucat_files_read_next(&b, &file_b);
		if (strcmp(file_a.directory, file_b.directory) ||
		    strcmp(file_a.name, file_b.name) || strcmp(file_a.text, file_b.text))
			return false;
	} while (has_more);
	return true;
}

u32 pmucat_host_match_cpu_types(const struct pmucat_host *host, const char *patterns)
{
	u32 cpu_types = 0;

	for (u32 type = 0; type < host->nr_cpu_types; type++)
		if (pmucat_cpuid_matches(patterns, host->cpu_ids[type]))
			cpu_types |= BIT(type);
	return cpu_types;
}
