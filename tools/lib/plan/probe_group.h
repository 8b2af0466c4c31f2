/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Schedules a group of host events by opening it, where the rules give no answer. */
#ifndef PMUCAT_LIB_PLAN_PROBE_GROUP_H
#define PMUCAT_LIB_PLAN_PROBE_GROUP_H

#include "core/sched/group.h"

pmucat_probe_group_t pmucat_probe_group;

#endif
