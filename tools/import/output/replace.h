/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_IMPORT_OUTPUT_REPLACE_H
#define PMUCAT_IMPORT_OUTPUT_REPLACE_H

#include "import/base/context.h"

/* Whether @err means that a file is absent or not an image, so replacing it loses nothing. */
static inline bool import_is_non_image_error(int err)
{
	return err == -ENOENT || err == -ELOOP || err == -ENOTDIR || err == -EISDIR ||
	       err == -ENOEXEC || err == -EBADMSG || err == -EINVAL || err == -EFBIG;
}

bool import_is_newer_table(const struct pmucat_provenance *provenance,
			   const struct pmucat_provenance *other);
/* Fails if @image lacks events or CPUs of the image at @path; else reports the replacement. */
int import_check_replacement(struct import *import, const struct import_image *image,
			     const char *path);

#endif
