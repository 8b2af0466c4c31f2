// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "lib/store/handle.h"

void pmucat_skip_bad_images(struct pmucat *cat, void (*report)(const char *message, void *context),
			    void *context)
{
	cat->report = report;
	cat->report_context = context;
}

int pmucat_remap_image_error(int err, struct pmucat_error *error)
{
	error->code = err == -ENOMEM ? err : -EIO;
	return error->code;
}

int pmucat_store_skip_bad_image(const struct pmucat *cat, int err, struct pmucat_error *error)
{
	if (!cat->report || err == -ENOMEM)
		return pmucat_remap_image_error(err, error);
	cat->report(error->message, cat->report_context);
	return 0;
}
