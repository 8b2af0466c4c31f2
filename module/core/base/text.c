// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/token.h"
#include "core/base/text.h"

void pmucat_text_add_hex(struct pmucat_text *text, u64 value)
{
	char digits[sizeof("0x") + 16];
	char *end = digits + sizeof(digits), *start = end;

	do {
		*--start = "0123456789abcdef"[value & 0xf];
		value >>= 4;
	} while (value);
	*--start = 'x';
	*--start = '0';
	pmucat_text_add_bytes(text, start, end - start);
}

static __printf(2, 0) void text_vprintf(struct pmucat_text *text, const char *format, va_list args)
{
	size_t capacity = text->size - text->length;
	size_t length = vsnprintf(text->buffer + text->length, capacity, format, args);

	text->overflow |= length >= capacity;
	text->length += min(length, capacity - 1);
}

void pmucat_text_printf(struct pmucat_text *text, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	text_vprintf(text, format, args);
	va_end(args);
}

void pmucat_error_set(struct pmucat_error *error, int code, const char *format, ...)
{
	char message[PMUCAT_MESSAGE_SIZE];
	struct pmucat_text text = pmucat_text_init(message, sizeof(message));
	va_list args;

	/* Format into a copy, as an argument may point into @error->message. */
	va_start(args, format);
	text_vprintf(&text, format, args);
	va_end(args);

	memset(error, 0, sizeof(*error));
	error->code = code;
	memcpy(error->message, message, text.length);
}

/* Rejects C1 controls, surrogates, line separators and bidirectional overrides. */
static bool is_printable_code_point(u32 c)
{
	return c >= 0xa0 && c <= 0x10ffff && !(c >= 0xd800 && c <= 0xdfff) &&
	       !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2066 && c <= 0x2069);
}

/* The length of the UTF-8 character at @bytes, or 0 if it is invalid or not printable. */
static size_t get_printable_char_length(const u8 *bytes)
{
	static const u32 min_code_point[] = { 0, 0, 0x80, 0x800, 0x10000 };
	size_t length;
	u32 c;

	if (*bytes < 0x80)
		return *bytes >= ' ' && *bytes <= '~';
	if (*bytes < 0xc0 || *bytes >= 0xf8)
		return 0;

	length = 2 + (*bytes >= 0xe0) + (*bytes >= 0xf0);
	c = *bytes & (0x7f >> length);
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		c = c << 6 | (bytes[i] & 0x3f);
	}
	return c >= min_code_point[length] && is_printable_code_point(c) ? length : 0;
}

static bool are_printable_ascii(u64 bytes)
{
	u64 below_space = bytes - PMUCAT_EACH_BYTE(' '), above_tilde = bytes + PMUCAT_EACH_BYTE(1);

	/* Only an unprintable byte carries or borrows, and that byte sets its own top bit. */
	return !((bytes | below_space | above_tilde) & PMUCAT_EACH_BYTE(0x80));
}

bool pmucat_text_is_printable(const char *string, size_t limit)
{
	size_t length = strnlen(string, limit + 1), step;

	if (length > limit)
		return false;
	for (size_t offset = 0; offset < length; offset += step) {
		/* The last chunk may overlap the previous one. */
		if (length >= 8 &&
		    are_printable_ascii(get_unaligned_le64(string + min(offset, length - 8))))
			step = 8;
		else
			step = get_printable_char_length((const u8 *)string + offset);
		if (!step)
			return false;
	}
	return true;
}

#ifndef __KERNEL__
void pmucat_text_sanitize(char *string)
{
	while (*string) {
		size_t length = get_printable_char_length((const u8 *)string);

		if (!length)
			*string = *string == '\t' ? ' ' : '?';
		string += length ?: 1;
	}
}
#endif

int pmucat_text_parse_digits(const char *digits, size_t length, unsigned int base, u64 *value)
{
	bool overflow = false;
	u64 total = 0;

	for (size_t i = 0; i < length; i++) {
		unsigned int digit = hex_to_bin(digits[i]);

		if (digit >= base)
			return -EINVAL;
		overflow |= check_mul_overflow(total, (u64)base, &total);
		overflow |= check_add_overflow(total, (u64)digit, &total);
	}
	if (!length)
		return -EINVAL;
	*value = total;
	return overflow ? -ERANGE : 0;
}

int pmucat_text_parse_number(const char *digits, size_t length, u64 *value)
{
	if (length > 2 && digits[0] == '0' && (digits[1] | 0x20) == 'x')
		return pmucat_text_parse_digits(digits + 2, length - 2, 16, value);
	return pmucat_text_parse_digits(digits, length, 10, value);
}
