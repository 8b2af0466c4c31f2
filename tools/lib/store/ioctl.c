// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <stdint.h>
#include <sys/ioctl.h>

#include "core/sched/schedule.h"
#include "lib/store/ioctl.h"

/* As a function, gcc -O0 would assume that it reads the buffers that the module is to fill. */
#define to_address(pointer)	((u64)(uintptr_t)(pointer))

static struct pmucat_string make_ioctl_string(const char *text)
{
	return (struct pmucat_string){ to_address(text), pmucat_get_capped_strlen(text) };
}

/* Sets @error itself only if the call failed before the module did so. */
static int call_ioctl(int device, unsigned long command, void *request, struct pmucat_error *error)
{
	int result;

	if (error)
		error->code = 0;
	result = ioctl(device, command, request);
	if (result >= 0)
		return result;
	result = -errno;
	if (error && !error->code)
		pmucat_error_set(error, result, "%s: %m", PMUCAT_DEVICE);
	return result;
}

int pmucat_device_encode(const struct pmucat *cat, const char *event, struct pmucat_code *config,
			 struct pmucat_spelling *names, struct pmucat_error *error)
{
	struct pmucat_ioc_encode request = {
		.event = make_ioctl_string(event),
		.cpu = to_address(cat->set.cpu),
		.spelling = to_address(names),
		.spelling_size = sizeof(*names),
		.error = to_address(error),
	};
	int err = call_ioctl(cat->device, PMUCAT_IOC_ENCODE, &request, error);

	if (!err)
		*config = request.code;
	return err;
}

int pmucat_device_encode_batch(const struct pmucat *cat, const char *const *events, size_t count,
			       struct pmucat_result *results)
{
	struct pmucat_string *strings = reallocarray(nullptr, count ?: 1, sizeof(*strings));
	struct pmucat_ioc_batch request = {
		.events = to_address(strings),
		.results = to_address(results),
		.result_size = sizeof(*results),
		.cpu = to_address(cat->set.cpu),
		.count = count,
	};
	int err;

	if (!strings)
		return -ENOMEM;
	for (size_t i = 0; i < count; i++)
		strings[i] = make_ioctl_string(events[i]);
	err = call_ioctl(cat->device, PMUCAT_IOC_BATCH, &request, nullptr);
	free(strings);
	return err;
}

int pmucat_device_decode(const struct pmucat *cat, const char *catalog,
			 const struct pmucat_code *config, struct pmucat_match *matches,
			 size_t capacity, struct pmucat_error *error)
{
	struct pmucat_ioc_decode request = {
		.catalog = make_ioctl_string(catalog),
		.config = config->config,
		.config1 = config->config1,
		.config2 = config->config2,
		.config3 = config->config3,
		.config4 = config->config4,
		.matches = to_address(matches),
		.match_size = sizeof(*matches),
		.error = to_address(error),
		.count = capacity,
	};

	return call_ioctl(cat->device, PMUCAT_IOC_DECODE, &request, error);
}

int pmucat_device_schedule(const struct pmucat *cat, const char *const *events, size_t count,
			   const struct pmucat_conditions *options, struct pmucat_verdict *result,
			   struct pmucat_error *error)
{
	struct pmucat_string strings[PMUCAT_MAX_GROUP];
	struct pmucat_ioc_fit request = {
		.events = to_address(strings),
		.verdict = to_address(result),
		.placement_size = sizeof(*result->events),
		.cpu = to_address(cat->set.cpu),
		.error = to_address(error),
		.count = count,
	};
	int err = pmucat_group_check_size(count, error);

	if (err)
		return err;
	if (options)
		request.conditions = *options;
	for (size_t i = 0; i < count; i++)
		strings[i] = make_ioctl_string(events[i]);
	return call_ioctl(cat->device, PMUCAT_IOC_FIT, &request, error);
}

int pmucat_device_get_state(int device, const char *name, u32 index, struct pmucat_state *state)
{
	struct pmucat_ioc_catalog request = { .index = index };
	int err;

	if (device < 0 ||
	    (name && strscpy(request.state.name, name, sizeof(request.state.name)) <= 0))
		return -ENODEV;
	err = call_ioctl(device, PMUCAT_IOC_CATALOG, &request, nullptr);
	*state = request.state;
	return err;
}

int pmucat_device_get_snapshot(int device, const char *name, u32 flags,
			       struct pmucat_snapshot *snapshot, struct pmucat_error *error)
{
	struct pmucat_ioc_catalog request = { .flags = flags };
	int err;

	snapshot->image = nullptr;
	err = pmucat_device_get_state(device, name, 0, &request.state);
	if (err)
		return pmucat_fail(error, err, "%s: %s", PMUCAT_DEVICE, strerrordesc_np(-err));
	/* -ENOSPC means that a larger catalog has replaced the one whose size was queried. */
	do {
		request.image_room = flags ? request.state.core_size : request.state.image_size;
		request.skips_room = request.state.rows;
		free(snapshot->image);
		snapshot->image = malloc((size_t)request.image_room + request.skips_room + 1);
		if (!snapshot->image)
			return pmucat_fail(error, -ENOMEM, "out of memory for catalog %s", name);
		snapshot->skips = (u8 *)snapshot->image + request.image_room;
		request.image = to_address(snapshot->image);
		request.skips = to_address(snapshot->skips);
		err = call_ioctl(device, PMUCAT_IOC_CATALOG, &request, error);
	} while (err == -ENOSPC);

	snapshot->state = request.state;
	snapshot->size = flags ? request.state.core_size : request.state.image_size;
	if (err) {
		free(snapshot->image);
		snapshot->image = nullptr;
	}
	return err;
}

int pmucat_device_get_image(int device, const char *name, u32 flags,
			    struct pmucat_snapshot *snapshot, struct pmucat_error *error)
{
	int err;

	snapshot->image = nullptr;
	err = device < 0 ? -ENODEV :
			   pmucat_device_get_snapshot(device, name, flags, snapshot, error);
	if (err)
		return err == -ENODEV ? 0 : err;
	if (!snapshot->state.image_size) {
		free(snapshot->image);
		snapshot->image = nullptr;
	}
	return 0;
}

bool pmucat_snapshot_has_image(const struct pmucat_snapshot *snapshot, const void *image,
			       size_t size)
{
	return snapshot->size == size && (!size || !memcmp(snapshot->image, image, size));
}
