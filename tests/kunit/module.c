// SPDX-License-Identifier: GPL-2.0
/* pmucat_kunit.ko: every suite in this directory, with a copy of the module's code. */
#include <linux/module.h>

MODULE_DESCRIPTION("KUnit suites of pmucat");
MODULE_LICENSE("GPL");
