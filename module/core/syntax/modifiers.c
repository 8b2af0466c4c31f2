// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The modifiers and terms are from perf's parse-events.l. */
#include "core/syntax/modifiers.h"

#define PRECISE_INCREMENT	(PMUCAT_PRECISE & -PMUCAT_PRECISE)

/* All that perf accepts in a label after its first character: without quotes, and only in them. */
#define LABEL_PUNCTUATION	"_*?-.:"
#define QUOTED_PUNCTUATION	",[]="

static const u32 letter_flags['z' + 1] = {
	['G'] = PMUCAT_GUEST,          ['H'] = PMUCAT_HOST,           ['I'] = PMUCAT_EXCLUDE_IDLE,
	['S'] = PMUCAT_SAMPLE_READ,    ['D'] = PMUCAT_PINNED,         ['e'] = PMUCAT_EXCLUSIVE,
	['b'] = PMUCAT_BY_BPF,         ['W'] = PMUCAT_WEAK,           ['P'] = PMUCAT_MOST_PRECISE,
	['u'] = PMUCAT_EXCLUDE_USER,   ['k'] = PMUCAT_EXCLUDE_KERNEL, ['U'] = PMUCAT_EXCLUDE_USER,
	['K'] = PMUCAT_EXCLUDE_KERNEL, ['h'] = PMUCAT_EXCLUDE_HV,     ['p'] = PMUCAT_PRECISE,
};

static u32 get_letter_flag(u8 letter)
{
	return letter < ARRAY_SIZE(letter_flags) ? letter_flags[letter] : 0;
}

bool pmucat_is_modifier_word(struct pmucat_span word)
{
	u32 i;

	/* perf has no U or K, so they combine only with other levels; "SUP" must not match. */
	for (i = 0; i < word.length; i++)
		if (!get_letter_flag(word.text[i]) || word.text[i] == 'U' || word.text[i] == 'K')
			break;
	if (i == word.length)
		return i;
	for (i = 0; i < word.length; i++)
		if (!(get_letter_flag(word.text[i]) & PMUCAT_EXCLUDE_ALL))
			return false;
	return true;
}

int pmucat_modifiers_parse_word(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				struct pmucat_span word, struct pmucat_error *error)
{
	if (word.length == 1 && *word.text == 'R')
		return pmucat_fail_at(error, string, word, -EINVAL,
				      "'R' selects a latency that perf samples, which is not a count");
	if (!pmucat_is_modifier_word(word))
		return 1;
	for (u32 i = 0; i < word.length; i++) {
		u32 flag = get_letter_flag(word.text[i]);

		if (flag != PMUCAT_PRECISE)
			modifiers->flags |= flag;
		else if ((modifiers->flags & PMUCAT_PRECISE) != PMUCAT_PRECISE)
			modifiers->flags += PRECISE_INCREMENT;
		else
			return pmucat_fail_at(error, string, word, -ERANGE,
					      "'%.*s' is out of range: the highest precision is ppp",
					      PMUCAT_SPAN_ARGS(word));
	}
	return 0;
}

int pmucat_modifiers_parse_trailing(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				    struct pmucat_span word, struct pmucat_error *error)
{
	int err = pmucat_modifiers_parse_word(modifiers, string, word, error);

	if (err <= 0)
		return err;
	return pmucat_fail_at(error, string, word, -EINVAL,
			      "only modifiers like u or p can follow the last slash, not '%.*s'",
			      PMUCAT_SPAN_ARGS(word));
}

int pmucat_report_no_priv_level(const struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	return pmucat_fail(error, -EINVAL,
			   "the event can only count zero: the modifiers name no privilege level that catalog %s counts",
			   desc->catalog->name);
}

static bool is_label_char(char c, const char *punctuation)
{
	return c > 0 && c < 0x7f && (isalnum(c) || strchr(punctuation, c));
}

static int parse_label(struct pmucat_modifiers *modifiers, struct pmucat_span string, u32 *offset,
		       struct pmucat_error *error)
{
	u32 start = pmucat_skip_spaces(string, *offset), end;
	bool is_quoted = start < string.length && string.text[start] == '\'';
	const char *punctuation = is_quoted ? LABEL_PUNCTUATION QUOTED_PUNCTUATION :
					      LABEL_PUNCTUATION;
	struct pmucat_span label;

	start += is_quoted;
	for (end = start; end < string.length && is_label_char(string.text[end], punctuation);)
		end++;
	label = pmucat_make_span(string.text + start, end - start);
	if (!label.length || !is_label_char(*label.text, "_*?[]"))
		return pmucat_report_unexpected_char(string, start, "a label", error);
	if (is_quoted && (end == string.length || string.text[end] != '\''))
		return pmucat_report_unexpected_char(string, end, "a quote to end the label",
						     error);
	if (label.length >= PMUCAT_NAME_SIZE)
		return pmucat_fail_at(error, string, label, -E2BIG,
				      "a label has at most %u bytes, not %u", PMUCAT_NAME_SIZE - 1,
				      label.length);
	if (modifiers->flags & PMUCAT_LABELLED)
		return pmucat_fail_at(error, string, label, -EINVAL, "the label is set twice");

	modifiers->flags |= PMUCAT_LABELLED;
	modifiers->label = label;
	*offset = pmucat_skip_spaces(string, end + is_quoted);
	return 0;
}

static u32 get_term_flag(struct pmucat_span word)
{
	if (pmucat_span_equals(word, "name"))
		return PMUCAT_LABELLED;
	if (pmucat_span_equals(word, "period"))
		return PMUCAT_PERIOD;
	if (pmucat_span_equals(word, "freq"))
		return PMUCAT_FREQUENCY;
	return pmucat_span_equals(word, "percore") ? PMUCAT_PER_CORE : 0;
}

int pmucat_modifiers_parse_term(struct pmucat_modifiers *modifiers, struct pmucat_span string,
				struct pmucat_span word, bool in_slashes, u32 *offset,
				struct pmucat_error *error)
{
	bool has_value = *offset < string.length && string.text[*offset] == '=';
	u32 flag = get_term_flag(word);
	/* The kernel rejects a period that has its top bit set. */
	u64 value = 1, max_value = flag == PMUCAT_PER_CORE ? 1 : U64_MAX >> 1;
	int err = 0;

	if (!flag)
		return 1;
	if (!has_value && flag != PMUCAT_PER_CORE)
		return pmucat_report_unexpected_char(string, *offset, "'='", error);
	/* A label may contain colons, so without slashes it would absorb the next modifiers. */
	if (flag == PMUCAT_LABELLED && !in_slashes)
		return pmucat_fail_at(error, string, word, -EINVAL,
				      "a label goes between slashes, as in EVENT/name=LABEL/");
	*offset += has_value;
	if (flag == PMUCAT_LABELLED)
		return parse_label(modifiers, string, offset, error);
	if (has_value)
		err = pmucat_parse_value(string, offset, &value, error);
	if (err)
		return err;

	if (value > max_value)
		return pmucat_fail_at(error, string, word, -ERANGE,
				      "%.*s is out of range: the maximum is %llu",
				      PMUCAT_SPAN_ARGS(word), max_value);
	if (flag == PMUCAT_PER_CORE) {
		modifiers->flags |= value ? flag : 0;
		return 0;
	}
	if (modifiers->flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY))
		return pmucat_fail_at(error, string, word, -EINVAL,
				      "the period or frequency is set twice");
	modifiers->flags |= flag;
	modifiers->period = value;
	return 0;
}

const char *pmucat_format_levels(u32 flags)
{
	static const char *const counted[] = { "", "kh", "uh", "h", "uk", "k", "u", "" };

	return counted[flags & PMUCAT_EXCLUDE_ALL];
}

void pmucat_format_modifier_word(u32 flags, struct pmucat_text *text)
{
	pmucat_text_add(text, pmucat_format_levels(flags));
	if (!(flags & PMUCAT_SETTINGS))
		return;
	pmucat_text_add_bytes(text, "ppp", (flags & PMUCAT_PRECISE) / PRECISE_INCREMENT);
	for (const char *letter = "GHISDebP"; *letter; letter++)
		if (flags & get_letter_flag(*letter))
			pmucat_text_add_bytes(text, letter, 1);
}

/* perf may lex an unquoted label as a keyword or a raw event, unless it has punctuation. */
static bool needs_quotes(struct pmucat_span label)
{
	bool has_punctuation = false;

	for (u32 i = 0; i < label.length; i++) {
		if (!is_label_char(label.text[i], LABEL_PUNCTUATION))
			return true;
		has_punctuation |= !!strchr("_.:", label.text[i]);
	}
	return !has_punctuation || isdigit(*label.text);
}

void pmucat_format_term_separator(struct pmucat_text *text)
{
	if (text->length && text->buffer[text->length - 1] != '/')
		pmucat_text_add(text, ",");
}

void pmucat_format_modifier_terms(const struct pmucat_code *config, struct pmucat_span label,
				  struct pmucat_text *text)
{
	const char *quote = label.length && needs_quotes(label) ? "'" : "";

	if (config->flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY)) {
		pmucat_format_term_separator(text);
		pmucat_text_printf(text, "%s=%llu",
				   config->flags & PMUCAT_PERIOD ? "period" : "freq",
				   config->period);
	}
	if (config->flags & PMUCAT_PER_CORE) {
		pmucat_format_term_separator(text);
		pmucat_text_add(text, "percore=1");
	}
	if (label.length) {
		pmucat_format_term_separator(text);
		pmucat_text_printf(text, "name=%s%.*s%s", quote, (int)label.length, label.text,
				   quote);
	}
}
