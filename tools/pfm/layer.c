// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The layer's state, and the functions of the real libpfm4. */
#include <dlfcn.h>
#include <pthread.h>

#include "pfm/layer.h"

#define LIBPFM	"libpfm.so.4"

struct layer layer;
static struct layer_libpfm libpfm;

/* A client that was opened with RTLD_LOCAL keeps its libpfm4 out of the search order. */
static void *resolve_symbol(const char *name)
{
	void *function = dlsym(RTLD_NEXT, name), *library;

	if (function)
		return function;
	library = dlopen(LIBPFM, RTLD_LAZY);
	function = library ? dlsym(library, name) : nullptr;
	if (function)
		return function;
	fprintf(stderr, "pmucat: cannot resolve %s in " LIBPFM "\n", name);
	abort();
}

static void resolve_libpfm(void)
{
	libpfm.initialize = resolve_symbol("pfm_initialize");
	libpfm.get_pmu_info = resolve_symbol("pfm_get_pmu_info");
	libpfm.get_event_next = resolve_symbol("pfm_get_event_next");
	libpfm.find_event = resolve_symbol("pfm_find_event");
	libpfm.get_event_info = resolve_symbol("pfm_get_event_info");
	libpfm.get_event_attr_info = resolve_symbol("pfm_get_event_attr_info");
	libpfm.get_os_event_encoding = resolve_symbol("pfm_get_os_event_encoding");
}

const struct layer_libpfm *layer_get_libpfm(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, resolve_libpfm);
	return &libpfm;
}

const struct layer_pmu *layer_find_pmu(pfm_pmu_t number)
{
	for (int i = 0; i < layer.nr_pmus; i++)
		if (layer.pmus[i].number == number)
			return &layer.pmus[i];
	return nullptr;
}
