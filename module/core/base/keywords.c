// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The keywords are from perf's parse-events.l and tool_pmu.c. */
/* checkpatch: NEW_TYPEDEFS: a pointer to such arrays is unreadable without a typedef. */
#include "core/base/keywords.h"

#define KEYWORD_SIZE	16

typedef char keyword_t[KEYWORD_SIZE];

/* clang-format off */
/* An empty string ends each list. */
static const keyword_t *const keywords[] = {
	[PMUCAT_KEYWORD_EVENT] = (const keyword_t[]){
		"bpc", "bpu", "branch", "branches", "btb", "cpu", "cs", "cycles", "dtlb", "dummy",
		"faults", "instructions", "itlb", "l1d", "l1i", "l2", "llc", "mem", "migrations",
		"node", "core_wide", "duration_time", "has_pmem", "num_cores", "num_cpus",
		"num_cpus_online", "num_dies", "num_packages", "slots", "smt_on", "system_time",
		"system_tsc_freq", "target_cpu", "tool", "user_time", ""
	},
	[PMUCAT_KEYWORD_TERM] = (const keyword_t[]){
		"config", "config1", "config2", "config3", "config4", "freq", "name", "percore",
		"period", ""
	},
	[PMUCAT_KEYWORD_TOOL_TERM] = (const keyword_t[]){
		"aux-action", "aux-output", "aux-sample-size", "branch_type", "call-graph",
		"inherit", "max-stack", "metric-id", "no-inherit", "no-overwrite", "nr",
		"overwrite", "stack-size", "time", ""
	},
	[PMUCAT_KEYWORD_FRAGMENT] = (const keyword_t[]){
		"aux", "bpf", "cache", "clock", "graph", "l1", "metric", "stack", "switches",
		"tlb", ""
	},
	/* Only the common systems. In perf 6.1, an alias of the same name shadows the system. */
	[PMUCAT_KEYWORD_TRACEPOINTS] = (const keyword_t[]){
		"block", "exceptions", "filemap", "ipi", "irq", "kmem", "kvm", "lock", "module",
		"net", "power", "probe", "raw_syscalls", "rcu", "sched", "signal", "skb", "sock",
		"syscalls", "task", "tcp", "timer", "vmscan", "workqueue", "writeback", ""
	},
};

/* clang-format on */

bool pmucat_is_perf_keyword(enum pmucat_keyword type, const char *name, size_t length)
{
	if (!length || length >= KEYWORD_SIZE)
		return false;
	for (const keyword_t *keyword = keywords[type]; **keyword; keyword++)
		if (**keyword == (*name | 0x20) && !(*keyword)[length] &&
		    !strncasecmp(*keyword, name, length))
			return true;
	return false;
}

enum pmucat_keyword pmucat_classify_perf_keyword(const char *name, size_t length)
{
	for (size_t type = PMUCAT_KEYWORD_EVENT; type < ARRAY_SIZE(keywords); type++)
		if (pmucat_is_perf_keyword(type, name, length))
			return type;
	return PMUCAT_KEYWORD_NONE;
}
