// SPDX-License-Identifier: GPL-2.0
/* Tests the importer, and the image writer against the reader. Writes ./site.json. */
#include "../common/checks.h"
#include "core/image/image.h"
#include "import/import.h"
#include "import/output/image.h"
#include "pmus/pmus.h"

static const char site[] =
	"[{\"EventName\": \"MINE.ALL\", \"EventCode\": \"0x1c7\", \"UMask\": \"0x3\",\n"
	"  \"BriefDescription\": \"Mine\", \"Errata\": \"Z1\"}]";

static int import_site_json_prefix(struct import *import, size_t size)
{
	static const char *const cpus[] = { "AuthenticAMD-25-11" };
	FILE *file = fopen("site.json", "we");

	if (!file || fwrite(site, 1, size, file) != size || fclose(file))
		check(false, "site.json is written: %m");
	*import = (struct import){ .options = { .cpus = cpus, .nr_cpus = 1 } };
	return import_from_path(import, "site.json");
}

static void test_truncated_files(void)
{
	struct import import;
	size_t size, error_count = 0;

	for (size = 0; size < strlen(site); size++) {
		error_count += import_site_json_prefix(&import, size) && !import.images &&
			       !strncmp(import.message, "site.json:", strlen("site.json:"));
		import_free(&import);
	}
	check(error_count == strlen(site),
	      "a file truncated at any offset is refused, and the error names the file");
}

static bool is_image_rejected(const void *image, size_t size)
{
	struct pmucat_catalog *catalog;
	struct pmucat_error error;

	if (pmucat_image_load_copy(image, size, nullptr, &catalog, &error))
		return *error.message;
	pmucat_catalog_free(catalog);
	return false;
}

static void test_truncated_and_corrupt_images(u8 *image, size_t size)
{
	size_t i, rejected_count = 0;

	check(!is_image_rejected(image, size), "the importer builds a valid image");
	for (i = 0; i < size; i++)
		rejected_count += is_image_rejected(image, i);
	check(rejected_count == size, "an image truncated at any offset is refused");
	for (rejected_count = 0, i = 0; i < size * 8; i++) {
		image[i / 8] ^= BIT(i % 8);
		rejected_count += is_image_rejected(image, size);
		image[i / 8] ^= BIT(i % 8);
	}
	check(rejected_count == size * 8, "an image with any one bit changed is refused");
}

static bool are_strings_equal(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static bool are_events_equal(const struct pmucat_event *a, const struct pmucat_event *b)
{
	return are_strings_equal(a->name, b->name) && are_strings_equal(a->topic, b->topic) &&
	       are_strings_equal(a->description, b->description) &&
	       are_strings_equal(a->errata, b->errata) && a->config == b->config &&
	       a->config1 == b->config1 && a->flags == b->flags && a->role == b->role &&
	       a->offcore == b->offcore;
}

static bool have_equal_events_and_synonyms(const struct pmucat_catalog *a,
					   const struct pmucat_catalog *b)
{
	bool is_equal = a->core.nr_events == b->core.nr_events &&
			a->core.nr_synonyms == b->core.nr_synonyms;
	u32 i;

	for (i = 0; is_equal && i < a->core.nr_events; i++)
		is_equal = are_events_equal(&a->core.events[i], &b->core.events[i]);
	for (i = 0; is_equal && i < a->core.nr_synonyms; i++)
		is_equal = are_strings_equal(a->core.synonyms[i].name, b->core.synonyms[i].name) &&
			   are_strings_equal(a->core.synonyms[i].target,
					     b->core.synonyms[i].target);
	return is_equal;
}

static void test_image_round_trip(const struct pmucat_builtin *builtin)
{
	struct pmucat_catalog *original, *copy = nullptr;
	struct pmucat_error error;
	size_t size;
	void *image;
	int err;

	if (pmucat_builtin_load(builtin, &original, &error))
		abort();
	/* Only a built-in catalog may have several aliases. */
	original->alias = "other";
	size = import_write_image(original, nullptr);
	image = malloc(size);
	if (!image)
		abort();
	import_write_image(original, image);
	err = pmucat_image_load_copy(image, size, nullptr, &copy, &error);
	if (original->core.family->built_in_only)
		check(err == -EINVAL, "no image may claim the rules of %s", original->name);
	else
		check(!err && have_equal_events_and_synonyms(original, copy) &&
			      are_strings_equal(copy->alias, "other"),
		      "an image holds every entry of %s", original->name);
	pmucat_catalog_free(copy);
	pmucat_catalog_free(original);
	free(image);
}

int main(void)
{
	struct import import;
	int i;

	begin_checks();
	test_truncated_files();
	if (import_site_json_prefix(&import, strlen(site))) {
		diag("%s", import.message);
		return 1;
	}
	test_truncated_and_corrupt_images((u8 *)import.images->data, import.images->size);
	import_free(&import);
	for (i = 0; i < PMUCAT_NR_BUILT_IN; i++)
		test_image_round_trip(pmucat_builtins[i]);
	return end_checks();
}
