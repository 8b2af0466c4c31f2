// SPDX-License-Identifier: GPL-2.0
/* Builds catalogs, and loads them and the module as root would. */
#include <sys/syscall.h>
#include <sys/utsname.h>

#include "import/output/image.h"
#include "pmus/pmus.h"
#include "safety.h"

#define NAME_SIZE	32
#define TIMEOUT_S	120
#define FIRMWARE	"/lib/firmware/pmucat/"

static void *calloc_or_abort(size_t count, size_t size)
{
	void *memory = calloc(count, size);

	if (!memory)
		abort();
	return memory;
}

static void pad_descriptions(struct pmucat_event *events, u32 count, size_t bytes)
{
	static char filler[PMUCAT_MAX_TEXT + 1];
	u32 i;

	require_success(bytes / count < PMUCAT_MAX_TEXT ? 0 : -E2BIG,
			"pad the descriptions, each to under PMUCAT_MAX_TEXT bytes");
	memset(filler, 'x', PMUCAT_MAX_TEXT);
	for (i = 0; i < count; i++)
		events[i].description = filler + PMUCAT_MAX_TEXT - bytes / count -
					(i < bytes % count);
}

struct image make_image(struct catalog_spec spec)
{
	struct pmucat_event *events = calloc_or_abort(spec.nr_events, sizeof(*events));
	char (*names)[NAME_SIZE] = calloc_or_abort(spec.nr_events, NAME_SIZE);
	struct pmucat_catalog catalog = *pmucat_builtin_find(HOST_CATALOG)->table;
	struct pmucat_uncore_entry uncore_event = { .name = UNCORE_EVENT,
						    .terms = "event=0x21",
						    .description = "" };
	struct pmucat_uncore_desc uncore_desc = { .pmu = spec.uncore_pmu };
	struct pmucat_extension extension = {
		.descs = &uncore_desc, .entries = &uncore_event, .nr_descs = 1, .nr_entries = 1
	};
	struct image image;
	u32 i;

	for (i = 0; i < spec.nr_events; i++) {
		snprintf(names[i], NAME_SIZE, "%s%u", spec.prefix, i);
		events[i] = (struct pmucat_event){
			.name = names[i],
			.topic = "",
			.description = "",
			.config = spec.config,
			.role = spec.unlisted ? PMUCAT_UNLISTED : PMUCAT_LISTED,
		};
	}
	catalog.alias = nullptr;
	catalog.provenance.flags = PMUCAT_OVERLAY;
	catalog.cpus = spec.foreign ? "" : catalog.cpus;
	catalog.core.pmu = spec.pmu ?: catalog.core.pmu;
	catalog.core.events = events;
	catalog.core.nr_events = spec.nr_events;
	catalog.core.nr_synonyms = 0;
	if (spec.uncore_pmu) {
		catalog.extension = &extension;
		catalog.has_extension = true;
	}
	if (spec.size)
		pad_descriptions(events, spec.nr_events,
				 spec.size - import_write_image(&catalog, nullptr));

	image.size = import_write_image(&catalog, nullptr);
	image.bytes = calloc_or_abort(1, image.size);
	import_write_image(&catalog, image.bytes);
	free(names);
	free(events);
	return image;
}

int stage_catalog(const char *name, const struct image *image)
{
	int err = result_or_errno(mkdir(format_string(CATALOGS "%s", name), 0755));

	if (err)
		return err;
	return write_file_bytes(format_string(CATALOGS "%s/image", name), image->bytes,
				image->size);
}

int replace_catalog(const char *name, const struct image *image)
{
	int err = write_file_bytes(format_string(CATALOGS "%s/image", name), image->bytes,
				   image->size);

	if (err)
		return err;
	return set_catalog_live(name, true);
}

bool wait_for_path_presence(const char *path, bool present)
{
	double deadline = get_monotonic_seconds() + TIMEOUT_S;

	while (path_exists(path) != present && get_monotonic_seconds() < deadline)
		usleep(5000);
	return path_exists(path) == present;
}

void wait_for_reconcile(void)
{
	struct pmucat_state state;
	int device = open_device();

	require_success(get_catalog_state(device, HOST_CATALOG, &state),
			"get the state of catalog " HOST_CATALOG);
	close(device);
}

int set_catalog_live(const char *name, bool live)
{
	return write_file_text(format_string(CATALOGS "%s/live", name), live ? "1" : "0");
}

int load_catalog(const char *name, const struct image *image)
{
	int err = stage_catalog(name, image);

	if (!err)
		err = set_catalog_live(name, true);
	if (err && err != -EEXIST)
		unload_catalog(name);
	return err;
}

int unload_catalog(const char *name)
{
	return result_or_errno(rmdir(format_string(CATALOGS "%s", name)));
}

static void create_file(const char *path, const void *bytes, size_t size)
{
	close(require_success(creat(path, 0644), path));
	require_success(write_file_bytes(path, bytes, size), path);
}

void install_firmware_image(const struct image *image)
{
	const char *line = FIRMWARE_NAME " " HOST_CPUS "\n";

	require_success(mkdir(FIRMWARE, 0755), "mkdir " FIRMWARE);
	create_file(FIRMWARE FIRMWARE_NAME ".pmucat", image->bytes, image->size);
	create_file(FIRMWARE "index", line, strlen(line));
}

void remove_firmware_image(void)
{
	require_success(unlink(FIRMWARE FIRMWARE_NAME ".pmucat"), "remove the firmware image");
	require_success(unlink(FIRMWARE "index"), "remove the firmware index");
	require_success(rmdir(FIRMWARE), "remove the firmware directory");
}

const char *read_load_error(const char *name)
{
	static char text[PMUCAT_MESSAGE_SIZE + 1];

	read_file_text(format_string(CATALOGS "%s/error", name), text, sizeof(text));
	return text;
}

const char *format_event_term(__u32 code)
{
	return format_string("event=%#x\n", code);
}

/* Loads from memory, so that injected faults hit the module instead of the file system. */
int insert_module(void)
{
	static struct image module;

	if (!module.bytes) {
		struct utsname system;
		struct stat status;
		int file;

		uname(&system);
		file = require_success(open(format_string("/lib/modules/%s/pmucat.ko",
							  system.release),
					    O_RDONLY),
				       "open pmucat.ko");
		require_success(fstat(file, &status), "stat pmucat.ko");
		module.bytes = calloc_or_abort(1, status.st_size);
		module.size = require_success(read(file, module.bytes, status.st_size),
					      "read pmucat.ko");
		close(file);
	}
	return result_or_errno(syscall(SYS_init_module, module.bytes, module.size, ""));
}

int remove_module(void)
{
	return result_or_errno(syscall(SYS_delete_module, "pmucat", O_NONBLOCK));
}

int set_cpu_online(int cpu, bool online)
{
	return write_file_text(format_string("/sys/devices/system/cpu/cpu%d/online", cpu),
			       online ? "1" : "0");
}

int open_device(void)
{
	return require_success(open(DEVICE, O_RDONLY | O_CLOEXEC), "open " DEVICE);
}

void add_sim_core_pmu(const char *name, const char *cpus)
{
	const char *model = format_string("blank name=%s cpus=%s format/event=config:0-15", name,
					  cpus);

	require_success(write_file_text(SIM "add", model), format_string("add the PMU %s", name));
}

/* Retries while perf has an event open on the PMU. */
void remove_sim_pmu(const char *name)
{
	int err;

	while ((err = write_file_text(SIM "remove", name)) == -EBUSY)
		usleep(50000);
	require_success(err, format_string("remove the PMU %s", name));
}
