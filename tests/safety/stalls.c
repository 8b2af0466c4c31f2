// SPDX-License-Identifier: GPL-2.0
/*
 * Stalls a caller in a page fault, with userfaultfd, at each address that an ioctl reads
 * or writes. If the module held a lock there, the checks would hang.
 */
#include <linux/userfaultfd.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>

#include "safety.h"

#define NR_EVENTS	4

struct stall {
	const char *what;
	unsigned int command;
	void *request;
	__u64 *pointer; /* is set to the faulting page; nullptr to fault on the request itself */
	int result;     /* expected once the page is zero-filled and the catalog is unloaded */
};

static struct image image;
static struct pmucat_string events[PMUCAT_MAX_BATCH];
static struct pmucat_result results[PMUCAT_MAX_BATCH];
static struct pmucat_verdict verdict;
static struct pmucat_ioc_encode encode_request, unknown_request;
static struct pmucat_ioc_batch batch;
static struct pmucat_ioc_decode decode;
static struct pmucat_ioc_fit fit;
static struct pmucat_ioc_catalog catalog;

static const struct stall stalls[] = {
	{ .what = "a request",
	  .command = PMUCAT_IOC_ENCODE,
	  .request = &encode_request,
	  .result = -EINVAL },
	{ .what = "an event string",
	  .command = PMUCAT_IOC_ENCODE,
	  .request = &encode_request,
	  .pointer = &encode_request.event.text,
	  .result = -EINVAL },
	{ .what = "a CPU id",
	  .command = PMUCAT_IOC_ENCODE,
	  .request = &encode_request,
	  .pointer = &encode_request.cpu,
	  .result = -EINVAL },
	{ .what = "the event names",
	  .command = PMUCAT_IOC_ENCODE,
	  .request = &encode_request,
	  .pointer = &encode_request.spelling },
	{ .what = "an error",
	  .command = PMUCAT_IOC_ENCODE,
	  .request = &unknown_request,
	  .pointer = &unknown_request.error,
	  .result = -ENOENT },
	{ .what = "a batch's list",
	  .command = PMUCAT_IOC_BATCH,
	  .request = &batch,
	  .pointer = &batch.events },
	{ .what = "a batch's results",
	  .command = PMUCAT_IOC_BATCH,
	  .request = &batch,
	  .pointer = &batch.results },
	{ .what = "a decode's matches",
	  .command = PMUCAT_IOC_DECODE,
	  .request = &decode,
	  .pointer = &decode.matches,
	  .result = 1 },
	{ .what = "a group's string",
	  .command = PMUCAT_IOC_FIT,
	  .request = &fit,
	  .pointer = &events[1].text,
	  .result = -EINVAL },
	{ .what = "a schedule result",
	  .command = PMUCAT_IOC_FIT,
	  .request = &fit,
	  .pointer = &fit.verdict },
	{ .what = "a catalog's skips",
	  .command = PMUCAT_IOC_CATALOG,
	  .request = &catalog,
	  .pointer = &catalog.skips },
	{ .what = "a catalog's image",
	  .command = PMUCAT_IOC_CATALOG,
	  .request = &catalog,
	  .pointer = &catalog.image },
};

static const struct stall mid_batch_stall = { .what = "a string in the middle of a batch",
					      .command = PMUCAT_IOC_BATCH,
					      .request = &batch,
					      .pointer = &events[PMUCAT_MAX_BATCH / 2].text };

static struct {
	atomic_bool is_stalled; /* clearing it wakes the caller */
	int result;
	bool has_image;
	struct pmucat_result results[PMUCAT_MAX_BATCH];
} *shared;

static void init_ioctl_requests(void)
{
	size_t i;

	for (i = 0; i < COUNT(events); i++)
		events[i] = make_string_arg("a::ev0");
	encode_request.event = events[0];
	unknown_request.event = make_string_arg("a::no_such");
	batch = (struct pmucat_ioc_batch){ .events = ADDRESS(events),
					   .results = ADDRESS(results),
					   .count = 16 };
	decode = (struct pmucat_ioc_decode){ .catalog = make_string_arg("a"),
					     .config = 0x80,
					     .count = 1 };
	fit = (struct pmucat_ioc_fit){ .events = ADDRESS(events),
				       .verdict = ADDRESS(&verdict),
				       .count = 2 };
	catalog = (struct pmucat_ioc_catalog){
		.image_room = image.size,
		.skips_room = NR_EVENTS,
		.state.name = "a",
	};
}

struct fault_area {
	int uffd;
	struct uffdio_range range;
};

static void *hold_and_resolve_page_fault(void *argument)
{
	struct fault_area *fault_area = argument;
	struct uffdio_zeropage zeros = { .range = fault_area->range };
	struct uffd_msg message;

	require_success(read(fault_area->uffd, &message, sizeof(message)), "wait for a fault");
	shared->is_stalled = true;
	while (shared->is_stalled)
		usleep(2000);
	require_success(call_ioctl(fault_area->uffd, UFFDIO_ZEROPAGE, &zeros), "resolve a fault");
	return nullptr;
}

static void call_ioctl_on_faulting_page(const struct stall *stall)
{
	size_t size = getpagesize();
	void *page = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			  0);
	struct fault_area fault_area = { .uffd = require_success(syscall(SYS_userfaultfd, 0),
								 "userfaultfd"),
					 .range = { .start = ADDRESS(page), .len = size } };
	struct uffdio_register area = { .range = fault_area.range,
					.mode = UFFDIO_REGISTER_MODE_MISSING };
	struct uffdio_api api = { .api = UFFD_API };
	pthread_t handler;

	require_success(call_ioctl(fault_area.uffd, UFFDIO_API, &api), "UFFDIO_API");
	require_success(call_ioctl(fault_area.uffd, UFFDIO_REGISTER, &area), "UFFDIO_REGISTER");
	drop_privileges();
	require_success(-pthread_create(&handler, nullptr, hold_and_resolve_page_fault,
					&fault_area),
			"start a thread");
	if (stall->pointer)
		*stall->pointer = ADDRESS(page);
	shared->result = call_ioctl(open_device(), stall->command,
				    stall->pointer ? stall->request : page);
	shared->has_image = !memcmp(page, image.bytes, image.size);
	_exit(0);
}

static pid_t fork_stalled_caller(const struct stall *stall)
{
	pid_t child;

	shared->is_stalled = false;
	child = require_success(fork(), "fork");
	if (!child)
		call_ioctl_on_faulting_page(stall);
	while (!shared->is_stalled) {
		require_success(waitpid(child, nullptr, WNOHANG) ? -ECHILD : 0, stall->what);
		usleep(2000);
	}
	return child;
}

static void test_unload_during_stall(const struct stall *stall, int device)
{
	struct pmucat_code code;
	bool others_proceed;
	pid_t child;

	require_success(load_catalog("a", &image), "load catalog a");
	child = fork_stalled_caller(stall);
	others_proceed = !unload_catalog("a") && encode_event(device, "a::ev0", &code) == -ENODEV;
	shared->is_stalled = false;
	if (!check(!wait_for_child(child) && others_proceed && shared->result == stall->result,
		   "a caller stalled at %s blocks no unload and no other caller", stall->what))
		diag("its result is %d", shared->result);
}

/* Counts the consecutive results from @start that have @error or, if 0, a::ev0's config. */
static int count_consecutive_results_with_errno(int start, int error)
{
	int i = start;

	while (i < PMUCAT_MAX_BATCH && shared->results[i].error == error &&
	       shared->results[i].code.config == (error ? 0 : 0x80))
		i++;
	return i - start;
}

static void test_interrupted_batches(int device)
{
	int half = PMUCAT_MAX_BATCH / 2;
	pid_t child;

	batch.count = PMUCAT_MAX_BATCH;
	batch.results = ADDRESS(shared->results);
	test_unload_during_stall(&mid_batch_stall, device);
	check(count_consecutive_results_with_errno(0, 0) == half &&
		      count_consecutive_results_with_errno(half + 1, -ENODEV) == half - 1,
	      "that batch has the catalog for its first half only");

	require_success(load_catalog("a", &image), "load catalog a");
	memset(shared->results, 0, sizeof(shared->results));
	child = fork_stalled_caller(&mid_batch_stall);
	kill(child, SIGKILL);
	check(wait_for_child(child) == 128 + SIGKILL &&
		      count_consecutive_results_with_errno(0, 0) == half,
	      "a batch that is killed midway ends there");

	memset(shared->results, 0, sizeof(shared->results));
	events[half].text = 1;
	check(call_ioctl(device, PMUCAT_IOC_BATCH, &batch) == -EFAULT &&
		      count_consecutive_results_with_errno(0, 0) == half,
	      "a batch that faults midway ends there with EFAULT");
	require_success(unload_catalog("a"), "unload catalog a");
}

void test_stalled_ioctl_callers(char **args)
{
	int device = open_device();
	size_t i;

	shared = map_shared_memory(sizeof(*shared));
	image = make_image(SPEC("EV", NR_EVENTS, 0x80));
	init_ioctl_requests();
	for (i = 0; i < COUNT(stalls); i++)
		test_unload_during_stall(&stalls[i], device);
	check(shared->has_image, "that caller gets the whole image of the catalog that has gone");
	test_interrupted_batches(device);
}
