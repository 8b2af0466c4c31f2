/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The kernel helpers that core/ and pmus/ use, and their userspace equivalents. */
/* checkpatch: PREFER_DEFINED_ATTRIBUTE_MACRO: this file defines those macros for userspace. */
/* checkpatch: MEMORY_BARRIER: likewise. */
/* checkpatch: MACRO_ARG_UNUSED: malloc() takes no GFP flags. */
/* checkpatch: MACRO_ARG_REUSE: as in the kernel's DIV_ROUND_UP(). */
#ifndef PMUCAT_COMPAT_H
#define PMUCAT_COMPAT_H

#ifdef __KERNEL__

#include <linux/bitfield.h>
#include <linux/bitops.h>
#include <linux/crc32.h>
#include <linux/ctype.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/log2.h>
#include <linux/overflow.h>
#include <linux/sched.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/sort.h>
#include <linux/string.h>
#include <linux/vmalloc.h>
#include <uapi/linux/perf_event.h>

#include "core/base/kernel_versions.h"

static inline u32 pmucat_crc32(const void *data, size_t size)
{
	return ~crc32_le(~0U, data, size);
}

/* For long-lived data, which kvzalloc() would round up to a power of two. Free with kvfree(). */
static inline void *pmucat_zalloc_exact(size_t size)
{
	return size > SZ_32K ? vzalloc(size) : kvzalloc(size, GFP_KERNEL);
}

#else

#include <assert.h>
#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <libdeflate.h>

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

#define U8_MAX			0xffU
#define U16_MAX			0xffffU
#define U32_MAX			0xffffffffU
#define U64_MAX			(~0ULL)

#define __printf(string, first)	__attribute__((format(printf, string, first)))
#define __aligned(bytes)	__attribute__((aligned(bytes)))
#define __packed		__attribute__((packed))
#define noinline		__attribute__((__noinline__))
#define __uninitialized
#define __cold			__attribute__((cold))
#define fallthrough		__attribute__((__fallthrough__))
#define likely(x)		__builtin_expect(!!(x), 1)
#define unlikely(x)		__builtin_expect(!!(x), 0)

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(typeof(*(array))))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define container_of(member, type, name) ((type *)((char *)(member) - offsetof(type, name)))
#define min(a, b)	({ typeof(a) a__ = (a); typeof(b) b__ = (b); a__ < b__ ? a__ : b__; })
#define max(a, b)	({ typeof(a) c__ = (a); typeof(b) d__ = (b); c__ > d__ ? c__ : d__; })
#define min_t(type, a, b)	min((type)(a), (type)(b))
#define max_t(type, a, b)	max((type)(a), (type)(b))
#define check_add_overflow	__builtin_add_overflow
#define check_mul_overflow	__builtin_mul_overflow

#define BIT(n)			(1UL << (n))
#define BIT_ULL(n)		(1ULL << (n))
#define GENMASK(high, low)	((unsigned long)GENMASK_ULL(high, low))
#define GENMASK_ULL(high, low)	((~0ULL << (low)) & (~0ULL >> (63 - (high))))
#define FIELD_GET(mask, word)	(((word) & (mask)) >> __builtin_ctzll(mask))
#define FIELD_PREP(mask, value)	(((u64)(value) << __builtin_ctzll(mask)) & (mask))
#define __ffs(word)		((unsigned int)__builtin_ctzl(word))
#define __ffs64(word)		((unsigned int)__builtin_ctzll(word))
#define hweight32(word)		((unsigned int)__builtin_popcount(word))
#define hweight64(word)		((unsigned int)__builtin_popcountll(word))

#define le16_to_cpu		le16toh
#define le32_to_cpu		le32toh
#define le64_to_cpu		le64toh
#define cpu_to_le16		htole16
#define cpu_to_le32		htole32
#define cpu_to_le64		htole64

#define READ_ONCE(x)		__atomic_load_n(&(x), __ATOMIC_RELAXED)
#define smp_load_acquire(p)	__atomic_load_n(p, __ATOMIC_ACQUIRE)
#define smp_store_release(p, v)	__atomic_store_n(p, v, __ATOMIC_RELEASE)

#define GFP_KERNEL		0
#define kvzalloc(size, gfp)	calloc(1, size)
#define kvcalloc(n, size, gfp)	calloc(n, size)
#define kvmalloc(size, gfp)	malloc(size)
#define kvmalloc_array(n, size, gfp) reallocarray(NULL, n, size)
#define kvfree			free
#define pmucat_zalloc_exact(size) calloc(1, size)

#define sort(base, count, size, compare, swap)	qsort(base, count, size, compare)

static inline void cond_resched(void)
{
}

static inline unsigned int fls64(u64 word)
{
	return word ? 64 - __builtin_clzll(word) : 0;
}

static inline u64 get_unaligned_le64(const void *p)
{
	u64 word;

	memcpy(&word, p, sizeof(word));
	return le64toh(word);
}

static inline int hex_to_bin(unsigned char c)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	c |= 0x20;
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static inline long strscpy(char *to, const char *from, size_t size)
{
	size_t length = strnlen(from, size - 1);

	memcpy(to, from, length);
	to[length] = '\0';
	return from[length] ? -E2BIG : (long)length;
}

static inline u32 pmucat_crc32(const void *data, size_t size)
{
	return libdeflate_crc32(0, data, size);
}

#endif

#include "pmucat_uapi.h"

#endif
