// SPDX-License-Identifier: GPL-2.0
/* The growing arrays keep their contents, and reject sizes that overflow. */
#include <malloc.h>
#include <stdint.h>

#include "../common/checks.h"
#include "lib/util/array.h"

constexpr size_t ELEMENT_COUNT = 1000;
/* checkpatch: VOLATILE: GCC warns about an allocation whose size it knows to overflow. */
static const volatile size_t max_size = SIZE_MAX;

static bool elements_equal_indices(const size_t *array, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (array[i] != i)
			return false;
	return true;
}

static void test_array_grow(void)
{
	size_t *array = nullptr, count = 0;

	while (count < ELEMENT_COUNT && pmucat_array_grow(&array, count, count % 7 + 1) &&
	       malloc_usable_size(array) >= (count + count % 7 + 1) * sizeof(*array)) {
		array[count] = count;
		count++;
	}
	check_eq(ELEMENT_COUNT, count, "pmucat_array_grow() allocates count + extra elements");
	check(!pmucat_array_grow(&array, count, max_size) &&
		      !pmucat_array_grow(&array, count, max_size - count) &&
		      !pmucat_array_grow(&array, count, max_size / sizeof(*array)),
	      "pmucat_array_grow() rejects a count, a capacity or a byte size that overflows");
	check(elements_equal_indices(array, count), "pmucat_array_grow() keeps the elements");
	free(array);
}

static void test_array_reserve(void)
{
	size_t *array = nullptr, capacity = 0, count = 0;

	check(pmucat_array_reserve(&array, &capacity, 0) && array, "an empty array is allocated");
	while (count < ELEMENT_COUNT && pmucat_array_reserve(&array, &capacity, count + 1)) {
		array[count] = count;
		count++;
	}
	check(!pmucat_array_reserve(&array, &capacity, max_size),
	      "pmucat_array_reserve() rejects a capacity that overflows");
	check_eq(1024, capacity, "the capacity doubles, and a failure leaves it unchanged");
	check(elements_equal_indices(array, count), "pmucat_array_reserve() keeps the elements");
	free(array);
}

int main(void)
{
	begin_checks();
	test_array_grow();
	test_array_reserve();
	return end_checks();
}
