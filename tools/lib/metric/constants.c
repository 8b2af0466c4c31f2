// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The constants of formulas: set by the caller, or read from the host. */
/* checkpatch: ARCH_DEFINES: only x86 has CPUID. */
#if defined(__i386__) || defined(__x86_64__)
#include <cpuid.h>
#endif
#include <math.h>
#include <unistd.h>

#include "core/base/suggest.h"
#include "lib/host/cpu_pmu.h"
#include "lib/metric/constants.h"

struct pmucat_constant_entry {
	const char *name;
	double value;
	bool is_used;
};

static double read_number(const char *path)
{
	char text[32];

	if (!pmucat_read_first_line(text, sizeof(text), "%s", path))
		return NAN;
	return pmucat_parse_decimal(text, nullptr);
}

/* Counts the online CPUs that are first in their own topology file @list; all for nullptr. */
static double count_topology_units(const char *list)
{
	struct pmucat_cpus online;
	u32 count = 0;
	char text[16];

	if (!pmucat_sysfs_read_cpus("online", &online))
		return NAN;
	pmucat_for_each_cpu(cpu, &online) {
		if (list && !pmucat_read_first_line(text, sizeof(text),
						    CPU_DIRECTORY "/cpu%u/topology/%s", cpu, list))
			return NAN;
		count += !list || strtoul(text, nullptr, 10) == cpu;
	}
	return count;
}

/* Some architectures have no dies. */
static double count_dies(const char *list)
{
	double dies = count_topology_units(list);

	return isnan(dies) ? count_topology_units("package_cpus_list") : dies;
}

static double get_cpu_number_limit(const char *file)
{
	struct pmucat_cpus present;
	u32 count = 0;

	if (!pmucat_sysfs_read_cpus(file, &present))
		return NAN;
	pmucat_for_each_cpu(cpu, &present)
		count = cpu + 1;
	return count;
}

static double file_exists(const char *path)
{
	return !access(path, F_OK);
}

/* Without a crystal frequency in CPUID leaf 0x15, the brand string ends with the TSC frequency. */
static double read_tsc_frequency(const char *unused)
{
#if defined(__i386__) || defined(__x86_64__)
	u32 denominator, numerator, crystal, edx, name[13] = { }, *part;
	const char *at;
	double frequency;

	if (__get_cpuid(0x15, &denominator, &numerator, &crystal, &edx) && denominator &&
	    numerator && crystal)
		return (double)crystal * numerator / denominator;
	for (part = name; part < name + 12; part += 4)
		__get_cpuid(0x80000002 + (part - name) / 4, part, part + 1, part + 2, part + 3);
	at = strstr((const char *)name, " @ ");
	frequency = at ? pmucat_parse_decimal(at + strlen(" @ "), &at) : 0;
	if (frequency > 0 && !strncmp(at, "GHz", strlen("GHz")))
		return frequency * 1e9;
#endif
	return NAN;
}

#define CONSTANT(name_, default_, read_, source_) \
	{ .name = name_, .default_value = default_, .read = read_, .source = source_ }

static const struct builtin_constant {
	const char *name;
	double default_value; /* for another host, or without @read */
	double (*read)(const char *source);
	const char *source;
} builtin_constants[] = {
	{ .name = "core_wide" },
	{ .name = "target_cpu" },
	{ .name = "slots", .default_value = NAN },
	CONSTANT("smt_on", 1, read_number, CPU_DIRECTORY "/smt/active"),
	CONSTANT("has_pmem", NAN, file_exists, "/sys/firmware/acpi/tables/NFIT"),
	CONSTANT("num_cpus", NAN, get_cpu_number_limit, "present"),
	CONSTANT("num_cpus_online", NAN, count_topology_units, nullptr),
	CONSTANT("num_cores", NAN, count_topology_units, "core_cpus_list"),
	CONSTANT("num_dies", NAN, count_dies, "die_cpus_list"),
	CONSTANT("num_packages", NAN, count_topology_units, "package_cpus_list"),
	CONSTANT("system_tsc_freq", NAN, read_tsc_frequency, nullptr),
	CONSTANT("sve_bytes", NAN, read_number, "/proc/sys/abi/sve_default_vector_length"),
};

static const struct builtin_constant *find_builtin_constant(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(builtin_constants); i++)
		if (!strcasecmp(name, builtin_constants[i].name))
			return &builtin_constants[i];
	return nullptr;
}

static struct pmucat_constant_entry *find_constant_entry(struct pmucat_measurement *m,
							 const char *name)
{
	for (size_t i = 0; i < m->constant_count; i++)
		if (!strcasecmp(name, m->constants[i].name))
			return &m->constants[i];
	return nullptr;
}

void pmucat_define_constant(struct pmucat_measurement *m, const char *name, double value)
{
	struct pmucat_constant_entry entry = {
		.name = pmucat_arena_printf(m, "%s", name + (*name == '#')),
		.value = value,
	};

	pmucat_append(m, m->constants, m->constant_count, entry);
}

bool pmucat_resolve_constant(struct pmucat_measurement *m, const struct pmucat_core_type *core,
			     const char *name, double *value)
{
	const struct builtin_constant *constant = find_builtin_constant(name);
	struct pmucat_constant_entry *entry = find_constant_entry(m, name);
	bool is_host = !m->cat->set.cpu;

	if (entry) {
		entry->is_used = true;
		*value = entry->value;
	} else if (is_host && !strcasecmp(name, "slots")) {
		const char *path = pmucat_arena_printf(m, PMU_DIRECTORY "/%s/caps/slots",
						       core->pmu);

		/* Each core type has its own. Arm's driver shows 0 if the CPU reports none. */
		*value = read_number(path) ?: NAN;
	} else if (is_host && constant && constant->read) {
		*value = constant->read(constant->source);
		pmucat_define_constant(m, name, *value);
	} else {
		*value = constant ? constant->default_value : NAN;
	}
	return isfinite(*value);
}

void pmucat_validate_constants(struct pmucat_measurement *m, size_t count)
{
	const char *names[ARRAY_SIZE(builtin_constants)];

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		names[i] = builtin_constants[i].name;
	for (size_t i = 0; i < count && !m->error.code; i++) {
		const char *name = m->constants[i].name;

		if (find_builtin_constant(name) || find_constant_entry(m, name)->is_used)
			continue;
		pmucat_error_set(&m->error, -ENOENT,
				 "the selected metrics have no constant '%.100s'", name);
		pmucat_suggest(name, names, ARRAY_SIZE(names), &m->error);
	}
}
