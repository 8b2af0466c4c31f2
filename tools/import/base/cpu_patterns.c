// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "import/base/cpu_patterns.h"
#include "pmus/pmus.h"

#define ANY_HEX_DIGIT		"[[:xdigit:]]"
#define MAX_REGEX		255
/* Arm implementer codes start at 'A'. Every PVR is far below this. */
#define LOWEST_MIDR		0x41000000

enum import_arch import_cpus_to_arch(const char *patterns)
{
	size_t length = strcspn(patterns, " ");
	u32 dashes = 0;

	for (size_t i = 0; i < length; i++)
		dashes += patterns[i] == '-';
	if (!strncasecmp(patterns, "IBM", 3))
		return IMPORT_ARCH_S390;
	if (strncasecmp(patterns, "0x", 2))
		return isalpha((u8)*patterns) && dashes >= 2 && dashes <= 3 ? IMPORT_ARCH_X86 :
									      IMPORT_ARCH_UNKNOWN;
	if (dashes)
		return dashes == 2 ? IMPORT_ARCH_RISCV : IMPORT_ARCH_UNKNOWN;
	if (length == strlen("0x") + 16)
		return IMPORT_ARCH_ARM;
	return length == strlen("0x") + 8 ? IMPORT_ARCH_POWER : IMPORT_ARCH_UNKNOWN;
}

const char *import_midr_to_pattern(struct import *import, u64 midr)
{
	return import_printf(import, "0x%010llx?f%03llx?", midr >> 24, midr >> 4 & 0xfff);
}

static bool parse_id_field(const char *text, u32 base, u64 *number)
{
	return !pmucat_text_parse_digits(text, strcspn(text, "-"), base, number);
}

/* Normalizes @id to perf's form, without leading zeros. A missing stepping matches any. */
static const char *x86_id_to_pattern(struct import *import, const char *id)
{
	const char *family_text = strchr(id, '-') + 1, *model_text = strchr(family_text, '-') + 1;
	const char *dash = strchr(model_text, '-');
	u64 family, model, stepping = 0;

	if (strpbrk(id, "?*"))
		return import_printf(import, "%s%s", id, dash || strchr(id, '*') ? "" : "-*");
	if (!parse_id_field(family_text, 10, &family) || !parse_id_field(model_text, 16, &model) ||
	    (dash && !parse_id_field(dash + 1, 16, &stepping)) || model > 0xff || stepping > 0xf)
		return nullptr;
	return import_printf(import, "%.*s%llu-%llX-%s", (int)(family_text - id), id, family, model,
			     dash ? import_printf(import, "%llX", stepping) : "*");
}

const char *import_cpu_id_to_pattern(struct import *import, const char *id)
{
	u64 number;

	if (strchr(id, ' ') || !pmucat_cpuid_patterns_are_valid(id))
		return nullptr;
	if (!strncasecmp(id, "0x", 2) && !pmucat_text_parse_number(id, strlen(id), &number)) {
		if (number >= LOWEST_MIDR && number <= U32_MAX)
			return import_midr_to_pattern(import, number);
		if (number >> 16 && strlen(id) <= strlen("0x") + 8)
			return import_printf(import, "0x%04llx????", number >> 16);
		return nullptr;
	}
	if (import_cpus_to_arch(id) == IMPORT_ARCH_X86)
		return x86_id_to_pattern(import, id);
	return import_cpus_to_arch(id) ? id : nullptr;
}

/*
 * A regular expression is expanded recursively: each alternative is substituted for the first group
 * or character class, until only literals and wildcards remain.
 */
struct expansion {
	struct pmucat_text *patterns;
	const char *error;
	u32 nr_steps;
};

static void expand_regex(struct expansion *expansion, const char *prefix, const char *regex);

static void expand_alternative(struct expansion *expansion, const char *prefix,
			       const char *alternative, int length, const char *rest)
{
	char regex[MAX_REGEX + 1];

	if (*rest && strchr("*+{", *rest))
		expansion->error = "'*', '+' or '{' follows a group or a character class";
	if (expansion->error)
		return;
	snprintf(regex, sizeof(regex), "%.*s%s", length, alternative, rest + (*rest == '?'));
	expand_regex(expansion, prefix, regex);
}

static const char *find_branch_end(const char *regex)
{
	u32 depth = 0;

	for (; *regex && (depth || !strchr("|)", *regex)); regex++)
		depth += (*regex == '(') - (*regex == ')');
	return regex;
}

static const char *expand_group(struct expansion *expansion, const char *prefix, const char *open)
{
	const char *close = open;

	do
		close = find_branch_end(close + 1);
	while (*close == '|');
	if (!*close) {
		expansion->error = "a '(' is not closed";
		return close;
	}
	for (const char *branch = open + 1, *end; branch <= close; branch = end + 1) {
		end = find_branch_end(branch);
		expand_alternative(expansion, prefix, branch, end - branch, close + 1);
	}
	return close + 1;
}

static const char *expand_class(struct expansion *expansion, const char *prefix, const char *open)
{
	const char *close = strchr(open, ']'), *item;

	if (!close || close == open + 1) {
		expansion->error = "a '[' is not closed";
		return "";
	}
	for (item = open + 1; item < close; item++) {
		char first = *item;

		if (item[1] == '-' && item + 2 < close)
			item += 2;
		if (!isalnum((u8)first) || !isalnum((u8)*item) || first > *item)
			expansion->error = "a character class may contain only letters and digits";
		for (char c = first; !expansion->error && c <= *item; c++)
			if (isalnum(c))
				expand_alternative(expansion, prefix, &c, 1, close + 1);
	}
	return close + 1;
}

/* '?' is exact for [[:xdigit:]], because an id has only hex digits at those offsets. */
static const char *append_wildcard(struct pmucat_text *pattern, const char *rest)
{
	unsigned long count = 1;
	char *end;

	if (*rest == '*' || *rest == '+') {
		pmucat_text_add(pattern, *rest == '+' ? "?*" : "*");
		return rest + 1;
	}
	if (*rest == '{') {
		count = strtoul(rest + 1, &end, 10);
		if (*end == '}')
			rest = end + 1;
	}
	while (count-- && !pattern->overflow)
		pmucat_text_add(pattern, "?");
	return rest;
}

static const char *append_literals(struct pmucat_text *pattern, const char *regex)
{
	for (;;) {
		if (*regex == '.') {
			regex = append_wildcard(pattern, regex + 1);
		} else if (!strncmp(regex, ANY_HEX_DIGIT, strlen(ANY_HEX_DIGIT))) {
			regex = append_wildcard(pattern, regex + strlen(ANY_HEX_DIGIT));
		} else if (*regex == '\\' && regex[1] && strchr("-,.", regex[1])) {
			pmucat_text_add_bytes(pattern, regex + 1, 1);
			regex += 2;
		} else if (*regex && (isalnum((u8)*regex) || strchr("-_,", *regex))) {
			pmucat_text_add_bytes(pattern, regex++, 1);
		} else if ((*regex == '^' && !pattern->length) || !strcmp(regex, "$")) {
			regex++;
		} else {
			return regex;
		}
	}
}

static void expand_regex(struct expansion *expansion, const char *prefix, const char *regex)
{
	struct pmucat_text pattern = import_make_text(PMUCAT_ID_SIZE);

	pmucat_text_add(&pattern, prefix);
	regex = append_literals(&pattern, regex);
	if (pattern.overflow || expansion->patterns->overflow ||
	    ++expansion->nr_steps > PMUCAT_MAX_TEXT)
		expansion->error = "the regex yields too many or too long ids";
	else if (*regex == '(' || *regex == '[')
		regex = (*regex == '(' ? expand_group : expand_class)(expansion, pattern.buffer,
								      regex);
	else if (*regex)
		expansion->error = "the regex has an unsupported operator";
	else if (pattern.length)
		import_append_pattern(expansion->patterns, "%s", pattern.buffer);

	/* If the group or class is optional, also expand the expression without it. */
	if (!expansion->error && *regex == '?')
		expand_regex(expansion, pattern.buffer, regex + 1);
}

const char *import_expand_regex(const char *regex, struct pmucat_text *patterns)
{
	struct expansion expansion = { .patterns = patterns };
	char group[MAX_REGEX + 1];

	if (snprintf(group, sizeof(group), "(%s)", regex) > MAX_REGEX)
		return "the regex exceeds 253 bytes";
	expand_regex(&expansion, "", group);
	if (!expansion.error && patterns->overflow)
		return "the expanded ids exceed 4000 bytes";
	return expansion.error;
}

const struct pmucat_catalog *import_find_builtin(const char *cpus)
{
	for (int i = 0; i < PMUCAT_NR_BUILT_IN; i++)
		if (pmucat_cpuid_patterns_overlap(pmucat_builtins[i]->table->cpus, cpus))
			return pmucat_builtins[i]->table;
	return nullptr;
}

int import_unit_to_core_pmu(const char *unit)
{
	/* Arm's driver names the core PMU armv8_pmuv3_0, armv9_neoverse_v2 and so on. */
	if (import_is_one_of(unit, "core", "default_core", "CPU-M-CF", "cpum_cf") ||
	    !strncasecmp(unit, "armv", strlen("armv")))
		return X86_PMU_DEFAULT;
	return import_find_string(pmucat_x86_pmu_names, X86_NR_PMUS, unit);
}
