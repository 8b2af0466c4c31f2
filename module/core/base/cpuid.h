/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * CPU ids, in perf's format:
 *
 *	x86	GenuineIntel-6-BA-2		vendor, decimal family, hex model and stepping
 *	arm64	0x00000000481fd010		MIDR
 *	powerpc	0x004e1202			PVR
 *	riscv	0x489-0x8000000000000007-0x1	mvendorid, marchid, mimpid
 *	s390	IBM,3931,704,A01,3.7,002f	maker, type, ..., counter version, authorisation
 *
 * A catalog lists case-insensitive patterns, in which '?' matches one character and '*' any number.
 */
#ifndef PMUCAT_CPUID_H
#define PMUCAT_CPUID_H

#include "core/base/compat.h"

bool pmucat_cpuid_matches(const char *patterns, const char *id);

/* @pattern has PMUCAT_ID_SIZE bytes. Advances *@patterns. */
bool pmucat_cpuid_copy_next_pattern(const char **patterns, char *pattern);
/* Whether some CPU matches both lists. Wildcards are expanded in one list at a time. */
bool pmucat_cpuid_patterns_overlap(const char *a, const char *b);
/* Whether each pattern of @inner is a subset of one pattern of @outer. */
bool pmucat_cpuid_patterns_cover(const char *outer, const char *inner);

/* Whether @patterns include one of @models of Intel's family 6, given as "8F CF". */
bool pmucat_cpuid_has_intel_model(const char *patterns, const char *models);

bool pmucat_cpuid_has_id_syntax(const char *text);
/* Whether @id is not empty, is shorter than PMUCAT_ID_SIZE, and has only id characters. */
bool pmucat_cpuid_is_valid(const char *id);
/* The same test for each pattern. An empty list is valid. */
bool pmucat_cpuid_patterns_are_valid(const char *patterns);

/* @id has PMUCAT_ID_SIZE bytes. @signature is EAX of CPUID leaf 1. */
void pmucat_cpuid_format_x86(char *id, const char *vendor, u32 signature);
void pmucat_cpuid_format_arm(char *id, u64 midr);
void pmucat_cpuid_format_power(char *id, u32 pvr, u32 hwcap2);
void pmucat_cpuid_format_riscv(char *id, u64 vendor, u64 architecture, u64 implementation);
void pmucat_cpuid_format_s390(char *id, u16 machine_type, const char *counter_version,
			      u16 authorization);

/* Expands a valid abbreviated id (no stepping, or a MIDR without leading zeros) into @id. */
void pmucat_cpuid_normalize(char *id, const char *input);
/* The offset of the placeholder stepping that pmucat_cpuid_normalize() added to @id, or 0. */
int pmucat_cpuid_find_stepping_placeholder(const char *id);

/* Writes an id that @patterns match. False if @patterns is empty. */
bool pmucat_cpuid_make_matching_id(char *id, const char *patterns);

#endif
