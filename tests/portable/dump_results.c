// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: portable-dump-results DIRECTORY
 * Prints the library's results for each event of each catalog, and writes the catalogs
 * into DIRECTORY as images. Both must be the same on every architecture.
 */
#include <limits.h>

#include "import/output/image.h"
#include "lib/store/handle.h"

#define GROUP_SIZE	4

static struct pmucat *cat;
static struct pmucat_error error;

static void print_encoding_and_decoding(const char *event)
{
	struct pmucat_spelling names;
	struct pmucat_match match;
	struct pmucat_code config;

	if (pmucat_describe(cat, event, &config, &names, &error)) {
		printf("%s: %d at %u+%u: %s\n", event, error.code, error.offset, error.length,
		       error.message);
		return;
	}
	if (pmucat_decode(cat, names.catalog, config.config, config.config1, &match, 1, &error) < 0)
		strscpy(match.event, error.message, sizeof(error.message));
	printf("%s: %#llx %#llx %#x %s %s %s\n", event, config.config, config.config1, config.flags,
	       names.name, names.perf, match.event);
}

static void print_schedule_result(const char *const *events, u32 flags)
{
	struct pmucat_conditions options = { .flags = flags };
	static struct pmucat_verdict result;
	u32 i;

	if (pmucat_fit(cat, events, GROUP_SIZE, &options, &result, &error)) {
		puts(error.message);
		return;
	}
	printf("status %u of %#llx: %s\n", result.answer, result.conflict, result.message);
	for (i = 0; i < result.count; i++)
		printf("\t%u %#llx %s\n", result.events[i].input, result.events[i].code.config,
		       result.events[i].counter);
}

static void print_catalog_results(const struct pmucat_catalog *catalog)
{
	char names[GROUP_SIZE][PMUCAT_NAME_SIZE], modified[PMUCAT_MAX_STRING];
	const char *events[GROUP_SIZE];
	u32 i;

	for (i = 0; i < catalog->core.nr_events; i++) {
		const struct pmucat_field *field =
			&catalog->core.fields[i % catalog->core.nr_fields];
		char *name = names[i % GROUP_SIZE];

		snprintf(name, sizeof(*names), "%s::%s", catalog->name,
			 catalog->core.events[i].name);
		events[i % GROUP_SIZE] = name;
		print_encoding_and_decoding(name);
		/* A field's highest value has the bits that 32-bit arithmetic would lose. */
		snprintf(modified, sizeof(modified), "%s:%s=%llu:u", name, field->name,
			 pmucat_field_get_max(field));
		print_encoding_and_decoding(modified);
		if (i >= GROUP_SIZE - 1)
			print_schedule_result(events,
					      i & (PMUCAT_FIT_SMT_OFF | PMUCAT_FIT_WATCHDOG));
	}
}

static bool write_catalog_image_file(const struct pmucat_catalog *catalog, const char *directory)
{
	static u8 image[PMUCAT_MAX_IMAGE];
	struct pmucat_catalog copy = *catalog;
	char path[PATH_MAX];
	FILE *file;

	if (catalog->core.family->built_in_only)
		return true;
	/* A built-in catalog may have two aliases, and an image only one. */
	copy.alias = nullptr;
	snprintf(path, sizeof(path), "%s/copy-%s.pmucat", directory, catalog->name);
	file = fopen(path, "we");
	return file && fwrite(image, import_write_image(&copy, image), 1, file) & !fclose(file);
}

int main(int argc, char **argv)
{
	const struct pmucat_catalog *catalogs[PMUCAT_MAX_CATALOGS];
	int count, i;

	cat = argc == 2 ? pmucat_open(PMUCAT_LOCAL) : nullptr;
	count = cat ? pmucat_catalogs(cat, catalogs, ARRAY_SIZE(catalogs), &error) : -1;
	for (i = 0; i < count && i < (int)ARRAY_SIZE(catalogs); i++) {
		/* Under qemu-user the host's CPU differs, so its driver must not matter. */
		pmucat_set_find_name(&cat->set, catalogs[i]->name)->binding = nullptr;
		print_catalog_results(catalogs[i]);
		if (!write_catalog_image_file(catalogs[i], argv[1]))
			break;
	}
	if (i != count)
		fprintf(stderr, "%s\n", count < 0 ? error.message : strerror(errno));
	pmucat_close(cat);
	return i != count;
}
