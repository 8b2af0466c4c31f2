// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Error messages, with suggestions, for the parser's current token. */
#include "core/base/keywords.h"
#include "core/base/suggest.h"
#include "core/event/parser.h"

/* Iterates over the children of @parent, as their first entries spell them. *@index starts at 0. */
static bool find_next_child(const struct pmucat_pmu_desc *desc, u32 parent, u32 *index,
			    struct pmucat_span *name)
{
	while (++*index < desc->names.nr_nodes) {
		const struct pmucat_node *node = &desc->names.nodes[*index];

		if (node->parent == parent && node->origin != PMUCAT_NO_ENTRY) {
			*name = pmucat_make_span(desc->events[node->origin].name + node->offset,
						 node->length);
			return true;
		}
	}
	return false;
}

static void suggest_child_names(const struct parser *p, u32 parent,
				struct pmucat_suggestions *suggestions)
{
	struct pmucat_span name = get_token_text(p);
	u32 index = 0;

	pmucat_suggestions_init(suggestions, name.text, name.length);
	while (find_next_child(p->resolved.desc, parent, &index, &name))
		pmucat_suggestions_add_candidate(suggestions, name.text, name.length);
}

/* Appends "@heading: A, B and 7 more" to the message. */
static void append_umask_list(const struct parser *p, u32 parent, const char *heading)
{
	struct pmucat_text text = pmucat_error_begin_append(p->error);
	const char *separator = ": ";
	u32 index = 0, nr_omitted = 0;
	struct pmucat_span name;

	pmucat_text_add(&text, heading);
	while (find_next_child(p->resolved.desc, parent, &index, &name)) {
		if (nr_omitted ||
		    text.length + name.length + sizeof(",  and 65535 more") > text.size) {
			nr_omitted++;
			continue;
		}
		pmucat_text_add(&text, separator);
		pmucat_text_add_span(&text, name);
		separator = ", ";
	}
	if (nr_omitted)
		pmucat_text_printf(&text, " and %u more", nr_omitted);
}

int pmucat_report_missing_umask(const struct parser *p, const struct pmucat_node *node, u32 end)
{
	if (p->error) {
		pmucat_error_set(p->error, -EINVAL, "'%.*s'", node->length,
				 p->string.text + end - node->length);
		append_umask_list(p, node->children, " needs one of these umasks");
	}
	return -EINVAL;
}

int pmucat_report_unknown_event(const struct parser *p)
{
	const struct pmucat_pmu_desc *desc = p->resolved.desc;
	struct pmucat_suggestions suggestions;
	const struct pmucat_event *event;

	if (!p->error)
		return -ENOENT;

	suggest_child_names(p, PMUCAT_PARENT_ROOT, &suggestions);
	/* Other tools write EVENT_UMASK for EVENT.UMASK. */
	pmucat_for_each_event(event, desc)
		if (event->role == PMUCAT_LISTED && strchr(event->name, '.'))
			pmucat_suggestions_add_candidate(&suggestions, event->name,
							 strlen(event->name));

	fail_at_token(p, -ENOENT, "catalog %s has no event '%.*s'", desc->catalog->name,
		      TOKEN_ARGS(p));
	pmucat_suggestions_append_to_error(&suggestions, p->error);
	return -ENOENT;
}

static bool is_settable_field(const struct pmucat_field *field)
{
	return field->is_term || field->role == PMUCAT_FIELD_MODIFIER;
}

static void add_field_candidates(const struct parser *p, struct pmucat_suggestions *suggestions)
{
	const struct pmucat_field *field;

	pmucat_for_each_field(field, p->resolved.desc)
		if (is_settable_field(field))
			pmucat_suggestions_add_candidate(suggestions, field->name,
							 strlen(field->name));
}

static bool is_perf_tool_term(const struct parser *p)
{
	return pmucat_is_perf_keyword(PMUCAT_KEYWORD_TOOL_TERM, get_token_text(p).text,
				      p->token.length);
}

int pmucat_report_unknown_modifier(const struct parser *p)
{
	const struct pmucat_pmu_desc *desc = p->resolved.desc;
	struct pmucat_suggestions suggestions;
	const struct pmucat_field *field;
	struct pmucat_text message;

	if (!p->error)
		return -EINVAL;

	fail_at_token(p, -EINVAL, "catalog %s has no modifier '%.*s'", desc->catalog->name,
		      TOKEN_ARGS(p));
	pmucat_suggestions_init(&suggestions, get_token_text(p).text, p->token.length);
	add_field_candidates(p, &suggestions);
	message = pmucat_error_begin_append(p->error);
	if (is_perf_tool_term(p)) {
		pmucat_text_add(&message, PMUCAT_TOOL_TERM_HINT);
	} else if (!pmucat_suggestions_append_to_error(&suggestions, p->error)) {
		pmucat_text_add(&message, "; the modifiers are u, k");
		pmucat_text_add(&message, desc->family->has_hypervisor ? ", h" : "");
		pmucat_for_each_field(field, desc) {
			if (!is_settable_field(field))
				continue;
			pmucat_text_printf(&message, ", %s", field->name);
			if (field->alias)
				pmucat_text_printf(&message, " (%s)", field->alias);
		}
	}
	return -EINVAL;
}

int pmucat_report_unknown_umask(const struct parser *p, bool may_be_modifier)
{
	bool is_incomplete = p->umask && p->umask->entry == PMUCAT_NO_ENTRY;
	u32 parent = is_incomplete ? p->umask->children : p->base_event->children;
	struct pmucat_suggestions suggestions;

	if (may_be_modifier &&
	    (!parent || (p->umask && p->token.length <= 2) || is_perf_tool_term(p)))
		return pmucat_report_unknown_modifier(p);
	if (!p->error)
		return -ENOENT;

	suggest_child_names(p, parent, &suggestions);
	if (may_be_modifier)
		add_field_candidates(p, &suggestions);
	fail_at_token(p, -ENOENT, "%.*s has no umask%s '%.*s'", p->base_event->length,
		      p->string.text + p->base_event_offset, may_be_modifier ? " or modifier" : "",
		      TOKEN_ARGS(p));
	if (!pmucat_suggestions_append_to_error(&suggestions, p->error) && parent)
		append_umask_list(p, parent, "; its umasks are");
	return -ENOENT;
}
