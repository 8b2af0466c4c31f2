// SPDX-License-Identifier: GPL-2.0
/* Compares the module's interfaces with the library, on every event, valid or mistyped. */
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "core/syntax/list.h"
#include "model.h"

#define ROUNDS		2
#define BATCH_SIZE		37	/* not a multiple of the module's chunk size */

struct run {
	struct pmucat *library, *module;
	void (*callback)(struct run *run, const struct sample *sample, const char *string);
	struct check_stats single, batch, decoded;
	char strings[BATCH_SIZE][STRING_SIZE];
	size_t count;
	const char *group;
	char expected[BATCH_SIZE * 2 * STRING_SIZE];
	struct pmucat_text report;
};

struct result {
	int err;
	struct pmucat_code code;
	struct pmucat_spelling names;
	struct pmucat_error error;
};

static struct result encode_to_code_and_names(struct pmucat *cat, const char *string)
{
	struct result result = { };

	result.err = pmucat_describe(cat, string, &result.code, &result.names, &result.error);
	return result;
}

static bool is_same_error(const struct pmucat_error *a, const struct pmucat_error *b)
{
	return a->code == b->code && a->offset == b->offset && a->length == b->length &&
	       !strcmp(a->message, b->message);
}

static bool is_same_result(const struct result *a, const struct result *b)
{
	if (a->err || b->err)
		return a->err == b->err && is_same_error(&a->error, &b->error);
	return !memcmp(&a->code, &b->code, sizeof(a->code)) &&
	       !strcmp(a->names.catalog, b->names.catalog) &&
	       !strcmp(a->names.name, b->names.name) && !strcmp(a->names.perf, b->names.perf);
}

static void run_callback_on_sample_strings(const struct sample *sample, void *context)
{
	struct run *run = context;
	char string[STRING_SIZE];
	const char *separator;

	model_format_sample(sample, model_get_random(NR_SYNTAXES), string);
	run->callback(run, sample, string);
	if (model_get_random(8))
		return;
	separator = strstr(string, "::");
	if (separator && model_get_random(2)) {
		run->callback(run, nullptr, separator + strlen("::"));
		return;
	}
	model_add_typo(string);
	run->callback(run, nullptr, string);
}

static struct run *run_callback_on_all_samples(void (*callback)(struct run *, const struct sample *,
								const char *),
					       enum pmucat_mode module_mode, const char *group)
{
	static struct run run;

	run = (struct run){
		.library = open_handle_or_exit(PMUCAT_LOCAL),
		.module = open_handle_or_exit(module_mode),
		.callback = callback,
		.group = group,
	};
	run.report = pmucat_text_init(run.expected, sizeof(run.expected));
	generate_all_samples(run.library, ROUNDS, run_callback_on_sample_strings, &run);
	return &run;
}

static void compare_and_flush_batch(struct run *run)
{
	struct pmucat_result expected[BATCH_SIZE], actual[BATCH_SIZE];
	const char *events[BATCH_SIZE];
	int err;

	for (size_t i = 0; i < run->count; i++)
		events[i] = run->strings[i];
	err = pmucat_encode_batch(run->library, events, run->count, expected);
	if (!err)
		err = pmucat_encode_batch(run->module, events, run->count, actual);
	for (size_t i = 0; i < run->count; i++)
		stats_add_case(&run->batch,
			       !err && !memcmp(&expected[i], &actual[i], sizeof(*expected)),
			       "'%s' differs in a batch", events[i]);
	run->count = 0;
}

static void compare_decode_ioctl(struct run *run, const struct sample *sample)
{
	struct pmucat_match expected[PMUCAT_MAX_MATCHES], actual[PMUCAT_MAX_MATCHES];
	u64 config = sample->code.config, config1 = sample->code.config1;
	const char *catalog = sample->catalog->name;
	struct pmucat_error expected_error = { }, actual_error = { };
	int count = pmucat_decode(run->library, catalog, config, config1, expected,
				  PMUCAT_MAX_MATCHES, &expected_error);
	bool is_same = count == pmucat_decode(run->module, catalog, config, config1, actual,
					      PMUCAT_MAX_MATCHES, &actual_error);

	for (int i = 0; is_same && i < count; i++)
		is_same = !strcmp(expected[i].name, actual[i].name) &&
			  !strcmp(expected[i].event, actual[i].event);
	stats_add_case(&run->decoded, is_same && is_same_error(&expected_error, &actual_error),
		       "%s decodes %#llx %#llx differently", catalog, config, config1);
}

static void compare_ioctls_with_library(struct run *run, const struct sample *sample,
					const char *string)
{
	struct result expected = encode_to_code_and_names(run->library, string);
	struct result actual = encode_to_code_and_names(run->module, string);

	stats_add_case(&run->single, is_same_result(&expected, &actual),
		       "'%s': %s%s, but the module: %s%s", string, expected.names.perf,
		       expected.error.message, actual.names.perf, actual.error.message);
	if (sample)
		compare_decode_ioctl(run, sample);
	strscpy(run->strings[run->count++], string, STRING_SIZE);
	if (run->count == BATCH_SIZE)
		compare_and_flush_batch(run);
}

void test_ioctls_match_library(void)
{
	struct run *run = run_callback_on_all_samples(compare_ioctls_with_library, PMUCAT_KERNEL,
						      nullptr);

	compare_and_flush_batch(run);
	stats_report_and_reset(&run->single,
			       "the encode ioctl agrees with the library, messages included");
	stats_report_and_reset(&run->batch, "the batch ioctl agrees with the library");
	stats_report_and_reset(&run->decoded, "the decode ioctl agrees with the library");
}

/* Whether the list parser reads all of @string as one event, and would print it unchanged. */
static bool is_single_list_item(const char *string)
{
	struct pmucat_list list = { .text = string, .length = strlen(string) };
	struct pmucat_list_item item;

	return pmucat_list_parse_next_item(&list, &item, nullptr) > 0 &&
	       item.length == list.length && pmucat_text_is_printable(string, PMUCAT_MAX_STRING);
}

static int open_group_file(const struct run *run, const char *file, int flags)
{
	char path[PATH_MAX];
	int fd;

	snprintf(path, sizeof(path), "%s/%s", run->group, file);
	fd = open(path, flags);
	if (fd >= 0)
		return fd;
	perror(path);
	exit(1);
}

static int write_group_file(const struct run *run, const char *file, const char *text)
{
	int fd = open_group_file(run, file, O_WRONLY);
	int err = write(fd, text, strlen(text)) < 0 ? -errno : 0;

	close(fd);
	return err;
}

static bool group_file_has_content(const struct run *run, const char *file, const char *expected)
{
	static char text[sizeof(run->expected)];
	int fd = open_group_file(run, file, O_RDONLY);
	ssize_t length = read(fd, text, sizeof(text) - 1);

	close(fd);
	text[length < 0 ? 0 : length] = '\0';
	return !strcmp(text, expected);
}

static void compare_and_clear_group(struct run *run)
{
	stats_add_case(&run->batch,
		       group_file_has_content(run, "encoding", run->expected) &&
			       !write_group_file(run, "clear", "1"),
		       "encoding differs in the group that starts with %.80s", run->expected);
	run->report = pmucat_text_init(run->expected, sizeof(run->expected));
	run->count = 0;
}

static void compare_configfs_with_library(struct run *run, const struct sample *sample,
					  const char *string)
{
	char message[PMUCAT_MESSAGE_SIZE + 1];
	struct result expected;
	int err;

	if (!is_single_list_item(string))
		return;
	expected = encode_to_code_and_names(run->library, string);
	err = write_group_file(run, "events", string);
	snprintf(message, sizeof(message), "%s\n", expected.error.message);
	stats_add_case(&run->single,
		       err == expected.err &&
			       (!err || group_file_has_content(run, "error", message)),
		       "'%s' gave %d, not %d %s", string, err, expected.err,
		       expected.error.message);
	if (err)
		return;
	pmucat_text_printf(&run->report, "%s\ttype=%u\tconfig=0x%llx\tconfig1=0x%llx\tperf=%s\n",
			   string, expected.code.type, expected.code.config, expected.code.config1,
			   expected.names.perf);
	if (++run->count == BATCH_SIZE)
		compare_and_clear_group(run);
}

void test_configfs_matches_library(const char *group)
{
	struct run *run = run_callback_on_all_samples(compare_configfs_with_library, PMUCAT_LOCAL,
						      group);

	compare_and_clear_group(run);
	stats_report_and_reset(&run->single,
			       "configfs accepts and rejects as the library does, with its messages");
	stats_report_and_reset(&run->batch, "configfs groups have the library's encodings");
}

static void print_string_with_result(struct run *run, const struct sample *sample,
				     const char *string)
{
	struct result expected;

	if (!is_single_list_item(string))
		return;
	expected = encode_to_code_and_names(run->library, string);
	if (expected.err)
		printf("%s\t%s\n", string, expected.error.message);
	else
		printf("%s\t0x%llx 0x%llx %s\n", string, expected.code.config,
		       expected.code.config1, expected.names.perf);
}

/* Prints each string, a tab, and the library's result. */
void print_strings_with_results(void)
{
	run_callback_on_all_samples(print_string_with_result, PMUCAT_LOCAL, nullptr);
}
