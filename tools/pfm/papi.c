// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Gives PAPI a table of presets. The file that TABLE_VARIABLE names replaces PAPI's whole built-in
 * table, which also has the presets of other components, such as CUDA's. Each component reads the
 * variable again, so it is set only from pfm_initialize() to the next event lookup: PAPI's CPU
 * component opens the file between those two, and that lookup is for the file's first event.
 */
#include <stdatomic.h>
#include <sys/mman.h>

#include "pfm/layer.h"

#define TABLE_VARIABLE "PAPI_CSV_EVENT_FILE"
/* The dot marks the value as the layer's own; a child inherits the value without the file. */
#define FD_DIRECTORY "/proc/self/./fd/"

static char table_path[sizeof(FD_DIRECTORY) + 16]; /* empty if there is no table */
static atomic_bool is_variable_set;

static bool has_user_table(void)
{
	const char *path = getenv(TABLE_VARIABLE);

	return path && *path && strncmp(path, FD_DIRECTORY, strlen(FD_DIRECTORY));
}

void layer_create_papi_table(void)
{
	/* The file stays open, as PAPI may be initialized again. */
	int fd = memfd_create("pmucat-presets", MFD_CLOEXEC);
	FILE *table = fd < 0 ? nullptr : fdopen(fd, "w");

	if (table)
		layer_write_papi_table(table, layer.cat, layer.pmus->catalog, layer.pmus->name);
	if (!table || fflush(table)) {
		fprintf(stderr, "pmucat: cannot write the table of PAPI presets: %m\n");
		return;
	}
	snprintf(table_path, sizeof(table_path), FD_DIRECTORY "%d", fd);
}

void layer_set_presets_variable(void)
{
	if (*table_path && !has_user_table())
		is_variable_set = !setenv(TABLE_VARIABLE, table_path, 1);
}

void layer_clear_presets_variable(void)
{
	if (atomic_exchange(&is_variable_set, false) && !has_user_table())
		setenv(TABLE_VARIABLE, "", 1);
}
