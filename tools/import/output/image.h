/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_IMPORT_OUTPUT_IMAGE_H
#define PMUCAT_IMPORT_OUTPUT_IMAGE_H

#include "core/catalog/catalog.h"

/* Lays out any catalog as an image. Returns the size, which is all it does if @image is NULL. */
size_t import_write_image(const struct pmucat_catalog *catalog, void *image);

#endif
