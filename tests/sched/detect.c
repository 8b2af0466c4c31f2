// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>

#include "detect.h"

struct pmucat *open_handle_and_detect_counters(const char *name, struct pmucat_conditions *options)
{
	struct pmucat *cat = pmucat_open(PMUCAT_LOCAL);
	const struct pmucat_catalog *catalog;
	int detected = -1;

	if (cat && !pmucat_catalog(cat, name, &catalog, nullptr))
		detected = pmucat_detect(catalog, options);
	if (detected < 0 || !(detected & PMUCAT_DETECTED_COUNTERS)) {
		fprintf(stderr, "the counters of %s cannot be detected on this host\n", name);
		exit(1);
	}
	return cat;
}
