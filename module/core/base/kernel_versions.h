/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Every difference between the supported kernels, 6.1 and later. */
/* checkpatch: LINUX_VERSION_CODE: this is the only file that tests the version. */
/* checkpatch: CONSTANT_COMPARISON: checkpatch mistakes the version for a misplaced constant. */
/* checkpatch: CONST_STRUCT: older kernels take a bus that is not const. */
#ifndef PMUCAT_KERNEL_VERSIONS_H
#define PMUCAT_KERNEL_VERSIONS_H

#include <linux/sysfs.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 12, 0)
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 4, 0)
#include <linux/hex.h> /* later versions of linux/kernel.h do not include it */
#define pmucat_bus_type const struct bus_type
#else
#define pmucat_bus_type struct bus_type
#endif

/* asm/processor.h no longer includes this header. */
#if defined(CONFIG_X86) && LINUX_VERSION_CODE >= KERNEL_VERSION(6, 16, 0)
#include <asm/cpuid/api.h>
#endif

#ifndef SYSFS_GROUP_INVISIBLE /* 6.9 */
#define SYSFS_GROUP_INVISIBLE	0
#endif

/* The file mode of attribute @index of @group, after its is_visible() callback. */
static inline umode_t pmucat_get_attribute_mode(const struct attribute_group *group,
						struct kobject *kobj, int index)
{
	struct attribute *attr = group->attrs[index];

	if (group->is_visible)
		return group->is_visible(kobj, attr, index);
#ifdef __SYSFS_FUNCTION_ALTERNATIVE /* 6.19; a separate member only with CFI */
	if (group->is_visible_const)
		return group->is_visible_const(kobj, attr, index);
#endif
	return attr->mode;
}

/* Since Linux 6.10. Exempts a variable from CONFIG_INIT_STACK_ALL_ZERO. */
#ifndef __uninitialized
#if __has_attribute(__uninitialized__)
#define __uninitialized	__attribute__((__uninitialized__))
#else
#define __uninitialized
#endif
#endif

#endif
