/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Fills a handle's set as catalogs are requested. A name is looked up among the built-in
 * catalogs, then the module's, then the image files. These functions take the handle's lock.
 */
#ifndef PMUCAT_LIB_STORE_STORE_H
#define PMUCAT_LIB_STORE_STORE_H

#include "lib/store/names.h"

/* pmucat_open_cpu() with @path instead of PMUCAT_PATH. */
struct pmucat *pmucat_open_path(enum pmucat_mode mode, const char *cpu, const char *path);

int pmucat_store_load_all(struct pmucat *cat, struct pmucat_error *error);

/* The host's CPU ids; with the second function, its core PMUs too. */
const struct pmucat_host *pmucat_store_get_cpus(struct pmucat *cat);
const struct pmucat_host *pmucat_store_get_host(struct pmucat *cat);

/*
 * It must not call the library's API, or keep a pointer from @encoding. It may run twice for one
 * string, and only the second result then counts.
 */
typedef void pmucat_encoding_callback_t(const struct pmucat_encoding *encoding, void *context);

/* False if it takes complete catalogs to encode @event, or to explain why that fails. */
bool pmucat_store_encode_lazily(struct pmucat *cat, const char *event,
				struct pmucat_encoding *encoding,
				pmucat_encoding_callback_t *callback, void *context);

/*
 * As pmucat_encode_local(), but a handle's first strings load only the entries that they name.
 * Only the optional @callback may follow the pointers in @encoding.
 */
static inline int pmucat_store_encode(struct pmucat *cat, const char *event,
				      struct pmucat_encoding *encoding,
				      pmucat_encoding_callback_t *callback, void *context,
				      struct pmucat_error *error)
{
	int err;

	if (unlikely(!READ_ONCE(cat->is_eager)) &&
	    pmucat_store_encode_lazily(cat, event, encoding, callback, context))
		return 0;
	err = pmucat_encode_local(cat, event, encoding, error);
	if (!err && callback)
		callback(encoding, context);
	return err;
}

#endif
