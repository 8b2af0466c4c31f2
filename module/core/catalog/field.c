// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/catalog/field.h"

static_assert(offsetof(struct pmucat_code, config2) == 3 * sizeof(u64), "pmucat_get_word_offset()");

const struct pmucat_field pmucat_word_fields[PMUCAT_CONFIG_WORDS] = {
	{ .name = "config", .bits = U64_MAX, .word = 0 },
	{ .name = "config1", .bits = U64_MAX, .word = 1 },
	{ .name = "config2", .bits = U64_MAX, .word = 2 },
	{ .name = "config3", .bits = U64_MAX, .word = 3 },
	{ .name = "config4", .bits = U64_MAX, .word = 4 },
};

static u64 get_lowest_contiguous_bits(u64 bits)
{
	return bits & ~(bits + (bits & -bits));
}

static unsigned int get_run_width(u64 run)
{
	return fls64(run) - __ffs64(run);
}

u64 pmucat_field_get_value(const struct pmucat_field *field, const struct pmucat_code *config)
{
	u64 word = pmucat_field_get_word(field, config), value = 0, bits, run;
	unsigned int filled = 0;

	for (bits = field->bits; bits; bits ^= run) {
		run = get_lowest_contiguous_bits(bits);
		value |= (word & run) >> __ffs64(run) << filled;
		filled += get_run_width(run);
	}
	return value;
}

u64 pmucat_field_get_max(const struct pmucat_field *field)
{
	return U64_MAX >> (64 - hweight64(field->bits));
}

bool pmucat_field_encode(const struct pmucat_field *field, u64 value, u64 *word_bits)
{
	u64 bits, run;

	*word_bits = 0;
	for (bits = field->bits; bits; bits ^= run) {
		run = get_lowest_contiguous_bits(bits);
		*word_bits |= value << __ffs64(run) & run;
		/* In two steps, as the run may be all 64 bits. */
		value = value >> (get_run_width(run) - 1) >> 1;
	}
	return !value;
}

void pmucat_field_format(const struct pmucat_field *field, struct pmucat_text *text)
{
	u64 bits, run;

	pmucat_text_add(text, pmucat_word_fields[field->word].name);
	for (bits = field->bits; bits; bits ^= run) {
		run = get_lowest_contiguous_bits(bits);
		pmucat_text_printf(text, "%c%u", bits == field->bits ? ':' : ',',
				   (unsigned int)__ffs64(run));
		if (get_run_width(run) > 1)
			pmucat_text_printf(text, "-%u", (unsigned int)fls64(run) - 1);
	}
}

static int parse_bit_index(const char **cursor, u64 *bit)
{
	const char *start = *cursor;

	for (*bit = 0; **cursor >= '0' && **cursor <= '9' && *bit < 64; ++*cursor)
		*bit = *bit * 10 + (**cursor - '0');
	return *cursor == start || *bit > 63 ? -EINVAL : 0;
}

/* "config" or "config1" to "config4". It leaves @cursor at the colon. */
static int parse_config_word(const char **cursor)
{
	const char *letter;
	int word = 0;

	for (letter = "config"; *letter; letter++)
		if (*(*cursor)++ != *letter)
			return -EINVAL;
	if (**cursor > '0' && **cursor < '0' + PMUCAT_CONFIG_WORDS)
		word = *(*cursor)++ - '0';
	return **cursor == ':' ? word : -EINVAL;
}

int pmucat_field_parse(struct pmucat_field *field, const char *format)
{
	int word = parse_config_word(&format);
	u64 low, high;

	if (word < 0)
		return word;
	field->word = word;
	field->bits = 0;
	do {
		format++;
		if (parse_bit_index(&format, &low))
			return -EINVAL;
		high = low;
		if (*format == '-') {
			format++;
			if (parse_bit_index(&format, &high) || high < low)
				return -EINVAL;
		}
		field->bits |= GENMASK_ULL(high, low);
	} while (*format == ',');
	return *format ? -EINVAL : 0;
}
