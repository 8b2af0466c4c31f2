/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Growing arrays. Both macros take the address of an array pointer that starts as nullptr, and
 * return false, with the array unchanged, if the size overflows or memory is exhausted.
 */
/* checkpatch: MACRO_ARG_REUSE: sizeof does not evaluate @array. */
#ifndef PMUCAT_LIB_UTIL_ARRAY_H
#define PMUCAT_LIB_UTIL_ARRAY_H

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

/* Ensures a capacity of @needed elements. The caller keeps the size_t *@capacity, initially 0. */
#define pmucat_array_reserve(array, capacity, needed) \
	__pmucat_array_reserve(array, sizeof(typeof(**(array))), capacity, needed)

/* Ensures a capacity of @count + @extra elements, in an array that only this macro allocates. */
#define pmucat_array_grow(array, count, extra) \
	__pmucat_array_grow(array, sizeof(typeof(**(array))), count, extra)

[[nodiscard]] static inline bool __pmucat_array_reserve(void *array, size_t element_size,
							size_t *capacity, size_t needed)
{
	size_t new_capacity = *capacity ?: 1;
	void *elements;

	if (*capacity && needed <= *capacity)
		return true;
	while (new_capacity < needed)
		if (ckd_mul(&new_capacity, new_capacity, 2))
			return false;
	/* @array may point to any pointer type, which a cast to void ** would alias. */
	memcpy(&elements, array, sizeof(elements));
	elements = reallocarray(elements, new_capacity, element_size);
	if (!elements)
		return false;
	memcpy(array, &elements, sizeof(elements));
	*capacity = new_capacity;
	return true;
}

[[nodiscard]] static inline bool __pmucat_array_grow(void *array, size_t element_size, size_t count,
						     size_t extra)
{
	/* Capacities are powers of two, so the array has at least @count rounded up to one. */
	size_t capacity = !!count, needed;

	while (capacity < count)
		if (ckd_mul(&capacity, capacity, 2))
			return false;
	return !ckd_add(&needed, count, extra) &&
	       __pmucat_array_reserve(array, element_size, &capacity, needed);
}

#endif
