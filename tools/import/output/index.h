/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_IMPORT_OUTPUT_INDEX_H
#define PMUCAT_IMPORT_OUTPUT_INDEX_H

#include "import/base/context.h"

/* Builds the @final index of @directory, and an @interim one that also lists the old images. */
int import_make_index(struct import *import, const char *directory, const char **interim,
		      const char **final);

void import_mark_index_if_complete(const char *directory, const char *index_path, const char *text);

#endif
