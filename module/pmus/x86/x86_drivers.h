/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The counter constraints and MSRs of Linux's driver for each x86 core. They sometimes differ
 * from the vendor's table, and they determine what opens.
 */
#ifndef PMUCAT_X86_DRIVERS_H
#define PMUCAT_X86_DRIVERS_H

#include "core/sched/rules.h"

/* The first entry for which config & @config_mask is in @first..@last gives the counters. */
struct pmucat_x86_constraint {
	u16 config_mask;
	u16 first;
	u16 last;
	u16 counters; /* 0 ends a table */
	u16 rule;     /* PMUCAT_RULE_* if only some kernels have this entry; else 0 */
};

struct pmucat_x86_fixed {
	u16 config; /* 0 ends a table */
	u8 counter;
	u16 rule; /* as above */
};

struct pmucat_x86_driver {
	const struct pmucat_x86_constraint *constraints; /* or NULL */
	const struct pmucat_x86_fixed *fixed;         /* besides instructions and cycles; or NULL */
	const struct pmucat_generic_mapping *generic; /* besides Intel's architectural ones */
	/* For precise events without filters; overrides @constraints. NULL if not known. */
	const struct pmucat_x86_constraint *precise;
	u16 mem_stores_config; /* or 0 */
	u8 nr_metrics;         /* the top-down metrics that derive from the slots counter */
	bool has_ht_erratum;   /* errata BJ122, BV98 and HSD29 */
	bool is_amd;
	bool is_unknown_cpu;        /* so only the vendor's table applies */
	const char *unknown_reason; /* why there are no rules at all; or NULL */
};

/* The bits that Linux accepts in the Xeon Phi's two offcore response registers. */
#define X86_XEON_PHI_VALID_0	0x799ffbb6e7
#define X86_XEON_PHI_VALID_1	0x399ffbffe7

extern const struct pmucat_x86_driver pmucat_core2, pmucat_nehalem, pmucat_westmere,
	pmucat_sandy_bridge, pmucat_ivy_bridge, pmucat_haswell, pmucat_broadwell, pmucat_skylake,
	pmucat_ice_lake, pmucat_golden_cove, pmucat_lion_cove, pmucat_panther_cove, pmucat_atom,
	pmucat_gracemont, pmucat_skymont, pmucat_arctic_wolf, pmucat_zen;

/* An entry whose msr is 0 ends each table. */
extern const struct pmucat_register pmucat_no_msrs[], pmucat_nehalem_msrs[], pmucat_westmere_msrs[],
	pmucat_sandy_bridge_msrs[], pmucat_jaketown_msrs[], pmucat_skylake_msrs[],
	pmucat_ice_lake_msrs[], pmucat_golden_cove_msrs[], pmucat_redwood_cove_msrs[],
	pmucat_lion_cove_msrs[], pmucat_panther_cove_msrs[], pmucat_silvermont_msrs[],
	pmucat_xeon_phi_msrs[], pmucat_goldmont_msrs[], pmucat_tremont_msrs[],
	pmucat_gracemont_msrs[], pmucat_crestmont_msrs[], pmucat_arctic_wolf_msrs[];

/* The first entry of @list, which may be NULL, that matches @config; or NULL. */
const struct pmucat_x86_constraint *pmucat_find_constraint(const struct pmucat_x86_constraint *list,
							   u64 config);

/* The code that selects the fixed counter of the pseudo-code @pseudo in every kernel, or 0. */
u64 pmucat_x86_resolve_pseudo_code(const struct pmucat_x86_driver *driver, u64 pseudo);

#endif
