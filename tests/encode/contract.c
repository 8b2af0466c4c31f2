// SPDX-License-Identifier: GPL-2.0
/* Known encodings, errors, limits and thread safety, for both the library and the module. */
#include "model.h"

#define U	PMUCAT_EXCLUDE_USER
#define K	PMUCAT_EXCLUDE_KERNEL
#define H	PMUCAT_EXCLUDE_HV
#define THREAD_COUNT	4

static const struct valid_case {
	const char *string;
	u64 config, config1;
	u32 excluded;
} valid_cases[] = {
	{ "power6::pm_cyc:u", 0x1e, 0, K | H },
	{ "power6/PM_CYC/u", 0x1e, 0, K | H },
	{ "power6::r1e", 0x1e },
	{ "power6::PM_SUSPENDED", 0 },
	{ "power6::PM_CYC:u=1:k=0", 0x1e, 0, K | H },
	{ "knl::OFFCORE_RESPONSE_0:DEMAND_DATA_RD:DDR_FAR", 0x1b7, 0x101000001 },
	{ "knl::OFFCORE_RESPONSE.FULL_STREAMING_STORES.ANY_RESPONSE", 0x2b7, 0x10800 },
	{ "knl::OFFCORE_RESPONSE_1:DMND_DATA_RD", 0x2b7, 0x10001 },
	{ "knl::OFFCORE_RESPONSE:request=DEMAND_RFO:response=DDR_NEAR", 0x1b7, 0x80800002 },
	{ "knl/OFFCORE_RESPONSE,offcore_rsp=0x10800/", 0x2b7, 0x10800 },
	{ "knl/event=0xc0,cmask=2,inv/k", 0x28000c0, 0, U | H },
	{ "knl::INST_RETIRED.ANY_P:c=255", 0xff0000c0 },
	{ "knl::INST_RETIRED.ANY_P:c=1:cmask=1", 0x10000c0 },
	{ "knl::INST_RETIRED.ANY_P:e:c=1", 0x10400c0 },
	{ "arm_kunpeng::CPU_CYCLES:long:rdpmc", 0x11, 3 },
	{ "ampereonex::INST_RETIRED:threshold=4095", 0x8, 0x1ffe0 },
	{ "p4::instr_retired:nbogusntag", 0x4c00020000000000 },
	{ "netburst::instr_retired:NBOGUSNTAG:k", 0x4c00020000000000, 0, U | H },
	{ "p4::replay_event:NBOGUS:L1_LD_MISS", 0x4a00020000000001 },
	{ "p4::cycles", 0x3000020000000200 },
};

/* The brackets mark the expected error location, and are not part of the string. */
static const struct error_case {
	const char *marked_string;
	int code;
	const char *message;
} error_cases[] = {
	{ "[]", EINVAL, "expected an event" },
	{ "power6::[PM_CYCC]", ENOENT, "did you mean PM_CYC?" },
	{ "[powr6]::PM_CYC", ENODEV, "did you mean power6?" },
	{ "[kunpeng]::CPU_CYCLES", ENODEV, "kunpeng920" },
	{ "power6::[]", EINVAL, "expected an event" },
	{ "power6::PM_CYC:[]", EINVAL, "the string ends" },
	{ "power6::PM_CYC[,]PM_CYC", EINVAL, "not ','" },
	{ "power6::PM_CYC[\033]", EINVAL, "the byte 0x1b" },
	{ "power6::PM_CYC[\302]\240", EINVAL, "outside ASCII" },
	{ "power6::PM_CYC:[R]", EINVAL, "not a count" },
	{ "power6::PM_CYC:[c]=1", EINVAL, "no modifier 'c'" },
	{ "power6::PM_CYC:u:[u=0]", EINVAL, "set twice" },
	{ "power6::[r70001e]", EINVAL, "PMC" },
	{ "power6::[r10000000000000000]", ERANGE, "64 bits" },
	{ "power6/PM_CYC[]", EINVAL, "'/'" },
	{ "power6/PM_CYC/[q]", EINVAL, "only modifiers" },
	{ "knl::[INST_RETIRED_ANY_P]", ENOENT, "did you mean INST_RETIRED.ANY_P?" },
	{ "knl::INST_RETIRED.[ANYP]", ENOENT, "ANY_P" },
	{ "knl::ICACHE.[NOTHING]", ENOENT, "its umasks are: ACCESSES, HIT, MISSES" },
	{ "knl::INST_RETIRED:[pppp]", ERANGE, "highest precision" },
	{ "knl/INST_RETIRED,[time]=1/", EINVAL, "perf's" },
	{ "knl/INST_RETIRED,period=1,[freq]=1/", EINVAL, "set twice" },
	{ "knl::INST_RETIRED:[name]=x", EINVAL, "between slashes" },
	{ "[cs:u]", EINVAL, "only count zero" },
	{ "task-clock/[cmask]=1/", EINVAL, "perf's own event" },
	{ "knl::INST_RETIRED.ANY_P:[cmsk]=1", EINVAL, "did you mean cmask?" },
	{ "knl::INST_RETIRED.ANY_P:c=[256]", ERANGE, "out of range" },
	{ "knl::INST_RETIRED.ANY_P:c=[18446744073709551617]", ERANGE, "out of range" },
	{ "knl::INST_RETIRED.ANY_P:c=1:[c=2]", EINVAL, "set twice" },
	{ "knl::INST_RETIRED.ANY_P:[c]", EINVAL, "needs a value" },
	{ "knl::INST_RETIRED.ANY_P:c=[-1]", EINVAL, "not a decimal or 0x number" },
	{ "knl::INST_RETIRED.ANY_P:c=[010]", ENOTUNIQ, "octal" },
	{ "knl::[INST_RETIRED.ANY_P:h]", EINVAL, "only count zero" },
	{ "knl::BR_INST_RETIRED:JCC:[CALL]", EINVAL, "cannot be combined" },
	{ "knl::[ICACHE.HIT:t]", EINVAL, "any thread" },
	{ "knl::[CPU_CLK_UNHALTED.REF_TSC:c=1]", EINVAL, "fixed counter" },
	{ "knl/[umask=1/]", EINVAL, "names no event" },
	{ "knl/[event=0xc0,offcore_rsp=1/]", EINVAL, "would ignore it" },
	{ "knl::[r1b7]", EINVAL, "counts zero" },
	{ "knl::OFFCORE_RESPONSE:PARTIAL_WRITES:[OUTSTANDING]", EINVAL, "different registers" },
	{ "knl::OFFCORE_RESPONSE_0:[PARTIAL_WRITES]", EINVAL, "different registers" },
	{ "knl::OFFCORE_RESPONSE:ANY_RESPONSE:[DDR]", EINVAL, "another response" },
	{ "kunpeng920::[r1e]", EINVAL, "CHAIN" },
	{ "kunpeng920::[INST_RETIRED:long:rdpmc]", EINVAL, "two counters" },
	{ "ampereonex::INST_RETIRED:threshold=[4096]", ERANGE, "at most 4095" },
	{ "p4::[instr_retired]", EINVAL, "NBOGUSNTAG, NBOGUSTAG, BOGUSNTAG, BOGUSTAG" },
	{ "p4::[replay_event:L1_LD_MISS]", EINVAL, "NBOGUS, BOGUS" },
	{ "p4::[b2b_cycles]", EINVAL, "only count zero" },
	{ "p4::[uops_retired:nbogus:e:compare=0]", EINVAL, "without compare" },
	{ "p4::uops_retired:nbogus:thr=[16]", ERANGE, "at most 15" },
};

static void check_valid_case(struct pmucat *cat, const struct valid_case *valid_case,
			     struct check_stats *stats)
{
	struct perf_event_attr attr = { .exclude_hv = 1, .disabled = 1, .sample_period = 7 };
	int err = pmucat_encode(cat, valid_case->string, &attr, nullptr);
	u32 excluded = attr.exclude_user * U | attr.exclude_kernel * K | attr.exclude_hv * H;

	stats_add_case(stats,
		       !err && attr.config == valid_case->config &&
			       attr.config1 == valid_case->config1 &&
			       excluded == valid_case->excluded && attr.size && attr.disabled &&
			       attr.sample_period == 7,
		       "'%s' gave %d, %#llx %#llx %#x", valid_case->string, err, attr.config,
		       attr.config1, excluded);
}

static void check_error_case(struct pmucat *cat, const struct error_case *error_case,
			     struct check_stats *stats)
{
	int offset = (int)strcspn(error_case->marked_string, "[");
	const char *location = error_case->marked_string + offset + 1;
	int length = (int)strcspn(location, "]"), err;
	struct pmucat_error error = { };
	struct perf_event_attr attr;
	char string[STRING_SIZE];

	snprintf(string, sizeof(string), "%.*s%.*s%s", offset, error_case->marked_string, length,
		 location, location + length + 1);
	err = pmucat_encode(cat, string, &attr, &error);
	stats_add_case(stats,
		       err == -error_case->code && error.code == err &&
			       (int)error.offset == offset && (int)error.length == length &&
			       strstr(error.message, error_case->message),
		       "'%s' gave %d at %u+%u: %s", error_case->marked_string, err, error.offset,
		       error.length, error.message);
}

#define expect(stats, condition)	stats_add_case(stats, condition, "%s", #condition)

static int encode_padded_string(struct pmucat *cat, int length)
{
	struct perf_event_attr attr;
	char *string;
	int err;

	length -= (int)strlen("power6::PM_CYC");
	if (asprintf(&string, "power6::PM_CYC%*s", length, ":u") < 0)
		return -ENOMEM;
	err = pmucat_encode(cat, string, &attr, nullptr);
	free(string);
	return err ?: attr.exclude_kernel;
}

static void check_api_limits(struct pmucat *cat, struct check_stats *stats)
{
	static struct pmucat_result results[4097];
	static const char *events[4097];
	static struct pmucat_verdict schedule;
	struct pmucat_match matches[2];

	expect(stats, encode_padded_string(cat, 1024) == 1);
	expect(stats, encode_padded_string(cat, 1025) == -E2BIG);
	expect(stats, encode_padded_string(cat, 1 << 20) == -E2BIG);

	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		events[i] = i == 4094 ? "power6::nothing" : "power6::PM_CYC";
	expect(stats, pmucat_encode_batch(cat, events, 4097, results) == -E2BIG);
	expect(stats, !pmucat_encode_batch(cat, events, 0, results) && !results->code.config);
	expect(stats, !pmucat_encode_batch(cat, events, 4096, results));
	expect(stats, results[4094].error == -ENOENT && results[4095].code.config == 0x1e);
	expect(stats, !results[4096].code.config);

	expect(stats, pmucat_fit(cat, events, 0, nullptr, &schedule, nullptr) == -EINVAL);
	expect(stats, !pmucat_fit(cat, events, 64, nullptr, &schedule, nullptr));
	expect(stats, pmucat_fit(cat, events, 65, nullptr, &schedule, nullptr) == -E2BIG);

	expect(stats, pmucat_decode(cat, "knl", 0xc0, 0, matches, 0, nullptr) == -EINVAL);
	expect(stats, pmucat_decode(cat, "knl", 0xc0, 0, matches, 2, nullptr) == 2);
	expect(stats, pmucat_decode(cat, "knl", 0xff, 0, matches, 2, nullptr) == -ENOENT);
	expect(stats, pmucat_decode(cat, "knl", 1ULL << 63, 0, matches, 2, nullptr) == -EINVAL);
	expect(stats, pmucat_decode(cat, "nothing", 0xc0, 0, matches, 2, nullptr) == -ENODEV);
}

static void check_valid_and_error_cases(struct pmucat *cat, struct check_stats *valid,
					struct check_stats *invalid)
{
	for (size_t i = 0; i < ARRAY_SIZE(valid_cases); i++)
		check_valid_case(cat, &valid_cases[i], valid);
	for (size_t i = 0; i < ARRAY_SIZE(error_cases); i++)
		check_error_case(cat, &error_cases[i], invalid);
}

static const char *get_backend_name(enum pmucat_mode mode)
{
	return mode == PMUCAT_KERNEL ? "module" : "library";
}

void test_encodings_errors_and_limits(enum pmucat_mode mode)
{
	struct pmucat *cat = open_handle_or_exit(mode);
	struct check_stats valid = { }, invalid = { };

	check_valid_and_error_cases(cat, &valid, &invalid);
	stats_report_and_reset(&valid, "%s: known strings have their known encodings",
			       get_backend_name(mode));
	stats_report_and_reset(&invalid, "%s: errors have the expected errno, location and message",
			       get_backend_name(mode));
	check_api_limits(cat, &valid);
	stats_report_and_reset(&valid,
			       "%s: each limit is accepted, and a value above it is rejected",
			       get_backend_name(mode));
	pmucat_close(cat);
}

static void count_bad_image_report(const char *message, void *context)
{
	*(int *)context += !!strstr(message, "/dev/null: ");
}

/* /dev/null is not a readable directory. */
void test_bad_image_skipping(void)
{
	struct perf_event_attr attr;
	struct check_stats stats = { };
	struct pmucat *cat;
	int report_count = 0;

	setenv("PMUCAT_PATH", "/dev/null", 1);
	cat = pmucat_open_cpu(PMUCAT_LOCAL, "GenuineIntel-6-57");
	expect(&stats, !pmucat_encode(cat, "knl::ICACHE", &attr, nullptr));
	expect(&stats, pmucat_encode(cat, "ICACHE", &attr, nullptr) == -EIO);
	expect(&stats, pmucat_catalogs(cat, nullptr, 0, nullptr) == -EIO);
	pmucat_skip_bad_images(cat, count_bad_image_report, &report_count);
	expect(&stats, !pmucat_encode(cat, "ICACHE", &attr, nullptr) && report_count == 1);
	expect(&stats, pmucat_catalogs(cat, nullptr, 0, nullptr) == 5 && report_count == 2);
	pmucat_close(cat);
	stats_report_and_reset(&stats,
			       "library: an unreadable image is skipped only if a callback reports it");
}

struct worker {
	pthread_t thread;
	struct pmucat *cat;
	pthread_barrier_t *barrier;
	struct check_stats stats;
};

static void *check_cases_in_thread(void *context)
{
	struct worker *worker = context;

	pthread_barrier_wait(worker->barrier);
	check_valid_and_error_cases(worker->cat, &worker->stats, &worker->stats);
	return nullptr;
}

/* Each round has a new handle, as only its first uses load catalogs. */
void test_threads_sharing_handle(enum pmucat_mode mode)
{
	struct worker workers[THREAD_COUNT];
	pthread_barrier_t barrier;
	struct check_stats total = { };

	pthread_barrier_init(&barrier, nullptr, THREAD_COUNT);
	for (int round = 0; round < (mode == PMUCAT_KERNEL ? 2 : 20); round++) {
		struct pmucat *cat = open_handle_or_exit(mode);

		for (int i = 0; i < THREAD_COUNT; i++) {
			workers[i] = (struct worker){ .cat = cat, .barrier = &barrier };
			if (pthread_create(&workers[i].thread, nullptr, check_cases_in_thread,
					   &workers[i]))
				exit(1);
		}
		for (int i = 0; i < THREAD_COUNT; i++) {
			pthread_join(workers[i].thread, nullptr);
			total.nr_cases += workers[i].stats.nr_cases;
			total.nr_failures += workers[i].stats.nr_failures;
		}
		pmucat_close(cat);
	}
	pthread_barrier_destroy(&barrier);
	stats_report_and_reset(&total, "%s: %d threads that share a handle get the same results",
			       get_backend_name(mode), THREAD_COUNT);
}
