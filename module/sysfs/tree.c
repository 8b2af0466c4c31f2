// SPDX-License-Identifier: GPL-2.0
/*
 * A catalog has thousands of files, so each is a bare struct attribute whose index
 * identifies its content. An event's two files share one attribute.
 */
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "core/catalog/family.h"
#include "core/event/format.h"
#include "sysfs/tree.h"

typedef ssize_t show_fn(const struct pmucat_catalog *catalog, size_t index, char *page);

struct subdir {
	struct kobject kobj;
	const struct pmucat_catalog *catalog;
	struct attribute *files; /* reading files[i] calls show() with index i */
	show_fn *show;
	struct subdir *previous;
};

struct catalog_dir {
	struct kobject kobj;
	const struct pmucat_catalog *catalog;
	struct subdir *last_subdir;
	struct attribute files[]; /* core events, fields, uncore events, metrics */
};

static struct kobject *root;

static struct catalog_dir *to_catalog_dir(struct kobject *kobj)
{
	return container_of(kobj, struct catalog_dir, kobj);
}

#define CAP(name, format, value)							\
static ssize_t name##_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)	\
{											\
	const struct pmucat_catalog *catalog = to_catalog_dir(kobj)->catalog;		\
											\
	return sysfs_emit(page, format "\n", (value));					\
}											\
static struct kobj_attribute name##_attr = __ATTR_RO(name)

CAP(counters, "%u", catalog->core.counters);
CAP(counters_assumed, "%u", !!(catalog->core.flags & PMUCAT_DESC_COUNTERS_ASSUMED));
CAP(counters_no_smt, "%u", catalog->core.counters_no_smt ?: catalog->core.counters);
CAP(cpuids, "%s", catalog->cpus);
CAP(events, "%u", catalog->core.nr_listed);
CAP(family, "%s", catalog->core.family->name);
CAP(fixed_counters, "%u", hweight32(catalog->core.fixed_counters));
CAP(pmu, "%s", catalog->core.pmu);
CAP(source, "%s", catalog->provenance.source);
CAP(title, "%s", catalog->title);
CAP(version, "%s", pmucat_provenance_get_version(&catalog->provenance));

static struct attribute *caps[] = {
	&counters_attr.attr,        &counters_assumed_attr.attr,
	&counters_no_smt_attr.attr, &cpuids_attr.attr,
	&events_attr.attr,          &family_attr.attr,
	&fixed_counters_attr.attr,  &pmu_attr.attr,
	&source_attr.attr,          &title_attr.attr,
	&version_attr.attr,         NULL,
};

static const struct attribute_group caps_group = { .name = "caps", .attrs = caps };
static const struct attribute_group *catalog_groups[] = { &caps_group, NULL };

static void release_catalog_dir(struct kobject *kobj)
{
	kvfree(to_catalog_dir(kobj));
}

static const struct kobj_type catalog_dir_type = {
	.release = release_catalog_dir,
	.sysfs_ops = &kobj_sysfs_ops,
	.default_groups = catalog_groups,
};

static ssize_t show_subdir_file(struct kobject *kobj, struct attribute *attr, char *page)
{
	const struct subdir *subdir = container_of(kobj, struct subdir, kobj);

	return subdir->show(subdir->catalog, attr - subdir->files, page);
}

static void release_subdir(struct kobject *kobj)
{
	kfree(container_of(kobj, struct subdir, kobj));
}

static const struct sysfs_ops subdir_ops = { .show = show_subdir_file };
static const struct kobj_type subdir_type = { .release = release_subdir, .sysfs_ops = &subdir_ops };

/* The new directory becomes @dir->last_subdir, to which add_file() adds. */
static int add_subdir(struct catalog_dir *dir, struct kobject *parent, const char *name,
		      struct attribute *files, show_fn *show)
{
	struct subdir *subdir = kzalloc(sizeof(*subdir), GFP_KERNEL);

	if (!subdir)
		return -ENOMEM;
	subdir->catalog = dir->catalog;
	subdir->files = files;
	subdir->show = show;
	subdir->previous = dir->last_subdir;
	dir->last_subdir = subdir;
	return kobject_init_and_add(&subdir->kobj, &subdir_type, parent, "%s", name);
}

static int add_file(struct catalog_dir *dir, size_t index, const char *name)
{
	struct attribute *file = &dir->last_subdir->files[index];

	sysfs_attr_init(file);
	file->name = name;
	file->mode = 0444;
	cond_resched();
	return sysfs_create_file(&dir->last_subdir->kobj, file);
}

static ssize_t show_format(const struct pmucat_catalog *catalog, size_t index, char *page)
{
	return pmucat_format_field_file(&catalog->core, index, page, PAGE_SIZE);
}

static ssize_t show_event_terms(const struct pmucat_catalog *catalog, size_t index, char *page)
{
	return pmucat_format_event_file(&catalog->core, index, page, PAGE_SIZE);
}

static ssize_t show_description(const struct pmucat_catalog *catalog, size_t index, char *page)
{
	return sysfs_emit(page, "%s\n", catalog->core.events[index].description);
}

static ssize_t show_uncore_terms(const struct pmucat_catalog *catalog, size_t index, char *page)
{
	return sysfs_emit(page, "%s\n", catalog->extension->entries[index].terms);
}

static ssize_t show_uncore_description(const struct pmucat_catalog *catalog, size_t index,
				       char *page)
{
	return sysfs_emit(page, "%s\n", catalog->extension->entries[index].description);
}

static ssize_t show_formula(const struct pmucat_catalog *catalog, size_t index, char *page)
{
	return sysfs_emit(page, "%s\n", catalog->extension->metrics[index].formula);
}

static int add_core_dirs(struct catalog_dir *dir)
{
	static const struct {
		const char *name;
		show_fn *show;
		bool is_partial; /* lists the entries that are not countable on their own */
	} event_dirs[] = {
		{ .name = "events", .show = show_event_terms },
		{ .name = "descriptions", .show = show_description },
		{ .name = "parts", .show = show_description, .is_partial = true },
	};
	const struct pmucat_pmu_desc *desc = &dir->catalog->core;
	int err = add_subdir(dir, &dir->kobj, "format", dir->files + desc->nr_events, show_format);

	for (u32 i = 0; !err && i < desc->nr_fields; i++)
		if (desc->fields[i].is_term)
			err = add_file(dir, i, desc->fields[i].name);

	for (u32 j = 0; !err && j < ARRAY_SIZE(event_dirs); j++) {
		err = add_subdir(dir, &dir->kobj, event_dirs[j].name, dir->files,
				 event_dirs[j].show);
		for (u32 i = 0; !err && i < desc->nr_events; i++) {
			const struct pmucat_event *event = &desc->events[i];

			if (event_dirs[j].is_partial ? !pmucat_event_is_countable(event) :
						       event->role == PMUCAT_LISTED)
				err = add_file(dir, i, event->name);
		}
	}
	return err;
}

static int add_uncore_subdir(struct catalog_dir *dir, struct kobject *pmu, const char *name,
			     struct attribute *files, show_fn *show, u32 desc_index)
{
	const struct pmucat_extension *extension = dir->catalog->extension;
	int err = add_subdir(dir, pmu, name, files, show);

	for (u32 i = 0; !err && i < extension->nr_entries; i++)
		if (extension->entries[i].desc_index == desc_index)
			err = add_file(dir, i, extension->entries[i].name);
	return err;
}

static int add_uncore_dir(struct catalog_dir *dir, struct kobject *units, struct attribute *files,
			  u32 desc_index)
{
	struct kobject *pmu;
	int err;

	err = add_subdir(dir, units, dir->catalog->extension->descs[desc_index].pmu, NULL, NULL);
	if (err)
		return err;
	pmu = &dir->last_subdir->kobj;
	err = add_uncore_subdir(dir, pmu, "events", files, show_uncore_terms, desc_index);
	if (err)
		return err;
	return add_uncore_subdir(dir, pmu, "descriptions", files, show_uncore_description,
				 desc_index);
}

static int add_extension_dirs(struct catalog_dir *dir, struct attribute *files)
{
	const struct pmucat_extension *extension = dir->catalog->extension;
	struct kobject *units;
	int err = 0;

	if (extension->nr_descs)
		err = add_subdir(dir, &dir->kobj, "units", NULL, NULL);
	units = &dir->last_subdir->kobj;
	for (u32 i = 0; !err && i < extension->nr_descs; i++)
		err = add_uncore_dir(dir, units, files, i);

	if (!err && extension->nr_metrics)
		err = add_subdir(dir, &dir->kobj, "metrics", files + extension->nr_entries,
				 show_formula);
	for (u32 i = 0; !err && i < extension->nr_metrics; i++)
		err = add_file(dir, i, extension->metrics[i].name);
	return err;
}

int pmucat_tree_add_catalog(const struct pmucat_catalog *catalog, const char *name,
			    struct kobject **kobj)
{
	const struct pmucat_extension *extension = catalog->extension;
	size_t nr_core_files = catalog->core.nr_events + catalog->core.nr_fields;
	size_t nr_files = nr_core_files;
	struct catalog_dir *dir;
	int err;

	if (extension)
		nr_files += extension->nr_entries + extension->nr_metrics;
	dir = pmucat_zalloc_exact(struct_size(dir, files, nr_files));
	if (!dir)
		return -ENOMEM;
	dir->catalog = catalog;
	err = kobject_init_and_add(&dir->kobj, &catalog_dir_type, root, "%s", name);
	if (err) {
		kobject_put(&dir->kobj);
		return err;
	}
	err = add_core_dirs(dir);
	if (!err && extension)
		err = add_extension_dirs(dir, dir->files + nr_core_files);
	if (err) {
		pmucat_tree_remove_catalog(&dir->kobj);
		return err;
	}
	*kobj = &dir->kobj;
	return 0;
}

void pmucat_tree_remove_catalog(struct kobject *kobj)
{
	struct subdir *subdir, *previous;

	for (subdir = to_catalog_dir(kobj)->last_subdir; subdir; subdir = previous) {
		previous = subdir->previous;
		kobject_del(&subdir->kobj);
		kobject_put(&subdir->kobj);
	}
	kobject_del(kobj);
	kobject_put(kobj);
}

int pmucat_tree_init(void)
{
	root = kobject_create_and_add("pmucat", kernel_kobj);
	return root ? 0 : -ENOMEM;
}

void pmucat_tree_exit(void)
{
	kobject_put(root);
}
