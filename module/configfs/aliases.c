// SPDX-License-Identifier: GPL-2.0
/* configfs aliases/NAME: the uncore event NAME stays attached while the directory exists. */
#include <linux/module.h>
#include <linux/slab.h>

#include "core/catalog/validate.h"
#include "loader.h"
#include "configfs/subsystem.h"

struct alias_item {
	struct config_item item;
	struct pmucat_alias_request request;
};

static void release_alias(struct config_item *item)
{
	kfree(container_of(item, struct alias_item, item));
}

static struct configfs_item_operations alias_ops = { .release = release_alias };

static const struct config_item_type alias_type = {
	.ct_owner = THIS_MODULE,
	.ct_item_ops = &alias_ops,
};

static struct config_item *make_alias(struct config_group *group, const char *name)
{
	struct alias_item *alias;
	struct config_item *item;
	int err;

	if (!pmucat_event_name_is_valid(name))
		return ERR_PTR(-EINVAL);
	alias = kzalloc(sizeof(*alias), GFP_KERNEL);
	if (!alias)
		return ERR_PTR(-ENOMEM);
	item = pmucat_configfs_init_item(&alias->item, name, &alias_type);
	if (IS_ERR(item))
		return item;
	alias->request.name = config_item_name(item);
	err = pmucat_loader_add_alias_request(&alias->request);
	if (!err)
		return item;
	config_item_put(item);
	return ERR_PTR(err);
}

static void drop_alias(struct config_group *group, struct config_item *item)
{
	pmucat_loader_remove_alias_request(&container_of(item, struct alias_item, item)->request);
	config_item_put(item);
}

static struct configfs_group_operations aliases_ops = {
	.make_item = make_alias,
	.drop_item = drop_alias,
};

const struct config_item_type pmucat_aliases_type = {
	.ct_owner = THIS_MODULE,
	.ct_group_ops = &aliases_ops,
};
