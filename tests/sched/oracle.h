/* SPDX-License-Identifier: GPL-2.0 */
/* Compares the scheduler and the planner with Linux's own schedulers. */
/* checkpatch: FUNCTION_ARGUMENTS: it misreads a pointer to an array. */
#ifndef PMUCAT_SCHED_ORACLE_H
#define PMUCAT_SCHED_ORACLE_H

#include "../common/checks.h"
#include "core/sched/rules.h"
#include "core/sched/schedule.h"

#define MAX_TEST_EVENTS	24
#define COUNTER_NAME_SIZE	68

enum outcome {
	REFUSED,
	MISCOUNTS, /* the kernel accepts the group, but a count would be wrong */
	COUNTS,
};

/* A group in the order of opening. */
struct test_group {
	struct pmucat_conditions options;
	struct pmucat_encoding events[MAX_TEST_EVENTS];
	u32 count;
	const char *cpu; /* or nullptr */
};

/* Opens and schedules @group. @names, if not nullptr, gets each event's counter name. */
typedef enum outcome (*kernel_scheduler_t)(const struct test_group *group,
					   char (*names)[COUNTER_NAME_SIZE]);

enum outcome schedule_on_armv8(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE]);
enum outcome schedule_on_p4(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE]);
enum outcome schedule_on_power6(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE]);
enum outcome schedule_on_power11(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE]);
enum outcome schedule_on_x86(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE]);

typedef u64 cache_table_t[PERF_COUNT_HW_CACHE_MAX][PERF_COUNT_HW_CACHE_OP_MAX]
			 [PERF_COUNT_HW_CACHE_RESULT_MAX];

/* Whether each generic event in @mappings has the code that @kernel_table gives it. */
bool check_cache_mappings(const struct pmucat_generic_mapping *mappings,
			  const cache_table_t kernel_table);
bool check_hardware_mappings(const struct pmucat_generic_mapping *mappings, const int *kernel_table,
			     u32 count);
bool check_power11_mappings(const struct pmucat_generic_mapping *mappings);

struct s390_facility {
	u16 first_version;
	u16 second_version;
	u16 authorised;
};

/* A @config of PMUCAT_TYPE_NONE is opened with the PMU's own type. */
bool s390_can_open(const struct s390_facility *facility, const struct pmucat_code *config);

/* An x86 core type, with the CPU ids for which Linux selects its tables. */
struct x86_core {
	const char *prefix;
	const char *models;
	const char *pmu;
	u8 counters;
	u16 fixed_counters;
	void *constraints; /* the kernel's table; nullptr for AMD */
	void *registers;
};

/* An entry without @prefix ends the table. */
extern const struct x86_core x86_cores[];

/* Returns nullptr if the kernel has no driver for @cpu. */
const struct x86_core *x86_find_core(const char *cpu, const char *pmu);
/* The result is valid until the next call, and nullptr if @index is out of range. */
const struct pmucat_register *x86_get_kernel_extra_reg(const struct x86_core *core, u32 index);
/* Sets the PMUCAT_RULE_* masks of @options to those of the compiled kernel. */
void x86_detect_optional_constraints(const struct x86_core *core,
				     struct pmucat_conditions *options);
/* Whether the kernel's first choice is a counter that the vendor does not list for @event. */
bool x86_schedules_outside_catalog_mask(const char *id, const struct pmucat_encoding *event);

/* A family under test. */
struct test_family {
	const char *name;
	kernel_scheduler_t kernel;
	bool backtracks; /* the kernel's answer does not depend on the order */
	/* Generates random options, and @group->count random events. */
	void (*generate)(struct test_group *group);
};

extern const struct test_family armv8_test_family, knl_test_family, p4_test_family,
	power6_test_family, x86_test_family;
extern const struct pmucat_pmu_desc *p4_desc, *power6_desc;

void load_family_catalogs(void);
u32 get_random_below(u32 limit);
struct pmucat_encoding encode_p4_event(u32 index);
struct pmucat_encoding encode_x86_event(u32 core, u64 config);

static inline struct pmucat_encoding entry_to_encoding(const struct pmucat_pmu_desc *desc,
						       const struct pmucat_event *entry)
{
	return (struct pmucat_encoding){ .desc = desc,
					 .event = entry,
					 .config = pmucat_event_to_config(entry) };
}

static inline int schedule_test_group(const struct test_group *group, struct pmucat_verdict *result,
				      struct pmucat_error *error)
{
	struct pmucat_schedule_request request = {
		.events = group->events,
		.count = group->count,
		.cpu = group->cpu,
		.options = &group->options,
	};

	return pmucat_schedule_group(&request, result, error);
}

/* The events of @group whose bits are in @set. */
struct test_group get_group_subset(const struct test_group *group, u64 set);
/* Brute force: whether the kernel counts the events correctly in at least one order. */
bool is_counted_in_some_order(const struct test_family *family, const struct test_group *group);

/* Counts an error, and prints the first few. */
void record_group_error(const struct test_group *group, const char *description,
			const char *detail);
/* Prints a check, which fails unless @passed and no error was recorded since the last one. */
__printf(2, 3) void report_and_reset_group_errors(bool passed, const char *format, ...);

struct stats {
	u32 groups;
	u32 fit;
	u32 reordered;  /* groups that fit, but that the kernel refuses as given */
	u32 miscounted; /* groups that the kernel accepts and miscounts, and pmucat refuses */
	u32 undecided;  /* groups that depend on a kernel rule that the options leave unknown */
};

/* Compares the scheduler's result with the kernel's. @thorough tries other orders too. */
void compare_schedule_with_kernel(const struct test_family *family, const struct test_group *group,
				  bool thorough, struct stats *stats);

void test_x86_constraints_and_msrs(void);
void test_x86_generic_mappings(void);
/* For each CPU of @catalog. */
void test_x86_catalog_scheduling(const struct pmucat_catalog *catalog);
void test_power11_scheduling(const struct pmucat_pmu_desc *desc);
void test_s390_event_validation(const struct pmucat_pmu_desc *desc);
void test_plans_against_brute_force(const struct test_family *family, u32 lists);

#endif
