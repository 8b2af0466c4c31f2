/* SPDX-License-Identifier: GPL-2.0 */
/* Stubs for the kernel interfaces that its schedulers use. Bitmaps are arrays of unsigned long. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_SCHED_KERNEL_H
#define PMUCAT_SCHED_KERNEL_H

#include "oracle.h"

#define __read_mostly
#define __maybe_unused
#define WARN_ON_ONCE(condition)		(condition)
#define WARN_ONCE(...)			abort()

#define LONG_BITS		(8 * sizeof(long))
#define BITS_TO_LONGS(bits)	DIV_ROUND_UP(bits, LONG_BITS)
#define HWEIGHT			__builtin_popcountll

#define for_each_set_bit_from(bit, map, size)	\
	for (; ((bit) = find_next_bit(map, size, bit)) < (int)(size); (bit)++)
#define for_each_set_bit(bit, map, size)	\
	for ((bit) = 0; ((bit) = find_next_bit(map, size, bit)) < (int)(size); (bit)++)

struct hw_perf_event {
	u64 config;
	u64 config_base;
	u64 event_base;
	u64 last_period;
	u64 sample_period;
	int idx;
};

struct pmu {
	int task_ctx_nr;
	u32 type;
};

struct perf_event {
	struct perf_event_attr attr;
	struct hw_perf_event hw;
	struct perf_event *group_leader;
	struct perf_event *next_sibling;
	struct pmu *pmu;
	int state;
	int attach_state;
	void *destroy;
};

static inline bool test_bit(unsigned int bit, const unsigned long *map)
{
	return map[bit / LONG_BITS] & BIT(bit % LONG_BITS);
}

static inline void set_bit(unsigned int bit, unsigned long *map)
{
	map[bit / LONG_BITS] |= BIT(bit % LONG_BITS);
}

static inline void clear_bit(unsigned int bit, unsigned long *map)
{
	map[bit / LONG_BITS] &= ~BIT(bit % LONG_BITS);
}

static inline bool test_and_set_bit(unsigned int bit, unsigned long *map)
{
	bool was_set = test_bit(bit, map);

	set_bit(bit, map);
	return was_set;
}

static inline void bitmap_zero(unsigned long *map, unsigned int bits)
{
	memset(map, 0, BITS_TO_LONGS(bits) * sizeof(*map));
}

static inline int find_next_bit(const unsigned long *map, int size, int bit)
{
	while (bit < size && !test_bit(bit, map))
		bit++;
	return bit;
}

#endif
