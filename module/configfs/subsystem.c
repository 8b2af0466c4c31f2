// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "configfs/subsystem.h"

static const struct config_item_type root_type = { .ct_owner = THIS_MODULE };

static struct configfs_subsystem subsystem;
static struct config_group aliases, catalogs, groups;
static bool is_enabled;

struct config_item *pmucat_configfs_init_item(struct config_item *item, const char *name,
					      const struct config_item_type *type)
{
	int err = READ_ONCE(is_enabled) ? 0 : -EAGAIN;

	config_item_init_type_name(item, name, type);
	/* The only sign that it failed to allocate a long name. */
	if (!config_item_name(item))
		err = -ENOMEM;
	if (!err)
		return item;
	config_item_put(item);
	return ERR_PTR(err);
}

/*
 * Registers @group first, and marks it as a default group afterwards: configfs hits a
 * BUG_ON() if creating a default group fails during a lookup of the subsystem. As a default
 * group it is removed with the subsystem; configfs_unregister_group() would race with mkdir.
 */
static int add_default_group(struct config_group *group, const char *name,
			     const struct config_item_type *type)
{
	int err;

	config_group_init_type_name(group, name, type);
	err = configfs_register_group(&subsystem.su_group, group);
	if (!err)
		configfs_add_default_group(group, &subsystem.su_group);
	return err;
}

int pmucat_configfs_init(void)
{
	int err;

	mutex_init(&subsystem.su_mutex);
	config_group_init_type_name(&subsystem.su_group, "pmucat", &root_type);
	err = configfs_register_subsystem(&subsystem);
	if (err)
		return err;
	err = add_default_group(&catalogs, "catalogs", &pmucat_catalogs_type);
	if (!err)
		err = add_default_group(&groups, "groups", &pmucat_groups_type);
	if (!err)
		err = add_default_group(&aliases, "aliases", &pmucat_aliases_type);
	if (err)
		pmucat_configfs_exit();
	return err;
}

void pmucat_configfs_enable(void)
{
	WRITE_ONCE(is_enabled, true);
}

void pmucat_configfs_exit(void)
{
	configfs_unregister_subsystem(&subsystem);
}
