/* SPDX-License-Identifier: GPL-2.0 */
/* The clients that stress.c runs while it loads and unloads the module and a catalog. */
#ifndef PMUCAT_SAFETY_STRESS_H
#define PMUCAT_SAFETY_STRESS_H

#include "safety.h"

/* The catalog has two versions, with the same names and different codes. */
#define RACE		"race"
#define RACE_EVENTS	8
#define VERSION_CODE(n)	(0x80 + (n))

/* An operation returns the catalog version that it saw, or one of these. */
enum outcome { SUCCEEDED = 2, REJECTED, WRONG };

/* What an operation needs to succeed. Without it, and with no change under way, it must fail. */
enum requirement { NEEDS_CATALOG, NEEDS_MODULE, NONDETERMINISTIC };

struct client {
	const char *name;
	int (*run)(void);
	enum requirement requirement;
	bool is_root;
	bool pins_module;
	bool never_rejected;
	bool survives_replacement;
};

extern const struct client clients[];
extern const size_t nr_clients;
extern struct image versions[2];

void make_client_images(void);

#endif
