// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * In the syntaxes of libpfm4, the vendors and perf alike, a string is tokens between separators.
 * The first token is the event. A later one is a umask if the event has one of that name, and
 * otherwise a modifier. Umasks and modifiers may come in any order, so modifiers are applied last.
 */
#include "core/event/parse.h"
#include "core/event/parser.h"

bool pmucat_has_base_event(const struct pmucat_pmu_desc *desc, struct pmucat_span string,
			   u32 offset)
{
	struct pmucat_token token;

	pmucat_token_read(&token, string.text, string.length, pmucat_skip_spaces(string, offset));
	return pmucat_names_find(&desc->names, PMUCAT_PARENT_ROOT, &token);
}

/* A base's @entry must not bypass an overlay through a synonym or a combination of umasks. */
static __cold int check_not_overridden(const struct parser *p, const struct pmucat_event *entry)
{
	const struct pmucat_candidate *overlay =
		pmucat_find_redefining_overlay(p->input->selection, p->input->base, entry, true);

	if (!overlay)
		return 0;
	return pmucat_fail(p->error, -ENOTUNIQ,
			   "catalog %s corrects %s; write just that name, or put %s:: first for the old value",
			   overlay->entry->catalog->name, entry->name,
			   p->resolved.desc->catalog->name);
}

/* The slow path of apply_entry(): a further umask, an offcore event, or a base with overlays. */
static noinline int merge_entry(struct parser *p, const struct pmucat_event *entry)
{
	struct pmucat_resolved_event *resolved = &p->resolved;
	const struct pmucat_pmu_desc *desc = resolved->desc;
	int err;

	if (entry != resolved->first_entry) {
		if (!desc->family->combine_umask)
			return pmucat_fail(p->error, -EINVAL,
					   "umasks of catalog %s cannot be combined",
					   desc->catalog->name);
		err = desc->family->combine_umask(resolved, entry, p->error);
		if (err)
			return err;
		resolved->nr_entries = 2;
	}
	if (entry->offcore && !(resolved->offcore & entry->offcore))
		return pmucat_fail(p->error, -EINVAL,
				   "%s works only on offcore register %u, and the preceding names only on register %u: they need different registers",
				   entry->name, (u32)__ffs(entry->offcore),
				   (u32)__ffs(resolved->offcore));
	resolved->offcore &= entry->offcore ?: U8_MAX;
	return p->input->base ? check_not_overridden(p, entry) : 0;
}

/* Adds the entry of @node, whose name is at the offsets from @start up to @end. */
static __always_inline int apply_entry(struct parser *p, const struct pmucat_node *node, u32 start,
				       u32 end)
{
	struct pmucat_resolved_event *resolved = &p->resolved;
	const struct pmucat_event *entry = NULL;
	int err = 0;

	if (likely(node->entry != PMUCAT_NO_ENTRY))
		entry = &resolved->desc->events[node->entry];
	if (unlikely(!entry ||
		     (entry->role == PMUCAT_BASE_EVENT && node->children && !entry->offcore)))
		return pmucat_error_set_location(p->error,
						 pmucat_report_missing_umask(p, node, end), start,
						 end - start);

	if (likely(!resolved->nr_entries)) {
		resolved->first_entry = entry;
		resolved->config.config = entry->config;
		resolved->config.config1 = entry->config1;
		resolved->nr_entries = 1;
	}
	if (entry != resolved->first_entry || entry->offcore || p->input->base)
		err = merge_entry(p, entry);
	resolved->flags |= entry->flags;
	return unlikely(err) ? pmucat_error_set_location(p->error, err, start, end - start) : 0;
}

static __always_inline int parse_event_name(struct parser *p)
{
	const struct pmucat_node *node = find_name_node(p, PMUCAT_PARENT_ROOT);
	int err;

	if (likely(node)) {
		const struct pmucat_event *entries = p->resolved.desc->events;

		p->base_event = node;
		p->base_event_offset = p->token.offset;
		/* OFFCORE_RESPONSE_1 selects the register, whichever umasks follow. */
		if (node->entry != PMUCAT_NO_ENTRY &&
		    entries[node->entry].role == PMUCAT_BASE_EVENT)
			p->resolved.offcore = entries[node->entry].offcore ?: U8_MAX;
		return 0;
	}

	err = pmucat_parse_raw_event(p->string, get_token_text(p), &p->resolved.config.config,
				     p->error);
	p->is_raw = !err;
	if (err > 0 && p->in_slashes)
		err = pmucat_parse_modifier(p);
	return err > 0 ? pmucat_report_unknown_event(p) : err;
}

/* Returns 1 if the token is not a umask of the event. */
static __always_inline int parse_umask(struct parser *p, char separator)
{
	const struct pmucat_node *node = p->umask ? find_name_node(p, p->umask->children) : NULL;
	int err;

	if (!node) {
		node = find_name_node(p, p->base_event->children);
		if (!node)
			return 1;
		if (p->umask) {
			if (separator == ':' && pmucat_token_is_modifier(p))
				return fail_at_token(p, -ENOTUNIQ,
						     "'%.*s' is ambiguous; write .%.*s for the umask, or :%.*s=1 for the modifier",
						     TOKEN_ARGS(p), TOKEN_ARGS(p), TOKEN_ARGS(p));
			err = apply_entry(p, p->umask, p->umask_offset, p->umask_end);
			if (err)
				return err;
		}
		p->umask_offset = p->token.offset;
	}
	p->umask = node;
	p->umask_end = p->token.offset + p->token.length;
	return 0;
}

/*
 * libpfm4 has many umasks named ANY, and one named EDGE, for which the vendors' tables have other
 * names. Its modifiers never have those names. The built-in catalogs have all of libpfm4's umasks.
 */
static __always_inline bool may_be_libpfm4_umask(const struct parser *p)
{
	u64 key = p->token.key[0];

	if (key != KEY('a', 'n', 'y', 0, 0, 0, 0, 0) &&
	    (key != KEY('e', 'd', 'g', 'e', 0, 0, 0, 0) ||
	     !pmucat_span_equals(pmucat_make_span(p->string.text + p->base_event_offset,
						  p->base_event->length),
				 "L1D_PEND_MISS")))
		return false;
	return p->resolved.desc->catalog->image && p->base_event->children &&
	       !p->has_dotted_umask && pmucat_token_is_modifier(p);
}

static __cold int report_libpfm4_umask(const struct parser *p)
{
	const struct pmucat_event *entries = p->resolved.desc->events;
	const char *name = "this catalog's name";
	u32 index = p->base_event->entry;

	if (index != PMUCAT_NO_ENTRY && pmucat_event_is_countable(&entries[index]) && !p->umask &&
	    p->token.length == strlen("ANY"))
		name = entries[index].name;
	return fail_at_token(p, -ENOTUNIQ,
			     "'%.*s' is a umask to libpfm4, and a modifier here; write %s for the umask, or :%.*s=1 for the modifier",
			     TOKEN_ARGS(p), name, TOKEN_ARGS(p));
}

/* Intel's tables have names like OFFCORE_RESPONSE:request=A:response=B.C. */
static bool is_offcore_keyword(const struct pmucat_token *token)
{
	return (token->length == 7 && token->key[0] == KEY('r', 'e', 'q', 'u', 'e', 's', 't', 0)) ||
	       (token->length == 8 && token->key[0] == KEY('r', 'e', 's', 'p', 'o', 'n', 's', 'e'));
}

/* @separator precedes the current token; it is ',' for the first token. */
static __always_inline int parse_token(struct parser *p, char separator)
{
	bool has_value = p->next == '=';
	bool may_be_umask = p->base_event && separator != ',' && !has_value;
	int err = 1;

	if (separator == ',' && !p->base_event && !p->is_raw && !has_value)
		return parse_event_name(p);

	if (may_be_umask)
		err = parse_umask(p, separator);
	if (err > 0 && may_be_umask && separator == ':' && unlikely(may_be_libpfm4_umask(p)))
		return report_libpfm4_umask(p);
	p->has_dotted_umask |= separator == '.';
	if (err > 0 && separator != '.')
		err = pmucat_parse_modifier(p);
	if (likely(err <= 0))
		return err;

	if (may_be_umask)
		return pmucat_report_unknown_umask(p, separator == ':');
	if (separator == '.')
		return fail_at_token(p, -EINVAL, "'%.*s' follows a dot, but is not a umask",
				     TOKEN_ARGS(p));
	return pmucat_report_unknown_modifier(p);
}

/* The separator at @p->offset, with ',' for an opening slash. NUL if no token follows. */
static __always_inline char read_separator(struct parser *p)
{
	if (p->next == ':' || p->next == '.')
		return p->next;
	if (p->in_slashes)
		return p->next == ',' ? ',' : '\0';
	if (likely(p->next != '/'))
		return '\0';
	/* EVENT/cmask=1/u has terms, and EVENT//u has none. */
	p->in_slashes = true;
	if (p->offset + 1 == p->string.length || p->string.text[p->offset + 1] != '/')
		return ',';
	p->offset++;
	return '\0';
}

static __always_inline int parse_next_token(struct parser *p, char separator)
{
	for (;;) {
		int err = read_token(p, p->offset + 1, "a name");

		if (unlikely(err))
			return err;
		if (likely(p->next != '=' || !p->base_event || !is_offcore_keyword(&p->token)))
			return parse_token(p, separator);
		separator = '.';
	}
}

static __always_inline int parse_tokens(struct parser *p)
{
	char separator;
	int err = read_token(p, p->input->start, "an event");

	if (unlikely(err))
		return err;
	err = parse_token(p, ',');
	while (!err && (separator = read_separator(p)))
		err = parse_next_token(p, separator);
	if (unlikely(err))
		return err;

	if (p->in_slashes) {
		if (p->next != '/')
			return pmucat_report_unexpected_char(p->string, p->offset, "',' or '/'",
							     p->error);
		err = pmucat_parse_trailing_modifiers(p);
	}
	if (!err && unlikely(p->offset < p->string.length))
		return pmucat_report_unexpected_char(p->string, p->offset,
						     p->in_slashes ? "the end" :
								     "':', '.' or the end",
						     p->error);
	return err;
}

static __always_inline int apply_pending_event_or_umask(struct parser *p)
{
	u64 code_bits = p->resolved.desc->role_bits[PMUCAT_FIELD_CODE][0];

	if (p->umask)
		return apply_entry(p, p->umask, p->umask_offset, p->umask_end);
	if (likely(p->base_event))
		return apply_entry(p, p->base_event, p->base_event_offset,
				   p->base_event_offset + p->base_event->length);
	if (p->is_raw || (p->fields && p->field_bits[0] & code_bits))
		return 0;
	return fail_at_range(p, p->input->start, p->string.length, -EINVAL,
			     "the string names no event");
}

/* An unmodified entry passed pmucat_config_validate_entry() when it was loaded. */
static __always_inline int validate_config(const struct parser *p, const char *cpu)
{
	const struct pmucat_code *config = &p->resolved.config;
	const struct pmucat_event *entry = p->resolved.first_entry;
	const struct pmucat_pmu_desc *desc = p->resolved.desc;

	if (!entry || p->fields || entry->config != config->config ||
	    entry->config1 != config->config1 || !pmucat_event_is_countable(entry))
		return pmucat_config_validate(desc, config, cpu, p->error);
	if (!desc->family->validate_config ||
	    !(cpu || config->flags || desc->family->validate_entry))
		return 0;
	return desc->family->validate_config(desc, config, cpu, p->error);
}

/* Applies the modifiers and the family's defaults, and validates the result. */
static __always_inline int finalize_config(struct parser *p, const char *cpu)
{
	const struct pmucat_pmu_desc *desc = p->resolved.desc;
	int err = 0;

	if (unlikely(p->disabled_levels) && !(p->modifiers.flags & PMUCAT_EXCLUDE_ALL))
		return pmucat_report_no_priv_level(desc, p->error);
	if (p->modifiers.flags)
		err = pmucat_modifiers_apply(&p->modifiers, desc, &p->resolved.config, p->error);
	if (!err && desc->family->apply_defaults)
		err = desc->family->apply_defaults(&p->resolved, p->error);
	return unlikely(err) ? err : validate_config(p, cpu);
}

/* Member by member: a memset() of this size becomes "rep stos", a third of the time on x86. */
static __always_inline void init_parser(struct parser *p, const struct pmucat_pmu_desc *desc,
					const struct pmucat_input *input,
					struct pmucat_error *error)
{
	p->input = input;
	/* Not one 16-byte copy, which would stall on the caller's narrower stores. */
	p->string.text = input->string.text;
	p->string.length = input->string.length;
	p->error = error;

	p->resolved.desc = desc;
	p->resolved.first_entry = NULL;
	p->resolved.config = (struct pmucat_code){ .type = PERF_TYPE_RAW };
	p->resolved.modifier_bits[0] = 0;
	p->resolved.modifier_bits[1] = 0;
	p->resolved.flags = 0;
	p->resolved.offcore = U8_MAX;
	p->resolved.nr_entries = 0;

	p->base_event = NULL;
	p->umask = NULL;
	p->is_raw = false;
	p->in_slashes = input->in_slashes;
	p->has_capital_i = false;
	p->has_dotted_umask = false;
	p->replaces_umask = false;
	p->fields = 0;
	p->disabled_levels = 0;
	p->modifiers.flags = 0;
}

static __always_inline void fill_encoding(const struct parser *p, struct pmucat_encoding *encoding)
{
	const struct pmucat_event *entry = p->resolved.first_entry;
	const struct pmucat_pmu_desc *desc = p->resolved.desc;
	const struct pmucat_code *config = &p->resolved.config;

	encoding->desc = desc;
	/* By member, for store-to-load forwarding as in init_parser(). */
	encoding->config = (struct pmucat_code){
		.config = config->config,
		.config1 = config->config1,
		.type = config->type,
		.flags = config->flags,
		.config2 = config->config2,
		.config3 = config->config3,
		.config4 = config->config4,
		.nr_configs = desc->nr_configs,
		.period = config->period,
	};
	encoding->event_type = PMUCAT_EVENT_TYPE_CATALOG;
	if (unlikely(p->modifiers.flags & PMUCAT_LABELLED))
		encoding->label = p->modifiers.label;
	encoding->binding = NULL;
	encoding->base_desc = NULL;
	/* OFFCORE_RESPONSE_1 may have moved the entry to the other register. */
	if (p->resolved.nr_entries != 1 || !pmucat_event_is_countable(entry) ||
	    (entry->config ^ p->resolved.config.config) & pmucat_desc_get_selector_bits(desc))
		entry = NULL;
	encoding->event = entry;
}

int pmucat_parse_event(const struct pmucat_pmu_desc *desc, const char *cpu,
		       const struct pmucat_input *input, struct pmucat_encoding *encoding,
		       struct pmucat_error *error)
{
	struct parser p __uninitialized;
	int err;

	init_parser(&p, desc, input, error);
	err = parse_tokens(&p);
	encoding->is_raw = !p.base_event;
	if (unlikely(err))
		return err;
	err = apply_pending_event_or_umask(&p);
	if (unlikely(err))
		return err;
	if (p.fields) {
		err = pmucat_apply_field_values(&p);
		if (unlikely(err))
			return err;
	}
	err = finalize_config(&p, cpu);
	if (unlikely(err))
		return pmucat_error_set_location(error, err, input->start,
						 p.string.length - input->start);
	fill_encoding(&p, encoding);
	return 0;
}
