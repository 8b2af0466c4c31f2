/* SPDX-License-Identifier: GPL-2.0 */
/* The guest program "safety": synthetic catalogs for the guest's CPU, and the tests using them. */
#ifndef SAFETY_H
#define SAFETY_H

#include "system.h"

/* The CPU that tests/safety/lib.sh emulates, and an alias that its catalog adds. */
#ifdef __x86_64__
#define HOST_CATALOG	"knl"
#define HOST_CPUS	"GenuineIntel-6-57-*"
#define HOST_PMU	"cpu"
#define HOST_ALIAS	"baclears.all"
#define HOST_ALIAS_CODE	"0x1e6"
#else
#define HOST_CATALOG	"kunpeng920"
#define HOST_CPUS	"0x00000000481fd010"
#define HOST_PMU	"armv8_pmuv3"
#define HOST_ALIAS	"l1i_cache_prf"
#define HOST_ALIAS_CODE	"0x102e"
#endif

#define ALIASES		PMUS HOST_PMU "/events/"
#define SIM		"/sys/module/pmucat_sim/parameters/"
#define CYCLES_CODE	0x11
#define FIRMWARE_NAME	"extra"

#define UNCORE_EVENT	"dram_reads"

/* An overlay whose event n is named PREFIXn. */
struct catalog_spec {
	const char *prefix;
	__u32 nr_events;
	__u32 config;           /* of every event */
	__u32 size;             /* if not 0, descriptions pad the image to this size */
	bool unlisted;          /* the events have no sysfs files */
	bool foreign;           /* the catalog matches no CPU */
	const char *pmu;        /* NULL for the host's */
	const char *uncore_pmu; /* if set, this PMU has the event UNCORE_EVENT */
};

#define SPEC(name_prefix, count, event_config, ...) \
	((struct catalog_spec){ .prefix = (name_prefix), .nr_events = (count), \
				.config = (event_config), __VA_ARGS__ })

struct image {
	void *bytes;
	size_t size;
};

struct image make_image(struct catalog_spec spec);

/* These return 0 or -errno. A failed load_catalog() leaves no directory. */
int stage_catalog(const char *name, const struct image *image);
int set_catalog_live(const char *name, bool live);
int load_catalog(const char *name, const struct image *image);
int replace_catalog(const char *name, const struct image *image);
int unload_catalog(const char *name);
int insert_module(void);
int remove_module(void);
int set_cpu_online(int cpu, bool online);

/* Waits until the module has processed all CPU and PMU changes. */
void wait_for_reconcile(void);
/* Waits for an asynchronous change. Returns false on timeout. */
bool wait_for_path_presence(const char *path, bool present);

/* Installs one image, which the module loads at init as the catalog FIRMWARE_NAME. */
void install_firmware_image(const struct image *image);
void remove_firmware_image(void);

/* Simulated PMUs. A core PMU has one term and no events. */
void add_sim_core_pmu(const char *name, const char *cpus);
void remove_sim_pmu(const char *name);

/* Returns the content of the catalog's "error" file, valid until the next call. */
const char *read_load_error(const char *name);
/* Returns the expected content of the file of an event with @code. */
const char *format_event_term(__u32 code);
int open_device(void);

void test_injected_faults(char **args);
void test_open_file_races(char **args);
void test_hybrid_cpu_hotplug(char **args);
void test_late_pmu_faults(char **args);
void test_module_limits(char **args);
void test_module_load_faults(char **args);
void test_catalog_load_scaling(char **args);
void test_stalled_ioctl_callers(char **args);
void test_stress(char **args);

#endif
