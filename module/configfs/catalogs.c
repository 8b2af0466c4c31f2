// SPDX-License-Identifier: GPL-2.0
/* configfs catalogs/NAME: writing "image" stages a catalog, and writing "live" loads it. */
#include <linux/module.h>
#include <linux/sizes.h>

#include "core/catalog/catalog.h"
#include "core/catalog/validate.h"
#include "loader.h"
#include "configfs/subsystem.h"

struct catalog_item {
	struct config_item item;
	struct mutex lock;  /* protects the members below */
	void *image;        /* NULL once loaded, since the catalog has a copy */
	size_t size;        /* of the last image written, even if it could not be copied */
	bool live;          /* this image or an earlier one is loaded */
	bool image_is_live; /* the last image written is the loaded one */
	struct pmucat_error error;
};

static struct catalog_item *to_catalog_item(struct config_item *item)
{
	return container_of(item, struct catalog_item, item);
}

/* Called on close(). configfs ignores the result, so "live" reports any failure. */
static ssize_t catalog_image_write(struct config_item *item, const void *data, size_t size)
{
	struct catalog_item *dir = to_catalog_item(item);
	void *image = kvmalloc(size, GFP_KERNEL);

	if (image)
		memcpy(image, data, size);
	mutex_lock(&dir->lock);
	swap(dir->image, image);
	dir->size = size;
	dir->image_is_live = false;
	mutex_unlock(&dir->lock);
	kvfree(image);
	return size;
}

static int load_staged_image(struct catalog_item *dir)
{
	const char *name = config_item_name(&dir->item);
	int err;

	lockdep_assert_held(&dir->lock);
	if (dir->image_is_live)
		return 0;
	if (!dir->image && dir->size)
		return pmucat_fail(&dir->error, -ENOMEM, "out of memory for the staged image");
	if (!dir->image)
		return pmucat_fail(&dir->error, -ENODATA,
				   "no image is staged: write the file 'image' and close it first");

	err = pmucat_loader_load(name, dir->image, dir->size, 0, &dir->error);
	if (err)
		return err;
	dir->live = true;
	dir->image_is_live = true;
	kvfree(dir->image);
	dir->image = NULL;
	pmucat_loader_log_status(name);
	return 0;
}

static void unload_catalog(struct catalog_item *dir)
{
	if (dir->live)
		pmucat_loader_unload(config_item_name(&dir->item));
	dir->live = false;
	dir->image_is_live = false;
}

static int unload_and_keep_image(struct catalog_item *dir)
{
	if (dir->image_is_live) {
		dir->image = pmucat_loader_copy_image(config_item_name(&dir->item));
		if (!dir->image)
			return pmucat_fail(&dir->error, -ENOMEM, "no memory for the live image");
	}
	unload_catalog(dir);
	return 0;
}

static ssize_t catalog_live_store(struct config_item *item, const char *page, size_t size)
{
	struct catalog_item *dir = to_catalog_item(item);
	bool live;
	int err;

	mutex_lock(&dir->lock);
	dir->error.code = 0;
	if (kstrtobool(page, &live))
		err = pmucat_fail(&dir->error, -EINVAL, "the value of 'live' must be 1 or 0");
	else if (live)
		err = load_staged_image(dir);
	else
		err = unload_and_keep_image(dir);
	mutex_unlock(&dir->lock);
	return err ?: (ssize_t)size;
}

static ssize_t catalog_live_show(struct config_item *item, char *page)
{
	struct catalog_item *dir = to_catalog_item(item);
	bool live;

	mutex_lock(&dir->lock);
	live = dir->live;
	mutex_unlock(&dir->lock);
	return sysfs_emit(page, "%d\n", live);
}

static ssize_t catalog_error_show(struct config_item *item, char *page)
{
	struct catalog_item *dir = to_catalog_item(item);
	ssize_t size;

	mutex_lock(&dir->lock);
	size = dir->error.code ? sysfs_emit(page, "%s\n", dir->error.message) : 0;
	mutex_unlock(&dir->lock);
	return size;
}

/* Accept slightly more than the limit, so that "live" can report the excess size. */
CONFIGFS_BIN_ATTR_WO(catalog_, image, NULL, PMUCAT_MAX_IMAGE + SZ_1M);
CONFIGFS_ATTR(catalog_, live);
CONFIGFS_ATTR_RO(catalog_, error);

static struct configfs_attribute *catalog_attrs[] = { &catalog_attr_live, &catalog_attr_error,
						      NULL };
static struct configfs_bin_attribute *catalog_bin_attrs[] = { &catalog_attr_image, NULL };

static void release_catalog_item(struct config_item *item)
{
	struct catalog_item *dir = to_catalog_item(item);

	mutex_destroy(&dir->lock);
	kvfree(dir->image);
	kfree(dir);
}

static struct configfs_item_operations catalog_ops = { .release = release_catalog_item };

static const struct config_item_type catalog_type = {
	.ct_owner = THIS_MODULE,
	.ct_item_ops = &catalog_ops,
	.ct_attrs = catalog_attrs,
	.ct_bin_attrs = catalog_bin_attrs,
};

static struct config_item *make_catalog_item(struct config_group *group, const char *name)
{
	struct catalog_item *dir;

	if (!pmucat_catalog_name_is_valid(name))
		return ERR_PTR(-EINVAL);
	dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	if (!dir)
		return ERR_PTR(-ENOMEM);
	mutex_init(&dir->lock);
	return pmucat_configfs_init_item(&dir->item, name, &catalog_type);
}

/* Needs no lock: configfs has waited for the item's last write, and rejects new ones. */
static void drop_catalog_item(struct config_group *group, struct config_item *item)
{
	unload_catalog(to_catalog_item(item));
	config_item_put(item);
}

static struct configfs_group_operations catalogs_ops = {
	.make_item = make_catalog_item,
	.drop_item = drop_catalog_item,
};

const struct config_item_type pmucat_catalogs_type = {
	.ct_owner = THIS_MODULE,
	.ct_group_ops = &catalogs_ops,
};
