// SPDX-License-Identifier: GPL-2.0
#include <linux/export.h>

#include "core/event/attr.h"
#include "pmucat_kernel.h"
#include "service.h"

int pmucat_encode(const char *event, struct perf_event_attr *attr, struct pmucat_error *error)
{
	struct pmucat_code code;
	int err = pmucat_service_encode(NULL, event, pmucat_get_capped_strlen(event), &code, NULL,
					error);

	if (err)
		return err;
	return pmucat_code_to_attr(&code, attr, error);
}
EXPORT_SYMBOL_GPL(pmucat_encode);

int pmucat_decode(const char *catalog, u64 config, u64 config1, struct pmucat_match *matches,
		  size_t capacity, struct pmucat_error *error)
{
	struct pmucat_code value = { .config = config, .config1 = config1 };

	return pmucat_service_decode(catalog, pmucat_get_capped_strlen(catalog), &value, matches,
				     min_t(size_t, capacity, PMUCAT_MAX_MATCHES), error);
}
EXPORT_SYMBOL_GPL(pmucat_decode);

int pmucat_fit(const char *const *events, size_t count, const struct pmucat_conditions *options,
	       struct pmucat_verdict *result, struct pmucat_error *error)
{
	return pmucat_service_schedule(NULL, events, count, options, result, error);
}
EXPORT_SYMBOL_GPL(pmucat_fit);

void pmucat_fill_attr(const struct pmucat_code *code, struct perf_event_attr *attr)
{
	pmucat_attr_fill_or_invalidate(code, attr);
}
EXPORT_SYMBOL_GPL(pmucat_fill_attr);
