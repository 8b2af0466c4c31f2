// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: LIBPFM_FORCE_PMU=PMU pfm-list [MODIFIER...]
 * Prints libpfm4's encoding of each event of PMU: alone, with each umask and with each pair of
 * umasks. All but the pairs are also printed with each MODIFIER.
 */
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_UMASKS	64

/* P4_CONFIG_MASK without the bits that the kernel always sets. */
#define P4_COMPARED_BITS		0x7ffffff001fc0fffULL

static const char *pmu;
static char **modifiers;

/* Prints the string, its configs and the levels that it excludes. */
static void print_encoding(const char *base, const char *suffix)
{
	struct perf_event_attr attr = { };
	pfm_perf_encode_arg_t request = { .attr = &attr, .size = sizeof(request) };
	char string[512];

	snprintf(string, sizeof(string), "%s%s%s", base, *suffix ? ":" : "", suffix);
	printf("%s\t", string);
	if (pfm_get_os_event_encoding(string, PFM_PLM0 | PFM_PLM3 | PFM_PLMH, PFM_OS_PERF_EVENT,
				      &request)) {
		puts("error\t-");
		return;
	}
	if (strstr(pmu, "netburst"))
		attr.config &= P4_COMPARED_BITS;
	printf("0x%llx,0x%llx\t-%s%s%s\n", (unsigned long long)attr.config,
	       (unsigned long long)attr.config1, attr.exclude_user ? "u" : "",
	       attr.exclude_kernel ? "k" : "", attr.exclude_hv ? "h" : "");
}

static void print_encodings_with_modifiers(const char *string)
{
	print_encoding(string, "");
	for (char **modifier = modifiers; *modifier; modifier++)
		print_encoding(string, *modifier);
}

static void print_event_encodings(int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	const char *umasks[MAX_UMASKS];
	char string[256];
	int count = 0;

	if (pfm_get_event_info(index, PFM_OS_NONE, &event))
		exit(1);
	snprintf(string, sizeof(string), "%s::%s", pmu, event.name);
	print_encodings_with_modifiers(string);

	for (int i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t attribute = { .size = sizeof(attribute) };

		if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attribute) ||
		    count == MAX_UMASKS)
			exit(1);
		if (attribute.type != PFM_ATTR_UMASK)
			continue;
		snprintf(string, sizeof(string), "%s::%s:%s", pmu, event.name, attribute.name);
		print_encodings_with_modifiers(string);
		for (int earlier = 0; earlier < count; earlier++)
			print_encoding(string, umasks[earlier]);
		umasks[count++] = attribute.name;
	}
}

int main(int argc, char **argv)
{
	pmu = getenv("LIBPFM_FORCE_PMU");
	modifiers = argv + 1;
	if (!pmu || pfm_initialize())
		return 1;

	for (int id = 0; id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t info = { .size = sizeof(info) };

		if (pfm_get_pmu_info(id, &info) || !info.is_present || strcmp(info.name, pmu))
			continue;
		for (int index = info.first_event; index >= 0; index = pfm_get_event_next(index))
			print_event_encodings(index);
		return 0;
	}
	fprintf(stderr, "this build of libpfm4 lacks %s\n", pmu);
	return 1;
}
