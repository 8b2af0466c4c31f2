// SPDX-License-Identifier: GPL-2.0
/* Usage: first-answer EVENT [CPU]. The least that a program must do to encode with libpmucat. */
#include <stdio.h>

#include "pmucat.h"

int main(int argc, char **argv)
{
	struct pmucat *cat = argc > 1 ? pmucat_open_cpu(PMUCAT_AUTO, argv[2]) : nullptr;
	struct perf_event_attr attr = { .size = sizeof(attr) };

	if (!cat || pmucat_encode(cat, argv[1], &attr, nullptr))
		return 1;
	printf("%#llx\n", (unsigned long long)attr.config);
	return 0;
}
