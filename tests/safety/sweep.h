/* SPDX-License-Identifier: GPL-2.0 */
/* Fails the allocations and user copies of one operation in turn, through fail-nth. */
#ifndef SAFETY_SWEEP_H
#define SAFETY_SWEEP_H

#include "safety.h"

/* An order that no allocation has. */
#define NO_PAGES	32

struct operation {
	const char *name;
	void (*prepare)(void); /* optional */
	int (*run)(void);      /* makes only system calls */
	/* Checks that the state matches @result, and restores it for the next run. */
	bool (*verify)(int result);
	bool never_fails;
};

struct sweep {
	const struct operation *operation;
	/* All later slab allocations fail too, which also defeats kvmalloc()'s fallback. */
	bool is_persistent;
	unsigned int injected, rejected, errors;
};

void sweep_init(void);
/* Limits faults to the caches that @is_selected accepts, and to pages of @min_order and up. */
void sweep_select_failing_caches(bool (*is_selected)(const char *cache), int min_order);
bool match_any_slab_cache(const char *cache);

/* Fails point number @nth. Returns 0 if it was reached, else the operation's point count. */
unsigned int sweep_inject_nth_fault(struct sweep *sweep, unsigned int nth);
void sweep_report_result(const struct sweep *sweep, const char *scope);

#endif
