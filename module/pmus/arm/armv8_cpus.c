// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The built-in Arm catalogs, which share the architected events. */
/* checkpatch: SPLIT_STRING: the included table is a list of string literals. */
/* checkpatch: TRAILING_SEMICOLON: one pass over the table declares structure members. */
/* checkpatch: COMPLEX_MACRO: an entry expands to items of a list. */
/* checkpatch: MACRO_ARG_UNUSED: each pass over the table takes other columns. */
#include "pmus/arm/armv8.h"
#include "pmus/common/families.h"

/* The codes and the text as constants, so that a CPU's entry can refer to them without a copy. */
#define EVENT(name, code, topic, description) ARCHITECTED_##name = (code),
enum {
#include "pmus/arm/armv8_events.h"
};

#undef EVENT
#define EVENT(name, code, topic, description) char name##_text[sizeof(topic "\0" description)];
static const struct shared_strings {
	char reserved; /* offset 0 means none */
#include "pmus/arm/armv8_events.h"
} architected = {
#undef EVENT
#define EVENT(name, code, topic, description) .name##_text = topic "\0" description,
#include "pmus/arm/armv8_events.h"
};

#undef EVENT
#define ARCHITECTED_ERRATUM(name, erratum)				\
	ENTRY(#name, "", "", erratum, .config = ARCHITECTED_##name,	\
	      .shared_offset = offsetof(struct shared_strings, name##_text))
#define ARCHITECTED(name)			ARCHITECTED_ERRATUM(name, "")
#define EVENT(name, code, topic, description) ENTRY(name, topic, description, "", .config = (code))

#define ENTRY PMUCAT_ENTRY_STRINGS
static const char kunpeng920_strings[] =
#include "pmus/arm/kunpeng920_events.h"
	"";

static const char ampereonex_strings[] =
#include "pmus/arm/ampereonex_events.h"
	"";

#undef ENTRY
#define ENTRY PMUCAT_ENTRY_RECORD
static const struct pmucat_builtin_record kunpeng920_records[] = {
#include "pmus/arm/kunpeng920_events.h"
};

static const struct pmucat_builtin_record ampereonex_records[] = {
#include "pmus/arm/ampereonex_events.h"
};

static const struct pmucat_catalog kunpeng920 = {
	.name = "kunpeng920",
	.alias = "arm_kunpeng",
	.title = "HiSilicon Kunpeng 920",
	.cpus = "0x0000000048?fd01?",
	.provenance = BUILT_IN_FROM("libpfm4"),
	.core = {
		.pmu = ARMV8_PMU_NAME,
		.family = &pmucat_armv8_family,
		.flags = PMUCAT_DESC_LONG_CHAINS,
		.counters = 12,
		.fields = pmucat_armv8_fields,
		.nr_fields = ARMV8_NR_FIELDS,
	},
};

static const struct pmucat_catalog ampereonex = {
	.name = "ampereonex",
	.title = "Ampere AmpereOneX",
	.cpus = "0x00000000c0?fac4?",
	.provenance = BUILT_IN_FROM("Linux"),
	.core = {
		.pmu = ARMV8_PMU_NAME,
		.family = &pmucat_armv8_family,
		.flags = PMUCAT_DESC_COUNTERS_ASSUMED,
		.counters = ARMV8_DEFAULT_COUNTERS,
		.fields = pmucat_armv8_fields,
		.nr_fields = ARMV8_NR_FIELDS,
	},
};

const struct pmucat_builtin pmucat_kunpeng920 = {
	.table = &kunpeng920,
	.records = kunpeng920_records,
	.nr_records = ARRAY_SIZE(kunpeng920_records),
	.strings = kunpeng920_strings,
	.shared_strings = (const char *)&architected,
};

const struct pmucat_builtin pmucat_ampereonex = {
	.table = &ampereonex,
	.records = ampereonex_records,
	.nr_records = ARRAY_SIZE(ampereonex_records),
	.strings = ampereonex_strings,
	.shared_strings = (const char *)&architected,
};
