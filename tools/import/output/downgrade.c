// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Compares the images of an import with the tables that are installed for the same CPUs. */
#include "import/base/cpu_patterns.h"
#include "import/output/replace.h"
#include "lib/store/image_file.h"
#include "pmus/pmus.h"

struct table_size {
	u32 core_events;
	u32 uncore_events;
	u32 metrics;
};

struct search {
	const char *path;
	const struct pmucat_catalog *candidate;
	struct pmucat_catalog *installed;
};

/* A hybrid CPU's images are compared together, as one source gives them all. */
struct comparison {
	struct table_size candidate;
	struct table_size installed;
	const char *installed_version;
	bool is_newer;
};

static void accumulate_table_size(struct table_size *size, const struct pmucat_catalog *catalog)
{
	size->core_events += catalog->core.nr_listed;
	if (catalog->extension) {
		size->uncore_events += catalog->extension->nr_entries;
		size->metrics += catalog->extension->nr_metrics;
	}
}

static u32 count_events(struct table_size size)
{
	return size.core_events + size.uncore_events;
}

/*
 * Two publishers' tables each have names that the other lacks. Metrics decide between them, as
 * those are what one publisher has far more of.
 */
static bool is_smaller_table(struct table_size size, struct table_size other)
{
	if (size.metrics != other.metrics)
		return size.metrics < other.metrics;
	return count_events(size) < count_events(other);
}

static bool loses_too_many_entries(const struct comparison *comparison)
{
	struct table_size candidate = comparison->candidate, installed = comparison->installed;

	if (candidate.core_events < (installed.core_events + 1) / 2)
		return true;
	if (!comparison->is_newer)
		return is_smaller_table(candidate, installed);
	/* Publishers withdraw a few names: from Linux 6.12 to 7.2, up to 6% of a CPU's metrics. */
	return candidate.metrics * 10 < installed.metrics * 9 ||
	       count_events(candidate) * 10 < count_events(installed) * 9;
}

static bool is_newer_catalog(const struct pmucat_catalog *catalog,
			     const struct pmucat_catalog *other)
{
	struct pmucat_provenance provenance = catalog->provenance;
	struct pmucat_provenance other_provenance = other->provenance;

	/* A built-in CPU's uncore events and metrics are an overlay, but have a version. */
	provenance.flags = 0;
	other_provenance.flags = 0;
	return pmucat_is_newer_base(&provenance, &other_provenance) ||
	       import_is_newer_table(&provenance, &other_provenance);
}

static bool is_newer_or_larger(const struct pmucat_catalog *catalog,
			       const struct pmucat_catalog *other)
{
	struct table_size size = { }, other_size = { };

	if (is_newer_catalog(catalog, other) || is_newer_catalog(other, catalog))
		return is_newer_catalog(catalog, other);
	accumulate_table_size(&size, catalog);
	accumulate_table_size(&other_size, other);
	return is_smaller_table(other_size, size);
}

static bool would_replace(const struct pmucat_catalog *candidate,
			  const struct pmucat_catalog *installed)
{
	if (pmucat_is_overlay(candidate))
		return pmucat_is_extension_only(installed) &&
		       !strcmp(candidate->name, installed->name);
	return !pmucat_is_overlay(installed) && (candidate->core.family->any_pmu_name ||
						 !strcmp(candidate->core.pmu, installed->core.pmu));
}

/* An image that cannot be read is active for no CPU, so it does not block an update. */
static int skip_unreadable_file(int err, void *context)
{
	return err == -ENOMEM ? err : 0;
}

static int select_best_installed(const struct pmucat_listed_file *listed, void *context)
{
	struct search *search = context;
	struct pmucat_catalog *catalog;
	char image_path[PATH_MAX];
	int err;

	if (!pmucat_cpuid_patterns_overlap(listed->cpus, search->candidate->cpus) ||
	    !pmucat_file_find_image(search->path, listed->name, image_path))
		return 0;
	err = pmucat_file_read_catalog(image_path, listed->name, &catalog, nullptr);
	if (err)
		return skip_unreadable_file(err, context);
	if (would_replace(search->candidate, catalog) &&
	    (!search->installed || is_newer_or_larger(catalog, search->installed))) {
		pmucat_catalog_free(search->installed);
		search->installed = catalog;
	} else {
		pmucat_catalog_free(catalog);
	}
	return 0;
}

static const char *format_version(struct import *import, const struct pmucat_catalog *catalog)
{
	const char *source = catalog->provenance.source;

	return import_printf(import, "version %s from %.*s",
			     pmucat_provenance_get_version(&catalog->provenance),
			     (int)strcspn(source, ",;"), source);
}

static void compare_with_installed(struct import *import, const struct import_image *image,
				   const char *path, struct comparison *comparison)
{
	struct search search = { .path = path };
	struct pmucat_error error;
	struct pmucat_scan scan = {
		.on_file = select_best_installed,
		.on_error = skip_unreadable_file,
		.context = &search,
		.error = &error,
	};
	struct pmucat_catalog *candidate;

	if (pmucat_image_load_copy(image->data, image->size, nullptr, &candidate, &error)) {
		import_fail(import, nullptr, error.code, "%s", error.message);
		return;
	}
	search.candidate = candidate;
	if (pmucat_scan_images(path, &scan)) {
		import_fail(import, nullptr, -ENOMEM, "out of memory for the images in %s", path);
	} else if (search.installed && is_newer_catalog(search.installed, candidate)) {
		import_fail(import, nullptr, -EALREADY,
			    "catalog %s, %s, is older than the installed %s", candidate->name,
			    format_version(import, candidate),
			    format_version(import, search.installed));
	} else if (search.installed) {
		accumulate_table_size(&comparison->candidate, candidate);
		accumulate_table_size(&comparison->installed, search.installed);
		comparison->installed_version = format_version(import, search.installed);
		comparison->is_newer |= is_newer_catalog(candidate, search.installed);
	}
	pmucat_catalog_free(search.installed);
	pmucat_catalog_free(candidate);
}

int import_check_downgrade(struct import *import, const char *path)
{
	struct comparison comparison = { };

	import_for_each(image, import->images)
		if (!import->err)
			compare_with_installed(import, image, path, &comparison);
	if (import->err || !loses_too_many_entries(&comparison))
		return import->err;
	return import_fail(import, nullptr, -EALREADY,
			   "the new event table has %u core events, %u uncore events and %u metrics; the installed one, %s, has %u, %u and %u",
			   comparison.candidate.core_events, comparison.candidate.uncore_events,
			   comparison.candidate.metrics, comparison.installed_version,
			   comparison.installed.core_events, comparison.installed.uncore_events,
			   comparison.installed.metrics);
}

bool import_has_larger_built_in(struct import *import)
{
	bool is_larger = false;

	import_for_each(image, import->images) {
		const struct pmucat_catalog *table = import_find_builtin(image->cpus);
		struct pmucat_catalog *built_in;
		struct pmucat_error error;

		if (!table)
			continue;
		if (pmucat_builtin_load(pmucat_builtin_find(table->name), &built_in, &error)) {
			import_fail(import, nullptr, error.code, "%s", error.message);
			break;
		}
		is_larger |= built_in->core.nr_listed > image->nr_events;
		pmucat_catalog_free(built_in);
	}
	return is_larger;
}
