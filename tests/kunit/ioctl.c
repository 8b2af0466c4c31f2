// SPDX-License-Identifier: GPL-2.0
/* The ioctls of /dev/pmucat, called with user memory as a process would. */
#include <linux/file.h>
#include <linux/mman.h>

#include "fixtures.h"
#include "ioctl.h"

/* Offsets of a call's buffers in the user mapping. */
enum { REQUEST = 0, TEXT = 1024, STRINGS = 2048, OUTPUT = 4096, END = 32768 };

#define UNTOUCHED	0xa5
/* The command of pmucat 1.0.0, whose results have 32 bytes. */
#define RELEASED_BATCH	_IOW(PMUCAT_IOC_TYPE, 0xc1, struct pmucat_ioc_batch)

static struct file *device;
static unsigned long memory;
static u8 output[END - OUTPUT];

static void copy_to_user_mapping(struct kunit *test, size_t offset, const void *bytes, size_t size)
{
	KUNIT_ASSERT_EQ(test, copy_to_user((void __user *)memory + offset, bytes, size), 0);
}

static struct pmucat_string make_user_string(struct kunit *test, const char *text)
{
	copy_to_user_mapping(test, TEXT, text, strlen(text));
	return (struct pmucat_string){ .text = memory + TEXT, .length = strlen(text) };
}

/* Returns the user address of an array that holds @text twice. */
static u64 make_two_user_string_copies(struct kunit *test, const char *text)
{
	struct pmucat_string strings[] = { make_user_string(test, text),
					   make_user_string(test, text) };

	copy_to_user_mapping(test, STRINGS, strings, sizeof(strings));
	return memory + STRINGS;
}

/* Updates @request, and leaves in output[] what was written at OUTPUT. */
static long call_ioctl(struct kunit *test, unsigned int command, void *request)
{
	void __user *user = (void __user *)memory;
	long result;

	memset(output, UNTOUCHED, sizeof(output));
	copy_to_user_mapping(test, OUTPUT, output, sizeof(output));
	copy_to_user_mapping(test, REQUEST, request, _IOC_SIZE(command));
	result = device->f_op->unlocked_ioctl(device, command, memory + REQUEST);
	KUNIT_ASSERT_EQ(test, copy_from_user(request, user + REQUEST, _IOC_SIZE(command)), 0);
	KUNIT_ASSERT_EQ(test, copy_from_user(output, user + OUTPUT, sizeof(output)), 0);
	return result;
}

static void ioctl_encodes_every_config_word(struct kunit *test)
{
	struct pmucat_ioc_encode request = {
		.event = make_user_string(test, "a:filter=3"),
		.spelling = memory + OUTPUT,
	};

	KUNIT_ASSERT_EQ(test, call_ioctl(test, PMUCAT_IOC_ENCODE, &request), 0);
	KUNIT_EXPECT_EQ(test, request.code.config, 7);
	KUNIT_EXPECT_EQ(test, request.code.config2, 3);
	KUNIT_EXPECT_EQ(test, request.code.nr_configs, 3);
	KUNIT_EXPECT_EQ(test, request.code.flags, PMUCAT_ON_HOST);
	KUNIT_EXPECT_STREQ(test, ((struct pmucat_spelling *)output)->perf,
			   "cpu/event=0x7,filter=0x3/");
}

static void ioctl_explains_a_bad_string(struct kunit *test)
{
	struct pmucat_ioc_encode request = {
		.event = make_user_string(test, "power6::PM_CYK"),
		.error = memory + OUTPUT,
	};

	KUNIT_EXPECT_EQ(test, call_ioctl(test, PMUCAT_IOC_ENCODE, &request), -ENOENT);
	KUNIT_EXPECT_EQ(test, ((struct pmucat_error *)output)->offset, strlen("power6::"));
}

static void ioctl_decodes_every_config_word(struct kunit *test)
{
	struct pmucat_ioc_decode request = {
		.catalog = make_user_string(test, "one"),
		.config = 7,
		.matches = memory + OUTPUT,
		.count = 1,
		.config2 = 3,
	};

	KUNIT_ASSERT_EQ(test, call_ioctl(test, PMUCAT_IOC_DECODE, &request), 1);
	KUNIT_EXPECT_STREQ(test, ((struct pmucat_match *)output)->event, "one::a:filter=3");
}

static void ioctl_zeroes_the_tail_of_a_larger_result(struct kunit *test)
{
	size_t size = sizeof(struct pmucat_result) + 16;
	struct pmucat_ioc_batch request = { .events = make_two_user_string_copies(test, "a"),
					    .results = memory + OUTPUT,
					    .count = 2,
					    .result_size = size };

	KUNIT_ASSERT_EQ(test, call_ioctl(test, PMUCAT_IOC_BATCH, &request), 0);
	KUNIT_EXPECT_EQ(test, ((struct pmucat_result *)(output + size))->code.config, 7);
	KUNIT_EXPECT_NULL(test, memchr_inv(output + size - 16, 0, 16));
	KUNIT_EXPECT_EQ(test, output[2 * size], UNTOUCHED);
}

static void ioctl_schedule_uses_the_callers_element_size(struct kunit *test)
{
	size_t size = sizeof(struct pmucat_placement) + 8;
	struct pmucat_ioc_fit request = {
		.events = make_two_user_string_copies(test, "power6::PM_CYC"),
		.verdict = memory + OUTPUT,
		.count = 2,
		.placement_size = size,
	};
	const u8 *second = output + offsetof(struct pmucat_verdict, events) + size;

	KUNIT_ASSERT_EQ(test, call_ioctl(test, PMUCAT_IOC_FIT, &request), 0);
	KUNIT_EXPECT_EQ(test, ((struct pmucat_verdict *)output)->count, 2);
	KUNIT_EXPECT_EQ(test, ((struct pmucat_placement *)second)->input, 1);
	KUNIT_EXPECT_EQ(test, second[size], UNTOUCHED);
}

static void ioctl_rejects_a_bad_element_size(struct kunit *test)
{
	struct pmucat_ioc_batch request = { .events = make_two_user_string_copies(test, "a"),
					    .results = memory + OUTPUT,
					    .count = 2 };

	request.result_size = PMUCAT_RESULT_SIZE_VER0 - 8;
	KUNIT_EXPECT_EQ(test, call_ioctl(test, PMUCAT_IOC_BATCH, &request), -EINVAL);
	request.result_size = U32_MAX;
	KUNIT_EXPECT_EQ(test, call_ioctl(test, PMUCAT_IOC_BATCH, &request), -E2BIG);
	KUNIT_EXPECT_NULL(test, memchr_inv(output, UNTOUCHED, sizeof(output)));
}

static void ioctl_ver0_sizes_match_the_structures(struct kunit *test)
{
	KUNIT_EXPECT_EQ(test, sizeof(struct pmucat_spelling), PMUCAT_SPELLING_SIZE_VER0);
	KUNIT_EXPECT_EQ(test, sizeof(struct pmucat_result), PMUCAT_RESULT_SIZE_VER0);
	KUNIT_EXPECT_EQ(test, sizeof(struct pmucat_match), PMUCAT_MATCH_SIZE_VER0);
	KUNIT_EXPECT_EQ(test, sizeof(struct pmucat_placement), PMUCAT_PLACEMENT_SIZE_VER0);
}

static void ioctl_rejects_a_retired_command(struct kunit *test)
{
	struct pmucat_ioc_batch request = { .events = make_two_user_string_copies(test, "a"),
					    .results = memory + OUTPUT,
					    .count = 2 };

	KUNIT_EXPECT_EQ(test, call_ioctl(test, RELEASED_BATCH, &request), -ENOTTY);
	KUNIT_EXPECT_NULL(test, memchr_inv(output, UNTOUCHED, sizeof(output)));
}

static void ioctl_returns_a_catalog_and_its_image(struct kunit *test)
{
	struct pmucat_ioc_catalog *request = kunit_kzalloc(test, sizeof(*request), GFP_KERNEL);
	size_t size;
	const void *image = make_image(test, SPEC("one", "a", 7), &size);

	KUNIT_ASSERT_NOT_NULL(test, request);
	request->index = PMUCAT_NR_BUILT_IN;
	request->image = memory + OUTPUT;
	KUNIT_EXPECT_EQ(test, call_ioctl(test, PMUCAT_IOC_CATALOG, request), -ENOSPC);
	KUNIT_EXPECT_STREQ(test, request->state.name, "one");
	request->image_room = request->state.image_size;
	KUNIT_ASSERT_EQ(test, call_ioctl(test, PMUCAT_IOC_CATALOG, request), 0);
	KUNIT_EXPECT_MEMEQ(test, output, image, size);
}

static void unregister_device(void *unused)
{
	pmucat_ioctl_exit();
}

static void close_device(void *file)
{
	/* Synchronously: a deferred fput() would keep the module in use. */
	__fput_sync(file);
}

static int ioctl_init(struct kunit *test)
{
	KUNIT_ASSERT_EQ(test, start_power9_loader(test), 0);
	register_test_pmu(test, CORE_PMU);
	KUNIT_ASSERT_EQ(test, load_catalog(test, SPEC("one", "a", 7)), 0);
	KUNIT_ASSERT_EQ(test, pmucat_ioctl_init(), 0);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, unregister_device, NULL), 0);
	device = filp_open("/dev/pmucat", O_RDONLY, 0);
	KUNIT_ASSERT_FALSE(test, IS_ERR(device));
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, close_device, device), 0);
	memory = kunit_vm_mmap(test, NULL, 0, END, PROT_READ | PROT_WRITE,
			       MAP_ANONYMOUS | MAP_PRIVATE, 0);
	return memory && !IS_ERR_VALUE(memory) ? 0 : -ENOMEM;
}

static struct kunit_case ioctl_cases[] = { KUNIT_CASE(ioctl_encodes_every_config_word),
					   KUNIT_CASE(ioctl_explains_a_bad_string),
					   KUNIT_CASE(ioctl_decodes_every_config_word),
					   KUNIT_CASE(ioctl_zeroes_the_tail_of_a_larger_result),
					   KUNIT_CASE(ioctl_schedule_uses_the_callers_element_size),
					   KUNIT_CASE(ioctl_rejects_a_bad_element_size),
					   KUNIT_CASE(ioctl_ver0_sizes_match_the_structures),
					   KUNIT_CASE(ioctl_rejects_a_retired_command),
					   KUNIT_CASE(ioctl_returns_a_catalog_and_its_image),
					   { } };

static struct kunit_suite ioctl_suite = {
	.name = "pmucat-ioctl",
	.init = ioctl_init,
	.exit = stop_loader_and_remove_pmus,
	.test_cases = ioctl_cases,
};

kunit_test_suite(ioctl_suite);
