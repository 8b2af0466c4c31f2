// SPDX-License-Identifier: GPL-2.0
/* The scheduler: each family's rules, invalid requests, and the search's step limit. */
#include <kunit/test.h>
#include <linux/ktime.h>

#include "core/event/encode.h"
#include "core/sched/schedule.h"
#include "core/sched/rules.h"
#include "pmus/pmus.h"

#define EVENTS(...)	((const char *const[]){ __VA_ARGS__, NULL })
#define OFFCORE		"knl::OFFCORE_RESPONSE:"

struct fixture {
	struct pmucat_set_entry entries[PMUCAT_NR_BUILT_IN];
	struct pmucat_set set;
	struct pmucat_encoding events[PMUCAT_MAX_GROUP + 1];
	struct pmucat_verdict result;
	struct pmucat_error error;
	u32 count;
	const char *cpu;
};

struct example {
	const char *const *events;
	struct pmucat_conditions options;
	enum pmucat_answer status;
	const char *expected; /* "input:counter;" for each assignment, or part of the message */
	u64 conflict;
};

static void encode_and_add_event(struct kunit *test, const char *event)
{
	struct fixture *f = test->priv;
	int err = pmucat_encode_string(&f->set, NULL, event, strlen(event), &f->events[f->count++],
				       &f->error);

	KUNIT_ASSERT_EQ_MSG(test, err, 0, "%s: %s", event, f->error.message);
}

static int schedule_events(struct kunit *test, const struct pmucat_conditions *options)
{
	struct fixture *f = test->priv;
	struct pmucat_schedule_request request = {
		.events = f->events, .count = f->count, .cpu = f->cpu, .options = options
	};

	return pmucat_schedule_group(&request, &f->result, &f->error);
}

static void check_schedule_example(struct kunit *test, const struct example *example)
{
	struct fixture *f = test->priv;
	struct pmucat_verdict *result = &f->result;
	struct pmucat_text assignments;
	u32 i;

	for (f->count = 0; example->events[f->count];)
		encode_and_add_event(test, example->events[f->count]);
	KUNIT_ASSERT_EQ(test, schedule_events(test, &example->options), 0);
	KUNIT_EXPECT_EQ_MSG(test, result->answer, example->status, "%s", example->expected);
	KUNIT_EXPECT_EQ_MSG(test, result->conflict, example->conflict, "%s", example->expected);

	assignments = pmucat_text_init(f->error.message, sizeof(f->error.message));
	for (i = 0; i < result->count; i++)
		pmucat_text_printf(&assignments, "%u:%s;", result->events[i].input,
				   result->events[i].counter);
	KUNIT_EXPECT_TRUE_MSG(test,
			      !strcmp(assignments.buffer, example->expected) ||
				      strstr(result->message, example->expected),
			      "expected '%s', got '%s' and '%s'", example->expected,
			      assignments.buffer, result->message);
}

static void check_schedule_examples(struct kunit *test, const struct example *example)
{
	for (; example->events; example++)
		check_schedule_example(test, example);
}

#define POWER6_SIX EVENTS("power6::PM_CYC", "power6::PM_INST_CMPL", "power6::PM_LD_MISS_L1", \
			  "power6::PM_ST_MISS_L1", "power6::PM_BR_PRED", "power6::PM_BR_MPRED")

static const struct example power6_examples[] = {
	{ .events = POWER6_SIX,
	  .status = PMUCAT_FITS,
	  .expected = "0:PMC6;1:PMC5;2:PMC1;3:PMC2;4:PMC3;5:PMC4;" },
	{ .events = POWER6_SIX,
	  .options = { .flags = PMUCAT_FIT_CPU_WIDE },
	  .status = PMUCAT_CONFLICT,
	  .expected = "need 5 counters, but can use only PMC1-4",
	  .conflict = 0x1f },
	{ .events = EVENTS("power6::PM_BRU_FIN", "power6::PM_CYC", "power6::PM_L2_MISS"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "PM_BRU_FIN and PM_L2_MISS are refused by a kernel quirk",
	  .conflict = 0x5 },
	{ .events = EVENTS("power6::PM_BR_PRED:u", "power6::PM_BR_MPRED:k"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "PM_BR_PRED:u and PM_BR_MPRED:k count different privilege levels",
	  .conflict = 0x3 },
	{ .events = EVENTS("power6::PM_BR_PRED:u", "power6::PM_CYC"),
	  .status = PMUCAT_FITS,
	  .expected = "0:PMC1;1:PMC6;" },
	{ .events = EVENTS("power6::PM_BR_PRED:u"),
	  .options = { .flags = PMUCAT_FIT_WATCHDOG },
	  .status = PMUCAT_CONFLICT,
	  .expected = "and the NMI watchdog count different",
	  .conflict = 0x1 },
	{ }
};

static void scheduler_follows_power6_rules(struct kunit *test)
{
	check_schedule_examples(test, power6_examples);
}

#define REPLAY "p4::REPLAY_EVENT:NBOGUS:"

static const struct example p4_examples[] = {
	{ .events = EVENTS("p4::INSTR_RETIRED:NBOGUSNTAG", "p4::UOPS_RETIRED:NBOGUS"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "both need CRU_ESCR0 on thread 0",
	  .conflict = 0x3 },
	{ .events = EVENTS("p4::cycles", "p4::ITLB_REFERENCE:HIT"),
	  .options = { .thread = PMUCAT_THREAD_1 },
	  .status = PMUCAT_FITS,
	  .expected = "1:counter 2, ITLB_ESCR1;0:counter 14, CRU_ESCR3;" },
	{ .events = EVENTS("p4::IOQ_ACTIVE_ENTRIES:ALL_READ", "p4::IOQ_ALLOCATION:ALL_READ"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "both need FSB_ESCR1 on thread 1",
	  .conflict = 0x3 },
	{ .events = EVENTS("p4::IOQ_ACTIVE_ENTRIES:ALL_READ", "p4::IOQ_ALLOCATION:ALL_READ"),
	  .options = { .flags = PMUCAT_FIT_SMT_OFF },
	  .status = PMUCAT_FITS,
	  .expected = "0:counter 2, FSB_ESCR1;1:counter 0, FSB_ESCR0;" },
	{ .events = EVENTS("p4::IOQ_ACTIVE_ENTRIES:ALL_READ", "p4::cycles"),
	  .options = { .sibling = 0x2, .thread = PMUCAT_THREAD_0 },
	  .status = PMUCAT_CONFLICT,
	  .expected = "on thread 0 and cycles on thread 1 both need FSB_ESCR1",
	  .conflict = 0x3 },
	{ .events = EVENTS(REPLAY "L1_LD_MISS", REPLAY "L2_LD_MISS"),
	  .options = { .sibling = 0x2 },
	  .status = PMUCAT_CONFLICT,
	  .expected = "different replay metrics",
	  .conflict = 0x3 },
	{ .events = EVENTS(REPLAY "L1_LD_MISS", REPLAY "L1_LD_MISS"),
	  .options = { .sibling = 0x1, .thread = PMUCAT_THREAD_0 },
	  .status = PMUCAT_FITS,
	  .expected = "1:counter 12, CRU_ESCR2;0:counter 14, CRU_ESCR3;" },
	{ .events = EVENTS("p4::FRONT_END_EVENT:NBOGUS"),
	  .status = PMUCAT_FITS,
	  .expected = "will count 0 without UOP_TYPE" },
	{ .events = EVENTS("p4::EXECUTION_EVENT:NBOGUS1", "p4::X87_FP_UOP:ALL:TAG0"),
	  .status = PMUCAT_FITS,
	  .expected = "will count 0 without an event in its group that sets its tag" },
	{ }
};

static void scheduler_follows_p4_rules(struct kunit *test)
{
	static const struct pmucat_conditions no_smt = { .flags = PMUCAT_FIT_SMT_OFF };
	struct fixture *f = test->priv;

	check_schedule_examples(test, p4_examples);

	f->count = 0;
	encode_and_add_event(test, "p4::EXECUTION_EVENT:NBOGUS1");
	encode_and_add_event(test, "p4::X87_FP_UOP:ALL:TAG1");
	encode_and_add_event(test, "p4::INSTR_COMPLETED:NBOGUS");
	f->cpu = "GenuineIntel-15-4-1";
	KUNIT_ASSERT_EQ(test, schedule_events(test, &no_smt), 0);
	KUNIT_EXPECT_EQ(test, f->result.answer, PMUCAT_FITS);
	KUNIT_EXPECT_STREQ(test, f->result.message, "");
	f->cpu = "GenuineIntel-15-2-7";
	KUNIT_ASSERT_EQ(test, schedule_events(test, NULL), 0);
	KUNIT_EXPECT_EQ(test, f->result.conflict, 0x4);
}

#define KNL_THREE EVENTS("knl::CPU_CLK_UNHALTED.THREAD", "knl::ICACHE.HIT", "knl::ICACHE.MISSES")

static const struct example x86_examples[] = {
	{ .events = KNL_THREE,
	  .status = PMUCAT_FITS,
	  .expected = "0:fixed counter 1;1:counter 0;2:counter 1;" },
	{ .events = KNL_THREE,
	  .options = { .flags = PMUCAT_FIT_WATCHDOG },
	  .status = PMUCAT_CONFLICT,
	  .expected =
		  "the NMI watchdog need 4 counters, but can use only counters 0-1 and fixed counter 1",
	  .conflict = 0x7 },
	{ .events = KNL_THREE,
	  .options = { .absent_fixed = BIT(1) },
	  .status = PMUCAT_CONFLICT,
	  .expected = "only counters 0-1",
	  .conflict = 0x7 },
	{ .events = EVENTS("knl::CPU_CLK_UNHALTED.REF_TSC", "knl::CPU_CLK_UNHALTED.REF_TSC:u"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "both need fixed counter 2",
	  .conflict = 0x3 },
	{ .events = EVENTS(OFFCORE "DEMAND_RFO", OFFCORE "DEMAND_DATA_RD:OUTSTANDING"),
	  .status = PMUCAT_FITS,
	  .expected = "0:counter 0, OFFCORE_RSP_1;1:counter 1, OFFCORE_RSP_0;" },
	{ .events = EVENTS(OFFCORE "PARTIAL_WRITES:u", OFFCORE "PARTIAL_WRITES:k"),
	  .status = PMUCAT_FITS,
	  .expected = "0:counter 0, OFFCORE_RSP_1;1:counter 1, OFFCORE_RSP_1;" },
	{ .events = EVENTS(OFFCORE "DEMAND_RFO:OUTSTANDING", OFFCORE "DEMAND_DATA_RD:OUTSTANDING"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "one shared MSR OFFCORE_RSP_0",
	  .conflict = 0x3 },
	{ }
};

static void scheduler_follows_x86_rules(struct kunit *test)
{
	static const struct pmucat_binding binding = { .has_pmu = true,
						       .has_generic_driver = true };
	const struct example generic = { .events = KNL_THREE,
					 .status = PMUCAT_CANNOT_TELL,
					 .expected = "generic driver" };
	struct fixture *f = test->priv;

	check_schedule_examples(test, x86_examples);
	pmucat_set_find_name(&f->set, "knl")->binding = &binding;
	check_schedule_example(test, &generic);
}

#define AMPERE_LONG EVENTS("ampereonex::INST_RETIRED:long", "ampereonex::BR_PRED:long")

static const struct example armv8_examples[] = {
	{ .events = EVENTS("kunpeng920::CPU_CYCLES", "kunpeng920::BR_PRED",
			   "kunpeng920::CPU_CYCLES:long"),
	  .options = { .counters = 2 },
	  .status = PMUCAT_FITS,
	  .expected = "2:cycle counter;0:counter 0;1:counter 1;" },
	{ .events = EVENTS("kunpeng920::BR_PRED", "kunpeng920::INST_RETIRED:long"),
	  .options = { .counters = 3 },
	  .status = PMUCAT_FITS,
	  .expected = "1:counters 0-1;0:counter 2;" },
	{ .events = EVENTS("kunpeng920::BR_PRED:rdpmc"),
	  .options = { .flags = PMUCAT_FIT_CPU_WIDE },
	  .status = PMUCAT_CONFLICT,
	  .expected = "per-task event",
	  .conflict = 0x1 },
	{ .events = AMPERE_LONG, .status = PMUCAT_FITS, .expected = "assuming 6 general counters" },
	{ .events = AMPERE_LONG,
	  .options = { .counters = 3 },
	  .status = PMUCAT_CANNOT_TELL,
	  .expected = "whether 'long' takes two counters" },
	{ .events = AMPERE_LONG,
	  .options = { .counters = 3, .flags = PMUCAT_FIT_LONG_NATIVE },
	  .status = PMUCAT_FITS,
	  .expected = "0:counter 0;1:counter 1;" },
	{ .events = AMPERE_LONG,
	  .options = { .counters = 3, .flags = PMUCAT_FIT_LONG_CHAINS },
	  .status = PMUCAT_CONFLICT,
	  .expected = "with their counter pairs",
	  .conflict = 0x3 },
	{ .events = AMPERE_LONG,
	  .options = { .counters = 1 },
	  .status = PMUCAT_CONFLICT,
	  .expected = "both need counter 0",
	  .conflict = 0x3 },
	{ .events = EVENTS("ampereonex::BR_PRED", "ampereonex::CPU_CYCLES", "kunpeng920::BR_PRED"),
	  .status = PMUCAT_CONFLICT,
	  .expected = "different PMUs",
	  .conflict = 0x5 },
	{ }
};

static void scheduler_follows_armv8_rules(struct kunit *test)
{
	check_schedule_examples(test, armv8_examples);
}

static void scheduler_rejects_bad_requests(struct kunit *test)
{
	static const struct pmucat_conditions bad[] = {
		{ .flags = PMUCAT_FIT_FLAGS + 1 },
		{ .flags = PMUCAT_FIT_LONG_CHAINS | PMUCAT_FIT_LONG_NATIVE },
		{ .reserved = 1 },
		{ .rules_present = PMUCAT_RULES + 1 },
		{ .rules_present = 1, .rules_absent = 1 },
		{ .counters = PMUCAT_MAX_COUNTERS + 1 },
		{ .counters = 4 },
		{ .absent_fixed = BIT(16) },
		{ .thread = PMUCAT_THREAD_1 + 1 },
		{ .thread = PMUCAT_THREAD_1, .flags = PMUCAT_FIT_SMT_OFF },
		{ .sibling = 0x2 },
	};
	struct fixture *f = test->priv;
	u32 i;

	KUNIT_EXPECT_EQ(test, schedule_events(test, NULL), -EINVAL);
	encode_and_add_event(test, "p4::cycles");
	for (i = 0; i < ARRAY_SIZE(bad); i++)
		KUNIT_EXPECT_EQ_MSG(test, schedule_events(test, &bad[i]), -EINVAL, "request %u", i);
	while (f->count <= PMUCAT_MAX_GROUP)
		encode_and_add_event(test, "p4::cycles");
	KUNIT_EXPECT_EQ(test, schedule_events(test, NULL), -E2BIG);
}

static void schedule_and_log_time(struct kunit *test, const struct pmucat_conditions *options,
				  const char *what)
{
	ktime_t start = ktime_get();

	KUNIT_ASSERT_EQ(test, schedule_events(test, options), 0);
	kunit_info(test, "%s: %lld us\n", what, ktime_us_delta(ktime_get(), start));
}

/* 64 events with the most alternatives of their family, and the largest or latest conflict. */
static void scheduler_handles_the_largest_groups(struct kunit *test)
{
	static const struct {
		const char *events[2], *last;
		struct pmucat_conditions options;
		u32 conflict_size;
	} cases[] = {
		{ .events = { "power6::PM_LD_MISS_L1", "power6::r10000a" },
		  .last = "power6::PM_CYC",
		  .conflict_size = 6 },
		{ .events = { "p4::cycles", "p4::cycles" },
		  .last = "p4::cycles",
		  .options = { .sibling = U32_MAX },
		  .conflict_size = 3 },
		{ .events = { OFFCORE "DEMAND_RFO", OFFCORE "DEMAND_CODE_RD" },
		  .last = OFFCORE "DEMAND_DATA_RD",
		  .options = { .counters = 32, .flags = PMUCAT_FIT_WATCHDOG },
		  .conflict_size = 33 },
		{ .events = { "knl::OFFCORE_RESPONSE_1:DEMAND_RFO", OFFCORE "DEMAND_RFO" },
		  .last = "knl::ICACHE.HIT",
		  .options = { .counters = 32 },
		  .conflict_size = 33 },
		{ .events = { "ampereonex::BR_PRED:long", "ampereonex::BR_PRED" },
		  .last = "ampereonex::CPU_CYCLES",
		  .options = { .counters = 31 },
		  .conflict_size = 32 },
	};
	struct fixture *f = test->priv;
	u32 i;

	for (i = 0; i < ARRAY_SIZE(cases); i++) {
		for (f->count = 0; f->count < PMUCAT_MAX_GROUP - 1;)
			encode_and_add_event(test, cases[i].events[f->count % 2]);
		encode_and_add_event(test, cases[i].last);
		schedule_and_log_time(test, &cases[i].options, cases[i].events[0]);
		KUNIT_EXPECT_EQ(test, f->result.answer, PMUCAT_CONFLICT);
		KUNIT_EXPECT_EQ(test, hweight64(f->result.conflict), cases[i].conflict_size);
		KUNIT_EXPECT_LT(test, strlen(f->result.message), sizeof(f->result.message) - 1);
	}
}

/* Each event has independent alternatives, and the last always conflicts with the first. */
static void get_worst_case_constraint(struct pmucat_pmu_context *context,
				      const struct pmucat_encoding *event,
				      struct pmucat_constraint *constraint)
{
	u32 index = event->config.config, i;
	bool is_last = event->config.config1;
	struct pmucat_sched_alternative *alternative;

	for (i = 0; i < PMUCAT_MAX_ALTERNATIVES; i++) {
		alternative = pmucat_add_alternative(constraint, index, U64_MAX);
		pmucat_alt_add_resource(alternative, is_last ? 0 : index,
					is_last ? PMUCAT_MAX_ALTERNATIVES : i);
	}
}

static void schedule_worst_case(struct kunit *test, u32 count)
{
	struct fixture *f = test->priv;

	for (f->count = 0; f->count < count; f->count++)
		f->events[f->count] = (struct pmucat_encoding){
			.desc = f->events->desc,
			.event = f->events->event,
			.config = { .config = f->count, .config1 = f->count == count - 1 },
		};
	schedule_and_log_time(test, NULL, "the worst-case family");
}

static void scheduler_stops_at_its_step_limit(struct kunit *test)
{
	static const struct pmucat_resource resources[] = { { .name = "shared",
							      .conflict_text = "conflict" } };
	static const struct pmucat_rules rules = { .resources = resources,
						   .get_constraint = get_worst_case_constraint };
	static const struct pmucat_family worst_case_family = { .rules = &rules },
					  ruleless_family = { };
	struct fixture *f = test->priv;
	const struct pmucat_set_entry *entry = pmucat_set_find_name(&f->set, "kunpeng920");
	struct pmucat_pmu_desc *desc = (struct pmucat_pmu_desc *)&entry->catalog->core;

	encode_and_add_event(test, "kunpeng920::BR_PRED");
	desc->family = &worst_case_family;
	schedule_worst_case(test, 5);
	KUNIT_EXPECT_EQ(test, f->result.conflict, 0x11);
	KUNIT_EXPECT_STREQ(test, f->result.message, "BR_PRED and BR_PRED conflict");

	schedule_worst_case(test, PMUCAT_MAX_GROUP);
	KUNIT_EXPECT_EQ(test, f->result.answer, PMUCAT_CANNOT_TELL);
	KUNIT_EXPECT_STREQ(test, f->result.message,
			   "the search reached its limit of 1000000 steps");

	desc->family = &ruleless_family;
	KUNIT_ASSERT_EQ(test, schedule_events(test, NULL), 0);
	KUNIT_EXPECT_EQ(test, f->result.answer, PMUCAT_CANNOT_TELL);
	KUNIT_EXPECT_STREQ(test, f->result.message, "pmucat has no counter rules for kunpeng920");
}

static int schedule_init(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	struct pmucat_catalog *catalog;
	int err = f ? 0 : -ENOMEM, i;

	test->priv = f;
	for (i = 0; i < PMUCAT_NR_BUILT_IN && !err; i++) {
		err = pmucat_builtin_load(pmucat_builtins[i], &catalog, NULL);
		f->entries[i].catalog = catalog;
		if (!err)
			pmucat_set_add(&f->set, &f->entries[i]);
	}
	return err;
}

static void schedule_exit(struct kunit *test)
{
	struct fixture *f = test->priv;
	int i;

	for (i = 0; f && i < PMUCAT_NR_BUILT_IN; i++)
		pmucat_catalog_free((struct pmucat_catalog *)f->entries[i].catalog);
}

static struct kunit_case schedule_cases[] = { KUNIT_CASE(scheduler_follows_power6_rules),
					      KUNIT_CASE(scheduler_follows_p4_rules),
					      KUNIT_CASE(scheduler_follows_x86_rules),
					      KUNIT_CASE(scheduler_follows_armv8_rules),
					      KUNIT_CASE(scheduler_rejects_bad_requests),
					      KUNIT_CASE(scheduler_handles_the_largest_groups),
					      KUNIT_CASE(scheduler_stops_at_its_step_limit),
					      { } };

static struct kunit_suite schedule_suite = {
	.name = "pmucat-schedule",
	.init = schedule_init,
	.exit = schedule_exit,
	.test_cases = schedule_cases,
};

kunit_test_suite(schedule_suite);
