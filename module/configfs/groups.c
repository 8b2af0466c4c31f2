// SPDX-License-Identifier: GPL-2.0
/*
 * configfs groups/NAME: a shell interface to the encoder and the scheduler. A group stores
 * event strings instead of encodings, so that it holds no reference to a catalog.
 */
/* checkpatch: MACRO_ARG_REUSE: FLAG_FILE() takes only constants. */
#include <linux/module.h>

#include "core/base/cpuid.h"
#include "core/syntax/list.h"
#include "core/sched/schedule.h"
#include "service.h"
#include "configfs/subsystem.h"

/* configfs silently splits longer writes, so a write of this size may end mid-line. */
#define SPLIT_SIZE	4095
#define TEXT_FILE_SIZE	4096
#define REPORT_SIZE	(PMUCAT_MAX_GROUP * (PMUCAT_MAX_STRING + 2 * PMUCAT_NAME_SIZE))

struct event_group {
	struct config_item item;
	struct mutex lock; /* protects the members below */
	const char *events[PMUCAT_MAX_GROUP];
	u32 count;
	char cpu[PMUCAT_ID_SIZE];
	struct pmucat_conditions options;
	struct pmucat_error error; /* of the last write to events */

	/* Scratch buffers, which are too large for the stack. */
	char string[PMUCAT_ITEM_SIZE];
	struct pmucat_error report_error;
	struct pmucat_spelling names;
	struct pmucat_verdict result;
};

static struct event_group *lock_group(struct config_item *item)
{
	struct event_group *group = container_of(item, struct event_group, item);

	mutex_lock(&group->lock);
	return group;
}

static ssize_t unlock_group(struct event_group *group, ssize_t ret)
{
	mutex_unlock(&group->lock);
	return ret;
}

static const char *get_group_cpu(const struct event_group *group)
{
	return *group->cpu ? group->cpu : NULL;
}

static void truncate_group(struct event_group *group, u32 count)
{
	while (group->count > count)
		kfree(group->events[--group->count]);
}

static int append_event(struct event_group *group, const struct pmucat_list_item *item)
{
	struct pmucat_text text = pmucat_text_init(group->string, sizeof(group->string));
	struct pmucat_code config;
	char *copy;
	int err;

	if (item->group > 1)
		return pmucat_fail(&group->error, -EINVAL,
				   "a group directory holds only one {group}");
	pmucat_format_list_item(item, &text);
	err = pmucat_group_check_size(group->count + 1, &group->error);
	if (err)
		return err;
	err = pmucat_service_encode(get_group_cpu(group), text.buffer, text.length, &config, NULL,
				    &group->error);
	if (err)
		return err;

	copy = kstrdup(text.buffer, GFP_KERNEL);
	if (!copy)
		return pmucat_fail(&group->error, -ENOMEM, "no memory for event %s", text.buffer);
	group->events[group->count++] = copy;
	return 0;
}

static ssize_t group_events_store(struct config_item *config_item, const char *page, size_t size)
{
	struct event_group *group = lock_group(config_item);
	struct pmucat_list list = { .text = page, .length = size };
	u32 old_count = group->count;
	struct pmucat_list_item item;
	int ret = 0;

	group->error.code = 0;
	if (size >= SPLIT_SIZE)
		ret = pmucat_fail(&group->error, -E2BIG,
				  "write of %zu bytes exceeds the limit of %u", size,
				  SPLIT_SIZE - 1);
	while (!ret && (ret = pmucat_list_parse_next_item(&list, &item, &group->error)) > 0)
		ret = append_event(group, &item);
	if (ret)
		truncate_group(group, old_count);
	return unlock_group(group, ret ?: (ssize_t)size);
}

static ssize_t group_events_show(struct config_item *item, char *page)
{
	struct pmucat_text text = pmucat_text_init(page, TEXT_FILE_SIZE);
	struct event_group *group = lock_group(item);

	for (u32 i = 0; i < group->count; i++)
		pmucat_text_printf(&text, "%s\n", group->events[i]);
	return unlock_group(group, text.overflow ? -EFBIG : (ssize_t)text.length);
}

static ssize_t group_clear_store(struct config_item *item, const char *page, size_t size)
{
	struct event_group *group = lock_group(item);

	truncate_group(group, 0);
	group->options.sibling = 0;
	group->error.code = 0;
	return unlock_group(group, size);
}

static ssize_t group_error_show(struct config_item *item, char *page)
{
	struct event_group *group = lock_group(item);
	const struct pmucat_error *error = &group->error;

	return unlock_group(group, error->code ? sysfs_emit(page, "%s\n", error->message) : 0);
}

static ssize_t group_cpu_store(struct config_item *item, const char *page, size_t size)
{
	char input[PMUCAT_ID_SIZE + 2];
	struct event_group *group;
	const char *id;

	if (strscpy(input, page, sizeof(input)) != size)
		return -EINVAL;
	id = strim(input);
	if (*id && !pmucat_cpuid_is_valid(id))
		return -EINVAL;
	group = lock_group(item);
	pmucat_service_resolve_cpu_id(id, group->cpu);
	return unlock_group(group, size);
}

/* Stores an option that is one of two words: @set_word sets @flag, and @clear_word clears it. */
static ssize_t store_flag(struct config_item *item, const char *page, size_t size, u32 flag,
			  const char *clear_word, const char *set_word)
{
	struct event_group *group;

	if (!sysfs_streq(page, clear_word) && !sysfs_streq(page, set_word))
		return -EINVAL;
	group = lock_group(item);
	group->options.flags &= ~flag;
	group->options.flags |= sysfs_streq(page, set_word) ? flag : 0;
	return unlock_group(group, size);
}

static const char *const thread_names[] = {
	[PMUCAT_THREAD_BOTH] = "both",
	[PMUCAT_THREAD_0] = "0",
	[PMUCAT_THREAD_1] = "1",
};

static ssize_t group_thread_store(struct config_item *item, const char *page, size_t size)
{
	int thread = sysfs_match_string(thread_names, page);
	struct event_group *group;

	if (thread < 0)
		return thread;
	group = lock_group(item);
	group->options.thread = thread;
	return unlock_group(group, size);
}

static ssize_t group_counters_store(struct config_item *item, const char *page, size_t size)
{
	struct event_group *group;
	u32 counters;
	int err = kstrtou32(page, 10, &counters);

	if (err)
		return err;
	if (counters > PMUCAT_MAX_COUNTERS)
		return -ERANGE;
	group = lock_group(item);
	group->options.counters = counters;
	return unlock_group(group, size);
}

static ssize_t group_sibling_store(struct config_item *item, const char *page, size_t size)
{
	struct event_group *group;
	u64 sibling;
	int err = kstrtou64(page, 16, &sibling);

	if (err)
		return err;
	group = lock_group(item);
	group->options.sibling = sibling;
	return unlock_group(group, size);
}

/* Defines the file of an option that has a store function. @value may refer to "group". */
#define OPTION_FILE(name, format, value)							\
static ssize_t group_##name##_show(struct config_item *item, char *page)			\
{												\
	struct event_group *group = lock_group(item);						\
	ssize_t length = sysfs_emit(page, format "\n", (value));				\
												\
	return unlock_group(group, length);							\
}												\
CONFIGFS_ATTR(group_, name)

#define FLAG_FILE(name, flag, clear_word, set_word)						\
static ssize_t group_##name##_store(struct config_item *item, const char *page, size_t size)	\
{												\
	return store_flag(item, page, size, flag, clear_word, set_word);			\
}												\
OPTION_FILE(name, "%s", group->options.flags & (flag) ? (set_word) : (clear_word))

OPTION_FILE(cpu, "%s", group->cpu);
OPTION_FILE(thread, "%s", thread_names[group->options.thread]);
OPTION_FILE(counters, "%u", group->options.counters);
OPTION_FILE(sibling, "0x%llx", group->options.sibling);
FLAG_FILE(scope, PMUCAT_FIT_CPU_WIDE, "task", "cpu");
FLAG_FILE(smt, PMUCAT_FIT_SMT_OFF, "on", "off");
FLAG_FILE(watchdog, PMUCAT_FIT_WATCHDOG, "off", "on");

static void format_config(struct pmucat_text *text, const struct pmucat_code *config)
{
	pmucat_text_printf(text, "\ttype=%u", config->type);
	for (u32 word = 0; word < config->nr_configs; word++)
		pmucat_text_printf(text, "\t%s=0x%llx", pmucat_word_fields[word].name,
				   pmucat_config_get_word(config, word));
}

static int format_encoding(struct event_group *group, struct pmucat_text *text)
{
	struct pmucat_code config;

	for (u32 i = 0; i < group->count; i++) {
		const char *event = group->events[i];

		pmucat_text_add(text, event);
		if (pmucat_service_encode(get_group_cpu(group), event, strlen(event), &config,
					  &group->names, &group->report_error)) {
			pmucat_text_printf(text, "\terror=%s\n", group->report_error.message);
			continue;
		}
		format_config(text, &config);
		pmucat_text_printf(text, "\tperf=%s\n", group->names.perf);
	}
	return 0;
}

static int format_assignment(struct event_group *group, struct pmucat_text *text)
{
	static const char *const status_names[] = {
		[PMUCAT_FITS] = "fits",
		[PMUCAT_CONFLICT] = "does not fit",
		[PMUCAT_CANNOT_TELL] = "cannot tell",
	};
	const struct pmucat_verdict *result = &group->result;
	int err;

	if (!group->count)
		return 0;
	err = pmucat_service_schedule(get_group_cpu(group), group->events, group->count,
				      &group->options, &group->result, &group->report_error);
	if (err) {
		pmucat_text_printf(text, "error: %s\n", group->report_error.message);
		return err == -ENOMEM ? err : 0;
	}

	pmucat_text_printf(text, "%s%s%s\n", status_names[result->answer],
			   *result->message ? ": " : "", result->message);
	for (u32 i = 0; i < result->count; i++) {
		pmucat_text_add(text, group->events[result->events[i].input]);
		format_config(text, &result->events[i].code);
		pmucat_text_printf(text, "\tcounter=%s\n", result->events[i].counter);
	}
	for (u32 i = 0; i < group->count; i++)
		if (result->conflict & BIT_ULL(i))
			pmucat_text_printf(text, "%s\tresource=%s\n", group->events[i],
					   result->resource);
	return 0;
}

/*
 * The reports are binary attributes, because text attributes are limited to 4 KiB. configfs
 * reads the size first and the bytes second, and the group can change in between.
 */
static ssize_t read_group_report(struct config_item *item, void *buffer, size_t size,
				 int (*format_report)(struct event_group *group,
						      struct pmucat_text *text))
{
	char *bytes = kvmalloc(REPORT_SIZE, GFP_KERNEL_ACCOUNT);
	struct event_group *group;
	struct pmucat_text text;
	ssize_t ret;

	if (!bytes)
		return -ENOMEM;
	text = pmucat_text_init(bytes, REPORT_SIZE);
	group = lock_group(item);
	ret = format_report(group, &text);
	mutex_unlock(&group->lock);
	if (!ret && buffer && text.length != size)
		ret = -EAGAIN;
	if (!ret && buffer)
		memcpy(buffer, bytes, size);
	kvfree(bytes);
	return ret ?: (ssize_t)text.length;
}

CONFIGFS_ATTR(group_, events);
CONFIGFS_ATTR_WO(group_, clear);
CONFIGFS_ATTR_RO(group_, error);

/* Root only: configfs keeps an unaccounted copy of the report for each open file. */
#define REPORT_FILE(name)								\
static ssize_t group_##name##_read(struct config_item *item, void *buffer, size_t size)	\
{											\
	return read_group_report(item, buffer, size, format_##name);				\
}											\
static struct configfs_bin_attribute group_attr_##name = {				\
	.cb_attr = { .ca_name = #name, .ca_mode = 0400, .ca_owner = THIS_MODULE },	\
	.read = group_##name##_read,							\
}

REPORT_FILE(encoding);
REPORT_FILE(assignment);

/* clang-format off */
static struct configfs_attribute *group_attrs[] = {
	&group_attr_events, &group_attr_clear, &group_attr_error, &group_attr_cpu,
	&group_attr_scope, &group_attr_smt, &group_attr_watchdog, &group_attr_thread,
	&group_attr_counters, &group_attr_sibling, NULL,
};

/* clang-format on */

static struct configfs_bin_attribute *group_bin_attrs[] = { &group_attr_encoding,
							    &group_attr_assignment, NULL };

static void release_group(struct config_item *item)
{
	struct event_group *group = container_of(item, struct event_group, item);

	truncate_group(group, 0);
	mutex_destroy(&group->lock);
	kvfree(group);
}

static struct configfs_item_operations group_ops = { .release = release_group };

static const struct config_item_type group_type = {
	.ct_owner = THIS_MODULE,
	.ct_item_ops = &group_ops,
	.ct_attrs = group_attrs,
	.ct_bin_attrs = group_bin_attrs,
};

static struct config_item *make_group(struct config_group *parent, const char *name)
{
	struct event_group *group = kvzalloc(sizeof(*group), GFP_KERNEL);

	if (!group)
		return ERR_PTR(-ENOMEM);
	mutex_init(&group->lock);
	return pmucat_configfs_init_item(&group->item, name, &group_type);
}

static struct configfs_group_operations groups_ops = { .make_item = make_group };

const struct config_item_type pmucat_groups_type = {
	.ct_owner = THIS_MODULE,
	.ct_group_ops = &groups_ops,
};
