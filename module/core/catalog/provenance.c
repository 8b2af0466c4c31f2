// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/text.h"
#include "core/catalog/provenance.h"

#define DIGITS	"0123456789"

/* Whether @a and @b are equal up to the first of @delimiters. */
static bool have_same_prefix(const char *a, const char *b, const char *delimiters)
{
	size_t length = strcspn(a, delimiters);

	return length == strcspn(b, delimiters) && !strncmp(a, b, length);
}

bool pmucat_is_same_table(const struct pmucat_provenance *a, const struct pmucat_provenance *b)
{
	return have_same_prefix(a->source, b->source, ";");
}

/* The numbers of a version like "v1.27" or "2025-01-17", or NULL for any other text. */
static const char *get_version_numbers(const char *version)
{
	version += tolower(*version) == 'v';
	return isdigit(*version) && !version[strspn(version, DIGITS ".-")] ? version : NULL;
}

static u64 parse_next_number(const char **numbers)
{
	size_t length = strspn(*numbers, DIGITS);
	u64 number = 0;

	pmucat_text_parse_digits(*numbers, length, 10, &number);
	*numbers += length + !!(*numbers)[length];
	return number;
}

/* Like strcmp(), but 0 also if either is not a version number. */
static int compare_versions(const char *a, const char *b)
{
	a = get_version_numbers(a);
	b = get_version_numbers(b);
	while (a && b && (*a || *b)) {
		u64 left = parse_next_number(&a), right = parse_next_number(&b);

		if (left != right)
			return left > right ? 1 : -1;
	}
	return 0;
}

bool pmucat_is_newer_base(const struct pmucat_provenance *a, const struct pmucat_provenance *b)
{
	int order;

	if ((a->flags | b->flags) & PMUCAT_OVERLAY || !have_same_prefix(a->source, b->source, ",;"))
		return false;
	order = compare_versions(a->release, b->release);
	if (!order && pmucat_is_same_table(a, b))
		order = compare_versions(a->revision, b->revision);
	return order > 0;
}
