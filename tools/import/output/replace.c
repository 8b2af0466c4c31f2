// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Refuses to replace an image if events or CPUs would be lost, except by a newer version. */
#include "core/base/cpuid.h"
#include "import/output/replace.h"
#include "lib/store/image_file.h"

struct replacement {
	struct import *import;
	const struct import_image *image;
	const char *path;
	struct pmucat_catalog *old, *new;

	u32 nr_old; /* events and metrics */
	u32 nr_lost;
	const char *first_lost;
};

static int read_old_catalog(const void *bytes, size_t size, void *context,
			    struct pmucat_error *error)
{
	struct replacement *replacement = context;
	const struct import_image *image = replacement->image;
	struct pmucat_image_options options = {
		.image = bytes, .size = size, .whole_size = size, .depth = PMUCAT_READ_ENTRIES
	};

	if (size == image->size && !memcmp(bytes, image->data, size))
		return 0;
	return pmucat_image_load(&options, &replacement->old, error);
}

static void tally_kept_or_lost(struct replacement *replacement, const char *name, bool is_kept)
{
	replacement->nr_old++;
	if (!is_kept && !replacement->nr_lost++)
		replacement->first_lost = name;
}

static void count_lost_names(struct replacement *replacement)
{
	const struct pmucat_extension *old = replacement->old->extension;
	const struct pmucat_extension *new = replacement->new->extension;
	const struct pmucat_pmu_desc *core = &replacement->new->core;
	const struct pmucat_event *event;

	pmucat_for_each_event(event, &replacement->old->core)
		if (event->role == PMUCAT_LISTED)
			tally_kept_or_lost(replacement, event->name,
					   pmucat_desc_find_entry(core, event->name));
	for (u32 i = 0; old && i < old->nr_entries; i++) {
		struct pmucat_span name = pmucat_span_from_string(old->entries[i].name);

		tally_kept_or_lost(replacement, name.text,
				   new && pmucat_extension_find_entry(new, nullptr, name));
	}
	for (u32 i = 0; old && i < old->nr_metrics; i++) {
		struct pmucat_span name = pmucat_span_from_string(old->metrics[i].name);

		tally_kept_or_lost(replacement, name.text,
				   new && pmucat_extension_find_metric(new, name));
	}
}

bool import_is_newer_table(const struct pmucat_provenance *provenance,
			   const struct pmucat_provenance *other)
{
	if (!pmucat_is_same_table(provenance, other))
		return false;
	/* Image format version 1 has no release field, so such an image counts as older. */
	if (*provenance->release && !*other->release)
		return !pmucat_is_newer_base(other, provenance);
	return pmucat_is_newer_base(provenance, other);
}

static bool is_newer_version(const struct replacement *replacement)
{
	const struct pmucat_catalog *old = replacement->old, *new = replacement->new;

	if (pmucat_is_overlay(new) != pmucat_is_overlay(old) ||
	    !pmucat_is_same_table(&new->provenance, &old->provenance))
		return false;
	/* A user's file has no version. It is an edit if it keeps at least half of the names. */
	if (pmucat_is_overlay(new))
		return replacement->nr_lost <= replacement->nr_old / 2;
	return pmucat_cpuid_patterns_overlap(new->cpus, old->cpus) &&
	       import_is_newer_table(&new->provenance, &old->provenance);
}

static bool find_lost_cpu(const struct replacement *replacement, char pattern[PMUCAT_ID_SIZE])
{
	const char *rest = replacement->old->cpus;

	while (pmucat_cpuid_copy_next_pattern(&rest, pattern))
		if (!pmucat_cpuid_patterns_cover(replacement->new->cpus, pattern))
			return true;
	return false;
}

static int reject_replacement(const struct replacement *replacement, const char *loss)
{
	return import_fail_path(replacement->import, replacement->path, -EEXIST,
				"replacing the image would lose %s; %s", loss,
				replacement->import->options.installed_path ?
					"rename that file to keep both, or give --replace" :
					"give --name another name to keep both, or --replace");
}

static int reject_or_note_replacement(struct replacement *replacement)
{
	const struct pmucat_catalog *old = replacement->old, *new = replacement->new;
	/* Only a newer vendor table may drop CPUs, and not if the user chose them. */
	bool cpus_given = (old->provenance.flags | new->provenance.flags) &
			  (PMUCAT_CPUS_GIVEN | PMUCAT_OVERLAY);
	/* A packaged image stays on disk, and a user's base catalog may override it anyway. */
	bool overrides_packaged = pmucat_file_is_shipped(replacement->path) &&
				  !pmucat_is_overlay(new);
	struct import *import = replacement->import;
	/* An update has already compared the sizes of the vendor tables, and may drop names. */
	bool is_size_checked = import->options.installed_path && !pmucat_is_overlay(old) &&
			       !pmucat_is_overlay(new);
	bool has_metrics = old->extension && old->extension->nr_metrics;
	const char *events = nullptr, *cpus = nullptr;
	char pattern[PMUCAT_ID_SIZE];
	bool is_newer;

	count_lost_names(replacement);
	is_newer = is_newer_version(replacement);
	if (replacement->nr_lost)
		events = import_printf(import, "%u of %u events%s, such as %s",
				       replacement->nr_lost, replacement->nr_old,
				       has_metrics ? " and metrics" : "", replacement->first_lost);
	if (find_lost_cpu(replacement, pattern))
		cpus = import_printf(import, "the CPU %s", pattern);

	if (cpus && !import->options.replace && (!is_newer || cpus_given))
		return reject_replacement(replacement, cpus);
	if (events && !import->options.replace && !is_newer && !overrides_packaged &&
	    !is_size_checked)
		return reject_replacement(replacement, events);

	import_add_note(import, IMPORT_NOTE_REPLACED, new->name, nullptr, nullptr,
			"version %s by version %s%s%s%s%s",
			pmucat_provenance_get_version(&old->provenance),
			pmucat_provenance_get_version(&new->provenance),
			events ? "; the new image lacks " : "", events ?: "",
			cpus ? "; the new image is not for " : "", cpus ?: "");
	if (overrides_packaged && pmucat_is_newer_base(&old->provenance, &new->provenance))
		import_warn_catalog(import, new->name,
				    "the packaged image is newer, and stays active");
	return import->err;
}

int import_check_replacement(struct import *import, const struct import_image *image,
			     const char *path)
{
	struct replacement replacement = { .import = import, .image = image, .path = path };
	struct pmucat_error error;
	int err = pmucat_file_read_with_callback(path, read_old_catalog, &replacement, &error);

	if (import_is_non_image_error(err))
		return 0;
	if (!err && replacement.old)
		err = pmucat_image_load_copy(image->data, image->size, nullptr, &replacement.new,
					     &error);
	if (err)
		import_fail(import, nullptr, err, "%s", error.message);
	else if (replacement.old)
		reject_or_note_replacement(&replacement);
	pmucat_catalog_free(replacement.old);
	pmucat_catalog_free(replacement.new);
	return import->err;
}
