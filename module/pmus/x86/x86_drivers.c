// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The source is arch/x86/events/intel/core.c in Linux 6.12 and 7.2. */
/* checkpatch: COMPLEX_MACRO: some macros stand for several entries. */
/* checkpatch: MACRO_ARG_REUSE: the table macros take only constants. */
#include "pmus/x86/x86.h"
#include "pmus/x86/x86_drivers.h"

#define CODES(first, last, counters)	{ 0x00ff, first, last, counters }
#define CODE(code, counters)		CODES(code, code, counters)
#define EXACT(config, counters)		{ 0xffff, config, config, counters }
#define IF_RULE(rule, config, counters)	{ 0xffff, config, config, counters, PMUCAT_RULE_##rule }
#define EVENTS(...)	.constraints = (const struct pmucat_x86_constraint[]){ __VA_ARGS__, {} }
#define PRECISE(...)	.precise = (const struct pmucat_x86_constraint[]){ __VA_ARGS__, {} }
#define ANY_EVENT(counters)		{ 0, 0, 0, counters }
#define GENERIC(core)	.generic = pmucat_##core##_generic
#define FIXED(...)	.fixed = (const struct pmucat_x86_fixed[]){ __VA_ARGS__, {} }

#define PRECISE_INSTRUCTIONS	{ 0x0100, 0 }
#define REF_CYCLES		{ X86_REF_CYCLES, 2 }
#define REF_CYCLES_GENERAL	{ X86_BUS_CYCLES, 2, PMUCAT_RULE_REF_CYCLES }
#define SLOTS			{ X86_SLOTS, 3 }

const struct pmucat_x86_driver pmucat_zen = { GENERIC(zen), .is_amd = true };

const struct pmucat_x86_driver pmucat_atom = { FIXED(REF_CYCLES), GENERIC(atom) };
const struct pmucat_x86_driver pmucat_gracemont = {
	FIXED(REF_CYCLES, REF_CYCLES_GENERAL),
	GENERIC(gracemont),
	.mem_stores_config = 0x06d0,
};

/* Only recent kernels also know the tables' 0x500, 0x600 and 0x700. Older ones count 0 for them. */
#define SMALL_CORE_TOPDOWN	{ 0x0073, 4 }, { 0x019c, 5 }, { 0x02c2, 6 }

const struct pmucat_x86_driver pmucat_skymont = {
	FIXED(REF_CYCLES, { X86_BUS_CYCLES, 2 }, SMALL_CORE_TOPDOWN),
	GENERIC(gracemont),
	.mem_stores_config = 0x06d0,
};

const struct pmucat_x86_driver pmucat_arctic_wolf = {
	EVENTS(EXACT(0x01b7, 0x1), EXACT(0x02b7, 0x2), EXACT(0x04b7, 0x4), EXACT(0x08b7, 0x8),
	       EXACT(0x0175, 0x1), EXACT(0x0275, 0x2), EXACT(0x21d3, 0x1), EXACT(0x22d3, 0x1)),
	FIXED(REF_CYCLES, { X86_BUS_CYCLES, 2 }, SMALL_CORE_TOPDOWN),
	GENERIC(gracemont),
	.mem_stores_config = 0x06d0,
};

const struct pmucat_x86_driver pmucat_core2 = {
	EVENTS(CODE(0x10, 0x1), CODES(0x11, 0x13, 0x2), CODE(0x14, 0x1), CODE(0x18, 0x1),
	       CODE(0x19, 0x2), CODE(0xa1, 0x1), CODE(0xc9, 0x1), CODE(0xcb, 0x1)),
	FIXED(REF_CYCLES),
	GENERIC(core2),
};

const struct pmucat_x86_driver pmucat_nehalem = {
	EVENTS(CODES(0x40, 0x43, 0x3), CODE(0x48, 0x3), CODE(0x4e, 0x3), CODE(0x51, 0x3),
	       CODE(0x63, 0x3)),
	FIXED(REF_CYCLES),
	GENERIC(nehalem),
};

const struct pmucat_x86_driver pmucat_westmere = {
	EVENTS(CODE(0x51, 0x3), CODE(0x60, 0x1), CODE(0x63, 0x3), CODE(0xb3, 0x1)),
	FIXED(REF_CYCLES),
	GENERIC(westmere),
};

const struct pmucat_x86_driver pmucat_sandy_bridge = {
	EVENTS(CODE(0x48, 0x4), EXACT(0x02a3, 0x4), EXACT(0x04a3, 0xf), EXACT(0x05a3, 0xf),
	       EXACT(0x06a3, 0x4), EXACT(0x01c0, 0x2), CODE(0xcd, 0x8), CODES(0xd0, 0xd3, 0xf)),
	FIXED(REF_CYCLES),
	GENERIC(sandy_bridge),
	PRECISE(EXACT(0x01c0, 0x2), EXACT(0x01cd, 0x8), EXACT(0x02cd, 0x8), ANY_EVENT(0xf)),
	.mem_stores_config = 0x02cd,
	.has_ht_erratum = true,
};

const struct pmucat_x86_driver pmucat_ivy_bridge = {
	EVENTS(EXACT(0x0148, 0x4), EXACT(0x0279, 0xf), EXACT(0x019c, 0xf), EXACT(0x02a3, 0xf),
	       EXACT(0x04a3, 0xf), EXACT(0x05a3, 0xf), EXACT(0x06a3, 0xf), EXACT(0x08a3, 0x4),
	       EXACT(0x0ca3, 0x4), EXACT(0x01c0, 0x2), CODES(0xd0, 0xd3, 0xf)),
	FIXED(REF_CYCLES),
	GENERIC(sandy_bridge) + 1,
	PRECISE(EXACT(0x01c0, 0x2), EXACT(0x01cd, 0x8), EXACT(0x02cd, 0x8), ANY_EVENT(0xf)),
	.mem_stores_config = 0x02cd,
	.has_ht_erratum = true,
};

const struct pmucat_x86_driver pmucat_haswell = {
	EVENTS(EXACT(0x0148, 0x4), EXACT(0x04a3, 0xf), EXACT(0x08a3, 0x4), EXACT(0x0ca3, 0x4),
	       EXACT(0x01c0, 0x2), CODE(0xcd, 0x8), CODES(0xd0, 0xd3, 0xf)),
	FIXED(REF_CYCLES),
	GENERIC(haswell),
	PRECISE(EXACT(0x01c0, 0x2), ANY_EVENT(0xf)),
	.mem_stores_config = 0x82d0,
	.has_ht_erratum = true,
};

const struct pmucat_x86_driver pmucat_broadwell = {
	EVENTS(EXACT(0x0148, 0x4), { 0x08ff, 0x08a3, 0x08a3, 0x4 }, CODE(0xcd, 0xf),
	       CODES(0xd0, 0xd2, 0xf)),
	FIXED(REF_CYCLES),
	GENERIC(haswell),
	PRECISE(EXACT(0x01c0, 0x2), ANY_EVENT(0xf)),
	.mem_stores_config = 0x82d0,
};

const struct pmucat_x86_driver pmucat_skylake = {
	EVENTS(EXACT(0x01c0, 0x2), CODE(0xc6, 0xf), CODE(0xcd, 0xf), CODES(0xd0, 0xd2, 0xf)),
	FIXED(REF_CYCLES),
	GENERIC(skylake),
	PRECISE(EXACT(0x01c0, 0x2), ANY_EVENT(0xf)),
	.mem_stores_config = 0x82d0,
};

const struct pmucat_x86_driver pmucat_ice_lake = {
	EVENTS(CODES(0x03, 0x0a, 0xf), CODES(0x1f, 0x28, 0xf), CODE(0x32, 0xf),
	       CODES(0x48, 0x56, 0xf), CODES(0x60, 0x8b, 0xf), EXACT(0x04a3, 0xff),
	       EXACT(0x10a3, 0xff), EXACT(0x14a3, 0xff), CODE(0xa3, 0xf), CODES(0xa8, 0xb0, 0xf),
	       CODES(0xb7, 0xbd, 0xf), CODES(0xd0, 0xe6, 0xf), CODES(0xef, 0xf4, 0xf)),
	FIXED(PRECISE_INSTRUCTIONS, { 0x01c0, 0 }, REF_CYCLES, SLOTS),
	GENERIC(skylake) + 1,
	PRECISE(EXACT(0x01cd, 0xff)),
	.mem_stores_config = 0x82d0,
	.nr_metrics = 4,
};

const struct pmucat_x86_driver pmucat_golden_cove = {
	EVENTS(CODE(0x2e, 0xff), CODE(0x3c, 0xff), CODES(0x01, 0x8f, 0xf), EXACT(0x01a3, 0xf),
	       EXACT(0x02a3, 0xf), EXACT(0x08a3, 0xf), EXACT(0x04a4, 0x1), EXACT(0x08a4, 0x1),
	       EXACT(0x02cd, 0x1), CODE(0xce, 0x1), CODES(0xd0, 0xdf, 0xf),
	       IF_RULE(STALLS, 0x05a3, 0xf), IF_RULE(STALLS, 0x06a3, 0xf),
	       IF_RULE(STALLS, 0x0ca3, 0xf), IF_RULE(LOAD_LATENCY, 0x01cd, 0xfe)),
	FIXED(PRECISE_INSTRUCTIONS, REF_CYCLES, REF_CYCLES_GENERAL, SLOTS),
	GENERIC(golden_cove),
	PRECISE(CODE(0xc0, 0xfe), EXACT(0x01cd, 0xfe)),
	.mem_stores_config = 0x02cd,
	.nr_metrics = 8,
};

const struct pmucat_x86_driver pmucat_lion_cove = {
	EVENTS(CODE(0x20, 0xf), EXACT(0x0148, 0x4), EXACT(0x0175, 0x4), EXACT(0x08a3, 0x4),
	       EXACT(0x0ca3, 0x4), EXACT(0x04a4, 0x1), EXACT(0x08a4, 0x1), EXACT(0x10a4, 0x8),
	       EXACT(0x01b1, 0x8), EXACT(0x01cd, 0x3fc), EXACT(0x02cd, 0x3), EXACT(0x87d0, 0x3ff),
	       CODES(0xd0, 0xdf, 0xf), IF_RULE(OFFCORE, 0x012a, 0xf), IF_RULE(OFFCORE, 0x012b, 0xf),
	       IF_RULE(EVENT_E0, 0x00e0, 0xf)),
	FIXED(PRECISE_INSTRUCTIONS, REF_CYCLES, { X86_BUS_CYCLES, 2 }, SLOTS),
	GENERIC(golden_cove),
	.mem_stores_config = 0x02cd,
	.nr_metrics = 8,
};

const struct pmucat_x86_driver pmucat_panther_cove = {
	EVENTS(CODE(0x20, 0xf), CODE(0x79, 0xf), EXACT(0x0275, 0xf), EXACT(0x0176, 0xf),
	       EXACT(0x04a4, 0x1), EXACT(0x08a4, 0x1), EXACT(0x01cd, 0xfc), EXACT(0x02cd, 0x3),
	       CODES(0xd0, 0xd1, 0xf), CODE(0xd4, 0xf), CODE(0xd6, 0xf), CODE(0xdf, 0xf),
	       CODE(0xce, 0x1), EXACT(0x01b1, 0x8), EXACT(0x01b2, 0xf), EXACT(0x02b2, 0xf),
	       EXACT(0x0847, 0xf), EXACT(0x0446, 0xf), EXACT(0x0846, 0xf), EXACT(0x0148, 0xf)),
	FIXED(PRECISE_INSTRUCTIONS, REF_CYCLES, { X86_BUS_CYCLES, 2 }, SLOTS),
	GENERIC(golden_cove),
	.mem_stores_config = 0x02cd,
	.nr_metrics = 8,
};

#define OFFCORE(config0, valid0, config1, valid1) \
	{ config0, valid0, PMUCAT_MSR_OFFCORE_0 }, { config1, valid1, PMUCAT_MSR_OFFCORE_1 }
#define CORE_OFFCORE(valid)		OFFCORE(0x01b7, valid, 0x01bb, valid)
#define COVE_OFFCORE(valid)		OFFCORE(0x012a, valid, 0x012b, valid)
#define ATOM_OFFCORE(valid0, valid1)	OFFCORE(0x01b7, valid0, 0x02b7, valid1)
#define OMR(code, n, valid) { 0x100 << (n) | (code), valid, PMUCAT_MSR_OFFMODULE_0 + (n) }
#define OFFMODULE(code, valid) \
	OMR(code, 0, valid), OMR(code, 1, valid), OMR(code, 2, valid), OMR(code, 3, valid)
#define SNOOP	{ 0x0127, U64_MAX, X86_MSR_SNOOP_0 }, { 0x0227, U64_MAX, X86_MSR_SNOOP_1 }
#define LATENCY(config)			{ config, 0xffff, X86_MSR_LOAD_LATENCY }
#define FRONTEND(config, valid)		{ config, valid, X86_MSR_FRONTEND }
#define REGISTERS(name, ...) \
	const struct pmucat_register pmucat_##name[] = { __VA_ARGS__, {} }

const struct pmucat_register pmucat_no_msrs[1];

REGISTERS(nehalem_msrs, { 0x01b7, 0xffff, PMUCAT_MSR_OFFCORE_0 }, LATENCY(0x100b));
REGISTERS(westmere_msrs, CORE_OFFCORE(0xffff), LATENCY(0x100b));
REGISTERS(sandy_bridge_msrs, CORE_OFFCORE(0x3f807f8fff), LATENCY(0x01cd));
REGISTERS(jaketown_msrs, CORE_OFFCORE(0x3fffff8fff), LATENCY(0x01cd));
REGISTERS(skylake_msrs, CORE_OFFCORE(0x3fffff8fff), LATENCY(0x01cd), FRONTEND(0x01c6, 0x7fff17));
REGISTERS(ice_lake_msrs, CORE_OFFCORE(0x3fffffbfff), LATENCY(0x01cd), FRONTEND(0x01c6, 0x7fff17));
REGISTERS(golden_cove_msrs, COVE_OFFCORE(0x3fffffffff), LATENCY(0x01cd), FRONTEND(0x01c6, 0x7fff1f),
	  FRONTEND(0x40ad, 0x7), FRONTEND(0x04c2, 0x8));
REGISTERS(redwood_cove_msrs, COVE_OFFCORE(0x3fffffffff), LATENCY(0x01cd), FRONTEND(0x02c6, 0x9),
	  FRONTEND(0x03c6, 0x7fff1f), FRONTEND(0x40ad, 0x7), FRONTEND(0x04c2, 0x8));
REGISTERS(lion_cove_msrs, COVE_OFFCORE(0xfffffffffff), LATENCY(0x01cd), FRONTEND(0x02c6, 0x9),
	  FRONTEND(0x03c6, 0x7fff1f), FRONTEND(0x40ad, 0xf), FRONTEND(0x04c2, 0x8));
REGISTERS(panther_cove_msrs, OFFMODULE(0x2a, 0x40ffffff0000ffff), LATENCY(0x01cd),
	  FRONTEND(0x02c6, 0x9), FRONTEND(0x03c6, 0x7fff1f), FRONTEND(0x40ad, 0xf),
	  FRONTEND(0x04c2, 0x8));
REGISTERS(silvermont_msrs, ATOM_OFFCORE(0x768005ffff, 0x368005ffff));
REGISTERS(xeon_phi_msrs, ATOM_OFFCORE(X86_XEON_PHI_VALID_0, X86_XEON_PHI_VALID_1));
REGISTERS(goldmont_msrs, ATOM_OFFCORE(0x760005ffbf, 0x360005ffbf));
REGISTERS(tremont_msrs, ATOM_OFFCORE(0x800ff0ffffff9fff, 0xff0ffffff9fff));
/* Linux 6.12 accepts only bits 0 to 37, which a probe detects on the host. */
REGISTERS(gracemont_msrs, ATOM_OFFCORE(0x8003f03fffffffff, 0x3f03fffffffff), LATENCY(0x05d0));
REGISTERS(crestmont_msrs, ATOM_OFFCORE(0x800ff3ffffffffff, 0xff3ffffffffff), LATENCY(0x05d0),
	  SNOOP);
REGISTERS(arctic_wolf_msrs, OFFMODULE(0xb7, 0xc0ffffffffffffff), LATENCY(0x05d0), SNOOP);

const struct pmucat_x86_constraint *pmucat_find_constraint(const struct pmucat_x86_constraint *list,
							   u64 config)
{
	for (const struct pmucat_x86_constraint *entry = list; entry && entry->counters; entry++)
		if ((config & entry->config_mask) >= entry->first &&
		    (config & entry->config_mask) <= entry->last)
			return entry;
	return NULL;
}

u64 pmucat_x86_resolve_pseudo_code(const struct pmucat_x86_driver *driver, u64 pseudo)
{
	u64 code = 0;

	for (const struct pmucat_x86_fixed *fixed = driver->fixed; fixed && fixed->config;
	     fixed++) {
		if (fixed->config == pseudo)
			return pseudo;
		/* Unit mask n stands for fixed counter n - 1. */
		if (fixed->counter + 1U == FIELD_GET(X86_UMASK, pseudo))
			code = fixed->config;
	}
	return code;
}
