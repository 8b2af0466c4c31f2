// SPDX-License-Identifier: GPL-2.0
#include "core/event/decode.h"
#include "core/sched/schedule.h"
#include "registry.h"
#include "service.h"

void pmucat_service_resolve_cpu_id(const char *input, char id[PMUCAT_ID_SIZE])
{
	pmucat_set_resolve_cpu_id(pmucat_registry_read_lock(), input, id);
	pmucat_registry_read_unlock();
}

int pmucat_service_encode(const char *cpu, const char *event, size_t length,
			  struct pmucat_code *config, struct pmucat_spelling *names,
			  struct pmucat_error *error)
{
	struct pmucat_set *set = pmucat_registry_read_lock();
	struct pmucat_encoding encoding __uninitialized;
	int err = pmucat_encode_string(set, cpu, event, length, &encoding, error);

	if (!err) {
		*config = encoding.config;
		if (names)
			pmucat_format_spellings(&encoding, names);
	}
	pmucat_registry_read_unlock();
	return err;
}

int pmucat_service_decode(const char *catalog, size_t length, const struct pmucat_code *config,
			  struct pmucat_match *matches, u32 capacity, struct pmucat_error *error)
{
	struct pmucat_set *set = pmucat_registry_read_lock();
	struct pmucat_span name = { .text = catalog, .length = length };
	int ret = pmucat_decode_in_catalog(set, name, config, matches, capacity, error);

	pmucat_registry_read_unlock();
	return ret;
}

int pmucat_service_schedule(const char *cpu, const char *const *events, size_t count,
			    const struct pmucat_conditions *options, struct pmucat_verdict *result,
			    struct pmucat_error *error)
{
	int err = pmucat_schedule_strings(pmucat_registry_read_lock(), cpu, events, count, options,
					  NULL, result, error);

	pmucat_registry_read_unlock();
	return err;
}
