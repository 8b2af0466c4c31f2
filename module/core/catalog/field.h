/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Bit fields of the config words. format/, the encoder and the decoder all derive from them. */
#ifndef PMUCAT_FIELD_H
#define PMUCAT_FIELD_H

#include "core/base/text.h"

#define PMUCAT_CONFIG_WORDS	5	/* config, and config1 to config4 */
#define PMUCAT_MAX_FIELDS	24
#define PMUCAT_MAX_FIELD_NAME	23

/* These numbers are stored in images. */
enum pmucat_field_role {
	PMUCAT_FIELD_VIEW = 0,     /* an alternative view of bits that other fields own */
	PMUCAT_FIELD_CODE = 1,     /* selects the event */
	PMUCAT_FIELD_UMASK = 2,    /* selects among the event's variants */
	PMUCAT_FIELD_MODIFIER = 3, /* may be added to any event */
	PMUCAT_FIELD_REGISTER = 4, /* the value of a struct pmucat_register */
	PMUCAT_FIELD_ROLES
};

struct pmucat_field {
	const char *name;
	const char *alias; /* libpfm4's name for it, or NULL */
	u64 bits;          /* may have gaps: a value fills them from the lowest up */
	u8 word;           /* 0 for config, n for configN */
	u8 role;
	bool is_term; /* the kernel's driver has it in format/ */
};

/* For each config word, a field that covers the whole word and has its name. */
extern const struct pmucat_field pmucat_word_fields[PMUCAT_CONFIG_WORDS];

/* The type and the flags lie between config1 and config2, and occupy one word. */
static inline size_t pmucat_get_word_offset(u32 word)
{
	return (word + (word > 1)) * sizeof(u64);
}

static inline u64 pmucat_config_get_word(const struct pmucat_code *config, u32 word)
{
	return *(const u64 *)((const char *)config + pmucat_get_word_offset(word));
}

static inline bool pmucat_config_has_high_words(const struct pmucat_code *config)
{
	return config->config2 | config->config3 | config->config4;
}

static inline bool pmucat_config_has_same_words(const struct pmucat_code *a,
						const struct pmucat_code *b)
{
	return a->config == b->config && a->config1 == b->config1 && a->config2 == b->config2 &&
	       a->config3 == b->config3 && a->config4 == b->config4;
}

/* The config word of @config that @field lies in. */
static inline u64 pmucat_field_get_word(const struct pmucat_field *field,
					const struct pmucat_code *config)
{
	return pmucat_config_get_word(config, field->word);
}

u64 pmucat_field_get_value(const struct pmucat_field *field, const struct pmucat_code *config);
u64 pmucat_field_get_max(const struct pmucat_field *field);

/* Deposits @value in the field's bits. False if it has too many bits. */
bool pmucat_field_encode(const struct pmucat_field *field, u64 value, u64 *word_bits);

/* These convert between @field's word and bits, and text like "config:0-7,32-35". */
void pmucat_field_format(const struct pmucat_field *field, struct pmucat_text *text);
int pmucat_field_parse(struct pmucat_field *field, const char *format);

#endif
