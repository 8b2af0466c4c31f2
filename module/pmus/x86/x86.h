/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The event-select layout of Intel's and AMD's cores. */
#ifndef PMUCAT_X86_H
#define PMUCAT_X86_H

#include "core/sched/rules.h"

#define X86_EVENT		GENMASK_ULL(7, 0)
#define X86_UMASK		GENMASK_ULL(15, 8)
#define X86_USER		BIT_ULL(16)
#define X86_OS			BIT_ULL(17)
#define X86_EDGE		BIT_ULL(18)
#define X86_INTERRUPT		BIT_ULL(20)
#define X86_ANY_THREAD		BIT_ULL(21)
#define X86_ENABLE		BIT_ULL(22)
#define X86_INV			BIT_ULL(23)
#define X86_CMASK		GENMASK_ULL(31, 24)
#define X86_IN_TX		BIT_ULL(32)
#define X86_IN_TX_CHECKPOINTED	BIT_ULL(33)
#define X86_AMD_EVENT_HIGH	GENMASK_ULL(35, 32)
#define X86_EQUAL		BIT_ULL(36)
#define X86_UMASK_HIGH		GENMASK_ULL(47, 40)

/* Fixed counters do not support these bits. */
#define X86_FILTERS	(X86_EDGE | X86_INV | X86_CMASK | X86_IN_TX | X86_IN_TX_CHECKPOINTED)

/* The events of the first three fixed counters. */
#define X86_INSTRUCTIONS	0x00c0
#define X86_CYCLES		0x003c
#define X86_REF_CYCLES		0x0300
/* Reference cycles on a general counter. */
#define X86_BUS_CYCLES		0x013c
/* Top-down slots, on fixed counter 3. */
#define X86_SLOTS		0x0400
/* Codes from here on, with event 0, are the top-down metrics. */
#define X86_FIRST_METRIC	0x8000

/* AMD's cycles, and the one event that takes a pair of counters on Zen. */
#define X86_AMD_CYCLES		0x76
#define X86_AMD_FLOPS		0x03

/* The MSRs that take config1, besides the offcore response registers. */
#define X86_MSR_LOAD_LATENCY	0x3f6
#define X86_MSR_FRONTEND	0x3f7
#define X86_MSR_SNOOP_0		0x1328
#define X86_MSR_SNOOP_1		0x1329

/* Initializers of struct pmucat_field. A CPU lists those that it has. */
#define X86_FIELD_EVENT(bits)	{ "event", NULL, bits, 0, PMUCAT_FIELD_CODE, true }
#define X86_FIELD_UMASK(bits)	{ "umask", NULL, bits, 0, PMUCAT_FIELD_UMASK, true }
#define X86_FIELD_EDGE		{ "edge", "e", X86_EDGE, 0, PMUCAT_FIELD_MODIFIER, true }
#define X86_FIELD_ANY		{ "any", "t", X86_ANY_THREAD, 0, PMUCAT_FIELD_MODIFIER, true }
#define X86_FIELD_INV		{ "inv", "i", X86_INV, 0, PMUCAT_FIELD_MODIFIER, true }
#define X86_FIELD_CMASK		{ "cmask", "c", X86_CMASK, 0, PMUCAT_FIELD_MODIFIER, true }
#define X86_FIELD_RELOAD	{ "acr_mask", NULL, ~0ULL, 2, PMUCAT_FIELD_MODIFIER, true }
#define X86_FIELD_OFFCORE	{ "offcore_rsp", NULL, ~0ULL, 1, PMUCAT_FIELD_REGISTER, true }

#define X86_MIN_LOAD_LATENCY	3	/* the threshold of mem-loads */
#define X86_LOADS_AUX		0x8203

/* In the tables below: an offcore response event, whose code depends on the CPU. */
#define X86_ANY_OFFCORE		U64_MAX

/* The codes that Linux 6.12 and 7.2 both use for perf's generic events. */
extern const struct pmucat_generic_mapping pmucat_intel_generic[], pmucat_core2_generic[],
	pmucat_nehalem_generic[], pmucat_westmere_generic[], pmucat_sandy_bridge_generic[],
	pmucat_haswell_generic[], pmucat_skylake_generic[], pmucat_golden_cove_generic[],
	pmucat_atom_generic[], pmucat_gracemont_generic[], pmucat_zen_generic[];

extern const struct pmucat_rules pmucat_x86_rules;
extern const char *const pmucat_x86_other_events[];

u64 pmucat_x86_get_mem_loads_config(const struct pmucat_pmu_desc *desc);

/*
 * Expands an offcore matrix: stores an entry EVENT.REQUEST.RESPONSE for each request and complete
 * response of @desc that share a register, with its strings in @text. If @entries and
 * @text->buffer are NULL, only adds the bytes needed to @text->length. Returns the entry count.
 */
u32 pmucat_offcore_expand_matrix(const struct pmucat_pmu_desc *desc, struct pmucat_event *entries,
				 struct pmucat_text *text);

/* Operations of struct pmucat_family. */
int pmucat_x86_combine_umasks(struct pmucat_resolved_event *resolved,
			      const struct pmucat_event *entry, struct pmucat_error *error);
int pmucat_offcore_combine_umask(struct pmucat_resolved_event *resolved,
				 const struct pmucat_event *umask, struct pmucat_error *error);
int pmucat_offcore_apply_defaults(struct pmucat_resolved_event *resolved,
				  struct pmucat_error *error);
bool pmucat_x86_for_each_driver_event(const struct pmucat_pmu_desc *desc, const char *cpu,
				      pmucat_driver_event_callback_t *callback, void *context);

#endif
