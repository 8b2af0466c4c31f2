// SPDX-License-Identifier: GPL-2.0
/* The minimal program that encodes an event with libpfm4. */
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct perf_event_attr attr = { };
	pfm_perf_encode_arg_t arg = { .attr = &attr, .size = sizeof(arg) };

	if (argc != 2 || pfm_initialize() ||
	    pfm_get_os_event_encoding(argv[1], PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &arg))
		return 1;
	printf("%#llx\n", (unsigned long long)attr.config);
	return 0;
}
