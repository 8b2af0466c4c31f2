/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUCAT_TESTS_TOUCH_PAGES_H
#define PMUCAT_TESTS_TOUCH_PAGES_H

#include <err.h>
#include <sys/mman.h>
#include <unistd.h>

/* Causes exactly @count page faults in user mode. */
static inline void touch_pages(long count)
{
	size_t page_size = getpagesize(), size = count * page_size;
	char *pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			   0);

	if (pages == MAP_FAILED)
		err(1, "mmap");
	madvise(pages, size, MADV_NOHUGEPAGE);
	for (size_t offset = 0; offset < size; offset += page_size)
		__atomic_store_n(&pages[offset], 1, __ATOMIC_RELAXED);
	munmap(pages, size);
}

#endif
