// SPDX-License-Identifier: GPL-2.0
/*
 * A client of libpfm4, which knows nothing of pmucat.
 *
 *	pfm-client cores	the PMUs of the core type, but for ix86arch
 *	pfm-client names	every event, alone and with each attribute
 *	pfm-client encode	what each line of standard input encodes to
 */
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_event_strings(const char *pmu, int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	int i;

	if (pfm_get_event_info(index, PFM_OS_PERF_EVENT_EXT, &event))
		exit(1);
	printf("%s::%s\n%s\n", pmu, event.name, event.name);
	for (i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t attribute = { .size = sizeof(attribute) };

		if (pfm_get_event_attr_info(index, i, PFM_OS_PERF_EVENT_EXT, &attribute))
			exit(1);
		printf("%s::%s:%s%s\n", pmu, event.name, attribute.name,
		       attribute.type == PFM_ATTR_UMASK ? "" : "=1");
		if (attribute.type == PFM_ATTR_UMASK)
			printf("%s:%s\n", event.name, attribute.name);
	}
}

static void print_core_pmus_or_all_events(bool with_events)
{
	int number, index, err;

	for (number = 0;; number++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		err = pfm_get_pmu_info(number, &pmu);
		if (err == PFM_ERR_INVAL)
			return;
		if (err || !pmu.is_present)
			continue;
		if (!with_events && pmu.type == PFM_PMU_TYPE_CORE && strcmp(pmu.name, "ix86arch"))
			puts(pmu.name);
		for (index = pmu.first_event; with_events && index >= 0;
		     index = pfm_get_event_next(index))
			print_event_strings(pmu.name, index);
	}
}

static void encode_stdin_lines(void)
{
	char line[1024];

	while (fgets(line, sizeof(line), stdin)) {
		struct perf_event_attr attr = { .size = sizeof(attr) };
		char *full = nullptr;
		pfm_perf_encode_arg_t argument = { .attr = &attr,
						   .fstr = &full,
						   .size = sizeof(argument) };
		int err;

		line[strcspn(line, "\n")] = '\0';
		err = pfm_get_os_event_encoding(line, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT_EXT,
						&argument);
		if (err)
			printf("%s %s\n", line, pfm_strerror(err));
		else
			printf("%s %u 0x%llx 0x%llx %s%s%s %llu\n", line, attr.type,
			       (unsigned long long)attr.config, (unsigned long long)attr.config1,
			       attr.exclude_user ? "u" : "", attr.exclude_kernel ? "k" : "",
			       attr.exclude_hv ? "h" : "", (unsigned long long)attr.sample_period);
		free(full);
	}
}

int main(int argc, char **argv)
{
	if (argc != 2 || pfm_initialize())
		return 2;
	if (!strcmp(argv[1], "encode"))
		encode_stdin_lines();
	else
		print_core_pmus_or_all_events(!strcmp(argv[1], "names"));
	return 0;
}
