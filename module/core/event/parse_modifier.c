// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Parses the modifiers of a catalog event: privilege levels, field values and perf's modifiers. */
#include "core/event/parser.h"

/* The PMUCAT_EXCLUDE_* flag of each letter of @token; 0 unless all are u, k or h. */
static __always_inline u32 get_level_flags(const struct pmucat_token *token)
{
	u32 levels = 0;

	if (token->length > 3)
		return 0;
	for (u64 letters = token->key[0]; letters; letters >>= 8) {
		u8 c = letters;
		u32 level = (c == 'u') * PMUCAT_EXCLUDE_USER | (c == 'k') * PMUCAT_EXCLUDE_KERNEL |
			    (c == 'h') * PMUCAT_EXCLUDE_HV;

		if (!level)
			return 0;
		levels |= level;
	}
	return levels;
}

static int parse_value(struct parser *p, u64 *value)
{
	int err = read_token(p, p->offset + 1, "a number");

	if (err)
		return err;
	return pmucat_parse_number(p->string, get_token_text(p), value, p->error);
}

static int parse_priv_levels(struct parser *p, u32 levels)
{
	u32 offset = p->token.offset, name_length = p->token.length;
	u64 is_enabled = 1;
	int err;

	if (unlikely(p->next == '=')) {
		err = parse_value(p, &is_enabled);
		if (err)
			return err;
		if (is_enabled > 1)
			return fail_at_token(p, -ERANGE,
					     "%.*s is out of range: a privilege level is 0 or 1",
					     TOKEN_ARGS(p));
	}

	if (is_enabled)
		p->modifiers.flags |= levels;
	else
		p->disabled_levels |= levels;
	if (unlikely(p->modifiers.flags & p->disabled_levels))
		return fail_at_range(p, offset, p->offset, -EINVAL,
				     "privilege level '%.*s' is set twice, on and off", name_length,
				     p->string.text + offset);
	return 0;
}

static const struct pmucat_field *get_field(const struct pmucat_pmu_desc *desc, u32 index)
{
	return index < PMUCAT_MAX_FIELDS ? &desc->fields[index] :
					   &pmucat_word_fields[index - PMUCAT_MAX_FIELDS];
}

/* @offset is that of the field's name. The current token contains @value. */
static int store_field_value(struct parser *p, u32 index, u32 offset, u64 value)
{
	const struct pmucat_field *field = get_field(p->resolved.desc, index);
	u64 *bits = &p->field_bits[field->word], *values = &p->field_values[field->word];
	u64 encoded;

	if (!p->fields) {
		memset(p->field_bits, 0, sizeof(p->field_bits));
		memset(p->field_values, 0, sizeof(p->field_values));
	}
	if (unlikely(!pmucat_field_encode(field, value, &encoded)))
		return fail_at_token(p, -ERANGE, "%.*s is out of range: %s is at most %llu",
				     TOKEN_ARGS(p), field->name, pmucat_field_get_max(field));
	if (unlikely((*values ^ encoded) & *bits & field->bits))
		return fail_at_range(p, offset, p->offset, -EINVAL,
				     "%s is set twice, to different values", field->name);

	*values |= encoded;
	*bits |= field->bits;
	p->fields |= BIT(index);
	p->field_offsets[index] = offset;
	return 0;
}

static int parse_field(struct parser *p, u32 index)
{
	const struct pmucat_field *field = get_field(p->resolved.desc, index);
	u32 offset = p->token.offset;
	u64 value = 1;
	int err = 0;

	if (p->next == '=')
		err = parse_value(p, &value);
	else if (field->bits & (field->bits - 1))
		err = fail_at_token(p, -EINVAL, "%s needs a value, as in %.*s=1", field->name,
				    TOKEN_ARGS(p));
	else
		p->has_capital_i |= p->token.length == 1 && p->string.text[offset] == 'I' &&
				    !p->in_slashes;
	return unlikely(err) ? err : store_field_value(p, index, offset, value);
}

/* Intel's tools write a field's initial and then its value, as in c1. Otherwise returns 1. */
static int parse_intel_short_field(struct parser *p)
{
	static const char *const names[] = { "cmask", "edge", "inv", "umask" };
	const char *text = get_token_text(p).text;
	const struct pmucat_pmu_desc *desc = p->resolved.desc;
	const struct pmucat_field *field;
	size_t i = 0;
	u64 value;

	while (*names[i] != tolower(*text))
		if (++i == ARRAY_SIZE(names))
			return 1;
	if (pmucat_text_parse_number(text + 1, p->token.length - 1, &value))
		return 1;
	if (pmucat_text_may_be_octal(text + 1, value))
		return fail_at_token(p, -ENOTUNIQ,
				     "%.*s may be octal, decimal or hex; drop the 0, or write 0x",
				     TOKEN_ARGS(p));
	pmucat_for_each_field(field, desc) {
		if (strcmp(field->name, names[i]))
			continue;
		p->replaces_umask |= field->role == PMUCAT_FIELD_UMASK;
		return store_field_value(p, field - desc->fields, p->token.offset, value);
	}
	return 1;
}

static int parse_intel_suffix(struct parser *p)
{
	if (!p->resolved.desc->family->has_intel_suffixes || p->next == '=')
		return 1;
	if (p->token.key[0] == KEY('s', 'u', 'p', 0, 0, 0, 0, 0))
		return parse_priv_levels(p, PMUCAT_EXCLUDE_KERNEL);
	if (p->token.key[0] == KEY('u', 's', 'e', 'r', 0, 0, 0, 0))
		return parse_priv_levels(p, PMUCAT_EXCLUDE_USER);
	return parse_intel_short_field(p);
}

static int find_field_index(const struct parser *p)
{
	const struct pmucat_node *node = find_name_node(p, PMUCAT_PARENT_FIELDS);

	if (likely(node))
		return node->entry;
	for (u32 word = 0; word < PMUCAT_CONFIG_WORDS; word++)
		if (p->token.key[0] == KEY('c', 'o', 'n', 'f', 'i', 'g', word ? '0' + word : 0, 0))
			return PMUCAT_MAX_FIELDS + word;
	return -1;
}

/* A field has precedence over perf's modifier of the same name, so :e is libpfm4's edge. */
int pmucat_parse_modifier(struct parser *p)
{
	u32 levels = get_level_flags(&p->token);
	int index, err;

	/* A capital H is perf's host modifier, unless it has a value as in libpfm4. */
	if (levels && likely(!(levels & PMUCAT_EXCLUDE_HV) || p->next == '=' ||
			     !memchr(get_token_text(p).text, 'H', p->token.length)))
		return parse_priv_levels(p, levels);
	index = find_field_index(p);
	if (likely(index >= 0))
		return parse_field(p, index);
	err = parse_intel_suffix(p);
	if (err > 0 && !p->in_slashes && p->next != '=')
		err = pmucat_modifiers_parse_word(&p->modifiers, p->string, get_token_text(p),
						  p->error);
	if (err <= 0)
		return err;
	err = pmucat_modifiers_parse_term(&p->modifiers, p->string, get_token_text(p),
					  p->in_slashes, &p->offset, p->error);
	seek_past_spaces(p, p->offset);
	return err;
}

bool pmucat_token_is_modifier(const struct parser *p)
{
	return get_level_flags(&p->token) || find_field_index(p) >= 0 ||
	       (p->has_dotted_umask && pmucat_is_modifier_word(get_token_text(p)));
}

int pmucat_parse_trailing_modifiers(struct parser *p)
{
	int err;

	seek_past_spaces(p, p->offset + 1);
	if (p->offset == p->string.length)
		return 0;

	err = read_token(p, p->offset + (p->next == ':'), "modifiers such as u or k");
	if (err)
		return err;
	if (unlikely(p->next == '=') && get_level_flags(&p->token))
		return parse_priv_levels(p, get_level_flags(&p->token));
	return pmucat_modifiers_parse_trailing(&p->modifiers, p->string, get_token_text(p),
					       p->error);
}

/*
 * ":I" means non-idle to perf, and invert to libpfm4. With another field, as in :C=1:I, it must be
 * libpfm4's. Alone it is perf's, as invert would affect only an entry that has its own cmask.
 */
static __cold int apply_exclude_idle(struct parser *p)
{
	u32 offset = p->field_offsets[__ffs(p->fields)];

	p->modifiers.flags |= PMUCAT_EXCLUDE_IDLE;
	if (!(p->resolved.config.config & p->resolved.desc->role_bits[PMUCAT_FIELD_MODIFIER][0]))
		return 0;
	return fail_at_range(p, offset, offset + 1, -ENOTUNIQ,
			     "'I' means non-idle to perf, and invert to libpfm4; write //I or :i");
}

/* perf ORs a term into the event, which equals replacing the umask if the term is a superset. */
static bool is_umask_superset(const struct parser *p, const struct pmucat_field *field,
			      u64 current_bits)
{
	return p->in_slashes && field->role == PMUCAT_FIELD_UMASK && current_bits &&
	       !(current_bits & ~p->field_values[0]) && !p->resolved.config.config1;
}

/* A field value may add bits to a named event, but must not change the bits that it has. */
int pmucat_apply_field_values(struct parser *p)
{
	struct pmucat_code *config = &p->resolved.config;
	u64 selector_bits = p->base_event ? pmucat_desc_get_selector_bits(p->resolved.desc) : 0;
	u32 fields;

	if (unlikely(p->has_capital_i) && !(p->fields & (p->fields - 1)))
		return apply_exclude_idle(p);
	/* Intel's u0x03 syntax replaces the umask. */
	if (unlikely(p->replaces_umask)) {
		selector_bits &= ~p->resolved.desc->role_bits[PMUCAT_FIELD_UMASK][0];
		config->config &= ~p->resolved.desc->role_bits[PMUCAT_FIELD_UMASK][0];
	}
	for (fields = p->fields; fields; fields &= fields - 1) {
		const struct pmucat_field *field = get_field(p->resolved.desc, __ffs(fields));
		u64 current_bits = pmucat_field_get_word(field, config) & field->bits;
		u32 offset = p->field_offsets[__ffs(fields)];

		if (likely(!current_bits && (field->word || !(field->bits & selector_bits))) ||
		    current_bits == (p->field_values[field->word] & field->bits) ||
		    is_umask_superset(p, field, current_bits))
			continue;
		return fail_at_range(p, offset, offset + 1, -EINVAL,
				     "%s is set twice: the event's own value is 0x%llx",
				     field->name, pmucat_field_get_value(field, config));
	}
	config->config |= p->field_values[0];
	config->config1 |= p->field_values[1];
	config->config2 = p->field_values[2];
	config->config3 = p->field_values[3];
	config->config4 = p->field_values[4];
	p->resolved.modifier_bits[0] = p->field_bits[0];
	p->resolved.modifier_bits[1] = p->field_bits[1];
	return 0;
}
