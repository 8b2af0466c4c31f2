/* SPDX-License-Identifier: GPL-2.0 */
/* Stubs for the kernel interfaces that core-book3s.c uses. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_SCHED_BOOK3S_H
#define PMUCAT_SCHED_BOOK3S_H

#include "kernel.h"

#define ASM_CONST(value)	value##ULL
#define _UL(value)		value##ULL
#define BHRB_MAX_ENTRIES	1
#define MMCR0_PMC1CE		0
#define PERF_ATTACH_TASK	1
#define PERF_EVENT_STATE_OFF	(-1)
/* checkpatch: CAMELCASE: the driver's own name. */
#define MMCR0_PMCjCE		0

#define for_each_sibling_event(event, leader) \
	for (event = (leader)->next_sibling; event; event = (event)->next_sibling)

#define perf_hw_context			0
#define hw_perf_event_destroy		nullptr
#define this_cpu_ptr(...)		(&(struct cpu_hw_events){ 0 })
#define firmware_has_feature(...)	true
#define atomic_inc_not_zero(...)	true
#define atomic_read(...)		1
#define has_branch_stack(...)		false
#define is_ebb_event(...)		false
#define is_event_blacklisted(...)	false
#define ebb_event_check(...)		0
#define hw_perf_cache_event(...)	0
#define reserve_pmc_hardware(...)	0
#define atomic_inc(...)
#define local64_set(...)
#define local_irq_restore(...)
#define local_irq_save(...)
#define mutex_lock(...)
#define mutex_unlock(...)

struct pt_regs;

struct perf_branch_stack {
	u64 nr;
};

#endif
