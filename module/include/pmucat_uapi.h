/* SPDX-License-Identifier: (GPL-2.0 WITH Linux-syscall-note) OR MIT */
/*
 * The /dev/pmucat ABI, and the plain types that libpmucat shares with it.
 *
 * Every structure has the same layout for 32- and 64-bit callers. An ioctl's
 * argument can be extended at its end: the command number encodes its size.
 * Bytes that the module does not know must be zero, as must reserved fields.
 *
 * Structures that an ioctl writes through a pointer can be extended too, so the
 * argument includes their size, and the module zeroes the bytes that it does not
 * know. A size of 0 always means the corresponding PMUCAT_*_SIZE_VER0.
 */
/* checkpatch: MACRO_ARG_REUSE: PMUCAT_PRECISE_IP() is only given plain flags. */
#ifndef _UAPI_PMUCAT_H
#define _UAPI_PMUCAT_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define PMUCAT_MAX_STRING	1024		/* bytes in an event string */
#define PMUCAT_MAX_GROUP	64		/* events in a group */
#define PMUCAT_MAX_BATCH	4096		/* events in a batch */
#define PMUCAT_MAX_COUNTERS	32		/* general counters of a PMU */
#define PMUCAT_MAX_MATCHES	16		/* names from one decode */
#define PMUCAT_MAX_CATALOGS	256		/* besides the built-in ones */
#define PMUCAT_MAX_EVENTS	65535		/* in one catalog */
#define PMUCAT_MAX_ATTACHED	256		/* uncore aliases requested through configfs */
#define PMUCAT_MAX_IMAGE	(16 << 20)	/* bytes */

/* Buffer sizes. Each includes the final NUL; bytes after it are unspecified. */
#define PMUCAT_ID_SIZE		64		/* a catalog name, PMU name or CPU id */
#define PMUCAT_NAME_SIZE	512
#define PMUCAT_MESSAGE_SIZE	496

#define PMUCAT_EXCLUDE_USER	(1U << 0)
#define PMUCAT_EXCLUDE_KERNEL	(1U << 1)
#define PMUCAT_EXCLUDE_HV	(1U << 2)
#define PMUCAT_ON_HOST		(1U << 3)	/* encoded for a PMU of the host */

/* perf's event modifiers and terms. */
#define PMUCAT_PRECISE		(3U << 4)	/* p, pp or ppp: see PMUCAT_PRECISE_IP() */
#define PMUCAT_MOST_PRECISE	(1U << 6)	/* P: lower the precision until the event opens */
#define PMUCAT_GUEST		(1U << 7)	/* G */
#define PMUCAT_HOST		(1U << 8)	/* H */
#define PMUCAT_EXCLUDE_IDLE	(1U << 9)	/* I */
#define PMUCAT_SAMPLE_READ	(1U << 10)	/* S */
#define PMUCAT_PINNED		(1U << 11)	/* D */
#define PMUCAT_EXCLUSIVE	(1U << 12)	/* e */
#define PMUCAT_BY_BPF		(1U << 13)	/* b */
#define PMUCAT_WEAK		(1U << 14)	/* W */
#define PMUCAT_PERIOD		(1U << 15)	/* period= */
#define PMUCAT_FREQUENCY	(1U << 16)	/* freq=; the value is in pmucat_code.period */
#define PMUCAT_LABELLED		(1U << 17)	/* name=; the value is in pmucat_spelling.label */
#define PMUCAT_PER_CORE		(1U << 18)	/* percore */
#define PMUCAT_SETTINGS		((1U << 19) - (1U << 4))

#define PMUCAT_PRECISE_IP(flags)	((flags) & PMUCAT_MOST_PRECISE ? 3 : (flags) >> 4 & 3)

#define PMUCAT_NO_COUNTER	(1U << 24)	/* the event uses no hardware counter */
#define PMUCAT_SYSTEM_WIDE	(1U << 25)	/* the event cannot be opened for a task */
/* No single attr represents the event, so it has no type. Its perf string is still valid. */
#define PMUCAT_NO_ATTR		(1U << 26)
#define PMUCAT_MANY_PMUS	(1U << 27)	/* the event needs one attr per PMU instance */
/* In a placement: this event starts a new group. */
#define PMUCAT_NEW_GROUP	(1U << 28)
/* In a placement: an auxiliary event that a plan added, because its input must follow it. */
#define PMUCAT_COMPANION	(1U << 29)
#define PMUCAT_BY_TRIAL		(1U << 30)	/* in a placement: found by probing, not by rule */

/* The type of an event that must not be opened: another CPU's, or one that would miscount. */
#define PMUCAT_TYPE_NONE	0x7fffffffU

/* The config of an event that has PMUCAT_NO_ATTR and PMUCAT_NO_COUNTER, and no PMU. */
enum pmucat_tool_event {
	PMUCAT_TOOL_DURATION = 1,
	PMUCAT_TOOL_USER,
	PMUCAT_TOOL_SYSTEM,
};

/* An event config: the fields of a perf_event_attr that select the event. */
struct pmucat_code {
	__aligned_u64 config;
	__aligned_u64 config1;
	__u32 type;
	__u32 flags;
	__aligned_u64 config2;
	__aligned_u64 config3;
	__aligned_u64 config4;
	__u32 nr_configs; /* the config words of its PMU: 2 to 5, or 0 if they are unknown */
	__u32 reserved;
	__aligned_u64 period;
};

struct pmucat_error {
	__s32 code;   /* a negative errno */
	__u32 index;  /* of the failing string, if there are several */
	__u32 offset; /* of the error in that string, in bytes */
	__u32 length;
	char message[PMUCAT_MESSAGE_SIZE];
};

/* The names of an encoded event. */
struct pmucat_spelling {
	char catalog[PMUCAT_ID_SIZE];
	char name[PMUCAT_NAME_SIZE];  /* the name in the catalog, without modifiers */
	char perf[PMUCAT_NAME_SIZE];  /* for perf -e; empty if no string would work */
	char label[PMUCAT_NAME_SIZE]; /* the value of name=, or empty */
	char pmu[PMUCAT_ID_SIZE];     /* perf's name for the PMU; empty for a software event */
};

struct pmucat_match {
	char name[PMUCAT_NAME_SIZE];
	char event[PMUCAT_MAX_STRING]; /* encodes back to the decoded value */
};

#define PMUCAT_FIT_CPU_WIDE	(1U << 0)	/* the group is per CPU instead of per task */
#define PMUCAT_FIT_SMT_OFF	(1U << 1)
#define PMUCAT_FIT_WATCHDOG	(1U << 2)	/* the NMI watchdog holds a counter */
/* Whether an Arm event with 'long' takes two counters. With neither, the catalog decides. */
#define PMUCAT_FIT_LONG_CHAINS	(1U << 3)
#define PMUCAT_FIT_LONG_NATIVE	(1U << 4)
#define PMUCAT_FIT_NO_TRIAL	(1U << 5)	/* libpmucat must not probe the kernel */
#define PMUCAT_FIT_DRIVER_ONLY	(1U << 6)	/* accept what runs, even if it may miscount */
/* Assume the table's counter count for an uncore PMU, even if firmware can change it. */
#define PMUCAT_FIT_TRUST_TABLES	(1U << 7)
#define PMUCAT_FIT_FLAGS	((1U << 8) - 1)

enum pmucat_thread {
	PMUCAT_THREAD_BOTH, /* the group must fit on whichever thread it runs */
	PMUCAT_THREAD_0,
	PMUCAT_THREAD_1,
};

/* Counter rules that some kernels have and others lack. */
#define PMUCAT_RULE_REF_CYCLES		(1U << 0)	/* x86's 0x013c may take fixed counter 2 */
#define PMUCAT_RULE_STALLS		(1U << 1)	/* Golden Cove limits three stall events */
#define PMUCAT_RULE_LOAD_LATENCY	(1U << 2)	/* and keeps load latency off counter 0 */
#define PMUCAT_RULE_OFFCORE		(1U << 3)	/* Lion Cove limits offcore events */
#define PMUCAT_RULE_EVENT_E0		(1U << 4)	/* and limits event 0xe0 */
#define PMUCAT_RULE_NO_CYCLE_COUNTER	(1U << 5)	/* Arm: no cycle counter on SMT cores */
#define PMUCAT_RULES			((1U << 6) - 1)

/* Scheduling options. All zero selects the defaults. */
struct pmucat_conditions {
	__aligned_u64 sibling; /* bit i: event i is in the group of the sibling thread */
	__u32 flags;
	__u32 counters; /* general counters; 0 for the catalog's number */
	__u32 thread;
	__u32 absent_fixed;  /* bit n: the CPU lacks the catalog's x86 fixed counter n */
	__u16 rules_present; /* the PMUCAT_RULE_* that the kernel is known to have */
	__u16 rules_absent;  /* and to lack. The result holds with or without the others */
	__u32 reserved;
};

enum pmucat_answer {
	PMUCAT_FITS,
	PMUCAT_CONFLICT,
	PMUCAT_CANNOT_TELL,
};

/* The assignment of an event to a counter. */
struct pmucat_placement {
	struct pmucat_code code; /* may be an equivalent of the requested event */
	__u32 input;             /* index of the event in the request */
	char counter[68];
};

/* The result of scheduling a group. */
struct pmucat_verdict {
	__u32 answer;
	__u32 count;            /* placements; 0 unless the group fits */
	__aligned_u64 conflict; /* bit i: event i is in the minimal conflict */
	char resource[PMUCAT_ID_SIZE];
	char message[PMUCAT_MESSAGE_SIZE];                /* the reason, or the assumptions */
	struct pmucat_placement events[PMUCAT_MAX_GROUP]; /* in the order to open them */
};

/* Why an event of an attached catalog has no alias in the PMU's directory. */
enum pmucat_skip {
	PMUCAT_SKIP_NONE,
	PMUCAT_SKIP_UNLISTED, /* a umask, or an event that needs one */
	PMUCAT_SKIP_DEPRECATED,
	PMUCAT_SKIP_DRIVER_NAME,    /* the driver has the name */
	PMUCAT_SKIP_DRIVER_HIDES,   /* the driver hides the event, which would read 0 */
	PMUCAT_SKIP_OTHER_PMU,      /* a non-core PMU has the name */
	PMUCAT_SKIP_RESERVED,       /* perf parses the name as something else */
	PMUCAT_SKIP_TERM,           /* the driver lacks a term, or rejects its value */
	PMUCAT_SKIP_GENERIC_DRIVER, /* a generic driver does not support the event */
	PMUCAT_SKIP_TAKEN,          /* an overlay has the name */
	PMUCAT_SKIP_FULL,           /* the PMU has its 4,096 aliases */
	PMUCAT_SKIP_MODEL,          /* this model of the CPU lacks the event */
	PMUCAT_SKIP_AMBIGUOUS,      /* two overlays define the name differently */
	PMUCAT_SKIP_PENDING,        /* memory ran out; the module tries again */
	PMUCAT_SKIP_NO_MSR,         /* the kernel cannot reach its MSR */
	PMUCAT_SKIP_REASONS,
};

#define PMUCAT_SPELLING_SIZE_VER0	1664
#define PMUCAT_RESULT_SIZE_VER0		72
#define PMUCAT_MATCH_SIZE_VER0		1536
#define PMUCAT_PLACEMENT_SIZE_VER0	136

/* In the structures below, the __aligned_u64 fields that name a type are pointers to it. */

struct pmucat_string {
	__aligned_u64 text; /* char[length]; needs no NUL */
	__u32 length;
	__u32 reserved;
};

struct pmucat_ioc_encode {
	struct pmucat_string event;
	__aligned_u64 cpu;       /* optional C string: the target's CPU id or catalog name */
	__aligned_u64 spelling;  /* optional struct pmucat_spelling */
	__aligned_u64 error;     /* optional struct pmucat_error */
	struct pmucat_code code; /* out */
	__u32 spelling_size;
	__u32 reserved;
};

struct pmucat_result {
	struct pmucat_code code;
	__s32 error; /* 0 or a negative errno; encode it alone for the message */
	__u32 reserved;
};

struct pmucat_ioc_batch {
	__aligned_u64 events;  /* struct pmucat_string[count] */
	__aligned_u64 results; /* struct pmucat_result[count] */
	__aligned_u64 cpu;
	__u32 count;
	__u32 result_size;
};

/* Returns the number of matches, best first. */
struct pmucat_ioc_decode {
	struct pmucat_string catalog;
	__aligned_u64 config;
	__aligned_u64 config1;
	__aligned_u64 matches; /* struct pmucat_match[count] */
	__aligned_u64 error;
	__u32 count;
	__u32 match_size;
	__aligned_u64 config2;
	__aligned_u64 config3;
	__aligned_u64 config4;
};

struct pmucat_ioc_fit {
	__aligned_u64 events;  /* struct pmucat_string[count] */
	__aligned_u64 verdict; /* struct pmucat_verdict */
	__aligned_u64 cpu;
	__aligned_u64 error;
	__u32 count;
	__u32 placement_size;
	struct pmucat_conditions conditions;
};

#define PMUCAT_STATE_BUILT_IN	(1U << 0)
#define PMUCAT_STATE_FIRMWARE	(1U << 1)	/* loaded with the module */
#define PMUCAT_STATE_HOST_CPU	(1U << 2)	/* matches a CPU of the host */
#define PMUCAT_STATE_ATTACHED	(1U << 3)
#define PMUCAT_STATE_DISPLACED	(1U << 4)	/* overridden by another base catalog */

/* The status of one catalog in the module. */
struct pmucat_state {
	char name[PMUCAT_ID_SIZE];
	char pmu[PMUCAT_ID_SIZE];      /* empty unless attached */
	char why[PMUCAT_MESSAGE_SIZE]; /* the reason, if the catalog is not attached */
	__u32 flags;
	__u32 rows;        /* core event entries, including umasks */
	__u32 image_size;  /* 0 for a built-in catalog */
	__u32 core_size;   /* of the image without its uncore events and metrics */
	__u32 skipped[16]; /* entry counts by enum pmucat_skip; [0] counts the aliases */
};

#define PMUCAT_CATALOG_CORE_ONLY	(1U << 0)	/* copy only core_size bytes of the image */

/* Finds a catalog by state.name or, if that is empty, by index: ENODEV past the last. */
struct pmucat_ioc_catalog {
	__u32 index;
	__u32 image_room; /* ENOSPC if either buffer is given and too small */
	__u32 skips_room;
	__u32 flags;
	__aligned_u64 image; /* optional __u8[image_room] */
	__aligned_u64 skips; /* optional __u8[skips_room]: an enum pmucat_skip for each entry */
	struct pmucat_state state;
};

/* 0xc0 to 0xc3 must stay unused: binaries that send them expect a smaller struct pmucat_code. */
#define PMUCAT_IOC_TYPE		0xb9
#define PMUCAT_IOC_CATALOG	_IOWR(PMUCAT_IOC_TYPE, 0xc4, struct pmucat_ioc_catalog)
#define PMUCAT_IOC_ENCODE	_IOWR(PMUCAT_IOC_TYPE, 0xc5, struct pmucat_ioc_encode)
#define PMUCAT_IOC_BATCH	_IOW(PMUCAT_IOC_TYPE, 0xc6, struct pmucat_ioc_batch)
#define PMUCAT_IOC_DECODE	_IOW(PMUCAT_IOC_TYPE, 0xc7, struct pmucat_ioc_decode)
#define PMUCAT_IOC_FIT		_IOW(PMUCAT_IOC_TYPE, 0xc8, struct pmucat_ioc_fit)

#endif
