/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Converts CPU ids and mapfile regular expressions to patterns, and PMU names to core types. */
/* checkpatch: MACRO_ARG_REUSE: the argument is always a plain pointer */
#ifndef PMUCAT_IMPORT_BASE_CPU_PATTERNS_H
#define PMUCAT_IMPORT_BASE_CPU_PATTERNS_H

#include "core/base/cpuid.h"
#include "import/base/context.h"
#include "pmus/x86/x86_cpus.h"

#define IMPORT_PATTERNS_SIZE	(PMUCAT_MAX_TEXT + 1)

enum import_arch {
	IMPORT_ARCH_UNKNOWN,
	IMPORT_ARCH_X86,
	IMPORT_ARCH_ARM,
	IMPORT_ARCH_POWER,
	IMPORT_ARCH_RISCV,
	IMPORT_ARCH_S390,
};

/* Infers the architecture from the syntax of the first of @patterns. */
enum import_arch import_cpus_to_arch(const char *patterns);

#define import_append_pattern(patterns, format, ...) \
	pmucat_text_printf(patterns, "%s" format, (patterns)->length ? " " : "", __VA_ARGS__)

/* The pattern matches every variant and revision of @midr. */
const char *import_midr_to_pattern(struct import *import, u64 midr);

/* Returns nullptr if @id is not a valid CPU id. */
const char *import_cpu_id_to_pattern(struct import *import, const char *id);

/* Appends patterns that match the same ids as @regex. Returns nullptr or an error message. */
const char *import_expand_regex(const char *regex, struct pmucat_text *patterns);

const struct pmucat_catalog *import_find_builtin(const char *cpus);

/* Returns the enum pmucat_x86_pmu that the Unit @unit names, or -ENOENT for an uncore PMU. */
int import_unit_to_core_pmu(const char *unit);

#endif
