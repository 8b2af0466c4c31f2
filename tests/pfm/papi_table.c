// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: papi-table CATALOG
 * Prints the presets that the layer gives PAPI on a CPU of that catalog.
 */
#include "pfm/layer.h"

int main(int argc, char **argv)
{
	struct pmucat *cat = argc == 2 ? pmucat_open_cpu(PMUCAT_LOCAL, argv[1]) : nullptr;
	const struct pmucat_catalog *catalog;

	if (!cat || pmucat_catalog(cat, argv[1], &catalog, nullptr))
		return 2;
	layer_write_papi_table(stdout, cat, catalog, argv[1]);
	pmucat_close(cat);
	return 0;
}
