// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: limits-library [CATALOG]
 * Checks the library's limits; or uses every event of CATALOG, and prints how many succeeded.
 */
#include "../common/checks.h"
#include "core/catalog/catalog.h"
#include "pmucat.h"

#define EVENT		"knl::INST_RETIRED.ANY_P"
#define TYPO_COUNT	32

static const char *events[PMUCAT_MAX_PLAN + 1];
static struct pmucat_verdict result;
static struct pmucat_error error;
static struct pmucat *cat;

/* These call the library with that size. They return its errno, or 1 for a wrong result. */

static int encode_string_of_length(size_t length)
{
	static char text[PMUCAT_MAX_IMAGE];
	struct perf_event_attr attr = { };
	int err;

	/* The modifier is last, so that truncation is detected. */
	sprintf(text, "%-*s:u", (int)(length - strlen(":u")), EVENT);
	err = pmucat_encode(cat, text, &attr, &error);
	return err ?: !attr.exclude_kernel;
}

static int schedule_group_of_size(size_t count)
{
	int err = pmucat_fit(cat, events, count, nullptr, &result, &error);

	return err ?: result.answer != PMUCAT_CONFLICT;
}

static int encode_batch_of_size(size_t count)
{
	static struct pmucat_result results[PMUCAT_MAX_BATCH];
	int err = pmucat_encode_batch(cat, events, count, results);

	return err ?: results[PMUCAT_MAX_BATCH - 1].code.config != 0xc0;
}

static int plan_list_of_size(size_t count)
{
	struct pmucat_plan *plan;
	size_t group, size;
	int err = pmucat_plan(cat, events, nullptr, count, nullptr, &plan, &error);

	if (err)
		return err;
	for (group = 0; group < pmucat_plan_groups(plan); group++, count -= size)
		pmucat_plan_group(plan, group, &size);
	pmucat_plan_free(plan);
	return !!count;
}

/* @huge_count exceeds the arguments' size: the library must reject it without reading them. */
static void check_size_limit(const char *description, int (*call)(size_t count), size_t limit,
			     size_t huge_count)
{
	check_eq(0, call(limit), "the library takes %zu %s", limit, description);
	check(call(limit + 1) == -E2BIG && call(huge_count) == -E2BIG,
	      "the library rejects %zu or %zu %s with E2BIG", limit + 1, huge_count, description);
}

static void check_all_size_limits(void)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(events); i++)
		events[i] = EVENT;
	begin_checks();
	check_size_limit("bytes in a string", encode_string_of_length, 1024, PMUCAT_MAX_IMAGE - 1);
	check_size_limit("events in a group", schedule_group_of_size, 64, U32_MAX);
	check_size_limit("events in a batch", encode_batch_of_size, 4096, U32_MAX);
	check_size_limit("events in a plan", plan_list_of_size, 10000, U32_MAX);
	end_checks();
}

/* Uses every entry, but makes only a few of the calls that may scan the whole catalog. */
static void encode_decode_and_schedule_catalog(const struct pmucat_catalog *catalog)
{
	static char texts[PMUCAT_MAX_GROUP][PMUCAT_MAX_STRING];
	static struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	u32 entries = 0, typos = 0, i;
	const struct pmucat_event *entry;
	struct pmucat_spelling names;
	struct pmucat_code config;

	pmucat_for_each_event(entry, &catalog->core) {
		events[0] = texts[0];
		sprintf(texts[0], "%s::%s", catalog->name, entry->name);
		entries += !pmucat_describe(cat, texts[0], &config, &names, nullptr) &&
			   pmucat_decode(cat, catalog->name, config.config, config.config1, matches,
					 ARRAY_SIZE(matches), nullptr) > 0 &&
			   !pmucat_fit(cat, events, 1, nullptr, &result, nullptr);
	}
	texts[0][strlen(texts[0]) - 1] = 'Z';
	for (i = 0; i < TYPO_COUNT; i++)
		typos += pmucat_describe(cat, texts[0], &config, nullptr, &error) == -ENOENT;
	for (i = 0; i < PMUCAT_MAX_GROUP; i++) {
		events[i] = texts[i];
		sprintf(texts[i], "%s/event=0x24,umask=%u,cmask=9/", catalog->name, i);
	}
	printf("%u entries, %u typos, %d match, group %d\n", entries, typos,
	       pmucat_decode(cat, catalog->name, 0xff24, U64_MAX, matches, 1, nullptr),
	       schedule_group_of_size(PMUCAT_MAX_GROUP));
}

int main(int argc, char **argv)
{
	const struct pmucat_catalog *catalog;

	cat = pmucat_open(PMUCAT_LOCAL);
	if (!cat)
		return 1;
	if (argc == 1)
		check_all_size_limits();
	else if (pmucat_catalog(cat, argv[1], &catalog, &error))
		puts(error.message);
	else
		encode_decode_and_schedule_catalog(catalog);
	pmucat_close(cat);
	return 0;
}
