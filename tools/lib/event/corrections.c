// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: COMPLEX_MACRO: these macros stand for several initializers. */
/* checkpatch: MACRO_ARG_REUSE: their arguments are constants. */
#include "lib/event/corrections.h"

/* Umask bits 0 to 3 select operations, and bits 5 to 7 the type, as in libpfm4 and LIKWID. */
#define ZEN_FLOP_TYPE(type, wrong_umask, umask)					\
	{ .name = "fp_ret_sse_avx_ops." type "_flops",				\
	  .wrong_config = (wrong_umask) << 8 | 0x03, .config = (umask) << 8 | 0x03,	\
	  .reason = "the vendor table's unit mask selects no operation" }

/* The table truncates libpfm4's codes to 32 bits, which drops the threshold's start and stop. */
#define POWER8_THRESHOLD(event, control, code)						\
	{ .name = (event), .wrong_config = (code), .config = (u64)(control) << 32 | (code),	\
	  .reason = "the vendor's event code lacks the threshold counter's start and stop events" }
#define POWER8_THRESHOLDS(cycles, code)					\
	POWER8_THRESHOLD("PM_L1MISS_LAT_EXC_" #cycles, 0x67, code),	\
	POWER8_THRESHOLD("PM_RC_LIFETIME_EXC_" #cycles, 0xde, code)

static const struct pmucat_correction corrections[] = {
	/* Skylake-X and Cascade Lake. The tables of later CPUs have the right code. */
	{ .name = "FP_ARITH_INST_RETIRED.8_FLOPS",
	  .cpu_id = "GenuineIntel-6-55",
	  .wrong_config = 0x18c7,
	  .config = 0x60c7,
	  .reason = "the vendor table gives the event the unit mask of 4_FLOPS" },

	ZEN_FLOP_TYPE("bfloat16", 0x20, 0x2f),
	ZEN_FLOP_TYPE("scalar_single", 0x40, 0x4f),
	ZEN_FLOP_TYPE("packed_single", 0x60, 0x6f),
	ZEN_FLOP_TYPE("scalar_double", 0x80, 0x8f),
	ZEN_FLOP_TYPE("packed_double", 0xa0, 0xaf),
	/* Zen 6's table also gives these two the type of packed_double. */
	ZEN_FLOP_TYPE("scalar_half", 0xa0, 0xcf),
	ZEN_FLOP_TYPE("packed_half", 0xa0, 0xef),

	POWER8_THRESHOLDS(32, 0x200201e6),
	POWER8_THRESHOLDS(256, 0x200101e8),
	POWER8_THRESHOLDS(1024, 0x200301ea),
	POWER8_THRESHOLDS(2048, 0x200401ec),
};

const struct pmucat_correction *pmucat_find_correction(const char *name, u64 wrong_config)
{
	for (size_t i = 0; i < ARRAY_SIZE(corrections); i++)
		if (wrong_config == corrections[i].wrong_config &&
		    !strcasecmp(name, corrections[i].name))
			return &corrections[i];
	return nullptr;
}

bool pmucat_has_corrected_name(struct pmucat *cat, const char *text)
{
	struct pmucat_encoding encoding;

	for (size_t i = 0; i < ARRAY_SIZE(corrections); i++) {
		const struct pmucat_correction *correction = &corrections[i];

		if (!strcasestr(text, correction->name) ||
		    pmucat_encode_local(cat, text, &encoding, nullptr) ||
		    encoding.event_type != PMUCAT_EVENT_TYPE_CATALOG || !encoding.event)
			continue;
		if (encoding.event->config == correction->config &&
		    (!correction->cpu_id ||
		     strstr(encoding.desc->catalog->cpus, correction->cpu_id)))
			return true;
	}
	return false;
}
