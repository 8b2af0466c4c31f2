// SPDX-License-Identifier: GPL-2.0
#include <linux/namei.h>
#include <linux/perf_event.h>

#include "core/image/image.h"
#include "fixtures.h"
#include "import/output/image.h"

static const struct pmucat_field fields[] = {
	{ .name = "event", .bits = GENMASK_ULL(15, 0), .role = PMUCAT_FIELD_CODE, .is_term = true },
	{ .name = "filter",
	  .bits = GENMASK_ULL(7, 0),
	  .word = 2,
	  .role = PMUCAT_FIELD_MODIFIER,
	  .is_term = true },
};

const void *make_image(struct kunit *test, struct catalog_spec spec, size_t *size)
{
	size_t count = strlen(spec.events), i;
	struct pmucat_catalog *catalog = kunit_kzalloc(test, sizeof(*catalog), GFP_KERNEL);
	struct pmucat_event *events = kunit_kcalloc(test, count, sizeof(*events), GFP_KERNEL);
	char *names = kunit_kcalloc(test, count, 2, GFP_KERNEL);
	void *image;

	KUNIT_ASSERT_TRUE(test, catalog && events && names);
	for (i = 0; i < count; i++) {
		names[2 * i] = spec.events[i];
		events[i] = (struct pmucat_event){
			.name = &names[2 * i], .topic = "", .description = "", .config = spec.config
		};
	}
	catalog->name = spec.name;
	catalog->title = "";
	catalog->cpus = spec.cpus ?: "0x004e????";
	catalog->provenance = (struct pmucat_provenance){ .source = spec.source ?: "Vendor",
							  .release = spec.release ?: "",
							  .revision = "",
							  .flags = spec.flags };
	catalog->core.pmu = "cpu";
	catalog->core.family = &pmucat_power_family;
	catalog->core.fields = fields;
	catalog->core.nr_fields = ARRAY_SIZE(fields);
	catalog->core.events = events;
	catalog->core.nr_events = count;

	*size = import_write_image(catalog, NULL);
	image = kunit_kmalloc(test, *size, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, image);
	import_write_image(catalog, image);
	return image;
}

static void free_catalog(void *catalog)
{
	pmucat_catalog_free(catalog);
}

const struct pmucat_catalog *make_catalog(struct kunit *test, struct catalog_spec spec)
{
	struct pmucat_catalog *catalog;
	size_t size;
	const void *image = make_image(test, spec, &size);

	KUNIT_ASSERT_EQ(test, pmucat_image_load_copy(image, size, NULL, &catalog, NULL), 0);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, free_catalog, catalog), 0);
	return catalog;
}

int load_catalog(struct kunit *test, struct catalog_spec spec)
{
	size_t size;
	const void *image = make_image(test, spec, &size);

	return pmucat_loader_load(spec.name, image, size, 0, NULL);
}

const struct pmucat_state *get_catalog_state(struct kunit *test, const char *name)
{
	static struct pmucat_state state;
	const struct pmucat_registry_entry *entry;

	pmucat_registry_read_lock();
	entry = pmucat_registry_find(name, 0);
	if (entry)
		state = entry->status->state;
	pmucat_registry_read_unlock();
	KUNIT_ASSERT_NOT_NULL_MSG(test, entry, "%s is not loaded", name);
	return &state;
}

PMU_FORMAT_ATTR(event, "config:0-15");
PMU_FORMAT_ATTR(filter, "config2:0-7");
PMU_EVENT_ATTR_STRING(a, other_event, "event=0x1");

static struct attribute *format_attrs[] = { &format_attr_event.attr, &format_attr_filter.attr,
					    NULL };
static struct attribute *other_events[] = { &other_event.attr.attr, NULL };
static const struct attribute_group format_group = { .name = "format", .attrs = format_attrs };
static const struct attribute_group events_group = { .name = "events", .attrs = other_events };
static const struct attribute_group *core_groups[] = { &format_group, NULL };
static const struct attribute_group *other_groups[] = { &events_group, NULL };

static struct pmu pmus[2];
static bool is_registered[2], is_started;

static int reject_event_init(struct perf_event *event)
{
	return -ENOENT;
}

void register_test_pmu(struct kunit *test, enum test_pmu which)
{
	struct pmu *pmu = &pmus[which];

	memset(pmu, 0, sizeof(*pmu));
	pmu->task_ctx_nr = perf_invalid_context;
	pmu->event_init = reject_event_init;
	/* perf makes the files of attr_update only after it has announced the PMU. */
	if (which == CORE_PMU)
		pmu->attr_update = core_groups;
	else
		pmu->attr_groups = other_groups;
	KUNIT_ASSERT_EQ(test, perf_pmu_register(pmu, which == CORE_PMU ? "cpu" : "other", -1), 0);
	is_registered[which] = true;
	pmucat_reconcile_flush();
}

void unregister_test_pmu(enum test_pmu which)
{
	if (is_registered[which])
		perf_pmu_unregister(&pmus[which]);
	is_registered[which] = false;
	pmucat_reconcile_flush();
}

static void read_mock_cpu_id(char *id)
{
	strscpy(id, POWER9, PMUCAT_ID_SIZE);
}

int start_power9_loader(struct kunit *test)
{
	int err = pmucat_loader_init(read_mock_cpu_id, true);

	is_started = !err;
	return err;
}

void stop_loader_and_remove_pmus(struct kunit *test)
{
	if (is_started)
		pmucat_loader_exit();
	is_started = false;
	unregister_test_pmu(CORE_PMU);
	unregister_test_pmu(OTHER_PMU);
}

bool path_exists(const char *name)
{
	struct path path;

	if (kern_path(name, LOOKUP_FOLLOW, &path))
		return false;
	path_put(&path);
	return true;
}

void read_file_line(struct kunit *test, const char *path, char *line, size_t size)
{
	struct file *file = filp_open(path, O_RDONLY, 0);
	loff_t position = 0;
	ssize_t length;

	KUNIT_ASSERT_FALSE_MSG(test, IS_ERR(file), "%s is missing", path);
	length = kernel_read(file, line, size, &position);
	filp_close(file, NULL);
	KUNIT_ASSERT_TRUE_MSG(test, length > 0 && line[length - 1] == '\n', "%s is not a line",
			      path);
	line[length - 1] = '\0';
}

s64 read_event_config(struct kunit *test, const char *path)
{
	char line[64];
	s64 code;

	if (!path_exists(path))
		return -1;
	read_file_line(test, path, line, sizeof(line));
	KUNIT_ASSERT_TRUE_MSG(test, str_has_prefix(line, "event=0x"), "%s is %s", path, line);
	KUNIT_ASSERT_EQ(test, kstrtos64(line + strlen("event="), 0, &code), 0);
	return code;
}
