/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Debian has no libdeflate for big-endian ppc64, so the tests build the core with this there.
 * It is checked in turn: its images must equal those made with libdeflate.
 */
#ifndef PMUCAT_TEST_LIBDEFLATE_H
#define PMUCAT_TEST_LIBDEFLATE_H

#include <stddef.h>

static inline unsigned int libdeflate_crc32(unsigned int crc, const void *data, size_t size)
{
	const unsigned char *bytes = data;
	int bit;

	for (crc = ~crc; size--;)
		for (crc ^= *bytes++, bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
	return ~crc;
}

#endif
