// SPDX-License-Identifier: GPL-2.0
#include <linux/perf_event.h>

#include "bus.h"
#include "cpus.h"
#include "probe.h"

/* Timeout for a new PMU's files: a file that was hidden at registration never appears. */
#define READY_TIMEOUT	(5 * HZ)

/* See bus.h for the locking rules. */
DEFINE_MUTEX(pmucat_bus_lock);
LIST_HEAD(pmucat_devices);

static pmucat_bus_type *bus;
static const struct pmucat_bus_listener *listener; /* NULL outside init and exit */
/* Preallocated, so that scanning a PMU cannot fail. show() requires a whole page. */
static char *page;
static cpumask_var_t pmu_cpus;

/* SYSFS_GROUP_INVISIBLE in the mode of the first attribute hides the whole directory. */
static bool is_attr_visible(const struct attribute_group *group, struct kobject *kobj, int index)
{
	if (group->name && pmucat_get_attribute_mode(group, kobj, 0) & SYSFS_GROUP_INVISIBLE)
		return false;
	return pmucat_get_attribute_mode(group, kobj, index) & 0444;
}

static void visit_group_files(struct kobject *kobj, const struct attribute_group *const *groups,
			      bool is_update, const char *dir, pmucat_driver_file_fn *callback,
			      void *context)
{
	for (; groups && *groups; groups++) {
		const struct attribute_group *group = *groups;

		if (!group->attrs || strcmp(group->name ?: "", dir ?: ""))
			continue;
		for (int i = 0; group->attrs[i]; i++) {
			struct pmucat_driver_file file = {
				.attr = group->attrs[i],
				.is_visible = is_attr_visible(group, kobj, i),
				.is_update = is_update,
			};

			callback(&file, context);
		}
	}
}

void pmucat_bus_visit_files(const struct pmucat_device *device, const char *dir,
			    pmucat_driver_file_fn *callback, void *context)
{
	const struct pmu *pmu = dev_get_drvdata(device->dev);

	lockdep_assert_held(&pmucat_bus_lock);
	visit_group_files(&device->dev->kobj, pmu->attr_groups, false, dir, callback, context);
	visit_group_files(&device->dev->kobj, pmu->attr_update, true, dir, callback, context);
}

const char *pmucat_bus_read_attr(const struct pmucat_device *device, struct attribute *attr)
{
	struct kobject *kobj = &device->dev->kobj;
	ssize_t length;

	lockdep_assert_held(&pmucat_bus_lock);
	length = kobj->ktype->sysfs_ops->show(kobj, attr, page);
	if (length < 0 || length >= PAGE_SIZE)
		return NULL;
	page[length] = '\0';
	*strchrnul(page, '\n') = '\0';
	return page;
}

bool pmucat_bus_has_file(const struct pmucat_device *device, const char *dir, const char *file)
{
	struct kernfs_node *parent = sysfs_get_dirent(device->dev->kobj.sd, dir);
	struct kernfs_node *child = parent && file ? sysfs_get_dirent(parent, file) : NULL;
	bool found = file ? child : parent;

	sysfs_put(child);
	sysfs_put(parent);
	return found;
}

struct file_lookup {
	const char *name;
	struct attribute *attr;
};

/* As in sysfs, attr_update replaces a file of the same name, or removes it if hidden. */
static void match_file_name(const struct pmucat_driver_file *file, void *context)
{
	struct file_lookup *lookup = context;

	if ((file->is_visible || file->is_update) && !strcmp(file->attr->name, lookup->name))
		lookup->attr = file->is_visible ? file->attr : NULL;
}

static const char *read_driver_file(const struct pmucat_device *device, const char *dir,
				    const char *file)
{
	struct file_lookup lookup = { .name = file };

	pmucat_bus_visit_files(device, dir, match_file_name, &lookup);
	return lookup.attr ? pmucat_bus_read_attr(device, lookup.attr) : NULL;
}

static bool read_pmu_file(const struct pmucat_pmu *pmu, const char *dir, const char *file,
			  char *text, size_t size)
{
	const char *content = read_driver_file(pmu->owner, dir, file);

	if (content)
		snprintf(text, size, "%s", content);
	return content;
}

struct event_iterator {
	const struct pmucat_device *device;
	pmucat_event_file_callback_t *callback;
	void *context;
};

static void call_event_file_callback(const struct pmucat_driver_file *file, void *context)
{
	const struct event_iterator *iter = context;
	const char *hidden_terms = NULL;

	if (!file->is_visible)
		hidden_terms = pmucat_bus_read_attr(iter->device, file->attr) ?: "";
	iter->callback(file->attr->name, hidden_terms, iter->context);
}

static void list_driver_events(const struct pmucat_pmu *pmu, pmucat_event_file_callback_t *callback,
			       void *context)
{
	struct event_iterator iter = { .device = pmu->owner,
				       .callback = callback,
				       .context = context };

	pmucat_bus_visit_files(pmu->owner, "events", call_event_file_callback, &iter);
}

/*
 * perf adds the attr_update groups after it announces a PMU. If the module created events/
 * or format/ in between, the driver's files would end up in a directory that it owns.
 */
static bool are_update_attrs_in_sysfs(const struct pmucat_device *device)
{
	const struct pmu *pmu = dev_get_drvdata(device->dev);

	for (const struct attribute_group *const *group = pmu->attr_update; group && *group;
	     group++) {
		const char *dir = (*group)->name;

		for (int i = 0; dir && (*group)->attrs && (*group)->attrs[i]; i++)
			if (is_attr_visible(*group, &device->dev->kobj, i) &&
			    read_driver_file(device, dir, (*group)->attrs[i]->name) &&
			    !pmucat_bus_has_file(device, dir, (*group)->attrs[i]->name))
				return false;
	}
	return true;
}

bool pmucat_bus_scan(struct pmucat_host *host)
{
	struct pmucat_device *device;
	bool all_ready = true;

	lockdep_assert_held(&pmucat_bus_lock);
	list_for_each_entry(device, &pmucat_devices, list) {
		const char *cpus;

		if (!device->is_ready)
			device->is_ready = are_update_attrs_in_sysfs(device) ||
					   time_after(jiffies, device->ready_deadline);
		all_ready &= device->is_ready;
		if (!device->is_ready || !device->pmu.is_core)
			continue;
		cpus = read_driver_file(device, NULL, "cpus");
		if (!cpus || cpulist_parse(cpus, pmu_cpus))
			cpumask_copy(pmu_cpus, cpu_possible_mask);
		/* Accumulate: a hybrid PMU's "cpus" omits offline CPUs. */
		device->pmu.cpu_types |= pmucat_cpus_get_type_mask(pmu_cpus);
		pmucat_host_add_pmu(host, &device->pmu);
	}
	return all_ready;
}

static struct pmucat_device *find_device(const struct device *dev)
{
	struct pmucat_device *device;

	list_for_each_entry(device, &pmucat_devices, list)
		if (device->dev == dev)
			return device;
	return NULL;
}

static int track_device(struct device *dev, void *unused)
{
	const struct pmu *pmu = dev_get_drvdata(dev);
	struct pmucat_device *device;

	if (find_device(dev))
		return 0;
	/* A notifier cannot fail, and an untracked PMU could share a name with an alias. */
	device = kzalloc(sizeof(*device), GFP_KERNEL | __GFP_NOFAIL);
	device->dev = get_device(dev);
	device->pmu = (struct pmucat_pmu){
		.type = pmu->type,
		.read_file = read_pmu_file,
		.list_events = list_driver_events,
		.owner = device,
	};
	snprintf(device->pmu.name, sizeof(device->pmu.name), "%s", dev_name(dev));
	device->pmu.is_core = pmucat_pmu_is_core(&device->pmu);
	device->ready_deadline = jiffies + READY_TIMEOUT;
	list_add_tail(&device->list, &pmucat_devices);
	return 0;
}

static void untrack_device(struct pmucat_device *device)
{
	list_del(&device->list);
	listener->detach_device(device);
	put_device(device->dev);
	kfree(device);
}

static int handle_bus_event(struct notifier_block *block, unsigned long action, void *dev)
{
	struct pmucat_device *device;

	mutex_lock(&pmucat_bus_lock);
	device = find_device(dev);
	if (action == BUS_NOTIFY_ADD_DEVICE && listener) {
		track_device(dev, NULL);
		listener->notify_change();
	} else if (device &&
		   (action == BUS_NOTIFY_DEL_DEVICE || action == BUS_NOTIFY_REMOVED_DEVICE)) {
		/* REMOVED_DEVICE covers a PMU that was unregistering during the initial scan. */
		untrack_device(device);
		listener->notify_change();
	}
	mutex_unlock(&pmucat_bus_lock);
	return NOTIFY_DONE;
}

static struct notifier_block notifier = { .notifier_call = handle_bus_event };

/* The event_source bus is not exported, so reach it through the PMU of an event. */
static int find_event_source_bus(void)
{
	struct perf_event *event = pmucat_probe_open_event(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY,
							   0);

	if (IS_ERR(event))
		return PTR_ERR(event);
	bus = event->pmu->dev ? event->pmu->dev->bus : NULL;
	perf_event_release_kernel(event);
	return bus ? 0 : -ENODEV;
}

int pmucat_bus_init(const struct pmucat_bus_listener *new_listener)
{
	int err;

	if (!zalloc_cpumask_var(&pmu_cpus, GFP_KERNEL))
		return -ENOMEM;
	page = kzalloc(PAGE_SIZE, GFP_KERNEL);
	err = page ? find_event_source_bus() : -ENOMEM;
	if (!err)
		err = bus_register_notifier(bus, &notifier);
	if (err) {
		free_cpumask_var(pmu_cpus);
		kfree(page);
		return err;
	}

	mutex_lock(&pmucat_bus_lock);
	listener = new_listener;
	bus_for_each_dev(bus, NULL, NULL, track_device);
	mutex_unlock(&pmucat_bus_lock);
	return 0;
}

void pmucat_bus_exit(void)
{
	/* Drop the devices first: without the notifier, one could be freed while in use. */
	mutex_lock(&pmucat_bus_lock);
	while (!list_empty(&pmucat_devices))
		untrack_device(list_first_entry(&pmucat_devices, struct pmucat_device, list));
	listener = NULL;
	mutex_unlock(&pmucat_bus_lock);

	bus_unregister_notifier(bus, &notifier);
	free_cpumask_var(pmu_cpus);
	kfree(page);
}
