// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: papi-count NAME
 * PAPI's count for a million instructions, on arm64. It opens PAPI with RTLD_LOCAL, as Python
 * would, so libpfm4 is not in the search order. PAPI is initialized twice, and the first time
 * the value of PAPI_CSV_EVENT_FILE that later components would read goes to standard error.
 */
/* checkpatch: ARCH_DEFINES: the loop is in assembly. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define PAPI_VERSION	0x07010000

static void run_million_instructions(void)
{
#ifdef __aarch64__
	long iterations = 500000;

	asm volatile("1: subs %0, %0, 1; b.ne 1b" : "+r"(iterations) : : "cc");
#endif
}

int main(int argc, char **argv)
{
	void *papi = dlopen("libpapi.so.7.1", RTLD_NOW | RTLD_LOCAL);
	int (*init)(int version) = dlsym(papi, "PAPI_library_init");
	int (*create)(int *set) = dlsym(papi, "PAPI_create_eventset");
	int (*add)(int set, const char *name) = dlsym(papi, "PAPI_add_named_event");
	int (*start)(int set) = dlsym(papi, "PAPI_start");
	int (*stop)(int set, long long *count) = dlsym(papi, "PAPI_stop");
	void (*shut_down)() = dlsym(papi, "PAPI_shutdown");
	long long count;
	int set = -1;

	if (argc != 2 || !papi || init(PAPI_VERSION) != PAPI_VERSION)
		return 1;
	fprintf(stderr, "table: '%s'\n", getenv("PAPI_CSV_EVENT_FILE") ?: "");
	shut_down();
	if (init(PAPI_VERSION) != PAPI_VERSION || create(&set) || add(set, argv[1]) || start(set))
		return 1;
	run_million_instructions();
	if (stop(set, &count))
		return 1;
	printf("%lld\n", count);
	return 0;
}
