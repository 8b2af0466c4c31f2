/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The tokens of an event string. Reading them is most of the cost of encoding, so one pass finds
 * the end, folds the case and computes the hash, in chunks of eight bytes.
 */
#ifndef PMUCAT_TOKEN_H
#define PMUCAT_TOKEN_H

#include "core/base/compat.h"

#define PMUCAT_TOKEN_CHUNKS	16
#define PMUCAT_HASH_FACTOR	0x9e3779b97f4a7c15ULL
#define PMUCAT_EACH_BYTE(byte)	(0x0101010101010101ULL * (byte))

struct pmucat_token {
	u32 offset;
	u32 length;
	u64 hash;
	/* Each byte ORed with 0x20, then zero padding. A longer token matches no name. */
	u64 key[PMUCAT_TOKEN_CHUNKS];
};

/* The last chunk has at least one zero byte, so equal chunks imply equal lengths. */
static inline u32 pmucat_token_count_chunks(const struct pmucat_token *token)
{
	return token->length / 8 + 1;
}

static inline u64 pmucat_hash_mix(u64 hash, u64 value)
{
	return ((hash << 23 | hash >> 41) ^ value) * PMUCAT_HASH_FACTOR;
}

/* The eight bytes at @offset <= @length, with zeros in place of those from @length on. */
static __always_inline u64 pmucat_token_load_chunk(const char *text, size_t length, size_t offset)
{
	u64 chunk = 0;

	if (likely(offset + 8 <= length))
		return get_unaligned_le64(text + offset);
	/* Two shifts, as the total may be 64 bits. */
	if (likely(length >= 8))
		return get_unaligned_le64(text + length - 8) >> 8 >> (offset + 7 - length) * 8;
	while (length > offset)
		chunk = chunk << 8 | (u8)text[--length];
	return chunk;
}

/*
 * Sets the top bit of each byte that is neither a digit nor in '@' to 'z'. Only a byte above 0x7f
 * carries into the next byte, so the result is exact up to the first of those.
 */
static __always_inline u64 pmucat_token_mark_delimiters(u64 chunk)
{
	u64 not_digit = (chunk ^ PMUCAT_EACH_BYTE('0')) + PMUCAT_EACH_BYTE(0x80 - 10);
	u64 above_z = chunk + PMUCAT_EACH_BYTE(0x7f - 'z');

	return ((not_digit & ~(chunk << 1)) | above_z | chunk) & PMUCAT_EACH_BYTE(0x80);
}

/* Reads the token at @offset <= @length: the run of '-', digits and '@' to 'z'. It may be empty. */
static __always_inline void pmucat_token_read(struct pmucat_token *token, const char *text,
					      size_t length, size_t offset)
{
	size_t index = 0, next = offset;
	u64 hash = 0, chunk, ends;

	for (;; next += 8) {
		chunk = pmucat_token_load_chunk(text, length, next);
		ends = pmucat_token_mark_delimiters(chunk);
		/* Few names have a dash, so it is cheaper to unmark one than to test every byte. */
		while (ends && unlikely((u8)(chunk >> (__ffs64(ends) - 7)) == '-'))
			ends &= ends - 1;
		chunk |= PMUCAT_EACH_BYTE(0x20);
		if (ends)
			break;
		token->key[index++ % PMUCAT_TOKEN_CHUNKS] = chunk;
		hash = pmucat_hash_mix(hash, chunk);
	}
	chunk &= (ends ^ (ends - 1)) >> 8;
	token->key[index % PMUCAT_TOKEN_CHUNKS] = chunk;
	token->hash = pmucat_hash_mix(hash, chunk);
	token->offset = offset;
	token->length = next - offset + __ffs64(ends) / 8;
}

/* @key is that of a token of @length bytes. */
static __always_inline bool pmucat_token_equals(const struct pmucat_token *token, const u64 *key,
						u32 length)
{
	size_t i = length / 8;

	if (token->length != length)
		return false;
	do {
		/* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): the lengths are equal. */
		if (unlikely(token->key[i] != key[i]))
			return false;
	} while (i--);
	return true;
}

#endif
