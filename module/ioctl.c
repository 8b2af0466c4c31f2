// SPDX-License-Identifier: GPL-2.0
/*
 * The ioctls are unprivileged. They keep no state, and copy out only zero-initialized
 * structures or complete strings. Under a lock they neither access user memory nor make
 * accounted allocations, since the caller could stall either. All others are accounted.
 */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>

#include "core/base/cpuid.h"
#include "core/sched/schedule.h"
#include "ioctl.h"
#include "reconcile.h"
#include "service.h"

#define BATCH_CHUNK	8
#define MAX_ELEMENT_SIZE	4096	/* limit on a caller's size for one output element */

static __always_inline int get_user_request(void *request, size_t size, unsigned int command,
					    const void __user *argument)
{
	if (likely(_IOC_SIZE(command) == size))
		return copy_from_user(request, argument, size) ? -EFAULT : 0;
	if (_IOC_SIZE(command) < size)
		return -EINVAL;
	return copy_struct_from_user(request, size, argument, _IOC_SIZE(command));
}

/* A string copied from user space. Nearly all fit in @small. */
struct string {
	char *text;
	u32 length;
	char small[192];
};

/* Truncates to PMUCAT_MAX_STRING + 1 bytes, so that the core reports the excess length. */
static __always_inline int get_user_string(struct string *string, const struct pmucat_string *from)
{
	const void __user *text = u64_to_user_ptr(from->text);

	string->text = string->small;
	string->length = min_t(u32, from->length, PMUCAT_MAX_STRING + 1);
	if (from->reserved)
		return -EINVAL;
	if (likely(string->length <= sizeof(string->small)))
		return copy_from_user(string->small, text, string->length) ? -EFAULT : 0;

	string->text = kmalloc(string->length, GFP_KERNEL_ACCOUNT);
	if (!string->text)
		return -ENOMEM;
	return copy_from_user(string->text, text, string->length) ? -EFAULT : 0;
}

static __always_inline void free_string(struct string *string)
{
	if (unlikely(string->text != string->small))
		kfree(string->text);
}

/* Returns @id, NULL if @address is 0, or an ERR_PTR(). */
static const char *get_cpu_id_arg(char id[PMUCAT_ID_SIZE], u64 address)
{
	char input[PMUCAT_ID_SIZE];
	long length;

	if (likely(!address))
		return NULL;
	length = strncpy_from_user(input, u64_to_user_ptr(address), sizeof(input));
	if (length < 0)
		return ERR_PTR(length);
	if (length == sizeof(input) || !pmucat_cpuid_is_valid(input))
		return ERR_PTR(-EINVAL);
	pmucat_service_resolve_cpu_id(input, id);
	return id;
}

static int put_user_string(char __user *to, const char *text)
{
	return copy_to_user(to, text, strlen(text) + 1) ? -EFAULT : 0;
}

/* Validates the caller's element size. 0 means @ver0_size. */
static int resolve_element_size(u32 *size, u32 ver0_size)
{
	if (!*size)
		*size = ver0_size;
	if (*size < ver0_size)
		return -EINVAL;
	return *size > MAX_ELEMENT_SIZE ? -E2BIG : 0;
}

static int clear_user_tail(void __user *to, u32 size, u32 kernel_size)
{
	return size > kernel_size && clear_user(to + kernel_size, size - kernel_size) ? -EFAULT : 0;
}

static int put_user_array(void __user *to, u32 size, const void *from, u32 kernel_size, u32 count)
{
	if (likely(size == kernel_size))
		return copy_to_user(to, from, count * kernel_size) ? -EFAULT : 0;
	for (; count--; to += size, from += kernel_size)
		if (copy_to_user(to, from, min(size, kernel_size)) ||
		    clear_user_tail(to, size, kernel_size))
			return -EFAULT;
	return 0;
}

/* Returns @result, or -EFAULT if @error cannot be copied to @address. */
static int put_user_error(u64 address, const struct pmucat_error *error, int result)
{
	if (result >= 0 || !address || !error->code)
		return result;
	return copy_to_user(u64_to_user_ptr(address), error, sizeof(*error)) ? -EFAULT : result;
}

static noinline int encode_and_put_user_names(struct pmucat_ioc_encode *request, const char *cpu,
					      const struct string *event)
{
	struct {
		struct pmucat_spelling names;
		struct pmucat_error error;
	} *output = kzalloc(sizeof(*output), GFP_KERNEL_ACCOUNT);
	int err;

	if (!output)
		return -ENOMEM;
	err = pmucat_service_encode(cpu, event->text, event->length, &request->code, &output->names,
				    request->error ? &output->error : NULL);
	if (!err && request->spelling)
		err = put_user_array(u64_to_user_ptr(request->spelling), request->spelling_size,
				     &output->names, sizeof(output->names), 1);
	err = put_user_error(request->error, &output->error, err);
	kfree(output);
	return err;
}

static noinline_for_stack int handle_encode_ioctl(struct pmucat_ioc_encode *request,
						  struct pmucat_ioc_encode __user *argument)
{
	struct string event __uninitialized;
	char id[PMUCAT_ID_SIZE];
	const char *cpu = get_cpu_id_arg(id, request->cpu);
	int err;

	if (IS_ERR(cpu))
		return PTR_ERR(cpu);
	if (request->reserved)
		return -EINVAL;
	err = resolve_element_size(&request->spelling_size, PMUCAT_SPELLING_SIZE_VER0);
	if (err)
		return err;
	err = get_user_string(&event, &request->event);
	if (!err) {
		/* The fast path allocates nothing. It is repeated if an error needs a message. */
		if (!request->spelling)
			err = pmucat_service_encode(cpu, event.text, event.length, &request->code,
						    NULL, NULL);
		if (request->spelling || (err && request->error))
			err = encode_and_put_user_names(request, cpu, &event);
	}
	free_string(&event);
	if (!err && copy_to_user(&argument->code, &request->code, sizeof(request->code)))
		return -EFAULT;
	return err;
}

static int encode_batch_chunk(const char *cpu, const struct pmucat_string __user *events,
			      void __user *results, u32 result_size, u32 count)
{
	struct pmucat_result chunk[BATCH_CHUNK] = { };
	struct pmucat_string strings[BATCH_CHUNK];
	struct string event __uninitialized;
	int err = 0;

	if (count > BATCH_CHUNK || copy_from_user(strings, events, count * sizeof(*strings)))
		return -EFAULT;
	for (u32 i = 0; i < count && !err; i++) {
		err = get_user_string(&event, &strings[i]);
		if (!err)
			chunk[i].error = pmucat_service_encode(cpu, event.text, event.length,
							       &chunk[i].code, NULL, NULL);
		free_string(&event);
	}
	if (err)
		return err;
	return put_user_array(results, result_size, chunk, sizeof(*chunk), count);
}

static noinline_for_stack int handle_batch_ioctl(struct pmucat_ioc_batch *request)
{
	const struct pmucat_string __user *events = u64_to_user_ptr(request->events);
	char id[PMUCAT_ID_SIZE];
	void __user *results = u64_to_user_ptr(request->results);
	const char *cpu = get_cpu_id_arg(id, request->cpu);
	int err;

	if (IS_ERR(cpu))
		return PTR_ERR(cpu);
	if (request->count > PMUCAT_MAX_BATCH)
		return -E2BIG;
	err = resolve_element_size(&request->result_size, PMUCAT_RESULT_SIZE_VER0);
	for (u32 i = 0; !err && i < request->count; i += BATCH_CHUNK) {
		if (fatal_signal_pending(current))
			return -EINTR;
		err = encode_batch_chunk(cpu, events + i, results + i * request->result_size,
					 request->result_size,
					 min_t(u32, request->count - i, BATCH_CHUNK));
		cond_resched();
	}
	return err;
}

static int put_user_matches(const struct pmucat_ioc_decode *request,
			    const struct pmucat_match *matches, int count)
{
	struct pmucat_match __user *to;

	for (int i = 0; i < count; i++) {
		to = u64_to_user_ptr(request->matches) + i * request->match_size;
		if (put_user_string(to->name, matches[i].name) ||
		    put_user_string(to->event, matches[i].event) ||
		    clear_user_tail(to, request->match_size, sizeof(*to)))
			return -EFAULT;
	}
	return count;
}

static noinline_for_stack int handle_decode_ioctl(struct pmucat_ioc_decode *request)
{
	struct string catalog __uninitialized;
	struct pmucat_code config = {
		.config = request->config,
		.config1 = request->config1,
		.config2 = request->config2,
		.config3 = request->config3,
		.config4 = request->config4,
	};
	struct {
		struct pmucat_error error;
		struct pmucat_match matches[];
	} *output;
	u32 capacity = min_t(u32, request->count, PMUCAT_MAX_MATCHES);
	int ret = resolve_element_size(&request->match_size, PMUCAT_MATCH_SIZE_VER0);

	if (ret)
		return ret;
	output = kvmalloc(struct_size(output, matches, capacity), GFP_KERNEL_ACCOUNT);
	if (!output)
		return -ENOMEM;

	output->error.code = 0;
	ret = get_user_string(&catalog, &request->catalog);
	if (!ret)
		ret = pmucat_service_decode(catalog.text, catalog.length, &config, output->matches,
					    capacity, request->error ? &output->error : NULL);
	free_string(&catalog);
	if (ret > 0)
		ret = put_user_matches(request, output->matches, ret);
	ret = put_user_error(request->error, &output->error, ret);
	kvfree(output);
	return ret;
}

/* The buffers of one PMUCAT_IOC_FIT, which are too large for the stack. */
struct schedule_buffers {
	struct pmucat_string strings[PMUCAT_MAX_GROUP];
	const char *events[PMUCAT_MAX_GROUP];
	char *text;
	struct pmucat_error error;
	struct pmucat_verdict result;
};

static int get_user_events(struct schedule_buffers *buffers, const struct pmucat_ioc_fit *request)
{
	struct pmucat_string *strings = buffers->strings;
	size_t size = 0;
	char *text;

	if (copy_from_user(strings, u64_to_user_ptr(request->events),
			   request->count * sizeof(*strings)))
		return -EFAULT;
	for (u32 i = 0; i < request->count; i++) {
		if (strings[i].reserved)
			return -EINVAL;
		strings[i].length = min_t(u32, strings[i].length, PMUCAT_MAX_STRING + 1);
		size += strings[i].length + 1;
	}

	text = kvzalloc(size, GFP_KERNEL_ACCOUNT);
	if (!text)
		return -ENOMEM;
	buffers->text = text;
	for (u32 i = 0; i < request->count; text += strings[i++].length + 1) {
		if (copy_from_user(text, u64_to_user_ptr(strings[i].text), strings[i].length))
			return -EFAULT;
		/* An embedded NUL would silently truncate the event. */
		if (memchr(text, '\0', strings[i].length))
			return -EINVAL;
		buffers->events[i] = text;
	}
	return 0;
}

static int schedule_group(struct schedule_buffers *buffers, const struct pmucat_ioc_fit *request,
			  const char *cpu)
{
	struct pmucat_verdict __user *to = u64_to_user_ptr(request->verdict);
	struct pmucat_verdict *result = &buffers->result;
	int err = pmucat_group_check_size(request->count, &buffers->error);

	if (err)
		return err;
	err = get_user_events(buffers, request);
	if (err)
		return err;
	err = pmucat_service_schedule(cpu, buffers->events, request->count, &request->conditions,
				      result, request->error ? &buffers->error : NULL);
	if (err)
		return err;
	if (copy_to_user(to, result, offsetof(struct pmucat_verdict, events)))
		return -EFAULT;
	return put_user_array(to->events, request->placement_size, result->events,
			      sizeof(*result->events), result->count);
}

static noinline_for_stack int handle_fit_ioctl(struct pmucat_ioc_fit *request)
{
	struct schedule_buffers *buffers;
	char id[PMUCAT_ID_SIZE];
	const char *cpu = get_cpu_id_arg(id, request->cpu);
	int err;

	if (IS_ERR(cpu))
		return PTR_ERR(cpu);
	err = resolve_element_size(&request->placement_size, PMUCAT_PLACEMENT_SIZE_VER0);
	if (err)
		return err;
	buffers = kvzalloc(sizeof(*buffers), GFP_KERNEL_ACCOUNT);
	if (!buffers)
		return -ENOMEM;

	err = schedule_group(buffers, request, cpu);
	err = put_user_error(request->error, &buffers->error, err);
	kvfree(buffers->text);
	kvfree(buffers);
	return err;
}

static int put_user_bytes(u64 address, u32 capacity, const void *bytes, u32 size)
{
	if (!address || !size)
		return 0;
	if (capacity < size)
		return -ENOSPC;
	if (!bytes)
		return -ENOMEM;
	return copy_to_user(u64_to_user_ptr(address), bytes, size) ? -EFAULT : 0;
}

static noinline_for_stack int handle_catalog_ioctl(unsigned int command,
						   struct pmucat_ioc_catalog __user *argument)
{
	struct pmucat_ioc_catalog request;
	struct pmucat_state *state = &request.state;
	struct pmucat_registry_entry *entry;
	u8 *skips;
	int err = get_user_request(&request, sizeof(request), command, argument);

	if (err)
		return err;
	if (request.flags & ~PMUCAT_CATALOG_CORE_ONLY ||
	    !memchr(state->name, '\0', sizeof(state->name)))
		return -EINVAL;
	pmucat_reconcile_flush();
	pmucat_registry_read_lock();
	entry = pmucat_registry_find(state->name, request.index);
	if (entry)
		kref_get(&entry->ref);
	pmucat_registry_read_unlock();
	if (!entry)
		return -ENODEV;

	skips = request.skips ? kvmalloc(entry->catalog->core.nr_events, GFP_KERNEL_ACCOUNT) : NULL;
	pmucat_registry_read_lock();
	*state = entry->status->state;
	if (skips)
		memcpy(skips, entry->status->skips, state->rows);
	pmucat_registry_read_unlock();

	err = copy_to_user(&argument->state, state, sizeof(*state)) ? -EFAULT : 0;
	if (!err)
		err = put_user_bytes(request.skips, request.skips_room, skips, state->rows);
	if (!err)
		err = put_user_bytes(request.image, request.image_room, entry->catalog->image,
				     request.flags ? state->core_size : state->image_size);
	kvfree(skips);
	pmucat_registry_entry_put(entry);
	return err;
}

#define WITHOUT_SIZE(command)	((command) & ~IOCSIZE_MASK)

static long dispatch_ioctl(struct file *file, unsigned int command, unsigned long address)
{
	void __user *argument = (void __user *)address;
	union {
		struct pmucat_ioc_encode encode;
		struct pmucat_ioc_batch batch;
		struct pmucat_ioc_decode decode;
		struct pmucat_ioc_fit fit;
	} request;
	int err;

	switch (WITHOUT_SIZE(command)) {
	case WITHOUT_SIZE(PMUCAT_IOC_ENCODE):
		err = get_user_request(&request, sizeof(request.encode), command, argument);
		if (err)
			return err;
		return handle_encode_ioctl(&request.encode, argument);
	case WITHOUT_SIZE(PMUCAT_IOC_BATCH):
		err = get_user_request(&request, sizeof(request.batch), command, argument);
		if (err)
			return err;
		return handle_batch_ioctl(&request.batch);
	case WITHOUT_SIZE(PMUCAT_IOC_DECODE):
		err = get_user_request(&request, sizeof(request.decode), command, argument);
		if (err)
			return err;
		return handle_decode_ioctl(&request.decode);
	case WITHOUT_SIZE(PMUCAT_IOC_FIT):
		err = get_user_request(&request, sizeof(request.fit), command, argument);
		if (err)
			return err;
		return handle_fit_ioctl(&request.fit);
	case WITHOUT_SIZE(PMUCAT_IOC_CATALOG):
		return handle_catalog_ioctl(command, argument);
	default:
		return -ENOTTY;
	}
}

static const struct file_operations device_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = dispatch_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "pmucat",
	.fops = &device_fops,
	.mode = 0666,
};

int pmucat_ioctl_init(void)
{
	return misc_register(&device);
}

void pmucat_ioctl_exit(void)
{
	misc_deregister(&device);
}
