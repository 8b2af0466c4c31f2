// SPDX-License-Identifier: GPL-2.0
/* Derives counts from slot fractions by the events' definitions, without any table's formula. */
#include <math.h>
#include <strings.h>

#include "pipeline_model.h"

static constexpr double cycles = 1e9;
/* Of the bad speculation, this part is recovery. The rest is work on a wrong path. */
static constexpr double recovery_part = 0.4;

#define COUNT(name_, count_) { .name = name_, .count = count_ }

struct event_count {
	const char *name;
	double count;
};

static double find_count_by_name(const struct event_count *counts, const char *name)
{
	for (; counts->name; counts++)
		if (!strcasecmp(counts->name, name))
			return counts->count;
	return NAN;
}

static double get_intel_classic_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles;
	double recovery_slots = recovery_part * pipeline->bad_speculation * slots;
	double recovery_cycles = recovery_slots / pipeline->width;
	/* With SMT, a thread alone for a quarter of its 1.6e9 cycles gets 1e9 of the core's. */
	double thread_cycles = pipeline->has_smt ? 1.6 * cycles : cycles;
	double alone_part = pipeline->has_smt ? 0.25 : 1;
	double thread_count = pipeline->has_smt ? 2 : 1;
	const struct event_count counts[] = {
		COUNT("CPU_CLK_UNHALTED.THREAD", thread_cycles),
		COUNT("CPU_CLK_UNHALTED.THREAD_ANY", thread_count * cycles),
		COUNT("CPU_CLK_UNHALTED.REF_XCLK", thread_cycles / 32),
		COUNT("CPU_CLK_UNHALTED.ONE_THREAD_ACTIVE", alone_part * thread_cycles / 32),
		COUNT("IDQ_UOPS_NOT_DELIVERED.CORE", pipeline->frontend_bound * slots),
		COUNT("UOPS_RETIRED.RETIRE_SLOTS", pipeline->retiring * slots),
		COUNT("UOPS_ISSUED.ANY",
		      (pipeline->retiring + pipeline->bad_speculation) * slots - recovery_slots),
		COUNT("INT_MISC.RECOVERY_CYCLES", (pipeline->has_smt ? 0.7 : 1) * recovery_cycles),
		COUNT("INT_MISC.RECOVERY_CYCLES_ANY", thread_count * recovery_cycles),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_perf_metrics_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles, bad_slots = pipeline->bad_speculation * slots;
	double dropped = pipeline->type == PIPELINE_INTEL_LION_COVE ? 0 : bad_slots / 5;
	double clears = bad_slots / 100;
	double clear_slots = pipeline->type == PIPELINE_INTEL_SUNNY_COVE ? 5 * clears : 0;
	const struct event_count counts[] = {
		COUNT("slots", slots),
		COUNT("TOPDOWN.SLOTS", slots),
		COUNT("INT_MISC.UOP_DROPPING", dropped),
		COUNT("INT_MISC.CLEARS_COUNT", clears),
		COUNT("INT_MISC.RECOVERY_CYCLES,cmask=1,edge", clears),
		COUNT("topdown-fe-bound", pipeline->frontend_bound * slots + dropped),
		COUNT("topdown-bad-spec", bad_slots - dropped + clear_slots),
		COUNT("topdown-retiring", pipeline->retiring * slots),
		COUNT("topdown-be-bound", pipeline->backend_bound * slots - clear_slots),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_intel_atom_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles;
	const struct event_count counts[] = {
		COUNT("cycles", cycles),
		COUNT("CPU_CLK_UNHALTED.CORE", cycles),
		COUNT("TOPDOWN_FE_BOUND.ALL", pipeline->frontend_bound * slots),
		COUNT("TOPDOWN_FE_BOUND.ALL_P", pipeline->frontend_bound * slots),
		COUNT("TOPDOWN_BAD_SPECULATION.ALL", pipeline->bad_speculation * slots),
		COUNT("TOPDOWN_BAD_SPECULATION.ALL_P", pipeline->bad_speculation * slots),
		COUNT("TOPDOWN_RETIRING.ALL", pipeline->retiring * slots),
		COUNT("TOPDOWN_RETIRING.ALL_P", pipeline->retiring * slots),
		COUNT("TOPDOWN_BE_BOUND.ALL", pipeline->backend_bound * slots),
		COUNT("TOPDOWN_BE_BOUND.ALL_P", pipeline->backend_bound * slots),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_silvermont_count(const struct pipeline *pipeline, const char *name)
{
	const struct event_count counts[] = {
		COUNT("cycles", cycles),
		COUNT("NO_ALLOC_CYCLES.NOT_DELIVERED", pipeline->frontend_bound * cycles),
		COUNT("NO_ALLOC_CYCLES.MISPREDICTS", pipeline->bad_speculation * cycles),
		COUNT("UOPS_RETIRED.ALL", pipeline->retiring * pipeline->width * cycles),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_goldmont_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles;
	double recovery_slots = recovery_part * pipeline->bad_speculation * slots;
	const struct event_count counts[] = {
		COUNT("CPU_CLK_UNHALTED.CORE", cycles),
		COUNT("UOPS_NOT_DELIVERED.ANY", pipeline->frontend_bound * slots),
		COUNT("ISSUE_SLOTS_NOT_CONSUMED.RECOVERY", recovery_slots),
		COUNT("UOPS_ISSUED.ANY",
		      (pipeline->retiring + pipeline->bad_speculation) * slots - recovery_slots),
		COUNT("UOPS_RETIRED.ANY", pipeline->retiring * slots),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_zen_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles;
	const struct event_count counts[] = {
		COUNT("ls_not_halted_cyc", cycles),
		COUNT("de_no_dispatch_per_slot.no_ops_from_frontend",
		      pipeline->frontend_bound * slots),
		COUNT("de_no_dispatch_per_slot.backend_stalls", pipeline->backend_bound * slots),
		COUNT("de_no_dispatch_per_slot.smt_contention", pipeline->smt_contention * slots),
		COUNT("de_src_op_disp.all",
		      (pipeline->retiring + pipeline->bad_speculation) * slots),
		COUNT("ex_ret_ops", pipeline->retiring * slots),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_arm_count(const struct pipeline *pipeline, const char *name)
{
	enum pipeline_type type = pipeline->type;
	double slots = pipeline->width * cycles;
	/* The stall events include the recovery. No architected event separates it. */
	double recovery = type == PIPELINE_ARM ? 0 :
						 recovery_part * pipeline->bad_speculation * slots;
	double backend_recovery = type == PIPELINE_ARM_N2 || type == PIPELINE_ARM_N2_ERRATUM ?
					  recovery * 3 / 4 :
					  0;
	double spurious = type == PIPELINE_ARM_N2_ERRATUM ? cycles : 0;
	double issued = (pipeline->retiring + pipeline->bad_speculation) * slots - recovery;
	const struct event_count counts[] = {
		COUNT("CPU_CYCLES", cycles),
		COUNT("CPU_SLOT", slots),
		COUNT("OP_SPEC", issued),
		COUNT("OP_RETIRED", pipeline->retiring * slots),
		COUNT("STALL_SLOT", slots - issued + spurious),
		COUNT("STALL_SLOT_FRONTEND",
		      pipeline->frontend_bound * slots + recovery - backend_recovery + spurious),
		COUNT("STALL_SLOT_FRONTEND_WITHOUT_MISPRED", pipeline->frontend_bound * slots),
		COUNT("STALL_SLOT_BACKEND", pipeline->backend_bound * slots + backend_recovery),
		COUNT("STALL_FRONTEND_FLUSH", recovery / pipeline->width),
		COUNT("BR_MIS_PRED", recovery / pipeline->width / 4),
		{ },
	};

	return find_count_by_name(counts, name);
}

static double get_kunpeng_count(const struct pipeline *pipeline, const char *name)
{
	double slots = pipeline->width * cycles;
	const struct event_count counts[] = {
		COUNT("CPU_CYCLES", cycles),
		COUNT("FETCH_BUBBLE", pipeline->frontend_bound * slots),
		COUNT("INST_SPEC", (pipeline->retiring + pipeline->bad_speculation) * slots),
		COUNT("INST_RETIRED", pipeline->retiring * slots),
		{ },
	};

	return find_count_by_name(counts, name);
}

double pipeline_get_count(const struct pipeline *pipeline, const char *name)
{
	switch (pipeline->type) {
	case PIPELINE_INTEL_CLASSIC:
		return get_intel_classic_count(pipeline, name);
	case PIPELINE_INTEL_SUNNY_COVE:
	case PIPELINE_INTEL_GOLDEN_COVE:
	case PIPELINE_INTEL_LION_COVE:
		return get_perf_metrics_count(pipeline, name);
	case PIPELINE_INTEL_ATOM:
		return get_intel_atom_count(pipeline, name);
	case PIPELINE_INTEL_SILVERMONT:
		return get_silvermont_count(pipeline, name);
	case PIPELINE_INTEL_GOLDMONT:
		return get_goldmont_count(pipeline, name);
	case PIPELINE_ZEN:
		return get_zen_count(pipeline, name);
	case PIPELINE_KUNPENG:
		return get_kunpeng_count(pipeline, name);
	default:
		return get_arm_count(pipeline, name);
	}
}
