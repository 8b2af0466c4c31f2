// SPDX-License-Identifier: GPL-2.0
#include <linux/spinlock.h>
#include <linux/string_helpers.h>
#include <linux/sysfs.h>

#include "aliases.h"
#include "core/event/format.h"

#define INDEX_STRING	U32_MAX

struct target {
	const void *source; /* a struct pmucat_pmu_desc, or a string; NULL for none */
	u32 index;          /* of an event or field; INDEX_STRING if @source is a string */
} __packed __aligned(4);    /* so that most aliases fit in kmalloc-128 */

struct alias {
	struct rb_node node;
	struct device_attribute attr;
	struct target current_target;
	struct target staged_target;
	bool is_new;
	char name[];
};

/* Serializes reading an alias with retargeting it to another catalog. */
static DEFINE_SPINLOCK(target_lock);

static struct attribute *no_files[] = { NULL };
static const struct attribute_group dir_groups[] = {
	[PMUCAT_PMU_EVENTS] = { .name = "events", .attrs = no_files },
	[PMUCAT_PMU_FORMAT] = { .name = "format", .attrs = no_files },
};

static ssize_t show_alias(struct device_attribute *attr, char *page,
			  size_t (*format)(const struct pmucat_pmu_desc *, u32, char *, size_t))
{
	const struct alias *alias = container_of(attr, struct alias, attr);
	size_t length;

	spin_lock(&target_lock);
	if (alias->current_target.index == INDEX_STRING)
		length = sysfs_emit(page, "%s\n", (const char *)alias->current_target.source);
	else
		length = format(alias->current_target.source, alias->current_target.index, page,
				PAGE_SIZE);
	spin_unlock(&target_lock);
	return length;
}

static ssize_t show_event(struct device *dev, struct device_attribute *attr, char *page)
{
	return show_alias(attr, page, pmucat_format_event_file);
}

static ssize_t show_term(struct device *dev, struct device_attribute *attr, char *page)
{
	return show_alias(attr, page, pmucat_format_field_file);
}

static int compare_name(const void *name, const struct rb_node *node)
{
	return strcasecmp(name, rb_entry(node, struct alias, node)->name);
}

static bool is_name_less(struct rb_node *a, const struct rb_node *b)
{
	return compare_name(rb_entry(a, struct alias, node)->name, b) < 0;
}

static struct alias *find_alias(const struct pmucat_added_files *files, const char *name)
{
	lockdep_assert_held(&pmucat_bus_lock);
	return rb_entry_safe(rb_find(name, &files->tree, compare_name), struct alias, node);
}

bool pmucat_alias_is_staged(const struct pmucat_device *device, const char *name)
{
	const struct alias *alias = find_alias(&device->added[PMUCAT_PMU_EVENTS], name);

	return alias && alias->staged_target.source;
}

static int add_alias_file(struct pmucat_device *device, enum pmucat_pmu_dir dir,
			  struct alias *alias)
{
	struct kobject *kobj = &device->dev->kobj;
	const char *name = dir_groups[dir].name;
	int err;

	/* sysfs would log a backtrace for a duplicate name. */
	if (pmucat_bus_has_file(device, name, alias->name))
		return -EEXIST;
	if (!pmucat_bus_has_file(device, name, NULL)) {
		err = sysfs_create_group(kobj, &dir_groups[dir]);
		if (err)
			return err;
		device->added[dir].created_dir = true;
	}
	return sysfs_add_file_to_group(kobj, &alias->attr.attr, name);
}

static struct alias *create_alias(struct pmucat_device *device, enum pmucat_pmu_dir dir,
				  const char *name, struct target target)
{
	size_t size = strlen(name) + 1;
	struct alias *alias = kzalloc(struct_size(alias, name, size), GFP_KERNEL);
	int err;

	if (!alias)
		return ERR_PTR(-ENOMEM);
	/* perf 6.12 and later look for lower-case files only. */
	string_lower(alias->name, name);
	alias->current_target = target;
	alias->is_new = true;
	sysfs_attr_init(&alias->attr.attr);
	alias->attr.attr.name = alias->name;
	alias->attr.attr.mode = 0444;
	alias->attr.show = dir == PMUCAT_PMU_EVENTS ? show_event : show_term;

	err = add_alias_file(device, dir, alias);
	if (err) {
		kfree(alias);
		return ERR_PTR(err);
	}
	rb_add(&alias->node, &device->added[dir].tree, is_name_less);
	return alias;
}

static int stage_alias(struct pmucat_device *device, enum pmucat_pmu_dir dir, const char *name,
		       struct target target)
{
	struct alias *alias = find_alias(&device->added[dir], name);

	if (!alias)
		alias = create_alias(device, dir, name, target);
	if (IS_ERR(alias))
		return PTR_ERR(alias);
	if (alias->staged_target.source)
		return -EEXIST;
	alias->staged_target = target;
	device->added[dir].nr_staged++;
	return 0;
}

int pmucat_alias_stage_core_file(struct pmucat_device *device, enum pmucat_pmu_dir dir,
				 const struct pmucat_pmu_desc *desc, u32 index)
{
	struct target target = { .source = desc, .index = index };

	if (dir == PMUCAT_PMU_EVENTS)
		return stage_alias(device, dir, desc->events[index].name, target);
	return stage_alias(device, dir, desc->fields[index].name, target);
}

int pmucat_alias_stage_uncore(struct pmucat_device *device, const struct pmucat_uncore_entry *entry)
{
	struct target target = { .source = entry->terms, .index = INDEX_STRING };

	return stage_alias(device, PMUCAT_PMU_EVENTS, entry->name, target);
}

void pmucat_alias_unstage_uncore(struct pmucat_device *device,
				 const struct pmucat_uncore_entry *entry)
{
	struct alias *alias = find_alias(&device->added[PMUCAT_PMU_EVENTS], entry->name);

	if (alias && alias->staged_target.source == entry->terms) {
		alias->staged_target.source = NULL;
		device->added[PMUCAT_PMU_EVENTS].nr_staged--;
	}
}

static void commit_or_abort(struct pmucat_device *device, enum pmucat_pmu_dir dir, bool commit)
{
	struct pmucat_added_files *files = &device->added[dir];
	struct kobject *kobj = &device->dev->kobj;
	struct rb_node *node, *next;

	lockdep_assert_held(&pmucat_bus_lock);
	for (node = rb_first(&files->tree); node; node = next) {
		struct alias *alias = rb_entry(node, struct alias, node);

		next = rb_next(node);
		cond_resched();
		if (commit ? !alias->staged_target.source : alias->is_new) {
			sysfs_remove_file_from_group(kobj, &alias->attr.attr, dir_groups[dir].name);
			rb_erase(node, &files->tree);
			kfree(alias);
			continue;
		}
		if (commit) {
			spin_lock(&target_lock);
			alias->current_target = alias->staged_target;
			spin_unlock(&target_lock);
		}
		alias->staged_target.source = NULL;
		alias->is_new = false;
	}

	files->nr_staged = 0;
	if (files->created_dir && RB_EMPTY_ROOT(&files->tree)) {
		sysfs_remove_group(kobj, &dir_groups[dir]);
		files->created_dir = false;
	}
}

/* Remove events before terms: perf fails on an alias that uses an undefined term. */
void pmucat_aliases_commit(struct pmucat_device *device)
{
	commit_or_abort(device, PMUCAT_PMU_EVENTS, true);
	commit_or_abort(device, PMUCAT_PMU_FORMAT, true);
}

void pmucat_aliases_abort(struct pmucat_device *device)
{
	commit_or_abort(device, PMUCAT_PMU_EVENTS, false);
	commit_or_abort(device, PMUCAT_PMU_FORMAT, false);
}
