// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Most programs encode a few events and exit. So a new handle encodes lazily: under its lock, from
 * catalogs that are open but incomplete. The first request for anything else completes those and
 * moves them to the handle's set, whose readers take no lock.
 */
#include <fcntl.h>
#include <unistd.h>

#include "core/catalog/aliases.h"
#include "lib/host/pmu_list.h"
#include "lib/store/image_file.h"
#include "lib/store/module_status.h"
#include "lib/store/store.h"
#include "settings.h"

/* A program that encodes more is better served by complete catalogs, which need no lock. */
#define MAX_LAZY_ENCODINGS	32

/* One call of the set's loader. */
struct request {
	struct pmucat *cat;
	struct pmucat_set *set; /* either of the handle's */
	const char *cpu;        /* nullptr for the host */
	bool is_for_all_cpus;
	struct pmucat_error error;
};

static const struct pmucat_host *scan_cpus_once(struct pmucat *cat)
{
	if (!cat->has_cpus)
		pmucat_scan_host_cpus(&cat->host);
	cat->has_cpus = true;
	return &cat->host;
}

static const struct pmucat_host *scan_pmus_once(struct pmucat *cat)
{
	scan_cpus_once(cat);
	if (!cat->has_pmus)
		pmucat_scan_core_pmus(&cat->host);
	cat->has_pmus = true;
	return &cat->host;
}

const struct pmucat_host *pmucat_store_get_cpus(struct pmucat *cat)
{
	pmucat_lock_mutex(&cat->lock);
	scan_cpus_once(cat);
	pmucat_unlock_mutex(&cat->lock);
	return &cat->host;
}

const struct pmucat_host *pmucat_store_get_host(struct pmucat *cat)
{
	pmucat_lock_mutex(&cat->lock);
	scan_pmus_once(cat);
	pmucat_unlock_mutex(&cat->lock);
	return &cat->host;
}

static void free_entry(struct pmucat_store_entry *stored)
{
	pmucat_source_close(&stored->source);
	pmucat_catalog_free(stored->extended);
	free(stored->skips);
	free(stored);
}

/* Adds it to the handle's set if its catalog can be completed. */
static int finish_loading_entry(struct pmucat_store_entry *stored)
{
	int err = pmucat_source_finish_loading(&stored->source, &stored->error);

	if (err)
		return err;
	stored->entry.catalog = stored->source.catalog;
	stored->entry.has_cpu_catalogs = false;
	stored->binding.probe_register = pmucat_store_probe_register;
	pmucat_set_add(&stored->cat->set, &stored->entry);
	return 0;
}

static void end_lazy_encoding(struct pmucat *cat)
{
	struct pmucat_set_entry *entry = cat->incomplete.first, *next;

	/* pmucat_store_encode() reads @is_eager without cat->lock. */
	smp_store_release(&cat->is_eager, true);
	pmucat_set_clear(&cat->incomplete);
	for (; entry; entry = next) {
		next = entry->next;
		if (finish_loading_entry(pmucat_to_store_entry(entry)))
			pmucat_set_add(&cat->incomplete, entry);
	}
	if (cat->incomplete.first)
		return;
	/* A reader that sees the selection sees its candidates complete. */
	smp_store_release(&cat->set.selection, cat->incomplete.selection);
	cat->incomplete.selection = nullptr;
}

/* Opens nothing, and succeeds, if there is no catalog of that name. */
static int open_source(const struct pmucat *cat, const char *name, struct pmucat_source *source,
		       struct pmucat_error *error)
{
	const struct pmucat_builtin *builtin = pmucat_builtin_find(name);
	struct pmucat_snapshot snapshot;
	char path[PATH_MAX];
	int err;

	if (builtin)
		return pmucat_source_open_builtin(source, builtin, error);
	err = pmucat_device_get_image(cat->device, name, PMUCAT_CATALOG_CORE_ONLY, &snapshot,
				      error);
	if (err)
		return err;
	if (snapshot.image)
		return pmucat_source_open_snapshot(source, &snapshot, error);
	if (cat->mode == PMUCAT_KERNEL || !pmucat_file_find_image(cat->path, name, path))
		return 0;
	return pmucat_source_open_file(source, path, name, error);
}

/* Returns 1 if @stored is now in the request's set, and 0 if there is no catalog @name. */
static int open_and_add_catalog(struct request *request, const char *name,
				struct pmucat_store_entry *stored)
{
	struct pmucat *cat = request->cat;
	const struct pmucat_catalog *catalog;
	int err;

	stored->cat = cat;
	stored->source.loader.needs_all = &cat->needs_all;
	err = open_source(cat, name, &stored->source, &stored->error);
	catalog = stored->source.catalog;
	if (err || !catalog)
		return err;

	stored->entry.catalog = catalog;
	/* Scanning the PMUs is slow, and another CPU's catalog needs none. */
	if (pmucat_host_match_cpu_types(scan_cpus_once(cat), catalog->cpus))
		stored->entry.binding = pmucat_bind_to_host(scan_pmus_once(cat), &catalog->core,
							    &stored->binding, nullptr);
	if (request->set == &cat->set)
		err = finish_loading_entry(stored);
	else
		pmucat_set_add(request->set, &stored->entry);
	return err ? err : 1;
}

static int report_bad_image(struct request *request, const struct pmucat_store_entry *stored)
{
	request->error = stored->error;
	if (request->is_for_all_cpus)
		return pmucat_store_skip_bad_image(request->cat, stored->error.code,
						   &request->error);
	return pmucat_remap_image_error(stored->error.code, &request->error);
}

static int load_catalog(struct request *request, const char *name)
{
	const struct pmucat_set_entry *failed;
	struct pmucat_store_entry *stored;
	int result;

	if (pmucat_set_find_name(request->set, name))
		return 0;
	/* The handle may have answered from that image, so another one must not replace it. */
	failed = pmucat_set_find_name(&request->cat->incomplete, name);
	if (failed)
		return report_bad_image(request, pmucat_to_store_entry(failed));

	stored = calloc(1, sizeof(*stored));
	if (!stored)
		return pmucat_fail(&request->error, -ENOMEM, "out of memory for catalog %s", name);
	result = open_and_add_catalog(request, name, stored);
	if (result > 0)
		return 0;
	if (result)
		result = report_bad_image(request, stored);
	free_entry(stored);
	return result;
}

static bool matches_request_cpu(const char *cpus, void *context)
{
	const struct request *request = context;

	if (request->is_for_all_cpus)
		return true;
	if (request->cpu)
		return pmucat_cpuid_matches(cpus, request->cpu);
	return pmucat_host_match_cpu_types(scan_cpus_once(request->cat), cpus);
}

static int load_listed_file(const struct pmucat_listed_file *listed, void *request)
{
	return matches_request_cpu(listed->cpus, request) ? load_catalog(request, listed->name) : 0;
}

static int skip_bad_file(int err, void *context)
{
	struct request *request = context;

	return pmucat_store_skip_bad_image(request->cat, err, &request->error);
}

static int load_matching_catalogs(struct request *request)
{
	struct pmucat_scan scan = {
		.on_file = load_listed_file,
		.on_error = skip_bad_file,
		.matches_cpus = matches_request_cpu,
		.context = request,
		.error = &request->error,
	};
	struct pmucat *cat = request->cat;
	const struct pmucat_set_entry *entry;
	struct pmucat_state state;
	int err = 0;

	for (u32 i = 0; !err && i < PMUCAT_NR_BUILT_IN; i++)
		if (matches_request_cpu(pmucat_builtins[i]->table->cpus, request))
			err = load_catalog(request, pmucat_builtins[i]->table->name);
	/* The module reports only which are for the host, so for another CPU each must be read. */
	for (u32 i = 0; !err && !pmucat_device_get_state(cat->device, nullptr, i, &state); i++)
		if (state.image_size && (request->is_for_all_cpus || request->cpu ||
					 state.flags & PMUCAT_STATE_HOST_CPU))
			err = load_catalog(request, state.name);
	if (!err && cat->mode != PMUCAT_KERNEL)
		err = pmucat_scan_images(cat->path, &scan);
	if (request->is_for_all_cpus)
		return err;
	/* A file that was opened for this CPU may be gone, or be another CPU's now. */
	pmucat_for_each_set_entry(entry, &cat->incomplete)
		if (!err && matches_request_cpu(entry->catalog->cpus, request))
			err = load_catalog(request, entry->catalog->name);
	return err;
}

/* The lazy encoder, the only user of the other set, holds the lock already. */
static void begin_load_request(struct request *request, struct pmucat_set *set, const char *cpu)
{
	struct pmucat *cat = set->owner;

	request->cat = cat;
	request->set = set;
	request->cpu = cpu;
	request->is_for_all_cpus = false;
	if (set != &cat->set)
		return;
	pmucat_lock_mutex(&cat->lock);
	if (!cat->is_eager)
		end_lazy_encoding(cat);
}

static int end_load_request(struct request *request, int err, struct pmucat_error *error)
{
	if (request->set == &request->cat->set)
		pmucat_unlock_mutex(&request->cat->lock);
	else if (err)
		request->cat->needs_all = true;
	if (err && error)
		*error = request->error;
	return err;
}

static bool is_lazy_result_discarded(const struct pmucat_set *set)
{
	const struct pmucat *cat = set->owner;

	return set == &cat->incomplete && cat->needs_all;
}

static int load_by_name(struct pmucat_set *set, const char *name, struct pmucat_error *error)
{
	const struct pmucat_catalog_alias *alias;
	struct pmucat_set_entry *entry;
	struct request request;
	int err;

	if (is_lazy_result_discarded(set))
		return -EAGAIN;
	begin_load_request(&request, set, nullptr);
	err = load_catalog(&request, name);
	alias = pmucat_find_catalog_alias(name, strlen(name));
	if (!err && alias && !pmucat_set_find_name(set, name)) {
		err = load_catalog(&request, alias->catalog);
		entry = pmucat_set_find_name(set, alias->catalog);
		/* So that the directories are searched for @name only once. */
		if (entry)
			pmucat_set_add_name(set, entry, name);
	}
	return end_load_request(&request, err, error);
}

/* Makes the selection for the handle's own CPU, which then never changes. */
static int select_catalogs(struct request *request)
{
	struct pmucat_set *set = request->set;
	const struct pmucat_selection *selection;
	int err;

	if (set->selection)
		return 0;
	err = load_matching_catalogs(request);
	if (err)
		return err;
	selection = pmucat_selection_create(set, set->cpu, scan_cpus_once(request->cat));
	if (!selection)
		return pmucat_fail(&request->error, -ENOMEM, "out of memory for catalog selection");
	/* A reader that sees the selection sees its candidates. */
	smp_store_release(&set->selection, selection);
	return 0;
}

static int load_for_cpu(struct pmucat_set *set, const char *cpu, struct pmucat_error *error)
{
	struct request request;
	int err;

	if (is_lazy_result_discarded(set))
		return -EAGAIN;
	begin_load_request(&request, set, cpu);
	err = cpu == set->cpu ? select_catalogs(&request) : load_matching_catalogs(&request);
	return end_load_request(&request, err, error);
}

int pmucat_store_load_all(struct pmucat *cat, struct pmucat_error *error)
{
	struct request request;
	int err;

	begin_load_request(&request, &cat->set, nullptr);
	request.is_for_all_cpus = true;
	err = cat->has_all ? 0 : load_matching_catalogs(&request);
	cat->has_all = !err;
	return end_load_request(&request, err, error);
}

static int scan_pmu_instances(struct pmucat_set *set, struct pmucat_error *error)
{
	struct pmucat *cat = set->owner;
	struct request request;
	int err = 0;

	if (is_lazy_result_discarded(set))
		return -EAGAIN;
	begin_load_request(&request, set, nullptr);
	cat->instances = cat->instances ?: pmucat_sysfs_scan_all_pmus();
	if (!cat->instances)
		err = pmucat_fail(&request.error, -ENOMEM, "out of memory for the PMU list");
	else if (!set->instances)
		/* A reader that sees the list sees its PMUs. */
		smp_store_release(&set->instances, cat->instances);
	return end_load_request(&request, err, error);
}

/* Sets @stored->extended if @image is the one that it was loaded from, with the extension. */
static int read_extension(const void *image, size_t size, void *context, struct pmucat_error *error)
{
	struct pmucat_store_entry *stored = context;
	const struct pmucat_catalog *core = stored->entry.catalog;
	struct pmucat_image_options options = {
		.image = image,
		.size = size,
		.whole_size = size,
		.name = core->name,
		.depth = PMUCAT_READ_EXTENSION,
	};

	/* The directory has every section's checksum, so the same core means the same image. */
	if (size < core->image_size || memcmp(image, core->image, core->image_size))
		return 0;
	return pmucat_image_load(&options, &stored->extended, error);
}

static int find_and_load_extension(struct pmucat_store_entry *stored, struct pmucat_error *error)
{
	const char *name = stored->entry.catalog->name;
	const struct pmucat *cat = stored->cat;
	struct pmucat_snapshot snapshot;
	char path[PATH_MAX];
	int err;

	err = pmucat_device_get_image(cat->device, name, 0, &snapshot, error);
	if (snapshot.image)
		err = read_extension(snapshot.image, snapshot.size, stored, error);
	free(snapshot.image);
	if (!err && !stored->extended && pmucat_file_find_image(cat->path, name, path))
		err = pmucat_file_read_with_callback(path, read_extension, stored, error);
	if (!err && !stored->extended)
		err = pmucat_fail(error, -EIO,
				  "catalog %s has been replaced or removed since it was opened",
				  name);
	if (err)
		return pmucat_remap_image_error(err, error);
	/* A reader that sees the extension sees its entries. */
	smp_store_release(&stored->entry.extension, stored->extended->extension);
	return 0;
}

static int load_extension_sections(struct pmucat_set *set, const struct pmucat_set_entry *entry,
				   struct pmucat_error *error)
{
	struct request request;
	int err = 0;

	begin_load_request(&request, set, nullptr);
	if (set != &request.cat->set)
		err = pmucat_fail(&request.error, -EAGAIN, "catalog %s is not fully read yet",
				  entry->catalog->name);
	else if (!entry->extension)
		err = find_and_load_extension(pmucat_to_store_entry(entry), &request.error);
	return end_load_request(&request, err, error);
}

static const struct pmucat_set_loader set_loader = {
	.load_named = load_by_name,
	.load_for_cpu = load_for_cpu,
	.list_names = pmucat_store_list_names,
	.find_instances = scan_pmu_instances,
	.load_extension_sections = load_extension_sections,
};

/* The rules for such a value use the whole offcore matrix, or a probe that takes the lock. */
static bool uses_extra_msr(const struct pmucat_encoding *encoding)
{
	return pmucat_is_core_event(encoding) && encoding->desc->nr_registers &&
	       (encoding->config.config1 ||
		pmucat_desc_find_register(encoding->desc, encoding->config.config));
}

bool pmucat_store_encode_lazily(struct pmucat *cat, const char *event,
				struct pmucat_encoding *encoding,
				pmucat_encoding_callback_t *callback, void *context)
{
	bool is_encoded = false;

	pmucat_lock_mutex(&cat->lock);
	if (!cat->is_eager && !cat->needs_all && cat->nr_lazy_encodings++ < MAX_LAZY_ENCODINGS)
		is_encoded = !pmucat_encode_string(&cat->incomplete, cat->incomplete.cpu, event,
						   pmucat_get_capped_strlen(event), encoding,
						   nullptr) &&
			     !uses_extra_msr(encoding);
	if (is_encoded && callback && !cat->needs_all)
		callback(encoding, context);
	is_encoded &= !cat->needs_all;
	pmucat_unlock_mutex(&cat->lock);
	return is_encoded;
}

struct pmucat *pmucat_open_path(enum pmucat_mode mode, const char *cpu, const char *path)
{
	struct pmucat *cat;

	if ((unsigned int)mode > PMUCAT_KERNEL || (cpu && !pmucat_cpuid_is_valid(cpu))) {
		errno = EINVAL;
		return nullptr;
	}
	cat = calloc(1, sizeof(*cat));
	if (!cat)
		return nullptr;

	cat->mode = mode;
	cat->set = (struct pmucat_set){ .loader = &set_loader, .owner = cat };
	cat->incomplete = cat->set;
	pthread_mutex_init(&cat->lock, nullptr);
	cat->device = mode == PMUCAT_LOCAL ? -1 : open(PMUCAT_DEVICE, O_RDONLY | O_CLOEXEC);
	if (cat->device >= 0 || mode != PMUCAT_KERNEL)
		cat->path = strdup(path);
	if (!cat->path) {
		int cause = errno;

		pmucat_close(cat);
		errno = cause;
		return nullptr;
	}
	/* @cpu may be a catalog's name, whose ids are known once it is opened. */
	if (cpu)
		cat->named_cpus = pmucat_set_select_cpu(&cat->incomplete, cpu, cat->cpu_id);
	cat->set.cpu = cat->incomplete.cpu;
	return cat;
}

struct pmucat *pmucat_open_cpu(enum pmucat_mode mode, const char *cpu)
{
	return pmucat_open_path(mode, cpu, secure_getenv("PMUCAT_PATH") ?: PMUCAT_DEFAULT_PATH);
}

struct pmucat *pmucat_open(enum pmucat_mode mode)
{
	return pmucat_open_cpu(mode, nullptr);
}

static void free_catalog_set(struct pmucat_set *set)
{
	for (struct pmucat_set_entry *entry = set->first, *next; entry; entry = next) {
		next = entry->next;
		free_entry(pmucat_to_store_entry(entry));
	}
	free((void *)set->selection);
}

void pmucat_close(struct pmucat *cat)
{
	if (!cat)
		return;
	free_catalog_set(&cat->set);
	free_catalog_set(&cat->incomplete);
	pmucat_sysfs_free_instances(cat->instances);
	if (cat->device >= 0)
		close(cat->device);
	pthread_mutex_destroy(&cat->lock);
	free(cat->path);
	free(cat);
}
