// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/cpuid.h"
#include "core/base/text.h"

/* A placeholder that matches only a pattern with a wildcard stepping. */
#define NO_STEPPING	"-_"

/* An id may be a pattern itself. Only '*' matches its '*'. */
static bool char_matches_pattern(char pattern, char id)
{
	return pattern == '?' ? id != '*' : pattern == id || tolower(pattern) == tolower(id);
}

/* Backtracking to the last '*' only is sufficient, and bounds the run time. */
static bool id_matches_pattern(const char *pattern, const char *end, const char *id)
{
	const char *after_star = NULL, *retry = NULL;

	while (*id) {
		if (pattern < end && *pattern == '*') {
			after_star = ++pattern;
			retry = id;
		} else if (pattern < end && char_matches_pattern(*pattern, *id)) {
			pattern++;
			id++;
		} else if (after_star) {
			pattern = after_star;
			id = ++retry;
		} else {
			return false;
		}
	}
	while (pattern < end && *pattern == '*')
		pattern++;
	return pattern == end;
}

bool pmucat_cpuid_matches(const char *patterns, const char *id)
{
	while (*patterns) {
		const char *end = strchrnul(patterns, ' ');

		if (*id && id_matches_pattern(patterns, end, id))
			return true;
		patterns = *end ? end + 1 : end;
	}
	return false;
}

bool pmucat_cpuid_copy_next_pattern(const char **patterns, char *pattern)
{
	size_t length = strcspn(*patterns, " ");

	strscpy(pattern, *patterns, min_t(size_t, length + 1, PMUCAT_ID_SIZE));
	*patterns += length + strspn(*patterns + length, " ");
	return length;
}

static bool patterns_match_one_of_ids(const char *patterns, const char *ids)
{
	char id[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&ids, id))
		if (pmucat_cpuid_matches(patterns, id))
			return true;
	return false;
}

bool pmucat_cpuid_patterns_overlap(const char *a, const char *b)
{
	return patterns_match_one_of_ids(a, b) || patterns_match_one_of_ids(b, a);
}

bool pmucat_cpuid_patterns_cover(const char *outer, const char *inner)
{
	char pattern[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&inner, pattern))
		if (!pmucat_cpuid_matches(outer, pattern))
			return false;
	return true;
}

bool pmucat_cpuid_has_intel_model(const char *patterns, const char *models)
{
	char pattern[PMUCAT_ID_SIZE], model[PMUCAT_ID_SIZE];

	while (pmucat_cpuid_copy_next_pattern(&models, model)) {
		snprintf(pattern, sizeof(pattern), "GenuineIntel-6-%.2s-*", model);
		if (pmucat_cpuid_patterns_overlap(pattern, patterns))
			return true;
	}
	return false;
}

static size_t count_id_chars(const char *id, const char *punctuation)
{
	size_t length = 0;

	while (id[length] && isascii(id[length]) &&
	       (isalnum(id[length]) || strchr(punctuation, id[length])))
		length++;
	return length;
}

bool pmucat_cpuid_is_valid(const char *id)
{
	size_t length = count_id_chars(id, "-_,.");

	return length && length < PMUCAT_ID_SIZE && !id[length];
}

bool pmucat_cpuid_has_id_syntax(const char *text)
{
	const char *dash = strchr(text, '-');

	return isdigit(*text) || strchr(text, ',') ||
	       (dash && isdigit(dash[1]) && strchr(dash + 1, '-'));
}

bool pmucat_cpuid_patterns_are_valid(const char *patterns)
{
	if (strnlen(patterns, PMUCAT_MAX_TEXT + 1) > PMUCAT_MAX_TEXT)
		return false;
	while (*patterns) {
		size_t length = count_id_chars(patterns, "-_,.?*");

		if (!length || length >= PMUCAT_ID_SIZE)
			return false;
		patterns += length;
		if (*patterns == ' ' && patterns[1])
			patterns++;
	}
	return true;
}

void pmucat_cpuid_format_x86(char *id, const char *vendor, u32 signature)
{
	u32 family = FIELD_GET(GENMASK(11, 8), signature);
	u32 model = FIELD_GET(GENMASK(7, 4), signature);

	if (family == 0xf)
		family += FIELD_GET(GENMASK(27, 20), signature);
	if (family >= 6)
		model |= FIELD_GET(GENMASK(19, 16), signature) << 4;
	snprintf(id, PMUCAT_ID_SIZE, "%.12s-%u-%X-%X", vendor, family, model, signature & 0xf);
}

void pmucat_cpuid_format_arm(char *id, u64 midr)
{
	snprintf(id, PMUCAT_ID_SIZE, "0x%016llx", midr);
}

/*
 * In a compatibility mode below the CPU's own ISA, the driver interprets event codes differently.
 * Only the architected events are unchanged, and Linux's tables list them under this id.
 */
#define PVR_COMPATIBILITY	0x00ffffff

/* Bits of AT_HWCAP2 */
#define POWER_ISA_3_0		0x00800000
#define POWER_ISA_3_1		0x00040000

void pmucat_cpuid_format_power(char *id, u32 pvr, u32 hwcap2)
{
	u32 version = pvr >> 16;

	if ((version == 0x004e && !(hwcap2 & POWER_ISA_3_0)) ||
	    ((version == 0x0080 || version == 0x0082) && !(hwcap2 & POWER_ISA_3_1)))
		pvr = PVR_COMPATIBILITY;
	snprintf(id, PMUCAT_ID_SIZE, "0x%08x", pvr);
}

void pmucat_cpuid_format_riscv(char *id, u64 vendor, u64 architecture, u64 implementation)
{
	snprintf(id, PMUCAT_ID_SIZE, "0x%llx-0x%llx-0x%llx", vendor, architecture, implementation);
}

/* Omits perf's model fields, on which no table depends. */
void pmucat_cpuid_format_s390(char *id, u16 machine_type, const char *counter_version,
			      u16 authorization)
{
	snprintf(id, PMUCAT_ID_SIZE, "IBM,%04x,%.16s,%04x", machine_type, counter_version,
		 authorization);
}

bool pmucat_cpuid_make_matching_id(char *id, const char *patterns)
{
	if (!pmucat_cpuid_copy_next_pattern(&patterns, id))
		return false;
	for (; *id; id++)
		if (*id == '?' || *id == '*')
			*id = *id == '?' ? '0' : NO_STEPPING[1];
	return true;
}

int pmucat_cpuid_find_stepping_placeholder(const char *id)
{
	const char *dash = strrchr(id, '-');

	return dash && !strcmp(dash, NO_STEPPING) ? dash - id : 0;
}

void pmucat_cpuid_normalize(char *id, const char *input)
{
	const char *dash = strchr(input, '-');
	u64 number;

	dash = dash ? strchr(dash + 1, '-') : NULL;
	if (dash && !strchr(dash + 1, '-') && !isdigit(*input)) {
		snprintf(id, PMUCAT_ID_SIZE, "%.61s" NO_STEPPING, input);
	} else if (!pmucat_text_parse_number(input, strlen(input), &number) && number <= U32_MAX) {
		/* The top byte of a MIDR is the implementer code; that of a PVR is 0. */
		if (number >> 24)
			pmucat_cpuid_format_arm(id, number);
		else
			pmucat_cpuid_format_power(id, number, U32_MAX);
	} else {
		strscpy(id, input, PMUCAT_ID_SIZE);
	}
}
