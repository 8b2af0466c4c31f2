// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <dirent.h>
#include <limits.h>

#include "lib/host/pmu_list.h"

static const char no_files[4] = "";

static void write_length_prefixed_string(FILE *stream, const char *string)
{
	fprintf(stream, "%c%s%c", (int)strlen(string), string, 0);
}

static void serialize_pmu_file(FILE *stream, const struct pmucat_pmu *pmu, const char *directory,
			       const char *name)
{
	char text[256];

	if (*name == '.' || !pmucat_sysfs_read_pmu_file(pmu, directory, name, text, sizeof(text)))
		return;
	write_length_prefixed_string(stream, directory ?: "");
	write_length_prefixed_string(stream, name);
	/* Only the presence of a cpumask matters, and instances may differ in its value. */
	write_length_prefixed_string(stream, strcmp(name, "cpumask") ? text : "?");
}

static char *serialize_pmu_files(const struct pmucat_pmu *pmu)
{
	char path[PATH_MAX], *files = nullptr;
	const struct dirent *entry;
	size_t size;
	FILE *stream = open_memstream(&files, &size);
	DIR *directory;

	if (!stream)
		return nullptr;
	serialize_pmu_file(stream, pmu, nullptr, "cpumask");
	serialize_pmu_file(stream, pmu, nullptr, "identifier");
	snprintf(path, sizeof(path), PMU_DIRECTORY "/%s/format", pmu->name);
	directory = opendir(path);
	while (directory && (entry = readdir(directory)))
		serialize_pmu_file(stream, pmu, "format", entry->d_name);
	if (directory)
		closedir(directory);
	fwrite(no_files, 1, sizeof(no_files), stream);
	if (!fclose(stream))
		return files;
	free(files);
	return nullptr;
}

/*
 * Caches the copy in @pmu->owner, where threads may race to store it. A PMU shares the copy of the
 * previous one if they are equal; an empty element precedes the first PMU.
 */
static const char *get_cached_pmu_files(const struct pmucat_pmu *pmu)
{
	void **owner = (void **)&pmu->owner, *cached = __atomic_load_n(owner, __ATOMIC_ACQUIRE);
	void *shared, *copy;

	if (cached)
		return cached;
	copy = serialize_pmu_files(pmu);
	if (!copy)
		return no_files;
	shared = __atomic_load_n(&pmu[-1].owner, __ATOMIC_ACQUIRE);
	if (!shared || !pmucat_file_lists_are_equal(shared, copy))
		shared = copy;
	if (__atomic_compare_exchange_n(owner, &cached, shared, false, __ATOMIC_ACQ_REL,
					__ATOMIC_ACQUIRE))
		cached = shared;
	if (cached != copy)
		free(copy);
	return cached;
}

/* events/ is not cached: it may have thousands of files, of which a lookup needs one. */
static bool read_instance_file(const struct pmucat_pmu *pmu, const char *directory,
			       const char *file, char *text, size_t size)
{
	if (directory && strcmp(directory, "format"))
		return pmucat_sysfs_read_pmu_file(pmu, directory, file, text, size);
	return pmucat_files_copy_text(get_cached_pmu_files(pmu), directory, file, text, size);
}

static void add_instance(struct pmucat_pmu_list *instances, const char *name)
{
	struct pmucat_pmu *pmu = &instances->pmus[instances->count];

	if (!pmucat_sysfs_init_pmu(pmu, name) || !pmucat_sysfs_read_pmu_type(pmu))
		return;
	pmu->read_file = read_instance_file;
	pmu->get_files = get_cached_pmu_files;
	instances->count++;
}

struct pmucat_pmu_list *pmucat_sysfs_scan_all_pmus(void)
{
	struct pmucat_pmu_list *instances;
	struct dirent **entries = nullptr;
	int count = scandir(PMU_DIRECTORY, &entries, nullptr, nullptr);

	if (count < 0 && errno == ENOMEM)
		return nullptr;
	count = max(count, 0);
	instances = calloc(1, sizeof(*instances) + (count + 1) * sizeof(*instances->pmus));
	if (instances)
		instances->pmus = (struct pmucat_pmu *)(instances + 1) + 1;
	for (int i = 0; i < count; i++) {
		if (instances)
			add_instance(instances, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	if (instances)
		pmucat_pmu_list_sort(instances);
	return instances;
}

void pmucat_sysfs_free_instances(struct pmucat_pmu_list *instances)
{
	if (!instances)
		return;
	for (auto pmu = instances->pmus + instances->count; pmu-- > instances->pmus;)
		if (pmu->owner != pmu[-1].owner)
			free(pmu->owner);
	free(instances);
}

bool pmucat_sysfs_read_pmu_cpu_list(const struct pmucat_pmu *pmu, char *list, size_t size)
{
	return pmucat_sysfs_read_pmu_file(pmu, nullptr, pmu->is_core ? "cpus" : "cpumask", list,
					  size);
}

bool pmucat_sysfs_read_pmu_cpus(const struct pmucat_pmu *pmu, struct pmucat_cpus *cpus)
{
	char list[CPU_LIST_SIZE];

	return pmucat_sysfs_read_pmu_cpu_list(pmu, list, sizeof(list)) &&
	       pmucat_cpus_parse_list(cpus, list);
}

bool pmucat_sysfs_read_cpus_by_pmu_type(u32 type, struct pmucat_cpus *cpus)
{
	struct pmucat_pmu_list *instances = pmucat_sysfs_scan_all_pmus();
	bool found = false;

	for (u32 i = 0; instances && i < instances->count && !found; i++)
		found = instances->pmus[i].type == type &&
			pmucat_sysfs_read_pmu_cpus(&instances->pmus[i], cpus);
	pmucat_sysfs_free_instances(instances);
	return found;
}
