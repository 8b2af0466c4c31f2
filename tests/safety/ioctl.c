// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: safety-ioctl SEED COUNT
 * Sends each random request unchanged, then with one modification whose effect is known.
 * Prints a digest of the results, which must be equal for 32- and 64-bit callers.
 */
#include "ioctl.h"

#define NR_COMMANDS	5

static struct request request;
static struct outputs outputs, first_outputs;
static int device;
static __u64 digest;
static double slowest;

static int send_and_digest_request(unsigned int command, void *argument)
{
	double start, time;
	int result;

	memset(&outputs, UNTOUCHED, sizeof(outputs));
	start = get_monotonic_seconds();
	result = call_ioctl(device, command, argument);
	time = get_monotonic_seconds() - start;
	slowest = time > slowest ? time : slowest;
	digest = (digest ^ (__u32)result) * 0x100000001b3ULL;
	return result;
}

static void add_bytes_to_digest(const void *bytes, size_t size)
{
	const __u32 *word;

	for (word = bytes; size; size -= sizeof(*word))
		digest = (digest ^ *word++) * 0x100000001b3ULL;
}

static unsigned int resize_command(unsigned int size)
{
	return (request.command & ~IOCSIZE_MASK) | size << IOCSIZE_SHIFT;
}

/* If the unmodified request failed too, either errno is acceptable. */
static bool send_and_verify_rejection(int err, int first_result, unsigned int command,
				      void *argument)
{
	int result = send_and_digest_request(command, argument);

	return first_result < 0 ? result < 0 : result == err;
}

/* Returns an inaccessible page that follows an accessible one. */
static char *get_guard_page(void)
{
	static char *pages;
	size_t size = getpagesize();

	if (!pages) {
		pages = map_shared_memory(2 * size);
		require_success(mprotect(pages + size, size, PROT_NONE), "mprotect");
	}
	return pages + size;
}

static bool check_bad_pointer(int first_result)
{
	const __u64 bad[] = {
		1,
		ADDRESS(get_guard_page()),
		0xdead00000000,
		0xffff800080000000,
		0xffffffff81000000,
		~0ULL,
	};
	__u64 address = bad[get_random_below(COUNT(bad))];

	if (!request.nr_pointers)
		return true;
	*request.pointers[get_random_below(request.nr_pointers)] = address;
	return send_and_verify_rejection(-EFAULT, first_result, request.command, request.bytes);
}

static bool check_truncated_request(int first_result)
{
	size_t size = get_random_below(_IOC_SIZE(request.command));

	return send_and_verify_rejection(-EFAULT, first_result, request.command,
					 memcpy(get_guard_page() - size, request.bytes, size));
}

static bool check_reserved_bit(int first_result)
{
	__u32 bit = 1U << get_random_below(32);

	if (!request.nr_reserved)
		return true;
	*request.reserved[get_random_below(request.nr_reserved)] = bit;
	return send_and_verify_rejection(-EINVAL, first_result, request.command, request.bytes);
}

static bool check_undersized_request(int first_result)
{
	unsigned int size = get_random_below(_IOC_SIZE(request.command));

	return send_and_verify_rejection(-EINVAL, 0, resize_command(size), request.bytes);
}

static unsigned int pick_larger_size(void)
{
	unsigned int size = _IOC_SIZE(request.command);

	return size + 1 + get_random_below(sizeof(request.bytes) - size);
}

static bool check_zero_extended_request(int first_result)
{
	return send_and_digest_request(resize_command(pick_larger_size()), request.bytes) ==
		       first_result &&
	       !memcmp((void *)&outputs, &first_outputs, sizeof(outputs));
}

static bool check_unknown_field(int first_result)
{
	unsigned int known = _IOC_SIZE(request.command), size = pick_larger_size();

	request.bytes[known + get_random_below(size - known)] = 1;
	return send_and_verify_rejection(-E2BIG, 0, resize_command(size), request.bytes);
}

static bool check_unknown_command(int first_result)
{
	static const unsigned int changes[] = {
		0x08 << _IOC_NRSHIFT,       0x80 << _IOC_NRSHIFT,        1 << _IOC_TYPESHIFT,
		_IOC_READ << _IOC_DIRSHIFT, _IOC_WRITE << _IOC_DIRSHIFT,
	};

	return send_and_verify_rejection(-ENOTTY, 0,
					 request.command ^
						 changes[get_random_below(COUNT(changes))],
					 request.bytes);
}

struct stats {
	unsigned int accepted, rejected, errors;
};

static struct {
	const char *what;
	bool (*check_variant)(int first_result);
	struct stats stats;
} changes[] = {
	{ .what = "a bad pointer gives EFAULT", .check_variant = check_bad_pointer },
	{ .what = "a request that runs off its page gives EFAULT",
	  .check_variant = check_truncated_request },
	{ .what = "a reserved bit gives EINVAL", .check_variant = check_reserved_bit },
	{ .what = "a smaller structure gives EINVAL", .check_variant = check_undersized_request },
	{ .what = "a larger one that ends in zeros gives the same answer",
	  .check_variant = check_zero_extended_request },
	{ .what = "a larger one that does not gives E2BIG", .check_variant = check_unknown_field },
	{ .what = "an unknown command gives ENOTTY", .check_variant = check_unknown_command },
};

static struct stats commands[NR_COMMANDS];

static void add_result_to_stats(struct stats *stats, int result, bool is_valid, unsigned int round)
{
	stats->accepted += result >= 0;
	stats->rejected += result < 0;
	if (!is_valid && stats->errors++ < 3)
		diag("round %u is wrong: command %#x, first result %d", round, request.command,
		     result);
}

static void check_random_request_and_variant(unsigned int round)
{
	unsigned int change = get_random_below(COUNT(changes));
	__u8 sent[sizeof(request.bytes)];
	int first_result;

	make_random_request(&request, &outputs);
	memcpy(sent, request.bytes, sizeof(sent));
	first_result = send_and_digest_request(request.command, request.bytes);
	add_result_to_stats(&commands[_IOC_NR(request.command) - _IOC_NR(PMUCAT_IOC_CATALOG)],
			    first_result,
			    first_result != -EFAULT &&
				    outputs_are_valid(&request, &outputs, first_result),
			    round);
	add_bytes_to_digest(&outputs, sizeof(outputs));
	if (request.command == PMUCAT_IOC_ENCODE)
		add_bytes_to_digest(&request.encode.code, sizeof(request.encode.code));
	if (request.command == PMUCAT_IOC_CATALOG)
		add_bytes_to_digest(&request.catalog.state, sizeof(request.catalog.state));

	first_outputs = outputs;
	memcpy(request.bytes, sent, sizeof(sent));
	add_result_to_stats(&changes[change].stats, first_result,
			    changes[change].check_variant(first_result), round);
}

static void report_stats(const struct stats *stats, const char *what)
{
	check(!stats->errors && stats->accepted && stats->rejected,
	      "%zu bits: %s (%u good requests, %u bad)", 8 * sizeof(long), what, stats->accepted,
	      stats->rejected);
}

int main(int argc, char **argv)
{
	static const char *const names[NR_COMMANDS] = {
		"catalog", "encode", "batch", "decode", "fit",
	};
	unsigned int rounds, i;

	if (argc != 3) {
		fprintf(stderr, "usage: safety-ioctl SEED COUNT\n");
		return 2;
	}
	seed_random(strtoull(argv[1], nullptr, 0));
	rounds = strtoul(argv[2], nullptr, 0);
	begin_checks();
	drop_privileges();
	device = require_success(open(DEVICE, O_RDONLY), "open " DEVICE);
	for (i = 0; i < rounds; i++)
		check_random_request_and_variant(i);

	for (i = 0; i < NR_COMMANDS; i++)
		report_stats(&commands[i],
			     format_string("%s writes its answer and no other byte", names[i]));
	for (i = 0; i < COUNT(changes); i++)
		report_stats(&changes[i].stats, changes[i].what);
	diag("slowest call: %.0f us", slowest * 1e6);
	diag("digest: %016llx", digest);
	return end_checks();
}
