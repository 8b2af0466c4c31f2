// SPDX-License-Identifier: GPL-2.0
#include "bus.h"
#include "core/base/text.h"
#include "instances.h"

/* Longer contents are truncated. No file that defines an event or a term is longer. */
#define MAX_STRING_SIZE	256

static const char *get_snapshot_files(const struct pmucat_pmu *pmu)
{
	return pmu->owner;
}

static bool read_snapshot_file(const struct pmucat_pmu *pmu, const char *dir, const char *file,
			       char *text, size_t size)
{
	return pmucat_files_copy_text(pmu->owner, dir, file, text, size);
}

/* Writes the format of pmucat_files_copy_text(). If @size is 0, only computes @length. */
struct snapshot_writer {
	const struct pmucat_device *device;
	const char *dir;
	char *bytes;
	size_t size;
	size_t length;
};

static void append_string(struct snapshot_writer *writer, const char *string)
{
	size_t length = strnlen(string, MAX_STRING_SIZE - 1);

	if (writer->length + length + 1 < writer->size) {
		writer->bytes[writer->length] = length;
		strscpy(writer->bytes + writer->length + 1, string, length + 1);
	}
	writer->length += length + 2;
}

static void append_file(struct snapshot_writer *writer, const char *name, const char *text)
{
	append_string(writer, writer->dir);
	append_string(writer, name);
	append_string(writer, text ?: "");
}

static void append_driver_file(const struct pmucat_driver_file *file, void *context)
{
	struct snapshot_writer *writer = context;

	if (file->is_visible || file->is_update)
		append_file(writer, file->attr->name,
			    file->is_visible ? pmucat_bus_read_attr(writer->device, file->attr) :
					       NULL);
}

static void append_pmu_files(struct snapshot_writer *writer, const struct pmucat_device *device)
{
	char identifier[PMUCAT_ID_SIZE];

	writer->device = device;
	writer->dir = "";
	/* perf may have created this file instead of the driver. Only its presence matters. */
	if (pmucat_bus_has_file(device, "cpumask", NULL))
		append_file(writer, "cpumask", "?");
	if (device->pmu.read_file(&device->pmu, NULL, "identifier", identifier, sizeof(identifier)))
		append_file(writer, "identifier", identifier);
	writer->dir = "format";
	pmucat_bus_visit_files(device, writer->dir, append_driver_file, writer);
	writer->dir = "events";
	pmucat_bus_visit_files(device, writer->dir, append_driver_file, writer);
	append_string(writer, "");
	append_string(writer, "");
	cond_resched();
}

struct pmucat_pmu_list *pmucat_instances_snapshot(void)
{
	const struct pmucat_device *device;
	struct pmucat_pmu_list *instances;
	struct snapshot_writer writer = { };
	u32 count = 0;

	lockdep_assert_held(&pmucat_bus_lock);
	list_for_each_entry(device, &pmucat_devices, list) {
		append_pmu_files(&writer, device);
		count++;
	}
	instances = kvmalloc(sizeof(*instances) + count * sizeof(*instances->pmus) + writer.length,
			     GFP_KERNEL);
	if (!instances)
		return NULL;
	*instances = (struct pmucat_pmu_list){ .pmus = (void *)(instances + 1) };
	writer = (struct snapshot_writer){ .bytes = (char *)(instances->pmus + count),
					   .size = writer.length };

	list_for_each_entry(device, &pmucat_devices, list) {
		struct pmucat_pmu *pmu = &instances->pmus[instances->count++];

		*pmu = device->pmu;
		pmu->read_file = read_snapshot_file;
		pmu->list_events = NULL;
		pmu->get_files = get_snapshot_files;
		pmu->owner = writer.bytes + writer.length;
		append_pmu_files(&writer, device);
	}
	/* A driver's files grew between the two passes. */
	if (writer.length > writer.size) {
		kvfree(instances);
		return NULL;
	}
	pmucat_pmu_list_sort(instances);
	/* Adjacent PMUs with equal files share one copy; see get_files(). */
	for (count = 1; count < instances->count; count++)
		if (pmucat_file_lists_are_equal(instances->pmus[count].owner,
						instances->pmus[count - 1].owner))
			instances->pmus[count].owner = instances->pmus[count - 1].owner;
	return instances;
}
