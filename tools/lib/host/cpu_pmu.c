// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: ARCH_DEFINES: each architecture has its own way to identify a CPU. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "core/base/cpuid.h"
#include "core/base/text.h"
#include "lib/host/cpu_pmu.h"

#if defined(__i386__) || defined(__x86_64__)
#include <cpuid.h>
#endif

/* Only Arm systems mix CPUs with different ids. */
#if defined(__aarch64__) || defined(__arm__)
#define CPU_IDS_CAN_DIFFER true
#else
#define CPU_IDS_CAN_DIFFER false
#endif

bool pmucat_read_first_line(char *text, size_t size, const char *path_format, ...)
{
	char path[PATH_MAX];
	ssize_t length;
	va_list args;
	int fd;

	va_start(args, path_format);
	vsnprintf(path, sizeof(path), path_format, args);
	va_end(args);

	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return false;
	length = read(fd, text, size - 1);
	close(fd);
	if (length < 0)
		return false;
	text[length] = '\0';
	text[strcspn(text, "\n")] = '\0';
	return true;
}

#if defined(__s390__) || defined(__riscv)
/* Copies the word after @key, from the first line of @path that has @key, to @value. */
static bool read_keyed_value(const char *path, const char *key, char *value, size_t size)
{
	FILE *file = fopen(path, "re");
	char line[256], *rest = nullptr, *found = nullptr;

	while (file && !rest && fgets(line, sizeof(line), file))
		rest = strstr(line, key);
	if (file)
		fclose(file);
	if (rest)
		found = strtok_r(rest + strlen(key), " \t\n:", &rest);
	return found && strscpy(value, found, size) > 0;
}
#endif

static bool read_cpu_id(unsigned long cpu, char id[PMUCAT_ID_SIZE])
{
#if defined(__i386__) || defined(__x86_64__)
	u32 vendor[4] = { 0 }, signature, unused;

	__cpuid(0, unused, vendor[0], vendor[2], vendor[1]);
	__cpuid(1, signature, unused, unused, unused);
	pmucat_cpuid_format_x86(id, (const char *)vendor, signature);
	return true;
#elif defined(__aarch64__) || defined(__arm__)
	return pmucat_read_first_line(id, PMUCAT_ID_SIZE,
				      CPU_DIRECTORY "/cpu%lu/regs/identification/midr_el1", cpu);
#elif defined(__powerpc__)
	unsigned long pvr;

	/* Privileged, but the kernel emulates it. */
	asm("mfpvr %0" : "=r"(pvr));
	pmucat_cpuid_format_power(id, pvr, getauxval(AT_HWCAP2));
	return true;
#elif defined(__s390__)
	char type[8], version[16] = "0.0", authorized[8] = "0";

	if (!read_keyed_value("/proc/sysinfo", "Type:", type, sizeof(type)))
		return false;
	read_keyed_value("/proc/service_levels", "Counter facility: version=", version,
			 sizeof(version));
	read_keyed_value("/proc/service_levels", "authorization=", authorized, sizeof(authorized));
	pmucat_cpuid_format_s390(id, strtoul(type, nullptr, 16), version,
				 strtoul(authorized, nullptr, 16));
	return true;
#elif defined(__riscv)
	static const char *const keys[] = { "mvendorid", "marchid", "mimpid" };
	char value[24];
	u64 numbers[3];

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (!read_keyed_value("/proc/cpuinfo", keys[i], value, sizeof(value)) ||
		    pmucat_text_parse_number(value, strlen(value), &numbers[i]))
			return false;
	pmucat_cpuid_format_riscv(id, numbers[0], numbers[1], numbers[2]);
	return true;
#else
	return false;
#endif
}

static bool parse_cpu_range(const char **list, unsigned long *first, unsigned long *last)
{
	char *end;

	if (!isdigit((unsigned char)**list))
		return false;
	*first = strtoul(*list, &end, 10);
	*last = *end == '-' ? strtoul(end + 1, &end, 10) : *first;
	*list = end + (*end == ',');
	return true;
}

bool pmucat_cpus_parse_list(struct pmucat_cpus *cpus, const char *list)
{
	unsigned long cpu, last;

	*cpus = (struct pmucat_cpus){ };
	while (parse_cpu_range(&list, &cpu, &last)) {
		if (cpu > last || last >= PMUCAT_MAX_CPUS)
			return false;
		for (; cpu <= last; cpu++)
			CPU_SET_S(cpu, sizeof(cpus->sets), cpus->sets);
	}
	return !*list;
}

u32 pmucat_cpus_find_first_from(const struct pmucat_cpus *cpus, u32 cpu)
{
	while (cpu < PMUCAT_MAX_CPUS && !pmucat_cpus_has_cpu(cpus, cpu))
		cpu += cpu % CPU_SETSIZE || CPU_COUNT(&cpus->sets[cpu / CPU_SETSIZE]) ? 1 :
											CPU_SETSIZE;
	return cpu;
}

bool pmucat_sysfs_read_cpus(const char *file, struct pmucat_cpus *cpus)
{
	char list[CPU_LIST_SIZE];

	return pmucat_read_first_line(list, sizeof(list), CPU_DIRECTORY "/%s", file) &&
	       pmucat_cpus_parse_list(cpus, list);
}

/* Adds the types of the online CPUs in @list to @host, and returns their bitmask. */
static u32 add_cpu_types(struct pmucat_host *host, const char *list)
{
	char id[PMUCAT_ID_SIZE];
	unsigned long cpu, last;
	u32 cpu_types = 0;

	while (parse_cpu_range(&list, &cpu, &last))
		for (; cpu <= last; cpu++)
			if (read_cpu_id(cpu, id))
				cpu_types |= pmucat_host_add_cpu_type(host, id);
	return cpu_types;
}

void pmucat_scan_host_cpus(struct pmucat_host *host)
{
	char online[CPU_LIST_SIZE];
	bool has_list = CPU_IDS_CAN_DIFFER &&
			pmucat_read_first_line(online, sizeof(online), CPU_DIRECTORY "/online");

	add_cpu_types(host, has_list ? online : "0");
}

bool pmucat_sysfs_read_pmu_file(const struct pmucat_pmu *pmu, const char *directory,
				const char *file, char *text, size_t size)
{
	return pmucat_read_first_line(text, size, PMU_DIRECTORY "/%s/%s/%s", pmu->name,
				      directory ?: ".", file);
}

static void list_event_files(const struct pmucat_pmu *pmu, pmucat_event_file_callback_t *callback,
			     void *context)
{
	const struct dirent *entry;
	char path[PATH_MAX];
	DIR *directory;

	snprintf(path, sizeof(path), PMU_DIRECTORY "/%s/events", pmu->name);
	directory = opendir(path);
	if (!directory)
		return;
	while ((entry = readdir(directory)))
		callback(entry->d_name, nullptr, context);
	closedir(directory);
}

/* A core whose other threads are offline has no siblings, but smt/control still shows SMT. */
static bool has_smt(void)
{
	char text[CPU_LIST_SIZE];

	if (pmucat_read_first_line(text, sizeof(text), CPU_DIRECTORY "/smt/control") &&
	    strncmp(text, "not", strlen("not")))
		return true;
	return pmucat_read_first_line(text, sizeof(text),
				      CPU_DIRECTORY "/cpu0/topology/thread_siblings_list") &&
	       strpbrk(text, ",-");
}

bool pmucat_sysfs_init_pmu(struct pmucat_pmu *pmu, const char *name)
{
	*pmu = (struct pmucat_pmu){ .read_file = pmucat_sysfs_read_pmu_file,
				    .list_events = list_event_files };
	if (*name == '.' || strscpy(pmu->name, name, sizeof(pmu->name)) < 0)
		return false;
	pmu->is_core = pmucat_pmu_is_core(pmu);
	return true;
}

bool pmucat_sysfs_read_pmu_type(struct pmucat_pmu *pmu)
{
	char text[16];

	if (!pmucat_sysfs_read_pmu_file(pmu, nullptr, "type", text, sizeof(text)))
		return false;
	pmu->type = strtoul(text, nullptr, 10);
	return true;
}

static bool read_core_pmu(struct pmucat_host *host, struct pmucat_pmu *pmu, const char *name)
{
	char text[CPU_LIST_SIZE];

	if (!pmucat_sysfs_init_pmu(pmu, name) || !pmu->is_core || !pmucat_sysfs_read_pmu_type(pmu))
		return false;
	pmu->cpu_types = BIT(host->nr_cpu_types) - 1;
	if (pmucat_sysfs_read_pmu_file(pmu, nullptr, "cpus", text, sizeof(text)) &&
	    (CPU_IDS_CAN_DIFFER || !*text))
		pmu->cpu_types = add_cpu_types(host, text);
	return true;
}

void pmucat_scan_core_pmus(struct pmucat_host *host)
{
	DIR *directory = opendir(PMU_DIRECTORY);
	const struct dirent *entry;
	struct pmucat_pmu pmu;

	if (!directory)
		return;
	host->has_smt = CPU_IDS_CAN_DIFFER && has_smt();
	while ((entry = readdir(directory)))
		if (read_core_pmu(host, &pmu, entry->d_name))
			pmucat_host_add_pmu(host, &pmu);
	closedir(directory);
}
