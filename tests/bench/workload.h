/* SPDX-License-Identifier: GPL-2.0 */
/* The libpfm4 side of the benchmark; a separate file, as its headers clash with the kernel's. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <stddef.h>

struct workload_ops {
	bool (*accepts)(const char *event);
	/* Optional, if libpfm4 has other event names: pmucat's name for @config, or nullptr. */
	char *(*decode_name)(unsigned long long config);
};

/* Initializes libpfm4 for @pmu. Returns the number of its names that pmucat also has. */
size_t workload_init(const char *pmu, const struct workload_ops *ops);

/* Generates a random event: one in ten is misspelled, and four in ten have modifiers. */
void workload_generate_string_pair(char **pfm_string, char **pmucat_string);

bool workload_libpfm4_can_encode(const char *event);

#endif
