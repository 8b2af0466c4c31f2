// SPDX-License-Identifier: GPL-2.0
/* Compares the functions that read eight bytes at a time with bytewise references. */
#include "core/base/token.h"
#include "model.h"

static constexpr size_t max_length = 26;

static bool is_token_char(u8 c)
{
	return c == '-' || (c >= '0' && c <= '9') || (c >= '@' && c <= 'z');
}

static void compare_token_with_reference(struct check_stats *stats, const char *text, size_t length,
					 size_t offset)
{
	u64 key[PMUCAT_TOKEN_CHUNKS] = { };
	struct pmucat_token token;
	size_t count;

	for (count = 0; offset + count < length && is_token_char(text[offset + count]); count++)
		key[count / 8] |= (u64)(text[offset + count] | 0x20) << count % 8 * 8;
	pmucat_token_read(&token, text, length, offset);
	stats_add_case(stats, token.offset == offset && pmucat_token_equals(&token, key, count),
		       "the token at offset %zu of %zu bytes has length %u, not %zu", offset,
		       length, token.length, count);
}

/* Puts @byte at each position of an allocation that ends with the text, for the sanitizer. */
static void check_byte_at_each_offset(struct check_stats *tokens, struct check_stats *printable,
				      size_t length, u8 byte)
{
	char *text = malloc(length), string[max_length + 1] = "";

	if (!text)
		exit(1);
	for (size_t index = 0; index < length; index++) {
		memcpy(text, "aZ9_-z0A@y--x89Bc_d-eF0123", length);
		text[index] = (char)byte;
		for (size_t offset = 0; offset <= length; offset++)
			compare_token_with_reference(tokens, text, length, offset);
		memcpy(string, text, length);
		stats_add_case(printable,
			       pmucat_text_is_printable(string, length) ==
				       (!byte || (byte >= ' ' && byte <= '~')),
			       "byte %#x at offset %zu of %zu is misclassified", byte, index,
			       length);
	}
	free(text);
}

void test_tokenizer(void)
{
	struct check_stats tokens = { }, printable = { };

	for (size_t length = 1; length <= max_length; length++)
		for (unsigned int byte = 0; byte <= U8_MAX; byte++)
			check_byte_at_each_offset(&tokens, &printable, length, byte);
	stats_report_and_reset(&tokens,
			       "each byte, at each offset, ends or extends a token as expected");
	stats_report_and_reset(&printable,
			       "each byte, at each offset, is printable only if ' ' to '~'");
}
