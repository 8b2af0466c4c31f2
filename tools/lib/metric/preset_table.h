/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Presets: metrics that have the same name on every CPU. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_LIB_METRIC_PRESET_TABLE_H
#define PMUCAT_LIB_METRIC_PRESET_TABLE_H

#include "lib/store/handle.h"

#define PMUCAT_NR_PRESETS	26

/* One way to compute a preset. The first formula whose events the CPU has is used. */
struct pmucat_preset_variant {
	const char *family;         /* as pmucat_get_core_family() returns it; nullptr for any */
	const char *description;    /* without formulas, why the preset is unavailable */
	const char *formulas[4];    /* equivalent, with the event names of different tables */
	const char *required_event; /* the CPU must also have this event; or nullptr */
};

struct pmucat_preset {
	const char *name;
	const char *scale;
	const char *groups;
	const char *description;
	/* Either variants, of which the last is for any family and has no formulas, or a ratio. */
	const struct pmucat_preset_variant *variants;
	const char *numerator;
	const char *denominator;
	const char *threshold;
	const char *next_group; /* the group that breaks it down, if the catalog has none */
	bool is_optional;       /* its group omits it on a CPU where it is unavailable */
};

extern const struct pmucat_preset pmucat_presets[PMUCAT_NR_PRESETS];

#define pmucat_for_each_preset(preset) \
	for (auto preset = pmucat_presets; preset < pmucat_presets + PMUCAT_NR_PRESETS; preset++)

const struct pmucat_preset *pmucat_find_preset(const char *name);

#endif
