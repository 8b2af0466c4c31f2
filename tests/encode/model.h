/* SPDX-License-Identifier: GPL-2.0 */
/* Generates random events, their expected encodings by the hardware's rules, and their strings. */
#ifndef TESTS_ENCODE_MODEL_H
#define TESTS_ENCODE_MODEL_H

#include "../common/checks.h"
#include "lib/store/handle.h"

#define MAX_WORDS	12
#define STRING_SIZE	(PMUCAT_MAX_STRING + 1)

struct modifier {
	const char *name;
	const char *alias; /* or nullptr */
	u64 value;
	bool is_flag; /* may be written without its value */
};

struct sample {
	const struct pmucat_catalog *catalog;
	char event[PMUCAT_MAX_EVENT_NAME + 1];
	const char *umasks[MAX_WORDS];
	struct modifier modifiers[MAX_WORDS];
	u32 nr_umasks;
	u32 nr_modifiers;
	char levels[4];
	int error;               /* the expected result of encoding */
	struct pmucat_code code; /* the expected config, except for the type */
};

enum syntax { SYNTAX_LIBPFM4, SYNTAX_VENDOR, SYNTAX_PERF, SYNTAX_RAW, NR_SYNTAXES };

void model_set_seed(u64 seed);
u64 model_get_random(u64 limit);

static inline bool has_chance_one_in(u64 count)
{
	return !model_get_random(count);
}

/*
 * Calls @callback @rounds times for each countable event of @catalog: first unmodified, then with
 * random umasks, modifiers and levels. Then for each offcore register, request and response.
 */
void model_generate_samples(const struct pmucat_catalog *catalog, u32 rounds,
			    void (*callback)(const struct sample *sample, void *context),
			    void *context);

/* Formats @sample with random letter case, spaces, order and number bases. */
void model_format_sample(const struct sample *sample, enum syntax syntax, char string[STRING_SIZE]);
/* Inserts a typo, which may leave the string valid. */
void model_add_typo(char string[STRING_SIZE]);

/* check.c */

/* Counts the cases of one check. The first few failures are printed. */
struct check_stats {
	unsigned long nr_cases;
	unsigned long nr_failures;
};

__printf(3, 4) bool stats_add_case(struct check_stats *stats, bool passed, const char *format, ...);
/* Prints "ok" or "not ok", and resets @stats. A check without cases fails. */
__printf(2, 3) void stats_report_and_reset(struct check_stats *stats, const char *format, ...);
struct pmucat *open_handle_or_exit(enum pmucat_mode mode);
/* Calls model_generate_samples() for all the catalogs of @cat. */
void generate_all_samples(struct pmucat *cat, u32 rounds,
			  void (*callback)(const struct sample *sample, void *context),
			  void *context);

void test_tokenizer(void);
void test_encoding_properties(void);
void test_lazy_loading(void);
void test_encodings_errors_and_limits(enum pmucat_mode mode);
void test_threads_sharing_handle(enum pmucat_mode mode);
void test_bad_image_skipping(void);
void test_ioctls_match_library(void);
void test_configfs_matches_library(const char *group);
void print_strings_with_results(void);

#endif
