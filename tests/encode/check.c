// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: encode-check local | kernel | configfs GROUP_DIRECTORY | strings
 * Tests the library, compares the module with it, or prints test strings for the command.
 * SEED in the environment seeds the random strings.
 */
#include "model.h"

#define MAX_PRINTED_FAILURES	5

bool stats_add_case(struct check_stats *stats, bool passed, const char *format, ...)
{
	va_list args;

	stats->nr_cases++;
	if (passed || stats->nr_failures++ >= MAX_PRINTED_FAILURES)
		return passed;
	fputs("# ", stdout);
	va_start(args, format);
	vprintf(format, args);
	va_end(args);
	putchar('\n');
	return false;
}

void stats_report_and_reset(struct check_stats *stats, const char *format, ...)
{
	char description[256];
	va_list args;

	va_start(args, format);
	vsnprintf(description, sizeof(description), format, args);
	va_end(args);
	check(stats->nr_cases && !stats->nr_failures, "%s (%lu of %lu)", description,
	      stats->nr_cases - stats->nr_failures, stats->nr_cases);
	*stats = (struct check_stats){ };
}

struct pmucat *open_handle_or_exit(enum pmucat_mode mode)
{
	struct pmucat *cat = pmucat_open(mode);

	if (cat)
		return cat;
	perror("pmucat_open");
	exit(1);
}

void generate_all_samples(struct pmucat *cat, u32 rounds,
			  void (*callback)(const struct sample *sample, void *context),
			  void *context)
{
	const struct pmucat_catalog *catalogs[PMUCAT_MAX_CATALOGS];
	int count = pmucat_catalogs(cat, catalogs, ARRAY_SIZE(catalogs), nullptr);

	for (int i = 0; i < count; i++)
		model_generate_samples(catalogs[i], rounds, callback, context);
}

int main(int argc, char **argv)
{
	const char *seed = getenv("SEED"), *mode = argc > 1 ? argv[1] : "";

	model_set_seed(seed ? strtoull(seed, nullptr, 0) : 1);
	if (!strcmp(mode, "strings")) {
		print_strings_with_results();
		return 0;
	}
	begin_checks();
	if (!strcmp(mode, "local")) {
		test_tokenizer();
		test_encoding_properties();
		test_lazy_loading();
		test_encodings_errors_and_limits(PMUCAT_LOCAL);
		test_threads_sharing_handle(PMUCAT_LOCAL);
		test_bad_image_skipping();
	} else if (!strcmp(mode, "kernel")) {
		test_ioctls_match_library();
		test_encodings_errors_and_limits(PMUCAT_KERNEL);
		test_threads_sharing_handle(PMUCAT_KERNEL);
	} else if (!strcmp(mode, "configfs") && argc == 3) {
		test_configfs_matches_library(argv[2]);
	} else {
		fputs("usage: encode-check local | kernel | configfs GROUP_DIRECTORY | strings\n",
		      stderr);
		return 2;
	}
	return end_checks();
}
