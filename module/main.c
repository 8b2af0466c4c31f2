// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "firmware.h"
#include "ioctl.h"
#include "loader.h"
#include "configfs/subsystem.h"

static bool attach = true;
module_param(attach, bool, 0444);
MODULE_PARM_DESC(attach, "Add this CPU's events to its PMU as perf aliases (default: 1)");

static int __init pmucat_init(void)
{
	int err = pmucat_loader_init(pmucat_cpus_read_id, attach);

	if (err)
		return err;
	err = pmucat_firmware_load();
	if (err)
		goto err_loader;
	err = pmucat_configfs_init();
	if (err)
		goto err_loader;
	err = pmucat_ioctl_init();
	if (err)
		goto err_configfs;

	pmucat_configfs_enable();
	pmucat_loader_log_status(NULL);
	return 0;

err_configfs:
	pmucat_configfs_exit();
err_loader:
	pmucat_loader_exit();
	return err;
}

static void __exit pmucat_exit(void)
{
	pmucat_ioctl_exit();
	pmucat_configfs_exit();
	pmucat_loader_exit();
}

module_init(pmucat_init);
module_exit(pmucat_exit);

MODULE_DESCRIPTION("CPU performance-event catalogs, with an encoder and a counter allocator");
MODULE_LICENSE("GPL");
