// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The rules are those of perf's util/pmu.c and util/pmus.c. */
#include "core/base/cpuid.h"
#include "core/host/pmu_name.h"

#define PREFIX		"uncore_"
/* A shorter suffix could be a word, like the "cf" of cpum_cf. */
#define MIN_HEX_DIGITS	3

/* Whether @suffix is a decimal number or a hex address, after an optional '_'. */
static bool is_instance_suffix(const char *suffix, size_t length)
{
	bool is_decimal = true;

	if (length && *suffix == '_') {
		suffix++;
		length--;
	}
	for (size_t i = 0; i < length; i++) {
		if (!isxdigit(suffix[i]))
			return false;
		is_decimal &= !!isdigit(suffix[i]);
	}
	return length >= (is_decimal ? 1 : MIN_HEX_DIGITS);
}

struct pmucat_span pmucat_get_pmu_basename(struct pmucat_span instance)
{
	u32 length = instance.length;

	while (length && instance.text[length - 1] != '_')
		length--;
	if (length > 1 && is_instance_suffix(instance.text + length, instance.length - length))
		return pmucat_make_span(instance.text, length - 1);
	for (length = instance.length; length > 1 && isdigit(instance.text[length - 1]);)
		length--;
	return pmucat_make_span(instance.text, length);
}

/* The suffix of @instance after @input, or NULL if @input is not a prefix. PREFIX is optional. */
static const char *skip_name_prefix(struct pmucat_span input, const char *instance)
{
	if (!pmucat_span_starts_with(input, PREFIX) && !strncmp(instance, PREFIX, strlen(PREFIX)))
		instance += strlen(PREFIX);
	if (!input.length || strncasecmp(input.text, instance, input.length))
		return NULL;
	return instance + input.length;
}

bool pmucat_pmu_name_equals(struct pmucat_span input, const char *instance)
{
	const char *suffix = skip_name_prefix(input, instance);

	return suffix && !*suffix;
}

bool pmucat_pmu_name_matches(struct pmucat_span input, const char *instance)
{
	const char *suffix = skip_name_prefix(input, instance);

	return suffix && (!*suffix || is_instance_suffix(suffix, strlen(suffix)));
}

bool pmucat_uncore_desc_matches_name(const struct pmucat_uncore_desc *desc, struct pmucat_span name)
{
	const char *pattern = desc->pmu, *c = name.text, *end = c + name.length;

	if (!strncmp(pattern, PREFIX, strlen(PREFIX)))
		pattern += strlen(PREFIX);
	if (pattern > desc->pmu && pmucat_span_starts_with(name, PREFIX))
		c += strlen(PREFIX);
	for (; *pattern; pattern++) {
		/* A comma matches a number and '_': "hisi_sccl,ddrc" matches "hisi_sccl1_ddrc0". */
		while (*pattern == ',' && c < end && isdigit(*c))
			c++;
		if (c == end || (*pattern == ',' ? '_' : *pattern) != tolower(*c++))
			return false;
	}
	/* A description such as "uncore_cbox_0" has exactly one instance. */
	if (pattern - desc->pmu > 1 && pattern[-2] == '_' && isdigit(pattern[-1]))
		return c == end;
	return c == end || is_instance_suffix(c, end - c);
}

bool pmucat_uncore_desc_has_instance(const struct pmucat_uncore_desc *desc,
				     const struct pmucat_pmu *pmu)
{
	char identifier[PMUCAT_ID_SIZE] __uninitialized;

	if (pmu->is_core || *pmu->name != *desc->pmu ||
	    !pmucat_uncore_desc_matches_name(desc, pmucat_span_from_string(pmu->name)))
		return false;
	return !desc->compat ||
	       (pmu->read_file(pmu, NULL, "identifier", identifier, sizeof(identifier)) &&
		pmucat_cpuid_matches(desc->compat, identifier));
}
