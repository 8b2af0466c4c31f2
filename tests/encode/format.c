// SPDX-License-Identifier: GPL-2.0
/* Formats one event in each syntax, with random case, spaces and order. */
#include "model.h"

struct writer {
	struct pmucat_text text;
	bool has_spaces;
	u32 letter_case; /* 0 unchanged, 1 lower case, 2 upper case, 3 random for each letter */
};

static void write_padded_separator(struct writer *writer, const char *separator)
{
	static const char *const padding[] = { "", "", " ", "  ", "\t" };

	pmucat_text_printf(&writer->text, "%s%s",
			   writer->has_spaces ? padding[model_get_random(5)] : "", separator);
	pmucat_text_add(&writer->text, writer->has_spaces ? padding[model_get_random(5)] : "");
}

/* Dots in @word become @dot. */
static void write_word_in_random_case(struct writer *writer, const char *word, const char *dot)
{
	for (; *word; word++) {
		u32 letter_case = writer->letter_case == 3 ? model_get_random(3) :
							     writer->letter_case;
		char c = (char)(letter_case == 1 ? tolower(*word) :
				letter_case      ? toupper(*word) :
						   *word);

		if (c == '.')
			write_padded_separator(writer, dot);
		else
			pmucat_text_add_bytes(&writer->text, &c, 1);
	}
}

static void write_term(struct writer *writer, const char *separator,
		       const struct modifier *modifier)
{
	char number[24];
	size_t start;

	write_padded_separator(writer, separator);
	start = writer->text.length;
	write_word_in_random_case(writer,
				  modifier->alias && has_chance_one_in(2) ? modifier->alias :
									    modifier->name,
				  "");
	if (modifier->is_flag && modifier->value && has_chance_one_in(2)) {
		/* A lone capital I may be perf's non-idle modifier. */
		if (writer->text.length == start + 1)
			writer->text.buffer[start] = (char)tolower(writer->text.buffer[start]);
		return;
	}
	write_padded_separator(writer, "=");
	snprintf(number, sizeof(number), has_chance_one_in(2) ? "%llu" : "0x%llx", modifier->value);
	write_word_in_random_case(writer, number, "");
}

/* To perf a capital H is another modifier, so only u and k change case. */
static void write_privilege_levels(struct writer *writer, const char *levels, bool is_split)
{
	for (const char *level = levels; *level; level++) {
		if (is_split && level > levels)
			write_padded_separator(writer, ":");
		if (*level == 'h')
			pmucat_text_add(&writer->text, "h");
		else
			write_word_in_random_case(writer, (char[]){ *level, '\0' }, "");
	}
}

/* Without a value, ":any" and ":edge" may be umasks to libpfm4. */
static void write_modifier(struct writer *writer, const char *separator,
			   const struct modifier *modifier)
{
	size_t start = writer->text.length;

	write_term(writer, separator, modifier);
	if (*separator == ':' && !strchr(writer->text.buffer + start, '=') &&
	    (strcasestr(writer->text.buffer + start, "any") ||
	     strcasestr(writer->text.buffer + start, "edge")) &&
	    !strchr(writer->text.buffer, '.'))
		pmucat_text_add(&writer->text, "=1");
}

static void write_named_event(struct writer *writer, const struct sample *sample,
			      enum syntax syntax)
{
	const char *dot = syntax == SYNTAX_LIBPFM4 ? ":" : ".";
	u32 first = model_get_random(MAX_WORDS), nr_leading = 0, i;

	/* libpfm4 accepts umasks and modifiers in any order. */
	if (syntax == SYNTAX_LIBPFM4 && has_chance_one_in(4))
		nr_leading = model_get_random(sample->nr_modifiers + 1);
	write_word_in_random_case(writer, sample->event, "");
	for (i = 0; i < nr_leading; i++)
		write_modifier(writer, ":", &sample->modifiers[i]);
	for (i = 0; i < sample->nr_umasks; i++) {
		write_padded_separator(writer, dot);
		write_word_in_random_case(writer, sample->umasks[(first + i) % sample->nr_umasks],
					  dot);
	}
	for (i = nr_leading; i < sample->nr_modifiers; i++)
		write_modifier(writer, syntax == SYNTAX_PERF ? "," : ":", &sample->modifiers[i]);
}

void model_format_sample(const struct sample *sample, enum syntax syntax, char string[STRING_SIZE])
{
	struct writer writer = { .text = pmucat_text_init(string, STRING_SIZE) };
	bool has_slashes = syntax == SYNTAX_PERF || (syntax == SYNTAX_RAW && sample->code.config1);
	char raw[24];

	writer.has_spaces = has_chance_one_in(4);
	writer.letter_case = model_get_random(4);
	write_padded_separator(&writer, "");
	write_word_in_random_case(&writer, sample->catalog->name, "");
	write_padded_separator(&writer, has_slashes ? "/" : "::");
	if (syntax != SYNTAX_RAW) {
		write_named_event(&writer, sample, syntax);
	} else if (has_slashes) {
		write_term(&writer, "",
			   &(struct modifier){ .name = "config", .value = sample->code.config });
		write_term(&writer, ",",
			   &(struct modifier){ .name = "config1", .value = sample->code.config1 });
	} else {
		snprintf(raw, sizeof(raw), has_chance_one_in(2) ? "r%llx" : "0x%llx",
			 sample->code.config);
		write_word_in_random_case(&writer, raw, "");
	}

	if (has_slashes)
		pmucat_text_add(&writer.text, "/");
	else if (*sample->levels)
		write_padded_separator(&writer, ":");
	write_privilege_levels(&writer, sample->levels, !has_slashes && has_chance_one_in(2));
	write_padded_separator(&writer, "");
}

void model_add_typo(char string[STRING_SIZE])
{
	static const char typo_chars[] = "AEKRUXcehiktu0189_-:.=/,:.=/, $%\033\177\303";
	size_t length = strlen(string), offset = model_get_random(length);

	switch (model_get_random(4)) {
	case 0:
		memmove(string + offset, string + offset + 1, length - offset);
		break;
	case 1:
		string[offset + 1] = '\0';
		break;
	case 2:
		memmove(string + offset + 1, string + offset, length - offset + 1);
		string[offset] = typo_chars[model_get_random(sizeof(typo_chars) - 1)];
		break;
	default:
		string[offset] = typo_chars[model_get_random(sizeof(typo_chars) - 1)];
	}
}
