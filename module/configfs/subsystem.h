/* SPDX-License-Identifier: GPL-2.0 */
/* /sys/kernel/config/pmucat */
#ifndef PMUCAT_CONFIGFS_SUBSYSTEM_H
#define PMUCAT_CONFIGFS_SUBSYSTEM_H

#include <linux/configfs.h>

int pmucat_configfs_init(void);
/* Allows mkdir. Call once init cannot fail: until then, an item does not pin the module. */
void pmucat_configfs_enable(void);
void pmucat_configfs_exit(void);

/* Initializes and returns @item. On error, releases it and returns an ERR_PTR(). */
struct config_item *pmucat_configfs_init_item(struct config_item *item, const char *name,
					      const struct config_item_type *type);

extern const struct config_item_type pmucat_aliases_type;
extern const struct config_item_type pmucat_catalogs_type;
extern const struct config_item_type pmucat_groups_type;

#endif
