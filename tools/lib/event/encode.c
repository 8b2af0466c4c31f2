// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The public encoder and decoder, which call either the module or the core in this process. */
#include "core/event/attr.h"
#include "core/event/decode.h"
#include "lib/store/ioctl.h"
#include "lib/store/store.h"

static void format_encoding_names(const struct pmucat_encoding *encoding, void *names)
{
	pmucat_format_spellings(encoding, names);
}

int pmucat_describe(struct pmucat *cat, const char *event, struct pmucat_code *config,
		    struct pmucat_spelling *names, struct pmucat_error *error)
{
	struct pmucat_encoding encoding;
	int err;

	if (cat->mode == PMUCAT_KERNEL)
		return pmucat_device_encode(cat, event, config, names, error);
	err = pmucat_store_encode(cat, event, &encoding, names ? format_encoding_names : nullptr,
				  names, error);
	if (!err)
		*config = encoding.config;
	return err;
}

int pmucat_encode(struct pmucat *cat, const char *event, struct perf_event_attr *attr,
		  struct pmucat_error *error)
{
	struct pmucat_encoding encoding;
	int err;

	if (cat->mode == PMUCAT_KERNEL)
		err = pmucat_device_encode(cat, event, &encoding.config, nullptr, error);
	else
		err = pmucat_store_encode(cat, event, &encoding, nullptr, nullptr, error);
	if (err)
		return err;
	return pmucat_code_to_attr(&encoding.config, attr, error);
}

void pmucat_fill_attr(const struct pmucat_code *config, struct perf_event_attr *attr)
{
	pmucat_attr_fill_or_invalidate(config, attr);
}

int pmucat_encode_batch(struct pmucat *cat, const char *const *events, size_t count,
			struct pmucat_result *results)
{
	if (count > PMUCAT_MAX_BATCH)
		return -E2BIG;
	if (cat->mode == PMUCAT_KERNEL)
		return pmucat_device_encode_batch(cat, events, count, results);

	for (size_t i = 0; i < count; i++) {
		results[i] = (struct pmucat_result){ };
		results[i].error = pmucat_describe(cat, events[i], &results[i].code, nullptr,
						   nullptr);
	}
	return 0;
}

int pmucat_decode_code(struct pmucat *cat, const char *catalog, const struct pmucat_code *config,
		       struct pmucat_match *matches, size_t capacity, struct pmucat_error *error)
{
	struct pmucat_span name = pmucat_make_span(catalog, pmucat_get_capped_strlen(catalog));

	capacity = min_t(size_t, capacity, PMUCAT_MAX_MATCHES);
	if (cat->mode == PMUCAT_KERNEL)
		return pmucat_device_decode(cat, catalog, config, matches, capacity, error);
	return pmucat_decode_in_catalog(&cat->set, name, config, matches, capacity, error);
}

int pmucat_decode(struct pmucat *cat, const char *catalog, __u64 config, __u64 config1,
		  struct pmucat_match *matches, size_t capacity, struct pmucat_error *error)
{
	struct pmucat_code words = { .config = config, .config1 = config1 };

	return pmucat_decode_code(cat, catalog, &words, matches, capacity, error);
}
