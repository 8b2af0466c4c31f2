// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

#define MAX_NAMES	8192
#define STRING_SIZE	256

static struct {
	char *pfm_string, *pmucat_string;
} names[MAX_NAMES];
static size_t nr_names;
static const struct workload_ops *pmucat_ops;

static bool encode_with_libpfm4(const char *event, struct perf_event_attr *attr)
{
	pfm_perf_encode_arg_t arg = { .attr = attr, .size = sizeof(arg) };

	return !pfm_get_os_event_encoding(event, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &arg);
}

bool workload_libpfm4_can_encode(const char *event)
{
	struct perf_event_attr attr = { };

	return encode_with_libpfm4(event, &attr);
}

static void add_name_if_both_encode(const char *pmu, const char *event, const char *umask)
{
	struct perf_event_attr attr = { };
	char name[STRING_SIZE], *pmucat_string;

	snprintf(name, sizeof(name), "%s::%s%s%s", pmu, event, umask ? ":" : "", umask ?: "");
	if (nr_names == MAX_NAMES || !encode_with_libpfm4(name, &attr))
		return;
	pmucat_string = pmucat_ops->accepts(name) ? strdup(name) :
			pmucat_ops->decode_name   ? pmucat_ops->decode_name(attr.config) :
						    nullptr;
	if (pmucat_string) {
		names[nr_names].pfm_string = strdup(name);
		names[nr_names++].pmucat_string = pmucat_string;
	}
}

static void add_event_umask_names(const char *pmu, int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	size_t initial_count = nr_names;
	int i;

	if (pfm_get_event_info(index, PFM_OS_NONE, &event))
		errx(1, "libpfm4 cannot describe its event %d", index);
	for (i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t attr = { .size = sizeof(attr) };

		if (!pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attr) &&
		    attr.type == PFM_ATTR_UMASK)
			add_name_if_both_encode(pmu, event.name, attr.name);
	}
	if (nr_names == initial_count)
		add_name_if_both_encode(pmu, event.name, nullptr);
}

size_t workload_init(const char *pmu, const struct workload_ops *ops)
{
	pfm_pmu_t id;
	int index;

	pmucat_ops = ops;
	setenv("LIBPFM_FORCE_PMU", pmu, 1);
	if (pfm_initialize())
		errx(1, "pfm_initialize() failed for the PMU %s", pmu);
	pfm_for_all_pmus(id)
	{
		pfm_pmu_info_t info = { .size = sizeof(info) };

		if (pfm_get_pmu_info(id, &info) || strcmp(info.name, pmu))
			continue;
		for (index = info.first_event; index != -1; index = pfm_get_event_next(index))
			add_event_umask_names(pmu, index);
	}
	if (!nr_names)
		errx(1, "libpfm4 and pmucat share no event of %s", pmu);
	srandom(1);
	return nr_names;
}

static void format_event_string_pair(size_t name, const char *suffix, char **pfm_string,
				     char **pmucat_string)
{
	free(*pfm_string);
	free(*pmucat_string);
	if (asprintf(pfm_string, "%s%s", names[name].pfm_string, suffix) < 0 ||
	    asprintf(pmucat_string, "%s%s", names[name].pmucat_string, suffix) < 0)
		errx(1, "out of memory for the event strings of %s", names[name].pfm_string);
}

void workload_generate_string_pair(char **pfm_string, char **pmucat_string)
{
	static const char *const modifiers[] = {
		":u", ":k", ":u:k", ":c=2:i", ":e:c=1:u", ":thr=3", ":e:thr=1:u",
	};
	size_t name = random() % nr_names;
	long decile = random() % 10;
	int attempt;

	*pfm_string = nullptr;
	*pmucat_string = nullptr;
	/* Each PMU and event accepts only some of the modifiers. */
	for (attempt = 0; decile > 5 && attempt < 32; attempt++) {
		format_event_string_pair(name,
					 modifiers[random() %
						   (sizeof(modifiers) / sizeof(*modifiers))],
					 pfm_string, pmucat_string);
		if (workload_libpfm4_can_encode(*pfm_string) && pmucat_ops->accepts(*pmucat_string))
			return;
	}
	format_event_string_pair(name, decile ? "" : "X", pfm_string, pmucat_string);
}
