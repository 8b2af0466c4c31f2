/* SPDX-License-Identifier: GPL-2.0 */
/* Fixtures for the suites: synthetic catalogs, and a simulated host to load them on. */
#ifndef TESTS_KUNIT_FIXTURES_H
#define TESTS_KUNIT_FIXTURES_H

#include <kunit/test.h>

#include "loader.h"
#include "reconcile.h"

#define POWER9		"0x004e1202"
#define TREE		"/sys/kernel/pmucat/"
#define ALIASES		"/sys/bus/event_source/devices/cpu/events/"

/* A POWER9 catalog. Each letter of @events names one event, and all have @config. */
struct catalog_spec {
	const char *name;
	const char *events;
	u64 config;
	u32 flags;           /* of its provenance */
	const char *release; /* optional, as are the rest */
	const char *source;
	const char *cpus;
};

#define SPEC(catalog_name, event_letters, event_config, ...) \
	((struct catalog_spec){ .name = (catalog_name), .events = (event_letters), \
				.config = (event_config), __VA_ARGS__ })

/* The results are freed when the test ends. */
const void *make_image(struct kunit *test, struct catalog_spec spec, size_t *size);
const struct pmucat_catalog *make_catalog(struct kunit *test, struct catalog_spec spec);

/* Runs the loader on CPUs that report a POWER9 id, until stop_loader_and_remove_pmus(). */
int start_power9_loader(struct kunit *test);
void stop_loader_and_remove_pmus(struct kunit *test);

/* The core PMU "cpu", and a non-core PMU that has the event "a". */
enum test_pmu { CORE_PMU, OTHER_PMU };

/* These wait until the change has been reconciled. */
void register_test_pmu(struct kunit *test, enum test_pmu which);
void unregister_test_pmu(enum test_pmu which);

int load_catalog(struct kunit *test, struct catalog_spec spec);
/* Returns a copy of the catalog's published state, valid until the next call. */
const struct pmucat_state *get_catalog_state(struct kunit *test, const char *name);

bool path_exists(const char *path);
void read_file_line(struct kunit *test, const char *path, char *line, size_t size);
/* Returns the config in an event's file, or -1 if the file does not exist. */
s64 read_event_config(struct kunit *test, const char *path);

#endif
