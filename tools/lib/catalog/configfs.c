// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Loads and unloads catalogs, and requests aliases, through the module's configfs directory. */
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/host/cpu_pmu.h"
#include "lib/store/image_file.h"
#include "lib/store/ioctl.h"
#include "lib/store/store.h"
#include "lib/util/array.h"

#define CONFIGFS	"/sys/kernel/config/pmucat"
#define CATALOGS	CONFIGFS "/catalogs"
#define ALIASES		CONFIGFS "/aliases"

struct batch_item {
	const struct pmucat_catalog *catalog;
	struct pmucat_snapshot previous; /* has no image if the catalog was not loaded */
	bool is_changed;
};

/* Catalogs that are loaded all or none. */
struct batch {
	struct pmucat *cat;
	struct pmucat_error *error;
	size_t count;
	struct batch_item *items;
};

static int check_configfs_access(const struct pmucat *cat, struct pmucat_error *error)
{
	if (cat->device < 0)
		return pmucat_fail(error, -ENXIO,
				   "the kernel module is not loaded; run 'modprobe pmucat'");
	if (!access(CATALOGS, W_OK))
		return 0;
	if (errno == ENOENT)
		return pmucat_fail(error, -ENXIO, "configfs is not mounted; run '%s'",
				   "mount -t configfs none /sys/kernel/config");
	return pmucat_fail(error, -EACCES, "only root can write to " CONFIGFS);
}

/* Uses one write(), as configfs takes quadratic time for many. */
static int write_attribute(const char *name, const char *file, const void *data, size_t size)
{
	char path[PATH_MAX];
	ssize_t written;
	int fd, err;

	snprintf(path, sizeof(path), CATALOGS "/%s/%s", name, file);
	fd = open(path, O_WRONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;
	written = write(fd, data, size);
	err = written < 0 ? -errno : -EIO;
	close(fd);
	return (size_t)written == size ? 0 : err;
}

static int remove_directory(const char *parent, const char *name, struct pmucat_error *error)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s", parent, name);
	return rmdir(path) ? pmucat_fail(error, -errno, "cannot remove %s: %m", path) : 0;
}

static int upload_image(const char *name, const void *image, size_t size,
			struct pmucat_error *error)
{
	char path[PATH_MAX], reason[PMUCAT_MESSAGE_SIZE];
	bool is_new;
	int err;

	snprintf(path, sizeof(path), CATALOGS "/%s", name);
	is_new = !mkdir(path, 0755);
	if (!is_new && errno != EEXIST)
		return pmucat_fail(error, -errno, "cannot create %s: %m", path);

	err = write_attribute(name, "image", image, size);
	if (!err)
		err = write_attribute(name, "live", "1", 1);
	if (!err)
		return 0;
	if (!pmucat_read_first_line(reason, sizeof(reason), "%s/error", path) || !*reason)
		strscpy(reason, strerrordesc_np(-err), sizeof(reason));
	if (is_new)
		rmdir(path);
	return pmucat_fail(error, err, "cannot load catalog %s: %s", name, reason);
}

static int load_catalog_if_changed(struct batch *batch, struct batch_item *item)
{
	const struct pmucat_catalog *catalog = item->catalog;
	int err = pmucat_device_get_snapshot(batch->cat->device, catalog->name, 0, &item->previous,
					     batch->error);

	if (err && err != -ENODEV)
		return err;
	if (!catalog->image || (!err && pmucat_snapshot_has_image(&item->previous, catalog->image,
								  catalog->image_size)))
		return 0;
	err = upload_image(catalog->name, catalog->image, catalog->image_size, batch->error);
	item->is_changed = !err;
	return err;
}

static void roll_back_catalog(const struct batch *batch, const struct batch_item *item)
{
	const char *name = item->catalog->name;
	struct pmucat_text text;
	int err;

	if (item->previous.image)
		err = upload_image(name, item->previous.image, item->previous.state.image_size,
				   nullptr);
	else
		err = remove_directory(CATALOGS, name, nullptr);
	if (err && batch->error) {
		text = pmucat_error_begin_append(batch->error);
		pmucat_text_printf(&text, "; the rollback of catalog %s failed", name);
	}
}

static int load_batch(struct batch *batch, pmucat_state_visit_t *callback, void *context)
{
	struct pmucat_state state;
	int err = 0;
	size_t i;

	for (i = 0; !err && i < batch->count; i++)
		err = load_catalog_if_changed(batch, &batch->items[i]);
	while (err && i--)
		if (batch->items[i].is_changed)
			roll_back_catalog(batch, &batch->items[i]);
	for (i = 0; i < batch->count; i++) {
		if (!err && callback &&
		    !pmucat_device_get_state(batch->cat->device, batch->items[i].catalog->name, 0,
					     &state))
			callback(&state, context);
		free(batch->items[i].previous.image);
	}
	return err;
}

static bool batch_has_catalog(const struct batch *batch, const char *name)
{
	for (size_t i = 0; i < batch->count; i++)
		if (!strcmp(batch->items[i].catalog->name, name))
			return true;
	return false;
}

static int add_catalog_to_batch(struct batch *batch, const struct pmucat_catalog *catalog)
{
	if (batch_has_catalog(batch, catalog->name))
		return pmucat_fail(batch->error, -EINVAL, "two catalog images are named %s",
				   catalog->name);
	if (!pmucat_array_grow(&batch->items, batch->count, 1))
		return pmucat_fail(batch->error, -ENOMEM, "out of memory for the list of images");
	batch->items[batch->count++] = (struct batch_item){ .catalog = catalog };
	return 0;
}

static int add_image_file(struct batch *batch, const char *file)
{
	struct pmucat_catalog *catalog;
	char buffer[NAME_MAX + 1];
	const char *name = pmucat_file_get_basename(file, buffer) ? buffer : nullptr;
	int err = name ? pmucat_file_validate_basename(file, name, batch->error) : 0;

	if (!err)
		err = pmucat_file_read_catalog(file, name, &catalog, batch->error);
	if (err)
		return err;
	err = add_catalog_to_batch(batch, catalog);
	if (err)
		pmucat_catalog_free(catalog);
	return err;
}

int pmucat_load(struct pmucat *cat, const char *const *files, size_t count,
		pmucat_state_visit_t *callback, void *context, struct pmucat_error *error)
{
	struct batch batch = { .cat = cat, .error = error };
	int err;

	if (count > PMUCAT_MAX_CATALOGS)
		return pmucat_fail(error, -ENOSPC, "at most %u catalogs can be loaded, not %zu",
				   PMUCAT_MAX_CATALOGS, count);
	err = check_configfs_access(cat, error);
	while (!err && batch.count < count)
		err = add_image_file(&batch, files[batch.count]);
	if (!err)
		err = load_batch(&batch, callback, context);
	while (batch.count)
		pmucat_catalog_free((struct pmucat_catalog *)batch.items[--batch.count].catalog);
	free(batch.items);
	return err;
}

/* The module needs the whole image, including the extension that @local has not read yet. */
static int add_whole_catalog(struct batch *batch, struct pmucat *local,
			     const struct pmucat_catalog *catalog)
{
	const struct pmucat_set_entry *entry = pmucat_set_find_name(&local->set, catalog->name);
	const struct pmucat_extension *extension;
	int err = pmucat_set_get_extension(&local->set, entry, &extension, batch->error);

	if (err)
		return err;
	return add_catalog_to_batch(batch, extension ? extension->catalog : catalog);
}

/* @local is a PMUCAT_LOCAL handle, as the module's catalogs would shadow the files. */
static int add_host_images(struct batch *batch, struct pmucat *local)
{
	const struct pmucat_selection *selection;
	const struct pmucat_candidate *candidate;
	const struct pmucat_catalog *catalog;
	struct pmucat_state state;
	int err = pmucat_selection_get(&local->set, nullptr, &selection, batch->error);

	if (err)
		return err;
	pmucat_for_each_candidate(candidate, selection)
		if (!err)
			err = add_whole_catalog(batch, local, candidate->entry->catalog);
	pmucat_selection_put(&local->set, selection);

	/* Also update a loaded catalog whose file no longer matches the host's CPU. */
	for (u32 i = 0; !err && !pmucat_device_get_state(batch->cat->device, nullptr, i, &state);
	     i++)
		if (state.flags & PMUCAT_STATE_HOST_CPU && !batch_has_catalog(batch, state.name) &&
		    !pmucat_catalog(local, state.name, &catalog, nullptr))
			err = add_whole_catalog(batch, local, catalog);
	if (err || batch->count)
		return err;
	return pmucat_fail(batch->error, -ENODEV,
			   "no image in %.200s is for this CPU, %s; 'pmucat import' creates one",
			   local->path, pmucat_store_get_cpus(local)->cpu_ids[0]);
}

int pmucat_load_host(struct pmucat *cat, pmucat_state_visit_t *callback, void *context,
		     struct pmucat_error *error)
{
	struct batch batch = { .cat = cat, .error = error };
	int err = check_configfs_access(cat, error);
	struct pmucat *local;

	if (err)
		return err;
	local = pmucat_open_path(PMUCAT_LOCAL, nullptr, cat->path);
	if (!local)
		return pmucat_fail(error, -ENOMEM, "out of memory for the images in %.200s",
				   cat->path);
	pmucat_skip_bad_images(local, cat->report, cat->report_context);
	err = add_host_images(&batch, local);
	if (!err)
		err = load_batch(&batch, callback, context);
	pmucat_close(local);
	free(batch.items);
	return err;
}

static int is_not_dot_entry(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..");
}

/* Continues after an error, and stores the last one in *@err. */
static void remove_subdirectories(const char *parent,
				  void (*callback)(const char *name, void *context), void *context,
				  int *err, struct pmucat_error *error)
{
	struct dirent **entries;
	int count = scandir(parent, &entries, is_not_dot_entry, alphasort);

	if (count < 0) {
		*err = pmucat_fail(error, -errno, "cannot read %s: %m", parent);
		return;
	}
	for (int i = 0; i < count; i++) {
		int result = remove_directory(parent, entries[i]->d_name, error);

		if (result)
			*err = result;
		else if (callback)
			callback(entries[i]->d_name, context);
		free(entries[i]);
	}
	free(entries);
}

int pmucat_unload(struct pmucat *cat, const char *name,
		  void (*callback)(const char *name, void *context), void *context,
		  struct pmucat_error *error)
{
	struct pmucat_state state;
	int err = check_configfs_access(cat, error);

	if (err)
		return err;
	if (!name) {
		remove_subdirectories(CONFIGFS "/groups", nullptr, nullptr, &err, error);
		remove_subdirectories(ALIASES, nullptr, nullptr, &err, error);
		remove_subdirectories(CATALOGS, callback, context, &err, error);
		return err;
	}

	if (pmucat_device_get_state(cat->device, name, 0, &state))
		return pmucat_fail(error, -ENODEV, "no catalog named '%.*s' is loaded",
				   PMUCAT_ID_SIZE, name);
	if (state.flags & (PMUCAT_STATE_BUILT_IN | PMUCAT_STATE_FIRMWARE))
		return pmucat_fail(error, -EBUSY, "catalog %s %s; to unload it, run 'rmmod pmucat'",
				   state.name,
				   state.image_size ? "was loaded with the module" :
						      "is built into the module");
	err = remove_directory(CATALOGS, state.name, error);
	if (!err && callback)
		callback(state.name, context);
	return err;
}

/* The directory has the catalog's name for the event, so that each event has only one. */
static int get_alias_path(struct pmucat *cat, const char *event, char path[PATH_MAX],
			  struct pmucat_error *error)
{
	struct pmucat_encoding encoding;
	int err = pmucat_encode_local(cat, event, &encoding, error);

	if (err)
		return err;
	if (encoding.event_type != PMUCAT_EVENT_TYPE_UNCORE || !encoding.uncore.entry ||
	    !pmucat_span_equals(encoding.name, encoding.uncore.entry->name) ||
	    strpbrk(event, "/=") || encoding.uncore.umask_terms)
		return pmucat_fail(error, -EINVAL,
				   "cannot attach '%.100s': expected the name of an uncore event, without a PMU or terms",
				   event);
	if (!encoding.uncore.first_instance)
		return pmucat_fail(error, -ENODEV, "cannot attach %s: the host has no PMU %s",
				   encoding.uncore.entry->name, encoding.uncore.desc->pmu);
	snprintf(path, PATH_MAX, ALIASES "/%s", encoding.uncore.entry->name);
	return 0;
}

static int create_alias(struct pmucat *cat, const char *event, bool *is_new,
			struct pmucat_error *error)
{
	char path[PATH_MAX];
	int err = get_alias_path(cat, event, path, error);

	if (err)
		return err;
	*is_new = !mkdir(path, 0755);
	if (*is_new || errno == EEXIST)
		return 0;
	if (errno == ENOENT)
		return pmucat_fail(error, -ENODEV,
				   "the module cannot attach %s: the event's catalog is not loaded, or another event has the name",
				   basename(path));
	return pmucat_fail(error, -errno, "cannot create %s: %m", path);
}

int pmucat_attach(struct pmucat *cat, const char *const *events, size_t count,
		  struct pmucat_error *error)
{
	bool is_new[PMUCAT_MAX_ATTACHED];
	int err = check_configfs_access(cat, error);
	char path[PATH_MAX];
	size_t i;

	if (err)
		return err;
	if (count > PMUCAT_MAX_ATTACHED)
		return pmucat_fail(error, -E2BIG, "at most %u events can be attached, not %zu",
				   PMUCAT_MAX_ATTACHED, count);
	for (i = 0; i < count; i++) {
		err = create_alias(cat, events[i], &is_new[i], error);
		if (err)
			break;
	}
	if (err && error)
		error->index = i;
	while (err && i--)
		if (is_new[i] && !get_alias_path(cat, events[i], path, nullptr))
			rmdir(path);
	return err;
}

int pmucat_detach(struct pmucat *cat, const char *event, struct pmucat_error *error)
{
	char path[PATH_MAX];
	int err = check_configfs_access(cat, error);

	if (!err)
		err = get_alias_path(cat, event, path, error);
	if (err || !rmdir(path))
		return err;
	if (errno == ENOENT)
		return pmucat_fail(error, -ENODEV, "%s was not attached with 'pmucat attach'",
				   basename(path));
	return pmucat_fail(error, -errno, "cannot remove %s: %m", path);
}
