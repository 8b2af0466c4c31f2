/* SPDX-License-Identifier: GPL-2.0 */
/* The PMU instances on perf's event_source bus. */
#ifndef PMUCAT_BUS_H
#define PMUCAT_BUS_H

#include <linux/device.h>
#include <linux/mutex.h>
#include <linux/rbtree.h>

#include "core/host/host.h"

/* The files that the module has added to one subdirectory of a PMU. */
struct pmucat_added_files {
	struct rb_root tree;
	u32 nr_staged;
	bool created_dir;
};

struct pmucat_device {
	struct list_head list;
	struct device *dev;
	struct pmucat_pmu pmu;              /* pmu.owner points to this structure */
	bool is_ready;                      /* perf has created all of the PMU's files */
	unsigned long ready_deadline;       /* in jiffies */
	struct pmucat_added_files added[2]; /* indexed by enum pmucat_pmu_dir */
};

/*
 * Protects pmucat_devices and its elements. While it is held, a listed PMU cannot finish
 * unregistering. All functions below require it, except init and exit.
 */
extern struct mutex pmucat_bus_lock;
extern struct list_head pmucat_devices;

/* Both are called with pmucat_bus_lock held. */
struct pmucat_bus_listener {
	void (*notify_change)(void);
	void (*detach_device)(struct pmucat_device *device); /* before its directory is removed */
};

int pmucat_bus_init(const struct pmucat_bus_listener *listener);
/* Calls detach_device() for every PMU. */
void pmucat_bus_exit(void);

/* Adds the core PMUs to @host. Returns false if any PMU is still registering. */
bool pmucat_bus_scan(struct pmucat_host *host);

/* A file in the attribute groups of a PMU's driver. */
struct pmucat_driver_file {
	struct attribute *attr;
	bool is_visible;
	bool is_update; /* declared in attr_update */
};

typedef void pmucat_driver_file_fn(const struct pmucat_driver_file *file, void *context);

/* Calls @callback for each file declared in @dir, hidden or not, in order of creation. */
void pmucat_bus_visit_files(const struct pmucat_device *device, const char *dir,
			    pmucat_driver_file_fn *callback, void *context);

/* Returns the first line of @attr, valid until the next call, or NULL if show() fails. */
const char *pmucat_bus_read_attr(const struct pmucat_device *device, struct attribute *attr);

/* Whether @dir/@file exists in the PMU's sysfs directory. If @file is NULL, tests @dir. */
bool pmucat_bus_has_file(const struct pmucat_device *device, const char *dir, const char *file);

#endif
