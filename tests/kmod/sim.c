// SPDX-License-Identifier: GPL-2.0
/*
 * Simulated PMUs, for the drivers that QEMU lacks. They accept an event, count 1 for it,
 * and log it as "PMU TYPE CONFIG CONFIG1" in debugfs pmucat_sim/opened. A write clears
 * the log.
 *
 *	modprobe pmucat_sim add=knl add=dsu
 *	echo 'blank name=uncore_0 events/foo=event=0x1' >/sys/module/pmucat_sim/parameters/add
 *	echo uncore_0 >/sys/module/pmucat_sim/parameters/remove
 *
 * "add" takes a model of models.c, then words that change it:
 *
 *	name=NAME		the PMU's name
 *	type=raw		it is PERF_TYPE_RAW; any other value gives it a dynamic type
 *	counters=N		a group holds N events
 *	limit=CONFIG		and only four of this one
 *	count=CONFIG:N		this event counts N
 *	count=hashed		all other events count a large hash of their config
 *	privileged=MASK		these config bits give EACCES without CAP_PERFMON
 *	valid=MASK		other bits of config1 give EINVAL
 *	msrs=none		offcore, latency and front-end events give ENXIO, as under KVM
 *	[-][+][DIR/]FILE=TEXT	a file. '-' hides it, '+' declares it in attr_update,
 *				and an empty TEXT removes the model's declaration
 *
 * After a write of 1 to debugfs pmucat_sim/stall, the next read of a PMU's file sets it
 * to 2 and blocks until it changes again.
 *
 * The module's parameter lock guards the list of PMUs.
 */
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/device.h>
#include <linux/jhash.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "models.h"

#define MAX_FILES	64
#define MAX_COUNTS	16

static const char *const dir_names[] = { "", "format", "events", "caps" };

#define NR_DIRS	ARRAY_SIZE(dir_names)

struct sim_file {
	struct device_attribute attr;
	const char *text;
	int dir;
	bool hidden;
	bool in_update;
};

/* For attr_groups or attr_update. */
struct sim_groups {
	struct attribute *attrs[NR_DIRS][MAX_FILES + 1];
	struct attribute_group groups[NR_DIRS];
	const struct attribute_group *list[NR_DIRS + 1];
};

struct sim {
	struct pmu pmu;
	struct list_head list;
	char *words; /* the strings below point into it */
	const char *name;
	bool is_raw;
	bool lacks_msrs;
	u32 counters;
	u64 limited_config;
	u64 valid;
	u64 privileged;
	u64 counts[MAX_COUNTS][2];
	int nr_counts;
	bool hashes_counts;
	bool was_opened; /* these two are under opened_lock */
	bool is_removing;
	struct sim_file files[MAX_FILES];
	int nr_files;
	struct sim_groups groups, update;
};

static LIST_HEAD(sims);
static struct dentry *debugfs_dir;

enum { STALL_ARMED = 1, STALLED };
static atomic_t stall;

static DEFINE_MUTEX(opened_lock);
static char opened[SZ_256K];
static size_t opened_length;

static int validate_event_for_sim(const struct sim *sim, const struct perf_event *event)
{
	const struct perf_event *leader = event->group_leader;
	u32 nr_earlier = leader == event ? 0 : leader->nr_siblings + 1;
	u8 code = event->attr.config;

	if (event->attr.config1 & ~sim->valid || nr_earlier >= sim->counters ||
	    (sim->limited_config && event->attr.config == sim->limited_config && nr_earlier >= 4))
		return -EINVAL;
	if (event->attr.config & sim->privileged && !perfmon_capable())
		return -EACCES;
	if (sim->lacks_msrs && code && strchr("\x2a\x2b\xb7\xbb\xc6\xcd", code))
		return -ENXIO;
	return 0;
}

static int sim_event_init(struct perf_event *event)
{
	struct sim *sim = container_of(event->pmu, struct sim, pmu);
	u32 type = event->attr.type;
	int err;

	if (type != sim->pmu.type && type != PERF_TYPE_HARDWARE && type != PERF_TYPE_HW_CACHE)
		return -ENOENT;
	err = validate_event_for_sim(sim, event);
	if (err)
		return err;

	mutex_lock(&opened_lock);
	sim->was_opened = true;
	if (sim->is_removing)
		err = -ENOENT;
	else if (!event->parent)
		opened_length += scnprintf(opened + opened_length, sizeof(opened) - opened_length,
					   "%s %u 0x%llx 0x%llx\n", sim->name, type,
					   event->attr.config, event->attr.config1);
	mutex_unlock(&opened_lock);
	return err;
}

static u64 get_simulated_count(const struct perf_event *event)
{
	const struct sim *sim = container_of(event->pmu, struct sim, pmu);
	u64 words[] = { event->attr.config, event->attr.config1, event->attr.exclude_user };
	int i;

	for (i = 0; i < sim->nr_counts; i++)
		if (sim->counts[i][0] == event->attr.config)
			return sim->counts[i][1];
	/* The codes of Golden Cove's two offcore registers count the same. */
	if (event->attr.config == 0x12b && event->attr.config1)
		words[0] = 0x12a;
	return sim->hashes_counts ? SZ_1M + jhash(words, sizeof(words), 0) % SZ_1G : 1;
}

static int sim_event_add(struct perf_event *event, int flags)
{
	local64_set(&event->count, event->parent ? 0 : get_simulated_count(event));
	return 0;
}

static void sim_event_noop(struct perf_event *event, int flags)
{
}

static void sim_event_read(struct perf_event *event)
{
}

static ssize_t show_file_text(struct device *dev, struct device_attribute *attr, char *page)
{
	if (atomic_cmpxchg(&stall, STALL_ARMED, STALLED) == STALL_ARMED)
		while (atomic_read(&stall) == STALLED)
			msleep(20);
	return sysfs_emit(page, "%s\n", container_of(attr, struct sim_file, attr)->text);
}

/* A hybrid's driver lists only the CPUs that are online. */
static ssize_t show_online_cpus(struct device *dev, struct device_attribute *attr, char *page)
{
	cpumask_var_t cpus;
	ssize_t size;

	if (!alloc_cpumask_var(&cpus, GFP_KERNEL))
		return -ENOMEM;
	size = cpulist_parse(container_of(attr, struct sim_file, attr)->text, cpus);
	cpumask_and(cpus, cpus, cpu_online_mask);
	if (!size)
		size = sysfs_emit(page, "%*pbl\n", cpumask_pr_args(cpus));
	free_cpumask_var(cpus);
	return size;
}

static umode_t get_file_mode(struct kobject *kobj, struct attribute *attr, int index)
{
	return container_of(attr, struct sim_file, attr.attr)->hidden ? 0 : attr->mode;
}

static bool skip_prefix(char **word, char prefix)
{
	bool has_prefix = **word == prefix;

	*word += has_prefix;
	return has_prefix;
}

static int declare_sysfs_file(struct sim *sim, char *path, const char *text)
{
	struct sim_file file = { .attr = { .attr.mode = 0444, .show = show_file_text },
				 .text = text };
	int i;

	file.hidden = skip_prefix(&path, '-');
	file.in_update = skip_prefix(&path, '+');
	if (strchr(path, '/'))
		file.dir = match_string(dir_names, NR_DIRS, strsep(&path, "/"));
	file.attr.attr.name = path;
	if (!strcmp(path, "cpus"))
		file.attr.show = show_online_cpus;
	sysfs_attr_init(&file.attr.attr);
	if (file.dir < 0 || !*path)
		return -EINVAL;

	for (i = 0; i < sim->nr_files; i++)
		if (sim->files[i].dir == file.dir && sim->files[i].in_update == file.in_update &&
		    !strcmp(sim->files[i].attr.attr.name, path))
			break;
	if (i == MAX_FILES)
		return -E2BIG;
	sim->files[i] = file;
	sim->nr_files += i == sim->nr_files;
	return 0;
}

static int parse_count_option(struct sim *sim, char *text)
{
	const char *config = strsep(&text, ":");
	u64 *count;
	int err;

	if (!strcmp(config, "hashed")) {
		sim->hashes_counts = true;
		return 0;
	}
	if (!text || sim->nr_counts == MAX_COUNTS)
		return -EINVAL;
	count = sim->counts[sim->nr_counts++];
	err = kstrtou64(config, 0, &count[0]);
	if (err)
		return err;
	return kstrtou64(text, 0, &count[1]);
}

static int parse_sim_options(struct sim *sim)
{
	char *words = sim->words, *value;
	int err = 0;

	while (!err && (value = strsep(&words, "\n "))) {
		char *key = strsep(&value, "=");

		if (!value)
			err = *key ? -EINVAL : 0;
		else if (!strcmp(key, "name"))
			sim->name = value;
		else if (!strcmp(key, "type"))
			sim->is_raw = !strcmp(value, "raw");
		else if (!strcmp(key, "msrs"))
			sim->lacks_msrs = !strcmp(value, "none");
		else if (!strcmp(key, "counters"))
			err = kstrtou32(value, 0, &sim->counters);
		else if (!strcmp(key, "limit"))
			err = kstrtou64(value, 0, &sim->limited_config);
		else if (!strcmp(key, "count"))
			err = parse_count_option(sim, value);
		else if (!strcmp(key, "privileged"))
			err = kstrtou64(value, 0, &sim->privileged);
		else if (!strcmp(key, "valid"))
			err = kstrtou64(value, 0, &sim->valid);
		else
			err = declare_sysfs_file(sim, key, value);
	}
	return err;
}

/* Omits empty directories. attr_update can only extend a directory of attr_groups. */
static const struct attribute_group **build_attribute_groups(struct sim *sim, bool in_update)
{
	struct sim_groups *set = in_update ? &sim->update : &sim->groups;
	int dir, i, nr_groups = 0;

	for (dir = 0; dir < NR_DIRS; dir++) {
		struct attribute **attr = set->attrs[dir];
		bool needed = false;

		for (i = 0; i < sim->nr_files; i++) {
			struct sim_file *file = &sim->files[i];

			if (file->dir != dir || !*file->text)
				continue;
			needed |= file->in_update || !in_update;
			if (file->in_update == in_update)
				*attr++ = &file->attr.attr;
		}
		set->groups[dir].name = dir ? dir_names[dir] : NULL;
		set->groups[dir].attrs = set->attrs[dir];
		set->groups[dir].is_visible = get_file_mode;
		if (needed)
			set->list[nr_groups++] = &set->groups[dir];
	}
	return nr_groups ? set->list : NULL;
}

static int register_sim_pmu(struct sim *sim)
{
	const struct sim *other;

	/* perf and sysfs would both log a backtrace for a duplicate. */
	list_for_each_entry(other, &sims, list)
		if (!strcmp(other->name, sim->name) || (other->is_raw && sim->is_raw))
			return -EEXIST;

	sim->pmu = (struct pmu){
		.module = THIS_MODULE,
		/* Linux 6.1 never releases the hardware context that it assigned to a PMU. */
		.task_ctx_nr = perf_sw_context,
		.capabilities = PERF_PMU_CAP_EXTENDED_HW_TYPE,
		.attr_groups = build_attribute_groups(sim, false),
		.attr_update = build_attribute_groups(sim, true),
		.event_init = sim_event_init,
		.add = sim_event_add,
		.del = sim_event_noop,
		.start = sim_event_noop,
		.stop = sim_event_noop,
		.read = sim_event_read,
	};
	return perf_pmu_register(&sim->pmu, sim->name, sim->is_raw ? PERF_TYPE_RAW : -1);
}

static void free_sim(struct sim *sim)
{
	kfree(sim->words);
	kfree(sim);
}

static int add_sim_pmu(const char *value, const struct kernel_param *param)
{
	size_t length = strcspn(value, "\n ");
	const char *words;
	struct sim *sim;
	char model[16];
	int err;

	snprintf(model, sizeof(model), "%.*s", (int)length, value);
	words = sim_find_model(model);
	if (!words)
		return -ENOENT;
	sim = kzalloc(sizeof(*sim), GFP_KERNEL);
	if (!sim)
		return -ENOMEM;
	sim->counters = U32_MAX;
	sim->valid = U64_MAX;
	sim->words = kasprintf(GFP_KERNEL, "%s%s", words, value + length);
	err = sim->words ? parse_sim_options(sim) : -ENOMEM;
	if (!err)
		err = register_sim_pmu(sim);
	if (err)
		free_sim(sim);
	else
		list_add(&sim->list, &sims);
	return err;
}

static void unregister_and_free_sim(struct sim *sim)
{
	list_del(&sim->list);
	perf_pmu_unregister(&sim->pmu);
	free_sim(sim);
}

/* perf crashes if a PMU is unregistered while it has events. Each event pins this module. */
static bool try_mark_sim_removing(struct sim *sim)
{
	mutex_lock(&opened_lock);
	sim->is_removing = !sim->was_opened || !module_refcount(THIS_MODULE);
	mutex_unlock(&opened_lock);
	return sim->is_removing;
}

static int remove_sim_by_name(const char *name, const struct kernel_param *param)
{
	struct sim *sim;

	list_for_each_entry(sim, &sims, list) {
		if (!sysfs_streq(sim->name, name))
			continue;
		if (!try_mark_sim_removing(sim))
			return -EBUSY;
		unregister_and_free_sim(sim);
		return 0;
	}
	return -ENOENT;
}

/* Unlike the exit function, this also runs after a failed load, and when no write can follow. */
static void remove_all_sims(void *unused)
{
	while (!list_empty(&sims))
		unregister_and_free_sim(list_first_entry(&sims, struct sim, list));
}

static const struct kernel_param_ops add_ops = { .set = add_sim_pmu, .free = remove_all_sims };
static const struct kernel_param_ops remove_ops = { .set = remove_sim_by_name };

module_param_cb(add, &add_ops, NULL, 0200);
MODULE_PARM_DESC(add, "Register a PMU: MODEL [WORD]...");
module_param_cb(remove, &remove_ops, NULL, 0200);
MODULE_PARM_DESC(remove, "Unregister the PMU of this name");

static ssize_t read_open_log(struct file *file, char __user *to, size_t size, loff_t *position)
{
	ssize_t length;

	/* Copy outside the lock, which perf takes while it holds its own. */
	mutex_lock(&opened_lock);
	length = opened_length;
	mutex_unlock(&opened_lock);
	return simple_read_from_buffer(to, size, position, opened, length);
}

static ssize_t clear_open_log(struct file *file, const char __user *from, size_t size,
			      loff_t *position)
{
	mutex_lock(&opened_lock);
	opened_length = 0;
	mutex_unlock(&opened_lock);
	return size;
}

static const struct file_operations opened_ops = {
	.owner = THIS_MODULE,
	.read = read_open_log,
	.write = clear_open_log,
};

static int __init sim_init(void)
{
	debugfs_dir = debugfs_create_dir("pmucat_sim", NULL);
	debugfs_create_file("opened", 0600, debugfs_dir, NULL, &opened_ops);
	debugfs_create_atomic_t("stall", 0600, debugfs_dir, &stall);
	return 0;
}

static void __exit sim_exit(void)
{
	debugfs_remove(debugfs_dir);
}

module_init(sim_init);
module_exit(sim_exit);

MODULE_DESCRIPTION("Simulated PMUs for pmucat's tests");
MODULE_LICENSE("GPL");
