// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Formats an assignment for perf, with a unique label that does not affect perf's behavior. */
#include "core/event/uncore_encoding.h"
#include "core/event/decode.h"
#include "core/event/format.h"
#include "lib/event/corrections.h"
#include "lib/event/label.h"
#include "lib/store/store.h"

/* Leaves capacity for the modifiers and config words within PMUCAT_NAME_SIZE. */
#define MAX_NAME_LENGTH	200

/* perf moves an event whose label contains one of these to the front of its group. */
static const struct keyword {
	const char *text;
	const char *escaped;
	size_t split; /* the offset of the '_' in @escaped */
} keywords[] = {
	{ .text = "slots", .escaped = "slot_s", .split = 4 },
	{ .text = "topdown", .escaped = "top_down", .split = 3 },
};

/* Where to insert a '_' into the keyword that starts @rest; nullptr if no keyword does. */
static const char *find_keyword_escape_point(struct pmucat_span rest)
{
	for (size_t i = 0; i < ARRAY_SIZE(keywords); i++)
		if (pmucat_span_starts_with(rest, keywords[i].text))
			return rest.text + keywords[i].split;
	return nullptr;
}

/* perf accepts few characters in a label, and perf 6.1 no leading digit. */
static void append_escaped_name(struct pmucat_text *label, const char *name)
{
	const char *split = nullptr;

	if (!isalpha((u8)*name))
		pmucat_text_add(label, "_");
	for (const char *c = name; *c && c < name + MAX_NAME_LENGTH; c++) {
		const char *substitute = *c == ',' ? ":" : "_";

		if (c == split)
			pmucat_text_add(label, "_");
		split = find_keyword_escape_point(pmucat_span_from_string(c)) ?: split;
		pmucat_text_add_bytes(label, isalnum((u8)*c) || *c == '.' ? c : substitute, 1);
	}
}

/* Whether append_escaped_name() gives the same result for another name. */
static bool is_escaping_ambiguous(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(keywords); i++)
		if (strcasestr(name, keywords[i].escaped))
			return true;
	return *name == '_' || strchr(name, '-') || strlen(name) > MAX_NAME_LENGTH ||
	       !strncasecmp(name, "event_0x", strlen("event_0x"));
}

/* Whether @name encodes to @event, except for modifiers. If so, sets @named_config. */
static bool name_identifies_event(struct pmucat *cat, const struct pmucat_encoding *event,
				  const char *name, struct pmucat_code *named_config)
{
	const struct pmucat_catalog *catalog = event->desc->catalog;
	const u64 *modifiers = event->desc->role_bits[PMUCAT_FIELD_MODIFIER];
	char string[PMUCAT_EVENT_SIZE];
	struct pmucat_encoding named_event;

	/* A catalog without CPU patterns is never active, so a PMU prefix would not find it. */
	snprintf(string, sizeof(string), "%s/%s/",
		 *catalog->cpus ? event->desc->pmu : catalog->name, name);
	if ((event->event_type == PMUCAT_EVENT_TYPE_CATALOG && is_escaping_ambiguous(name)) ||
	    pmucat_has_corrected_name(cat, string) ||
	    pmucat_encode_local(cat, string, &named_event, nullptr) ||
	    named_event.event_type != event->event_type)
		return false;
	for (u32 word = 0; word < PMUCAT_CONFIG_WORDS; word++)
		if ((pmucat_config_get_word(&named_event.config, word) ^
		     pmucat_config_get_word(&event->config, word)) &
		    ~modifiers[word])
			return false;
	*named_config = named_event.config;
	return true;
}

static void append_modifiers(struct pmucat_text *label, const struct pmucat_encoding *event,
			     const struct pmucat_code *named_config)
{
	const struct pmucat_field *field;

	pmucat_for_each_field(field, event->desc) {
		u64 value = pmucat_field_get_value(field, &event->config);

		if (field->role != PMUCAT_FIELD_MODIFIER ||
		    value == pmucat_field_get_value(field, named_config))
			continue;
		pmucat_text_printf(label, ":%s", field->name);
		if (value != 1 || pmucat_field_get_max(field) > 1)
			pmucat_text_printf(label, "_%llu", value);
	}
}

static void append_config_words(struct pmucat_text *label, const struct pmucat_code *config)
{
	u32 count = PMUCAT_CONFIG_WORDS;

	while (count > 1 && !pmucat_config_get_word(config, count - 1))
		count--;
	for (u32 word = 0; word < count; word++)
		pmucat_text_printf(label, "%c0x%llx", word ? '_' : ':',
				   pmucat_config_get_word(config, word));
}

/* perf prints a label without its PMU, and the core types of a hybrid CPU share event names. */
static void append_hybrid_pmu_name(struct pmucat *cat, const struct pmucat_encoding *event,
				   struct pmucat_text *label)
{
	struct pmucat_span pmu = pmucat_encoding_get_pmu_name(event);

	if (pmucat_span_starts_with(pmu, "cpu_") ||
	    (!cat->set.cpu && pmucat_is_bound(event->binding) &&
	     pmucat_store_get_host(cat)->nr_pmus > 1))
		pmucat_text_printf(label, ":%.*s", PMUCAT_SPAN_ARGS(pmu));
}

static void make_core_label(struct pmucat *cat, const struct pmucat_encoding *event,
			    struct pmucat_text *label)
{
	char name[PMUCAT_NAME_SIZE];
	struct pmucat_text text = pmucat_text_init(name, sizeof(name));
	const char *levels = pmucat_format_levels(event->config.flags);
	struct pmucat_code named_config;

	pmucat_format_event_name(event, &text);
	append_escaped_name(label, name);
	if (name_identifies_event(cat, event, name, &named_config))
		append_modifiers(label, event, &named_config);
	else
		append_config_words(label, &event->config);
	if (*levels)
		pmucat_text_printf(label, ":%s", levels);
	append_hybrid_pmu_name(cat, event, label);
}

/* perf sums the counts that have one label, so the label includes the instance and modifiers. */
static void make_uncore_label(const struct pmucat_encoding *event, struct pmucat_text *label)
{
	char buffer[PMUCAT_NAME_SIZE];
	struct pmucat_text name = pmucat_text_init(buffer, sizeof(buffer));
	struct pmucat_parsed_event parsed;
	struct pmucat_terms entry_terms;

	pmucat_format_event_name(event, &name);
	if (!pmucat_span_equals(event->pmu, event->uncore.desc->pmu))
		pmucat_text_printf(&name, ",%.*s", PMUCAT_SPAN_ARGS(event->pmu));
	pmucat_uncore_get_terms(event, &parsed);
	pmucat_terms_parse(&entry_terms, event->uncore.entry->terms);
	while (entry_terms.count--)
		if (parsed.terms.list[entry_terms.count].value ==
		    entry_terms.list[entry_terms.count].value)
			pmucat_terms_remove_at(&parsed.terms,
					       &parsed.terms.list[entry_terms.count]);
	pmucat_terms_format(&parsed.terms, &name);
	append_escaped_name(label, buffer);
}

/* Copies the user's label, and splits any keyword that would make perf reorder the group. */
static void escape_user_label(const struct pmucat_encoding *event, struct pmucat_text *label)
{
	const struct pmucat_pmu_desc *desc = event->desc;
	/* On Intel, only the top-down events have event code 0 and such a name; they may move. */
	bool may_move = !desc->fixed_counters || event->event_type > PMUCAT_EVENT_TYPE_DRIVER ||
			!(event->config.config & desc->role_bits[PMUCAT_FIELD_CODE][0]);
	const char *c = event->label.text, *end = c + event->label.length, *split = nullptr;

	for (; c && c < end; c++) {
		if (c == split)
			pmucat_text_add(label, "_");
		if (!may_move)
			split = find_keyword_escape_point(pmucat_make_span(c, end - c)) ?: split;
		pmucat_text_add_bytes(label, c, 1);
	}
}

/* If the scheduler replaced a generic event by @assigned, also makes @event a catalog event. */
static void label_scheduled_event(struct pmucat *cat, struct pmucat_encoding *event,
				  const struct pmucat_code *assigned, struct pmucat_text *label)
{
	bool is_replaced = pmucat_is_generic_event(event) && assigned->type != event->config.type;

	if (assigned->flags & PMUCAT_COMPANION) {
		*event = (struct pmucat_encoding){
			.desc = pmucat_encoding_get_base_desc(event),
			.config = *assigned,
			.binding = event->binding,
		};
		pmucat_text_add(label, "companion:");
		make_core_label(cat, event, label);
	} else if (event->config.flags & PMUCAT_LABELLED) {
		escape_user_label(event, label);
	} else if (event->event_type <= PMUCAT_EVENT_TYPE_DRIVER) {
		make_core_label(cat, event, label);
	} else if (event->event_type == PMUCAT_EVENT_TYPE_UNCORE && event->uncore.entry) {
		make_uncore_label(event, label);
	} else if (is_replaced) {
		/* perf prints a generic event by name, so label its replacement with that. */
		pmucat_format_event_name(event, label);
		if (event->config.flags & PMUCAT_EXCLUDE_ALL)
			pmucat_text_printf(label, ":%s", pmucat_format_levels(event->config.flags));
	}
	if (is_replaced)
		event->event_type = PMUCAT_EVENT_TYPE_CATALOG;
}

static int report_uncountable_event(struct pmucat *cat, const struct pmucat_encoding *event,
				    const char *input, struct pmucat_error *error)
{
	const struct pmucat_catalog *catalog = event->desc->catalog;
	struct pmucat_binding binding;
	struct pmucat_error reason;

	if (event->event_type == PMUCAT_EVENT_TYPE_UNCORE)
		return pmucat_fail(error, -ENODEV, "%s: this host has no PMU %.*s", input,
				   PMUCAT_SPAN_ARGS(event->pmu));
	if (pmucat_is_generic_event(event) && event->is_unqualified &&
	    event->config.type != PMUCAT_TYPE_NONE)
		return pmucat_fail(error, -ENODEV, "%s is for another CPU than this host's", input);
	if (event->config.type != PMUCAT_TYPE_NONE)
		return pmucat_fail(error, -EINVAL, "the count of %s would be wrong in its group",
				   input);
	if (cat->set.cpu && !event->binding)
		return pmucat_fail(error, -ENODEV, "catalog %s is for another CPU than %s",
				   catalog->name, cat->set.cpu);
	pmucat_bind_to_host(pmucat_store_get_host(cat), event->desc, &binding, &reason);
	return pmucat_fail(error, -ENODEV,
			   "this host cannot count the events of catalog %s: %.300s", catalog->name,
			   reason.message);
}

void pmucat_format_label(struct pmucat *cat, const struct pmucat_encoding *event,
			 struct pmucat_text *label)
{
	struct pmucat_encoding copy = *event;

	label_scheduled_event(cat, &copy, &event->config, label);
}

int pmucat_placement_perf(struct pmucat *cat, const char *event,
			  const struct pmucat_placement *assignment, char *buffer, size_t size,
			  struct pmucat_error *error)
{
	struct pmucat_text text = pmucat_text_init(buffer, size);
	struct pmucat_encoding encoding;
	char name[PMUCAT_NAME_SIZE];
	struct pmucat_text label = pmucat_text_init(name, sizeof(name));
	int err = pmucat_encode_local(cat, event, &encoding, error);

	if (err)
		return err;
	if (assignment->code.type == PMUCAT_TYPE_NONE && !(assignment->code.flags & PMUCAT_NO_ATTR))
		return report_uncountable_event(cat, &encoding, event, error);
	label_scheduled_event(cat, &encoding, &assignment->code, &label);

	encoding.config = assignment->code;
	encoding.config.flags &= ~PMUCAT_WEAK;
	encoding.config.flags |= label.length ? PMUCAT_LABELLED : 0;
	encoding.label = pmucat_make_span(name, label.length);
	pmucat_format_perf_string(&encoding, &text);
	if (!text.length && encoding.event_type == PMUCAT_EVENT_TYPE_UNCORE)
		return pmucat_fail(error, -ENODEV,
				   "only a host that has PMU %s can format %s for perf",
				   encoding.uncore.desc->pmu, event);
	return pmucat_check_output_overflow(&text, event, error);
}
