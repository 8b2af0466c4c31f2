// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: ARCH_DEFINES: only assembly has a known number of instructions. */
#include "cli/verify/check.h"

#define ITERATIONS	1000000UL
/* Interrupts and speculation add a few counts. */
#define TOLERANCE	0.02

/* Each iteration has one load, one subtraction and one branch. */
#if defined(__x86_64__) || defined(__i386__)
#define LOOP	"1: mov (%2), %1; dec %0; jnz 1b"
#elif defined(__aarch64__)
#define LOOP	"1: ldr %1, [%2]; subs %0, %0, #1; b.ne 1b"
#elif defined(__powerpc64__)
#define LOOP	"1: ld %1, 0(%2); addic. %0, %0, -1; bne 1b"
#define ADDRESS_CONSTRAINT	"b"
#elif defined(__s390x__)
#define LOOP	"1: lg %1, 0(%2); aghi %0, -1; jne 1b"
#define ADDRESS_CONSTRAINT	"a"
#elif defined(__riscv) && __riscv_xlen == 64
#define LOOP	"1: ld %1, 0(%2); addi %0, %0, -1; bnez %0, 1b"
#else
#define LOOP	""
#endif

/* On POWER and s390, register 0 cannot hold a base address. */
#ifndef ADDRESS_CONSTRAINT
#define ADDRESS_CONSTRAINT	"r"
#endif

/* Events with an unambiguous meaning. */
static const char *const instruction_events[] = {
	"INST_RETIRED.ANY", "INST_RETIRED.ANY_P", "ex_ret_instr", "INST_RETIRED",
	"PM_INST_CMPL",     "PM_RUN_INST_CMPL",   "INSTRUCTIONS", "INSTR_RETIRED.NBOGUSNTAG",
};

static const char *const branch_events[] = { "BR_INST_RETIRED.ALL_BRANCHES", "ex_ret_brn",
					     "BR_RETIRED", "PM_BR_CMPL" };
static const char *const load_events[] = { "MEM_INST_RETIRED.ALL_LOADS",
					   "MEM_UOPS_RETIRED.ALL_LOADS", "LD_RETIRED",
					   "PM_LD_CMPL" };

static void run_reference_loop(void *context)
{
	unsigned long iterations = *(unsigned long *)context, loaded;

	asm volatile(LOOP
		     : "+r"(iterations), "=&r"(loaded)
		     : ADDRESS_CONSTRAINT(context)
		     : "cc", "memory");
}

/* Subtracts a short run from a long run, which cancels the overhead around the loop. */
static void check_loop_count(const struct verify_event *event, unsigned int per_iteration,
			     struct verify_check *check)
{
	double expected = (double)ITERATIONS * per_iteration, counted;
	struct pmucat_code config = event->config;
	unsigned long iterations;
	__u64 counts[2];

	config.flags |= PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV;
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		struct pmucat_trial probe = {
			.work = run_reference_loop,
			.context = &iterations,
			.counts = &counts[i],
		};
		enum pmucat_outcome outcome;

		iterations = (i + 1) * ITERATIONS;
		outcome = pmucat_try(&config, 1, &probe);
		/* The check "opens" reports an event that the kernel rejects. */
		if (outcome == PMUCAT_REFUSED ||
		    verify_skip_if_inconclusive(check, outcome, &probe))
			return;
	}
	verify_increment_tested(check);
	counted = (double)counts[1] - (double)counts[0];
	if (counted < expected * (1 - TOLERANCE) || counted > expected * (1 + TOLERANCE))
		verify_add_mismatch(check, "%s (0x%llx) counts %.0f, where the test loop has %.0f",
				    event->string, config.config, counted, expected);
}

void verify_check_counts(const struct verify *verify, const struct verify_core *core,
			 struct verify_check *check)
{
	if (!*LOOP) {
		verify_set_reason(check, "pmucat has no test loop for this architecture");
		return;
	}
	for (size_t i = 0; i < core->event_count; i++) {
		const struct verify_event *event = &core->events[i];

		if (cli_contains_name(instruction_events, ARRAY_SIZE(instruction_events),
				      event->name))
			check_loop_count(event, 3, check);
		else if (cli_contains_name(branch_events, ARRAY_SIZE(branch_events), event->name) ||
			 cli_contains_name(load_events, ARRAY_SIZE(load_events), event->name))
			check_loop_count(event, 1, check);
	}
	if (!check->tested_count)
		verify_set_reason(check,
				  "the catalogs have no event for instructions, branches or loads");
}
