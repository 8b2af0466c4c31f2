// SPDX-License-Identifier: GPL-2.0
#include "safety.h"

static const struct {
	const char *name;
	void (*run)(char **args);
	int nr_args;
	const char *args;
} tests[] = {
	{ .name = "faults", .run = test_injected_faults, .args = "" },
	{ .name = "references", .run = test_open_file_races, .args = "" },
	{ .name = "hotplug", .run = test_hybrid_cpu_hotplug, .args = "" },
	{ .name = "late-faults", .run = test_late_pmu_faults, .args = "" },
	{ .name = "limits", .run = test_module_limits, .args = "" },
	{ .name = "module-faults",
	  .run = test_module_load_faults,
	  .nr_args = 4,
	  .args = "all|rare|configfs FIRST STRIDE TAIL" },
	{ .name = "scale", .run = test_catalog_load_scaling, .args = "" },
	{ .name = "stalls", .run = test_stalled_ioctl_callers, .args = "" },
	{ .name = "stress",
	  .run = test_stress,
	  .nr_args = 2,
	  .args = "MODULE_CYCLES CATALOG_CYCLES" },
};

int main(int argc, char **argv)
{
	size_t i;

	for (i = 0; i < COUNT(tests); i++) {
		if (argc == 2 + tests[i].nr_args && !strcmp(argv[1], tests[i].name)) {
			double start = get_monotonic_seconds();

			begin_checks();
			tests[i].run(argv + 2);
			diag("%s took %.0f s", argv[1], get_monotonic_seconds() - start);
			return end_checks();
		}
	}
	for (i = 0; i < COUNT(tests); i++)
		fprintf(stderr, "usage: safety %s %s\n", tests[i].name, tests[i].args);
	return 2;
}
