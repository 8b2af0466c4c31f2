/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The report of an import, for pmucat import and pmucat update. */
#ifndef PMUCAT_CLI_OUTPUT_IMPORT_REPORT_H
#define PMUCAT_CLI_OUTPUT_IMPORT_REPORT_H

#include "cli/util/json.h"
#include "import/import.h"

/* Unless @verbose, notes with the same reason are merged into one line. */
void cli_print_import_report(const struct import *import, bool verbose);
void cli_print_import_notes(const struct import *import, bool verbose);
struct json_object *cli_create_import_document(const struct import *import);

#endif
